//! Finds the table in rows of text: past any title, with or without a header and row names.

use csv::StringRecord;

use super::cells::{self, Layout};
use super::lines::{self, Lines};
use super::number::{self, CellReader, is_number};
use super::records::{Records, Sample, cells_in};
use super::{header, marks, preamble, totals, transposed};
use crate::data::columns::{are_large_ids, is_named_like_an_id};
use crate::data::{DataSpec, Header, Table};
use crate::error::{Result, fail};
use crate::notice::{Code, Notice};
use crate::words::{Message, counted, message, names};

pub fn read(records: &dyn Records, spec: &DataSpec) -> Result<Table> {
    let lines = Lines::of(spec)?;
    let mut table = match spec.transpose {
        true => transposed::read(&lines.among(records), spec, &lines),
        false => read_rows(&lines.among(records), spec, &lines),
    }?;
    table.notes.extend(lines.note());
    Ok(table)
}

/// The number of rows above the table, which is a guess unless `lines` rule it out.
pub fn title_rows(sample: &Sample, spec: &DataSpec, lines: &Lines) -> Result<usize> {
    lines.check_header(sample.first().map(|(line, _)| *line))?;
    if sample.is_empty() {
        fail!("no-data-rows");
    }
    Ok(match lines.header.is_some() || lines.skips_nothing {
        true => 0,
        false => preamble::title_rows(sample, &CellReader::new(spec, false)),
    })
}

/// Each of `records` is a sample, even if it was a column of the file.
pub fn read_rows(records: &dyn Records, spec: &DataSpec, lines: &Lines) -> Result<Table> {
    let whole_sample = records.sample()?;
    let (title, sample) = whole_sample.split_at(title_rows(&whole_sample, spec, lines)?);
    let cells = sample
        .iter()
        .flat_map(|(line, record)| record.iter().map(|cell| (*line, cell)));
    let reader = CellReader::new(spec, number::uses_decimal_comma(cells, spec)?);
    let has_header = match spec.header {
        Some(Header::Present(given)) => given,
        _ => lines.header.is_some() || header::looks_like_header(sample, &reader)?,
    };
    let header = sample.first().filter(|_| has_header);
    let below = &sample[usize::from(has_header)..];
    let (Some((next, _)), (top, _)) = (below.first(), &sample[0]) else {
        fail!("header-only")
    };
    let is_guessing = has_header && !lines.skips_nothing && !lines.skips_any([top + 1, next - 1]);
    let (descriptions, body) = below.split_at(match header.filter(|_| is_guessing) {
        Some((_, names)) => preamble::rows_below_header(names, below, &reader),
        None => 0,
    });

    let above = descriptions.last().or(header).or(title.last());
    let read_without = |skipped_rows: Vec<usize>| {
        let mut layout = typed(header.map(|(_, names)| names), body, &reader, spec);
        layout.first_line = above.map_or(0, |(line, _)| line + 1);
        (layout.keeps_empty_rows, layout.skipped_rows) = (spec.keeps_empty_rows(), skipped_rows);
        if !spec.transpose && !lines.skips_nothing {
            layout.end_of_prose = preamble::end_of_prose(&whole_sample);
            layout.header = (header.map(|(_, names)| names.clone()))
                .filter(|names| names.len() > 1 && !names.iter().any(is_number));
        }
        layout.mark_categorical(spec);
        cells::read(records, layout, &reader)
    };
    let mut table = read_without(Vec::new())?;
    // Totals also shape the columns' types and values, so the rest is read again.
    if !(spec.literal || spec.rows_by_position || lines.skips_nothing)
        && let Some((rows, notice)) = totals::find(&table)
    {
        drop(table);
        table = read_without(rows)?;
        table.notices.push(notice);
    }
    cells::note_spellings(&mut table, body, &reader);
    table
        .notices
        .extend(description_notice(descriptions, body[0].0, spec));
    marks::note(&mut table, body, reader.decimal_comma);
    table.dialect.is_text = true;
    table.dialect.unnamed = (!has_header).then_some(table.columns.len());
    drop_padding(&mut table, has_header);

    let notes = &mut table.notes;
    if !title.is_empty() {
        notes.push(message!(
            "title-skipped",
            lines = counted("lines", title.len())
        ));
    }
    match header {
        None => notes.push(message!("no-header")),
        Some((_, names)) if 2 * names.iter().filter(|n| is_number(n)).count() > names.len() => {
            notes.push(message!("numbers-as-names", line = top));
        }
        Some(_) if *top > 1 => notes.push(message!("header-on-line", line = top)),
        Some(_) => {}
    }
    notes.extend(reader.decimal_comma.then(|| message!("decimal-commas")));
    table.notes.extend(missing_words_note(&table));
    Ok(table)
}

/// The columns, each with the type that the first rows suggest.
fn typed(
    header: Option<&StringRecord>,
    body: &Sample,
    reader: &CellReader,
    spec: &DataSpec,
) -> Layout {
    let mut columns = header::name_columns(header, body);
    // In a file to predict, training has settled the types.
    let is_guessing = !spec.literal && !spec.rows_by_position;
    let holds_ids = |i: usize| {
        let numbers = cells_in(body, i).filter(|cell| !cell.is_empty());
        is_guessing && are_large_ids(&columns[i].name, numbers.map(|cell| cell.parse().ok()))
    };
    let fixed: Vec<bool> = (columns.iter().enumerate())
        .map(|(i, column)| column.names_rows || is_named_like_an_id(&column.name) || holds_ids(i))
        .collect();
    for (i, column) in columns.iter_mut().enumerate() {
        let (numbers, words) = reader.tally(cells_in(body, i));
        column.levels = (fixed[i] || (words > 0 && words >= numbers)).then(Vec::new);
    }
    Layout {
        columns,
        fixed,
        ..Layout::default()
    }
}

fn description_notice(rows: &Sample, data_line: usize, spec: &DataSpec) -> Option<Notice> {
    let ((line, first), (last, _)) = (rows.first()?, rows.last()?);
    let cells = names(first.iter().filter(|cell| !cell.is_empty()).take(3));
    let lines = lines::spelled(&[[*line, data_line - 1]]);
    let message = match spec.transpose {
        true => message!("descriptions-skipped-transposed", lines, cells),
        false if line == last => message!("description-skipped", line, cells),
        false => message!("descriptions-skipped", lines, cells, line),
    };
    Some(Notice::new(Code::Skipped, message))
}

/// Drops the columns that have neither a name nor a value.
fn drop_padding(table: &mut Table, has_header: bool) {
    let named = |i: usize| {
        has_header && table.columns[i].name != (i + 1).to_string() && !table.columns[i].names_rows
    };
    let kept: Vec<usize> = (0..table.columns.len())
        .filter(|&i| named(i) || table.column(i).iter().any(|cell| !cell.is_nan()))
        .collect();
    if kept.len() < table.columns.len() {
        table.keep_columns(&kept);
    }
}

/// Among numbers, `NA` can only be a gap. Among words it is a guess, and so is shown.
fn missing_words_note(table: &Table) -> Option<Message> {
    let text = table.columns.iter().filter(|c| c.levels.is_some());
    let words = std::collections::BTreeSet::from_iter(text.flat_map(|c| &c.missing_words));
    (!words.is_empty()).then(|| message!("words-as-missing", words = names(words)))
}
