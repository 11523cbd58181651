//! The maths against PyTorch and formulas written out, and what each rule is known to find.

mod dense;
mod filters;
mod hebbian_layers;
mod hebbian_rules;
mod label_rules;
mod read_outs;

use ndarray::{Array2, ArrayView2};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde_json::{Value, json};

use super::loss::Labels;
use super::plan::Plan;
use super::schedule::{self, Task};
use super::{Model, Net};
use crate::data::{ImageShape, Samples, Targets};
use crate::model::{Feed, Learner, Method, Problem, conformance};

fn method(settings: Value) -> Method {
    serde_json::from_value(json!({"hebbnet": settings})).unwrap()
}

pub fn train(settings: Value, data: &Samples) -> Box<dyn Learner> {
    conformance::train(&method(settings), data, 1, 1_000)
}

fn plan(method: Value, data: &Samples) -> std::sync::Arc<Plan> {
    let (Method::Mlp(settings) | Method::Cnn(settings) | Method::Hebbnet(settings)) =
        serde_json::from_value(method).unwrap()
    else {
        panic!("it is a network");
    };
    Plan::new(&settings, &Problem::of(data), data.rows())
        .unwrap()
        .into()
}

pub(super) fn trained(method: Value, data: &Samples) -> Model {
    let saved = conformance::train(
        &serde_json::from_value(method.clone()).unwrap(),
        data,
        1,
        1_000,
    )
    .save();
    Net::load(plan(method, data), &saved).unwrap().model
}

fn all_rows(data: &Samples) -> Vec<usize> {
    (0..data.rows()).collect()
}

/// A network whose supervised layers are about to see their first row.
fn started(method: Value, data: &Samples) -> Net {
    let plan = plan(method, data);
    let mut net = Net::new(plan.clone(), 0);
    for (position, (task, phase)) in schedule::tasks(&plan).into_iter().enumerate() {
        net.begin_phase(position);
        match phase.feed {
            _ if task == Task::LearnLabels => break,
            Feed::Steps(steps) => {
                (0..steps).for_each(|step| _ = net.step(step, data, &all_rows(data)))
            }
            Feed::Rows { .. } => net.learn(data, &all_rows(data)),
        }
    }
    net
}

/// What the network's rule would move each supervised layer against, for all rows as one batch.
fn directions(net: &mut Net, data: &Samples) -> Vec<Array2<f32>> {
    let (network, rows) = (&net.model.network, all_rows(data));
    let training = net.training.as_mut().unwrap().supervised.as_mut().unwrap();
    training.find_signals(
        network,
        data,
        Labels {
            targets: &data.y,
            rows: &rows,
            class_weights: &[],
        },
    );
    let layers = network.plan.supervised_layers();
    layers
        .map(|layer| training.pass.whole_direction(network, layer))
        .collect()
}

/// The mean loss, its gradient for each supervised layer, and the outputs.
fn gradients(net: &Net, data: &Samples) -> (f32, Vec<Array2<f32>>, Array2<f32>) {
    let (network, (mut pass, loss)) = (&net.model.network, net.model.backpropagate(data).unwrap());
    let outputs = pass.values(network.layers.len()).to_owned();
    let layers = network
        .plan
        .supervised_layers()
        .map(|layer| pass.whole_direction(network, layer));
    (loss as f32 / data.rows() as f32, layers.collect(), outputs)
}

fn weights(net: &mut Net, layer: usize) -> ndarray::ArrayViewMut2<'_, f32> {
    net.model.network.layer_mut(layer).weights.view_mut()
}

fn normal(rows: usize, columns: usize, seed: u64) -> Array2<f32> {
    let mut random = crate::random::stream(seed, "test");
    Array2::from_shape_simple_fn((rows, columns), || random.sample(StandardNormal))
}

fn classes(rows: usize, count: usize) -> Targets {
    let labels = (0..rows).map(|row| (row % count) as u32).collect();
    Targets::Classes { labels, count }
}

/// Noisy colour images whose stripes run down in one class and across in the other.
pub fn stripes(rows: usize, seed: u64) -> Samples {
    let image = ImageShape {
        height: 7,
        width: 9,
        channels: 3,
    };
    let (noise, phases) = (
        normal(rows, image.values(), seed),
        normal(rows, 1, seed + 1),
    );
    let x = Array2::from_shape_fn(noise.dim(), |(row, at)| {
        let along = [at / 3 % image.width, at / 3 / image.width][row % 2];
        (1.5 * along as f32 + 3.0 * phases[[row, 0]]).sin() + 0.3 * noise[[row, at]]
    });
    Samples {
        x,
        y: classes(rows, 2),
        image: Some(image),
    }
}

#[track_caller]
fn assert_close(found: ArrayView2<f32>, wanted: ArrayView2<f32>, tolerance: f32) {
    assert_eq!(found.dim(), wanted.dim());
    for ((at, found), wanted) in found.indexed_iter().zip(wanted) {
        assert!(
            (found - wanted).abs() <= tolerance,
            "{found} against {wanted} at {at:?}"
        );
    }
}
