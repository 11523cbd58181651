//! One network under every rule: what learns, what is refused, and what each rule needs.

use serde_json::{Value, json};

use crate::common::{Lab, model, schema, scores, test_mean};

const FEEDBACKS: &str = "[backprop, random, direct, learned, local]";

/// Every rule that the binary has, so that a new one cannot be left out of a test.
fn rules() -> Vec<String> {
    let entry = &schema()["properties"]["models"]["items"]["anyOf"][0];
    let text = entry["properties"]["mlp"]["properties"]["rule"].to_string();
    let names = text.split("\"const\":\"").skip(1);
    let rules = Vec::from_iter(names.map(|rest| rest.split('"').next().unwrap().to_string()));
    assert!(rules.len() >= 11, "{text}");
    rules
}

fn run(data: &str, models: &str) -> Value {
    let yaml =
        format!("data: {{source: {data}}}\nevaluation: {{test_fraction: 0.3}}\nmodels: [{models}]");
    Lab::new().write("e.yaml", yaml).json("run e.yaml")
}

/// `method` under each rule and each feedback.
fn under_every_rule(method: &str, is_regression: bool) -> String {
    let mut rules = rules();
    rules.retain(|rule| rule != "gradient" && !(is_regression && rule == "forward_forward"));
    format!(
        "{{{method}, sweep: {{rule: [{}]}}}}, {{{}, sweep: {{feedback: {FEEDBACKS}}}}}",
        rules.join(", "),
        method.replacen('{', "{rule: gradient, ", 1),
    )
}

/// Under `hebb` and `oja` all units turn the same way, so one direction is all that they keep.
fn keeps_one_direction(name: &str) -> bool {
    name.ends_with("rule=hebb") || name.ends_with("rule=oja")
}

#[track_caller]
fn assert_all_learn(data: &str, method: &str, metric: &str, floor: f64) {
    let report = run(data, &under_every_rule(method, metric == "r2"));
    let scores = report["models"].as_array().unwrap().iter().map(|own| {
        let name = own["name"].as_str().unwrap();
        (name, own["test"][metric]["mean"].as_f64())
    });
    let poor = Vec::from_iter(scores.filter(|&(name, score)| {
        score.is_none_or(|score| {
            score < floor && !keeps_one_direction(name) && !name.ends_with("rule=none")
        })
    }));
    assert!(poor.is_empty(), "{data}: {poor:?}");
}

#[test]
fn every_rule_learns_on_the_built_in_tables() {
    for method in ["mlp: {}", "hebbnet: {layers: [{units: 128}]}"] {
        for (data, floor) in [("iris", 0.75), ("wine", 0.85), ("breast_cancer", 0.88)] {
            assert_all_learn(data, method, "accuracy", floor);
        }
        assert_all_learn("diabetes", method, "r2", 0.1);
    }
}

#[test]
fn every_rule_learns_on_the_generators() {
    for method in ["mlp: {}", "hebbnet: {layers: [{units: 128}]}"] {
        for (data, floor) in [
            ("blobs", 0.8),
            ("moons", 0.75),
            ("circles", 0.75),
            ("xor", 0.68),
        ] {
            assert_all_learn(data, method, "accuracy", floor);
        }
    }
}

#[test]
fn every_rule_learns_through_filters() {
    let layers = "layers: [{filters: 8, pool: 2}, {units: 32}], epochs: 8, batch_size: 16, learning_rate: 0.005";
    assert_all_learn(
        "digits, shape: [8, 8]",
        &format!("cnn: {{{layers}}}"),
        "accuracy",
        0.65,
    );
}

#[test]
fn sanger_and_soft_learn_at_their_defaults() {
    let lab = Lab::with_faults("learning");
    let mut commands = vec!["sanger-digits.yaml --set evaluation.test_fraction=0.3".to_string()];
    let sources = ["moons", "blobs", "circles", "xor", "spiral"];
    commands.extend(sources.map(|source| format!("soft-moons.yaml --set data.source={source}")));
    for command in commands {
        let score = test_mean(&lab.json(&format!("run {command}")), "hebbnet", "accuracy");
        assert!(score > 0.85, "{command}: {score}");
    }
}

#[test]
fn learned_filters_beat_untrained_ones() {
    let layers = "layers: [{filters: 2, size: 5, pool: 2}]";
    let report = run(
        "digits, shape: [8, 8]",
        &format!(
            "{{cnn: {{{layers}, epochs: 30, batch_size: 16, learning_rate: 0.01}}, sweep: {{rule: [gradient, none]}}}}"
        ),
    );
    let [learned, untrained] = ["gradient", "none"]
        .map(|rule| test_mean(&report, &format!("cnn rule={rule}"), "accuracy"));
    assert!(learned > untrained + 0.03, "{learned} against {untrained}");
    let report = run(
        "digits",
        "{hebbnet: {layers: [{units: 8, threshold: -3}], whiten: false}, sweep: {rule: [sanger, none]}}",
    );
    let [learned, untrained] = ["sanger", "none"]
        .map(|rule| test_mean(&report, &format!("hebbnet rule={rule}"), "accuracy"));
    assert!(learned > untrained + 0.03, "{learned} against {untrained}");
}

#[test]
fn each_key_that_does_nothing_is_named() {
    let text =
        Lab::with_faults("learning").json("run idle-keys.yaml --set evaluation.folds=2")["notices"]
            .clone();
    let unused = text
        .as_array()
        .unwrap()
        .iter()
        .filter(|own| own["code"] == "unused_key");
    let said = String::from_iter(unused.map(|own| own.to_string()));
    for key in "validation_fraction beta tau sharpness ridge readout_epochs keep_learning learning_rate dropout feedback".split(' ') {
        assert!(said.contains(&format!("{key}`")), "{key}: {said}");
    }
}

