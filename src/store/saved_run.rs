//! A run on disk: `run.json`, and one file in `fits/` per fit, written as soon as it ends.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::records::{self, damaged, to_json};
use super::{differences, export, migrate};
use crate::engine::{FitId, FitRecord};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::report::{Header, Run, Shard};
use crate::system::{files, progress};
use crate::words::{joined, message};

pub const HEADER_FILE: &str = "run.json";
const FITS: &str = "fits";
const SHARDS: &str = "shards";
const SEAL: &str = "fits-of-";
/// Beside this many seconds of training, or the scoring of this many rows, a sync costs little.
const WORTH_A_SYNC: f64 = 0.2;
const ROWS_WORTH_A_SYNC: usize = 5_000;

/// Makes `folder` this run's, and adds to `run` the fits that it already holds, which `check` may
/// refuse. A damaged fit is simply run again.
pub fn claim(folder: &Path, run: &mut Run, check: impl FnOnce(&Run) -> Result<()>) -> Result<()> {
    let _stage = progress::stage(message!("stage-reading", name = folder));
    let header = folder.join(HEADER_FILE);
    if records::is_cut_short(&header) {
        rewrite_header(folder, &run.header)?;
    } else if !header.exists() {
        // The header is looked for again, since another shard may have finished meanwhile.
        if let Some(name) = exported_name(folder).filter(|_| !header.exists()) {
            fail!("folder-not-a-run", folder, name);
        }
        files::create_folder(folder)?;
        match holds_fits(folder) && !header.exists() {
            true => rewrite_header(folder, &run.header)?,
            false => records::create_header(&header, &*run.header)?,
        }
    }
    let saved = read_header(folder)?;
    if let Some(difference) = differences::of_runs(&saved, &run.header) {
        fail!("folder-other-experiment", folder, difference);
    }
    read_fits(folder, &saved)
        .flatten()
        .for_each(|fit| run.add(fit));
    check(run)?;
    files::create_folder(&folder.join(FITS))?;
    let seal = seal(folder, &saved);
    if !seal.exists() {
        files::replace(&seal, b"")?;
    }
    if saved.version != run.header.version {
        Arc::make_mut(&mut run.header).version = saved.version;
    }
    if let Some(Shard { index, count }) = run.shard {
        files::create_folder(&folder.join(SHARDS))?;
        files::replace(
            &folder.join(SHARDS).join(format!("{index}-of-{count}")),
            b"",
        )?;
    }
    Ok(())
}

fn holds_fits(folder: &Path) -> bool {
    let fits = files::entries(&folder.join(FITS)).unwrap_or_default();
    fits.iter().any(|fit| files::has_extension(fit, &["json"]))
}

fn exported_name(folder: &Path) -> Option<&'static str> {
    (export::NAMES.into_iter()).find(|name| folder.join(name).exists())
}

/// An empty file whose name says which experiment the fits are of, should the header be lost.
fn seal(folder: &Path, header: &Header) -> PathBuf {
    let settings = crate::config::settings(&header.experiment);
    let identity = serde_json::json!([header.data_hash, header.split_hash, settings]);
    let hash = xxhash_rust::xxh3::xxh3_64(identity.to_string().as_bytes());
    folder.join(format!("{SEAL}{hash:016x}"))
}

/// Keeps the fits if their seal is this run's. With no seal, nothing says which experiment they are
/// of, so they are set aside.
fn rewrite_header(folder: &Path, header: &Header) -> Result<()> {
    let fits = folder.join(FITS);
    if !seal(folder, header).exists() {
        let mut listing = std::fs::read_dir(folder).into_iter().flatten().flatten();
        if listing.any(|entry| files::name_of(&entry.path()).starts_with(SEAL)) {
            let difference = message!("seal-differs", header_file = HEADER_FILE);
            fail!("folder-other-experiment", folder, difference);
        }
        if let Some(name) = exported_name(folder).filter(|_| !fits.exists()) {
            fail!("folder-not-a-run", folder, name);
        }
        if holds_fits(folder) {
            let aside = folder.join(format!("{FITS}-before-{}", header.started));
            std::fs::rename(&fits, &aside).map_err(|cause| Error::writing(&aside, cause))?;
        }
    }
    files::replace(&folder.join(HEADER_FILE), &to_json(header))
}

/// Saves a run that is held in memory.
pub fn save(folder: &Path, run: &Run) -> Result<()> {
    claim(folder, &mut run.clone(), |_| Ok(()))?;
    let _stage = progress::stage(message!("stage-writing", path = folder));
    for (done, fit) in run.fits.values().enumerate() {
        progress::tick(done, run.fits.len())?;
        files::replace_unsynced(&fit_path(folder, fit), &to_json(fit))?;
    }
    sync(folder)
}

fn fit_path(folder: &Path, fit: &FitRecord) -> PathBuf {
    let name = format!("{}-{}.json", fit.id.model + 1, fit.id.split + 1);
    folder.join(FITS).join(name)
}

/// A quick fit is safe from a power cut only after [`sync`], and is otherwise run again.
pub fn save_fit(folder: &Path, fit: &FitRecord) -> Result<()> {
    match fit.seconds >= WORTH_A_SYNC || fit.tested.rows.len() >= ROWS_WORTH_A_SYNC {
        true => files::replace(&fit_path(folder, fit), &to_json(fit)),
        false => files::replace_unsynced(&fit_path(folder, fit), &to_json(fit)),
    }
}

