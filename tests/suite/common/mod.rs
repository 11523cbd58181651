//! Runs the real binary in a scratch folder that is also its home.

#[cfg(unix)]
pub mod terminal;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_hebblab");

pub struct Lab(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    /// Copies the files of `folder` whose names begin with `start`.
    pub fn copy_from(&self, folder: &Path, start: &str) {
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name.starts_with(start) && entry.path().is_file() {
                self.write(&name, std::fs::read(entry.path()).unwrap());
            }
        }
    }

    /// Copies all that `from` holds to `to`, at any depth.
    pub fn copy_folder(&self, from: &Path, to: &str) -> &Self {
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            let copy = Path::new(to).join(entry.file_name());
            match entry.path().is_dir() {
                true => self.copy_folder(&entry.path(), copy.to_str().unwrap()),
                false => self.write(copy.to_str().unwrap(), std::fs::read(entry.path()).unwrap()),
            };
        }
        self
    }

    /// A lab that holds one folder of `tests/fixtures/faults`.
    pub fn with_faults(folder: &str) -> Self {
        let lab = Self::new();
        lab.copy_folder(&fixture("faults").join(folder), "");
        lab
    }

    /// One array of a saved model, as its shape and its values.
    pub fn tensor(&self, model: &str, name: &str) -> (Vec<usize>, Vec<f32>) {
        let bytes = std::fs::read(self.path(model)).unwrap();
        let file = safetensors::SafeTensors::deserialize(&bytes).unwrap();
        let tensor = file
            .tensor(name)
            .unwrap_or_else(|_| panic!("no {name} in {:?}", file.names()));
        (
            tensor.shape().to_vec(),
            bytemuck::pod_collect_to_vec(tensor.data()),
        )
    }

    /// The values of an `.npy` file of `f32`.
    pub fn array(&self, name: &str) -> Vec<f32> {
        let bytes = std::fs::read(self.path(name)).unwrap();
        let start = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
        bytemuck::pod_collect_to_vec(&bytes[start..])
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shell_words::split(arguments).unwrap())
            .current_dir(self.0.path());
        command.env("HEBBLAB_DATA_DIR", self.path("home"));
        for name in ["HEBBLAB_LANG", "LC_ALL", "LC_MESSAGES", "LANG"] {
            command.env_remove(name);
        }
        command
    }

    /// A shell in the same surroundings, to which the binary is `$HEBBLAB`.
    #[cfg(unix)]
    pub fn shell(&self, flags: &str, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell
            .args([flags, script])
            .current_dir(self.0.path())
            .env("HEBBLAB", BINARY);
        for (name, value) in self.command("").get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell
    }

    pub fn run(&self, arguments: &str) -> Output {
        Self::output_of(self.command(arguments))
    }

    pub fn output_of(mut command: Command) -> Output {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The stdout of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status, 0, "hebblab {arguments}: {}", output.stderr);
        output.stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --format json"))).unwrap()
    }

    /// Asserts that a command is refused with status 2 and a message that holds each of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let Output { status, stderr, .. } = self.run(arguments);
        assert!(
            status == 2 && words.iter().all(|word| stderr.contains(word)),
            "hebblab {arguments}: status {status}, wanted {words:?} in: {stderr}"
        );
    }
}

/// The entry of a JSON report's model.
#[track_caller]
pub fn model<'a>(report: &'a Value, name: &str) -> &'a Value {
    let models = report["models"].as_array().unwrap();
    models
        .iter()
        .find(|model| model["name"] == name)
        .unwrap_or_else(|| panic!("no model `{name}`"))
}

#[track_caller]
pub fn test_mean(report: &Value, name: &str, metric: &str) -> f64 {
    model(report, name)["test"][metric]["mean"]
        .as_f64()
        .unwrap()
}

/// Every model's train and test scores, without the times.
pub fn scores(report: &Value) -> Vec<[&Value; 3]> {
    report["models"]
        .as_array()
        .unwrap()
        .iter()
        .map(|model| [&model["name"], &model["train"], &model["test"]])
        .collect()
}

/// The rows of a CSV text, each by its headings.
pub fn csv_rows(text: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

/// The text of a data set in `datasets/`.
pub fn dataset(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets");
    std::fs::read_to_string(folder.join(format!("{name}.csv"))).unwrap()
}

/// A NumPy file of 32-bit floats.
pub fn npy(shape: &[usize], values: impl Iterator<Item = f32>) -> Vec<u8> {
    let shape = String::from_iter(shape.iter().map(|size| format!("{size},")));
    let header = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({shape}), }}");
    let mut bytes = b"\x93NUMPY\x01\x00\x76\x00".to_vec();
    bytes.extend(format!("{header:117}\n").bytes());
    bytes.extend(values.flat_map(f32::to_le_bytes));
    bytes
}

pub fn json_fixture(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fixture(name)).unwrap()).unwrap()
}

/// Whether one of a JSON report's warnings holds all of `words`.
pub fn warns(report: &Value, words: &[&str]) -> bool {
    let warnings = report["warnings"].as_array().unwrap();
    let holds = |warning: &str| words.iter().all(|word| warning.contains(word));
    warnings.iter().filter_map(Value::as_str).any(holds)
}

/// The first of a JSON report's notices that has this code.
pub fn notice<'a>(report: &'a Value, code: &str) -> Option<&'a Value> {
    let notices = report["notices"].as_array().unwrap();
    notices.iter().find(|notice| notice["code"] == code)
}

pub fn schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> =
        LazyLock::new(|| serde_json::from_str(&Lab::new().ok("schema")).unwrap());
    &SCHEMA
}

/// Every method that the binary has, so that a new one cannot be left out of a test.
pub fn methods() -> Vec<&'static str> {
    let bare_names = &schema()["properties"]["models"]["items"]["anyOf"];
    let names = bare_names
        .as_array()
        .unwrap()
        .iter()
        .find_map(|choice| choice["enum"].as_array());
    names.unwrap().iter().filter_map(Value::as_str).collect()
}

/// One small model of each method, named after it, as the `models` of an experiment.
pub fn every_method() -> String {
    let small = |method| match method {
        "mlp" => "{hidden: [6], learning_rate: 0.02, epochs: 8}",
        "cnn" => "{layers: [{units: 6}], learning_rate: 0.02, epochs: 8}",
        "hebbnet" => "{layers: [{units: 8}], epochs: 2}",
        "mcells" => "{s: 1, empty: nearest}",
        "tiles" => "{grids: 8}",
        "spiking" => "{neurons: 12, epochs: 1, duration: 100}",
        "evolve" => {
            "{generations: 2, growth: 2, start: [4], mlp: {learning_rate: 0.02, epochs: 5}}"
        }
        _ => "",
    };
    let entries = methods()
        .into_iter()
        .map(|method| format!("  - {method}: {}\n", small(method)));
    format!("\nmodels:\n{}", String::from_iter(entries))
}

/// A simulation runs a fifth of its `whole` cases, unless `WHOLE_SIMULATION` is set.
pub fn simulated(whole: u64) -> u64 {
    match std::env::var_os("WHOLE_SIMULATION") {
        Some(_) => whole,
        None => whole / 5,
    }
}

/// How many points a `percent` may be further off, because only a part of the `whole` cases was run.
pub fn sampling_margin(percent: f64, whole: u64) -> f64 {
    let variance = |cases: u64| percent * (100.0 - percent) / cases as f64;
    2.5 * (variance(simulated(whole)) - variance(whole)).sqrt()
}
