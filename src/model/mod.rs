//! The learners. A method has a folder, a settings type, and a line in [`Method`].

mod baseline;
#[cfg(test)]
mod conformance;
mod hebbian;
mod kernel;
mod learner;
mod method;
pub mod mlp;
mod tensors;
mod trained;

pub use learner::{Activity, CellBox, Health, Layer, Learner, Problem, Schedule, Source};
pub use method::{Method, Outline};
pub use tensors::Tensors;
pub use trained::{Trained, Vitals, predict_rows};
