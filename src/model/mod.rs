//! The learners. A method has a folder, a settings type, and a line in [`Method`].

mod algebra;
mod baseline;
mod cells;
pub mod cma;
#[cfg(test)]
mod conformance;
mod cost;
mod decision;
pub mod evolve;
mod explanation;
mod forest;
pub mod formula;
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
mod spiking;
mod tensors;
mod trained;

pub use algebra::eigenvalues;
pub use cost::{Cost, Outline};
pub use decision::{Calibration, Decision, threshold_for};
pub use explanation::{Explanation, Reasons};
pub use forest::{Forest, Question, Tree};
pub use inside::{Cells, Inside, Layers, Neurons, Recording};
pub use kernel::name as kernel_name;

pub use learner::{Health, Learner, Problem};
pub use learning::{ErrorSignal, Learning, Need, Needs};
pub use method::Method;
pub use parts::{Activity, CellBox, Idle, Maps, Neuron, Part, PartKind, ReceptiveField, Source};
pub use phase::{Feed, Phase, PhaseKind, Reads};
pub use readout::linear_probe;
pub use settings::{Streaming, UnusedKey};
pub use tensors::Tensors;
pub use trained::{LayerNorms, Trained, predict_rows, rows_at_once};
