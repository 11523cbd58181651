//! What the single-cell formats share: a table of each cell's name, its annotations and its genes.

use rustc_hash::FxHashSet;

use super::typed::{self, ColumnReader, Value};
use crate::data::annotations::beside_gene;
use crate::data::{Column, DataSpec, Origin, Table};
use crate::error::{Result, fail};
use crate::notice::{Code, Notice};
use crate::words::{counted, message, names};

const EXPRESSION: &str = "Gene Expression";

/// `annotations` start with the cells' own names. `matrix` makes the table from its columns, with
/// zeros for the annotations, and `annotate` reads the annotation of a given number.
pub fn to_table(
    annotations: &[String],
    genes: Vec<String>,
    spec: &DataSpec,
    matrix: impl FnOnce(Vec<Column>) -> Result<Table>,
    annotate: impl Fn(usize, &mut ColumnReader) -> Result<()>,
) -> Result<Table> {
    // A gene keeps its name, which other files and saved models know it by.
    let taken = FxHashSet::from_iter(genes.iter().filter(|_| !spec.literal));
    let own_name = |name: &String| match taken.contains(name) {
        true => beside_gene(name),
        false => name.clone(),
    };
    let mut names = Vec::from_iter(annotations.iter().map(own_name));
    let renamed = annotations.iter().zip(&names).find(|(old, new)| old != new);
    let renamed = renamed.map(|(name, other)| message!("annotation-renamed", name, other));
    names.extend(genes);
    let mut table = matrix(typed::columns(names, annotations.len(), spec))?;
    for (i, name) in annotations.iter().enumerate() {
        let column = Column {
            is_annotation: true,
            names_rows: i == 0,
            ..std::mem::take(&mut table.columns[i])
        };
        let mut reader = ColumnReader::new(column, spec);
        annotate(i, &mut reader).map_err(|error| error.within(name))?;
        if reader.rows() != table.rows() {
            fail!(
                "annotation-misfit",
                name,
                found = reader.rows(),
                cells = table.rows()
            );
        }
        let (column, cells) = reader.finish();
        table.columns[i] = column;
        table.fill_column(i, cells);
    }
    table.origin = Origin::Cells;
    table
        .notices
        .extend(renamed.map(|message| Notice::new(Code::Other, message)));
    Ok(table)
}

/// What Cell Ranger writes, in a folder or in one file.
pub struct Counts {
    /// Cells by features.
    pub matrix: crate::data::storage::Matrix,
    pub barcodes: Vec<String>,
    pub features: Vec<String>,
    /// What each feature measures, as far as the file says. The rest are genes.
    pub kinds: Vec<String>,
}

impl Counts {
    pub fn into_table(self, spec: &DataSpec) -> Result<Table> {
        let (width, found) = (self.matrix.shape()[1], self.features.len());
        if found != width {
            fail!("genes-misfit", found, genes = width);
        }
        let mut table = to_table(
            &["barcode".to_string()],
            self.features,
            spec,
            |columns| super::sparse::to_table(columns, self.matrix.padded(1), spec),
            |_, reader| {
                (self.barcodes.iter()).for_each(|code| reader.push(Value::Text(code)));
                Ok(())
            },
        )?;
        // Antibodies and guides are counted on scales of their own, and would swamp a cell's sum.
        let is_other = |kind: &&String| !kind.is_empty() && *kind != EXPRESSION;
        let mut others = Vec::from_iter(self.kinds.iter().filter(is_other));
        if (1..width).contains(&others.len()) {
            let is_kept = |&i: &usize| i == 0 || self.kinds.get(i - 1).filter(is_other).is_none();
            table.keep_columns(&Vec::from_iter((0..=width).filter(is_kept)));
            let columns = counted("columns", others.len());
            others.sort_unstable();
            others.dedup();
            let message = message!("not-genes-skipped", columns, names = names(others));
            table.notices.push(Notice::new(Code::Skipped, message));
        }
        Ok(table.noting(message!("read-as-10x")))
    }
}
