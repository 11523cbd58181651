//! Scoring a saved model on a new file that has the target's column.

use super::Trained;
use crate::data::{Table, Targets};
use crate::score::{Predictions, Scores, scores};
use crate::text;

pub struct Marks {
    pub scores: Scores,
    pub rows: usize,
    /// The rows whose label is no class of the model, or no number, and the first such label.
    pub unknown: Option<(usize, String)>,
}

/// Rows with an empty label are passed over. `None` if all are.
pub fn mark(trained: &Trained, table: &Table, predictions: &Predictions) -> Option<Marks> {
    let (encoder, column) = (
        &trained.encoder,
        table
            .index()
            .get(&trained.encoder.target)
            .filter(|_| !trained.encoder.is_unlabelled)?,
    );
    let key = |label: &str| text::label_key(label, encoder.ignore_case);
    let (keys, number) = (
        Vec::from_iter(encoder.classes.iter().map(|class| key(class))),
        |label: &str| label.parse::<f32>().ok().filter(|value| value.is_finite()),
    );
    let value_of = |label: &str| {
        if keys.is_empty() {
            return number(label);
        }
        let (spelling, value) = (key(label), number(label));
        let spelled = keys.iter().position(|own| *own == spelling);
        let equal = || {
            keys.iter()
                .position(|own| value.is_some() && number(own) == value)
        };
        spelled.or_else(equal).map(|class| class as f32)
    };
    let (mut rows, mut values, mut unknown) = (Vec::new(), Vec::new(), None::<(usize, String)>);
    for row in (0..table.rows()).filter(|&row| !table.cell(row, column).is_nan()) {
        let label = table.show(row, column);
        match value_of(&label) {
            Some(value) => {
                rows.push(row);
                values.push(value);
            }
            None => unknown.get_or_insert((0, label)).0 += 1,
        }
    }
    let truth = match keys.len() {
        0 => Targets::Values(values),
        count => Targets::Classes {
            labels: values.into_iter().map(|class| class as u32).collect(),
            count,
        },
    };
    (!rows.is_empty() || unknown.is_some()).then(|| Marks {
        scores: match rows.is_empty() {
            true => Scores::new(),
            false => scores(
                &predictions.select(&rows),
                &truth,
                trained.decision.positive,
            ),
        },
        rows: rows.len(),
        unknown,
    })
}
