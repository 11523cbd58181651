//! One batch's way through a network. Once a [`Pass`] exists, it allocates nothing.

use std::ops::Range;

use ndarray::{Array2, ArrayView2, s};
use rand::RngExt;

use super::input::Pose;
use super::layer::{Buffers, Use};
use super::network::Network;
use super::optimizer::Direction;
use crate::model::kernel::{self, Matrix};
use crate::random::Generator;

pub struct Pass {
    /// The rows of the batch. A rule that shows each row twice keeps the second showing below them.
    pub rows: usize,
    /// The input of each layer, then the last one's output; each ends in a column of ones.
    pub values: Vec<Matrix>,
    /// For each layer, the slope of its outputs against its sums.
    pub slopes: Vec<Matrix>,
    /// For each layer, what its rule puts where backpropagation has the loss's gradient at the sums.
    pub signals: Vec<Matrix>,
    pub buffers: Vec<Buffers>,
    pub dropout: Option<Dropout>,
}

#[derive(Clone)]
pub struct Dropout {
    pub share: f32,
    pub random: Generator,
}

impl Pass {
    /// For the first `depth` layers, with no signals.
    pub fn forward_only(network: &Network, depth: usize, rows: usize, threads: usize) -> Self {
        Self::new(network, depth..depth, rows, threads)
    }

    /// For all layers, with signals in those that labels reach.
    pub fn with_signals(network: &Network, rows: usize, threads: usize) -> Self {
        Self::new(network, network.plan.supervised_layers(), rows, threads)
    }

    fn new(network: &Network, signalled: Range<usize>, rows: usize, threads: usize) -> Self {
        let (plan, layers) = (&network.plan, 0..signalled.end);
        let height = |layer: usize| match signalled.contains(&layer) {
            true => rows * plan.rule.showings,
            false => rows,
        };
        let output = |layer: usize, rows: usize| {
            Matrix::zeros(rows, network.layers[layer].shape.outputs() + 1)
        };
        let outputs = || layers.clone().map(|layer| output(layer, height(layer)));
        let signals = |layer| output(layer, height(layer) * usize::from(layer >= signalled.start));
        let buffers = |layer: usize| {
            network.layers[layer].buffers(Use {
                rows: if layer > signalled.start {
                    height(layer)
                } else {
                    rows
                },
                threads,
                takes_signals: layer >= signalled.start,
                sends_back: layer > signalled.start,
            })
        };
        Self {
            rows,
            values: [Matrix::zeros(rows, plan.inputs + 1)]
                .into_iter()
                .chain(outputs())
                .collect(),
            slopes: outputs().collect(),
            signals: layers.clone().map(signals).collect(),
            buffers: layers.clone().map(buffers).collect(),
            dropout: None,
        }
    }

