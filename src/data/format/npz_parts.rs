//! An `.npz` file's arrays for training and for testing, such as `x_train` and `x_test`.

use std::path::Path;

use zip::ZipArchive;

use crate::data::{Column, DataSpec, Table, columns};
use crate::system::files;

pub const TRAIN: &str = "train";
const TEST: &str = "test";
/// In the order in which they are taken for test rows.
pub const HELD_OUT: [&str; 4] = [TEST, "val", "valid", "validation"];

fn is_part(word: &str) -> bool {
    word == TRAIN || HELD_OUT.contains(&word)
}

/// Such as `train` for `x_train`.
pub fn part(name: &str) -> Option<String> {
    (columns::words(name).into_iter()).find(|word| is_part(word))
}

/// Whether two names differ in nothing but their parts.
fn are_counterparts(a: &str, b: &str) -> bool {
    let rest = |name| {
        columns::words(name)
            .into_iter()
            .filter(|word| !is_part(word))
    };
    rest(a).eq(rest(b))
}

/// Among `choices`, the array to test on or to predict, for a model that learned from `training`.
pub fn test_array<'a>(choices: &[&'a str], training: &str) -> Option<&'a str> {
    let of_part = |wanted: &str| {
        let mut own = choices.to_vec();
        own.retain(|name| part(name).as_deref() == Some(wanted));
        let twin = own.iter().find(|name| are_counterparts(name, training));
        twin.or(own.first().filter(|_| own.len() == 1)).copied()
    };
    let same = || choices.iter().copied().find(|&name| name == training);
    HELD_OUT.into_iter().find_map(of_part).or_else(same)
}

/// Whether the rows and the labels for training, and whatever else, each have a twin for testing.
pub fn are_paired(names: &[String]) -> bool {
    let of_part = |wanted| (names.iter()).filter(move |name| part(name).as_deref() == Some(wanted));
    of_part(TRAIN).count() >= 2
        && of_part(TRAIN).all(|own| of_part(TEST).any(|other| are_counterparts(own, other)))
}

/// Whether `spec` reads the training arrays of a file that has test arrays too.
pub fn has_test_arrays(spec: &DataSpec, folder: &Path) -> bool {
    let path = super::locate(&spec.source, folder);
    let names = || {
        let zip = ZipArchive::new(std::fs::File::open(&path).ok()?).ok()?;
        let arrays = (zip.file_names().flatten())
            .filter_map(|name| name.strip_suffix(".npy").map(String::from));
        Some(Vec::from_iter(arrays))
    };
    files::has_extension(&path, &["npz"])
        && spec.labels.is_none()
        && (spec.layer.iter()).all(|name| part(name).as_deref() == Some(TRAIN))
        && names().is_some_and(|names| are_paired(&names))
}

/// Gives `y_test` the name `y_train`, if that is among `wanted` and the table lacks it.
pub fn name_like_training(table: &mut Table, wanted: &[&str]) {
    if table.dialect.array.is_none() {
        return;
    }
    for name in wanted {
        let is_twin = |own: &&mut Column| own.is_annotation && are_counterparts(&own.name, name);
        if table.index().get(name).is_none()
            && let Some(twin) = table.columns.iter_mut().find(is_twin)
        {
            twin.name = name.to_string();
        }
    }
}
