//! `run`, `report` and `check`, for a study.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::output::{self, Format};
use super::progress::StatusLine;
use super::{Outcome, run};
use crate::config::{Experiment, Study, translated};
use crate::engine::study::{StudyEvent, StudyPlan, run_study};
use crate::engine::{Detail, Event};
use crate::error::{Error, Result, fail};

use crate::report::study::standings::{Standings, least_data_sets};
use crate::report::study::{Part, StudyReport, StudyRun, formats, verdict};
use crate::report::{Run, table};
use crate::store::{resume, saved_run, saved_study};
use crate::text;
use crate::words::{counted, message};

pub fn run(study: &Study, options: &run::Options) -> Result<Outcome> {
    let mut run = StudyRun {
        shard: options.shard,
        ..StudyRun::new(study)
    };
    let folder = options.out.as_deref();
    folder.map_or(Ok(()), |folder| resume::study(folder, &mut run, study))?;
    train(study, &mut run, options.flags.threads(), folder)?;
    if run.runs().next().is_none() {
        output::warn(&verdict::notices(&run, &Standings::of(&run)));
        fail!("no-data-set-readable");
    }
    let report = StudyReport::new(run);
    // A failure to print must not cost the export.
    let outcome = print(&report, options.format);
    if let Some(folder) = folder.filter(|_| report.run.is_whole()) {
        export(folder, &report.run).map_err(run::resumable)?;
        output::note(message!("run-saved", folder));
    }
    outcome
}

fn export(folder: &Path, run: &StudyRun) -> Result<()> {
    super::report::write_in(folder, |out| saved_study::export(out, run, &|_| false))
}

/// Adds each fit to `run` as it ends, and saves it in `folder`.
fn train(study: &Study, run: &mut StudyRun, threads: usize, folder: Option<&Path>) -> Result<()> {
    let detail = if folder.is_some() {
        Detail::Curves
    } else {
        Detail::Scores
    };
    let (progress, all, mut ended) = (StatusLine::new(), run.parts.len(), 0usize);
    // For each data set under way, how many fits it runs and how far each has come.
    let mut running = HashMap::<usize, (usize, HashMap<_, f64>)>::new();
    let (mut is_resumed, mut kept) = (false, Vec::new());
    let outcome = run_study(study, StudyPlan::new(threads, detail), |index, event| {
        let claim = |run: &mut StudyRun, experiment: Option<&Experiment>| {
            folder.map_or(Ok(()), |folder| {
                saved_study::claim_part(folder, run, index, experiment)
            })
        };
        let own = folder.map(|folder| saved_study::folder_of(folder, &run.header, index));
        match event {
            StudyEvent::Unreadable(error) => {
                ended += 1;
                let saved = resume::without_data(own.as_deref(), study, index, &error)?;
                if let Some(saved) = saved {
                    let (name, cause) = (run.name(index), error.message);
                    kept.push(message!("data-set-kept", name, cause));
                    run.parts[index] = Part::Run(saved);
                } else {
                    run.parts[index] = Part::Unreadable(error.message);
                    claim(run, None)?;
                }
            }
            StudyEvent::Loaded(experiment, fits) => {
                let own = Run {
                    shard: run.shard,
                    ..Run::new(experiment)
                };
                let due = own.missing().count();
                run.parts[index] = Part::Run(own);
                claim(run, Some(experiment))?;
                *fits = run.parts[index]
                    .run()
                    .into_iter()
                    .flat_map(Run::missing)
                    .collect();
                is_resumed |= fits.len() < due;
                running.insert(index, (fits.len(), HashMap::new()));
            }
            StudyEvent::Fit(Event::Progress(id, share, ..)) => {
                running.entry(index).or_default().1.insert(id, share);
            }
            StudyEvent::Fit(Event::Finished(fit)) => {
                running.entry(index).or_default().1.insert(fit.id, 1.0);
                if let Some(own) = &own {
                    saved_run::save_fit(own, &fit).map_err(run::resumable)?;
                }
                run.add(index, fit);
            }
            StudyEvent::Fit(Event::Done) => {
                ended += running.remove(&index).iter().len();
                own.as_deref()
                    .map_or(Ok(()), saved_run::sync)
                    .map_err(run::resumable)?;
            }
            StudyEvent::Fit(_) => {}
        }
        let shares = running
            .values()
            .map(|(fits, shares)| shares.values().sum::<f64>() / (*fits).max(1) as f64);
        progress.show((ended as f64 + shares.sum::<f64>()) / all as f64, || {
            message!(
                "data-sets-ended",
                ended,
                data_sets = counted("data-sets", all)
            )
        });
        Ok(())
    });
    drop(progress);
    for warning in kept {
        output::warn_of(warning);
    }
    if let Some(folder) = folder.filter(|_| is_resumed) {
        output::note(message!("resumed-study", folder));
    }
    outcome
}

pub fn print(report: &StudyReport, format: Format) -> Result<Outcome> {
    output::print(&match format {
        Format::Table => report.to_string(),
        Format::Json => report.to_json(),
        Format::Csv => formats::csv(report),
        Format::Markdown => formats::markdown(report),
        Format::Latex => formats::latex(report),
    })?;
    output::warn(&report.all_notices());
    Ok(if report.run.has_failure() {
        Outcome::ModelFailed
    } else {
        Outcome::Success
    })
}

pub fn report(folders: &[PathBuf], format: Format, out: Option<&Path>) -> Result<Outcome> {
    let run = saved_study::merge(folders)?;
    if let Some(folder) = out {
        saved_study::save(folder, &run)?;
        export(folder, &run)?;
    }
    print(&StudyReport::new(run), format)
}

/// Reads each data set in turn, and refuses the study if any is wrong.
pub fn check(study: &Study) -> Result<String> {
    let names = [
        "heading-data-set",
        "heading-data",
        "heading-target",
        "heading-metric",
        "heading-splits",
        "runs-fits",
    ];
    let mut rows = vec![table::headings(names).to_vec()];
    let (mut models, mut fits, mut wrong) = (0, 0, Vec::new());
    for (index, name) in study.names().enumerate() {
        let experiment = match study.bind(index, None) {
            Ok(experiment) => experiment,
            Err(error) => {
                output::complain(&error.within(name));
                wrong.push(name);
                continue;
            }
        };
        let notices = experiment.notices.iter().cloned();
        output::warn(&Vec::from_iter(
            notices.map(|notice| verdict::within(name, notice)),
        ));
        models = experiment.models.len();
        fits += models * experiment.splits();
        rows.push(vec![
            name.to_string(),
            experiment.data.summary().headline().into(),
            text::excerpt(experiment.data.target_name()),
            experiment.ranking.label().into(),
            experiment.scheme_name().into(),
            text::count(models * experiment.splits()),
        ]);
    }
    if !wrong.is_empty() {
        return Err(Error::new(message!(
            "data-sets-wrong",
            names = crate::words::names(wrong)
        )));
    }
    let data_sets = rows.len() - 1;
    let least = least_data_sets(models);
    if models > 1 && data_sets < least {
        output::warn_of(message!("study-will-be-too-small", models, least));
    }
    let counts = [
        counted("data-sets", data_sets),
        counted("models", models),
        counted("fits", fits),
    ];
    Ok(format!(
        "{}\n{}\n\n{}",
        text::printable(&message!("check-valid", name = translated(&study.name)).to_string()),
        crate::words::joined(counts, " · "),
        table::align(&rows, names.len() - 1)
    ))
}
