//! The read-out `three_factor`: the delta rule, one row at a time.

use ndarray::{Array1, Array2, ArrayView2};

use super::linear::Scaling;
use super::{Linear, Sums};
use crate::data::Targets;
use crate::score::softmax;

/// At first, a row moves its own outputs by this many times their error. A softmax tolerates more.
const CLASS_RATE: f32 = 8.0;
const VALUE_RATE: f32 = 0.5;

pub struct Delta {
    scaling: Scaling,
    /// Outputs × features.
    weights: Array2<f32>,
    biases: Array1<f32>,
    /// As shares of the largest, since a larger step than the usual one would overshoot.
    class_weights: Vec<f32>,
    learned: usize,
    /// The rows over which the rate falls to 0.
    planned: usize,
}

impl Delta {
    /// `sample` gives the features' scale.
    pub fn new(sample: &Sums, outputs: usize, planned: usize) -> Self {
        let largest = sample.class_weights.iter().copied().fold(0.0, f32::max);
        Self {
            scaling: sample.scaling(),
            weights: Array2::zeros((outputs, sample.width())),
            biases: Array1::zeros(outputs),
            class_weights: Vec::from_iter(sample.class_weights.iter().map(|own| own / largest)),
            learned: 0,
            planned,
        }
    }

    pub fn learn(&mut self, features: ArrayView2<f32>, rows: &[usize], targets: &Targets) {
        let (features, width) = (
            self.scaling.apply(features.to_owned()),
            features.ncols() as f32,
        );
        // The bias is the weight of a constant input, which has this share of a usual row's square.
        let constant_square = 0.1 * width;
        let first_rate = targets.classes().map_or(VALUE_RATE, |_| CLASS_RATE);
        for (r, &row) in features.rows().into_iter().zip(rows) {
            let mut outputs = self.weights.dot(&r) + &self.biases;
            if targets.classes().is_some() {
                softmax(outputs.as_slice_mut().expect("a whole row"));
            }
            let left = (1.0 - self.learned as f64 / self.planned as f64).max(0.0) as f32;
            let weight = self.class_weights[targets.class(row)];
            let rate = first_rate * weight * left / (r.dot(&r).max(width) + constant_square);
            for (output, mut weights) in self.weights.rows_mut().into_iter().enumerate() {
                let step = rate * (targets.wanted(row, output) - outputs[output]);
                weights.scaled_add(step, &r);
                self.biases[output] += step * constant_square;
            }
            self.learned += 1;
        }
    }

    pub fn has_learned(&self) -> bool {
        self.learned > 0
    }

    pub fn as_it_stands(&self) -> Linear {
        Linear::new(&self.scaling, self.weights.t(), self.biases.view(), 1.0)
    }
}
