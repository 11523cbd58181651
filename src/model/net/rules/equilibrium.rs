//! Equilibrium propagation (Scellier and Bengio, 2017), with two opposite nudges. Each layer's
//! activity is `s[l] = clip(W[l]·s[l−1] + W[l+1]ᵀ·s[l+1])`, and the network answers once that has
//! settled. The outputs are then pulled towards the target by `β`, and pushed from it by `−β`.
//! A weight changes by the difference of its two Hebbian products, over `2β`.

use ndarray::ArrayViewMut2;

use super::{BACKPROP, Definition, Signals, add_showings, like, listed};
use crate::data::Encoder;
use crate::model::Need;
use crate::model::kernel::{self, Matrix};
use crate::model::net::layer::Activation;
use crate::model::net::loss::Labels;
use crate::model::net::network::Network;
use crate::model::net::pass::Pass;
use crate::words::{Message, message};

/// An output estimates its class's probability, but may fall below 0. It then counts as about this.
const MIN_PROBABILITY: f32 = 0.005;

pub const EQUILIBRIUM: Definition = Definition {
    needs: &[Need::WeightTransport, Need::Settling],
    start,
    answer: Some(answer),
    showings: 2,
    products: |plan| {
        [
            2 * plan.steps,
            2 * plan.steps + 4 * nudged_steps(plan.steps) + 2,
        ]
    },
    settling: Some((15, 0.2)),
    weight_decay: 0.2,
    start_scale: 0.2,
    activation: Some(Activation::Clip),
    takes_dropout: false,
    centres: true,
    is_gradient: false,
    ..BACKPROP
};

/// A nudged state starts near its end, so it needs fewer steps than the free one.
fn nudged_steps(free_steps: usize) -> usize {
    (2 * free_steps).div_ceil(5)
}

struct Equilibrium {
    /// The sums of the lowest layer, which its fixed inputs never change.
    first_sums: Matrix,
    /// The squared error for each row of the last batch: free, pulled and pushed.
    errors: [f32; 3],
}

fn start(network: &Network, pass: &mut Pass, _: u64) -> Box<dyn Signals> {
    Box::new(Equilibrium {
        first_sums: like(&pass.signals[network.plan.supervised_layers().start]),
        errors: [0.0; 3],
    })
}

/// Updates every layer once, from the bottom up. The first sweep has nothing to hear from above.
fn sweep(network: &Network, pass: &mut Pass, first_sums: &Matrix, rows: usize, is_first: bool) {
    let layers = network.plan.supervised_layers();
    for index in layers.start..layers.end - 1 {
        match index == layers.start {
            true => pass.values[index + 1]
                .top_mut(rows)
                .copy_from_slice(first_sums.top(rows)),
            false => pass.sum(network, index, rows),
        }
        if !is_first {
            let (above, from_above) = (index + 1, &mut pass.signals[index]);
            network.layers[above].send_back(
                &pass.values[above + 1],
                rows,
                from_above,
                &mut pass.buffers[above],
            );
            kernel::combine(
                pass.values[above].top_mut(rows),
                from_above.top(rows),
                |sum, term| sum + term,
            );
        }
        pass.activate(network, index, rows);
    }
    pass.sum(network, layers.end - 1, rows);
}

fn settle_freely(network: &Network, pass: &mut Pass, first_sums: &mut Matrix) {
    let (layers, rows) = (network.plan.supervised_layers(), pass.rows);
    let first = layers.start;
    network.layers[first].sum(
        &pass.values[first],
        rows,
        first_sums,
        &mut pass.buffers[first],
    );
    for layer in layers.skip(1) {
        network.layers[layer].transpose_weights(&mut pass.buffers[layer]);
    }
    for step in 0..network.plan.steps {
        sweep(network, pass, first_sums, rows, step == 0);
    }
}

fn answer(network: &Network, pass: &mut Pass, mut answers: ArrayViewMut2<f32>) {
    let mut first_sums = like(&pass.signals[network.plan.supervised_layers().start]);
    settle_freely(network, pass, &mut first_sums);
    answers.assign(&pass.values(network.layers.len()));
    if network.plan.classes.is_some() {
        // A smooth floor keeps the classes in their order.
        answers.mapv_inplace(|output| {
            0.5 * (output + output.hypot(2.0 * MIN_PROBABILITY)) + f32::EPSILON
        });
        answers
            .rows_mut()
            .into_iter()
            .for_each(|mut row| row /= row.sum());
    }
}

fn show_again(values: &mut Matrix, rows: usize) {
    let half = rows * values.stride();
    values.top_mut(2 * rows).copy_within(..half, half);
}

/// Moves the outputs of one showing by `nudge`, and returns their summed squared error.
fn nudge_outputs(outputs: &mut Matrix, showing: usize, labels: Labels, nudge: f32) -> f32 {
    let mut error = 0.0;
    for (position, &row) in labels.rows.iter().enumerate() {
        let outputs = outputs.row_mut(showing * labels.rows.len() + position);
        for (unit, output) in outputs[..labels.targets.outputs()].iter_mut().enumerate() {
            let wanted = labels.targets.wanted(row, unit);
            *output = (*output + nudge * wanted) / (1.0 + nudge);
            error += (*output - wanted).powi(2);
        }
    }
    error
}

impl Signals for Equilibrium {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        let (plan, rows) = (&network.plan, pass.rows);
        let (layers, nudges) = (plan.supervised_layers(), [plan.nudge, -plan.nudge]);
        settle_freely(network, pass, &mut self.first_sums);
        let loss = nudge_outputs(&mut pass.values[layers.end], 0, labels, 0.0);
        self.errors[0] = loss / rows as f32;

        show_again(&mut self.first_sums, rows);
        layers
            .clone()
            .for_each(|layer| show_again(&mut pass.values[layer + 1], rows));
        // Filters send back through the positions that won their pools, which the copies lack.
        for layer in layers
            .clone()
            .skip(1)
            .filter(|&layer| network.layers[layer].shape.has_filters())
        {
            network.layers[layer].sum(
                &pass.values[layer],
                2 * rows,
                &mut pass.signals[layer],
                &mut pass.buffers[layer],
            );
        }
        for step in 0..=nudged_steps(plan.steps) {
            if step > 0 {
                sweep(network, pass, &self.first_sums, 2 * rows, false);
            }
            for (showing, nudge) in nudges.into_iter().enumerate() {
                let error = nudge_outputs(&mut pass.values[layers.end], showing, labels, nudge);
                self.errors[1 + showing] = error / rows as f32;
            }
        }
        for layer in layers.clone() {
            let width = network.layers[layer].shape.outputs();
            for (position, signals) in pass.signals[layer].rows_mut(2 * rows).enumerate() {
                let factor =
                    -labels.weight(position % rows) / (2.0 * nudges[position / rows] * rows as f32);
                let activities = &pass.values[layer + 1].row(position)[..width];
                kernel::combine(signals, activities, |_, activity| factor * activity);
            }
        }
        add_showings(&mut pass.signals[layers.start], rows);
        loss.into()
    }

    fn explain(&self, _: &Network, _: &Pass, _: &Encoder) -> Message {
        let [free, pulled, pushed] = self.errors.map(|error| listed([error], ""));
        message!("step-equilibrium", free, pulled, pushed)
    }
}
