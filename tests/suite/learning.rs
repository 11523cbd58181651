//! How each model learns, as `check` and the reports say it, and the figures of what it learned.

use crate::common::{Lab, csv_rows, model, test_mean};
use serde_json::json;

const KINDS: &str = "
data: {source: wine}
evaluation: {folds: 2}
models:
  - mlp: {epochs: 7}
  - {name: stopped, mlp: {epochs: 900, patience: 1, learning_rate: 0.1}}
  - hebbnet: {layers: [{units: 8}], epochs: 1}
  - {name: delta, hebbnet: {layers: [{units: 8}], epochs: 1, readout: three_factor, readout_epochs: 3}}
  - tiles: {grids: 8}
  - {name: raw, tiles: {grids: 8, axes: raw}}
";

#[test]
fn every_format_says_how_each_model_learns() {
    let lab = Lab::new();
    let report = lab.write("e.yaml", KINDS).json("run e.yaml --out out");
    let rows = csv_rows(&lab.read("out/report.csv"));
    for (name, signal, labels, passes) in [
        ("mlp", "all_layers", true, 7),
        ("hebbnet", "none", false, 1),
        ("delta", "readout", false, 3),
        ("tiles", "none", true, 1),
        ("raw", "none", false, 1),
    ] {
        let learning = &model(&report, name)["learning"];
        let found = ["error_signal", "labels_shape_features", "passes"].map(|key| &learning[key]);
        assert_eq!(json!(found), json!([signal, labels, passes]), "{name}");
        let row = rows.iter().find(|row| row["model"] == name).unwrap();
        assert_eq!(row["error_signal"], signal);
        assert_eq!(row["passes"], passes.to_string());
    }
    assert!(
        model(&report, "stopped")["learning"]["passes"]
            .as_u64()
            .unwrap()
            < 900
    );

    let line = "What each model needs in order to learn";
    for text in [
        lab.ok("check e.yaml"),
        lab.ok("report out"),
        lab.read("out/report.md"),
    ] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn filters_and_top_patches_export_as_figures() {
    let lab = Lab::new();
    let text = "
data: {source: digits, shape: [8, 8]}
evaluation: {test_fraction: 0.7}
models:
  - {name: a<b, hebbnet: {layers: [{filters: 6}, {filters: 4, pool: 2}], epochs: 1}}
  - cnn: {layers: [{filters: 3}], epochs: 1}
  - majority:
";
    lab.write("e.yaml", text).ok("run e.yaml --out out");
    let [filters, patches] =
        ["filters", "patches"].map(|name| lab.read(&format!("out/figures/{name}.svg")));
    assert!(filters.contains("a&lt;b, layer 1") && filters.contains("cnn, layer 1"));
    assert!(patches.contains("a&lt;b, layer 2") && !patches.contains("majority"));

    lab.ok("report out --out again");
    assert_eq!(lab.read("again/figures/patches.svg"), patches);
}

#[test]
fn clothes_sets_hebbian_filters_beside_their_control_a_cnn_and_an_mlp() {
    let brief = "--set evaluation.test_fraction=0.6 --set models.CNN.cnn.epochs=4";
    let report = Lab::new().json(&format!("run clothes {brief}"));
    assert_eq!(report["data"]["rows"], 2_500);
    for (name, least) in [
        ("Hebbian", 0.83),
        ("untrained", 0.8),
        ("CNN", 0.65),
        ("MLP", 0.7),
    ] {
        assert!(test_mean(&report, name, "accuracy") > least, "{name}");
    }
}
