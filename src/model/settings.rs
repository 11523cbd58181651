//! What every method's settings can say and do, and the checks that they share.

use serde_json::Value;

use super::formula::Formulas;
use super::{Learner, Learning, Outline, Phase, Problem, Tensors};
use crate::data::Inputs;
use crate::error::{Result, fail};
use crate::notice::Notice;
use crate::words::Message;

/// A method's settings: checked first, then a recipe for learners.
pub trait Settings {
    /// Errors blame one of the settings' own keys.
    fn check(&self, problem: &Problem) -> Result<()>;

    /// Whether or not they were written.
    fn unused_keys(&self, _problem: &Problem) -> Vec<UnusedKey> {
        Vec::new()
    }

    /// About settings that are valid, but unlikely to be what was meant.
    fn warnings(&self, _problem: &Problem) -> Vec<Notice> {
        Vec::new()
    }

    /// The rules that it learns by, by name, if they are formulas.
    fn formulas(&self) -> Vec<(String, Formulas)> {
        Vec::new()
    }

    /// Whether it may suit `target: none`.
    fn learns_without_labels(&self) -> bool {
        false
    }

    /// How it starts under `order: file`.
    fn streaming(&self, _problem: &Problem) -> Streaming {
        Streaming::Never
    }

    /// The keys that are set, but act only if the rows come in an order.
    fn stream_keys(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The keys whose values follow from the data or from other keys, with those values.
    fn decided(&self, _problem: &Problem, _rows: usize) -> Value {
        Value::Null
    }

    /// The units and filters of its hidden layers.
    fn hidden_units(&self, _problem: &Problem) -> usize {
        0
    }

    /// Whether advice may name the key `learning_rate`.
    fn has_learning_rate(&self) -> bool {
        false
    }

    /// Whether advice may name the key `s`.
    fn has_cell_size(&self) -> bool {
        false
    }

    /// It shows what guessing achieves, and is not expected to learn.
    fn is_baseline(&self) -> bool {
        false
    }

    /// It passes for Hebbian, but its output weights learn from errors.
    fn uses_delta_rule(&self) -> bool {
        false
    }

    /// The phases of training on this many rows.
    fn schedule(&self, problem: &Problem, rows: usize) -> Vec<Phase>;

    /// Stop after this many epochs without a better validation loss.
    fn patience(&self) -> Option<usize> {
        None
    }

    /// Under `order: by_class`, how many rows of earlier stages are kept to rehearse.
    fn replay(&self) -> usize {
        0
    }

    /// Whether its learners honour [`Learner::weigh_classes`].
    fn can_weigh_classes(&self) -> bool {
        false
    }

    /// What `scale: auto` should give it.
    fn inputs(&self) -> Inputs {
        Inputs::Centred
    }

    fn outline(&self, problem: &Problem, rows: usize) -> Outline;

    fn learning(&self, problem: &Problem, rows: usize) -> Learning;

    /// An untrained model. Work that takes time belongs in a phase, where it can be cancelled.
    fn build(&self, problem: &Problem, rows: usize, seed: u64) -> Result<Box<dyn Learner>>;

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>>;
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Streaming {
    /// It needs all rows at once.
    Never,
    FromFirstRow,
    /// It must measure some rows before it can learn.
    AfterSample,
}

/// A key that would change nothing, given the others.
pub struct UnusedKey {
    /// As `sweep` would write it.
    pub key: String,
    pub reason: Message,
}

impl UnusedKey {
    pub fn new(key: impl ToString, reason: Message) -> Self {
        Self {
            key: key.to_string(),
            reason,
        }
    }
}

pub fn check_count(key: &str, value: usize, most: usize) -> Result<()> {
    if !(1..=most).contains(&value) {
        fail!(key => "count-out-of-range", key, most);
    }
    Ok(())
}

pub fn check_epochs(epochs: usize) -> Result<()> {
    check_count("epochs", epochs, 10_000_000)
}

pub fn check_positive(key: &str, value: f64) -> Result<()> {
    if !(1e-30..=1e30).contains(&value) {
        fail!(key => "not-positive", key);
    }
    Ok(())
}

pub fn check_share(key: &str, value: f64) -> Result<()> {
    if !(0.0..1.0).contains(&(value as f32)) {
        fail!(key => "not-a-share", key);
    }
    Ok(())
}
