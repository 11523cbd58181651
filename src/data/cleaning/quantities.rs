//! Text that stands for numbers, such as `12 kg` or `4:05`.

use serde::{Deserialize, Serialize};

use crate::data::{Table, format};
use crate::notice::{Code, Notice};
use crate::text;
use crate::words::{Message, message};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Quantity {
    column: String,
    notation: Notation,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Notation {
    Unit { unit: String, decimal_comma: bool },
    Duration,
}

impl Quantity {
    /// Makes numbers of a text column whose values all have one notation, and says so.
    pub fn read(table: &mut Table, column: usize, is_target: bool) -> Option<(Self, Notice)> {
        let (name, levels) = (&table.columns[column].name, &table.columns[column].levels);
        let levels = levels.as_deref()?;
        let (notation, values) = (Notation::candidates(levels).into_iter())
            .find_map(|own| Some((own.values(levels)?, own)))
            .map(|(values, notation)| (notation, values))?;
        let cells = table.column(column);
        let in_order = || (cells.iter().filter(|cell| !cell.is_nan())).map(|&c| values[c as usize]);
        let is_name = match &notation {
            // Times that keep rising are a clock, which tells the rows apart and measures nothing.
            Notation::Duration => !is_target && in_order().is_sorted(),
            // Seats and houses are numbered `12A`.
            Notation::Unit { unit, .. } => {
                unit.len() == 1
                    && levels.len() == in_order().count()
                    && !levels.iter().any(|level| level.contains([' ', '.', ',']))
            }
        };
        if is_name {
            return None;
        }
        let message = notation.message(name, &text::excerpt(&levels[0]));
        let notice = Notice::new(Code::ColumnType, message).about(name);
        let quantity = Self {
            column: name.clone(),
            notation,
        };
        replace_levels(table, column, &values);
        Some((quantity, notice))
    }

    /// A column with a value in another notation stays text, and is refused for that later.
    pub fn apply(&self, table: &mut Table) {
        let column = table.index().get(&self.column);
        let levels = column.and_then(|i| table.columns[i].levels.as_deref());
        if let Some((column, values)) = column.zip(levels.and_then(|l| self.notation.values(l))) {
            replace_levels(table, column, &values);
        }
    }
}

fn replace_levels(table: &mut Table, column: usize, values: &[f32]) {
    table.change_column(column, |code| match code.is_nan() {
        true => code,
        false => values[code as usize],
    });
    table.columns[column].levels = None;
}

impl Notation {
    /// What the first values suggest, likeliest first.
    fn candidates(levels: &[String]) -> Vec<Self> {
        let mut first = levels.iter().take(10);
        if first.clone().any(|level| seconds(level).is_some()) {
            return vec![Self::Duration];
        }
        let Some(unit) = first.find_map(|level| unit_of(level)) else {
            return Vec::new();
        };
        // `1,250 kg` is a fraction or a thousand.
        let [point, comma] = [false, true].map(|decimal_comma| Self::Unit {
            unit: unit.to_string(),
            decimal_comma,
        });
        let has_comma = levels.iter().any(|level| level.contains(','));
        match has_comma && point.values(levels).is_some() && comma.values(levels).is_some() {
            true => Vec::new(),
            false => vec![point, comma],
        }
    }

    fn values(&self, levels: &[String]) -> Option<Vec<f32>> {
        let value = |level: &String| match self {
            Self::Duration => seconds(level),
            Self::Unit {
                unit,
                decimal_comma,
            } => {
                let bare = level.strip_suffix(unit.as_str()).unwrap_or(level);
                format::parse_number(bare.trim_end(), *decimal_comma)
            }
        };
        levels.iter().map(value).collect()
    }

    fn message(&self, name: &str, example: &str) -> Message {
        match self {
            Self::Unit { unit, .. } => message!("read-in-unit", name, unit = text::excerpt(unit)),
            Self::Duration => message!("read-as-duration", name, example),
        }
    }
}

/// What follows the number in `12 kg`, `3.5m/s` or `40 m2`.
pub fn unit_of(cell: &str) -> Option<&str> {
    let end = cell.find(|c: char| !(c.is_ascii_digit() || "+-−.,".contains(c)))?;
    let (number, unit) = (&cell[..end], cell[end..].trim());
    let is_unit = unit.starts_with(|c: char| c.is_alphabetic() || "°'\"".contains(c))
        && unit.chars().filter(char::is_ascii_digit).count() <= 1;
    let is_number = [false, true].map(|comma| format::parse_number(number, comma).is_some());
    (is_unit && is_number.contains(&true)).then_some(unit)
}

/// `4:05`, `4:05.5` or `1:04:05`, in the unit of its last part.
fn seconds(cell: &str) -> Option<f32> {
    let (first, rest) = cell.split_once(':')?;
    let mut total = f64::from(first.parse::<u32>().ok()?);
    for (position, part) in rest.split(':').enumerate() {
        let value: f64 = part.replace(',', ".").parse().ok()?;
        let has_two_digits = part.bytes().take_while(u8::is_ascii_digit).count() == 2;
        if position > 1 || !has_two_digits || value >= 60.0 {
            return None;
        }
        total = 60.0 * total + value;
    }
    Some(total as f32)
}
