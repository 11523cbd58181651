//! What one cell of text means.

use crate::data::DataSpec;
use crate::error::{Result, fail};

const MISSING: [&str; 14] = [
    "", "NA", "?", "NaN", "N/A", "null", "<NA>", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!",
    "#NAME?", "#NULL!",
];
/// ARFF declares its values, so `NA` there may well be North America.
const MISSING_IN_ARFF: [&str; 3] = ["", "?", "NaN"];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Number(f32),
    Missing,
    Word,
}

pub struct CellReader<'a> {
    pub decimal_comma: bool,
    pub is_literal: bool,
    usual_missing: &'static [&'static str],
    missing: Vec<&'a str>,
    not_missing: Vec<&'a str>,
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
            is_literal: spec.literal,
            usual_missing: &MISSING,
            missing,
            not_missing: spec.not_missing.iter().map(|word| word.trim()).collect(),
            missing_numbers,
        }
    }

    pub fn for_arff(spec: &'a DataSpec) -> Self {
        Self {
            usual_missing: &MISSING_IN_ARFF,
            ..Self::new(spec, false)
        }
    }

    /// For formats whose cells are numbers already.
    pub fn blank_missing(&self, cells: &mut [f32]) {
        for cell in cells {
            if self.missing_numbers.contains(cell) {
                *cell = f32::NAN;
            }
        }
    }

    /// Whether `not_missing` lists the cell.
    pub fn keeps(&self, cell: &str) -> bool {
        is_among(cell, &self.not_missing)
    }

    /// Whether the cell is a word that means a gap though nobody listed it.
    pub fn is_usually_missing(&self, cell: &str) -> bool {
        !cell.is_empty() && is_among(cell, self.usual_missing) && !self.missing.contains(&cell)
    }

    /// How many of the cells are numbers, and how many are words.
    pub fn tally<'c>(&self, cells: impl Iterator<Item = &'c str>) -> (usize, usize) {
        cells.fold((0, 0), |(numbers, words), cell| match self.read(cell) {
            Cell::Number(_) => (numbers + 1, words),
            Cell::Word => (numbers, words + 1),
            Cell::Missing => (numbers, words),
        })
    }

    /// `cell` is already trimmed.
    #[inline(always)]
    pub fn read(&self, cell: &str) -> Cell {
        match parse_plain(cell, self.decimal_comma) {
            Some(number) if self.missing_numbers.is_empty() => Cell::Number(number),
            plain => self.read_unusual(cell, plain),
        }
    }

    #[inline(never)]
    fn read_unusual(&self, cell: &str, plain: Option<f32>) -> Cell {
        match plain.or_else(|| parse_formatted(cell, self.decimal_comma)) {
            Some(number) if self.missing_numbers.contains(&number) => Cell::Missing,
            Some(number) => Cell::Number(number),
            None if self.missing.contains(&cell) || is_among(cell, self.usual_missing) => {
                Cell::Missing
            }
            None => Cell::Word,
        }
    }
}

fn is_among(cell: &str, words: &[&str]) -> bool {
    // `Na` is sodium, so that one word must match exactly.
    words.iter().any(|word| {
        if *word == "NA" {
            cell == "NA"
        } else {
            word.eq_ignore_ascii_case(cell)
        }
    })
}

/// Whether the cell is a number under either decimal mark.
pub fn is_number(cell: &str) -> bool {
    parse(cell, false).or_else(|| parse(cell, true)).is_some()
}

fn parse_wide(cell: &str) -> Option<f64> {
    let comma = || fast_float2::parse(cell.replace(',', ".")).ok();
    (fast_float2::parse(cell).ok()).or_else(|| cell.contains(',').then(comma)?)
}

/// Whether the cell is a number past the largest `f32`, or infinity.
pub fn is_too_large(cell: &str) -> bool {
    parse_wide(cell).is_some_and(|number| (number as f32).is_infinite())
}

/// Whether the cell is a number that an `f32` cannot tell from 0.
pub fn is_too_small(cell: &str) -> bool {
    cell.len() >= "1e-46".len() && parse_wide(cell).is_some_and(vanishes)
}

pub fn vanishes(number: f64) -> bool {
    number != 0.0 && number as f32 == 0.0
}

/// Nearly every cell of a large file is a plain number, so only that case is inlined.
#[inline]
pub fn parse(cell: &str, decimal_comma: bool) -> Option<f32> {
    parse_plain(cell, decimal_comma).or_else(|| parse_formatted(cell, decimal_comma))
}

#[inline(always)]
fn parse_plain(cell: &str, decimal_comma: bool) -> Option<f32> {
    if decimal_comma && cell.contains('.') {
        return None;
    }
    let number: f32 = fast_float2::parse(cell).ok()?;
    number.is_finite().then_some(number)
}

/// Spreadsheets export a number as they show it, so `12%` is 0.12 and `$5` is 5.
#[inline(never)]
fn parse_formatted(cell: &str, decimal_comma: bool) -> Option<f32> {
    // Most words are turned away here, before anything is searched for in them.
    if cell.as_bytes().first().is_none_or(u8::is_ascii_alphabetic) {
        return None;
    }
    let bare = |text| parse_plain(text, decimal_comma).or_else(|| parse_local(text, decimal_comma));
    parse_local(cell, decimal_comma).or_else(|| match cell.strip_suffix('%') {
        Some(share) => Some(bare(share.trim_end())? / 100.0),
        None => {
            let (sign, unsigned) = cell
                .strip_prefix('-')
                .map_or((1.0, cell), |rest| (-1.0, rest));
            let amount = unsigned
                .strip_prefix(CURRENCIES)
                .or_else(|| unsigned.strip_suffix(CURRENCIES))?;
            Some(sign * bare(amount.trim())?)
        }
    })
}

/// A number with a decimal comma, grouped digits or a typographic minus.
fn parse_local(cell: &str, decimal_comma: bool) -> Option<f32> {
    let plain = |text: &str| parse_plain(text, false);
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
        Some(_) => fail!("decimal" => "decimal-mark"),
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
        fail!("comma-ambiguous", line, cell);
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
            ("12.5%", 0.125),
            ("-$1,200.50", -1200.5),
        ] {
            assert_eq!(parse(cell, false), Some(value), "{cell}");
        }
        for (cell, value) in [
            ("5,1", 5.1),
            ("1.234,5", 1234.5),
            ("1 234,5", 1234.5),
            ("7", 7.0),
            ("3,50 €", 3.5),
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
