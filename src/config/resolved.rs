//! An experiment as text again, with its defaults filled in.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::file::ExperimentFile;
use super::keys::{DATASETS, PREDICTIONS};
use super::yaml;
use crate::data::split::Scheme;
use crate::data::{Dataset, Name, Scale, format};
use crate::error::Result;

/// Writes down what the data decided.
pub fn fill_in(file: &mut ExperimentFile, data: &Dataset, scale: Scale, scheme: &Scheme) {
    (file.data.scale, file.data.task) = (Some(scale), Some(data.task()));
    file.data.scale_on = Some(file.data.scale_on());
    file.data.target = Some(Name(data.target_name().to_string()));
    if let Scheme::Folds(folds) = *scheme {
        file.evaluation.folds = Some(folds);
    }
}

/// With absolute paths.
pub fn text(file: &ExperimentFile, folder: &Path) -> String {
    with_absolute_paths(to_value(file), folder)
}

/// Each data set decides its own defaults, so `data` stays as it was written.
pub fn text_of_study(file: &ExperimentFile, data: &Value, folder: &Path) -> String {
    let mut value = to_value(file);
    (value["data"], value[DATASETS]) = (data.clone(), serde_json::json!(file.datasets));
    (value.as_object_mut().into_iter()).for_each(|keys| keys.retain(|_, value| !value.is_null()));
    with_absolute_paths(value, folder)
}

pub fn with_absolute_paths(mut value: Value, folder: &Path) -> String {
    change_paths(&mut value, |path| absolute(path, folder));
    yaml::to_text(&value)
}

fn absolute(path: &str, folder: &Path) -> Option<PathBuf> {
    std::path::absolute(format::locate(path, folder)).ok()
}

/// The text with each path that leads nowhere replaced by that of `exported`, which is in `folder`.
pub fn with_paths_mended(text: &str, exported: &str, folder: &Path) -> String {
    let (Ok(mut value), Ok(exported)) = (yaml::parse(text), yaml::parse(exported)) else {
        return text.to_string();
    };
    for place in places(&value) {
        if let (Some(Value::String(path)), Some(Value::String(other))) =
            (value.pointer_mut(&place), exported.pointer(&place))
            && !format::is_builtin(path)
            && !Path::new(path).exists()
            && let Some(found) = absolute(other, folder).filter(|found| found.exists())
        {
            *path = found.to_string_lossy().into_owned();
        }
    }
    yaml::to_text(&value)
}

/// The text for saving in `folder`, so that the two can move together. A file that shares only the
/// root with it, such as one of the system's, keeps its absolute path.
pub fn with_paths_from(text: &str, folder: &Path) -> String {
    let Ok(mut value) = yaml::parse(text) else {
        return text.to_string();
    };
    change_paths(&mut value, |path| {
        let (path, folder) = (Path::new(path), folder.canonicalize().ok()?);
        let path = path.parent()?.canonicalize().ok()?.join(path.file_name()?);
        let shared = folder.ancestors().find(|above| path.starts_with(above))?;
        let relative = shared.parent().and(pathdiff::diff_paths(path, &folder))?;
        let is_name = relative.to_str().is_some_and(format::is_builtin);
        Some(if is_name {
            Path::new(".").join(relative)
        } else {
            relative
        })
    });
    yaml::to_text(&value)
}

/// The experiment with the defaults that need no data filled in.
pub fn with_defaults(root: Value) -> Result<ExperimentFile> {
    let mut file = ExperimentFile::read(root)?;
    for entry in &mut file.models {
        entry.variants(file.evaluation.sizes().len())?;
    }
    Ok(file)
}

/// Of a resolved experiment, all that decides the scores besides the data itself, wherever its files
/// are; of a study, what its data sets share. A key that the text lacks counts as its default.
pub fn settings(text: &str) -> String {
    let Ok(file) = yaml::parse(text).and_then(with_defaults) else {
        return text.to_string();
    };
    let mut value = to_value(&ExperimentFile {
        name: None,
        description: None,
        datasets: None,
        view: None,
        lesson: None,
        ..file
    });
    for place in places(&value) {
        value
            .pointer_mut(&place)
            .into_iter()
            .for_each(|path| *path = "".into());
    }
    yaml::to_text(&value)
}

/// The entries of a resolved study.
pub fn entries(text: &str) -> Vec<Value> {
    let value = yaml::parse(text).unwrap_or_default();
    value[DATASETS].as_array().cloned().unwrap_or_default()
}

const PATHS: [&str; 4] = [
    "/data/source",
    "/data/labels",
    "/evaluation/test/source",
    "/evaluation/test/labels",
];

/// Where an experiment or a study may have a path.
fn places(value: &Value) -> Vec<String> {
    let entries = value
        .get(DATASETS)
        .and_then(Value::as_array)
        .map_or(0, Vec::len);
    let of_entry =
        |i| PATHS.map(|place| format!("/{DATASETS}/{i}{}", place.trim_start_matches("/data")));
    let models = value
        .get("models")
        .and_then(Value::as_array)
        .map_or(0, Vec::len);
    (PATHS
        .map(String::from)
        .into_iter()
        .chain((0..models).map(|i| format!("/models/{i}/{PREDICTIONS}/source")))
        .chain((0..entries).flat_map(of_entry)))
    .collect()
}

/// Spells a built-in name as a path where `folder` has data of that name.
pub fn prefer_own_data(value: &mut Value, folder: &Path) {
    if value["data"]["literal"] == true {
        return;
    }
    for place in places(value) {
        if let Some(Value::String(name)) = value.pointer_mut(&place)
            && format::hides_builtin(name, folder)
        {
            name.insert_str(0, "./");
        }
    }
}

fn change_paths(value: &mut Value, change: impl Fn(&str) -> Option<PathBuf>) {
    for place in places(value) {
        if let Some(Value::String(path)) = value.pointer_mut(&place)
            && !format::is_builtin(path)
            && let Some(changed) = change(path)
        {
            *path = changed.to_string_lossy().into_owned();
        }
    }
}

fn to_value(file: &ExperimentFile) -> Value {
    let mut value = serde_json::json!(file);
    drop_nulls(&mut value);
    for section in ["data", "evaluation"] {
        if let Some(keys) = value[section].as_object_mut() {
            keys.retain(|key, value| {
                !(value.as_array().is_some_and(Vec::is_empty)
                    || (*value == false && !["header", "blocks"].contains(&key.as_str())))
            });
        }
    }
    value
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(map) => {
            map.retain(|_, value| !value.is_null());
            map.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
