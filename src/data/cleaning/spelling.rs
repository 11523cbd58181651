//! One value typed in several ways, such as `Setosa`, `setosa` and `setosa.`.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::data::{Coding, Encoder, Table, is_named_like_an_id};
use crate::notice::{Code, Notice};
use crate::text;
use crate::words::message;

/// Shorter words differ by case on purpose: the genotypes `Aa` and `aa`, or `Co` and `CO`.
const MIN_LETTERS: usize = 3;
const SHORT_WORDS: [&str; 4] = ["no", "si", "sí", "ok"];

/// What is equal in two spellings of one value.
fn key(level: &str) -> String {
    let plain = match level.is_ascii() {
        true => level.to_string(),
        // Full-width letters become the plain ones.
        false => level.nfkc().collect(),
    };
    if !plain.contains(char::is_alphabetic) {
        return plain;
    }
    let words = Vec::from_iter(plain.trim_end_matches('.').split_whitespace());
    let bare = words.join(if plain.contains(char::is_numeric) {
        " "
    } else {
        ""
    });
    let lower = bare.to_lowercase();
    let letters = FxHashSet::from_iter(lower.chars().filter(|c| c.is_alphabetic()));
    let is_word = letters.len() >= MIN_LETTERS || SHORT_WORDS.contains(&lower.as_str());
    let has_usual_case = |word: &str| {
        !word.chars().skip(1).any(char::is_uppercase) || !word.contains(char::is_lowercase)
    };
    match is_word
        && plain
            .split(|c: char| !c.is_alphabetic())
            .all(has_usual_case)
    {
        true => lower,
        false => bare,
    }
}

/// Gives each value of a text column the spelling that is commonest in the first `rows` rows. The
/// levels then repeat until [`Table::make_text`] joins them.
pub fn merge(table: &mut Table, column: usize, rows: usize) -> Option<Notice> {
    let levels = table.columns[column].levels.as_deref()?;
    let keys = Vec::from_iter(levels.iter().map(|level| key(level)));
    if FxHashSet::from_iter(&keys).len() == keys.len() {
        return None;
    }
    let mut counts = vec![0usize; levels.len()];
    let cells = table.column(column);
    (cells.iter().take(rows).filter(|cell| !cell.is_nan())).for_each(|&c| counts[c as usize] += 1);
    let mut order = Vec::from_iter(0..levels.len());
    order.sort_by_key(|&level| (Reverse(counts[level]), &levels[level]));
    let (mut commonest, mut example) = (FxHashMap::default(), None);
    let mut respelled = levels.to_vec();
    for level in order {
        let (own, usual) = (
            &levels[level],
            commonest.entry(&keys[level]).or_insert(level),
        );
        let usual = &levels[*usual];
        if text::label_key(own, false) != text::label_key(usual, false) {
            example.get_or_insert((text::excerpt(own), text::excerpt(usual)));
            respelled[level].clone_from(usual);
        }
    }
    let (level, twin) = example?;
    let column = &mut table.columns[column];
    column.levels = Some(respelled);
    let message = message!("spellings-merged", name = column.name, level, twin);
    Some(Notice::new(Code::Spelling, message).about(&column.name))
}

impl Encoder {
    /// Gives a new file's categories and labels the spellings that training had.
    pub(in crate::data) fn respell(&self, table: &mut Table) {
        let features = self.features.iter().filter_map(|own| match &own.coding {
            Coding::Text { levels } => Some((&own.name, levels)),
            Coding::Number { .. } => None,
        });
        let index = table.index();
        let found = (features.chain([(&self.target, &self.classes)]))
            .filter(|(name, _)| !is_named_like_an_id(name))
            .filter_map(|(name, known)| Some((index.get(name)?, known)));
        for (column, known) in Vec::from_iter(found) {
            let by_key = FxHashMap::from_iter(known.iter().map(|own| (key(own), own)));
            for level in table.columns[column].levels.iter_mut().flatten() {
                if let Some(twin) = by_key.get(&key(level)) {
                    level.clone_from(twin);
                }
            }
        }
    }
}
