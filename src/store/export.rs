//! Everything that a paper needs from a run, written beside the saved run itself.

use super::writer::Writer;
use crate::data::Dataset;
use crate::error::Result;
use crate::random::spread_to_end;
use crate::report::{Report, Run, csv, figures, sections, sweeps, text_formats};
use crate::words::Language;

pub const EXPERIMENT_FILE: &str = "experiment.yaml";
/// What an export puts in its folder.
pub const NAMES: [&str; 12] = [
    "report.json",
    "report.md",
    "report.csv",
    "report.tex",
    "scores.csv",
    "predictions.csv",
    EXPERIMENT_FILE,
    "figures",
    sections::CSV_NAMES[0],
    sections::CSV_NAMES[1],
    sections::CSV_NAMES[2],
    sections::CSV_NAMES[3],
];

/// The models that figures show: all of a few, or an even sample of many.
pub fn pictured(models: usize) -> impl Iterator<Item = usize> + Clone {
    spread_to_end(models, 12)
}

/// Those of them that have results.
pub fn shown_models(run: &Run) -> Vec<usize> {
    let is_whole =
        |&model: &usize| run.failure(model).is_none() && run.finished(model).next().is_some();
    pictured(run.models().len()).filter(is_whole).collect()
}

/// The tables, and the figures that need no model. With `data`, predictions get their rows' ids.
pub fn write_results(out: &mut Writer, report: &Report, data: Option<&Dataset>) -> Result<()> {
    Language::of_files().speak(|| write_files(out, report, data))
}

/// As comments, since a sweep's models share one entry, and a default may follow from a swept key.
fn settings_in_force(run: &Run) -> String {
    let known = (run.header.models.iter()).filter(|model| !model.settings.is_empty());
    let lines = known.map(|model| {
        let keys = crate::config::inline(&model.settings.clone().into());
        format!(
            "#   {}\n",
            crate::text::printable(&format!("{}: {keys}", model.name))
        )
    });
    match String::from_iter(lines) {
        lines if lines.is_empty() => lines,
        lines => format!(
            "\n# {}\n{lines}",
            crate::words::message!("settings-in-force")
        ),
    }
}

fn write_files(out: &mut Writer, report: &Report, data: Option<&Dataset>) -> Result<()> {
    let run = &report.run;
    let _stage =
        crate::system::progress::stage(crate::words::message!("stage-writing", path = out.folder));
    // A line of predictions.csv for each answer, in a text that may have doubled its room.
    let line = |fit: &crate::engine::FitRecord| 2 * (48 + run.name(fit.id.model).len());
    crate::memory::check(
        run.fits
            .values()
            .map(|fit| fit.tested.rows.len() * line(fit))
            .sum(),
    )?;
    let texts = [
        report.to_json(),
        text_formats::markdown(report),
        csv::summary(report),
        crate::report::latex::of_run(report),
        csv::fits(run),
        csv::predictions(run, data),
        crate::config::with_paths_from(&run.header.experiment, &out.folder)
            + &settings_in_force(run),
    ];
    NAMES
        .iter()
        .zip(texts)
        .try_for_each(|(name, text)| out.write(name, &text))?;

    for (name, text) in sections::ALL.iter().filter_map(|section| section.csv(run)) {
        out.write(name, &text)?;
    }

    let models = shown_models(run);
    if models.is_empty() {
        return Ok(());
    }
    let mut save = |name: &str, svg: String| out.write_figure(name, &svg);
    save("curves", figures::curves(run, &models))?;
    for (sweep, number) in sweeps::of(run).iter().zip(1..) {
        let ending = if number > 1 {
            format!("-{number}")
        } else {
            String::new()
        };
        save(&format!("sweep{ending}"), figures::sweep(run, sweep))?;
    }
    let where_due = [
        ("roc", figures::class_curves(run, &models)),
        ("stages", figures::stages(run, &models)),
        ("importance", figures::importance(run, &models)),
        ("importance-by-class", figures::importance_by_class(run)),
    ];
    for (name, svg) in where_due {
        svg.map_or(Ok(()), |svg| save(name, svg))?;
    }
    for picture in sections::pictures(run, &models) {
        let (name, svg) = figures::picture(run, &picture);
        save(name, svg)?;
    }
    match run.header.data.classes {
        None if run.task() == crate::data::Task::None => Ok(()),
        Some(_) => save("confusion", figures::confusions(run, &models)),
        None => save("predicted", figures::predicted_against_actual(run, &models)),
    }
}
