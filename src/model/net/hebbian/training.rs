//! Training one Hebbian layer: measuring its inputs, then learning from them. No label reaches it.

use std::collections::HashMap;
use std::sync::Arc;

use ndarray::{Array1, Array2, ArrayView2, Axis, concatenate};
use rand::RngExt;

use super::budget::{Budget, rows_at_once};
use super::plasticity::Plasticity;
use super::weights::Inputs;
use super::whitening::{self, Estimate, Whitening};
use super::{HebbianPlan, HebbianWeights};
use crate::model::Health;
use crate::model::net::layer::Contrast;
use crate::model::net::network::Network;
use crate::model::net::plan::{LayerPlan, Plan};
use crate::model::net::shape::Shape;
use crate::random::{self, Generator};
use crate::words::{Message, message};

/// The patches on which the units' gains are set.
const GAIN_PATCHES: usize = 1_024;
/// The rate rises over this share of the updates, so that no early patch decides a filter.
const WARM_UP: f32 = 0.5;
/// Beyond this, squares of weights overflow.
const MAX_WEIGHT: f32 = 1e14;

pub struct LayerTraining {
    index: usize,
    plan: LayerPlan,
    hebbian: HebbianPlan,
    budget: Budget,
    random: Generator,
    /// The mean pixel, for a layer that sees pixels.
    level: f32,
    sample: Vec<Array2<f32>>,
    estimate: Option<(Option<Contrast>, Estimate)>,
    /// Some patches, which become `x` once the whitening is known.
    gain_sample: Array2<f32>,
    /// What the layers below gave for rows that will come again.
    cache: HashMap<usize, Array1<f32>>,
    /// Absent from a control.
    plasticity: Option<Plasticity>,
    /// The weights before the last call that learned a single batch, and that batch.
    last_batch: Option<(Arc<HebbianWeights>, Array2<f32>)>,
    /// The rule's α when it is at its highest.
    peak_rate: f32,
    /// The share of that rate at which it goes on after the planned updates.
    late_share: f32,
    updates: usize,
    planned_updates: usize,
    compiled_updates: usize,
}

fn weights_of(network: &mut Network, index: usize) -> &mut HebbianWeights {
    Arc::make_mut(
        network.hebbian[index]
            .as_mut()
            .expect("the layer has Hebbian weights"),
    )
}

impl LayerTraining {
    pub fn new(plan: &Plan, index: usize, seed: u64) -> Self {
        let own = plan.layers[index];
        Self {
            index,
            plan: own,
            hebbian: own.hebbian.expect("only such a layer is measured"),
            budget: Budget::new(plan, index),
            random: random::stream(random::derive(seed, "layer", index), "patches"),
            level: 0.0,
            sample: Vec::new(),
            estimate: None,
            gain_sample: Array2::zeros((0, 0)),
            cache: HashMap::new(),
            plasticity: (plan.formulas[index].hebbian.clone()).map(|rule| {
                Plasticity::new(
                    rule,
                    own.activation,
                    own.hebbian.is_some_and(|own| own.is_literal),
                )
            }),
            last_batch: None,
            peak_rate: 0.0,
            late_share: if plan.is_stream { 0.1 } else { 0.0 },
            updates: 0,
            planned_updates: 0,
            compiled_updates: 0,
        }
    }

    /// One step of measuring the layer's inputs on `rows` of `x`.
    pub fn measure(
        &mut self,
        step: usize,
        network: &mut Network,
        x: ArrayView2<f32>,
        rows: &[usize],
    ) {
        let Some(iteration) = step.checked_sub(self.budget.sampling_steps()) else {
            return self.take_sample(step, network, x, rows);
        };
        if iteration == 0 {
            self.start_estimate();
        }
        match self.estimate.take() {
            Some((contrast, mut estimate)) if iteration < whitening::ITERATIONS => {
                estimate.iterate();
                self.estimate = Some((contrast, estimate));
            }
            Some((contrast, estimate)) => {
                let (mut whitening, strongest) = estimate.finish(self.hebbian.whitening_floor);
                if self.hebbian.is_literal {
                    whitening = Whitening::none(self.hebbian.axes);
                }
                let rule = self.plasticity.as_ref().map(|own| &*own.rule);
                self.gain_sample = whitening.apply(std::mem::take(&mut self.gain_sample));
                weights_of(network, self.index).adopt(
                    Inputs {
                        contrast,
                        whitening,
                    },
                    rule,
                );
                let rows = if network.plan.keep_learning {
                    x.nrows()
                } else {
                    rows.len()
                };
                self.plan_rate(strongest, rows);
                self.compile(network);
            }
            None => {}
        }
    }

