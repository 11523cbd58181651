//! Read-outs for a stream. They answer after every row, and their memory may fade.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, s};

use super::delta::Delta;
use super::linear::Scaling;
use super::{Linear, ReadOut, ReadOutKind, ReadOutPlan, Sums, votes};
use crate::data::Targets;
use crate::model::kernel;
use crate::score::softmax;

/// The temperature moves by at most about this share for one row.
const GAIN_RATE: f32 = 0.05;

pub struct Online {
    scaling: Scaling,
    /// The share of all that was learned that outlasts one more row.
    kept: f64,
    gain: f32,
    /// Features × outputs, then a row of biases.
    weights: Array2<f32>,
    state: State,
}

enum State {
    LeastSquares(LeastSquares),
    /// Outputs × features, the rows of each class, and whether the features vote.
    Means(Array2<f64>, Array1<f64>, bool),
    Delta(Delta),
}

/// Recursive least squares, which gives after each row what ridge regression on all rows so far would.
struct LeastSquares {
    /// Of the features' correlations, with the ridge added.
    inverse: Array2<f64>,
    /// Outputs × features. The last feature is constant, and large enough that the ridge spares it.
    weights: Array2<f64>,
    ridge: f64,
    /// Fading takes the ridge too. It is given back to one feature after another, or the inverse would
    /// grow without bound in the directions that recent rows lack.
    next_restored: usize,
}

impl LeastSquares {
    fn constant(&self) -> f64 {
        30.0 * self.ridge.sqrt()
    }

    fn learn(&mut self, features: ArrayView1<f32>, wanted: Array1<f64>, kept: f64) {
        let features = Array1::from_iter(
            features
                .iter()
                .map(|&r| f64::from(r))
                .chain([self.constant()]),
        );
        let (size, direction) = (features.len(), self.inverse.dot(&features));
        let errors = wanted - self.weights.dot(&features);
        self.correct(errors, kept + direction.dot(&features), direction, kept);
        if kept < 1.0 {
            let (feature, weight) = (self.next_restored, (1.0 - kept) * self.ridge * size as f64);
            let direction = self.inverse.row(feature).to_owned();
            self.correct(
                -&self.weights.column(feature),
                weight.recip() + direction[feature],
                direction,
                1.0,
            );
            self.next_restored = (feature + 1) % size;
        }
    }

    /// The Sherman–Morrison formula. Scaling both factors alike keeps the inverse exactly symmetric.
    fn correct(&mut self, errors: Array1<f64>, divisor: f64, direction: Array1<f64>, kept: f64) {
        for (mut weights, error) in self.weights.rows_mut().into_iter().zip(errors) {
            weights.scaled_add(error / divisor, &direction);
        }
        let (direction, growth) = ((direction / divisor.sqrt()).to_vec(), kept.recip());
        let inverse = self.inverse.as_slice_mut().expect("a standard layout");
        kernel::vectorized(
            #[inline(always)]
            || {
                for (row, own) in inverse.chunks_exact_mut(direction.len()).zip(&direction) {
                    (row.iter_mut().zip(&direction))
                        .for_each(|(value, other)| *value = (*value - own * other) * growth);
                }
            },
        );
    }
}

