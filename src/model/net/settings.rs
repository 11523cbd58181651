//! The keys that `mlp`, `cnn` and `hebbnet` share. A key that is absent takes its default from
//! the method and the rule.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::default_layers::Preset;
use super::defaults::Family;
use super::layer::{Activation, Init};
use super::optimizer::{Optimizer, Schedule};
use super::plan::Plan;
use super::rules::Feedback;
use super::shape::{Padding, Pooling};
use super::{Net, cost, schedule};
use crate::data::lists::optional_one_or_many;
use crate::error::Result;
use crate::model::formula::{Formulas, OwnRules, RuleName};
use crate::model::readout::ReadOutKind;
use crate::model::settings::{Settings, Streaming, UnusedKey};
use crate::model::{Learner, Learning, Outline, Phase, Problem, Tensors};
use crate::notice::Notice;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NetSettings {
    #[serde(skip)]
    pub(super) family: Family,
    /// The width of each dense hidden layer, in place of `layers`; [] is a linear model.
    #[serde(deserialize_with = "optional_one_or_many")]
    #[schemars(with = "Vec<usize>")]
    pub hidden: Option<Vec<usize>>,
    /// The hidden layers, those with filters first. The default follows the kind and size of the data.
    pub layers: Option<Vec<LayerSettings>>,
    /// Ready-made layers for `hebbnet`, in place of `layers`.
    pub preset: Option<Preset>,
    /// On colour images, `preset: deep` has a third layer and a wider second one, unless this is false.
    pub third_layer: Option<bool>,
    /// One activation, or one per hidden layer.
    #[serde(deserialize_with = "optional_one_or_many")]
    #[schemars(with = "Vec<Activation>")]
    pub activation: Option<Vec<Activation>>,
    /// How the hidden layers learn: a built-in rule, or one of `rules`. `none` is the control.
    pub rule: Option<RuleName>,
    /// A Hebbian rule that gives the layers their first weights, without labels, before `rule` trains them.
    pub pretrain: Option<RuleName>,
    /// How errors return to the hidden layers under `rule: gradient`.
    pub feedback: Option<Feedback>,
    /// `auto` is He for the ReLU family, else Xavier.
    pub init: Option<Init>,
    /// How a gradient becomes a step.
    pub optimizer: Option<Optimizer>,
    /// The rate of the layers that learn from labels. If there are none, that of the Hebbian layers
    /// at its peak, where values near 1 become unstable.
    pub learning_rate: Option<f64>,
    /// How the learning rate changes during training.
    pub schedule: Option<Schedule>,
    /// The rows that are learned together in one update.
    pub batch_size: Option<usize>,
    /// The passes over the rows of the layers that learn from labels. If there are none, those of
    /// each Hebbian layer.
    pub epochs: Option<usize>,
    /// Decoupled: each step multiplies the weights by 1 - learning_rate × weight_decay.
    pub weight_decay: Option<f64>,
    /// The share of the dense units and of the last maps that is silenced in each training step.
    pub dropout: Option<f64>,
    /// Stop after this many epochs without a better validation loss, and restore the best weights.
    pub patience: Option<usize>,
    /// The steps in which activities settle under `predictive` and `equilibrium`.
    pub steps: Option<usize>,
    /// How strongly the target pulls on the outputs under `predictive` and `equilibrium`.
    pub nudge: Option<f64>,
    /// Remove the correlations among a Hebbian layer's inputs. Default: if its units compete.
    pub whiten: Option<bool>,
    /// Run a Hebbian rule as a textbook does: on inputs as they come, one row at a time, at a constant rate.
    pub literal: Option<bool>,
    /// The higher it is, the more `soft` favours the winner.
    pub sharpness: Option<f64>,
    /// How the last hidden layer becomes an answer.
    pub readout: Option<ReadOutKind>,
    /// How much `decorrelated` shrinks its weights. Default: after filters 0.03, or 0.1 in colour;
    /// otherwise chosen on the training rows.
    pub ridge: Option<f64>,
    /// The passes of `three_factor` over the rows. With `shift`, the shifted copies that `decorrelated` sees.
    pub readout_epochs: Option<usize>,
    /// Standardise images inside the model; a dense first layer gets them less the mean image. Default: for rules that only approximate the gradient.
    pub centre: Option<bool>,
    /// Learn each image mirrored left to right half of the time. A read-out other than `gradient`
    /// sees the mean of an image's features and those of its mirror image.
    pub mirror: Option<bool>,
    /// Move each image that is learned by up to this many pixels along each side.
    pub shift: Option<usize>,
    /// Under `order: by_class`, keep this many rows of earlier stages, and rehearse them.
    pub replay: Option<usize>,
    /// In a stream, Hebbian layers go on learning after its first stage or its first rows.
    pub keep_learning: Option<bool>,
    /// Under `order: file`, the read-out's memory fades over about this many rows.
    pub memory: Option<usize>,
    #[serde(skip_serializing_if = "OwnRules::is_empty")]
    #[schemars(skip)]
    pub own_rules: OwnRules,
}

