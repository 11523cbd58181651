//! `mlp`, `cnn` and `hebbnet` as three sets of defaults for one network.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::default_layers;
use super::layer::{Activation, Init};
use super::optimizer::{Optimizer, Schedule};
use super::rules::{BACKPROP, Definition, Feedback, Rule};
use super::settings::{LayerSettings, NetSettings};
use crate::model::Problem;
use crate::model::formula::RuleName;
use crate::model::readout::ReadOutKind;

const MLP_HIDDEN: usize = 64;
const SHIFTED_COPIES: usize = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Family {
    #[default]
    Mlp,
    Cnn,
    /// Its layers are measured on the data before they learn, whatever their rule. Filters that see
    /// pixels normalise their contrast, and all filters pool smoothly and compress.
    Hebbnet,
}

/// What the rules of a network come to, which is known without the data.
pub struct Kinds {
    /// The rule of each hidden layer, or the network's rule once if the data decides the layers.
    pub rules: Vec<Rule>,
    pub names: Vec<RuleName>,
    /// That of the lowest layer that learns from labels.
    pub supervised: Option<Rule>,
    /// Backpropagation, if at most the output layer learns from labels.
    pub definition: &'static Definition,
    pub readout: ReadOutKind,
}

/// The defaults that do not depend on the data. Each has the name of its key.
#[derive(Serialize)]
pub struct Defaults {
    hidden: Option<[usize; 1]>,
    pub activation: [Activation; 1],
    rule: RuleName,
    pub feedback: Feedback,
    pub init: Init,
    pub optimizer: Optimizer,
    /// Absent if it is for Hebbian layers, whose rules set it.
    pub learning_rate: Option<f64>,
    pub schedule: Schedule,
    pub batch_size: usize,
    pub epochs: Option<usize>,
    /// Absent if it follows the length of training.
    weight_decay: Option<f64>,
    pub dropout: f64,
    pub steps: Option<usize>,
    pub nudge: Option<f64>,
    literal: bool,
    readout: ReadOutKind,
    /// Absent if it follows the number of labelled rows.
    pub readout_epochs: Option<usize>,
    pub centre: bool,
    mirror: bool,
    /// Absent if it follows the number of labelled rows.
    shift: Option<usize>,
    replay: usize,
    keep_learning: bool,
}

impl Family {
    pub fn rule(self) -> RuleName {
        match self {
            Self::Mlp | Self::Cnn => "gradient".into(),
            Self::Hebbnet => "competitive".into(),
        }
    }
}

impl Kinds {
    /// Whether an optimiser runs, if only on the output layer.
    pub fn descends(&self) -> bool {
        self.supervised.is_some() || self.readout == ReadOutKind::Gradient
    }

    pub fn has(&self, wanted: impl Fn(Rule) -> bool) -> bool {
        self.rules.iter().any(|&rule| wanted(rule))
    }
}

