//! Weka's ARFF, dense and sparse.

use std::borrow::Cow;
use std::cell::Cell;

use csv::StringRecord;
use rustc_hash::FxHashSet;

use super::cells::{self, Layout};
use super::lines::Lines;
use super::number::{self, CellReader};
use super::records::{self, Records, Visit};
use crate::data::{Column, DataSpec, Table};
use crate::error::{Result, fail};
use crate::notice::{Code, Notice};
use crate::words::{Message, message, suggest};
use crate::{limits, text};

/// A question mark in quotes is a value. It goes by this name until the cells have been read, since
/// a bare one is a gap. No file that gets this far holds a NUL.
const QUOTED_MARK: &str = "\0?";

#[derive(PartialEq)]
enum Token<'a> {
    Word(Cow<'a, str>),
    Open,
    Close,
}

struct Attribute {
    column: Column,
    /// What a sparse row leaves unsaid: 0, or a nominal attribute's first value.
    default: String,
    /// A nominal attribute's values.
    declared: Option<FxHashSet<String>>,
    /// Whether `'?'` is one of its values.
    takes_mark: bool,
}

struct Rows<'a> {
    text: &'a str,
    data_line: usize,
    attributes: &'a [Attribute],
    reader: &'a CellReader<'a>,
    /// The first line whose weight is not 1.
    weighted: Cell<Option<usize>>,
}

fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let trimmed = records::lines(text).map(|(number, line)| (number, line.trim()));
    trimmed.filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

/// As Weka splits a line: commas count as spaces, and outside quotes a brace stands alone and `%`
/// starts a comment.
fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let is_space = |c: char| c == ',' || c.is_whitespace();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_space);
        let mut quoted = String::new();
        let (token, length) = match rest.chars().next().filter(|&first| first != '%')? {
            '{' => (Token::Open, 1),
            '}' => (Token::Close, 1),
            _ => match unquote(rest, &mut quoted) {
                Some(length) if quoted == "?" => (Token::Word(QUOTED_MARK.into()), length),
                Some(length) => (Token::Word(quoted.into()), length),
                None => {
                    let end = rest.find(|c| is_space(c) || matches!(c, '{' | '}' | '%'));
                    let word = &rest[..end.unwrap_or(rest.len())];
                    (Token::Word(word.into()), word.len())
                }
            },
        };
        rest = &rest[length..];
        Some(token)
    })
}

fn unquote(text: &str, word: &mut String) -> Option<usize> {
    records::unquote_with(text, word, |escaped| match escaped {
        't' => '\t',
        'n' => '\n',
        'r' => '\r',
        other => other,
    })
}

fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    start
        .eq_ignore_ascii_case(keyword)
        .then(|| rest.trim_start())
}

pub fn recognises(text: &str) -> bool {
    content(text)
        .next()
        .is_some_and(|(_, line)| after_keyword(line, "@relation").is_some())
}

pub fn read(text: &str, spec: &DataSpec) -> Result<Table> {
    let (mut attributes, data_line) = header(text)?;
    if spec.literal || spec.missing.iter().any(|word| word.trim() == "?") {
        attributes.iter_mut().for_each(|own| own.takes_mark = false);
    }
    limits::check_table(content(text).count() - attributes.len(), attributes.len())?;
    let mut layout = Layout {
        fixed: vec![true; attributes.len()],
        columns: attributes.iter().map(|own| own.column.clone()).collect(),
        keeps_empty_rows: spec.keeps_empty_rows(),
        ..Layout::default()
    };
    layout.mark_categorical(spec);
    let (reader, mut lines) = (CellReader::for_arff(spec), Lines::of(spec)?);
    lines.header = None;
    let rows = Rows {
        text,
        data_line,
        attributes: &attributes,
        reader: &reader,
        weighted: Cell::new(None),
    };
    let declared = Declared(&lines.among(&rows), &rows);
    let mut table = cells::read(&declared, layout, &reader)?;
    let levels = table.columns.iter_mut().flat_map(|own| &mut own.levels);
    (levels.flatten().filter(|level| *level == QUOTED_MARK)).for_each(|level| *level = "?".into());
    cells::note_spellings(&mut table, &declared.sample()?, &reader);
    let weights = rows
        .weighted
        .get()
        .map(|line| message!("arff-weights", line));
    table
        .notices
        .extend(weights.map(|message| Notice::new(Code::Skipped, message)));
    table.notes.extend(lines.note());
    table.notes.insert(0, Message::verbatim("ARFF"));
    Ok(table)
}

