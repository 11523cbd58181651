//! The layers together, from a row to its features or its outputs.

use std::sync::Arc;

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};

use super::hebbian::HebbianWeights;
use super::input::{Pose, Standardizer};
use super::layer::{Layer, Line, RUN};
use super::pass::Pass;
use super::plan::{Plan, Tap};
use super::shape::Shape;
use crate::model::kernel::{self, Matrix};
use crate::random;

/// Writes the outputs of a group of rows.
type Fill<'a> = dyn Fn(&mut Pass, ArrayView2<f32>, ArrayViewMut2<f32>) + Sync + 'a;

/// Rows pass through all layers in groups of at most this many, and of about this many values.
const MAX_GROUP_ROWS: usize = 96;
const GROUP_VALUES: usize = 1 << 17;
/// A dense layer reads all of its weights for each group, which fewer rows would not repay.
const MIN_DENSE_GROUP_ROWS: usize = 48;

/// A copy shares the layers, so it costs next to nothing.
#[derive(Clone)]
pub struct Network {
    pub plan: Arc<Plan>,
    pub standardizer: Option<Standardizer>,
    /// The hidden layers, then the output layer if there is one. A layer whose inputs are still to
    /// be measured has no weights.
    pub layers: Vec<Arc<Layer>>,
    /// For each hidden layer, the weights that a Hebbian rule changes. They are compiled into the layer.
    pub hebbian: Vec<Option<Arc<HebbianWeights>>>,
    /// How many hidden layers can answer.
    pub depth: usize,
    /// Classes × the outputs of the lowest supervised layer, for a rule that is shown labels there.
    pub label_codes: Option<Arc<Matrix>>,
    pub silenced_inputs: Vec<usize>,
}

impl Network {
    /// All weights are 0.
    pub fn blank(plan: Arc<Plan>) -> Self {
        let layers = plan.all_layers().map(|own| match own.hebbian {
            Some(_) => Layer::new(own, Matrix::zeros(0, 0)),
            None => Layer::zeros(own),
        });
        let mut network = Self {
            standardizer: plan
                .posed_image()
                .map(|image| Standardizer::unfitted(image).centring(plan.centres_pixels)),
            layers: layers.map(Arc::new).collect(),
            hebbian: vec![None; plan.layers.len()],
            depth: 0,
            label_codes: None,
            silenced_inputs: Vec::new(),
            plan,
        };
        network.count_ready_layers();
        network
    }

    pub fn drawn(plan: Arc<Plan>, seed: u64) -> Self {
        let mut network = Self::blank(plan.clone());
        let [mut dense, mut filters] =
            ["weights", "filters"].map(|name| random::stream(seed, name));
        for (index, own) in plan.all_layers().enumerate() {
            if own.hebbian.is_some() {
                network.hebbian[index] = Some(Arc::new(HebbianWeights::drawn(own, &mut dense)));
                continue;
            }
            let (fan_in, units) = (own.shape.fan_in(), own.shape.units());
            let (fan_out, random) = match own.shape {
                Shape::Convolution(layer) => (layer.size * layer.size * units, &mut filters),
                Shape::Dense { .. } => (units, &mut dense),
            };
            own.init.draw(
                &mut network.layer_mut(index).weights,
                fan_in,
                fan_out,
                random,
            );
            network.scale_start(index);
        }
        network.label_codes = (plan.rule.draw_label_codes).map(|draw| Arc::new(draw(&plan, seed)));
        network
    }

    /// Some rules need a layer to start with small weights.
    pub fn scale_start(&mut self, index: usize) {
        let (rule, is_output) = (self.plan.rule, index == self.plan.layers.len());
        let is_zero = rule.zeroes_output && is_output && self.plan.has_filters();
        let factor = if is_zero { 0.0 } else { rule.start_scale };
        if factor != 1.0 && self.plan.supervised_layers().contains(&index) {
            let weights = self.layer_mut(index).weights.all_mut();
            weights.iter_mut().for_each(|weight| *weight *= factor);
        }
    }

    pub fn layer_mut(&mut self, index: usize) -> &mut Layer {
        Arc::make_mut(&mut self.layers[index])
    }

    pub fn set_layer(&mut self, index: usize, layer: Layer) {
        self.layers[index] = Arc::new(layer);
        self.count_ready_layers();
    }

    fn count_ready_layers(&mut self) {
        let hidden = self.layers[..self.plan.layers.len()].iter();
        self.depth = hidden.take_while(|layer| layer.weights.rows() > 0).count();
    }

    /// What comes out of the first `depth` layers, in one forward pass.
    pub fn outputs(&self, x: ArrayView2<f32>, depth: usize) -> Array2<f32> {
        let start = |rows| Pass::forward_only(self, depth, rows, 1);
        self.in_groups(
            x,
            [depth, self.plan.width(depth)],
            &start,
            &|pass, x, mut outputs| {
                self.feed(pass, x, Pose::default());
                pass.forward(self, 0..depth);
                outputs.assign(&pass.values(depth));
            },
        )
    }

