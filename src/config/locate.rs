//! From a value's path back to its line in the YAML text.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::yaml::Key;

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
        while let Some(key) = entries.next_key_seed(Key(|key: &str| self.0 == [key]))? {
            match self.0.split_first() {
                Some((step, rest)) if *step == key => entries.next_value_seed(Seek(rest))?,
                _ => drop(entries.next_value::<IgnoredAny>()?),
            }
        }
        Err(de::Error::custom(""))
    }
}

/// The place of the character that `error` blames, or else that of its key.
pub fn blamed(text: &str, error: &crate::Error) -> Option<(usize, usize)> {
    let (line, column) = locate(text, &error.key)?;
    let within = error.character.as_deref().and_then(|(value, position)| {
        let lines = text.lines().zip(1..).skip(line - 1).take(2);
        lines.into_iter().find_map(|(own, number)| {
            let skipped = if number == line {
                own.char_indices().nth(column - 1)?.0
            } else {
                0
            };
            let after_key = skipped
                + own[skipped..]
                    .find(':')
                    .filter(|_| number == line)
                    .unwrap_or(0);
            let start = after_key + own[after_key..].find(value.trim_end())?;
            Some((number, own[..start].chars().count() + position + 1))
        })
    });
    within.or(Some((line, column)))
}
