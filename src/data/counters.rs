//! Columns of numbers that only number the rows, such as `No.` after some rows were removed.

use rustc_hash::FxHashSet;

use super::columns::{LARGEST_EXACT, ROWS_TO_JUDGE, words};
use super::{LeftOut, Table};

/// A name, or the end of one, that promises a serial number.
const NUMBER_WORDS: [&str; 24] = [
    "no", "nr", "nro", "num", "núm", "number", "numero", "número", "nº", "index", "idx", "indice",
    "índice", "serial", "seq", "row", "fila", "rownames", "obs", "record", "registro", "code",
    "key", "account",
];
/// Names that mean a serial number only above numbers that keep rising.
const ITEM_WORDS: [&str; 13] = [
    "n",
    "i",
    "sn",
    "sno",
    "case",
    "caso",
    "sample",
    "muestra",
    "item",
    "entry",
    "observation",
    "line",
    "orden",
];
/// What also goes up in steps of 1, and is a measurement.
const MEASURE_WORDS: [&str; 24] = [
    "year",
    "month",
    "week",
    "day",
    "hour",
    "minute",
    "time",
    "t",
    "age",
    "dose",
    "depth",
    "size",
    "atomic",
    "año",
    "mes",
    "semana",
    "día",
    "dia",
    "hora",
    "tiempo",
    "edad",
    "dosis",
    "temp",
    "temperature",
];
const YEARS: std::ops::RangeInclusive<f32> = 1500.0..=2200.0;

/// Why a column of numbers only names its rows, beyond the plain cases of [`super::is_id`].
pub fn is_serial_number(table: &Table, index: usize) -> Option<LeftOut> {
    let column = &table.columns[index];
    if column.levels.is_some() || table.image.is_some() {
        return None;
    }
    // An index that pandas wrote and read back, perhaps more than once.
    if column.name.starts_with("Unnamed: 0") {
        return Some(LeftOut::Counter);
    }
    let numbers = distinct_whole_numbers(table, index)?;
    let steps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
    let is_ordered = steps().all(|step| step > 0.0) || steps().all(|step| step < 0.0);
    let words = words(&column.name);
    let ends_in = |list: &[&str]| words.last().is_some_and(|word| list.contains(&&**word));
    if words.iter().any(|word| MEASURE_WORDS.contains(&&**word)) {
        return None;
    }
    let is_named =
        ends_in(&NUMBER_WORDS) || column.name.contains(['#', '№']) || column.name == "N°";
    let is_rounded = 2 * numbers.iter().filter(|&&n| n % 10.0 == 0.0).count() > numbers.len();
    let counts = 2 * steps().filter(|step| step.abs() == 1.0).count() >= numbers.len()
        && !numbers.iter().all(|number| YEARS.contains(number));
    let is_item = index == 0 && words.len() == 1 && ends_in(&ITEM_WORDS);
    // `body_mass_index` or `cell_number` can differ in a few rows by chance.
    let is_plainly_named = words.len() <= 1 || numbers.len() >= 5 * ROWS_TO_JUDGE;
    match is_ordered {
        true => (counts || is_named || (is_item && !is_rounded)).then_some(LeftOut::Counter),
        false => (is_named && is_plainly_named && !is_rounded).then_some(LeftOut::NamedId),
    }
}

/// The column's cells, if nearly all are filled, and whole, and differ as far as an `f32` can tell.
fn distinct_whole_numbers(table: &Table, index: usize) -> Option<Vec<f32>> {
    let (mut numbers, mut seen) = (Vec::new(), FxHashSet::default());
    for cell in (0..table.rows()).map(|row| table.cell(row, index)) {
        if cell.is_nan() {
            continue;
        }
        if cell < 0.0
            || cell.fract() != 0.0
            || !(seen.insert(cell.to_bits()) || cell >= LARGEST_EXACT)
        {
            return None;
        }
        numbers.push(cell);
    }
    (seen.len() >= ROWS_TO_JUDGE && 10 * seen.len() >= 9 * table.rows()).then_some(numbers)
}
