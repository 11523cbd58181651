//! The settings with every default filled in for one problem.

use super::SpikingSettings;
use super::synapses::Rule;
use crate::model::readout::{ReadOutKind, ReadOutPlan};
use crate::model::settings::Settings;
use crate::model::{Cost, Outline, Problem};
use crate::words::message;

/// A neuron's threshold and its weights need about this many rows to settle.
const ROWS_PER_NEURON: usize = 150;
/// By default, a table gets about this many inputs, within the bounds on each feature's.
const TABLE_INPUTS: usize = 512;
/// One neuron's step takes about as long as this many multiply-adds in a matrix product.
const WORK_PER_STEP: usize = 40;

pub struct Plan {
    pub settings: SpikingSettings,
    /// `None` is the control.
    pub rule: Option<Rule>,
    pub features: usize,
    /// `None` for images, whose pixels each drive one input.
    pub inputs_per_feature: Option<usize>,
    pub inputs: usize,
    pub neurons: usize,
    pub steps: usize,
    pub epochs: usize,
    /// The training rows that have labels, and all of them.
    pub rows: usize,
    pub all_rows: usize,
    pub read_out: ReadOutPlan,
}

impl Plan {
    pub fn new(settings: &SpikingSettings, problem: &Problem, rows: usize) -> Self {
        let all_rows = (rows + problem.unlabelled_rows).max(1);
        let neurons = settings
            .neurons
            .unwrap_or((2 * all_rows.isqrt()).clamp(20, 400));
        let usual = (TABLE_INPUTS / problem.inputs).clamp(2, 8);
        let inputs_per_feature =
            (problem.image.is_none()).then_some(settings.inputs_per_feature.unwrap_or(usual));
        let kind = if problem.has_target {
            settings.readout
        } else {
            ReadOutKind::Decorrelated
        };
        let mut read_out = ReadOutPlan::new(kind, vec![neurons], problem);
        read_out.choose_ridges(None, false, None);
        read_out.memory = settings.memory;
        Self {
            rule: settings
                .formulas()
                .pop()
                .map(|(_, rule)| Rule::new(rule, settings.dt as f32)),
            features: problem.inputs,
            inputs_per_feature,
            inputs: problem.inputs * inputs_per_feature.unwrap_or(1),
            neurons,
            steps: (settings.duration / settings.dt).round() as usize,
            epochs: (settings.epochs)
                .unwrap_or(((ROWS_PER_NEURON * neurons + all_rows / 2) / all_rows).max(1)),
            rows,
            all_rows,
            read_out,
            settings: settings.clone(),
        }
    }

    pub fn work_per_row(&self) -> usize {
        self.steps * (self.neurons + 64) * WORK_PER_STEP
    }

    pub fn outline(&self) -> Outline {
        let read_out = self.read_out.outline(self.rows);
        let parameters =
            (self.inputs + 1) * self.neurons + 2 * self.features + read_out.cost.parameters;
        let cost = Cost {
            work_per_row: self.work_per_row(),
            ..Cost::dense(parameters)
        };
        Outline {
            shape: message!(
                "shape-spiking",
                inputs = self.inputs,
                neurons = self.neurons
            ),
            cost,
            grows: false,
            training_bytes: read_out.training_bytes + 2 * cost.bytes,
            training_work: self.work_per_row() as f64
                * (self.epochs as f64 * self.all_rows as f64 + self.rows as f64),
        }
    }
}
