//! An experiment's text and where it came from, not yet validated.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::checked::Checked;
use super::file::{self, ExperimentFile};
use super::grouping::Grouping;
use super::starter::{Needs, Starter};
use super::{Experiment, builtin, datasets, overrides, resolved, yaml};
use super::{indentation, locate};
use crate::data::related::Related;
use crate::data::{self, format};
use crate::error::{Error, Result};
use crate::system::files;
use crate::{limits, text};

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub text: String,
    /// The file's name, or the built-in one.
    pub label: String,
    /// The YAML file, unless the text is built in or was made for a data file.
    pub path: Option<PathBuf>,
    /// `KEY=VALUE` assignments laid over the text.
    pub overrides: Vec<String>,
    /// What the text was made from, until it has been fitted to its data.
    pub starter: Option<Starter>,
}

impl Draft {
    /// Opens a YAML file, a built-in experiment, or data to stand in for one. `data_keys` are
    /// `(key, YAML value)` pairs for the `data` section.
    pub fn open(argument: &str, data_keys: &[(&str, String)]) -> Result<Self> {
        let path = Path::new(argument);
        let overrides = data_keys
            .iter()
            .map(|(key, value)| format!("data.{key}={value}"))
            .collect();
        let draft = |text, path, overrides| {
            Ok(Self {
                text,
                label: argument.to_string(),
                path,
                overrides,
                starter: None,
            })
        };
        if let Some(experiment) = builtin::find(argument) {
            draft(experiment.text.to_string(), None, overrides)
        } else if files::has_extension(path, &["yaml", "yml"]) && path.exists() {
            draft(Self::read(path)?, Some(path.to_path_buf()), overrides)
        } else if format::is_builtin(argument) || path.exists() {
            Ok(Self::for_data(argument, data_keys))
        } else {
            let names = builtin::EXPERIMENTS
                .iter()
                .map(|experiment| experiment.name);
            Err(format::not_found(path, names))
        }
    }

    pub fn for_data(source: &str, data_keys: &[(&str, String)]) -> Self {
        let starter = Starter {
            source: source.to_string(),
            data_keys: data_keys
                .iter()
                .map(|(key, value)| (key.to_string(), value.clone()))
                .collect(),
        };
        let draft = Self::from_text(&starter.text(Needs::default()), source);
        Self {
            starter: Some(starter),
            ..draft
        }
    }

    pub fn from_text(text: &str, label: &str) -> Self {
        Self {
            text: text.to_string(),
            label: label.to_string(),
            path: None,
            overrides: Vec::new(),
            starter: None,
        }
    }

    pub fn read(path: &Path) -> Result<String> {
        Ok(
            text::decode(&files::read(path, limits::EXPERIMENT_BYTES)?, None)
                .0
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        )
    }

    /// The label without folders or endings.
    pub fn stem(&self) -> String {
        let name = files::name_of(Path::new(&self.label));
        name.split('.')
            .find(|part| !part.is_empty())
            .unwrap_or("experiment")
            .to_string()
    }

    pub fn validate(mut self) -> Result<Experiment> {
        self.bind(None)
    }

    /// Like [`Self::validate`], but the files of `predictions` need not exist yet.
    pub fn validate_for_splitting(mut self) -> Result<Experiment> {
        match self.starter {
            Some(_) => self.bind(None),
            None => self.with_file(|file, folder| {
                Checked::new(file.single()?, &self.stem(), folder)?.bind_data(None)
            }),
        }
    }

    /// Like [`Self::validate`], but reads no test file and makes no split.
    pub fn validate_for_training(mut self) -> Result<Experiment> {
        self.bind_as(None, Checked::for_training)
    }

    /// Checks the text and then its data, which `earlier` lends if nothing that decides it has
    /// changed. Text that was made for a data file is rewritten for what that data needs.
    pub fn bind(&mut self, earlier: Option<&Experiment>) -> Result<Experiment> {
        self.bind_as(earlier, |checked| checked)
    }

    fn bind_as(
        &mut self,
        earlier: Option<&Experiment>,
        adapt: fn(Checked) -> Checked,
    ) -> Result<Experiment> {
        let bind = |draft: &Self, earlier: Option<&Experiment>| {
            draft.with_file(|file, folder| {
                adapt(Checked::new(file.single()?, &draft.stem(), folder)?).bind(earlier)
            })
        };
        let first = bind(self, earlier)?;
        let Some(starter) = self.starter.take() else {
            return Ok(first);
        };
        let needs = Needs::of(&first);
        self.text = starter.text(needs);
        let mut fitted = bind(self, Some(&first))?;
        let unasked = needs.notices(&fitted);
        let undermining = fitted
            .notices
            .partition_point(|notice| notice.undermines_verdict);
        fitted.notices.splice(undermining..undermining, unasked);
        Ok(fitted)
    }

