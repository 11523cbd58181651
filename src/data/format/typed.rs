//! Columns from formats that declare their types, such as Parquet and the `obs` of `.h5ad`.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::binary::Decoded;
use crate::data::{Column, DataSpec, NameIndex, Stray, StrayKind, is_named_like_an_id};
use crate::error::Result;
use crate::{memory, text};

/// About what reading a column takes if every row has a text of its own.
pub const BYTES_PER_ROW: usize = 160;

#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    Missing,
    Whole(i128),
    Real(f64),
    Text(&'a str),
}

impl Decoded for Value<'_> {
    fn from_signed(value: i64) -> Self {
        Self::Whole(value.into())
    }

    fn from_unsigned(value: u64) -> Self {
        Self::Whole(value.into())
    }

    fn from_float(value: f64) -> Self {
        Self::Real(value)
    }
}

impl Value<'_> {
    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Real(real) if real.fract() == 0.0 => Some(real as i128),
            _ => None,
        }
    }

    /// As pandas writes it into a CSV file.
    pub fn truth(is_true: bool) -> Self {
        Self::Text(if is_true { "True" } else { "False" })
    }
}

/// Collects one column. Only the experiment's `missing` applies, since `NA` in a column of text is
/// a value that its writer told apart from none.
pub struct ColumnReader<'a> {
    column: Column,
    cells: Vec<f32>,
    codes: FxHashMap<String, f32>,
    missing: Vec<&'a str>,
    missing_numbers: Vec<f32>,
}

impl<'a> ColumnReader<'a> {
    /// In a column with levels, numbers are kept as text, digit for digit.
    pub fn new(column: Column, spec: &'a DataSpec) -> Self {
        let missing: Vec<&str> = spec.missing.iter().map(|word| word.trim()).collect();
        Self {
            column,
            cells: Vec::new(),
            codes: FxHashMap::default(),
            missing_numbers: Vec::from_iter(missing.iter().flat_map(|word| word.parse::<f32>())),
            missing,
        }
    }

    pub fn rows(&self) -> usize {
        self.cells.len()
    }

    /// Asks for the memory that this many more rows may need.
    pub fn reserve(&mut self, rows: usize) -> Result<()> {
        memory::reserve(&mut self.cells, rows)?;
        // The table of levels doubles when it is full.
        memory::check(self.codes.len() * BYTES_PER_ROW)
    }

    /// A column's values must be all text or all numbers.
    pub fn push(&mut self, value: Value) {
        let cell = match value {
            Value::Missing => f32::NAN,
            Value::Whole(whole) => self.number(whole as f32, &whole),
            Value::Real(real) => self.number(real as f32, &real),
            Value::Text(text) => self.code(text.trim().into()),
        };
        self.cells.push(cell);
    }

    fn number(&mut self, number: f32, exact: &dyn std::fmt::Display) -> f32 {
        if number.is_nan() || self.missing_numbers.contains(&number) {
            return f32::NAN;
        }
        if self.column.levels.is_some() {
            return self.code(exact.to_string().into());
        }
        if number.is_finite() {
            return number;
        }
        self.column.stray.get_or_insert_with(|| Stray {
            line: self.cells.len() + 1,
            word: number.to_string(),
            column: text::excerpt(&self.column.name),
            kind: StrayKind::Infinite,
            places: Vec::new(),
        });
        f32::NAN
    }

    fn code(&mut self, level: Cow<str>) -> f32 {
        if level.is_empty() || self.missing.contains(&&*level) {
            return f32::NAN;
        }
        if let Some(&code) = self.codes.get(&*level) {
            return code;
        }
        let code = self.codes.len() as f32;
        self.codes.insert(level.into_owned(), code);
        code
    }

    pub fn finish(mut self) -> (Column, Vec<f32>) {
        if !self.codes.is_empty() {
            let mut levels = vec![String::new(); self.codes.len()];
            (self.codes.into_iter()).for_each(|(level, code)| levels[code as usize] = level);
            self.column.levels = Some(levels);
        }
        (self.column, self.cells)
    }
}

/// Columns with these names, made distinct. Among the first `typed`, those that hold ids or that
/// `categorical` names have levels.
pub fn columns(names: Vec<String>, typed: usize, spec: &DataSpec) -> Vec<Column> {
    let names = distinct(names);
    let mut columns = Vec::from_iter(names.iter().map(Column::numeric));
    let mut coded = Vec::from_iter((0..typed).filter(|&i| is_named_like_an_id(&names[i])));
    if !spec.categorical.is_empty() {
        let index = NameIndex::new(names.iter().map(String::as_str));
        coded.extend((spec.categorical.iter()).filter_map(|name| index.position(name)));
    }
    for i in coded.into_iter().filter(|&i| i < typed) {
        columns[i].levels = Some(Vec::new());
    }
    columns
}

/// A repeated name becomes `x-1`, `x-2`, as in scanpy, so that a gene has one name in a 10x folder
/// and in the `.h5ad` file made from it.
fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut taken: FxHashSet<String> = names.iter().cloned().collect();
    if taken.len() == names.len() {
        return names;
    }
    let mut copies = FxHashMap::<String, usize>::default();
    for name in &mut names {
        let count = copies
            .entry(name.clone())
            .and_modify(|n| *n += 1)
            .or_insert(0);
        if *count > 0 {
            while !taken.insert(format!("{name}-{count}")) {
                *count += 1;
            }
            *name = format!("{name}-{count}");
        }
    }
    names
}
