//! From the names in a network's settings to rules and their formulas.

use super::rules::Rule;
use super::settings::{LayerSettings, NetSettings};
use crate::error::Result;
use crate::model::formula::{Formulas, RuleName};
use crate::notice::{Code, Notice};
use crate::words::message;

impl NetSettings {
    pub(super) fn rule_name(&self, layer: &LayerSettings) -> RuleName {
        (layer.rule.clone().or(self.rule.clone())).unwrap_or(self.family.rule())
    }

    /// A name that means nothing counts as the control, until it is refused.
    pub(super) fn rule_named(&self, RuleName(name): &RuleName) -> Rule {
        match self.own_rules.find(name) {
            Some(formulas) if formulas.uses_errors() => Rule::Gradient,
            Some(_) => Rule::Hebbian,
            None => serde_json::from_value(name.as_str().into()).unwrap_or(Rule::None),
        }
    }

    pub(super) fn rule_of(&self, layer: &LayerSettings) -> Rule {
        self.rule_named(&self.rule_name(layer))
    }

    /// The rule by which a layer learns without labels, whether or not it then learns with them.
    pub(super) fn hebbian_name(&self, layer: &LayerSettings) -> Option<RuleName> {
        match self.rule_of(layer) {
            Rule::Hebbian => Some(self.rule_name(layer)),
            Rule::None => None,
            _ => self.pretrain.clone(),
        }
    }

    pub(super) fn hebbian_rule(&self, layer: &LayerSettings) -> Option<Formulas> {
        self.formulas_named(&self.hebbian_name(layer)?).ok()?
    }

    /// With the model's values for its constants.
    pub(super) fn formulas_named(&self, RuleName(name): &RuleName) -> Result<Option<Formulas>> {
        let mut own = self.own_rules.clone();
        own.constants
            .extend(self.sharpness.map(|value| ("sharpness".to_string(), value)));
        own.in_force(name)
    }

    pub(super) fn formulas_in_use(&self) -> Vec<(String, Formulas)> {
        let layers = self
            .written_layers()
            .unwrap_or(vec![LayerSettings::default()]);
        let mut all: Vec<(String, Formulas)> = Vec::new();
        for name in layers.iter().flat_map(|own| {
            self.hebbian_name(own)
                .into_iter()
                .chain([self.rule_name(own)])
        }) {
            if all.iter().all(|(other, _)| *other != name.0) {
                all.extend(
                    self.formulas_named(&name)
                        .ok()
                        .flatten()
                        .map(|rule| (name.0, rule)),
                );
            }
        }
        all
    }

    pub(super) fn slow_rules(&self) -> Vec<Notice> {
        let is_slow = |rule: &Formulas| {
            ["dw", "lateral"]
                .iter()
                .any(|key| rule.update(key).is_some_and(|own| !own.separates()))
        };
        let slow = self
            .formulas_in_use()
            .into_iter()
            .filter(|(_, rule)| is_slow(rule));
        Vec::from_iter(
            slow.map(|(rule, _)| Notice::new(Code::SlowRule, message!("rule-is-slow", rule))),
        )
    }
}
