//! Rows as points, and the distances between them.

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::data::{Dataset, ImageShape};
use crate::random::{self, spread};

/// A sample's points have about this many coordinates in all, but no fewer than this many each.
/// Further features are added onto the same axes with random signs, which roughly keeps distances.
const COORDINATES: usize = 400_000;
const MIN_AXES: usize = 64;
/// The squared distance between two one-hot values.
const OTHER_CATEGORY: f32 = 2.0;

/// How the features become coordinates.
#[derive(Clone)]
pub struct Axes {
    /// For each column of the table. One that is no numeric feature has a weight of 0.
    places: Vec<Place>,
    count: usize,
    text_columns: Vec<usize>,
    /// Counts are compared by their square roots, or the largest would decide alone.
    are_counts: bool,
}

#[derive(Clone, Copy, Default)]
struct Place {
    axis: usize,
    mean: f64,
    weight: f64,
}

/// Some rows of a table. Its methods take and give positions among `rows`.
#[derive(Clone)]
pub struct Space {
    pub rows: Vec<usize>,
    /// Axis by axis.
    numbers: Vec<Vec<f32>>,
    categories: Vec<Vec<u32>>,
}

fn value(cell: f32, is_count: bool) -> f64 {
    f64::from(if is_count { cell.abs().sqrt() } else { cell })
}

fn sign(index: usize) -> f64 {
    [1.0, -1.0][(xxh3_64(&(index as u64).to_le_bytes()) & 1) as usize]
}

impl Axes {
    /// Standardises each numeric feature by `rows`. Pixels already share one scale.
    pub fn new(data: &Dataset, rows: &[usize], are_counts: bool) -> Self {
        let table = &data.table;
        let mut sums = vec![[0.0; 3]; table.columns.len()];
        for &row in rows {
            table.visit_row(row, |column, cell| {
                let ([missing, sum, squares], value) = (&mut sums[column], value(cell, are_counts));
                match cell.is_nan() {
                    true => *missing += 1.0,
                    false => (*sum, *squares) = (*sum + value, *squares + value * value),
                }
            });
        }
        let (text, numeric): (Vec<usize>, Vec<usize>) =
            (data.features.iter()).partition(|&&column| table.columns[column].levels.is_some());
        let max_axes = (COORDINATES / rows.len()).max(MIN_AXES);
        let count = numeric.len().min(max_axes);
        let mut places = vec![Place::default(); sums.len()];
        for (index, &column) in numeric.iter().enumerate() {
            let [missing, sum, squares] = sums[column];
            let filled = (rows.len() as f64 - missing).max(1.0);
            let mean = sum / filled;
            let variance = squares / filled - mean * mean;
            let scale = match data.picture_shape() {
                Some(_) => 1.0,
                // What rounding leaves of a constant column is no variance.
                None if variance > 1e-12 * mean * mean => variance.sqrt().recip(),
                None => 0.0,
            };
            places[column] = Place {
                axis: index % count,
                mean,
                weight: scale * sign(index),
            };
        }
        Self {
            places,
            count,
            text_columns: spread(text.len(), max_axes).map(|i| text[i]).collect(),
            are_counts,
        }
    }

    pub fn without(&self, columns: &[usize]) -> Self {
        let mut axes = self.clone();
        (columns.iter()).for_each(|&column| axes.places[column].weight = 0.0);
        axes.text_columns.retain(|column| !columns.contains(column));
        axes
    }

    /// Adds up the pixels that flips and quarter turns exchange, so that a picture and its flipped
    /// or turned copies are one point.
    pub fn folded(&self, pixels: &[usize], shape: ImageShape) -> Self {
        let (mut axes, mut orbits) = (self.clone(), FxHashMap::default());
        for (index, &column) in pixels.iter().enumerate() {
            let (pixel, channel) = (index / shape.channels, index % shape.channels);
            let (y, x) = (pixel / shape.width, pixel % shape.width);
            let mut from_edges = [y.min(shape.height - 1 - y), x.min(shape.width - 1 - x)];
            if shape.height == shape.width {
                from_edges.sort_unstable();
            }
            let next = orbits.len();
            let orbit = *orbits.entry((from_edges, channel)).or_insert(next);
            let place = &mut axes.places[column];
            (place.axis, place.weight) = (orbit % self.count.max(1), sign(orbit));
        }
        axes.count = self.count.min(orbits.len());
        axes
    }

