//! YAML text to plain values, and back.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::limits;
use crate::words::{Message, message};

pub fn parse(text: &str) -> Result<Value> {
    limits::EXPERIMENT_BYTES.check(text.len())?;
    check_brackets(text)?;
    let plain = Plain {
        depth: 0,
        values: &Cell::new(0),
        objection: &Cell::new(None),
    };
    let reader = serde_yaml::Deserializer::from_str(text);
    plain.deserialize(reader).map_err(|cause| {
        let error = (plain.objection.take()).map_or_else(|| syntax_error(text, &cause), Error::new);
        match cause.location() {
            Some(place) => error.at(place.line(), place.column()),
            None => error,
        }
    })
}

/// The YAML scanner takes quadratic time over open brackets, before any depth limit can act.
fn check_brackets(text: &str) -> Result<()> {
    let mut depth = 0usize;
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => continue,
        }
        limits::EXPERIMENT_DEPTH.check(depth / 8)?;
    }
    Ok(())
}

/// serde_yaml's errors have no kinds, so their own text is all there is to go by.
fn syntax_error(text: &str, cause: &serde_yaml::Error) -> Error {
    let said = cause.to_string();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
    let Some(place) = cause.location() else {
        return match () {
            _ if says(&["repetition limit"]) => Error::new(message!("yaml-aliases")),
            _ if says(&["more than one document"]) => second_document(text),
            _ => Error::from_cause(said),
        };
    };
    let line = text.lines().nth(place.line() - 1).unwrap_or_default();
    let hint = match () {
        _ if line.trim_start_matches(' ').starts_with('\t') => Some(message!("yaml-tabs")),
        _ if text.contains(":\u{a0}") || line.starts_with('\u{a0}') => {
            Some(message!("yaml-no-break-spaces"))
        }
        _ if line.starts_with("```") => Some(message!("yaml-fences")),
        _ if says(&["mapping values"]) => Some(message!("yaml-indentation-or-colon")),
        _ if says(&["unknown escape", "hexdecimal"]) => Some(message!("yaml-backslashes")),
        _ if says(&["did not find", "could not find"]) => {
            Some(message!("yaml-indentation-or-brackets"))
        }
        _ => None,
    };
    let place = format!(" at line {} column {}", place.line(), place.column());
    Error::from_cause(said.replacen(&place, "", 1)).with_remedy(hint)
}

fn second_document(text: &str) -> Error {
    let is_preamble = |line: &str| line.trim().is_empty() || line.starts_with(['#', '%']);
    let lines = text.lines().zip(1..);
    let mut body = lines.skip_while(|(line, _)| is_preamble(line)).skip(1);
    let error = Error::new(message!("yaml-second-document"));
    match body.find(|(line, _)| line.starts_with("---")) {
        Some((_, number)) => error.at(number, 1),
        None => error,
    }
}

/// Builds a value, refusing repeated keys and anything too large once aliases are expanded.
#[derive(Clone, Copy)]
struct Plain<'a> {
    depth: usize,
    values: &'a Cell<usize>,
    /// Why it stopped. serde_yaml would keep only the text of an error, and adds the place.
    objection: &'a Cell<Option<Message>>,
}

impl Plain<'_> {
    fn object<E: de::Error>(self, objection: Message) -> E {
        self.objection.set(Some(objection));
        E::custom("")
    }

    fn count<E: de::Error>(self, size: usize) -> Result<(), E> {
        self.values.set(self.values.get() + size);
        limits::EXPERIMENT_VALUES
            .check(self.values.get())
            .and(limits::EXPERIMENT_DEPTH.check(self.depth))
            .map_err(|error| self.object(error.message))
    }

    fn deeper(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

impl<'de> DeserializeSeed<'de> for Plain<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.count(1)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Plain<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a plain value, list or mapping")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        match value {
            _ if !value.is_finite() => Err(self.object(message!("yaml-not-finite"))),
            // So that `rows: 1e6` is a whole number.
            _ if value.fract() == 0.0 && value.abs() < 1e15 => Ok((value as i64).into()),
            _ => Ok(value.into()),
        }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Value, E> {
        self.count(value.len() / 64).map(|()| value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self.deeper()).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        loop {
            let is_repeated = |key: &str| {
                let objection = map
                    .contains_key(key)
                    .then(|| message!("yaml-key-twice", key));
                objection.is_some_and(|objection| self.objection.replace(Some(objection)).is_none())
            };
            let Some(key) = entries.next_key_seed(Key(is_repeated))? else {
                return merged(map).ok_or_else(|| self.object(message!("yaml-merge")));
            };
            self.count(key.len() / 64)?;
            map.insert(key, entries.next_value_seed(self.deeper())?);
        }
    }
}

