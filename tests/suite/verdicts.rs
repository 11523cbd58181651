//! Small inputs on which a verdict is easily wrong, each with its right result.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::{Lab, csv_rows, dataset, fixture, notice, scores, test_mean};

fn lab() -> Lab {
    let lab = Lab::new();
    for entry in fixture("verdicts").read_dir().unwrap().flatten() {
        std::fs::copy(entry.path(), lab.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    lab
}

fn verdict(report: &Value) -> String {
    report["verdict"].to_string()
}

#[test]
fn one_patient_does_not_decide_a_fixed_test() {
    let report = lab().json("run bootstrap_groups.yaml");
    assert!(verdict(&report).contains("no clear difference"), "{report}");
}

#[test]
fn repeats_draw_groups_afresh_and_too_few_give_no_verdict() {
    let lab = lab();
    let report = lab.json("run grouped_fraction.yaml --out out");
    assert_eq!(report["no_verdict"]["code"], "few_groups");
    assert_eq!(report["comparisons"], json!([]));
    assert!(verdict(&report).contains("No verdict") && verdict(&report).contains("4 groups"));
    let tested = csv_rows(&lab.read("out/predictions.csv"));
    let sites: BTreeSet<_> = tested.iter().map(|row| &row["site"]).collect();
    assert_eq!(sites.len(), 4);
}

#[test]
fn a_group_that_holds_most_test_rows_gives_no_verdict() {
    let lab = lab();
    let rows = lab.read("bootstrap_groups_test.csv");
    let relabel = |(row, line): (usize, &str)| match row {
        0 | 281.. => format!(
            "{}{line}\n",
            if row > 0 {
                row.to_string()
            } else {
                String::new()
            }
        ),
        _ => format!("big,{}\n", line.split_once(',').unwrap().1),
    };
    lab.write(
        "bootstrap_groups_test.csv",
        String::from_iter(rows.lines().enumerate().map(relabel)),
    );
    assert_eq!(
        lab.json("run bootstrap_groups.yaml")["no_verdict"]["code"],
        "dominant_group"
    );
    let few = lab.json("run logloss.yaml --set models=[linear,majority]");
    assert_eq!(few["no_verdict"], json!({"code": "few_rows", "tested": 3}));
}

#[test]
fn merged_cells_fill_down_and_other_empty_groups_are_refused() {
    let lab = lab();
    let report = lab.json("run xlsx_merged_group_and_formulas.xlsx --group patient --out out");
    assert!(
        notice(&report, "column_type").is_some()
            && report["warnings"]
                .to_string()
                .contains("formula with no stored value")
    );
    for row in csv_rows(&lab.read("out/predictions.csv")) {
        assert_eq!(
            row["patient"],
            format!("P{}", (row["row"].parse::<usize>().unwrap() - 1) / 4)
        );
    }
    lab.write(
        "gap.csv",
        lab.read("grouped_fraction.csv").replacen("\nS1,", "\n,", 1),
    );
    lab.refuses("run gap.csv --group site", &["`site` is empty", "row 141"]);
}

#[test]
fn copies_of_rows_are_named_and_kept_together() {
    let lab = lab();
    let file = "duplicate-rows-random-labels.csv";
    let apart = lab.json(&format!("run {file} --set evaluation.duplicates=anywhere"));
    assert!(test_mean(&apart, "tiles", "accuracy") > 0.95);
    assert_eq!(
        notice(&apart, "duplicate_rows").unwrap()["undermines_verdict"],
        true
    );

    let together = lab.json(&format!("run {file}"));
    assert!((test_mean(&together, "tiles", "accuracy") - 0.5).abs() < 0.2);
    assert!(
        notice(&together, "duplicate_rows").unwrap()["message"]
            .to_string()
            .contains("kept on one side")
    );
    assert!(!verdict(&together).contains("beats"));

    lab.ok(&format!("init {file}"));
    let written = lab.json("run duplicate-rows-random-labels.yaml");
    assert_eq!(scores(&written), scores(&together));
    assert_eq!(written["related"], together["related"]);
}

#[test]
fn copies_of_fixed_test_rows_leave_the_training_rows() {
    let lab = lab();
    let rows = Vec::from_iter(1..=20);
    lab.write("e.yaml", format!("data: {{source: duplicate-rows-random-labels.csv}}\nevaluation: {{test_rows: {rows:?}}}\nmodels: [lookup]"));
    assert!(test_mean(&lab.json("run e.yaml"), "lookup", "coverage") > 0.9);
    let report = lab.json("run e.yaml --set evaluation.duplicates=together");
    assert_eq!(test_mean(&report, "lookup", "coverage"), 0.0);
    assert!(notice(&report, "duplicate_rows").is_some());
}

#[test]
fn a_code_for_missing_cells_is_named() {
    let lab = lab();
    let report = lab.json("run sentinel-minus-200.csv");
    let message = notice(&report, "missing_code").unwrap()["message"].to_string();
    assert!(message.contains("-200") && message.contains("missing"));
    let mended = lab.json("run sentinel-minus-200.csv --set data.missing=-200");
    assert!(notice(&mended, "missing_code").is_none() && test_mean(&mended, "linear", "r2") < 0.2);
}

#[test]
fn a_number_that_gives_the_class_away_is_named() {
    let lab = lab();
    let column = |file: &str, code| {
        notice(&lab.json(&format!("inspect {file}")), code).map(|notice| notice["column"].clone())
    };
    assert_eq!(
        column("numeric-leak.csv", "single_column_leak"),
        Some(json!("earlier_score"))
    );
    assert_eq!(
        column("numeric-client-number.csv", "possible_id"),
        Some(json!("CLIENTNUM"))
    );
    assert_eq!(
        lab.json("inspect ordinary-category-called-patient-id.csv")["notices"],
        json!([])
    );
}

#[test]
fn selection_counts_levels_in_training_rows_only() {
    for file in ["levels_50.yaml", "levels_51.yaml"] {
        assert!(test_mean(&lab().json(&format!("run {file}")), "linear", "accuracy") >= 0.99);
    }
}

/// scikit-learn's `cross_val_predict` with `LeaveOneOut` gives these.
#[test]
fn folds_too_small_for_a_metric_are_pooled() {
    const R2_LINEAR: f64 = 0.99607;
    const RMSE_LINEAR: f64 = 0.05962;
    const R2_MEAN: f64 = -0.07015;
    let lab = lab();
    let report = lab.json("run r2_leave_one_out.yaml");
    for (name, metric, wanted) in [
        ("linear", "r2", R2_LINEAR),
        ("linear", "rmse", RMSE_LINEAR),
        ("majority", "r2", R2_MEAN),
    ] {
        assert!(
            (test_mean(&report, name, metric) - wanted).abs() < 1e-4,
            "{name} {metric}"
        );
    }
    assert!(
        notice(&report, "pooled_metric").is_some()
            && verdict(&report).contains("linear beats majority")
    );
    let lead = report["comparisons"][0]["difference"].as_f64().unwrap();
    assert!((lead - (R2_LINEAR - R2_MEAN)).abs() < 1e-4);
    let classes = lab.json("run numeric-leak.csv --set evaluation.folds=40 --set models=[linear]");
    assert!(test_mean(&classes, "linear", "roc_auc") > 0.99);
}

#[test]
fn a_sure_mistake_costs_the_log_loss_of_scikit_learn() {
    let lab = lab();
    assert!((test_mean(&lab.json("run logloss.yaml"), "linear", "log_loss") - 8.42).abs() < 0.01);
    // log_loss([1, 1, 0], [0.0, 1.0, 0.0]), in which a probability of 0 is clipped.
    let report = lab.json("run logloss.yaml --set 'models=[knn: {k: 1}]'");
    assert!((test_mean(&report, "knn", "log_loss") - 12.014_551).abs() < 1e-5);
}

#[test]
fn methods_that_see_later_classes_early_are_named() {
    let lab = lab();
    assert!(
        !lab.run("check order_ignored.yaml")
            .stderr
            .contains("`tiles`")
    );
    let output = lab
        .run("check order_ignored.yaml --set data.scale_on=train")
        .stderr;
    assert!(output.contains("`linear`") && output.contains("`tiles`") && !output.contains("`mlp`"));
    let report = lab.json("run order_ignored.yaml --set data.source=iris");
    assert!(notice(&report, "order_ignored").is_some());
    let fair = "--set 'models=[mlp, tiles: {axes: raw}]'";
    assert_eq!(
        lab.run(&format!("check order_ignored.yaml {fair}")).stderr,
        ""
    );
}

#[test]
fn a_missing_space_or_bracket_gets_advice() {
    let lab = lab();
    lab.refuses(
        "check no_space_after_colon.yaml",
        &["yaml:3:11:", "`learning_rate: 0.51`"],
    );
    for (keys, advice) in [
        (" {hidden: 4,4}", "[4, 4]"),
        ("\n    hidden: 4,4", "[4,4]"),
        (" {learning_rate: 0,5}", "0.5"),
        ("\n    learning_rate: 0,5", "decimal point"),
        ("\n    epochs:5", "`epochs: 5`"),
    ] {
        lab.write(
            "e.yaml",
            format!("data: {{source: iris}}\nmodels:\n- mlp:{keys}\n"),
        );
        lab.refuses("check e.yaml", &["e.yaml:", advice]);
    }
}

#[test]
fn tiles_stays_near_the_majority_when_inputs_say_nothing() {
    let lab = lab();
    let report = lab.json("run free-text-rare-class.csv");
    assert!(
        test_mean(&report, "tiles", "accuracy") > test_mean(&report, "majority", "accuracy") - 0.02
    );
    assert!(notice(&report, "imbalance").is_some());
    lab.ok("train free-text-rare-class.csv --model tiles --out tiles.safetensors");
    let answers = csv_rows(&lab.ok("predict tiles.safetensors free-text-rare-class.csv"));
    assert!(
        answers
            .iter()
            .filter(|row| row["prediction"] == "usual")
            .count()
            > 280
    );
}

#[test]
fn models_are_held_against_chance_where_the_majority_scores_less() {
    let report = lab().json("run four-per-class-majority-zero.csv");
    assert_eq!(test_mean(&report, "majority", "accuracy"), 0.0);
    assert!(
        notice(&report, "no_better_than_guessing").unwrap()["message"]
            .to_string()
            .contains("0.2")
    );
    assert!(verdict(&report).contains("a lead over it proves nothing"));
}

#[test]
fn a_constant_target_gets_no_verdict() {
    let lab = Lab::new();
    lab.write(
        "flat.csv",
        format!(
            "x,y\n{}",
            String::from_iter((0..40).map(|x| format!("{},5.5\n", x * 7 % 23)))
        ),
    );
    let report = lab.json("run flat.csv");
    assert_eq!(report["no_verdict"]["code"], "constant_target");
    assert!(!verdict(&report).contains("beats"));
}

#[test]
fn a_tiny_clear_lead_is_not_shown_as_zero() {
    let lab = Lab::new();
    lab.write(
        "line.csv",
        format!(
            "x,y\n{}",
            String::from_iter((0..200).map(|x| format!("{},{}\n", x * 3, x as f32 / 7.0)))
        ),
    );
    lab.write(
        "e.yaml",
        "data: {source: line.csv}\nmodels: [{linear: {}, sweep: {l2: [0, 2]}}]",
    );
    let verdict = verdict(&lab.json("run e.yaml"));
    assert!(
        verdict.contains("beats") && verdict.contains("e-4") && !verdict.contains("by 0.000"),
        "{verdict}"
    );
}

#[test]
fn advice_fits_the_model() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: moons}\nmodels: [lookup, {knn: {}, sweep: {k: [3]}}]",
    );
    let report = lab.json("run e.yaml");
    assert!(notice(&report, "optimistic_sweep").is_none());
    assert!(
        !notice(&report, "low_coverage").unwrap()["message"]
            .to_string()
            .contains("`s`")
    );
}

#[test]
fn a_moved_project_still_finds_its_data() {
    let lab = Lab::new();
    lab.write("old/data/iris.csv", dataset("iris"));
    lab.write("old/e.yaml", "data: {source: data/iris.csv}\nmodels: [knn]");
    let first = lab.json("run old/e.yaml --out old/results");
    std::fs::rename(lab.path("old"), lab.path("new")).unwrap();
    assert_eq!(
        scores(&lab.json("run new/results/experiment.yaml")),
        scores(&first)
    );
    lab.ok("report new/results --out copy");
    assert!(lab.path("copy/figures/maps.svg").exists());
}

#[test]
fn a_model_that_no_longer_scores_as_it_did_gets_no_map() {
    let lab = Lab::new();
    lab.ok("run iris --set models=[knn] --out first");
    let mut fit: Value = serde_json::from_str(&lab.read("first/fits/1-1.json")).unwrap();
    fit["test"]["accuracy"] = json!(0.5);
    lab.write("first/fits/1-1.json", fit.to_string());
    let output = lab.run("report first --out copy");
    assert!(
        output.stderr.contains("no longer scores as it did"),
        "{output:?}"
    );
    assert!(lab.path("copy/report.md").exists() && !lab.path("copy/figures/maps.svg").exists());
}