    /// Loads the data alone, so that a file can be inspected even if it cannot be split.
    pub fn load_data(&self) -> Result<(data::Dataset, Vec<Related>)> {
        self.with_file(|file, folder| {
            let mut file = file.single()?;
            file.evaluation.test = None;
            let mut data = file.source(folder).load()?;
            data.notices
                .retain(|notice| !file.evaluation.settles(notice));
            let grouping = Grouping::new(&file.evaluation, &data);
            data.notices.splice(0..0, grouping.notices);
            Ok((data, grouping.related))
        })
    }

    /// Takes each of these `KEY=VALUE` assignments as its key's default. Returns those that made
    /// a difference.
    pub fn assume(&mut self, defaults: &[String]) -> Vec<String> {
        let changing = self.with_value(|written, _| {
            let filled = serde_json::json!(resolved::with_defaults(written.clone())?);
            let changes = |assignment: &&String| {
                let (key, value) = assignment.split_once('=').unwrap_or_default();
                let section = key.rsplit_once('.').map_or(key, |(section, _)| section);
                overrides::value_of(&written, key).is_none()
                    && overrides::value_of(&filled, section).is_some()
                    && overrides::value_of(&filled, key) != yaml::parse(value).ok().as_ref()
            };
            Ok(Vec::from_iter(defaults.iter().filter(changes).cloned()))
        });
        // A mistake in the text is reported when it is bound.
        let changing = changing.unwrap_or_default();
        self.overrides.extend_from_slice(&changing);
        changing
    }

    pub fn data_spec(&self) -> Result<data::DataSpec> {
        self.with_file(|file, _| Ok(file.data))
    }

    pub(super) fn with_file<T>(
        &self,
        build: impl FnOnce(ExperimentFile, &Path) -> Result<T>,
    ) -> Result<T> {
        self.with_value(|value, folder| {
            let root = value.get("lesson").map(|_| value.clone());
            let mut file = ExperimentFile::read(value)?;
            let source = &*file.data.source;
            file.data.hides_builtin = source.strip_prefix("./").is_some_and(format::is_builtin)
                && self.path.is_some()
                && !self.text.contains(source);
            // The experiment's own mistakes come first, or a step would be blamed for them.
            let steps = (file.lesson.as_ref().zip(root))
                .map_or(Ok(()), |(lesson, root)| lesson.check(&root, &file));
            let built = build(file, folder)?;
            steps.map(|()| built).map_err(|error| error.under("lesson"))
        })
    }

    /// Builds from the text with its overrides, and gives a mistake the line or the flag that made it.
    pub(super) fn with_value<T>(&self, build: impl FnOnce(Value, &Path) -> Result<T>) -> Result<T> {
        let mut value = yaml::parse(&self.text).map_err(|error| {
            let line = error.place.map(|(line, _)| line);
            self.placed(indentation::mistake(&self.text, line).unwrap_or(error))
        })?;
        file::spell_out_models(&mut value);
        datasets::spell_out(&mut value);
        let (written, mut assigned) = (value.clone(), Vec::new());
        for assignment in &self.overrides {
            let flag = format!("--set {}", text::excerpt(assignment));
            assigned.push((
                overrides::apply(&mut value, assignment).map_err(|error| error.within(&flag))?,
                flag,
            ));
            file::spell_out_models(&mut value);
            datasets::spell_out(&mut value);
        }
        let folder = self
            .path
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""));
        // A built-in experiment means built-in data, wherever it is run.
        if self.path.is_some() {
            super::resolved::prefer_own_data(&mut value, folder);
        }
        build(value, folder).map_err(|error| {
            if let Some(mistake) = indentation::mistake(&self.text, None) {
                return self.placed(mistake);
            }
            // A flag also answers for the keys that it made on the way to its own.
            let is_written = yaml::value_at(&written, &error.key).is_some();
            let is_assigned = |path: &[String]| {
                error.key.starts_with(path) || (path.starts_with(&error.key) && !is_written)
            };
            match (
                assigned.iter().rfind(|(path, _)| is_assigned(path)),
                locate::blamed(&self.text, &error),
            ) {
                (Some((_, flag)), _) => error.within(flag),
                (None, Some((line, column))) => self.placed(error.at(line, column)),
                (None, None) => self.placed(error),
            }
        })
    }

    /// Text that the program made is not the user's, so its lines would mean nothing.
    fn placed(&self, error: Error) -> Error {
        match error.place {
            _ if self.label.is_empty() => error,
            _ if self.path.is_none() && builtin::find(&self.label).is_none() => error,
            Some((line, column)) => error.within(format!("{}:{line}:{column}", self.label)),
            None => error.within(&self.label),
        }
    }
}