#[test]
fn a_filter_larger_than_its_image_gets_a_warning() {
    let output = Lab::with_faults("learning").run("check filter-too-large.yaml");
    let said = output.stdout + &output.stderr;
    assert_eq!(said.matches("15 × 15").count(), 2, "{said}");
}

#[test]
fn combinations_that_cannot_work_are_refused_with_the_reason() {
    let lab = Lab::new();
    for (data, keys, words) in [
        ("diabetes", "rule: forward_forward", "classes"),
        (
            "iris",
            "layers: [{units: 4}, {units: 4, rule: oja}]",
            "layer 2",
        ),
        (
            "iris",
            "layers: [{units: 4, rule: predictive}, {units: 4}]",
            "predictive",
        ),
        (
            "iris",
            "rule: equilibrium, readout: decorrelated",
            "equilibrium",
        ),
        ("iris", "hidden: [4], layers: [{units: 4}]", "hidden"),
    ] {
        lab.write(
            "e.yaml",
            format!("data: {{source: {data}}}\nmodels: [mlp: {{{keys}}}]"),
        );
        lab.refuses("check e.yaml", &[words]);
    }
}

#[test]
fn hidden_is_short_for_layers_whose_keys_can_be_swept_tuned_and_set() {
    let report = run(
        "iris",
        "{name: m, mlp: {hidden: [3], epochs: 5}, sweep: {layers.1.units: [3, 9]}}, \
        {name: plain, mlp: {hidden: [9], epochs: 5}}, \
        {name: tuned, mlp: {layers: [{units: 2}], epochs: 5}, tune: {layers.1.units: [9]}}",
    );
    let all = scores(&report);
    assert!(all[1][2] == all[2][2] && all[2][2] == all[3][2] && all[0][2] != all[1][2]);
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        "data: {source: iris}\nmodels: [mlp: {layers: [{units: 4}, {units: 4}], epochs: 5}]",
    );
    let report = lab.json("run e.yaml --set models.mlp.mlp.layers.1.rule=competitive");
    let layers = &model(&report, "mlp")["settings"]["layers"];
    assert!(
        layers[0]["rule"] == "competitive"
            && layers[0]["whiten"] == true
            && layers[1]["rule"] == "gradient"
    );
}

#[test]
fn needs_follow_from_the_network_and_reach_every_format() {
    let entries = [
        (
            "mlp: {epochs: 1}",
            json!(["weight_transport", "backward_pass", "error", "labels"]),
        ),
        (
            "mlp: {epochs: 1, feedback: random}",
            json!(["backward_pass", "error", "labels"]),
        ),
        (
            "mlp: {epochs: 1, feedback: local}",
            json!(["error", "labels"]),
        ),
        (
            "mlp: {epochs: 1, rule: predictive}",
            json!(["weight_transport", "error", "labels", "settling"]),
        ),
        ("mlp: {epochs: 1, rule: none}", json!(["error"])),
        (
            "hebbnet: {layers: [{units: 8}]}",
            json!(["error", "competition", "whitening", "solve"]),
        ),
        (
            "hebbnet: {layers: [{units: 8}], rule: oja, readout: hebb}",
            json!([]),
        ),
        ("knn: {}", json!(["stored_rows"])),
    ];
    let models = Vec::from_iter(
        entries
            .iter()
            .zip(1..)
            .map(|((entry, _), i)| format!("{{name: m{i}, {entry}}}")),
    );
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        format!("data: {{source: iris}}\nmodels: [{}]", models.join(", ")),
    );
    let report = lab.json("run e.yaml --out out");
    for (own, (entry, needs)) in report["models"].as_array().unwrap().iter().zip(&entries) {
        assert_eq!(&own["learning"]["needs"], needs, "{entry}");
    }
    for format in ["table", "markdown", "latex", "csv"] {
        let text = lab
            .ok(&format!("report out --format {format}"))
            .to_lowercase();
        assert!(
            text.contains("transport") && text.contains("settling"),
            "{format}: {text}"
        );
    }
}

#[test]
fn a_saved_model_of_any_rule_answers_as_it_was_tested() {
    let lab = Lab::new();
    lab.write(
        "digits.csv",
        crate::common::dataset("digits")
            .lines()
            .take(121)
            .collect::<Vec<_>>()
            .join("\n"),
    );
    let models = under_every_rule(
        "cnn: {layers: [{filters: 3, pool: 2}, {units: 6}], epochs: 2}",
        false,
    );
    lab.write(
        "e.yaml",
        format!("data: {{source: digits.csv, shape: [8, 8]}}\nmodels: [{models}]"),
    );
    let experiment = hebblab::Experiment::load(lab.path("e.yaml").to_str().unwrap()).unwrap();
    let names = rules()
        .into_iter()
        .filter(|rule| rule != "gradient")
        .map(|rule| format!("cnn rule={rule}"));
    for name in names.chain(["cnn feedback=local".to_string()]) {
        let trained = experiment.train(&name).unwrap();
        trained.save(lab.path("m")).unwrap();
        let answers = |model: &hebblab::Model| {
            format!("{:?}", model.predict(lab.path("digits.csv")).unwrap())
        };
        assert_eq!(
            answers(&trained),
            answers(&hebblab::Model::load(lab.path("m")).unwrap()),
            "{name}"
        );
    }
}
