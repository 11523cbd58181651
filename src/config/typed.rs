//! Plain values to typed settings, with serde's complaints put in a user's words.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::file::{ExperimentFile, MODEL_KEYS};
use crate::error::{Error, Result};
use crate::model::Method;
use crate::text;

const SECTIONS: [&str; 2] = ["data", "evaluation"];

pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|failure| {
        let steps = failure.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
            Segment::Unknown => None,
        });
        explain(&failure.inner().to_string(), steps.collect())
    })
}

/// Drops keys with no value, so that a bare key means its default.
pub fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(map) => {
            map.retain(|_, value| !value.is_null());
            map.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

pub fn unknown_key<S: AsRef<str>>(key: &str, known: impl IntoIterator<Item = S>) -> String {
    format!(
        "unknown key `{}`; {}",
        text::excerpt(key),
        text::suggest(key, known)
    )
}

fn explain(complaint: &str, mut path: Vec<String>) -> Error {
    let quoted: Vec<&str> = complaint.split('`').skip(1).step_by(2).collect();
    let key = path
        .iter()
        .rfind(|step| step.parse::<usize>().is_err())
        .map_or("the experiment".to_string(), |key| format!("`{key}`"));
    let method = path
        .first()
        .filter(|first| Method::KEYS.contains(&first.as_str()))
        .cloned();
    let message = match (
        complaint
            .split([' ', ':'])
            .take(2)
            .collect::<Vec<_>>()
            .as_slice(),
        &quoted[..],
    ) {
        (["unknown", "field"], [field, known @ ..]) => {
            if path.last().is_none_or(|last| last != field) {
                path.push(field.to_string());
            }
            match section_of(field)
                .filter(|_| path.len() == 1 || SECTIONS.contains(&&*path[0]) && path.len() == 2)
            {
                Some(section) => {
                    format!("unknown key `{field}` here; it belongs under `{section}`")
                }
                None => match method.filter(|_| MODEL_KEYS.contains(field)) {
                    Some(method) => format!(
                        "unknown key `{field}` here; it belongs beside `{method}`, not inside it"
                    ),
                    None => unknown_key(field, known),
                },
            }
        }
        (["unknown", "variant"], [word, known @ ..]) => format!(
            "{key} cannot be `{}`; {}",
            text::excerpt(word),
            text::suggest(word, known)
        ),
        (["missing", "field"], [field]) => format!("{key} needs the key `{field}`"),
        _ => match complaint.rsplit_once(", expected ") {
            Some((found, expected)) => {
                let remedy = match method.is_some() && found.ends_with("sequence") {
                    true => "; to try several values, list them under `sweep` or `tune`",
                    false => "",
                };
                format!(
                    "{key} must be {}{}{remedy}",
                    in_words(expected),
                    instead(found)
                )
            }
            None => format!("{key}: {complaint}"),
        },
    };
    path.into_iter()
        .rev()
        .fold(Error::new(message), Error::under)
}

/// The section that has this key.
fn section_of(key: &str) -> Option<&'static str> {
    let defaults = serde_json::json!(ExperimentFile::default());
    SECTIONS
        .into_iter()
        .find(|section| defaults[section].get(key).is_some())
}

fn in_words(expected: &str) -> &str {
    match expected {
        "usize" | "u64" => "a whole number, 0 or more",
        "f64" | "f32" => "a number",
        "a boolean" => "true or false",
        "a string" | "string or map" => "a word",
        "a sequence" => "a list, such as [1, 2]",
        "a map" => "keys with values",
        _ if expected.starts_with("struct") => "keys with values",
        _ if expected.contains("array") => "a list of two numbers",
        other => other,
    }
}

fn instead(found: &str) -> String {
    match found.split(['`', '"']).nth(1) {
        Some(value)
            if found.contains("string") && value.parse::<f64>().is_ok_and(f64::is_finite) =>
        {
            format!(
                ", not the text `{}`; write it with no quotes or leading zeros",
                text::excerpt(value)
            )
        }
        Some(value) if value.replace(',', ".").parse::<f64>().is_ok() && value.contains(',') => {
            format!(
                ", not `{}`; write it with a decimal point",
                text::excerpt(value)
            )
        }
        Some(value) => format!(", not `{}`", text::excerpt(value)),
        None if found.ends_with("sequence") => ", not a list".to_string(),
        None => String::new(),
    }
}
