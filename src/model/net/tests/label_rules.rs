//! Each rule that uses labels, against its formula or against the gradient that it should follow.

use ndarray::{Axis, s};

use super::*;
use crate::model::Layers;
use crate::score::{Metric, scores};

/// The class is the quadrant's parity in the first two inputs, which no linear model can tell.
fn quadrants(rows: usize, seed: u64) -> Samples {
    let mut random = crate::random::stream(seed, "test");
    let x = Array2::from_shape_simple_fn((rows, 3), || random.random_range(-2.0..2.0f32));
    let labels = x
        .rows()
        .into_iter()
        .map(|row| u32::from(row[0] * row[1] > 0.0));
    let y = Targets::Classes {
        labels: labels.collect(),
        count: 2,
    };
    Samples { x, y, image: None }
}

fn cosine(a: ArrayView2<f32>, b: ArrayView2<f32>) -> f32 {
    (&a * &b).sum() / (a.pow2().sum() * b.pow2().sum()).sqrt()
}

fn plain_weights(net: &Net) -> Vec<Array2<f32>> {
    net.model
        .parts()
        .into_iter()
        .map(|part| part.weights.into_owned())
        .collect()
}

fn feedback_weights(net: &Net, layer: usize) -> Array2<f32> {
    let training = net.training.as_ref().unwrap().supervised.as_ref().unwrap();
    training.pass.buffers[layer].feedback.view().to_owned()
}

/// A dense network and one with filters, each with rows that suit it.
fn both_kinds(keys: Value) -> [(Value, Samples); 2] {
    let filters = json!([{"filters": 3, "size": 2, "pool": 2}, {"filters": 4, "size": 2, "pool": 2}, {"units": 5}]);
    let dense = json!([{"units": 6}, {"units": 5}, {"units": 4}]);
    [(dense, quadrants(12, 1)), (filters, stripes(12, 1))].map(|(layers, data)| {
        let mut keys = keys.clone();
        keys["layers"] = layers;
        (json!({"mlp": keys}), data)
    })
}

#[test]
fn random_feedback_follows_its_formula_and_stays_fixed() {
    let data = quadrants(7, 1);
    let keys = json!({"hidden": [5, 4], "activation": "tanh", "feedback": "random"});
    let mut net = started(json!({"mlp": keys}), &data);
    let (w, b) = (
        plain_weights(&net),
        [1, 2].map(|layer| feedback_weights(&net, layer)),
    );
    let h1 = data.x.dot(&w[0]).tanh();
    let h2 = h1.dot(&w[1]).tanh();
    let wanted = Array2::from_shape_fn((7, 2), |(row, class)| data.y.wanted(row, class));
    let d3 = (net.predict(data.x.view()).outputs - wanted) / 7.0;
    let d2 = d3.dot(&b[1]) * (1.0 - h2.pow2());
    let d1 = d2.dot(&b[0]) * (1.0 - h1.pow2());
    for (found, (inputs, errors)) in
        directions(&mut net, &data)
            .iter()
            .zip([(&data.x, d1), (&h1, d2), (&h2, d3)])
    {
        assert_close(
            found.slice(s![..-1, ..]),
            inputs.t().dot(&errors).view(),
            1e-6,
        );
    }
    net.learn(&data, &all_rows(&data));
    assert_eq!([1, 2].map(|layer| feedback_weights(&net, layer)), b);
}

/// With two classes, the output errors of all rows lie along one line, so one fixed vector takes
/// them to each layer.
#[test]
fn direct_feedback_takes_the_output_error_straight_to_each_layer() {
    let data = quadrants(7, 1);
    let keys = json!({"hidden": [5, 4], "activation": "tanh", "feedback": "direct"});
    let mut net = started(json!({"mlp": keys}), &data);
    let mut paths = Vec::new();
    for _ in 0..2 {
        net.learn(&data, &all_rows(&data));
        let pass = &net
            .training
            .as_ref()
            .unwrap()
            .supervised
            .as_ref()
            .unwrap()
            .pass;
        let path =
            &pass.signals(0) / &(1.0 - pass.values(1).pow2()) / pass.signals(2).slice(s![.., ..1]);
        paths.extend(
            path.rows()
                .into_iter()
                .map(|row| row.to_owned().insert_axis(Axis(0))),
        );
    }
    paths
        .iter()
        .for_each(|path| assert_close(path.view(), paths[0].view(), 1e-3));
    assert!(paths[0].abs().sum() > 0.1);
}

