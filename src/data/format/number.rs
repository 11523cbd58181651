//! What one cell of text means.

use crate::data::DataSpec;
use crate::error::{Result, fail};

const MISSING: [&str; 9] = [
    "", "NA", "?", "NaN", "N/A", "null", "#N/A", "<NA>", "#DIV/0!",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Number(f32),
    Missing,
    Word,
}

pub struct CellReader<'a> {
    pub decimal_comma: bool,
    missing: Vec<&'a str>,
    /// The user's `missing` holds numbers, such as -999.
    missing_numbers: Vec<f32>,
}

impl<'a> CellReader<'a> {
    pub fn new(spec: &'a DataSpec, decimal_comma: bool) -> Self {
        let missing: Vec<&str> = spec.missing.iter().map(|word| word.trim()).collect();
        let missing_numbers = missing
            .iter()
            .filter_map(|word| parse(word, false))
            .collect();
        Self {
            decimal_comma,
            missing,
            missing_numbers,
        }
    }

    /// `cell` is already trimmed.
    pub fn read(&self, cell: &str) -> Cell {
        match parse(cell, self.decimal_comma) {
            Some(number) if self.missing_numbers.contains(&number) => Cell::Missing,
            Some(number) => Cell::Number(number),
            None if self.missing.contains(&cell) || is_missing(cell) => Cell::Missing,
            None => Cell::Word,
        }
    }
}

fn is_missing(cell: &str) -> bool {
    // `Na` is sodium, so that one word must match exactly.
    MISSING.iter().any(|word| {
        if *word == "NA" {
            cell == "NA"
        } else {
            word.eq_ignore_ascii_case(cell)
        }
    })
}

pub fn parse(cell: &str, decimal_comma: bool) -> Option<f32> {
    let plain = |text: &str| {
        fast_float2::parse::<f32, _>(text)
            .ok()
            .filter(|number| number.is_finite())
    };
    if !(decimal_comma && cell.contains('.'))
        && let Some(number) = plain(cell)
    {
        return Some(number);
    }
    if !cell.starts_with(|c: char| c.is_ascii_digit() || "+-−,.".contains(c)) {
        return None;
    }
    let (mark, grouping) = if decimal_comma {
        (',', '.')
    } else {
        ('.', ',')
    };
    let signed = cell.replace('−', "-");
    let (whole, fraction) = signed.split_once(mark).unwrap_or((&signed, ""));
    let separators = [grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
    if whole.contains(separators) && !is_grouped(whole, &separators) {
        return None;
    }
    plain(&format!("{}.{fraction}", whole.replace(separators, "")))
        .or_else(|| plain(&signed).filter(|_| !signed.contains('.')))
}

/// Digits in threes, as in `1,234,567`.
fn is_grouped(whole: &str, separators: &[char]) -> bool {
    let mut groups = whole.trim_start_matches(['+', '-']).split(separators);
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.next().is_some_and(|first| {
        (1..=3).contains(&first.len()) && digits(first) && !first.starts_with('0')
    }) && groups.all(|group| group.len() == 3 && digits(group))
}

/// Whether the cells write fractions with a comma.
pub fn uses_decimal_comma<'a>(
    cells: impl Iterator<Item = (usize, &'a str)>,
    spec: &DataSpec,
) -> Result<bool> {
    match spec.decimal {
        Some(mark @ ('.' | ',')) => return Ok(mark == ','),
        Some(_) => fail!("decimal" => "`decimal` must be \".\" or \",\""),
        None => {}
    }
    let (mut only_point, mut only_comma, mut either) = (0, 0, None);
    for (line, cell) in cells.filter(|(_, cell)| cell.contains([',', '.'])) {
        match (parse(cell, false), parse(cell, true)) {
            (Some(_), None) => only_point += 1,
            (None, Some(_)) => only_comma += 1,
            (Some(_), Some(_)) if cell.contains(',') => either = either.or(Some((line, cell))),
            _ => {}
        }
    }
    if let (0, 0, Some((line, cell))) = (only_point, only_comma, either) {
        fail!(
            "line {line}: the comma in `{cell}` could mark decimals or thousands; set `decimal` to \",\" or \".\""
        );
    }
    Ok(only_comma > only_point)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (cell, value) in [
            ("3504.", 3504.0),
            ("+1", 1.0),
            ("1e-3", 0.001),
            ("−2.5", -2.5),
            ("1,234.5", 1234.5),
            ("−1e3", -1e3),
        ] {
            assert_eq!(parse(cell, false), Some(value), "{cell}");
        }
        for (cell, value) in [
            ("5,1", 5.1),
            ("1.234,5", 1234.5),
            ("1 234,5", 1234.5),
            ("7", 7.0),
            ("1,5E-3", 0.0015),
        ] {
            assert_eq!(parse(cell, true), Some(value), "{cell}");
        }
        for cell in [
            "inf",
            "1e99",
            "1,5",
            "1.2.3",
            "2024-01-02",
            "-",
            ".",
            "12 5",
        ] {
            assert_eq!(parse(cell, false), None, "{cell}");
        }
        assert_eq!(parse("5.1", true), None);
    }
}
