//! Metrics and paired tests: pure functions of answers and truth.

pub mod bootstrap;
mod confusion;
pub mod jackknife;
mod metric;
pub mod paired;
mod predictions;
pub mod ranked;
pub mod ranks;
mod scorer;
#[cfg(test)]
pub mod tests;

pub use confusion::Confusion;
pub use metric::{Metric, Scores};
pub use predictions::{Answer, NEGLIGIBLE_EXPONENT, Predictions, softmax, softmax_for_learning};
pub use scorer::{Scorer, accuracy_or_r2, loss, scores};
