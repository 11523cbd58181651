//! From a learner's probabilities to a decision: calibration, and then a threshold.

use ndarray::{Array2, ArrayView1};
use serde::{Deserialize, Serialize};

use super::baseline::Lbfgs;
use crate::data::Targets;
use crate::score::{Answer, Predictions};

const MAX_ITERATIONS: usize = 200;
/// The threshold of a model that abstained on every negative row.
const EVEN_ODDS: f32 = 0.5;

/// Both parts are fitted on rows that the learner never saw.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// The class that a threshold and sensitivity speak of, if there are two.
    pub positive: Option<usize>,
    pub calibration: Option<Calibration>,
    /// The answer is the positive class where its probability is above this.
    pub threshold: Option<f32>,
}

/// `softmax(slope · ln(p + floor) + offsets)`, which for two classes is Platt's scaling.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    slope: f64,
    offsets: Vec<f64>,
    /// Half the least probability above 0, so that a vote of 0 lies just below it and not far off.
    floor: f64,
}

impl Decision {
    pub fn changes_answers(&self) -> bool {
        self.calibration.is_some() || self.threshold.is_some()
    }

    /// Whether a saved one can belong to a model of this many classes.
    pub fn suits(&self, classes: usize) -> bool {
        self.positive.is_none_or(|class| class < 2 && classes == 2)
            && (self.threshold.is_none() || self.positive.is_some())
            && (self.calibration.iter()).all(|own| own.offsets.len() == classes && own.floor > 0.0)
    }

    /// How far a row is from another answer: in log odds from the threshold, or else its best probability.
    pub fn certainty(&self, predictions: &Predictions, row: usize) -> f32 {
        let log_odds = |p: f32| ((p + f32::EPSILON) / (1.0 - p + f32::EPSILON)).ln();
        match self.positive.zip(self.threshold) {
            Some((class, threshold)) => {
                (log_odds(predictions.outputs[[row, class]]) - log_odds(threshold)).abs()
            }
            None => predictions.confidence(row),
        }
    }

    pub fn apply(&self, predictions: &mut Predictions) {
        if let Some(calibration) = &self.calibration {
            calibration.apply(predictions);
        }
        if let Some((positive, threshold)) = self.positive.zip(self.threshold) {
            let decide = |&p: &f32| if p > threshold { positive } else { 1 - positive } as u32;
            let probabilities = predictions.outputs.column(positive);
            predictions.decided = probabilities.iter().map(decide).collect();
        }
    }
}

/// The least threshold that is expected to clear `specificity` of new negative rows. Of n known ones,
/// the k-th lowest clears k / (n + 1). `None` if there are none.
pub fn threshold_for(
    specificity: f64,
    predictions: &Predictions,
    truth: &Targets,
    positive: usize,
) -> Option<f32> {
    let negatives = (0..truth.len()).filter(|&row| truth.class(row) != positive);
    negatives.clone().next()?;
    let rank = (specificity * (negatives.clone().count() + 1) as f64 - 1e-9).ceil() as usize;
    // No threshold clears a row that gets no answer.
    let mut answered: Vec<f32> = negatives
        .filter(|&row| predictions.answers[row] != Answer::Abstained)
        .map(|row| predictions.outputs[[row, positive]])
        .collect();
    answered.sort_unstable_by(f32::total_cmp);
    Some(
        *answered
            .get(rank.max(1) - 1)
            .or(answered.last())
            .unwrap_or(&EVEN_ODDS),
    )
}

