//! The optimisers. Each is applied to a few rows of the gradient while they are still in the
//! cache, so a whole gradient is never stored.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MlpSettings;
use super::network::{Network, Pass};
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

pub struct Stepper {
    optimizer: Optimizer,
    rate: f32,
    decay: f32,
    /// Adam's two momenta, to the power of the steps taken.
    fading: [f64; 2],
    layers: Vec<Memory>,
    pub all_finite: bool,
}

struct Memory {
    means: Matrix,
    squares: Matrix,
    /// Room for a tile of the gradient, once per thread.
    tiles: Vec<Matrix>,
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
    pub fn new(settings: &MlpSettings, network: &Network, batch: usize) -> Self {
        let memory = |weights: &Matrix| {
            let (rows, columns) = (weights.rows(), weights.columns());
            let moment = |index| {
                Matrix::zeros(
                    if index < settings.optimizer.moments() {
                        rows
                    } else {
                        0
                    },
                    columns,
                )
            };
            let tiles = vec![
                Matrix::zeros(rows.min(TILE_ROWS), columns);
                kernel::parts(batch * rows * columns)
            ];
            Memory {
                means: moment(0),
                squares: moment(1),
                tiles,
            }
        };
        Self {
            optimizer: settings.optimizer,
            rate: settings.learning_rate as f32,
            decay: settings.weight_decay as f32,
            fading: [1.0; 2],
            layers: network
                .layers
                .iter()
                .map(|layer| memory(&layer.weights))
                .collect(),
            all_finite: true,
        }
    }

    pub fn step(&mut self, network: &mut Network, pass: &Pass) {
        let mut update = Update {
            optimizer: self.optimizer,
            rate: self.rate,
            kept: 1.0 - self.rate * self.decay,
            epsilon: EPSILON,
        };
        if self.optimizer == Optimizer::Adam {
            // Adam's moments are kept as plain decaying sums. Their usual factors and the bias
            // corrections fold into two constants.
            self.fading =
                [self.fading[0] * 0.9, self.fading[1] * 0.999].map(|power| power.max(1e-30));
            let root = ((1.0 - self.fading[1]) / 0.001).sqrt();
            update.rate *= (0.1 * root / (1.0 - self.fading[0])) as f32;
            update.epsilon *= root as f32;
        }
        for (i, (layer, memory)) in network.layers.iter_mut().zip(&mut self.layers).enumerate() {
            let gradient = Gradient {
                inputs: pass.values[i].transposed(),
                errors: &pass.errors[i],
                batch: pass.rows,
                bias_row: layer.inputs(),
            };
            let rows = Rows([
                layer.weights.all_mut(),
                memory.means.all_mut(),
                memory.squares.all_mut(),
            ]);
            self.all_finite &= descend(update, gradient, rows, &mut memory.tiles);
        }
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
        let (weights, biases) = current.split(decayed);
        finite &= kernel::vectorized(
            #[inline(always)]
            || {
                update.apply(weights, &tile[..decayed])
                    & Update {
                        kept: 1.0,
                        ..update
                    }
                    .apply(biases, &tile[decayed..])
            },
        );
    }
    finite
}

impl Update {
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
