//! The flags that several commands share.

use std::path::Path;

use clap::Args;

use crate::config::{Draft, Study, quote};
use crate::data::format;
use crate::error::{Result, fail};
use crate::store::{saved_run, saved_study};
use crate::words::message;

#[derive(Args, Clone)]
pub struct ColumnFlags {
    /// The column to predict: a name, or a number from 1 [default: the last]
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// A column to leave out; may be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// What to predict [default: inferred from the target]
    #[arg(long, value_parser = ["classification", "regression"])]
    task: Option<String>,
}

#[derive(Args, Clone)]
pub struct ExperimentFlags {
    #[command(flatten)]
    columns: ColumnFlags,
    /// A column, such as a patient id, whose equal values stay on one side of each split
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// Take only this data set of a study, as an experiment of its own
    #[arg(long, value_name = "NAME")]
    dataset: Option<String>,
    /// Change a key of the experiment, as in seed=3 or models.MLP.mlp.epochs=50; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Worker threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ColumnFlags {
    pub fn data_keys(&self) -> Vec<(&'static str, String)> {
        let ignored: Vec<String> = self.ignore.iter().map(|name| quote(name)).collect();
        let keys = [
            self.target.as_ref().map(|name| ("target", quote(name))),
            (!ignored.is_empty()).then(|| ("ignore", format!("[{}]", ignored.join(", ")))),
            self.task.clone().map(|task| ("task", task)),
        ];
        keys.into_iter().flatten().collect()
    }
}

impl ExperimentFlags {
    pub fn open(&self, argument: &str) -> Result<Draft> {
        let path = Path::new(argument);
        if path.join(saved_run::HEADER_FILE).is_file() || saved_study::is_study(path) {
            fail!("holds-results", argument);
        }
        if format::hides_builtin(argument, Path::new("")) {
            let source = format!("./{argument}");
            super::output::note(message!("own-data-opened", source));
            return self.open(&source);
        }
        self.lay_over(Draft::open(argument, &self.columns.data_keys())?)
    }

    /// Like `open`, but a name that is both an experiment and a data set means the data.
    pub fn open_data(&self, argument: &str) -> Result<Draft> {
        match format::is_builtin(argument) && !format::hides_builtin(argument, Path::new("")) {
            true => self.lay_over(Draft::for_data(argument, &self.columns.data_keys())),
            false => self.open(argument),
        }
    }

    fn lay_over(&self, mut draft: Draft) -> Result<Draft> {
        let group = self
            .group
            .as_ref()
            .map(|name| format!("evaluation.group={}", quote(name)));
        draft.overrides.extend(group);
        draft.overrides.extend(self.set.iter().cloned());
        let Some(name) = &self.dataset else {
            return Ok(draft);
        };
        match Study::of(&draft)? {
            Some(study) => study.draft_of(study.find(name)?),
            None => fail!("not-a-study", label = draft.label),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
            .map_or_else(crate::engine::default_threads, usize::from)
    }
}
