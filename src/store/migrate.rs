//! Turns the files of format 1 into the current format, as plain values, before they are parsed.
//! No other module knows an old format, and no file is rewritten because it was opened.
//!
//! | After a change to | Add a step to |
//! |---|---|
//! | The default of a key of `data` or `evaluation` | [`OLD_DEFAULTS`] |
//! | A method's keys or defaults | [`method`] |
//! | `run.json` or a fit's file | [`run`] or [`fit`] |
//! | A model's encoder or tensors | [`model`] |

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::config;
use crate::error::{Error, Result, fail};
use crate::model::{Decision, Tensors};
use crate::notice::{Code, Notice};
use crate::words::{Message, message};

/// The format in which runs, studies and models are saved.
pub const FORMAT: u64 = 2;

/// The keys whose default changed, each with the value that restores the old behaviour. A run that
/// is resumed keeps these values.
const OLD_DEFAULTS: [(&str, &str); 4] = [
    ("data.literal", "true"),
    ("data.scale", "plain"),
    ("data.scale_on", "train"),
    ("evaluation.related", "none"),
];

/// A method's settings, both in an experiment and in a model file.
fn method(key: &str, settings: &mut Value) {
    match key {
        "evolve" => method("mlp", &mut settings["mlp"]),
        "mlp" => {
            fill(settings, "schedule", "constant");
            fill(settings, "feedback", "backprop");
            fill(settings, "centre", false);
        }
        "hebbnet" if !settings["preset"].is_null() => {
            fill(settings, "third_layer", false);
            if settings["mirror"] == true {
                fill(settings, "shift", 0);
            }
        }
        _ => {}
    }
}

/// `run.json`.
pub fn run(header: &mut Value) {
    experiment(header);
    // Only release 28b7b97 lacks `ranking`.
    if header["ranking"].is_null() {
        let is_regression = header["data"]["task"] == "regression";
        header["ranking"] = json!(if is_regression { "r2" } else { "accuracy" });
        header["notices"] = json!(notices_from_warnings(header));
    }
    fill(header, "noise", json!([]));
    fill(header, "importance", false);
    fill(header, "related", json!([]));
    header["format_1_verdicts"] = json!(true);
    let scheme = Message::verbatim(header["scheme"].as_str().unwrap_or_default());
    fill(header, "scheme_name", json!(scheme));
    for model in objects(&mut header["models"]) {
        model["uses_delta_rule"] = json!(model["caveat"].is_string());
        model["has_generations"] = json!(model["method"] == "evolve");
        model["is_baseline"] = json!(model["method"] == "majority");
        model["has_cell_size"] = json!(model["method"] == "mcells" || model["method"] == "tiles");
    }
}

/// `study.json`. Each of its data sets is a [`run`].
pub fn study(header: &mut Value) {
    experiment(header);
}

/// A file of `fits/`.
pub fn fit(fit: &mut Value) {
    fill(fit, "version", "0.1.0");
    if let Some(words) = fit["message"].as_str() {
        let cause = json!(Message::verbatim(words));
        fill(fit, "cause", cause);
    }
}

/// A model file's metadata, whose values are JSON as text, and its tensors.
pub fn model(metadata: &mut BTreeMap<String, String>, tensors: &mut Tensors) -> Result<()> {
    let parse = |key: &str| match metadata.get(key) {
        Some(text) => (serde_json::from_str(text).map(Value::Object)).map_err(Error::from_cause),
        None => Ok(json!({})),
    };
    let (mut settings, mut encoder) = (parse("method")?, parse("encoder")?);
    let decision = match metadata.contains_key("decision") {
        true => parse("decision")?,
        false => json!(Decision::default()),
    };
    check_checksum(metadata, &decision, tensors)?;

    methods(&mut settings);
    fill(&mut encoder, "not_missing", json!([]));
    fill(&mut encoder, "reading", json!({}));
    if let Some(normalization) = encoder.get_mut("normalization") {
        fill(normalization, "shares", json!([]));
        fill(normalization, "has_gaps", true);
    }
    number_layers_together(tensors);

    let parts = [
        ("method", settings),
        ("encoder", encoder),
        ("decision", decision),
    ];
    metadata.extend(parts.map(|(key, value)| (key.to_string(), value.to_string())));
    Ok(())
}

