//! The layers that are used when none are given. They follow the kind and size of the data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::settings::LayerSettings;
use super::shape::Padding;
use crate::data::ImageShape;
use crate::model::Problem;

/// Large images get fewer filters, so that the first layer takes no more multiply-adds than this.
const MAX_FIRST_LAYER_WORK: usize = 1 << 27;
const MIN_FILTERS: usize = 32;
/// Beyond this side, where a thing lies in an image tends to matter less, and rows to be few.
const LARGE_SIDE: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    /// For `hebbnet`: two or three wide layers, all of which the read-out sees.
    Deep,
}

pub fn of_cnn(image: Option<ImageShape>) -> Vec<LayerSettings> {
    const UNITS: usize = 128;
    let mut layers = image.map(cnn_filters).unwrap_or_default();
    layers.push(LayerSettings {
        units: Some(UNITS),
        ..LayerSettings::default()
    });
    layers
}

/// Filters of 3 × 3, in at least two layers.
fn cnn_filters(image: ImageShape) -> Vec<LayerSettings> {
    /// Layers are added until the maps are no longer than this.
    const LAST_SIDE: usize = 8;
    /// An image that is longer than this starts with few filters and a wide pool, to save time. It
    /// also ends with maps of half the side, since such images tend to be few and not aligned.
    const LARGE_SIDE: usize = 48;

    let (mut sides, mut layers) = ([image.height, image.width], Vec::new());
    let is_large = image.height.max(image.width) > LARGE_SIDE;
    let last_side = if is_large { LAST_SIDE / 2 } else { LAST_SIDE };
    while layers.len() < 2 || sides[0].max(sides[1]) > last_side {
        let (short, long) = (sides[0].min(sides[1]), sides[0].max(sides[1]));
        let (filters, pool) = match (
            layers.last().and_then(|last: &LayerSettings| last.filters),
            long,
        ) {
            (None, ..=LAST_SIDE) => (32, 1),
            (None, ..=LARGE_SIDE) => (32, 2),
            (None, _) => (16, 4),
            (Some(before), _) => ((2 * before).min(64), 2),
        };
        let is_padded = short <= LAST_SIDE;
        sides = sides.map(|side| (if is_padded { side } else { side - 2 }).div_ceil(pool));
        layers.push(LayerSettings {
            filters: Some(filters),
            pool: Some(pool),
            padding: is_padded.then_some(Padding::Same),
            ..LayerSettings::default()
        });
    }
    layers
}

pub fn of_hebbnet(
    preset: Option<Preset>,
    third_layer: bool,
    problem: &Problem,
) -> Vec<LayerSettings> {
    let dense = |units: usize, regions| LayerSettings {
        units: Some(units),
        regions,
        ..LayerSettings::default()
    };
    // Smaller images have no room for a filter to slide.
    let image = (problem.image).filter(|image| image.height.min(image.width) >= 4);
    match (preset, image) {
        (None, Some(image)) => vec![shallow(image)],
        (Some(Preset::Deep), Some(image)) if third_layer && image.channels > 1 => {
            three_layers(image)
        }
        (Some(Preset::Deep), Some(image)) => two_layers(image),
        (None, None) => vec![dense(512, None)],
        (Some(Preset::Deep), None) => vec![dense(512, Some(1)), dense(512, None)],
    }
}

/// A layer whose pooled maps are at most `places` a side, and their shape.
fn convolution(
    input: ImageShape,
    filters: usize,
    size: usize,
    places: usize,
) -> (LayerSettings, ImageShape) {
    let size = size.min(input.height).min(input.width);
    let [height, width] = [input.height, input.width].map(|side| side + 1 - size);
    let pool = height.max(width).div_ceil(places);
    let layer = LayerSettings {
        filters: Some(filters),
        size: Some(size),
        pool: Some(pool),
        ..LayerSettings::default()
    };
    let output = ImageShape {
        height: height.div_ceil(pool),
        width: width.div_ceil(pool),
        channels: filters,
    };
    (layer, output)
}

fn first(
    image: ImageShape,
    filters: usize,
    size: usize,
    places: usize,
) -> (LayerSettings, ImageShape) {
    let size = if image.height.min(image.width) < 16 {
        3
    } else {
        size
    };
    let affordable = MAX_FIRST_LAYER_WORK / (image.values() * size * size);
    let filters = filters.min((affordable - affordable % MIN_FILTERS).max(MIN_FILTERS));
    convolution(image, filters, size, places)
}

fn is_large(image: ImageShape) -> bool {
    image.height.max(image.width) > LARGE_SIDE
}

fn shallow(image: ImageShape) -> LayerSettings {
    let (filters, size, places) = match image.channels {
        _ if is_large(image) => (256, 5, 3),
        1 => (128, 5, 6),
        _ => (256, 4, 4),
    };
    first(image, filters, size, places).0
}

/// The longest side of the first layer's maps, when more layers follow.
fn deep_places(image: ImageShape) -> usize {
    if is_large(image) { 24 } else { 10 }
}

/// The first layer is read too, at a finer grain than the second.
fn two_layers(image: ImageShape) -> Vec<LayerSettings> {
    const SECOND_FILTERS: usize = 1_280;
    const SECOND_COMPONENTS: usize = 96;
    let (filters, sizes, regions) = match image.channels {
        1 => (96, [5, 3], 6),
        _ => (256, [4, 2], 4),
    };
    let (mut first, maps) = first(image, filters, sizes[0], deep_places(image));
    let (mut second, _) = convolution(maps, SECOND_FILTERS, sizes[1], 3);
    (first.regions, second.components) = (Some(regions), Some(SECOND_COMPONENTS));
    vec![first, second]
}

/// Together they give nearly as many features as `decorrelated` takes.
fn three_layers(image: ImageShape) -> Vec<LayerSettings> {
    let (mut first, maps) = first(image, 256, 4, deep_places(image));
    let (mut second, maps) = convolution(maps, 1_536, 2, 5);
    let (mut third, _) = convolution(maps, 3_584, 2, 2);
    (first.regions, second.regions) = (Some(3), Some(3));
    (second.components, third.components) = (Some(128), Some(192));
    vec![first, second, third]
}
