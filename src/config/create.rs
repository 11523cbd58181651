//! Writing a new experiment file.

use std::path::Path;

use super::schema::{SCHEMA_FILE, schema};
use crate::error::{Result, fail};
use crate::system::files;

/// Refuses a `path` that exists. The schema, which the text's first line names, goes beside it.
pub fn create_file(path: &Path, text: &str) -> Result<()> {
    if path.exists() {
        fail!("never-overwrites", path);
    }
    files::create(path, text.as_bytes())?;
    // Only editors read the schema, so one that is there already, or cannot be written, is no fault.
    let beside = files::folder_of(path).join(SCHEMA_FILE);
    files::create(&beside, schema().as_bytes()).ok();
    Ok(())
}
