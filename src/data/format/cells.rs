//! Turns rows of text into a typed table.

use csv::StringRecord;
use rustc_hash::FxHashMap;

use super::number::{self, Cell, CellReader};
use super::records::{self, Records};
use crate::data::{Column, DataSpec, NameIndex, Table};
use crate::error::{Error, Result, fail};
use crate::{limits, text};

const LONGEST_FOOTER: usize = 20;
pub const CODES_ADVICE: &str = "; if the column holds codes, list the column under `categorical`";

pub struct Layout {
    /// A column with levels is expected to be text.
    pub columns: Vec<Column>,
    /// Columns whose type is known rather than guessed.
    pub fixed: Vec<bool>,
    pub first_line: usize,
}

impl Layout {
    /// Makes the columns that `categorical` names text, spelled as in the file.
    pub fn mark_categorical(&mut self, spec: &DataSpec) {
        if spec.categorical.is_empty() {
            return;
        }
        let index = NameIndex::new(self.columns.iter().map(|column| column.name.as_str()));
        let found = spec
            .categorical
            .iter()
            .filter_map(|name| index.position(name));
        for position in found.collect::<Vec<_>>() {
            self.fixed[position] = true;
            self.columns[position].levels = Some(Vec::new());
        }
    }
}

#[derive(Default)]
struct Tally {
    codes: FxHashMap<String, f32>,
    numbers: usize,
    words: usize,
    /// How many words, from the first on, would be numbers under the other decimal mark.
    other_decimals: usize,
    first_word: Option<(usize, String)>,
}

/// One reading of all the rows.
struct Pass {
    cells: Vec<f32>,
    tallies: Vec<Tally>,
    /// The first line of the notes below the table.
    footer: Option<usize>,
}

