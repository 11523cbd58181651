//! `hebblab report`.

use std::path::PathBuf;

use super::Outcome;
use super::output::{self, Format};
use crate::error::Result;
use crate::report::{Report, export, saved_run};

#[derive(clap::Args)]
pub struct Options {
    /// Folders written by `run --out`, or by the explorer
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also save the merged run here, with its tables and figures
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn execute(options: Options) -> Result<Outcome> {
    let report = Report::new(saved_run::merge(&options.folders)?);
    if let Some(folder) = &options.out {
        let experiment = report.run.experiment();
        if let Err(cause) = &experiment {
            output::warn(&[format!("no decision maps, which need the data: {cause}")]);
        }
        export::save_and_write(folder, &report, experiment.ok().as_ref())?;
    }
    output::print_report(&report, options.format, 0)
}
