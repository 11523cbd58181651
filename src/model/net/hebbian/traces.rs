//! The running means that a rule keeps.

use ndarray::{Array2, Axis};

use crate::model::formula::{Batch, Formulas, Side};

/// One row for each of the rule's traces, with a value for each unit or each input.
#[derive(Clone, Default)]
pub struct Traces(pub Vec<Array2<f32>>);

impl Traces {
    pub fn new(rule: &Formulas, units: usize, inputs: usize) -> Self {
        let length = |side| if side == Side::Unit { units } else { inputs };
        let each = rule
            .traces
            .iter()
            .map(|own| Array2::from_elem((1, length(own.side)), own.start));
        Self(each.collect())
    }

    /// Moves each towards the batch's mean, as far as that many rows would one by one.
    pub fn follow(&mut self, rule: &Formulas, batch: &Batch) {
        for (values, trace) in self.0.iter_mut().zip(&rule.traces) {
            let means = batch.by_row().of(&trace.of).mean_axis(Axis(0));
            let kept = (batch.rows as f32 * (-trace.tau.recip()).ln_1p()).exp();
            *values *= kept;
            values.scaled_add(1.0 - kept, &means.expect("a batch has rows"));
        }
    }

    pub fn add_to<'a>(&'a self, rule: &'a Formulas, batch: &mut Batch<'a>) {
        for (values, trace) in self.0.iter().zip(&rule.traces) {
            match trace.side {
                Side::Unit => batch.of_units.push((&trace.name, values.view())),
                Side::Input => batch.of_inputs.push((&trace.name, values.view())),
            }
        }
    }
}
