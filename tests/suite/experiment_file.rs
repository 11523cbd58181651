//! The experiment file, `--set`, and the commands that help to write one.

use std::path::Path;

use crate::common::{Lab, scores};
use serde_json::{Value, json};

const GOOD: &str = "\
seed: 1
data:
  source: iris
  target: species
evaluation:
  folds: 3
models:
  - name: net
    mlp:
      hidden: [4]
      epochs: 5
      learning_rate: 0.001
  - mcells:
    sweep:
      s: [1, 2]
";

fn lab_of(experiment: impl AsRef<[u8]>) -> Lab {
    let lab = Lab::new();
    lab.write("e.yaml", experiment);
    lab
}

fn run(experiment: impl AsRef<[u8]>, flags: &str) -> Value {
    lab_of(experiment).json(&format!("run e.yaml {flags}"))
}

#[test]
fn a_mistake_gets_its_place_and_a_remedy() {
    #[rustfmt::skip]
    let mistakes = [
        ("epochs", "epocs", "11:7", "unknown key `epocs`; did you mean `epochs`?"),
        ("evaluation", "evalution", "5:1", "did you mean `evaluation`?"),
        ("target", "taget", "4:3", "did you mean `target`?"),
        ("target: species", "folds: 3", "4:3", "belongs under `evaluation`"),
        ("seed: 1", "target: species", "1:1", "belongs under `data`"),
        ("species", "specie", "4:3", "did you mean `species`?"),
        ("iris", "irs", "3:3", "did you mean `iris`?"),
        ("mcells", "mcell", "13:5", "did you mean `mcells`?"),
        ("target: species", "scale: standart", "4:3", "did you mean `standard`?"),
        ("target: species", "ignore: [1, nothing]", "4:15", "no column is called `nothing`"),
        ("target: species", "source: wine", "4:3", "`source` is given twice"),
        ("target: species", "transpose: yes", "4:3", "true or false"),
        ("target: species", "rows: 10", "4:3", "for generators"),
        ("epochs: 5", "epochs: -5", "11:7", "a whole number"),
        ("epochs: 5", "epochs: 2.5", "11:7", "a whole number"),
        ("epochs: 5", "epochs: '5'", "11:7", "no quotes"),
        ("0.001", ".nan", "12:22", "finite"),
        ("0.001", "-.inf", "12:22", "finite"),
        ("0.001", "0,001", "12:7", "decimal point"),
        ("0.001", "-1", "12:7", "learning_rate"),
        ("folds: 3", "folds: 1", "6:3", "at least 2"),
        ("folds: 3", "folds: 3\n  test_fraction: 0.5", "7:3", "keep one"),
        ("folds: 3", "test_rows: [1, 151]", "6:18", "1 to 150"),
        ("folds: 3", "metrics: [acuracy]", "6:13", "did you mean `accuracy`?"),
        ("s: [1, 2]", "s: 2", "15:7", "a list of values"),
        ("s: [1, 2]", "s: [1, x]", "15:7", "`x`"),
        ("s: [1, 2]", "emty: [nearest]", "15:7", "did you mean `empty`?"),
        ("- mcells:", "- name: net\n    knn:\n  - mcells:", "13:5", "two models are called `net`"),
        ("      epochs", "    epochs", "11:5", "needs 6 spaces"),
        ("  folds", "\tfolds", "6:1", "spaces, not tabs"),
        ("[4]", "[4", "11:13", "brackets"),
        ("  - mcells:", "---\n  - mcells:", "13:1", "one experiment"),
    ];
    let mut faults = Vec::new();
    for (right, wrong, place, remedy) in mistakes {
        let output = lab_of(GOOD.replacen(right, wrong, 1)).run("check e.yaml");
        let is_placed = output
            .stderr
            .starts_with(&format!("error: e.yaml:{place}: "));
        if !(output.status == 2 && is_placed && output.stderr.contains(remedy)) {
            faults.push(format!("{wrong:?} at {place}: {}", output.stderr));
        }
    }
    assert!(faults.is_empty(), "{}", faults.concat());
}

#[test]
fn what_is_absent_is_named() {
    lab_of("# nothing\n").refuses("check e.yaml", &["empty", "hebblab init"]);
    lab_of("models: [mlp]").refuses("check e.yaml", &["`data.source`"]);
    lab_of("data: {source: iris}").refuses("check e.yaml", &["`models`", "`mlp`"]);
    lab_of(GOOD).refuses("check ee.yaml", &["ee.yaml", "did you mean `e.yaml`?"]);
}

