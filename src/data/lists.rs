//! Settings in which one item may stand for a list.

use std::marker::PhantomData;

use serde::de::{DeserializeOwned, Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// The reader of experiments knows this name, and hands over a list itself, so that a mistake in
/// an item keeps its place.
pub const ONE_OR_MANY: &str = "OneOrMany";

/// Reads `x` as `[x]`.
pub fn one_or_many<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_newtype_struct(ONE_OR_MANY, Items(PhantomData))
}

struct Items<T>(PhantomData<T>);

impl<'de, T: DeserializeOwned> Visitor<'de> for Items<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an item or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect()
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Vec<T>, D::Error> {
        let list = match Value::deserialize(inner)? {
            list @ Value::Array(_) => list,
            item => Value::Array(vec![item]),
        };
        serde_json::from_value(list).map_err(D::Error::custom)
    }
}

/// The same for a key that may be absent.
pub fn optional_one_or_many<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<Vec<T>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent, bound = "T: DeserializeOwned")]
    struct List<T>(#[serde(deserialize_with = "one_or_many")] Vec<T>);

    Ok(Option::<List<T>>::deserialize(deserializer)?.map(|list| list.0))
}
