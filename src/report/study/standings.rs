//! The models' scores and ranks on each data set, and the tests over them.

use super::StudyRun;
use crate::engine::Status;
use crate::report::Run;
use crate::score::ranks::{self, Friedman};
use crate::score::{Metric, paired};

pub const LEVEL: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    /// With the mean of the fits so far.
    Unfinished(Option<f64>),
    Failed(Status),
    Mean(f64, Option<f64>),
}

/// One data set.
#[derive(Debug, Clone)]
pub struct Row {
    pub metric: Metric,
    pub scores: Vec<Score>,
    /// From 1 for the best. A data set counts once every model has a score or has failed.
    pub ranks: Option<Vec<f64>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pair {
    pub models: [usize; 2],
    /// The first model's wins, ties and losses.
    pub record: [usize; 3],
    /// The first model has the larger sum of signed ranks.
    pub is_ahead: bool,
    pub p: f64,
    pub p_adjusted: f64,
}

#[derive(Debug, Clone)]
pub struct Standings {
    pub models: Vec<String>,
    /// `None` for a data set that has not been read.
    pub rows: Vec<Option<Row>>,
    /// How many rows have ranks.
    pub counted: usize,
    /// Empty while none has.
    pub mean_ranks: Vec<f64>,
    pub friedman: Option<Friedman>,
    /// Every pair, in the models' order.
    pub pairs: Vec<Pair>,
}

/// Equal scores that were summed in another order differ in their last digits.
fn rounded(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}

impl Row {
    pub fn of(run: &Run) -> Self {
        let metric = run.ranking();
        let score = |model| {
            let test = run.test(model, metric);
            let is_whole = run.fits_of(model).count() == run.header.splits;
            match (run.failure(model), test.mean) {
                (Some(fit), _) => Score::Failed(fit.status),
                (None, Some(mean)) if is_whole => Score::Mean(mean, test.sd),
                (None, mean) => Score::Unfinished(mean),
            }
        };
        Self::new(metric, run.models().map(score).collect())
    }

    fn new(metric: Metric, scores: Vec<Score>) -> Self {
        let mut row = Self {
            metric,
            scores,
            ranks: None,
        };
        let is_unfinished = |score: &Score| matches!(score, Score::Unfinished(_));
        if !row.scores.iter().any(is_unfinished) {
            let faults = (0..row.scores.len()).map(|model| -rounded(row.merit(model)));
            row.ranks = Some(ranks::ranks(&Vec::from_iter(faults)));
        }
        row
    }

    /// Higher is better, and a failure is worse than any score.
    fn merit(&self, model: usize) -> f64 {
        match self.scores[model] {
            Score::Mean(mean, _) => self.metric.merit(mean),
            _ => f64::NEG_INFINITY,
        }
    }

    fn lead(&self, [a, b]: [usize; 2]) -> f64 {
        match &self.ranks {
            Some(ranks) if ranks[a] != ranks[b] => rounded(self.merit(a) - self.merit(b)),
            _ => 0.0,
        }
    }

    pub fn is_best(&self, model: usize) -> bool {
        let is_first = |ranks: &Vec<f64>| ranks.iter().all(|&rank| rank >= ranks[model]);
        self.scores.len() > 1
            && matches!(self.scores[model], Score::Mean(..))
            && self.ranks.as_ref().is_some_and(is_first)
    }
}

/// The fewest data sets that can give a verdict on this many models.
pub fn least_data_sets(models: usize) -> usize {
    ranks::least_data_sets((models * models.saturating_sub(1) / 2).max(1), LEVEL)
}

/// Such scores cannot be averaged over data sets.
fn has_units(metric: Metric) -> bool {
    matches!(metric, Metric::Rmse | Metric::Mae)
}

impl Standings {
    pub fn of(study: &StudyRun) -> Self {
        let rows = study.parts.iter().map(|part| part.run().map(Row::of));
        Self::new(
            study.models().into_iter().map(String::from).collect(),
            rows.collect(),
        )
    }

