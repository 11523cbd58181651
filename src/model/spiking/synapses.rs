//! A rule for spikes at work. A trace is set to 1 by a spike and then decays, so it follows from the
//! time of the last spike, and is worked out only when a formula needs it.

use ndarray::{Array2, ArrayView2, Axis};

use crate::model::formula::{Expr, Formulas, Side, Values};
use crate::model::kernel::{self, math};

/// The step of the last spike of an input or a neuron that has had none.
pub const NEVER: f32 = -1e9;
/// A trace that has decayed below e to this power is 0.
const FORGOTTEN: f32 = -20.0;

pub struct Rule {
    formulas: Formulas,
    dt: f32,
    pub bounds: [f32; 2],
    /// An input's spike changes no weight of a neuron that has not fired.
    spares_silent_neurons: bool,
}

/// The step of each input's last spike, and of each neuron's.
#[derive(Clone, Copy)]
pub struct LastSpikes<'a> {
    pub now: f32,
    pub inputs: &'a [f32],
    pub neurons: &'a [f32],
}

impl Rule {
    pub fn new(formulas: Formulas, dt: f32) -> Self {
        let is_of_neuron = |name: &str| {
            (formulas.traces.iter()).any(|own| own.name == name && own.side == Side::Unit)
        };
        let at_rest =
            |formula: &Expr| formula.substituted(&|name| is_of_neuron(name).then_some(0.0));
        Self {
            spares_silent_neurons: formulas
                .formula("on_pre")
                .is_none_or(|own| at_rest(own) == Expr::Number(0.0)),
            bounds: formulas.spec.bounds.or([0.0, 1.0]),
            formulas,
            dt,
        }
    }

    pub fn changes_silent_neurons(&self) -> bool {
        !self.spares_silent_neurons
    }

    /// The new values of `weights`, which are inputs × neurons as `last` lists them.
    fn changed(&self, formula: &Expr, weights: ArrayView2<f32>, last: LastSpikes) -> Array2<f32> {
        let mut values = Values::default();
        values.set("w", weights);
        for trace in self
            .formulas
            .traces
            .iter()
            .filter(|own| formula.uses(&own.name))
        {
            let (mut times, axis) = match trace.side {
                Side::Input => (last.inputs.to_vec(), Axis(1)),
                Side::Unit => (last.neurons.to_vec(), Axis(0)),
            };
            let speed = self.dt / trace.tau;
            kernel::vectorized(
                #[inline(always)]
                || {
                    for time in &mut times {
                        let exponent = (*time - last.now) * speed;
                        *time = if exponent < FORGOTTEN {
                            0.0
                        } else {
                            math::exp(exponent)
                        };
                    }
                },
            );
            values.remember(
                Expr::name(&trace.name),
                ndarray::Array1::from(times).insert_axis(axis),
            );
        }
        let [min, max] = self.bounds;
        (&weights + &values.of(formula)).mapv_into(|weight| weight.clamp(min, max))
    }

    /// `last` does not yet know of these inputs' spikes. `fired` lists the neurons that have any.
    pub fn on_pre(
        &self,
        weights: &mut Array2<f32>,
        spiking: &[u32],
        fired: &[usize],
        last: LastSpikes,
    ) {
        let Some(formula) = self
            .formulas
            .formula("on_pre")
            .filter(|_| !spiking.is_empty())
        else {
            return;
        };
        let all = Vec::from_iter(if self.spares_silent_neurons {
            0..0
        } else {
            0..weights.ncols()
        });
        let neurons = if self.spares_silent_neurons {
            fired
        } else {
            &all
        };
        if neurons.is_empty() {
            return;
        }
        let at = |(i, j): (usize, usize)| [spiking[i] as usize, neurons[j]];
        let own = Array2::from_shape_fn((spiking.len(), neurons.len()), |place| weights[at(place)]);
        let last = LastSpikes {
            now: last.now,
            inputs: &Vec::from_iter(spiking.iter().map(|&input| last.inputs[input as usize])),
            neurons: &Vec::from_iter(neurons.iter().map(|&neuron| last.neurons[neuron])),
        };
        (self.changed(formula, own.view(), last).indexed_iter())
            .for_each(|(place, &weight)| weights[at(place)] = weight);
    }

    /// `last` knows of this step's input spikes, and not yet of the neuron's.
    pub fn on_post(&self, weights: &mut Array2<f32>, neuron: usize, last: LastSpikes) {
        if let Some(formula) = self.formulas.formula("on_post") {
            let own = weights.column(neuron).to_owned().insert_axis(Axis(1));
            let last = LastSpikes {
                neurons: &last.neurons[neuron..=neuron],
                ..last
            };
            let changed = self.changed(formula, own.view(), last);
            weights.column_mut(neuron).assign(&changed.column(0));
        }
    }

    /// The change of a weight in the middle of its range, after so many pairs of spikes at 10 Hz.
    /// In each, the neuron fires `delay` milliseconds after its input.
    fn after_pairs(&self, pairs: usize, delay: f32) -> f32 {
        let start = (self.bounds[0] + self.bounds[1]) / 2.0;
        let (mut weights, mut times) = (Array2::from_elem((1, 1), start), [[NEVER]; 2]);
        for pair in 0..pairs {
            let sides = if delay < 0.0 { [1, 0] } else { [0, 1] };
            for (side, later) in sides.into_iter().zip([0.0, delay.abs()]) {
                let last = LastSpikes {
                    now: (100.0 * pair as f32 + later) / self.dt,
                    inputs: &times[0],
                    neurons: &times[1],
                };
                match side {
                    0 => self.on_pre(&mut weights, &[0], &[0], last),
                    _ => self.on_post(&mut weights, 0, last),
                }
                times[side] = [last.now];
            }
        }
        (weights[[0, 0]] - start) / pairs as f32
    }

    /// A rule that needs an earlier spike of the neuron is given several pairs, and any other gets one.
    pub fn window(&self) -> Vec<[f32; 2]> {
        let pairs = if self.after_pairs(1, 1.0) == 0.0 {
            5
        } else {
            1
        };
        let delays = (-50..50).map(|delay| delay as f32 + 0.5);
        delays
            .map(|delay| [delay, self.after_pairs(pairs, delay)])
            .collect()
    }
}
