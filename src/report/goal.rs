//! How a run stands toward a lesson's goal.

use super::{Run, table};
use crate::config::{Experiment, Goal};
use crate::score::Metric;
use crate::words::{Message, message};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Standing {
    pub score: f64,
    pub hidden_units: usize,
    pub is_met: bool,
}

impl Goal {
    fn metric_in(&self, run: &Run) -> Metric {
        self.metric.unwrap_or(run.ranking())
    }

    /// `None` until all of the model's fits have finished. Of a sweep, any model may meet it.
    pub fn standing(&self, run: &Run, experiment: &Experiment) -> Option<Standing> {
        let of = |model: usize| {
            let plan = experiment
                .models
                .get(model)
                .filter(|plan| plan.entry_name == *self.model)?;
            let is_whole = run.finished(model).count() == run.header.splits;
            let mean = run
                .test(model, self.metric_in(run))
                .mean
                .filter(|_| is_whole)?;
            // Judged as it is shown.
            let (score, hidden_units) = (
                (mean * 1000.0).round() / 1000.0,
                plan.method.hidden_units(&plan.problem),
            );
            let is_met = self.at_least.is_none_or(|least| score >= least)
                && self.at_most.is_none_or(|most| score <= most)
                && self.hidden_units.is_none_or(|most| hidden_units <= most);
            Some(Standing {
                score,
                hidden_units,
                is_met,
            })
        };
        run.models()
            .filter_map(of)
            .max_by_key(|standing| standing.is_met)
    }

    pub fn sentence(&self, run: &Run) -> Message {
        let (sign, bound) = self
            .at_least
            .map_or(("≤", self.at_most), |least| ("≥", Some(least)));
        let (metric, bound) = (
            self.metric_in(run).label(),
            format!("{sign} {}", bound.unwrap_or_default()),
        );
        let goal = message!("goal", model = self.model.to_string(), metric, bound);
        match self.hidden_units {
            Some(count) => message!("goal-with-units", goal, count),
            None => goal,
        }
    }

    pub fn now(&self, run: &Run, standing: Standing) -> Message {
        let score = table::figure(self.metric_in(run), standing.score);
        match self.hidden_units {
            Some(_) => message!("goal-now-with-units", score, units = standing.hidden_units),
            None => message!("goal-now", score),
        }
    }
}
