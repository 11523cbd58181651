//! A file's cells, typed but not yet given roles.

use std::cell::OnceCell;

use ndarray::{Array2, ArrayView1};
use rustc_hash::FxHashMap;

use super::ImageShape;
use crate::error::{Error, Result, fail};
use crate::text::{self, natural_order};

/// Every cell is an `f32`: a number, the index of a text column's level, or NaN when missing.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    pub cells: Array2<f32>,
    pub image: Option<ImageShape>,
    /// How the file was read, such as its separator.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Column {
    pub name: String,
    /// A text column's distinct values.
    pub levels: Option<Vec<String>>,
    /// The file itself marks this column as naming rows.
    pub names_rows: bool,
    /// A word among the numbers. It is an error only if the column is used.
    pub stray: Option<Error>,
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

/// Finds names by exact spelling, then in any letter case.
pub struct NameIndex<'a> {
    exact: FxHashMap<&'a str, usize>,
    /// Built only when an exact spelling misses, which spares wide tables the work.
    folded: OnceCell<FxHashMap<String, Option<usize>>>,
}

/// YAML reads `400.0` as 400, which must still find the column of that name, not the 400th.
fn fold(name: &str) -> String {
    match name.contains('.') && name.parse::<f64>().is_ok() && !name.contains(['e', 'E']) {
        true => name.trim_end_matches('0').trim_end_matches('.').to_string(),
        false => name.to_lowercase(),
    }
}

impl<'a> NameIndex<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut exact =
            FxHashMap::with_capacity_and_hasher(names.size_hint().0, Default::default());
        for (position, name) in names.enumerate() {
            exact.entry(name).or_insert(position);
        }
        Self {
            exact,
            folded: OnceCell::new(),
        }
    }

    fn folded(&self) -> &FxHashMap<String, Option<usize>> {
        self.folded.get_or_init(|| {
            let mut folded = FxHashMap::default();
            for (name, &position) in &self.exact {
                folded
                    .entry(fold(name))
                    .and_modify(|twin| *twin = None)
                    .or_insert(Some(position));
            }
            folded
        })
    }

    pub fn get(&self, name: &str) -> Option<usize> {
        self.exact
            .get(name)
            .copied()
            .or_else(|| *self.folded().get(&fold(name))?)
    }

    /// Also accepts a number from 1.
    pub fn position(&self, name: &str) -> Option<usize> {
        let numbered = || {
            name.parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&i| i < self.exact.len())
        };
        self.get(name).or_else(numbered)
    }

    /// Like [`Self::position`], and explains a miss.
    pub fn find(&self, name: &str, noun: &str) -> Result<usize> {
        if let Some(position) = self.position(name) {
            return Ok(position);
        }
        let mut names: Vec<&str> = self.exact.keys().copied().collect();
        names.sort_by_key(|name| self.exact[name]);
        if self.folded().contains_key(&fold(name)) {
            names.retain(|other| fold(other) == fold(name));
            fail!(
                "`{name}` could be any of {}; match its letter case",
                text::list(names)
            );
        }
        if name.contains(',') && name.split(',').all(|part| self.get(part.trim()).is_some()) {
            fail!(
                "`{}` names several {noun}s; give each on its own, in a list or with its own flag",
                text::excerpt(name)
            );
        }
        fail!(
            "no {noun} is called `{}`; {}",
            text::excerpt(name),
            text::suggest(name, names)
        );
    }
}

impl Table {
    pub fn new(columns: Vec<Column>, cells: Vec<f32>) -> Self {
        let shape = (cells.len() / columns.len().max(1), columns.len());
        let cells = Array2::from_shape_vec(shape, cells).expect("readers add whole rows");
        Self {
            columns,
            cells,
            ..Self::default()
        }
    }

    /// Columns named by their number from 1.
    pub fn numbered(width: usize, cells: Vec<f32>) -> Self {
        Self::new((1..=width).map(Column::numeric).collect(), cells)
    }

