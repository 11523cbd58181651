//! What the hidden units of a model of images respond to.

use super::tile::Tile;
use crate::data::{Dataset, ImageShape};
use crate::model::{Activity, Maps, PartKind, ReceptiveField, Source, Trained};
use crate::random::spread;

/// A unit keeps this many of its best patches, each from another image.
pub const TOP_PATCHES: usize = 9;
/// About how many multiply-adds the search for them may take, and on how many images.
const BUDGET: usize = 10_000_000_000;
const IMAGES: [usize; 2] = [48, 1_000];
const IMAGES_AT_ONCE: usize = 16;
/// No picture needs more pixels a side than this.
const LONGEST_SIDE: usize = 64;

/// The shape of the model's inputs, if they are the data's whole images.
pub fn input_shape(data: &Dataset, trained: &Trained) -> Option<ImageShape> {
    let seen = trained
        .encoder
        .features
        .iter()
        .map(|feature| feature.name.as_str());
    let all = data.features.iter().map(|&column| data.name(column));
    data.picture_shape().filter(|_| seen.eq(all))
}

/// The first layer's weights as pictures, one for each of at most `most` units.
pub fn filters(data: &Dataset, trained: &Trained, most: usize) -> Option<Vec<Tile>> {
    let parts = trained.learner.inside().parts();
    let first = parts.first()?;
    let shape = match first.kind {
        PartKind::Filters(Source::Inputs, shape) => shape,
        PartKind::Dense(Source::Inputs) => input_shape(data, trained)?,
        _ => return None,
    };
    let units = first.weights.columns().into_iter().take(most);
    let tile = |unit: ndarray::ArrayView1<f32>| {
        Tile::signed(shape, unit.iter().copied()).shrunk(LONGEST_SIDE)
    };
    (first.weights.nrows() == shape.values()).then(|| units.map(tile).collect())
}

/// How many of the model's parts are hidden layers that look at images.
pub fn hidden_layers(data: &Dataset, trained: &Trained) -> usize {
    let is_seen = input_shape(data, trained).is_some();
    if is_seen {
        trained.learner.inside().parts().len().saturating_sub(1)
    } else {
        0
    }
}

/// Where a unit answered most strongly within one image.
#[derive(Clone, Copy)]
struct Peak {
    activity: f32,
    row: usize,
    position: usize,
}

/// For each unit of one hidden layer, the places in some images that excite it most.
pub struct TopPatches {
    peaks: Vec<Vec<Peak>>,
    maps: Option<Maps>,
    /// How many images were looked through.
    pub images: usize,
}

impl TopPatches {
    /// Looks through a sample of `rows`. `None` if there is no such layer, or `stop` came first.
    pub fn find(
        data: &Dataset,
        rows: &[usize],
        trained: &Trained,
        layer: usize,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let most =
            (BUDGET / trained.learner.cost().work_per_row.max(1)).clamp(IMAGES[0], IMAGES[1]);
        let sample: Vec<usize> = spread(rows.len(), most).map(|i| rows[i]).collect();
        let mut top = Self {
            peaks: Vec::new(),
            maps: None,
            images: sample.len(),
        };
        for rows in sample.chunks(IMAGES_AT_ONCE) {
            let x = trained.encoder.samples(data, rows).x;
            let stage = trained
                .learner
                .inside()
                .activity(x.view())
                .into_iter()
                .nth(layer);
            top.add(rows, &stage.filter(|_| !stop())?);
        }
        Some(top)
    }

