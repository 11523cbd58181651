//! The JSON Schema of the experiment file, derived from the settings' own types.

use serde_json::{Value, json};

use super::file::ExperimentFile;
use super::keys::{DATASETS, EVOLVE, PREDICTIONS, method_keys};
use super::outside::OutsideSpec;
use crate::model::Method;
use crate::model::evolve::EvolveSettings;
use crate::model::formula::RuleSpec;

/// The name under which experiment files expect the schema beside them.
pub const SCHEMA_FILE: &str = "hebblab.schema.json";

fn generator() -> schemars::SchemaGenerator {
    schemars::generate::SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .into_generator()
}

/// The schema of each method's settings, under its key.
pub(super) fn of_methods() -> Value {
    let methods = generator().root_schema_for::<Method>().to_value();
    let variants = methods["oneOf"].as_array().into_iter().flatten();
    let settings = |(key, variant): (&&str, &Value)| {
        let mut settings = variant["properties"][key].clone();
        (settings["type"], settings["description"]) =
            (json!(["object", "null"]), variant["description"].clone());
        // The networks share one type, whose defaults follow from the method.
        let bare: Method =
            serde_json::from_value(json!({*key: {}})).expect("every key has a default");
        for (key, default) in bare.keys() {
            let property = &mut settings["properties"][key];
            if property.is_null() {
                *property =
                    json!({"type": "number", "description": "A constant of the default rule."});
            }
            property["default"] = default;
        }
        if bare.learns_without_labels() {
            settings["additionalProperties"] =
                json!({"type": "number", "description": "A constant of a rule."});
        }
        (key.to_string(), settings)
    };
    Method::KEYS.iter().zip(variants).map(settings).collect()
}

pub fn schema() -> String {
    format!("{:#}\n", as_value())
}

pub(super) fn as_value() -> Value {
    let (mut generator, methods) = (generator(), of_methods());
    let mut root = generator.root_schema_for::<ExperimentFile>().to_value();
    root["title"] = json!("hebblab experiment");
    root["required"] = json!(["models"]);
    root["properties"][DATASETS] = datasets(&root["properties"]);
    root["oneOf"] = json!([
        {"required": ["data"], "properties": {"data": {"type": "object", "required": ["source"]}}},
        {"required": [DATASETS], "properties": {DATASETS: {"not": {"type": "null"}}}},
    ]);

    let mut entry = root["properties"]["models"]["items"].take();
    for key in Method::KEYS {
        entry["properties"][key] = methods[key].clone();
    }
    let mut evolve = generator.subschema_for::<EvolveSettings>().to_value();
    evolve["type"] = json!(["object", "null"]);
    entry["properties"][EVOLVE] = evolve;
    entry["properties"][PREDICTIONS] = generator.subschema_for::<OutsideSpec>().to_value();
    root["properties"]["rules"]["additionalProperties"] =
        json!({"anyOf": [generator.subschema_for::<RuleSpec>(), {"type": "string"}]});
    entry["additionalProperties"] = json!(false);
    entry["oneOf"] = method_keys()
        .map(|key| json!({"required": [key]}))
        .collect();
    root["properties"]["models"]["items"] = json!({"anyOf": [entry, {"enum": Vec::from_iter(method_keys().filter(|&key| key != PREDICTIONS))}]});
    allow_single_items(&mut root);
    allow_bare_keys(&mut root);
    root
}

/// An entry is a source, or the keys of `data` with a name and an evaluation of its own.
fn datasets(keys: &Value) -> Value {
    let mut block = json!({
        "type": "object",
        "properties": keys["data"]["properties"],
        "required": ["source"],
        "additionalProperties": false,
    });
    block["properties"]["name"] = keys["name"].clone();
    block["properties"]["evaluation"] = keys["evaluation"].clone();
    let entry = json!([block, {"type": "string"}]);
    json!({
        "description": "A study: data sets, patterns such as tables/*.csv, or blocks like `data`.",
        "anyOf": [{"type": "array", "items": {"anyOf": entry}, "minItems": 1}, entry[0], entry[1]],
    })
}

/// Wherever a list has a default, one item may stand for it.
fn allow_single_items(schema: &mut Value) {
    let Value::Object(keys) = schema else {
        return schema
            .as_array_mut()
            .into_iter()
            .flatten()
            .for_each(allow_single_items);
    };
    keys.values_mut().for_each(allow_single_items);
    if keys.get("type").is_some_and(|kind| kind == "array") && keys["items"].get("anyOf").is_none()
    {
        let item = keys.shift_remove("items").unwrap_or_default();
        keys.shift_remove("type");
        keys.insert(
            "anyOf".to_string(),
            json!([{"type": "array", "items": item}, item]),
        );
    }
}

/// A key with no value means its default, unless it is required.
fn allow_bare_keys(schema: &mut Value) {
    let required = schema
        .get("required")
        .and_then(Value::as_array)
        .cloned()
        .unwrap_or_default();
    if let Some(Value::Object(keys)) = schema.get_mut("properties") {
        let optional = keys
            .iter_mut()
            .filter(|(key, _)| !required.contains(&json!(key)));
        optional.for_each(|(_, value)| allow_null(value));
    }
    match schema {
        Value::Object(keys) => keys.values_mut().for_each(allow_bare_keys),
        Value::Array(items) => items.iter_mut().for_each(allow_bare_keys),
        _ => {}
    }
}

fn allow_null(schema: &mut Value) {
    let choices = [
        ("type", json!("null")),
        ("enum", Value::Null),
        ("anyOf", json!({"type": "null"})),
        ("oneOf", json!({"type": "null"})),
    ];
    for (keyword, nothing) in choices {
        match schema.get_mut(keyword) {
            Some(Value::Array(allowed)) if allowed.contains(&nothing) => {}
            Some(Value::Array(allowed)) => allowed.push(nothing),
            Some(only) => *only = json!([only.take(), nothing]),
            None => {}
        }
    }
}
