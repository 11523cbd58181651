//! What is inside a model, for the views to look at.

use ndarray::ArrayView2;

use super::{Activity, CellBox, Forest, Learner, Neuron, Part};
use crate::data::Samples;

#[derive(Clone, Copy)]
pub enum Inside<'a> {
    Layers(&'a dyn Layers),
    Cells(&'a dyn Cells),
    Trees(&'a Forest),
    Neurons(&'a dyn Neurons),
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

    /// For each hidden layer, at points spread over training: the angle in degrees between what its
    /// rule asks for and the true gradient. Empty where there is no such gradient.
    fn gradient_angles(&self) -> Vec<Vec<f32>> {
        Vec::new()
    }

    /// The name of the first running mean that the first layer's rule keeps for each unit, and its values.
    fn unit_trace(&self) -> Option<(&str, Vec<f32>)> {
        None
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

/// A layer of neurons in time.
pub trait Neurons: Layers {
    /// What happens while the row is shown. With no `neuron`, the voltage is that of the busiest.
    fn record(&self, x: &[f32], neuron: Option<usize>) -> Recording;

    /// The change of a weight against the delay from its input's spike to its neuron's, in milliseconds.
    fn window(&self) -> Vec<[f32; 2]>;
}

#[derive(Default)]
pub struct Recording {
    /// In milliseconds.
    pub duration: f32,
    /// How many inputs and how many neurons there are.
    pub sizes: [usize; 2],
    /// The spikes of the inputs and those of the neurons: when, and which.
    pub spikes: [Vec<(f32, usize)>; 2],
    pub neuron: usize,
    /// At each step, in millivolts.
    pub voltages: Vec<f32>,
    pub threshold: f32,
}

impl<'a> Inside<'a> {
    pub fn neurons(self) -> Option<&'a dyn Neurons> {
        match self {
            Self::Neurons(neurons) => Some(neurons),
            _ => None,
        }
    }

    pub fn layers(self) -> Option<&'a dyn Layers> {
        match self {
            Self::Layers(layers) => Some(layers),
            Self::Cells(cells) => Some(cells),
            Self::Neurons(neurons) => Some(neurons),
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
            Self::Neurons(neurons) => neurons.activity(x),
            Self::Trees(forest) => forest.activity(x),
        }
    }
}