/// Call it when the last fit has been saved.
pub fn sync(folder: &Path) -> Result<()> {
    let _stage = progress::stage(message!("stage-writing", path = folder));
    files::sync_all(&folder.join(FITS))
}

pub fn read_header(folder: &Path) -> Result<Header> {
    let path = folder.join(HEADER_FILE);
    if !path.exists() {
        fail!("not-a-saved-run", folder, header_file = HEADER_FILE);
    }
    let header: Header = records::read(&path, migrate::run)?;
    let has_classes = !header.data.class_names().is_empty();
    if !(1..=limits::FITS.most).contains(&header.splits.saturating_mul(header.models.len()))
        || has_classes != (header.data.task == crate::data::Task::Classification)
    {
        return Err(damaged(&path, message!("counts-impossible")));
    }
    Ok(header)
}

fn read_fits(folder: &Path, header: &Header) -> impl Iterator<Item = Result<Arc<FitRecord>>> {
    let mut paths = files::entries(&folder.join(FITS)).unwrap_or_default();
    // An empty file is a fit that never reached the disk.
    let is_empty = |path: &PathBuf| path.metadata().is_ok_and(|about| about.len() == 0);
    paths.retain(|path| files::has_extension(path, &["json"]) && !is_empty(path));
    let count = paths.len();
    paths.into_iter().enumerate().map(move |(done, path)| {
        progress::tick(done, count)?;
        let fit: FitRecord = records::read(&path, migrate::fit)?;
        let (tested, classes) = (&fit.tested, header.data.class_names().len());
        let mut labels = tested.truth.iter().chain(tested.answers.iter().flatten());
        let is_sound = fit.id.model < header.models.len()
            && fit.id.split < header.splits
            && [tested.truth.len(), tested.answers.len()] == [tested.rows.len(); 2]
            && [0, tested.rows.len()].contains(&tested.groups.len())
            && [0, tested.rows.len() * classes].contains(&tested.probabilities.len())
            && (fit.status != crate::engine::Status::Finished || !tested.rows.is_empty())
            && (classes == 0 || labels.all(|&label| (label as usize) < classes));
        if is_sound {
            Ok(Arc::new(fit))
        } else {
            Err(damaged(&path, message!("fit-not-of-run")))
        }
    })
}

pub fn load(folder: &Path) -> Result<Run> {
    let _stage = progress::stage(message!("stage-reading", name = folder));
    let mut header = read_header(folder)?;
    // The exported experiment has relative paths, which still lead to the data in a moved project.
    if let Ok(text) = crate::config::Draft::read(&folder.join(export::EXPERIMENT_FILE)) {
        header.experiment = crate::config::with_paths_mended(&header.experiment, &text, folder);
    }
    let header = Arc::new(header);
    let fits = read_fits(folder, &header)
        .map(|fit| fit.map(|fit| (fit.id, fit)))
        .collect::<Result<_>>()?;
    Ok(Run {
        step: None,
        header,
        fits,
        shard: None,
    })
}

/// One run from several folders, which must hold each of its fits exactly once. A lone folder that
/// is not a shard may be unfinished.
pub fn merge(folders: &[PathBuf]) -> Result<Run> {
    let mut merged = Run {
        fits: BTreeMap::new(),
        ..load(&folders[0])?
    };
    let (mut origins, mut shards) = (
        BTreeMap::<FitId, &Path>::new(),
        BTreeMap::<Shard, &Path>::new(),
    );
    for folder in folders {
        let run = load(folder)?;
        if let Some(difference) = differences::of_runs(&run.header, &merged.header) {
            fail!(
                "shard-other-experiment",
                folder,
                first = folders[0],
                difference
            );
        }
        for marker in files::entries(&folder.join(SHARDS)).unwrap_or_default() {
            let Ok(shard) = files::name_of(&marker).replace("-of-", "/").parse() else {
                continue;
            };
            if let Some(other) = shards.insert(shard, folder) {
                fail!("shard-twice", shard = shard.to_string(), other, folder);
            }
        }
        for (id, fit) in run.fits {
            if let Some(other) = origins.insert(id, folder) {
                let name = merged.name(id.model);
                fail!("split-twice", split = id.split + 1, name, other, folder);
            }
            merged.add(fit);
        }
    }
    check_shards(&merged, &shards)?;
    Ok(merged)
}

/// Names the shards whose fits `merged` lacks.
fn check_shards(merged: &Run, shards: &BTreeMap<Shard, &Path>) -> Result<()> {
    const MAX_NAMED: usize = 8;
    let Some(count) = shards.keys().map(|shard| shard.count).max() else {
        return Ok(());
    };
    let short: BTreeSet<Shard> = (merged.missing())
        .map(|id| Shard::of(id, merged.header.splits, count))
        .collect();
    let describe = |shard: &Shard| match shards.get(shard) {
        Some(folder) => message!("shard-unfinished", shard = shard.to_string(), folder),
        None => message!("shard-missing", shard = shard.to_string()),
    };
    let shown = joined(short.iter().take(MAX_NAMED).map(describe), ", ");
    match short.len() {
        0 => Ok(()),
        1..=MAX_NAMED => fail!("shards-short", shards = shown),
        all => fail!(
            "shards-short",
            shards = message!("and-more", shown, rest = all - MAX_NAMED)
        ),
    }
}
