//! Rows of text cells, whichever format they came from.

use csv::StringRecord;

use crate::error::Result;

/// Receives a row and its line, and says whether to go on.
pub type Visit<'a> = dyn FnMut(usize, &StringRecord) -> Result<bool> + 'a;

/// The first rows that are not blank, each with its line.
pub type Sample = [(usize, StringRecord)];

/// Rows can be walked more than once, so that no format needs to keep them as strings.
pub trait Records {
    fn walk(&self, visit: &mut Visit) -> Result<()>;

    /// The first rows that are not blank, trimmed: enough to judge the layout by.
    fn sample(&self) -> Result<Vec<(usize, StringRecord)>> {
        let (sample, outcome) = self.sample_until_fault();
        outcome.map(|()| sample)
    }

    fn sample_until_fault(&self) -> (Vec<(usize, StringRecord)>, Result<()>) {
        let (mut sample, mut cells) = (Vec::new(), 0);
        let outcome = self.walk(&mut |line, record| {
            if !is_blank(record) {
                crate::limits::COLUMNS.check(record.len())?;
                cells += record.len();
                sample.push((line, record.iter().map(str::trim).collect()));
            }
            Ok(sample.len() < 12 || (sample.len() < 1_000 && cells < 100_000))
        });
        (sample, outcome)
    }
}

impl Records for Vec<(usize, StringRecord)> {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        for (line, record) in self {
            if !visit(*line, record)? {
                break;
            }
        }
        Ok(())
    }
}

pub fn cells_in(rows: &Sample, column: usize) -> impl Iterator<Item = &str> {
    rows.iter()
        .filter_map(move |(_, record)| record.get(column))
}

pub fn is_blank(record: &StringRecord) -> bool {
    record.iter().all(|cell| cell.trim().is_empty())
}

/// The number of cells up to the last one that is not empty.
pub fn filled_width(record: &StringRecord) -> usize {
    (0..record.len())
        .rfind(|&i| !record[i].trim().is_empty())
        .map_or(0, |last| last + 1)
}

/// The most common value, and the larger of equally common ones.
pub fn mode(values: impl Iterator<Item = usize>) -> usize {
    let mut counts = std::collections::BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or(0, |(value, _)| value)
}

/// Lines that end in LF, CRLF or CR, numbered from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// A line's cells take memory before they can be counted, so its length is bounded first.
pub fn check_line_lengths(text: &str) -> Result<()> {
    let (mut rest, limit) = (text.as_bytes(), crate::limits::LINE_BYTES);
    while let Some(window) = rest.get(..=limit.most) {
        match window
            .iter()
            .rposition(|byte| matches!(byte, b'\n' | b'\r'))
        {
            Some(end) => rest = &rest[end + 1..],
            None => return limit.check(window.len()),
        }
    }
    Ok(())
}

/// Splits at unquoted separators. Quotes may be single or double, and a backslash escapes within
/// them. Spaces around a cell are dropped, and so are empty cells unless they were quoted.
pub fn split_words(line: &str, is_separator: impl Fn(char) -> bool, words: &mut StringRecord) {
    words.clear();
    let mut rest = line.trim_start();
    let mut word = String::new();
    while let Some(first) = rest.chars().next() {
        if is_separator(first) {
            rest = rest[first.len_utf8()..].trim_start();
        } else if let Some(length) = unquote(rest, &mut word) {
            words.push_field(&word);
            rest = rest[length..].trim_start();
        } else {
            let end = rest.find(&is_separator).unwrap_or(rest.len());
            words.push_field(rest[..end].trim_end());
            rest = &rest[end..];
        }
    }
}

/// Reads the quoted text at the start of `text` into `word`, and returns its length with quotes.
/// A quote that never closes is an apostrophe.
pub fn unquote(text: &str, word: &mut String) -> Option<usize> {
    unquote_with(text, word, |escaped| escaped)
}

/// `unescape` gives the character that a backslash and another stand for.
pub fn unquote_with(text: &str, word: &mut String, unescape: fn(char) -> char) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, quote) = characters
        .next()
        .filter(|(_, first)| matches!(first, '"' | '\''))?;
    word.clear();
    while let Some((position, character)) = characters.next() {
        match character {
            '\\' => word.extend(characters.next().map(|(_, escaped)| unescape(escaped))),
            _ if character == quote => return Some(position + 1),
            _ => word.push(character),
        }
    }
    word.clear();
    None
}