    fn take_sample(&mut self, step: usize, network: &Network, x: ArrayView2<f32>, rows: &[usize]) {
        let Budget {
            sample_rows,
            sample_rows_per_step,
            ..
        } = self.budget;
        let chosen = random::spread(rows.len(), sample_rows).map(|i| rows[i]);
        let chosen: Vec<_> = chosen
            .skip(step * sample_rows_per_step)
            .take(sample_rows_per_step)
            .collect();
        let inputs = network.outputs(x.select(Axis(0), &chosen).view(), self.index);
        if step == 0 && self.hebbian.has_contrast {
            let sum = inputs.fold(0.0, |sum, &value| sum + f64::from(value));
            self.level = (sum / inputs.len() as f64) as f32;
        }
        let patches = self.cut_patches(inputs, self.level, self.budget.sample_patches_per_row);
        self.sample.push(patches);
    }

    fn start_estimate(&mut self) {
        let pieces = std::mem::take(&mut self.sample);
        let pieces: Vec<_> = pieces.iter().map(|piece| piece.view()).collect();
        let mut sample = concatenate(Axis(0), &pieces).expect("patches have one length");
        let contrast =
            (self.hebbian.has_contrast).then(|| Contrast::fit(self.level, sample.view()));
        if let Some(contrast) = &contrast {
            contrast.normalise(&mut sample);
        }
        let some: Vec<_> = random::spread(sample.nrows(), GAIN_PATCHES).collect();
        self.gain_sample = sample.select(Axis(0), &some);
        // Without whitening, only the strongest component matters: it limits the rate.
        let components = self
            .hebbian
            .whitening_floor
            .map_or(1, |_| self.hebbian.components);
        self.estimate = Some((
            contrast,
            Estimate::new(sample, components, &mut self.random),
        ));
    }

    /// Divides the rate by about the largest eigenvalue of `Σ x·xᵀ` over the patches that one unit
    /// learns from in a batch. A rate of 1 is then near the edge of stability for any data.
    fn plan_rate(&mut self, strongest: f32, rows: usize) {
        let (Some(Plasticity { rule, .. }), budget) = (&self.plasticity, self.budget) else {
            return;
        };
        self.planned_updates = budget.updates(rows);
        let batch = (budget.batch_rows.min(rows) * budget.patches_per_row) as f32;
        let (units, axes) = (self.plan.shape.units() as f32, self.hebbian.axes as f32);
        let each = match () {
            _ if rule.competes() => batch / units,
            // A unit subtracts what others explain, and more units than axes explain each patch
            // several times over.
            _ if rule.reads_other_weights() => batch * (units / axes).max(1.0),
            _ => batch,
        };
        let usual =
            || super::default_rate(rule, &self.hebbian, self.plan.shape, self.planned_updates);
        let rate = self.plan.hebbian_rate.unwrap_or_else(usual);
        self.peak_rate = if self.hebbian.is_literal {
            rate
        } else {
            rate / (each * strongest + axes)
        };
    }

    /// So many patches from each row of `inputs`, at random positions.
    fn cut_patches(&mut self, mut inputs: Array2<f32>, level: f32, per_row: usize) -> Array2<f32> {
        let Shape::Convolution(layer) = self.plan.shape else {
            return inputs;
        };
        inputs -= level;
        let mut patches = Array2::zeros((inputs.nrows() * per_row, layer.patch().values()));
        for (i, patch) in patches.rows_mut().into_iter().enumerate() {
            layer.copy_patch(
                inputs.row(i / per_row).to_slice().expect("whole rows"),
                self.random.random_range(0..layer.positions()),
                patch.into_slice().expect("whole rows"),
            );
        }
        patches
    }

    pub fn learn(&mut self, network: &mut Network, x: ArrayView2<f32>, rows: &[usize]) {
        let Budget {
            batch_rows,
            patches_per_row,
            ..
        } = self.budget;
        let at_once = rows_at_once(&network.plan, self.index).next_multiple_of(batch_rows);
        let mut before = network.hebbian[self.index]
            .clone()
            .filter(|_| rows.len() <= batch_rows);
        for rows in rows.chunks(at_once) {
            let inputs = self.inputs(network, x, rows);
            let layer = weights_of(network, self.index);
            for batch in inputs.axis_chunks_iter(Axis(0), batch_rows) {
                let prepare = layer.inputs.as_ref().expect("measuring comes first");
                let patches = self.cut_patches(batch.to_owned(), prepare.level(), patches_per_row);
                let (x, rate) = (prepare.apply(patches), self.rate());
                (self.plasticity.as_mut().expect("it learns")).update(layer, x.view(), rate);
                self.last_batch = before.take().map(|before| (before, x));
                self.updates += 1;
            }
        }
    }

