//! One table saved as a folder of Parquet files, as Spark, Dask and Arrow write it.

use std::path::{Path, PathBuf};

use crate::system::files;

/// Each level is one partition column.
const DEEPEST_FOLDER: usize = 5;
/// What Hive calls the folder of the rows that have no value.
const NO_VALUE: &str = "__HIVE_DEFAULT_PARTITION__";

pub struct Part {
    pub path: PathBuf,
    /// The columns that the folders above it stand for, as `year=2024` does, with their values.
    pub partitions: Vec<(String, String)>,
}

/// Empty unless the folder's files are parts of one table, which `train` and `test` are not.
pub fn find(folder: &Path) -> Vec<Part> {
    let mut parts = Vec::new();
    // A Delta table keeps the files of its earlier versions too.
    if folder.is_dir() && !folder.join("_delta_log").exists() {
        collect(folder, &[], &mut parts);
    }
    let stem = |part: &Part| {
        let name = files::name_of(&part.path);
        let end = name.find(|c: char| !c.is_alphabetic());
        name[..end.unwrap_or(name.len())].to_string()
    };
    let is_marked = files::has_extension(folder, &["parquet"]) || folder.join("_SUCCESS").exists();
    let are_alike = parts.iter().all(|part| {
        let is_numbered = stem(part) == "part" || files::name_of(&part.path).contains("-of-");
        !part.partitions.is_empty() || (is_numbered && stem(part) == stem(&parts[0]))
    });
    if !is_marked && !are_alike {
        parts.clear();
    }
    parts
}

fn collect(folder: &Path, partitions: &[(String, String)], parts: &mut Vec<Part>) {
    for path in files::entries(folder).unwrap_or_default() {
        let name = files::name_of(&path);
        if let Some((column, value)) = name.split_once('=').filter(|_| path.is_dir()) {
            let value = if value == NO_VALUE { "" } else { value };
            let own = [(unescaped(column), unescaped(value))];
            if partitions.len() < DEEPEST_FOLDER {
                collect(&path, &[partitions, &own].concat(), parts);
            }
        } else if files::has_extension(&path, &["parquet"]) && path.is_file() {
            let partitions = partitions.to_vec();
            parts.push(Part { path, partitions });
        }
    }
}

/// Folders spell a space or a slash as in a URL.
fn unescaped(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).map(|code| u8::from_str_radix(code, 16)) {
            Some(Ok(byte)) => bytes.extend([byte].into_iter().chain(piece.bytes().skip(2))),
            _ => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
