//! Which of a network's keys have an effect, and with what value.

use serde_json::{Value, json};

use super::defaults::Family;
use super::hebbian::Budget;
use super::plan::{LayerPlan, Plan};
use super::rules::Rule;
use super::settings::{LayerSettings, NetSettings};
use super::shape::Shape;
use crate::model::Problem;
use crate::model::readout::ReadOutKind;
use crate::model::settings::UnusedKey;
use crate::words::{Message, message};

impl NetSettings {
    /// Whether a layer's inputs are measured before it learns, so that it can be whitened and have
    /// thresholds.
    pub(super) fn is_measured(&self, layer: &LayerSettings) -> bool {
        let rule = layer.rule.unwrap_or(self.network_rule());
        self.family == Family::Hebbnet
            || rule.is_hebbian()
            || (rule == Rule::None && layer.whiten.or(self.whiten).is_some())
    }

    /// The network's keys that would change nothing, and such keys that its layers have.
    pub(super) fn unused(&self, problem: Option<&Problem>) -> Vec<UnusedKey> {
        let (kinds, layers) = (self.kinds(), self.written_layers());
        let (is_hebbnet, rule) = (self.family == Family::Hebbnet, kinds.definition);
        let (descends, has_hebbian) = (kinds.descends(), kinds.has(Rule::is_hebbian));
        let each_has_a_rule = layers
            .iter()
            .any(|all| all.iter().all(|own| own.rule.is_some()));
        let has_plain_layer = !is_hebbnet && kinds.has(|rule| rule == Rule::None);
        let can_whiten = kinds.has(|rule| is_hebbnet || !rule.uses_labels());
        let is_table = problem.is_some_and(|problem| problem.image.is_none());
        let only_for = |setting: &str| message!("unused-only-for", setting);
        let table: [(bool, &[&str], Message); 17] = [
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
                    "shift",
                ],
                message!("unused-no-optimizer"),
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
                &["whiten"],
                message!("unused-no-hebbian-layer"),
            ),
            (
                !has_hebbian,
                &["keep_learning"],
                message!("unused-no-hebbian-layer"),
            ),
            (
                !kinds.has(|rule| rule == Rule::Soft),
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
                kinds.readout != ReadOutKind::ThreeFactor,
                &["readout_epochs"],
                only_for("readout: three_factor"),
            ),
            (is_table, &["mirror", "shift"], message!("unused-no-images")),
        ];
        let mut unused = Vec::new();
        for (_, keys, reason) in table.iter().filter(|(applies, ..)| *applies) {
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

    fn unused_in(
        &self,
        layer: &LayerSettings,
        readout: ReadOutKind,
    ) -> impl Iterator<Item = (&'static str, Message)> {
        let (rule, is_measured) = (
            layer.rule.unwrap_or(self.network_rule()),
            self.is_measured(layer),
        );
        let whitens = is_measured && layer.whiten.or(self.whiten).unwrap_or(rule.whitens());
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
                layer.epochs.is_some() && !rule.is_hebbian(),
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
    pub(super) fn oversized_filters(&self, plan: &Plan) -> Vec<Message> {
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
        oversized.collect()
    }

    /// The keys whose values the data or the rule decided.
    pub(super) fn decided_by(&self, plan: &Plan) -> Value {
        let layers = (0..plan.layers.len()).map(|index| layer_in_force(plan, index));
        let mut keys = json!({"hidden": null, "preset": null, "whiten": null, "layers": Vec::from_iter(layers)});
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
    (keys.rule, keys.regions) = (Some(own.rule), own.regions);
    keys.learning_rate = own.learning_rate.and_then(tidy);
    if let Some(hebbian) = &own.hebbian {
        keys.whiten = Some(hebbian.whitening_floor.is_some());
        keys.components = hebbian.whitening_floor.map(|_| hebbian.components);
        keys.threshold = hebbian.threshold.and_then(tidy);
    }
    if own.rule.is_hebbian() {
        let budget = Budget::new(plan, index);
        let default_rate = || tidy(own.rule.default_rate(budget.updates(plan.rows)));
        (keys.epochs, keys.learning_rate) = (
            Some(budget.epochs),
            keys.learning_rate.or_else(default_rate),
        );
    }
    keys
}
