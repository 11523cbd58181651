//! Telling the files that hebblab saved from data, so that a pattern never matches results.

use std::path::Path;

use crate::system::files;

/// The file that marks a folder of results, and how the names of what is saved beside it start.
const SAVED: [(&str, &[&str]); 2] = [
    (
        "run.json",
        &[
            "run",
            "fits",
            "shards",
            "report",
            "scores",
            "predictions",
            "stages",
            "noise",
            "importance",
            "experiment",
            "figures",
            "exports",
        ],
    ),
    (
        "study.json",
        &[
            "study",
            "report",
            "comparisons",
            "experiment",
            "figures",
            "exports",
        ],
    ),
];

/// A user's own files may share a folder with results, as after `--out .`, and are still data.
pub fn is_result(path: &Path) -> bool {
    let is_saved = |path: &Path| {
        let name = files::name_of(path);
        let stem = match name.starts_with("fits-") {
            true => "fits",
            false => name.split('.').next().unwrap_or_default(),
        };
        (SAVED.iter())
            .any(|(header, stems)| stems.contains(&stem) && path.with_file_name(header).is_file())
    };
    path.ancestors().any(is_saved) || SAVED.iter().any(|(header, _)| path.join(header).is_file())
}
