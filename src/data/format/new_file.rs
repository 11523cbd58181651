//! A test file or a file to predict, read as the training file was unless it shows another form.

use std::path::Path;

use super::libsvm::pad_sparse;
use super::{idle_keys, load_like, new_images, npz_parts};
use crate::data::{DataSpec, Header, Name, Reading, StrayKind, Table};
use crate::error::{Error, Result, fail};
use crate::words::message;

/// What a new file is read for.
pub struct NewFile<'a> {
    pub training: &'a Reading,
    pub features: Vec<&'a str>,
    /// The target, and any group.
    pub others: Vec<&'a str>,
    pub folder: &'a Path,
    pub seed: u64,
}

impl NewFile<'_> {
    /// The keys of `own` are those that were given for this very file, and so always hold.
    pub fn load(&self, own: &DataSpec) -> Result<Table> {
        let own = DataSpec {
            usual_encoding: self.training.encoding.clone(),
            ..own.clone()
        };
        let (mut spec, mut table) = self.find_table(&own)?;
        let in_file = |error: Error| error.within(&*own.source);
        if own.decimal.is_none() && self.has_points(&spec, &table).map_err(in_file)? {
            spec.decimal = Some('.');
            table = self.read(&spec)?;
        }
        if let Some(places) = self.places(&table).map_err(in_file)? {
            if move_categorical(&mut spec, &places) {
                table = self.read(&spec)?;
            }
            table.renumber(&places);
        }
        let (idle, own_idle) = (idle_keys(&spec, &[]), idle_keys(&own, &[]));
        (table.notices).retain(|notice| !idle.contains(notice) || own_idle.contains(notice));
        npz_parts::name_like_training(&mut table, &self.others);
        pad_sparse(&mut table, self.features.iter().copied());
        new_images::conform(&mut table, self.training, &self.features).map_err(in_file)?;
        Ok(table)
    }

    fn read(&self, spec: &DataSpec) -> Result<Table> {
        load_like(spec, self.training.image, self.folder, self.seed)
    }

    /// The ways to read the file, likeliest first: with the training file's keys, then without.
    fn attempts(&self, own: &DataSpec) -> Vec<DataSpec> {
        let mut layouts = vec![self.training.layout.under(own), own.clone()];
        if self.training.positions.is_some() {
            layouts.push(DataSpec {
                header: own.header.or(Some(Header::Present(false))),
                ..own.clone()
            });
        }
        layouts.dedup();
        let with_marks = |spec: DataSpec| {
            let decimal = own.decimal.or(self.training.decimal);
            [
                DataSpec {
                    decimal,
                    ..spec.clone()
                },
                spec,
            ]
        };
        let mut attempts = Vec::from_iter(layouts.into_iter().flat_map(with_marks));
        attempts.dedup();
        attempts
    }

    /// The first reading that fits, or else the one that finds the most features.
    fn find_table(&self, own: &DataSpec) -> Result<(DataSpec, Table)> {
        let mut best: Option<(usize, Result<(DataSpec, Table)>)> = None;
        let mut is_text = true;
        for spec in self.attempts(own) {
            let differs_in_text_alone = |(_, read): &(_, Result<(DataSpec, _)>)| {
                (read.as_ref()).is_ok_and(|(earlier, _)| earlier.transpose == spec.transpose)
            };
            if !is_text && best.as_ref().is_some_and(differs_in_text_alone) {
                continue;
            }
            let read = self.read(&spec);
            let (found, fits) = (read.as_ref()).map_or((0, false), |table| self.judge(table));
            is_text = (read.as_ref()).map_or(is_text, |table| table.dialect.is_text);
            let read = read.map(|table| (spec, table));
            if fits {
                return read;
            }
            if best.as_ref().is_none_or(|(most, _)| found > *most) {
                best = Some((found, read));
            }
        }
        best.expect("there is always an attempt").1
    }

    /// How many of the features the table has, and whether it was read as it was meant.
    fn judge(&self, table: &Table) -> (usize, bool) {
        let index = table.index();
        let found = Vec::from_iter(self.features.iter().filter_map(|name| index.get(name)));
        let others = self.others.iter().filter_map(|name| index.get(name));
        let has_other_mark = found.iter().copied().chain(others).any(|i| {
            let stray = table.columns[i].stray.as_ref();
            stray.is_some_and(|stray| matches!(stray.kind, StrayKind::OtherDecimalMark))
        });
        let has_columns = match (&self.training.positions, table.dialect.unnamed) {
            (Some(positions), Some(width)) => positions.admits(width),
            _ => table.image.is_some() || 2 * found.len() > self.features.len(),
        };
        (found.len(), has_columns && !has_other_mark)
    }

    /// A file whose only marks are as in `1.766` can be read in two ways. Says whether one that was
    /// read with decimal commas has decimal points instead.
    fn has_points(&self, spec: &DataSpec, table: &Table) -> Result<bool> {
        let (new, training) = (&table.dialect, self.training);
        let (Some(mark), None, Some((line, cell))) = (spec.decimal, new.decimal, &new.grouped)
        else {
            return Ok(false);
        };
        let has_points = mark == ',' && new.is_comma_separated && !training.is_comma_separated;
        if !has_points && !training.groups_digits {
            fail!("decimal" => "mark-ambiguous", line = *line, cell);
        }
        Ok(has_points)
    }

    /// Where the columns of a file without names were in training.
    fn places(&self, table: &Table) -> Result<Option<Vec<usize>>> {
        match (&self.training.positions, table.dialect.unnamed) {
            (Some(positions), Some(width)) => positions.find(table, width).map(Some),
            (Some(_), None) if table.index().get("0").is_some() => {
                Err(Error::new(message!("columns-from-zero")))
            }
            _ => Ok(None),
        }
    }
}

/// Makes `categorical` name the columns by their places in the new file, and says if any moved.
fn move_categorical(spec: &mut DataSpec, places: &[usize]) -> bool {
    let moved = |name: &Name| match name.parse::<usize>() {
        Ok(number) => {
            let at = places.binary_search(&number.wrapping_sub(1));
            // A number past the file's end names nothing, and so need not change.
            let is_past_end = number > places.len() && at.is_err();
            (at.ok().map(|at| Name((at + 1).to_string()))).or(is_past_end.then(|| name.clone()))
        }
        Err(_) => Some(name.clone()),
    };
    let names = Vec::from_iter(spec.categorical.iter().filter_map(moved));
    std::mem::replace(&mut spec.categorical, names) != spec.categorical
}
