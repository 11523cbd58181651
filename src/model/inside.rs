//! What is inside a model, for the views to look at.

use ndarray::ArrayView2;

use super::{Activity, CellBox, Forest, Learner, Neuron, Part};
use crate::data::Samples;

#[derive(Clone, Copy)]
pub enum Inside<'a> {
    Layers(&'a dyn Layers),
    Cells(&'a dyn Cells),
    Trees(&'a Forest),
}

/// Sets of weights, one after another.
pub trait Layers {
    /// From input to output.
    fn parts(&self) -> Vec<Part<'_>>;

    /// What each hidden stage does for these rows.
    fn activity(&self, _x: ArrayView2<f32>) -> Vec<Activity> {
        Vec::new()
    }

    /// The norm of the loss's gradient on `probe`, for each part that has one.
    fn gradient_norms(&self, _probe: &Samples) -> Vec<Option<f32>> {
        Vec::new()
    }

    /// The unit that this column of a part's weights feeds.
    fn neuron(&self, _part: usize, _unit: usize) -> Option<Neuron> {
        None
    }

    /// A copy in which these units pass nothing on. Each is given after the part that it feeds.
    fn silenced(&self, _units: &[[usize; 2]]) -> Option<Box<dyn Learner>> {
        None
    }
}

/// One set of weights, from neurons that each stand for a region of the inputs.
pub trait Cells: Layers {
    /// The occupied cells in the order of their part's rows, if they form one grid.
    fn grid(&self) -> Option<Box<dyn Iterator<Item = CellBox> + '_>>;

    /// The cell of that grid in which `x` falls, occupied or not.
    fn cell_at(&self, x: &[f32]) -> Option<CellBox>;

    /// For each row of `x`, the cells that it excites, as rows of their part.
    fn reached(&self, x: ArrayView2<f32>) -> Vec<Vec<usize>>;
}

impl<'a> Inside<'a> {
    pub fn layers(self) -> Option<&'a dyn Layers> {
        match self {
            Self::Layers(layers) => Some(layers),
            Self::Cells(cells) => Some(cells),
            Self::Trees(_) => None,
        }
    }

    pub fn cells(self) -> Option<&'a dyn Cells> {
        match self {
            Self::Cells(cells) => Some(cells),
            _ => None,
        }
    }

    pub fn grid(self) -> Option<Box<dyn Iterator<Item = CellBox> + 'a>> {
        self.cells()?.grid()
    }

    pub fn forest(self) -> Option<&'a Forest> {
        match self {
            Self::Trees(forest) => Some(forest),
            _ => None,
        }
    }

    /// Trees have none.
    pub fn parts(self) -> Vec<Part<'a>> {
        self.layers().map(Layers::parts).unwrap_or_default()
    }

    pub fn activity(self, x: ArrayView2<f32>) -> Vec<Activity> {
        match self {
            Self::Layers(layers) => layers.activity(x),
            Self::Cells(cells) => cells.activity(x),
            Self::Trees(forest) => forest.activity(x),
        }
    }
}
