//! A formula that uses the error `e`. The model's feedback brings each unit its signal, and the
//! optimiser follows the formula in place of inputs × signal. A bias is a weight whose `x` is 1.

use std::sync::Arc;

use ndarray::{Array2, s};

use crate::model::formula::{Batch, Formulas, Update};
use crate::model::kernel::Matrix;
use crate::model::net::hebbian::{Traces, activities};
use crate::model::net::layer::Layer;
use crate::model::net::network::Network;
use crate::model::net::pass::Pass;

pub struct ErrorFormula {
    rule: Arc<Formulas>,
    update: Update,
    traces: Traces,
    rows_seen: usize,
    /// What the weights move against, laid out as they are.
    pub direction: Matrix,
}

impl ErrorFormula {
    pub fn new(rule: Arc<Formulas>, layer: &Layer) -> Option<Self> {
        let (inputs, units) = (layer.weights.rows(), layer.weights.columns());
        Some(Self {
            update: rule.update("dw")?,
            traces: Traces::new(&rule, units, inputs),
            rows_seen: 0,
            direction: Matrix::zeros(inputs, units),
            rule,
        })
    }

    /// Works out `direction` from the signals that `pass` holds for the layer.
    pub fn find(&mut self, network: &Network, pass: &mut Pass, index: usize) {
        let (layer, rows) = (&network.layers[index], pass.rows);
        let weights = layer.weights.view().t().as_standard_layout().into_owned();
        let mut sum = Array2::zeros(weights.dim());
        let factors = [&pass.values[index], &pass.signals[index]];
        layer.visit_patches(
            factors,
            rows,
            &mut pass.buffers[index],
            &mut |x, signals| {
                let (u, e) = (x.dot(&weights.t()), &signals * -(rows as f32));
                let y = activities(layer.activation, u.clone());
                let mut batch = Batch {
                    rows: x.nrows(),
                    of_units: vec![("u", u.view()), ("y", y.view()), ("e", e.view())],
                    of_inputs: vec![("x", x.view())],
                    numbers: vec![
                        ("units", weights.nrows() as f32),
                        ("inputs", layer.shape.fan_in() as f32),
                        ("t", self.rows_seen as f32),
                    ],
                    weights: ("w", weights.view()),
                };
                self.traces.follow(&self.rule, &batch);
                self.traces.add_to(&self.rule, &mut batch);
                self.update
                    .change(&batch)
                    .add_to(&mut sum, -(rows as f32).recip());
            },
        );
        self.direction.view_mut().assign(&sum.t());
        self.rows_seen += rows;
    }

    /// Biases have no bounds.
    pub fn keep_within_bounds(&self, weights: &mut Matrix) {
        let [min, max] = self.rule.spec.bounds.or([f32::NEG_INFINITY, f32::INFINITY]);
        (weights.view_mut().slice_mut(s![..-1, ..])).mapv_inplace(|weight| weight.clamp(min, max));
    }
}
