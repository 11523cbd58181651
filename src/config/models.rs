//! The `models` list, read and expanded over its sweeps. Nothing here needs the data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::file::ModelEntry;
use super::keys::{EVOLVE, MODEL_KEYS, PREDICTIONS, method_keys};
use super::outside::OutsideSpec;
use super::ranges::Space;
use super::{mistakes, overrides, typed, yaml};
use crate::data::Name;
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::model::evolve::EvolveSettings;
use crate::model::{Method, Problem};
use crate::words::{message, names};

/// How each fit chooses its settings, on validation rows.
#[derive(Debug, Clone)]
pub enum Search {
    /// The candidates, each with its label.
    Tune(Vec<(String, Method)>),
    Ranges(Arc<Space>),
    Evolve(Box<EvolveSettings>),
}

impl Search {
    /// The settings that it may choose, as far as they are known beforehand.
    pub fn methods(&self) -> Vec<&Method> {
        match self {
            Self::Tune(candidates) => candidates.iter().map(|(_, method)| method).collect(),
            Self::Ranges(space) => space.examples.iter().collect(),
            Self::Evolve(_) => Vec::new(),
        }
    }
}

/// One combination of an entry's swept values.
#[derive(Debug, Clone)]
pub struct Variant {
    pub name: String,
    /// With a search, the first settings that it tries.
    pub method: Method,
    pub search: Option<Search>,
    pub sweep: Option<SweepPoint>,
}

/// A model's place in a picture of score against a swept value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SweepPoint {
    /// The models that differ only in `key` share this name.
    pub series: String,
    pub key: String,
    pub value: String,
    /// The sweep has no other model, so nothing was picked.
    #[serde(default)]
    pub is_alone: bool,
}

impl SweepPoint {
    pub const TRAIN_ROWS: &str = "train_rows";
    pub const LABELLED_ROWS: &str = "labelled_rows";

    /// The models differ in their data, so none was picked from among the others.
    pub fn is_of_sizes(&self) -> bool {
        [Self::TRAIN_ROWS, Self::LABELLED_ROWS].contains(&self.key.as_str())
    }
}

type Choice<'a> = Vec<(&'a str, &'a Value)>;

/// Every combination, with the last key changing fastest.
fn combinations(lists: &Map<String, Value>) -> Result<Vec<Choice<'_>>> {
    let mut all = vec![Vec::new()];
    for (key, values) in lists {
        let Some(values) = values.as_array().filter(|values| !values.is_empty()) else {
            fail!(key => "values-to-try", key);
        };
        limits::MODELS
            .check(all.len() * values.len())
            .map_err(|error| error.under(key))?;
        all = all
            .iter()
            .flat_map(|choice: &Choice| {
                values
                    .iter()
                    .map(move |value| [&choice[..], &[(key.as_str(), value)]].concat())
            })
            .collect();
    }
    Ok(all)
}

pub fn label(name: &str, choice: &[(&str, &Value)]) -> String {
    let settings = choice
        .iter()
        .map(|(key, value)| format!(" {key}={}", yaml::inline(value)));
    format!("{name}{}", settings.collect::<String>())
        .trim_start()
        .to_string()
}

