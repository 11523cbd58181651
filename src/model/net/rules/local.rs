//! Local errors: each hidden layer answers through a fixed random read-out `R` of its own, and
//! learns from that answer's error `e` alone: `δ[l] = e[l] · R[l]ᵀ ∘ f′`.

use super::{BACKPROP, Definition, Signals, forward_to_loss, like, listed};
use crate::data::Encoder;
use crate::model::kernel::{self, Matrix};
use crate::model::net::layer::Init;
use crate::model::net::loss::Labels;
use crate::model::net::network::Network;
use crate::model::net::pass::Pass;
use crate::random;
use crate::words::{Message, message};

pub const LOCAL: Definition = Definition {
    needs: &[],
    start,
    products: |_| [1, 2],
    is_gradient: false,
    centres: true,
    ..BACKPROP
};

struct Local {
    /// For each supervised hidden layer: `R` and its transpose.
    read_outs: Vec<[Matrix; 2]>,
    outputs: Matrix,
    errors: Matrix,
    /// The mean loss of each read-out on the last batch.
    losses: Vec<f32>,
}

fn start(network: &Network, pass: &mut Pass, seed: u64) -> Box<dyn Signals> {
    let (plan, mut random) = (&network.plan, random::stream(seed, "feedback"));
    let hidden = &plan.layers[plan.supervised_layers().start..];
    let read_outs = hidden.iter().map(|own| {
        let (inputs, outputs) = (own.shape.outputs(), plan.outputs());
        let mut pair = [
            Matrix::zeros(inputs, outputs),
            Matrix::zeros(outputs, inputs),
        ];
        let [weights, transposed] = &mut pair;
        Init::Xavier.draw(weights, inputs, outputs, &mut random);
        weights.transpose_into(transposed);
        pair
    });
    let room = like(&pass.signals[plan.layers.len()]);
    Box::new(Local {
        read_outs: read_outs.collect(),
        outputs: room.clone(),
        errors: room,
        losses: vec![0.0; hidden.len()],
    })
}

impl Signals for Local {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        let (loss, rows) = (forward_to_loss(network, pass, labels), pass.rows);
        let layers = network.plan.supervised_layers().zip(&mut self.losses);
        for ((layer, own_loss), [weights, transposed]) in layers.zip(&self.read_outs) {
            kernel::product(&pass.values[layer + 1], rows, weights, &mut self.outputs);
            *own_loss = labels.loss(&self.outputs, &mut self.errors) as f32 / rows as f32;
            kernel::product(&self.errors, rows, transposed, &mut pass.signals[layer]);
            pass.apply_slopes(layer);
        }
        loss
    }

    fn explain(&self, _: &Network, _: &Pass, _: &Encoder) -> Message {
        message!(
            "step-local",
            losses = listed(self.losses.iter().copied(), ", ")
        )
    }
}
