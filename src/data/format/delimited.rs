//! CSV, TSV and aligned text.

use csv::StringRecord;

use super::records::{self, Records, Visit};
use super::{layout, number};
use crate::data::{DataSpec, Table};
use crate::error::{Error, Result, fail};

/// A space stands for any run of spaces and tabs. Earlier separators win ties.
const SEPARATORS: [(u8, &str); 5] = [
    (b'\t', "tab"),
    (b';', "semicolon"),
    (b'|', "bar"),
    (b',', "comma"),
    (b' ', "space"),
];

struct Delimited<'a> {
    text: &'a str,
    separator: u8,
}

/// Aligned text whose cells hold single spaces, as in `T cell   4.2`.
struct WideGaps<'a>(&'a str);

pub fn read(text: &str, spec: &DataSpec) -> Result<Table> {
    let separator = match spec.delimiter.as_deref() {
        None => guess_separator(text),
        Some("\\t") => b'\t',
        Some(given) => match (
            SEPARATORS.iter().find(|(_, name)| *name == given),
            given.as_bytes(),
        ) {
            (Some(&(byte, _)), _) | (None, &[byte]) => byte,
            _ => fail!("delimiter" => "`delimiter` must be one character, or `tab`, or `space`"),
        },
    };
    let delimited = Delimited { text, separator };
    let mut table = if separator == b' ' && !is_even(&delimited) && is_even(&WideGaps(text)) {
        layout::read(&WideGaps(text), spec)
    } else {
        layout::read(&delimited, spec)
    }?;
    let name = SEPARATORS.iter().find(|(byte, _)| *byte == separator);
    table.notes.insert(
        0,
        name.map_or(
            format!("separated by `{}`", char::from(separator)),
            |(_, name)| format!("{name}-separated"),
        ),
    );
    Ok(table)
}

/// Whether the first rows all have the same number of cells, and more than one.
fn is_even(records: &dyn Records) -> bool {
    let sample = records.sample().unwrap_or_default();
    let width = sample.first().map_or(0, |(_, record)| record.len());
    width > 1 && sample.iter().all(|(_, record)| record.len() == width)
}

/// The separator that gives rows of one width and, of several such, the most numbers.
fn guess_separator(text: &str) -> u8 {
    let end = (0..=text.len().min(4 << 20))
        .rfind(|&end| text.is_char_boundary(end))
        .unwrap_or(0);
    let start = &text[..end];
    let merit = |separator: u8| {
        let sample = Delimited {
            text: start,
            separator,
        }
        .sample()
        .unwrap_or_default();
        let width = records::mode(sample.iter().map(|(_, record)| record.len()));
        let regular = sample
            .iter()
            .filter(|(_, record)| record.len() == width)
            .count();
        let cells = || {
            sample
                .iter()
                .flat_map(|(_, record)| record.iter())
                .filter(|cell| !cell.is_empty())
        };
        let numbers = cells().filter(|cell| number::is_number(cell));
        let per_mille = |part: usize, whole: usize| 1000 * part / whole.max(1);
        let regularity = per_mille(regular, sample.len());
        (
            width > 1,
            regularity >= 600,
            per_mille(numbers.count(), cells().count()),
            regularity,
        )
    };
    let present = SEPARATORS
        .iter()
        .rev()
        .map(|(byte, _)| *byte)
        .filter(|byte| start.as_bytes().contains(byte));
    present
        .max_by_key(|&separator| merit(separator))
        .unwrap_or(b',')
}

impl Records for WideGaps<'_> {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        let mut record = StringRecord::new();
        for (number, line) in records::lines(self.0) {
            records::split_words(&line.replace("  ", "\t"), |c| c == '\t', &mut record);
            if !visit(number, &record)? {
                break;
            }
        }
        Ok(())
    }
}

impl Records for Delimited<'_> {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        let mut record = StringRecord::new();
        if self.separator == b' ' {
            for (number, line) in records::lines(self.text) {
                records::split_words(line, char::is_whitespace, &mut record);
                if !visit(number, &record)? {
                    break;
                }
            }
            return Ok(());
        }
        let bytes = self.text.as_bytes();
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(bytes);
        let (mut line, mut counted) = (1, 0);
        while reader
            .read_record(&mut record)
            .map_err(|cause| Error::new(cause.to_string()))?
        {
            // The reader's own line is off after blank lines and CRLF, so count from the text.
            let mut start = record
                .position()
                .map_or(0, |position| position.byte() as usize);
            start += bytes[start..]
                .iter()
                .take_while(|byte| matches!(byte, b'\r' | b'\n'))
                .count();
            line += line_ends(&bytes[counted..start]);
            counted = start;
            if record.as_slice().contains('"') || record.as_slice().contains('\n') {
                self.mend_quotes(
                    &mut record,
                    &self.text[start..reader.position().byte() as usize],
                    line,
                )?;
            }
            if !visit(line, &record)? {
                break;
            }
        }
        Ok(())
    }
}

fn line_ends(bytes: &[u8]) -> usize {
    let count = |end: u8| bytes.iter().filter(|&&byte| byte == end).count();
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

impl Delimited<'_> {
    /// The CSV reader lets an unclosed quote swallow the rows below, and keeps the quotes of a cell
    /// that follows a space, as in `1, "a, b"`.
    fn mend_quotes(&self, record: &mut StringRecord, raw: &str, line: usize) -> Result<()> {
        if raw.trim_end().contains('\n') && raw.matches('"').count() % 2 == 1 {
            fail!("line {line}: a quote opens and never closes");
        }
        if record
            .iter()
            .any(|cell| cell.starts_with(' ') && cell.trim_start().starts_with('"'))
        {
            let separator = char::from(self.separator);
            let pieces: Vec<&str> = raw
                .split(separator)
                .map(|piece| {
                    if piece.trim_start().starts_with('"') {
                        piece.trim_start()
                    } else {
                        piece
                    }
                })
                .collect();
            let tight = pieces.join(&separator.to_string());
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(self.separator)
                .has_headers(false)
                .from_reader(tight.as_bytes());
            reader
                .read_record(record)
                .map_err(|cause| Error::new(cause.to_string()))?;
        }
        Ok(())
    }
}
