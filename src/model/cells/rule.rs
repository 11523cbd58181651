//! The five rules. Each says, for one row, how much every active neuron's weight to each output
//! changes.

use ndarray::Array2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::score::softmax_for_learning;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    #[default]
    Hebb,
    Oja,
    Covariance,
    Bcm,
    ThreeFactor,
}

impl Rule {
    pub fn formula(self) -> &'static str {
        match self {
            Self::Hebb => "Δw = α·t·r",
            Self::Oja => "Δw = α·t·r − β·t²·w",
            Self::Covariance => "Δw = α·(t − Σt/n)·r",
            Self::Bcm => "Δw = α·t·(t − θ)·r",
            Self::ThreeFactor => "Δw = α·(t − p)·r",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Constants {
    pub rule: Rule,
    pub rate: f32,
    pub beta: f64,
    pub tau: f64,
}

/// What a rule remembers about one output neuron.
#[derive(Clone, Copy)]
pub struct Output {
    /// The sum of its clamped values: a class's rows.
    pub total: f64,
    /// Its true weights are the stored ones times this, which makes Oja's decay one multiplication.
    pub scale: f64,
    /// The weight that a neuron would have if every row had reached it, in units of the rate.
    mass: f64,
    threshold: f64,
}

#[derive(Clone)]
pub struct Plasticity {
    pub constants: Constants,
    pub outputs: Vec<Output>,
    pub rows: f64,
}

impl Plasticity {
    pub fn new(constants: Constants, outputs: usize) -> Self {
        Self {
            constants,
            outputs: vec![
                Output {
                    total: 0.0,
                    scale: 1.0,
                    mass: 0.0,
                    threshold: 0.0
                };
                outputs
            ],
            rows: 0.0,
        }
    }

    /// Counts a row whose `output` is clamped to `wanted`, and every other output to 0.
    #[inline]
    pub fn observe(&mut self, output: usize, wanted: f32) {
        self.rows += 1.0;
        self.outputs[output].total += f64::from(wanted);
    }

    /// Writes the change per unit of activity, before the rate. For `three_factor`, `signal`
    /// arrives holding the network's outputs.
    pub fn signal(&mut self, output: usize, wanted: f32, signal: &mut [f32]) {
        let Constants {
            rule, beta, tau, ..
        } = self.constants;
        if rule != Rule::ThreeFactor {
            signal.fill(0.0);
        }
        let own = &mut self.outputs[output];
        match rule {
            Rule::Hebb => signal[output] = wanted,
            Rule::Oja => {
                own.scale *= 1.0 - beta;
                own.mass = own.mass * (1.0 - beta) + 1.0;
                signal[output] = (1.0 / own.scale) as f32;
            }
            Rule::Covariance => {
                signal
                    .iter_mut()
                    .zip(&self.outputs)
                    .for_each(|(signal, own)| *signal = -(own.total / self.rows) as f32);
                signal[output] += 1.0;
            }
            Rule::Bcm => {
                own.mass += 1.0 - own.threshold;
                signal[output] = (1.0 - own.threshold) as f32;
                for (j, other) in self.outputs.iter_mut().enumerate() {
                    other.threshold += (f64::from(j == output) - other.threshold) / tau;
                }
            }
            Rule::ThreeFactor => {
                if signal.len() > 1 {
                    softmax_for_learning(signal);
                }
                signal.iter_mut().for_each(|signal| *signal = -*signal);
                signal[output] += wanted;
            }
        }
    }

    /// `(a, b)` such that `a × stored weight + b × visits` estimates how many of a cell's visits
    /// came from the class. Under Hebb's rule it is exact.
    pub fn count_factors(&self, output: usize) -> (f32, f32) {
        let own = self.outputs[output];
        let (per_weight, per_visit) = match self.constants.rule {
            Rule::Oja | Rule::Bcm if own.mass > 0.0 => (own.scale * own.total / own.mass, 0.0),
            Rule::Covariance => (1.0, own.total / self.rows.max(1.0)),
            _ => (1.0, 0.0),
        };
        (per_weight as f32 / self.constants.rate, per_visit as f32)
    }

    pub fn to_matrix(&self) -> Array2<f64> {
        Array2::from(
            self.outputs
                .iter()
                .map(|own| [self.rows, own.total, own.scale, own.mass, own.threshold])
                .collect::<Vec<_>>(),
        )
    }

    pub fn from_matrix(constants: Constants, matrix: &Array2<f64>) -> Self {
        let outputs = matrix.rows().into_iter().map(|row| Output {
            total: row[1],
            scale: row[2],
            mass: row[3],
            threshold: row[4],
        });
        Self {
            constants,
            outputs: outputs.collect(),
            rows: matrix[[0, 0]],
        }
    }
}
