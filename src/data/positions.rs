//! Matching columns that have no names. Where a new file has more or fewer than the training file,
//! their values must show which is which, since one wrong place shifts all that follow.

use serde::{Deserialize, Serialize};

use super::profile::Moments;
use super::{Column, Dataset, Table};
use crate::error::{Result, fail};
use crate::random::spread;
use crate::words::counted;

/// A column's values are described by this many rows, or fewer in a wide table.
const SAMPLED_ROWS: usize = 500;
const SAMPLED_CELLS: usize = 2_000_000;
/// The log likelihood ratio, in all and for each row, at which a column is clearly another.
const CLEAR: f32 = 4.0;
const CLEAR_PER_ROW: f32 = 1.0;

/// The columns of a training file that had no names. Positions count from 0.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Positions {
    /// `None` if the labels came from elsewhere.
    target: Option<usize>,
    /// The columns that are neither features nor the target.
    unused: Vec<usize>,
    width: usize,
    /// For each column, if there is a target to tell them from.
    values: Vec<Values>,
}

/// The shares of words and of whole numbers, and the numbers' mean and standard deviation.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Values([f32; 4]);

/// `None` stands for a word.
fn number(column: &Column, cell: f32) -> Option<f32> {
    match &column.levels {
        Some(levels) => (levels[cell as usize].parse().ok()).filter(|x: &f32| x.is_finite()),
        None => Some(cell),
    }
}

fn sample(table: &Table, column: Option<usize>) -> Vec<Option<f32>> {
    let Some(column) = column else {
        return Vec::new();
    };
    let most = (SAMPLED_CELLS / table.columns.len()).clamp(10, SAMPLED_ROWS);
    let cells = spread(table.rows(), most).map(|row| table.cell(row, column));
    let present = cells.filter(|cell| !cell.is_nan());
    Vec::from_iter(present.map(|cell| number(&table.columns[column], cell)))
}

/// For each of `width` positions, the table's column. A reader drops those that are empty.
fn columns_by_position(table: &Table, width: usize) -> Vec<Option<usize>> {
    let mut found = vec![None; width];
    for (i, column) in table.columns.iter().enumerate() {
        let number = column.name.parse::<usize>().ok();
        if let Some(place) = number.and_then(|number| found.get_mut(number.checked_sub(1)?)) {
            *place = Some(i);
        }
    }
    found
}

fn filled_width(columns: &[Option<usize>]) -> usize {
    (columns.iter().rposition(Option::is_some)).map_or(0, |last| last + 1)
}

impl Values {
    fn of(sample: &[Option<f32>]) -> Self {
        let numbers = || sample.iter().flatten().copied();
        let (moments, whole) = (
            Moments::of(numbers()),
            numbers().filter(|x| x.fract() == 0.0).count(),
        );
        let share = |count: usize, all: usize| (count as f32 + 0.5) / (all as f32 + 1.0);
        let least_sd = if whole == moments.count { 0.3 } else { 1e-30 };
        Self([
            share(sample.len() - moments.count, sample.len()),
            share(whole, moments.count),
            moments.mean() as f32,
            (moments.sd() as f32).max(least_sd),
        ])
    }

    /// Numbers follow Student's t with 3 degrees of freedom, so no one value counts for too much.
    fn log_likelihood(self, value: Option<f32>) -> f32 {
        let [words, whole, mean, sd] = self.0.map(f64::from);
        let Some(x) = value.map(f64::from) else {
            return words.ln() as f32;
        };
        let kind = (1.0 - words) * if x.fract() == 0.0 { whole } else { 1.0 - whole };
        ((kind / sd).ln() - 2.0 * (((x - mean) / sd).powi(2) / 3.0).ln_1p()) as f32
    }
}

