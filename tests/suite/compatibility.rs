//! Files that the releases saved, which every later version must open. They are never regenerated.

use std::path::{Path, PathBuf};

use crate::common::{Lab, csv_rows, fixture, json_fixture, model, notice, warns};
use serde_json::Value;

/// Another processor may round differently.
const TOLERANCE: f64 = 1e-4;

/// The files of release 28b7b97, and those of 29f1911.
const FIRST: &str = "format-1";
const SECOND: &str = "format-1-29f1911";

/// What a report takes from the saved run, or works out as it did then.
const SAVED_KEYS: [&str; 9] = [
    "format",
    "version",
    "name",
    "seed",
    "data",
    "metric",
    "positive",
    "models",
    "comparisons",
];

fn quoted(path: &Path) -> String {
    shell_words::quote(path.to_str().unwrap()).into_owned()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    (folder.read_dir().unwrap()).map(|entry| entry.unwrap().path())
}

/// A copy of the second release's files, whose runs are in `runs/`.
fn saved_runs() -> Lab {
    let lab = Lab::new();
    lab.copy_folder(&fixture(SECOND), "");
    lab
}

/// The JSON that a command prints, even if a model diverged or a data set is absent.
#[track_caller]
fn report(lab: &Lab, arguments: &str) -> Value {
    let output = lab.run(&format!("{arguments} --format json"));
    assert!(output.status < 2, "{arguments}: {}", output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

/// Later versions may add fields, but must keep these.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, then)| assert_holds(&now[key], then, &format!("{place}.{key}"))),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            items
                .iter()
                .enumerate()
                .for_each(|(i, then)| assert_holds(&now[i], then, &format!("{place}.{i}")));
        }
        Value::Number(then) => assert!(
            now.as_f64()
                .is_some_and(|now| (now - then.as_f64().unwrap()).abs() < TOLERANCE),
            "{place}: {now}, not {then}"
        ),
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// Also that the warnings about the data, which were saved with the run, are still given.
#[track_caller]
fn assert_same_report(now: &Value, then: &Value, folder: &Path) {
    let place = folder.display();
    for key in SAVED_KEYS.into_iter().filter(|key| !then[key].is_null()) {
        assert_holds(&now[key], &then[key], &format!("{place}: {key}"));
    }
    let header: Value =
        serde_json::from_slice(&std::fs::read(folder.join("run.json")).unwrap()).unwrap();
    for warning in header["warnings"].as_array().unwrap() {
        assert!(
            warns(now, &[warning.as_str().unwrap()]),
            "{place}: {warning}"
        );
    }
}

fn cells(csv: &str) -> Value {
    let cell = |(heading, text): (String, String)| {
        (
            heading,
            text.parse::<f64>()
                .map_or_else(|_| Value::from(text), Value::from),
        )
    };
    csv_rows(csv)
        .into_iter()
        .map(|row| Value::from_iter(row.into_iter().map(cell)))
        .collect()
}

fn saved_cells(path: &Path) -> Value {
    cells(&std::fs::read_to_string(path).unwrap())
}

/// Has each model of `folder` predict the data that `data` names for it, and counts the models.
fn check_models(folder: &Path, data: impl Fn(&Path) -> PathBuf) -> usize {
    let is_model = |path: &PathBuf| path.extension().is_some_and(|own| own == "safetensors");
    let check = |path: &PathBuf| {
        let now = Lab::new().ok(&format!("predict {} {}", quoted(path), quoted(&data(path))));
        let then = saved_cells(&path.with_extension("csv"));
        assert_holds(&cells(&now), &then, &path.display().to_string());
    };
    let models = Vec::from_iter(entries(folder).filter(is_model));
    models.iter().for_each(check);
    models.len()
}

#[test]
fn models_of_the_first_release_predict_as_they_did() {
    let data = |model: &Path| match model.ends_with("images-tiles.safetensors") {
        true => fixture(FIRST).join("stripes.csv"),
        false => fixture(FIRST).join("plants.csv"),
    };
    assert_eq!(check_models(&fixture(FIRST).join("models"), data), 12);
}

#[test]
fn models_of_the_second_release_predict_as_they_did() {
    let data = |model: &Path| {
        let choices = ["new.csv", "new"].map(|name| model.with_file_name(name));
        choices.into_iter().find(|path| path.exists()).unwrap()
    };
    let folders = entries(&fixture(SECOND).join("models"));
    let count: usize = folders.map(|folder| check_models(&folder, data)).sum();
    assert_eq!(count, 61);
}

#[test]
fn an_old_model_is_still_held_to_its_checksum() {
    let (lab, folder) = (Lab::new(), fixture(SECOND).join("models/threshold"));
    let mut bytes = std::fs::read(folder.join("linear.safetensors")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    let data = quoted(&folder.join("new.csv"));
    (lab.write("model", bytes)).refuses(&format!("predict model {data}"), &["checksum"]);
}

#[test]
fn saved_runs_report_as_they_did() {
    let lab = saved_runs();
    lab.copy_folder(&fixture(FIRST).join("run"), "runs/first");
    for name in [
        "first", "networks", "grouped", "stream", "related", "untidy",
    ] {
        let folder = format!("runs/{name}");
        let then = serde_json::from_str(&lab.read(&format!("{folder}/report.json"))).unwrap();
        // The copy is in today's format.
        for arguments in [format!("{folder} --out {name}"), name.to_string()] {
            let now = report(&lab, &format!("report {arguments}"));
            assert_same_report(&now, &then, &lab.path(&folder));
        }
        for table in ["scores", "predictions", "stages", "noise", "importance"] {
            let then = lab.path(&format!("{folder}/{table}.csv"));
            if then.exists() {
                let now = saved_cells(&lab.path(&format!("{name}/{table}.csv")));
                assert_holds(&now, &saved_cells(&then), &format!("{name}/{table}"));
            }
        }
    }
}

#[test]
fn a_saved_run_opens_without_its_data() {
    let lab = saved_runs();
    lab.write("runs/patients.csv", "x,y\n1,a\n2,b\n");
    let then = json_fixture(&format!("{SECOND}/runs/related/report.json"));
    let now = report(&lab, "report runs/related --out copy");
    assert_same_report(&now, &then, &lab.path("runs/related"));
    assert_eq!(csv_rows(&lab.read("copy/predictions.csv")).len(), 2 * 360);
}

#[test]
fn a_run_on_related_rows_keeps_its_random_splits() {
    let lab = saved_runs();
    lab.ok("report runs/related --out copy");
    // Maps are drawn only if training again tests the same rows, with the same score.
    assert!(lab.path("copy/figures/maps.svg").exists());
    lab.ok("run copy/experiment.yaml --out again");
    let [now, then] = ["again", "runs/related"]
        .map(|folder| saved_cells(&lab.path(folder).join("predictions.csv")));
    assert_holds(&now, &then, "predictions");
}

#[test]
fn a_half_finished_run_resumes_as_it_began() {
    let lab = saved_runs();
    let then = |name: &str| json_fixture(&format!("{SECOND}/runs/{name}.json"));
    let unfinished = report(&lab, "report runs/half");
    assert_same_report(
        &unfinished,
        &then("half-unfinished"),
        &lab.path("runs/half"),
    );
    assert!(notice(&unfinished, "unfinished").is_some());

    let command = "run runs/half.yaml --out runs/half";
    lab.refuses(&format!("{command} --set models.knn.knn.k=2"), &["knn.k"]);
    let first_fit = lab.read("runs/half/fits/1-1.json");
    for now in [command, command, "report runs/half"].map(|command| report(&lab, command)) {
        for name in ["knn", "majority"] {
            let whole = then("half-finished");
            assert_holds(
                &model(&now, name)["test"],
                &model(&whole, name)["test"],
                name,
            );
        }
        assert!(warns(&now, &["more than one version", "0.1.0"]), "{now}");
    }
    assert_eq!(lab.read("runs/half/fits/1-1.json"), first_fit);
}

#[test]
fn a_saved_study_reports_as_it_did_and_resumes() {
    let lab = saved_runs();
    let then = json_fixture(&format!("{SECOND}/runs/study/report.json"));
    for arguments in ["runs/study --out copy", "copy"] {
        let now = report(&lab, &format!("report {arguments}"));
        for key in [
            "version",
            "data_hash",
            "unreadable",
            "ranking",
            "comparisons",
        ] {
            assert_holds(&now[key], &then[key], key);
        }
        for (index, name) in ["1-plants", "2-wards", "3-patients"].iter().enumerate() {
            let folder = lab.path("runs/study/datasets").join(name);
            assert_same_report(&now["datasets"][index], &then["datasets"][index], &folder);
        }
    }
    std::fs::remove_file(lab.path("runs/study/datasets/3-patients/fits/1-2.json")).unwrap();
    for _ in 0..2 {
        let resumed = report(&lab, "run runs/study.yaml --out runs/study");
        assert_holds(&resumed["ranking"], &then["ranking"], "ranking");
    }
}
