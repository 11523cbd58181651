//! What the engine and the views need from any method.

use ndarray::{Array2, ArrayView1, ArrayView2, CowArray, Ix2};

use super::Tensors;
use crate::data::{Encoder, ImageShape, Samples};
use crate::score::Predictions;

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

/// How a method wants its rows.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    /// The rows of one step; `None` is all of them, whatever `data.order` says.
    pub batch: Option<usize>,
    pub patience: Option<usize>,
}

impl Schedule {
    pub fn row_by_row(epochs: usize) -> Self {
        Self {
            epochs,
            batch: Some(1),
            patience: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Health {
    Learning,
    Converged,
    /// What went wrong.
    Diverged(String),
}

impl Health {
    /// Saturating networks blow up without ever reaching NaN, so a huge loss counts too.
    pub fn judge(mean_loss: f64, initial_loss: f64) -> Self {
        if !mean_loss.is_finite() {
            Self::Diverged("the loss is no longer a number".to_string())
        } else if mean_loss > 1000.0 * initial_loss.max(1.0) {
            Self::Diverged(format!(
                "the loss grew to {}",
                crate::text::brief(mean_loss)
            ))
        } else {
            Self::Learning
        }
    }
}

/// What feeds a layer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Source {
    Inputs,
    Units,
    Cells,
    /// The weights are training rows, kept as they are.
    StoredRows,
}

/// One matrix of weights, as views draw it.
pub struct Layer<'a> {
    pub name: String,
    pub source: Source,
    /// Inputs × outputs, without biases.
    pub weights: CowArray<'a, f32, Ix2>,
    pub parameters: usize,
    /// For cells, how often each was reached.
    pub occupancy: Option<ArrayView1<'a, f32>>,
}

/// What one stage between input and output does for a batch of rows.
pub struct Activity {
    pub name: String,
    /// Rows × units.
    pub values: Array2<f32>,
    /// A word for units that have stopped responding, and their share.
    pub idle: Option<(&'static str, f64)>,
}

/// An occupied cell of a model that has a single grid.
pub struct CellBox {
    /// Low and high along each input.
    pub bounds: Vec<[f32; 2]>,
    pub weights: Vec<f32>,
    pub rows: f32,
}

/// A model that learns a slice at a time. The engine owns the loop.
pub trait Learner: Send + Sync {
    /// Learns from `rows` of `data`, in order: whole batches, or the end of an epoch. How an
    /// epoch is sliced must not change the result.
    fn learn(&mut self, data: &Samples, rows: &[usize]);

    fn end_epoch(&mut self) -> Health {
        Health::Learning
    }

    /// Fits the read-out on at most `most_rows` rows already learned. Learning never depends on it.
    fn calibrate(&mut self, _data: &Samples, _most_rows: usize) {}

    fn predict(&self, x: ArrayView2<f32>) -> Predictions;

    fn layers(&self) -> Vec<Layer<'_>>;

    fn activity(&self, _x: ArrayView2<f32>) -> Vec<Activity> {
        Vec::new()
    }

    /// The norm of the loss's gradient on `probe` for each layer, if the method follows one.
    fn gradient_norms(&self, _probe: &Samples) -> Vec<f32> {
        Vec::new()
    }

    /// The occupied cells in the order of the layer's rows, if they form one grid.
    fn cells(&self) -> Option<Box<dyn Iterator<Item = CellBox> + '_>> {
        None
    }

    /// The cell of that grid in which `x` falls, occupied or not.
    fn cell_at(&self, _x: &[f32]) -> Option<CellBox> {
        None
    }

    /// A copy that predicts the same, without what only learning needs.
    fn snapshot(&self) -> Box<dyn Learner>;

    fn save(&self) -> Tensors;
}

impl dyn Learner {
    pub fn parameters(&self) -> usize {
        self.layers().iter().map(|layer| layer.parameters).sum()
    }
}