/// Declares keys that are written only when they are given, so that a layer stays one short line.
macro_rules! layer_settings {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)+) => {
        /// A convolutional layer has `filters`, and a dense one has `units`.
        #[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct LayerSettings {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $key: Option<$kind>,)+
        }
    };
}

layer_settings! {
    /// The filters of a convolutional layer.
    filters: usize,
    /// The side of a filter. Default: 3.
    size: usize,
    /// The side of a pooling window. Default: 1, which is no pooling.
    pool: usize,
    /// Default: `valid`.
    padding: Padding,
    /// Default: `max`, or `smooth` in `hebbnet`.
    pooling: Pooling,
    /// The units of a dense layer.
    units: usize,
    /// In place of the network's.
    rule: RuleName,
    /// In place of the network's.
    literal: bool,
    /// In place of the network's.
    whiten: bool,
    /// In place of the network's.
    learning_rate: f64,
    /// A Hebbian layer's passes over the rows. Default: what gives about 1,000 updates.
    epochs: usize,
    /// The most principal components that whitening keeps. Default: 128.
    components: usize,
    /// A Hebbian unit is silent below this many standard deviations. Default: 0.25 for filters;
    /// dense units each have their own.
    threshold: f64,
    /// The read-out sees this layer, even if it is not the last, averaged over so many regions a
    /// side. A dense layer has one region.
    regions: usize,
}

impl LayerSettings {
    pub fn dense(units: usize) -> Self {
        Self {
            units: Some(units),
            ..Self::default()
        }
    }
}

impl NetSettings {
    fn checked_plan(&self, problem: &Problem, rows: usize) -> Plan {
        Plan::new(self, problem, rows).expect("the settings were checked")
    }
}

impl Settings for NetSettings {
    fn check(&self, problem: &Problem) -> Result<()> {
        Plan::new(self, problem, 0).map(drop)
    }

    fn unused_keys(&self, problem: &Problem) -> Vec<UnusedKey> {
        self.unused(Some(problem))
    }

    fn warnings(&self, problem: &Problem) -> Vec<Notice> {
        [
            self.oversized_filters(&self.checked_plan(problem, 0)),
            self.slow_rules(),
        ]
        .concat()
    }

    fn formulas(&self) -> Vec<(String, Formulas)> {
        self.formulas_in_use()
    }

    fn learns_without_labels(&self) -> bool {
        true
    }

    fn streaming(&self, problem: &Problem) -> Streaming {
        let plan = self.checked_plan(problem, 0);
        match plan.standardizes
            || plan.read_out.is_some()
            || plan.layers.iter().any(|own| own.hebbian.is_some())
        {
            true => Streaming::AfterSample,
            false => Streaming::FromFirstRow,
        }
    }

    fn stream_keys(&self) -> Vec<&'static str> {
        let keys = [
            ("replay", self.replay > Some(0)),
            ("memory", self.memory.is_some()),
            ("keep_learning", self.keep_learning == Some(true)),
        ];
        keys.into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(key, _)| key)
            .collect()
    }

    fn decided(&self, problem: &Problem, rows: usize) -> Value {
        self.decided_by(&self.checked_plan(problem, rows))
    }

    fn hidden_units(&self, problem: &Problem) -> usize {
        let layers = self.checked_plan(problem, 0).layers;
        layers.iter().map(|own| own.shape.units()).sum()
    }

    fn has_learning_rate(&self) -> bool {
        true
    }

    fn uses_delta_rule(&self) -> bool {
        self.readout == Some(ReadOutKind::ThreeFactor)
    }

    fn schedule(&self, problem: &Problem, rows: usize) -> Vec<Phase> {
        let tasks = schedule::tasks(&self.checked_plan(problem, rows));
        tasks.into_iter().map(|(_, phase)| phase).collect()
    }

    fn patience(&self) -> Option<usize> {
        self.patience
            .filter(|_| self.kinds().readout == ReadOutKind::Gradient)
    }

    fn replay(&self) -> usize {
        self.replay
            .filter(|_| self.kinds().readout == ReadOutKind::Gradient)
            .unwrap_or(0)
    }

    /// No weight on a class moves its mean, so the read-out `hebb` would ignore them.
    fn can_weigh_classes(&self) -> bool {
        self.readout != Some(ReadOutKind::Hebb)
    }

    fn outline(&self, problem: &Problem, rows: usize) -> Outline {
        cost::outline(&self.checked_plan(problem, rows))
    }

    fn learning(&self, problem: &Problem, rows: usize) -> Learning {
        super::needs::learning(&self.checked_plan(problem, rows))
    }

    fn build(&self, problem: &Problem, rows: usize, seed: u64) -> Result<Box<dyn Learner>> {
        let plan = Plan::new(self, problem, rows)?;
        cost::check_batch(&plan)?;
        Ok(Box::new(Net::new(Arc::new(plan), seed)))
    }

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
        let plan = Arc::new(Plan::new(self, problem, 0)?);
        Ok(Box::new(Net::load(plan, tensors)?))
    }
}
