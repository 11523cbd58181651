//! How far a reader has come in the course.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::limits;
use crate::system::files;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CourseRecord {
    /// The doors of the first screen are shown until one has been used.
    pub has_used_a_door: bool,
    /// The lesson that was open last.
    pub last: Option<String>,
    pub lessons: BTreeMap<String, LessonRecord>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LessonRecord {
    /// Where the reader stopped, from 0.
    pub step: usize,
    /// Its last step has been reached.
    pub is_read: bool,
    /// The steps whose goals have been met.
    pub goals: BTreeSet<usize>,
}

fn path(store: &Path) -> PathBuf {
    store.with_file_name("course.json")
}

impl CourseRecord {
    /// `store` is the folder of saved runs. Without a readable record, the course starts afresh.
    pub fn load(store: &Path) -> Self {
        let bytes = files::read(&path(store), limits::EXPERIMENT_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// What another explorer has achieved meanwhile is kept.
    pub fn save(mut self, store: &Path) -> Result<()> {
        let saved = Self::load(store);
        self.has_used_a_door |= saved.has_used_a_door;
        for (name, theirs) in saved.lessons {
            let own = self.lessons.entry(name).or_insert(theirs.clone());
            own.is_read |= theirs.is_read;
            own.goals.extend(theirs.goals);
        }
        files::create_folder(files::folder_of(store))?;
        files::replace_unsynced(&path(store), serde_json::json!(self).to_string().as_bytes())
    }
}
