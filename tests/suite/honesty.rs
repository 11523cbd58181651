//! Scores that can be trusted: nothing leaks, verdicts are cautious, and pitfalls get a warning.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{Lab, csv_rows, dataset, every_method, json_fixture, model, test_mean, warns};
use hebblab::Experiment;
use serde_json::Value;

/// Everything else that is fitted or chosen.
const CHOOSERS: &str = "
  - {name: tuned, knn: {}, tune: {k: [1, 3, 9]}}
  - {name: patient, mlp: {hidden: [6], learning_rate: 0.1, epochs: 40, patience: 2}}
  - {name: selective, most_telling: 2, mcells: {empty: majority}}
  - {name: corrected, tiles: {grids: 8, rule: three_factor, epochs: 2}}
";

/// A threshold for every model, and weights and calibration for some. The positive class is named,
/// since by default it is the rarer among all rows.
const DECISIONS: &str = "--set evaluation.specificity=0.8 --set evaluation.metric=roc_auc \
    --set evaluation.positive=malignant \
    --set models.mlp.calibrate=true --set models.tuned.calibrate=true \
    --set models.tiles.calibrate=true --set models.linear.class_weight=balanced";

type Table = Vec<Vec<String>>;

fn table(name: &str) -> Table {
    let cells = |line: &str| line.split(',').map(String::from).collect();
    dataset(name).lines().map(cells).collect()
}

fn to_csv(table: &[Vec<String>]) -> String {
    table.iter().map(|row| row.join(",") + "\n").collect()
}

/// Tests on every third row, and returns each model's answer and confidence by row.
fn answers(table: &Table, data_keys: &str, flags: &str) -> BTreeMap<(String, usize), [String; 2]> {
    let lab = Lab::new();
    let rows: Vec<usize> = (3..table.len()).step_by(3).collect();
    lab.write("data.csv", to_csv(table));
    lab.write(
        "leak.yaml",
        format!("data: {{source: data.csv, {data_keys}}}\nevaluation: {{test_rows: {rows:?}}}{every_method}{CHOOSERS}", every_method = every_method()),
    );
    lab.ok(&format!("run leak.yaml --out out {flags}"));
    let answers: BTreeMap<_, _> = csv_rows(&lab.read("out/predictions.csv"))
        .iter()
        .map(|row| {
            (
                (row["model"].clone(), row["row"].parse().unwrap()),
                [row["prediction"].clone(), row["confidence"].clone()],
            )
        })
        .collect();
    assert_eq!(
        answers.len(),
        (crate::common::methods().len() + 4) * rows.len()
    );
    answers
}

/// The rows whose answer changes, under any model, when row 3 gets the `odd` features.
fn rows_moved_by(odd: &[&str], original: &Table, data_keys: &str, flags: &str) -> BTreeSet<usize> {
    let mut changed = original.clone();
    changed[3].splice(..odd.len(), odd.iter().map(|cell| cell.to_string()));
    let (before, after) = (
        answers(original, data_keys, flags),
        answers(&changed, data_keys, flags),
    );
    let moved = before.iter().filter(|(key, answer)| after[key] != **answer);
    moved.map(|((_, row), _)| *row).collect()
}

#[test]
fn the_labels_of_test_rows_change_no_prediction() {
    for (name, flags) in [
        ("penguins", ""),
        ("diabetes", ""),
        ("breast_cancer", DECISIONS),
    ] {
        let original = table(name);
        let (mut changed, target) = (original.clone(), original[0].len() - 1);
        for row in (3..changed.len()).step_by(3) {
            changed[row][target] = original[1][target].clone();
        }
        assert!(
            answers(&original, "", flags) == answers(&changed, "", flags),
            "{name}"
        );
    }
}

