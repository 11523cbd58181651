//! The rules by which hidden layers learn.
//!
//! A rule that uses labels gives each layer a signal, and the optimiser moves the weights against
//! inputs × signal. Each is one file with a [`Definition`]. The Hebbian rules are formulas, and
//! train one layer at a time without labels.

mod backprop;
mod equilibrium;
mod feedback_alignment;
mod forward_forward;
mod local;
pub mod of_errors;
mod predictive;

use ndarray::ArrayViewMut2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::backprop::BACKPROP;
use super::layer::Activation;
use super::loss::Labels;
use super::network::Network;
use super::pass::Pass;
use super::plan::Plan;
use crate::data::Encoder;
use crate::model::Need;
use crate::model::kernel::Matrix;
use crate::text;
use crate::words::Message;

/// The kinds of rule. A formula that uses the error `e` counts as `Gradient`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Gradient,
    Predictive,
    Equilibrium,
    ForwardForward,
    /// A formula that uses no labels.
    #[serde(skip)]
    Hebbian,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Feedback {
    /// Through the transposes of the network's own weights.
    Backprop,
    /// Layer by layer, through fixed random weights.
    Random,
    /// From the output straight to each layer, through fixed random weights.
    Direct,
    /// Through separate weights, which get the same updates and come to equal the network's own.
    Learned,
    /// Not at all: each layer learns from the error of its own fixed random read-out.
    Local,
}

impl Rule {
    /// `None` for a rule that uses no labels.
    pub fn definition(self, feedback: Feedback) -> Option<&'static Definition> {
        Some(match (self, feedback) {
            (Self::Gradient, Feedback::Backprop) => &BACKPROP,
            (Self::Gradient, Feedback::Random) => &feedback_alignment::RANDOM,
            (Self::Gradient, Feedback::Direct) => &feedback_alignment::DIRECT,
            (Self::Gradient, Feedback::Learned) => &feedback_alignment::LEARNED,
            (Self::Gradient, Feedback::Local) => &local::LOCAL,
            (Self::Predictive, _) => &predictive::PREDICTIVE,
            (Self::Equilibrium, _) => &equilibrium::EQUILIBRIUM,
            (Self::ForwardForward, _) => &forward_forward::FORWARD_FORWARD,
            _ => return None,
        })
    }

    pub fn uses_labels(self) -> bool {
        self.definition(Feedback::Backprop).is_some()
    }

    pub fn is_hebbian(self) -> bool {
        self == Self::Hebbian
    }
}

/// What the rest of the network must know of a rule that uses labels.
pub struct Definition {
    /// What it needs beside labels and an error.
    pub needs: &'static [Need],
    pub start: fn(&Network, &mut Pass, u64) -> Box<dyn Signals>,
    /// How the network answers, if not by a forward pass and a softmax. The layers below the
    /// supervised ones have been run.
    pub answer: Option<fn(&Network, &mut Pass, ArrayViewMut2<f32>)>,
    /// For a rule that is shown a label beside the row. It has no output layer, and needs classes.
    pub draw_label_codes: Option<fn(&Plan, u64) -> Matrix>,
    /// How many times it shows each row in a step.
    pub showings: usize,
    /// How often a row goes through the layers above the lowest supervised one: to answer, and
    /// to learn.
    pub products: fn(&Plan) -> [usize; 2],
    /// The defaults of `steps` and `nudge`, for a rule whose activities settle.
    pub settling: Option<(usize, f64)>,
    pub weight_decay: f64,
    /// A factor on the weights that the layers start with.
    pub start_scale: f32,
    /// Above filters, the output layer starts at 0. Random weights there would disagree with random
    /// feedback, and the maps would grow without bound before the two aligned.
    pub zeroes_output: bool,
    /// An activation that it cannot do without.
    pub activation: Option<Activation>,
    pub takes_dropout: bool,
    /// Its signals are exactly those of the loss's gradient.
    pub is_gradient: bool,
    /// The default of `centre`. Without the true gradient, the mean image drowns the differences between images.
    pub centres: bool,
    /// The default learning rate is at least this.
    pub least_rate: f64,
}

/// A rule at work.
pub trait Signals: Send + Sync {
    /// The layers below the supervised ones have been run. Leaves in `pass` the inputs and signals
    /// of the others, and returns the batch's summed loss.
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64;

    /// Weight decay has just left this share of a layer's weights.
    fn follow_decay(&mut self, _layer: usize, _kept: f32) {}

    /// The last batch, in the rule's own terms.
    fn explain(&self, network: &Network, pass: &Pass, encoder: &Encoder) -> Message;
}

/// Numbers for a story, such as "0.4 → 0.02".
fn listed(values: impl IntoIterator<Item = f32>, separator: &str) -> String {
    Vec::from_iter(values.into_iter().map(|value| text::tick(value.into()))).join(separator)
}

/// The root mean square of a row's signals in each supervised layer, from the top down.
fn signal_sizes(network: &Network, pass: &Pass) -> impl Iterator<Item = f32> {
    // The signals are those of the batch's mean loss, so each holds a share of its row's.
    let size = |layer| pass.signals(layer).pow2().mean().unwrap_or(0.0).sqrt() * pass.rows as f32;
    network.plan.supervised_layers().rev().map(size)
}

/// Runs the supervised layers, sets the output layer's signals, and returns the summed loss.
fn forward_to_loss(network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
    let layers = network.plan.supervised_layers();
    pass.forward(network, layers.clone());
    labels.loss(&pass.values[layers.end], &mut pass.signals[layers.end - 1])
}

/// Room for a value at each output of a layer, laid out as its signals are.
fn like(signals: &Matrix) -> Matrix {
    Matrix::zeros(signals.rows(), signals.columns())
}

/// Adds the signals of each row's second showing to those of its first.
fn add_showings(signals: &mut Matrix, rows: usize) {
    let half = rows * signals.stride();
    let (first, second) = signals.top_mut(2 * rows).split_at_mut(half);
    crate::model::kernel::combine(first, second, |first, second| first + second);
}
