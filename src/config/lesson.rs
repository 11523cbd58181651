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
    pub steps: Vec<Step>,
    /// Where the last step leads: a built-in lesson, or a file beside this one.
    pub next: Option<Name>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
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
    pub model: Name,
    /// Default: accuracy, or R².
    pub metric: Option<Metric>,
    pub at_least: Option<f64>,
    pub at_most: Option<f64>,
    /// The most units that its hidden layers may have together.
    pub hidden_units: Option<usize>,
}

/// Each setting as `--set` takes it.
pub fn assignments(settings: &Map<String, Value>) -> impl Iterator<Item = String> {
    (settings.iter()).map(|(key, value)| format!("{key}={}", yaml::flow(value)))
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
