//! YAML text to plain values, and from a value's path back to its line.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::limits;

pub fn parse(text: &str) -> Result<Value> {
    limits::EXPERIMENT_BYTES.check(text.len())?;
    check_brackets(text)?;
    let plain = Plain {
        depth: 0,
        values: &Cell::new(0),
    };
    plain
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .map_err(|cause| syntax_error(text, &cause))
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

fn syntax_error(text: &str, cause: &serde_yaml::Error) -> Error {
    let Some(place) = cause.location() else {
        return match cause.to_string() {
            message if message.contains("repetition limit") => Error::new(
                "its aliases are past the limit of 100 expansions for each item in the file",
            ),
            message if message.contains("more than one document") => second_document(text),
            message => Error::new(message),
        };
    };
    let message = cause.to_string().replacen(
        &format!(" at line {} column {}", place.line(), place.column()),
        "",
        1,
    );
    // The line says where; serde_yaml's path to a deep value would only bury the limit.
    let message = message
        .find("this is past")
        .map_or(&*message, |start| &message[start..]);
    let line = text.lines().nth(place.line() - 1).unwrap_or_default();
    let hint = match message {
        _ if line.trim_start_matches(' ').starts_with('\t') => "; indent with spaces, not tabs",
        _ if text.contains(":\u{a0}") || line.starts_with('\u{a0}') => {
            "; replace the no-break spaces with plain ones"
        }
        _ if line.starts_with("```") => "; remove the ``` lines",
        message if message.contains("mapping values") => {
            "; check the indentation, and quote text that holds `: `"
        }
        message if message.contains("unknown escape") || message.contains("hexdecimal") => {
            "; put a path with backslashes in single quotes"
        }
        message if message.contains("did not find") || message.contains("could not find") => {
            "; check the indentation and the brackets"
        }
        _ => "",
    };
    Error::new(format!("{message}{hint}")).at(place.line(), place.column())
}

fn second_document(text: &str) -> Error {
    let is_preamble = |line: &str| line.trim().is_empty() || line.starts_with(['#', '%']);
    let lines = text.lines().zip(1..);
    let mut body = lines.skip_while(|(line, _)| is_preamble(line)).skip(1);
    let error = Error::new("a file holds one experiment; remove the `---` that starts another");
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
}

impl Plain<'_> {
    fn count<E: de::Error>(self, size: usize) -> Result<(), E> {
        self.values.set(self.values.get() + size);
        limits::EXPERIMENT_VALUES
            .check(self.values.get())
            .and(limits::EXPERIMENT_DEPTH.check(self.depth))
            .map_err(E::custom)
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
            _ if !value.is_finite() => Err(E::custom("a number must be finite")),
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
            let repeated = |key: &str| {
                map.contains_key(key)
                    .then(|| format!("the key `{key}` is given twice; keep one"))
            };
            let Some(key) = entries.next_key_seed(Key(repeated))? else {
                return merged(map).map(Value::from);
            };
            self.count(key.len() / 64)?;
            map.insert(key, entries.next_value_seed(self.deeper())?);
        }
    }
}

/// Applies YAML's `<<: *anchor`, under which a mapping's own keys win.
fn merged<E: de::Error>(mut map: Map<String, Value>) -> Result<Map<String, Value>, E> {
    let bases = match map.shift_remove("<<") {
        Some(Value::Array(bases)) => bases,
        base => Vec::from_iter(base),
    };
    for base in bases {
        let Value::Object(base) = base else {
            return Err(E::custom(
                "`<<` needs keys with values, as in `<<: *anchor`",
            ));
        };
        for (key, value) in base {
            map.entry(key).or_insert(value);
        }
    }
    Ok(map)
}

/// Reads a key, and fails right there if the function objects, so that the error has its line.
struct Key<F>(F);

impl<'de, F: Fn(&str) -> Option<String>> DeserializeSeed<'de> for Key<F> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<F: Fn(&str) -> Option<String>> Visitor<'_> for Key<F> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        self.0(key).map_or_else(
            || Ok(key.to_string()),
            |objection| Err(E::custom(objection)),
        )
    }
}

pub fn value_at<'a>(root: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    })
}

/// The line and column of the key or list item at `path`, or else of the nearest one around it.
/// serde_yaml gives positions only with errors, so this walks there and fails on purpose.
pub fn locate(text: &str, path: &[String]) -> Option<(usize, usize)> {
    let place = Seek(path)
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .err()?
        .location()?;
    Some((place.line(), place.column()))
}

struct Seek<'a>(&'a [String]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("to stop here")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let Some(index) = self.0.first().and_then(|step| step.parse().ok()) {
            (0..index).try_for_each(|_: usize| items.next_element::<IgnoredAny>().map(drop))?;
            items.next_element_seed(Seek(&self.0[1..]))?;
        }
        Err(de::Error::custom(""))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) =
            entries.next_key_seed(Key(|key: &str| (self.0 == [key]).then(String::new)))?
        {
            match self.0.split_first() {
                Some((step, rest)) if *step == key => entries.next_value_seed(Seek(rest))?,
                _ => drop(entries.next_value::<IgnoredAny>()?),
            }
        }
        Err(de::Error::custom(""))
    }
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

/// A value on one line.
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
            Value::Array(models) if path == "models" => models
                .iter()
                .for_each(|model| walk(inline(&model["name"]), model, pairs)),
            _ => pairs.push((path, inline(value))),
        }
    }
    let mut pairs = Vec::new();
    walk(String::new(), &parse(text).unwrap_or_default(), &mut pairs);
    pairs
}
