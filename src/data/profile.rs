//! Per-column statistics, for `inspect`, the Data view and the encoder.

use super::{Dataset, LeftOut, Table};

use crate::words::{Message, counted, message};
use crate::{limits, text};

/// Running statistics of a column's present cells.
#[derive(Debug, Clone, Copy)]
pub struct Moments {
    pub count: usize,
    pub low: f32,
    pub high: f32,
    /// Sums are taken about the first value, which keeps the variance of large numbers exact.
    origin: f64,
    sum: f64,
    squares: f64,
}

impl Default for Moments {
    fn default() -> Self {
        Self {
            count: 0,
            low: f32::MAX,
            high: f32::MIN,
            origin: 0.0,
            sum: 0.0,
            squares: 0.0,
        }
    }
}

impl Moments {
    pub fn of(values: impl IntoIterator<Item = f32>) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }

    /// One pass over the rows, since a pass per column would miss the cache on every cell.
    pub fn of_columns(
        table: &Table,
        columns: &[usize],
        rows: impl Iterator<Item = usize>,
        change: impl Fn(f32) -> f32,
    ) -> Vec<Self> {
        if table.is_sparse() {
            return Self::of_sparse_columns(table, columns, rows, change);
        }
        let mut all = vec![Self::default(); columns.len()];
        for row in rows {
            let cells = table.row(row);
            all.iter_mut()
                .zip(columns)
                .for_each(|(moments, &i)| moments.add(change(cells[i])));
        }
        all
    }

    /// Each column makes up its zeros when it next has a value. `change` must leave 0 as it is.
    fn of_sparse_columns(
        table: &Table,
        columns: &[usize],
        rows: impl Iterator<Item = usize>,
        change: impl Fn(f32) -> f32,
    ) -> Vec<Self> {
        let (marked, width) = (table.marked(columns), table.columns.len());
        let may_be_dense = table.rows().saturating_mul(width - 1) <= limits::CELLS.most;
        let (mut all, mut passed) = (vec![(Self::default(), 0); width], 0);
        for row in rows {
            table.visit_row(row, |column, cell| {
                if marked[column] {
                    let (moments, added) = &mut all[column];
                    moments.add_zeros(passed - *added, may_be_dense);
                    moments.add(change(cell));
                    *added = passed + 1;
                }
            });
            passed += 1;
        }
        let finished = |&column: &usize| {
            let (mut moments, added) = all[column];
            moments.add_zeros(passed - added, may_be_dense);
            moments
        };
        columns.iter().map(finished).collect()
    }

    /// Adding them `one_by_one` rounds as in a dense table, so that ties between features fall
    /// alike. Only columns whose first value is not 0 pay for it, which is about a row's worth.
    #[inline]
    fn add_zeros(&mut self, zeros: usize, one_by_one: bool) {
        if zeros == 0 {
            return;
        }
        if one_by_one && self.origin != 0.0 {
            return (0..zeros).for_each(|_| self.add(0.0));
        }
        self.count += zeros;
        self.sum -= zeros as f64 * self.origin;
        self.squares += zeros as f64 * self.origin * self.origin;
        (self.low, self.high) = (self.low.min(0.0), self.high.max(0.0));
    }

    #[inline]
    pub fn add(&mut self, value: f32) {
        if value.is_nan() {
            return;
        }
        if self.count == 0 {
            self.origin = value.into();
        }
        let offset = f64::from(value) - self.origin;
        self.count += 1;
        self.sum += offset;
        self.squares += offset * offset;
        (self.low, self.high) = (self.low.min(value), self.high.max(value));
    }

    pub fn mean(&self) -> f64 {
        self.origin + self.sum / self.count.max(1) as f64
    }

    /// The population standard deviation.
    pub fn sd(&self) -> f64 {
        let count = self.count.max(1) as f64;
        (self.squares / count - (self.sum / count).powi(2))
            .max(0.0)
            .sqrt()
    }

    /// Counts of `values` in equal bins from the lowest value to the highest.
    pub fn histogram(&self, values: impl IntoIterator<Item = f32>, bins: usize) -> Vec<f32> {
        let mut counts = vec![0.0; bins];
        for value in values.into_iter().filter(|value| !value.is_nan()) {
            let position = (value - self.low) / (self.high - self.low) * bins as f32;
            counts[(position as usize).min(bins - 1)] += 1.0;
        }
        counts
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Target,
    Feature,
    LeftOut(LeftOut),
}

