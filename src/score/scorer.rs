//! What each metric computes. Rows have weights, so that the bootstrap uses the same formulas.

use std::ops::Range;

use super::ranked::Ranked;
use super::{Answer, Metric, Predictions, Scores};
use crate::data::Targets;

/// Log loss keeps probabilities this far from 0 and 1, as scikit-learn does with 64-bit numbers.
const CLIP: f64 = f64::EPSILON;

/// One metric on one set of answers, ready to be taken under any weights.
pub enum Scorer {
    Mean(Vec<f64>),
    RootMean(Vec<f64>),
    /// Each row's squared error and its target.
    R2(Vec<[f64; 2]>),
    /// The squares of each row's distances: from what a model recovers of it, and from the mean row.
    Explained(Vec<[f64; 2]>),
    /// The mean of `rate` over `averaged`, from each row's class and answer.
    Rate {
        rate: Rate,
        rows: Vec<(usize, Option<usize>)>,
        classes: usize,
        averaged: Range<usize>,
    },
    /// The mean over some classes of one of [`Ranked::areas`].
    Area(usize, Vec<Ranked>),
}

type Rate = fn(&Counts) -> f64;

/// One class against the rest.
#[derive(Clone, Default)]
pub struct Counts {
    right: f64,
    actual: f64,
    /// The rows that were given this class, and those of other classes that were given none.
    answered: f64,
    others_unanswered: f64,
    others: f64,
}

impl Counts {
    fn recall(&self) -> f64 {
        self.right / self.actual
    }

    /// An abstention clears no one.
    fn specificity(&self) -> f64 {
        1.0 - (self.answered - self.right + self.others_unanswered) / self.others
    }

    fn f1(&self) -> f64 {
        2.0 * self.right / (self.actual + self.answered)
    }
}

/// Of the values that are numbers, so that an absent class is left out.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let known = values.filter(|value| !value.is_nan());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn weighted_mean(values: impl Iterator<Item = f64>, weight: impl Fn(usize) -> f64) -> f64 {
    let (sum, total) = values
        .zip(0..)
        .fold((0.0, 0.0), |(sum, total), (value, row)| {
            (sum + weight(row) * value, total + weight(row))
        });
    sum / total + 0.0
}

/// The `positive` class alone, or else every class.
fn averaged(truth: &Targets, positive: Option<usize>) -> Range<usize> {
    positive.map_or(0..truth.outputs(), |class| class..class + 1)
}

/// For a metric that counts answers: its rate, and the classes over which that is averaged.
fn rate_of(
    metric: Metric,
    truth: &Targets,
    positive: Option<usize>,
) -> Option<(Rate, Range<usize>)> {
    let (rate, positive): (Rate, _) = match metric {
        Metric::BalancedAccuracy => (Counts::recall, None),
        Metric::MacroF1 => (Counts::f1, None),
        Metric::Sensitivity => (Counts::recall, positive),
        Metric::Specificity => (Counts::specificity, positive),
        _ => return None,
    };
    Some((rate, averaged(truth, positive)))
}

fn answered(
    predictions: &Predictions,
    truth: &Targets,
) -> impl Iterator<Item = (usize, Option<usize>)> {
    (0..predictions.rows()).map(|row| (truth.class(row), predictions.class(row)))
}

impl Scorer {
    pub fn new(
        metric: Metric,
        predictions: &Predictions,
        truth: &Targets,
        positive: Option<usize>,
    ) -> Self {
        let (rows, outputs) = (0..predictions.rows(), &predictions.outputs);
        fn each(rows: Range<usize>, value: impl Fn(usize) -> f64) -> Vec<f64> {
            rows.map(value).collect()
        }
        let given = |row| outputs[[row, truth.class(row)]];
        let error = |row| f64::from(outputs[[row, 0]]) - f64::from(truth.value(row));
        if let Some((rate, averaged)) = rate_of(metric, truth, positive) {
            let (rows, classes) = (answered(predictions, truth).collect(), truth.outputs());
            return Self::Rate {
                rate,
                rows,
                classes,
                averaged,
            };
        }
        let area = |which, positive| {
            let ranked = |class| Ranked::new(predictions, truth, class);
            Self::Area(which, averaged(truth, positive).map(ranked).collect())
        };
        match metric {
            Metric::Accuracy => Self::Mean(each(rows, |row| {
                f64::from(predictions.class(row) == Some(truth.class(row)))
            })),
            Metric::Coverage => Self::Mean(each(rows, |row| {
                f64::from(predictions.answers[row] == Answer::Covered)
            })),
            Metric::LenientAccuracy => Self::Mean(each(rows, |row| {
                f64::from(given(row) >= predictions.confidence(row))
            })),
            Metric::LogLoss => Self::Mean(each(rows, |row| {
                -f64::from(given(row)).clamp(CLIP, 1.0 - CLIP).ln()
            })),
            Metric::Brier => Self::Mean(each(rows, |row| {
                let miss = |class| f64::from(outputs[[row, class]] - truth.wanted(row, class));
                averaged(truth, positive)
                    .map(|class| miss(class).powi(2))
                    .sum()
            })),
            Metric::BalancedAccuracy
            | Metric::MacroF1
            | Metric::Sensitivity
            | Metric::Specificity => {
                unreachable!("these are rates")
            }
            Metric::RocAuc => area(0, None),
            Metric::AveragePrecision => area(1, positive),
            Metric::ExplainedVariance => {
                let squares = |row| {
                    [outputs[[row, 0]], truth.value(row)]
                        .map(|distance| f64::from(distance).powi(2))
                };
                Self::Explained(rows.map(squares).collect())
            }
            Metric::Mae => Self::Mean(each(rows, |row| error(row).abs())),
            Metric::Rmse => Self::RootMean(each(rows, |row| error(row).powi(2))),
            Metric::R2 => Self::R2(
                (rows
                    .clone()
                    .map(|row| [error(row).powi(2), truth.value(row).into()]))
                .collect(),
            ),
        }
    }

