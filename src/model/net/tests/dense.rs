use ndarray::{aview1, s};
use serde_json::from_value;

use super::*;
use crate::model::Layers;

/// PyTorch lists W as outputs × inputs, then b; here a layer is W transposed above b.
fn stacked(parameters: &Value, layer: usize) -> Array2<f32> {
    let rows: Vec<Vec<f32>> = from_value(parameters[2 * layer].clone()).unwrap();
    let bias: Vec<f32> = from_value(parameters[2 * layer + 1].clone()).unwrap();
    Array2::from_shape_fn((rows[0].len() + 1, rows.len()), |(i, j)| {
        *rows[j].get(i).unwrap_or(&bias[j])
    })
}

fn matrix(value: &Value) -> Array2<f32> {
    let rows: Vec<Vec<f32>> = from_value(value.clone()).unwrap();
    Array2::from_shape_fn((rows.len(), rows[0].len()), |(i, j)| rows[i][j])
}

fn pytorch_cases() -> Vec<(Value, Samples, Net)> {
    let all: Value =
        serde_json::from_str(include_str!("../../../../tests/fixtures/mlp-steps.json")).unwrap();
    let prepare = |case: &Value| {
        let sizes: Vec<usize> = from_value(case["sizes"].clone()).unwrap();
        let y = match case["task"].as_str().unwrap() {
            "regression" => Targets::Values(matrix(&all["values"]).into_iter().collect()),
            _ => Targets::Classes {
                labels: from_value(all["classes"].clone()).unwrap(),
                count: sizes[3],
            },
        };
        let data = Samples {
            x: matrix(&all["x"]),
            y,
            image: None,
        };
        let optimizer = case["optimizer"].as_str().unwrap();
        let keys = json!({"mlp": {
            "hidden": sizes[1..3], "activation": case["activation"], "learning_rate": 0.05,
            "optimizer": optimizer.trim_end_matches("_weight_decay"),
            "weight_decay": if optimizer.ends_with("decay") { 0.1 } else { 0.0 },
        }});
        let mut net = started(keys, &data);
        (0..3).for_each(|i| weights(&mut net, i).assign(&stacked(&case["start"], i)));
        (case.clone(), data, net)
    };
    all["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(prepare)
        .collect()
}

#[test]
fn logits_gradients_and_five_steps_match_pytorch() {
    for (case, data, mut net) in pytorch_cases() {
        let (_, first, logits) = gradients(&net, &data);
        assert_close(logits.view(), matrix(&case["first_logits"]).view(), 1e-4);
        for (i, norm) in net.model.gradient_norms(&data).into_iter().enumerate() {
            let wanted = stacked(&case["first_gradients"], i);
            assert_close(first[i].view(), wanted.view(), 1e-4);
            assert!((norm.unwrap() - wanted.slice(s![..-1, ..]).pow2().sum().sqrt()).abs() < 1e-4);
        }
        for loss in case["losses"].as_array().unwrap() {
            assert!((gradients(&net, &data).0 - loss.as_f64().unwrap() as f32).abs() < 1e-4);
            net.learn(&data, &all_rows(&data));
        }
        for i in 0..3 {
            assert_close(
                weights(&mut net, i).view(),
                stacked(&case["after_5_steps"], i).view(),
                1e-4,
            );
        }
    }
}

#[test]
fn every_activation_passes_a_finite_difference_check() {
    const STEP: f32 = 1e-3;
    for (case, data, mut net) in pytorch_cases() {
        for (layer, gradient) in gradients(&net, &data).1.iter().enumerate() {
            for (position, &wanted) in gradient.indexed_iter() {
                let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|nudge| {
                    weights(&mut net, layer)[position] += nudge;
                    gradients(&net, &data).0
                });
                let found = (above - below) / (2.0 * STEP);
                assert!(
                    (found - wanted).abs() < 5e-3 * wanted.abs().max(1.0),
                    "{}: {found} against {wanted}",
                    case["activation"]
                );
            }
        }
    }
}

/// Such a layer sends its signals back by another route.
#[test]
fn a_layer_with_many_inputs_sends_back_the_same_gradient() {
    let data = noise(7, 5);
    let mut net = started(json!({"mlp": {"hidden": [1100, 20]}}), &data);
    let (_, found, _) = gradients(&net, &data);
    let [w0, w1, w2] = [0, 1, 2].map(|i| weights(&mut net, i).slice(s![..-1, ..]).to_owned());
    let is_on = |sums: Array2<f32>| sums.mapv(|sum| f32::from(sum > 0.0));
    let hidden = data.x.dot(&w0).mapv(|sum| sum.max(0.0));
    let wanted = Array2::from_shape_fn((7, 2), |(row, class)| data.y.wanted(row, class));
    let errors = (net.predict(data.x.view()).outputs - wanted) / 7.0;
    let errors = (errors.dot(&w2.t()) * is_on(hidden.dot(&w1))).dot(&w1.t()) * is_on(hidden);
    assert_close(
        found[0].slice(s![..-1, ..]),
        data.x.t().dot(&errors).view(),
        1e-5,
    );
}

fn noise(rows: usize, inputs: usize) -> Samples {
    let mut random = crate::random::stream(1, "test");
    let x = Array2::from_shape_simple_fn((rows, inputs), || random.random::<f32>());
    Samples {
        x,
        y: Targets::Classes {
            labels: (0..rows as u32).map(|row| row % 2).collect(),
            count: 2,
        },
        image: None,
    }
}

#[test]
fn initial_weights_have_their_stated_spread() {
    for (init, wanted) in [
        ("he", 2.0 / 300.0),
        ("auto", 2.0 / 300.0),
        ("xavier", 2.0 / 500.0),
        ("zeros", 0.0),
    ] {
        let learner = started(
            json!({"mlp": {"hidden": [200], "init": init}}),
            &noise(2, 300),
        );
        let variance = learner.inside().parts()[0].weights.pow2().mean().unwrap();
        assert!(
            (variance - wanted).abs() <= 0.03 * wanted,
            "{init}: {variance}"
        );
        assert_eq!(
            aview1(&learner.save().vector::<f32>("layers.0.bias", 200).unwrap())
                .pow2()
                .sum(),
            0.0
        );
    }
}

#[test]
fn dropout_silences_its_share_and_keeps_the_mean() {
    let data = noise(40, 3);
    let keys = json!({"hidden": [500], "activation": "sigmoid", "init": "zeros", "dropout": 0.25, "batch_size": 40});
    let mut net = started(json!({"mlp": keys}), &data);
    directions(&mut net, &data);
    let hidden = net
        .training
        .as_ref()
        .unwrap()
        .supervised
        .as_ref()
        .unwrap()
        .pass
        .values(1);
    assert!((hidden.mapv(|value| f32::from(value == 0.0)).mean().unwrap() - 0.25).abs() < 0.02);
    assert!((hidden.mean().unwrap() - 0.5).abs() < 0.02);
}

#[test]
fn a_large_fit_is_the_same_on_any_number_of_threads() {
    let data = noise(100, 700);
    let train = |threads| {
        rayon_core::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                let keys = json!({"hidden": [300, 150], "batch_size": 64, "weight_decay": 0.5});
                let mut learner = started(json!({"mlp": keys}), &data);
                learner.learn(&data, &all_rows(&data));
                learner.save().0
            })
    };
    assert!(train(1) == train(2) && train(1) == train(3));
}