/// A column is text if at least half of its cells are words; fewer words are strays. Where the
/// whole file overturns the guess in `layout`, it is read a second time.
pub fn read(records: &dyn Records, mut layout: Layout, reader: &CellReader) -> Result<Table> {
    let mut pass = Pass::over(records, &layout, reader)?;
    let mut overturned = false;
    for ((column, tally), _) in layout
        .columns
        .iter_mut()
        .zip(&pass.tallies)
        .zip(&layout.fixed)
        .filter(|(_, fixed)| !**fixed)
    {
        let is_text = tally.words > tally.other_decimals && tally.words >= tally.numbers;
        overturned |= is_text != column.levels.is_some();
        column.levels = is_text.then(Vec::new);
    }
    if overturned {
        drop(pass);
        pass = Pass::over(records, &layout, reader)?;
    }
    let wordy_line = line_of_words(&layout.columns, &pass.tallies);
    let footer = pass
        .footer
        .map(|line| format!("the text from line {line} on is taken for a footnote, and skipped"));
    let mut warnings = Vec::from_iter(footer);
    let sideways = sideways_warning(&layout.columns, &pass.tallies);
    let is_sideways = sideways.is_some();
    warnings.extend(sideways);
    for ((column, tally), fixed) in layout
        .columns
        .iter_mut()
        .zip(pass.tallies)
        .zip(layout.fixed)
    {
        let name = text::excerpt(&column.name);
        match (&mut column.levels, tally.first_word) {
            (Some(levels), first_word) => {
                let is_mixed = !fixed && !is_sideways && tally.numbers > 0;
                if let Some((line, word)) = first_word.filter(|_| is_mixed) {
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
                column.stray = Some(stray(line, &word, &name, wordy_line == Some(line)));
            }
            (None, None) => {}
        }
    }
    Ok(Table {
        warnings,
        ..Table::new(layout.columns, pass.cells)
    })
}

/// The line, if there is one, that holds the first word of each of several numeric columns.
fn line_of_words(columns: &[Column], tallies: &[Tally]) -> Option<usize> {
    let numeric = columns
        .iter()
        .zip(tallies)
        .filter(|(column, _)| column.levels.is_none());
    let mut lines = numeric.map(|(_, tally)| tally.first_word.as_ref().map(|(line, _)| *line));
    let (first, second) = (lines.next()?, lines.next()?);
    first.filter(|_| first == second && lines.all(|line| line == first))
}

/// With samples as columns, each mixes one row's numbers with another's words, unless it has gaps.
fn sideways_warning(columns: &[Column], tallies: &[Tally]) -> Option<String> {
    let is_mixed = |(column, tally): (&Column, &Tally)| {
        column.levels.is_some() && tally.numbers > 0 && tally.words > 0
    };
    let mixed = columns
        .iter()
        .zip(tallies)
        .skip(1)
        .filter(|&pair| is_mixed(pair))
        .count();
    (mixed >= 3 && 4 * mixed >= 3 * (columns.len() - 1)).then(|| {
        "most columns mix numbers with words and are read as text; set `transpose` if samples \
         are columns, or list the words under `missing` if they mean no value"
            .to_string()
    })
}

fn stray(line: usize, word: &str, column: &str, fills_the_line: bool) -> Error {
    if number::is_number(word) {
        return Error::new(format!(
            "line {line}: `{word}` in `{column}` has another decimal mark than the rest of the file. \
             Use one mark, and name it under `decimal`{CODES_ADVICE}"
        ));
    }
    let also = if fills_the_line {
        ". The whole line is words: remove it if it repeats the header, or set `transpose` if samples are columns"
    } else {
        ""
    };
    Error::new(format!(
        "line {line}: `{word}` is not a number, but the rest of `{column}` is. If it means \
         no value, list it under `missing`{CODES_ADVICE}{also}"
    ))
}

impl Pass {
    fn over(records: &dyn Records, layout: &Layout, reader: &CellReader) -> Result<Self> {
        let width = layout.columns.len();
        let is_text: Vec<bool> = layout
            .columns
            .iter()
            .map(|column| column.levels.is_some())
            .collect();
        let mut pass = Self {
            cells: Vec::new(),
            tallies: std::iter::repeat_with(Tally::default).take(width).collect(),
            footer: None,
        };
        // A lone word that could not be a row of data is a footnote, unless data follows it.
        let is_note = |record: &StringRecord| {
            width > 1
                && (record.len() == 1 || !is_text[0])
                && records::filled_width(record) == 1
                && reader.read(record[0].trim()) == Cell::Word
        };
        let mut notes = Vec::new();
        records.walk(&mut |line, record| {
            if line < layout.first_line || records::is_blank(record) {
                return Ok(true);
            }
            if notes.len() < LONGEST_FOOTER && is_note(record) {
                notes.push((line, record.clone()));
                return Ok(true);
            }
            for (line, record) in notes.drain(..) {
                pass.add_row(line, &record, &is_text, reader)?;
            }
            pass.add_row(line, record, &is_text, reader).map(|()| true)
        })?;
        pass.footer = notes.first().map(|(line, _)| *line);
        Ok(pass)
    }

    fn add_row(
        &mut self,
        line: usize,
        record: &StringRecord,
        is_text: &[bool],
        reader: &CellReader,
    ) -> Result<()> {
        let width = is_text.len();
        if record.len() < width || (record.len() > width && records::filled_width(record) > width) {
            fail!(
                "line {line} has {}, but the table has {}; mend or remove that line, or set `delimiter`",
                text::plural(record.len(), "cell"),
                text::plural(width, "column")
            );
        }
        limits::check_table(self.cells.len() / width.max(1) + 1, width)?;
        let cells = record.iter().zip(&mut self.tallies).zip(is_text);
        self.cells.extend(cells.map(|((cell, tally), &is_text)| {
            let cell = trimmed(cell);
            let number = match reader.read(cell) {
                Cell::Missing => return f32::NAN,
                Cell::Number(number) => {
                    tally.numbers += 1;
                    number
                }
                Cell::Word => {
                    if tally.other_decimals == tally.words && number::is_number(cell) {
                        tally.other_decimals += 1;
                    }
                    tally.words += 1;
                    tally
                        .first_word
                        .get_or_insert_with(|| (line, text::excerpt(cell)));
                    f32::NAN
                }
            };
            if is_text { tally.code(cell) } else { number }
        }));
        Ok(())
    }
}

/// `str::trim` decodes a character at each end, which most cells do not need.
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim(),
    }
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