/// A `cnn` numbered its `filters` and its dense `layers` apart, each from 0.
fn number_layers_together(tensors: &mut Tensors) {
    let is_filter = |name: &&String| name.starts_with("filters.") && name.ends_with(".weight");
    let filters = tensors.0.keys().filter(is_filter).count();
    let renamed = |name: &str| {
        let [kind, index, part] = Vec::from_iter(name.splitn(3, '.'))[..] else {
            return None;
        };
        let first = match kind {
            "filters" => 0,
            "layers" => filters,
            _ => return None,
        };
        let index = index.parse::<usize>().ok()?.checked_add(first)?;
        Some(format!("layers.{index}.{part}"))
    };
    let all = std::mem::take(&mut tensors.0).into_iter();
    tensors.0 = all
        .map(|(name, tensor)| (renamed(&name).unwrap_or(name), tensor))
        .collect();
}

/// In format 1, a decision counted only if it changed answers, and a tensor's shape did not count.
fn check_checksum(
    metadata: &BTreeMap<String, String>,
    decision: &Value,
    tensors: &Tensors,
) -> Result<()> {
    let decides = !decision["calibration"].is_null() || !decision["threshold"].is_null();
    let keys = ["method", "encoder"]
        .into_iter()
        .chain(decides.then_some("decision"));
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    (keys.filter_map(|key| metadata.get(key))).for_each(|text| hash.update(text.as_bytes()));
    for (name, (_, _, bytes)) in &tensors.0 {
        hash.update(name.as_bytes());
        hash.update(bytes);
    }
    match metadata.get("checksum") {
        Some(saved) if *saved != format!("{:016x}", hash.digest()) => fail!("model-checksum"),
        _ => Ok(()),
    }
}

/// Writes the old defaults into a header's experiment, and lists them in its `old_defaults`.
fn experiment(header: &mut Value) {
    header["old_defaults"] = json!([]);
    let saved = config::parse_yaml(header["experiment"].as_str().unwrap_or_default());
    let Some(saved) = saved.ok().filter(|saved| saved["models"].is_array()) else {
        return;
    };
    let (mut root, mut kept) = (saved.clone(), Vec::new());
    for (key, old) in OLD_DEFAULTS {
        let written = config::value_of(&saved, key).filter(|value| *value != "auto");
        let assignment = format!("{key}={}", written.map_or(old.into(), Value::to_string));
        kept.extend(config::assign(&mut root, &assignment).map(|_| assignment));
    }
    for (entry, number) in objects(&mut root["models"]).zip(1..) {
        methods(entry);
        for (method, settings) in entry.as_object().into_iter().flatten() {
            let before = &saved["models"][number - 1][method];
            let keys = settings.as_object().into_iter().flatten();
            let added = keys.filter(|(key, _)| before.get(key).is_none());
            kept.extend(
                added.map(|(key, value)| format!("models.{number}.{method}.{key}={value}")),
            );
        }
    }
    header["experiment"] = json!(config::to_yaml(&root));
    header["old_defaults"] = json!(kept);
}

fn methods(entry: &mut Value) {
    let keys = entry.as_object_mut().into_iter().flatten();
    for (key, settings) in keys.filter(|(_, settings)| settings.is_object()) {
        method(key, settings);
    }
}

/// Release 28b7b97 saved warnings as sentences alone, and did not save which group a row was in.
fn notices_from_warnings(header: &Value) -> Vec<Notice> {
    let keys = config::flatten(header["experiment"].as_str().unwrap_or_default());
    let lost_groups = (keys.iter().any(|(key, _)| key == "evaluation.group"))
        .then(|| Notice::new(Code::Other, message!("groups-not-recorded")).undermining());
    let warnings = header["warnings"].as_array().into_iter().flatten();
    let uncoded = (warnings.filter_map(Value::as_str))
        .map(|words| Notice::new(Code::Other, Message::verbatim(words)));
    lost_groups.into_iter().chain(uncoded).collect()
}

/// Gives a key a value unless it has one. What is not a mapping is left for the parser to refuse.
fn fill(object: &mut Value, key: &str, value: impl Into<Value>) {
    if object.is_object() && object[key].is_null() {
        object[key] = value.into();
    }
}

fn objects(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    (list.as_array_mut().into_iter().flatten()).filter(|item| item.is_object())
}
