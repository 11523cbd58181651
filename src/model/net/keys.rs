//! Which of a network's keys have an effect, and with what value.

use serde_json::{Value, json};

use super::defaults::Family;
use super::hebbian::{self, Budget};
use super::plan::{LayerPlan, Plan};
use super::rules::Rule;
use super::settings::{LayerSettings, NetSettings};
use super::shape::Shape;
use crate::model::Problem;
use crate::model::readout::ReadOutKind;
use crate::model::settings::UnusedKey;
use crate::notice::{Code, Notice};
use crate::words::{Message, message};

/// Whether it applies, the keys that then do nothing, and why.
type Condition = (bool, &'static [&'static str], Message);

fn only_for(setting: &str) -> Message {
    message!("unused-only-for", setting)
}

impl NetSettings {
    /// Whether a layer's inputs are measured before it learns, so that it can be whitened and have
    /// thresholds.
    pub(super) fn is_measured(&self, layer: &LayerSettings) -> bool {
        let is_prepared =
            layer.whiten.or(self.whiten).is_some() || layer.literal.or(self.literal) == Some(true);
        self.family == Family::Hebbnet
            || self.hebbian_name(layer).is_some()
            || (self.rule_of(layer) == Rule::None && is_prepared)
    }

    /// The network's keys that would change nothing, and such keys that its layers have.
    pub(super) fn unused(&self, problem: Option<&Problem>) -> Vec<UnusedKey> {
        let (kinds, layers) = (self.kinds(), self.written_layers());
        let is_hebbnet = self.family == Family::Hebbnet;
        let (descends, formulas) = (
            kinds.descends(),
            Vec::from_iter(self.formulas_in_use().into_iter().map(|own| own.1)),
        );
        let has_hebbian = formulas.iter().any(|rule| !rule.uses_errors());
        let is_stream = problem.is_some_and(|problem| problem.is_stream);
        let each_has_a_rule = layers
            .iter()
            .any(|all| all.iter().all(|own| own.rule.is_some()));
        let has_plain_layer = !is_hebbnet && kinds.has(|rule| rule == Rule::None);
        let is_table = problem.is_some_and(|problem| problem.image.is_none());
        let table: [Condition; 12] = [
            (
                kinds.rules.is_empty(),
                &["rule", "feedback", "dropout"],
                message!("unused-no-hidden-layers"),
            ),
            (
                each_has_a_rule,
                &["rule"],
                message!("unused-layers-have-rules"),
            ),
            (
                self.family != Family::Hebbnet,
                &["preset"],
                only_for("hebbnet"),
            ),
            (
                self.preset.is_none(),
                &["third_layer"],
                only_for("preset: deep"),
            ),
            (
                kinds.supervised != Some(Rule::Gradient),
                &["feedback"],
                only_for("rule: gradient"),
            ),
            (
                !descends,
                &[
                    "optimizer",
                    "schedule",
                    "batch_size",
                    "weight_decay",
                    "dropout",
                ],
                message!("unused-no-optimizer"),
            ),
            (
                !descends && kinds.readout != ReadOutKind::Decorrelated,
                &["shift"],
                message!("unused-no-optimizer"),
            ),
            (
                kinds.supervised.is_none(),
                &["pretrain"],
                message!("unused-no-optimizer"),
            ),
            (
                is_stream && descends,
                &["epochs", "batch_size", "schedule"],
                message!("unused-in-stream"),
            ),
            (
                kinds.readout == ReadOutKind::Gradient,
                &["memory"],
                message!("unused-optimizer-forgets"),
            ),
            (
                !descends && !has_plain_layer,
                &["init"],
                message!("unused-no-optimizer"),
            ),
            (
                !descends && !has_hebbian,
                &["learning_rate", "epochs"],
                message!("unused-nothing-learns"),
            ),
        ];
        let mut unused = Vec::from_iter(self.own_rules.unused(&formulas));
        for (_, keys, reason) in (table
            .iter()
            .chain(&self.conditions_of_rules(&kinds, &formulas, is_table)))
        .filter(|(applies, ..)| *applies)
        {
            unused.extend(keys.iter().map(|key| UnusedKey::new(key, reason.clone())));
        }
        for (index, layer) in self.layers.iter().flatten().enumerate() {
            let own = self.unused_in(layer, kinds.readout);
            unused.extend(own.map(|(key, reason)| {
                UnusedKey::new(format!("layers.{}.{key}", index + 1), reason)
            }));
        }
        unused
    }

    /// The keys that only some rules and read-outs have a use for.
    fn conditions_of_rules(
        &self,
        kinds: &super::defaults::Kinds,
        formulas: &[crate::model::formula::Formulas],
        is_table: bool,
    ) -> [Condition; 10] {
        let (is_hebbnet, rule) = (self.family == Family::Hebbnet, kinds.definition);
        let has_hebbian = formulas.iter().any(|rule| !rule.uses_errors());
        let can_whiten = has_hebbian || kinds.has(|rule| is_hebbnet || !rule.uses_labels());
        let sees_shifts = kinds.readout == ReadOutKind::Decorrelated
            && (self.shift > Some(0) || self.adds_shifts());
        [
            (
                !rule.takes_dropout,
                &["dropout"],
                only_for("rule: gradient"),
            ),
            (
                rule.activation.is_some() && kinds.rules[0].uses_labels(),
                &["activation"],
                message!("unused-rule-sets-activation"),
            ),
            (
                rule.settling.is_none(),
                &["steps", "nudge"],
                message!("unused-nothing-settles"),
            ),
            (
                !can_whiten,
                &["whiten", "literal"],
                message!("unused-no-hebbian-layer"),
            ),
            (
                !has_hebbian,
                &["keep_learning"],
                message!("unused-no-hebbian-layer"),
            ),
            (
                formulas
                    .iter()
                    .all(|rule| !rule.spec.constants.contains_key("sharpness")),
                &["sharpness"],
                only_for("rule: soft"),
            ),
            (
                kinds.readout != ReadOutKind::Gradient,
                &["patience", "replay"],
                only_for("readout: gradient"),
            ),
            (
                kinds.readout != ReadOutKind::Decorrelated,
                &["ridge"],
                only_for("readout: decorrelated"),
            ),
            (
                kinds.readout != ReadOutKind::ThreeFactor && !sees_shifts,
                &["readout_epochs"],
                only_for("readout: three_factor"),
            ),
            (
                is_table,
                &["centre", "mirror", "shift"],
                message!("unused-no-images"),
            ),
        ]
    }

