//! `forest`, as the commands give it.

use crate::common::{Lab, model, notice, test_mean};

#[test]
fn it_works_bare_and_says_how_it_learns() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: wine}\nevaluation: {repeats: 1}\nmodels: [forest]",
    );
    let report = lab.json("run e.yaml");
    assert!(test_mean(&report, "forest", "accuracy") > 0.95);
    let learning = &model(&report, "forest")["learning"];
    assert_eq!(learning["error_signal"], "none");
    assert_eq!(learning["labels_shape_features"], true);
    assert_eq!(learning["passes"], 100);
    assert_eq!(
        learning["needs"],
        serde_json::json!(["labels", "stored_rows"])
    );
    let staged = lab.json("run e.yaml --set data.order=by_class");
    assert!(notice(&staged, "order_ignored").is_some());
    lab.refuses("run e.yaml --set models.forest.forest.trees=0", &["trees"]);
}

#[test]
fn a_saved_forest_has_as_many_trees_as_were_asked_for() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: iris}\nmodels: [forest: {trees: 3}]",
    );
    lab.ok("train e.yaml --model forest --out model");
    let bytes = std::fs::read(lab.path("model")).unwrap();
    let file = safetensors::SafeTensors::deserialize(&bytes).unwrap();
    assert_eq!(file.tensor("sizes").unwrap().shape(), [3, 2]);
    lab.refuses("inspect model", &["this is a saved model"]);
}

#[test]
fn its_curves_are_not_drawn_over_epochs() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: iris}\nmodels: [forest: {trees: 9}]",
    );
    lab.ok("run e.yaml --out out");
    assert!(!lab.read("out/figures/curves.svg").contains("epochs"));
}
