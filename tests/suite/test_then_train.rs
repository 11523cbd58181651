//! Streams in which each row is answered and then learned.

use crate::common::{Lab, csv_rows, fixture, json_fixture, test_mean};

const STREAM: &str = "data: {source: d.csv, order: file}\nevaluation: {test_then_train: true}\n";
const MODELS: &str = "models:
  - {name: hebb, hebbnet: {layers: [{units: 16}], memory: 100, keep_learning: true}}
  - {name: mlp, mlp: {hidden: [8], learning_rate: 0.02}}
  - {name: spiking, spiking: {neurons: 8, duration: 100}}
  - mcells
  - knn
  - majority
";

fn rows() -> Vec<String> {
    std::fs::read_to_string(fixture("stream.csv"))
        .unwrap()
        .lines()
        .map(String::from)
        .collect()
}

/// Each model's answers to the rows up to `last`.
fn answers(lines: &[String], experiment: &str, last: usize) -> Vec<[String; 3]> {
    let lab = Lab::new();
    lab.write("d.csv", lines.join("\n"))
        .write("e.yaml", format!("{experiment}{MODELS}"));
    lab.ok("run e.yaml --out saved");
    let all = csv_rows(&lab.read("saved/predictions.csv")).into_iter();
    let early = all.filter(|row| row["row"].parse::<usize>().unwrap() <= last);
    early
        .map(|row| ["model", "prediction", "confidence"].map(|key| row[key].clone()))
        .collect()
}

#[test]
fn no_answer_depends_on_its_own_label_or_on_later_rows() {
    for last in [3, 40, 200] {
        let (plain, mut changed) = (rows(), rows());
        let flip = |line: &str| {
            format!(
                "{}{}",
                &line[..line.len() - 1],
                if line.ends_with('a') { 'b' } else { 'a' }
            )
        };
        changed[last] = flip(&changed[last]);
        for line in &mut changed[last + 1..] {
            *line = format!("3.5,{}", flip(line).split_once(',').unwrap().1);
        }
        let before = answers(&plain, STREAM, last);
        assert!(
            !before.is_empty() && before == answers(&changed, STREAM, last),
            "{last}"
        );
        // The same comparison sees the change once it is in the past.
        assert_ne!(
            answers(&plain, STREAM, last + 5),
            answers(&changed, STREAM, last + 5)
        );
    }
}

#[test]
fn scores_are_those_of_rivers_progressive_validation() {
    let lab = Lab::new();
    let models =
        "models: [{name: last label, majority: {memory: 1}}, majority, {knn: {k: 1, memory: 50}}]";
    let stream = STREAM.replace("order: file", "order: file, scale: none");
    lab.write("d.csv", rows().join("\n"))
        .write("e.yaml", format!("{stream}{models}"));
    let (report, river) = (lab.json("run e.yaml"), json_fixture("river.json"));
    for (name, theirs) in river.as_object().unwrap() {
        // river does not score the first row, which it has no answer for.
        let gap = test_mean(&report, name, "accuracy") - theirs.as_f64().unwrap();
        assert!(gap.abs() <= 1.0 / 300.0, "{name}: {gap}");
    }
}

#[test]
fn a_method_that_needs_all_rows_is_refused() {
    for method in ["forest", "linear"] {
        let lab = Lab::new();
        lab.write("d.csv", rows().join("\n"))
            .write("e.yaml", format!("{STREAM}models: [{method}]"));
        lab.refuses("check e.yaml", &[method, "row by row"]);
    }
}
