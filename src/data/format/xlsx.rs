//! Excel workbooks.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, Dimensions, ExcelDateTime, Reader, SheetVisible, Xlsx};
use csv::StringRecord;

use super::archive::{self, damaged};
use super::lines::Lines;
use super::records::{Records, Visit};
use super::{layout, number};
use crate::data::{DataSpec, NameIndex, Named, Table};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::{counted, message};

/// Enough cells to judge a decimal mark by.
const MAX_NUMBERS_AS_TEXT: usize = 10_000;

#[derive(Default)]
struct Sheet {
    rows: Vec<(usize, StringRecord)>,
    numbers_as_text: Vec<(usize, String)>,
    /// The line of each formula that was saved without its result.
    bare_formulas: Vec<usize>,
}

pub fn read(bytes: &[u8], spec: &DataSpec) -> Result<Table> {
    let mut parts = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let unpacked = (0..parts.len()).try_fold(0, |size, i| {
        archive::measure(parts.by_index(i).map_err(damaged)?, size)
    })?;
    // Its cells, as text, take less than the XML that holds them.
    crate::memory::check(unpacked)?;

    let mut book = Xlsx::new(Cursor::new(bytes))
        .map_err(|cause| Error::new(message!("zip-not-xlsx", cause = cause.to_string())))?;

    let mut names = book.sheet_names();
    if let Some(wanted) = &spec.sheet {
        let position = NameIndex::new(names.iter().map(String::as_str))
            .find(wanted, Named::Sheet)
            .map_err(|e| e.under("sheet"))?;
        names = vec![names.swap_remove(position)];
    }
    let mut sheets = Vec::new();
    for name in names {
        let sheet = Sheet::read(&mut book, &name, false, spec)?;
        let is_visible = (book.sheets_metadata().iter())
            .any(|about| about.name == name && about.visible == SheetVisible::Visible);
        // A cover or a sheet of notes has no two rows of two cells, but neither has a list of labels.
        let claim = (sheet.has_rows_of(2), sheet.has_rows_of(1), is_visible);
        if spec.sheet.is_some() || claim.1 {
            sheets.push((claim, (name, sheet)));
        }
    }
    let best = sheets.iter().map(|(claim, _)| *claim).max();
    sheets.retain(|(claim, _)| Some(*claim) == best);
    let sheets: Vec<_> = sheets.into_iter().map(|(_, sheet)| sheet).collect();
    let (name, sheet) = match &sheets[..] {
        [] => fail!("no-sheet"),
        [only] => only,
        _ => fail!(
            "several-sheets",
            names = crate::words::names(sheets.iter().map(|(name, _)| name))
        ),
    };
    let in_sheet = |error: Error| error.within(message!("sheet", name));
    // Only numbers typed as text have a decimal mark; the real ones are spelled to match them.
    let lines = Lines::of(spec)?;
    let is_read = |line| lines.header <= Some(line) && !lines.skips_any([line, line]);
    let typed = (sheet.numbers_as_text.iter())
        .filter(|(line, _)| is_read(*line))
        .map(|(line, cell)| (*line, cell.as_str()));
    let decimal_comma = number::uses_decimal_comma(typed, spec).map_err(in_sheet)?;
    let respelled = decimal_comma
        .then(|| Sheet::read(&mut book, name, true, spec))
        .transpose()?;
    let spec = DataSpec {
        decimal: Some(if decimal_comma { ',' } else { '.' }),
        ..spec.clone()
    };
    let mut table = layout::read(respelled.as_ref().unwrap_or(sheet), &spec).map_err(in_sheet)?;
    table
        .notices
        .extend(sheet.bare_formulas.first().map(|line| {
            let cells = counted("cells", sheet.bare_formulas.len());
            Notice::new(
                Code::ColumnType,
                message!("formulas-without-values", cells, line),
            )
        }));
    table.notes.insert(0, message!("sheet", name));
    Ok(table)
}

/// A workbook does not store an empty row, though it is a row like `,,` in a CSV file.
impl Records for Sheet {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        let Some((first, row)) = self.rows.first() else {
            return Ok(());
        };
        let (mut next, empty) = (*first, StringRecord::from(vec![""; row.len()]));
        for (line, row) in &self.rows {
            limits::check_table(line.saturating_sub(*first), row.len())?;
            for (line, row) in (next..*line).map(|gap| (gap, &empty)).chain([(*line, row)]) {
                if !visit(line, row)? {
                    return Ok(());
                }
            }
            next = next.max(line + 1);
        }
        Ok(())
    }
}

