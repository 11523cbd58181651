//! What one column's cells turn out to be, and the type that follows from it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::number::{self, Cell, CellReader};
use crate::text;

/// Words among numbers are codes, not slips, if more than this many of them differ...
const MANY_WORDS: usize = 20;
/// ...or at least this many, and they fill one cell in `COMMON` or more.
const SEVERAL_WORDS: usize = 5;
const COMMON: usize = 10;
const MAX_MISSING_WORDS: usize = 4;

#[derive(Default)]
pub struct ColumnCounts {
    pub codes: FxHashMap<String, f32>,
    pub numbers: usize,
    pub words: usize,
    /// How many words, from the first on, are numbers that are too large or have another decimal mark.
    unfit_numbers: usize,
    /// The first few that differ. A column that is read as text has its `codes` instead.
    stray_words: FxHashSet<String>,
    pub first_word: Option<(usize, String)>,
    pub missing_words: Vec<String>,
}

impl ColumnCounts {
    /// Counts a trimmed cell, and gives its number or the code of its word.
    #[inline]
    pub fn add(&mut self, cell: &str, line: usize, is_text: bool, reader: &CellReader) -> f32 {
        match reader.read(cell) {
            Cell::Number(number) => {
                self.numbers += 1;
                if is_text { self.code(cell) } else { number }
            }
            Cell::Missing => self.add_missing(cell, is_text, reader),
            Cell::Word => self.add_word(cell, line, is_text),
        }
    }

    /// A word under `not_missing` is a value among words, and still a gap among numbers.
    fn add_missing(&mut self, cell: &str, is_text: bool, reader: &CellReader) -> f32 {
        match (is_text, reader.keeps(cell)) {
            (true, true) => return self.code(cell),
            (false, false) => return f32::NAN,
            _ => {}
        }
        let known = &mut self.missing_words;
        if known.len() < MAX_MISSING_WORDS
            && !known.iter().any(|word| word == cell)
            && reader.is_usually_missing(cell)
        {
            known.push(cell.to_string());
        }
        f32::NAN
    }

    fn add_word(&mut self, cell: &str, line: usize, is_text: bool) -> f32 {
        if self.unfit_numbers == self.words && is_unfit_number(cell) {
            self.unfit_numbers += 1;
        }
        self.words += 1;
        self.first_word
            .get_or_insert_with(|| (line, text::excerpt(cell)));
        if is_text {
            return self.code(cell);
        }
        if self.stray_words.len() <= MANY_WORDS && may_be_a_code(cell) {
            self.stray_words.insert(cell.to_string());
        }
        f32::NAN
    }

    fn code(&mut self, level: &str) -> f32 {
        let next = self.codes.len() as f32;
        self.codes.get(level).copied().unwrap_or_else(|| {
            self.codes.insert(level.to_string(), next);
            next
        })
    }

    /// At least half of the cells are words, or many different ones are. Fewer words are strays.
    pub fn is_text(&self) -> bool {
        let has_codes = || {
            let coded = self.codes.keys().filter(|level| may_be_a_code(level));
            let different = self.stray_words.len() + coded.take(MANY_WORDS + 1).count();
            different > MANY_WORDS
                || (different >= SEVERAL_WORDS && COMMON * self.words >= self.words + self.numbers)
        };
        self.words > self.unfit_numbers && (self.words >= self.numbers || has_codes())
    }

    /// A word such as `n.d.` among many different numbers is a stray, however often it comes.
    pub fn is_one_word_among_numbers(&self) -> bool {
        let words = self.codes.keys().filter(|level| !number::is_number(level));
        self.codes.len() > 2 * MANY_WORDS && words.take(2).count() == 1
    }
}

/// A number between signs, such as `<0.5`, `(3)` or `1.2*`, is a measurement to be mended instead.
fn may_be_a_code(word: &str) -> bool {
    !is_unfit_number(word.trim_matches(|c: char| !c.is_alphanumeric()))
}

fn is_unfit_number(cell: &str) -> bool {
    number::is_number(cell) || number::is_too_large(cell)
}
