//! Whether a difference between two models is more than chance.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A difference or an error below this is the rounding of `f32` answers.
pub const ROUNDING: f64 = 1e-6;
/// A p-value below this names a winner.
pub const LEVEL: f64 = 0.05;
/// The degrees of freedom that the rows add to those of the splits, if they explain all the spread.
/// More would trust them too far, since a few splits can agree by chance while training is unstable.
const FREEDOM_FROM_ROWS: f64 = 20.0;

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

    pub fn new(difference: f64, standard_error: f64, freedom: f64) -> Self {
        Self {
            difference,
            standard_error,
            freedom,
        }
    }

    pub fn with_variance_times(self, factor: f64) -> Self {
        Self {
            standard_error: self.standard_error * factor.sqrt(),
            ..self
        }
    }

    /// The larger error of the two, with the fewer degrees of freedom.
    pub fn at_least_as_wide_as(self, other: Self) -> Self {
        Self::new(
            self.difference,
            self.standard_error.max(other.standard_error),
            self.freedom.min(other.freedom),
        )
    }

    /// For an estimate from the spread between splits, given the one that their test rows alone lead
    /// to. The larger error counts. The rows tell their part of it precisely, so they add degrees of
    /// freedom in proportion to that part.
    pub fn moderated_by(self, rows: Self) -> Self {
        let explained = match rows.standard_error < self.standard_error {
            true => (rows.standard_error / self.standard_error).powi(2),
            false => 1.0,
        };
        let freedom = self.freedom + FREEDOM_FROM_ROWS * explained;
        Self { freedom, ..self }.at_least_as_wide_as(rows)
    }

    /// It has a difference and no error at all.
    pub fn is_degenerate(&self) -> bool {
        self.standard_error < ROUNDING * self.difference.abs()
    }

    fn distribution(&self) -> StudentsT {
        StudentsT::new(0.0, 1.0, self.freedom).expect("there is at least one degree of freedom")
    }

    /// Two-sided.
    pub fn p(&self) -> f64 {
        match self.difference.abs() {
            ..ROUNDING => 1.0,
            // All units agree exactly, so only the sign test can say how unlikely that is.
            _ if self.is_degenerate() => 0.5f64.powf(self.freedom),
            size => 2.0 * self.distribution().sf(size / self.standard_error),
        }
    }

    /// The 95% interval.
    pub fn interval(&self) -> [f64; 2] {
        let margin = self.distribution().inverse_cdf(0.975) * self.standard_error;
        [self.difference - margin, self.difference + margin]
    }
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

/// Holm's adjustment for the comparisons of a leader that was picked by the same scores. A rival
/// that is level with it might have led instead, and adds half as many comparisons again. So the
/// allowance runs from the leader's own pairs, if it stands alone, to all pairs, if all are level.
pub fn holm_for_leader(p_values: &[f64]) -> Vec<f64> {
    let level = p_values.iter().filter(|&&p| p >= LEVEL).count();
    let factor = 1.0 + level.min(p_values.len().saturating_sub(1)) as f64 / 2.0;
    Vec::from_iter(holm(p_values).iter().map(|p| (p * factor).min(1.0)))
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
    fn a_leader_pays_for_its_own_pairs_alone_and_for_all_pairs_among_equals() {
        assert_eq!(holm_for_leader(&[0.5]), [0.5]);
        assert_eq!(holm_for_leader(&[0.001, 0.01, 0.02, 0.03])[0], 0.004);
        // Five models have ten pairs.
        assert_eq!(holm_for_leader(&[0.001, 0.1, 0.2, 0.3])[0], 0.01);
    }

    #[test]
    fn holm_scales_by_rank_and_never_falls() {
        assert_eq!(
            holm(&[0.25, 0.03125, 0.1875, 0.75]),
            [0.5625, 0.125, 0.5625, 0.75]
        );
    }
}