    fn new(models: Vec<String>, rows: Vec<Option<Row>>) -> Self {
        let counted: Vec<&Row> = rows
            .iter()
            .flatten()
            .filter(|row| row.ranks.is_some())
            .collect();
        let ranks: Vec<&[f64]> = counted
            .iter()
            .filter_map(|row| row.ranks.as_deref())
            .collect();
        let all = 0..if counted.is_empty() { 0 } else { models.len() };
        let mean_rank = |model| paired::mean(&Vec::from_iter(ranks.iter().map(|row| row[model])));
        let pair = |models| {
            let leads: Vec<f64> = counted.iter().map(|row| row.lead(models)).collect();
            let test = ranks::wilcoxon(&leads);
            let count = |side| {
                leads
                    .iter()
                    .filter(|&lead| lead.partial_cmp(&0.0) == Some(side))
                    .count()
            };
            use std::cmp::Ordering::{Equal, Greater, Less};
            Pair {
                models,
                record: [Greater, Equal, Less].map(count),
                is_ahead: test.lead > 0.0,
                p: test.p,
                p_adjusted: 1.0,
            }
        };
        let couples = all
            .clone()
            .flat_map(|a| (a + 1..all.end).map(move |b| [a, b]));
        let mut pairs: Vec<Pair> = couples.map(pair).collect();
        let adjusted = paired::holm(&Vec::from_iter(pairs.iter().map(|pair| pair.p)));
        pairs
            .iter_mut()
            .zip(adjusted)
            .for_each(|(pair, p)| pair.p_adjusted = p);
        Self {
            counted: counted.len(),
            mean_ranks: all.map(mean_rank).collect(),
            friedman: ranks::friedman(&ranks),
            pairs,
            models,
            rows,
        }
    }

    fn counted_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().flatten().filter(|row| row.ranks.is_some())
    }

    /// The metrics that rank the data sets that have been read, each once.
    pub fn metrics(&self) -> Vec<Metric> {
        let all =
            std::collections::BTreeSet::from_iter(self.rows.iter().flatten().map(|row| row.metric));
        all.into_iter().collect()
    }

    /// Over the data sets that this metric ranks. A model that failed on one has none, since the
    /// mean of the others would flatter it.
    pub fn mean_in(&self, metric: Metric, model: usize) -> Option<f64> {
        let score = |row: &Row| match row.scores[model] {
            Score::Mean(mean, _) => Some(mean),
            _ => None,
        };
        let rows = self.counted_rows().filter(|row| row.metric == metric);
        let scores: Vec<f64> = rows.map(score).collect::<Option<_>>()?;
        (!scores.is_empty() && !has_units(metric)).then(|| paired::mean(&scores))
    }

    /// The metrics that have a mean.
    pub fn averaged(&self) -> Vec<Metric> {
        let mut metrics = self.metrics();
        metrics.retain(|&metric| !has_units(metric));
        metrics
    }

    /// Only if one metric ranks every data set.
    pub fn mean(&self, model: usize) -> Option<f64> {
        match self.metrics()[..] {
            [metric] => self.mean_in(metric, model),
            _ => None,
        }
    }

