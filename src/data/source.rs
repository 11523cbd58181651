//! All that decides a loaded data set, so that equal sources can share one.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{DataSpec, Dataset, Name, TestFile, format, generate};
use crate::error::Result;
use crate::memory;
use crate::system::{files, progress};
use crate::words::message;

/// Folders of images are read no deeper than this either.
const DEEPEST_FOLDER: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    spec: DataSpec,
    group: Option<Name>,
    test: Option<TestFile>,
    seeks_related: bool,
    folder: PathBuf,
    /// 0 unless a generator draws from it.
    seed: u64,
    /// Each file with its size and the time of its last change.
    stamps: Vec<(PathBuf, u64, Option<SystemTime>)>,
}

impl Source {
    pub fn new(
        spec: &DataSpec,
        group: Option<&Name>,
        test: Option<&TestFile>,
        seeks_related: bool,
        folder: &Path,
        seed: u64,
    ) -> Self {
        let test_files = test
            .into_iter()
            .flat_map(|test| [&test.source].into_iter().chain(&test.labels));
        let names: Vec<&Name> = [&spec.source]
            .into_iter()
            .chain(&spec.labels)
            .chain(test_files)
            .collect();
        let is_drawn = names.iter().any(|name| generate::find(name).is_some());
        let mut source = Self {
            spec: spec.clone(),
            group: group.cloned(),
            test: test.cloned(),
            seeks_related,
            folder: folder.to_path_buf(),
            seed: if is_drawn { seed } else { 0 },
            stamps: Vec::new(),
        };
        for name in names.iter().filter(|name| !format::is_builtin(name)) {
            source.stamp(format::locate(name, folder), 0);
        }
        source
    }

    fn stamp(&mut self, path: PathBuf, depth: usize) {
        let Ok(about) = path.metadata() else { return };
        if about.is_dir() && depth < DEEPEST_FOLDER {
            for entry in files::entries(&path).unwrap_or_default() {
                self.stamp(entry, depth + 1);
            }
        }
        self.stamps.push((path, about.len(), about.modified().ok()));
    }

    pub fn load(&self) -> Result<Dataset> {
        let _stage = progress::stage(message!("stage-reading", name = &*self.spec.source));
        let (group, test) = (self.group.as_ref(), self.test.as_ref());
        let (spec, folder) = (&self.spec, &self.folder);
        Dataset::load(spec, group, test, self.seeks_related, folder, self.seed).map_err(|error| {
            let remedy = memory::is_shortage(&error).then(|| message!("shrink-the-data"));
            error.with_remedy(remedy)
        })
    }
}
