//! What a model's units are called, in diagrams and in the story of a step, and their formulas.

use ndarray::ArrayView1;

use crate::model::{Neuron, Part, PartKind, Trained};
use crate::text;
use crate::words::message;

const MAX_TERMS: usize = 4;

pub struct Names {
    inputs: Vec<String>,
    outputs: Vec<String>,
    parts: usize,
    has_cells: bool,
}

impl Names {
    pub fn of(trained: &Trained) -> Self {
        let (encoder, parts) = (&trained.encoder, trained.learner.inside().parts());
        Self {
            inputs: encoder.input_names(),
            outputs: match encoder.classes.is_empty() {
                true if encoder.is_unlabelled => encoder.input_names(),
                true => vec![encoder.target.clone()],
                false => encoder.classes.clone(),
            },
            parts: parts.len(),
            has_cells: parts
                .first()
                .is_some_and(|part| matches!(part.kind, PartKind::Cells(_))),
        }
    }

    /// What feeds a part at this row of its weights.
    pub fn source(&self, part: usize, index: usize) -> String {
        match part.checked_sub(1) {
            None if self.has_cells => message!("cell-number", number = index + 1).to_string(),
            None => self.inputs.get(index).cloned().unwrap_or_default(),
            Some(earlier) => self.target(earlier, index),
        }
    }

    pub fn target(&self, part: usize, index: usize) -> String {
        match self.outputs.get(index).filter(|_| part + 1 == self.parts) {
            Some(output) => output.clone(),
            None => format!("h{}.{}", part + 1, index + 1),
        }
    }

    /// Such as `h1.3 = tanh(1.8·x1 − 0.4·x2 + 0.2)`, from the strongest weights of a unit of the
    /// last of `parts`. A unit that sees maps has too many weights, and is only placed.
    pub fn formula(&self, parts: &[Part], index: usize, neuron: Option<Neuron>) -> String {
        let part = parts.len() - 1;
        let (name, own) = (self.target(part, index), &parts[part]);
        let sees_maps =
            (parts.iter().rev().take(2)).any(|part| matches!(part.kind, PartKind::Filters(..)));
        if sees_maps || index >= own.weights.ncols() {
            return format!("{name} · {}", own.name);
        }
        let weights = own.weights.column(index);
        let terms = strongest(weights)
            .map(|from| format!("{}·{}", signed(weights[from]), self.source(part, from)));
        let rest = (weights.len() > MAX_TERMS).then(|| " + …".to_string());
        let sum: String = terms
            .chain(rest)
            .chain(neuron.map(|neuron| signed(neuron.bias)))
            .collect();
        let sum = sum
            .strip_prefix(" + ")
            .map_or_else(|| sum.replacen(" − ", "−", 1), String::from);
        match neuron.map(|neuron| neuron.activation) {
            Some(Some(activation)) => format!("{name} = {}({sum})", activation.name()),
            Some(None) => format!("{name} = {sum}"),
            None => format!("{name} ← {sum}"),
        }
    }

    /// A cell with its strongest weights to the outputs.
    pub fn cell(&self, index: usize, weights: ArrayView1<f32>) -> String {
        let sent = strongest(weights)
            .map(|to| format!("{} {}", self.target(0, to), text::tick(weights[to].into())));
        format!(
            "{} → {}",
            self.source(0, index),
            Vec::from_iter(sent).join(", ")
        )
    }
}

fn signed(value: f32) -> String {
    let sign = if value < 0.0 { '−' } else { '+' };
    format!(" {sign} {}", text::tick_within(value.abs().into(), 4))
}

/// The positions of the largest few weights, in their own order.
fn strongest(weights: ArrayView1<f32>) -> impl Iterator<Item = usize> + use<> {
    let mut order: Vec<usize> = (0..weights.len()).collect();
    if order.len() > MAX_TERMS {
        order.select_nth_unstable_by(MAX_TERMS, |&a, &b| {
            weights[b].abs().total_cmp(&weights[a].abs())
        });
        order.truncate(MAX_TERMS);
        order.sort_unstable();
    }
    order.into_iter()
}
