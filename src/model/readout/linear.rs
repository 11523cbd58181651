//! A finished linear read-out.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, aview1};

use crate::error::Result;
use crate::model::cells::temperature;
use crate::model::kernel::Matrix;
use crate::model::{Tensors, algebra};

pub struct Linear {
    /// Features × outputs.
    pub weights: Matrix,
    biases: Array1<f32>,
    /// One over the temperature; for regression, a slope.
    gain: f32,
}

/// How features are centred and scaled before a read-out learns from them.
pub struct Scaling {
    pub means: Array1<f32>,
    pub factors: Array1<f32>,
}

impl Scaling {
    pub fn none(features: usize) -> Self {
        Self {
            means: Array1::zeros(features),
            factors: Array1::ones(features),
        }
    }

    pub fn apply(&self, mut features: Array2<f32>) -> Array2<f32> {
        features -= &self.means;
        features * &self.factors
    }
}

impl Linear {
    /// `weights` and `biases` are for scaled features.
    pub fn new(
        scaling: &Scaling,
        weights: ArrayView2<f32>,
        biases: ArrayView1<f32>,
        gain: f32,
    ) -> Self {
        let weights = &weights * &scaling.factors.view().insert_axis(Axis(1));
        Self {
            biases: &biases - scaling.means.dot(&weights),
            weights: algebra::to_matrix(weights.view()),
            gain,
        }
    }

    pub fn sums(&self, features: ArrayView2<f32>) -> Array2<f32> {
        algebra::product(features, &self.weights) + &self.biases
    }

    /// Probabilities, or a value.
    pub fn answer(&self, features: ArrayView2<f32>) -> Array2<f32> {
        let mut outputs = self.sums(features);
        for row in outputs.rows_mut() {
            temperature::apply(row.into_slice().expect("whole rows"), self.gain, &[]);
        }
        outputs
    }

    pub fn save(&self, tensors: &mut Tensors) {
        tensors.put("readout.weight", self.weights.view());
        tensors.put("readout.bias", self.biases.view());
        tensors.put("readout.gain", aview1(&[self.gain]));
    }

    pub fn load(features: usize, outputs: usize, tensors: &Tensors) -> Result<Self> {
        Ok(Self {
            weights: algebra::to_matrix(
                tensors.matrix("readout.weight", features, outputs)?.view(),
            ),
            biases: tensors.vector("readout.bias", outputs)?.into(),
            gain: tensors.vector("readout.gain", 1)?[0],
        })
    }
}
