//! Ways in which the answers can reach a model, and make its scores too good.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::{Dataset, columns};
use crate::text;

/// Every warning of a leak ends with this.
const CONSEQUENCE: &str = "the scores will be too good";
/// In fewer rows, a coincidence is likely.
const ROWS_TO_JUDGE: usize = 20;

pub fn is_leak(warning: &str) -> bool {
    warning.ends_with(CONSEQUENCE)
}

pub fn group_warning(name: &str) -> String {
    format!(
        "`{name}` looks like a patient or batch id. If its rows belong together, set \
         `evaluation.group: {name}` (or --group), or {CONSEQUENCE}"
    )
}

/// Ignoring a patient's id hides it from the models, but the patient's rows still resemble each other.
pub fn ignored_groups(data: &Dataset) -> impl Iterator<Item = String> {
    let repeats = |column: usize| {
        let cells = data.table.column(column);
        let filled = cells.iter().filter(|cell| !cell.is_nan());
        let distinct: FxHashSet<u32> = filled.clone().map(|cell| cell.to_bits()).collect();
        (2..filled.count()).contains(&distinct.len())
    };
    let left_out = data.left_out.iter().map(|&(column, _)| column);
    left_out
        .filter(move |&column| {
            data.group.is_none()
                && columns::is_named_like_a_group(data.name(column))
                && repeats(column)
        })
        .map(|column| group_warning(data.name(column)))
}

/// Features that have one value in each class, and another in every other.
pub fn copies_of_target(data: &Dataset) -> impl Iterator<Item = String> {
    let is_copy = |column: usize, classes: usize| {
        let mut values = vec![None; classes];
        data.table
            .column(column)
            .iter()
            .zip(0..)
            .all(|(&cell, row)| {
                let class = data.targets.class(row);
                match values[class] {
                    Some(value) => value == cell,
                    None if values.contains(&Some(cell)) => false,
                    None => values[class].replace(cell).is_none(),
                }
            })
    };
    let classes = data.targets.classes();
    let classes = classes.filter(|&classes| data.rows() >= ROWS_TO_JUDGE.max(2 * classes));
    (data.features.iter())
        .filter(move |&&column| classes.is_some_and(|classes| is_copy(column, classes)))
        .map(|&column| {
            format!(
                "`{}` matches `{}` one to one. If it is derived from it, list it under `ignore`, \
                 or {CONSEQUENCE}",
                data.name(column),
                data.target_name()
            )
        })
}

/// A test file that mostly repeats the training file. Where rows recur anyway, that says nothing.
pub fn repeated_test_rows(data: &Dataset) -> Option<String> {
    let test_rows = data.own_rows..data.rows();
    if test_rows.is_empty() || data.own_rows < ROWS_TO_JUDGE {
        return None;
    }
    let mut cells = Vec::new();
    let mut hash = |row| {
        let all = data.table.row(row);
        cells.clear();
        cells.extend(data.features.iter().map(|&column| all[column]));
        xxh3_64(bytemuck::cast_slice(&cells))
    };
    let trained: FxHashSet<u64> = (0..data.own_rows).map(&mut hash).collect();
    let repeated = (test_rows.clone())
        .filter(|&row| trained.contains(&hash(row)))
        .count();
    (2 * repeated > test_rows.len() && 10 * trained.len() >= 9 * data.own_rows).then(|| {
        format!(
            "{} of the {} are training rows too. Test on other rows, or {CONSEQUENCE}",
            text::count(repeated),
            text::plural(test_rows.len(), "test row")
        )
    })
}
