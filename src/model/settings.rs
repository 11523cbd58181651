//! What every method's settings can say and do, and the checks that they share.

use serde::{Deserialize, Serialize};

use super::{Learner, Outline, Phase, Problem, Tensors};
use crate::data::Inputs;
use crate::error::{Result, fail};

/// A method's settings: checked first, then a recipe for learners.
pub trait Settings {
    /// Errors blame one of the settings' own keys.
    fn check(&self, problem: &Problem) -> Result<()>;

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

/// What a result owes to errors and to labels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Learning {
    pub error_signal: ErrorSignal,
    /// Labels decide something before the last layer.
    pub labels_shape_features: bool,
    /// The most passes over the labelled rows.
    pub passes: usize,
    /// It has no weights, and what labels shape is its trees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grows_trees: bool,
}

impl Learning {
    /// Each row is seen once, and no mistake changes anything.
    pub const ONE_PASS: Self = Self {
        error_signal: ErrorSignal::None,
        labels_shape_features: false,
        passes: 1,
        grows_trees: false,
    };
}

/// The weights whose change depends on the model's mistakes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorSignal {
    None,
    Readout,
    AllLayers,
}

/// Saved runs hold a hash of their settings, so newer keys are left out at their defaults.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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
