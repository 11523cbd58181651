//! For data with no labels: the linear map that best recovers each row from its features.

use ndarray::{Array1, Array2, ArrayView2, Axis};

use super::Linear;
use super::linear::Scaling;
use crate::model::algebra::{Cholesky, Symmetric};

/// A share of a feature's mean sum of squares. It is only there to keep the system solvable.
const RIDGE: f64 = 1e-3;

/// The sums are taken from the first rows' means, which spares `f32` a difference of large sums.
#[derive(Clone)]
pub struct Reconstruction {
    /// Of the features and of the inputs.
    origins: [Array1<f32>; 2],
    sums: [Array1<f32>; 2],
    gram: Symmetric,
    /// Features × inputs.
    products: Array2<f32>,
    squares: f64,
    rows: usize,
}

impl Reconstruction {
    pub fn new(features: usize, inputs: usize) -> Self {
        let zeros = [features, inputs].map(Array1::zeros);
        Self {
            origins: zeros.clone(),
            sums: zeros,
            gram: Symmetric::zeros(features),
            products: Array2::zeros((features, inputs)),
            squares: 0.0,
            rows: 0,
        }
    }

    pub fn add(&mut self, features: ArrayView2<f32>, x: ArrayView2<f32>) {
        let both = [features.view(), x.view()];
        if self.rows == 0 {
            self.origins = both.map(|own| own.mean_axis(Axis(0)).expect("a batch has rows"));
        }
        let moved = [0, 1].map(|side| &both[side] - &self.origins[side]);
        (0..2).for_each(|side| self.sums[side] += &moved[side].sum_axis(Axis(0)));
        self.gram.add_outer_products(moved[0].view());
        self.products += &moved[0].t().dot(&moved[1]);
        self.squares += f64::from(moved[0].pow2().sum());
        self.rows += x.nrows();
    }

    pub fn solve(mut self) -> Linear {
        let (count, width) = (self.rows.max(1) as f32, self.gram.size());
        let [features, inputs] = self.sums.each_ref().map(|sums| sums / count);
        (self.gram).change(|i, j, sum| sum - count * features[i] * features[j]);
        let expected = &self.sums[0].view().insert_axis(Axis(1)) * &inputs;
        let ridge = (RIDGE * self.squares / width as f64).max(1e-20);
        let mut cholesky = Cholesky::new(self.gram, ridge, (self.products - expected).view());
        while !cholesky.is_done() {
            cholesky.step();
        }
        let scaling = Scaling {
            means: features + &self.origins[0],
            factors: Array1::ones(width),
        };
        let weights = cholesky.finish(cholesky.half_solved().view());
        Linear::new(
            &scaling,
            weights.view(),
            (inputs + &self.origins[1]).view(),
            1.0,
        )
    }
}

/// The length of each row, as a column.
pub fn lengths(rows: Array2<f32>) -> Array2<f32> {
    rows.pow2().sum_axis(Axis(1)).sqrt().insert_axis(Axis(1))
}
