//! One model on one set of training rows, and the ways in which it can end without a result.

use crate::config::{Experiment, ModelPlan};
use crate::data::split::Split;
use crate::data::{Encoder, Samples, Targets};
use crate::random;
use crate::words::{Message, message};

/// Says whether to set the work aside.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why a fit ended without a model.
#[derive(Debug, Clone)]
pub enum Halt {
    Cancelled,
    Diverged(Message),
    Failed(Message),
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub experiment: &'a Experiment,
    pub model: &'a ModelPlan,
    pub seed: u64,
}

/// Encoded rows, and their targets in the target's own units.
pub struct Scored {
    pub samples: Samples,
    pub truth: Targets,
}

impl<'a> Job<'a> {
    /// A fit's seed follows from the experiment's seed and the split alone.
    pub fn new(experiment: &'a Experiment, id: super::FitId) -> Self {
        Self {
            experiment,
            model: &experiment.models[id.model],
            seed: random::derive(experiment.seed, "fit", id.split),
        }
    }

    /// Splits training rows into those to learn from and those to validate on.
    pub fn hold_back(&self, rows: &[usize]) -> Result<Split, Halt> {
        self.hold_back_for("validation", rows)
    }

    pub fn hold_back_for(&self, purpose: &str, rows: &[usize]) -> Result<Split, Halt> {
        let experiment = self.experiment;
        let split = experiment.splitter().hold_out(
            rows,
            experiment.validation_fraction,
            &mut random::stream(self.seed, purpose),
        );
        match split.train.is_empty() || split.test.is_empty() {
            true => Err(Halt::Failed(message!("too-few-to-hold-back"))),
            false => Ok(split),
        }
    }

    pub fn fit_encoder(&self, rows: &[usize]) -> Encoder {
        let (data, encoding) = (&self.experiment.data, &self.model.encoding);
        let inputs = self.model.method.inputs();
        Encoder::fit(data, encoding, rows, self.experiment.stages, inputs)
    }

    pub fn encode(&self, encoder: &Encoder, rows: &[usize]) -> Scored {
        Scored {
            samples: encoder.samples(&self.experiment.data, rows),
            truth: self.experiment.data.targets.select(rows),
        }
    }
}
