//! A spiking layer as the views see it.

use ndarray::{Array2, ArrayView2, s};

use super::Model;
use super::simulation::Simulation;
use crate::model::net::Activation;
use crate::model::{Activity, Layers, Learner, Neurons, Part, PartKind, Recording, Source};
use crate::words::message;

impl Layers for Model {
    /// For a table, a neuron is drawn by the value that it prefers of each feature.
    fn parts(&self) -> Vec<Part<'_>> {
        let (layer, plan) = (&self.layer, &self.layer.plan);
        let weights = match plan.inputs_per_feature {
            Some(count @ 2..) => {
                Array2::from_shape_fn((plan.features, plan.neurons), |(feature, neuron)| {
                    let own = layer
                        .weights
                        .slice(s![feature * count..(feature + 1) * count, neuron]);
                    layer.coding.preferred(feature, own)
                })
                .into()
            }
            _ => layer.weights.view().into(),
        };
        let neurons = Part {
            name: message!("part-neurons", neurons = plan.neurons),
            kind: PartKind::Dense(Source::Inputs),
            weights,
            parameters: layer.weights.len() + plan.neurons,
        };
        vec![
            neurons,
            self.read_out.part(&plan.read_out, Source::Units, true),
        ]
    }

    fn activity(&self, x: ArrayView2<f32>) -> Vec<Activity> {
        vec![Activation::Relu.activity(message!("spikes"), self.layer.spike_counts(x), None)]
    }

    fn silenced(&self, units: &[[usize; 2]]) -> Option<Box<dyn Learner>> {
        let mut copy = self.clone();
        for &[part, unit] in units {
            copy.silenced
                .push((part == 1 && unit < self.layer.plan.neurons).then_some(unit)?);
        }
        Some(Box::new(copy.into_learner()))
    }
}

impl Neurons for Model {
    fn record(&self, x: &[f32], neuron: Option<usize>) -> Recording {
        let (layer, plan) = (&self.layer, &self.layer.plan);
        let mut simulation = Simulation::new(plan);
        let neuron = neuron.filter(|&own| own < plan.neurons).unwrap_or_else(|| {
            layer.show(&mut simulation, x);
            let count = |neuron: &usize| {
                simulation
                    .spikes
                    .iter()
                    .filter(|own| own[1] == *neuron)
                    .count()
            };
            simulation
                .spikes
                .iter()
                .map(|own| own[1])
                .max_by_key(count)
                .unwrap_or(0)
        });
        simulation.watched = Some((neuron, Vec::new()));
        layer.show(&mut simulation, x);
        let time = |step: usize| step as f32 * plan.settings.dt as f32;
        let steps = simulation.input_spikes.iter().enumerate();
        let inputs = steps.flat_map(|(step, inputs)| {
            inputs
                .iter()
                .map(move |&input| (time(step), input as usize))
        });
        Recording {
            duration: time(plan.steps),
            sizes: [plan.inputs, plan.neurons],
            spikes: [
                inputs.collect(),
                simulation
                    .spikes
                    .iter()
                    .map(|&[step, own]| (time(step), own))
                    .collect(),
            ],
            neuron,
            threshold: simulation.thresholds[neuron],
            voltages: simulation.watched.unwrap_or_default().1,
        }
    }

    fn window(&self) -> Vec<[f32; 2]> {
        self.layer
            .plan
            .rule
            .as_ref()
            .map(|rule| rule.window())
            .unwrap_or_default()
    }
}
