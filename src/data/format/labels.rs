//! Labels that come in a file of their own.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ndarray::Array1;

use super::filled_rows;
use crate::data::{Column, DataSpec, Header, Name, Origin, Table, is_id};
use crate::error::{Error, Result, fail};
use crate::notice::Code;
use crate::text;
use crate::words::{Message, counted, message};

/// Where every other label has this many rows, a first one that has no other is a header.
const USUAL_CLASS: usize = 3;

struct LabelFile<'a> {
    name: &'a str,
    spec: &'a DataSpec,
    folder: &'a Path,
    /// The labels are spelled as in the file, even if they are numbers.
    is_text: bool,
}

/// Which of the table's rows a file of names and labels must name.
#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    Whole,
    /// Some rows, as after cells were filtered. The others get no label.
    Part,
}

/// Adds the labels in the file `name` as the table's last column.
pub fn add(table: &mut Table, name: &str, spec: &DataSpec, folder: &Path) -> Result<()> {
    let is_taken = table.columns.iter().any(|column| column.name == "label");
    let own_name = if is_taken { "label_2" } else { "label" };
    let file = LabelFile {
        name,
        spec,
        folder,
        is_text: (spec.categorical.iter()).any(|name| name.eq_ignore_ascii_case(own_name)),
    };
    let first_try = file.readings(None, table);
    let fitting = |readings: &Vec<Table>| {
        // A reading that labels every row is likelier than one that takes a label for a header.
        let with = |coverage| {
            readings
                .iter()
                .find_map(|own| in_row_order(own, table, coverage))
        };
        with(Coverage::Whole).or_else(|| with(Coverage::Part))
    };
    // Labels such as `T cell` look like two columns of aligned text, so try whole lines too.
    let found = first_try.as_ref().ok().and_then(fitting).or_else(|| {
        let has_cells = (first_try.as_ref()).is_ok_and(|all| all[0].origin != Origin::AlignedText);
        let whole_lines = (!has_cells).then(|| file.readings(Some("tab"), table).ok());
        fitting(&whole_lines??)
    });
    let found = found.transpose().map_err(|error| error.within(name))?;
    let Some((mut column, values)) = found else {
        return file.misfit(&first_try?[0], table);
    };
    column.name = own_name.to_string();
    if let Some(stray) = &mut column.stray {
        stray.places.push(Message::verbatim(name));
    }
    if values.len() < table.rows() {
        table.keep_rows(&Vec::from_iter(0..values.len()));
    }
    table.push_column(column, values.view());
    let notices = first_try
        .into_iter()
        .flatten()
        .take(1)
        .flat_map(|own| own.notices);
    for mut notice in notices.filter(|notice| notice.code == Code::EncodingGuessed) {
        notice.message = message!("within", place = name, problem = notice.message);
        table.notices.push(notice);
    }
    Ok(())
}

impl LabelFile<'_> {
    /// The ways to read the file, likeliest first. Only its content speaks for a header, never the
    /// number of its rows: one label too many would shift all the others.
    fn readings(&self, delimiter: Option<&str>, table: &Table) -> Result<Vec<Table>> {
        let bare = self.read(false, delimiter, table)?;
        let headed = (starts_unlike_the_rest(&bare))
            .then(|| self.read(true, delimiter, table).ok())
            .flatten()
            .filter(|headed| headed.rows() < bare.rows());
        let is_certain = headed.as_ref().is_some_and(has_only_usual_classes);
        Ok(headed
            .into_iter()
            .chain((!is_certain).then_some(bare))
            .collect())
    }

    fn read(&self, header: bool, delimiter: Option<&str>, table: &Table) -> Result<Table> {
        let mut spec = DataSpec {
            header: Some(Header::Present(header)),
            delimiter: delimiter.map(String::from),
            missing: self.spec.missing.clone(),
            not_missing: self.spec.not_missing.clone(),
            encoding: self.spec.encoding.clone(),
            usual_encoding: self.spec.usual_encoding.clone(),
            literal: self.spec.literal,
            rows_by_position: true,
            ..DataSpec::default()
        };
        let mut labels = super::source(self.name, &spec, None, self.folder)?;
        let last = labels.columns.last().expect("a table has a column");
        let is_one_hot = labels.columns.len() > 1 && from_one_hot(&labels).is_some();
        if self.is_text && last.levels.is_none() && !is_one_hot {
            spec.categorical = vec![Name(last.name.clone())];
            labels = super::source(self.name, &spec, None, self.folder)?;
        }
        // The index that pandas and R write before a name and a label.
        if labels.columns.len() == 3
            && labels.columns[0].names_rows
            && labels.columns[1].levels.is_some()
            && by_name(&labels, table, Coverage::Part).is_err()
        {
            labels.keep_columns(&[1, 2]);
        }
        Ok(labels)
    }

    fn misfit(&self, labels: &Table, table: &Table) -> Result<()> {
        let (name, rows, columns) = (self.name, filled_rows(labels), labels.columns.len());
        let needed = filled_rows(table);
        let wanted = counted("rows", needed);
        let misfit = message!("labels-do-not-fit", name, wanted, rows, columns);
        if columns == 2
            && let Err(name) = by_name(labels, table, Coverage::Whole)
        {
            fail!("labels-lack-a-row", misfit, name = text::excerpt(&name));
        }
        if rows == needed
            && let Some(row) = row_with_several(labels)
        {
            return Err(several_labels(row).within(name));
        }
        let header = text::excerpt(&labels.columns[0].name);
        let remedy = match columns {
            1 if header != "1" && rows + 1 == needed => Some(message!("labels-header", header)),
            1 if header == "1" && rows == needed + 1 => Some(message!("labels-no-header")),
            _ => None,
        };
        Err(Error::new(misfit).with_remedy(remedy))
    }
}

