//! Answers that another program made, on hebblab's splits.

use crate::common::{Lab, csv_rows, test_mean};

const EXPERIMENT: &str = "data: {source: iris}\nevaluation: {folds: 3}\nmodels: [knn]\n";

/// The answers of `knn`, as an outside program would write them.
fn lab() -> (Lab, Vec<String>) {
    let lab = Lab::new();
    lab.write("own.yaml", EXPERIMENT)
        .ok("run own.yaml --out saved");
    lab.write(
        "e.yaml",
        EXPERIMENT.replace(
            "[knn]",
            "[knn, {name: other, predictions: {source: other.csv}}]",
        ),
    );
    let answers = csv_rows(&lab.read("saved/predictions.csv")).into_iter();
    let lines = answers
        .map(|row| format!("{},{},{}", row["split"], row["row"], row["prediction"]))
        .collect();
    (lab, lines)
}

fn write(lab: &Lab, lines: &[String]) {
    lab.write(
        "other.csv",
        format!("split,row,prediction\n{}\n", lines.join("\n")),
    );
}

#[test]
fn the_same_answers_get_the_same_score_on_the_splits_that_were_printed() {
    let (lab, lines) = lab();
    let splits = csv_rows(&lab.ok("splits e.yaml"));
    assert_eq!(splits.len(), 3 * 150);
    let tested = splits.iter().filter(|row| row["side"] == "test");
    assert!(
        tested
            .map(|row| format!("{},{},", row["split"], row["row"]))
            .all(|start| lines.iter().any(|line| line.starts_with(&start)))
    );
    write(&lab, &lines);
    let report = lab.json("run e.yaml");
    assert_eq!(
        test_mean(&report, "other", "accuracy"),
        test_mean(&report, "knn", "accuracy")
    );
}

#[test]
fn a_missing_repeated_or_foreign_row_is_refused_by_its_number() {
    let (lab, lines) = lab();
    let row = format!("row {}", lines[0].split(',').nth(1).unwrap());
    let foreign = lines[0].replacen('1', "2", 1);
    for wrong in [
        lines[1..].to_vec(),
        [&lines[..], &lines[..1]].concat(),
        [&lines[..], &[foreign]].concat(),
    ] {
        write(&lab, &wrong);
        lab.refuses("check e.yaml", &["other.csv", &row]);
    }
}
