//! Columns that give the target away on their own.

use rustc_hash::FxHashMap;

use super::ROWS_TO_JUDGE;
use crate::data::{Dataset, MAX_LEVELS, Targets};
use crate::notice::{Code, Notice};
use crate::random::spread;
use crate::words::message;

/// A few rows rule out nearly every column cheaply, and many confirm the rest: how many rows, and
/// the balanced accuracy or squared rank correlation that they must show.
const STAGES: [(usize, f64); 2] = [(60, 0.9), (5_000, 0.985)];
/// The classes must hold this many nats more than it takes to name a column, or some column could
/// sort them by luck.
const BEYOND_LUCK: f64 = 10.0;

/// Rows that share the value 0 cannot be told apart, so a column that is filled in less than this
/// share of each class, on average, fails the first stage whatever its other values.
const MIN_FILLED: f64 = 0.19;

pub fn notices(data: &Dataset) -> Vec<Notice> {
    let sizes = data.targets.class_sizes(0..data.rows());
    if data.rows() < ROWS_TO_JUDGE.max(2 * sizes.len()) {
        return Vec::new();
    }
    let copies = copies_of_target(data, data.rows());
    let mut telling = data.features.clone();
    telling.retain(|column| !copies.contains(column));
    if data.table.is_sparse() {
        let filled = filled_shares(data, &sample(&data.targets, STAGES[0].0));
        telling.retain(|&column| filled[column] >= MIN_FILLED);
    }
    let information: f64 = (sizes.iter().map(|&size| size as f64))
        .map(|size| size * (data.rows() as f64 / size).ln())
        .sum();
    if data.targets.classes().is_some()
        && information < BEYOND_LUCK + (data.features.len() as f64).ln()
    {
        telling.clear();
    }
    for (rows, least) in STAGES {
        let sample = sample(&data.targets, rows);
        telling.retain(|&column| strength(data, column, &sample) >= least);
    }
    // Where most columns tell the target, it is an easy one, and no column stands out.
    if 2 * telling.len() > data.features.len() {
        telling.clear();
    }
    let target = data.target_name();
    let notice = |column: usize| {
        let name = data.name(column);
        let message = match copies.contains(&column) {
            true => message!("copy-of-target", name, target),
            false => message!("predicts-target", name, target),
        };
        Notice::new(Code::SingleColumnLeak, message)
            .about(name)
            .undermining()
    };
    copies.iter().copied().chain(telling).map(notice).collect()
}

/// The features that match the classes one to one in the first `rows` rows.
pub fn copies_of_target(data: &Dataset, rows: usize) -> Vec<usize> {
    let classes = data.targets.classes().unwrap_or_default();
    let other = (1..rows).find(|&row| data.targets.class(row) != data.targets.class(0));
    let Some(other) = other.filter(|_| classes > 0 && rows >= ROWS_TO_JUDGE.max(2 * classes))
    else {
        return Vec::new();
    };
    // A copy differs between any two classes, which rules out most of a sparse table at once.
    let differs = |i| data.table.cell(other, i) != data.table.cell(0, i);
    let features = data.features.iter().copied();
    (features.filter(|&i| differs(i) && is_copy(data, i, rows))).collect()
}

/// For each column, the share of a class's rows in which it is stored, averaged over the classes.
fn filled_shares(data: &Dataset, sample: &[Vec<usize>]) -> Vec<f64> {
    let mut shares = vec![0.0; data.table.columns.len()];
    for rows in sample {
        let weight = 1.0 / (rows.len() * sample.len()) as f64;
        for &row in rows {
            data.table.visit_row(row, |i, _| shares[i] += weight);
        }
    }
    shares
}

/// It has one value in each class, and another in every other.
fn is_copy(data: &Dataset, column: usize, rows: usize) -> bool {
    let Some(classes) = data.targets.classes() else {
        return false;
    };
    let mut values = vec![None; classes];
    (0..rows).all(|row| {
        let (class, cell) = (data.targets.class(row), data.table.cell(row, column));
        match values[class] {
            Some(value) => value == cell,
            None if values.contains(&Some(cell)) => false,
            None => values[class].replace(cell).is_none(),
        }
    })
}