    pub fn rows(&self) -> usize {
        self.cells.nrows()
    }

    pub fn row(&self, row: usize) -> &[f32] {
        self.cells
            .row(row)
            .to_slice()
            .expect("cells are stored row by row")
    }

    pub fn column(&self, column: usize) -> ArrayView1<'_, f32> {
        self.cells.column(column)
    }

    pub fn show(&self, row: usize, column: usize) -> String {
        self.columns[column].show(self.cells[[row, column]])
    }

    pub fn index(&self) -> NameIndex<'_> {
        NameIndex::new(self.columns.iter().map(|column| column.name.as_str()))
    }

    fn take_cells(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.cells).into_raw_vec_and_offset().0
    }

    fn put_cells(&mut self, rows: usize, width: usize, mut cells: Vec<f32>) {
        cells.truncate(rows * width);
        self.cells = Array2::from_shape_vec((rows, width), cells).expect("whole rows");
    }

    pub fn push_column(&mut self, column: Column, values: ArrayView1<f32>) {
        let (rows, width) = self.cells.dim();
        let mut cells = self.take_cells();
        cells.reserve_exact(rows);
        cells.resize(rows * (width + 1), 0.0);
        for row in (0..rows).rev() {
            cells.copy_within(row * width..(row + 1) * width, row * (width + 1));
            cells[row * (width + 1) + width] = values[row];
        }
        self.columns.push(column);
        self.put_cells(rows, width + 1, cells);
    }

    /// `kept` is in ascending order, so the cells can move up in place.
    pub fn keep_rows(&mut self, kept: &[usize]) {
        let width = self.columns.len();
        let mut cells = self.take_cells();
        for (new, old) in kept.iter().enumerate() {
            cells.copy_within(old * width..(old + 1) * width, new * width);
        }
        self.put_cells(kept.len(), width, cells);
    }

    /// `kept` is in ascending order too.
    pub fn keep_columns(&mut self, kept: &[usize]) {
        let (rows, width) = self.cells.dim();
        let mut cells = self.take_cells();
        for row in 0..rows {
            for (new, old) in kept.iter().enumerate() {
                cells[row * kept.len() + new] = cells[row * width + old];
            }
        }
        self.put_cells(rows, kept.len(), cells);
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
        self.cells
            .column_mut(index)
            .mapv_inplace(|cell| seen.get(&cell.to_bits()).copied().unwrap_or(cell));
        self.columns[index].levels = Some(levels);
    }

    /// Adds another file's rows, matching columns by name. Of its columns, `needed` must be there.
    pub fn append(&mut self, mut other: Table, needed: &[usize]) -> Result<()> {
        crate::limits::check_table(self.rows() + other.rows(), self.columns.len())?;
        let index = other.index();
        let mut sources = vec![None; self.columns.len()];
        for &own in needed {
            let name = &self.columns[own].name;
            let Some(source) = index.get(name) else {
                fail!("it has no column `{name}`")
            };
            sources[own] = Some(source);
        }
        for (own, source) in sources.iter().enumerate() {
            let Some(source) = *source else { continue };
            if let Some(stray) = other.columns[source].stray.take() {
                return Err(stray);
            }
            if self.columns[own].levels.is_some() {
                other.make_text(source, false);
            }
            match (
                &mut self.columns[own].levels,
                other.columns[source].levels.take(),
            ) {
                (Some(levels), Some(added)) => {
                    other
                        .cells
                        .column_mut(source)
                        .mapv_inplace(|code| code + levels.len() as f32);
                    levels.extend(added);
                }
                (None, Some(_)) => fail!(
                    "its column `{}` is text, not numbers",
                    self.columns[own].name
                ),
                _ => {}
            }
        }
        for row in other.cells.rows() {
            let aligned: Vec<f32> = sources
                .iter()
                .map(|source| source.map_or(f32::NAN, |i| row[i]))
                .collect();
            self.cells
                .push_row(ArrayView1::from(&aligned))
                .expect("the widths are equal");
        }
        Ok(())
    }
}
