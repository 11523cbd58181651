//! The formats of a report, and the files of `--out`.

use crate::common::{Lab, csv_rows, dataset, every_method, methods, model, scores, test_mean};
use serde_json::{Value, json};

fn figures(lab: &Lab) -> Vec<String> {
    let entries = std::fs::read_dir(lab.path("out/figures")).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn the_json_report_has_its_documented_shape() {
    let report = Lab::new().json("run lesson-grid-size");
    assert_eq!([&report["format"], &report["seed"]], [1, 0]);
    for (key, wanted) in [
        ("rows", json!(400)),
        ("features", json!(["x1", "x2"])),
        ("target", json!("class")),
        ("task", json!("classification")),
        ("classes", json!({"lower": 200, "upper": 200})),
        ("missing", json!(0)),
        ("ignored", json!([])),
    ] {
        assert_eq!(report["data"][key], wanted);
    }
    let grid = model(&report, "m-cells s=2");
    assert_eq!([&grid["method"], &grid["status"]], ["mcells", "finished"]);
    assert!(grid["message"].is_null() && grid["parameters"].is_u64());
    let metrics = [
        "accuracy",
        "coverage",
        "lenient_accuracy",
        "balanced_accuracy",
        "macro_f1",
        "log_loss",
        "roc_auc",
    ];
    let summaries = metrics
        .iter()
        .flat_map(|metric| [&grid["train"][metric], &grid["test"][metric]]);
    for summary in summaries.chain([&grid["fit_seconds"]]) {
        let values: [f64; 5] = serde_json::from_value(summary["values"].clone()).unwrap();
        let mean = values.iter().sum::<f64>() / 5.0;
        let variance = values
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>()
            / 4.0;
        assert!((summary["mean"].as_f64().unwrap() - mean).abs() < 1e-12);
        assert!((summary["sd"].as_f64().unwrap() - variance.sqrt()).abs() < 1e-12);
    }
    let keys = report["comparisons"][0].as_object().unwrap().keys();
    assert!(keys.eq([
        "a",
        "b",
        "metric",
        "difference",
        "interval",
        "p",
        "p_adjusted"
    ]));

    let one_fit = Lab::new().json("run lesson-grid-size --set evaluation.test_fraction=0.5");
    assert_eq!(
        model(&one_fit, "m-cells s=2")["test"]["accuracy"]["sd"],
        Value::Null
    );
}

#[test]
fn every_format_and_file_tells_the_same_scores() {
    let lab = Lab::new();
    let report = lab.json("run lesson-grid-size --out out");
    for (format, file) in [
        ("json", "report.json"),
        ("csv", "report.csv"),
        ("markdown", "report.md"),
    ] {
        assert_eq!(
            lab.ok(&format!("report out --format {format}")),
            lab.read(&format!("out/{file}"))
        );
    }
    let [summaries, fits, predictions] = ["report", "scores", "predictions"]
        .map(|name| csv_rows(&lab.read(&format!("out/{name}.csv"))));
    assert_eq!(
        [summaries.len(), fits.len(), predictions.len()],
        [4, 4 * 5, 4 * 400]
    );
    let (table, markdown) = (lab.ok("report out"), lab.read("out/report.md"));
    for summary in &summaries {
        let accuracy = test_mean(&report, &summary["model"], "accuracy");
        assert_eq!(summary["test_accuracy"], accuracy.to_string());
        let shown = format!("{accuracy:.3} ±");
        assert!(table.contains(&shown) && markdown.contains(&shown));
    }
    for fit in &fits {
        let right = predictions.iter().filter(|row| {
            row["model"] == fit["model"]
                && row["split"] == fit["split"]
                && row["prediction"] == row["truth"]
        });
        assert_eq!(
            fit["test_accuracy"],
            (right.count() as f64 / 80.0).to_string()
        );
    }
    assert_eq!(
        figures(&lab),
        [
            "confusion.svg",
            "curves.svg",
            "maps.svg",
            "roc.svg",
            "sweep.svg",
            "weights.svg"
        ]
    );
}

#[test]
fn a_regression_has_its_own_metrics_and_figures() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        format!(
            "data: {{source: diabetes}}{every_method}",
            every_method = every_method()
        ),
    );
    let report = lab.json("run e.yaml --out out");
    assert!(report["data"]["classes"].is_null());
    assert_eq!(report["comparisons"][0]["metric"], "r2");
    assert!((50.0..60.0).contains(&test_mean(&report, "linear", "rmse")));
    assert_eq!(
        figures(&lab),
        ["curves.svg", "maps.svg", "predicted.svg", "weights.svg"]
    );
    for figure in figures(&lab) {
        assert!(
            !lab.read(&format!("out/figures/{figure}")).contains("NaN"),
            "{figure}"
        );
    }
}

#[test]
fn the_resolved_experiment_gives_the_same_scores() {
    let lab = Lab::new();
    lab.write("study/birds.csv", dataset("penguins"));
    let searches = "  - {name: 'no', knn: {}, sweep: {k: [1, 3]}}\n  - {name: '1', mlp: {epochs: 2}, tune: {hidden: [[], [4, 4]]}}";
    lab.write(
        "study/e.yaml",
        format!(
            "data: {{source: birds.csv}}{every_method}{searches}",
            every_method = every_method()
        ),
    );
    let first = lab.json(
        "run study/e.yaml --ignore year --set seed=7 --set models.mlp.mlp.dropout=0.1 --out out",
    );
    std::fs::remove_file(lab.path("study/e.yaml")).unwrap();
    assert_eq!(scores(&first), scores(&lab.json("run out/experiment.yaml")));
    assert!(
        lab.run("run out/experiment.yaml --out out")
            .stderr
            .contains(&format!("already holds {} fits", 5 * (methods().len() + 3)))
    );
}

