//! Axes fitted to a sample of training rows and their labels. Each function returns directions
//! (projections × features) and a chance for every axis: the features first, then the projections.

use ndarray::{Array1, Array2, ArrayView1, Axis, azip, concatenate, s};

use crate::data::components;
use crate::random::Generator;

const RELIEF_ROWS: usize = 1_000;
const RELIEF_NEIGHBOURS: usize = 3;
const COMPONENTS: usize = 48;
const DISCRIMINANTS: usize = 128;
const DISCRIMINANT_ROWS: usize = 100;

pub struct Labels {
    pub of: Vec<usize>,
    pub classes: usize,
}

impl Labels {
    /// The root of the share of a feature's variance that lies between classes, beyond chance.
    pub fn separation(&self, values: impl Iterator<Item = f32>) -> f32 {
        let (mut classes, mut squares, rows) =
            (vec![(0.0, 0.0f64); self.classes], 0.0, self.of.len() as f64);
        for (value, &class) in values.map(f64::from).zip(&self.of) {
            classes[class] = (classes[class].0 + value, classes[class].1 + 1.0);
            squares += value * value;
        }
        let of_mean = classes.iter().map(|(sum, _)| sum).sum::<f64>().powi(2) / rows;
        let between = classes
            .iter()
            .map(|(sum, size)| sum * sum / size.max(1.0))
            .sum::<f64>()
            - of_mean;
        match squares - of_mean {
            total if total < 1e-9 => 0.0,
            total => ((between / total - (self.classes - 1) as f64 / rows).max(0.0) + 1.0 / rows)
                .sqrt() as f32,
        }
    }
}

/// Half of the draws go to the features and half to the same features whitened within classes,
/// each in proportion to its relevance.
pub fn for_tables(features: &Array2<f32>, labels: &Labels) -> (Array2<f32>, Vec<f32>) {
    let features = centred(features);
    let (mut weights, mut pairs) = (Array1::<f32>::ones(features.ncols()), Vec::new());
    // The second round finds neighbours by the features that the first found relevant.
    for _ in 0..2 {
        pairs = neighbour_pairs(&(&features * &weights.sqrt()), labels);
        weights = relevance(&features, &pairs, labels);
    }
    let directions = whitener(&(&features * &weights.sqrt()), labels, 0.05) * &weights.sqrt();
    let whitened = relevance(&features.dot(&directions.t()), &pairs, labels);
    (
        directions,
        (&weights / weights.sum())
            .into_iter()
            .chain(&whitened / whitened.sum())
            .collect(),
    )
}

/// A third of the draws each go to the features, their principal components, and discriminants
/// between two classes near one training row.
pub fn for_images(
    features: &Array2<f32>,
    labels: &Labels,
    random: &mut Generator,
) -> (Array2<f32>, Vec<f32>) {
    let features = centred(features);
    let covariance = features.t().dot(&features) / features.nrows() as f32;
    let components = components::leading(COMPONENTS, features.ncols(), random, |vectors| {
        vectors.dot(&covariance)
    });
    let near = distances(&features.dot(&components.t()), DISCRIMINANTS);
    let mut gaps = Array2::<f32>::zeros((near.nrows(), features.ncols()));
    for (i, distances) in near.rows().into_iter().enumerate() {
        let Some(&rival) = nearest(distances, 1, |j| labels.of[j] != labels.of[i]).first() else {
            continue;
        };
        for (class, sign) in [(labels.of[i], 1.0), (labels.of[rival], -1.0)] {
            let group = nearest(distances, DISCRIMINANT_ROWS, |j| labels.of[j] == class);
            group.iter().for_each(|&j| {
                gaps.row_mut(i)
                    .scaled_add(sign / group.len() as f32, &features.row(j))
            });
        }
    }
    let root = whitener(&features, labels, 0.1);
    let kinds = [features.ncols(), components.nrows(), gaps.nrows()];
    let chances = kinds
        .into_iter()
        .flat_map(|count| vec![1.0 / count as f32; count])
        .collect();
    (
        concatenate![Axis(0), components, gaps.dot(&root).dot(&root)],
        chances,
    )
}

fn centred(features: &Array2<f32>) -> Array2<f32> {
    features
        - &features
            .mean_axis(Axis(0))
            .expect("there are training rows")
}

