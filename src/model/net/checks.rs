//! The settings that no network can have, and the rules that cannot work together.

use super::defaults::{Family, Kinds};
use super::layer::Activation;
use super::plan::{LayerPlan, Plan};
use super::rules::Rule;
use super::settings::{LayerSettings, NetSettings};
use crate::error::{Result, fail};
use crate::limits;
use crate::model::Problem;
use crate::model::formula::RuleName;
use crate::model::readout::ReadOutKind;
use crate::model::settings::{check_count, check_epochs, check_positive, check_share};

const MAX_HIDDEN_LAYERS: usize = 1_000;
/// A Hebbian rule may compare every unit with every other.
const MAX_HEBBIAN_UNITS: usize = 16_384;
const MAX_COMPONENTS: usize = 1_024;
const MAX_STEPS: usize = 10_000;

impl NetSettings {
    /// The key that gives the layers, which errors about their sizes blame.
    pub(super) fn layers_key(&self) -> &'static str {
        if self.hidden.is_some() {
            "hidden"
        } else {
            "layers"
        }
    }

    pub(super) fn check_keys(&self, problem: &Problem) -> Result<()> {
        self.check_names(problem)?;
        let ways = [
            ("hidden", self.hidden.is_some()),
            ("layers", self.layers.is_some()),
            ("preset", self.preset.is_some()),
        ];
        if self.preset.is_some() && self.family != Family::Hebbnet {
            fail!("preset" => "net-preset-needs-hebbnet");
        }
        if let [(first, _), (second, _), ..] =
            Vec::from_iter(ways.into_iter().filter(|way| way.1))[..]
        {
            fail!(second => "net-two-lists-of-layers", first, second);
        }
        if (self.hidden.as_ref())
            .is_some_and(|widths| widths.contains(&0) || widths.len() > MAX_HIDDEN_LAYERS)
        {
            fail!("hidden" => "hidden-out-of-range");
        }
        for (key, value) in [
            ("learning_rate", self.learning_rate),
            ("sharpness", self.sharpness),
            ("ridge", self.ridge),
            ("nudge", self.nudge),
        ] {
            check_positive(key, value.unwrap_or(1.0))?;
        }
        for (key, value, most) in [
            ("batch_size", self.batch_size, limits::ROWS.most),
            ("patience", self.patience, 10_000_000),
            ("readout_epochs", self.readout_epochs, 10_000),
            ("steps", self.steps, MAX_STEPS),
            ("memory", self.memory, usize::MAX >> 1),
        ] {
            check_count(key, value.unwrap_or(1), most)?;
        }
        check_epochs(self.epochs.unwrap_or(1))?;
        check_share("dropout", self.dropout.unwrap_or(0.0))?;
        if self.replay > Some(limits::ROWS.most) {
            fail!("replay" => "replay-out-of-range", most = limits::ROWS.most);
        }
        let decay = self.weight_decay.unwrap_or(0.0);
        if decay < 0.0 || decay * self.learning_rate.unwrap_or(0.0) >= 1.0 {
            fail!("weight_decay" => "weight-decay-out-of-range");
        }
        let shift = self.shift.unwrap_or(0);
        match problem.image.map(|image| image.height.min(image.width) - 1) {
            None if self.mirror == Some(true) => {
                fail!("mirror" => "net-key-needs-images", key = "mirror")
            }
            None if shift > 0 => fail!("shift" => "net-key-needs-images", key = "shift"),
            Some(most) if shift > most => fail!("shift" => "net-shift-too-large", most),
            _ => Ok(()),
        }
    }

    fn check_names(&self, problem: &Problem) -> Result<()> {
        let check = |key: &str, name: &Option<RuleName>| {
            name.iter()
                .try_for_each(|name| self.own_rules.check(key, name))
        };
        check("rule", &self.rule)?;
        check("pretrain", &self.pretrain)?;
        for (index, layer) in self.layers.iter().flatten().enumerate() {
            check("rule", &layer.rule).map_err(|error| error.under(index).under("layers"))?;
        }
        if let Some(name) = &self.pretrain {
            let has_lateral = self
                .formulas_named(name)?
                .is_some_and(|rule| rule.spec.lateral.is_some());
            if self.rule_named(name) != Rule::Hebbian || has_lateral {
                fail!("pretrain" => "rule-cannot-pretrain");
            }
        }
        if self.readout == Some(ReadOutKind::Votes) {
            fail!("readout" => "votes-need-spikes");
        }
        let kinds = self.kinds();
        match kinds.rules.iter().position(|rule| rule.uses_labels()) {
            Some(first) if !problem.has_target => {
                fail!("rule" => "rule-needs-labels", rule = kinds.names[first].0)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_rules(
        &self,
        kinds: &Kinds,
        layers: &[LayerSettings],
        problem: &Problem,
    ) -> Result<()> {
        let count = layers.len();
        if (self.activation.as_ref()).is_some_and(|list| list.len() != 1 && list.len() != count) {
            fail!("activation" => "activation-count", count);
        }
        let Some(supervised) = kinds.supervised else {
            return Ok(());
        };
        let first = kinds
            .rules
            .iter()
            .take_while(|own| !own.uses_labels())
            .count();
        let rule = &kinds.names[first].0;
        for (index, own) in kinds.rules.iter().enumerate().skip(first) {
            let refuse = || match *own {
                _ if *own == supervised || *own == Rule::None => Ok(()),
                _ if own.is_hebbian() => {
                    fail!(index => "net-hebbian-above-labels", layer = index + 1, own = kinds.names[index].0, below = first + 1, rule)
                }
                _ => {
                    fail!(index => "net-two-supervised-rules", layer = index + 1, own = kinds.names[index].0, below = first + 1, rule)
                }
            };
            refuse().map_err(|error: crate::Error| error.under("layers"))?;
        }
        if kinds.definition.draw_label_codes.is_some() && problem.classes.is_none() {
            fail!("rule" => "net-rule-needs-classes", rule);
        }
        if kinds.definition.answer.is_some() && kinds.readout != ReadOutKind::Gradient {
            fail!("readout" => "net-rule-answers-itself", rule);
        }
        if supervised == Rule::Equilibrium && self.nudge >= Some(1.0) {
            fail!("nudge" => "net-nudge-too-large");
        }
        Ok(())
    }

    pub(super) fn check_layer(
        &self,
        layer: &LayerSettings,
        index: usize,
        plan: &LayerPlan,
    ) -> Result<()> {
        let shape = plan.shape;
        if plan.rule.uses_labels() && matches!(plan.activation, Activation::Step | Activation::Sign)
        {
            fail!(
                "activation-has-no-slope",
                activation = plan.activation.name()
            );
        }
        let is_clamped = plan.hebbian.is_some_and(|own| own.is_clamped);
        if is_clamped && (shape.has_filters() || shape.units() != shape.fan_in()) {
            fail!(
                "rule-clamped-needs-units",
                rule = self.rule_name(layer).0,
                inputs = shape.fan_in()
            );
        }
        if self.is_measured(layer) && shape.units() > MAX_HEBBIAN_UNITS {
            let key = if shape.has_filters() {
                "filters"
            } else {
                "units"
            };
            fail!(key => "net-too-many-hebbian-units", layer = index + 1, most = MAX_HEBBIAN_UNITS);
        }
        check_positive("learning_rate", layer.learning_rate.unwrap_or(1.0))?;
        check_epochs(layer.epochs.unwrap_or(1))?;
        check_count("components", layer.components.unwrap_or(1), MAX_COMPONENTS)?;
        check_count("regions", layer.regions.unwrap_or(1), 1_000)?;
        if !(-100.0..=100.0).contains(&layer.threshold.unwrap_or(0.0)) {
            fail!("threshold" => "net-threshold-out-of-range");
        }
        Ok(())
    }
}

/// Blames the layer that gives a fitted read-out the most.
pub fn check_features(plan: &Plan) -> Result<()> {
    let Some(read_out) = &plan.read_out else {
        return Ok(());
    };
    let (features, most) = (read_out.features(), read_out.max_features());
    if features <= most {
        return Ok(());
    }
    let taps = plan.taps(plan.layers.len());
    let widest = taps.iter().max_by_key(|tap| tap.width);
    let Some(index) = widest.and_then(|tap| tap.depth.checked_sub(1)) else {
        fail!("layers" => "net-too-many-inputs", features, most);
    };
    let refuse = || fail!(index => "net-too-many-features", layer = index + 1, features, most);
    refuse().map_err(|error: crate::Error| error.under("layers"))
}
