use ndarray::{Array1, Array2, Array3, Axis, s};
use serde_json::json;

use super::*;
use crate::model::Tensors;
use crate::model::net::hebbian::{HebbianWeights, whitening};
use crate::model::net::layer::KNEE;
use crate::model::net::plan::LayerPlan;
use crate::model::net::shape::{Pooling, Shape};
use crate::score::{Metric, scores};

/// One row through one convolutional layer, with nothing folded or fused.
fn written_out(
    plan: &LayerPlan,
    hidden: &HebbianWeights,
    gains: &Array1<f32>,
    input: &[f32],
) -> Vec<f32> {
    let (Shape::Convolution(layer), Some(inputs)) = (plan.shape, &hidden.inputs) else {
        panic!("it has filters, and was trained");
    };
    let centred: Vec<f32> = input.iter().map(|value| value - inputs.level()).collect();
    let mut patches = Array2::zeros((layer.positions(), layer.patch().values()));
    for (position, patch) in patches.rows_mut().into_iter().enumerate() {
        layer.copy_patch(&centred, position, patch.into_slice().unwrap());
    }
    let u = inputs.apply(patches).dot(&hidden.weights.t()) * gains
        - plan.hebbian.unwrap().threshold_of(0);
    let (maps, output) = (layer.convolved(), layer.output());
    let at = |(row, column, k)| u[[row * maps.width + column, k]].max(0.0);
    let u = Array3::from_shape_fn((maps.height, maps.width, layer.filters), at);
    let triangle = |place: usize, places: usize, side: usize| -> Array1<f32> {
        let distance =
            |at: usize| (at as f32 + 0.5) * places as f32 / side as f32 - place as f32 - 0.5;
        let weights = Array1::from_shape_fn(side, |at| (1.0 - distance(at).abs()).max(0.0));
        &weights / weights.sum()
    };
    let pooled = |(row, column, k): (usize, usize, usize)| {
        let [rows, columns] = layer.window(row, column);
        let window = u.slice(s![rows, columns, k]);
        match layer.pooling {
            Pooling::Max => window.fold(0.0, |most: f32, &value| most.max(value)),
            Pooling::Mean => window.mean().unwrap(),
            Pooling::Smooth => {
                (triangle(row, output.height, maps.height).dot(&u.slice(s![.., .., k])))
                    .dot(&triangle(column, output.width, maps.width))
            }
        }
    };
    let pooled = Array3::from_shape_fn((output.height, output.width, layer.filters), pooled);
    pooled
        .iter()
        .map(|p| (p + KNEE).sqrt() - KNEE.sqrt())
        .collect()
}

#[test]
fn the_fused_layers_match_their_definition() {
    let data = stripes(30, 1);
    for (pooling, padding, filters, components, whiten) in [
        ("smooth", "valid", 70, 128, true),
        ("max", "same", 5, 2, true),
        ("mean", "same", 17, 3, false),
    ] {
        let layer = json!({"filters": filters, "size": 2, "pool": 3, "pooling": pooling, "padding": padding, "components": components});
        let settings = json!({"layers": [layer, layer], "whiten": whiten, "epochs": 1});
        let model = trained(json!({"hebbnet": settings}), &data);
        let (saved, network) = (model.save(), model.network);
        for index in 0..2 {
            let [inputs, found] =
                [index, index + 1].map(|depth| network.outputs(data.x.view(), depth));
            let gains = saved
                .vector(&format!("layers.{index}.gain"), None)
                .unwrap()
                .into();
            let (plan, hidden) = (
                &network.plan.layers[index],
                network.hebbian[index].as_ref().unwrap(),
            );
            let wanted = written_out(plan, hidden, &gains, inputs.row(7).to_slice().unwrap());
            let wanted = Array1::from(wanted).insert_axis(Axis(0));
            assert_close(found.slice(s![7..8, ..]), wanted.view(), 2e-4);
        }
    }
}

#[test]
fn whitening_evens_out_the_variances() {
    let x = (normal(500, 3, 1) * ndarray::array![9.0, 7.0, 5.0])
        .dot(&(normal(3, 3, 2) + Array2::<f32>::eye(3) * 3.0));
    let mut estimate =
        whitening::Estimate::new(x.clone(), 3, &mut crate::random::stream(1, "test"));
    (0..whitening::ITERATIONS).for_each(|_| estimate.iterate());
    let z = estimate.finish(Some(1e-6)).0.apply(x);
    assert_close((z.t().dot(&z) / 500.0).view(), Array2::eye(3).view(), 0.02);
}

