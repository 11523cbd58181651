//! A file's cells, typed but not yet given roles.

use std::borrow::Cow;
use std::sync::Arc;

use ndarray::{ArrayView1, CowArray, Ix1};
use rustc_hash::FxHashMap;

use super::storage::{Matrix, Row, Storage};
use super::{Cleaning, Dialect, ImageShape, NameIndex, Normalization, Stray};
use crate::error::Result;
use crate::limits;
use crate::notice::Notice;
use crate::text::natural_order;
use crate::words::Message;

/// Going through this many cells takes no time that a user would notice.
const FEW_CELLS: usize = 20_000_000;

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    cells: Storage,
    pub image: Option<ImageShape>,
    /// The picture that the features make, for a table that methods do not take for images.
    pub drawn_as: Option<ImageShape>,
    pub origin: Origin,
    pub dialect: Dialect,
    /// Which of the file's matrices was read, if not its usual one.
    pub layer: Option<String>,
    pub normalization: Option<Arc<Normalization>>,
    pub cleaning: Option<Arc<Cleaning>>,
    /// How the file was read, such as its separator.
    pub notes: Vec<Message>,
    pub notices: Vec<Notice>,
}

/// Where a table came from, as far as anything depends on it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    File,
    /// Text in which runs of spaces separate the cells.
    AlignedText,
    /// A format that never mentions a feature that is 0 throughout.
    Libsvm,
    /// Cells by genes, with no gene that could be meant as the target.
    Cells,
    Generator,
}

#[derive(Debug, Clone, Default)]
pub struct Column {
    pub name: String,
    /// A text column's distinct values.
    pub levels: Option<Vec<String>>,
    /// The file itself marks this column as naming rows.
    pub names_rows: bool,
    /// The file keeps it beside its matrix, so it is a feature only on request.
    pub is_annotation: bool,
    pub stray: Option<Stray>,
    /// The usual words for a gap that it holds, where they could have been values.
    pub missing_words: Vec<String>,
    /// Its numbers are all written with this many digits, some with zeros in front.
    pub padded_to: Option<usize>,
}

impl Column {
    pub fn numeric(name: impl ToString) -> Self {
        Self {
            name: name.to_string(),
            ..Self::default()
        }
    }

    pub fn text(name: impl ToString, levels: Vec<String>) -> Self {
        Self {
            levels: Some(levels),
            ..Self::numeric(name)
        }
    }

    /// A cell as the file would show it.
    pub fn show(&self, cell: f32) -> String {
        match &self.levels {
            _ if cell.is_nan() => String::new(),
            Some(levels) => levels[cell as usize].clone(),
            // Adding 0 turns -0 into 0.
            None => (cell + 0.0).to_string(),
        }
    }
}

impl Table {
    pub fn new(columns: Vec<Column>, cells: Vec<f32>) -> Self {
        Self {
            cells: Storage::dense(columns.len(), cells),
            columns,
            ..Self::default()
        }
    }

    pub fn sparse(columns: Vec<Column>, matrix: Matrix) -> Self {
        assert_eq!(columns.len(), matrix.shape()[1]);
        Self {
            cells: Storage::sparse(matrix),
            columns,
            ..Self::default()
        }
    }

    /// Columns named by their number from 1.
    pub fn numbered(width: usize, cells: Vec<f32>) -> Self {
        let mut table = Self::new((1..=width).map(Column::numeric).collect(), cells);
        table.dialect.unnamed = Some(width);
        table
    }

    /// `cells` holds whole rows of the present columns.
    pub fn replace_cells(&mut self, cells: Vec<f32>) {
        self.cells = Storage::dense(self.columns.len(), cells);
    }

    pub fn noting(mut self, note: Message) -> Self {
        self.notes.push(note);
        self
    }

    pub fn rows(&self) -> usize {
        self.cells.rows()
    }

    /// A number, the index of a text column's level, or NaN when missing.
    pub fn cell(&self, row: usize, column: usize) -> f32 {
        self.cells.cell(row, column)
    }

