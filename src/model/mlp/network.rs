//! The forward and backward passes. Once a [`Pass`] exists, neither allocates.

use ndarray::{ArrayView2, s};
use rand::RngExt;

use super::activation::Activation;
use super::loss;
use crate::data::Targets;
use crate::model::kernel::{self, Matrix};
use crate::random::Generator;

#[derive(Clone)]
pub struct Network {
    pub layers: Vec<Dense>,
}

#[derive(Clone)]
pub struct Dense {
    /// Inputs × outputs, then a row of biases, which meets an input that is always 1.
    pub weights: Matrix,
    /// The last layer has none.
    pub activation: Option<Activation>,
}

/// The buffers of one batch.
pub struct Pass {
    pub rows: usize,
    /// The input of each layer, then the network's output; each ends in a column of ones.
    pub values: Vec<Matrix>,
    slopes: Vec<Matrix>,
    /// The loss's gradient at each layer's output, before its activation.
    pub errors: Vec<Matrix>,
    /// The weights of every layer but the first, transposed.
    flipped: Vec<Matrix>,
}

impl Dense {
    pub fn inputs(&self) -> usize {
        self.weights.rows() - 1
    }

    pub fn outputs(&self) -> usize {
        self.weights.columns()
    }
}

impl Network {
    pub fn outputs(&self) -> usize {
        self.layers[self.layers.len() - 1].outputs()
    }

    /// `dropout` is the share of hidden units to silence.
    pub fn forward(&self, pass: &mut Pass, mut dropout: Option<(f32, &mut Generator)>) {
        let rows = pass.rows;
        for (i, layer) in self.layers.iter().enumerate() {
            let [input, output] = pass
                .values
                .get_disjoint_mut([i, i + 1])
                .expect("two buffers");
            let (depth, width, stride) = (layer.inputs() + 1, layer.outputs(), output.stride());
            kernel::multiply(
                input.left(),
                &layer.weights,
                depth,
                width,
                output.top_mut(rows),
                stride,
                kernel::parts(rows * depth * width),
            );
            let Some(activation) = layer.activation else {
                continue;
            };
            let slopes = &mut pass.slopes[i];
            kernel::vectorized(
                #[inline(always)]
                || activation.apply(output.top_mut(rows), slopes.top_mut(rows)),
            );
            for (values, slopes) in output.rows_mut(rows).zip(slopes.rows_mut(rows)) {
                values[width] = 1.0;
                let Some((share, random)) = &mut dropout else {
                    continue;
                };
                for (value, slope) in values[..width].iter_mut().zip(slopes) {
                    let factor = if random.random::<f32>() < *share {
                        0.0
                    } else {
                        1.0 / (1.0 - *share)
                    };
                    (*value, *slope) = (*value * factor, *slope * factor);
                }
            }
        }
    }

    /// Carries the last layer's errors back to the first.
    pub fn backward(&self, pass: &mut Pass) {
        let rows = pass.rows;
        for (i, layer) in self.layers.iter().enumerate().skip(1).rev() {
            let (width, depth, flipped) =
                (layer.inputs(), layer.outputs(), &mut pass.flipped[i - 1]);
            layer.weights.transpose_into(flipped);
            let [earlier, later] = pass
                .errors
                .get_disjoint_mut([i - 1, i])
                .expect("two buffers");
            let stride = earlier.stride();
            let earlier = earlier.top_mut(rows);
            kernel::multiply(
                later.left(),
                flipped,
                depth,
                width,
                earlier,
                stride,
                kernel::parts(rows * depth * width),
            );
            let slopes = pass.slopes[i - 1].top(rows);
            kernel::vectorized(
                #[inline(always)]
                || {
                    earlier
                        .iter_mut()
                        .zip(slopes)
                        .for_each(|(error, slope)| *error *= slope)
                },
            );
        }
    }
}

impl Pass {
    pub fn new(network: &Network, rows: usize, learns: bool) -> Self {
        let buffer = |width: usize| Matrix::zeros(rows, width + 1);
        let per_layer = || network.layers.iter().map(|layer| buffer(layer.outputs()));
        let flipped = network.layers[1..]
            .iter()
            .map(|layer| Matrix::zeros(layer.outputs(), layer.inputs()));
        Self {
            rows,
            values: [buffer(network.layers[0].inputs())]
                .into_iter()
                .chain(per_layer())
                .collect(),
            slopes: per_layer().collect(),
            errors: if learns {
                per_layer().collect()
            } else {
                Vec::new()
            },
            flipped: if learns {
                flipped.collect()
            } else {
                Vec::new()
            },
        }
    }

    pub fn feed<'a>(&mut self, rows: impl ExactSizeIterator<Item = &'a [f32]>) {
        self.rows = rows.len();
        for (input, row) in self.values[0].rows_mut(self.rows).zip(rows) {
            input[..row.len()].copy_from_slice(row);
            input[row.len()] = 1.0;
        }
    }

    /// Sets the last layer's errors for the mean loss, and returns the summed loss.
    pub fn loss(&mut self, targets: &Targets, rows: &[usize]) -> f64 {
        let outputs = self.values.last().expect("there is an output");
        let errors = self.errors.last_mut().expect("the pass learns");
        match targets {
            Targets::Classes { labels, .. } => loss::cross_entropy(outputs, errors, labels, rows),
            Targets::Values(values) => loss::squared_error(outputs, errors, values, rows),
        }
    }

    pub fn values(&self, stage: usize) -> ArrayView2<'_, f32> {
        self.values[stage].view().slice_move(s![..self.rows, ..-1])
    }

    pub fn errors(&self, layer: usize) -> ArrayView2<'_, f32> {
        self.errors[layer].view().slice_move(s![..self.rows, ..-1])
    }
}
