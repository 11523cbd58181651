//! A saved model's answers as CSV and JSON.

use serde_json::{Map, Value, json};

use super::csv::{Csv, id_heading};
use super::text_formats;
use crate::model::predict::Predicted;
use crate::score::Metric;
use crate::text;
use crate::words::{Message, counted, joined, message};

fn cell(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        number => number.to_string(),
    }
}

impl Predicted<'_> {
    fn headings(&self) -> Vec<String> {
        let ids = self
            .id_columns
            .iter()
            .map(|&i| id_heading(&self.table.columns[i].name, &["row", "prediction"]));
        let probabilities = self.classes.iter().map(|class| format!("p_{class}"));
        ["row".to_string()]
            .into_iter()
            .chain(ids)
            .chain([if self.trained.encoder.is_unlabelled {
                "reconstruction_error"
            } else {
                "prediction"
            }
            .to_string()])
            .chain(probabilities)
            .collect()
    }

    fn values(&self, row: usize) -> impl Iterator<Item = Value> {
        // Through its shortest text, or an f32 would print with the digits of an f64.
        let number = |value: f32| json!(value.to_string().parse::<f64>().ok());
        let outputs = self.predictions.outputs.row(row);
        let prediction = match self.classes {
            [] => number(outputs[0]),
            classes => json!(self.predictions.class(row).map(|class| &classes[class])),
        };
        let ids = self
            .id_columns
            .iter()
            .map(move |&i| json!(self.table.show(row, i)));
        [json!(row + 1)]
            .into_iter()
            .chain(ids)
            .chain([prediction])
            .chain((0..self.classes.len()).map(move |class| number(outputs[class])))
    }

    /// The main scores, if the file has labels.
    pub fn scores_sentence(&self) -> Option<Message> {
        use Metric::*;
        let marks = self.marks.as_ref().filter(|marks| marks.rows > 0)?;
        let metrics: &[Metric] = match self.classes.len() {
            0 => &[R2, Rmse, Mae],
            2 => &[Accuracy, RocAuc, Sensitivity, Specificity, LogLoss],
            _ => &[Accuracy, BalancedAccuracy, RocAuc, LogLoss],
        };
        let part = |&metric: &Metric| {
            let score = super::table::figure(metric, *marks.scores.get(&metric)?);
            Some(joined([metric.label(), Message::verbatim(score)], " "))
        };
        let (rows, scores) = (
            counted("rows", marks.rows),
            joined(metrics.iter().filter_map(part), ", "),
        );
        let sentence = message!(
            "predict-scores",
            rows,
            target = text::excerpt(&self.trained.encoder.target),
            scores
        );
        let positive =
            (self.positive()).map(|class| message!("note-positive", class = text::excerpt(class)));
        Some(joined([sentence].into_iter().chain(positive), " "))
    }

    pub fn threshold_sentence(&self) -> Option<Message> {
        let (class, threshold) = (
            text::excerpt(self.positive()?),
            self.trained.decision.threshold?,
        );
        Some(message!(
            "predict-threshold",
            class,
            threshold = text::brief(threshold.into())
        ))
    }

    fn positive(&self) -> Option<&String> {
        self.classes.get(self.trained.decision.positive?)
    }

    /// Every score, as one JSON object or one CSV row.
    pub fn scores(&self, as_json: bool) -> Option<String> {
        let marks = self.marks.as_ref().filter(|marks| marks.rows > 0)?;
        let mut fields = Map::from_iter([
            ("rows".to_string(), json!(marks.rows)),
            ("positive".to_string(), json!(self.positive())),
        ]);
        fields.extend(
            marks
                .scores
                .iter()
                .map(|(metric, score)| (metric.key(), json!(score))),
        );
        if as_json {
            return Some(text_formats::json(&fields));
        }
        let mut csv = Csv::new(fields.keys());
        csv.row(fields.into_values().map(cell));
        Some(csv.finish())
    }

    pub fn to_csv(&self) -> String {
        let mut csv = Csv::new(self.headings());

        self.rows
            .iter()
            .for_each(|&row| csv.row(self.values(row).map(cell)));
        csv.finish()
    }

    /// A list of objects with the CSV's columns as keys.
    pub fn to_json(&self) -> String {
        let headings = self.headings();
        text_formats::json(
            &self
                .rows
                .iter()
                .map(|&row| headings.iter().cloned().zip(self.values(row)).collect())
                .collect::<Vec<Map<_, _>>>(),
        )
    }
}