impl Positions {
    pub fn of(data: &Dataset) -> Option<Self> {
        let table = &data.table;
        let mut columns = columns_by_position(table, table.dialect.unnamed?);
        columns.truncate(filled_width(&columns));
        let is_feature = table.marked(&data.features);
        let is_used = |i: usize| is_feature[i] || i == data.target;
        let target = columns.iter().position(|&own| own == Some(data.target));
        let described = columns.iter().filter(|_| target.is_some());
        Some(Self {
            target,
            unused: Vec::from_iter(
                (0..columns.len()).filter(|&i| !columns[i].is_some_and(is_used)),
            ),
            width: columns.len(),
            values: Vec::from_iter(described.map(|&own| Values::of(&sample(table, own)))),
        })
    }

    /// Whether a file with this many unnamed columns could hold the features.
    pub fn admits(&self, width: usize) -> bool {
        let features = (self.width).saturating_sub(self.unused.len() + self.target.iter().len());
        (features..=self.width).contains(&width)
    }

    /// For each column of a new table without names, its position in training.
    pub fn find(&self, table: &Table, cells: usize) -> Result<Vec<usize>> {
        let mut columns = columns_by_position(table, cells);
        // Trailing separators look like empty columns.
        columns.truncate(filled_width(&columns).max(self.width.min(cells)));
        let width = columns.len();
        let without = |dropped: &[&[usize]]| {
            let is_kept = |i: &usize| dropped.iter().all(|own| own.binary_search(i).is_err());
            Vec::from_iter((0..self.width).filter(is_kept))
        };
        let (target, unused) = (self.target.as_slice(), &self.unused[..]);
        let features = without(&[target, unused]);
        let first =
            (features.last().is_none_or(|&last| last < width)).then(|| (0..width).collect());
        let choices = [without(&[target]), without(&[unused]), features];
        let mut choices = choices.into_iter().chain(first);
        match choices.find(|own| own.len() == width && self.suits(table, &columns, own)) {
            Some(found) => Ok(found),
            None if width == self.width => fail!("unnamed-columns-moved"),
            None => fail!(
                "unnamed-columns-differ",
                columns = counted("columns", width),
                count = self.width
            ),
        }
    }

    /// Whether the labels are where `places` says: in their column, or nowhere near the gap.
    fn suits(&self, table: &Table, columns: &[Option<usize>], places: &[usize]) -> bool {
        let has_extra = places.len() > self.width;
        let Some(target) = self.target else {
            return !has_extra;
        };
        let prefers = |column: usize, one: usize, other: usize| {
            let cells = sample(table, columns[column]);
            let (Some(one), Some(other)) = (self.values.get(one), self.values.get(other)) else {
                return false;
            };
            let ratios = (cells.iter()).map(|&x| one.log_likelihood(x) - other.log_likelihood(x));
            ratios.sum::<f32>() > CLEAR.max(CLEAR_PER_ROW * cells.len() as f32)
        };
        let neighbours = [target.wrapping_sub(1), target + 1];
        let mut neighbours = neighbours.into_iter().filter(|&i| i < self.width);
        match places.binary_search(&target) {
            Ok(at) if has_extra => neighbours.any(|other| prefers(at, target, other)),
            Ok(at) => {
                // A column that holds one value may only keep the labels' place.
                let cells = sample(table, columns[at]);
                (places.len() == self.width && cells.iter().all(|cell| *cell == cells[0]))
                    || !neighbours.any(|other| prefers(at, other, target))
            }
            Err(gap) => !(gap.saturating_sub(1)..places.len().min(gap + 1))
                .any(|at| prefers(at, target, places[at])),
        }
    }
}

impl Table {
    /// Names each numbered column after its place, and brings back those that were empty.
    pub fn renumber(&mut self, places: &[usize]) {
        let mut empty = Vec::new();
        for (column, place) in columns_by_position(self, places.len()).iter().zip(places) {
            match *column {
                Some(i) => self.columns[i].name = (place + 1).to_string(),
                None => empty.push(Column::numeric(place + 1)),
            }
        }
        self.push_missing(empty);
    }
}
