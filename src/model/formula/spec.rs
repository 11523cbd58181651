//! A rule as it is written under `rules`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::data::Name;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A learning rule. A formula alone is short for `{dw: formula}`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RuleSpec {
    /// Named numbers. A model can set, sweep and tune each like one of its own keys.
    #[serde(skip_serializing_if = "is_default")]
    pub constants: BTreeMap<String, f64>,
    /// Named running means, one for each unit or for each input.
    #[serde(skip_serializing_if = "is_default")]
    pub traces: BTreeMap<String, TraceSpec>,
    /// The change of one weight for one row, before the learning rate.
    #[serde(skip_serializing_if = "is_default")]
    pub dw: Option<Name>,
    /// The change of the weight `m` that comes to a unit from another of its layer.
    #[serde(skip_serializing_if = "is_default")]
    pub lateral: Option<Name>,
    /// The change of a unit's threshold.
    #[serde(skip_serializing_if = "is_default")]
    pub threshold: Option<Name>,
    /// For `spiking`: the change of a weight when its input spikes.
    #[serde(skip_serializing_if = "is_default")]
    pub on_pre: Option<Name>,
    /// For `spiking`: the change of a weight when its neuron spikes.
    #[serde(skip_serializing_if = "is_default")]
    pub on_post: Option<Name>,
    /// The least and the most that a weight may be.
    #[serde(skip_serializing_if = "is_default")]
    pub bounds: Bounds,
    /// The least and the most that a lateral weight may be.
    #[serde(skip_serializing_if = "is_default")]
    pub lateral_bounds: Bounds,
    /// After each update, scale each unit's weights to a length of 1.
    #[serde(skip_serializing_if = "is_default")]
    pub normalize: bool,
    /// After each update, shorten any unit's weights that are longer than this.
    #[serde(skip_serializing_if = "is_default")]
    pub max_length: Option<f64>,
    /// A memory: each unit copies one input while the layer learns, and only starts from it when the layer answers.
    #[serde(skip_serializing_if = "is_default")]
    pub clamped: bool,
    /// The rate for a model that gives none. It may be a formula of `updates`, their number in all.
    #[serde(skip_serializing_if = "is_default")]
    pub learning_rate: Option<Name>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraceSpec {
    /// The formula whose running mean it is. For `spiking`, `pre_spike` or `post_spike`.
    pub of: Name,
    /// How long it remembers: in rows, or for `spiking` in milliseconds. It may be a constant.
    pub tau: Name,
    /// Its value before the first row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Bounds {
    /// The lowest value.
    #[serde(skip_serializing_if = "is_default")]
    pub min: Option<f64>,
    /// The highest value.
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<f64>,
}

impl Bounds {
    pub fn or(self, [min, max]: [f32; 2]) -> [f32; 2] {
        [
            self.min.map_or(min, |own| own as f32),
            self.max.map_or(max, |own| own as f32),
        ]
    }

    pub fn apply(self, weights: &mut ndarray::Array2<f32>) {
        if self != Self::default() {
            let [min, max] = self.or([f32::NEG_INFINITY, f32::INFINITY]);
            weights.mapv_inplace(|weight| weight.clamp(min, max));
        }
    }
}
