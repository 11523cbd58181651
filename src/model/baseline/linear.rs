//! Multinomial logistic regression and ridge regression, with scikit-learn's objectives.

use ndarray::{Array2, ArrayView2, Axis, aview1, s};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lbfgs::Lbfgs;
use crate::data::Samples;
use crate::error::{Result, fail};
use crate::limits;
use crate::model::settings::Settings;
use crate::model::{
    Cost, ErrorSignal, Health, Inside, Layers, Learner, Learning, Needs, Neuron, Outline, Part,
    PartKind, Phase, Problem, Source, Tensors,
};
use crate::score::{Predictions, softmax};
use crate::words::Message;

const MAX_ITERATIONS: usize = 500;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LinearSettings {
    /// The penalty on squared weights: scikit-learn's 1/C, or alpha.
    pub l2: f64,
}

impl Default for LinearSettings {
    fn default() -> Self {
        Self { l2: 1.0 }
    }
}

#[derive(Clone)]
struct Linear {
    l2: f64,
    /// Inputs × outputs, then a row of intercepts.
    weights: Array2<f64>,
    /// Empty if all classes count alike.
    class_weights: Vec<f32>,
    solver: Lbfgs,
    improving: bool,
}

impl LinearSettings {
    fn with_weights(&self, weights: Array2<f64>) -> Box<dyn Learner> {
        Box::new(Linear {
            l2: self.l2,
            weights,
            class_weights: Vec::new(),
            solver: Lbfgs::default(),
            improving: true,
        })
    }
}

impl Settings for LinearSettings {
    fn check(&self, problem: &Problem) -> Result<()> {
        if !(0.0..=1e30).contains(&self.l2) {
            fail!("l2" => "l2-out-of-range");
        }
        limits::PARAMETERS.check(self.outline(problem, 0).cost.parameters)
    }

    fn schedule(&self, _: &Problem, _: usize) -> Vec<Phase> {
        vec![Phase::epochs(MAX_ITERATIONS, None)]
    }

    fn learning(&self, _: &Problem, _: usize) -> Learning {
        Learning {
            error_signal: ErrorSignal::Readout,
            passes: MAX_ITERATIONS,
            ..Learning::ONE_PASS
        }
        .needing(Needs::NONE)
    }

    fn can_weigh_classes(&self) -> bool {
        true
    }

    fn outline(&self, problem: &Problem, rows: usize) -> Outline {
        let parameters = (problem.inputs + 1) * problem.outputs();
        Outline {
            shape: Message::verbatim(format!("{} → {}", problem.inputs, problem.outputs())),
            cost: Cost::dense(parameters),
            grows: false,
            training_bytes: 200 * parameters,
            training_work: 2.0 * (parameters * MAX_ITERATIONS) as f64 * rows as f64,
        }
    }

    fn build(&self, problem: &Problem, _: usize, _: u64) -> Result<Box<dyn Learner>> {
        Ok(self.with_weights(Array2::zeros((problem.inputs + 1, problem.outputs()))))
    }

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
        let mut weights = tensors.matrix("weight", problem.inputs, problem.outputs())?;
        weights
            .push_row(aview1(&tensors.vector("bias", problem.outputs())?))
            .expect("equal widths");
        Ok(self.with_weights(weights))
    }
}

fn outputs(weights: &Array2<f64>, x: &Array2<f64>) -> Array2<f64> {
    x.dot(&weights.slice(s![..-1, ..])) + weights.row(x.ncols())
}