impl Sheet {
    /// Whether two rows have at least this many cells filled.
    fn has_rows_of(&self, cells: usize) -> bool {
        let filled = |row: &StringRecord| row.iter().filter(|cell| !cell.is_empty()).count();
        let mut rows = self.rows.iter().filter(|(_, row)| filled(row) >= cells);
        rows.nth(1).is_some()
    }

    /// Streams the cells, since a sheet's declared range can be far larger than its data.
    fn read(
        book: &mut Xlsx<Cursor<&[u8]>>,
        sheet: &str,
        decimal_comma: bool,
        spec: &DataSpec,
    ) -> Result<Self> {
        let mut reader = match book.worksheet_cells_reader(sheet) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Self::default()),
            reader => reader.map_err(damaged)?,
        };
        let Self {
            mut rows,
            mut numbers_as_text,
            mut bare_formulas,
        } = Self::default();
        let (mut left, mut right) = (usize::MAX, 0);
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let (line, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
            let value = match &cell.value {
                DataRef::Empty => {
                    bare_formulas.extend(cell.formula.map(|_| line));
                    continue;
                }
                DataRef::DateTime(moment) if is_time_alone(moment) && !spec.literal => {
                    as_time(moment.as_f64())
                }
                DataRef::DateTime(moment) if moment.is_datetime() => {
                    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                        .replace(" 00:00:00", "")
                }
                DataRef::Float(number) if decimal_comma => number.to_string().replace('.', ","),
                other => calamine::Data::from(other.clone()).to_string(),
            };
            let is_text = matches!(cell.value, DataRef::String(_) | DataRef::SharedString(_));
            if is_text
                && numbers_as_text.len() < MAX_NUMBERS_AS_TEXT
                && number::is_number(value.trim())
            {
                numbers_as_text.push((line, value.trim().to_string()));
            }
            (left, right) = (left.min(column), right.max(column + 1));
            if rows.last().is_none_or(|(last, _)| *last != line) {
                rows.push((line, StringRecord::new()));
            }
            limits::check_table(rows.len(), right)?;
            crate::system::progress::tick(0, 0)?;
            let (_, row) = rows.last_mut().expect("a row was just added");
            (row.len()..column).for_each(|_| row.push_field(""));
            row.push_field(&value);
        }
        drop(reader);
        fill_down(
            &mut rows,
            &book.merge_cells_by_sheet_name(sheet).map_err(damaged)?,
        );
        for (_, row) in &mut rows {
            *row = (left..right)
                .map(|column| row.get(column).unwrap_or(""))
                .collect();
        }
        Ok(Self {
            rows,
            numbers_as_text,
            bare_formulas,
        })
    }
}

/// A format such as `mm:ss` counts as one of dates, though the value is less than a day.
fn is_time_alone(moment: &ExcelDateTime) -> bool {
    moment.is_datetime() && (0.0..1.0).contains(&moment.as_f64())
}

/// Such as `0:04:05` or `0:04:05.250`.
fn as_time(days: f64) -> String {
    let millis = (days * 86_400_000.0).round() as u64;
    let (hours, minutes) = (millis / 3_600_000, millis / 60_000 % 60);
    let whole = format!("{hours}:{minutes:02}:{:02}", millis / 1000 % 60);
    match millis % 1000 {
        0 => whole,
        rest => format!("{whole}.{rest:03}"),
    }
}

/// A merged cell is stored in its first row alone, though it stands for all of them.
fn fill_down(rows: &mut [(usize, StringRecord)], merged: &[Dimensions]) {
    let mut merged: Vec<_> = merged
        .iter()
        .filter(|area| area.end.0 > area.start.0)
        .collect();
    merged.sort_by_key(|area| area.start);
    // By column: the value of the merged cell that is open there, and its last line.
    let mut open = BTreeMap::<usize, (String, usize)>::new();
    let mut waiting = merged.into_iter().peekable();
    for (line, row) in rows {
        open.retain(|_, (_, last)| *last >= *line);
        if let Some((&widest, _)) = open.last_key_value() {
            let cell = |column| match row.get(column) {
                Some(own) if !own.is_empty() => own,
                _ => open.get(&column).map_or("", |(value, _)| value),
            };
            *row = (0..row.len().max(widest + 1)).map(cell).collect();
        }
        while let Some(area) = waiting.next_if(|area| (area.start.0 as usize) < *line) {
            let column = area.start.1 as usize;
            if let Some(value) = row
                .get(column)
                .filter(|_| area.start.0 as usize + 1 == *line)
            {
                open.insert(column, (value.to_string(), area.end.0 as usize + 1));
            }
        }
    }
}
