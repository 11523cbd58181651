//! The `datasets` list: its entries, the files that they match, and each one's own experiment.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::file::ExperimentFile;
use super::keys::{DATASETS, SCHEME_KEYS};
use super::results::is_result;
use super::{mistakes, typed};
use crate::data::{DataSpec, Name, format};
use crate::error::{Error, Result, fail};
use crate::system::files;
use crate::words::message;

/// What an entry may hold beside the keys of `data`.
const OWN_KEYS: [&str; 2] = ["name", "evaluation"];

type Keys = Map<String, Value>;

/// One data set of a study.
#[derive(Debug, Clone)]
pub struct Member {
    pub name: String,
    /// The position of its entry, which the matches of a pattern share.
    entry: usize,
    /// The entry's keys, with one file as the source.
    keys: Keys,
}

/// Gives a lone entry the shape of a list, and `- iris` that of `- {source: iris}`.
pub fn spell_out(root: &mut Value) {
    let Some(list) = root.get_mut(DATASETS).filter(|list| !list.is_null()) else {
        return;
    };
    if !list.is_array() {
        *list = json!([list.take()]);
    }
    for entry in list.as_array_mut().into_iter().flatten() {
        if !entry.is_object() && !entry.is_array() {
            *entry = json!({"source": entry.take()});
        }
    }
}

/// What `--set` calls an entry.
pub fn label(entry: &Value) -> String {
    let text = |key| serde_json::from_value::<Name>(entry.get(key)?.clone()).ok();
    let name = text("name").map(|name| name.0);
    (name.or_else(|| Some(stem(&text("source")?)))).unwrap_or_default()
}

/// A file's name without its folders, its ending and any `.gz`.
fn stem(source: &str) -> String {
    let name = files::name_of(Path::new(source));
    let stem = Path::new(name.strip_suffix(".gz").unwrap_or(&name)).file_stem();
    stem.map_or(name.clone(), |stem| stem.to_string_lossy().into_owned())
}

/// The data sets in order, each checked by `check` as far as its entry goes.
pub fn members(
    root: &Value,
    folder: &Path,
    check: impl Fn(ExperimentFile) -> Result<()>,
) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    for (position, entry) in root[DATASETS].as_array().into_iter().flatten().enumerate() {
        let in_entry = |error: Error| error.under(position).under(DATASETS);
        let written = Member {
            name: label(entry),
            entry: position,
            keys: typed::read::<Keys>(entry, &[DATASETS, &position.to_string()])?,
        };
        written.check_keys().map_err(in_entry)?;
        let source = written.with_file(root, |file| {
            let source = file.data.source.0.clone();
            check(file).map(|()| source)
        })?;
        match matches(&source, folder).map_err(|error| in_entry(error.under("source")))? {
            None => members.push(written),
            Some(sources) => members.extend(sources.iter().map(|own| written.matching(own))),
        }
    }
    tell_apart(&mut members)?;
    Ok(members)
}

/// How many splits the data sets ask for in all.
pub fn splits(members: &[Member], root: &Value) -> Result<usize> {
    let mut all = 0_usize;
    for of_entry in members.chunk_by(|a, b| a.entry == b.entry) {
        let own = of_entry[0].with_file(root, |file| Ok(file.evaluation))?;
        let is_one = own.test_fraction.is_some()
            || own.test_rows.is_some()
            || own.test.is_some()
            || own.test_then_train;
        let folds = if is_one { 1 } else { own.folds.unwrap_or(5) };
        all = all.saturating_add(folds.saturating_mul(own.repeats * of_entry.len()));
    }
    Ok(all)
}

/// The paths that a pattern matches, as it would write them. `None` if it is no pattern, or if a
/// file has that very name.
fn matches(source: &str, folder: &Path) -> Result<Option<Vec<String>>> {
    if !source.contains(['*', '?', '[']) || format::locate(source, folder).exists() {
        return Ok(None);
    }
    // Only what the user wrote is a pattern, whatever the folder is called.
    let (start, own) = match source.strip_prefix("~/") {
        Some(own) => (format::locate("~/", folder), own),
        None => (folder.to_path_buf(), source),
    };
    let pattern = Path::new(&glob::Pattern::escape(&start.to_string_lossy())).join(own);
    let options = glob::MatchOptions {
        require_literal_leading_dot: true,
        ..glob::MatchOptions::new()
    };
    let paths = glob::glob_with(&pattern.to_string_lossy(), options)
        .map_err(|fault| Error::new(message!("pattern-wrong", source, cause = fault.msg)))?;
    let mut found = Vec::new();
    for path in paths {
        let path = path.map_err(|fault| Error::reading(fault.path(), fault.error()))?;
        if is_result(&path) {
            continue;
        }
        // The library leaves out a leading `./`.
        let inside = [folder, folder.strip_prefix(".").unwrap_or(folder)]
            .into_iter()
            .find_map(|folder| path.strip_prefix(folder).ok());
        let written = inside.unwrap_or(&path).to_string_lossy().into_owned();
        found.push(match format::is_builtin(&written) {
            true => format!("./{written}"),
            false => written,
        });
    }
    if found.is_empty() {
        fail!("pattern-matches-nothing", source);
    }
    found.sort();
    Ok(Some(found))
}

