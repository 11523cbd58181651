//! Predictive coding (Whittington and Bogacz, 2017). Each hidden layer has a state `z`, and the
//! layer below predicts it by its sums `μ`. With the target clamped, the states descend the energy
//! `Σ ½‖μ − z‖² + nudge · loss`. Each layer then learns from its own prediction error, `μ − z`.

use super::{BACKPROP, Definition, Signals, like, listed};
use crate::data::Encoder;
use crate::model::Need;
use crate::model::kernel::{self, Matrix};
use crate::model::net::loss::Labels;
use crate::model::net::network::Network;
use crate::model::net::pass::Pass;
use crate::words::{Message, message};

/// The share of its gradient by which a state moves in one step.
const STEP_SIZE: f32 = 0.1;
/// Large weights make such steps overshoot. A step that multiplies the energy by more than this
/// halves the size, which then grows back a little with each batch.
const TOLERATED_RISE: f32 = 1.1;
const REGROWTH: f32 = 1.01;

pub const PREDICTIVE: Definition = Definition {
    needs: &[Need::WeightTransport, Need::Settling],
    start,
    products: |plan| [1, 2 * plan.steps + 2],
    settling: Some((8, 1.0)),
    takes_dropout: false,
    is_gradient: false,
    ..BACKPROP
};

struct Predictive {
    /// For each layer: its state, and what the errors of the layer above ask of it.
    states: Vec<[Matrix; 2]>,
    /// The prediction of the lowest layer, which its fixed inputs never change.
    first_sums: Matrix,
    step_size: f32,
    /// For each row of the last batch, before settling and after.
    energies: [f32; 2],
}

fn start(network: &Network, pass: &mut Pass, _: u64) -> Box<dyn Signals> {
    Box::new(Predictive {
        states: pass
            .signals
            .iter()
            .map(|own| [like(own), like(own)])
            .collect(),
        first_sums: like(&pass.signals[network.plan.supervised_layers().start]),
        step_size: STEP_SIZE,
        energies: [0.0; 2],
    })
}

impl Predictive {
    /// Leaves each hidden layer's `μ − z` in its signals, and the loss's gradient in the output
    /// layer's. Returns the summed loss and energy. With `is_start`, the states become the predictions.
    fn find_errors(
        &mut self,
        network: &Network,
        pass: &mut Pass,
        labels: Labels,
        is_start: bool,
    ) -> (f64, f32) {
        let (layers, rows, mut energy) = (network.plan.supervised_layers(), pass.rows, 0.0);
        let output = layers.end - 1;
        for index in layers.start..output {
            let (state, errors) = (
                self.states[index][0].top_mut(rows),
                &mut pass.signals[index],
            );
            if is_start || index > layers.start {
                network.layers[index].sum(
                    &pass.values[index],
                    rows,
                    errors,
                    &mut pass.buffers[index],
                );
            }
            let errors = errors.top_mut(rows);
            match (index == layers.start, is_start) {
                (true, true) => self.first_sums.top_mut(rows).copy_from_slice(errors),
                (true, false) => errors.copy_from_slice(self.first_sums.top(rows)),
                (false, _) => {}
            }
            if is_start {
                state.copy_from_slice(errors);
            }
            kernel::combine(errors, state, |predicted, state| predicted - state);
            energy += 0.5 * kernel::sum_of_squares(errors);
            pass.values[index + 1].top_mut(rows).copy_from_slice(state);
            pass.activate(network, index, rows);
        }
        pass.sum(network, output, rows);
        let loss = labels.loss(&pass.values[output + 1], &mut pass.signals[output]);
        scale(
            &mut pass.signals[output],
            rows,
            network.plan.nudge * rows as f32,
        );
        (loss, energy + network.plan.nudge * loss as f32)
    }

    /// One step down the energy's gradient, for all states at once.
    fn relax(&mut self, network: &Network, pass: &mut Pass) {
        let (rows, size) = (pass.rows, self.step_size);
        for above in network.plan.supervised_layers().skip(1) {
            let (index, [state, asked]) = (above - 1, &mut self.states[above - 1]);
            network.layers[above].send_back(
                &pass.signals[above],
                rows,
                asked,
                &mut pass.buffers[above],
            );
            let terms = (asked.top(rows).iter().zip(pass.slopes[index].top(rows)))
                .zip(pass.signals[index].top(rows));
            kernel::vectorized(
                #[inline(always)]
                || {
                    for (state, ((asked, slope), error)) in
                        state.top_mut(rows).iter_mut().zip(terms)
                    {
                        *state += size * (error - slope * asked);
                    }
                },
            );
        }
    }
}

fn scale(signals: &mut Matrix, rows: usize, factor: f32) {
    kernel::vectorized(
        #[inline(always)]
        || {
            signals
                .top_mut(rows)
                .iter_mut()
                .for_each(|signal| *signal *= factor)
        },
    );
}

impl Signals for Predictive {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        let (plan, rows) = (&network.plan, pass.rows);
        for layer in plan.supervised_layers().skip(1) {
            network.layers[layer].transpose_weights(&mut pass.buffers[layer]);
        }
        self.step_size = (self.step_size * REGROWTH).min(STEP_SIZE);
        let (loss, first) = self.find_errors(network, pass, labels, true);
        let mut energy = first;
        for _ in 0..plan.steps {
            self.relax(network, pass);
            let before = std::mem::replace(
                &mut energy,
                self.find_errors(network, pass, labels, false).1,
            );
            if energy > TOLERATED_RISE * before {
                self.step_size = (self.step_size / 2.0).max(STEP_SIZE / 1024.0);
            }
        }
        self.energies = [first, energy].map(|energy| energy / rows as f32);
        for layer in plan.supervised_layers() {
            scale(
                &mut pass.signals[layer],
                rows,
                (plan.nudge * rows as f32).recip(),
            );
        }
        loss
    }

    fn explain(&self, network: &Network, _: &Pass, _: &Encoder) -> Message {
        message!(
            "step-predictive",
            steps = network.plan.steps,
            energy = listed(self.energies, " → ")
        )
    }
}
