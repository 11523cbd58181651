//! Writes exported files, and sets aside any that the user has changed instead of erasing it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::error::{Error, Result};
use crate::system::files;
use crate::words::{Message, message, names};

/// A line for each exported file: its hash as written, and its path in the folder.
const HASHES_FILE: &str = "exports.hash";

pub struct Writer {
    pub folder: PathBuf,
    hashes: BTreeMap<String, u64>,
    set_aside: Vec<PathBuf>,
}

impl Writer {
    pub fn new(folder: &Path) -> Self {
        let text = std::fs::read_to_string(folder.join(HASHES_FILE)).unwrap_or_default();
        let entry = |line: &str| {
            let (hash, name) = line.split_once(' ')?;
            Some((name.to_string(), u64::from_str_radix(hash, 16).ok()?))
        };
        Self {
            folder: folder.to_path_buf(),
            hashes: text.lines().filter_map(entry).collect(),
            set_aside: Vec::new(),
        }
    }

    /// `name` is a path within the folder.
    pub fn write(&mut self, name: &str, text: &str) -> Result<()> {
        let (path, hash) = (self.folder.join(name), xxh3_64(text.as_bytes()));
        let is_exported = |found: u64| found == hash || self.hashes.get(name) == Some(&found);
        if path.is_file() && !hash_of(&path).is_ok_and(is_exported) {
            self.set_aside.extend(set_aside(&path)?);
        }
        files::create_folder(files::folder_of(&path))?;
        files::replace(&path, text.as_bytes())?;
        self.hashes.insert(name.to_string(), hash);
        Ok(())
    }

    pub fn write_figure(&mut self, name: &str, svg: &str) -> Result<()> {
        self.write(&format!("figures/{name}.svg"), svg)
    }

    /// Runs `export`, and records what it wrote even if it fails.
    pub fn export<T>(&mut self, export: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = export(self);
        let lines = (self.hashes.iter()).map(|(name, hash)| format!("{hash:016x} {name}\n"));
        let text = String::from_iter(lines);
        let recorded = files::replace(&self.folder.join(HASHES_FILE), text.as_bytes());
        (outcome.and_then(|value| recorded.map(|()| value)))
            .map_err(|error| error.with_remedy(self.note()))
    }

    /// Exports into a folder inside this one, which keeps its own hashes.
    pub fn export_inside(
        &mut self,
        folder: &Path,
        export: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut inner = Self::new(folder);
        inner.export(export)?;
        self.set_aside.append(&mut inner.set_aside);
        Ok(())
    }

    /// Names the files that were set aside, if any were.
    pub fn note(&self) -> Option<Message> {
        let inside = |path: &PathBuf| {
            let inside = path.strip_prefix(&self.folder).unwrap_or(path);
            inside.display().to_string()
        };
        let (names, count) = (
            names(self.set_aside.iter().map(inside)),
            self.set_aside.len(),
        );
        (count > 0).then(|| message!("edits-set-aside", count, names))
    }
}

fn hash_of(path: &Path) -> io::Result<u64> {
    let (mut file, mut hash) = (BufReader::new(File::open(path)?), Xxh3::new());
    while let piece @ [_, ..] = file.fill_buf()? {
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(hash.digest())
}

/// Renames `report.md` to `report.edited.md`, or the first of `report.edited-2.md` and so on that
/// is free. `None` if another shard has just done so.
fn set_aside(path: &Path) -> Result<Option<PathBuf>> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let aside = (1..)
        .map(|number| match number {
            1 => path.with_extension(format!("edited.{ending}")),
            _ => path.with_extension(format!("edited-{number}.{ending}")),
        })
        .find(|aside| aside.symlink_metadata().is_err())
        .expect("some number is free");
    match std::fs::rename(path, &aside) {
        Ok(()) => Ok(Some(aside)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::writing(&aside, cause)),
    }
}