/// Data sets whose files share a name go by their paths instead.
fn tell_apart(members: &mut [Member]) -> Result<()> {
    let mut counts = HashMap::<String, usize>::new();
    for member in members.iter() {
        *counts.entry(member.name.clone()).or_default() += 1;
    }
    let mut taken = std::collections::HashSet::new();
    for member in members {
        if counts[&member.name] > 1 && !member.is_named() {
            member.name = super::yaml::inline(&member.keys["source"]);
        }
        if !taken.insert(member.name.clone()) {
            let error = Error::new(message!("two-data-sets-one-name", name = member.name));
            return Err(error.under(member.entry).under(DATASETS));
        }
    }
    Ok(())
}

impl Member {
    fn is_named(&self) -> bool {
        self.keys.get("name").is_some_and(|name| !name.is_null())
    }

    fn matching(&self, source: &str) -> Self {
        let mut member = self.clone();
        member.keys.insert("source".into(), source.into());
        member.name = match self.is_named() {
            true => format!("{} {}", self.name, stem(source)),
            false => stem(source),
        };
        member
    }

    fn check_keys(&self) -> Result<()> {
        let schema = schemars::schema_for!(DataSpec).to_value();
        let of_data = schema["properties"].as_object().into_iter().flatten();
        let known: Vec<&str> = of_data.map(|(key, _)| &**key).chain(OWN_KEYS).collect();
        mistakes::check_keys(&[], &self.keys, &known)?;
        let own = |key| self.keys.get(key).unwrap_or(&Value::Null);
        typed::read::<Option<Name>>(own("name"), &["name"])?;
        typed::read::<Keys>(own("evaluation"), &["evaluation"])?;
        if own("source").is_null() || own("source") == "" {
            fail!("data-set-needs-source");
        }
        if !own("evaluation")["train_rows"].is_null() {
            let error = Error::new(message!("train-rows-are-shared"));
            return Err(error.under("train_rows").under("evaluation"));
        }
        Ok(())
    }

    /// Its entry as a study of single files would write it.
    pub fn entry(&self) -> Value {
        let mut keys = Keys::from_iter([("name".to_string(), json!(self.name))]);
        keys.extend((self.keys.clone().into_iter()).filter(|(key, _)| key != "name"));
        keys.into()
    }

    /// The experiment that it is alone: the study's, with the entry's keys laid over it.
    pub fn experiment(&self, root: &Value) -> Value {
        let mut all = root.as_object().cloned().unwrap_or_default();
        all.retain(|key, _| key != DATASETS && key != "description");
        let mut all = Value::from(all);
        all["name"] = json!(self.name);
        for (key, value) in &self.keys {
            match (key.as_str(), value) {
                ("evaluation", Value::Object(own)) => {
                    let is_scheme = |key: &String| SCHEME_KEYS.contains(&key.as_str());
                    if let Some(shared) = all["evaluation"].as_object_mut()
                        && (own.iter()).any(|(key, value)| is_scheme(key) && !value.is_null())
                    {
                        shared.retain(|key, _| !is_scheme(key));
                    }
                    for (key, value) in own {
                        all["evaluation"][key] = value.clone();
                    }
                }
                ("name" | "evaluation", _) => {}
                _ => all["data"][key] = value.clone(),
            }
        }
        all
    }

    /// Builds from its experiment, and blames a mistake on the place where the study has the key.
    pub fn with_file<T>(
        &self,
        root: &Value,
        build: impl FnOnce(ExperimentFile) -> Result<T>,
    ) -> Result<T> {
        let outcome = ExperimentFile::read(self.experiment(root)).and_then(build);
        outcome.map_err(|mut error| {
            let steps: Vec<&str> = error.key.iter().map(String::as_str).collect();
            let skipped = match steps[..] {
                ["data", key, ..] if self.keys.contains_key(key) => 1,
                ["data", key, ..] if root["data"].get(key).is_some() => return error,
                ["data", ..] => 1,
                ["evaluation", key, ..] if self.entry()["evaluation"].get(key).is_some() => 0,
                [] => 0,
                _ => return error,
            };
            error.key.drain(..skipped);
            error.under(self.entry).under(DATASETS)
        })
    }
}
