//! The forward-forward rule (Hinton, 2022). A row is shown with its true label and with a wrong
//! one. Each layer's goodness `g` is its mean squared activity, and it descends
//! `softplus(−4·(g_true − g_wrong))` on its own. The answer is the label with the most goodness.
//!
//! A label is a fixed random code that is added to the lowest layer's sums, so it overwrites no
//! input. A layer passes on its activity scaled to a root mean square of 1, which hides its goodness.

use ndarray::ArrayViewMut2;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{BACKPROP, Definition, Signals, add_showings, like, listed};
use crate::data::Encoder;
use crate::model::kernel::{self, Matrix, math};
use crate::model::net::loss::Labels;
use crate::model::net::network::{Network, softmax_rows};
use crate::model::net::pass::Pass;
use crate::model::net::plan::Plan;
use crate::random::{self, Generator};
use crate::words::{Message, message};

/// The factor on a difference in goodness.
const GAIN: f32 = 4.0;
const CODE_SPREAD: f32 = 0.5;

pub const FORWARD_FORWARD: Definition = Definition {
    needs: &[],
    start,
    answer: Some(answer),
    draw_label_codes: Some(draw_codes),
    showings: 2,
    products: |plan| [plan.outputs() + 1, 4],
    takes_dropout: false,
    centres: true,
    least_rate: 0.003,
    is_gradient: false,
    ..BACKPROP
};

struct ForwardForward {
    random: Generator,
    first_sums: Matrix,
    /// The last batch's true labels, then its wrong ones.
    shown: Vec<usize>,
    /// For each showing, in the layer at hand.
    goodness: Vec<f32>,
    /// For each layer, the goodness of the last batch's first row with either label.
    first_row: Vec<[f32; 2]>,
}

fn draw_codes(plan: &Plan, seed: u64) -> Matrix {
    let mut random = random::stream(seed, "label codes");
    let mut codes = Matrix::zeros(
        plan.outputs(),
        plan.width(plan.supervised_layers().start + 1),
    );
    (codes.view_mut())
        .map_inplace(|code| *code = CODE_SPREAD * random.sample::<f32, _>(StandardNormal));
    codes
}

fn start(network: &Network, pass: &mut Pass, seed: u64) -> Box<dyn Signals> {
    let layers = network.plan.supervised_layers();
    Box::new(ForwardForward {
        random: random::stream(seed, "wrong labels"),
        first_sums: like(&pass.signals[layers.start]),
        shown: Vec::with_capacity(2 * pass.rows),
        goodness: vec![0.0; 2 * pass.rows],
        first_row: vec![[0.0; 2]; layers.len()],
    })
}

fn goodness(values: &Matrix, row: usize) -> f32 {
    let width = values.columns() - 1;
    kernel::sum_of_squares(&values.row(row)[..width]) / width as f32
}

fn normalize(values: &mut Matrix, row: usize, goodness: f32) {
    let (width, factor) = (values.columns() - 1, (goodness + 1e-8).sqrt().recip());
    kernel::vectorized(
        #[inline(always)]
        || {
            values.row_mut(row)[..width]
                .iter_mut()
                .for_each(|value| *value *= factor)
        },
    );
}

/// The lowest layer's sums before any label, which all showings of a row share.
fn sum_first_layer(network: &Network, pass: &mut Pass, sums: &mut Matrix) {
    let first = network.plan.supervised_layers().start;
    let inputs = &mut pass.values[first];
    // The data keeps its lengths, which on a table of few columns may be what tells the classes apart.
    if first > 0 {
        (0..pass.rows).for_each(|row| normalize(inputs, row, goodness(inputs, row)));
    }
    network.layers[first].sum(inputs, pass.rows, sums, &mut pass.buffers[first]);
}

