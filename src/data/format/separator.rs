//! Which character separates a table's cells.

use csv::StringRecord;

use super::delimited::Delimited;
use super::lines::Lines;
use super::number::is_number;
use super::records::{self, Records};
use crate::error::{Result, fail};
use crate::words::{Message, message};

/// A space stands for any run of spaces and tabs. Earlier separators win ties.
const USUAL: [(u8, &str); 5] = [
    (b'\t', "tab"),
    (b';', "semicolon"),
    (b'|', "bar"),
    (b',', "comma"),
    (b' ', "space"),
];

const SAMPLE_BYTES: usize = 4 << 20;

/// How well a separator divides the first rows. Earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_table: bool,
    /// Outranks `numbers`, since the wrong separator also finds a number in `12 kg` or `1,5`.
    is_even_with_numbers: bool,
    is_even: bool,
    is_mostly_even: bool,
    /// In a typical row.
    numbers: usize,
    even_per_mille: usize,
}

pub fn named(given: &str) -> Result<u8> {
    let usual = USUAL.iter().find(|(_, name)| *name == given);
    match (usual, given.as_bytes()) {
        (Some(&(byte, _)), _) | (None, &[byte]) => Ok(byte),
        (None, br"\t") => Ok(b'\t'),
        _ => fail!("delimiter" => "delimiter-unknown"),
    }
}

pub fn note(separator: u8) -> Message {
    match separator {
        b'\t' => message!("tab-separated"),
        b';' => message!("semicolon-separated"),
        b'|' => message!("bar-separated"),
        b',' => message!("comma-separated"),
        b' ' => message!("space-separated"),
        _ => message!(
            "separated-by",
            separator = char::from(separator).to_string()
        ),
    }
}

pub fn guess(text: &str, lines: &Lines) -> u8 {
    let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end));
    let text = &text[..end.unwrap_or(0)];
    let separators = USUAL.iter().rev().map(|(byte, _)| *byte);
    separators
        .filter(|byte| text.as_bytes().contains(byte))
        .max_by_key(|&separator| merit(&lines.among(&Delimited::new(text, separator))))
        .unwrap_or(b',')
}

fn merit(records: &dyn Records) -> Merit {
    // The rows before a fault still speak for the separator; reading reports the fault itself.
    let (sample, _) = records.sample_until_fault();
    let rows = || sample.iter().map(|(_, record)| record);
    let width = records::mode(rows().map(StringRecord::len));
    let even = rows().filter(|row| row.len() == width).count();
    let numbers = records::mode(rows().map(|row| row.iter().filter(|c| is_number(c)).count()));
    let even_per_mille = 1000 * even / sample.len().max(1);
    Merit {
        is_table: width > 1,
        is_even_with_numbers: even == sample.len() && numbers > 0,
        is_even: even == sample.len(),
        is_mostly_even: even_per_mille >= 600,
        numbers,
        even_per_mille,
    }
}
