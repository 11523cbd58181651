//! Related rows stay on one side by default, and rows that only look related are left alone.

use serde_json::{Value, json};

use crate::common::{Lab, csv_rows, notice, scores, test_mean, warns};

/// The labels are random for each subject, so chance is 0.5. Few subjects leave this much luck.
const CHANCE: f64 = 0.7;

fn run(lab: &Lab, data: &str, evaluation: &str) -> Value {
    let yaml = format!("data: {{source: {data}}}\nevaluation: {{{evaluation}}}\nmodels: [forest]");
    lab.write("e.yaml", yaml).json("run e.yaml")
}

fn accuracy(report: &Value) -> f64 {
    test_mean(report, "forest", "accuracy")
}

#[track_caller]
fn assert_kept_together(report: &Value, kind: &str, column: Value) {
    let related = report["related"].as_array().unwrap();
    let is_wanted = |own: &Value| own["kind"] == kind && own["column"] == column;
    assert!(related.iter().any(is_wanted), "{related:?}");
    assert!(
        warns(report, &["evaluation.related: none"]),
        "{}",
        report["warnings"]
    );
}

#[test]
fn subjects_are_found_by_their_column_or_by_a_part_of_their_names() {
    let lab = Lab::with_faults("related");
    for name in [
        "column-patient",
        "column-subj",
        "column-mouse",
        "column-mrn",
        "column-id",
        "id-inside-name",
        "id-before-counter",
    ] {
        let file = format!("{name}.csv");
        let report = run(&lab, &file, "");
        let first_column = lab.read(&file).split(',').next().map(String::from);
        assert_kept_together(&report, "group", json!(first_column));
        assert!(accuracy(&report) < CHANCE, "{name}: {}", accuracy(&report));
        let at_random = run(&lab, &file, "related: none");
        assert_eq!(at_random["related"], json!([]));
        assert!(accuracy(&at_random) > 0.85, "{name}");
    }
}

#[test]
fn a_bare_file_is_split_as_its_experiment_would_be() {
    let report = Lab::with_faults("related").json("run column-mrn.csv --set evaluation.repeats=1");
    assert_kept_together(&report, "group", json!("MRN"));
    assert!(test_mean(&report, "tiles", "accuracy") < CHANCE);
}

#[test]
fn slides_that_are_grouped_still_keep_their_patients_together() {
    let report = Lab::with_faults("related").json("run patient-and-slide.yaml");
    assert_kept_together(&report, "group", json!("patient"));
    assert!(test_mean(&report, "tiles", "accuracy") < CHANCE);
}

#[test]
fn images_are_grouped_by_their_folder_or_their_original() {
    let lab = Lab::with_faults("related");
    for name in ["patient-folders", "augmented-copies", "hashed-copies"] {
        let mut tar = std::process::Command::new("tar");
        tar.args(["xzf", &format!("{name}.tar.gz")])
            .current_dir(lab.path(""));
        assert!(tar.status().unwrap().success());
        let report = lab.json(&format!("run {name}.yaml"));
        assert_eq!(report["related"][0]["kind"], "group", "{name}");
        assert!(accuracy(&report) < CHANCE, "{name}: {}", accuracy(&report));
    }
}

#[test]
fn copies_and_near_copies_stay_together() {
    let lab = Lab::with_faults("related");
    for (name, metric) in [
        ("exact", "accuracy"),
        ("jittered", "roc_auc"),
        ("rare-class", "roc_auc"),
    ] {
        let report = run(
            &lab,
            &format!("{name}-copies.csv"),
            &format!("metric: {metric}"),
        );
        assert_kept_together(&report, "copies", Value::Null);
        let score = test_mean(&report, "forest", metric);
        assert!(score < CHANCE, "{name}: {score}");
    }
}

#[test]
fn neighbours_in_time_are_split_in_blocks() {
    let lab = Lab::with_faults("related");
    for name in ["sensor-log.csv", "sensor-log-no-time.csv"] {
        let report = run(&lab, name, "");
        assert_eq!(report["related"][0]["kind"], "order", "{name}");
        assert!(accuracy(&report) < CHANCE, "{name}: {}", accuracy(&report));
    }
    let walks = run(&lab, "random-walks.csv", "");
    assert_kept_together(&walks, "order", json!("date"));
    assert!(test_mean(&walks, "forest", "r2") < 0.1);
}

#[test]
fn blocks_can_be_asked_for_and_are_runs_of_neighbours() {
    let lab = Lab::with_faults("controls");
    let report = run(&lab, "sorted-by-target.csv", "blocks: true");
    assert_eq!(report["related"][0]["kind"], "order");
    lab.ok("run e.yaml --out out");
    let number = |text: &String| text.parse::<usize>().unwrap();
    let rows = csv_rows(&lab.read("out/predictions.csv"));
    let mut splits = Vec::from_iter(
        rows.iter()
            .map(|row| (number(&row["row"]), number(&row["split"]))),
    );
    splits.sort_unstable();
    let changes = splits
        .windows(2)
        .filter(|pair| pair[0].1 != pair[1].1)
        .count();
    assert!(changes < 10, "{changes}");
}

#[test]
fn rows_that_only_look_related_keep_their_splits_and_get_no_notice() {
    let lab = Lab::with_faults("controls");
    for name in [
        "sorted-by-class",
        "sorted-by-target",
        "few-discrete-columns",
        "city-predicts",
        "factorial-grid",
        "dated-independent-rows",
    ] {
        let [report, at_random] =
            ["", "related: none"].map(|keys| run(&lab, &format!("{name}.csv"), keys));
        assert_eq!(scores(&report), scores(&at_random), "{name}");
        assert_eq!(report["related"], json!([]), "{name}");
        assert_eq!(report["warnings"], at_random["warnings"], "{name}");
    }
}

#[test]
fn fixed_test_rows_are_kept_and_a_crossing_is_named() {
    let lab = Lab::with_faults("related");
    let every_third = Vec::from_iter((1..200).step_by(3));
    let report = run(
        &lab,
        "column-patient.csv",
        &format!("test_rows: {every_third:?}"),
    );
    assert!(accuracy(&report) > 0.85);
    assert!(notice(&report, "possible_group").is_some());
    assert!(warns(&report, &["both sides", "evaluation.group"]));
}
