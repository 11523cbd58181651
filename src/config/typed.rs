//! Plain values to typed settings. A mistake keeps its place, and a known key with no value means
//! its default.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_json::{Map, Value};

use super::mistakes::{self, Wanted};
use crate::data::lists::ONE_OR_MANY;
use crate::error::{Error, Result};

/// `path` is where `value` stands, as far as its errors should say.
pub fn read<T: DeserializeOwned>(value: &Value, path: &[&str]) -> Result<T> {
    let reader = Reader {
        value,
        path: path.iter().map(|step| step.to_string()).collect(),
        is_lone_item: false,
    };
    T::deserialize(reader.clone()).map_err(|fault| reader.explain(fault, Wanted::Keys))
}

#[derive(Debug)]
enum Fault {
    /// The value is of the wrong kind; the reader that holds it knows what was wanted.
    Mismatch,
    MissingKey(&'static str),
    Explained(Box<Error>),
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Mismatch
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Explained(Box::new(error))
    }
}

#[derive(Clone)]
struct Reader<'a> {
    value: &'a Value,
    path: Vec<String>,
    /// It stands where a list could.
    is_lone_item: bool,
}

type Outcome<'de, V> = Result<<V as Visitor<'de>>::Value, Fault>;

impl<'a> Reader<'a> {
    fn below(&self, step: impl ToString, value: &'a Value) -> Self {
        Self {
            value,
            path: [&self.path[..], &[step.to_string()]].concat(),
            is_lone_item: false,
        }
    }

    fn explain(&self, fault: Fault, wanted: Wanted) -> Error {
        match fault {
            Fault::Explained(error) => *error,
            Fault::MissingKey(key) => mistakes::missing_key(&self.path, key),
            Fault::Mismatch => {
                mistakes::mismatch(&self.path, self.value, wanted, self.is_lone_item)
            }
        }
    }

    fn wanting<T>(&self, wanted: Wanted, outcome: Result<T, Fault>) -> Result<T, Fault> {
        outcome.map_err(|fault| self.explain(fault, wanted).into())
    }

    fn visit<V: Visitor<'a>>(&self, wanted: Wanted, visitor: V) -> Outcome<'a, V> {
        let outcome = match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::String(text) => visitor.visit_str(text),
            Value::Number(number) => number.deserialize_any(visitor).map_err(|_| Fault::Mismatch),
            Value::Array(items) => {
                let items = items
                    .iter()
                    .enumerate()
                    .map(|(i, item)| self.below(i, item));
                SeqDeserializer::new(items.collect::<Vec<_>>().into_iter()).deserialize_any(visitor)
            }
            Value::Object(keys) => visitor.visit_map(self.entries(keys, |_| true)),
        };
        self.wanting(wanted, outcome)
    }

    fn entries(&self, keys: &'a Map<String, Value>, keep: fn(&Value) -> bool) -> Entries<'a> {
        let kept = keys.iter().filter(|(_, value)| keep(value));
        let entries = kept.map(|(key, value)| (key.as_str(), self.below(key, value)));
        MapDeserializer::new(entries.collect::<Vec<_>>().into_iter())
    }
}

type Entries<'a> = MapDeserializer<'a, std::vec::IntoIter<(&'a str, Reader<'a>)>, Fault>;

impl<'a> IntoDeserializer<'a, Fault> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! wanting {
    ($($wanted:ident: $($method:ident)+,)+) => {$($(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
            self.visit(Wanted::$wanted, visitor)
        }
    )+)+};
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Fault;

    wanting! {
        Name: deserialize_any,
        Truth: deserialize_bool,
        Whole: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64,
        Number: deserialize_f32 deserialize_f64,
        Character: deserialize_char,
        Word: deserialize_str deserialize_string,
        List: deserialize_seq,
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        match self.value {
            Value::Null => visitor.visit_none(),
            _ => self.wanting(Wanted::Name, visitor.visit_some(self.clone())),
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Outcome<'a, V> {
        self.visit(Wanted::Pair, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Outcome<'a, V> {
        match self.value {
            Value::Null => {
                visitor.visit_map(MapDeserializer::new(Vec::<((), ())>::new().into_iter()))
            }
            _ => self.visit(Wanted::Keys, visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<'a, V> {
        match self.value {
            _ if name == "TruthOrLine" => self.wanting(
                Wanted::TruthOrLine,
                visitor.visit_newtype_struct(self.clone()),
            ),
            _ if name != ONE_OR_MANY => visitor.visit_newtype_struct(self),
            Value::Array(_) => self.visit(Wanted::List, visitor),
            value => {
                let item = (!value.is_null()).then(|| Self {
                    is_lone_item: true,
                    ..self.clone()
                });
                self.wanting(
                    Wanted::Name,
                    visitor.visit_seq(SeqDeserializer::new(item.into_iter())),
                )
            }
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Outcome<'a, V> {
        let Value::Object(keys) = self.value else {
            return self.wanting(Wanted::Keys, Err(Fault::Mismatch));
        };
        mistakes::check_keys(&self.path, keys, known)?;
        self.wanting(
            Wanted::Keys,
            visitor.visit_map(self.entries(keys, |value| !value.is_null())),
        )
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Outcome<'a, V> {
        let outcome = match self.value {
            Value::String(word) if known.contains(&word.as_str()) => {
                visitor.visit_enum(word.as_str().into_deserializer())
            }
            Value::String(word) => Err(mistakes::unknown_word(&self.path, word, known).into()),
            Value::Object(keys) if keys.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(keys, |_| true)))
            }
            _ => Err(Fault::Mismatch),
        };
        self.wanting(Wanted::OneOf(known), outcome)
    }
}