/// A word above numbers, a gap above names, or a label that no other row has and that could be a
/// column's name: a word, or its number from 0 as pandas gives it.
fn starts_unlike_the_rest(labels: &Table) -> bool {
    let last = labels.columns.len() - 1;
    let (first, cells) = (labels.cell(0, last), labels.column(last));
    let is_word = |i: usize| labels.columns[i].stray.is_some() && labels.cell(0, i).is_nan();
    let is_name = labels.columns[last].levels.is_some() || [0.0, last as f32].contains(&first);
    (0..=last).any(is_word)
        || (last > 0 && labels.cell(0, 0).is_nan() && !first.is_nan())
        || (is_name && !first.is_nan() && cells.iter().skip(1).all(|&cell| cell != first))
}

fn has_only_usual_classes(labels: &Table) -> bool {
    let mut sizes = HashMap::new();
    for label in labels.column(0).iter().filter(|label| !label.is_nan()) {
        *sizes.entry(label.to_bits()).or_insert(0) += 1;
    }
    labels.columns.len() == 1
        && labels.columns[0].levels.is_some()
        && sizes.len() > 1
        && sizes.values().all(|&size| size >= USUAL_CLASS)
}

/// A label for each of the table's rows, but for empty rows that only pad its end.
fn in_row_order(
    labels: &Table,
    table: &Table,
    coverage: Coverage,
) -> Option<Result<(Column, Array1<f32>)>> {
    let last = labels.columns.len() - 1;
    let column = Column {
        names_rows: false,
        ..labels.columns[last].clone()
    };
    let (own, needed) = (filled_rows(labels), filled_rows(table));
    let rows = own.max(needed);
    let is_aligned = labels.rows() == table.rows() || (own..=labels.rows()).contains(&needed);
    let counts_rows =
        |from: usize| (0..own).all(|row| labels.show(row, 0) == (from + row).to_string());
    let in_order = |column| labels.column(column).iter().take(rows).copied().collect();
    if is_aligned
        && last > 0
        && let Some(classes) = from_one_hot(labels).filter(|classes| classes.len() == rows)
    {
        return Some(Ok((Column::numeric(""), classes)));
    }
    match last {
        0 if is_aligned => Some(Ok((column, in_order(0)))),
        0 => None,
        1 if is_id(table, 0).is_some() || table.columns[0].levels.is_some() => {
            let values = by_name(labels, table, coverage).ok()?;
            Some(check_names(labels, table).map(|()| (column, values)))
        }
        1 if is_aligned && (counts_rows(0) || counts_rows(1)) => Some(Ok((column, in_order(1)))),
        _ => None,
    }
}

/// Matches the first column of the labels to the first column of the table, or gives a name that they lack.
fn by_name(labels: &Table, table: &Table, coverage: Coverage) -> Result<Array1<f32>, String> {
    let mut named = HashMap::new();
    for row in 0..labels.rows() {
        let label = named.entry(labels.show(row, 0)).or_insert(f32::NAN);
        *label = label.min(labels.cell(row, 1));
    }
    let (mut values, mut matched, mut lacking) = (Vec::new(), HashSet::new(), None);
    for row in 0..filled_rows(table) {
        let name = table.show(row, 0);
        values.push(named.get(&name).copied().unwrap_or(f32::NAN));
        if named.contains_key(&name) {
            matched.insert(name);
        } else if table.row(row).iter().any(|cell| !cell.is_nan()) {
            lacking.get_or_insert(name);
        }
    }
    // Where most of both sides' names match nothing, they are spelled in two ways.
    let is_part = coverage == Coverage::Part && 2 * matched.len() > named.len().min(values.len());
    match lacking {
        Some(name) if !is_part => Err(name),
        _ => Ok(values.into()),
    }
}

/// A row of the table must not be given two labels.
fn check_names(labels: &Table, table: &Table) -> Result<()> {
    let names = HashSet::<String>::from_iter((0..table.rows()).map(|row| table.show(row, 0)));
    let mut first_rows = HashMap::new();
    for row in (0..labels.rows()).filter(|&row| !labels.cell(row, 1).is_nan()) {
        let name = labels.show(row, 0);
        if name.is_empty() || !names.contains(&name) {
            continue;
        }
        let first = *first_rows.entry(name).or_insert(row);
        if labels.cell(first, 1) != labels.cell(row, 1) {
            let shown = |row, column| text::excerpt(&labels.show(row, column));
            let (name, first, second) = (shown(row, 0), shown(first, 1), shown(row, 1));
            fail!("label-given-twice", name, first, second);
        }
    }
    Ok(())
}

/// The first row with more than one 1, in a table of zeros and ones.
pub fn row_with_several(labels: &Table) -> Option<usize> {
    let mut rows = 0..labels.rows();
    let is_binary = labels.columns.iter().all(|column| column.levels.is_none())
        && (rows.clone()).all(|row| labels.row(row).iter().all(|c| [0.0, 1.0].contains(c)));
    rows.find(|&row| is_binary && labels.row(row).iter().sum::<f32>() > 1.0)
}

pub fn several_labels(row: usize) -> Error {
    Error::new(message!("several-labels", row = row + 1))
}

/// The position of the 1 in each row, if all else is 0 or empty.
pub fn from_one_hot(labels: &Table) -> Option<Array1<f32>> {
    if labels.columns.iter().any(|column| column.levels.is_some()) {
        return None;
    }
    let class = |row| {
        let cells = labels.row(row);
        let mut set = cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| **cell != 0.0 && !cell.is_nan());
        match (set.next(), set.next()) {
            (Some((position, 1.0)), None) => Some(position as f32),
            _ => None,
        }
    };
    (0..filled_rows(labels)).map(class).collect()
}
