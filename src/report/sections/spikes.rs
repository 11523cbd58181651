//! The spikes that a spiking model takes to answer a row.

use super::Section;
use crate::report::details::{Detail, detail, row};
use crate::report::table::headings;
use crate::report::{Run, Summary};
use crate::words::message;

pub struct Spikes;

impl Run {
    /// For a test row: those of the inputs, and those of the neurons.
    pub fn spikes(&self, model: usize) -> Option<[f64; 2]> {
        let mean = |side: usize| {
            Summary::of(
                self.finished(model)
                    .filter_map(|fit| Some(fit.spikes?[side])),
            )
            .mean
        };
        Some([mean(0)?, mean(1)?])
    }
}

impl Section for Spikes {
    fn tables(&self, run: &Run) -> Vec<Detail> {
        let line = |model| {
            Some(row(
                run.name(model),
                run.spikes(model)?.map(|mean| format!("{mean:.1}")),
            ))
        };
        let headings = headings([
            "heading-model",
            "heading-input-spikes",
            "heading-layer-spikes",
        ])
        .to_vec();
        Vec::from_iter(detail(
            message!("spikes-title"),
            1,
            [headings].into_iter().chain(run.models().filter_map(line)),
        ))
    }
}