impl NetSettings {
    pub fn read_mlp<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from).map(|keys| keys.filled_in(Family::Mlp))
    }

    pub fn read_cnn<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from).map(|keys| keys.filled_in(Family::Cnn))
    }

    pub fn read_hebbnet<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from).map(|keys| keys.filled_in(Family::Hebbnet))
    }

    /// Writes down the defaults that are in force, and drops those that are not. So equal networks
    /// have equal settings, however they were written.
    fn filled_in(mut self, family: Family) -> Self {
        self.family = family;
        let (mut keys, defaults, unused) = (json!(self), json!(self.defaults()), self.unused(None));
        for (key, default) in defaults.as_object().into_iter().flatten() {
            let (own, is_used) = (
                &mut keys[key],
                unused.iter().all(|unused| unused.key != *key),
            );
            if is_used && own.is_null() {
                *own = default.clone();
            } else if !is_used && own == default {
                *own = Value::Null;
            }
        }
        let filled = serde_json::from_value(keys).expect("the defaults are values of their keys");
        Self { family, ..filled }
    }

    /// With what the problem leaves no choice in.
    pub(super) fn fitted_to(&self, problem: &Problem) -> Self {
        let mut own = self.clone();
        if !problem.has_target {
            if self.kinds().descends() {
                (own.learning_rate, own.epochs) = (None, None);
            }
            own.readout = Some(ReadOutKind::Decorrelated);
        }
        if problem.is_stream && self.kinds().descends() {
            (own.epochs, own.batch_size, own.schedule) =
                (Some(1), Some(1), Some(Schedule::Constant));
        }
        own
    }

    /// The hidden layers, if the settings alone say what they are.
    pub(super) fn written_layers(&self) -> Option<Vec<LayerSettings>> {
        let dense = |widths: &[usize]| widths.iter().copied().map(LayerSettings::dense).collect();
        (self.layers.clone())
            .or(self.hidden.as_deref().map(dense))
            .or((self.family == Family::Mlp).then(|| dense(&[MLP_HIDDEN])))
    }

    pub(super) fn layer_list(&self, problem: &Problem) -> Vec<LayerSettings> {
        self.written_layers().unwrap_or_else(|| match self.family {
            Family::Hebbnet => {
                default_layers::of_hebbnet(self.preset, self.third_layer != Some(false), problem)
            }
            Family::Mlp | Family::Cnn => default_layers::of_cnn(problem.image),
        })
    }

    pub(super) fn kinds(&self) -> Kinds {
        let layers = self
            .written_layers()
            .unwrap_or(vec![LayerSettings::default()]);
        let names = Vec::from_iter(layers.iter().map(|layer| self.rule_name(layer)));
        let rules = Vec::from_iter(names.iter().map(|name| self.rule_named(name)));
        let supervised = rules.iter().copied().find(|rule| rule.uses_labels());
        let feedback = self.feedback.unwrap_or(Feedback::Backprop);
        let definition = supervised
            .and_then(|rule| rule.definition(feedback))
            .unwrap_or(&BACKPROP);
        let readout = match self.family == Family::Hebbnet && definition.answer.is_none() {
            true => ReadOutKind::Decorrelated,
            false => ReadOutKind::Gradient,
        };
        Kinds {
            rules,
            names,
            supervised,
            definition,
            readout: self.readout.unwrap_or(readout),
        }
    }

    /// Whether shifted copies are learned, if labels are few, without being asked for.
    pub(super) fn adds_shifts(&self) -> bool {
        self.preset.is_some()
            && self.mirror == Some(true)
            && self.shift.is_none()
            && self.kinds().readout == ReadOutKind::Decorrelated
    }

    pub(super) fn defaults(&self) -> Defaults {
        let (kinds, is_mlp) = (self.kinds(), self.family == Family::Mlp);
        let (steps, nudge) = kinds.definition.settling.unzip();
        Defaults {
            hidden: (is_mlp && self.layers.is_none()).then_some([MLP_HIDDEN]),
            activation: [Activation::Relu],
            rule: self.family.rule(),
            feedback: Feedback::Backprop,
            init: if is_mlp { Init::Auto } else { Init::Xavier },
            optimizer: Optimizer::Adam,
            learning_rate: kinds
                .descends()
                .then_some(
                    kinds
                        .definition
                        .least_rate
                        .max(if is_mlp { 0.001 } else { 0.002 }),
                ),
            schedule: if is_mlp {
                Schedule::Constant
            } else {
                Schedule::Cosine
            },
            batch_size: 32,
            epochs: (is_mlp && kinds.descends()).then_some(100),
            weight_decay: (kinds.definition.weight_decay == 0.0).then_some(0.0),
            dropout: if self.family == Family::Cnn { 0.2 } else { 0.0 },
            steps,
            nudge,
            literal: false,
            readout: kinds.readout,
            readout_epochs: (!self.adds_shifts()).then_some(
                match kinds.readout == ReadOutKind::Decorrelated && self.shift > Some(0) {
                    true => SHIFTED_COPIES,
                    false => 1,
                },
            ),
            centre: kinds.definition.centres,
            mirror: false,
            shift: (!self.adds_shifts()).then_some(0),
            replay: 0,
            keep_learning: false,
        }
    }
}

/// The `shift` and the shifted copies of `preset: deep` with `mirror`. They are worth their time only
/// if labels are few.
pub fn shifts_for_few_labels(problem: &Problem, rows: usize) -> Option<[usize; 2]> {
    let (image, copies) = (
        problem.image?,
        (16_000 / rows.max(1)).min(2 * SHIFTED_COPIES),
    );
    (copies >= SHIFTED_COPIES && !problem.is_stream)
        .then_some([image.height.min(image.width) / 8, copies])
}

/// The epochs of `cnn` and `hebbnet`, which add up to about 18,000 rows within these bounds.
pub fn epochs(rows: usize) -> usize {
    (18_000 / rows.max(1)).clamp(9, 40)
}

/// A rule's own decay, unless training is so long that less of it will do. `rates` is the sum of
/// the learning rate over all steps.
pub fn weight_decay(rule: &Definition, rate: f64, rates: f64) -> f64 {
    /// Over all of training, decay alone leaves at least e to minus this power of a weight.
    const MAX_DECAY: f64 = 2.0;
    rule.weight_decay.min(MAX_DECAY / rates).min(0.5 / rate)
}
