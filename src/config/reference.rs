//! What the schema says of a key, for the editor, the controls and the manual.

use std::sync::LazyLock;

use serde_json::Value;

use super::yaml;
use crate::words;

static SCHEMA: LazyLock<Value> = LazyLock::new(super::schema::as_value);

/// A schema with its alternatives and, for a list, those of its items.
fn alternatives(schema: &'static Value) -> Vec<&'static Value> {
    let listed = ["anyOf", "oneOf", "allOf"].map(|keyword| schema[keyword].as_array());
    let inner = listed.into_iter().flatten().flatten();
    [schema]
        .into_iter()
        .chain(inner.chain(schema.get("items")).flat_map(alternatives))
        .collect()
}

/// The schemas of the value under these keys. Lists are passed through.
fn schemas(path: &[String]) -> Vec<&'static Value> {
    path.iter().fold(alternatives(&SCHEMA), |outer, key| {
        let child = |own: &'static Value| {
            let named_by_user = Some(&own["additionalProperties"]).filter(|own| own.is_object());
            own["properties"].get(key).or(named_by_user)
        };
        let children = outer.into_iter().filter_map(child);
        children.flat_map(alternatives).collect()
    })
}

#[derive(Clone)]
pub struct Setting {
    /// The key around it, which is empty at the top of the file.
    section: String,
    pub key: &'static str,
    schema: &'static Value,
}

/// The keys that may stand under `path`.
pub fn settings(path: &[String]) -> Vec<Setting> {
    let properties = schemas(path).into_iter();
    let properties = properties.filter_map(|own| own["properties"].as_object());
    let mut all: Vec<Setting> = Vec::new();
    for (key, schema) in properties.flatten() {
        if all.iter().all(|own| own.key != key) {
            let section = path.last().cloned().unwrap_or_default();
            all.push(Setting {
                section,
                key,
                schema,
            });
        }
    }
    all
}

pub fn setting(path: &[String]) -> Option<Setting> {
    let (key, around) = path.split_last()?;
    settings(around).into_iter().find(|own| own.key == key)
}

/// What a control calls this key in the current language. In English, that is the key.
pub fn label(key: &str) -> String {
    words::translation(&format!("setting-{key}"), Some("label")).unwrap_or_else(|| key.to_string())
}

impl Setting {
    fn translation(&self) -> Option<String> {
        let ids = [format!("{}-{}", self.section, self.key), self.key.into()];
        (ids.iter()).find_map(|id| words::translation(&format!("setting-{id}"), None))
    }

    /// In the current language.
    pub fn meaning(&self) -> String {
        let english = self.schema["description"].as_str().unwrap_or_default();
        (self.translation()).unwrap_or_else(|| english.replace('\n', " "))
    }

    /// `None` where the meaning has to say it, because it follows from the data or other keys.
    pub fn default(&self) -> Option<String> {
        let default = &self.schema["default"];
        (!default.is_null() && !default.is_object() && default != "").then(|| yaml::flow(default))
    }

    /// The words that it takes.
    pub fn choices(&self) -> Vec<String> {
        let mut choices = Vec::new();
        for own in alternatives(self.schema) {
            let listed = own["enum"].as_array().into_iter().flatten();
            let words = listed.chain([&own["const"]]).filter_map(Value::as_str);
            let mut kinds = own["type"].as_array().into_iter().flatten();
            let is_boolean = own["type"] == "boolean" || kinds.any(|kind| kind == "boolean");
            let truths = ["true", "false"].into_iter().filter(|_| is_boolean);
            for word in words.chain(truths).map(String::from) {
                choices.extend((!choices.contains(&word)).then_some(word));
            }
        }
        choices
    }
}

#[cfg(test)]
mod tests;