    /// What a read-out on the first `depth` layers sees.
    pub fn features(&self, x: ArrayView2<f32>, depth: usize) -> Array2<f32> {
        let taps = self.plan.taps(depth);
        let width = taps.iter().map(|tap| tap.width).sum();
        let poses = [false, true].map(|is_mirrored| Pose {
            is_mirrored,
            ..Pose::default()
        });
        let start = |rows| Pass::forward_only(self, depth, rows, 1);
        self.in_groups(x, [depth, width], &start, &|pass, x, mut features| {
            for &pose in &poses[..1 + usize::from(self.plan.mirror)] {
                self.feed(pass, x, pose);
                pass.forward(self, 0..depth);
                add_features(pass, &taps, features.view_mut());
            }
            if self.plan.mirror {
                features *= 0.5;
            }
        })
    }

    /// The network's own answers: probabilities, or a value.
    pub fn answers(&self, x: ArrayView2<f32>) -> Array2<f32> {
        let sizes = [self.plan.layers.len(), self.plan.outputs()];
        self.in_groups(
            x,
            sizes,
            &|rows| self.answering_pass(rows),
            &|pass, x, answers| {
                self.answer(pass, x, answers);
            },
        )
    }

    pub fn answering_pass(&self, rows: usize) -> Pass {
        match self.plan.rule.answer {
            Some(_) => Pass::with_signals(self, rows, 1),
            None => Pass::forward_only(self, self.layers.len(), rows, 1),
        }
    }

    /// Leaves in `pass` the activities that gave the answers.
    pub fn answer(&self, pass: &mut Pass, x: ArrayView2<f32>, mut answers: ArrayViewMut2<f32>) {
        self.feed(pass, x, Pose::default());
        if let Some(answer) = self.plan.rule.answer {
            pass.forward(self, 0..self.plan.supervised_layers().start);
            return answer(self, pass, answers);
        }
        pass.forward(self, 0..self.layers.len());
        answers.assign(&pass.values(self.layers.len()));
        if self.plan.classes.is_some() {
            softmax_rows(answers);
        }
    }

    pub fn feed(&self, pass: &mut Pass, x: ArrayView2<f32>, pose: Pose) {
        let rows = x.rows().into_iter();
        pass.feed(
            self,
            rows.map(|row| row.to_slice().expect("whole rows")),
            || pose,
        );
    }

    /// Fills `width` columns, which start as zeros, for each group of rows. Each thread has one pass.
    fn in_groups(
        &self,
        x: ArrayView2<f32>,
        [depth, width]: [usize; 2],
        start: &(dyn Fn(usize) -> Pass + Sync),
        fill: &Fill,
    ) -> Array2<f32> {
        let (layers, x) = (&self.plan.layers[..depth], x.as_standard_layout());
        let values: usize = (0..=depth).map(|depth| self.plan.width(depth)).sum();
        let has_dense = layers.iter().any(|own| !own.shape.has_filters());
        let fewest = if has_dense { MIN_DENSE_GROUP_ROWS } else { 1 };
        let group = (GROUP_VALUES / values).clamp(fewest, MAX_GROUP_ROWS);
        let work = self.plan.work(depth).saturating_mul(x.nrows());
        let each = x.nrows().div_ceil(kernel::parts(work)).max(1);
        let mut all = Array2::zeros((x.nrows(), width));
        let mut shares = Vec::from_iter(
            x.axis_chunks_iter(Axis(0), each)
                .zip(all.axis_chunks_iter_mut(Axis(0), each)),
        );
        crate::model::algebra::in_parallel(&mut shares, work, |_, (x, filled)| {
            let mut pass = start(group.min(x.nrows()));
            for (x, filled) in x
                .axis_chunks_iter(Axis(0), group)
                .zip(filled.axis_chunks_iter_mut(Axis(0), group))
            {
                fill(&mut pass, x, filled);
            }
        });
        all
    }
}

pub fn softmax_rows(mut scores: ArrayViewMut2<f32>) {
    for row in scores.rows_mut() {
        crate::score::softmax(row.into_slice().expect("whole rows"));
    }
}

fn add_features(pass: &Pass, taps: &[Tap], mut features: ArrayViewMut2<f32>) {
    let mut first = 0;
    for tap in taps {
        let (values, mut own) = (
            pass.values(tap.depth),
            features.slice_mut(s![.., first..first + tap.width]),
        );
        first += tap.width;
        let Some((maps, pooler)) = &tap.regions else {
            own += &values;
            continue;
        };
        let mut padded = vec![0.0; maps.values() + RUN];
        for (values, own) in values.rows().into_iter().zip(own.rows_mut()) {
            padded[..maps.values()].copy_from_slice(values.to_slice().expect("whole rows"));
            let own = own.into_slice().expect("whole rows");
            for row in 0..maps.height {
                let line = Line {
                    values: &padded[row * maps.width * maps.channels..],
                    stride: maps.channels,
                    floor: f32::NEG_INFINITY,
                };
                pooler.add_row(row, line, own);
            }
        }
    }
}
