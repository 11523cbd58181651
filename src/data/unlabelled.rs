//! Data with no labels at all, and the rows of a labelled file whose target is empty.

use super::{Column, DataSpec, Dataset, Name, Table, Task, generate, target};
use crate::error::Result;
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::message;

pub const NO_TARGET: &str = "none";

impl DataSpec {
    /// A column that is really called `none` still wins, once the table is known.
    pub fn asks_for_no_target(&self) -> bool {
        let is_unlabelled = generate::find(&self.source).is_some_and(|recipe| !recipe.has_labels());
        self.task == Some(Task::None)
            || self
                .target
                .as_deref()
                .map_or(is_unlabelled, |name| name == NO_TARGET)
    }
}

/// Gives the table an empty column to stand for its target, and returns the settings that make it
/// so. A column that looks like a label is left out, unless it is listed as a feature.
pub fn add_empty_target(table: &mut Table, spec: &DataSpec) -> Option<DataSpec> {
    let has_column = spec.task != Some(Task::None) && table.index().get(NO_TARGET).is_some();
    if !spec.asks_for_no_target() || has_column {
        return None;
    }
    let mut spec = spec.clone();
    if let Some(label) = target::likely_label(table, &spec).filter(|_| spec.features.is_empty()) {
        let name = table.columns[label].name.clone();
        let message = message!("column-left-out", name, reason = message!("is-a-label"));
        table
            .notices
            .push(Notice::new(Code::ColumnLeftOut, message).about(&name));
        spec.ignore.push(Name(name));
    }
    table.push_missing(vec![Column::numeric(NO_TARGET)]);
    (spec.target, spec.task) = (Some(Name(NO_TARGET.to_string())), Some(Task::None));
    Some(spec)
}

impl Dataset {
    /// Copies the training file's rows that have features and no target, before they are dropped.
    pub(super) fn set_unlabelled_rows_aside(&mut self) -> Result<()> {
        let table = &self.table;
        let is_unlabelled = |&row: &usize| {
            table.cell(row, self.target).is_nan()
                && self.features.iter().any(|&i| !table.cell(row, i).is_nan())
        };
        let rows = Vec::from_iter((0..self.own_rows).filter(is_unlabelled));
        // They are stored with every cell, which a large sparse table cannot afford.
        if rows.is_empty() || limits::check_table(rows.len(), table.columns.len()).is_err() {
            return Ok(());
        }
        crate::memory::check_for::<f32>(rows.len() * table.columns.len())?;
        let mut cells = Vec::with_capacity(rows.len() * table.columns.len());
        table
            .select(&rows)
            .for_each(|row| cells.extend_from_slice(&row));
        self.unlabelled = Some(Table::new(table.columns.clone(), cells));
        Ok(())
    }

    /// Does to those rows what has since been done to the others.
    pub(super) fn tidy_unlabelled_rows(&mut self, spec: &DataSpec) -> Result<()> {
        let Some(table) = &mut self.unlabelled else {
            return Ok(());
        };
        for i in (0..table.columns.len()).filter(|&i| self.table.columns[i].levels.is_some()) {
            table.make_text(i, spec.ignore_case);
        }
        if let Some(normalization) = &self.table.normalization {
            let index = table.index();
            let found = Vec::from_iter(normalization.columns.iter().map(|name| index.get(name)));
            table.normalize_like(normalization, &found, false)?;
        }
        Ok(())
    }

    pub fn unlabelled_rows(&self) -> usize {
        self.unlabelled.as_ref().map_or(0, Table::rows)
    }
}
