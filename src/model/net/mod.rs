//! A network is layers and a rule. `mlp`, `cnn` and `hebbnet` are three sets of defaults for it.

mod angles;
mod checks;
mod cost;
mod default_layers;
mod defaults;
mod hebbian;
mod input;
mod inside;
mod keys;
mod layer;
mod loss;
mod named_rules;
mod needs;
mod network;
mod optimizer;
mod pass;
mod plan;
mod rules;
mod saving;
mod schedule;
mod settings;
mod shape;
mod supervised;
#[cfg(test)]
mod tests;
mod training;

use std::sync::Arc;

use ndarray::{Array2, ArrayView2, Axis};

pub use self::layer::Activation;
use self::network::Network;
use self::plan::Plan;
pub use self::settings::NetSettings;
use self::training::Training;
use super::readout::ReadOut;
use super::{Cost, Explanation, Health, Inside, Learner, Tensors};
use crate::data::{Encoder, Samples};
use crate::score::Predictions;

struct Net {
    model: Model,
    /// Absent from a snapshot or a loaded model.
    training: Option<Training>,
}

#[derive(Clone)]
struct Model {
    network: Network,
    read_out: ReadOut,
    /// The hidden layers that the read-out reads, which is all of them unless it is provisional.
    read_depth: usize,
    /// For each hidden layer, if they were asked for.
    angles: Vec<Vec<f32>>,
}

impl Model {
    fn features(&self, data: &Samples, rows: &[usize]) -> Array2<f32> {
        (self.network).features(data.x.select(Axis(0), rows).view(), self.network.depth)
    }

    fn into_learner(self) -> Net {
        Net {
            model: self,
            training: None,
        }
    }
}

impl Net {
    fn new(plan: Arc<Plan>, seed: u64) -> Self {
        Self {
            training: Some(Training::new(&plan, seed)),
            model: Model {
                read_out: ReadOut::new(plan.read_out.as_ref(), plan.rows, seed),
                network: Network::drawn(plan, seed),
                read_depth: 0,
                angles: Vec::new(),
            },
        }
    }
}

impl Learner for Net {
    fn weigh_classes(&mut self, weights: &[f32]) {
        if let Some(training) = &mut self.training {
            training.class_weights = weights.to_vec();
        }
        self.model.read_out.weigh_classes(weights);
    }

    fn begin_phase(&mut self, phase: usize) {
        if let Some(training) = &mut self.training {
            training.begin(&mut self.model, phase);
        }
    }

    fn learn(&mut self, data: &Samples, rows: &[usize]) {
        if let Some(training) = &mut self.training {
            training.learn(&mut self.model, data, rows);
        }
    }

    fn learn_row(&mut self, row: &Samples) {
        if let Some(training) = &mut self.training {
            training.learn_row(&mut self.model, row);
        }
    }

    fn measure_angles(&mut self) {
        self.model.angles = vec![Vec::new(); self.model.network.plan.layers.len()];
    }

    fn end_epoch(&mut self) -> Health {
        (self.training.as_mut()).map_or(Health::Converged, |training| {
            training.end_epoch(&self.model)
        })
    }

    fn step(&mut self, step: usize, data: &Samples, rows: &[usize]) -> Health {
        match &mut self.training {
            Some(training) => training.step(&mut self.model, step, data, rows),
            None => Health::Converged,
        }
    }

    fn preview(&mut self, data: &Samples) {
        if let Some(training) = &mut self.training {
            training.preview(&mut self.model, data);
        }
    }

    fn explain(&mut self, _: &Samples, _: &[usize], encoder: &Encoder) -> Option<Explanation> {
        self.training.as_mut()?.explain(&self.model, encoder)
    }

    fn predict(&self, x: ArrayView2<f32>) -> Predictions {
        let (
            Model {
                network,
                read_out,
                read_depth,
                ..
            },
            plan,
        ) = (&self.model, &self.model.network.plan);
        if read_out.can_answer() {
            return read_out.predict(network.features(x, *read_depth).view(), x);
        }
        if let Some(own) = &plan.read_out {
            return own.guess(x);
        }
        Predictions::covered(
            match plan.descent.is_some() && network.depth == plan.layers.len() {
                true => network.answers(x),
                false => {
                    let guess = plan.classes.map_or(0.0, |classes| (classes as f32).recip());
                    Array2::from_elem((x.nrows(), plan.outputs()), guess)
                }
            },
        )
    }

    fn cost(&self) -> Cost {
        let plan = &self.model.network.plan;
        let read_out = plan
            .read_out
            .as_ref()
            .map(|own| self.model.read_out.cost(own));
        cost::with_read_out(cost::of_layers(plan), read_out.unwrap_or_default())
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Layers(&self.model)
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
        self.model.save()
    }
}
