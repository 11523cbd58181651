//! What a measurement yields: tables for every format, a CSV file, and pictures for the screen and
//! for print. Each section says nothing of a run that lacks its measurement.

mod formulas;
mod importance;
pub mod layers;
mod noise;
mod spikes;
mod stages;

use super::Run;
use super::details::Detail;
use super::plot::Picture;

pub trait Section: Sync {
    fn tables(&self, run: &Run) -> Vec<Detail>;

    /// The whole of what the tables may show only in part, under one of [`CSV_NAMES`].
    fn csv(&self, _run: &Run) -> Option<(&'static str, String)> {
        None
    }

    /// Of these models.
    fn pictures(&self, _run: &Run, _models: &[usize]) -> Vec<Picture> {
        Vec::new()
    }
}

pub const ALL: [&dyn Section; 6] = [
    &formulas::Formulas,
    &stages::Stages,
    &noise::Noise,
    &importance::Importance,
    &layers::Layers,
    &spikes::Spikes,
];

pub const CSV_NAMES: [&str; 4] = ["stages.csv", "noise.csv", "importance.csv", "layers.csv"];

pub fn pictures(run: &Run, models: &[usize]) -> Vec<Picture> {
    ALL.iter()
        .flat_map(|section| section.pictures(run, models))
        .collect()
}

fn number(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