#[derive(Debug, Clone)]
pub struct ColumnProfile {
    pub name: String,
    pub role: Role,
    pub is_text: bool,
    pub missing: usize,
    /// The range, or the values.
    pub values: Message,
    /// Why the column is left out, or what is odd about it.
    pub note: Option<Message>,
}

impl ColumnProfile {
    /// As JSON has it.
    pub fn role_key(&self) -> &'static str {
        match self.role {
            Role::Target => "target",
            Role::Feature => "feature",
            Role::LeftOut(_) => "ignored",
        }
    }

    pub fn role_label(&self) -> Message {
        match self.role {
            Role::Target => message!("column-role-target"),
            Role::Feature => message!("column-role-feature"),
            Role::LeftOut(_) => message!("column-role-ignored"),
        }
    }

    pub fn type_label(&self) -> Message {
        match self.is_text {
            true => message!("column-type-text"),
            false => message!("column-type-number"),
        }
    }

    pub fn type_key(&self) -> &'static str {
        if self.is_text { "text" } else { "number" }
    }
}

/// What [`Moments`] also knows of a column, at a fraction of the work.
#[derive(Clone, Copy)]
struct Extent {
    low: f32,
    high: f32,
    stored: u32,
    missing: u32,
}

impl Extent {
    fn of_columns(table: &Table) -> Vec<Self> {
        let empty = Self {
            low: f32::MAX,
            high: f32::MIN,
            stored: 0,
            missing: 0,
        };
        let mut all = vec![empty; table.columns.len()];
        (0..table.rows())
            .for_each(|row| table.visit_row(row, |column, cell| all[column].add(cell)));
        let with_zeros = all
            .iter_mut()
            .filter(|own| (own.stored as usize) < table.rows());
        with_zeros.for_each(|own| own.add(0.0));
        all
    }

    #[inline]
    fn add(&mut self, cell: f32) {
        // NaN fails both comparisons.
        self.low = if cell < self.low { cell } else { self.low };
        self.high = if cell > self.high { cell } else { self.high };
        self.stored += 1;
        self.missing += u32::from(cell.is_nan());
    }

    fn is_empty(&self) -> bool {
        self.low > self.high
    }
}

pub fn columns(data: &Dataset) -> Vec<ColumnProfile> {
    const MAX_LEVELS_NAMED: usize = 6;
    let extents = Extent::of_columns(&data.table);
    let mut profiles: Vec<ColumnProfile> = (data.table.columns.iter().zip(extents))
        .map(|(column, extent)| ColumnProfile {
            name: column.name.clone(),
            role: Role::Feature,
            is_text: column.levels.is_some(),
            missing: extent.missing as usize,
            values: match &column.levels {
                _ if extent.is_empty() => Message::verbatim(""),
                Some(levels) if levels.len() > MAX_LEVELS_NAMED => counted("values", levels.len()),
                Some(levels) => Message::verbatim(levels.join(", ")),
                None => message!(
                    "range",
                    low = text::tick(extent.low.into()),
                    high = text::tick(extent.high.into())
                ),
            },
            note: match extent.is_empty() {
                true => Some(message!("is-empty")),
                false => (extent.low == extent.high).then(|| message!("is-constant")),
            },
        })
        .collect();
    profiles[data.target].role = Role::Target;
    for &(i, why) in &data.left_out {
        (profiles[i].role, profiles[i].note) = (Role::LeftOut(why), Some(why.reason()));
    }
    profiles
}
