//! The commands, and the flags that several of them share.

use clap::{Args, Parser, Subcommand};

use super::{check, explore, init, inspect, predict, report, run, train};
use crate::config::{Draft, quote};
use crate::error::Result;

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
        draft.overrides.extend(self.set.iter().cloned());
        draft
    }

    pub fn threads(&self) -> usize {
        self.threads
            .map_or_else(crate::engine::default_threads, usize::from)
    }
}
