//! What the test rows of some splits allow a comparison to say, whichever models were tested on them.

use std::collections::{BTreeMap, HashSet};

use super::Run;
use super::comparison::{Fits, MIN_UNITS, NoVerdict, format_1};
use crate::data::Task;
use crate::data::profile::Moments;
use crate::engine::{FitRecord, Tested};
use crate::score::bootstrap::Units;
use crate::score::paired::{self, Estimate};
use crate::score::{Metric, Scorer, jackknife};

/// Groups of unequal size count for fewer than they are, and must count for this many.
const MIN_EFFECTIVE_GROUPS: f64 = 2.0;
/// The variance that the luck of one training row adds, as a share of a test row's. It is what the
/// simulation of false winners needs for a cell network.
const LUCK_OF_A_TRAINING_ROW: f64 = 2.0 / 3.0;
/// However often the splits are repeated, they train on the same rows.
const MIN_OVERLAP: f64 = 1.5;

pub struct Design {
    /// Groups, or else rows: what may be taken for independent.
    units: Units,
    /// How many units of equal size they are worth.
    pub evidence: f64,
    pub is_grouped: bool,
    /// The splits are too small for the metric, so their answers are scored together.
    is_pooled: bool,
    /// The positions of the splits that test the same rows, for each distinct set of rows.
    distinct: Vec<Vec<usize>>,
    pub test_per_train_row: f64,
    splits_to_cover: f64,
    /// The standard deviation of a regression's target over all the splits.
    spread: f64,
}

/// These are means of values that the answers alone give, which every saved run holds.
fn is_row_mean(metric: Metric) -> bool {
    matches!(metric, Metric::Accuracy | Metric::R2)
}

fn units_of(tested: &Tested) -> &[u32] {
    if tested.groups.is_empty() {
        &tested.rows
    } else {
        &tested.groups
    }
}

/// How many units hold a row outside the commonest class.
fn units_of_rarer_classes(fits: &Fits) -> usize {
    let rows = || {
        fits.iter()
            .flat_map(|fit| fit.tested.truth.iter().zip(units_of(&fit.tested)))
    };
    let mut sizes = BTreeMap::<u32, usize>::new();
    rows().for_each(|(&class, _)| *sizes.entry(class as u32).or_default() += 1);
    let commonest = sizes
        .iter()
        .max_by_key(|(_, size)| **size)
        .map(|(class, _)| *class);
    let rarer = rows().filter(|(class, _)| Some(**class as u32) != commonest);
    HashSet::<&u32>::from_iter(rarer.map(|(_, unit)| unit)).len()
}

impl Design {
    pub fn of(run: &Run, fits: &Fits) -> Result<Self, NoVerdict> {
        let (tested, metric) = (|| fits.iter().map(|fit| &fit.tested), run.ranking());
        let truth = Moments::of(tested().flat_map(|tested| tested.truth.iter().copied()));
        let is_grouped = tested().all(|tested| !tested.groups.is_empty());
        let is_pooled = run.pools(fits[0].id.model, metric);
        let rows: usize = tested().map(|tested| tested.rows.len()).sum();
        // A small split weighs as much as a large one in the table's mean, and so here.
        let weight = |tested: &Tested| match is_pooled {
            true => 1.0,
            false => rows as f32 / (fits.len() * tested.rows.len()) as f32,
        };
        let units = match is_pooled && !is_row_mean(metric) {
            true => Units::new(
                [(
                    &Vec::from_iter(tested().flat_map(units_of).copied())[..],
                    1.0,
                )]
                .into_iter(),
            ),
            false => Units::new(tested().map(|tested| (units_of(tested), weight(tested)))),
        };
        let rare = match metric.weighs_classes() {
            true => units_of_rarer_classes(fits),
            false => units.count(),
        };
        let lacks_probabilities = |tested: &Tested| tested.probabilities.is_empty();
        match units.count() {
            tested if tested < MIN_UNITS && is_grouped => {
                return Err(NoVerdict::FewGroups { tested });
            }
            tested if tested < MIN_UNITS => return Err(NoVerdict::FewRows { tested }),
            _ if rare < MIN_UNITS => return Err(NoVerdict::FewOfRareClass { tested: rare }),
            _ if run.task() == Task::Regression && truth.low == truth.high => {
                return Err(NoVerdict::ConstantTarget);
            }
            _ if units.effective_count() < MIN_EFFECTIVE_GROUPS => {
                return Err(NoVerdict::DominantGroup);
            }
            _ if run.task() == Task::Classification
                && !is_row_mean(metric)
                && tested().any(lacks_probabilities) =>
            {
                return Err(NoVerdict::TooManyProbabilities);
            }
            _ => {}
        }
        let mut distinct = BTreeMap::<&[u32], Vec<usize>>::new();
        (tested().zip(0..)).for_each(|(tested, position)| {
            distinct.entry(&tested.rows).or_default().push(position)
        });
        let untested = (fits.len() * run.header.data.rows)
            .saturating_sub(rows)
            .max(1);
        Ok(Self {
            evidence: units.effective_count().min(rare as f64),
            splits_to_cover: units.splits_to_cover(),
            units,
            is_grouped,
            is_pooled,
            distinct: distinct.into_values().collect(),
            // Each row of a stream is tested on its own, after all the rows before it.
            test_per_train_row: if run.header.tests_then_trains {
                0.0
            } else {
                rows as f64 / untested as f64
            },
            spread: truth.sd(),
        })
    }

    pub fn has_one_test_set(&self) -> bool {
        self.distinct.len() == 1
    }

