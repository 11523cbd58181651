//! The explorer's own store of runs, bounded in number and size.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::saved_run;
use crate::error::{Error, Result};
use crate::report::{Header, Run};
use crate::system::files;
use crate::words::message;

pub const HOME_VARIABLE: &str = "HEBBLAB_DATA_DIR";
pub const MAX_RUNS: usize = 200;
pub const MAX_BYTES: usize = 512 << 20;
pub const MAX_TRIALS: usize = 50;
const PREFIX: &str = "run-";
const TRIAL_SUFFIX: &str = "-trial";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Run,
    /// A control or a lesson's step started it. Trials are many, and never displace a run.
    Trial,
}

impl Kind {
    pub fn of(folder: &Path) -> Self {
        match files::name_of(folder).ends_with(TRIAL_SUFFIX) {
            true => Self::Trial,
            false => Self::Run,
        }
    }
}

pub struct Entry {
    pub folder: PathBuf,
    pub bytes: usize,
    /// The run in brief, or what is wrong with it.
    pub about: Result<About>,
}

pub struct About {
    pub header: Arc<Header>,
    pub fits: usize,
    /// The best model and its main score.
    pub leader: Option<(String, f64)>,
}

pub fn folder() -> Result<PathBuf> {
    let chosen = std::env::var_os(HOME_VARIABLE)
        .filter(|home| !home.is_empty())
        .map(PathBuf::from);
    let home = chosen.or_else(|| Some(dirs::data_dir()?.join("hebblab")));
    home.map(|home| home.join("runs"))
        .ok_or_else(|| Error::new(message!("no-data-directory", home_variable = HOME_VARIABLE)))
}

/// Newest first. Only folders named as [`begin`] names them are ever listed, and so deleted.
fn run_folders(store: &Path) -> Vec<PathBuf> {
    let is_ours = |path: &PathBuf| {
        files::name_of(path)
            .strip_prefix(PREFIX)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    files::entries(store)
        .unwrap_or_default()
        .into_iter()
        .filter(is_ours)
        .rev()
        .collect()
}

fn size(path: &Path) -> usize {
    match std::fs::symlink_metadata(path) {
        Ok(about) if about.is_dir() => files::entries(path)
            .unwrap_or_default()
            .iter()
            .map(|entry| size(entry))
            .sum(),
        Ok(about) => (about.len() as usize).next_multiple_of(4096),
        Err(_) => 0,
    }
}

/// The process id keeps two explorers apart.
pub fn new_folder(store: &Path, kind: Kind) -> PathBuf {
    let moment = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S-%6f");
    let suffix = if kind == Kind::Trial {
        TRIAL_SUFFIX
    } else {
        ""
    };
    store.join(format!("{PREFIX}{moment}-{}{suffix}", std::process::id()))
}

/// Gives a run a new folder.
pub fn begin(store: &Path, kind: Kind, run: &Run) -> Result<PathBuf> {
    let folder = new_folder(store, kind);
    saved_run::claim(&folder, &mut run.clone(), |_| Ok(()))?;
    Ok(folder)
}

/// Deletes the oldest runs and trials past their bounds. Trials get the room that runs leave. The
/// newest few of each stay whatever their size, since another explorer may still be writing to them.
pub fn prune(store: &Path) {
    const ALWAYS_KEPT: usize = 3;
    let (folders, mut kept) = (run_folders(store), 0);
    for (kind, most) in [(Kind::Run, MAX_RUNS), (Kind::Trial, MAX_TRIALS)] {
        let mut total = kept;
        for (position, folder) in folders
            .iter()
            .filter(|own| Kind::of(own) == kind)
            .enumerate()
        {
            total += size(folder);
            if position >= most || (position >= ALWAYS_KEPT && total > MAX_BYTES) {
                drop(delete(folder));
            } else {
                kept = total;
            }
        }
    }
}

pub fn delete(folder: &Path) -> Result<()> {
    std::fs::remove_dir_all(folder)
        .map_err(|cause| Error::from_cause(cause).within(message!("cannot-delete", path = folder)))
}

/// `known` spares reading again the runs that have not changed.
pub fn list(store: &Path, known: &[Arc<Entry>]) -> Vec<Arc<Entry>> {
    let about = |run: Run| {
        let scored = |&model: &usize| {
            Some((
                run.name(model).to_string(),
                run.test(model, run.ranking()).mean?,
            ))
        };
        let leader = run.ranked_models().first().and_then(scored);
        About {
            fits: run.fits.len(),
            leader,
            header: run.header,
        }
    };
    let entry = |folder: PathBuf| {
        let bytes = size(&folder);
        let unchanged = known
            .iter()
            .find(|entry| entry.folder == folder && entry.bytes == bytes)
            .cloned();
        unchanged.unwrap_or_else(|| {
            Arc::new(Entry {
                about: saved_run::load(&folder).map(about),
                bytes,
                folder,
            })
        })
    };
    run_folders(store).into_iter().map(entry).collect()
}
