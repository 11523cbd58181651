//! Whether a difference between two models is more than chance.

use rand::RngExt;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::random;

const RESAMPLES: usize = 1_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub difference: f64,
    standard_error: f64,
    freedom: f64,
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample standard deviation, which one value does not have.
pub fn sd(values: &[f64]) -> Option<f64> {
    // Measured from the first value, equal values give exactly 0.
    let offsets: Vec<f64> = values.iter().map(|value| value - values[0]).collect();
    let centre = mean(&offsets);
    let squares: f64 = offsets.iter().map(|offset| (offset - centre).powi(2)).sum();
    (values.len() > 1).then(|| (squares / (values.len() - 1) as f64).sqrt())
}

impl Estimate {
    /// Nadeau and Bengio's corrected resampled t-test, on one difference per split.
    pub fn corrected_t(differences: &[f64], test_per_train_row: f64) -> Option<Self> {
        let splits = differences.len() as f64;
        let standard_error = sd(differences)? * (1.0 / splits + test_per_train_row).sqrt();
        Some(Self {
            difference: mean(differences),
            standard_error,
            freedom: splits - 1.0,
        })
    }

    /// From two models' [`resampled_means`]. The bootstrap gives the standard error, not the
    /// p-value itself, which could not go below 1/1000 and so would not survive Holm's method.
    pub fn bootstrap(difference: f64, a: &[f64], b: &[f64], rows: usize) -> Option<Self> {
        let differences: Vec<f64> = a.iter().zip(b).map(|(a, b)| a - b).collect();
        (rows > 1).then_some(Self {
            difference,
            standard_error: sd(&differences)?,
            freedom: rows as f64 - 1.0,
        })
    }

    fn distribution(&self) -> StudentsT {
        StudentsT::new(0.0, 1.0, self.freedom).expect("there is at least one degree of freedom")
    }

    /// Two-sided.
    pub fn p(&self) -> f64 {
        match self.difference.abs() {
            // Less than this is rounding.
            size if size < 1e-12 => 1.0,
            _ if self.standard_error == 0.0 => 0.0,
            size => 2.0 * self.distribution().sf(size / self.standard_error),
        }
    }

    /// The 95% interval.
    pub fn interval(&self) -> [f64; 2] {
        let margin = self.distribution().inverse_cdf(0.975) * self.standard_error;
        [self.difference - margin, self.difference + margin]
    }
}

/// Means of `scores[repeat][row]` over rows and repeats drawn with replacement. The draws depend on
/// the seed and the sizes alone, so two models' results are paired.
pub fn resampled_means(scores: &[Vec<f32>], seed: u64) -> Vec<f64> {
    let (repeats, rows) = (scores.len(), scores[0].len());
    let mut random = random::stream(seed, "bootstrap");
    let mut draws = vec![0.0f32; rows];
    let resample = |_| {
        draws.fill(0.0);
        (0..rows).for_each(|_| draws[random.random_range(0..rows as u32) as usize] += 1.0);
        let total = |repeat: usize| ndarray::aview1(&scores[repeat]).dot(&ndarray::aview1(&draws));
        (0..repeats)
            .map(|_| f64::from(total(random.random_range(0..repeats))))
            .sum::<f64>()
            / (repeats * rows) as f64
    };
    (0..RESAMPLES).map(resample).collect()
}

/// Holm's step-down adjustment.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut floor) = (vec![0.0; p_values.len()], 0.0f64);
    for (rank, &i) in order.iter().enumerate() {
        floor = floor
            .max(p_values[i] * (p_values.len() - rank) as f64)
            .min(1.0);
        adjusted[i] = floor;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corrected_t_test_matches_scipy() {
        let all: serde_json::Value =
            serde_json::from_str(include_str!("../../tests/fixtures/scores.json")).unwrap();
        let numbers = |key: &str| -> Vec<f64> {
            serde_json::from_value(all["corrected_t"][key].clone()).unwrap()
        };
        let differences: Vec<f64> = numbers("a")
            .iter()
            .zip(numbers("b"))
            .map(|(a, b)| a - b)
            .collect();
        let estimate = Estimate::corrected_t(&differences, 30.0 / 120.0).unwrap();
        assert!((estimate.p() - all["corrected_t"]["p"].as_f64().unwrap()).abs() < 1e-9);
        for (found, wanted) in estimate.interval().iter().zip(numbers("interval")) {
            assert!((found - wanted).abs() < 1e-9);
        }
    }

    #[test]
    fn holm_scales_by_rank_and_never_falls() {
        assert_eq!(
            holm(&[0.25, 0.03125, 0.1875, 0.75]),
            [0.5625, 0.125, 0.5625, 0.75]
        );
    }

    #[test]
    fn the_bootstrap_recovers_the_binomial_error() {
        let right: Vec<f32> = (0..400).map(|row| f32::from(row % 5 > 0)).collect();
        let (a, b) = (
            resampled_means(&[right], 1),
            resampled_means(&[vec![1.0; 400]], 1),
        );
        let found = Estimate::bootstrap(-0.2, &a, &b, 400)
            .unwrap()
            .standard_error;
        assert!(
            (found / (0.8f64 * 0.2 / 400.0).sqrt() - 1.0).abs() < 0.1,
            "{found}"
        );
    }
}
