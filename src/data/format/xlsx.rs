//! Excel workbooks.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};
use csv::StringRecord;

use super::{damaged_archive, layout};
use crate::data::table::NameIndex;
use crate::data::{DataSpec, Table};
use crate::error::{Error, Result, fail};
use crate::{limits, text};

type Rows = Vec<(usize, StringRecord)>;

pub fn read(bytes: &[u8], spec: &DataSpec) -> Result<Table> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged_archive)?;
    (0..archive.len()).try_fold(0, |size, i| {
        super::measure(archive.by_index(i).map_err(damaged_archive)?, size)
    })?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|cause| {
        Error::new(format!(
            "it is a zip archive but not an xlsx workbook ({cause})"
        ))
    })?;

    let mut names = book.sheet_names();
    if let Some(wanted) = &spec.sheet {
        let position = NameIndex::new(names.iter().map(String::as_str))
            .find(wanted, "sheet")
            .map_err(|e| e.under("sheet"))?;
        names = vec![names.swap_remove(position)];
    }
    let mut sheets = Vec::new();
    for name in names {
        let rows = rows(&mut book, &name)?;
        // A cover or a sheet of notes has no two rows of two cells.
        if spec.sheet.is_some()
            || rows
                .iter()
                .filter(|(_, row)| row.iter().filter(|cell| !cell.is_empty()).count() > 1)
                .count()
                > 1
        {
            sheets.push((name, rows));
        }
    }
    let (name, rows) = match &sheets[..] {
        [] => fail!("no sheet holds a table"),
        [only] => only,
        _ => fail!(
            "several sheets hold tables; set `sheet` to one of {}",
            text::list(sheets.iter().map(|(name, _)| name))
        ),
    };
    let mut table =
        layout::read(rows, spec).map_err(|error| error.within(format!("sheet `{name}`")))?;
    table.notes.insert(0, format!("sheet `{name}`"));
    Ok(table)
}

/// Streams the cells, since a sheet's declared range can be far larger than its data.
fn rows(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Rows> {
    let mut reader = match book.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader.map_err(damaged_archive)?,
    };
    let mut rows: Rows = Vec::new();
    let (mut left, mut right) = (usize::MAX, 0);
    while let Some(cell) = reader.next_cell().map_err(damaged_archive)? {
        let value = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::DateTime(moment) if moment.is_datetime() => {
                let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                    .replace(" 00:00:00", "")
            }
            other => calamine::Data::from(other.clone()).to_string(),
        };
        let (line, column) = (
            cell.get_position().0 as usize + 1,
            cell.get_position().1 as usize,
        );
        (left, right) = (left.min(column), right.max(column + 1));
        if rows.last().is_none_or(|(last, _)| *last != line) {
            rows.push((line, StringRecord::new()));
        }
        limits::check_table(rows.len(), right)?;
        let (_, row) = rows.last_mut().expect("a row was just added");
        (row.len()..column).for_each(|_| row.push_field(""));
        row.push_field(&value);
    }
    for (_, row) in &mut rows {
        *row = (left..right)
            .map(|column| row.get(column).unwrap_or(""))
            .collect();
    }
    Ok(rows)
}
