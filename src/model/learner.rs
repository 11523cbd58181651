//! What the engine and the views need from any method.

use ndarray::ArrayView2;

use super::{Cost, Explanation, Inside, Tensors};
use crate::data::{Encoder, ImageShape, Samples, Task};
use crate::score::Predictions;
use crate::words::{Message, message};

/// The sizes that a learner is built for.
#[derive(Debug, Clone, Copy)]
pub struct Problem {
    pub inputs: usize,
    /// `None` for regression.
    pub classes: Option<usize>,
    pub image: Option<ImageShape>,
    /// Otherwise the model is judged by how much of each row its last layer keeps.
    pub has_target: bool,
    /// Further training rows, for the phases that read no labels.
    pub unlabelled_rows: usize,
    /// Rows come one at a time, through [`Learner::learn_row`].
    pub is_stream: bool,
}

impl Problem {
    pub fn new(inputs: usize, classes: Option<usize>, image: Option<ImageShape>) -> Self {
        Self {
            inputs,
            classes,
            image,
            has_target: true,
            unlabelled_rows: 0,
            is_stream: false,
        }
    }

    pub fn of(data: &Samples) -> Self {
        Self {
            has_target: data.y.task() != Task::None,
            ..Self::new(data.x.ncols(), data.y.classes(), data.image)
        }
    }

    pub fn encoded_by(encoder: &Encoder) -> Self {
        let classes = Some(encoder.classes.len()).filter(|&count| count > 0);
        Self {
            has_target: !encoder.is_unlabelled,
            ..Self::new(encoder.width(), classes, encoder.image)
        }
    }

    pub fn outputs(&self) -> usize {
        self.classes.unwrap_or(1)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Health {
    Learning,
    /// The phase can end early.
    Converged,
    /// What went wrong.
    Diverged(Message),
    /// It cannot learn with these settings. The message has the remedy.
    Failed(Message),
}

impl Health {
    /// Saturating networks blow up without ever reaching NaN, so a huge loss counts too.
    pub fn judge(mean_loss: f64, initial_loss: f64) -> Self {
        if !mean_loss.is_finite() {
            Self::Diverged(message!("loss-not-a-number"))
        } else if mean_loss > 1000.0 * initial_loss.max(1.0) {
            Self::Diverged(message!("loss-grew", loss = crate::text::brief(mean_loss)))
        } else {
            Self::Learning
        }
    }
}

/// A model that learns a slice at a time. The engine owns the loop, and follows the method's
/// [`Phase`](super::Phase)s. Between any two calls it may preview, predict or take a snapshot.
pub trait Learner: Send + Sync {
    /// Before the first phase: makes each row count as much as its class's weight. Over the
    /// training rows, the weights average 1. All are finite and above 0.
    fn weigh_classes(&mut self, _weights: &[f32]) {}

    /// Starts the phase at this position of the schedule. It must be quick.
    fn begin_phase(&mut self, _phase: usize) {}

    /// In a phase of rows: learns from `rows` of `data`, in order. They are whole batches, or the
    /// end of an epoch. How an epoch is sliced must not change the result.
    fn learn(&mut self, data: &Samples, rows: &[usize]);

    /// In a stream, once the schedule has been followed on its first rows: learns one more row.
    fn learn_row(&mut self, row: &Samples) {
        self.learn(row, &[0]);
    }

    /// Before the first phase: asks for [`Layers::gradient_angles`](super::Layers::gradient_angles).
    fn measure_angles(&mut self) {}

    /// In a phase that takes all rows at once: the last [`Self::learn`] stopped early, to stay
    /// short, and the epoch needs the same call again.
    fn is_midway(&self) -> bool {
        false
    }

    fn end_epoch(&mut self) -> Health {
        Health::Learning
    }

    /// In a phase of steps: takes one, counted from 0. It may read `rows` of `data`, and should
    /// last well under a second, since a pause or a cancel waits for it.
    fn step(&mut self, _step: usize, _data: &Samples, _rows: &[usize]) -> Health {
        Health::Learning
    }

    /// Makes a model that is still learning able to answer, for a curve or a picture. What it
    /// learns never depends on this.
    fn preview(&mut self, _data: &Samples) {}

    fn predict(&self, x: ArrayView2<f32>) -> Predictions;

    /// What the model takes as it stands.
    fn cost(&self) -> Cost;

    fn inside(&self) -> Inside<'_>;

    /// Why the weights changed as they did, just after it has learned this one batch.
    fn explain(
        &mut self,
        _data: &Samples,
        _batch: &[usize],
        _encoder: &Encoder,
    ) -> Option<Explanation> {
        None
    }

    /// A copy that predicts the same, without what only learning needs.
    fn snapshot(&self) -> Box<dyn Learner>;

    /// A copy that can go through the phases of steps that follow, if those decide its answers. It
    /// shows what the model would be if the rows ended here.
    fn fork(&self) -> Option<Box<dyn Learner>> {
        None
    }

    fn save(&self) -> Tensors;
}