    /// What the layers below give for `rows`. Working it out in every epoch would take most of the
    /// time.
    fn inputs(&mut self, network: &Network, x: ArrayView2<f32>, rows: &[usize]) -> Array2<f32> {
        let is_new = |row: &usize| !self.cache.contains_key(row);
        let new: Vec<usize> = rows.iter().copied().filter(is_new).collect();
        let fresh = network.outputs(x.select(Axis(0), &new).view(), self.index);
        let room = self.budget.cached_rows - self.cache.len();
        let mut answers = new.iter().zip(fresh.rows());
        let kept = answers.by_ref().take(room);
        (self.cache).extend(kept.map(|(&row, values)| (row, values.to_owned())));
        if new.len() == rows.len() {
            return fresh;
        }
        let mut inputs = Array2::zeros((rows.len(), fresh.ncols()));
        for (row, mut inputs) in rows.iter().zip(inputs.rows_mut()) {
            match self.cache.get(row) {
                Some(values) => inputs.assign(values),
                None => inputs.assign(&answers.next().expect("the rest are fresh").1),
            }
        }
        inputs
    }

    /// Whether it can go on learning while the layers above it do.
    pub fn goes_on(&self) -> bool {
        self.hebbian.learns && self.hebbian.is_kept
    }

    /// In a stream, learns from one more batch of rows that will not come again.
    pub fn learn_on(&mut self, network: &mut Network, x: ArrayView2<f32>) {
        (self.cache, self.budget.cached_rows) = (HashMap::new(), 0);
        self.learn(network, x, &Vec::from_iter(0..x.nrows()));
        self.catch_up(network);
    }

    /// Rises from 0 to its peak and falls back, in straight lines.
    fn rate(&self) -> f32 {
        if self.hebbian.is_literal {
            return self.peak_rate;
        }
        if self.updates >= self.planned_updates {
            return self.peak_rate * self.late_share;
        }
        let done = (self.updates as f32 + 0.5) / self.planned_updates as f32;
        self.peak_rate
            * (done / WARM_UP)
                .min((1.0 - done) / (1.0 - WARM_UP))
                .max(0.0)
    }

    /// The last batch, in the rule's own terms.
    pub fn explain(&self) -> Message {
        let layer = self.index + 1;
        match self.plasticity.as_ref().zip(self.last_batch.as_ref()) {
            Some((plasticity, (before, x))) => {
                message!(
                    "step-hebbian",
                    layer,
                    rule = plasticity.worked_example(before, x.view())
                )
            }
            None => crate::model::PhaseKind::Features(self.index).name(),
        }
    }

    pub fn health(&self, network: &Network) -> Health {
        let own = network.hebbian[self.index]
            .as_ref()
            .expect("it is learning");
        let mut all = (own.weights.iter().chain(own.lateral.iter().flatten()))
            .chain(own.thresholds.iter().flatten());
        if all.all(|weight| weight.abs() < MAX_WEIGHT) {
            return Health::Learning;
        }
        let cause = self
            .plasticity
            .as_ref()
            .and_then(|own| own.rule.likely_fault());
        Health::Diverged(message!("net-weights-grew", layer = self.index + 1).with_remedy(cause))
    }

    /// Brings the layer's answers up to date, and says whether they were not.
    pub fn catch_up(&mut self, network: &mut Network) -> bool {
        let is_behind = self.compiled_updates < self.updates;
        if is_behind {
            self.compile(network);
        }
        is_behind
    }

    fn compile(&mut self, network: &mut Network) {
        weights_of(network, self.index).level_gains(self.gain_sample.view());
        let layer = weights_of(network, self.index).compile(&self.plan);
        network.set_layer(self.index, layer.expect("its inputs were measured"));
        self.compiled_updates = self.updates;
    }

    /// Gives a layer that the optimiser takes over to the optimiser.
    pub fn hand_over(&self, network: &mut Network) {
        if !self.hebbian.is_kept {
            network.hebbian[self.index] = None;
            network.scale_start(self.index);
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Axis;
    use serde_json::json;

    use super::LayerTraining;
    use crate::model::net::tests::{stripes, trained};

    #[test]
    fn cached_inputs_are_those_of_the_layers_below() {
        let data = stripes(8, 1);
        let keys = json!({"hebbnet": {"layers": [{"filters": 3}, {"units": 2}], "epochs": 2}});
        let network = trained(keys, &data).network;
        let mut training = LayerTraining::new(&network.plan, 1, 1);
        training.budget.cached_rows = 3;
        for rows in [&[4, 1][..], &[7, 1, 0, 4, 2], &[2, 7], &[4]] {
            let wanted = network.outputs(data.x.select(Axis(0), rows).view(), 1);
            assert_eq!(training.inputs(&network, data.x.view(), rows), wanted);
        }
    }
}