impl Calibration {
    /// Minimises the log loss against Platt's targets, which keep separable rows from certainty.
    pub fn fit(
        predictions: &Predictions,
        truth: &Targets,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let least = predictions.outputs.iter().filter(|&&p| p > 0.0);
        let floor = f64::from(least.fold(1.0, |least: f32, &p| least.min(p))) / 2.0;
        let logs = predictions.outputs.mapv(|p| (f64::from(p) + floor).ln());
        let (classes, sizes) = (truth.outputs(), truth.class_sizes(0..truth.len()));
        // The point holds the offsets, and then the slope.
        let objective = |point: &Array2<f64>| {
            let (mut loss, mut gradient) = (0.0, Array2::zeros(point.dim()));
            let offsets = &point.as_slice().expect("one row")[..classes];
            for (row, logs) in logs.rows().into_iter().enumerate() {
                let (own, doubt) = (truth.class(row), 1.0 / (sizes[truth.class(row)] + 2) as f64);
                for (class, log_p) in log_softmax(point[[0, classes]], offsets, logs).enumerate() {
                    let target = match class == own {
                        true => 1.0 - doubt,
                        false => doubt / (classes - 1) as f64,
                    };
                    let error = log_p.exp() - target;
                    loss -= target * log_p;
                    gradient[[0, class]] += error;
                    gradient[[0, classes]] += error * logs[class];
                }
            }
            (loss / truth.len() as f64, gradient / truth.len() as f64)
        };
        let (mut point, mut search) = (Array2::zeros((1, classes + 1)), Lbfgs::default());
        for _ in 0..MAX_ITERATIONS {
            if stop() {
                return None;
            }
            if !search.step(&mut point, objective) {
                break;
            }
        }
        let mut offsets = point.into_raw_vec_and_offset().0;
        Some(Self {
            slope: offsets.pop()?,
            offsets,
            floor,
        })
    }

    fn apply(&self, predictions: &mut Predictions) {
        for mut row in predictions.outputs.rows_mut() {
            let logs = row.mapv(|p| (f64::from(p) + self.floor).ln());
            let calibrated = log_softmax(self.slope, &self.offsets, logs.view());
            (row.iter_mut().zip(calibrated)).for_each(|(p, log_p)| *p = log_p.exp() as f32);
        }
    }
}

fn log_softmax(slope: f64, offsets: &[f64], logs: ArrayView1<f64>) -> impl Iterator<Item = f64> {
    let scores =
        (offsets.iter().enumerate()).map(move |(class, offset)| slope * logs[class] + offset);
    let largest = scores.clone().fold(f64::NEG_INFINITY, f64::max);
    let sum: f64 = scores.clone().map(|score| (score - largest).exp()).sum();
    scores.map(move |score| score - largest - sum.ln())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::Metric;
    use crate::score::tests::{case, numbers};

    #[test]
    fn two_classes_are_calibrated_as_scikit_learn_does_it() {
        let (mut predictions, truth, expected) = case("rare");
        let calibration = Calibration::fit(&predictions, &truth, &|| false).unwrap();
        calibration.apply(&mut predictions);
        for (found, wanted) in
            (predictions.outputs.column(1).iter()).zip(numbers(&expected["platt"]))
        {
            assert!(
                (f64::from(*found) - wanted).abs() < 1e-3,
                "{found} against {wanted}"
            );
        }
    }

    #[test]
    fn calibration_mends_overconfidence_among_many_classes() {
        let (mut predictions, truth, _) = case("absent_class");
        let plain = Metric::Brier.of(&predictions, &truth, None).unwrap();
        for mut row in predictions.outputs.rows_mut() {
            row.mapv_inplace(|p| p.powi(8));
            row /= row.sum();
        }
        assert!(Metric::Brier.of(&predictions, &truth, None) > Some(plain + 0.05));
        let calibration = Calibration::fit(&predictions, &truth, &|| false).unwrap();
        calibration.apply(&mut predictions);
        assert!(Metric::Brier.of(&predictions, &truth, None) < Some(plain + 0.01));
    }

    #[test]
    fn a_threshold_clears_the_wanted_share_or_more_when_rows_tie() {
        let specificity_at = |wanted, risks: &[f32]| {
            let rows = Vec::from_iter(risks.iter().map(|&risk| [1.0 - risk, risk]));
            let mut predictions = Predictions::covered(Array2::from(rows));
            let truth = Targets::Classes {
                labels: vec![0; risks.len()],
                count: 2,
            };
            let decision = Decision {
                positive: Some(1),
                calibration: None,
                threshold: threshold_for(wanted, &predictions, &truth, 1),
            };
            decision.apply(&mut predictions);
            Metric::Specificity
                .of(&predictions, &truth, Some(1))
                .unwrap()
        };
        let distinct = Vec::from_iter((0..99).map(|row| row as f32 / 100.0));
        assert!((specificity_at(0.9, &distinct) - 90.0 / 99.0).abs() < 1e-9);
        assert_eq!(specificity_at(0.999, &distinct), 1.0);
        assert_eq!(specificity_at(0.5, &[0.0, 0.0, 0.0, 0.9]), 0.75);
    }
}
