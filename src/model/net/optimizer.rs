//! The optimisers. Each is applied to a few rows of the gradient while they are still in the
//! cache, so a whole gradient is never stored.

use std::f64::consts::PI;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::kernel::{self, Left, Matrix};

const MOMENTUM: f32 = 0.9;
const SQUARES_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// No moment lies between 0 and this: denormal numbers would halve the speed of later epochs.
const NEGLIGIBLE: f32 = 1e-30;
const TILE_ROWS: usize = 48;
/// A layer with more weights than this leaves the near caches between steps, moments included.
const CACHED_WEIGHTS: usize = 1 << 14;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Optimizer {
    Adam,
    Sgd,
    Momentum,
}

impl Optimizer {
    /// The numbers remembered for each weight.
    pub fn moments(self) -> usize {
        match self {
            Self::Sgd => 0,
            Self::Momentum => 1,
            Self::Adam => 2,
        }
    }
}

/// The share of training over which `cosine` raises the rate.
const WARM_UP: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Schedule {
    Constant,
    /// The rate rises over the first twentieth of training, and falls to 0 along half a cosine.
    Cosine,
}

impl Schedule {
    /// The mean of [`Self::factor`] over all of training, near enough.
    pub fn mean_factor(self) -> f64 {
        match self {
            Self::Constant => 1.0,
            Self::Cosine => 0.5,
        }
    }

    /// The share of the learning rate in use, when `progress` of the training is done.
    pub fn factor(self, progress: f64) -> f64 {
        match self {
            Self::Constant => 1.0,
            Self::Cosine => {
                (progress / WARM_UP).min(1.0) * 0.5 * (1.0 + libm::cos(PI * progress.min(1.0)))
            }
        }
    }
}

/// The part of an optimiser that all layers share.
pub struct Stepper {
    optimizer: Optimizer,
    decay: f32,
    /// Adam's two momenta, to the power of the steps taken.
    fading: [f64; 2],
    /// What Adam's bias corrections do to the rate and to epsilon in the current step.
    corrections: [f32; 2],
    pub all_finite: bool,
}

/// What the optimiser remembers of one layer's gradients.
pub struct Moments {
    means: Matrix,
    squares: Matrix,
    /// Room for a tile of the gradient, once per thread.
    tiles: Vec<Matrix>,
}

/// A layer's gradient, or what a rule puts in its place.
pub enum Direction<'a> {
    /// The transposed inputs times the signals, summed over so many rows.
    Product(&'a Matrix, &'a Matrix, usize),
    Whole(&'a Matrix),
}

impl Moments {
    pub fn new(optimizer: Optimizer, weights: &Matrix, batch: usize) -> Self {
        let (rows, columns) = (weights.rows(), weights.columns());
        let moment = |index| {
            let is_used = index < optimizer.moments();
            Matrix::zeros(if is_used { rows } else { 0 }, columns)
        };
        let tile = Matrix::zeros(rows.min(TILE_ROWS), columns);
        Self {
            means: moment(0),
            squares: moment(1),
            tiles: vec![tile; kernel::parts(batch * rows * columns)],
        }
    }
}

/// The constants of one step.
#[derive(Clone, Copy)]
struct Update {
    optimizer: Optimizer,
    rate: f32,
    /// What weight decay leaves of a weight.
    kept: f32,
    epsilon: f32,
}

/// The same rows of a layer's weights and moments. A moment that is not used is empty.
struct Rows<'a>([&'a mut [f32]; 3]);

impl<'a> Rows<'a> {
    fn split(self, at: usize) -> (Self, Self) {
        let [(a, b), (c, d), (e, f)] = self
            .0
            .map(|values| values.split_at_mut(at.min(values.len())));
        (Self([a, c, e]), Self([b, d, f]))
    }
}

/// A layer's gradient, which is the product of its transposed inputs and its errors.
#[derive(Clone, Copy)]
struct Gradient<'a> {
    inputs: Left<'a>,
    errors: &'a Matrix,
    batch: usize,
    /// Counted from the first row of `inputs`.
    bias_row: usize,
}

impl Stepper {
    pub fn new(optimizer: Optimizer, decay: f32) -> Self {
        Self {
            optimizer,
            decay,
            fading: [1.0; 2],
            corrections: [1.0; 2],
            all_finite: true,
        }
    }

    /// Call it once for each batch, before the layers are updated.
    pub fn begin_step(&mut self) {
        if self.optimizer == Optimizer::Adam {
            // Adam's moments are kept as plain decaying sums. Their usual factors and the bias
            // corrections fold into two constants.
            self.fading =
                [self.fading[0] * 0.9, self.fading[1] * 0.999].map(|power| power.max(1e-30));
            let root = ((1.0 - self.fading[1]) / 0.001).sqrt();
            self.corrections = [(0.1 * root / (1.0 - self.fading[0])) as f32, root as f32];
        }
    }

