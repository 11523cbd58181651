//! `hebblab run`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Outcome;
use super::flags::ExperimentFlags;
use super::output::{self, Format};
use super::progress::StatusLine;
use crate::config::{Experiment, Study};
use crate::engine::{self, Detail, Event, Plan};
use crate::error::{Error, Result, fail};
use crate::report::{Report, Run, Shard};
use crate::store::{export, model_figures, resume, saved_run, saved_study};
use crate::words::{counted, message};

#[derive(clap::Args)]
pub struct Options {
    /// An experiment file, a data file, or a name from `hebblab list`
    pub experiment: String,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Save every fit here as it ends, then the tables and figures; running again resumes
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Run only share I of N of the fits
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub flags: ExperimentFlags,
}

pub fn execute(options: Options) -> Result<Outcome> {
    let mut draft = options.flags.open(&options.experiment)?;
    let kept = (options.out.as_ref()).and_then(|out| resume::keep_old_defaults(out, &mut draft));
    kept.into_iter().for_each(output::note);
    if let Some(study) = Study::of(&draft)? {
        return super::study::run(&study, &options);
    }
    if let Some(folder) = (options.out.as_ref()).filter(|folder| saved_study::is_study(folder)) {
        fail!(
            "folder-other-experiment",
            folder,
            difference = message!("it-is-a-study")
        );
    }
    let experiment = Arc::new(draft.validate()?);
    output::warn(&experiment.notices);
    let mut run = Run {
        shard: options.shard,
        ..Run::new(&experiment)
    };
    if let Some(folder) = &options.out {
        let due = run.missing().count();
        resume::run(folder, &mut run, &experiment)?;
        // Shards may share a folder, and the fits of the others are no resumption.
        if run.missing().count() < due {
            output::note(message!(
                "resuming",
                folder,
                fits = counted("fits", run.fits.len())
            ));
        }
    }
    let detail = if options.out.is_some() {
        Detail::Curves
    } else {
        Detail::Scores
    };
    let plan = Plan {
        fits: run.missing().collect(),
        ..Plan::whole(&experiment, options.flags.threads(), detail)
    };
    let models = train(&experiment, plan, &mut run, options.out.as_deref())?;
    if let Some(folder) = &options.out {
        saved_run::sync(folder).map_err(resumable)?;
    }
    let report = Report::new(run);
    // A failure to print must not cost the export.
    let outcome = output::print_report(&report, options.format, experiment.notices.len());
    if let Some(folder) = options.out.filter(|_| report.run.is_whole()) {
        super::report::export(&folder, &report, Ok(&experiment), models).map_err(resumable)?;
        output::note(message!("run-saved", folder));
    }
    outcome
}

/// Adds each fit to `run` as it ends, and saves it in `folder`.
fn train(
    experiment: &Arc<Experiment>,
    plan: Plan,
    run: &mut Run,
    folder: Option<&Path>,
) -> Result<model_figures::Models> {
    let (progress, fits) = (StatusLine::new(), plan.fits.len());
    let (mut models, mut running, mut ended) = (model_figures::Models::new(), HashMap::new(), 0);
    engine::run(experiment.clone(), plan, |event| {
        match event {
            Event::Progress(id, share, ..) => drop(running.insert(id, share)),
            Event::Snapshot(id, model, _)
                if export::pictured(run.models().len()).any(|pictured| pictured == id.model) =>
            {
                drop(models.insert(id.model, model))
            }
            Event::Finished(fit) => {
                running.remove(&fit.id);
                ended += 1;
                if let Some(folder) = folder {
                    saved_run::save_fit(folder, &fit).map_err(resumable)?;
                }
                run.add(fit);
            }
            _ => {}
        }
        let share = (ended as f64 + running.values().sum::<f64>()) / fits as f64;
        progress.show(share, || message!("fits-ended", ended, fits));
        Ok(())
    })?;
    Ok(models)
}

pub fn resumable(error: Error) -> Error {
    error.with_remedy(message!("fits-are-kept"))
}
