//! `patience`: ending training once the loss on held-back rows has stopped falling.

use super::job::Scored;
use crate::model::Learner;
use crate::score::{Predictions, loss};

pub struct EarlyStop {
    pub validation: Scored,
    /// Under `class_weight`, the loss that is watched is the one that is being lowered.
    class_weights: Option<Vec<f32>>,
    patience: usize,
    pub best: Option<(f64, Box<dyn Learner>)>,
    epochs_since: usize,
}

impl EarlyStop {
    pub fn new(validation: Scored, class_weights: Option<Vec<f32>>, patience: usize) -> Self {
        Self {
            validation,
            class_weights,
            patience,
            best: None,
            epochs_since: 0,
        }
    }

    /// After an epoch, with the learner's answers for the validation rows if they were numbers.
    pub fn is_due(&mut self, learner: &dyn Learner, answers: Option<Predictions>) -> bool {
        let loss = answers.map_or(f64::NAN, |own| {
            loss(&own, &self.validation.truth, self.class_weights.as_deref())
        });
        if self.best.as_ref().is_none_or(|(best, _)| loss < *best) {
            (self.best, self.epochs_since) = (Some((loss, learner.snapshot())), 0);
        } else {
            self.epochs_since += 1;
        }
        self.epochs_since >= self.patience
    }
}
