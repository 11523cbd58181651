//! A two-dimensional slice through the data's space, on which decision maps are drawn.

use ndarray::Array2;

use crate::config::Experiment;
use crate::data::profile::Moments;
use crate::data::{Dataset, Origin, components};
use crate::random::{self, spread};
use crate::words::message;

/// With more features than this, no two of them show much, so the components come first.
const MAX_FEATURES_FOR_PAIRS: usize = 40;
const MARGIN: f32 = 0.12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    Feature(usize),
    Component(usize),
    /// Stands in for a second axis when there is one numeric feature.
    Flat,
}

pub struct PlaneAxis {
    pub axis: Axis,
    pub name: String,
    pub range: [f32; 2],
    /// For each column involved: how a cell moves the position, and how the position moves the cell.
    terms: Vec<(usize, f32, f32)>,
}

pub struct Plane {
    pub axes: [PlaneAxis; 2],
    /// Where the other features are held: at their means, or their most common values.
    centre: Vec<f32>,
    pub holds_others: bool,
}

fn numeric_features(data: &Dataset) -> Vec<usize> {
    data.features
        .iter()
        .copied()
        .filter(|&i| data.table.columns[i].levels.is_none())
        .collect()
}

/// Every axis that can be chosen; empty if no feature is a number.
pub fn choices(data: &Dataset) -> Vec<Axis> {
    let features: Vec<Axis> = numeric_features(data)
        .into_iter()
        .map(Axis::Feature)
        .collect();
    match features.len() {
        0 | 2 => features,
        1 => vec![features[0], Axis::Flat],
        _ => [features, vec![Axis::Component(0), Axis::Component(1)]].concat(),
    }
}

pub fn default_axes(experiment: &Experiment) -> Option<[Axis; 2]> {
    let (data, numeric) = (&experiment.data, numeric_features(&experiment.data));
    let is_pair = |features: &&Vec<usize>| {
        features.len() == 2 && features.iter().all(|i| numeric.contains(i))
    };
    let pair = match experiment
        .models
        .iter()
        .map(|model| &model.encoding.features)
        .find(is_pair)
    {
        Some(pair) => pair.clone(),
        None if numeric.len() > MAX_FEATURES_FOR_PAIRS => {
            return Some([Axis::Component(0), Axis::Component(1)]);
        }
        // A generator's own features come first, though XOR's say nothing one at a time.
        None if numeric.len() > 2 && data.table.origin != Origin::Generator => {
            data.most_telling(&numeric, 2)
        }
        None => numeric,
    };
    Some([
        Axis::Feature(*pair.first()?),
        pair.get(1).map_or(Axis::Flat, |&i| Axis::Feature(i)),
    ])
}

impl Plane {
    pub fn new(data: &Dataset, chosen: [Axis; 2]) -> Self {
        let width = data.table.columns.len();
        let rows: Vec<usize> = spread(data.rows(), (4_000_000 / width).clamp(50, 2_000)).collect();
        let moments = Moments::of_columns(
            &data.table,
            &(0..width).collect::<Vec<_>>(),
            rows.iter().copied(),
            |cell| cell,
        );
        let typical = |(i, moments): (usize, &Moments)| match &data.table.columns[i].levels {
            None => moments.mean() as f32,
            Some(levels) => {
                let mut counts = vec![0; levels.len()];
                rows.iter()
                    .map(|&row| data.table.cell(row, i))
                    .filter(|cell| !cell.is_nan())
                    .for_each(|cell| counts[cell as usize] += 1);
                (0..levels.len())
                    .max_by_key(|&level| counts[level])
                    .map_or(f32::NAN, |level| level as f32)
            }
        };
        let centre: Vec<f32> = moments.iter().enumerate().map(typical).collect();
        let directions = chosen
            .iter()
            .any(|axis| matches!(axis, Axis::Component(_)))
            .then(|| principal_terms(data, &rows, &moments));
        let axes = chosen.map(|axis| {
            let (name, terms) = match axis {
                Axis::Feature(i) => (data.name(i).to_string(), vec![(i, 1.0, 1.0)]),
                Axis::Component(k) => (
                    message!("component", index = k + 1).to_string(),
                    directions
                        .as_ref()
                        .map(|all| all[k].clone())
                        .unwrap_or_default(),
                ),
                Axis::Flat => (String::new(), Vec::new()),
            };
            let mut axis = PlaneAxis {
                axis,
                name,
                range: [0.0; 2],
                terms,
            };
            let seen = Moments::of(
                rows.iter()
                    .map(|&row| axis.position(&data.table.row(row), &centre)),
            );
            let margin = if seen.high > seen.low {
                MARGIN * (seen.high - seen.low)
            } else {
                seen.low.abs().max(1.0)
            };
            axis.range =
                [seen.low - margin, seen.high + margin].map(|end| end.clamp(f32::MIN, f32::MAX));
            axis
        });
        let on_axes = chosen
            .iter()
            .filter(|axis| matches!(axis, Axis::Feature(_)))
            .count();
        Self {
            axes,
            centre,
            holds_others: data.features.len() > on_axes,
        }
    }

