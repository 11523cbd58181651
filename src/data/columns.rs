//! What a column seems to be, judged by its name and cells.

use std::collections::HashMap;

use ndarray::ArrayView1;
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::cleaning::quantities::unit_of;
use super::{Column, LeftOut, MAX_LEVELS, Table};
use crate::notice::{Code, Notice};
use crate::text;
use crate::words::message;

/// Fewer rows than this cannot show that a column is an id.
pub const ROWS_TO_JUDGE: usize = 10;

/// From here on, an `f32` cannot tell neighbouring whole numbers apart.
pub const LARGEST_EXACT: f32 = 16_777_216.0;

/// Below this, the spread of a column is too small for an `f32` to divide by.
const SMALLEST_USABLE: f32 = 1e-37;

pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|w| !w.is_empty())
        .map(String::from)
        .collect()
}

/// `id`, `patient_id`, `SampleID` and the like. Such a column is read as text, digit for digit.
pub fn is_named_like_an_id(name: &str) -> bool {
    name.to_lowercase().trim_end().ends_with("id")
        && words(name).last().is_some_and(|word| word == "id")
}

/// Whole numbers that repeat, and of which an `f32` would merge some, as it does patients' numbers
/// of nine digits. They are read as text too. A cell that is no whole number is `None`.
pub fn are_large_ids(name: &str, cells: impl Iterator<Item = Option<i128>>) -> bool {
    const TIME_WORDS: [&str; 6] = ["time", "timestamp", "date", "ts", "epoch", "fecha"];
    let large = |cell: Option<i128>| cell.filter(|&whole| whole >= LARGEST_EXACT as i128);
    let Some(numbers) = cells.map(large).collect::<Option<Vec<i128>>>() else {
        return false;
    };
    let exact = FxHashSet::from_iter(&numbers);
    let rounded = FxHashSet::from_iter(exact.iter().map(|&&whole| (whole as f32).to_bits()));
    2 * exact.len() <= numbers.len()
        && rounded.len() < exact.len()
        && !words(name).iter().any(|word| TIME_WORDS.contains(&&**word))
}

/// Why a column only names its rows, if it does.
pub fn is_id(table: &Table, index: usize) -> Option<LeftOut> {
    let (column, cell) = (&table.columns[index], |row| table.cell(row, index));
    if column.names_rows {
        return Some(LeftOut::RowNames);
    }
    if column.name.eq_ignore_ascii_case("id") {
        return Some(LeftOut::NamedId);
    }
    if table.rows() < ROWS_TO_JUDGE || table.image.is_some() {
        return None;
    }
    match &column.levels {
        Some(levels) => {
            let filled = (0..table.rows()).filter(|&row| !cell(row).is_nan()).count();
            (filled >= ROWS_TO_JUDGE && levels.len() == filled).then_some(LeftOut::AllDifferent)
        }
        None => {
            let counts = (0..table.rows()).all(|row| cell(row) == cell(0) + row as f32);
            (counts && (cell(0) == 0.0 || cell(0) == 1.0)).then_some(LeftOut::Counter)
        }
    }
}

/// What a user should know about a feature that is kept.
pub fn feature_notices(table: &Table, index: usize) -> Vec<Notice> {
    let column = &table.columns[index];
    let name = &column.name;
    let mut notices = Vec::new();
    let of_type = |message| Notice::new(Code::ColumnType, message).about(name);
    let levels = column.levels.as_deref().unwrap_or_default();
    let are_dates = !levels.is_empty() && levels.iter().all(|level| is_date(level));
    if are_dates {
        notices.push(of_type(message!("holds-dates", name)));
    }
    if levels.len() > MAX_LEVELS {
        notices.push(of_type(message!(
            "many-levels",
            name,
            count = levels.len(),
            most_levels = MAX_LEVELS
        )));
    }
    notices.extend(unit_notice(column));
    notices.extend(spelling_notice(name, levels));
    let cells = table.column(index);
    notices.extend(tiny_notice(name, cells.view()));
    match cells.iter().find(|cell| !cell.is_nan()) {
        None => notices.push(of_type(message!("column-empty", name))),
        Some(first)
            if first.abs() >= LARGEST_EXACT
                && !cells.iter().any(|cell| (cell / first - 1.0).abs() > 1e-5) =>
        {
            notices.push(of_type(message!("last-digits-only", name)));
        }
        Some(_) if levels.is_empty() && is_serial(cells.view()) => {
            notices.push(Notice::new(Code::PossibleId, message!("serial-number", name)).about(name))
        }
        Some(_) if looks_like_id_numbers(name, cells.view()) && levels.is_empty() => notices.push(
            Notice::new(Code::PossibleId, message!("whole-numbers-differ", name)).about(name),
        ),
        Some(_) => {}
    }
    notices
}

fn too_small(name: &str) -> Notice {
    Notice::new(Code::ColumnType, message!("numbers-too-small", name)).about(name)
}

/// For numbers that are all but 0.
pub fn tiny_notice(name: &str, cells: ArrayView1<f32>) -> Option<Notice> {
    let is_tiny = !cells.iter().any(|cell| cell.abs() >= SMALLEST_USABLE)
        && cells.iter().any(|cell| cell.abs() > 0.0);
    is_tiny.then(|| too_small(name))
}