#[test]
fn the_features_of_one_test_row_change_no_other_rows_prediction() {
    let penguin = ["Atlantis", "9000", "", "-500", "3", "unknown", "1850"];
    let patient = ["900", "7", "-40", "", "1", "5000", "0", "99", "-3", "2"];
    for (name, odd, data_keys) in [
        ("penguins", &penguin[..], ""),
        ("penguins", &penguin[..], "scale: minmax, most_variable: 3"),
        ("diabetes", &patient[..], ""),
    ] {
        assert_eq!(
            rows_moved_by(odd, &table(name), data_keys, ""),
            [3].into(),
            "{name}, {data_keys}"
        );
    }
    assert_eq!(
        rows_moved_by(&patient, &table("breast_cancer"), "", DECISIONS),
        [3].into()
    );
}

#[test]
fn scaling_on_all_rows_does_leak_and_says_so() {
    assert!(rows_moved_by(&["9000"], &table("iris"), "scale_on: all", "").len() > 1);
    assert!(warns(
        &Lab::new().json("run lesson-grid-size --set data.scale_on=all"),
        &["leak"]
    ));
}

#[test]
fn a_real_difference_gets_a_winner_by_either_test() {
    for evaluation in ["evaluation.folds=5", "evaluation.test_fraction=0.5"] {
        let report = Lab::new().json(&format!("run lesson-xor --set {evaluation}"));
        let comparison = &report["comparisons"][0];
        let figure = |value: &Value| value.as_f64().unwrap();
        let lead = test_mean(&report, "one hidden layer", "accuracy")
            - test_mean(&report, "no hidden layer", "accuracy");
        assert!((figure(&comparison["difference"]) - lead).abs() < 1e-9);
        assert!((0.0..lead).contains(&figure(&comparison["interval"][0])));
        assert!(figure(&comparison["p_adjusted"]) < 0.05);
        assert!(
            report["verdict"][0]
                .as_str()
                .unwrap()
                .starts_with("one hidden layer beats no hidden layer")
        );
    }
}

#[test]
fn linear_and_knn_agree_with_scikit_learn() {
    let reference = json_fixture("scikit-learn.json");
    for name in ["wine", "breast_cancer", "diabetes"] {
        let (lab, all) = (Lab::new(), table(name));
        for (file, is_test) in [("train.csv", false), ("test.csv", true)] {
            let rows = (0..all.len()).filter(|&row| row == 0 || (row % 3 == 0) == is_test);
            lab.write(
                file,
                to_csv(&rows.map(|row| all[row].clone()).collect::<Vec<_>>()),
            );
        }
        lab.write(
            "baselines.yaml",
            "data: {source: train.csv}\nmodels: [linear: {}, knn: {}]",
        );
        let experiment = Experiment::load(lab.path("baselines.yaml").to_str().unwrap()).unwrap();
        for method in ["linear", "knn"] {
            let predictions = experiment
                .train(method)
                .unwrap()
                .predict(lab.path("test.csv"))
                .unwrap();
            let found: Vec<f32> = predictions
                .into_iter()
                .flat_map(|row| row.outputs)
                .collect();
            let wanted: Vec<f32> =
                serde_json::from_value(reference["splits"][name][method].clone()).unwrap();
            assert_eq!(found.len(), wanted.len());
            for (found, wanted) in found.iter().zip(wanted) {
                assert!(
                    (found - wanted).abs() < 2e-3,
                    "{method} on {name}: {found} for {wanted}"
                );
            }
        }
    }
}

/// Six near-copies of each of 40 patients, whose diagnosis the measurement does not tell.
fn patients() -> String {
    let row = |row: usize| {
        let patient = row / 6;
        let level = patient as f64 + (row * 5 % 6) as f64 / 100.0;
        format!("p{patient},{level},{}\n", ["ill", "well"][patient % 2])
    };
    format!(
        "patient,level,diagnosis\n{}",
        (0..240).map(row).collect::<String>()
    )
}