    /// The models by mean rank, best first.
    pub fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.mean_ranks.len());
        order.sort_by(|&a, &b| self.mean_ranks[a].total_cmp(&self.mean_ranks[b]));
        order
    }

    pub fn is_leader(&self, model: usize) -> bool {
        let own = self.mean_ranks.get(model).filter(|_| self.models.len() > 1);
        own.is_some_and(|own| self.mean_ranks.iter().all(|rank| rank >= own))
    }

    /// Two different models, as the first sees them.
    pub fn pair(&self, a: usize, b: usize) -> Pair {
        let sorted = [a.min(b), a.max(b)];
        let mut pair = self.pairs[self.pairs.partition_point(|pair| pair.models < sorted)].clone();
        if a > b {
            pair.models.reverse();
            pair.record.reverse();
            pair.is_ahead = !pair.is_ahead;
        }
        pair
    }

    pub fn least_data_sets(&self) -> usize {
        least_data_sets(self.models.len())
    }

    /// Friedman's test must first find some difference. Among many ties, the normal approximation
    /// would also pass a handful of data sets that no exact test could.
    pub fn is_clear(&self, pair: &Pair) -> bool {
        pair.p_adjusted < LEVEL
            && self.counted >= self.least_data_sets()
            && self.friedman.is_none_or(|test| test.p < LEVEL)
            && pair.record[0] + pair.record[2] >= ranks::least_data_sets(1, LEVEL)
    }

    /// The longest runs of [`Self::order`] within which no pair differs clearly.
    pub fn groups(&self) -> Vec<std::ops::Range<usize>> {
        let (order, mut groups, mut end) = (self.order(), Vec::new(), 0);
        for start in 0..order.len() {
            let before = end;
            let joins = |next: usize| {
                (start..next).all(|i| !self.is_clear(&self.pair(order[i], order[next])))
            };
            while end < order.len() && joins(end) {
                end += 1;
            }
            groups.extend((end > before && end > start + 1).then_some(start..end));
        }
        groups
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// NaN stands for a failure.
    fn standings<const N: usize>(rows: &[(Metric, [f64; N])]) -> Standings {
        let score = |mean: f64| match mean.is_nan() {
            true => Score::Failed(Status::Diverged),
            false => Score::Mean(mean, None),
        };
        let row = |(metric, means): &(Metric, [f64; N])| {
            Some(Row::new(*metric, means.map(score).to_vec()))
        };
        Standings::new(
            (0..N).map(crate::text::letter).collect(),
            rows.iter().map(row).collect(),
        )
    }

    #[test]
    fn a_lower_loss_wins_and_unlike_scores_have_no_mean() {
        let mixed = standings(&[
            (Metric::LogLoss, [0.2, 0.4]),
            (Metric::Accuracy, [0.9, 0.8]),
        ]);
        assert_eq!(
            (mixed.mean(0), mixed.mean_in(Metric::LogLoss, 0)),
            (None, Some(0.2))
        );
        assert_eq!(
            (mixed.pair(1, 0).record, mixed.mean_ranks),
            ([0, 0, 2], vec![1.0, 2.0])
        );
        assert_eq!(standings(&[(Metric::Rmse, [1.0, 2.0])]).mean(0), None);
    }

    #[test]
    fn a_failure_ranks_last_and_leaves_no_mean() {
        let all = standings(&[
            (Metric::R2, [f64::NAN, -9.0, f64::NAN]),
            (Metric::R2, [0.9, 0.1, 0.5]),
        ]);
        assert_eq!(all.mean_ranks, [1.75, 2.0, 2.25]);
        assert_eq!((all.mean(0), all.mean(1)), (None, Some(-4.45)));
        assert_eq!(
            (all.pair(0, 2).record, all.pair(0, 1).is_ahead),
            ([1, 1, 0], false)
        );
    }

    #[test]
    fn rounding_breaks_no_tie() {
        let all = standings(&[(Metric::Accuracy, [0.1 + 0.2, 0.3])]);
        assert_eq!(
            (all.pair(0, 1).record, all.mean_ranks),
            ([0, 1, 0], vec![1.5, 1.5])
        );
    }

    #[test]
    fn groups_join_the_models_that_do_not_differ() {
        let row = |i: usize| {
            let swing = [0.01, -0.01][i % 2];
            (Metric::Accuracy, [0.9 + swing, 0.5 + swing, 0.9, 0.5, 0.1])
        };
        assert_eq!(
            standings(&Vec::from_iter((0..12).map(row))).groups(),
            [0..2, 2..4]
        );
        let few = standings(&Vec::from_iter((0..8).map(row))).groups();
        assert_eq!((few.len(), few[0].len()), (1, 5));
    }

    #[test]
    fn four_wins_among_many_ties_are_no_verdict() {
        let row = |i| (Metric::Accuracy, [if i < 4 { 0.9 } else { 0.8 }, 0.8]);
        let all = standings(&Vec::from_iter((0..20).map(row)));
        assert!(all.pairs[0].p < LEVEL && !all.is_clear(&all.pairs[0]));
    }
}