/// Each row with its nearest rows of the same class (-1) and of other classes (+1).
fn neighbour_pairs(features: &Array2<f32>, labels: &Labels) -> Vec<(usize, usize, f32)> {
    let mut pairs = Vec::new();
    for (i, distances) in distances(features, RELIEF_ROWS)
        .rows()
        .into_iter()
        .enumerate()
    {
        let hits = nearest(distances, RELIEF_NEIGHBOURS, |j| {
            j != i && labels.of[j] == labels.of[i]
        });
        let misses = nearest(distances, RELIEF_NEIGHBOURS, |j| {
            labels.of[j] != labels.of[i]
        });
        pairs.extend(
            hits.into_iter()
                .zip(misses)
                .flat_map(|(hit, miss)| [(i, hit, -1.0), (i, miss, 1.0)]),
        );
    }
    pairs
}

/// Relief's score, which sees interactions, plus class separation, which is steadier.
fn relevance(axes: &Array2<f32>, pairs: &[(usize, usize, f32)], labels: &Labels) -> Array1<f32> {
    let axes = (axes / &axes.std_axis(Axis(0), 0.0).mapv(|sd| sd.max(1e-6)))
        .as_standard_layout()
        .into_owned();
    let mut relief = Array1::<f32>::zeros(axes.ncols());
    for &(i, j, sign) in pairs {
        azip!((score in &mut relief, a in axes.row(i), b in axes.row(j)) *score += sign * (a - b).abs());
    }
    let relative = |scores: Array1<f32>| {
        scores.mapv(|score| score.max(0.0)) / scores.fold(1e-9f32, |top, &score| top.max(score))
    };
    relative(relief)
        + relative(axes.map_axis(Axis(0), |axis| labels.separation(axis.iter().copied()))) * 0.5
        + 0.05
}

/// The inverse square root, up to a factor, of the covariance within classes. The ridge grows
/// when rows are few beside features.
fn whitener(centred: &Array2<f32>, labels: &Labels, least_ridge: f32) -> Array2<f32> {
    let (rows, width) = centred.dim();
    let ridge = least_ridge + width as f32 / rows as f32;
    let (mut sums, mut sizes) = (
        Array2::<f32>::zeros((labels.classes, width)),
        vec![0.0; labels.classes],
    );
    for (row, &class) in centred.rows().into_iter().zip(&labels.of) {
        sums.row_mut(class).scaled_add(1.0, &row);
        sizes[class] += 1.0;
    }
    let mut within = centred.clone();
    within
        .rows_mut()
        .into_iter()
        .zip(&labels.of)
        .for_each(|(mut row, &class)| row.scaled_add(-1.0 / sizes[class], &sums.row(class)));
    within /= centred.pow2().sum().sqrt().max(1e-6) / (width as f32).sqrt();
    let identity = Array2::<f32>::eye(width);
    let mut matrix = within.t().dot(&within) + &identity * ridge;
    let norm = matrix.pow2().sum().sqrt();
    matrix /= norm;
    // Newton–Schulz: each step lifts the smallest eigenvalue, at least ridge / norm, 2.25-fold.
    let mut root = identity.clone();
    for _ in 0..((norm / ridge).log(2.25) as usize).min(30) + 3 {
        let step = &identity * 1.5 - root.dot(&matrix) * 0.5;
        (matrix, root) = (matrix.dot(&step), step.dot(&root));
    }
    root
}

/// Squared distances, less a constant per row, from the first `queries` rows to all rows.
fn distances(features: &Array2<f32>, queries: usize) -> Array2<f32> {
    features
        .slice(s![..queries.min(features.nrows()), ..])
        .dot(&features.t())
        * -2.0
        + &features.pow2().sum_axis(Axis(1))
}

/// The `count` nearest rows of those that pass `keep`.
fn nearest(distances: ArrayView1<f32>, count: usize, keep: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut best: Vec<usize> = Vec::with_capacity(count + 1);
    for (row, &distance) in distances.iter().enumerate() {
        if (best.len() < count || distance < distances[best[count - 1]]) && keep(row) {
            best.insert(
                best.partition_point(|&other| distances[other] <= distance),
                row,
            );
            best.truncate(count);
        }
    }
    best
}
