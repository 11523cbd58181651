//! What a network needs in order to learn, worked out from its plan.

use super::plan::Plan;
use crate::model::{ErrorSignal, Learning, Need, Needs};

pub fn learning(plan: &Plan) -> Learning {
    let has_supervised_layers = plan.supervised_layers().start < plan.layers.len();
    let mut learning = plan
        .read_out
        .as_ref()
        .map_or(Learning::NOTHING, |read_out| read_out.learning(plan.rows));
    let mut needs = Needs::NONE;
    if let Some(descent) = &plan.descent {
        learning.passes += descent.epochs;
        learning.error_signal = ErrorSignal::Readout;
        needs = needs.with(Need::StoredRows, plan.replays);
    }
    if has_supervised_layers {
        (learning.error_signal, learning.labels_shape_features) = (ErrorSignal::AllLayers, true);
        needs = needs.and(Needs::of(plan.rule.needs));
    }
    for own in &plan.layers {
        needs = needs
            .with(
                Need::Whitening,
                own.hebbian.is_some_and(|own| own.whitening_floor.is_some()),
            )
            .with(Need::WeightSharing, own.shape.has_filters());
    }
    let rules = plan
        .formulas
        .iter()
        .flat_map(|own| own.hebbian.iter().chain(&own.of_errors));
    learning.needing(rules.fold(needs, |needs, rule| needs.and(rule.needs())))
}
