//! The rows that come before a table's data without being its header.

use csv::StringRecord;
use rustc_hash::FxHashSet;

use super::number::{Cell, CellReader, is_number};
use super::records::{self, Sample, cells_in, filled_width};

/// Units, types, roles or a survey's questions: no export is known to have more rows of them.
const MAX_DESCRIPTIONS: usize = 4;
const COMMENT_MARKS: [char; 4] = ['#', '!', '%', '*'];
/// This many rows of one width in a row are a table, not prose.
const EVEN_ROWS: usize = 8;

fn filled(record: &StringRecord) -> usize {
    record.iter().filter(|cell| !cell.is_empty()).count()
}

/// The number of rows before the header, or before the data if there is none.
pub fn title_rows(sample: &Sample, reader: &CellReader) -> usize {
    let comments = comment_rows(sample);
    let sample = &sample[comments..];
    let width = records::mode(sample.iter().map(|(_, record)| filled_width(record)));
    let length = records::mode(sample.iter().map(|(_, record)| record.len()));
    let is_title = |position: usize| {
        let (record, next) = (&sample[position].1, &sample[position + 1].1);
        let names_numbers = |(i, cell): (usize, &str)| {
            reader.read(cell) == Cell::Word && cells_in(&sample[position + 2..], i).any(is_number)
        };
        // A row one cell short is R's header above row names, unless the real header follows it.
        let header_follows = filled_width(next) >= width
            && !next.iter().any(is_number)
            && next.iter().enumerate().any(names_numbers);
        let is_short = filled_width(record) < width;
        // Merged headings over groups of columns leave gaps, which the real header does not.
        let spans_columns =
            filled(record) + 2 <= width && next.iter().take(width).all(|cell| !cell.is_empty());
        // NumPy writes its header as a comment, where the `#` may be a cell of its own.
        let could_be_header = !header_follows && record.len().abs_diff(length) <= 1;
        let is_caption = filled(record) == 1 || record.len() + 1 < width;
        (record[0].starts_with('#') && !could_be_header)
            || (header_follows && (is_short || spans_columns || record.len() > next.len()))
            || (is_short && !is_number(&record[0]) && is_caption)
    };
    let titles = (0..sample.len().saturating_sub(1)).take_while(|&position| is_title(position));
    comments + titles.count()
}

/// A block of lines that start with one mark, down to the last that is not shaped like the table.
fn comment_rows(sample: &Sample) -> usize {
    let first = sample.first().and_then(|(_, row)| row[0].chars().next());
    let Some(mark) = first.filter(|mark| COMMENT_MARKS.contains(mark)) else {
        return 0;
    };
    let is_marked = |(_, row): &&(usize, StringRecord)| row[0].starts_with(mark);
    let (block, table) = sample.split_at(sample.iter().take_while(is_marked).count());
    // One more may close the table. With several, the mark belongs to the data, as in `#ff8800`.
    if table.len() < 2 || table.iter().filter(is_marked).count() > 1 {
        return 0;
    }
    let length = records::mode(table.iter().map(|(_, record)| record.len()));
    let is_misshapen = |(_, row): &(usize, StringRecord)| {
        row.len().abs_diff(length) > 1 || (filled(row) == 1 && length > 1)
    };
    (block.iter().rposition(is_misshapen)).map_or(0, |last| last + 1)
}

/// How many rows below the header are no data: its further levels, and then descriptions.
pub fn rows_below_header(header: &StringRecord, body: &Sample, reader: &CellReader) -> usize {
    let levels = match reader.is_literal {
        true => 0,
        false => header_levels(header, body, reader),
    };
    levels + description_rows(&body[levels..], reader)
}

/// pandas writes a line for each level of its columns, and a level may be all numbers. The first
/// level then repeats its names, and the others have no row name, or a word above the rows' numbers.
fn header_levels(header: &StringRecord, body: &Sample, reader: &CellReader) -> usize {
    let names = || header.iter().skip(1).filter(|name| !name.is_empty());
    if FxHashSet::from_iter(names()).len() == names().count() {
        return 0;
    }
    let most = (body.len() / 2).min(MAX_DESCRIPTIONS);
    let row_names = || cells_in(&body[most..], 0);
    let (numbers, words) = reader.tally(row_names());
    let is_level = |(_, row): &&(usize, StringRecord)| match reader.read(&row[0]) {
        Cell::Word => words == 0 || filled(row) == 1,
        Cell::Missing => row[0].is_empty() && header[0].is_empty(),
        Cell::Number(_) => false,
    };
    match numbers + words == row_names().count() {
        true => body[..most].iter().take_while(is_level).count(),
        false => 0,
    }
}

/// How many rows below the header describe the columns. Such a row has no number, and no word that
/// a later row repeats; and its words stand above numbers, or above a few values that are not they.
fn description_rows(body: &Sample, reader: &CellReader) -> usize {
    let describes = |position: usize| {
        let (row, rest) = (&body[position].1, &body[position + 1..]);
        let (mut numeric_columns, mut units, mut strangers, mut gaps) = (0, 0, 0, 0);
        for (i, cell) in row.iter().enumerate() {
            let is_word = reader.read(cell) == Cell::Word;
            if is_number(cell) || (is_word && cells_in(rest, i).any(|other| other == cell)) {
                return false;
            }
            let (numbers, words) = reader.tally(cells_in(rest, i));
            let has_few_values = || 5 * FxHashSet::from_iter(cells_in(rest, i)).len() <= rest.len();
            numeric_columns += usize::from(numbers > words);
            units += usize::from(is_word && numbers > words);
            strangers += usize::from(is_word && numbers <= words && has_few_values());
            gaps += usize::from(!is_word && !cell.is_empty());
        }
        let signs = units + strangers;
        // A first description must be plain to see; those after it may mark a single column.
        let is_enough = signs > 0 && (position > 0 || (signs > 1 && 2 * signs > row.len()));
        (numeric_columns > 1 && units > 0) || (is_enough && gaps == 0)
    };
    (0..body.len().saturating_sub(1).min(MAX_DESCRIPTIONS))
        .take_while(|&position| describes(position))
        .count()
}

/// The line on which the rows settle on one width, if most lines above it have another.
pub fn end_of_prose(sample: &Sample) -> Option<usize> {
    let width = records::mode(sample.iter().map(|(_, record)| record.len()));
    let fits = |(_, record): &&(usize, StringRecord)| record.len() == width;
    let mut runs = sample.windows(EVEN_ROWS);
    let start = runs.position(|rows| rows.iter().all(|row| fits(&row)))?;
    let fitting = sample[..start].iter().filter(fits).count();
    (2 * fitting < start).then_some(sample[start].0)
}
