//! `hebblab report`.

use std::path::{Path, PathBuf};

use super::Outcome;
use super::output::{self, Format};
use super::progress::StatusLine;
use crate::config::Experiment;
use crate::error::{Error, Result};
use crate::report::Report;
use crate::store::writer::Writer;
use crate::store::{export, model_figures, saved_run, saved_study};
use crate::words::{Language, message};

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
    if saved_study::is_study(&options.folders[0]) {
        return super::study::report(&options.folders, options.format, options.out.as_deref());
    }
    let report = Report::new(saved_run::merge(&options.folders)?);
    if let Some(folder) = &options.out {
        saved_run::save(folder, &report.run)?;
        export(
            folder,
            &report,
            report.run.experiment().as_ref(),
            model_figures::Models::new(),
        )?;
    }
    output::print_report(&report, options.format, 0)
}

/// Writes the tables and figures. Models that cannot be had cost only their own figures.
pub fn export(
    folder: &Path,
    report: &Report,
    experiment: Result<&Experiment, &Error>,
    models: model_figures::Models,
) -> Result<()> {
    write_in(folder, |out| write_files(out, report, experiment, models))
}

/// Runs an export, and says which edited files it set aside.
pub fn write_in(folder: &Path, export: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
    let mut out = Writer::new(folder);
    out.export(export)?;
    out.note().into_iter().for_each(output::note);
    Ok(())
}

fn write_files(
    out: &mut Writer,
    report: &Report,
    experiment: Result<&Experiment, &Error>,
    mut models: model_figures::Models,
) -> Result<()> {
    let data = experiment.ok().map(|experiment| &*experiment.data);
    let language = Language::of_files();
    language.speak(|| export::write_results(out, &report.reworded(), data))?;
    if models.is_empty() && model_figures::are_current(&out.folder, &report.run) {
        return Ok(());
    }
    let trained = experiment.map_err(Error::clone).and_then(|experiment| {
        let watch = StatusLine::watching(message!("training-for-figures"));
        model_figures::complete(&mut models, &report.run, experiment, &watch).map(|()| experiment)
    });
    match trained {
        Ok(experiment) => {
            language.speak(|| model_figures::write(out, &report.run, experiment, &models))?
        }
        Err(cause) => output::warn_of(message!("no-maps", cause)),
    }
    Ok(())
}