/// Runs one layer for a label in each showing, and notes each showing's goodness.
fn run_layer(
    network: &Network,
    pass: &mut Pass,
    layer: usize,
    (first_sums, labels): (&Matrix, &[usize]),
    found: &mut [f32],
) {
    if layer == network.plan.supervised_layers().start {
        let codes = network.label_codes.as_ref().expect("this rule draws them");
        for (showing, &label) in labels.iter().enumerate() {
            let sums = pass.values[layer + 1].row_mut(showing);
            sums.copy_from_slice(first_sums.row(showing % pass.rows));
            kernel::combine(sums, codes.row(label), |sum, code| sum + code);
        }
    } else {
        pass.sum(network, layer, labels.len());
    }
    pass.activate(network, layer, labels.len());
    for (showing, found) in found[..labels.len()].iter_mut().enumerate() {
        *found = goodness(&pass.values[layer + 1], showing);
    }
}

fn answer(network: &Network, pass: &mut Pass, mut answers: ArrayViewMut2<f32>) {
    let (layers, rows) = (network.plan.supervised_layers(), pass.rows);
    let (mut first_sums, mut found) = (like(&pass.signals[layers.start]), vec![0.0; rows]);
    sum_first_layer(network, pass, &mut first_sums);
    let mut score = |labels: &[usize]| {
        let mut scores = ndarray::Array1::zeros(rows);
        for layer in layers.clone() {
            run_layer(network, pass, layer, (&first_sums, labels), &mut found);
            for (row, &goodness) in found.iter().enumerate() {
                scores[row] += GAIN * goodness / layers.len() as f32;
                normalize(&mut pass.values[layer + 1], row, goodness);
            }
        }
        scores
    };
    for (label, mut column) in answers.columns_mut().into_iter().enumerate() {
        column.assign(&score(&vec![label; rows]));
    }
    // The activities that are left are those for the label that won.
    let best = |scores: ndarray::ArrayView1<f32>| {
        (0..scores.len())
            .rev()
            .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
            .unwrap_or(0)
    };
    score(&Vec::from_iter(answers.rows().into_iter().map(best)));
    softmax_rows(answers);
}

impl Signals for ForwardForward {
    fn find(&mut self, network: &Network, pass: &mut Pass, labels: Labels) -> f64 {
        let (layers, rows, classes) = (
            network.plan.supervised_layers(),
            pass.rows,
            network.plan.outputs(),
        );
        self.shown.clear();
        self.shown
            .extend(labels.rows.iter().map(|&row| labels.targets.class(row)));
        for row in 0..rows {
            let wrong = self.shown[row] + self.random.random_range(1..classes.max(2));
            self.shown.push(wrong % classes);
        }
        sum_first_layer(network, pass, &mut self.first_sums);
        let mut loss = 0.0;
        for layer in layers.clone() {
            run_layer(
                network,
                pass,
                layer,
                (&self.first_sums, &self.shown),
                &mut self.goodness,
            );
            self.first_row[layer - layers.start] = [self.goodness[0], self.goodness[rows]];
            let width = network.layers[layer].shape.outputs();
            for row in 0..rows {
                let margin = GAIN * (self.goodness[row] - self.goodness[rows + row]);
                loss += f64::from(math::exp(-margin.abs()).ln_1p() + (-margin).max(0.0));
                let pull = labels.weight(row) * 2.0 * GAIN
                    / ((1.0 + math::exp(margin)) * (width * rows) as f32);
                for (showing, factor) in [(row, -pull), (rows + row, pull)] {
                    let signals = &mut pass.signals[layer].row_mut(showing)[..width];
                    signals.copy_from_slice(&pass.values[layer + 1].row(showing)[..width]);
                    kernel::combine(
                        signals,
                        pass.slopes[layer].row(showing),
                        |activity, slope| factor * activity * slope,
                    );
                    normalize(&mut pass.values[layer + 1], showing, self.goodness[showing]);
                }
            }
        }
        add_showings(&mut pass.signals[layers.start], rows);
        loss / layers.len() as f64
    }

    fn explain(&self, _: &Network, pass: &Pass, encoder: &Encoder) -> Message {
        let [truth, wrong] =
            [0, pass.rows].map(|showing| encoder.classes[self.shown[showing]].clone());
        let [high, low] =
            [0, 1].map(|side| listed(self.first_row.iter().map(|own| own[side]), ", "));
        message!("step-forward-forward", truth, high, wrong, low)
    }
}