#[test]
fn a_report_outlives_its_data() {
    let lab = Lab::new();
    lab.write("iris.csv", dataset("iris"));
    let first = lab.json("run iris.csv --out first");
    std::fs::remove_file(lab.path("iris.csv")).unwrap();
    let output = lab.run("report first --out out --format json");
    assert_eq!(
        scores(&first),
        scores(&serde_json::from_str(&output.stdout).unwrap())
    );
    assert!(output.stderr.contains("no figures of the trained models"));
    assert_eq!(figures(&lab), ["confusion.svg", "curves.svg", "roc.svg"]);
}

#[test]
fn users_names_stay_text_everywhere() {
    let lab = Lab::new();
    let data = dataset("iris")
        .replace("setosa", "=1+1")
        .replace("versicolor", "<b>&|")
        .replace("virginica", "@\x1b[2J\u{9b}\x07")
        .replace("petal_length_cm", "<b>length")
        .replace("species", "<b>\x1b[31m");
    lab.write("odd.csv", data).write(
        "odd.yaml",
        r#"
name: "<b>title\e[2J\nnext"
data: {source: odd.csv}
models:
  - {name: "1. <b>|*", linear: {}}
  - {name: "=1+1", mcells: {}, sweep: {s: [5, 9]}}
  - {name: "-2+3\e]0;x\a\u202e", majority: {}}"#,
    );
    let mut texts = Vec::new();
    for command in [
        "run odd.yaml --out out",
        "report out --format json",
        "report out --format csv",
        "report out --format markdown",
        "train odd.yaml --model 4 --out model",
        "predict model odd.csv",
        "predict model odd.csv --format json",
    ] {
        let output = lab.run(command);
        assert_eq!(output.status, 0, "{output:?}");
        texts.extend([output.stdout, output.stderr]);
    }
    for figure in figures(&lab) {
        let svg = lab.read(&format!("out/figures/{figure}"));
        assert!(
            svg.contains("&lt;b&gt;") && !svg.contains("<b>"),
            "{figure}"
        );
        assert!(svg.split('&').skip(1).all(|rest| {
            ["lt;", "gt;", "amp;"]
                .iter()
                .any(|entity| rest.starts_with(entity))
        }));
        texts.push(svg);
    }
    let sheets =
        ["report", "scores", "predictions"].map(|name| lab.read(&format!("out/{name}.csv")));
    assert!(sheets.iter().all(|sheet| sheet.contains("'=1+1")));
    for sheet in sheets.into_iter().chain([lab.ok("predict model odd.csv")]) {
        for cell in csv_rows(&sheet)
            .iter()
            .flat_map(|row| row.keys().chain(row.values()))
        {
            assert!(
                !cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(),
                "{cell}"
            );
        }
        texts.push(sheet);
    }
    for text in texts {
        assert!(
            !text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{text:?}"
        );
    }

    let markdown = lab.read("out/report.md");
    assert!(
        !markdown.contains("<b>") && markdown.contains("\n- 1\\. &lt;b&gt;\\|\\* beats"),
        "{markdown}"
    );
    let rows = markdown.lines().filter(|line| line.starts_with('|'));
    let bars: Vec<usize> = rows
        .map(|row| row.replace("\\|", "").matches('|').count())
        .collect();
    assert_eq!(bars, [[bars[0]; 6], [bars[6]; 6]].concat());
    assert_eq!(
        lab.json("report out")["models"][3]["name"],
        "-2+3\x1b]0;x\x07\u{202e}"
    );
}

#[test]
fn figures_show_both_sides_every_category_and_each_layer() {
    let lab = Lab::new();
    let text = "\
data: {source: iris}
evaluation: {folds: 2}
models:
  - mlp: {hidden: [3, 3], epochs: 6}
    sweep: {activation: [relu, tanh, sigmoid]}
";
    lab.write("e.yaml", text).ok("run e.yaml --out out");
    let [curves, sweep, weights, maps] = ["curves", "sweep", "weights", "maps"]
        .map(|name| lab.read(&format!("out/figures/{name}.svg")));
    assert!(curves.contains(">epochs<") && curves.contains(">training rows<"));
    // Three models in two panels, and the key.
    assert_eq!(curves.matches("stroke-dasharray=\"0.1 4\"").count(), 7);
    assert!(
        [">relu<", ">tanh<", ">sigmoid<"]
            .iter()
            .all(|label| sweep.contains(label))
    );
    let mut lines = sweep.split("points=\"").skip(1);
    assert!(lines.all(|rest| rest.split('"').next().unwrap().split(' ').count() == 2));
    assert_eq!(
        [">gradient norm<", ">3: "].map(|text| weights.matches(text).count()),
        [3, 3]
    );
    let shape_of = |colour: &str| maps.lines().rfind(|line| line.contains(colour)).unwrap();
    assert!(
        shape_of("#8870f0").starts_with("<circle") && shape_of("#d0a010").starts_with("<polyline")
    );
}
