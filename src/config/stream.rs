//! What an `order` of rows asks of an experiment, and the models on which it has no hold.

use super::ModelPlan;
use super::file::ExperimentFile;
use crate::data::{DataSpec, Order, ScaleOn, Stages};
use crate::error::{Error, Result, fail};
use crate::model::{Feed, Method, Phase, PhaseKind, Streaming};
use crate::notice::{Code, Notice};
use crate::words::{message, names};

pub fn stages(spec: &DataSpec, classes: usize) -> Result<Option<Stages>> {
    let classes_each = spec.classes_per_stage.unwrap_or(1);
    if spec.order == Order::ByClass && classes > 1 && classes_each >= classes {
        fail!("classes_per_stage" => "one-stage", classes);
    }
    Ok((spec.order == Order::ByClass).then_some(Stages { classes_each }))
}

/// Refuses the keys that would show a stream its future, or a hidden label by its row's place.
pub fn check_keys(file: &ExperimentFile) -> Result<()> {
    let (data, own) = (&file.data, &file.evaluation);
    if own.test_then_train && data.order != Order::File {
        return Err(Error::new(message!("test-then-train-needs-order"))
            .under("test_then_train")
            .under("evaluation"));
    }
    let (in_order, is_live) = (data.order == Order::File, own.test_then_train);
    let keys = [
        (
            "data",
            "most_variable",
            in_order && data.most_variable.is_some(),
        ),
        (
            "data",
            "scale_on",
            in_order && data.scale_on() != ScaleOn::Train,
        ),
        (
            "evaluation",
            "specificity",
            in_order && own.specificity.is_some(),
        ),
        (
            "evaluation",
            "train_rows",
            in_order && !own.train_rows.is_empty(),
        ),
        (
            "evaluation",
            "labelled_rows",
            data.order != Order::Shuffled && !own.labelled_rows.is_empty(),
        ),
        ("evaluation", "importance", is_live && own.importance),
        (
            "evaluation",
            "test_noise",
            is_live && !own.test_noise.is_empty(),
        ),
        ("evaluation", "layers", is_live && own.layers),
        ("evaluation", "group", is_live && own.group.is_some()),
    ];
    match keys.into_iter().find(|(.., is_given)| *is_given) {
        Some((section, key, _)) => Err(Error::new(message!("not-for-a-stream", key))
            .under(key)
            .under(section)),
        None => Ok(()),
    }
}

/// Under `order: file`, refuses a model that cannot learn row by row.
pub fn check_models(models: &[ModelPlan]) -> Result<()> {
    for model in models.iter().filter(|model| model.problem.is_stream) {
        let keys = [
            (
                if model.key == super::keys::EVOLVE {
                    model.key
                } else {
                    "tune"
                },
                model.search.is_some(),
            ),
            ("calibrate", model.calibrate),
            ("class_weight", model.balances_classes),
            ("most_telling", model.encoding.most_telling.is_some()),
            ("patience", model.method.patience().is_some()),
        ];
        let error = match keys.into_iter().find(|(_, is_given)| *is_given) {
            Some((key, _)) => Error::new(message!("not-for-a-stream", key)).under(key),
            None if model.method.streaming(&model.problem) != Streaming::Never => continue,
            None => Error::new(message!("cannot-learn-row-by-row", method = model.key)),
        };
        return Err(error.under(model.entry).under("models"));
    }
    Ok(())
}

pub fn notices(spec: &DataSpec, models: &[ModelPlan], rows: usize) -> Vec<Notice> {
    let is_set = |key: &str| {
        let mut methods = models.iter().flat_map(ModelPlan::methods);
        methods.any(|method| method.stream_keys().contains(&key))
    };
    let idle_memory = (spec.order != Order::File && is_set("memory"))
        .then(|| Notice::new(Code::UnusedKey, message!("memory-needs-order")));
    if spec.order == Order::ByClass {
        return seeing_ahead(models, rows, spec.scale_on() != ScaleOn::FirstStage)
            .chain(idle_memory)
            .collect();
    }
    let keys = [
        ("classes_per_stage", spec.classes_per_stage.is_some()),
        (
            "scale_on: first_stage",
            spec.scale_on() == ScaleOn::FirstStage,
        ),
        ("replay", is_set("replay")),
        (
            "keep_learning",
            is_set("keep_learning") && spec.order != Order::File,
        ),
    ];
    (keys.into_iter().filter(|(_, is_given)| *is_given))
        .map(|(key, _)| Notice::new(Code::UnusedKey, message!("needs-by-class", key)))
        .chain(idle_memory)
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
