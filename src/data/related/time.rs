//! Columns that say when a row was measured.

use crate::data::{Dataset, columns};
use crate::random::spread;

/// Names that give an order by themselves, and names that do if the file is sorted by them.
const CLOCKS: &str = "time timestamp datetime date frame fecha tiempo";
const PERIODS: &str = "t ts year month week day hour minute second seconds sec ms step epoch tick \
    cycle index año mes semana día hora";

fn has_word(name: &str, list: &str) -> bool {
    (columns::words(name).iter()).any(|word| list.split(' ').any(|own| own == word))
}

pub fn is_named_like_a_period(name: &str) -> bool {
    has_word(name, PERIODS)
}

/// Whether the column holds dates or times of day, or numbers under a name such as `timestamp`.
pub fn is_time(data: &Dataset, column: usize) -> bool {
    match &data.table.columns[column].levels {
        Some(levels) => {
            let mut some = spread(levels.len(), 20).map(|i| &levels[i]);
            !levels.is_empty() && some.all(|text| fields(text).is_some())
        }
        None => has_word(data.name(column), CLOCKS),
    }
}

/// The numbers of a date, a time of day or both, with the year first. The day and the month of
/// `01/02/2024` stay in their order, and the flag says that they may be either way round.
fn fields(text: &str) -> Option<([u32; 6], bool)> {
    let mut parts = text.split(|c: char| !c.is_ascii_digit());
    let [first, second, third] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let mark = *text.as_bytes().get(first.len())?;
    let is_year_last = match (first.len(), mark, second.len(), third.len()) {
        (4, b'-' | b'/' | b'.', 1..=2, 1..=2) | (1..=2, b':', 2, _) => false,
        (1..=2, b'-' | b'/' | b'.', 1..=2, 4) => true,
        _ => return None,
    };
    let mut fields = [0; 6];
    let all = [first, second, third].into_iter().chain(parts);
    for (field, part) in fields.iter_mut().zip(all.filter(|part| !part.is_empty())) {
        *field = part.parse().ok()?;
    }
    if is_year_last {
        fields[..3].rotate_right(1);
    }
    if text.ends_with(" AM") || text.ends_with(" PM") {
        let hour = &mut fields[if mark == b':' { 0 } else { 3 }];
        *hour = *hour % 12 + if text.ends_with(" PM") { 12 } else { 0 };
    }
    Some((fields, is_year_last))
}

/// For each of `rows`, a number that rises with its time. It is NaN if the row has none.
pub fn moments(data: &Dataset, column: usize, rows: &[usize]) -> Vec<f64> {
    let cells = rows.iter().map(|&row| data.table.cell(row, column));
    let Some(levels) = &data.table.columns[column].levels else {
        return cells.map(f64::from).collect();
    };
    let read = |cell: f32| fields(levels.get(cell as usize).filter(|_| !cell.is_nan())?);
    let dates = Vec::from_iter(cells.map(read));
    let is_day_first = (dates.iter().flatten()).any(|(own, is_open)| *is_open && own[1] > 12);
    let moment = |(mut fields, is_open): ([u32; 6], bool)| {
        if is_open && is_day_first {
            fields.swap(1, 2);
        }
        (fields.iter()).fold(0.0, |sum, &field| sum * 100.0 + f64::from(field))
    };
    (dates.into_iter().map(|date| date.map_or(f64::NAN, moment))).collect()
}
