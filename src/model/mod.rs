//! The learners. A method has a folder, a settings type, and a line in [`Method`].

mod algebra;
mod baseline;
mod cells;
#[cfg(test)]
mod conformance;
mod cost;
mod decision;
pub mod evolve;
mod explanation;
mod forest;
mod inside;
mod kernel;
mod learner;
mod learning;
mod marking;
mod method;
mod neighbours;
mod net;
mod parts;
mod phase;
pub mod predict;
mod readout;
mod settings;
mod tensors;
mod trained;

pub use cost::{Cost, Outline};
pub use decision::{Calibration, Decision, threshold_for};
pub use explanation::{Explanation, Reasons};
pub use forest::{Forest, Question, Tree};
pub use inside::{Cells, Inside, Layers};
pub use kernel::name as kernel_name;

pub use learner::{Health, Learner, Problem};
pub use learning::{ErrorSignal, Learning, Need, Needs};
pub use method::Method;
pub use parts::{Activity, CellBox, Idle, Maps, Neuron, Part, PartKind, ReceptiveField, Source};
pub use phase::{Feed, Phase, PhaseKind, Reads};
pub use settings::UnusedKey;
pub use tensors::Tensors;
pub use trained::{LayerNorms, Trained, predict_rows, rows_at_once};
