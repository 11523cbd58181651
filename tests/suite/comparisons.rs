//! A plain difference gets a winner however few the splits are, and the interval is the documented one.

use std::collections::BTreeMap;

use serde_json::Value;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::common::{Lab, csv_rows, dataset, fixture, model};

fn quoted(name: &str) -> String {
    shell_words::quote(fixture(name).to_str().unwrap()).into_owned()
}

fn against<'a>(report: &'a Value, rival: &str) -> &'a Value {
    let mut comparisons = report["comparisons"].as_array().unwrap().iter();
    comparisons.find(|pair| pair["b"] == rival).unwrap()
}

fn variance(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>()
        / (values.len() - 1) as f64
}

#[test]
fn few_splits_and_many_models_do_not_hide_a_plain_difference() {
    for data in ["grades", "screening"] {
        for design in ["3-folds", "sweep", "2-repeats"] {
            let path = quoted(&format!("faults/verdicts/{data}-{design}.yaml"));
            let report = Lab::new().json(&format!("run {path}"));
            let pair = against(&report, "majority");
            assert!(
                pair["p_adjusted"].as_f64().unwrap() < 0.05,
                "{path}: {pair}"
            );
            assert!(
                pair["interval"][0].as_f64().unwrap() > 0.0,
                "{path}: {pair}"
            );
            assert!(report["verdict"].to_string().contains(" beats "), "{path}");
        }
    }
}

#[test]
fn other_metrics_see_it_too() {
    let path = quoted("faults/verdicts/screening-2-repeats.yaml");
    for metric in ["roc_auc", "brier", "macro_f1"] {
        let report = Lab::new().json(&format!("run {path} --set evaluation.metric={metric}"));
        let pair = against(&report, "majority");
        assert!(pair["p_adjusted"].as_f64().unwrap() < 0.05, "{pair}");
    }
}

/// The mean's errors vary greatly from row to row, but its R² is near 0 on any rows.
#[test]
fn an_almost_perfect_regression_gets_a_narrow_interval() {
    let lab = Lab::new();
    let rows = (0..100).map(|x| format!("{},{}.5\n", x * 37 % 101, x * 37 % 101 + x % 3));
    lab.write("line.csv", format!("x,y\n{}", String::from_iter(rows)));
    lab.write(
        "e.yaml",
        "data: {source: line.csv}\nmodels: [linear, majority]",
    );
    let report = lab.json("run e.yaml");
    let [low, high] = [0, 1].map(|end| report["comparisons"][0]["interval"][end].as_f64().unwrap());
    assert!(low > 0.8 && high < 1.3, "{low} to {high}");
}

/// Five folds × 3 of 150 rows. The overlap of two splits depends on the rows that they are drawn
/// from, not on the 12 that are used.
#[test]
fn the_interval_follows_from_the_scores_and_the_answers() {
    let (lab, names) = (Lab::new(), ["linear rows=12", "knn rows=12"]);
    let path = quoted("verdicts/train_rows_ratio.yaml");
    let report = lab.json(&format!("run {path} --out out"));
    let [a, b]: [Vec<f64>; 2] = names.map(|name| {
        serde_json::from_value(model(&report, name)["test"]["accuracy"]["values"].clone()).unwrap()
    });
    let differences = Vec::from_iter(a.iter().zip(b).map(|(a, b)| a - b));
    let correction = 1.0 / 15.0 + 30.0 / 120.0;
    let by_splits = variance(&differences) * correction;

    let mut leads = BTreeMap::<String, f64>::new();
    for row in csv_rows(&lab.read("out/predictions.csv")) {
        let sign = if row["model"] == names[0] { 1.0 } else { -1.0 };
        *leads.entry(row["row"].clone()).or_default() +=
            sign * f64::from(row["prediction"] == row["truth"]) / 3.0;
    }
    let by_rows = variance(&Vec::from_iter(leads.into_values())) / 149.0 * 5.0 * correction;

    let freedom = 14.0 + 20.0 * (by_rows / by_splits).min(1.0);
    let t = StudentsT::new(0.0, 1.0, freedom)
        .unwrap()
        .inverse_cdf(0.975);
    let pair = &report["comparisons"][0];
    let margin = pair["interval"][1].as_f64().unwrap() - pair["difference"].as_f64().unwrap();
    assert!(
        (margin - t * by_rows.max(by_splits).sqrt()).abs() < 1e-6,
        "{pair}"
    );
}

#[test]
fn a_small_data_file_repeats_its_folds_and_a_large_one_does_not() {
    let lab = Lab::new();
    let long = (0..2_001).map(|row| format!("{},{}\n", row * 37 % 2_003, row % 2));
    lab.write("long.csv", format!("x,y\n{}", String::from_iter(long)));
    lab.write("small.csv", dataset("wine"))
        .write("wide.csv", dataset("digits"));
    for (arguments, is_repeated) in [
        ("small.csv", true),
        ("small.csv --set evaluation.repeats=1", false),
        ("small.csv --set evaluation.folds=20", false),
        ("long.csv", false),
        ("wide.csv", false),
    ] {
        let text = lab.ok(&format!("check {arguments}"));
        assert_eq!(
            text.contains("folds × 3"),
            is_repeated,
            "{arguments}: {text}"
        );
    }
    lab.ok("init small.csv");
    assert!(lab.ok("check small.yaml").contains("5 folds × 3"));
}
