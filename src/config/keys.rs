//! The keys that several parts of the reader must know by name.

use crate::model::Method;

pub const DATASETS: &str = "datasets";
/// A search over the layers of `mlp`, which the file writes as if it were a method.
pub const EVOLVE: &str = "evolve";
/// Answers that were made elsewhere, which the file also writes as a method.
pub const PREDICTIONS: &str = "predictions";
/// The ways to split rows, of which `evaluation` takes one.
pub const SCHEME_KEYS: [&str; 5] = [
    "folds",
    "test_fraction",
    "test_rows",
    "test",
    "test_then_train",
];
/// What an entry of `models` may hold beside its method.
pub const MODEL_KEYS: [&str; 8] = [
    "name",
    "features",
    "most_telling",
    "class_weight",
    "calibrate",
    "sweep",
    "tune",
    "trials",
];

/// The keys that say what kind of model an entry is.
pub fn method_keys() -> impl Iterator<Item = &'static str> + Clone {
    Method::KEYS.iter().copied().chain([EVOLVE, PREDICTIONS])
}
