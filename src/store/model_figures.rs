//! The figures that look into a run's trained models.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::export::shown_models;
use super::writer::Writer;
use crate::config::Experiment;
use crate::data::Dataset;
use crate::engine::{self, FitId, Status, Watch};
use crate::error::Result;
use crate::model::Trained;
use crate::probe::map::Map;
use crate::probe::plane::{self, Plane};
use crate::probe::units::{self, TopPatches};
use crate::report::Run;
use crate::report::figures::{self, Sheet};
use crate::system::{files, progress};
use crate::words::{Language, message};

/// The file that says which figures were drawn.
const DRAWN: &str = "figures.hash";
const MAP_PIXELS: [usize; 2] = [120, 120];
const UNITS_ACROSS: usize = 16;
const MAX_FILTERS: usize = 256;
/// Weights on whole images are larger pictures, and fewer are shown.
const MAX_PIXELS: usize = 64 * 28 * 28;
const PATCHES_DOWN: usize = 6;

/// The first split's models that figures show, by their position in the run.
pub type Models = BTreeMap<usize, Arc<Trained>>;

/// Has the engine train those that `models` lacks.
pub fn complete(
    models: &mut Models,
    run: &Run,
    experiment: &Experiment,
    watch: Watch,
) -> Result<()> {
    let lacking: Vec<_> = (shown_models(run).into_iter())
        .filter(|&model| !models.contains_key(&model) && !experiment.models[model].is_outside())
        .filter_map(|model| run.fits.get(&FitId { model, split: 0 }))
        .filter(|fit| fit.status == Status::Finished)
        .collect();
    for (done, fit) in lacking.iter().enumerate() {
        let watch = |share| watch((done as f64 + share) / lacking.len() as f64);
        models.insert(
            fit.id.model,
            Arc::new(engine::refit(experiment, fit, &watch)?),
        );
    }
    Ok(())
}

pub fn write(out: &mut Writer, run: &Run, experiment: &Experiment, models: &Models) -> Result<()> {
    let _stage = progress::stage(message!("stage-drawing"));
    Language::of_files().speak(|| write_figures(out, run, experiment, models))?;
    let folder = &out.folder;
    files::replace(&folder.join(DRAWN), fingerprint(folder, run).as_bytes())
}

/// Whether `folder` holds what [`write`] would draw, so that no model needs to be trained again.
pub fn are_current(folder: &Path, run: &Run) -> bool {
    std::fs::read_to_string(folder.join(DRAWN)).is_ok_and(|then| then == fingerprint(folder, run))
}

/// Of the figures as they are, and of all that they show beyond the folder's own experiment.
fn fingerprint(folder: &Path, run: &Run) -> String {
    let names = Vec::from_iter(shown_models(run).into_iter().map(|model| run.name(model)));
    let language = Language::of_files().tag();
    let about = (
        language,
        &run.header.name,
        crate::config::settings(&run.header.experiment),
        &run.header.data_hash,
    );
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    hasher.update(format!("{:?}", (about, run.header.seed, run.fits.len(), names)).as_bytes());
    for name in ["maps", "weights", "filters", "patches"] {
        let path = folder.join("figures").join(format!("{name}.svg"));
        hasher.update(&std::fs::read(path).unwrap_or_default());
    }
    format!("{:016x}\n", hasher.digest())
}

fn write_figures(
    out: &mut Writer,
    run: &Run,
    experiment: &Experiment,
    models: &Models,
) -> Result<()> {
    let shown = shown_models(run).into_iter();
    let models: Vec<(usize, &Trained)> = shown
        .filter_map(|model| Some((model, &**models.get(&model)?)))
        .collect();
    let (data, split) = (&*experiment.data, experiment.split(0));
    if let Some(axes) = plane::default_axes(experiment).filter(|_| !models.is_empty()) {
        let plane = Plane::new(data, axes);
        let map = |&(model, trained)| {
            Map::draw(data, &split, &plane, trained, MAP_PIXELS).map(|map| (model, map))
        };
        let maps = models.iter().map(map).collect::<Result<Vec<_>>>()?;
        out.write_figure("maps", &figures::maps(run, &plane, &maps))?;
    }
    if let Some(svg) = figures::weights(run, &models) {
        out.write_figure("weights", &svg)?;
    }
    let filters: Vec<Sheet> = (models.iter())
        .filter_map(|&(model, trained)| filter_sheet(run.name(model), data, trained))
        .collect();
    let patches: Vec<Sheet> = (models.iter())
        .flat_map(|&(model, trained)| patch_sheets(run.name(model), data, &split.train, trained))
        .collect();
    progress::tick(0, 0)?;
    for (name, sheets, caption) in [
        ("filters", filters, message!("filters-caption")),
        ("patches", patches, message!("patches-caption")),
    ] {
        if let Some(svg) = figures::sheets(run, &sheets, &caption.to_string()) {
            out.write_figure(name, &svg)?;
        }
    }
    Ok(())
}

fn filter_sheet(name: &str, data: &Dataset, trained: &Trained) -> Option<Sheet> {
    let mut tiles = units::filters(data, trained, MAX_FILTERS)?;
    let shape = tiles.first()?.shape;
    tiles.truncate((MAX_PIXELS / (shape.height * shape.width)).max(UNITS_ACROSS));
    let layer = trained.learner.inside().parts().swap_remove(0).name;
    Some(Sheet {
        title: message!(
            "sheet-title",
            name,
            number = 1_usize,
            layer,
            shown = tiles.len()
        )
        .to_string(),
        across: UNITS_ACROSS.min(tiles.len()),
        tiles: tiles.into_iter().map(Some).collect(),
    })
}

/// For each hidden layer, a column of patches for each of its first units that respond.
fn patch_sheets(name: &str, data: &Dataset, rows: &[usize], trained: &Trained) -> Vec<Sheet> {
    let (parts, progress) = (
        trained.learner.inside().parts(),
        progress::Progress::current(),
    );
    let sheet = |layer: usize| {
        let top = TopPatches::find(data, rows, trained, layer, &|| progress.is_cancelled())?;
        let columns = (0..top.units()).map(|unit| Vec::from_iter(top.of(data, unit)));
        let columns: Vec<_> = columns
            .filter(|patches| !patches.is_empty())
            .take(UNITS_ACROSS)
            .collect();
        let tiles = (0..PATCHES_DOWN).flat_map(|rank| {
            columns
                .iter()
                .map(move |patches| patches.get(rank).cloned())
        });
        Some(Sheet {
            title: message!(
                "sheet-title",
                name,
                number = layer + 1,
                layer = parts[layer].name,
                shown = columns.len()
            )
            .to_string(),
            tiles: tiles.collect(),
            across: columns.len(),
        })
    };
    (0..units::hidden_layers(data, trained))
        .filter_map(sheet)
        .collect()
}
