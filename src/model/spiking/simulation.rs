//! Leaky integrate-and-fire neurons that inhibit each other, for the time that one row is shown:
//! `tau · dv/dt = (v_rest − v) − ge·v + gi·(v_inhibition − v)`.
//!
//! Each step updates the voltages, finds the neurons that fire, delivers the inputs' spikes, and
//! then resets those neurons.

use ndarray::Array2;

use super::plan::Plan;
use super::synapses::{LastSpikes, NEVER, Rule};
use crate::model::kernel;

/// Added to a conductance in each step, so that it never decays into the slow denormal numbers.
const FLOOR: f32 = 1e-20;

pub enum Weights<'a> {
    Fixed(&'a Array2<f32>),
    Learning(&'a mut Array2<f32>, &'a Rule),
}

pub struct Simulation<'a> {
    plan: &'a Plan,
    /// The inputs that spike in each step.
    pub input_spikes: Vec<Vec<u32>>,
    /// Each spike of the layer: its step and its neuron.
    pub spikes: Vec<[usize; 2]>,
    pub thresholds: Vec<f32>,
    /// A neuron, with its voltage after each step.
    pub watched: Option<(usize, Vec<f32>)>,
    voltages: Vec<f32>,
    excitations: Vec<f32>,
    inhibitions: Vec<f32>,
    last_fired: Vec<f32>,
    last_inputs: Vec<f32>,
}

impl<'a> Simulation<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let each = || vec![0.0; plan.neurons];
        Self {
            plan,
            input_spikes: vec![Vec::new(); plan.steps],
            spikes: Vec::new(),
            thresholds: each(),
            watched: None,
            voltages: each(),
            excitations: each(),
            inhibitions: each(),
            last_fired: each(),
            last_inputs: vec![NEVER; plan.inputs],
        }
    }

    /// Runs through `input_spikes` from rest. `weights` is inputs × neurons, and a spike adds `rise`
    /// to its neuron's threshold.
    pub fn run(&mut self, weights: &mut Weights, gain: f32, rise: f32) {
        self.voltages.fill(self.plan.settings.v_rest as f32);
        self.excitations.fill(0.0);
        self.inhibitions.fill(0.0);
        self.last_fired.fill(NEVER);
        self.last_inputs.fill(NEVER);
        self.spikes.clear();
        self.watched
            .iter_mut()
            .for_each(|(_, voltages)| voltages.clear());
        let settings = &self.plan.settings;
        let decays = [settings.tau_excitation, settings.tau_inhibition]
            .map(|tau| (-settings.dt / tau).exp() as f32);
        let (mut fired, mut firing) = (Vec::new(), Vec::new());
        kernel::vectorized(
            #[inline(always)]
            || {
                for step in 0..self.plan.steps {
                    firing.clear();
                    if self.integrate(step as f32, decays) {
                        firing.extend(
                            (0..self.plan.neurons)
                                .filter(|&neuron| self.fires(neuron, step as f32)),
                        );
                    }
                    if let Some((neuron, voltages)) = &mut self.watched {
                        voltages.push(self.voltages[*neuron]);
                    }
                    let now = match weights {
                        Weights::Fixed(own) => own.as_slice(),
                        Weights::Learning(own, _) => own.as_slice(),
                    };
                    let now = now.expect("a standard layout");
                    for &input in &self.input_spikes[step] {
                        let row = &now[input as usize * self.plan.neurons..];
                        (self.excitations.iter_mut().zip(row))
                            .for_each(|(sum, weight)| *sum += gain * weight);
                    }
                    if let Weights::Learning(weights, rule) = weights {
                        self.learn(weights, rule, step, [&fired, &firing]);
                    }
                    if !firing.is_empty() {
                        self.reset(step, &firing, rise, &mut fired);
                    }
                }
            },
        );
    }

    /// Says whether any neuron fires. The step is implicit, since inhibition would make an explicit one unstable.
    #[inline(always)]
    fn integrate(&mut self, now: f32, [excitation_kept, inhibition_kept]: [f32; 2]) -> bool {
        let settings = &self.plan.settings;
        let [speed, rest, floor] = [
            settings.dt / settings.tau_membrane,
            settings.v_rest,
            settings.v_inhibition,
        ]
        .map(|own| own as f32);
        let [held_since, ready_since] = [settings.refractory, settings.min_interval]
            .map(|time| now - (time / settings.dt) as f32);
        let conductances = self.excitations.iter_mut().zip(&mut self.inhibitions);
        let limits = self.last_fired.iter().zip(&self.thresholds);
        let mut any = 0;
        for ((v, (ge, gi)), (&last, &threshold)) in
            self.voltages.iter_mut().zip(conductances).zip(limits)
        {
            let next = (*v + speed * (rest + floor * *gi)) / (1.0 + speed * (1.0 + *ge + *gi));
            // Not `*v` for a neuron that is held: that becomes a masked store, which is slow on AMD.
            *v = if last > held_since { rest } else { next };
            (*ge, *gi) = (*ge * excitation_kept + FLOOR, *gi * inhibition_kept + FLOOR);
            any |= u32::from(*v > threshold) & u32::from(last <= ready_since);
        }
        any != 0
    }

    fn fires(&self, neuron: usize, now: f32) -> bool {
        let interval = (self.plan.settings.min_interval / self.plan.settings.dt) as f32;
        self.voltages[neuron] > self.thresholds[neuron] && self.last_fired[neuron] <= now - interval
    }

    fn last_spikes(&self, step: usize) -> LastSpikes<'_> {
        LastSpikes {
            now: step as f32,
            inputs: &self.last_inputs,
            neurons: &self.last_fired,
        }
    }

    fn learn(
        &mut self,
        weights: &mut Array2<f32>,
        rule: &Rule,
        step: usize,
        [fired, firing]: [&[usize]; 2],
    ) {
        rule.on_pre(
            weights,
            &self.input_spikes[step],
            fired,
            self.last_spikes(step),
        );
        for &input in &self.input_spikes[step] {
            self.last_inputs[input as usize] = step as f32;
        }
        for &neuron in firing {
            rule.on_post(weights, neuron, self.last_spikes(step));
        }
    }

    #[inline(always)]
    fn reset(&mut self, step: usize, firing: &[usize], rise: f32, fired: &mut Vec<usize>) {
        let inhibition = self.plan.settings.inhibition as f32;
        (self.inhibitions.iter_mut()).for_each(|own| *own += inhibition * firing.len() as f32);
        for &neuron in firing {
            fired.extend((self.last_fired[neuron] == NEVER).then_some(neuron));
            self.inhibitions[neuron] = (self.inhibitions[neuron] - inhibition).max(0.0);
            self.voltages[neuron] = self.plan.settings.v_rest as f32;
            self.last_fired[neuron] = step as f32;
            self.thresholds[neuron] += rise;
            self.spikes.push([step, neuron]);
        }
    }
}