/// For a column in which reading turned numbers into 0, if nothing else is left.
pub fn vanished_notice(table: &Table, index: usize) -> Option<Notice> {
    let is_gone = !table.column(index).iter().any(|cell| cell.abs() > 0.0);
    is_gone.then(|| too_small(&table.columns[index].name))
}

/// Whole numbers that rise with every row, as a counter does after some rows were removed.
fn is_serial(cells: ArrayView1<f32>) -> bool {
    let mut steps = cells.iter().zip(cells.iter().skip(1));
    cells.len() >= 2 * ROWS_TO_JUDGE && steps.all(|(a, b)| a < b && b.fract() == 0.0)
}

/// Whole numbers of which no two are equal, as far as an `f32` can tell.
fn is_whole_and_all_different(cells: ArrayView1<f32>) -> bool {
    let mut seen = FxHashSet::default();
    cells.len() >= 2 * ROWS_TO_JUDGE
        && (cells.iter()).all(|cell| {
            cell.fract() == 0.0 && (seen.insert(cell.to_bits()) || cell.abs() >= LARGEST_EXACT)
        })
        && 10 * seen.len() >= 9 * cells.len()
}

/// Amounts can be whole and all different too, so it takes the name of an id, or the shape of one:
/// many digits, always as many, and not rounded.
fn looks_like_id_numbers(name: &str, cells: ArrayView1<f32>) -> bool {
    const ENDINGS: [&str; 7] = ["num", "number", "no", "nr", "code", "key", "account"];
    const MIN_DIGITS: u32 = 6;
    let digits = |cell: &f32| (*cell as u64).checked_ilog10().map_or(0, |power| power + 1);
    let is_named = || {
        words(name)
            .last()
            .is_some_and(|last| last.ends_with("num") || ENDINGS.contains(&last.as_str()))
    };
    let is_shaped = || {
        cells
            .iter()
            .all(|cell| digits(cell) == digits(&cells[0]) && digits(cell) >= MIN_DIGITS)
            && 2 * cells.iter().filter(|&&cell| cell % 10.0 == 0.0).count() < cells.len()
    };
    is_whole_and_all_different(cells) && (is_named() || is_shaped())
}

/// Such as `2024-01-31` or `31/01/2024`, with or without a time.
fn is_date(cell: &str) -> bool {
    let day = cell.split([' ', 'T']).next().unwrap_or_default();
    let sizes: Vec<usize> = day.split(['-', '/', '.']).map(str::len).collect();
    !day.contains(char::is_alphabetic) && matches!(sizes[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
}

/// Most values are a number and one of a few units. Ids have as many endings as values.
pub fn unit_notice(column: &Column) -> Option<Notice> {
    const MAX_UNITS: usize = 4;
    let levels = column.levels.as_deref().filter(|levels| levels.len() > 5)?;
    let measured = || levels.iter().filter(|level| unit_of(level).is_some());
    let units = FxHashSet::from_iter(levels.iter().filter_map(|level| unit_of(level)));
    let (name, example) = (&column.name, text::excerpt(measured().next()?));
    let has_units = 4 * measured().count() >= 3 * levels.len() && units.len() <= MAX_UNITS;
    let message = message!("numbers-with-units", name, example);
    has_units.then(|| Notice::new(Code::ColumnType, message).about(name))
}

/// Values that are probably one value, typed in two ways.
pub fn spelling_notice(name: &str, levels: &[String]) -> Option<Notice> {
    let mut first_spelling = HashMap::new();
    levels.iter().find_map(|level| {
        // Compatibility forms, such as full-width letters, become the plain ones.
        let plain = |level: &str| match level.is_ascii() {
            true => level.to_lowercase(),
            false => String::from_iter(level.nfkc()).to_lowercase(),
        };
        let bare = (plain(level).trim_end_matches('.')).replace(char::is_whitespace, "");
        let twin = first_spelling.insert(bare, level)?;
        let message = if twin.to_lowercase() == level.to_lowercase() {
            message!("spelling-case", name, twin, level)
        } else if plain(twin) == plain(level) {
            message!("spelling-form", name, twin, level)
        } else {
            message!("spelling-space", name, twin, level)
        };
        Some(Notice::new(Code::Spelling, message).about(name))
    })
}

/// In a matrix of genes by cells, the rows have names and the default target is just one more cell.
pub fn sideways_notice(table: &Table, target: usize) -> Option<Notice> {
    /// A cell's barcode, such as `AAACATACAACCAC-1`, differs from the next in its bases.
    fn pattern(name: &str) -> String {
        name.replace(|c: char| c.is_ascii_digit() || "ACGT".contains(c), "")
    }
    let name = &table.columns[target].name;
    let is_alike =
        |column: &Column| column.levels.is_none() && pattern(&column.name) == pattern(name);
    let is_sideways = target >= 5
        && name.parse::<usize>().is_err()
        && table.columns[0].levels.is_some()
        && table.columns[1..=target].iter().all(is_alike)
        && is_id(table, 0).is_some();
    is_sideways.then(|| Notice::new(Code::Layout, message!("looks-sideways", name)).about(name))
}
