//! What is wrong with a key or a value, and what was probably meant.

use serde_json::{Map, Value};

use super::evaluation::EvaluationSpec;
use super::keys::{MODEL_KEYS, method_keys};
use super::yaml;
use crate::data::DataSpec;
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::words::{Message, message, names, suggest};

const SECTIONS: [&str; 2] = ["data", "evaluation"];

/// The kind of value that a key takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Name,
    Truth,
    TruthOrLine,
    Whole,
    Number,
    Character,
    Word,
    OneOf(&'static [&'static str]),
    List,
    Pair,
    Keys,
}

impl Wanted {
    fn in_words(self) -> Message {
        match self {
            Self::Name => message!("wanted-name"),
            Self::Truth => message!("wanted-truth"),
            Self::TruthOrLine => message!("wanted-truth-or-line"),
            Self::Whole => message!("wanted-whole"),
            Self::Number => message!("wanted-number"),
            Self::Character => message!("wanted-character"),
            Self::Word => message!("wanted-word"),
            Self::OneOf(words) => message!("wanted-one-of", names = names(words)),
            Self::List => message!("wanted-list"),
            Self::Pair => message!("wanted-pair"),
            Self::Keys => message!("wanted-keys"),
        }
    }
}

fn at(path: &[String], message: Message) -> Error {
    path.iter().rev().fold(Error::new(message), Error::under)
}

/// The innermost key of a path, past the positions in lists.
fn subject(path: &[String]) -> Message {
    match path.iter().rfind(|step| step.parse::<usize>().is_err()) {
        Some(key) => names([key]),
        None => message!("the-experiment"),
    }
}

fn method_of(path: &[String]) -> Option<&String> {
    (path.first()).filter(|first| method_keys().any(|key| key == *first))
}

/// Refuses the first key that is not `known`, whether or not it has a value.
pub fn check_keys(path: &[String], keys: &Map<String, Value>, known: &[&str]) -> Result<()> {
    let Some(position) = keys.keys().position(|key| !known.contains(&key.as_str())) else {
        return Ok(());
    };
    let entry = |position| keys.iter().nth(position).expect("it was just found");
    let (key, value) = entry(position);
    let is_beside_sections = path.len() <= 1 && path.iter().all(|step| SECTIONS.contains(&&**step));
    let message = if let Some(section) = section_of(key).filter(|_| is_beside_sections) {
        message!("key-belongs-under", key, section)
    } else if let Some(method) = method_of(path).filter(|_| MODEL_KEYS.contains(&&**key)) {
        message!("key-belongs-beside", key, method)
    } else if value.is_null() && position > 0 && key.parse::<f64>().is_ok() {
        // Between braces, the comma of `4,4` or `0,5` starts another key.
        let (owner, first) = entry(position - 1);
        message!(
            "comma-starts-key",
            owner,
            first = yaml::inline(first),
            second = key
        )
    } else {
        unknown_key(key, known)
    };
    Err(at(&[path, std::slice::from_ref(key)].concat(), message))
}

pub fn unknown_key<S: AsRef<str>>(key: &str, known: impl IntoIterator<Item = S>) -> Message {
    let hint = spaced(key).unwrap_or_else(|| suggest(key, known));
    message!("unknown-key", key = excerpt(key), hint)
}

/// YAML reads `epochs:5` as one word.
fn spaced(text: &str) -> Option<Message> {
    let (key, value) = text.split_once(':')?;
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    is_key.then(|| {
        message!(
            "space-after-colon",
            key = excerpt(key),
            value = excerpt(value)
        )
    })
}

/// The section that has this key.
fn section_of(key: &str) -> Option<&'static str> {
    let schemas = [
        schemars::schema_for!(DataSpec),
        schemars::schema_for!(EvaluationSpec),
    ];
    let has_key = |schema: &schemars::Schema| schema.as_value()["properties"].get(key).is_some();
    let mut sections = SECTIONS.into_iter().zip(schemas);
    sections.find_map(|(section, schema)| has_key(&schema).then_some(section))
}

pub fn unknown_word(path: &[String], word: &str, known: &[&str]) -> Error {
    let (key, hint) = (subject(path), suggest(word, known));
    at(
        path,
        message!("unknown-word", key, word = excerpt(word), hint),
    )
}

pub fn missing_key(path: &[String], missing: &str) -> Error {
    at(path, message!("missing-key", key = subject(path), missing))
}

/// With `is_lone_item`, the key would also take a list of what is `wanted`.
pub fn mismatch(path: &[String], found: &Value, wanted: Wanted, is_lone_item: bool) -> Error {
    let (key, kind) = (subject(path), wanted.in_words());
    let is_numeric = matches!(wanted, Wanted::Whole | Wanted::Number);
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    let problem = match found {
        Value::Array(_) if wanted != Wanted::Pair => message!("wanted-not-list", key, kind),
        Value::Array(_) | Value::Object(_) | Value::Null => message!("wanted", key, kind),
        Value::String(text) if is_numeric && is_number(text) => {
            message!("wanted-not-text", key, kind, found = excerpt(text))
        }
        _ => message!(
            "wanted-not-this",
            key,
            kind,
            found = excerpt(&yaml::inline(found))
        ),
    };
    let remedy = match found {
        Value::Array(_) if method_of(path).is_some() => Some(message!("sweep-several")),
        Value::Array(_) | Value::Object(_) if wanted == Wanted::Name => {
            Some(message!("quote-the-name"))
        }
        Value::String(text) if wanted == Wanted::Keys => spaced(text),
        Value::String(text) if text.contains(',') && text.split(',').all(is_number) => match wanted
        {
            Wanted::Number => Some(message!("use-decimal-point")),
            Wanted::Whole if !is_lone_item => Some(message!("drop-the-commas")),
            _ => Some(message!("use-brackets", items = excerpt(text))),
        },
        _ => None,
    };
    at(path, problem.with_remedy(remedy))
}
