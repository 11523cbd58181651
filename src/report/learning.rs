//! What each model needs in order to learn, as one table.

use super::Run;
use crate::model::{Learning, Need};
use crate::words::{Message, counted, joined, message};

/// In a longer table, models that need the same share a row.
const MAX_ROWS: usize = 12;
const MAX_NAMED: usize = 3;

impl Run {
    /// With the passes that its fits really made, if any has finished. A saved run may not say.
    pub fn learning(&self, model: usize) -> Option<Learning> {
        let planned = self.header.models[model].learning?;
        let passes = self.finished(model).filter_map(|fit| fit.passes).max();
        Some(Learning {
            passes: passes.unwrap_or(planned.passes),
            ..planned
        })
    }

    pub fn learners(&self) -> impl Iterator<Item = (&str, Learning)> {
        (self.models()).filter_map(|model| Some((self.name(model), self.learning(model)?)))
    }

    pub fn grows_trees(&self, model: usize) -> bool {
        (self.header.models[model].learning).is_some_and(|own| own.grows_trees)
    }
}

/// In full, and as the heading of a column.
pub fn names(need: Need) -> [Message; 2] {
    match need {
        Need::WeightTransport => [
            message!("term-weight-transport"),
            message!("heading-transport"),
        ],
        Need::BackwardPass => [message!("term-backward-pass"), message!("heading-backward")],
        Need::Error => [message!("term-error-signal"), message!("heading-error")],
        Need::Labels => [
            message!("term-labels-in-features"),
            message!("heading-labels"),
        ],
        Need::Settling => [message!("term-settling"), message!("heading-settling")],
        Need::Competition => [
            message!("term-competition"),
            message!("heading-competition"),
        ],
        Need::Whitening => [message!("term-whitening"), message!("heading-whitening")],
        Need::Solve => [message!("term-solve"), message!("heading-solve")],
        Need::WeightSharing => [message!("term-weight-sharing"), message!("heading-sharing")],
        Need::StoredRows => [message!("term-stored-rows"), message!("heading-stored")],
    }
}

/// The needs that any of the models has. Errors and labels are always there, since doing without
/// them is what Hebbian learning claims.
pub fn columns(models: impl Iterator<Item = Learning>) -> Vec<Need> {
    let mut columns = Need::ALL.map(|need| (need, matches!(need, Need::Error | Need::Labels)));
    for learning in models {
        (columns.iter_mut())
            .for_each(|(need, is_shown)| *is_shown |= learning.has(*need) == Some(true));
    }
    columns
        .into_iter()
        .filter(|(_, is_shown)| *is_shown)
        .map(|(need, _)| need)
        .collect()
}

pub fn cell(learning: Learning, need: Need) -> String {
    match learning.has(need) {
        Some(true) => message!("needs-yes").into(),
        Some(false) => String::new(),
        None => "?".to_string(),
    }
}

/// One model's row as a sentence.
pub fn sentence(learning: Learning) -> Message {
    let needed = Vec::from_iter(
        Need::ALL
            .into_iter()
            .filter(|&need| learning.has(need) == Some(true)),
    );
    let passes = counted("passes", learning.passes);
    match needed.is_empty() {
        true => message!("needs-nothing", passes),
        false => message!(
            "needs-these",
            needs = joined(needed.into_iter().map(|need| names(need)[0].clone()), ", "),
            passes
        ),
    }
}

/// The headings, then a row for each model.
pub fn table<'a>(models: impl Iterator<Item = (&'a str, Learning)>) -> Vec<Vec<String>> {
    let models = Vec::from_iter(models);
    let mut rows: Vec<(Learning, Vec<&str>)> = Vec::new();
    for &(name, learning) in &models {
        match rows
            .iter_mut()
            .find(|(own, _)| *own == learning && models.len() > MAX_ROWS)
        {
            Some((_, names)) => names.push(name),
            None => rows.push((learning, vec![name])),
        }
    }
    let columns = columns(rows.iter().map(|(learning, _)| *learning));
    let headings = (std::iter::once(message!("heading-model")))
        .chain(columns.iter().map(|&need| names(need)[1].clone()))
        .chain([message!("heading-passes")]);
    let row = |(learning, names): (Learning, Vec<&str>)| {
        let shown = names[..names.len().min(MAX_NAMED)].join(", ");
        let first = match names.len().saturating_sub(MAX_NAMED) {
            0 => shown,
            rest => message!("and-more", shown, rest).into(),
        };
        let cells = columns.iter().map(|&need| cell(learning, need));
        std::iter::once(first)
            .chain(cells)
            .chain([learning.passes.to_string()])
            .collect()
    };
    std::iter::once(headings.map(String::from).collect())
        .chain(rows.into_iter().map(row))
        .collect()
}