#[test]
fn a_group_stays_on_one_side() {
    let lab = Lab::new();
    lab.write("patients.csv", patients());
    lab.write(
        "study.yaml",
        "data: {source: patients.csv, features: [level]}\nmodels: [knn: {k: 1}]",
    );
    assert!(
        test_mean(
            &lab.json("run study.yaml --set evaluation.related=none"),
            "knn",
            "accuracy"
        ) > 0.99
    );
    for (out, scheme) in [("folds", "folds=4"), ("fraction", "test_fraction=0.25")] {
        let report = lab.json(&format!(
            "run study.yaml --set evaluation.group=patient --set evaluation.{scheme} --set evaluation.repeats=2 --out {out}"
        ));
        assert!(test_mean(&report, "knn", "accuracy") < 0.6);
        let mut tested = BTreeMap::new();
        for row in csv_rows(&lab.read(&format!("{out}/predictions.csv"))) {
            let patient = (row["row"].parse::<usize>().unwrap() - 1) / 6;
            *tested.entry((row["split"].clone(), patient)).or_insert(0) += 1;
        }
        assert!(
            tested.len() >= 20 && tested.values().all(|&rows| rows == 6),
            "{tested:?}"
        );
    }
    lab.refuses(
        "run study.yaml --set evaluation.group=patient --set evaluation.test_rows=[1,2]",
        &["`p0`", "both"],
    );
}

#[test]
fn validation_rows_keep_groups_whole_too() {
    let lab = Lab::new();
    lab.write("patients.csv", patients());
    lab.write(
        "study.yaml",
        "data: {source: patients.csv, features: [level]}\nmodels: [{knn: {}, tune: {k: [1, 100]}}]",
    );
    let memorisers = |flags: &str| {
        let report = lab.json(&format!("run study.yaml {flags}"));
        let chosen = model(&report, "knn")["chosen"].as_array().unwrap();
        chosen.iter().filter(|&label| label == "k=1").count()
    };
    assert_eq!(memorisers("--set evaluation.related=none"), 5);
    assert!(memorisers("") < 3);
    assert!(memorisers("--set evaluation.group=patient") < 3);
}

#[test]
fn a_class_too_small_for_the_folds_is_used_and_named() {
    let lab = Lab::new();
    lab.write("rare.csv", dataset("iris") + "9.1,5.0,8.2,3.5,giant\n");
    lab.write(
        "rare.yaml",
        format!(
            "data: {{source: rare.csv}}{every_method}{CHOOSERS}",
            every_method = every_method()
        ),
    );
    let report = lab.json("run rare.yaml");
    assert!(warns(&report, &["too few rows", "`giant`"]));
    for model in report["models"].as_array().unwrap() {
        let giants: Vec<usize> = serde_json::from_value(model["confusion"][0].clone()).unwrap();
        assert_eq!(giants.iter().sum::<usize>(), 1, "{}", model["name"]);
        assert!(
            model["test"]["log_loss"]["mean"].is_f64(),
            "{}",
            model["name"]
        );
    }
}

#[test]
fn misleading_results_get_a_warning_and_sound_ones_none() {
    let lab = Lab::new();
    let report = |models: &str| {
        lab.write(
            "e.yaml",
            format!("data: {{source: moons}}\nmodels: {models}"),
        );
        lab.json("run e.yaml")
    };
    assert!(warns(
        &report("[mlp: {init: zeros, epochs: 1}]"),
        &["no better", "majority class", "`mlp`"]
    ));
    assert!(warns(
        &report("[mcells: {s: 20}]"),
        &["low coverage", "`mcells`", "smaller `s`"]
    ));
    assert!(warns(
        &report("[{knn: {}, sweep: {k: [5, 300]}}]"),
        &["`knn k=5` is the best of a sweep", "`tune`"]
    ));
    let sound = report("[{knn: {}, tune: {k: [5, 300]}}, majority: {}]");
    assert_eq!(sound["warnings"], serde_json::json!([]));
}