impl ModelEntry {
    pub fn method_key(&self) -> Result<&'static str> {
        let mut found = Vec::new();
        for key in self.method.keys() {
            let Some(known) = method_keys().find(|known| known == key) else {
                let problem = mistakes::unknown_key(key, method_keys().chain(MODEL_KEYS));
                let hint = (self.method.len() > 1).then(|| message!("settings-go-inside"));
                return Err(Error::new(problem).with_remedy(hint).under(key));
            };
            found.push(known);
        }
        match found[..] {
            [only] => Ok(only),
            [] => fail!("method-needed", names = names(method_keys())),
            [first, second, ..] => fail!(second => "one-method", first),
        }
    }

    /// The method with `choice` put in, and the search if the entry is one.
    pub(super) fn read(
        &self,
        choice: &[(&str, &Value)],
    ) -> Result<(Method, Option<EvolveSettings>)> {
        let method_key = self.method_key()?;
        let mut value = Value::Object(self.method.clone());
        let settings = &mut value[method_key];
        for (key, chosen) in choice {
            let path: Vec<&str> = key.split('.').collect();
            (overrides::set(settings, &path, (*chosen).clone())).map_err(|error| {
                let list = if self.sweep.contains_key(*key) {
                    "sweep"
                } else {
                    "tune"
                };
                error.under(key).under(list)
            })?;
        }
        if method_key == PREDICTIONS {
            // Nothing is trained, so the simplest method stands in.
            typed::read::<OutsideSpec>(settings, &[PREDICTIONS])?;
            return Ok((Method::Majority(Default::default()), None));
        }
        self.rules.supply(method_key, settings)?;
        if method_key != EVOLVE {
            return Ok((typed::read(&value, &[])?, None));
        }
        EvolveSettings::fill_in(settings);
        let search: EvolveSettings = typed::read(settings, &[EVOLVE])?;
        Ok((search.candidate(&search.start), Some(search)))
    }

    /// A fault in a swept or tuned value is blamed on its list, not on the method's own key.
    fn blame_list(&self, mut error: Error) -> Error {
        // An error counts the items of a list from 0, and a swept key from 1.
        if error.key.first().is_some_and(|key| key == "tune") {
            return error;
        }
        let as_swept = |step: &String| {
            (step.parse::<usize>()).map_or(step.clone(), |index| (index + 1).to_string())
        };
        let blamed = Vec::from_iter(error.key.iter().skip(1).map(as_swept)).join(".");
        let holds =
            |outer: &str, inner: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        for (section, lists) in [("sweep", &self.sweep), ("tune", &self.tune)] {
            if let Some(key) = lists
                .keys()
                .find(|key| holds(&blamed, key) || holds(key, &blamed))
            {
                error.key = vec![section.to_string(), key.clone()];
            }
        }
        error
    }

    /// A key of `sweep` or `tune` with no value searches nothing, but it must still exist.
    fn drop_bare_lists(&mut self) -> Result<()> {
        let lists = self.sweep.iter().chain(&self.tune);
        for (key, nothing) in lists.filter(|(_, values)| values.is_null()) {
            self.read(&[(key, nothing)])
                .map_err(|error| self.blame_list(error))?;
        }
        for lists in [&mut self.sweep, &mut self.tune] {
            lists.retain(|_, values| !values.is_null());
        }
        Ok(())
    }

    fn has_ranges(&self) -> bool {
        self.tune
            .values()
            .any(|values| values.get("from").or(values.get("to")).is_some())
    }

    fn check_searches(&self) -> Result<()> {
        match self.trials {
            Some(_) if !self.has_ranges() => fail!("trials" => "trials-need-range"),
            Some(trials) if !(1..=limits::MODELS.most).contains(&trials) => {
                fail!("trials" => "count-out-of-range", key = "trials", most = limits::MODELS.most)
            }
            _ => {}
        }
        let given = [
            ("sweep", !self.sweep.is_empty()),
            ("tune", !self.tune.is_empty()),
            ("features", !self.features.is_empty()),
            ("most_telling", self.most_telling.is_some()),
            ("class_weight", self.class_weight.is_some()),
            ("calibrate", self.calibrate),
        ];
        match given.into_iter().find(|(_, is_given)| *is_given) {
            Some((key, _)) if self.method_key()? == PREDICTIONS => {
                fail!(key => "outside-takes-no-key", key)
            }
            _ => Ok(()),
        }
    }

    /// Also fills in this entry's name and defaults, for the resolved experiment.
    pub fn variants(&mut self, sizes: usize) -> Result<Vec<Variant>> {
        let method_key = self.method_key()?;
        self.drop_bare_lists()?;
        if self.most_telling == Some(0) {
            fail!("most_telling" => "at-least-one", key = "most_telling");
        }
        self.check_searches()?;
        let is_searched = |key: &&String| self.sweep.contains_key(*key) || method_key == EVOLVE;
        if let Some(key) = self.tune.keys().find(is_searched) {
            let error = Error::new(message!("already-searched", key));
            return Err(error.under(key).under("tune"));
        }
        let swept = combinations(&self.sweep).map_err(|error| error.under("sweep"))?;
        let tuned = match self.has_ranges() {
            true => vec![Vec::new()],
            false => combinations(&self.tune).map_err(|error| error.under("tune"))?,
        };
        limits::MODELS
            .check(swept.len() * tuned.len().max(sizes))
            .map_err(|error| error.under("sweep"))?;
        let name = self.name.as_deref().unwrap_or(method_key).to_string();
        let variants: Vec<Variant> = (swept.iter())
            .map(|choice| self.variant(&name, choice, &tuned))
            .collect::<Result<_>>()
            .map_err(|error| self.blame_list(error))?;
        if let Some((method, search)) = self.read(&[]).ok().filter(|_| method_key != PREDICTIONS) {
            self.method[method_key] = match search {
                Some(search) => {
                    let mut keys = serde_json::json!(search);
                    keys["mlp"] = Method::Mlp(search.mlp).keys().into();
                    keys
                }
                None => self.with_shared_defaults(&method, &variants),
            };
        }
        self.name = Some(Name(name));
        Ok(variants)
    }

    /// The entry's keys, with those defaults that all of its models share. A default may follow from
    /// a swept key, and writing it down would then fix it for the whole sweep.
    fn with_shared_defaults(&self, unswept: &Method, variants: &[Variant]) -> Value {
        let (mut keys, written) = (unswept.keys(), &self.method[unswept.key()]);
        let is_searched = !self.sweep.is_empty() || !self.tune.is_empty();
        for variant in variants.iter().filter(|_| is_searched) {
            let candidates = variant.search.iter().flat_map(Search::methods);
            for own in candidates.chain([&variant.method]).map(Method::keys) {
                let is_listed =
                    |key: &String| self.sweep.contains_key(key) || self.tune.contains_key(key);
                for (key, value) in keys
                    .iter_mut()
                    .filter(|(key, value)| own.get(*key) != Some(&**value) && !is_listed(key))
                {
                    *value = written[key].clone();
                }
            }
        }
        keys.into()
    }

    fn variant(&self, name: &str, choice: &Choice, tuned: &[Choice]) -> Result<Variant> {
        let read = |extra: &Choice| self.read(&[&choice[..], extra].concat());
        let (method, evolve) = read(&tuned[0])?;
        for extra in tuned.iter().filter(|_| self.class_weight.is_some()) {
            if !read(extra)?.0.can_weigh_classes() {
                fail!("class_weight" => "cannot-weigh-classes", method = self.method_key()?);
            }
        }
        let candidate = |extra| Ok((label("", Vec::as_slice(extra)), read(extra)?.0));
        let space = self
            .has_ranges()
            .then(|| Space::new(self, choice))
            .transpose()?;
        Ok(Variant {
            name: label(name, choice),
            method: space
                .as_ref()
                .map_or(method, |space| space.examples[0].clone()),
            search: match self.tune.is_empty() {
                _ if space.is_some() => space.map(|space| Search::Ranges(Arc::new(space))),
                true => evolve.map(|search| Search::Evolve(Box::new(search))),
                false => Some(Search::Tune(
                    tuned.iter().map(candidate).collect::<Result<_>>()?,
                )),
            },
            sweep: choice
                .split_last()
                .map(|((key, value), others)| SweepPoint {
                    series: label(name, others),
                    key: key.to_string(),
                    value: yaml::inline(value),
                    is_alone: (self.sweep.values())
                        .all(|list| list.as_array().is_some_and(|list| list.len() == 1)),
                }),
        })
    }

    /// Whether every setting that the variant may train with suits the data.
    pub fn check(&self, variant: &Variant, problem: &Problem) -> Result<()> {
        let method_key = self.method_key()?;
        if !problem.has_target && !variant.method.learns_without_labels() {
            fail!(method_key => "model-needs-labels", method = method_key);
        }
        let outcome = match &variant.search {
            None => variant.method.check(problem),
            Some(Search::Evolve(search)) => search.check(problem),
            Some(search) => {
                (search.methods().into_iter()).try_for_each(|method| method.check(problem))
            }
        };
        outcome.map_err(|error| self.blame_list(error.under(method_key)))
    }
}
