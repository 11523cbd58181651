//! What could be typed at the editor's cursor, and what the key there means.

use super::keys::method_keys;
use super::outline::Outline;
use super::reference::{self, Setting};
use super::yaml;
use crate::data::{self, Dataset};
use crate::model::formula;

const COLUMN_KEYS: [&str; 5] = ["target", "ignore", "features", "group", "categorical"];
const FORMULA_KEYS: [&str; 6] = ["dw", "lateral", "threshold", "on_pre", "on_post", "of"];
/// A table of genes has more columns than anyone would go through.
const MAX_CHOICES: usize = 50;

#[derive(Default, Clone)]
pub struct Completion {
    /// How many characters before the cursor a choice replaces.
    pub replaced: usize,
    /// Each as it is to be written.
    pub choices: Vec<String>,
    pub setting: Option<Setting>,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// `sweep` and `tune` take the keys of their model's method.
fn schema_path(outline: &Outline) -> Vec<String> {
    let mut path = outline.path.clone();
    let is_method = |key: &&String| method_keys().any(|method| method == *key);
    let mut methods = outline.keys.iter().rev().filter_map(|(own, _)| own.get(1));
    if let (Some("sweep" | "tune"), Some(method)) =
        (path.get(1).map(String::as_str), methods.find(is_method))
    {
        path[1].clone_from(method);
    }
    path
}

/// The names that the text gives directly under `around`.
fn names_under(whole: &Outline, around: &[&str]) -> Vec<String> {
    let name = |(path, _): &(Vec<String>, usize)| {
        let (name, own) = path.split_last()?;
        (own == around).then(|| name.clone())
    };
    whole.keys.iter().filter_map(name).collect()
}

fn values(path: &[String], whole: &Outline, data: Option<&Dataset>) -> Vec<String> {
    let mut values = reference::setting(path).map_or(Vec::new(), |own| own.choices());
    match (path.last().map_or("", String::as_str), data) {
        ("rule" | "pretrain", _) => values.extend(names_under(whole, &["rules"])),
        ("source" | "datasets", _) => values.extend(data::builtin::names().map(String::from)),
        ("positive", Some(data)) => {
            values.extend(data.summary().class_names().into_iter().map(String::from))
        }
        (key, Some(data)) if COLUMN_KEYS.contains(&key) => {
            values.extend(data.table.columns.iter().map(|own| own.name.to_string()))
        }
        _ => {}
    }
    values
}

impl Completion {
    /// `before` and `after` are the text on either side of the cursor.
    pub fn at(before: &str, after: &str, data: Option<&Dataset>) -> Self {
        let (outline, whole) = (Outline::of(before), Outline::of(&[before, after].concat()));
        let (path, mut typed) = (schema_path(&outline), outline.typed.as_str());
        let rest = &after[..after.find(|own| !is_in_word(own)).unwrap_or(after.len())];
        let is_formula = match &path[..] {
            [rules, _] => rules == "rules",
            [rules, .., key] => rules == "rules" && FORMULA_KEYS.contains(&key.as_str()),
            _ => false,
        };
        let mut choices: Vec<String> = if !outline.is_in_value {
            let colon = if after.starts_with(':') { "" } else { ": " };
            let keys = reference::settings(&path).into_iter();
            keys.map(|own| format!("{}{colon}", own.key)).collect()
        } else if is_formula {
            typed = typed.rsplit(|own| !is_in_word(own)).next().unwrap_or("");
            let own =
                ["constants", "traces"].map(|key| names_under(&whole, &["rules", &path[1], key]));
            let built_in = formula::vocabulary().map(String::from);
            own.into_iter().flatten().chain(built_in).collect()
        } else {
            values(&path, &whole, data)
        };
        let start = typed.to_lowercase();
        choices.retain(|own| {
            rest.is_empty() && own != typed && own.to_lowercase().starts_with(&start)
        });
        choices.truncate(MAX_CHOICES);
        let is_name = |key: &String| key == "positive" || COLUMN_KEYS.contains(&key.as_str());
        if outline.is_in_value && path.last().is_some_and(is_name) {
            choices.iter_mut().for_each(|own| *own = yaml::quote(own));
        }
        let under = |key: &str| reference::setting(&[&path[..], &[key.to_string()]].concat());
        let setting = match outline.is_in_value {
            true => reference::setting(&path),
            false => under(&format!("{typed}{rest}")).or_else(|| {
                under(
                    choices
                        .first()
                        .filter(|_| !typed.is_empty())?
                        .trim_end_matches([':', ' ']),
                )
            }),
        };
        Self {
            replaced: typed.chars().count(),
            choices,
            setting,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Experiment;

    #[test]
    fn keys_values_columns_rules_and_variables_are_offered() {
        let iris = Experiment::load("iris").unwrap();
        let offered = |before: &str, after| Completion::at(before, after, Some(&iris.data)).choices;
        assert_eq!(offered("evaluation:\n  fol", ""), ["folds: "]);
        assert_eq!(offered("models:\n  - mlp: {feedback: ra", "}"), ["random"]);
        assert_eq!(
            offered("models:\n  - knn:\n    sweep: {m", "}"),
            ["memory: "]
        );
        assert_eq!(
            offered("data:\n  ignore: [a, Sepal", "]"),
            ["sepal_length_cm", "sepal_width_cm"]
        );
        assert_eq!(
            offered("models:\n  - mlp: {rule: m", "}\nrules:\n  mine: x * u"),
            ["mine"]
        );
        assert_eq!(
            offered(
                "rules:\n  a:\n    constants: {wide: 1}\n    dw: x * (wi",
                ""
            ),
            ["wide", "winner"]
        );
    }

    #[test]
    fn the_key_under_the_cursor_has_its_methods_default() {
        let default = |before, after| Completion::at(before, after, None).setting?.default();
        assert_eq!(
            default("models:\n  - mlp: {ru", "le: oja}").unwrap(),
            "gradient"
        );
        assert_eq!(
            default("models:\n  - spiking: {rule: n", "one}").unwrap(),
            "stdp"
        );
    }
}
