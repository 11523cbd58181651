//! Rules that users write, through the binary. The formulas' maths is tested beside its code.

use crate::common::{Lab, model, test_mean};

const DIGITS: &str = "data: {source: digits, shape: [8, 8]}\nevaluation: {test_fraction: 0.3}\n";
const PUSH: &str = "rules:\n  push_second:\n    constants: {push: 0.4}\n    dw: (winner - push * (rank == 2)) * (x - u * w)\n";

#[test]
fn a_copy_of_each_built_in_rule_gives_its_weights() {
    for rule in ["competitive", "soft", "bcm", "sanger", "oja", "hebb"] {
        for layer in ["{units: 6}", "{filters: 6}"] {
            let lab = Lab::new();
            let copy = lab.ok(&format!("rules {rule}"));
            let name = copy
                .lines()
                .skip_while(|line| *line != "rules:")
                .nth(1)
                .unwrap();
            let name = name.trim().split(':').next().unwrap();
            assert_ne!(name, rule);
            let entry = |rule| {
                format!("{{name: {rule}, hebbnet: {{layers: [{layer}], epochs: 1, rule: {rule}}}}}")
            };
            lab.write(
                "e.yaml",
                format!("{DIGITS}{copy}models: [{}, {}]", entry(rule), entry(name)),
            );
            let [original, copied] = [rule, name].map(|own| {
                lab.ok(&format!("train e.yaml --model {own} --out {own}.model"));
                lab.tensor(&format!("{own}.model"), "layers.0.weight")
            });
            assert!(original == copied, "{rule} on {layer}");
        }
    }
}

#[test]
fn the_error_times_the_input_is_backpropagation_and_is_labelled_so() {
    let lab = Lab::new();
    let models =
        "models: [{name: m, mlp: {hidden: [8], epochs: 3}, sweep: {rule: [gradient, delta]}}]";
    lab.write(
        "e.yaml",
        format!("{DIGITS}rules: {{delta: e * x}}\n{models}"),
    );
    let report = lab.json("run e.yaml");
    let [gradient, delta] = ["m rule=gradient", "m rule=delta"];
    let loss = |name| test_mean(&report, name, "log_loss");
    assert!((loss(gradient) - loss(delta)).abs() < 1e-3);
    assert_eq!(
        model(&report, gradient)["learning"]["needs"],
        model(&report, delta)["learning"]["needs"]
    );
}

#[test]
fn a_rule_travels_with_its_run_and_its_model() {
    let lab = Lab::new();
    let models = "models: [{name: m, hebbnet: {layers: [{units: 32}], epochs: 2, rule: push_second}, sweep: {push: [0, 0.4]}}]";
    lab.write("e.yaml", format!("{DIGITS}{PUSH}{models}"));
    let report = lab.json("run e.yaml --out saved");
    assert_ne!(
        test_mean(&report, "m push=0", "log_loss"),
        test_mean(&report, "m push=0.4", "log_loss")
    );
    lab.ok("train e.yaml --model 'm push=0.4' --out model");
    lab.write("e.yaml", "");
    assert!(lab.ok("report saved").contains("0.4 * (rank == 2)"));
    assert!(lab.ok("report saved --format latex").contains(r"\Delta w"));
    assert_eq!(lab.ok("predict model digits").lines().count(), 1798);
}

#[test]
fn a_mistake_is_placed_at_its_character() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: iris}\nrules:\n  mine: u * (x - u w)\nmodels: [hebbnet: {rule: mine}]",
    );
    lab.refuses("check e.yaml", &["e.yaml:3:20", "*"]);
}

#[test]
fn without_labels_layers_are_scored_by_variance_and_others_are_refused() {
    let lab = Lab::new();
    let data = "data: {source: iris, target: none, ignore: [species]}\nevaluation: {folds: 3}\n";
    let models =
        "models: [{name: m, hebbnet: {layers: [{units: 2}], activation: identity, rule: sanger}}]";
    lab.write("e.yaml", format!("{data}{models}"));
    // The first two principal components of standardised Iris hold 0.958 of its variance.
    let explained = test_mean(
        &lab.json("run e.yaml --out saved"),
        "m",
        "explained_variance",
    );
    assert!((explained - 0.958).abs() < 0.01, "{explained}");
    lab.ok("train e.yaml --out model");
    lab.ok("predict model iris --layer 1 --out layer.npy");
    assert_eq!(lab.array("layer.npy").len(), 300);
    lab.refuses("check e.yaml --set models=[mlp]", &["labels"]);
}
