//! Turns rows of text into a typed table.

use csv::StringRecord;

use super::counts::ColumnCounts;
use super::misfits::{Misfit, Misfits};
use super::number::{self, Cell, CellReader};
use super::records::{self, Records, Sample, cells_in};
use crate::data::{Column, DataSpec, NameIndex, Stray, StrayKind, Table, columns};
use crate::error::Result;
use crate::notice::{Code, Notice};
use crate::words::message;
use crate::{limits, text};

pub const LONGEST_FOOTER: usize = 20;

#[derive(Default)]
pub struct Layout {
    /// A column with levels is expected to be text.
    pub columns: Vec<Column>,
    /// Columns whose type is known rather than guessed.
    pub fixed: Vec<bool>,
    pub first_line: usize,
    /// A row that equals it starts a second table.
    pub header: Option<StringRecord>,
    /// Where the table may really start, should a line above that not fit.
    pub end_of_prose: Option<usize>,
    pub keeps_empty_rows: bool,
    /// The rows to leave out, counted from 0, in order.
    pub skipped_rows: Vec<usize>,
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

/// One reading of all the rows.
struct Pass {
    cells: Vec<f32>,
    counts: Vec<ColumnCounts>,
    /// The first line of the notes below the table.
    footer: Option<usize>,
    /// Those that were skipped too.
    rows: usize,
    /// The rows that are still to be skipped, the next one last.
    to_skip: Vec<usize>,
    misfits: Misfits,
}

/// Where the whole file overturns the types in `layout`, it is read a second time.
pub fn read(records: &dyn Records, mut layout: Layout, reader: &CellReader) -> Result<Table> {
    let mut pass = Pass::over(records, &layout, reader)?;
    let mut overturned = false;
    for ((column, seen), _) in layout
        .columns
        .iter_mut()
        .zip(&pass.counts)
        .zip(&layout.fixed)
        .filter(|(_, fixed)| !**fixed)
    {
        let is_text = seen.is_text() && (reader.is_literal || !seen.is_one_word_among_numbers());
        overturned |= is_text != column.levels.is_some();
        column.levels = is_text.then(Vec::new);
    }
    if overturned {
        drop(pass);
        pass = Pass::over(records, &layout, reader)?;
    }
    let wordy_line = line_of_words(&layout.columns, &pass.counts);
    let footer = pass
        .footer
        .map(|line| Notice::new(Code::Skipped, message!("footnote-skipped", line)));
    let mut notices = Vec::from_iter(footer);
    let sideways = sideways_notice(&layout.columns, &pass.counts);
    let is_sideways = sideways.is_some();
    notices.extend(sideways);
    for ((column, seen), fixed) in layout.columns.iter_mut().zip(pass.counts).zip(layout.fixed) {
        let name = text::excerpt(&column.name);
        column.missing_words = seen.missing_words;
        match (&mut column.levels, seen.first_word) {
            (Some(levels), first_word) => {
                let is_mixed = !fixed && !is_sideways && seen.numbers > 0;
                if let Some((line, word)) = first_word.filter(|_| is_mixed) {
                    notices.push(
                        Notice::new(Code::ColumnType, message!("mixed-column", name, word, line))
                            .about(&column.name),
                    );
                }
                levels.resize(seen.codes.len(), String::new());
                seen.codes
                    .into_iter()
                    .for_each(|(level, code)| levels[code as usize] = level);
            }
            (None, Some((line, word))) => {
                let kind = match wordy_line == Some(line) {
                    _ if number::is_number(&word) => StrayKind::OtherDecimalMark,
                    _ if number::is_too_large(&word) => match word.contains(char::is_numeric) {
                        true => StrayKind::TooLarge,
                        false => StrayKind::Infinite,
                    },
                    true => StrayKind::LineOfWords,
                    false => StrayKind::Word,
                };
                column.stray = Some(Stray {
                    line,
                    word,
                    column: name,
                    kind,
                    places: Vec::new(),
                });
            }
            (None, None) => {}
        }
    }
    let mut table = Table::new(layout.columns, pass.cells);
    table.notices = notices;
    Ok(table)
}

/// Records what the first rows say of numeric columns, and their values no longer can.
pub fn note_spellings(table: &mut Table, rows: &Sample, reader: &CellReader) {
    for i in 0..table.columns.len() {
        if table.columns[i].levels.is_some() {
            continue;
        }
        let filled = || cells_in(rows, i).filter(|cell| reader.read(cell) != Cell::Missing);
        let digits = filled().next().map_or(0, str::len);
        let is_code = |cell: &str| cell.len() == digits && cell.bytes().all(|b| b.is_ascii_digit());
        if digits > 1 && filled().all(is_code) && filled().any(|cell| cell.starts_with('0')) {
            table.columns[i].padded_to = Some(digits);
        }
        let is_zero = |cell: &str| !matches!(reader.read(cell), Cell::Number(n) if n != 0.0);
        if cells_in(rows, i).all(is_zero) && cells_in(rows, i).any(number::is_too_small) {
            table.notices.extend(columns::vanished_notice(table, i));
        }
    }
}

/// The line, if there is one, that holds the first word of each of several numeric columns.
fn line_of_words(columns: &[Column], counts: &[ColumnCounts]) -> Option<usize> {
    let numeric = columns
        .iter()
        .zip(counts)
        .filter(|(column, _)| column.levels.is_none());
    let mut lines = numeric.map(|(_, seen)| seen.first_word.as_ref().map(|(line, _)| *line));
    let (first, second) = (lines.next()?, lines.next()?);
    first.filter(|_| first == second && lines.all(|line| line == first))
}

/// With samples as columns, each mixes one row's numbers with another's words, unless it has gaps.
fn sideways_notice(columns: &[Column], counts: &[ColumnCounts]) -> Option<Notice> {
    let is_mixed = |(column, seen): (&Column, &ColumnCounts)| {
        column.levels.is_some() && seen.numbers > 0 && seen.words > 0
    };
    let mixed = columns
        .iter()
        .zip(counts)
        .skip(1)
        .filter(|&pair| is_mixed(pair))
        .count();
    (mixed >= 3 && 4 * mixed >= 3 * (columns.len() - 1))
        .then(|| Notice::new(Code::Layout, message!("mostly-mixed-columns")))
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
            counts: std::iter::repeat_with(ColumnCounts::default)
                .take(width)
                .collect(),
            footer: None,
            rows: 0,
            to_skip: layout.skipped_rows.iter().rev().copied().collect(),
            misfits: Misfits::default(),
        };
        // A lone word that could not be a row of data is a footnote, unless data follows it.
        let is_note = |record: &StringRecord| {
            width > 1
                && (record.len() == 1 || !is_text[0])
                && records::filled_width(record) == 1
                && reader.read(record[0].trim()) == Cell::Word
        };
        let mut notes: Vec<(usize, StringRecord)> = Vec::new();
        // The last line, if it holds one cell and so may be the title of a second table.
        let mut caption = None;
        let outcome = records.walk(&mut |line, record| {
            if line < layout.first_line {
                return Ok(true);
            }
            if records::is_blank(record) {
                if layout.keeps_empty_rows && record.len() >= width && notes.is_empty() {
                    pass.add_row(line, record, &is_text, reader)?;
                }
            } else if (layout.header.as_ref()).is_some_and(|header| repeats(header, record)) {
                let title = notes.drain(..).next().map(|(line, _)| line);
                let start = title.or(caption.take()).unwrap_or(line);
                pass.misfits.add(line, Misfit::Header { start }, pass.rows);
            } else if notes.len() < LONGEST_FOOTER && is_note(record) {
                notes.push((line, record.clone()));
            } else {
                for (line, record) in notes.drain(..) {
                    pass.add_row(line, &record, &is_text, reader)?;
                }
                let is_lone = record.as_slice().len() == record.get(0).map_or(0, str::len);
                caption = is_lone.then_some(line);
                pass.add_row(line, record, &is_text, reader)?;
            }
            Ok(!pass.misfits.are_too_many())
        });
        pass.misfits.check(pass.rows, width, layout.end_of_prose)?;
        pass.footer = notes.first().map(|(line, _)| *line);
        outcome.map(|()| pass)
    }

    fn add_row(
        &mut self,
        line: usize,
        record: &StringRecord,
        is_text: &[bool],
        reader: &CellReader,
    ) -> Result<()> {
        let (width, cells) = (is_text.len(), record.len());
        if cells < width || (cells > width && records::filled_width(record) > width) {
            self.misfits.add(line, Misfit::Ragged { cells }, self.rows);
            return Ok(());
        }
        self.rows += 1;
        if self.to_skip.pop_if(|row| *row + 1 == self.rows).is_some() {
            return Ok(());
        }
        limits::check_table(self.rows, width)?;
        crate::memory::reserve(&mut self.cells, width)?;
        if self.cells.len() % (1 << 16) < width {
            // A table of levels doubles when it is full.
            crate::memory::check(self.counts.iter().map(|seen| 100 * seen.codes.len()).sum())?;
        }
        let cells = record.iter().zip(&mut self.counts).zip(is_text);
        self.cells.extend(
            cells.map(|((cell, seen), &is_text)| seen.add(trimmed(cell), line, is_text, reader)),
        );
        Ok(())
    }
}

/// Files that were joined end to end each bring their byte-order mark.
fn repeats(header: &StringRecord, record: &StringRecord) -> bool {
    record.get(1).map(trimmed) == header.get(1)
        && records::filled_width(record) == records::filled_width(header)
        && (record.iter().zip(header)).all(|(a, b)| a.trim_start_matches('\u{feff}').trim() == b)
}

/// `str::trim` decodes a character at each end, which most cells do not need.
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim(),
    }
}