    pub fn feed<'a>(
        &mut self,
        network: &Network,
        rows: impl ExactSizeIterator<Item = &'a [f32]>,
        mut pose: impl FnMut() -> Pose,
    ) {
        self.rows = rows.len();
        for (input, row) in self.values[0].rows_mut(self.rows).zip(rows) {
            match &network.standardizer {
                Some(standardizer) => standardizer.show(row, pose(), &mut input[..row.len()]),
                None => input[..row.len()].copy_from_slice(row),
            }
            network.silenced_inputs.iter().for_each(|&i| input[i] = 0.0);
            input[row.len()] = 1.0;
        }
    }

    /// Leaves a layer's sums where its outputs go.
    pub fn sum(&mut self, network: &Network, layer: usize, rows: usize) {
        let [inputs, sums] = self
            .values
            .get_disjoint_mut([layer, layer + 1])
            .expect("two buffers");
        network.layers[layer].sum(inputs, rows, sums, &mut self.buffers[layer]);
    }

    pub fn activate(&mut self, network: &Network, layer: usize, rows: usize) {
        network.layers[layer].activate(&mut self.values[layer + 1], rows, &mut self.slopes[layer]);
    }

    pub fn forward(&mut self, network: &Network, layers: Range<usize>) {
        let hidden = &network.plan.layers;
        for layer in layers {
            self.sum(network, layer, self.rows);
            if layer == hidden.len() {
                continue;
            }
            self.activate(network, layer, self.rows);
            // Dropout spares the maps that other filters read, whose neighbours are much alike.
            let feeds_filters = hidden
                .get(layer + 1)
                .is_some_and(|next| next.shape.has_filters());
            if let Some(dropout) = self.dropout.as_mut().filter(|_| !feeds_filters) {
                let (values, slopes) = (&mut self.values[layer + 1], &mut self.slopes[layer]);
                let width = values.columns() - 1;
                for (values, slopes) in values.rows_mut(self.rows).zip(slopes.rows_mut(self.rows)) {
                    dropout.apply(&mut values[..width], slopes);
                }
            }
        }
    }

    /// Multiplies a layer's signals by its slopes, which takes them from its outputs to its sums.
    pub fn apply_slopes(&mut self, layer: usize) {
        let (signals, slopes) = (
            self.signals[layer].top_mut(self.rows),
            self.slopes[layer].top(self.rows),
        );
        kernel::combine(signals, slopes, |signal, slope| signal * slope);
    }

    /// Gives the layer below this one its signals, through this one's feedback weights.
    pub fn send_back(&mut self, network: &Network, layer: usize) {
        let [below, own] = self
            .signals
            .get_disjoint_mut([layer - 1, layer])
            .expect("two buffers");
        network.layers[layer].send_back(own, self.rows, below, &mut self.buffers[layer]);
        self.apply_slopes(layer - 1);
    }

    /// What a layer's weights move against. Both showings of a row give the lowest supervised
    /// layer the same input, so a rule adds up their signals there.
    pub fn direction(&mut self, network: &Network, layer: usize) -> Direction<'_> {
        let rows = match layer == network.plan.supervised_layers().start {
            true => self.rows,
            false => self.rows * network.plan.rule.showings,
        };
        let factors = [&self.values[layer], &self.signals[layer]];
        network.layers[layer].correlate(factors, rows, &mut self.buffers[layer])
    }

    /// The same as a matrix, whose last row is for the biases.
    pub fn whole_direction(&mut self, network: &Network, layer: usize) -> Array2<f32> {
        match self.direction(network, layer) {
            Direction::Whole(matrix) => matrix.view().to_owned(),
            Direction::Product(inputs, signals, rows) => {
                let inputs = inputs.view().slice_move(s![..rows, ..]);
                inputs.t().dot(&signals.view().slice(s![..rows, ..-1]))
            }
        }
    }

    /// The norm of the same without the biases.
    pub fn direction_norm(&mut self, network: &Network, layer: usize) -> f32 {
        match self.direction(network, layer) {
            Direction::Whole(matrix) => matrix.view().slice(s![..-1, ..]).pow2().sum().sqrt(),
            // ‖AᵀD‖² is the sum of AAᵀ ∘ DDᵀ, which needs no room for the product itself.
            Direction::Product(inputs, signals, rows) => {
                let gram = |matrix: &Matrix| {
                    let wide = matrix.view().slice(s![..rows, ..-1]).mapv(f64::from);
                    wide.dot(&wide.t())
                };
                (gram(inputs) * gram(signals)).sum().max(0.0).sqrt() as f32
            }
        }
    }

    /// What comes out of so many layers.
    pub fn values(&self, depth: usize) -> ArrayView2<'_, f32> {
        self.values[depth].view().slice_move(s![..self.rows, ..-1])
    }

    pub fn signals(&self, layer: usize) -> ArrayView2<'_, f32> {
        self.signals[layer].view().slice_move(s![..self.rows, ..-1])
    }
}

impl Dropout {
    /// Silences a random share of the values and of their slopes, and scales up the others.
    fn apply(&mut self, values: &mut [f32], slopes: &mut [f32]) {
        let scale = 1.0 / (1.0 - self.share);
        for (value, slope) in values.iter_mut().zip(slopes) {
            let factor = scale * f32::from(self.random.random::<f32>() >= self.share);
            (*value, *slope) = (*value * factor, *slope * factor);
        }
    }
}
