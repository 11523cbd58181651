//! The paired jackknife over the units that several splits tested. It gives the bootstrap's standard
//! error for a small part of its work.

use rand::seq::SliceRandom;

use super::Scorer;
use super::bootstrap::Units;
use super::paired::{self, Estimate};
use crate::random;

/// More units than this are left out in random blocks. A mean takes one pass over the rows for all
/// blocks, and any other metric takes one for each.
const BLOCKS_FOR_A_MEAN: usize = 1_000;
const BLOCKS_FOR_A_SCORER: usize = 50;

/// The number of blocks, and each unit's block.
fn blocks(units: &Units, most: usize, seed: u64) -> (usize, Vec<u16>) {
    let count = units.count().min(most);
    let mut blocks = Vec::from_iter((0..units.count()).map(|unit| (unit % count) as u16));
    blocks.shuffle(&mut random::stream(seed, "jackknife"));
    (count, blocks)
}

/// The mean of `scores[split][row]` with each block left out in turn.
pub fn means(units: &Units, scores: &[Vec<f32>], seed: u64) -> Vec<f64> {
    let (count, blocks) = blocks(units, BLOCKS_FOR_A_MEAN, seed);
    let (mut sums, mut sizes) = (vec![0.0; count], vec![0.0; count]);
    for ((units, weight), scores) in units.splits.iter().zip(scores) {
        for (&unit, &score) in units.iter().zip(scores) {
            let (block, weight) = (usize::from(blocks[unit]), f64::from(*weight));
            sums[block] += weight * f64::from(score);
            sizes[block] += weight;
        }
    }
    let (sum, size): (f64, f64) = (sums.iter().sum(), sizes.iter().sum());
    Vec::from_iter((0..count).map(|block| (sum - sums[block]) / (size - sizes[block])))
}

/// The same for any metric, with one scorer for each split. A split that has no score without the
/// block is passed over.
pub fn scores(units: &Units, scorers: &[Scorer], seed: u64) -> Vec<f64> {
    let (count, blocks) = blocks(units, BLOCKS_FOR_A_SCORER, seed);
    let mut scores = vec![Vec::new(); count];
    for ((units, _), scorer) in units.splits.iter().zip(scorers) {
        let of_row = Vec::from_iter(units.iter().map(|&unit| blocks[unit]));
        for (scores, block) in scores.iter_mut().zip(0..) {
            let score = scorer.weighted(|row| f64::from(of_row[row] != block));
            scores.extend(score.is_finite().then_some(score));
        }
    }
    scores.iter().map(|scores| paired::mean(scores)).collect()
}

/// From two models' scores without each block. `units` is how many of equal size the evidence is worth.
pub fn estimate(difference: f64, [a, b]: [&[f64]; 2], units: f64) -> Estimate {
    let differences = a.iter().zip(b).map(|(a, b)| a - b);
    let differences = Vec::from_iter(differences.filter(|value| value.is_finite()));
    let blocks = differences.len() as f64;
    let error = paired::sd(&differences).map_or(0.0, |sd| sd * (blocks - 1.0) / blocks.sqrt());
    Estimate::new(difference, error, units - 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One row in five is wrong, against a model that is always right.
    #[test]
    fn blocks_of_rows_give_the_binomial_error() {
        let right: Vec<f32> = (0..5_000).map(|row| f32::from(row % 5 > 0)).collect();
        let units = Units::new([(&Vec::from_iter(0..5_000)[..], 1.0)].into_iter());
        let scorer = Scorer::Mean(right.iter().copied().map(f64::from).collect());
        for (own, tolerance) in [
            (means(&units, &[right], 1), 0.07),
            (scores(&units, &[scorer], 1), 0.3),
        ] {
            let found = estimate(0.0, [&own, &vec![1.0; own.len()]], 5_000.0).interval()[1];
            let wanted = 1.96 * (0.8f64 * 0.2 / 5_000.0).sqrt();
            assert!((found / wanted - 1.0).abs() < tolerance, "{found}");
        }
    }
}