#[test]
fn with_fixed_feedback_the_updates_come_to_agree_with_the_gradient() {
    let (data, test) = (quadrants(320, 1), quadrants(32, 2));
    for feedback in ["random", "direct"] {
        let mut net = started(
            json!({"mlp": {"hidden": [64, 32], "feedback": feedback}}),
            &data,
        );
        let agreement = |net: &mut Net| {
            let (mut exact, own) = (
                net.model.backpropagate(&test).unwrap().0,
                directions(net, &test),
            );
            [0, 1].map(|layer| {
                cosine(
                    exact.whole_direction(&net.model.network, layer).view(),
                    own[layer].view(),
                )
            })
        };
        let before = agreement(&mut net);
        (0..100).for_each(|_| net.learn(&data, &all_rows(&data)));
        let (after, unseen) = (agreement(&mut net), quadrants(320, 3));
        let accuracy = scores(&net.predict(unseen.x.view()), &unseen.y, None)[&Metric::Accuracy];
        assert!(accuracy > 0.9, "{feedback}: {accuracy}");
        for (before, after) in before.into_iter().zip(after) {
            assert!(
                after > before.max(0.0) + 0.1,
                "{feedback}: from {before} to {after}"
            );
        }
    }
}

#[test]
fn learned_feedback_gets_the_updates_of_the_weights_and_comes_to_equal_them() {
    let keys = json!({"feedback": "learned", "learning_rate": 0.01, "weight_decay": 2});
    for (keys, data) in both_kinds(keys) {
        let mut net = started(keys, &data);
        let pair = |net: &mut Net| {
            directions(net, &data);
            (
                feedback_weights(net, 1),
                plain_weights(net).swap_remove(1).reversed_axes(),
            )
        };
        let (mut b, mut w) = pair(&mut net);
        assert!(cosine(b.view(), w.view()) < 0.7);
        for _ in 0..300 {
            net.learn(&data, &all_rows(&data));
            let (next_b, next_w) = pair(&mut net);
            let update = &next_w - &w * 0.98;
            assert_close(next_b.view(), (&b * 0.98 + update).view(), 1e-5);
            (b, w) = (next_b, next_w);
        }
        assert!(cosine(b.view(), w.view()) > 0.999);
    }
}

#[test]
fn under_local_rules_a_layers_update_ignores_the_layers_above() {
    for (own, is_local) in [
        (json!({"feedback": "local"}), true),
        (json!({"rule": "forward_forward"}), true),
        (json!({"feedback": "backprop"}), false),
    ] {
        for (keys, data) in both_kinds(own) {
            let [mut net, mut other] = [(); 2].map(|()| started(keys.clone(), &data));
            weights(&mut other, 2).mapv_inplace(|weight| 0.3 - 2.0 * weight);
            let (wanted, found) = (directions(&mut net, &data), directions(&mut other, &data));
            assert!(wanted[0].abs().sum() > 0.0 && wanted[2] != found[2]);
            assert_eq!(wanted[..2] == found[..2], is_local, "{keys}");
        }
    }
}

#[test]
fn forward_forward_descends_each_layers_own_loss() {
    let data = quadrants(9, 1);
    let mut net = started(
        json!({"mlp": {"hidden": [6, 5], "activation": "tanh", "rule": "forward_forward"}}),
        &data,
    );
    let codes = net
        .model
        .network
        .label_codes
        .as_ref()
        .unwrap()
        .view()
        .mapv(f64::from);
    let found = directions(&mut net, &data);
    let mut w = [0, 1].map(|layer| weights(&mut net, layer).mapv(f64::from));
    let loss = |w: &[Array2<f64>; 2], layer: usize| {
        let goodness = |flip: usize| {
            let shown = Vec::from_iter((0..9).map(|row| data.y.class(row) ^ flip));
            let sums = |x: Array2<f64>, w: &Array2<f64>| {
                x.dot(&w.slice(s![..-1, ..])) + w.slice(s![-1, ..])
            };
            let h1 = (sums(data.x.mapv(f64::from), &w[0]) + codes.select(Axis(0), &shown)).tanh();
            let g1 = h1.pow2().mean_axis(Axis(1)).unwrap();
            let h2 = sums(h1 / g1.sqrt().insert_axis(Axis(1)), &w[1]).tanh();
            [g1, h2.pow2().mean_axis(Axis(1)).unwrap()][layer].clone()
        };
        ((goodness(1) - goodness(0)) * 4.0)
            .exp()
            .mapv(f64::ln_1p)
            .mean()
            .unwrap()
    };
    for (layer, found) in found.iter().enumerate() {
        let slopes = Array2::from_shape_fn(found.dim(), |at| {
            let [above, below, _] = [1e-5, -2e-5, 1e-5].map(|nudge| {
                w[layer][at] += nudge;
                loss(&w, layer)
            });
            ((above - below) / 2e-5) as f32
        });
        assert_close(found.view(), slopes.view(), 1e-5);
    }
}

#[test]
fn with_a_small_nudge_and_many_steps_predictive_coding_follows_the_gradient() {
    let keys = json!({"rule": "predictive", "activation": "tanh", "nudge": 0.004, "steps": 400});
    for (keys, data) in both_kinds(keys) {
        let mut net = started(keys.clone(), &data);
        for (found, wanted) in directions(&mut net, &data)
            .iter()
            .zip(gradients(&net, &data).1)
        {
            let miss = (found - &wanted).pow2().sum() / wanted.pow2().sum();
            assert!(miss.sqrt() < 0.1, "{keys}: off by {}", miss.sqrt());
        }
    }
}

