//! One experiment over many data sets: its file, its results, its formats and its folders.

use serde_json::{Value, json};

use crate::common::{Lab, csv_rows, dataset, scores};

const MODELS: &str = "models: [linear, {knn: {}, sweep: {k: [3]}}, majority]\n";

/// A study of a built-in table, two files and a block with its own evaluation.
fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("my [lab]/tables/b.csv", dataset("wine"))
        .write("my [lab]/tables/a.csv", dataset("penguins"))
        .write("my [lab]/tables/.hidden.csv", "x")
        .write(
            "my [lab]/s.yaml",
            format!(
                "seed: 4\nevaluation: {{folds: 3}}\n{MODELS}datasets:
  - iris
  - tables/*.csv
  - {{name: halves, source: moons, rows: 60, evaluation: {{test_fraction: 0.5}}}}\n"
            ),
        );
    lab
}

const STUDY: &str = "'my [lab]/s.yaml'";

fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| &item[key])
        .collect()
}

/// All but the times.
fn results(report: &Value) -> Value {
    let each = report["datasets"].as_array().unwrap().iter().map(scores);
    json!([
        Vec::from_iter(each),
        report["ranking"],
        report["comparisons"],
        report["unreadable"],
        report["data_hash"]
    ])
}

#[test]
fn each_data_set_scores_as_it_does_alone_on_any_number_of_threads() {
    let lab = lab();
    let study = lab.json(&format!("run {STUDY} --threads 3"));
    assert_eq!(
        column(&study["datasets"], "name"),
        ["iris", "a", "b", "halves"]
    );
    let alone = [
        "data: {source: iris}\nevaluation: {folds: 3}",
        "data: {source: penguins}\nevaluation: {folds: 3}",
        "data: {source: wine}\nevaluation: {folds: 3}",
        "data: {source: moons, rows: 60}\nevaluation: {test_fraction: 0.5}",
    ];
    for (i, keys) in alone.iter().enumerate() {
        lab.write("alone.yaml", format!("seed: 4\n{MODELS}{keys}"));
        assert_eq!(
            scores(&lab.json("run alone.yaml")),
            scores(&study["datasets"][i])
        );
    }
    assert_eq!(
        results(&lab.json(&format!("run {STUDY} --threads 1"))),
        results(&study)
    );
    assert_eq!(
        scores(&lab.json(&format!("run {STUDY} --dataset b"))),
        scores(&study["datasets"][2])
    );

    let majority = |own: &Value| crate::common::test_mean(own, "majority", "accuracy");
    let sum: f64 = study["datasets"]
        .as_array()
        .unwrap()
        .iter()
        .map(majority)
        .sum();
    assert_eq!(
        column(&study["ranking"], "name"),
        ["linear", "knn k=3", "majority"]
    );
    assert_eq!(
        [
            &study["ranking"][2]["mean"],
            &study["ranking"][2]["mean_rank"]
        ],
        [sum / 4.0, 3.0]
    );
    let pair = &study["comparisons"][1];
    assert_eq!(
        json!([pair["a"], pair["b"], pair["wins"], pair["p"]]),
        json!(["linear", "majority", 4, 0.125])
    );
    assert_eq!(
        study["no_verdict"],
        json!({"code": "few_datasets", "least": 7})
    );
}

#[test]
fn mistakes_are_refused_at_their_line() {
    let lab = Lab::new();
    for (list, place, words) in [
        (
            "  - {source: wine, targt: x}",
            "4:20",
            "did you mean `target`",
        ),
        (
            "  - {source: wine, folds: 3}",
            "4:20",
            "belongs under `evaluation`",
        ),
        (
            "  - {source: wine, evaluation: {folds: 1}}",
            "4:33",
            "folds",
        ),
        ("  - {source: wine, evaluation: 3}", "4:20", "evaluation"),
        (
            "  - {source: wine, evaluation: {train_rows: 9}}",
            "4:33",
            "all data sets share",
        ),
        ("  - {source: wine, scale: huge}", "4:20", "huge"),
        ("  - {target: x}", "4:5", "needs a `source`"),
        ("  - [wine]", "4:5", "`datasets`"),
        ("  - none/*.csv", "4:5", "no file matches"),
        ("  - 'a[.csv'", "4:5", "valid pattern"),
        ("  - iris", "4:5", "two data sets are called `iris`"),
        ("data: {source: wine}", "2:1", "takes the place of"),
        ("evaluation: {repeats: 0}", "4:14", "repeats"),
    ] {
        lab.write("s.yaml", format!("{MODELS}datasets:\n  - iris\n{list}\n"));
        lab.refuses("run s.yaml", &[&format!("s.yaml:{place}:"), words]);
    }
    lab.write(
        "s.yaml",
        format!("{MODELS}datasets:\n  - iris\n  - {{source: wine, target: nope}}\n"),
    );
    lab.refuses("check s.yaml", &["s.yaml:4:20:", "mend or remove `wine`"]);
    lab.refuses(
        "check s.yaml --set datasets.win.target=1",
        &["did you mean `wine`"],
    );
    let checked =
        lab.ok("check s.yaml --set datasets.wine.target= --set datasets.1.evaluation.folds=2");
    assert!(
        checked.contains("2 data sets · 3 models · 21 fits"),
        "{checked}"
    );
}

#[test]
fn commands_for_one_data_set_ask_which() {
    let lab = lab();
    lab.refuses(&format!("inspect {STUDY}"), &["--dataset NAME"]);
    lab.refuses(
        &format!("train {STUDY} --model linear --out m"),
        &["--dataset NAME"],
    );
    lab.refuses("run iris --dataset iris", &["not a study"]);
    assert_eq!(
        lab.json(&format!("inspect {STUDY} --dataset a"))["rows"],
        344
    );
    lab.ok(&format!(
        "train {STUDY} --dataset b --model linear --out m.safetensors"
    ));
    let refusal = hebblab::Experiment::load("study").unwrap_err().to_string();
    assert!(refusal.contains("`Study`"), "{refusal}");
    let study = hebblab::Study::load(lab.path("my [lab]/s.yaml").to_str().unwrap()).unwrap();
    let [within, alone] = [
        study.run().unwrap().dataset("b").unwrap().clone(),
        study.experiment("b").unwrap().run().unwrap(),
    ];
    assert_eq!(
        within.test_score("linear", "accuracy"),
        alone.test_score("linear", "accuracy")
    );
}

#[test]
fn an_unreadable_data_set_is_named_in_every_format_and_can_be_mended() {
    let lab = lab();
    let whole = lab.json(&format!("run {STUDY}"));
    lab.write("my [lab]/tables/a.csv", "");
    let output = lab.run(&format!("run {STUDY} --out saved --format json"));
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(
        (output.status, column(&report["unreadable"], "name")),
        (1, vec![&json!("a")])
    );
    assert_eq!(column(&report["datasets"], "name"), ["iris", "b", "halves"]);
    for format in ["table", "markdown", "latex", "csv"] {
        let text = lab.run(&format!("report saved --format {format}")).stdout;
        assert!(
            text.contains("unreadable") && text.contains("a.csv"),
            "{text}"
        );
    }
    lab.write("my [lab]/tables/a.csv", dataset("penguins"));
    assert_eq!(
        results(&lab.json(&format!("run {STUDY} --out saved"))),
        results(&whole)
    );
    lab.refuses(
        &format!("run {STUDY} --set datasets=[gone.csv]"),
        &["gone.csv", "none of the data sets"],
    );
}

#[test]
fn a_study_resumes_shards_and_exports() {
    let lab = lab();
    let whole = lab.json(&format!("run {STUDY} --out whole"));
    assert!(lab.read("whole/figures/ranks.svg").contains("knn k=3"));
    assert_eq!(csv_rows(&lab.read("whole/report.csv")).len(), 12);
    assert_eq!(csv_rows(&lab.read("whole/comparisons.csv"))[1]["wins"], "4");
    assert_eq!(
        results(&lab.json("run whole/experiment.yaml")),
        results(&whole)
    );
    assert_eq!(lab.json("report whole/datasets/3-b"), whole["datasets"][2]);

    std::fs::remove_file(lab.path("whole/datasets/2-a/fits/1-2.json")).unwrap();
    std::fs::remove_dir_all(lab.path("whole/datasets/3-b")).unwrap();
    assert!(
        lab.run("report whole")
            .stderr
            .contains("2 of 4 data sets ended")
    );
    let resumed = lab.json(&format!("run {STUDY} --out whole"));
    assert_eq!(results(&resumed), results(&whole));
    // Equal times show that these fits did not run again.
    assert_eq!(resumed["datasets"][0], whole["datasets"][0]);
    lab.refuses(
        &format!("run {STUDY} --out whole --set seed=1"),
        &["its seed differs"],
    );
    lab.refuses(
        &format!("run {STUDY} --out whole --set datasets.halves.rows=70"),
        &["data.rows: 60, not 70"],
    );
    lab.refuses("run iris --out whole", &["it is a study"]);

    for index in 1..=2 {
        lab.ok(&format!("run {STUDY} --shard {index}/2 --out s{index}"));
        lab.ok(&format!("run {STUDY} --shard {index}/2 --out shared"));
    }
    lab.refuses("report s1", &["shard 2/2 is missing"]);
    lab.refuses("report s1 s1", &["given twice"]);
    for folders in ["s2 s1 --out merged", "merged", "shared"] {
        assert_eq!(
            results(&lab.json(&format!("report {folders}"))),
            results(&whole)
        );
    }
}

#[test]
fn the_verdict_carries_what_undermines_it() {
    let lab = Lab::new();
    lab.write(
        "s.yaml",
        "datasets: [{source: iris, order: by_class}, {source: iris, name: again}, diabetes]
evaluation: {folds: 2}
models: [linear, {mlp: {hidden: [], optimizer: sgd, learning_rate: 1e30, epochs: 4}}]",
    );
    let output = lab.run("run s.yaml --format json");
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    let verdict = report["verdict"].to_string();
    for words in [
        "Caution: iris: ",
        "`iris` and `again` hold the same data",
        "`mlp` has no score on",
    ] {
        assert!(verdict.contains(words), "{verdict}");
    }
    assert_eq!((output.status, &report["friedman"]), (1, &Value::Null));
    let linear = &report["ranking"][0];
    assert!(
        linear["mean"].is_null() && linear["means"]["r2"].is_f64(),
        "{linear}"
    );
    assert!(report["ranking"][1]["means"]["r2"].is_null());
}

#[test]
fn latex_keeps_names_as_text_and_splits_what_a_page_cannot_hold() {
    let lab = Lab::new();
    let sets =
        (0..45).map(|i| json!({"name": format!("[{i}]_"), "source": "moons", "rows": 20 + i}));
    let models = (0..9).map(|i| json!({"name": format!("*<m--{i}|é猫"), "majority": {}}));
    let study = json!({"datasets": Value::from_iter(sets), "models": Value::from_iter(models), "evaluation": {"folds": 2}});
    lab.write("s.yaml", study.to_string());
    let hash = lab.json("run s.yaml --set 'datasets=[iris]'")["data_hash"].clone();
    let small = lab.ok("run s.yaml --set 'datasets=[iris]' --format latex");
    assert!(
        small.contains(hash.as_str().unwrap()) && small.contains("No verdict"),
        "{small}"
    );
    let text = lab.ok("run s.yaml --format latex");
    assert!(text.is_ascii() && text.contains("\n{[}44{]}\\_ & "));
    let unbroken = text
        .replace("\\penalty5000{}", "{}")
        .replace("\\penalty0{}", "{}")
        .replace("{}", "");
    assert!(
        !text.contains("--") && unbroken.contains(r"{*}\textlessm--8\textbar\'{e}{[}U+732B{]}")
    );
    for table in text.split("\\toprule").skip(1) {
        let rows: Vec<&str> = table
            .lines()
            .filter(|line| line.ends_with("\\\\"))
            .collect();
        assert!(
            rows.len() <= 37 && rows[0].matches(" & ").count() < 7,
            "{table}"
        );
    }
    lab.ok("run s.yaml --dataset '[0]_' --out one");
    assert_eq!(
        lab.ok("report one --format latex"),
        lab.read("one/report.tex")
    );
}

#[test]
fn a_finished_data_set_stays_in_the_exports_when_its_file_is_lost() {
    let lab = lab();
    let whole = lab.json(&format!("run {STUDY} --out saved"));
    let table = lab.read("saved/report.csv");
    lab.write("my [lab]/tables/a.csv", "");
    let warnings = lab.run(&format!("run {STUDY} --out saved")).stderr;
    assert!(
        warnings.contains("`a` keeps its saved results"),
        "{warnings}"
    );
    assert_eq!(lab.read("saved/report.csv"), table);
    assert_eq!(results(&lab.json("report saved")), results(&whole));
}

#[test]
fn a_cut_short_header_is_written_again_by_its_own_study_alone() {
    let (lab, command) = (lab(), format!("run {STUDY} --out saved"));
    let whole = lab.json(&command);
    let header = lab.read("saved/study.json");
    for left in ["", &header[..40], "{\"format\0\0\0"] {
        lab.write("saved/study.json", left);
        lab.refuses(&format!("{command} --set seed=1"), &["its seed differs"]);
        lab.refuses(
            &format!("{command} --set datasets=[wine]"),
            &["its data sets differ"],
        );
        assert_eq!(lab.read("saved/study.json"), left);
        // Equal times show that no fit ran again.
        assert_eq!(lab.json(&command)["datasets"], whole["datasets"]);
        assert_eq!(results(&lab.json("report saved")), results(&whole));
    }
}

#[test]
fn written_reports_carry_each_data_sets_warnings() {
    let lab = Lab::new();
    let rows = String::from_iter(
        (0..40).map(|i| format!("{},{}\n", i, ["a", "b"][usize::from(i % 8 == 3)])),
    );
    lab.write("flat.csv", format!("x,y\n{rows}")).write(
        "s.yaml",
        "datasets: [iris, flat.csv]\nevaluation: {folds: 2}\nmodels: [linear, majority]",
    );
    let warnings = lab.run("run s.yaml --out saved").stderr;
    for text in [
        warnings,
        lab.read("saved/report.md"),
        lab.read("saved/report.tex"),
    ] {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        assert!(
            text.contains("flat: ") && text.contains("no better than always"),
            "{text}"
        );
    }
}
