//! Backpropagation: `δ[l] = δ[l+1] · W[l+1]ᵀ ∘ f′`, which is the gradient of the loss.

use super::{Definition, Signals, forward_to_loss, listed, signal_sizes};
use crate::data::Encoder;
use crate::model::Need;
use crate::model::kernel::{self, Matrix};
use crate::model::net::loss::Labels;
use crate::model::net::network::Network;
use crate::model::net::pass::Pass;
use crate::model::net::plan::LayerPlan;
use crate::words::{Message, message};

/// From this many inputs, transposing a dense layer's weights costs more than transposing a batch.
const MANY_INPUTS: usize = 1_024;

pub const BACKPROP: Definition = Definition {
    needs: &[Need::WeightTransport, Need::BackwardPass],
    start,
    answer: None,
    draw_label_codes: None,
    showings: 1,
    products: |_| [1, 3],
    settling: None,
    weight_decay: 0.0,
    start_scale: 1.0,
    zeroes_output: false,
    activation: None,
    takes_dropout: true,
    is_gradient: true,
    centres: false,
    least_rate: 0.0,
};

struct Backprop {
    /// For a layer with many inputs: its signals and those that it sends back, a column for a row.
    by_column: Vec<Option<[Matrix; 2]>>,
}

fn start(network: &Network, pass: &mut Pass, _: u64) -> Box<dyn Signals> {
    let first = network.plan.supervised_layers().start;
    let room = |(index, layer): (usize, &LayerPlan)| {
        let (inputs, units) = (layer.shape.fan_in(), layer.shape.units());
        let is_worth_it =
            !layer.shape.has_filters() && inputs >= MANY_INPUTS && 2 * pass.rows < units;
        (index > first && is_worth_it)
            .then(|| [units + 1, inputs + 1].map(|height| Matrix::zeros(height, pass.rows)))
    };
    Box::new(Backprop {
        by_column: network.plan.all_layers().enumerate().map(room).collect(),
    })
}

impl Signals for Backprop {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        let loss = forward_to_loss(network, pass, labels);
        for index in network.plan.supervised_layers().skip(1).rev() {
            let layer = &network.layers[index];
            let Some([own, below]) = &mut self.by_column[index] else {
                layer.transpose_weights(&mut pass.buffers[index]);
                pass.send_back(network, index);
                continue;
            };
            // W·Dᵀ is the transpose of D·Wᵀ. The last row of `below` is not written, and stays 0.
            pass.signals[index].transpose_into(own);
            let (inputs, units, stride) =
                (layer.shape.fan_in(), layer.shape.units(), below.stride());
            let parts = kernel::parts(pass.rows * inputs * units);
            let sums = below.top_mut(inputs);
            kernel::multiply(
                layer.weights.left(),
                own,
                units,
                pass.rows,
                sums,
                stride,
                parts,
            );
            below.transpose_into(&mut pass.signals[index - 1]);
            pass.apply_slopes(index - 1);
        }
        loss
    }

    fn explain(&self, network: &Network, pass: &Pass, _: &Encoder) -> Message {
        message!(
            "step-backprop",
            sizes = listed(signal_sizes(network, pass), " → ")
        )
    }
}
