//! `data.normalize`: scaling each row to one sum. It is done once, as a table is read.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::error::{Result, fail};
use crate::random::spread;

/// Each column's share of the sum is measured on this many rows.
const SAMPLED_ROWS: usize = 2_000;

/// What a model must remember in order to scale new rows alike.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Normalization {
    pub sum: f32,
    /// All that count toward a row's sum, which are more than a model may choose as its features.
    pub columns: Vec<String>,
    /// Each column's mean share of the sum in training. A new row that lacks a column is scaled to
    /// a sum that is so much smaller, or its other cells would be inflated.
    pub shares: Vec<f32>,
    /// Training rows had missing cells, which added nothing. Those of new rows then add nothing too.
    pub has_gaps: bool,
}

impl Table {
    /// Scales each row so that its `columns` add up to `sum`. A row of zeros stays as it is. The
    /// first `own_rows` are the training file's, and `number` gives a row's number in its file.
    pub fn normalize(
        &mut self,
        columns: &[usize],
        sum: f32,
        own_rows: usize,
        number: impl Fn(usize) -> usize,
    ) -> Result<()> {
        if !(sum.is_finite() && sum > 0.0) {
            fail!("normalize" => "normalize-not-positive");
        }
        let mut columns = columns.to_vec();
        columns.retain(|&i| !self.columns[i].is_annotation);
        self.check_counts(&columns, number)?;
        let (marked, mut shares) = (self.marked(&columns), vec![0.0; self.columns.len()]);
        let has_gaps = self.scale_rows(0..own_rows, &marked, sum, 1.0, &[]);
        let sample = spread(own_rows, SAMPLED_ROWS);
        let weight = (sum * sample.len() as f32).recip();
        // `max` turns a missing cell into 0.
        sample.for_each(|row| self.visit_row(row, |i, cell| shares[i] += weight * cell.max(0.0)));
        let of_gaps = if has_gaps { &[] } else { &shares[..] };
        self.scale_rows(own_rows..self.rows(), &marked, sum, 1.0, of_gaps);
        self.normalization = Some(Arc::new(Normalization {
            sum,
            shares: columns.iter().map(|&i| shares[i]).collect(),
            columns: (columns.iter().map(|&i| self.columns[i].name.clone())).collect(),
            has_gaps,
        }));
        Ok(())
    }

    /// Scales a new table's rows. `found` is this table's column for each of `training`'s.
    /// Those that it lacks are unknown, unless they are `zeros`.
    pub fn normalize_like(
        &mut self,
        training: &Normalization,
        found: &[Option<usize>],
        zeros: bool,
    ) -> Result<()> {
        let columns = Vec::from_iter(found.iter().flatten().copied());
        self.check_counts(&columns, |row| row + 1)?;
        let (mut shares, mut present) = (vec![0.0; self.columns.len()], 1.0);
        for (column, &share) in found.iter().zip(&training.shares) {
            match *column {
                Some(i) if !training.has_gaps => shares[i] = share,
                None if !zeros => present -= f64::from(share),
                _ => {}
            }
        }
        let marked = self.marked(&columns);
        self.scale_rows(0..self.rows(), &marked, training.sum, present, &shares);
        Ok(())
    }

    fn check_counts(&self, columns: &[usize], number: impl Fn(usize) -> usize) -> Result<()> {
        if let Some((row, column)) = self.first_negative(columns) {
            let name = &self.columns[column].name;
            fail!("normalize" => "normalize-negative", name, row = number(row));
        }
        Ok(())
    }

    /// Scales each row's marked cells to the share `present` of `sum`, less the `shares` of those
    /// that are missing. Says whether any was.
    fn scale_rows(
        &mut self,
        rows: Range<usize>,
        marked: &[bool],
        sum: f32,
        present: f64,
        shares: &[f32],
    ) -> bool {
        let mut has_gaps = false;
        for row in rows {
            let (mut total, mut share) = (0.0, present);
            self.visit_row(row, |column, cell| {
                if marked[column] && !cell.is_nan() {
                    total += f64::from(cell);
                } else if marked[column] {
                    has_gaps = true;
                    share -= shares.get(column).map_or(0.0, |&own| f64::from(own));
                }
            });
            if total > 0.0 {
                let wanted = f64::from(sum) * share.max(f32::EPSILON.into());
                self.scale_row(row, marked, wanted / total);
            }
        }
        has_gaps
    }
}
