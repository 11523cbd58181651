//! The experiment file as written, before its parts are checked against each other.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::evaluation::{EvaluationSpec, Relatedness};
use super::keys::{MODEL_KEYS, method_keys};
use super::rules::Rules;
use super::typed;
use crate::data::lists::one_or_many;
use crate::data::{DataSpec, Name, Source};
use crate::error::{Result, fail};
use crate::words::names;

/// A hebblab experiment: data, how it is split, and the models to compare.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExperimentFile {
    /// The title of the experiment. Default: the name of its file.
    pub name: Option<Name>,
    /// One or two sentences, shown in the explorer.
    pub description: Option<Name>,
    /// Every split and initial weight follows from this.
    pub seed: u64,
    pub data: DataSpec,
    /// A study: the data sets to run it on, in place of `data`.
    #[schemars(skip)]
    pub datasets: Option<Vec<Value>>,
    pub evaluation: EvaluationSpec,
    /// Learning rules of your own, each under its name.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub rules: Map<String, Value>,
    /// The models to compare.
    pub models: Vec<ModelEntry>,
    /// The view on which the explorer opens.
    pub view: Option<super::lesson::View>,
    /// Steps that guide a reader through the experiment.
    pub lesson: Option<super::Lesson>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ModelEntry {
    /// Default: the method's name.
    pub name: Option<Name>,
    /// The columns that this model sees. Default: all features.
    #[serde(
        deserialize_with = "one_or_many",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub features: Vec<Name>,
    /// Keep the N features that say most about the target in each fit's training rows.
    pub most_telling: Option<usize>,
    /// `balanced` makes every class count alike in training, however rare.
    pub class_weight: Option<ClassWeight>,
    /// Fit the probabilities to training rows that are held back.
    pub calibrate: bool,
    /// Exactly one method, with its settings.
    #[serde(flatten)]
    #[schemars(skip)]
    pub method: Map<String, Value>,
    /// Lists of values for the method's keys: one model per combination.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub sweep: Map<String, Value>,
    /// Lists or ranges of values for the method's keys: each fit picks the best on validation rows.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub tune: Map<String, Value>,
    /// How many settings each fit tries, if `tune` has a range. Default: 60.
    pub trials: Option<usize>,
    /// Those of the file.
    #[serde(skip)]
    pub rules: Arc<Rules>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClassWeight {
    Balanced,
}

/// Gives `- majority` and `- majority:` the same shape as `- majority: {}`.
pub fn spell_out_models(value: &mut Value) {
    for model in value
        .get_mut("models")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
    {
        if let Value::String(method) = model {
            *model = serde_json::json!({ method.as_str(): {} });
        }
        let keys = model.as_object_mut().into_iter().flatten();
        keys.filter(|(key, value)| value.is_null() && !MODEL_KEYS.contains(&key.as_str()))
            .for_each(|(_, value)| *value = Map::new().into());
    }
}

impl ExperimentFile {
    pub fn read(value: Value) -> Result<Self> {
        if value.is_null() {
            fail!("experiment-empty");
        }
        if let Some(source) = value.get("data").and_then(Value::as_str) {
            fail!("data" => "data-holds-keys", source);
        }
        if value
            .get("models")
            .is_some_and(|models| !models.is_array() && !models.is_null())
        {
            fail!("models" => "models-not-a-list");
        }
        let mut file: Self = typed::read(&value, &[])?;
        let rules = Arc::new(Rules::read(&file.rules)?);
        (file.models.iter_mut()).for_each(|entry| entry.rules = rules.clone());
        match (&file.datasets, file.data.source.is_empty()) {
            (None, true) => fail!("data" => "source-needed"),
            (None, false) => {}
            (Some(_), false) => fail!("datasets" => "data-and-datasets"),
            (Some(list), _) if list.is_empty() => fail!("datasets" => "data-set-needs-source"),
            _ if file.lesson.is_some() => fail!("lesson" => "not-for-a-study", key = "lesson"),
            _ if file.view.is_some() => fail!("view" => "not-for-a-study", key = "view"),
            _ => {}
        }
        if file.models.is_empty() {
            fail!("models" => "models-needed", names = names(method_keys()));
        }
        Ok(file)
    }

    /// Refuses a study.
    pub fn single(self) -> Result<Self> {
        match self.datasets {
            Some(_) => fail!("datasets" => "study-has-many"),
            None => Ok(self),
        }
    }

    pub fn source(&self, folder: &std::path::Path) -> Source {
        let EvaluationSpec { group, test, .. } = &self.evaluation;
        let seeks_related =
            self.evaluation.related == Relatedness::Auto && !self.evaluation.test_then_train;
        Source::new(
            &self.data,
            group.as_ref(),
            test.as_ref(),
            seeks_related,
            folder,
            self.seed,
        )
    }
}