    pub fn centre(&self) -> &[f32] {
        &self.centre
    }

    /// Where a table row falls, from 0 to 1 along each axis.
    pub fn locate(&self, cells: &[f32]) -> [f32; 2] {
        self.axes
            .each_ref()
            .map(|axis| axis.share(axis.position(cells, &self.centre)))
    }

    /// Table rows for points given from 0 to 1 along each axis.
    pub fn rows_at(&self, points: &[[f32; 2]]) -> Vec<Vec<f32>> {
        let mut rows = vec![self.centre.clone(); points.len()];
        for (point, row) in points.iter().zip(&mut rows) {
            for (axis, &share) in self.axes.iter().zip(point) {
                match axis.axis {
                    Axis::Feature(i) => row[i] = axis.value(share),
                    _ => axis
                        .terms
                        .iter()
                        .for_each(|&(i, _, back)| row[i] += back * axis.value(share)),
                }
            }
        }
        rows
    }
}

impl PlaneAxis {
    pub fn value(&self, share: f32) -> f32 {
        let [low, high] = self.range.map(f64::from);
        (low + f64::from(share) * (high - low)) as f32
    }

    pub fn share(&self, value: f32) -> f32 {
        let [low, high] = self.range.map(f64::from);
        ((f64::from(value) - low) / (high - low)) as f32
    }

    fn position(&self, cells: &[f32], centre: &[f32]) -> f32 {
        let cell = |i: usize| {
            if cells[i].is_nan() {
                centre[i]
            } else {
                cells[i]
            }
        };
        match self.axis {
            Axis::Feature(i) => cell(i),
            _ => self
                .terms
                .iter()
                .map(|&(i, forth, _)| (cell(i) - centre[i]) * forth)
                .sum(),
        }
    }
}

/// The two leading components of the standardised features; pixels keep their common scale.
fn principal_terms(
    data: &Dataset,
    rows: &[usize],
    moments: &[Moments],
) -> Vec<Vec<(usize, f32, f32)>> {
    let columns = numeric_features(data);
    let scales: Vec<f32> = columns
        .iter()
        .map(|&i| {
            Some(moments[i].sd() as f32)
                .filter(|sd| sd.is_normal() && data.table.image.is_none())
                .unwrap_or(1.0)
        })
        .collect();
    let sample = Array2::from_shape_fn((rows.len(), columns.len()), |(row, j)| {
        let cell = data.table.cell(rows[row], columns[j]);
        if cell.is_nan() {
            0.0
        } else {
            (cell - moments[columns[j]].mean() as f32) / scales[j]
        }
    });
    let leading = components::leading(
        2,
        columns.len(),
        &mut random::stream(0, "plane"),
        |vectors| vectors.dot(&sample.t()).dot(&sample),
    );
    let terms = |component: ndarray::ArrayView1<f32>| {
        columns
            .iter()
            .zip(&scales)
            .zip(component)
            .map(|((&i, scale), weight)| (i, weight / scale, weight * scale))
            .collect()
    };
    leading.rows().into_iter().map(terms).collect()
}
