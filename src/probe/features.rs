//! What a model that had no labels has learned, in the terms of its inputs.

use ndarray::{Array2, Axis};

use super::tile::Tile;
use super::units;
use crate::data::Dataset;
use crate::data::split::Split;
use crate::model::Trained;
use crate::random::spread;

const MAX_POINTS: usize = 300;
const MAX_ARROWS: usize = 8;
const MAX_TILES: usize = 256;
const MAX_RECALLED: usize = 200;
/// With at most this many distinct rows, the response to each is told.
const FEW_PATTERNS: usize = 4;

pub enum Features {
    /// For two inputs.
    Arrows(Arrows),
    /// Each unit's weights as an image.
    Fields(Vec<Tile>),
    /// For a layer that is a memory: test rows, each followed by what it settles to, and the share of
    /// those activities that have the sign of the nearest training row.
    Recall(Vec<Tile>, f64),
}

pub struct Arrows {
    pub points: Vec<[f32; 2]>,
    pub weights: Vec<[f32; 2]>,
    /// The first unit's summed input for each distinct row, if they are few.
    pub responses: Vec<f32>,
    /// A running mean that the rule keeps for the first unit, such as a sliding threshold.
    pub trace: Option<(String, f32)>,
}

impl Features {
    pub fn of(data: &Dataset, split: &Split, trained: &Trained) -> Option<Self> {
        let layers = trained.learner.inside().layers()?;
        let encoded = |rows: &[usize], most| {
            trained
                .encoder
                .samples(
                    data,
                    &Vec::from_iter(spread(rows.len(), most).map(|i| rows[i])),
                )
                .x
        };
        let pairs =
            |all: Array2<f32>| Vec::from_iter(all.rows().into_iter().map(|own| [own[0], own[1]]));
        let is_memory = trained
            .method
            .formulas()
            .first()
            .is_some_and(|(_, rule)| rule.spec.clamped);
        if let Some(shape) = data
            .picture_shape()
            .filter(|shape| is_memory && shape.values() == trained.encoder.width())
        {
            let (cues, known) = (
                encoded(&split.test, MAX_RECALLED),
                encoded(&split.train, 10 * MAX_RECALLED).signum(),
            );
            let settled = layers.activity(cues.view()).into_iter().next()?.values;
            let overlaps = cues.dot(&known.t());
            let (mut tiles, mut right) = (Vec::new(), 0);
            for (row, overlaps) in overlaps.rows().into_iter().enumerate() {
                let nearest =
                    (0..overlaps.len()).max_by(|&a, &b| overlaps[a].total_cmp(&overlaps[b]))?;
                right += (&settled.row(row) * &known.row(nearest))
                    .iter()
                    .filter(|&&product| product > 0.0)
                    .count();
                tiles.extend(
                    [&cues, &settled].map(|own| Tile::signed(shape, own.row(row).iter().copied())),
                );
            }
            return Some(Self::Recall(tiles, right as f64 / settled.len() as f64));
        }
        let first = layers.parts().into_iter().next()?.weights.into_owned();
        if trained.encoder.width() != 2 || first.nrows() != 2 {
            return units::filters(data, trained, MAX_TILES).map(Self::Fields);
        }
        let shown = Vec::from_iter(0..first.ncols().min(MAX_ARROWS));
        let (mut points, weights) = (
            pairs(encoded(&split.train, MAX_POINTS)),
            pairs(first.select(Axis(1), &shown).reversed_axes()),
        );
        points.sort_by(|a, b| b[0].total_cmp(&a[0]).then(a[1].total_cmp(&b[1])));
        points.dedup();
        let response = |point: &[f32; 2]| point[0] * weights[0][0] + point[1] * weights[0][1];
        Some(Self::Arrows(Arrows {
            responses: points
                .iter()
                .filter(|_| points.len() <= FEW_PATTERNS)
                .map(response)
                .collect(),
            trace: layers
                .unit_trace()
                .map(|(name, values)| (name.to_string(), values[0])),
            points,
            weights,
        }))
    }
}