    /// A missing number takes its column's mean.
    pub fn space(&self, data: &Dataset, rows: Vec<usize>) -> Space {
        // A sparse row's zeros are not visited, so the means are taken off beforehand.
        let mut origin = vec![0.0; self.count.max(1)];
        (self.places.iter()).for_each(|place| origin[place.axis] -= place.mean * place.weight);
        let mut numbers = vec![vec![0.0; rows.len()]; self.count];
        let mut point = origin.clone();
        for (position, &row) in rows.iter().enumerate() {
            point.copy_from_slice(&origin);
            data.table.visit_row(row, |column, cell| {
                let place = self.places[column];
                let value = match cell.is_nan() {
                    true => place.mean,
                    false => value(cell, self.are_counts),
                };
                point[place.axis] += value * place.weight;
            });
            (numbers.iter_mut().zip(&point)).for_each(|(axis, &at)| axis[position] = at as f32);
        }
        let codes = |&column: &usize| {
            Vec::from_iter((rows.iter()).map(|&row| data.table.cell(row, column).to_bits()))
        };
        Space {
            categories: self.text_columns.iter().map(codes).collect(),
            numbers,
            rows,
        }
    }
}

impl Space {
    /// The squared distance from one point to each.
    pub fn distances(&self, from: usize, distances: &mut Vec<f32>) {
        distances.clear();
        distances.resize(self.rows.len(), 0.0);
        let (fours, rest) = self.numbers.as_chunks::<4>();
        for [a, b, c, d] in fours {
            let at = [a[from], b[from], c[from], d[from]];
            let points = (a.iter().zip(b)).zip(c.iter().zip(d));
            for (distance, ((a, b), (c, d))) in distances.iter_mut().zip(points) {
                let [a, b, c, d] = [a - at[0], b - at[1], c - at[2], d - at[3]];
                *distance += (a * a + b * b) + (c * c + d * d);
            }
        }
        for axis in rest {
            let at = axis[from];
            (distances.iter_mut().zip(axis)).for_each(|(sum, x)| *sum += (x - at) * (x - at));
        }
        for codes in &self.categories {
            let own = codes[from];
            for (distance, &code) in distances.iter_mut().zip(codes) {
                *distance += if code == own { 0.0 } else { OTHER_CATEGORY };
            }
        }
    }

    /// Takes from every axis what a linear fit to the columns explains. A text column explains the
    /// mean of each of its values.
    pub fn regress_out(&mut self, data: &Dataset, columns: &[usize]) {
        let cells = |column| Vec::from_iter(self.rows.iter().map(|&r| data.table.cell(r, column)));
        let (text, numeric): (Vec<usize>, Vec<usize>) =
            (columns.iter()).partition(|&&column| data.table.columns[column].levels.is_some());
        let mut predictors = Vec::from_iter(numeric.into_iter().map(cells));
        // A constant column stands for the intercept.
        for codes in (text.into_iter().map(cells)).chain([vec![0.0; self.rows.len()]]) {
            (predictors.iter_mut().chain(&mut self.numbers)).for_each(|own| centre(own, &codes));
        }
        while let Some(predictor) = predictors.pop() {
            let length = dot(&predictor, &predictor).max(f64::MIN_POSITIVE);
            for values in predictors.iter_mut().chain(&mut self.numbers) {
                let slope = (dot(values, &predictor) / length) as f32;
                (values.iter_mut().zip(&predictor)).for_each(|(value, x)| *value -= slope * x);
            }
        }
    }

    /// Each axis shuffled on its own within each class: the same values, in rows that copy nothing.
    pub fn shuffled(&self, data: &Dataset) -> Self {
        let mut classes = vec![Vec::new(); data.targets.outputs()];
        for (position, &row) in self.rows.iter().enumerate() {
            classes[data.targets.class(row)].push(position);
        }
        let (mut random, mut space) = (random::stream(0, "axes"), self.clone());
        let numbers = (space.numbers.iter_mut()).map(|axis| bytemuck::cast_slice_mut(axis));
        for axis in numbers.chain(space.categories.iter_mut().map(Vec::as_mut_slice)) {
            for positions in &classes {
                let mut values = Vec::from_iter(positions.iter().map(|&position| axis[position]));
                values.shuffle(&mut random);
                (positions.iter().zip(values)).for_each(|(&position, at)| axis[position] = at);
            }
        }
        space
    }
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    let products = a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b));
    products.sum()
}

/// Subtracts from each value the mean of those with the same code. A missing value becomes 0.
fn centre(values: &mut [f32], codes: &[f32]) {
    let mut sums = FxHashMap::<u32, [f64; 2]>::default();
    for (&value, code) in values.iter().zip(codes) {
        let [sum, count] = sums.entry(code.to_bits()).or_default();
        if !value.is_nan() {
            (*sum, *count) = (*sum + f64::from(value), *count + 1.0);
        }
    }
    for (value, code) in values.iter_mut().zip(codes) {
        let [sum, count] = sums[&code.to_bits()];
        *value = match value.is_nan() {
            true => 0.0,
            false => (f64::from(*value) - sum / count) as f32,
        };
    }
}
