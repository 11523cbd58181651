//! A layer of spiking neurons that learns from the timing of spikes, without labels.

mod coding;
mod inside;
mod layer;
mod plan;
mod settings;
mod simulation;
mod synapses;
#[cfg(test)]
mod tests;
mod training;

use std::sync::Arc;

use ndarray::{Array2, ArrayView2, Axis, aview1};

use self::layer::Layer;
use self::plan::Plan;
pub use self::settings::SpikingSettings;
use self::training::Training;
use super::readout::ReadOut;
use super::{Cost, Explanation, Health, Inside, Learner, Reasons, Tensors};
use crate::data::{Encoder, Samples};
use crate::error::Result;
use crate::score::Predictions;
use crate::words::message;

/// Whether there is a linear read-out, and whether a read-out of cells has learned.
const PROGRESS: &str = "progress";

struct Spiking {
    model: Model,
    /// Absent from a snapshot or a loaded model.
    training: Option<Training>,
}

#[derive(Clone)]
struct Model {
    layer: Arc<Layer>,
    read_out: ReadOut,
    /// The neurons whose spikes the read-out does not hear.
    silenced: Vec<usize>,
}

impl Model {
    /// Each neuron's share of a row's spikes.
    fn features(&self, x: ArrayView2<f32>) -> Array2<f32> {
        let mut counts = self.layer.spike_counts(x);
        counts /= &counts
            .sum_axis(Axis(1))
            .mapv(|sum| sum.max(1.0))
            .insert_axis(Axis(1));
        self.silenced
            .iter()
            .for_each(|&neuron| counts.column_mut(neuron).fill(0.0));
        counts
    }

    fn into_learner(self) -> Spiking {
        Spiking {
            model: self,
            training: None,
        }
    }
}

impl Spiking {
    fn new(plan: Arc<Plan>, seed: u64) -> Self {
        Self {
            training: Some(Training::new(&plan, seed)),
            model: Model {
                read_out: ReadOut::new(Some(&plan.read_out), plan.rows, seed),
                layer: Arc::new(Layer::drawn(plan, seed)),
                silenced: Vec::new(),
            },
        }
    }

    fn load(plan: Arc<Plan>, tensors: &Tensors) -> Result<Self> {
        let progress = tensors.vector::<i32>(PROGRESS, 2)?;
        let linear = (progress[0] != 0).then_some(plan.neurons);
        let model = Model {
            read_out: ReadOut::load(linear, &plan.read_out, progress[1] != 0, tensors)?,
            layer: Arc::new(Layer::load(plan, tensors)?),
            silenced: Vec::new(),
        };
        Ok(model.into_learner())
    }
}

impl Learner for Spiking {
    fn weigh_classes(&mut self, weights: &[f32]) {
        if let Some(training) = &mut self.training {
            training.class_weights = weights.to_vec();
        }
        self.model.read_out.weigh_classes(weights);
    }

    fn begin_phase(&mut self, phase: usize) {
        if let Some(training) = &mut self.training {
            training.begin(&self.model.layer.plan, phase);
        }
    }

    fn learn(&mut self, data: &Samples, rows: &[usize]) {
        if let Some(training) = &mut self.training {
            training.learn(&mut self.model, data, rows);
        }
    }

    fn learn_row(&mut self, row: &Samples) {
        self.learn(row, &[0]);
        if let Some(training) = self
            .training
            .as_mut()
            .filter(|_| self.model.layer.plan.settings.keep_learning)
        {
            training.teach(&mut self.model, row, &[0]);
        }
    }

    fn end_epoch(&mut self) -> Health {
        self.training
            .as_ref()
            .map_or(Health::Converged, Training::health)
    }

    fn step(&mut self, _: usize, data: &Samples, rows: &[usize]) -> Health {
        (self.training.as_mut()).map_or(Health::Converged, |own| {
            own.step(&mut self.model, data, rows)
        })
    }

    fn preview(&mut self, data: &Samples) {
        if let Some(training) = &mut self.training {
            training.preview(&mut self.model, data);
        }
    }

    fn explain(&mut self, _: &Samples, _: &[usize], _: &Encoder) -> Option<Explanation> {
        Some(Explanation {
            summary: self
                .training
                .as_mut()?
                .last_row
                .take()
                .unwrap_or(message!("step-read-out")),
            reasons: Reasons::None,
        })
    }

    fn predict(&self, x: ArrayView2<f32>) -> Predictions {
        match self.model.read_out.can_answer() {
            true => self
                .model
                .read_out
                .predict(self.model.features(x).view(), x),
            false => self.model.layer.plan.read_out.guess(x),
        }
    }

    fn cost(&self) -> Cost {
        self.model.layer.plan.outline().cost
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Neurons(&self.model)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.model.clone().into_learner())
    }

    fn fork(&self) -> Option<Box<dyn Learner>> {
        Some(Box::new(Self {
            training: Some(self.training.as_ref()?.fork()?),
            model: self.model.clone(),
        }))
    }

    fn save(&self) -> Tensors {
        let (read_out, mut tensors) = (&self.model.read_out, self.model.read_out.save());
        tensors.put(
            PROGRESS,
            aview1(&[read_out.has_linear(), read_out.has_learned_cells()].map(i32::from)),
        );
        self.model.layer.save(&mut tensors);
        tensors
    }
}