    fn add(&mut self, rows: &[usize], stage: &Activity) {
        let units = stage
            .maps
            .map_or(stage.values.ncols(), |maps| maps.shape.channels);
        self.maps = stage.maps;
        self.peaks.resize(units, Vec::new());
        for (&row, values) in rows.iter().zip(stage.values.rows()) {
            let mut best = vec![
                Peak {
                    activity: f32::NEG_INFINITY,
                    row,
                    position: 0
                };
                units
            ];
            for (i, &activity) in values.iter().enumerate() {
                if activity > best[i % units].activity {
                    best[i % units] = Peak {
                        activity,
                        row,
                        position: i / units,
                    };
                }
            }
            // A unit that stays at 0 is silent, and has no patch to show.
            for (peaks, peak) in self
                .peaks
                .iter_mut()
                .zip(best)
                .filter(|(_, peak)| peak.activity > 0.0)
            {
                peaks.insert(
                    peaks.partition_point(|other| other.activity >= peak.activity),
                    peak,
                );
                peaks.truncate(TOP_PATCHES);
            }
        }
    }

    pub fn units(&self) -> usize {
        self.peaks.len()
    }

    /// A unit's patches, the most exciting first. Each is all that its place in the layer can see.
    pub fn of(&self, data: &Dataset, unit: usize) -> impl Iterator<Item = Tile> {
        self.peaks
            .get(unit)
            .into_iter()
            .flatten()
            .filter_map(move |peak| {
                let image = Tile::of_row(data, peak.row)?;
                let Some(Maps { shape, field }) = self.maps else {
                    return Some(image.shrunk(LONGEST_SIDE));
                };
                let (top, height) = span(field, peak.position / shape.width, image.shape.height);
                let (left, width) = span(field, peak.position % shape.width, image.shape.width);
                Some(
                    image
                        .crop([top, left], [height, width])
                        .shrunk(LONGEST_SIDE),
                )
            })
    }
}

/// The first pixel and the number of pixels that a position sees along a side of this length.
fn span(field: ReceptiveField, position: usize, side: usize) -> (isize, usize) {
    match field.size >= side {
        true => (0, side),
        false => (field.start + (position * field.stride) as isize, field.size),
    }
}

/// One image's map for each filter of a convolutional layer, all on one scale.
pub fn maps(stage: &Activity) -> Option<Vec<Tile>> {
    let (all, values) = (stage.maps?.shape, stage.values.row(0));
    let scaled = Tile::signed(all, values.iter().copied()).values;
    let map = |filter: usize| Tile {
        shape: ImageShape { channels: 1, ..all },
        values: scaled
            .iter()
            .skip(filter)
            .step_by(all.channels)
            .copied()
            .collect(),
        is_signed: true,
    };
    Some((0..all.channels).map(map).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Experiment;

    /// With no pooling, a filter's answer is its product with the patch, so the two must agree.
    #[test]
    fn the_top_patches_are_where_brute_force_finds_a_filter_strongest() {
        let yaml = "data: {source: digits, shape: [8, 8]}\nmodels: [cnn: {layers: [{filters: 3, size: 3}], epochs: 1}]";
        let experiment = Experiment::from_yaml(yaml).unwrap();
        let trained = crate::engine::train_on_all_rows(&experiment, 0, &|_| false).unwrap();
        let (data, rows) = (&*experiment.data, Vec::from_iter(0..40));
        let top = TopPatches::find(data, &rows, &trained, 0, &|| false).unwrap();
        for (unit, filter) in filters(data, &trained, 3).unwrap().iter().enumerate() {
            let answer = |&(row, y, x): &(usize, usize, usize)| -> f32 {
                let pixel = |i: usize| data.table.cell(row, (y + i / 3) * 8 + x + i % 3);
                (0..9).map(|i| filter.values[i] * pixel(i)).sum()
            };
            let places = (0..40 * 36).map(|i| (i / 36, i % 36 / 6, i % 6));
            let (row, y, x) = places
                .rev()
                .max_by(|a, b| answer(a).total_cmp(&answer(b)))
                .unwrap();
            let wanted = Tile::of_row(data, row)
                .unwrap()
                .crop([y as isize, x as isize], [3, 3]);
            assert_eq!(top.of(data, unit).next().unwrap().values, wanted.values);
        }
    }
}