#[test]
fn with_a_small_nudge_and_many_steps_equilibrium_follows_the_gradient_of_its_settled_error() {
    const STEP: f32 = 2e-3;
    for (mut keys, mut data) in
        both_kinds(json!({"rule": "equilibrium", "nudge": 0.02, "steps": 100}))
    {
        // Under max pooling the settled state jumps where the winner changes, and has no slope.
        let layers = keys["mlp"]["layers"].as_array_mut().unwrap().iter_mut();
        (layers.filter(|layer| layer.get("pool").is_some()))
            .for_each(|layer| layer["pooling"] = json!("mean"));
        // For a regression, the answers are the settled outputs themselves.
        let values = Vec::from_iter((0..data.rows()).map(|row| data.y.class(row) as f32));
        data.y = Targets::Values(values.clone());
        let mut net = started(keys.clone(), &data);
        // Biases keep the units off their bounds, where the error has no slope.
        for layer in 0..4 {
            weights(&mut net, layer).slice_mut(s![-1, ..]).fill(0.4);
        }
        for (layer, found) in directions(&mut net, &data).into_iter().enumerate() {
            let slopes = Array2::from_shape_fn(found.dim(), |at| {
                let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|nudge| {
                    weights(&mut net, layer)[at] += nudge;
                    let answers = net.predict(data.x.view()).outputs;
                    let misses = answers
                        .iter()
                        .zip(&values)
                        .map(|(answer, wanted)| f64::from(answer - wanted).powi(2));
                    0.5 * misses.sum::<f64>() / values.len() as f64
                });
                (above - below) as f32 / (2.0 * STEP)
            });
            let (agreement, ratio) = (
                cosine(found.view(), slopes.view()),
                found.abs().sum() / slopes.abs().sum(),
            );
            assert!(
                agreement > 0.98 && (ratio - 1.0).abs() < 0.1,
                "{keys}, layer {layer}: {agreement}, {ratio}"
            );
        }
    }
}

#[test]
fn every_rule_gives_the_same_fit_on_any_number_of_threads() {
    let data = stripes(70, 1);
    let layers =
        json!([{"filters": 48, "padding": "same"}, {"filters": 24, "pool": 2}, {"units": 200}]);
    for (key, value) in [
        ("rule", "predictive"),
        ("rule", "equilibrium"),
        ("rule", "forward_forward"),
        ("feedback", "local"),
        ("feedback", "learned"),
    ] {
        let train = |threads| {
            let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads);
            pool.build().unwrap().install(|| {
                let mut net = started(
                    json!({"cnn": {"layers": layers, key: value, "batch_size": 50}}),
                    &data,
                );
                net.learn(&data, &all_rows(&data));
                (net.save().0, net.predict(data.x.view()))
            })
        };
        assert!(train(1) == train(3), "{value}");
    }
}

#[test]
fn labels_leave_a_hebbian_layer_under_gradient_ones_alone() {
    let data = stripes(40, 1);
    let flipped = Samples {
        y: data
            .y
            .select(&Vec::from_iter((0..40).map(|row| row * row / 3 % 40))),
        ..data.clone()
    };
    let keys = json!({"cnn": {"layers": [{"filters": 6, "pool": 2, "rule": "competitive"}, {"units": 8}], "epochs": 3}});
    let [first, second] = [&data, &flipped].map(|data| trained(keys.clone(), data).save().0);
    assert!(first["layers.0.weight"] == second["layers.0.weight"]);
    assert!(first["layers.1.weight"] != second["layers.1.weight"]);
}

#[test]
fn a_silenced_unit_is_one_whose_weights_no_longer_matter() {
    let data = stripes(20, 1);
    let layers = json!([{"filters": 4, "pool": 2}, {"units": 6}]);
    for (method, rule) in [
        ("cnn", "gradient"),
        ("cnn", "equilibrium"),
        ("cnn", "forward_forward"),
        ("hebbnet", "competitive"),
    ] {
        let model = trained(
            json!({method: {"layers": layers, "rule": rule, "epochs": 2}}),
            &data,
        );
        for layer in 0..2 {
            let activity = model.activity(data.x.view()).swap_remove(layer).values;
            let units = model.network.layers[layer].shape.units();
            let unit = activity.iter().position(|&value| value > 0.0).unwrap() % units;
            let mut changed = model.clone();
            changed
                .network
                .layer_mut(layer)
                .weights
                .view_mut()
                .slice_mut(s![-1, unit])
                .fill(5.0);
            let answers = |model: &Model| {
                model
                    .silenced(&[[layer + 1, unit]])
                    .unwrap()
                    .predict(data.x.view())
            };
            assert_eq!(answers(&model), answers(&changed), "{rule}");
            assert_ne!(
                answers(&model),
                model.clone().into_learner().predict(data.x.view()),
                "{rule}"
            );
        }
    }
}
