//! `hebblab splits`.

use std::fmt::Write;

use super::flags::ExperimentFlags;
use super::output;
use crate::data::split::{Scheme, Split};
use crate::error::Result;

#[derive(clap::Args)]
pub struct Options {
    /// An experiment file, a data file, or a name from `hebblab list`
    experiment: String,
    #[command(flatten)]
    flags: ExperimentFlags,
}

/// A split at a time, since all of them together may be large.
pub fn print(options: Options) -> Result<()> {
    let experiment = options
        .flags
        .open(&options.experiment)?
        .validate_for_splitting()?;
    output::warn(&experiment.notices);
    output::print("split,row,side\n")?;
    for split in 0..experiment.splits() {
        let Split { mut train, test } = experiment.split(split);
        if experiment.scheme == Scheme::TestThenTrain {
            train.clear();
        }
        let mut rows = Vec::from_iter(
            (train.iter().map(|row| (row, "train"))).chain(test.iter().map(|row| (row, "test"))),
        );
        rows.sort_unstable();
        let mut text = String::new();
        for (&row, side) in rows {
            _ = writeln!(
                text,
                "{},{},{side}",
                split + 1,
                experiment.data.row_numbers[row]
            );
        }
        output::print(&text)?;
    }
    Ok(())
}
