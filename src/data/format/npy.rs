//! NumPy's `.npy`.

use csv::StringRecord;
use ndarray::{ArrayD, ArrayViewD, IxDyn, ShapeBuilder};
use ndarray_npy::npy::header::Header;
use ndarray_npy::{ReadNpyExt, ReadableElement};

use super::archive::damaged;
use super::array;
use super::binary::{Binary, Kind};
use super::cells::{self, Layout};
use super::number::{self, CellReader};
use super::records::{Records, Visit};
use super::typed::{ColumnReader, Value};
use crate::data::{Column, DataSpec, Table, columns};
use crate::error::{Result, fail};
use crate::words::message;

/// NumPy itself refuses longer headers.
const LONGEST_HEADER: usize = 10_000;

pub fn read(bytes: &[u8], spec: &DataSpec) -> Result<Table> {
    check_header(bytes)?;
    let mut body = bytes;
    let header = Header::from_reader(&mut body).map_err(damaged)?;
    let count = array::size(&header.shape, spec)?;
    if body.len() < count {
        fail!("npy-cut-short", count);
    }
    let kind = header
        .type_descriptor
        .as_string()
        .map_or("", String::as_str);
    let mut vanished = std::collections::BTreeSet::new();
    let cells = match kind.trim_start_matches(['<', '>', '|', '=']) {
        "f2" => halves(&header, body, kind.starts_with('>')),
        "f4" => values(bytes, |value: f32| value),
        "f8" => {
            let (mut position, width) = (0, count / header.shape[0]);
            values(bytes, |value: f64| {
                if number::vanishes(value) && header.shape.len() < 3 {
                    let place = [position % width, position / width];
                    vanished.insert(place[usize::from(spec.transpose && width > 1)]);
                }
                position += 1;
                value as f32
            })
        }
        "i1" => values::<i8>(bytes, f32::from),
        "u1" => values::<u8>(bytes, f32::from),
        "i2" => values::<i16>(bytes, f32::from),
        "u2" => values::<u16>(bytes, f32::from),
        "b1" => values::<bool>(bytes, f32::from),
        "i4" => values(bytes, |value: i32| value as f32),
        "u4" => values(bytes, |value: u32| value as f32),
        "i8" => values(bytes, |value: i64| value as f32),
        "u8" => values(bytes, |value: u64| value as f32),
        text if text.starts_with(['U', 'S']) && header.shape[0] == count => {
            return labels(body, count, kind, spec);
        }
        _ => fail!("npy-type", kind),
    }?;
    let mut table = array::to_table(&header.shape, cells, spec)?;
    for column in vanished {
        table
            .notices
            .extend(columns::vanished_notice(&table, column));
    }
    let index = table.index();
    let listed = Vec::from_iter(
        spec.categorical
            .iter()
            .flat_map(|name| index.position(name)),
    );
    for column in listed.into_iter().filter(|_| header.shape.len() <= 2) {
        if let Some(values) = large_values(bytes, &table, column, spec.transpose) {
            keep_digits(&mut table, column, &values, spec);
        }
    }
    table.notes.insert(0, message!("read-as-npy"));
    Ok(table)
}

