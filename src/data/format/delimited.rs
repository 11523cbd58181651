//! CSV, TSV and aligned text.

use csv::StringRecord;

use super::lines::Lines;
use super::quotes::{self, Unquoted};
use super::records::{self, Records, Visit};
use super::{layout, separator};
use crate::data::{DataSpec, Origin, Table};
use crate::error::{Error, Result, fail};
use crate::words::message;

#[derive(Clone, Copy)]
pub struct Delimited<'a> {
    text: &'a str,
    separator: u8,
    quote: u8,
}

/// Aligned text whose cells hold single spaces, as in `T cell   4.2`.
struct WideGaps<'a>(&'a str);

/// Rows in which a run of separators stands for one.
struct Squeezed<'a>(Delimited<'a>);

pub fn read(text: &str, spec: &DataSpec) -> Result<Table> {
    let (lines, doubled) = (Lines::of(spec)?, quotes::with_escapes_doubled(text));
    let separator = match spec.delimiter.as_deref() {
        None => separator::guess(&doubled, &lines),
        Some(given) => separator::named(given)?,
    };
    let mut table = match separator {
        b' ' => read_aligned(text, spec, &lines),
        _ => read_separated(Delimited::new(&doubled, separator), spec, &lines),
    }?;
    table.dialect.is_comma_separated = separator == b',';
    table.notes.insert(0, separator::note(separator));
    Ok(table)
}

fn read_aligned(text: &str, spec: &DataSpec, lines: &Lines) -> Result<Table> {
    let (words, gaps) = (Delimited::new(text, b' '), WideGaps(text));
    let has_wide_gaps = !is_even(&lines.among(&words)) && is_even(&lines.among(&gaps));
    let mut table = layout::read(if has_wide_gaps { &gaps } else { &words }, spec)?;
    table.origin = Origin::AlignedText;
    Ok(table)
}

/// A rarer dialect is tried only when the usual one gives no table, and is then noted.
fn read_separated(usual: Delimited, spec: &DataSpec, lines: &Lines) -> Result<Table> {
    let single = || message!("single-quotes");
    let outcome = match quotes::are_single(&lines.among(&usual)) {
        true => layout::read(&Unquoted(&usual), spec).map(|table| table.noting(single())),
        false => layout::read(&usual, spec),
    };
    let follows_separator = |next: char| {
        let pair = String::from_iter([usual.separator.into(), next]);
        usual.text.contains(&pair)
    };
    outcome.or_else(|error| {
        let quote = b'\'';
        let other = if usual.separator == b'\t' && follows_separator('\t') {
            layout::read(&Squeezed(usual), spec).map(|table| table.noting(message!("doubled-tabs")))
        } else if follows_separator('\'') || usual.text.starts_with('\'') {
            layout::read(&Delimited { quote, ..usual }, spec).map(|table| table.noting(single()))
        } else {
            return Err(error);
        };
        other.or(Err(error))
    })
}

/// Whether the first rows all have the same number of cells, and more than one.
fn is_even(records: &dyn Records) -> bool {
    let sample = records.sample().unwrap_or_default();
    let width = sample.first().map_or(0, |(_, record)| record.len());
    width > 1 && sample.iter().all(|(_, record)| record.len() == width)
}

impl Records for Squeezed<'_> {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        let mut squeezed = StringRecord::new();
        self.0.walk(&mut |line, record| {
            squeezed.clear();
            squeezed.extend(record.iter().filter(|cell| !cell.is_empty()));
            visit(line, &squeezed)
        })
    }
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
            .quote(self.quote)
            .has_headers(false)
            .flexible(true)
            .from_reader(bytes);
        let (mut line, mut counted) = (1, 0);
        while reader.read_record(&mut record).map_err(Error::from_cause)? {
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
            crate::system::progress::tick(start, bytes.len())?;
            if memchr::memchr2(self.quote, b'\n', record.as_slice().as_bytes()).is_some() {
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
    let count = |end: u8| memchr::memchr_iter(end, bytes).count();
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

impl<'a> Delimited<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self {
            text,
            separator,
            quote: b'"',
        }
    }

    /// The CSV reader lets an unclosed quote swallow the rows below, and keeps the quotes of a cell
    /// that follows a space, as in `1, "a, b"`.
    fn mend_quotes(&self, record: &mut StringRecord, raw: &str, line: usize) -> Result<()> {
        let quote = char::from(self.quote);
        // Two apostrophes on different lines are no pair of quotes.
        let is_open = quote != '"' || raw.matches(quote).count() % 2 == 1;
        if is_open && raw.trim_end().contains('\n') {
            fail!("quote-never-closes", line);
        }
        if record
            .iter()
            .any(|cell| cell.starts_with(' ') && cell.trim_start().starts_with(quote))
        {
            let separator = char::from(self.separator);
            let pieces: Vec<&str> = raw
                .split(separator)
                .map(|piece| {
                    if piece.trim_start().starts_with(quote) {
                        piece.trim_start()
                    } else {
                        piece
                    }
                })
                .collect();
            let tight = pieces.join(&separator.to_string());
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(self.separator)
                .quote(self.quote)
                .has_headers(false)
                .from_reader(tight.as_bytes());
            reader.read_record(record).map_err(Error::from_cause)?;
        }
        Ok(())
    }
}