fn small(more: Value) -> Value {
    let mut settings = json!({"layers": [{"filters": 8, "pool": 2, "regions": 2}, {"filters": 12, "size": 2}], "epochs": 2});
    (settings.as_object_mut().unwrap()).extend(more.as_object().unwrap().clone());
    settings
}

#[test]
fn every_read_out_conforms_on_images() {
    for readout in ["hebb", "decorrelated", "tiles", "three_factor"] {
        let method = method(small(
            json!({"readout": readout, "mirror": readout == "hebb"}),
        ));
        conformance::check(&method, &stripes(60, 1), &stripes(20, 3));
    }
}

#[test]
fn the_units_of_pixels_do_not_matter() {
    let (data, test) = (stripes(60, 1), stripes(20, 3));
    let wanted = train(small(json!({"rule": "none"})), &data).predict(test.x.view());
    for (scale, shift) in [(0.004, 0.9), (500.0, 30_000.0)] {
        let x = &data.x * scale + shift;
        let network = train(
            small(json!({"rule": "none"})),
            &Samples { x, ..data.clone() },
        );
        let found = network.predict((&test.x * scale + shift).view());
        assert_close(found.outputs.view(), wanted.outputs.view(), 0.01);
    }
}

#[test]
fn brightness_alone_can_tell_classes_apart() {
    let shaded = |seed| {
        let mut data = stripes(60, seed);
        data.x = normal(60, data.x.ncols(), seed);
        data.x
            .slice_mut(s![..;2, ..])
            .mapv_inplace(|value| value + 1.0);
        data
    };
    let answers = train(
        json!({"layers": [{"filters": 32, "pool": 7}], "epochs": 2}),
        &shaded(1),
    )
    .predict(shaded(2).x.view());
    assert!(scores(&answers, &shaded(2).y, None)[&Metric::Accuracy] > 0.95);
}

#[test]
fn a_mirror_image_gets_the_same_answer() {
    let data = stripes(40, 1);
    let images = data.x.to_shape((40, 7, 9, 3)).unwrap();
    let mirrored = Array2::from_shape_vec(
        data.x.dim(),
        images
            .slice(s![.., .., ..;-1, ..])
            .iter()
            .copied()
            .collect(),
    )
    .unwrap();
    let gap = |mirror| {
        let network = train(small(json!({"mirror": mirror})), &data);
        let [found, wanted] = [&mirrored, &data.x].map(|x| network.predict(x.view()).outputs.ln());
        (found - wanted).abs().sum()
    };
    assert!(gap(true) < 0.01 && gap(false) > 1.0);
}

#[test]
fn a_damaged_model_is_refused() {
    let data = stripes(20, 1);
    for readout in ["decorrelated", "tiles"] {
        let method = method(small(json!({"readout": readout})));
        let saved = conformance::train(&method, &data, 1, 1_000).save();
        for name in saved.0.keys() {
            let mut damaged = Tensors(saved.0.clone());
            damaged.0.get_mut(name).unwrap().1.push(1);
            assert!(
                method.load(&Problem::of(&data), &damaged).is_err(),
                "{name}"
            );
        }
        for progress in [[3, 2, 0], [1, 2, 0], [-1, 0, 0], [1, -1, 1]] {
            let mut damaged = Tensors(saved.0.clone());
            damaged.put("progress", ndarray::aview1(&progress));
            assert!(method.load(&Problem::of(&data), &damaged).is_err());
        }
    }
}

#[test]
fn rows_that_are_all_alike_give_the_class_shares() {
    let mut data = stripes(6, 1);
    data.x.fill(0.7);
    for readout in ["hebb", "decorrelated", "tiles"] {
        let answers = train(small(json!({"readout": readout})), &data).predict(data.x.view());
        assert_close(
            answers.outputs.view(),
            Array2::from_elem((6, 2), 0.5).view(),
            0.01,
        );
    }
}

#[test]
fn the_default_layers_fit_images_of_any_shape() {
    let sides = [1, 3, 4, 5, 8, 15, 16, 28, 64, 65, 256, 1_000];
    for (height, width) in sides.iter().flat_map(|&h| sides.map(|w| (h, w))) {
        for (channels, preset) in [1, 3].iter().flat_map(|&c| [(c, None), (c, Some("deep"))]) {
            let image = ImageShape {
                height,
                width,
                channels,
            };
            let problem = Problem::new(image.values(), Some(10), Some(image));
            let checked = method(json!({"preset": preset})).check(&problem);
            assert_eq!(checked, Ok(()), "{image:?}, {preset:?}");
        }
    }
}
