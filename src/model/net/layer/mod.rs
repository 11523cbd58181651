//! One layer, dense or convolutional, and its three products: forward, transposed, and the
//! correlation of its inputs with a signal. Every rule is built from them.
//!
//! A layer's sums are what it has just before its activation. Where filters must be activated
//! before they are pooled, that is part of their sums.

mod activation;
mod contrast;
mod filters;
mod init;
mod lateral;
mod max_pooling;
mod mean_pooling;

use ndarray::{ArrayView2, s};

pub use self::activation::Activation;
pub use self::contrast::Contrast;
use self::filters::{FilterBuffers, Filters};
pub use self::init::Init;
pub use self::lateral::Lateral;
pub use self::mean_pooling::{Line, Pooler, RUN};
use super::optimizer::Direction;
use super::plan::LayerPlan;
use super::shape::{Pooling, Shape};
use crate::model::kernel::{self, Matrix};

/// A layer that compresses passes on `√(p + KNEE) − √KNEE` for a pooled value `p`. That evens out
/// strong and weak features without making much of the faintest.
pub const KNEE: f32 = 0.05;

#[derive(Clone)]
pub struct Layer {
    pub shape: Shape,
    /// Inputs × units, then a row of biases, which meets an input that is always 1.
    pub weights: Matrix,
    /// Applied before the weights, where two thin products cost less than one wide one. Only a
    /// layer that no signal reaches has it.
    pub projection: Option<Matrix>,
    pub contrast: Option<Contrast>,
    pub lateral: Option<Lateral>,
    pub activation: Activation,
    compresses: bool,
    pooler: Option<Pooler>,
    /// The units or filters that pass nothing on.
    pub silenced: Vec<usize>,
}

/// What a layer needs for one batch, beside its inputs and outputs.
pub struct Buffers {
    /// Units × inputs: the weights through which the layer sends a signal back. It has no rows if
    /// no layer below learns from signals.
    pub feedback: Matrix,
    kind: Kind,
}

enum Kind {
    Dense { projected: Matrix },
    Filters(FilterBuffers),
}

/// What a batch is for.
#[derive(Clone, Copy)]
pub struct Use {
    pub rows: usize,
    pub threads: usize,
    pub takes_signals: bool,
    pub sends_back: bool,
}

impl Layer {
    pub fn new(plan: &LayerPlan, weights: Matrix) -> Self {
        Self {
            shape: plan.shape,
            weights,
            projection: None,
            contrast: None,
            lateral: None,
            activation: plan.activation,
            compresses: plan.compresses,
            pooler: match &plan.shape {
                Shape::Convolution(geometry) => Pooler::of(geometry),
                Shape::Dense { .. } => None,
            },
            silenced: Vec::new(),
        }
    }

    pub fn zeros(plan: &LayerPlan) -> Self {
        let shape = plan.shape;
        Self::new(plan, Matrix::zeros(shape.fan_in() + 1, shape.units()))
    }

