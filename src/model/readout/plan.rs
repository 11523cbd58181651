//! A read-out's settings and sizes, and what it will cost.

use ndarray::{Array2, ArrayView2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ridge::Solver;
use crate::data::ImageShape;
use crate::error::{Result, fail};
use crate::limits;
use crate::model::cells::CellReadOut;
use crate::model::{Cost, ErrorSignal, Learning, Need, Needs, Outline, PhaseKind, Problem};
use crate::score::Predictions;
use crate::words::Message;

/// The most features for `decorrelated`, whose sums then take 2 GiB, and for the other read-outs.
const MAX_DECORRELATED_FEATURES: usize = 32_768;
/// In a stream, each row goes over all pairs of features.
const MAX_STREAM_FEATURES: usize = 8_192;
const STREAM_RIDGE: f64 = 0.01;
const MAX_FEATURES: usize = 1 << 20;
const RIDGE: f64 = 0.03;
/// Colour images tend to be photographs, whose features say less about their class.
const COLOUR_RIDGE: f64 = 0.1;
/// Tables differ too much in their noise for one ridge, so one of these is chosen, if there are few
/// enough features for that to be quick.
const TABLE_RIDGES: [f64; 9] = [1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0];
const MAX_FEATURES_FOR_CHOOSING: usize = 2_048;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReadOutKind {
    /// An output layer that the optimiser trains on its errors.
    Gradient,
    /// Hebb's rule on features whose correlations were removed, which is ridge regression.
    Decorrelated,
    /// Each class's mean.
    Hebb,
    /// The cells of `tiles`, on raw axes of the features.
    Tiles,
    /// The delta rule, one row at a time, which uses an error signal.
    ThreeFactor,
    /// For `spiking`: each neuron votes with its spikes, for the classes that it responds to.
    Votes,
}

/// For any kind but `gradient`, which is a layer of the network.
#[derive(Clone)]
pub struct ReadOutPlan {
    pub kind: ReadOutKind,
    /// The widths of the runs of features that are scaled together.
    pub groups: Vec<usize>,
    pub classes: Option<usize>,
    pub epochs: usize,
    /// The ridges among which `decorrelated` chooses; often just one.
    pub ridges: Vec<f64>,
    /// For data with no labels: the inputs, which it then recovers.
    pub reconstructed: Option<usize>,
    pub is_stream: bool,
    /// In a stream, the rows over which what it has learned fades.
    pub memory: Option<usize>,
}

impl ReadOutPlan {
    pub fn new(kind: ReadOutKind, groups: Vec<usize>, problem: &Problem) -> Self {
        Self {
            kind,
            groups,
            classes: problem.classes,
            epochs: 1,
            ridges: Vec::new(),
            reconstructed: (!problem.has_target).then_some(problem.inputs),
            is_stream: problem.is_stream,
            memory: None,
        }
    }

    pub fn check(&self) -> Result<()> {
        let needs_classes = matches!(self.kind, ReadOutKind::Hebb | ReadOutKind::Votes);
        if self.is_stream
            && (self.kind == ReadOutKind::Tiles || (needs_classes && self.classes.is_none()))
        {
            fail!("readout" => "read-out-not-for-streams");
        }
        Ok(())
    }

    /// It sees each image several times, each time shifted in another way.
    pub fn sees_copies(&self) -> bool {
        self.kind == ReadOutKind::Decorrelated && self.epochs > 1 && self.reconstructed.is_none()
    }

    /// The answers of a read-out that has learned nothing.
    pub fn guess(&self, x: ArrayView2<f32>) -> Predictions {
        let guess = self.classes.map_or(0.0, |classes| (classes as f32).recip());
        Predictions::covered(match self.reconstructed {
            Some(_) => super::reconstruction::lengths(x.to_owned()),
            None => Array2::from_elem((x.nrows(), self.outputs()), guess),
        })
    }

    pub fn choose_ridges(
        &mut self,
        written: Option<f64>,
        follows_filters: bool,
        image: Option<ImageShape>,
    ) {
        self.ridges = match written {
            _ if self.kind != ReadOutKind::Decorrelated => Vec::new(),
            Some(ridge) => vec![ridge],
            None if self.reconstructed.is_some() => Vec::new(),
            None if self.is_stream && !follows_filters => vec![STREAM_RIDGE],
            None if !follows_filters && self.features() <= MAX_FEATURES_FOR_CHOOSING => {
                TABLE_RIDGES.to_vec()
            }
            None if image.is_some_and(|image| image.channels > 1) => vec![COLOUR_RIDGE],
            None => vec![RIDGE],
        };
    }

    pub fn features(&self) -> usize {
        self.groups.iter().sum()
    }

    pub fn outputs(&self) -> usize {
        self.classes.or(self.reconstructed).unwrap_or(1)
    }

    pub fn max_features(&self) -> usize {
        let most = match self.kind {
            ReadOutKind::Decorrelated if self.is_stream => MAX_STREAM_FEATURES,
            ReadOutKind::Decorrelated => MAX_DECORRELATED_FEATURES,
            _ => MAX_FEATURES,
        };
        most.min(limits::PARAMETERS.most / self.outputs())
    }

    /// Its inputs and outputs, as a problem of their own.
    pub(super) fn problem(&self) -> Problem {
        Problem::new(self.features(), self.classes, None)
    }

    /// The phase in which it looks at a sample of features before its first row, if it needs one.
    pub fn preparation(&self) -> Option<PhaseKind> {
        match self.kind {
            ReadOutKind::Tiles => Some(PhaseKind::Axes),
            ReadOutKind::ThreeFactor => Some(PhaseKind::ReadOut),
            _ => None,
        }
    }

    pub fn preparing_rows(&self, rows: usize) -> usize {
        const MAX_ROWS: usize = 1_024;
        const MAX_VALUES: usize = 1 << 25;
        rows.min((MAX_VALUES / self.features()).min(MAX_ROWS))
    }

    pub fn solving_steps(&self, rows: usize) -> usize {
        match self.kind {
            ReadOutKind::Decorrelated if self.reconstructed.is_none() => {
                1 + Solver::steps(rows, self.features(), self.ridges.len())
            }
            _ => 1,
        }
    }

    /// The most rows that a provisional read-out can afford, given the work for one row's features
    /// and that of all training.
    pub fn provisional_rows(&self, feature_work: usize, training_work: f64) -> usize {
        const CHOICES: [usize; 8] = [1_024, 768, 512, 384, 256, 128, 64, 32];
        const FEWEST: usize = 16;
        const SHARE_OF_TRAINING: f64 = 1.0 / 300.0;
        const CHEAP_WORK: f64 = 1e8;
        /// So few rows may take more than their share, since still fewer would say little.
        const TOLERABLE: (usize, f64) = (128, 4e9);
        let budget = (training_work * SHARE_OF_TRAINING).max(CHEAP_WORK);
        let is_affordable = |&rows: &usize| {
            let work = Solver::cost(rows, self.features(), self.ridges.len()).0
                + rows as f64 * feature_work as f64;
            work <= budget || (rows <= TOLERABLE.0 && work <= TOLERABLE.1)
        };
        CHOICES.into_iter().find(is_affordable).unwrap_or(FEWEST)
    }

    pub(super) fn linear_cost(&self) -> Cost {
        Cost::dense((self.features() + 1) * self.outputs())
    }

    pub fn outline(&self, rows: usize) -> Outline {
        let (training_work, training_bytes) = match self.kind {
            ReadOutKind::Tiles => return CellReadOut::outline(&self.problem(), rows),
            ReadOutKind::Decorrelated if self.is_stream || self.reconstructed.is_some() => (
                rows as f64 * self.features().pow(2) as f64,
                8 * self.features() * (self.features() + self.outputs()),
            ),
            ReadOutKind::Decorrelated => {
                Solver::cost(rows * self.epochs, self.features(), self.ridges.len())
            }
            _ => (
                0.0,
                2 * self.preparing_rows(rows) * self.features() * size_of::<f32>(),
            ),
        };
        Outline {
            shape: Message::verbatim(self.features()),
            cost: self.linear_cost(),
            grows: false,
            training_bytes,
            training_work,
        }
    }

    pub fn learning(&self, rows: usize) -> Learning {
        // Such a map only measures what the layers keep.
        if self.reconstructed.is_some() {
            return Learning::NOTHING;
        }
        let uses_errors = self.kind == ReadOutKind::ThreeFactor;
        let solves = self.kind == ReadOutKind::Decorrelated;
        let learning = Learning {
            error_signal: if uses_errors {
                ErrorSignal::Readout
            } else {
                ErrorSignal::None
            },
            passes: self.epochs,
            ..Learning::NOTHING
        };
        // No error changes a weight of `decorrelated`, but errors choose among its ridges.
        let needs = Needs::NONE
            .with(Need::Error, self.ridges.len() > 1)
            .with(Need::Solve, solves);
        learning.needing(needs.with(
            Need::StoredRows,
            solves && !self.is_stream && rows < self.features(),
        ))
    }
}
