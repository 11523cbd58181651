//! Turns rows of text into a typed table.

use rustc_hash::FxHashMap;

use super::number::{Cell, CellReader};
use super::records::{self, Records};
use crate::data::{Column, Table};
use crate::error::{Error, Result, fail};
use crate::{limits, text};

pub struct Layout {
    /// A column with levels is expected to be text.
    pub columns: Vec<Column>,
    /// Columns whose type is known rather than guessed.
    pub fixed: Vec<bool>,
    pub first_line: usize,
}

#[derive(Default)]
struct Tally {
    codes: FxHashMap<String, f32>,
    numbers: usize,
    words: usize,
    first_word: Option<(usize, String)>,
}

/// A column is text if at least half of its cells are words; fewer words are strays. Where the
/// whole file overturns the guess in `layout`, it is read a second time.
pub fn read(records: &dyn Records, mut layout: Layout, reader: &CellReader) -> Result<Table> {
    let (mut cells, mut tallies) = pass(records, &layout, reader)?;
    let mut overturned = false;
    for ((column, tally), _) in layout
        .columns
        .iter_mut()
        .zip(&tallies)
        .zip(&layout.fixed)
        .filter(|(_, fixed)| !**fixed)
    {
        let is_text = tally.words > 0 && tally.words >= tally.numbers;
        overturned |= is_text != column.levels.is_some();
        column.levels = is_text.then(Vec::new);
    }
    if overturned {
        drop(cells);
        (cells, tallies) = pass(records, &layout, reader)?;
    }
    let mut warnings = Vec::new();
    for ((column, tally), fixed) in layout.columns.iter_mut().zip(tallies).zip(layout.fixed) {
        let name = text::excerpt(&column.name);
        match (&mut column.levels, tally.first_word) {
            (Some(levels), first_word) => {
                if let Some((line, word)) = first_word.filter(|_| !fixed && tally.numbers > 0) {
                    warnings.push(format!(
                        "`{name}` mixes numbers with words (`{word}`, line {line}) and is read as \
                         text; if the words mean no value, list them under `missing`"
                    ));
                }
                levels.resize(tally.codes.len(), String::new());
                tally
                    .codes
                    .into_iter()
                    .for_each(|(level, code)| levels[code as usize] = level);
            }
            (None, Some((line, word))) => {
                let is_other_decimal = super::number::parse(&word, !reader.decimal_comma).is_some();
                let also = if is_other_decimal {
                    "; if it is a number, set `decimal`"
                } else {
                    ""
                };
                column.stray = Some(Error::new(format!(
                    "line {line}: `{word}` is not a number, but the rest of `{name}` is. If it means \
                     no value, list it under `missing`; if the column holds codes, list the column \
                     under `categorical`{also}"
                )));
            }
            (None, None) => {}
        }
    }
    Ok(Table {
        warnings,
        ..Table::new(layout.columns, cells)
    })
}

fn pass(
    records: &dyn Records,
    layout: &Layout,
    reader: &CellReader,
) -> Result<(Vec<f32>, Vec<Tally>)> {
    let width = layout.columns.len();
    let mut tallies: Vec<Tally> = std::iter::repeat_with(Tally::default).take(width).collect();
    let is_text: Vec<bool> = layout
        .columns
        .iter()
        .map(|column| column.levels.is_some())
        .collect();
    let (mut cells, mut rows) = (Vec::new(), 0);
    records.walk(&mut |line, record| {
        if line < layout.first_line || records::is_blank(record) {
            return Ok(true);
        }
        if record.len() < width || (record.len() > width && records::filled_width(record) > width) {
            fail!(
                "line {line} has {}, but the table has {}; mend or remove that line, or set `delimiter`",
                text::plural(record.len(), "cell"),
                text::plural(width, "column")
            );
        }
        rows += 1;
        limits::check_table(rows, width)?;
        cells.extend(record.iter().zip(&mut tallies).zip(&is_text).map(|((cell, tally), &is_text)| {
            let cell = cell.trim();
            let number = match reader.read(cell) {
                Cell::Missing => return f32::NAN,
                Cell::Number(number) => {
                    tally.numbers += 1;
                    number
                }
                Cell::Word => {
                    tally.words += 1;
                    tally.first_word.get_or_insert_with(|| (line, text::excerpt(cell)));
                    f32::NAN
                }
            };
            if is_text { tally.code(cell) } else { number }
        }));
        Ok(true)
    })?;
    Ok((cells, tallies))
}

impl Tally {
    fn code(&mut self, level: &str) -> f32 {
        let next = self.codes.len() as f32;
        self.codes.get(level).copied().unwrap_or_else(|| {
            self.codes.insert(level.to_string(), next);
            next
        })
    }
}
