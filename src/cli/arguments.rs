//! The commands, and the flags that several of them share.

use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand};

use super::{check, explore, init, inspect, predict, report, run, train};
use crate::config::{Draft, quote};
use crate::error::{Result, fail};
use crate::report::saved_run;
use crate::text;

/// Watch a gradient-trained MLP and Hebbian cell networks learn side by side.
#[derive(Parser)]
#[command(name = "hebblab", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub explore: explore::Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run an experiment with no screen, and print its report
    Run(run::Options),
    /// Validate an experiment, and show its fits, shapes and memory without training
    Check(check::Options),
    /// Show how a data file is read
    Inspect(inspect::Options),
    /// Write a commented experiment file to start from
    Init(init::Options),
    /// List the built-in experiments and data sets
    List,
    /// Fit one model on all rows and save it
    Train(train::Options),
    /// Apply a saved model to new data
    Predict(predict::Options),
    /// Print saved runs again, merging the shards of one experiment
    Report(report::Options),
    /// Print the JSON Schema of the experiment file
    Schema,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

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
    /// Change a key of the experiment, as in seed=3 or models.MLP.mlp.epochs=50; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Worker threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Arguments {
    /// Exits on help and on wrong usage, as clap does.
    pub fn read() -> Result<Self> {
        Self::try_parse().or_else(|mut mistake| {
            // clap takes a mistyped command for an experiment, and then blames the next word.
            let (first, all) = (
                std::env::args_os().nth(1).unwrap_or_default(),
                Self::command(),
            );
            let (first, commands) = (
                first.to_string_lossy(),
                all.get_subcommands().map(clap::Command::get_name),
            );
            if mistake.kind() == ErrorKind::ArgumentConflict
                && all.find_subcommand(&*first).is_none()
                && let Some(hint) = text::near_miss(&first, commands)
            {
                fail!("there is no command `{first}`; {hint}");
            }
            // Its tip to pass an unknown flag as a value, after `--`, never helps here.
            mistake.remove(ContextKind::Suggested);
            mistake.exit()
        })
    }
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
        if Path::new(argument).join(saved_run::HEADER_FILE).is_file() {
            fail!(
                "{argument} holds results; print them with `hebblab report`, or run its experiment.yaml"
            );
        }
        Ok(self.lay_over(Draft::open(argument, &self.columns.data_keys())?))
    }

    /// Like `open`, but a name that is both an experiment and a data set means the data.
    pub fn open_data(&self, argument: &str) -> Result<Draft> {
        match crate::data::format::is_builtin(argument) {
            true => Ok(self.lay_over(Draft::for_data(argument, &self.columns.data_keys()))),
            false => self.open(argument),
        }
    }

    fn lay_over(&self, mut draft: Draft) -> Draft {
        let group = self
            .group
            .as_ref()
            .map(|name| format!("evaluation.group={}", quote(name)));
        draft.overrides.extend(group);
        draft.overrides.extend(self.set.iter().cloned());
        draft
    }

    pub fn threads(&self) -> usize {
        self.threads
            .map_or_else(crate::engine::default_threads, usize::from)
    }
}