/// The mean loss with its penalty, and its gradient.
fn objective(
    weights: &Array2<f64>,
    data: &Samples,
    l2: f64,
    class_weights: &[f32],
) -> (f64, Array2<f64>) {
    // With two classes scikit-learn penalises one vector, the difference of the two here.
    let l2 = if data.y.classes() == Some(2) {
        2.0 * l2
    } else {
        l2
    };
    let mut gradient = weights * l2;
    gradient.row_mut(data.x.ncols()).fill(0.0);
    let mut loss = 0.5 * (&gradient * weights).sum();
    let block = (65_536 / data.x.ncols()).clamp(16, 1_024);
    for (number, x) in data.x.axis_chunks_iter(Axis(0), block).enumerate() {
        let x = x.mapv(f64::from);
        let mut errors = outputs(weights, &x);
        for (mut error, row) in errors.rows_mut().into_iter().zip(number * block..) {
            let output = data.y.class(row);
            if data.y.classes().is_some() {
                let weight = class_weights.get(output).map_or(1.0, |&own| f64::from(own));
                let largest = error.fold(f64::MIN, |largest, &logit| largest.max(logit));
                loss += weight * (largest - error[output]);
                error.mapv_inplace(|logit| (logit - largest).exp());
                let sum = error.sum();
                loss += weight * sum.ln();
                error /= sum / weight;
                error[output] -= weight;
            } else {
                error[0] -= f64::from(data.y.value(row));
                loss += 0.5 * error[0] * error[0];
            }
        }
        ndarray::linalg::general_mat_mul(
            1.0,
            &x.t(),
            &errors,
            1.0,
            &mut gradient.slice_mut(s![..-1, ..]),
        );
        gradient
            .row_mut(x.ncols())
            .scaled_add(1.0, &errors.sum_axis(Axis(0)));
    }
    (loss / data.rows() as f64, gradient / data.rows() as f64)
}

impl Layers for Linear {
    fn parts(&self) -> Vec<Part<'_>> {
        let weights = self
            .weights
            .slice(s![..-1, ..])
            .mapv(|weight| weight as f32);
        vec![Part {
            name: Part::dense_name(weights.nrows(), weights.ncols()),
            kind: PartKind::Dense(Source::Inputs),
            weights: weights.into(),
            parameters: self.weights.len(),
        }]
    }

    fn neuron(&self, _: usize, unit: usize) -> Option<Neuron> {
        Some(Neuron {
            bias: *self.weights.slice(s![-1, ..]).get(unit)? as f32,
            activation: None,
        })
    }

    fn silenced(&self, units: &[[usize; 2]]) -> Option<Box<dyn Learner>> {
        let mut weights = self.weights.clone();
        for &[_, input] in units {
            (input + 1 < weights.nrows()).then(|| weights.row_mut(input).fill(0.0))?;
        }
        Some(LinearSettings { l2: self.l2 }.with_weights(weights))
    }
}

impl Learner for Linear {
    fn weigh_classes(&mut self, weights: &[f32]) {
        self.class_weights = weights.to_vec();
    }

    fn learn(&mut self, data: &Samples, _all_rows: &[usize]) {
        self.improving = self.solver.step(&mut self.weights, |weights| {
            objective(weights, data, self.l2, &self.class_weights)
        });
    }

    fn end_epoch(&mut self) -> Health {
        if self.improving {
            Health::Learning
        } else {
            Health::Converged
        }
    }

    fn predict(&self, x: ArrayView2<f32>) -> Predictions {
        let mut answers = outputs(&self.weights, &x.mapv(f64::from))
            .as_standard_layout()
            .mapv(|output| output as f32);
        if answers.ncols() > 1 {
            answers
                .rows_mut()
                .into_iter()
                .for_each(|row| softmax(row.into_slice().expect("whole rows")));
        }
        Predictions::covered(answers)
    }

    fn cost(&self) -> Cost {
        Cost::dense(self.weights.len())
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Layers(self)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        LinearSettings { l2: self.l2 }.with_weights(self.weights.clone())
    }

    fn save(&self) -> Tensors {
        let mut tensors = Tensors::default();
        tensors.put("weight", self.weights.slice(s![..-1, ..]));
        tensors.put("bias", self.weights.slice(s![-1, ..]));
        tensors
    }
}
