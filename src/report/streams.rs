//! What a model keeps of each stage of a stream, and how it stands up to noise.

use serde::Serialize;

use super::{Run, Summary};
use crate::data::Task;
use crate::data::profile::Moments;
use crate::report::plot::Spread;
use crate::score::paired;

/// `[i][j]` is the accuracy after stage i on the classes of stage j.
pub type StageMatrix = Vec<Vec<Option<f64>>>;

#[derive(Debug, Clone, Serialize)]
pub struct StageReport {
    /// The names of each stage's classes.
    pub classes: Vec<Vec<String>>,
    /// The mean over the fits.
    pub accuracy: StageMatrix,
    pub forgetting: Summary,
}

#[derive(Debug, Clone, Serialize)]
pub struct NoiseReport {
    pub level: f64,
    pub score: Summary,
}

/// The mean, over all stages but the last, of their best earlier accuracy less their final one
/// (Chaudhry et al., 2018).
fn forgetting(table: &[Vec<Option<f32>>]) -> Option<f64> {
    let (last, earlier) = table.split_last()?;
    let lost = |stage: usize| {
        let since = earlier[stage..].iter().filter_map(|row| *row.get(stage)?);
        Some(f64::from(since.reduce(f32::max)? - (*last.get(stage)?)?))
    };
    Summary::of((0..earlier.len()).filter_map(lost)).mean
}

impl StageReport {
    /// Such as "2, 3", or "0 … 9".
    pub fn label(&self, stage: usize) -> String {
        match &self.classes[stage][..] {
            [first, _, _, .., last] => format!("{first} … {last}"),
            few => few.join(", "),
        }
    }
}

impl Run {
    pub fn has_stages(&self) -> bool {
        let classes = self.header.data.class_names().len();
        (self.header.classes_per_stage).is_some_and(|each| {
            (2..=crate::engine::MAX_STAGES).contains(&classes.div_ceil(each.max(1)))
        })
    }

    fn stage_tables(&self, model: usize) -> impl Iterator<Item = &[Vec<Option<f32>>]> + Clone {
        (self.finished(model).map(|fit| &fit.stages[..])).filter(|table| !table.is_empty())
    }

    pub fn stages(&self, model: usize) -> Option<StageReport> {
        let (tables, names) = (self.stage_tables(model), self.header.data.class_names());
        tables.clone().next()?;
        let classes: Vec<Vec<String>> = (names.chunks(self.header.classes_per_stage?.max(1)))
            .map(|names| names.iter().map(|name| name.to_string()).collect())
            .collect();
        let cell = |i: usize, j: usize| {
            let values = tables.clone().filter_map(|table| *table.get(i)?.get(j)?);
            Summary::of(values.map(f64::from)).mean
        };
        let all = || 0..classes.len();
        Some(StageReport {
            accuracy: all().map(|i| all().map(|j| cell(i, j)).collect()).collect(),
            forgetting: Summary::of(tables.clone().filter_map(forgetting)),
            classes,
        })
    }

    /// After each stage, counted from 1: the mean accuracy over the stages so far.
    pub fn accuracy_so_far(&self, model: usize) -> Vec<Spread> {
        let tables = self.stage_tables(model);
        let after = |stage: usize| {
            let of_fit = |table: &[Vec<Option<f32>>]| {
                let known = table.get(stage)?.iter().take(stage + 1).flatten();
                let known = Vec::from_iter(known.map(|&score| f64::from(score)));
                (!known.is_empty()).then(|| paired::mean(&known))
            };
            Spread::of(
                (stage + 1) as f64,
                &Summary::of(tables.clone().filter_map(of_fit)),
            )
        };
        (0..tables.clone().next().map_or(0, <[_]>::len))
            .filter_map(after)
            .collect()
    }

    /// Under `test_then_train`, the accuracy or R² of answering each row with the label of the one before.
    pub fn last_label_score(&self) -> Option<f64> {
        let truth = &self
            .models()
            .find_map(|model| self.finished(model).next())?
            .tested
            .truth;
        let pairs = truth.windows(2).map(|pair| f64::from(pair[1] - pair[0]));
        let score = match self.task() {
            Task::Classification => {
                pairs.filter(|&change| change == 0.0).count() as f64 / (truth.len() - 1) as f64
            }
            _ => {
                1.0 - paired::mean(&Vec::from_iter(pairs.map(|change| change * change)))
                    / Moments::of(truth.iter().copied()).sd().powi(2)
            }
        };
        Some(score).filter(|score| self.header.tests_then_trains && score.is_finite())
    }

    pub fn noise(&self, model: usize) -> Vec<NoiseReport> {
        let report = |(i, &level): (usize, &f64)| NoiseReport {
            level,
            score: Summary::of(self.finished(model).filter_map(|fit| *fit.noise.get(i)?)),
        };
        self.header.noise.iter().enumerate().map(report).collect()
    }

    /// The score with no noise, and then at each level.
    pub fn noise_curve(&self, model: usize) -> Vec<Spread> {
        let clean = Spread::of(0.0, &self.test(model, self.ranking()));
        let noisy = self.noise(model).into_iter().filter(|own| own.level > 0.0);
        (clean
            .into_iter()
            .chain(noisy.filter_map(|own| Spread::of(own.level, &own.score))))
        .collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn forgetting_is_the_mean_fall_from_the_best_earlier_accuracy() {
        let table = [[0.75, 0.0, 0.0], [1.0, 0.75, 0.0], [0.25, 0.5, 1.0]];
        let mut table = table.map(|row| row.map(Some).to_vec());
        assert_eq!(super::forgetting(&table), Some((0.75 + 0.25) / 2.0));
        table.iter_mut().for_each(|row| row[1] = None);
        assert_eq!(super::forgetting(&table), Some(0.75));
    }
}
