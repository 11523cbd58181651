//! `--set KEY=VALUE`.

use serde_json::{Map, Value};

use super::datasets;
use super::keys::{DATASETS, SCHEME_KEYS, method_keys};
use super::yaml;
use crate::error::{Result, fail};
use crate::words::suggest;

/// Applies one assignment, and returns the path that it set.
pub fn apply(root: &mut Value, assignment: &str) -> Result<Vec<String>> {
    let Some((key, value)) = assignment
        .split_once('=')
        .filter(|(key, _)| !key.trim().is_empty())
    else {
        fail!("set-needs-value");
    };
    // Punctuation alone, as in `data.delimiter=,`, is not YAML but is plainly text.
    let value = match value.chars().count() {
        1 if !value.starts_with(|c: char| c.is_ascii_digit()) => value.into(),
        _ => yaml::parse(value).map_err(|error| error.without_place())?,
    };
    if let (Some(rest), Some(Value::Array(entries))) =
        (key.trim().strip_prefix("datasets."), root.get_mut(DATASETS))
    {
        let names: Vec<String> = entries.iter().map(datasets::label).collect();
        let Some((index, rest)) = find_entry(&names, rest) else {
            let wanted = rest.split('.').next().unwrap_or_default();
            if names.iter().any(|name| name == wanted) {
                fail!("set-needs-data-set-key", wanted);
            }
            fail!("no-such-data-set", wanted, hint = suggest(wanted, names));
        };
        let path = set_key(&mut entries[index], rest, value)?;
        return Ok([vec![DATASETS.to_string(), index.to_string()], path].concat());
    }
    let Some(rest) = key.trim().strip_prefix("models.") else {
        return set_key(root, key.trim(), value);
    };

    let Some(Value::Array(models)) = root.get_mut("models") else {
        fail!("set-no-models")
    };
    let (index, rest) = find_model(models, rest)?;
    let (model, path) = (&mut models[index], steps(rest));
    // A value given outright replaces a search over the same key.
    for search in ["sweep", "tune"] {
        if let (Some(Value::Object(keys)), Some((method, setting))) =
            (model.get_mut(search), rest.split_once('.'))
            && method_keys().any(|key| key == method)
        {
            keys.shift_remove(setting);
        }
    }
    set(model, &path, value)?;
    Ok(["models".to_string(), index.to_string()]
        .into_iter()
        .chain(path)
        .collect())
}

/// What is written for a dotted key, in which a model goes by its number from 1.
pub fn value_of<'a>(root: &'a Value, key: &str) -> Option<&'a Value> {
    let found = key.split('.').try_fold(root, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?.checked_sub(1)?),
        _ => value.get(step),
    });
    found.filter(|value| !value.is_null())
}

fn steps(key: &str) -> Vec<String> {
    let steps = key.split('.').filter(|step| !step.is_empty());
    steps.map(String::from).collect()
}

/// One way to split the rows replaces any other.
fn set_key(root: &mut Value, key: &str, value: Value) -> Result<Vec<String>> {
    let path = steps(key);
    if let ([section, scheme, ..], Some(Value::Object(evaluation))) =
        (&path[..], root.get_mut("evaluation"))
        && section == "evaluation"
        && SCHEME_KEYS.contains(&scheme.as_str())
    {
        evaluation.retain(|key, _| key == scheme || !SCHEME_KEYS.contains(&key.as_str()));
    }
    set(root, &path, value).map(|()| path)
}

/// Names may hold dots, so the longest name that fits wins. A number from 1 also serves.
fn find_entry<'a>(names: &[String], key: &'a str) -> Option<(usize, &'a str)> {
    let numbers: Vec<String> = (1..=names.len()).map(|number| number.to_string()).collect();
    [names, &numbers].into_iter().find_map(|labels| {
        let fitting = labels.iter().enumerate().filter_map(|(i, label)| {
            Some((i, key.strip_prefix(label.as_str())?.strip_prefix('.')?))
        });
        fitting.min_by_key(|(_, rest)| rest.len())
    })
}

fn find_model<'a>(models: &[Value], key: &'a str) -> Result<(usize, &'a str)> {
    let name = |model: &Value| match model.get("name") {
        Some(name) => yaml::inline(name),
        None => method_keys()
            .find(|&method| model.get(method).is_some())
            .unwrap_or("")
            .to_string(),
    };
    let names: Vec<String> = models.iter().map(name).collect();
    if let Some(found) = find_entry(&names, key) {
        return Ok(found);
    }
    let wanted = key.split('.').next().unwrap_or_default();
    if names.iter().any(|name| name == wanted) {
        fail!("set-needs-model-key", wanted);
    }
    fail!("no-such-model", wanted, hint = suggest(wanted, names));
}

/// A number in `path` picks an item of a list, counted from 1.
pub fn set(root: &mut Value, path: &[impl AsRef<str>], value: Value) -> Result<()> {
    crate::limits::EXPERIMENT_DEPTH.check(path.len())?;
    let (mut place, mut key) = (root, "");
    for (i, step) in path.iter().map(AsRef::as_ref).enumerate() {
        let number = |step: &str| step.parse::<usize>().ok();
        if step == "layers"
            && path
                .get(i + 1)
                .is_some_and(|next| number(next.as_ref()).is_some())
        {
            spell_out_hidden(place)?;
        }
        if place.is_null() {
            *place = Map::new().into();
        }
        place = match (place, number(step)) {
            (Value::Object(map), _) => map.entry(step).or_insert(Value::Null),
            (Value::Array(items), Some(number)) => {
                let count = items.len();
                match number.checked_sub(1).and_then(|index| items.get_mut(index)) {
                    Some(item) => item,
                    None => fail!("set-no-such-item", key, number, count),
                }
            }
            _ => fail!("set-no-keys", step),
        };
        key = step;
    }
    *place = value;
    Ok(())
}

/// Writes a network's `hidden` as the `layers` that it is short for, so that a layer can be given a key.
fn spell_out_hidden(network: &mut Value) -> Result<()> {
    if network["layers"].is_array() {
        return Ok(());
    }
    let widths = match network
        .as_object_mut()
        .and_then(|keys| keys.shift_remove("hidden"))
    {
        Some(Value::Array(widths)) => widths,
        Some(width @ Value::Number(_)) => vec![width],
        _ => fail!("set-needs-layers"),
    };
    network["layers"] = (widths.into_iter())
        .map(|units| serde_json::json!({"units": units}))
        .collect();
    Ok(())
}