    pub fn row(&self, row: usize) -> Cow<'_, [f32]> {
        self.cells.row(row)
    }

    /// Whole rows, at the cost of their stored cells if each is dropped before the next is taken.
    pub fn select<'a>(&'a self, rows: &'a [usize]) -> impl ExactSizeIterator<Item = Row<'a>> {
        self.cells.select(rows.iter().copied())
    }

    /// Whether cells that are 0 may be left unstored.
    pub fn is_sparse(&self) -> bool {
        self.cells.is_sparse()
    }

    /// Whether the column's zeros are stored too.
    pub fn is_whole(&self, column: usize) -> bool {
        self.cells.is_whole(column)
    }

    /// Whether, with this many rows, a sparse table is hashed and summed cell by cell, zeros
    /// included, and so gives the very digits that a dense one would. A LIBSVM file is for as long
    /// as it could be dense, since saved runs hold its hash.
    pub fn affords_zeros(&self, rows: usize) -> bool {
        let most = match self.origin {
            Origin::Libsvm => limits::CELLS.most + rows,
            _ => FEW_CELLS,
        };
        !self.is_sparse() || rows.saturating_mul(self.columns.len()) <= most
    }

    /// Visits a row's stored cells with their columns, in an order that is the same for every row.
    /// The others are 0.
    #[inline]
    pub fn visit_row(&self, row: usize, visit: impl FnMut(usize, f32)) {
        self.cells.visit_row(row, visit);
    }

    /// What [`Self::visit_row`] visits, for those who stop early.
    pub fn stored(&self, row: usize) -> Box<dyn Iterator<Item = (usize, f32)> + '_> {
        self.cells.stored(row)
    }

    /// Visits the columns in which two rows differ, for as long as `visit` returns true.
    pub fn visit_differences(&self, rows: [usize; 2], visit: impl FnMut(usize) -> bool) {
        self.cells.visit_differences(rows, visit);
    }

    /// For each column, whether it is among `columns`.
    pub fn marked(&self, columns: &[usize]) -> Vec<bool> {
        let mut marked = vec![false; self.columns.len()];
        columns.iter().for_each(|&column| marked[column] = true);
        marked
    }

    pub fn count_missing(&self, columns: &[usize]) -> usize {
        let (marked, mut missing) = (self.marked(columns), 0);
        for row in 0..self.rows() {
            self.cells.visit_unusual(row, |column, cell| {
                missing += usize::from(marked[column] & cell.is_nan());
            });
        }
        missing
    }

    /// The row and the column of the first negative cell among `columns`.
    pub fn first_negative(&self, columns: &[usize]) -> Option<(usize, usize)> {
        let marked = self.marked(columns);
        (0..self.rows()).find_map(|row| {
            let mut first = None;
            self.cells.visit_unusual(row, |column, cell| {
                if cell < 0.0 && marked[column] {
                    first.get_or_insert((row, column));
                }
            });
            first
        })
    }

    /// In a sparse table this searches every row, so a pass over many columns should visit rows.
    pub fn column(&self, column: usize) -> CowArray<'_, f32, Ix1> {
        self.cells.column(column)
    }

    pub fn show(&self, row: usize, column: usize) -> String {
        self.columns[column].show(self.cell(row, column))
    }

    pub fn index(&self) -> NameIndex<'_> {
        NameIndex::new(self.columns.iter().map(|column| column.name.as_str()))
    }

    pub fn change_column(&mut self, column: usize, change: impl Fn(f32) -> f32) {
        self.cells.change_column(column, change);
    }

    /// Fills a column that holds only zeros so far.
    pub fn fill_column(&mut self, column: usize, values: Vec<f32>) {
        self.cells.fill_column(column, values);
    }

    /// Multiplies a row's cells in the marked columns by a positive factor.
    pub fn scale_row(&mut self, row: usize, marked: &[bool], factor: f64) {
        self.cells.scale_row(row, marked, factor);
    }

    /// Adds a row whose cells are 0 unless they are listed with their column.
    pub fn push_row(&mut self, listed: &mut [(usize, f32)]) -> Result<()> {
        self.cells.push_row(listed)
    }

    pub fn push_column(&mut self, column: Column, values: ArrayView1<f32>) {
        self.push_zeros(vec![column]);
        self.fill_column(self.columns.len() - 1, values.to_vec());
    }

    pub fn push_zeros(&mut self, columns: Vec<Column>) {
        self.cells.push_columns(columns.len(), 0.0);
        self.columns.extend(columns);
    }

    pub fn push_missing(&mut self, columns: Vec<Column>) {
        self.cells.push_columns(columns.len(), f32::NAN);
        self.columns.extend(columns);
    }

    /// `kept` is in ascending order.
    pub fn keep_rows(&mut self, kept: &[usize]) {
        self.cells.keep_rows(kept);
    }

    /// `kept` is in ascending order too.
    pub fn keep_columns(&mut self, kept: &[usize]) {
        self.cells.keep_columns(kept);
        self.columns = kept
            .iter()
            .map(|&i| std::mem::take(&mut self.columns[i]))
            .collect();
    }

    /// Makes a column text, with only the levels that occur, in natural order. With `fold_case`,
    /// spellings that differ by case merge into the first of them.
    pub fn make_text(&mut self, index: usize, fold_case: bool) {
        let column = &self.columns[index];
        let mut seen: FxHashMap<u32, f32> = Default::default();
        seen.extend(
            self.column(index)
                .iter()
                .filter(|cell| !cell.is_nan())
                .map(|cell| (cell.to_bits(), 0.0)),
        );
        let mut spelled: Vec<(String, u32)> = seen
            .keys()
            .map(|&bits| (column.show(f32::from_bits(bits)), bits))
            .collect();
        spelled.sort_by(|a, b| natural_order(&a.0, &b.0));

        let mut levels = Vec::new();
        let mut codes = FxHashMap::default();
        for (name, bits) in spelled {
            let key = crate::text::label_key(&name, fold_case);
            let code = *codes.entry(key).or_insert_with(|| {
                levels.push(name);
                levels.len() - 1
            });
            seen.insert(bits, code as f32);
        }
        self.change_column(index, |cell| {
            seen.get(&cell.to_bits()).copied().unwrap_or(cell)
        });
        self.columns[index].levels = Some(levels);
    }
}
