//! The `lesson` section: steps that guide a reader through an experiment.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{typed, yaml};
use crate::data::{Name, Task};
use crate::error::{Error, Result};
use crate::score::Metric;
use crate::words::{message, names};

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lesson {
    /// What the reader is shown, in order.
    pub steps: Vec<Step>,
    /// Settings that the reader may not change, with keys as for `--set`. `data`, `evaluation` and `seed` always count.
    #[serde(
        deserialize_with = "crate::data::lists::one_or_many",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub lock: Vec<Name>,
    /// Where the last step leads: a built-in lesson, or a file beside this one.
    pub next: Option<Name>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// What the step says.
    pub text: Name,
    /// The view that the step opens.
    pub view: Option<View>,
    /// The model that it selects.
    pub model: Option<Name>,
    /// Settings that it changes, with keys as for `--set`.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub set: Map<String, Value>,
    /// Start the training again, paused before its first step.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pause: bool,
    pub goal: Option<Goal>,
    /// Shown when the reader asks for help.
    pub hint: Option<Name>,
    /// Settings that reach the goal, offered after the hint.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub solution: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum View {
    Overview,
    Maps,
    Weights,
    Errors,
    Data,
    Experiment,
    Runs,
    Play,
}

/// A mean test score for one model to reach.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    /// The name of the model.
    pub model: Name,
    /// The score that is judged. Default: the one that ranks the models.
    pub metric: Option<Metric>,
    /// The lowest score that meets the goal.
    pub at_least: Option<f64>,
    /// The highest score that meets the goal.
    pub at_most: Option<f64>,
    /// The most units that its hidden layers may have together.
    pub hidden_units: Option<usize>,
}

/// Each setting as `--set` takes it.
pub fn assignments(settings: &Map<String, Value>) -> impl Iterator<Item = String> {
    (settings.iter()).map(|(key, value)| format!("{key}={}", yaml::flow(value)))
}

impl Goal {
    /// Refuses a bound that no score can reach. `ranking` stands in for a metric that is not given.
    pub fn check_bound(&self, ranking: Metric) -> Result<()> {
        let metric = self.metric.unwrap_or(ranking);
        let has_floor = !matches!(metric, Metric::R2 | Metric::ExplainedVariance);
        let too_high = self
            .at_least
            .filter(|&least| least > 1.0 && !metric.is_error());
        match too_high.or(self.at_most.filter(|&most| most < 0.0 && has_floor)) {
            Some(bound) => Err(Error::new(message!(
                "goal-impossible",
                metric = metric.label(),
                bound = bound.to_string()
            ))),
            None => Ok(()),
        }
    }
}

impl Lesson {
    /// That of a resolved experiment.
    pub fn within(text: &str) -> Option<Self> {
        typed::read(yaml::parse(text).ok()?.get("lesson")?, &[]).ok()
    }

    pub(super) fn check_metrics(&self, task: Task) -> Result<()> {
        for (i, step) in self.steps.iter().enumerate() {
            let metric = step.goal.as_ref().and_then(|goal| goal.metric);
            if let Some(metric) = metric.filter(|metric| !Metric::all(task).contains(metric)) {
                let fitting = Metric::all(task).iter().map(|metric| metric.key());
                let error = Error::new(message!(
                    "goal-metric",
                    metric = metric.key(),
                    fitting = names(fitting)
                ));
                return Err(error.under("metric").under("goal").under(i).under("steps"));
            }
        }
        Ok(())
    }
}
