//! The paired bootstrap over the units of a test set, which are its groups or else its rows.

use ndarray::aview1;
use rand::RngExt;

use super::Scorer;
use super::paired::{self, Estimate};
use crate::random;

const RESAMPLES: usize = 1_000;

/// The units that some splits tested.
pub struct Units {
    /// For each split: the unit of each test row, counted from 0, and the weight of one row.
    pub(super) splits: Vec<(Vec<usize>, f32)>,
    /// The weight of each unit's rows over all splits.
    sizes: Vec<f32>,
}

/// Any statistic over resamples of `units` and of `repeats`. It is given a repeat, and how often each
/// unit was drawn. The draws depend on the seed and the counts alone, so two models' results are paired.
pub fn resample(
    units: usize,
    repeats: usize,
    seed: u64,
    statistic: impl Fn(usize, &[f32]) -> f64,
) -> Vec<f64> {
    let mut random = random::stream(seed, "bootstrap");
    let mut draws = vec![0.0f32; units];
    let once = |_| {
        draws.fill(0.0);
        (0..units).for_each(|_| draws[random.random_range(0..units as u32) as usize] += 1.0);
        let drawn = (0..repeats).map(|_| statistic(random.random_range(0..repeats), &draws));
        drawn.sum::<f64>() / repeats as f64
    };
    (0..RESAMPLES).map(once).collect()
}

impl Units {
    /// Each split comes as the name of each test row's unit, and the weight of one row.
    pub fn new<'a>(splits: impl Iterator<Item = (&'a [u32], f32)> + Clone) -> Self {
        let mut names: Vec<u32> = splits
            .clone()
            .flat_map(|(names, _)| names)
            .copied()
            .collect();
        names.sort_unstable();
        names.dedup();
        let numbered = |(own, weight): (&[u32], f32)| {
            (
                own.iter()
                    .map(|name| names.partition_point(|other| other < name))
                    .collect(),
                weight,
            )
        };
        let mut units = Self {
            splits: splits.map(numbered).collect(),
            sizes: vec![0.0; names.len()],
        };
        for (own, weight) in &units.splits {
            own.iter().for_each(|&unit| units.sizes[unit] += weight);
        }
        units
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// How many splits it would take to test every unit once. With folds, it is their number.
    pub fn splits_to_cover(&self) -> f64 {
        let mut last_split = vec![None; self.count()];
        let mut tested = 0;
        for (split, (units, _)) in self.splits.iter().enumerate() {
            for &unit in units {
                tested += usize::from(last_split[unit].replace(split) != Some(split));
            }
        }
        (self.count() * self.splits.len()) as f64 / tested as f64
    }

    /// Kish's effective sample size: how many units of equal size would say as much.
    pub fn effective_count(&self) -> f64 {
        let sizes = || self.sizes.iter().map(|&size| f64::from(size));
        sizes().sum::<f64>().powi(2) / sizes().map(|size| size * size).sum::<f64>()
    }

    /// The mean of `scores[split][row]` in each resample. Splits that `are_repeats` of one test set
    /// are drawn too; any others are added up.
    pub fn resampled_means(&self, scores: &[Vec<f32>], are_repeats: bool, seed: u64) -> Vec<f64> {
        let repeats = if are_repeats { scores.len() } else { 1 };
        let mut sums = vec![vec![0.0; self.count()]; repeats];
        for (split, ((units, weight), scores)) in self.splits.iter().zip(scores).enumerate() {
            (units.iter().zip(scores))
                .for_each(|(&unit, score)| sums[split % repeats][unit] += weight * score);
        }
        resample(self.count(), repeats, seed, |repeat, draws| {
            let total = |values: &[f32]| f64::from(aview1(values).dot(&aview1(draws)));
            repeats as f64 * total(&sums[repeat]) / total(&self.sizes)
        })
    }

    /// The same for any metric, with one scorer for each split. A split in which a draw leaves the
    /// metric undefined is passed over.
    pub fn resampled_scores(&self, scorers: &[Scorer], are_repeats: bool, seed: u64) -> Vec<f64> {
        let repeats = if are_repeats { scorers.len() } else { 1 };
        resample(self.count(), repeats, seed, |repeat, draws| {
            let splits = self
                .splits
                .iter()
                .zip(scorers)
                .skip(repeat)
                .step_by(repeats);
            let scores =
                splits.map(|((units, _), scorer)| scorer.weighted(|row| draws[units[row]].into()));
            paired::mean(&Vec::from_iter(scores.filter(|score| score.is_finite())))
        })
    }

    /// From two models' resampled scores. The bootstrap gives the standard error, not the p-value
    /// itself, which could not go below 1/1000 and so would not survive Holm's method.
    /// `units` is how many of equal size the evidence is worth.
    pub fn estimate(
        difference: f64,
        [a, b]: [&[f64]; 2],
        units: f64,
        are_groups: bool,
    ) -> Estimate {
        let differences = a.iter().zip(b).map(|(a, b)| a - b);
        let differences: Vec<f64> = differences.filter(|value| value.is_finite()).collect();
        let estimate = Estimate::new(
            difference,
            paired::sd(&differences).unwrap_or(0.0),
            units - 1.0,
        );
        // Bessel's correction, which matters because groups may be few.
        estimate.with_variance_times(if are_groups {
            units / (units - 1.0)
        } else {
            1.0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against a model that is always right.
    fn half_width(names: &[u32], right: &[f32], are_groups: bool) -> f64 {
        let units = Units::new([(names, 1.0)].into_iter());
        let [a, b] = [right.to_vec(), vec![1.0; right.len()]]
            .map(|scores| units.resampled_means(&[scores], true, 1));
        Units::estimate(0.0, [&a, &b], units.effective_count(), are_groups).interval()[1]
    }

    #[test]
    fn rows_give_the_binomial_error() {
        let right: Vec<f32> = (0..400).map(|row| f32::from(row % 5 > 0)).collect();
        let found = half_width(&Vec::from_iter(0..400), &right, false);
        assert!(
            (found / (1.966 * (0.8f64 * 0.2 / 400.0).sqrt()) - 1.0).abs() < 0.1,
            "{found}"
        );
    }

    /// SciPy's one-sample t interval on the ten groups' means is ± 0.3016.
    #[test]
    fn groups_give_the_interval_of_their_means() {
        let names: Vec<u32> = (0..400).map(|row| row / 40).collect();
        let right: Vec<f32> = names.iter().map(|group| f32::from(group % 5 > 0)).collect();
        let found = half_width(&names, &right, true);
        assert!((found / 0.3016 - 1.0).abs() < 0.1, "{found}");
    }
}
