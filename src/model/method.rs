//! The list of methods.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::baseline::{KnnSettings, LinearSettings, MajoritySettings};
use super::hebbian::{HebbSettings, LookupSettings, McellsSettings, TilesSettings};
use super::mlp::{EvolveSettings, MlpSettings};
use super::{Learner, Problem, Schedule, Tensors};
use crate::data::Samples;
use crate::error::{Result, fail};

/// A method's settings: checked first, then a recipe for learners.
pub trait Settings {
    /// Errors blame one of the settings' own keys.
    fn check(&self, problem: &Problem) -> Result<()>;
    fn schedule(&self) -> Schedule;
    fn outline(&self, problem: &Problem, rows: usize) -> Outline;
    fn build(&self, data: &Samples, seed: u64) -> Box<dyn Learner>;
    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>>;

    /// What a reader of the results should know about how they were reached.
    fn caveat(&self) -> Option<&'static str> {
        None
    }
}

/// What is known of a model before it is built.
pub struct Outline {
    pub shape: String,
    pub parameters: usize,
    /// `parameters` is an upper bound, because only cells that rows reach are stored.
    pub grows: bool,
    pub training_bytes: usize,
}

macro_rules! methods {
    ($($(#[$doc:meta])* $variant:ident($settings:ty) = $key:literal,)+) => {
        #[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
        pub enum Method {
            $($(#[$doc])* #[serde(rename = $key)] $variant($settings),)+
        }

        impl Method {
            pub const KEYS: &[&str] = &[$($key),+];

            pub fn key(&self) -> &'static str {
                match self { $(Self::$variant(_) => $key,)+ }
            }
        }

        impl std::ops::Deref for Method {
            type Target = dyn Settings;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$variant(settings) => settings,)+ }
            }
        }
    };
}

methods! {
    /// A multilayer perceptron, trained by gradient descent.
    Mlp(MlpSettings) = "mlp",
    /// A Hebbian network on the features themselves.
    Hebb(HebbSettings) = "hebb",
    /// A Hebbian network with one neuron per distinct input.
    Lookup(LookupSettings) = "lookup",
    /// A Hebbian network with one neuron per cell of one grid.
    Mcells(McellsSettings) = "mcells",
    /// A Hebbian network on many small, shifted grids.
    Tiles(TilesSettings) = "tiles",
    /// An MLP whose architecture is found by the paper's evolutionary search.
    Evolve(EvolveSettings) = "evolve",
    /// Logistic regression, or ridge regression.
    Linear(LinearSettings) = "linear",
    /// The k nearest neighbours.
    Knn(KnnSettings) = "knn",
    /// The most common class, or the mean.
    Majority(MajoritySettings) = "majority",
}

pub fn check_count(key: &str, value: usize, most: usize) -> Result<()> {
    if !(1..=most).contains(&value) {
        fail!(key => "`{key}` must be from 1 to {}", crate::text::count(most));
    }
    Ok(())
}

pub fn check_epochs(epochs: usize) -> Result<()> {
    check_count("epochs", epochs, 10_000_000)
}

pub fn check_positive(key: &str, value: f64) -> Result<()> {
    if !(1e-30..=1e30).contains(&value) {
        fail!(key => "`{key}` must be above 0 (from 1e-30 to 1e30)");
    }
    Ok(())
}

pub fn check_share(key: &str, value: f64) -> Result<()> {
    if !(0.0..1.0).contains(&(value as f32)) {
        fail!(key => "`{key}` must be at least 0 and below 1");
    }
    Ok(())
}
