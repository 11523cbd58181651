//! Keys that were written, but change nothing.

use serde_json::{Value, json};

use super::ModelPlan;
use super::evaluation::EvaluationSpec;
use crate::model::{Method, UnusedKey};
use crate::notice::{Code, Notice};
use crate::words::message;

pub fn notices(evaluation: &EvaluationSpec, models: &[ModelPlan]) -> Vec<Notice> {
    let mut notices = Vec::new();
    let holds_rows_back = |model: &ModelPlan| {
        model.search.is_some() || model.calibrate || model.method.patience().is_some()
    };
    if evaluation.validation_fraction != EvaluationSpec::default().validation_fraction
        && evaluation.specificity.is_none()
        && !models.iter().any(holds_rows_back)
    {
        notices.push(Notice::new(
            Code::UnusedKey,
            message!("unused-validation-fraction"),
        ));
    }
    for entry in models.chunk_by(|a, b| a.entry == b.entry) {
        let (model, problem) = (entry[0].entry_name.as_str(), &entry[0].problem);
        let methods = Vec::from_iter(entry.iter().flat_map(ModelPlan::methods));
        let mut unused = methods[0].unused_keys(problem);
        let mut warnings: Vec<Notice> = Vec::new();
        for method in &methods {
            // A key has an effect if it has one in any model of a sweep.
            let own = method.unused_keys(problem);
            unused.retain(|unused| own.iter().any(|own| own.key == unused.key));
            let new = method
                .warnings(problem)
                .into_iter()
                .filter(|own| !warnings.contains(own));
            warnings.extend(Vec::from_iter(new));
        }
        for UnusedKey { key, reason } in written(unused, &methods) {
            notices.push(Notice::new(
                Code::UnusedKey,
                message!("unused-key", model, key, reason),
            ));
        }
        let about_model = |own: Notice| {
            Notice::new(
                own.code,
                message!("about-model", model, warning = own.message),
            )
        };
        notices.extend(warnings.into_iter().map(about_model));
    }
    notices
}

/// Those of the keys, each once, that some method gives another value than the default. A saved
/// experiment lists defaults too, and should not be blamed for them.
fn written(unused: Vec<UnusedKey>, methods: &[&Method]) -> Vec<UnusedKey> {
    if unused.is_empty() {
        return unused;
    }
    let bare: Result<Method, _> = serde_json::from_value(json!({methods[0].key(): {}}));
    let defaults = bare.map(|method| method.keys()).unwrap_or_default();
    let all_keys = Vec::from_iter(methods.iter().map(|method| method.keys()));
    let is_written = |key: &String| {
        // A layer's keys are listed only if they were written.
        let differs = |own: &Value| !own.is_null() && Some(own) != defaults.get(key);
        all_keys
            .iter()
            .any(|keys| keys.get(key).is_none_or(differs))
    };
    let mut kept: Vec<UnusedKey> = Vec::new();
    for own in unused {
        if is_written(&own.key) && kept.iter().all(|other| other.key != own.key) {
            kept.push(own);
        }
    }
    kept
}
