//! The rules that a model names, and the values that it gives their constants.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Formulas, builtin};
use crate::error::{Result, fail};
use crate::model::UnusedKey;
use crate::text::excerpt;
use crate::words::{message, names, suggest};

/// A built-in rule, or one of the experiment's `rules`. `SPIKES` says which built-in ones an editor offers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleName<const SPIKES: bool = false>(pub String);

impl<const SPIKES: bool> RuleName<SPIKES> {
    fn built_in() -> impl Iterator<Item = &'static str> {
        let is_for_spikes = |name| builtin::find(name).is_some_and(Formulas::is_spiking);
        builtin::names().filter(move |&name| name == "none" || is_for_spikes(name) == SPIKES)
    }
}

impl<const SPIKES: bool> From<&str> for RuleName<SPIKES> {
    fn from(name: &str) -> Self {
        Self(name.to_string())
    }
}

impl<const SPIKES: bool> JsonSchema for RuleName<SPIKES> {
    fn schema_name() -> Cow<'static, str> {
        if SPIKES { "SpikingRule" } else { "NetworkRule" }.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let choice =
            |name| json!({"const": name, "description": builtin::about(name).in_english()});
        let own = json!({"type": "string", "description": "One of this file's `rules`."});
        schemars::json_schema!({"anyOf": Vec::from_iter(Self::built_in().map(choice).chain([own]))})
    }
}

/// They travel with a model's settings, so that a saved model needs no experiment file.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnRules {
    /// Those of the experiment's `rules` that the model names.
    pub rules: BTreeMap<String, Formulas>,
    pub constants: BTreeMap<String, f64>,
}

impl OwnRules {
    /// The key under which a method's settings hold it.
    pub const KEY: &str = "own_rules";

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.constants.is_empty()
    }

    /// With its constants as they were written. `None` for a rule that is no formula.
    pub fn find(&self, name: &str) -> Option<&Formulas> {
        self.rules.get(name).or_else(|| builtin::find(name))
    }

    /// With the model's values for its constants.
    pub fn in_force(&self, name: &str) -> Result<Option<Formulas>> {
        let rule = self
            .find(name)
            .map(|rule| rule.with_constants(&self.constants));
        // The fault lies with the model's value, and not with a key of the rule.
        rule.transpose()
            .map_err(|error| crate::Error::new(error.message).within(name))
    }

    /// Refuses a name that `key` cannot take.
    pub fn check<const SPIKES: bool>(
        &self,
        key: &str,
        RuleName(word): &RuleName<SPIKES>,
    ) -> Result<()> {
        let own = self.rules.keys().map(String::as_str);
        let known = Vec::from_iter(
            RuleName::<SPIKES>::built_in()
                .map(|name| name as &str)
                .chain(own),
        );
        match self.in_force(word)? {
            Some(rule) if rule.is_spiking() && !SPIKES => {
                fail!(key => "rule-is-for-spikes", rule = word)
            }
            Some(rule) if !rule.is_spiking() && SPIKES => {
                fail!(key => "rule-is-not-for-spikes", rule = word)
            }
            _ if known.contains(&word.as_str()) => Ok(()),
            _ => {
                fail!(key => "unknown-word", key = names([key]), word = excerpt(word), hint = suggest(word, known))
            }
        }
    }

    /// The constants that were given, but that none of `used` has.
    pub fn unused<'a>(&'a self, used: &'a [Formulas]) -> impl Iterator<Item = UnusedKey> {
        let is_idle = |name: &&String| {
            used.iter()
                .all(|rule| !rule.spec.constants.contains_key(*name))
        };
        (self.constants.keys().filter(is_idle))
            .map(|name| UnusedKey::new(name, message!("unused-constant")))
    }
}