    pub fn without_biases(&self) -> ArrayView2<'_, f32> {
        self.weights.view().slice_move(s![..-1, ..])
    }

    /// The maximum of a monotonic activation is the activation of the maximum, which is quicker.
    /// `clip` bounds what a layer passes on, so it comes last under any pooling.
    fn activates_last(&self) -> bool {
        match self.shape {
            Shape::Dense { .. } => true,
            Shape::Convolution(geometry) => {
                self.activation == Activation::Clip
                    || (geometry.pooling == Pooling::Max && self.activation.is_monotonic())
            }
        }
    }

    fn filters(&self) -> Filters<'_> {
        let Shape::Convolution(geometry) = &self.shape else {
            unreachable!("only a layer of filters has their buffers");
        };
        Filters {
            geometry,
            layer: self,
        }
    }

    pub fn buffers(&self, purpose: Use) -> Buffers {
        let senders = if purpose.sends_back {
            self.shape.units()
        } else {
            0
        };
        let projected_rows = self.projection.as_ref().map_or(0, |_| purpose.rows);
        Buffers {
            feedback: Matrix::zeros(senders, self.shape.fan_in()),
            kind: match self.shape {
                Shape::Convolution(_) => Kind::Filters(self.filters().buffers(purpose)),
                Shape::Dense { .. } => Kind::Dense {
                    projected: Matrix::zeros(projected_rows, self.weights.rows()),
                },
            },
        }
    }

    /// The forward product. Each row of `inputs` ends in a 1.
    pub fn sum(&self, inputs: &Matrix, rows: usize, sums: &mut Matrix, buffers: &mut Buffers) {
        match (&mut buffers.kind, &self.projection) {
            (Kind::Filters(own), _) => self.filters().sum(inputs, rows, sums, own),
            (Kind::Dense { .. }, None) => kernel::product(inputs, rows, &self.weights, sums),
            (Kind::Dense { projected }, Some(projection)) => {
                kernel::product(inputs, rows, projection, projected);
                set_ones(projected, rows, projection.columns());
                kernel::product(projected, rows, &self.weights, sums);
            }
        }
        if !self.shape.has_filters() {
            self.settle(sums, rows);
        }
    }

    fn settle(&self, sums: &mut Matrix, rows: usize) {
        if let Some(lateral) = &self.lateral {
            (sums.rows_mut(rows)).for_each(|sums| lateral.settle(sums, self.activation));
        }
    }

    /// Turns sums into the next layer's inputs, and writes the slope of that at each.
    pub fn activate(&self, sums: &mut Matrix, rows: usize, slopes: &mut Matrix) {
        let activation = match self.activates_last() {
            true => self.activation,
            false => Activation::Identity,
        };
        let (values, slopes) = (sums.top_mut(rows), slopes.top_mut(rows));
        kernel::vectorized(
            #[inline(always)]
            || {
                activation.apply(values, slopes);
                if self.compresses {
                    for (value, slope) in values.iter_mut().zip(slopes) {
                        let root = (value.abs() + KNEE).sqrt();
                        *value = (root - KNEE.sqrt()).copysign(*value);
                        *slope *= 0.5 / root;
                    }
                }
            },
        );
        let (units, outputs) = (self.shape.units(), sums.columns() - 1);
        for &unit in &self.silenced {
            for values in sums.rows_mut(rows) {
                let places = values[unit..outputs].iter_mut().step_by(units);
                places.for_each(|value| *value = 0.0);
            }
        }
        set_ones(sums, rows, outputs);
    }

    /// Makes the layer send signals back through its own weights as they are now.
    pub fn transpose_weights(&self, buffers: &mut Buffers) {
        self.weights.transpose_into(&mut buffers.feedback);
    }

    /// The transposed product: carries signals from the layer's sums to its inputs, through the
    /// feedback weights. Pooling is undone as the last [`Self::sum`] did it.
    pub fn send_back(
        &self,
        signals: &Matrix,
        rows: usize,
        below: &mut Matrix,
        buffers: &mut Buffers,
    ) {
        match &mut buffers.kind {
            Kind::Dense { .. } => kernel::product(signals, rows, &buffers.feedback, below),
            Kind::Filters(own) => {
                (self.filters()).send_back(signals, rows, &buffers.feedback, below, own)
            }
        }
    }

    /// Gives `visit` the inputs of every use of the weights, each ending in a 1, with the signals
    /// that go with them. Filters take several calls.
    pub fn visit_patches(
        &self,
        [inputs, signals]: [&Matrix; 2],
        rows: usize,
        buffers: &mut Buffers,
        visit: &mut dyn FnMut(ArrayView2<f32>, ArrayView2<f32>),
    ) {
        match &mut buffers.kind {
            Kind::Dense { .. } => visit(
                inputs.view().slice(s![..rows, ..]),
                signals.view().slice(s![..rows, ..-1]),
            ),
            Kind::Filters(own) => self
                .filters()
                .visit_patches([inputs, signals], rows, own, visit),
        }
    }

    /// The correlation of the inputs with signals at the layer's sums, laid out as the weights are.
    /// A dense layer leaves the product to the optimiser, which never stores all of it.
    pub fn correlate<'a>(
        &self,
        [inputs, signals]: [&'a Matrix; 2],
        rows: usize,
        buffers: &'a mut Buffers,
    ) -> Direction<'a> {
        match &mut buffers.kind {
            Kind::Dense { .. } => Direction::Product(inputs, signals, rows),
            Kind::Filters(own) => {
                Direction::Whole(self.filters().correlate([inputs, signals], rows, own))
            }
        }
    }
}

/// Sets the input that meets the biases.
pub fn set_ones(matrix: &mut Matrix, rows: usize, column: usize) {
    matrix.rows_mut(rows).for_each(|row| row[column] = 1.0);
}