impl Online {
    /// `sample` gives the features' scale.
    pub fn new(plan: &ReadOutPlan, sample: ArrayView2<f32>) -> Self {
        let (width, outputs, rows) = (
            plan.features(),
            plan.outputs(),
            Vec::from_iter(0..sample.nrows()),
        );
        let mut sums = Sums::new(plan.groups.clone(), outputs, &[]);
        sums.add(sample, &rows, &Targets::Values(vec![0.0; rows.len()]));
        let (has_votes, ridge) = (
            plan.kind == ReadOutKind::Votes,
            plan.ridges.first().unwrap_or(&1.0) * width as f64,
        );
        Self {
            scaling: if has_votes {
                Scaling::none(width)
            } else {
                sums.scaling()
            },
            kept: plan
                .memory
                .map_or(1.0, |rows| 1.0 - 1.0 / (rows + 1) as f64),
            gain: if plan.kind == ReadOutKind::Hebb {
                4.0 / width as f32
            } else {
                4.0
            },
            weights: Array2::zeros((width + 1, outputs)),
            state: match plan.kind {
                ReadOutKind::Decorrelated => State::LeastSquares(LeastSquares {
                    inverse: Array2::eye(width + 1) / ridge,
                    weights: Array2::zeros((outputs, width + 1)),
                    ridge,
                    next_restored: 0,
                }),
                ReadOutKind::ThreeFactor => State::Delta(Delta::new(&sums, outputs, usize::MAX)),
                _ => State::Means(
                    Array2::zeros((outputs, width)),
                    Array1::zeros(outputs),
                    has_votes,
                ),
            },
        }
    }

    /// Learns the rows in order, and lets `read_out` answer with the result.
    pub fn learn(&mut self, read_out: &mut ReadOut, features: ArrayView2<f32>, targets: &Targets) {
        if let State::Delta(delta) = &mut self.state {
            delta.learn(features, &Vec::from_iter(0..targets.len()), targets);
            return read_out.set_linear(Some(delta.as_it_stands()));
        }
        for (row, features) in self
            .scaling
            .apply(features.to_owned())
            .rows()
            .into_iter()
            .enumerate()
        {
            if targets.classes().is_some() {
                self.adjust_gain(features, targets.class(row));
            }
            self.learn_one(features, targets, row);
        }
        let (weights, gain) = (
            self.weights.slice(s![..-1, ..]),
            targets.classes().map_or(1.0, |_| self.gain),
        );
        read_out.set_linear(Some(Linear::new(
            &self.scaling,
            weights,
            self.weights.slice(s![-1, ..]),
            gain,
        )));
    }

    /// One step down the log loss of an answer that was given before the row was learned.
    fn adjust_gain(&mut self, features: ArrayView1<f32>, class: usize) {
        let scores = (features.dot(&self.weights.slice(s![..-1, ..]))
            + self.weights.slice(s![-1, ..]))
            * self.gain;
        let mut probabilities = scores.to_vec();
        softmax(&mut probabilities);
        let slope = scores.dot(&Array1::from(probabilities)) - scores[class];
        self.gain *= (-GAIN_RATE * slope.clamp(-1.0, 3.0)).exp();
    }

    fn learn_one(&mut self, features: ArrayView1<f32>, targets: &Targets, row: usize) {
        let (mut weights, mut biases) = self.weights.view_mut().split_at(Axis(0), features.len());
        match &mut self.state {
            State::LeastSquares(own) => {
                let wanted = Array1::from_shape_fn(targets.outputs(), |output| {
                    targets.wanted(row, output).into()
                });
                own.learn(features, wanted, self.kept);
                biases.zip_mut_with(&own.weights.slice(s![.., -1]), |bias, weight| {
                    *bias = (weight * own.constant()) as f32
                });
                weights.zip_mut_with(&own.weights.slice(s![.., ..-1]).t(), |copy, &weight| {
                    *copy = weight as f32
                });
            }
            State::Means(totals, sizes, has_votes) => {
                *totals *= self.kept;
                *sizes *= self.kept;
                let class = targets.class(row);
                totals
                    .row_mut(class)
                    .zip_mut_with(&features, |total, &r| *total += f64::from(r));
                sizes[class] += 1.0;
                if *has_votes {
                    return weights.assign(&votes::shares(totals, sizes));
                }
                for (class, &size) in sizes.iter().enumerate() {
                    let mean = totals
                        .row(class)
                        .mapv(|total| (total / size.max(1e-30)) as f32);
                    weights.column_mut(class).assign(&mean);
                    // A class that was never seen must never win.
                    biases[[0, class]] = if size > 0.0 {
                        -0.5 * mean.dot(&mean)
                    } else {
                        -1e3 * mean.len() as f32
                    };
                }
            }
            State::Delta(_) => {}
        }
    }
}
