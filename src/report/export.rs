//! Everything that a paper needs from a run, written beside the saved run itself.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::map::Map;
use super::plane::{self, Plane};
use super::{Report, figures, sweeps, text_formats};
use crate::config::Experiment;
use crate::engine::{self, FitId};
use crate::error::Result;
use crate::files;
use crate::model::Trained;
use crate::random::spread_to_end;

/// What an export puts in its folder.
pub const NAMES: [&str; 7] = [
    "report.json",
    "report.md",
    "report.csv",
    "scores.csv",
    "predictions.csv",
    "experiment.yaml",
    "figures",
];
const MAP_PIXELS: [usize; 2] = [120, 120];

/// The models that figures show: all of a few, or an even sample of many.
pub fn pictured(models: usize) -> impl Iterator<Item = usize> + Clone {
    spread_to_end(models, 12)
}

/// Saves a run that is held in memory, then exports it.
pub fn save_and_write(
    folder: &Path,
    report: &Report,
    experiment: Option<&Experiment>,
) -> Result<()> {
    super::saved_run::claim(folder, &mut report.run.clone())?;
    report
        .run
        .fits
        .values()
        .try_for_each(|fit| super::saved_run::save_fit(folder, fit))?;
    write(folder, report, experiment, &BTreeMap::new())
}

/// Decision maps need the `experiment`, and train any model of the first split that `trained` lacks.
pub fn write(
    folder: &Path,
    report: &Report,
    experiment: Option<&Experiment>,
    trained: &BTreeMap<usize, Arc<Trained>>,
) -> Result<()> {
    let run = &report.run;
    let texts = [
        report.to_json(),
        text_formats::markdown(report),
        text_formats::summary_csv(run),
        text_formats::fits_csv(run),
        text_formats::predictions_csv(run, experiment.map(|experiment| &*experiment.data)),
        run.header.experiment.clone(),
    ];
    NAMES
        .iter()
        .zip(texts)
        .try_for_each(|(name, text)| files::replace(&folder.join(name), text.as_bytes()))?;

    let folder = folder.join("figures");
    files::create_folder(&folder)?;
    let save = |name: &str, svg: String| {
        files::replace(&folder.join(format!("{name}.svg")), svg.as_bytes())
    };
    let models: Vec<usize> = pictured(run.models().len())
        .filter(|&model| run.mishap(model).is_none() && run.finished(model).next().is_some())
        .collect();
    if models.is_empty() {
        return Ok(());
    }
    save("curves", figures::curves(run, &models))?;
    for (i, sweep) in sweeps::of(run).iter().enumerate() {
        save(
            &if i == 0 {
                "sweep".to_string()
            } else {
                format!("sweep-{}", i + 1)
            },
            figures::sweep(run, sweep),
        )?;
    }
    match run.header.data.classes {
        Some(_) => save("confusion", figures::confusions(run, &models))?,
        None => save("predicted", figures::predicted_against_actual(run, &models))?,
    }
    let Some((experiment, axes)) =
        experiment.and_then(|experiment| Some((experiment, plane::default_axes(experiment)?)))
    else {
        return Ok(());
    };
    let (plane, split) = (Plane::new(&experiment.data, axes), experiment.split(0));
    let map = |&model: &usize| {
        let refit =
            || engine::refit(experiment, FitId { model, split: 0 }, &|| false).map(Arc::new);
        let trained = trained.get(&model).cloned().map_or_else(refit, Ok)?;
        Ok((
            model,
            Map::draw(&experiment.data, &split, &plane, &trained, MAP_PIXELS)?,
        ))
    };
    save(
        "maps",
        figures::maps(
            run,
            &plane,
            &models.iter().map(map).collect::<Result<Vec<_>>>()?,
        ),
    )
}
