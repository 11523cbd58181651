//! One batch's update of a layer, by the formulas of its rule.

use std::sync::Arc;

use ndarray::{Array2, ArrayView2, ArrayViewMut1, Axis};

use super::HebbianWeights;
use crate::model::formula::{Batch, Expr, Formulas, Function, Update};
use crate::model::kernel;
use crate::model::net::layer::{Activation, Lateral};
use crate::text;

pub struct Plasticity {
    pub rule: Arc<Formulas>,
    activation: Activation,
    forward: Option<Update>,
    lateral: Option<Update>,
    uses_activities: bool,
    /// The rate is lowered for a batch in which one far outlier would make a decay overshoot.
    limits_rate: bool,
    rows_seen: usize,
}

pub fn activities(activation: Activation, mut sums: Array2<f32>) -> Array2<f32> {
    let values = sums.as_slice_memory_order_mut().expect("it is owned");
    let mut slopes = vec![0.0; values.len()];
    kernel::vectorized(
        #[inline(always)]
        || activation.apply(values, &mut slopes),
    );
    sums
}

pub fn set_length_to_one(mut weights: ArrayViewMut1<f32>) {
    let length = weights.dot(&weights).sqrt();
    weights *= length.max(f32::MIN_POSITIVE).recip();
}

impl Plasticity {
    pub fn new(rule: Arc<Formulas>, activation: Activation, is_literal: bool) -> Self {
        Self {
            activation,
            forward: rule.update("dw"),
            lateral: rule.update("lateral"),
            uses_activities: rule.uses("y") || rule.uses("y_other"),
            limits_rate: !is_literal && !rule.spec.normalize && rule.spec.max_length.is_none(),
            rows_seen: 0,
            rule,
        }
    }

    /// `u`, and `y` if the rule has use for it.
    fn respond(&self, layer: &HebbianWeights, x: ArrayView2<f32>) -> [Array2<f32>; 2] {
        let mut u = Array2::zeros((x.nrows(), layer.weights.nrows()));
        ndarray::linalg::general_mat_mul(1.0, &x, &layer.weights.t(), 0.0, &mut u);
        if !self.uses_activities {
            return [u, Array2::zeros((1, 1))];
        }
        let mut sums = layer
            .thresholds
            .as_ref()
            .map_or(u.clone(), |thresholds| &u - thresholds);
        if let Some(lateral) = layer.lateral.as_ref().filter(|_| !self.rule.spec.clamped) {
            let lateral = Lateral::new(lateral, false);
            for sums in sums.rows_mut() {
                lateral.settle(sums.into_slice().expect("whole rows"), self.activation);
            }
        }
        [u, activities(self.activation, sums)]
    }

    fn batch<'a>(
        &self,
        layer: &'a Array2<f32>,
        x: ArrayView2<'a, f32>,
        [u, y]: &'a [Array2<f32>; 2],
    ) -> Batch<'a> {
        Batch {
            rows: x.nrows(),
            of_units: vec![("u", u.view()), ("y", y.view())],
            of_inputs: vec![("x", x), ("y_other", y.view())],
            numbers: vec![
                ("units", layer.nrows() as f32),
                ("inputs", layer.ncols() as f32),
                ("t", self.rows_seen as f32),
            ],
            weights: ("w", layer.view()),
        }
    }

    /// Learns from the rows of `x`. All formulas see the layer as it was, and the traces as the
    /// batch has left them.
    pub fn update(&mut self, layer: &mut HebbianWeights, x: ArrayView2<f32>, rate: f32) {
        let (rule, responses) = (&*self.rule, self.respond(layer, x));
        let mut batch = self.batch(&layer.weights, x.view(), &responses);
        layer.traces.follow(rule, &batch);
        layer.traces.add_to(rule, &mut batch);
        if let (Some(formula), Some(thresholds)) =
            (rule.formula("threshold"), &mut layer.thresholds)
        {
            let means = batch.by_row().of(formula).mean_axis(Axis(0));
            thresholds.scaled_add(rate * x.nrows() as f32, &means.expect("a batch has rows"));
        }
        if let (Some(update), Some(lateral)) = (&self.lateral, &mut layer.lateral) {
            let change = update.change(&batch.with_weights("m", lateral.view()));
            change.add_to(lateral, rate);
            rule.spec.lateral_bounds.apply(lateral);
            lateral.diag_mut().fill(0.0);
        }
        if let Some(update) = &self.forward {
            let change = update.change(&batch);
            let most = change.strongest_decay.abs().recip();
            let is_changed = change.add_to(
                &mut layer.weights,
                if self.limits_rate {
                    rate.min(most)
                } else {
                    rate
                },
            );
            self.constrain(&mut layer.weights, &is_changed);
        }
        self.rows_seen += x.nrows();
    }

    fn constrain(&self, weights: &mut Array2<f32>, is_changed: &[bool]) {
        let spec = &self.rule.spec;
        spec.bounds.apply(weights);
        if !spec.normalize && spec.max_length.is_none() {
            return;
        }
        for (mut unit, _) in weights
            .rows_mut()
            .into_iter()
            .zip(is_changed)
            .filter(|own| *own.1)
        {
            if spec.normalize {
                set_length_to_one(unit.view_mut());
            }
            if let Some(excess) = spec
                .max_length
                .map(|most| unit.dot(&unit).sqrt() / most as f32)
                && excess > 1.0
            {
                unit /= excess;
            }
        }
    }

    /// The first formula, and the same with the numbers of the first row of `x` put in, for the
    /// weight that this row changes most. `layer` is as it was before the batch.
    pub fn worked_example(&self, layer: &HebbianWeights, x: ArrayView2<f32>) -> String {
        let (rule, responses) = (&*self.rule, self.respond(layer, x));
        let (mut batch, mut traces) = (
            self.batch(&layer.weights, x.view(), &responses),
            layer.traces.clone(),
        );
        traces.follow(rule, &batch);
        traces.add_to(rule, &mut batch);
        let (key, _) = rule.spec.written().next().expect("a rule has a formula");
        if let Some(lateral) = layer.lateral.as_ref().filter(|_| key == "lateral") {
            batch = batch.with_weights("m", lateral.view());
        }
        let (values, formula) = (
            batch.by_weight(0),
            rule.formula(key).expect("it is written"),
        );
        let changes = values.of(formula);
        let largest = changes
            .indexed_iter()
            .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        let ((unit, input), _) = largest.expect("a layer has weights");
        let number = |part: &Expr| {
            let all = values.of(part);
            text::tick(all[[unit.min(all.nrows() - 1), input.min(all.ncols() - 1)]].into())
        };
        let is_one_value = |part: &Expr| match part {
            Expr::Call(function, _) => Function::spans_layer(*function),
            part => matches!(part, Expr::Name(_)),
        };
        let filled = formula.written(&|part| is_one_value(part).then(|| number(part)));
        format!("{key} = {formula} = {filled} = {}", number(formula))
    }
}