    /// What weight decay leaves of a weight in one step at this rate.
    pub fn kept(&self, rate: f32) -> f32 {
        1.0 - rate * self.decay
    }

    /// The last row of `weights` is the biases.
    pub fn update(
        &mut self,
        weights: &mut Matrix,
        moments: &mut Moments,
        direction: Direction,
        rate: f32,
    ) {
        let update = Update {
            optimizer: self.optimizer,
            rate: rate * self.corrections[0],
            kept: self.kept(rate),
            epsilon: EPSILON * self.corrections[1],
        };
        let (bias_row, stride) = (weights.rows() - 1, weights.stride());
        let rows = Rows([weights, &mut moments.means, &mut moments.squares].map(Matrix::all_mut));
        self.all_finite &= match direction {
            Direction::Whole(gradient) => {
                update.apply_sparing_biases(rows, gradient.top(bias_row + 1), bias_row * stride)
            }
            Direction::Product(inputs, errors, batch) => {
                let gradient = Gradient {
                    inputs: inputs.transposed(),
                    errors,
                    batch,
                    bias_row,
                };
                descend(update, gradient, rows, &mut moments.tiles)
            }
        };
    }
}

/// Returns whether every weight is still finite.
fn descend(update: Update, gradient: Gradient, mut rows: Rows, tiles: &mut [Matrix]) -> bool {
    let stride = tiles[0].stride();
    let count = rows.0[0].len() / stride;
    if tiles.len() > 1 && count > 1 {
        let half = (count * (tiles.len() / 2) / tiles.len()).max(1);
        let (upper_tiles, lower_tiles) = tiles.split_at_mut(tiles.len() / 2);
        let (upper, lower) = rows.split(half * stride);
        let below = Gradient {
            inputs: gradient.inputs.skip_rows(half),
            bias_row: gradient.bias_row - half,
            ..gradient
        };
        let finite = kernel::both(
            || descend(update, gradient, upper, upper_tiles),
            || descend(update, below, lower, lower_tiles),
        );
        return finite == (true, true);
    }
    let (columns, mut finite) = (tiles[0].columns(), true);
    let is_cached = count * stride <= CACHED_WEIGHTS;
    for first in (0..count).step_by(tiles[0].rows()) {
        let height = tiles[0].rows().min(count - first);
        let tile = tiles[0].top_mut(height);
        let (current, rest) = rows.split(height * stride);
        rows = rest;
        let memory = current.0.each_ref().map(|values| &**values);
        kernel::multiply_and_fetch(
            gradient.inputs.skip_rows(first),
            gradient.errors,
            gradient.batch,
            columns,
            tile,
            stride,
            if is_cached { &[] } else { &memory },
        );
        let decayed = height.min(gradient.bias_row - first) * stride;
        finite &= update.apply_sparing_biases(current, tile, decayed);
    }
    finite
}

impl Update {
    /// Only the first `decayed` values are weights, and so subject to decay.
    fn apply_sparing_biases(self, rows: Rows, gradients: &[f32], decayed: usize) -> bool {
        let (weights, biases) = rows.split(decayed);
        let undecayed = Self { kept: 1.0, ..self };
        kernel::vectorized(
            #[inline(always)]
            || {
                self.apply(weights, &gradients[..decayed])
                    & undecayed.apply(biases, &gradients[decayed..])
            },
        )
    }

    #[inline(always)]
    fn apply(self, Rows([weights, means, squares]): Rows, gradients: &[f32]) -> bool {
        let Self {
            optimizer,
            rate,
            kept,
            epsilon,
        } = self;
        let settle = |moment: f32| {
            if moment.abs() < NEGLIGIBLE {
                0.0
            } else {
                moment
            }
        };
        let mut largest_bits = 0;
        let mut shift = |weight: &mut f32, direction: f32| {
            *weight = settle(*weight * kept - rate * direction);
            largest_bits = largest_bits.max(weight.abs().to_bits());
        };
        let pairs = weights.iter_mut().zip(gradients);
        match optimizer {
            Optimizer::Sgd => pairs.for_each(|(weight, &gradient)| shift(weight, gradient)),
            Optimizer::Momentum => {
                for ((weight, &gradient), mean) in pairs.zip(means) {
                    *mean = settle(MOMENTUM * *mean + gradient);
                    shift(weight, *mean);
                }
            }
            Optimizer::Adam => {
                for (((weight, &gradient), mean), square) in pairs.zip(means).zip(squares) {
                    *mean = settle(MOMENTUM * *mean + gradient);
                    *square = SQUARES_MOMENTUM * *square + (gradient * gradient + NEGLIGIBLE);
                    shift(weight, *mean / (square.sqrt() + epsilon));
                }
            }
        }
        largest_bits < f32::INFINITY.to_bits()
    }
}
