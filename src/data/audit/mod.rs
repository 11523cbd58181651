//! What in a data set would make its scores mislead. A false alarm teaches people to pass over the
//! true ones, so each check asks for strong evidence.

mod leaks;

pub use leaks::copies_of_target;
use rustc_hash::FxHashSet;

use super::cleaning::missing_codes::Suspect;
use super::{Dataset, Origin, columns};
use crate::notice::{Code, Notice};
use crate::text;
use crate::words::message;

/// In fewer rows, a coincidence is likely.
const ROWS_TO_JUDGE: usize = 20;
/// With this share in one class, always answering it looks like a good result.
const LOPSIDED: f64 = 0.9;

/// `codes` are the numbers that look like codes for a missing cell, and were left as they are.
pub fn notices(data: &Dataset, codes: &[Suspect]) -> Vec<Notice> {
    if data.table.origin == Origin::Generator {
        return Vec::new();
    }
    let mut notices = Vec::new();
    if data.table.image.is_none() {
        // A code shared with the target makes any column seem to predict it.
        let is_target_coded = codes.iter().any(|code| code.columns.contains(&data.target));
        notices.extend(codes.iter().map(|code| code.warning(data)));
        if !is_target_coded && data.task() != super::Task::None {
            notices.extend(leaks::notices(data));
        }
        let features = data
            .features
            .iter()
            .filter(|&&i| !is_plain_and_sparse(data, i));
        notices.extend(features.flat_map(|&i| columns::feature_notices(&data.table, i)));
    }
    notices.extend(imbalance(data));
    notices
}

impl Dataset {
    /// Its name, and its share of the rows.
    pub fn commonest_class(&self) -> Option<(&str, f64)> {
        let sizes = self.targets.class_sizes(0..self.rows());
        let (name, size) = self
            .classes()
            .iter()
            .zip(sizes)
            .max_by_key(|(_, size)| *size)?;
        Some((name, size as f64 / self.rows() as f64))
    }
}

/// A column with a fraction or a repeat among small numbers is neither empty nor an id. Finding one
/// is far quicker than reading a column of a sparse table.
fn is_plain_and_sparse(data: &Dataset, column: usize) -> bool {
    let mut seen = FxHashSet::default();
    let mut cells = (0..data.rows()).map(|row| data.table.cell(row, column));
    !data.table.is_whole(column)
        && cells.any(|cell| {
            cell.abs() < columns::LARGEST_EXACT
                && (cell.fract() != 0.0 || !seen.insert(cell.to_bits()))
        })
}

fn imbalance(data: &Dataset) -> Option<Notice> {
    let (name, share) = data.commonest_class()?;
    (share >= LOPSIDED && data.rows() >= ROWS_TO_JUDGE).then(|| {
        let message = message!(
            "imbalance",
            name = text::excerpt(name),
            share = text::percent(share)
        );
        Notice::new(Code::Imbalance, message)
            .about(data.target_name())
            .undermining()
    })
}
