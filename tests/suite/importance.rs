//! Which features matter, on tables whose truth is known.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use serde_json::Value;

use crate::common::{Lab, csv_rows, every_method, methods, model, notice};

fn lab(header: &str, rows: usize, line: impl Fn(usize, [f64; 3]) -> String, rest: &str) -> Lab {
    let (lab, mut random) = (Lab::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let lines =
        (0..rows).map(|row| line(row, [(); 3].map(|()| random.sample(StandardNormal))) + "\n");
    lab.write(
        "data.csv",
        format!("{header}\n{}", String::from_iter(lines)),
    );
    lab.write(
        "e.yaml",
        format!("data: {{source: data.csv}}\nevaluation: {{importance: true, folds: 2}}\n{rest}"),
    );
    lab
}

fn listed(list: &Value) -> Vec<(&str, f64)> {
    let entries = list.as_array().unwrap().iter();
    entries
        .map(|own| {
            (
                own["feature"].as_str().unwrap(),
                own["mean"].as_f64().unwrap(),
            )
        })
        .collect()
}

/// Shuffling a term of variance v adds 2v to the squared error. Here they are 4, 1 and 0, of 5 in all.
#[test]
fn a_sum_loses_twice_the_variance_of_each_term() {
    let line = |row: usize, [x, _, idle]: [f64; 3]| {
        let (side, step) = [("left", -1.0), ("right", 1.0)][row % 2];
        format!("{idle:.4},{side},{x:.4},{:.4}", 2.0 * x + step)
    };
    let lab = lab("idle,side,x,y", 3_000, line, "models: [linear]");
    let report = lab.json("run e.yaml");
    let found = listed(&report["models"][0]["importance"]);
    for ((name, mean), (wanted, loss)) in
        found.iter().zip([("x", 1.6), ("side", 0.4), ("idle", 0.0)])
    {
        assert!(
            *name == wanted && (mean - loss).abs() <= 0.08 * loss + 1e-4,
            "{found:?}"
        );
    }
    let by_error = lab.json("run e.yaml --set evaluation.metric=rmse");
    let (name, rise) = listed(&by_error["models"][0]["importance"])[0];
    assert!(name == "x" && (rise - 8f64.sqrt()).abs() < 0.15);
}

#[test]
fn every_method_names_its_features_and_each_class_finds_its_marker() {
    let line = |row: usize, noise: [f64; 3]| {
        let [a, b, c] = [0, 1, 2].map(|class| noise[class] + 5.0 * f64::from(row % 3 == class));
        format!(
            "{a:.3},{b:.3},{c:.3},{}",
            ["alpha", "beta", "=gamma"][row % 3]
        )
    };
    let lab = lab(
        "of_alpha,of_beta,<of_gamma>,kind",
        180,
        line,
        &every_method(),
    );
    let report = lab.json("run e.yaml --out out");
    for name in methods() {
        let found = listed(&model(&report, name)["importance"]);
        assert!(
            found.len() == 3 && found.is_sorted_by(|a, b| a.1 >= b.1),
            "{name}"
        );
    }
    assert!(
        listed(&model(&report, "majority")["importance"])
            .iter()
            .all(|own| own.1 == 0.0)
    );
    for (class, marker) in [
        ("alpha", "of_alpha"),
        ("beta", "of_beta"),
        ("=gamma", "<of_gamma>"),
    ] {
        let own = &model(&report, "linear")["importance_by_class"][class];
        assert_eq!(
            [&own[0]["feature"], &own[0]["in_class"], &own[1]["in_class"]],
            [marker, "high", "low"]
        );
    }
    let rows = csv_rows(&lab.read("out/importance.csv"));
    assert!(
        rows.len() == 4 * 3 * methods().len() && rows.iter().any(|row| row["class"] == "'=gamma")
    );
    for file in [
        "report.md",
        "figures/importance.svg",
        "figures/importance-by-class.svg",
    ] {
        assert!(
            lab.read(&format!("out/{file}")).contains("&lt;of"),
            "{file}"
        );
    }
}

#[test]
fn one_test_row_cannot_be_shuffled_and_a_notice_says_so() {
    let lab = lab(
        "x,kind",
        12,
        |row, [x, ..]| format!("{x:.3},{}", ["a", "b"][row % 2]),
        "models: [linear]",
    );
    let report = lab.json("run e.yaml --set evaluation.folds=12");
    assert!(report["models"][0]["importance"].is_null() && notice(&report, "unused_key").is_some());
}

/// With many columns, a linear model is answered from its first layer's sums. Columns that never
/// change leave its weights as they are, so the narrow table is the reference.
#[test]
fn a_wide_table_gives_the_figures_of_a_narrow_one() {
    let importance = |constants: usize| {
        let header = String::from_iter((0..constants).map(|column| format!("c{column},")));
        let line = |row: usize, [x, noise, _]: [f64; 3]| {
            let side = ["left", "right"][row % 2];
            let class = (x + noise + (row % 2) as f64).clamp(-1.0, 2.9) as u8;
            format!("{x:.4},{side},{}k{class}", "1,".repeat(constants))
        };
        let lab = lab(&format!("x,side,{header}y"), 300, line, "models: [linear]");
        lab.json("run e.yaml --set evaluation.metric=log_loss")["models"][0]["importance"].take()
    };
    let [narrow, wide] = [0, 20].map(importance);
    assert_eq!([&narrow, &wide].map(|list| listed(list).len()), [2, 22]);
    for (narrow, wide) in listed(&narrow).iter().zip(listed(&wide)) {
        assert!(narrow.0 == wide.0 && narrow.1 > 0.01 && (narrow.1 - wide.1).abs() < 1e-4);
    }
}
