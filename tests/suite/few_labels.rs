//! Hidden labels and test rows must teach nothing, and unlabelled rows must teach something.

use serde_json::Value;

use crate::common::{Lab, csv_rows, dataset, warns};

const MODELS: &str = "models:
  - {name: hebb, hebbnet: {layers: [{units: 16}], epochs: 2}}
  - {name: both, mlp: {hidden: [8], epochs: 5, pretrain: competitive}, tune: {learning_rate: [0.01, 0.1]}}
  - {name: tiles, tiles: {grids: 8}}
  - linear
";
const TEST_ROWS: usize = 42;

/// Diabetes, whose target is a number, so that changing a label does not change which rows keep theirs.
struct Table(String, Vec<Vec<String>>);

impl Table {
    fn new() -> Self {
        let text = dataset("diabetes");
        let mut lines = text.lines();
        let header = lines.next().unwrap().to_string();
        let rows = lines
            .take(TEST_ROWS + 40)
            .map(|line| line.split(',').map(String::from).collect());
        Self(header, rows.collect())
    }

    fn with(mut self, rows: impl IntoIterator<Item = usize>, column: usize, value: &str) -> Self {
        rows.into_iter()
            .for_each(|row| self.1[row][column] = value.to_string());
        self
    }

    /// The report, and each model's answer to each test row.
    fn run(&self, evaluation: &str, models: &str) -> (Value, Vec<[String; 3]>) {
        let lab = Lab::new();
        let rows = Vec::from_iter(self.1.iter().map(|row| row.join(",")));
        lab.write("d.csv", format!("{}\n{}\n", self.0, rows.join("\n")));
        let split = format!("test_rows: [1-{TEST_ROWS}], related: none{evaluation}");
        lab.write(
            "e.yaml",
            format!("data: {{source: d.csv, task: regression}}\nevaluation: {{{split}}}\n{models}"),
        );
        let report = lab.json("run e.yaml --out saved");
        let answers = csv_rows(&lab.read("saved/predictions.csv")).into_iter();
        (
            report,
            answers
                .map(|row| ["model", "row", "prediction"].map(|key| row[key].clone()))
                .collect(),
        )
    }
}

const TARGET: usize = 10;

#[test]
fn only_the_labels_that_are_kept_change_any_answer() {
    let answers = |table: Table, evaluation| table.run(evaluation, MODELS).1;
    let training = TEST_ROWS..TEST_ROWS + 40;
    let few = ", labelled_rows: [15]";
    let plain = answers(Table::new(), few);
    let (kept, hidden): (Vec<_>, Vec<_>) = (training.clone())
        .partition(|&row| answers(Table::new().with([row], TARGET, "301.5"), few) != plain);
    assert_eq!(kept.len(), 15);
    let scrambled = || {
        Table::new()
            .with(hidden.clone(), TARGET, "301.5")
            .with(0..TEST_ROWS / 2, TARGET, "77")
    };
    assert_eq!(answers(scrambled(), few), plain);
    // The same comparison sees a leak: here the hidden labels are used.
    assert_ne!(answers(scrambled(), ""), answers(Table::new(), ""));

    let of = |all: &[[String; 3]], model: &str| {
        Vec::from_iter(all.iter().filter(|own| own[0].starts_with(model)).cloned())
    };
    let moved = answers(Table::new().with(hidden[..5].to_vec(), 2, "40"), few);
    assert_ne!(of(&moved, "hebb"), of(&plain, "hebb"));

    let other_test_row = answers(Table::new().with([0], 2, "40"), few);
    let rest = |all: Vec<[String; 3]>| Vec::from_iter(all.into_iter().filter(|own| own[1] != "1"));
    assert_eq!(rest(other_test_row), rest(plain));
}

#[test]
fn rows_with_an_empty_target_are_counted_and_teach_label_free_layers() {
    let models = "models: [{name: hebb, hebbnet: {layers: [{units: 16}], epochs: 2}}]";
    let unlabelled = || Table::new().with(70..82, TARGET, "");
    let (report, answers) = unlabelled().run("", models);
    assert!(warns(&report, &["12 rows", "hebb"]));
    assert_ne!(
        unlabelled().with(70..82, 2, "40").run("", models).1,
        answers
    );
}