/// The attributes, and the line of `@data`.
fn header(text: &str) -> Result<(Vec<Attribute>, usize)> {
    let (mut attributes, mut names) = (Vec::new(), FxHashSet::default());
    for (number, line) in content(text).skip(1) {
        if after_keyword(line, "@data").is_some() {
            if attributes.is_empty() {
                fail!("arff-data-first", number);
            }
            return Ok((attributes, number));
        }
        let Some(attribute) = after_keyword(line, "@attribute").and_then(attribute) else {
            fail!("arff-expected-attribute", number);
        };
        if !names.insert(attribute.column.name.clone()) {
            fail!("arff-attribute-twice", number, name = attribute.column.name);
        }
        attributes.push(attribute);
    }
    fail!("arff-no-data");
}

fn attribute(declaration: &str) -> Option<Attribute> {
    let mut name = String::new();
    let end = unquote(declaration, &mut name).or_else(|| {
        let end = declaration.find(|c: char| c.is_whitespace() || c == '{')?;
        name.push_str(&declaration[..end]);
        Some(end)
    })?;
    let kind = declaration[end..].trim_start();
    let is_any = |keywords: &[&str]| {
        keywords
            .iter()
            .any(|keyword| after_keyword(kind, keyword).is_some())
    };
    let (column, default, declared) = if let Some(values) = kind.strip_prefix('{') {
        let values = tokens(values).map_while(|token| match token {
            Token::Word(word) => Some(word.trim().to_string()),
            _ => None,
        });
        let values: Vec<String> = values.collect();
        let first = values.first()?.clone();
        let declared: FxHashSet<String> = values.into_iter().collect();
        (Column::text(name, Vec::new()), first, Some(declared))
    } else if is_any(&["string", "date"]) {
        (Column::text(name, Vec::new()), String::new(), None)
    } else if is_any(&["numeric", "real", "integer"]) {
        (Column::numeric(name), "0".to_string(), None)
    } else {
        return None;
    };
    Some(Attribute {
        takes_mark: (declared.as_ref())
            .map_or(column.levels.is_some(), |all| all.contains(QUOTED_MARK)),
        column,
        default,
        declared,
    })
}

impl Records for Rows<'_> {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        let mut record = StringRecord::new();
        for (number, line) in content(self.text).filter(|(number, _)| *number > self.data_line) {
            let tokens: Vec<Token> = tokens(line).collect();
            let values = match &tokens[..] {
                [values @ .., Token::Open, Token::Word(weight), Token::Close]
                    if !values.is_empty() =>
                {
                    if weight.parse() != Ok(1.0) {
                        self.weighted.set(self.weighted.get().or(Some(number)));
                    }
                    values
                }
                all => all,
            };
            record.clear();
            match values {
                [Token::Open, pairs @ .., Token::Close] => {
                    self.expand(pairs, number, &mut record)?
                }
                [Token::Open, ..] => fail!("arff-sparse-end", line = number),
                _ => record.extend(values.iter().map(|token| match token {
                    Token::Word(word) => word,
                    Token::Open => "{",
                    Token::Close => "}",
                })),
            }
            if record.as_slice().contains(QUOTED_MARK) {
                let takes_mark = |i: usize| self.attributes.get(i).is_some_and(|a| a.takes_mark);
                let cells = record.iter().enumerate().map(|(i, cell)| match cell {
                    QUOTED_MARK if !takes_mark(i) => "?",
                    _ => cell,
                });
                record = cells.collect();
            }
            if !visit(number, &record)? {
                break;
            }
        }
        Ok(())
    }
}

impl Rows<'_> {
    fn expand(&self, pairs: &[Token], line: usize, record: &mut StringRecord) -> Result<()> {
        let mut cells: Vec<&str> = self.attributes.iter().map(|own| &*own.default).collect();
        for pair in pairs.chunks(2) {
            let [Token::Word(index), Token::Word(value)] = pair else {
                fail!("arff-sparse-pairs", line)
            };
            match index.parse().ok().and_then(|i: usize| cells.get_mut(i)) {
                Some(cell) => *cell = value,
                None => fail!("arff-sparse-pairs", line),
            }
        }
        record.extend(cells);
        Ok(())
    }
}

/// Rows whose nominal values are checked against their declarations.
struct Declared<'a>(&'a dyn Records, &'a Rows<'a>);

impl Records for Declared<'_> {
    fn walk(&self, visit: &mut Visit) -> Result<()> {
        let Rows {
            attributes, reader, ..
        } = self.1;
        self.0.walk(&mut |line, record| {
            let cells = record.iter().filter(|_| record.len() == attributes.len());
            for (cell, attribute) in cells.map(str::trim).zip(*attributes) {
                if let Some(declared) = &attribute.declared
                    && !declared.contains(cell)
                    && reader.read(cell) != number::Cell::Missing
                {
                    let values = declared.iter().map(|own| own.trim_start_matches('\0'));
                    let hint = suggest(cell, std::collections::BTreeSet::from_iter(values));
                    let (word, name) = (text::excerpt(cell), &attribute.column.name);
                    fail!("arff-undeclared", line, word, name, hint);
                }
            }
            visit(line, record)
        })
    }
}
