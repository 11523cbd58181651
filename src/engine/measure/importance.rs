//! Permutation importance: how much worse a model does with one feature shuffled among the test rows.

use std::ops::Range;

use ndarray::{ArrayView1, Axis};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::shuffling::Shuffler;
use super::{Trial, inputs_of};
use crate::data::{Coding, Targets, split};
use crate::engine::FitRecord;
use crate::engine::job::Halt;
use crate::random;

pub(super) fn measure(trial: &Trial, record: &mut FitRecord) -> Result<(), Halt> {
    if trial.job.experiment.scoring.importance {
        record.importance = trial.importances()?;
    }
    Ok(())
}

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

pub fn shuffles(rows: usize) -> usize {
    (ANSWERS_PER_FEATURE / rows.max(1)).clamp(SHUFFLES.start, SHUFFLES.end)
}

fn excess(input: ArrayView1<f32>, truth: &Targets, sizes: &[usize]) -> Vec<f32> {
    let (mut excess, mean) = (vec![0.0; sizes.len()], input.mean().unwrap_or(0.0));
    for (row, value) in input.iter().enumerate() {
        excess[truth.class(row)] += (value - mean) / sizes[truth.class(row)] as f32;
    }
    excess
}

impl Trial<'_> {
    /// Empty if the rows are too few.
    fn importances(&self) -> Result<Vec<FeatureImportance>, Halt> {
        let answers = self.answers;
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