#[test]
fn spellings_of_one_experiment_give_the_same_scores() {
    let plain = run(GOOD, "");
    let windows = format!("\u{feff}{}", GOOD.replace('\n', "\r\n"));
    let merged = GOOD.replace("epochs: 5", "<<: {epochs: 5, hidden: [9]}");
    let spellings: [Vec<u8>; 6] = [
        GOOD.replace("0.001", "1e-3").into(),
        GOOD.replace("[4]", "4").replace("species", "5").into(),
        format!("---\n{GOOD}...\n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.clone().into(),
        merged.into(),
    ];
    for spelling in spellings {
        assert_eq!(scores(&run(spelling, "")), scores(&plain));
    }
    lab_of(windows.replace("seed", "sed")).refuses("check e.yaml", &["e.yaml:1:1:"]);
    lab_of(windows.replace("epochs", "epocs")).refuses("check e.yaml", &["e.yaml:11:7:"]);
}

#[test]
fn a_name_is_never_taken_for_another_type() {
    let lab =
        lab_of("data: {source: t.csv, target: no, ignore: [1, true, 2.50, 007]}\nmodels: [mlp]");
    lab.write(
        "t.csv",
        "no,x,y,z,true,2.50,007,1\na,1,1,1,2,3,4,5\nb,2,2,2,3,4,5,6\n",
    );
    let data = lab.json("inspect e.yaml --set data.header=true");
    assert_eq!(data["target"], "no");
    assert_eq!(data["ignored"], json!(["true", "2.50", "007", "1"]));
}

#[test]
fn paths_are_relative_to_the_experiment_file() {
    let lab = Lab::new();
    lab.write("study/e.yaml", "data: {source: data/t.csv}\nmodels: [mlp]");
    lab.write("study/data/t.csv", "x,y\n1.5,a\n2,b\n");
    assert_eq!(lab.json("inspect study/e.yaml")["rows"], 2);
}

#[test]
fn set_does_what_editing_the_file_does() {
    for (flag, old, new) in [
        ("seed=3", "seed: 1", "seed: 3"),
        ("models.net.mlp.epochs=9", "epochs: 5", "epochs: 9"),
        ("models.1.mlp.hidden=[3,2]", "[4]", "[3, 2]"),
        ("models.mcells.sweep.s=[3]", "[1, 2]", "[3]"),
        (
            "models.mcells.mcells.s=3",
            "sweep:\n      s: [1, 2]",
            "  s: 3",
        ),
        (
            "evaluation.test_fraction=0.3",
            "folds: 3",
            "test_fraction: 0.3",
        ),
    ] {
        let assigned = run(GOOD, &format!("--set {flag}"));
        assert_eq!(
            scores(&assigned),
            scores(&run(GOOD.replace(old, new), "")),
            "{flag}"
        );
        assert_ne!(scores(&assigned), scores(&run(GOOD, "")), "{flag}");
    }
}

#[test]
fn a_mistake_in_set_is_blamed_on_the_flag() {
    let lab = lab_of(GOOD);
    for (flag, remedy) in [
        ("seed", "KEY=VALUE"),
        ("seed=x", "a whole number"),
        ("sed=1", "did you mean `seed`?"),
        ("evalution.folds=2", "did you mean `evaluation`?"),
        ("models.nett.mlp.epochs=1", "did you mean `net`?"),
        ("models.net.mlp.epocs=1", "did you mean `epochs`?"),
        ("models.net.epochs=1", "go inside it"),
        ("models.net.knn.k=1", "one method"),
    ] {
        lab.refuses(
            &format!("check e.yaml --set {flag}"),
            &[&format!("--set {flag}: "), remedy],
        );
    }
}

#[test]
fn check_counts_a_large_network_without_building_it() {
    let lab = lab_of(
        "data: {source: synthetic_slides, shape: [256, 256], rows: 15}\nmodels:\n- mlp: {hidden: [512, 128, 32]}",
    );
    let report = lab.ok("check e.yaml");
    assert!(
        report.contains("33,624,835") && report.contains("5 fits"),
        "{report}"
    );
    lab.refuses(
        "check e.yaml --set models.mlp.mlp.hidden=[60000]",
        &["limit of 500,000,000 parameters"],
    );
}

#[test]
fn init_writes_a_file_that_runs_and_never_overwrites() {
    let lab = Lab::new();
    let rows: String = (0..20)
        .map(|i| format!("{},{},{}\n", ["a", "b"][i % 2], i % 2 * 9 + i % 5, i % 3))
        .collect();
    lab.write("lab data/my: #1.csv", format!("kind,x,y\n{rows}"));
    for (arguments, file, target) in [
        ("", "experiment.yaml", "species"),
        ("mine", "mine.yaml", "species"),
        ("lesson-xor", "lesson-xor.yaml", "class"),
        ("'lab data/my: #1.csv' --target kind", "my: #1.yaml", "kind"),
    ] {
        assert!(lab.ok(&format!("init {arguments}")).contains(file));
        assert_eq!(lab.json(&format!("run '{file}'"))["data"]["target"], target);
        lab.write(file, "mine");
        lab.refuses(&format!("init {arguments}"), &[file, "never overwrites"]);
        assert_eq!(lab.read(file), "mine");
    }
    assert_eq!(lab.read("hebblab.schema.json"), lab.ok("schema"));
    lab.refuses("init absent.csv", &["there is no file"]);
}

#[test]
fn the_shipped_schema_is_current() {
    let shipped = include_str!("../../configs/hebblab.schema.json");
    assert!(
        Lab::new().ok("schema") == shipped,
        "run: cargo run -- schema > configs/hebblab.schema.json"
    );
}

#[test]
fn every_shipped_experiment_names_the_schema_and_is_listed_and_valid() {
    let lab = Lab::new();
    let list = lab.ok("list");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("configs");
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "yaml")) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(
            text.lines().next(),
            Some("# yaml-language-server: $schema=hebblab.schema.json"),
            "{name}"
        );
        assert!(list.contains(&format!("  {name} ")), "{name}");
        assert!(lab.ok(&format!("check {name}")).contains("is valid"));
    }
}

#[test]
fn generators_follow_their_keys_and_the_seed() {
    let lab = Lab::new();
    for name in ["blobs", "moons", "circles", "xor", "spiral"] {
        let draw = |flags: &str| {
            lab.json(&format!(
                "inspect {name} --set data.rows=60 --set data.noise_features=2 {flags}"
            ))
        };
        let data = draw("");
        assert_eq!(data["rows"], 60);
        assert_eq!(data["features"], json!(["x1", "x2", "noise1", "noise2"]));
        assert_eq!(draw(""), data);
        assert_ne!(draw("--set seed=1")["columns"][0], data["columns"][0]);
        assert_ne!(draw("--set data.noise=3")["columns"][0], data["columns"][0]);
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            Lab::new()
                .ok(&format!("completions {shell}"))
                .contains("inspect")
        );
    }
}