    fn unused_in(
        &self,
        layer: &LayerSettings,
        readout: ReadOutKind,
    ) -> impl Iterator<Item = (&'static str, Message)> {
        let (rule, is_measured) = (self.rule_of(layer), self.is_measured(layer));
        let hebbian = self.hebbian_rule(layer);
        let whitens = is_measured
            && layer
                .whiten
                .or(self.whiten)
                .unwrap_or(hebbian::whitens(hebbian.as_ref()));
        let not_hebbian = || message!("unused-layer-not-hebbian");
        [
            (
                layer.whiten.is_some() && !is_measured,
                "whiten",
                not_hebbian(),
            ),
            (
                layer.threshold.is_some() && !is_measured,
                "threshold",
                not_hebbian(),
            ),
            (
                layer.epochs.is_some() && hebbian.is_none(),
                "epochs",
                not_hebbian(),
            ),
            (
                layer.components.is_some() && !whitens,
                "components",
                message!("unused-only-for", setting = "whiten: true"),
            ),
            (
                layer.learning_rate.is_some() && rule == Rule::None,
                "learning_rate",
                message!("unused-nothing-learns"),
            ),
            (
                layer.regions.is_some() && readout == ReadOutKind::Gradient,
                "regions",
                message!("unused-output-layer-reads-last"),
            ),
        ]
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, key, reason)| (key, reason))
    }

    /// Padding lets a filter be larger than its input, but most of it then sees only padding.
    pub(super) fn oversized_filters(&self, plan: &Plan) -> Vec<Notice> {
        let written = self.layers.iter().flatten().zip(&plan.layers).enumerate();
        let oversized = written.filter_map(|(index, (keys, own))| {
            let Shape::Convolution(layer) = own.shape else {
                return None;
            };
            let (size, height, width) = (keys.size?, layer.input.height, layer.input.width);
            (size > height.max(width)).then(|| {
                message!(
                    "layer-filter-larger-than-input",
                    layer = index + 1,
                    size,
                    height,
                    width
                )
            })
        });
        oversized
            .map(|message| Notice::new(Code::LargeFilter, message))
            .collect()
    }

    /// The keys whose values the data or the rule decided.
    pub(super) fn decided_by(&self, plan: &Plan) -> Value {
        let layers = (0..plan.layers.len()).map(|index| layer_in_force(plan, index));
        let mut keys = json!({"hidden": null, "preset": null, "third_layer": null, "whiten": null, "literal": null, "layers": Vec::from_iter(layers)});
        if let Some(descent) = &plan.descent {
            (keys["epochs"], keys["weight_decay"]) =
                (json!(descent.epochs), json!(descent.weight_decay));
        }
        if let Some([ridge]) = plan.read_out.as_ref().map(|own| &own.ridges[..]) {
            keys["ridge"] = json!(ridge);
        }
        keys
    }
}

fn layer_in_force(plan: &Plan, index: usize) -> LayerSettings {
    let own: &LayerPlan = &plan.layers[index];
    // Through text, so that 0.1 in `f32` is not written as 0.10000000149.
    let tidy = |value: f32| value.to_string().parse().ok();
    let mut keys = match own.shape {
        Shape::Dense { units, .. } => LayerSettings::dense(units),
        Shape::Convolution(layer) => LayerSettings {
            filters: Some(layer.filters),
            size: Some(layer.size),
            pool: Some(layer.pool),
            padding: Some(layer.padding),
            pooling: (layer.pool > 1).then_some(layer.pooling),
            ..LayerSettings::default()
        },
    };
    (keys.rule, keys.regions) = (Some(plan.formulas[index].name.clone()), own.regions);
    keys.learning_rate = own.learning_rate.and_then(tidy);
    if let Some(hebbian) = &own.hebbian {
        keys.literal = hebbian.is_literal.then_some(true);
        keys.whiten = Some(hebbian.whitening_floor.is_some());
        keys.components = hebbian.whitening_floor.map(|_| hebbian.components);
        keys.threshold = hebbian.threshold.and_then(tidy);
    }
    if let Some((rule, hebbian)) = plan.formulas[index].hebbian.as_ref().zip(own.hebbian) {
        let budget = Budget::new(plan, index);
        let usual = hebbian::default_rate(rule, &hebbian, own.shape, budget.updates(plan.all_rows));
        keys.epochs = Some(budget.epochs);
        if own.rule.is_hebbian() {
            keys.learning_rate = tidy(own.hebbian_rate.unwrap_or(usual));
        }
    }
    keys
}
