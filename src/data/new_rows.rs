//! Bringing a new file's table to the state that the training table had when the encoder saw it.

use rustc_hash::FxHashSet;

use super::{Coding, Column, DataSpec, Encoder, Name, Origin, Table, format, logged};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::{counted, message, names};

impl Encoder {
    /// The layer to read from a new file: the one that was asked for, or else training's.
    pub fn layer_for(&self, reading: &DataSpec) -> Option<Name> {
        let has_layers = || format::has_layers(&format::locate(&reading.source, "".as_ref()));
        (reading.layer.clone()).or_else(|| self.layer.clone().filter(|_| has_layers()).map(Name))
    }

    /// Scales the rows as in training. With `fill_missing`, a column that the table lacks is taken
    /// for missing cells, and a notice counts them; otherwise it is an error.
    pub fn prepare(&self, table: &mut Table, fill_missing: bool) -> Result<()> {
        if let Some(cleaning) = &self.cleaning {
            cleaning.apply(table);
            self.respell(table);
        }
        let index = table.index();
        let summed = self.normalization.iter().flat_map(|own| &own.columns);
        let found = Vec::from_iter(summed.clone().map(|name| index.get(name)));
        let counts = match &self.normalization {
            Some(_) => Vec::from_iter(found.iter().flatten().copied()),
            None => (self.features.iter().filter(|_| self.log1p))
                .filter_map(|own| index.get(&own.name))
                .filter(|&i| table.columns[i].levels.is_none())
                .collect(),
        };
        let features = self.features.iter();
        let lacking = Vec::from_iter(features.filter(|own| index.get(&own.name).is_none()));
        // LIBSVM never mentions a column of zeros.
        let unsummed =
            summed.filter(|name| table.origin != Origin::Libsvm && index.get(name).is_none());
        let mut absent = Vec::from_iter(lacking.iter().map(|own| &own.name).chain(unsummed));
        let mut seen = FxHashSet::default();
        absent.retain(|&name| seen.insert(name));

        let has_none = lacking.len() == self.features.len();
        if has_none || (!absent.is_empty() && !fill_missing) {
            let why = lacking.is_empty().then(|| message!("needed-for-sum"));
            let remedy = match has_none {
                true => fill_missing.then(|| message!("nothing-to-go-by")),
                false => Some(message!("fill-missing-remedy")),
            };
            return Err(lacks(table, &absent).with_remedy(why).with_remedy(remedy));
        }
        if self.reading.is_not_logged && logged::are_logarithms(table, &counts, 0..table.rows()) {
            fail!("new-file-logged");
        }
        if let Some(normalization) = &self.normalization {
            for column in counts.iter().map(|&i| &table.columns[i]) {
                match &column.stray {
                    Some(stray) => return Err(stray.error()),
                    None if column.levels.is_some() => {
                        fail!("other-kind-of-value", name = column.name)
                    }
                    None => {}
                }
            }
            table.normalize_like(normalization, &found, table.origin == Origin::Libsvm)?;
        }
        if absent.is_empty() {
            return Ok(());
        }
        limits::check_table(table.rows(), lacking.len())?;
        crate::memory::check_for::<f32>(table.rows() * lacking.len())?;
        let empty = lacking.iter().map(|own| match own.coding {
            Coding::Number(_) => Column::numeric(&own.name),
            Coding::Text { .. } => Column::text(&own.name, Vec::new()),
        });
        table.push_missing(empty.collect());
        let is_most = 2 * lacking.len() > self.features.len();
        let doubt = is_most.then(|| message!("most-inputs-absent", all = self.features.len()));
        let (columns, names) = (counted("columns", absent.len()), names(absent));
        let message = message!("columns-filled", columns, names);
        table.notices.push(Notice::new(
            Code::UnfamiliarData,
            message.with_remedy(doubt),
        ));
        Ok(())
    }
}

/// The error for a table without the columns `absent`, of which there is at least one.
pub fn lacks(table: &Table, absent: &[&String]) -> Error {
    let row_names = (table.columns.first()).and_then(|column| column.levels.as_ref());
    let are_rows = row_names.is_some_and(|names| names.contains(absent[0]));
    let columns = counted("columns", absent.len());
    let problem = message!("model-lacks-columns", columns, names = names(absent));
    Error::new(problem).with_remedy(are_rows.then(|| message!("they-are-rows")))
}
