//! Errors that return through weights `B` of their own, in place of the transposed forward weights.
//!
//! - `random`: `δ[l] = δ[l+1] · B[l+1] ∘ f′`, with `B` fixed.
//! - `direct`: `δ[l] = δ[output] · B[l] ∘ f′`, with `B` fixed.
//! - `learned`: as `random`, but `B` gets the updates of `W` and both decay (Kolen and Pollack).

use super::{BACKPROP, Definition, Signals, forward_to_loss, listed, signal_sizes};
use crate::data::Encoder;
use crate::model::Need;
use crate::model::kernel::{self, Matrix};
use crate::model::net::layer::Init;
use crate::model::net::loss::Labels;
use crate::model::net::network::Network;
use crate::model::net::pass::Pass;
use crate::random::{self, Generator};
use crate::words::{Message, message};

pub const RANDOM: Definition = Definition {
    needs: &[Need::BackwardPass],
    start: |network, pass, seed| {
        draw_feedback(network, pass, seed);
        Box::new(Random)
    },
    is_gradient: false,
    centres: true,
    zeroes_output: true,
    ..BACKPROP
};

pub const DIRECT: Definition = Definition {
    start: start_direct,
    ..RANDOM
};

pub const LEARNED: Definition = Definition {
    start: start_learned,
    weight_decay: 0.5,
    ..RANDOM
};

fn draw(weights: &mut Matrix, random: &mut Generator) {
    Init::Xavier.draw(weights, weights.rows(), weights.columns(), random);
}

fn draw_feedback(network: &Network, pass: &mut Pass, seed: u64) {
    let mut random = random::stream(seed, "feedback");
    for layer in network.plan.supervised_layers().skip(1) {
        draw(&mut pass.buffers[layer].feedback, &mut random);
    }
}

struct Random;

impl Signals for Random {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        let loss = forward_to_loss(network, pass, labels);
        let senders = network.plan.supervised_layers().skip(1);
        senders
            .rev()
            .for_each(|layer| pass.send_back(network, layer));
        loss
    }

    fn explain(&self, network: &Network, pass: &Pass, _: &Encoder) -> Message {
        message!(
            "step-random",
            sizes = listed(signal_sizes(network, pass), " → ")
        )
    }
}

/// For each supervised hidden layer: the network's outputs × its own.
struct Direct(Vec<Matrix>);

fn start_direct(network: &Network, _: &mut Pass, seed: u64) -> Box<dyn Signals> {
    let (plan, mut random) = (&network.plan, random::stream(seed, "feedback"));
    let weights = plan.layers[plan.supervised_layers().start..]
        .iter()
        .map(|own| {
            let mut weights = Matrix::zeros(plan.outputs(), own.shape.outputs());
            draw(&mut weights, &mut random);
            weights
        });
    Box::new(Direct(weights.collect()))
}

impl Signals for Direct {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        let (loss, layers) = (
            forward_to_loss(network, pass, labels),
            network.plan.supervised_layers(),
        );
        for (layer, weights) in layers.clone().zip(&self.0) {
            let [own, errors] = pass
                .signals
                .get_disjoint_mut([layer, layers.end - 1])
                .expect("two buffers");
            kernel::product(errors, pass.rows, weights, own);
            pass.apply_slopes(layer);
        }
        loss
    }

    fn explain(&self, network: &Network, pass: &Pass, _: &Encoder) -> Message {
        message!(
            "step-direct",
            sizes = listed(signal_sizes(network, pass), ", ")
        )
    }
}

/// `B` and `Wᵀ` get equal updates, so only decay changes their difference. Keeping that difference
/// gives the same `B` as a second optimiser would, for a fraction of the work.
struct Learned {
    /// For each layer: `B − Wᵀ` at the start, and the share of it that is left.
    differences: Vec<(Matrix, f32)>,
}

fn start_learned(network: &Network, pass: &mut Pass, seed: u64) -> Box<dyn Signals> {
    draw_feedback(network, pass, seed);
    let layers = network.layers.iter().zip(&mut pass.buffers);
    let differences = layers.map(|(layer, buffers)| {
        let mut difference = buffers.feedback.clone();
        if difference.rows() > 0 {
            layer.transpose_weights(buffers);
            kernel::combine(difference.all_mut(), buffers.feedback.all_mut(), |b, w| {
                b - w
            });
        }
        (difference, 1.0)
    });
    Box::new(Learned {
        differences: differences.collect(),
    })
}

impl Signals for Learned {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        for layer in network.plan.supervised_layers().skip(1) {
            let ((difference, left), buffers) =
                (&self.differences[layer], &mut pass.buffers[layer]);
            network.layers[layer].transpose_weights(buffers);
            let difference = difference.top(difference.rows());
            kernel::combine(buffers.feedback.all_mut(), difference, |w, gap| {
                w + left * gap
            });
        }
        Random.find(network, pass, labels)
    }

    fn follow_decay(&mut self, layer: usize, kept: f32) {
        // Far below this, the products would be denormal numbers, which are slow.
        const NEGLIGIBLE: f32 = 1e-12;
        let left = &mut self.differences[layer].1;
        *left = if *left < NEGLIGIBLE {
            0.0
        } else {
            *left * kept
        };
    }

    fn explain(&self, network: &Network, pass: &Pass, _: &Encoder) -> Message {
        let last = network.layers.len() - 1;
        let (b, w) = (
            pass.buffers[last].feedback.view(),
            network.layers[last].without_biases(),
        );
        let cosine = (&b * &w.t()).sum()
            / (b.pow2().sum() * w.pow2().sum())
                .sqrt()
                .max(f32::MIN_POSITIVE);
        let degrees = cosine.clamp(-1.0, 1.0).acos().to_degrees().round() as usize;
        message!(
            "step-learned",
            sizes = listed(signal_sizes(network, pass), " → "),
            degrees
        )
    }
}
