//! The keys of `evaluation` that say how answers are judged, checked against the data.

use super::evaluation::EvaluationSpec;
use crate::data::{Dataset, NameIndex, Task};
use crate::error::{Result, fail};
use crate::score::Metric;
use crate::text;
use crate::words::{names, suggest};

const MAX_NOISE_LEVELS: usize = 100;
const LOUDEST_NOISE: f64 = 1000.0;

/// What a fit works out besides its model's own answers.
#[derive(Debug, Clone)]
pub struct Scoring {
    /// Of two classes.
    pub positive: Option<usize>,
    pub specificity: Option<f64>,
    pub importance: bool,
    pub layers: bool,
    pub has_usual_metrics: bool,
    /// In ascending order.
    pub noise: Vec<f64>,
}

impl EvaluationSpec {
    pub(super) fn check_scoring(&self) -> Result<()> {
        if self.test_noise.len() > MAX_NOISE_LEVELS
            || (self.test_noise.iter()).any(|level| !(0.0..=LOUDEST_NOISE).contains(level))
        {
            fail!("test_noise" => "noise-levels", most = MAX_NOISE_LEVELS, loudest = LOUDEST_NOISE as usize);
        }
        Ok(())
    }

    pub fn scoring(&self, data: &Dataset) -> Result<Scoring> {
        let classes = data.classes();
        let given = [
            ("positive", self.positive.is_some()),
            ("specificity", self.specificity.is_some()),
        ];
        if let Some((key, _)) = given.iter().find(|(_, given)| *given && classes.len() != 2) {
            fail!(key => "needs-two-classes", key, target = text::excerpt(data.target_name()));
        }
        let positive = match &self.positive {
            Some(name) => match NameIndex::new(classes.iter().map(String::as_str)).get(name) {
                Some(class) => Some(class),
                None => {
                    fail!("positive" => "no-such-class", name = text::excerpt(name), hint = suggest(name, classes))
                }
            },
            None => match data.targets.class_sizes(0..data.own_rows)[..] {
                [first, second] => Some(usize::from(second <= first)),
                _ => None,
            },
        };
        let mut noise = self.test_noise.clone();
        noise.sort_by(f64::total_cmp);
        noise.dedup();
        Ok(Scoring {
            positive,
            specificity: self.specificity,
            importance: self.importance,
            layers: self.layers,
            has_usual_metrics: self.metrics.is_empty(),
            noise,
        })
    }

    pub fn ranking(&self, task: Task) -> Metric {
        self.metric.unwrap_or(Metric::usual(task))
    }

    /// The table's columns. Verdicts speak of the ranking metric, so it is always one.
    pub fn columns(&self, data: &Dataset) -> Result<Vec<Metric>> {
        use Metric::*;
        let (known, ranking) = (Metric::all(data.task()), self.ranking(data.task()));
        for (key, metrics) in [("metric", &[ranking][..]), ("metrics", &self.metrics)] {
            if let Some(wrong) = metrics.iter().find(|metric| !known.contains(metric)) {
                fail!(key => "metric-not-for-task", key = wrong.key(), names = names(known.iter().map(|m| m.key())));
            }
        }
        let is_plain = ranking == Accuracy && self.specificity.is_none();
        let mut columns = match (&self.metrics[..], data.targets.classes()) {
            ([], None) => known.to_vec(),
            ([], _) if is_plain => vec![Accuracy, Coverage, LogLoss],
            ([], Some(2)) => vec![Sensitivity, Specificity, LogLoss],
            ([], _) => vec![Accuracy, BalancedAccuracy, LogLoss],
            (chosen, _) => chosen.to_vec(),
        };
        if self.metrics.is_empty() {
            columns.retain(|&metric| metric != ranking);
        }
        if !columns.contains(&ranking) {
            columns.insert(0, ranking);
        }
        Ok(columns)
    }
}
