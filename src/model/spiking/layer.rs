//! The layer's weights and thresholds, and what showing it one row does.

use std::sync::Arc;

use ndarray::{Array2, ArrayView2, ArrayViewMut1, Axis, aview1};
use rand::{RngExt, SeedableRng};

use super::coding::{self, Coding};
use super::plan::Plan;
use super::simulation::{Simulation, Weights};
use crate::error::Result;
use crate::model::algebra::in_parallel;
use crate::model::{Tensors, kernel};
use crate::random::{self, Generator};

/// A row that causes too few spikes is shown at most this often, each time at a higher rate.
const MAX_SHOWINGS: usize = 10;
/// The rest between two rows, in milliseconds. It is not simulated, but thresholds decay during it.
const REST: f64 = 150.0;

#[derive(Clone)]
pub struct Layer {
    pub plan: Arc<Plan>,
    pub coding: Coding,
    /// Inputs × neurons, so that an input's spike is one vector addition.
    pub weights: Array2<f32>,
    /// How far each threshold has risen. One row's decay would be lost in an `f32`.
    pub rises: Vec<f64>,
    /// For the spikes of rows that are only answered.
    seed: u64,
}

fn set_mean(mut weights: ArrayViewMut1<f32>, mean: f64, [min, max]: [f32; 2]) {
    let factor = mean as f32 * weights.len() as f32 / weights.sum();
    if factor.is_normal() && factor > 0.0 {
        weights.mapv_inplace(|weight| (weight * factor).clamp(min, max));
    }
}

impl Layer {
    pub fn drawn(plan: Arc<Plan>, seed: u64) -> Self {
        let mut random = random::stream(seed, "weights");
        let mut weights = Array2::from_shape_simple_fn((plan.inputs, plan.neurons), || {
            random.random::<f32>() + 0.01
        });
        (weights.columns_mut().into_iter())
            .for_each(|own| set_mean(own, plan.settings.mean_weight, [0.0, f32::MAX]));
        Self {
            coding: Coding::unfitted(&plan),
            weights,
            rises: vec![0.0; plan.neurons],
            seed: random::derive(seed, "answers", 0),
            plan,
        }
    }

    /// Readies `simulation` for one more showing, counted from 0.
    fn prepare(
        &self,
        simulation: &mut Simulation,
        levels: &[f32],
        showing: usize,
        random: &mut Generator,
    ) {
        let settings = &self.plan.settings;
        let rate = self.coding.max_rate * (1.0 + showing as f32 / 2.0);
        coding::draw_spikes(
            levels,
            rate * settings.dt as f32 / 1e3,
            random,
            &mut simulation.input_spikes,
        );
        for (threshold, rise) in simulation.thresholds.iter_mut().zip(&self.rises) {
            *threshold = (settings.v_threshold + rise) as f32;
        }
    }

    /// Leaves the last showing in `simulation`. The spikes follow from the row's values alone, so
    /// its answer is the same in any company.
    pub fn show(&self, simulation: &mut Simulation, x: &[f32]) {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(x), self.seed);
        let (mut random, levels) = (
            Generator::seed_from_u64(seed),
            self.coding.levels(&self.plan, x),
        );
        for showing in 0..MAX_SHOWINGS {
            self.prepare(simulation, &levels, showing, &mut random);
            simulation.run(&mut Weights::Fixed(&self.weights), self.coding.gain, 0.0);
            if simulation.spikes.len() >= self.plan.settings.min_spikes {
                break;
            }
        }
    }

    /// Likewise, with the rule at work. The control's thresholds adapt too.
    pub fn learn(&mut self, simulation: &mut Simulation, x: &[f32], random: &mut Generator) {
        let (plan, levels) = (self.plan.clone(), self.coding.levels(&self.plan, x));
        let settings = &plan.settings;
        let kept = (-(settings.duration + REST) / settings.tau_threshold).exp();
        for showing in 0..MAX_SHOWINGS {
            self.prepare(simulation, &levels, showing, random);
            let mut weights = match &plan.rule {
                Some(rule) => Weights::Learning(&mut self.weights, rule),
                None => Weights::Fixed(&self.weights),
            };
            simulation.run(
                &mut weights,
                self.coding.gain,
                settings.threshold_rise as f32,
            );
            let mut changed = Vec::from_iter(simulation.spikes.iter().map(|&[_, neuron]| neuron));
            changed
                .iter()
                .for_each(|&neuron| self.rises[neuron] += settings.threshold_rise);
            self.rises.iter_mut().for_each(|rise| *rise *= kept);
            if let Some(rule) = &plan.rule {
                changed.extend((0..plan.neurons).take_while(|_| rule.changes_silent_neurons()));
                changed.sort_unstable();
                changed.dedup();
                (changed.into_iter()).for_each(|neuron| {
                    set_mean(
                        self.weights.column_mut(neuron),
                        settings.mean_weight,
                        rule.bounds,
                    )
                });
            }
            if simulation.spikes.len() >= settings.min_spikes {
                break;
            }
        }
    }

    /// Rows × neurons, on all free threads.
    pub fn spike_counts(&self, x: ArrayView2<f32>) -> Array2<f32> {
        let (x, mut counts) = (
            x.as_standard_layout(),
            Array2::zeros((x.nrows(), self.plan.neurons)),
        );
        let work = self.plan.work_per_row().saturating_mul(x.nrows());
        let each = x.nrows().div_ceil(4 * kernel::parts(work)).max(1);
        let mut shares = Vec::from_iter(
            x.axis_chunks_iter(Axis(0), each)
                .zip(counts.axis_chunks_iter_mut(Axis(0), each)),
        );
        in_parallel(&mut shares, work, |_, (x, counts)| {
            let mut simulation = Simulation::new(&self.plan);
            for (x, mut counts) in x.rows().into_iter().zip(counts.rows_mut()) {
                self.show(&mut simulation, x.to_slice().expect("whole rows"));
                simulation
                    .spikes
                    .iter()
                    .for_each(|&[_, neuron]| counts[neuron] += 1.0);
            }
        });
        counts
    }

    pub fn save(&self, tensors: &mut Tensors) {
        self.coding.save(tensors);
        tensors.put("neurons.weight", self.weights.view());
        tensors.put("neurons.threshold", aview1(&self.rises));
        tensors.put(
            "input.seed",
            aview1(&[self.seed as i32, (self.seed >> 32) as i32]),
        );
    }

    pub fn load(plan: Arc<Plan>, tensors: &Tensors) -> Result<Self> {
        let seed = tensors.vector::<i32>("input.seed", 2)?;
        Ok(Self {
            coding: Coding::load(&plan, tensors)?,
            weights: tensors.matrix("neurons.weight", plan.inputs, plan.neurons)?,
            rises: tensors.vector("neurons.threshold", plan.neurons)?,
            seed: u64::from(seed[0] as u32) | u64::from(seed[1] as u32) << 32,
            plan,
        })
    }
}
