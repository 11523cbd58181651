//! What `order: by_class` asks of an experiment, and the models on which it has no hold.

use super::ModelPlan;
use crate::data::{DataSpec, Order, ScaleOn, Stages};
use crate::error::{Result, fail};
use crate::model::{Feed, Method, Phase, PhaseKind};
use crate::notice::{Code, Notice};
use crate::words::{message, names};

pub fn stages(spec: &DataSpec, classes: usize) -> Result<Option<Stages>> {
    let classes_each = spec.classes_per_stage.unwrap_or(1);
    if spec.order == Order::ByClass && classes > 1 && classes_each >= classes {
        fail!("classes_per_stage" => "one-stage", classes);
    }
    Ok((spec.order == Order::ByClass).then_some(Stages { classes_each }))
}

pub fn notices(spec: &DataSpec, models: &[ModelPlan], rows: usize) -> Vec<Notice> {
    if spec.order == Order::ByClass {
        return seeing_ahead(models, rows, spec.scale_on() != ScaleOn::FirstStage).collect();
    }
    let is_set = |key: &str| {
        let mut methods = models.iter().flat_map(ModelPlan::methods);
        methods.any(|method| method.stream_keys().contains(&key))
    };
    let keys = [
        ("classes_per_stage", spec.classes_per_stage.is_some()),
        (
            "scale_on: first_stage",
            spec.scale_on() == ScaleOn::FirstStage,
        ),
        ("replay", is_set("replay")),
        ("keep_learning", is_set("keep_learning")),
    ];
    (keys.into_iter().filter(|(_, is_given)| *is_given))
        .map(|(key, _)| Notice::new(Code::UnusedKey, message!("needs-by-class", key)))
        .collect()
}

/// Names the models that see later classes early. With `fits_on_all`, axes and the choice of
/// features are fitted on every stage.
fn seeing_ahead(
    models: &[ModelPlan],
    rows: usize,
    fits_on_all: bool,
) -> impl Iterator<Item = Notice> {
    let has_phase = |model: &ModelPlan, applies: &dyn Fn(&Method, &Phase) -> bool| {
        model.methods().into_iter().any(|method| {
            let phases = method.schedule(&model.problem, rows);
            (phases.iter()).any(|phase| !phase.first_stage_only && applies(method, phase))
        })
    };
    let named = |applies: &dyn Fn(&ModelPlan) -> bool| {
        let chosen: Vec<&str> = (models.iter().filter(|model| applies(model)))
            .map(|model| model.name.as_str())
            .collect();
        (!chosen.is_empty()).then(|| names(chosen))
    };
    let at_once = named(&|model| {
        has_phase(model, &|_, phase| {
            matches!(phase.feed, Feed::Rows { batch: None, .. })
        })
    });
    let by_axes = named(&|model| {
        has_phase(model, &|method, phase| {
            fits_on_all
                && phase.kind == PhaseKind::Axes
                && method.learning(&model.problem, rows).labels_shape_features
        })
    });
    let by_passes = named(&|model| {
        has_phase(model, &|_, phase| {
            matches!(phase.kind, PhaseKind::Features(_))
        })
    });
    let by_validation = named(&|model| model.search.is_some() || model.method.patience().is_some());
    let by_selection = named(&|model| fits_on_all && model.encoding.most_telling.is_some());
    let messages = [
        at_once.map(|names| message!("order-ignored-all-rows", names)),
        by_axes.map(|names| {
            message!("order-ignored-features", names).with_remedy(message!("use-raw-axes"))
        }),
        by_passes.map(|names| message!("order-ignored-second-pass", names)),
        by_validation.map(|names| message!("order-ignored-validation", names)),
        by_selection.map(|names| message!("order-ignored-features", names)),
    ];
    (messages.into_iter().flatten())
        .map(|message| Notice::new(Code::OrderIgnored, message).undermining())
}
