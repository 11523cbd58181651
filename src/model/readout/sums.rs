//! What a read-out keeps of the rows that pass. None of it depends on their order.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

use super::linear::Scaling;
use crate::data::Targets;
use crate::model::kernel;
use crate::random;

/// About this many rows are kept to fit a temperature on, or fewer if they are very long.
pub const PROBE_ROWS: usize = 750;
const PROBE_VALUES: usize = 1 << 25;

/// With `r` a row's features and `t` its target: `Σ r`, `Σ r²`, `Σ t` and Hebb's `Σ t·rᵀ`.
/// Each row counts as much as its class's weight.
#[derive(Clone)]
pub struct Sums {
    pub rows: usize,
    /// One for each output.
    pub class_weights: Vec<f32>,
    weight: f64,
    /// The widths of the runs of features that come from one layer each.
    groups: Vec<usize>,
    features: Array1<f64>,
    squares: Array1<f64>,
    targets: Array1<f64>,
    products: Array2<f64>,
}

impl Sums {
    /// `class_weights` may be empty.
    pub fn new(groups: Vec<usize>, outputs: usize, class_weights: &[f32]) -> Self {
        let width = groups.iter().sum();
        Self {
            rows: 0,
            class_weights: (0..outputs)
                .map(|output| *class_weights.get(output).unwrap_or(&1.0))
                .collect(),
            weight: 0.0,
            groups,
            features: Array1::zeros(width),
            squares: Array1::zeros(width),
            targets: Array1::zeros(outputs),
            products: Array2::zeros((outputs, width)),
        }
    }

    pub fn add(&mut self, features: ArrayView2<f32>, rows: &[usize], targets: &Targets) {
        self.rows += rows.len();
        for (features, &row) in features.rows().into_iter().zip(rows) {
            let output = targets.class(row);
            let weight = f64::from(self.class_weights[output]);
            let wanted = weight * f64::from(targets.wanted(row, output));
            self.weight += weight;
            self.targets[output] += wanted;
            let [sums, squares, products] = [
                self.features.view_mut(),
                self.squares.view_mut(),
                self.products.row_mut(output),
            ]
            .map(|sums| sums.into_slice().expect("whole rows"));
            let features = features.to_slice().expect("whole rows");
            kernel::vectorized(
                #[inline(always)]
                || {
                    let all = sums.iter_mut().zip(squares).zip(products);
                    for (((sum, square), product), &r) in all.zip(features) {
                        let r = f64::from(r);
                        *sum += weight * r;
                        *square += weight * r * r;
                        *product += wanted * r;
                    }
                },
            );
        }
    }

    /// `Σ t·rᵀ` as outputs × features, and `Σ r`.
    pub fn totals(&self) -> (&Array2<f64>, &Array1<f64>) {
        (&self.products, &self.features)
    }

    /// What all rows weigh together, or 1 if there are none.
    pub fn count(&self) -> f64 {
        if self.rows == 0 { 1.0 } else { self.weight }
    }

    pub fn width(&self) -> usize {
        self.features.len()
    }

    /// Centres every feature, and gives each layer's features a mean variance of 1.
    pub fn scaling(&self) -> Scaling {
        /// A variance this small beside the mean square is only rounding.
        const ROUNDING: f64 = 1e-12;
        let (means, squares) = (&self.features / self.count(), &self.squares / self.count());
        let variances = &squares - means.pow2();
        let (mut factors, mut first) = (Array1::zeros(means.len()), 0);
        for width in &self.groups {
            let group = s![first..first + width];
            let [variance, square] =
                [&variances, &squares].map(|all| all.slice(group).mean().unwrap_or(0.0));
            if variance > (ROUNDING * square).max(1e-60) {
                factors
                    .slice_mut(group)
                    .fill(variance.sqrt().recip() as f32);
            }
            first += width;
        }
        Scaling {
            means: means.mapv(|mean| mean as f32),
            factors,
        }
    }

    /// Each class's share of the rows, or the mean.
    pub fn mean_targets(&self) -> Array1<f32> {
        self.targets.mapv(|sum| (sum / self.count()) as f32)
    }

    /// `Σ r·tᵀ` for scaled features, as features × outputs.
    pub fn scaled_products(&self, scaling: &Scaling) -> Array2<f32> {
        Array2::from_shape_fn((self.width(), self.targets.len()), |(j, output)| {
            let expected = self.targets[output] * self.features[j] / self.count();
            (self.products[[output, j]] - expected) as f32 * scaling.factors[j]
        })
    }
}

/// The features of some rows, chosen by their number and not by when they come.
#[derive(Clone)]
pub struct Kept {
    stride: usize,
    rows: Vec<usize>,
    features: Vec<f32>,
}

impl Kept {
    pub fn all() -> Self {
        Self::every(1)
    }

    /// Enough of so many rows to fit a temperature on.
    pub fn probes(rows: usize, width: usize) -> Self {
        Self::every(
            rows.div_ceil((PROBE_VALUES / width).clamp(1, PROBE_ROWS))
                .max(1),
        )
    }

    fn every(stride: usize) -> Self {
        Self {
            stride,
            rows: Vec::new(),
            features: Vec::new(),
        }
    }

    pub fn offer(&mut self, features: ArrayView2<f32>, rows: &[usize]) {
        for (features, &row) in features.rows().into_iter().zip(rows) {
            if row.is_multiple_of(self.stride) {
                self.rows.push(row);
                self.features
                    .extend_from_slice(features.to_slice().expect("whole rows"));
            }
        }
    }

    /// The rows' numbers, in rising order, and their features.
    pub fn into_sorted(self, width: usize) -> (Vec<usize>, Array2<f32>) {
        let shape = (self.rows.len(), width);
        let features = Array2::from_shape_vec(shape, self.features).expect("whole rows");
        if self.rows.is_sorted() {
            return (self.rows, features);
        }
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by_key(|&i| self.rows[i]);
        let rows = order.iter().map(|&i| self.rows[i]).collect();
        (rows, features.select(Axis(0), &order))
    }
}

/// The positions, among so many kept rows, on which a temperature is fitted.
pub fn probe_positions(kept: usize) -> Vec<usize> {
    random::spread(kept, PROBE_ROWS).collect()
}

/// Rows × outputs: one-hot labels, or values.
pub fn wanted(targets: &Targets) -> Array2<f32> {
    Array2::from_shape_fn((targets.len(), targets.outputs()), |(row, output)| {
        targets.wanted(row, output)
    })
}
