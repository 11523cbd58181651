//! Plain labels for how each model learns: what it owes to errors, to labels and to passes.

use super::Run;
use crate::model::{ErrorSignal, Learning};
use crate::words::{Message, counted, joined, message};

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

    pub fn grows_trees(&self, model: usize) -> bool {
        (self.header.models[model].learning).is_some_and(|own| own.grows_trees)
    }
}

pub fn label(learning: Learning) -> Message {
    let errors = match learning.error_signal {
        ErrorSignal::None => message!("no-error-signal"),
        ErrorSignal::Readout => message!("error-signal-in-read-out"),
        ErrorSignal::AllLayers => message!("error-signal-in-all-layers"),
    };
    let labels = match learning.labels_shape_features {
        true if learning.grows_trees => message!("labels-shape-trees"),
        true => message!("labels-shape-features"),
        false => message!("no-labels-in-features"),
    };
    joined([errors, labels, counted("passes", learning.passes)], " · ")
}

/// A line for each way of learning, after the names of the models that share it.
pub fn lines<'a>(models: impl Iterator<Item = (&'a str, Learning)>) -> Vec<Message> {
    const MOST_NAMED: usize = 4;
    let mut kinds: Vec<(Learning, Vec<&str>)> = Vec::new();
    for (name, learning) in models {
        match kinds.iter_mut().find(|(kind, _)| *kind == learning) {
            Some((_, names)) => names.push(name),
            None => kinds.push((learning, vec![name])),
        }
    }
    let line = |(learning, names): (Learning, Vec<&str>)| {
        let shown = names[..names.len().min(MOST_NAMED)].join(", ");
        let place = match names.len().saturating_sub(MOST_NAMED) {
            0 => Message::verbatim(shown),
            rest => message!("and-more", shown, rest),
        };
        message!("how-it-learns", names = place, label = label(learning))
    };
    kinds.into_iter().map(line).collect()
}
