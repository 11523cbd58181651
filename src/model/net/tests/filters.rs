use ndarray::s;
use serde_json::from_value;

use super::*;
use crate::model::net::input::{Pose, Standardizer};
use crate::model::net::shape::Shape;
use crate::model::{Layers, PartKind, kernel};

fn shape([height, width, channels]: [usize; 3]) -> ImageShape {
    ImageShape {
        height,
        width,
        channels,
    }
}

fn start(keys: &Value, data: &Samples) -> Net {
    started(json!({"cnn": keys}), data)
}

fn noise(rows: usize, image: ImageShape) -> Samples {
    let mut random = crate::random::stream(1, "test");
    Samples {
        x: Array2::from_shape_simple_fn((rows, image.values()), || random.random()),
        y: Targets::Classes {
            labels: (0..rows as u32).map(|row| row % 2).collect(),
            count: 2,
        },
        image: Some(image),
    }
}

#[track_caller]
fn assert_all_close(found: impl IntoIterator<Item = f32>, wanted: &[f32], what: &Value) {
    let found = Vec::from_iter(found);
    assert_eq!(found.len(), wanted.len(), "{what}");
    for (found, wanted) in found.iter().zip(wanted) {
        assert!(
            (found - wanted).abs() < 1e-4,
            "{what}: {found} against {wanted}"
        );
    }
}

#[test]
fn outputs_gradients_and_five_steps_match_pytorch() {
    let cases = include_str!("../../../../tests/fixtures/cnn-steps.json");
    for mut case in serde_json::from_str::<Vec<Value>>(cases).unwrap() {
        case["settings"]["epochs"] = json!(5);
        case["settings"]["dropout"] = json!(0);
        let numbers = |key: &str| from_value::<Vec<f32>>(case[key].clone()).unwrap();
        let (image, y) = (
            shape(from_value(case["shape"].clone()).unwrap()),
            numbers("y"),
        );
        let data = Samples {
            x: Array2::from_shape_vec((y.len(), image.values()), numbers("x")).unwrap(),
            y: match from_value(case["outputs"].clone()).unwrap() {
                1 => Targets::Values(y),
                count => Targets::Classes {
                    labels: y.iter().map(|&class| class as u32).collect(),
                    count,
                },
            },
            image: Some(image),
        };
        let (mut cnn, name) = (start(&case["settings"], &data), &case["name"]);
        let (layers, mut values) = (cnn.model.network.layers.len(), numbers("start").into_iter());
        for layer in 0..layers {
            weights(&mut cnn, layer).map_inplace(|weight| *weight = values.next().unwrap());
        }

        let (_, gradients, outputs) = gradients(&cnn, &data);
        assert_all_close(outputs, &numbers("first_outputs"), name);
        assert_all_close(
            gradients.iter().flatten().copied(),
            &numbers("first_gradients"),
            name,
        );
        let norms = gradients
            .iter()
            .map(|layer| layer.slice(s![..-1, ..]).pow2().sum().sqrt());
        let found = Vec::from_iter(cnn.model.gradient_norms(&data).into_iter().flatten());
        assert_all_close(norms, &found, name);

        (0..5).for_each(|_| cnn.learn(&data, &all_rows(&data)));
        let all = cnn.model.network.layers.iter().map(|layer| &layer.weights);
        for weights in all.clone() {
            let rows = weights.top(weights.rows()).chunks(weights.stride());
            let mut padding = rows.flat_map(|row| &row[weights.columns()..]);
            assert!(padding.all(|&weight| weight == 0.0), "{name}");
        }
        let found = all.flat_map(|weights| weights.view().into_iter().copied());
        assert_all_close(found, &numbers("after_5_steps"), name);
    }
}

/// PyTorch's cases are too small to need several strips or groups, or to skip zeros.
#[test]
fn a_large_gradient_gives_the_slope_of_the_loss() {
    const STEP: f32 = 2e-3;
    let data = noise(11, shape([30, 23, 2]));
    for (method, pooling, activation) in [
        ("cnn", "max", "tanh"),
        ("cnn", "max", "gelu"),
        ("cnn", "mean", "tanh"),
        ("cnn", "smooth", "gelu"),
        ("hebbnet", "smooth", "sigmoid"),
    ] {
        let keys = json!({method: {"activation": activation, "rule": "gradient", "readout": "gradient", "layers": [
            {"filters": 24, "padding": "same"},
            {"filters": 32, "pool": 4, "padding": "same", "pooling": pooling},
        ]}});
        let mut cnn = started(keys.clone(), &data);
        let shape = cnn.model.network.layers[1].shape;
        assert!(matches!(shape, Shape::Convolution(layer) if layer.strips().count() > 1));
        for (i, gradient) in gradients(&cnn, &data).1[..2].iter().enumerate() {
            let norm = gradient.pow2().sum().sqrt();
            let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|nudge| {
                weights(&mut cnn, i).scaled_add(nudge / norm, gradient);
                let answers = cnn.predict(data.x.view()).outputs;
                let losses = (0..data.rows()).map(|row| -answers[[row, data.y.class(row)]].ln());
                losses.sum::<f32>() / data.rows() as f32
            });
            let slope = (above - below) / (2.0 * STEP);
            assert!(
                (slope / norm - 1.0).abs() < 0.01,
                "{keys}: {slope} against {norm}"
            );
        }
    }
}