/// Applies YAML's `<<: *anchor`, under which a mapping's own keys win.
fn merged(mut map: Map<String, Value>) -> Option<Value> {
    let bases = match map.shift_remove("<<") {
        Some(Value::Array(bases)) => bases,
        base => Vec::from_iter(base),
    };
    for base in bases {
        let Value::Object(base) = base else {
            return None;
        };
        for (key, value) in base {
            map.entry(key).or_insert(value);
        }
    }
    Some(map.into())
}

/// Reads a key, and fails right there if the function says so, so that the error has its line.
pub struct Key<F>(pub F);

impl<'de, F: Fn(&str) -> bool> DeserializeSeed<'de> for Key<F> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<F: Fn(&str) -> bool> Visitor<'_> for Key<F> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        match self.0(key) {
            true => Err(E::custom("")),
            false => Ok(key.to_string()),
        }
    }
}

pub fn value_at<'a>(root: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    })
}

pub fn to_text(value: &Value) -> String {
    serde_yaml::to_string(value).expect("plain values have a YAML form")
}

/// Text as a YAML scalar that reads back the same, in a list too.
pub fn quote(text: &str) -> String {
    let is_plain = text
        .chars()
        .all(|c| c.is_alphanumeric() || "_-./ ".contains(c))
        && parse(text).is_ok_and(|value| value == text);
    if is_plain {
        text.to_string()
    } else {
        Value::from(text).to_string()
    }
}

/// A value as YAML on one line.
pub fn flow(value: &Value) -> String {
    let listed = |parts: Vec<String>| parts.join(", ");
    let entry = |(key, value): (&String, _)| format!("{}: {}", quote(key), flow(value));
    match value {
        Value::String(text) => quote(text),
        Value::Array(items) => format!("[{}]", listed(items.iter().map(flow).collect())),
        Value::Object(keys) => format!("{{{}}}", listed(keys.iter().map(entry).collect())),
        other => other.to_string(),
    }
}

/// A value on one line, with text as it is.
pub fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(inline).collect::<Vec<_>>().join(", ")
        ),
        other => other.to_string(),
    }
}

/// An experiment's description or name, without validating the rest.
pub fn description(text: &str) -> Option<String> {
    let value = parse(text).ok()?;
    value.get("models")?;
    Some(
        value
            .get("description")
            .or(value.get("name"))
            .map(inline)
            .unwrap_or_default()
            .trim()
            .to_string(),
    )
}

/// An experiment as `(dotted key, value)` pairs, with models under their names.
pub fn flatten(text: &str) -> Vec<(String, String)> {
    fn walk(path: String, value: &Value, pairs: &mut Vec<(String, String)>) {
        let below = |key: &str| {
            if path.is_empty() {
                key.to_string()
            } else {
                format!("{path}.{key}")
            }
        };
        match value {
            Value::Object(map) if !map.is_empty() => map
                .iter()
                .for_each(|(key, value)| walk(below(key), value, pairs)),
            Value::Array(models) if path == "models" || path == "datasets" => models
                .iter()
                .for_each(|model| walk(inline(&model["name"]), model, pairs)),
            _ => pairs.push((path, inline(value))),
        }
    }
    let mut pairs = Vec::new();
    walk(String::new(), &parse(text).unwrap_or_default(), &mut pairs);
    pairs
}
