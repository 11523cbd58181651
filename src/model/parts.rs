//! The inside of a model, described so that views need not know its method.

use ndarray::{Array2, ArrayView1, CowArray, Ix2};

use super::net::Activation;
use crate::data::ImageShape;
use crate::words::Message;

/// One set of weights.
pub struct Part<'a> {
    pub name: Message,
    pub kind: PartKind<'a>,
    /// Inputs × outputs, without biases.
    pub weights: CowArray<'a, f32, Ix2>,
    pub parameters: usize,
}

impl Part<'_> {
    pub fn dense_name(inputs: usize, outputs: usize) -> Message {
        Message::verbatim(format!("{inputs}→{outputs}"))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum PartKind<'a> {
    /// Each output sees all of what feeds it.
    Dense(Source),
    /// Each column is a filter of this shape, which slides over what feeds it.
    Filters(Source, ImageShape),
    /// Each row is a cell; these are how often each was reached.
    Cells(ArrayView1<'a, f32>),
    /// Each row is a training row, kept as it is.
    StoredRows,
}

/// What feeds a part.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Source {
    Inputs,
    Units,
}

/// What one stage between input and output does for a batch of rows.
pub struct Activity {
    pub name: Message,
    /// Rows × units. With `maps`, a row runs by height, then width, then filter.
    pub values: Array2<f32>,
    pub maps: Option<Maps>,
    /// How units have stopped responding, and their share.
    pub idle: Option<(Idle, f64)>,
}

/// The layout of a convolutional layer's output.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Maps {
    /// One channel for each filter.
    pub shape: ImageShape,
    pub field: ReceptiveField,
}

/// The pixels that a position of a map can see. Along either side, position `i` sees `size` of
/// them from `start + i * stride` on, some of which may lie outside the image.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ReceptiveField {
    pub start: isize,
    pub stride: usize,
    pub size: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Idle {
    /// Never positive.
    Dead,
    /// At a bound of the activation.
    Saturated,
}

/// An occupied cell of a model that has a single grid.
pub struct CellBox {
    /// Low and high along each input.
    pub bounds: Vec<[f32; 2]>,
    pub weights: Vec<f32>,
    pub rows: f32,
}

/// What a unit does with the weighted sum of its inputs.
#[derive(Clone, Copy)]
pub struct Neuron {
    pub bias: f32,
    pub activation: Option<Activation>,
}