#[test]
fn a_dropped_feature_passes_no_error_back() {
    let data = noise(4, shape([6, 6, 1]));
    let keys = json!({"layers": [{"filters": 30}], "activation": "tanh", "dropout": 0.25});
    let mut cnn = start(&keys, &data);
    cnn.learn(&data, &all_rows(&data));
    let pass = &cnn
        .training
        .as_ref()
        .unwrap()
        .supervised
        .as_ref()
        .unwrap()
        .pass;
    let [dropped, stopped] = [pass.values(1), pass.signals(0)]
        .map(|values| values.mapv(|value| f32::from(value == 0.0)));
    assert_eq!(dropped, stopped);
    assert!((dropped.mean().unwrap() - 0.25).abs() < 0.04);
}

#[test]
fn a_fit_is_the_same_on_any_number_of_threads() {
    let data = noise(70, shape([16, 16, 3]));
    let keys = json!({"batch_size": 50, "dropout": 0.2, "mirror": true, "shift": 2});
    let train = |threads| {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| {
            let mut cnn = start(&keys, &data);
            assert_eq!(
                kernel::parts(50 * cnn.model.network.plan.layers[1].work()),
                threads
            );
            cnn.learn(&data, &all_rows(&data));
            (cnn.save().0, cnn.predict(data.x.view()))
        })
    };
    let alone = train(1);
    assert!(train(2) == alone && train(3) == alone);
}

#[test]
fn a_pose_mirrors_whole_pixels_and_repeats_the_edge() {
    let standardizer = Standardizer::unfitted(shape([2, 3, 2]));
    let image: [f32; 12] = std::array::from_fn(|i| i as f32);
    for (is_mirrored, down, right, wanted) in [
        (false, 0, 0, [0u8, 1, 2, 3, 4, 5]),
        (true, 0, 0, [2, 1, 0, 5, 4, 3]),
        (false, 1, -1, [1, 2, 2, 1, 2, 2]),
        (true, -1, 1, [5, 5, 4, 5, 5, 4]),
    ] {
        let mut shown = [0.0; 12];
        standardizer.show(
            &image,
            Pose {
                is_mirrored,
                down,
                right,
            },
            &mut shown,
        );
        let pixels = wanted.map(|pixel| [2 * pixel, 2 * pixel + 1].map(f32::from));
        assert_eq!(shown, pixels.as_flattened());
    }
}

#[test]
fn pale_images_are_learned_as_vivid_ones_are() {
    let vivid = noise(20, shape([6, 6, 3]));
    let mut pale = vivid.clone();
    for ((_, input), value) in pale.x.indexed_iter_mut() {
        *value = [0.9, 0.7, 0.8][input % 3] + 0.05 * *value;
    }
    let [vivid, pale] = [vivid, pale].map(|data| {
        let mut cnn = start(&json!({"optimizer": "sgd"}), &data);
        cnn.learn(&data, &all_rows(&data));
        cnn.predict(data.x.view()).outputs
    });
    assert_all_close(pale, vivid.as_slice().unwrap(), &json!("pale"));
}

#[test]
fn the_default_layers_fit_any_image_and_can_be_drawn() {
    for sides in [
        [1, 1, 1],
        [2, 90, 1],
        [8, 8, 1],
        [9, 9, 4],
        [28, 28, 1],
        [100, 64, 3],
    ] {
        let data = noise(2, shape(sides));
        let cnn = start(&json!({}), &data);
        let (parts, activity) = (cnn.model.parts(), cnn.model.activity(data.x.view()));
        assert!(parts.len() >= 4 && cnn.cost().parameters < 1_000_000);
        assert_eq!(
            parts.iter().map(|part| part.parameters).sum::<usize>(),
            cnn.cost().parameters
        );
        assert_eq!(activity.len() + 1, parts.len());
        for (part, stage) in parts.iter().zip(&activity) {
            let places = stage
                .maps
                .map_or(1, |maps| maps.shape.height * maps.shape.width);
            assert_eq!(stage.values.dim(), (2, places * part.weights.ncols()));
            assert_eq!(
                matches!(part.kind, PartKind::Filters(..)),
                stage.maps.is_some()
            );
        }
    }
}
