//! The weights that a network starts from.

use rand::RngExt;
use rand_distr::StandardNormal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Activation;
use crate::model::kernel::Matrix;
use crate::random::Generator;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Init {
    Auto,
    Xavier,
    He,
    Zeros,
}

impl Init {
    /// What `auto` means before this activation.
    pub fn before(self, activation: Activation) -> Self {
        match self {
            Self::Auto if activation.is_rectifier() => Self::He,
            Self::Auto => Self::Xavier,
            chosen => chosen,
        }
    }

    /// Fills the first `fan_in` rows, which leaves out a row of biases.
    pub fn draw(self, weights: &mut Matrix, fan_in: usize, fan_out: usize, random: &mut Generator) {
        let (sd, bound) = (
            (2.0 / fan_in as f32).sqrt(),
            (6.0 / (fan_in + fan_out) as f32).sqrt(),
        );
        let columns = weights.columns();
        for weight in weights.rows_mut(fan_in).flat_map(|row| &mut row[..columns]) {
            *weight = match self {
                Self::Zeros => 0.0,
                Self::He => sd * random.sample::<f32, _>(StandardNormal),
                Self::Auto | Self::Xavier => bound * (2.0 * random.random::<f32>() - 1.0),
            };
        }
    }
}
