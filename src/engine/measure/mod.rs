//! What a fit finds out about its trained model, beside its scores. Each measurement is one
//! function that fills its field of the record, if the experiment asks for it. A section in
//! `report/sections` shows it.

mod first_layer;
pub mod importance;
pub mod layers;
mod noise;
mod shuffling;
mod spikes;
mod stages;

use std::ops::Range;

use super::FitRecord;
use super::job::{Halt, Job, Scored, Stop};
use super::training::Training;
use crate::data::{Encoder, Targets};
use crate::score::Predictions;

type Measurement = fn(&Trial, &mut FitRecord) -> Result<(), Halt>;

const ALL: [Measurement; 5] = [
    stages::measure,
    noise::measure,
    importance::measure,
    layers::measure,
    spikes::measure,
];

/// A trained model with its test rows.
pub(super) struct Trial<'a> {
    pub job: Job<'a>,
    pub training: &'a Training,
    /// Positions in the data set.
    pub train_rows: &'a [usize],
    pub test_rows: &'a [usize],
    pub test: &'a Scored,
    pub answers: &'a Predictions,
    pub stop: Stop<'a>,
}

/// A text feature has several inputs, which move together.
fn inputs_of(encoder: &Encoder) -> impl Iterator<Item = Range<usize>> {
    encoder.features.iter().scan(0, |next, feature| {
        *next += feature.coding.width();
        Some(*next - feature.coding.width()..*next)
    })
}

impl Trial<'_> {
    pub fn measure(&self, record: &mut FitRecord) -> Result<(), Halt> {
        ALL.iter().try_for_each(|measure| measure(self, record))
    }

    fn score(&self, answers: &Predictions, truth: &Targets) -> Option<f64> {
        let experiment = self.job.experiment;
        let values = Vec::from_iter((0..truth.len()).map(|row| truth.value(row)));
        (experiment
            .ranking
            .of(answers, truth, experiment.scoring.positive))
        .filter(|_| experiment.ranking.suits(&values))
    }
}