/// About `rows` rows, as the rows of each class in equal numbers.
fn sample(targets: &Targets, rows: usize) -> Vec<Vec<usize>> {
    const MIN_PER_CLASS: usize = 8;
    let mut classes = vec![Vec::new(); targets.outputs()];
    (0..targets.len()).for_each(|row| classes[targets.class(row)].push(row));
    let each = (rows / classes.len()).max(MIN_PER_CLASS);
    let thinned = |class: &Vec<usize>| spread(class.len(), each).map(|i| class[i]).collect();
    classes.iter().map(thinned).collect()
}

/// How well the column alone predicts the target, up to 1.
fn strength(data: &Dataset, column: usize, sample: &[Vec<usize>]) -> f64 {
    let cells = |rows: &Vec<usize>| {
        rows.iter()
            .map(|&row| data.table.cell(row, column))
            .collect()
    };
    let classes: Vec<Vec<f32>> = sample.iter().map(cells).collect();
    match (&data.targets, data.table.columns[column].levels.is_some()) {
        (Targets::Values(_), true) | (Targets::Distances(_), _) => 0.0,
        (Targets::Values(values), false) => {
            let targets: Vec<f32> = sample[0].iter().map(|&row| values[row]).collect();
            rank_correlation(&classes[0], &targets).powi(2)
        }
        (_, true) => by_lookup(&classes),
        (_, false) => by_lookup(&classes).max(by_thresholds(classes)),
    }
}

/// The balanced accuracy of answering each value's commonest class; 0 if values are too many.
fn by_lookup(classes: &[Vec<f32>]) -> f64 {
    let mut best = FxHashMap::<u32, f64>::default();
    for cells in classes {
        let mut shares = FxHashMap::<u32, f64>::default();
        (cells.iter()).for_each(|cell| {
            *shares.entry(cell.to_bits()).or_default() += 1.0 / cells.len() as f64
        });
        for (value, share) in shares {
            let best = best.entry(value).or_default();
            *best = best.max(share);
        }
    }
    let rows: usize = classes.iter().map(Vec::len).sum();
    match best.len() <= MAX_LEVELS.max(classes.len()).min(rows / 4) {
        true => best.values().sum::<f64>() / classes.len() as f64,
        false => 0.0,
    }
}

/// The balanced accuracy of the best threshold between each class and the next by median.
fn by_thresholds(mut classes: Vec<Vec<f32>>) -> f64 {
    classes
        .iter_mut()
        .for_each(|cells| cells.sort_by(f32::total_cmp));
    classes.sort_by(|a, b| a[a.len() / 2].total_cmp(&b[b.len() / 2]));
    let share_up_to = |cells: &[f32], threshold: &f32| {
        cells.partition_point(|cell| cell.total_cmp(threshold).is_le()) as f64 / cells.len() as f64
    };
    let least_error = |pair: &[Vec<f32>]| {
        let error =
            |threshold| 1.0 - share_up_to(&pair[0], threshold) + share_up_to(&pair[1], threshold);
        pair[0].iter().map(error).fold(1.0, f64::min)
    };
    1.0 - classes.windows(2).map(least_error).sum::<f64>() / classes.len() as f64
}

/// Spearman's coefficient, with tied values sharing their ranks.
fn rank_correlation(a: &[f32], b: &[f32]) -> f64 {
    let centred_ranks = |values: &[f32]| {
        let mut sorted = values.to_vec();
        sorted.sort_by(f32::total_cmp);
        let rank = |value: &f32| {
            let below = sorted.partition_point(|other| other.total_cmp(value).is_lt());
            let up_to = sorted.partition_point(|other| other.total_cmp(value).is_le());
            (below + up_to) as f64 - values.len() as f64
        };
        ndarray::Array1::from_iter(values.iter().map(rank))
    };
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    a.dot(&b) / (a.dot(&a) * b.dot(&b)).sqrt().max(f64::MIN_POSITIVE)
}