    /// `None` if the metric is undefined for these rows.
    pub fn score(&self) -> Option<f64> {
        Some(self.weighted(|_| 1.0)).filter(|score| score.is_finite())
    }

    /// With each row counted `weight` times. NaN if that leaves the metric undefined.
    pub fn weighted(&self, weight: impl Fn(usize) -> f64 + Copy) -> f64 {
        match self {
            Self::Mean(values) => weighted_mean(values.iter().copied(), weight),
            Self::RootMean(values) => weighted_mean(values.iter().copied(), weight).sqrt(),
            Self::Explained(rows) => {
                let [left, whole] =
                    [0, 1].map(|i| weighted_mean(rows.iter().map(|row| row[i]), weight));
                1.0 - left / whole
            }
            Self::R2(rows) => {
                // Measured from the first, equal targets give exactly no variance.
                let offsets = || rows.iter().map(|[_, target]| target - rows[0][1]);
                let centre = weighted_mean(offsets(), weight);
                let squared_error = weighted_mean(rows.iter().map(|row| row[0]), weight);
                match weighted_mean(offsets().map(|offset| (offset - centre).powi(2)), weight) {
                    // As in scikit-learn, a constant target gives 1 if it is met exactly.
                    0.0 => f64::from(squared_error == 0.0),
                    variance => 1.0 - squared_error / variance,
                }
            }
            Self::Rate {
                rate,
                rows,
                classes,
                averaged,
            } => mean(
                count(rows.iter().copied(), *classes, weight)[averaged.clone()]
                    .iter()
                    .map(rate),
            ),
            Self::Area(which, classes) => {
                mean((classes.iter()).filter_map(|ranked| Some(ranked.areas(weight)?[*which])))
            }
        }
    }
}

fn count(
    rows: impl Iterator<Item = (usize, Option<usize>)>,
    classes: usize,
    weight: impl Fn(usize) -> f64,
) -> Vec<Counts> {
    let (mut counts, mut all, mut unanswered) = (vec![Counts::default(); classes], 0.0, 0.0);
    for (row, (class, answer)) in rows.enumerate() {
        let weight = weight(row);
        all += weight;
        counts[class].actual += weight;
        match answer {
            Some(answer) => {
                counts[answer].answered += weight;
                counts[class].right += weight * f64::from(answer == class);
            }
            None => {
                unanswered += weight;
                counts[class].others_unanswered -= weight;
            }
        }
    }
    for own in &mut counts {
        own.others = all - own.actual;
        own.others_unanswered += unanswered;
    }
    counts
}

impl Metric {
    /// `None` if it is undefined for these rows.
    pub fn of(
        self,
        predictions: &Predictions,
        truth: &Targets,
        positive: Option<usize>,
    ) -> Option<f64> {
        Scorer::new(self, predictions, truth, positive).score()
    }
}

pub fn accuracy_or_r2(predictions: &Predictions, truth: &Targets) -> f64 {
    Scorer::new(Metric::usual(truth.task()), predictions, truth, None).weighted(|_| 1.0)
}

/// Log loss, or mean squared error.
pub fn loss(predictions: &Predictions, truth: &Targets, class_weights: Option<&[f32]>) -> f64 {
    let weight = |row| class_weights.map_or(1.0, |weights| weights[truth.class(row)].into());
    let score = |metric| Scorer::new(metric, predictions, truth, None).weighted(weight);
    match truth {
        Targets::Classes { .. } => score(Metric::LogLoss),
        Targets::Values(_) => score(Metric::Rmse).powi(2),
        Targets::Distances(_) => predictions.outputs.pow2().mean().unwrap_or(0.0).into(),
    }
}

/// Every metric. Sensitivity and its kin speak of the `positive` class, or else of each in turn.
pub fn scores(predictions: &Predictions, truth: &Targets, positive: Option<usize>) -> Scores {
    // Both areas come from one sorting, and only one class's is held at a time.
    let areas: Vec<Option<[f64; 2]>> = (0..truth.classes().unwrap_or(0))
        .map(|class| Ranked::new(predictions, truth, class).areas(|_| 1.0))
        .collect();
    let area = |which: usize, positive| {
        let known = areas[averaged(truth, positive)].iter().flatten();
        Some(mean(known.map(|areas| areas[which]))).filter(|area| area.is_finite())
    };
    // Likewise, all rates come from one count.
    let counts = truth.classes().map_or(Vec::new(), |classes| {
        count(answered(predictions, truth), classes, |_| 1.0)
    });
    let score = |&metric: &Metric| {
        let score = match (metric, rate_of(metric, truth, positive)) {
            (_, Some((rate, classes))) => {
                Some(mean(counts[classes].iter().map(rate))).filter(|rate| rate.is_finite())
            }
            (Metric::RocAuc, _) => area(0, None),
            (Metric::AveragePrecision, _) => area(1, positive),
            _ => metric.of(predictions, truth, positive),
        };
        Some((metric, score?))
    };
    Metric::all(truth.task()).iter().filter_map(score).collect()
}
