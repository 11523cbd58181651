//! The phases of training, which a method lists and the engine steps through.

use serde::{Deserialize, Serialize};

use crate::words::{Message, message};

#[derive(Debug, Clone, Copy)]
pub struct Phase {
    pub kind: PhaseKind,
    pub feed: Feed,
    pub reads: Reads,
    /// Its length on the progress bar and on curves, relative to the other phases.
    pub share: f64,
    /// Under `order: by_class`, it sees the first stage's rows and no others.
    pub first_stage_only: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reads {
    LabelledRows,
    /// It looks at no label, so any training row serves.
    AllRows,
}

/// What a fit is doing. Layers count from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PhaseKind {
    /// `tune` or `evolve`. The engine adds it.
    Search,
    /// The directions along which grids are cut.
    Axes,
    /// The statistics by which a layer's inputs are standardised or whitened.
    Whitening(usize),
    /// A hidden layer on its own, without labels.
    Features(usize),
    /// All weights together.
    #[default]
    Weights,
    /// The output weights, on features that no longer change.
    ReadOut,
    /// A system of equations, or a temperature.
    Solving,
    /// The trained model answers all rows. The engine adds it.
    Scoring,
}

impl PhaseKind {
    pub fn name(self) -> Message {
        match self {
            Self::Search => message!("phase-search"),
            Self::Axes => message!("phase-axes"),
            Self::Whitening(layer) => message!("phase-whitening", layer = layer + 1),
            Self::Features(layer) => message!("phase-features", layer = layer + 1),
            Self::Weights => message!("phase-weights"),
            Self::ReadOut => message!("phase-read-out"),
            Self::Solving => message!("phase-solving"),
            Self::Scoring => message!("phase-scoring"),
        }
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Feed {
    /// Passes over the training rows, through [`Learner::learn`](super::Learner::learn).
    Rows {
        epochs: usize,
        /// The rows of one step; `None` is all of them, whatever `data.order` says.
        batch: Option<usize>,
        /// A pass covers a random sample of this many rows, if there are more.
        most: Option<usize>,
    },
    /// This many calls of [`Learner::step`](super::Learner::step).
    Steps(usize),
}

impl Phase {
    /// The usual phase: every weight learns from every row.
    pub fn epochs(epochs: usize, batch: Option<usize>) -> Self {
        Self {
            kind: PhaseKind::Weights,
            feed: Feed::Rows {
                epochs,
                batch,
                most: None,
            },
            reads: Reads::LabelledRows,
            share: 1.0,
            first_stage_only: false,
        }
    }

    /// Work that takes no room on a curve.
    pub fn steps(kind: PhaseKind, steps: usize) -> Self {
        Self {
            kind,
            feed: Feed::Steps(steps),
            reads: Reads::LabelledRows,
            share: 0.0,
            first_stage_only: false,
        }
    }
}
