//! The commands.

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{
    check, explore, grade, help, init, inspect, language, predict, report, rules, run, splits,
    train,
};
use crate::error::{Result, fail};
use crate::words::near_miss;

/// Watch one network learn under many rules, from backpropagation to Hebb, and compare them fairly.
#[derive(Parser)]
#[command(name = "hebblab", version, args_conflicts_with_subcommands = true)]
#[command(arg = language::flag())]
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
    /// Validate an experiment and show its fits, shapes and memory; only a lesson's solutions are trained
    Check(check::Options),
    /// Show how a data file is read
    Inspect(inspect::Options),
    /// Write a commented experiment file to start from
    Init(init::Options),
    /// Run students' files against a lesson's goals, and print one CSV row for each
    Grade(grade::Options),
    /// List the built-in experiments and data sets
    List,
    /// List the built-in learning rules, or print one to copy and change
    Rules(rules::Options),
    /// Print each split's training and test rows as CSV, for another program to use
    Splits(splits::Options),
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

impl Arguments {
    /// Exits on help and on wrong usage, as clap does.
    pub fn read() -> Result<Self> {
        let words = language::settle(std::env::args_os().collect());
        let matches = help::translated(Self::command()).try_get_matches_from(&words);
        let arguments = matches.and_then(|matches| Self::from_arg_matches(&matches));
        arguments.or_else(|mut mistake| {
            // clap takes a mistyped command for an experiment, and then blames the next word.
            let (first, all) = (words.get(1).cloned().unwrap_or_default(), Self::command());
            let (first, commands) = (
                first.to_string_lossy(),
                all.get_subcommands().map(clap::Command::get_name),
            );
            if mistake.kind() == ErrorKind::ArgumentConflict
                && all.find_subcommand(&*first).is_none()
                && let Some(hint) = near_miss(&first, commands)
            {
                fail!("no-such-command", first, hint);
            }
            // Its tip to pass an unknown flag as a value, after `--`, never helps here.
            mistake.remove(ContextKind::Suggested);
            mistake.exit()
        })
    }
}
