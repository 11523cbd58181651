//! What `layers: true` measures. The figures are compared with NumPy's in `benches/layers.py`.

use crate::common::{Lab, model, scores};

const EXPERIMENT: &str = "data: {source: digits}
evaluation: {test_fraction: 0.3, layers: true}
models:
  - {name: backprop, mlp: {hidden: [24, 12], epochs: 8}}
  - {name: random, mlp: {hidden: [24, 12], epochs: 60, feedback: random}}
  - {name: untrained, mlp: {hidden: [24, 12], epochs: 8, rule: none}}
  - {name: twin, mlp: {hidden: [24, 12], epochs: 2, rule: none}}
";

#[test]
fn each_layer_is_measured_and_no_score_changes() {
    let lab = Lab::new();
    let report = lab
        .write("e.yaml", EXPERIMENT)
        .json("run e.yaml --out saved");
    assert_eq!(
        scores(&report),
        scores(&lab.json("run e.yaml --set evaluation.layers=false"))
    );
    let layer = |name, number: usize| model(&report, name)["layers"][number].clone();
    let angle = |name| layer(name, 0)["gradient_angle"].as_f64();
    assert!(angle("backprop").unwrap() < 1.0 && angle("untrained").is_none());
    assert!((10.0..90.0).contains(&angle("random").unwrap()));
    let probe = |name| layer(name, 1)["probe"]["mean"].as_f64().unwrap();
    assert!(probe("backprop") > probe("untrained") + 0.05);
    assert!((1.0..=12.0).contains(&layer("backprop", 1)["effective_rank"].as_f64().unwrap()));

    let cka = |a: &str, b: &str| {
        let is_pair = |own: &&serde_json::Value| {
            own["a"] == a && own["b"] == b && own["a_layer"] == 2 && own["b_layer"] == 2
        };
        report["similarity"]
            .as_array()
            .unwrap()
            .iter()
            .find(is_pair)
            .unwrap()["cka"]
            .as_f64()
            .unwrap()
    };
    assert!((cka("untrained", "twin") - 1.0).abs() < 1e-4 && cka("backprop", "untrained") < 0.9);
    assert!(lab.ok("report saved").contains("effective rank"));
}
