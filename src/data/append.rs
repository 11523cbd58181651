//! Adding a test file's rows to the training table.

use super::{Dataset, MAX_LEVELS, Table};
use crate::error::{Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::{counted, message, names};

impl Dataset {
    /// Names the classes and the categories that the test file has and the training file lacks.
    pub(super) fn only_in_test_file(&self) -> Vec<Notice> {
        let notice = |column: usize| {
            let (name, levels) = (
                self.name(column),
                self.table.columns[column].levels.as_ref()?,
            );
            let is_target = column == self.target;
            if self.own_rows == self.rows()
                || (is_target && self.classes().is_empty())
                || (!is_target && levels.len() > MAX_LEVELS)
            {
                return None;
            }
            // Each level's rows in training and in the test file.
            let mut counts = vec![[0; 2]; levels.len()];
            for (row, cell) in self.table.column(column).iter().enumerate() {
                if !cell.is_nan() {
                    counts[*cell as usize][usize::from(row >= self.own_rows)] += 1;
                }
            }
            let new = || levels.iter().zip(&counts).filter(|(_, own)| own[0] == 0);
            new().next()?;
            let rows = counted("rows", new().map(|(_, own)| own[1]).sum());
            let names = names(new().map(|(level, _)| level));
            let message = match is_target {
                true => message!("class-only-in-test", names, rows),
                false => message!("category-only-in-test", name, names, rows),
            };
            Some(Notice::new(Code::UnfamiliarData, message).about(name))
        };
        let columns = [self.target]
            .into_iter()
            .chain(self.features.iter().copied());
        columns.filter_map(notice).collect()
    }
}

impl Table {
    /// Adds another file's rows, matching columns by name. Of its columns, `needed` must be there.
    pub fn append(&mut self, mut other: Table, needed: &[usize]) -> Result<()> {
        let (rows, width) = (self.rows() + other.rows(), self.columns.len());
        match self.is_sparse() {
            true => limits::check_shape(rows, width)?,
            false => limits::check_table(rows, width)?,
        }
        let index = other.index();
        let mut sources = vec![None; width];
        for &own in needed {
            let name = &self.columns[own].name;
            let Some(source) = index.get(name) else {
                fail!("lacks-column", name)
            };
            sources[own] = Some(source);
        }
        let mut places = vec![Vec::new(); other.columns.len()];
        for (own, source) in sources.iter().enumerate() {
            if let Some(source) = *source {
                self.adopt_column(own, &mut other, source)?;
                places[source].push(own);
            }
        }
        // The unused columns have no values in the new rows. A large sparse table cannot afford to
        // say so of each, and leaves them at 0.
        let affords_all = self.affords_zeros(rows);
        let unused = (0..width).filter(|&i| sources[i].is_none());
        let unused = unused.filter(|&i| affords_all || self.is_whole(i));
        let mut cells = Vec::from_iter(unused.map(|column| (column, f32::NAN)));
        let blank = cells.clone();
        for row in 0..other.rows() {
            cells.clone_from(&blank);
            other.visit_row(row, |source, cell| {
                cells.extend(places[source].iter().map(|&own| (own, cell)));
            });
            self.push_row(&mut cells)?;
        }
        Ok(())
    }

    /// Gives the column `source` of `other` the type and the codes of the column `own`.
    fn adopt_column(&mut self, own: usize, other: &mut Table, source: usize) -> Result<()> {
        if let Some(stray) = other.columns[source].stray.take() {
            return Err(stray.error_in_training());
        }
        if self.columns[own].levels.is_some() {
            other.make_text(source, false);
        }
        let added = other.columns[source].levels.take();
        match (&mut self.columns[own].levels, added) {
            (Some(levels), Some(added)) => {
                other.change_column(source, |code| code + levels.len() as f32);
                levels.extend(added);
            }
            (None, Some(_)) => fail!("column-is-text", name = self.columns[own].name),
            _ => {}
        }
        Ok(())
    }
}
