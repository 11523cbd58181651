//! Recognising counts whose logarithm has been taken, which `normalize` and `log1p` would distort.

use std::ops::Range;

use super::Table;
use super::profile::Moments;
use crate::random::spread;

const SAMPLED_ROWS: usize = 30;
/// No logarithm of a count is larger, even to base 2.
const LARGEST: f32 = 30.0;
/// Fewer rows may have equal sums by chance.
const ROWS_TO_JUDGE: usize = 5;
/// Only small multiples can be told from others once the logarithms have been rounded.
const LARGEST_MULTIPLE: f64 = 12.0;
const MULTIPLES_TO_JUDGE: usize = 8;

/// Whether undoing a logarithm, to one of the usual bases, gives counts where there were none.
pub fn are_logarithms(table: &Table, columns: &[usize], rows: Range<usize>) -> bool {
    let marked = table.marked(columns);
    let positive = |i: usize| {
        let cells = table.stored(rows.start + i);
        let cells = cells.filter(|&(column, cell)| marked[column] && cell > 0.0);
        Vec::from_iter(cells.map(|(_, cell)| cell))
    };
    let mut sample = Vec::from_iter(spread(rows.len(), SAMPLED_ROWS).map(positive));
    let cells = || sample.iter().flatten();
    if cells().any(|&cell| cell > LARGEST) || cells().all(|cell| cell.fract() == 0.0) {
        return false;
    }
    sample.retain(|row| !row.is_empty());
    (sample.iter_mut()).for_each(|row| row.sort_unstable_by(f32::total_cmp));
    let as_they_are = |cell: f32| f64::from(cell);
    let (variation, multiples) = (
        variation_of_sums(&sample, as_they_are),
        share_of_multiples(&sample, as_they_are),
    );
    [std::f64::consts::E, 2.0, 10.0].into_iter().any(|base| {
        let undone = |cell: f32| base.powf(cell.into()) - 1.0;
        let has_one_sum = sample.len() >= ROWS_TO_JUDGE
            && variation_of_sums(&sample, undone) < 0.01f64.min(variation / 10.0)
            && variation > 0.005;
        has_one_sum || (share_of_multiples(&sample, undone) > 0.9 && multiples < 0.6)
    })
}

/// The standard deviation of the rows' sums, as a share of their mean.
fn variation_of_sums(rows: &[Vec<f32>], value: impl Fn(f32) -> f64) -> f64 {
    let sum = |row: &Vec<f32>| row.iter().map(|&cell| value(cell)).sum::<f64>() as f32;
    let sums = Moments::of(rows.iter().map(sum));
    sums.sd() / sums.mean()
}

/// However a row of counts was scaled, its values are whole multiples of the one that stands for 1.
/// This is their share among the sorted rows' distinct small values, or 0 if those are too few.
fn share_of_multiples(rows: &[Vec<f32>], value: impl Fn(f32) -> f64) -> f64 {
    // A table of a few round numbers repeats the same ratios, which count once.
    let mut ratios = std::collections::BTreeMap::new();
    for row in rows {
        for &cell in row.iter().filter(|&&cell| cell > row[0]) {
            let ratio = value(cell) / value(row[0]);
            if ratio > LARGEST_MULTIPLE {
                break;
            }
            let is_whole = ratio > 1.5 && (ratio - ratio.round()).abs() < 0.06;
            ratios.insert([row[0], cell].map(f32::to_bits), is_whole);
        }
    }
    match ratios.len() {
        count if count < MULTIPLES_TO_JUDGE => 0.0,
        count => ratios.values().filter(|&&is_whole| is_whole).count() as f64 / count as f64,
    }
}