    /// The variance of a difference on one test set, over the part that its test rows show. The
    /// rest is the luck of the training rows, which grows quickly once they are the fewer.
    pub fn training_luck(&self) -> f64 {
        let ratio = self.test_per_train_row;
        (1.0 + LUCK_OF_A_TRAINING_ROW * ratio).max(2.0 * ratio)
    }

    /// The variance that the corrected t-test would find if splits differed only by their test
    /// units, over the variance of a mean of all those units.
    pub fn overlap(&self) -> f64 {
        let correction = 1.0 / self.distinct.len() as f64 + self.test_per_train_row;
        // A few groups of unequal size understate their own spread.
        let small_sample = self.evidence / (self.evidence - 1.0);
        (self.splits_to_cover * correction).max(MIN_OVERLAP) * small_sample
    }

    /// One for each split, or one for all if a split has no score of its own. Their mean is the
    /// model's score in the table.
    pub fn scores(&self, run: &Run, fits: &Fits) -> Option<Vec<f64>> {
        if self.is_pooled && !is_row_mean(run.ranking()) {
            return Some(vec![scorer(run, fits)?.score()?]);
        }
        let mean_rows = paired::mean(&Vec::from_iter(
            fits.iter().map(|fit| fit.tested.rows.len() as f64),
        ));
        let score = |fit: &&FitRecord| match self.is_pooled {
            true => Some(
                self.row_scores(run, fit)
                    .into_iter()
                    .map(f64::from)
                    .sum::<f64>()
                    / mean_rows,
            ),
            false => fit.test.get(&run.ranking()).copied(),
        };
        fits.iter().map(score).collect()
    }

    /// Splits that test the same rows differ only by their seeds, and count once.
    pub fn corrected_t(&self, differences: &[f64]) -> Option<Estimate> {
        let mean_of = |splits: &Vec<usize>| {
            paired::mean(&Vec::from_iter(splits.iter().map(|&i| differences[i])))
        };
        let distinct: Vec<f64> = self.distinct.iter().map(mean_of).collect();
        let mut estimate = Estimate::corrected_t(&distinct, self.test_per_train_row)?;
        estimate.difference = paired::mean(differences);
        Some(estimate)
    }

    /// A model's score in each resample of the units.
    pub fn bootstrap(&self, run: &Run, fits: &Fits) -> Vec<f64> {
        let (are_repeats, seed) = (self.has_one_test_set(), run.header.seed);
        if is_row_mean(run.ranking()) {
            let scores: Vec<Vec<f32>> = fits.iter().map(|fit| self.row_scores(run, fit)).collect();
            return self.units.resampled_means(&scores, are_repeats, seed);
        }
        let together = fits.chunks(if self.is_pooled { fits.len() } else { 1 });
        let scorers: Option<Vec<Scorer>> = together.map(|fits| scorer(run, fits)).collect();
        scorers.map_or(Vec::new(), |scorers| {
            self.units.resampled_scores(&scorers, are_repeats, seed)
        })
    }

    /// A model's score without each block of units in turn.
    pub fn jackknife(&self, run: &Run, fits: &Fits) -> Vec<f64> {
        if is_row_mean(run.ranking()) {
            let scores = Vec::from_iter(fits.iter().map(|fit| self.influences(run, fit)));
            return jackknife::means(&self.units, &scores, run.header.seed);
        }
        let scorers: Option<Vec<Scorer>> = fits.chunks(1).map(|fit| scorer(run, fit)).collect();
        scorers.map_or(Vec::new(), |scorers| {
            jackknife::scores(&self.units, &scorers, run.header.seed)
        })
    }

    /// Row scores that also vary as the metric does. A row far from the mean adds to the variance
    /// that R² divides by, which offsets its error.
    fn influences(&self, run: &Run, fit: &FitRecord) -> Vec<f32> {
        let mut scores = self.row_scores(run, fit);
        if run.task() == Task::Regression && !self.is_pooled {
            let truth = Moments::of(fit.tested.truth.iter().copied());
            let unexplained = 1.0 - Moments::of(scores.iter().copied()).mean();
            for (score, &value) in scores.iter_mut().zip(&fit.tested.truth) {
                let distance = (f64::from(value) - truth.mean()) / truth.sd();
                *score += (unexplained * (distance * distance - 1.0)) as f32;
            }
        }
        scores
    }

    /// Values whose mean is the accuracy, or R².
    fn row_scores(&self, run: &Run, fit: &FitRecord) -> Vec<f32> {
        let pairs = fit.tested.truth.iter().zip(&fit.tested.answers);
        if run.task() == Task::Classification {
            return pairs
                .map(|(&truth, &answer)| f32::from(answer == Some(truth)))
                .collect();
        }
        let spread = match self.is_pooled {
            true => self.spread,
            false => Moments::of(fit.tested.truth.iter().copied()).sd(),
        };
        let spread = spread.max(1e-15) as f32;
        pairs
            .map(|(truth, answer)| 1.0 - ((answer.unwrap_or(*truth) - truth) / spread).powi(2))
            .collect()
    }
}

fn scorer(run: &Run, fits: &[&FitRecord]) -> Option<Scorer> {
    let classes = run
        .header
        .data
        .classes
        .as_ref()
        .map(|classes| classes.len());
    let (mut answers, truth) = Tested::together(fits.iter().map(|fit| &fit.tested), classes)?;
    if run.header.format_1_verdicts && run.ranking() == Metric::LogLoss {
        (answers.outputs).mapv_inplace(|p| p.max(format_1::MIN_PROBABILITY));
    }
    Some(Scorer::new(
        run.ranking(),
        &answers,
        &truth,
        run.header.positive,
    ))
}
