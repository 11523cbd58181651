//! How far what a rule asks of each layer is from the true gradient of the same batch.

use ndarray::{Array2, ArrayView2, s};

use super::loss::Labels;
use super::network::Network;
use super::pass::{Dropout, Pass};
use super::rules::BACKPROP;

/// So many batches are measured, spread evenly over training.
pub const POINTS: usize = 20;

/// For the batch that `pass` holds, under the `dropout` that it began with. A rule that answers in
/// its own way has no loss that backpropagation could follow.
pub fn true_gradients(
    network: &Network,
    pass: &Pass,
    dropout: Option<Dropout>,
    labels: Labels,
) -> Option<Pass> {
    let plan = &network.plan;
    if plan.output.is_none() || plan.rule.answer.is_some() {
        return None;
    }
    let mut own = Pass::with_signals(network, pass.rows, 1);
    own.values[0]
        .top_mut(pass.rows)
        .copy_from_slice(pass.values[0].top(pass.rows));
    own.dropout = dropout;
    own.forward(network, 0..plan.supervised_layers().start);
    (BACKPROP.start)(network, &mut own, 0).find(network, &mut own, labels);
    Some(own)
}

/// In degrees, without the biases. `None` if either is 0.
pub fn between(a: ArrayView2<f32>, b: ArrayView2<f32>) -> Option<f32> {
    let [a, b]: [Array2<f64>; 2] =
        [a.view(), b.view()].map(|own| own.slice(s![..-1, ..]).mapv(f64::from));
    let cosine = (&a * &b).sum() / (a.pow2().sum() * b.pow2().sum()).sqrt();
    cosine
        .is_finite()
        .then(|| cosine.clamp(-1.0, 1.0).acos().to_degrees() as f32)
}
