//! Warnings about data that would make the scores too good.

use crate::common::{Lab, csv_rows, dataset, warns};

/// Ten patients with four visits each. `stage` is the target under other names.
fn clinic() -> Lab {
    let line = |row: usize| {
        let (patient, class) = (row / 4, row / 4 % 2);
        let (stage, kind) = (["I", "II"][class], ["mild", "severe"][class]);
        format!("S{row},{patient},{},{stage},{kind}\n", row * 7 % 13)
    };
    let lab = Lab::new();
    let rows: String = (0..40).map(line).collect();
    lab.write(
        "clinic.csv",
        format!("sample_id,patient,x,stage,kind\n{rows}"),
    );
    lab
}

#[test]
fn patients_stay_together_whether_or_not_their_column_is_a_feature() {
    let lab = clinic();
    for flags in [
        "",
        "--ignore patient",
        "--set data.features=x",
        "--group patient",
    ] {
        let report = lab.json(&format!("run clinic.csv --set models=[majority] {flags}"));
        assert_eq!(report["related"][0]["column"], "patient", "{flags}");
    }
}

#[test]
fn a_report_names_its_target_and_group_and_keeps_the_ids() {
    let lab = clinic();
    lab.ok("init clinic.csv --group patient");
    assert!(lab.ok("check clinic.yaml").contains(" by patient"));
    let table = lab.ok("run clinic.csv --group patient --out saved");
    assert!(
        table.contains("target kind · 5 folds × 3 by patient"),
        "{table}"
    );
    let rows = csv_rows(&lab.read("saved/predictions.csv"));
    assert_eq!(rows.len(), 3 * 6 * 40);
    for row in rows {
        let index = row["row"].parse::<usize>().unwrap() - 1;
        assert_eq!(row["sample_id"], format!("S{index}"));
        assert_eq!(row["patient"], (index / 4).to_string());
    }
}

#[test]
fn a_copy_of_the_target_is_named() {
    let lab = clinic();
    assert!(warns(
        &lab.json("inspect clinic.csv"),
        &["`stage` matches `kind`"]
    ));
    assert!(!warns(
        &lab.json("inspect clinic.csv --ignore stage"),
        &["one to one"]
    ));
}

#[test]
fn a_test_file_that_repeats_the_training_file_is_named() {
    let lab = Lab::new();
    lab.write("wine.csv", dataset("wine"));
    let warned = |data: &str, test: &str| {
        lab.write(
            "e.yaml",
            format!("data: {data}\nevaluation: {{folds: 5}}\nmodels: [majority]"),
        );
        let report = lab.json(&format!("run e.yaml --set evaluation.test.source={test}"));
        warns(&report, &["are training rows too"])
    };
    assert!(warned("{source: wine.csv}", "wine.csv"));
    assert!(!warned("{source: moons}", "moons"));
    assert!(!warned(
        "{source: penguins, features: [island, sex]}",
        "penguins"
    ));
}
