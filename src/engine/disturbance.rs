//! Scoring a trained model on spoiled test rows: under noise, and with one feature shuffled.

use std::ops::Range;

use ndarray::{Array2, ArrayView1, Axis, s};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::job::{Halt, Job, Scored, Stop};
use super::shuffling::Shuffler;
use super::training::Training;
use crate::data::profile::Moments;
use crate::data::{Coding, Encoder, Targets, split};
use crate::model::rows_at_once;
use crate::random;
use crate::score::Predictions;

/// Each feature is shuffled until about this many rows have been answered, within `SHUFFLES`.
const ANSWERS_PER_FEATURE: usize = 2_000;
const SHUFFLES: Range<usize> = 2..5;
/// More test rows are sampled down to this.
pub const MAX_ROWS: usize = 4_000;
/// Among fewer rows, shuffling changes too little to say anything.
const MIN_ROWS: usize = 5;
/// Past this many features times classes, a fit's file would outgrow the data.
const MAX_BY_CLASS: usize = 1 << 20;

/// How much worse the model does without one feature.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FeatureImportance {
    pub feature: String,
    /// The loss in the ranking metric, for each shuffle.
    pub losses: Vec<f32>,
    /// For each class, the fall in the probability that its own rows get for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_class: Vec<Option<f32>>,
    /// For each class, its rows' mean input less that of all rows. Empty for a text feature.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excess: Vec<f32>,
}

/// A trained model with its test rows.
pub struct Trial<'a> {
    pub job: Job<'a>,
    pub training: &'a Training,
    pub test: &'a Scored,
    pub stop: Stop<'a>,
}

pub fn shuffles(rows: usize) -> usize {
    (ANSWERS_PER_FEATURE / rows.max(1)).clamp(SHUFFLES.start, SHUFFLES.end)
}

/// A text feature has several inputs, which move together.
fn inputs_of(encoder: &Encoder) -> impl Iterator<Item = Range<usize>> {
    encoder.features.iter().scan(0, |next, feature| {
        *next += feature.coding.width();
        Some(*next - feature.coding.width()..*next)
    })
}

fn excess(input: ArrayView1<f32>, truth: &Targets, sizes: &[usize]) -> Vec<f32> {
    let (mut excess, mean) = (vec![0.0; sizes.len()], input.mean().unwrap_or(0.0));
    for (row, value) in input.iter().enumerate() {
        excess[truth.class(row)] += (value - mean) / sizes[truth.class(row)] as f32;
    }
    excess
}

impl Trial<'_> {
    fn score(&self, answers: &Predictions, truth: &Targets) -> Option<f64> {
        let experiment = self.job.experiment;
        let values = Vec::from_iter((0..truth.len()).map(|row| truth.value(row)));
        (experiment
            .ranking
            .of(answers, truth, experiment.scoring.positive))
        .filter(|_| experiment.ranking.suits(&values))
    }

    /// Each input's standard deviation in training. Pixels share one, and categories get no noise.
    fn spreads(&self) -> Vec<f32> {
        let (encoder, x) = (&self.training.encoder, &self.training.data.samples.x);
        if encoder.image.is_some() {
            return vec![Moments::of(x.iter().copied()).sd() as f32; x.ncols()];
        }
        let mut spreads = x.std_axis(Axis(0), 0.0);
        for (feature, inputs) in encoder.features.iter().zip(inputs_of(encoder)) {
            if matches!(feature.coding, Coding::Text { .. }) {
                spreads.slice_mut(s![inputs]).fill(0.0);
            }
        }
        spreads.to_vec()
    }

    /// The ranking metric at each level. One draw of noise serves all levels.
    pub fn under_noise(&self) -> Result<Vec<Option<f64>>, Halt> {
        let (levels, x) = (&self.job.experiment.scoring.noise, &self.test.samples.x);
        if levels.is_empty() {
            return Ok(Vec::new());
        }
        let (spreads, mut random) = (self.spreads(), random::stream(self.job.seed, "noise"));
        let mut answers = vec![Predictions::empty(self.test.truth.outputs()); levels.len()];
        for rows in x.axis_chunks_iter(Axis(0), rows_at_once(x.ncols())) {
            let noise = Array2::from_shape_fn(rows.dim(), |(_, input)| {
                spreads[input] * random.sample::<f32, _>(StandardNormal)
            });
            for (answers, &level) in answers.iter_mut().zip(levels) {
                let noisy = &rows + &noise * level as f32;
                answers.extend(self.training.answer(noisy.view(), self.stop)?);
            }
        }
        Ok(Vec::from_iter(
            answers.iter().map(|own| self.score(own, &self.test.truth)),
        ))
    }

    /// Permutation importance. Empty if the rows are too few for it.
    pub fn importances(&self, answers: &Predictions) -> Result<Vec<FeatureImportance>, Halt> {
        let mut random = random::stream(self.job.seed, "importance");
        let all = Vec::from_iter(0..answers.rows());
        let rows =
            split::take_stratified(&self.test.truth, &all, all.len().min(MAX_ROWS), &mut random)
                .test;
        let (x, truth) = (
            self.test.samples.x.select(Axis(0), &rows),
            self.test.truth.select(&rows),
        );
        let encoder = &self.training.encoder;
        let mut shuffler = Shuffler::new(self.training, self.stop, x, answers.select(&rows))?;
        let Some(whole) = self
            .score(&shuffler.answers, &truth)
            .filter(|_| rows.len() >= MIN_ROWS)
        else {
            return Ok(Vec::new());
        };
        let count = shuffles(rows.len());
        let shuffle = |_| {
            let mut order = Vec::from_iter(0..rows.len());
            order.shuffle(&mut random);
            order
        };
        let orders: Vec<Vec<usize>> = (0..count).map(shuffle).collect();
        let classes = (truth.classes())
            .filter(|classes| classes * encoder.features.len() <= MAX_BY_CLASS)
            .unwrap_or(0);
        let sizes = truth.class_sizes(0..rows.len());
        let mut importances = Vec::new();
        for (feature, inputs) in encoder.features.iter().zip(inputs_of(encoder)) {
            let (mut losses, mut falls) = (Vec::new(), vec![0.0; classes]);
            for order in &orders {
                let shuffled = shuffler.shuffled(inputs.clone(), order)?;
                let score = self.score(&shuffled, &truth).unwrap_or(whole);
                losses.push(self.job.experiment.ranking.merit(whole - score) as f32);
                for row in (0..rows.len()).filter(|_| classes > 0) {
                    let own = [row, truth.class(row)];
                    falls[own[1]] += shuffler.answers.outputs[own] - shuffled.outputs[own];
                }
            }
            let mean =
                |(fall, &size): (f32, &usize)| (size > 0).then(|| fall / (size * count) as f32);
            importances.push(FeatureImportance {
                feature: feature.name.clone(),
                excess: match feature.coding {
                    Coding::Number { .. } if classes > 0 => {
                        excess(shuffler.x.column(inputs.start), &truth, &sizes)
                    }
                    _ => Vec::new(),
                },
                losses,
                by_class: falls.into_iter().zip(&sizes).map(mean).collect(),
            });
        }
        Ok(importances)
    }
}
