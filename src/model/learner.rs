//! What the engine and the views need from any method.

use ndarray::ArrayView2;

use super::{Cost, Explanation, Inside, Tensors};
use crate::data::{Encoder, ImageShape, Samples};
use crate::score::Predictions;
use crate::words::{Message, message};

/// The sizes that a learner is built for.
#[derive(Debug, Clone, Copy)]
pub struct Problem {
    pub inputs: usize,
    /// `None` for regression.
    pub classes: Option<usize>,
    pub image: Option<ImageShape>,
}

impl Problem {
    pub fn of(data: &Samples) -> Self {
        Self {
            inputs: data.x.ncols(),
            classes: data.y.classes(),
            image: data.image,
        }
    }

    pub fn encoded_by(encoder: &Encoder) -> Self {
        Self {
            inputs: encoder.width(),
            classes: Some(encoder.classes.len()).filter(|&count| count > 0),
            image: encoder.image,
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
