//! `spiking` through the binary. Its simulation is compared with Brian2's beside its code.

use crate::common::{Lab, dataset, scores, test_mean};

const IRIS: &str = "data: {source: iris}\nevaluation: {test_fraction: 0.3}\n";

#[test]
fn a_rows_answer_is_the_same_in_any_company_and_on_any_threads() {
    let lab = Lab::new();
    lab.write("e.yaml", format!("{IRIS}models: [spiking: {{epochs: 3}}]"));
    let [one, two] = [1, 2].map(|threads| lab.json(&format!("run e.yaml --threads {threads}")));
    assert_eq!(scores(&one), scores(&two));
    assert!(test_mean(&one, "spiking", "accuracy") > 0.8);

    lab.ok("train e.yaml --out model");
    let text = dataset("iris");
    let lines = Vec::from_iter(text.lines());
    lab.write("all.csv", &text)
        .write("one.csv", [lines[0], lines[71]].join("\n"));
    let probability = |file: &str, row: usize| {
        lab.json(&format!("predict model {file}"))[row]["p_versicolor"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(probability("all.csv", 70), probability("one.csv", 0));
}

#[test]
fn a_copy_of_a_timing_rule_gives_its_scores() {
    for rule in ["stdp", "triplet"] {
        let lab = Lab::new();
        let copy = lab.ok(&format!("rules {rule}"));
        let models =
            format!("models: [{{spiking: {{epochs: 1}}, sweep: {{rule: [{rule}, my_{rule}]}}}}]");
        let report = lab
            .write("e.yaml", format!("{IRIS}{copy}{models}"))
            .json("run e.yaml");
        assert_eq!(report["models"][0]["test"], report["models"][1]["test"]);
    }
}

#[test]
fn a_silent_layer_ends_with_a_remedy() {
    let lab = Lab::new();
    lab.write(
        "e.yaml",
        format!("{IRIS}models: [spiking: {{v_threshold: -1, max_rate: 1}}]"),
    );
    let output = lab.run("run e.yaml");
    assert!(
        output.stdout.contains("max_rate"),
        "{}{}",
        output.stdout,
        output.stderr
    );
}
