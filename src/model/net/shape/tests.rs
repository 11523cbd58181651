use ndarray::{Array3, s};

use super::*;
use crate::data::ImageShape;
use crate::model::kernel::Matrix;
use crate::model::net::settings::LayerSettings;
use crate::model::{Problem, ReceptiveField};

fn images(height: usize, width: usize, channels: usize) -> Problem {
    let image = ImageShape {
        height,
        width,
        channels,
    };
    Problem::new(image.values(), Some(10), Some(image))
}

fn filters(filters: usize, size: usize, pool: usize, padding: Padding) -> LayerSettings {
    LayerSettings {
        filters: Some(filters),
        size: Some(size),
        pool: Some(pool),
        padding: Some(padding),
        ..LayerSettings::default()
    }
}

fn units(units: usize) -> LayerSettings {
    LayerSettings {
        units: Some(units),
        ..LayerSettings::default()
    }
}

#[test]
fn shapes_and_fields_follow_the_layers() {
    let list = [
        filters(32, 3, 2, Padding::Valid),
        filters(64, 5, 2, Padding::Same),
        units(128),
    ];
    let stack = Stack::new(&images(28, 28, 1), &list, Pooling::Max).unwrap();
    assert_eq!(
        stack.shape().to_string(),
        "28×28×1 → 13×13×32 → 7×7×64 → 128 → 10"
    );
    let field = ReceptiveField {
        start: -4,
        stride: 4,
        size: 14,
    };
    assert_eq!(stack.layers[1].maps().unwrap().field, field);
    let parameters = stack.layers.iter().map(|layer| layer.cost().parameters);
    assert!(parameters.eq([320, 51_264, 401_536]));
}

#[test]
fn an_error_blames_its_layer_and_key() {
    let (plain, huge) = (|| filters(4, 3, 2, Padding::Valid), usize::MAX);
    let with_units = |keys| LayerSettings {
        units: Some(3),
        ..keys
    };
    let pooled = LayerSettings {
        pool: Some(2),
        ..units(3)
    };
    for (first, second, key) in [
        (plain(), filters(4, 4, 1, Padding::Valid), "layers.1.size"),
        (plain(), filters(4, 1, 0, Padding::Valid), "layers.1.pool"),
        (
            plain(),
            filters(4, huge, huge, Padding::Same),
            "layers.1.filters",
        ),
        (
            plain(),
            filters(huge, 1, 1, Padding::Valid),
            "layers.1.filters",
        ),
        (plain(), units(huge), "layers.1.units"),
        (plain(), units(0), "layers.1.units"),
        (plain(), with_units(plain()), "layers.1.units"),
        (plain(), pooled, "layers.1.pool"),
        (plain(), LayerSettings::default(), "layers.1"),
        (units(3), plain(), "layers.1.filters"),
    ] {
        let error = Stack::new(&images(8, 8, 1), &[first, second], Pooling::Max).unwrap_err();
        assert_eq!(error.key.join("."), key);
        assert!(error.to_string().contains("layer 2"), "{error}");
    }
}

#[test]
fn strips_hold_every_patch_of_the_padded_image() {
    for (side, channels, size, padding) in [
        (6, 1, 3, Padding::Valid),
        (6, 3, 4, Padding::Same),
        (2, 2, 7, Padding::Same),
        (40, 3, 5, Padding::Same),
    ] {
        let problem = images(side, side + 1, channels);
        let stack = Stack::new(&problem, &[filters(2, size, 3, padding)], Pooling::Max).unwrap();
        let Shape::Convolution(layer) = stack.layers[0] else {
            panic!("it has filters");
        };
        let image: Vec<f32> = (1..=problem.inputs).map(|value| value as f32).collect();
        let (mut padded, margin) = (
            Array3::zeros((side + size, side + 1 + size, channels)),
            layer.margin(),
        );
        let mut inside = padded.slice_mut(s![margin..margin + side, margin..=margin + side, ..]);
        (inside.iter_mut().zip(&image)).for_each(|(cell, value)| *cell = *value);
        let mut patches = Matrix::zeros(layer.strip_length(), layer.patch().values());
        assert!(layer.strips().flatten().eq(0..layer.positions()));
        for strip in layer.strips() {
            layer.fill_patches(&image, strip.clone(), &mut patches);
            for (position, found) in strip.zip(patches.view().rows()) {
                let width = layer.convolved().width;
                let (row, column) = (position / width, position % width);
                let wanted = padded.slice(s![row..row + size, column..column + size, ..]);
                assert!(found.iter().eq(wanted), "{layer:?} at {position}");
            }
        }
    }
}
