//! `cnn` and feedback alignment, from an experiment file to a saved model.

use crate::common::{Lab, csv_rows, dataset, scores, test_mean};

const DIGITS: &str = "data: {source: digits, shape: [8, 8]}\nevaluation: {test_fraction: 0.5}\n";
const SMALL: &str = "layers: [{filters: 16, pool: 2}], learning_rate: 0.02";

fn lab_with(data: &str, models: &str) -> Lab {
    let lab = Lab::new();
    lab.write("e.yaml", format!("{data}models:\n  - {models}\n"));
    lab
}

#[test]
fn it_learns_digits_the_same_on_one_thread_and_two() {
    let lab = lab_with(DIGITS, "cnn: {epochs: 2}");
    let [one, two] = [1, 2].map(|threads| lab.json(&format!("run e.yaml --threads {threads}")));
    assert!(test_mean(&one, "cnn", "accuracy") > 0.85, "{one}");
    assert_eq!(scores(&one), scores(&two));
}

#[test]
fn it_stops_early_and_answers_from_a_saved_model() {
    let keys = format!("cnn: {{{SMALL}, epochs: 100000, patience: 1, batch_size: 128}}");
    let lab = lab_with(DIGITS, &keys);
    lab.write("digits.csv", dataset("digits"));
    lab.ok("train e.yaml --model cnn --out cnn.safetensors");
    let answers = csv_rows(&lab.ok("predict cnn.safetensors digits.csv"));
    let truth = dataset("digits");
    let labels = truth
        .lines()
        .skip(1)
        .map(|line| line.rsplit(',').next().unwrap());
    let right = (answers.iter().zip(labels)).filter(|(row, label)| row["prediction"] == *label);
    assert!(right.count() > 1_600);
}

#[test]
fn on_a_table_it_is_an_mlp() {
    let keys = "learning_rate: 0.01, schedule: cosine, epochs: 9, dropout: 0.1, init: he";
    let both = format!("{{name: same, cnn: {{{keys}}}}}");
    let cnn = lab_with("data: {source: wine}\n", &both).json("run e.yaml");
    let both = format!("{{name: same, mlp: {{hidden: [128], {keys}}}}}");
    let mlp = lab_with("data: {source: wine}\n", &both).json("run e.yaml");
    assert_eq!(scores(&cnn), scores(&mlp));
}

#[test]
fn check_gives_each_layers_shape() {
    let layers = "[{filters: 4, pool: 4}, {filters: 6, size: 5, padding: same}, {units: 9}]";
    let said = lab_with(DIGITS, &format!("cnn: {{layers: {layers}}}")).ok("check e.yaml");
    assert!(said.contains("8×8×1 → 2×2×4 → 2×2×6 → 9 → 10"), "{said}");
    // 40 + 606 + 225 + 100, and the mean and spread of the pixels.
    assert!(said.contains("973"), "{said}");
}

#[test]
fn an_impossible_layer_is_named_at_its_line() {
    for (layer, words) in [
        ("{filters: 4, size: 4}", "only 3 × 3"),
        ("{filters: 4, units: 4}", "both"),
        ("{pool: 2}", "needs `filters`"),
        ("{filters: 0}", "at least 1"),
        ("{units: 4, size: 3}", "`size` is only for"),
        ("{units: 50000000}", "parameters"),
        ("{filters: 4000000000000, size: 1}", "values for one row"),
    ] {
        let cnn =
            format!("cnn:\n      layers:\n        - {{filters: 4, pool: 2}}\n        - {layer}");
        lab_with(DIGITS, &cnn).refuses("check e.yaml", &["e.yaml:7", "layer 2", words]);
    }
}

#[test]
fn keys_for_images_are_refused_where_they_cannot_work() {
    let table = "data: {source: iris}\n";
    for (data, keys, words) in [
        (table, "layers: [{filters: 4}]", "layer 1 has `filters`"),
        (table, "mirror: true", "`mirror` is for images"),
        (table, "shift: 1", "`shift` is for images"),
        (DIGITS, "shift: 8", "from 0 to 7"),
        (DIGITS, "activation: [relu, tanh]", "3 hidden layers"),
    ] {
        lab_with(data, &format!("cnn: {{{keys}}}")).refuses("check e.yaml", &[words]);
    }
}

#[test]
fn feedback_can_be_swept_and_backprop_is_the_default() {
    let data = "data: {source: wine}\n";
    let plain = lab_with(data, "mlp: {epochs: 30}").json("run e.yaml");
    let sweep = "mlp: {epochs: 30}\n    sweep: {feedback: [backprop, random, direct]}";
    let swept = lab_with(data, sweep).json("run e.yaml");
    let tests = Vec::from_iter(scores(&swept).into_iter().map(|[_, _, test]| test));
    assert_eq!(tests[0], scores(&plain)[0][2]);
    for test in &tests[1..] {
        assert!(
            *test != tests[0] && test["accuracy"]["mean"].as_f64() > Some(0.9),
            "{test}"
        );
    }
}

/// With random output weights at the start, the maps blow up and these score under 0.3.
#[test]
fn feedback_alignment_learns_through_filters() {
    let data = "data: {source: clothes}\nevaluation: {test_fraction: 0.5}\n";
    let models = "{cnn: {epochs: 2}, sweep: {feedback: [random, direct, learned]}}";
    let report = lab_with(data, models).json("run e.yaml");
    for path in ["random", "direct", "learned"] {
        let name = format!("cnn feedback={path}");
        assert!(test_mean(&report, &name, "accuracy") > 0.6, "{name}");
    }
}
