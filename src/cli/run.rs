//! `hebblab run`.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Outcome;
use super::arguments::ExperimentFlags;
use super::output::{self, Format};
use crate::engine::{self, Detail, Event, FitId, Plan};
use crate::error::{Error, Result};
use crate::report::{Report, Run, Shard, export, saved_run};
use crate::text;

/// A run shorter than this shows no progress bar.
const QUIET: Duration = Duration::from_millis(700);
const TICKS_PER_FIT: f64 = 1000.0;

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
    let experiment = Arc::new(options.flags.open(&options.experiment)?.validate()?);
    output::warn(&experiment.warnings);
    let mut run = Run {
        shard: options.shard,
        ..Run::new(&experiment)
    };
    if let Some(folder) = &options.out {
        let due = run.missing().count();
        saved_run::claim(folder, &mut run)?;
        // Shards may share a folder, and the fits of the others are no resumption.
        if run.missing().count() < due {
            output::note(&format!(
                "resuming: {} already holds {}",
                folder.display(),
                text::plural(run.fits.len(), "fit")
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
    let mut progress = Progress::new(plan.fits.len());
    let mut trained = BTreeMap::new();
    engine::run(experiment.clone(), plan, |event| {
        match event {
            Event::Progress(id, share, _) => progress.update(id, Some(share)),
            Event::Snapshot(id, model, _)
                if export::pictured(run.models().len()).any(|pictured| pictured == id.model) =>
            {
                drop(trained.insert(id.model, model))
            }
            Event::Finished(fit) => {
                progress.update(fit.id, None);
                if let Some(folder) = &options.out {
                    saved_run::save_fit(folder, &fit).map_err(resumable)?;
                }
                run.add(fit);
            }
            _ => {}
        }
        Ok(())
    })?;
    drop(progress);

    let report = Report::new(run);
    // A failure to print must not cost the export.
    let outcome = output::print_report(&report, options.format, experiment.warnings.len());
    if let Some(folder) = options.out.filter(|_| report.run.is_whole()) {
        export::write(&folder, &report, Some(&experiment), &trained).map_err(resumable)?;
        output::note(&format!(
            "saved the run, its tables and its figures in {}",
            folder.display()
        ));
    }
    outcome
}

fn resumable(error: Error) -> Error {
    Error::new(format!(
        "{error}; the fits saved so far are kept, and the same command resumes"
    ))
}

struct Progress {
    bar: ProgressBar,
    began: Option<Instant>,
    running: HashMap<FitId, f64>,
    ended: usize,
    fits: usize,
}

impl Progress {
    fn new(fits: usize) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {msg}, about {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::with_draw_target(
            Some(fits as u64 * TICKS_PER_FIT as u64),
            ProgressDrawTarget::hidden(),
        );
        Self {
            bar: bar
                .with_style(style)
                .with_finish(indicatif::ProgressFinish::AndClear),
            began: Some(Instant::now()),
            running: HashMap::new(),
            ended: 0,
            fits,
        }
    }

    /// A fit with no share has ended.
    fn update(&mut self, id: FitId, share: Option<f64>) {
        match share {
            Some(share) => drop(self.running.insert(id, share)),
            None => {
                self.running.remove(&id);
                self.ended += 1;
            }
        }
        if self
            .began
            .take_if(|began| began.elapsed() > QUIET)
            .is_some()
        {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar
            .set_message(format!("{}/{} fits", self.ended, self.fits));
        self.bar.set_position(
            ((self.ended as f64 + self.running.values().sum::<f64>()) * TICKS_PER_FIT) as u64,
        );
    }
}