/// The header's parser allocates what the file asks for, and is exponential in nesting.
pub fn check_header(bytes: &[u8]) -> Result<()> {
    let length = match bytes[6..] {
        [1, _, low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
        [_, _, a, b, c, d, ..] => u32::from_le_bytes([a, b, c, d]) as usize,
        _ => usize::MAX,
    };
    if length > LONGEST_HEADER
        || bytes
            .iter()
            .skip(10)
            .take(length)
            .filter(|byte| b"([{".contains(byte))
            .count()
            > 3
    {
        fail!("npy-header");
    }
    Ok(())
}

fn values<T: ReadableElement + Copy>(
    bytes: &[u8],
    mut convert: impl FnMut(T) -> f32,
) -> Result<Vec<f32>> {
    crate::memory::check(bytes.len())?;
    let values = ArrayD::<T>::read_npy(bytes).map_err(damaged)?;
    crate::memory::check_for::<f32>(values.len())?;
    Ok(values.iter().map(|&value| convert(value)).collect())
}

fn halves(header: &Header, body: &[u8], is_big_endian: bool) -> Result<Vec<f32>> {
    crate::memory::check(5 * body.len())?;
    let binary = Binary::new(Kind::Float, 2, is_big_endian).expect("half precision exists");
    let stored: Vec<f32> = binary.all(body);
    let shape = IxDyn(&header.shape).set_f(header.layout.is_fortran());
    let values = ArrayViewD::from_shape(shape, &stored).map_err(damaged)?;
    Ok(values.iter().copied().collect())
}

/// The exact values of a column of the table that was read from `bytes`, if an `f32` has lost
/// some of their digits.
pub fn large_values(
    mut bytes: &[u8],
    table: &Table,
    column: usize,
    transpose: bool,
) -> Option<Vec<Value<'static>>> {
    let is_large = |cell: &f32| cell.abs() >= columns::LARGEST_EXACT;
    if table.columns[column].levels.is_some() || !table.column(column).iter().any(is_large) {
        return None;
    }
    let header = Header::from_reader(&mut bytes).ok()?;
    let binary = Binary::of_numpy(header.type_descriptor.as_string()?)?;
    let (rows, width) = (table.rows(), table.columns.len());
    let value = |row: usize| {
        let at = match header.layout.is_fortran() == transpose {
            true => row * width + column,
            false => column * rows + row,
        };
        let stored = bytes.get(at * binary.size()..(at + 1) * binary.size())?;
        binary.all(stored).pop()
    };
    (0..rows).map(value).collect()
}

/// Makes a column text, with these values digit for digit.
pub fn keep_digits(table: &mut Table, column: usize, values: &[Value], spec: &DataSpec) {
    let mut reader = ColumnReader::new(Column::text("", Vec::new()), spec);
    values.iter().for_each(|&value| reader.push(value));
    let (text, cells) = reader.finish();
    table.columns[column].levels = text.levels;
    table.fill_column(column, cells);
}

/// A vector of fixed-width strings, padded with zeros: UTF-32, or bytes in any encoding.
fn labels(body: &[u8], count: usize, kind: &str, spec: &DataSpec) -> Result<Table> {
    let is_bytes = kind.contains('S');
    if !body
        .len()
        .is_multiple_of(if is_bytes { count } else { 4 * count })
    {
        fail!("npy-text-cut-short");
    }
    crate::memory::check(2 * body.len())?;
    let mut joined = Vec::new();
    for raw in body.chunks(body.len() / count) {
        if is_bytes {
            joined.extend(raw.iter().take_while(|&&byte| byte != 0));
        } else {
            let code = match kind.starts_with('>') {
                true => u32::from_be_bytes,
                false => u32::from_le_bytes,
            };
            let letters = (raw.as_chunks().0.iter()).filter_map(|&raw| char::from_u32(code(raw)));
            joined.extend(String::from_iter(letters.take_while(|&c| c != '\0')).bytes());
        }
        joined.push(0);
    }
    let (text, _, doubt) = match is_bytes {
        true => super::decode(&joined, spec)?,
        false => (String::from_utf8_lossy(&joined), None, None),
    };
    let layout = Layout {
        columns: vec![Column::text(1, Vec::new())],
        fixed: vec![true],
        keeps_empty_rows: true,
        ..Layout::default()
    };
    let mut table = cells::read(&Labels(&text), layout, &CellReader::new(spec, false))?;
    table.make_text(0, false);
    table.notices.extend(doubt);
    Ok(table)
}

/// Labels with a NUL after each.
struct Labels<'a>(&'a str);

impl Records for Labels<'_> {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        let mut record = StringRecord::new();
        for (number, label) in (1..).zip(self.0.split_terminator('\0')) {
            record.clear();
            record.push_field(label);
            if !visit(number, &record)? {
                break;
            }
        }
        Ok(())
    }
}
