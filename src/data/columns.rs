//! What a column seems to be, judged by its name and cells.

use std::collections::HashMap;

use super::{MOST_LEVELS, Table};
use crate::text::{self, count};

/// Fewer rows than this cannot show that a column is an id.
const ROWS_TO_JUDGE: usize = 10;

fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|w| !w.is_empty())
        .map(String::from)
        .collect()
}

/// `id`, `patient_id`, `SampleID` and the like. Such a column is read as text, digit for digit.
pub fn is_named_like_an_id(name: &str) -> bool {
    name.to_lowercase().trim_end().ends_with("id")
        && words(name).last().is_some_and(|word| word == "id")
}

/// Why a column only names its rows, if it does.
pub fn is_id(table: &Table, index: usize) -> Option<&'static str> {
    let (column, cells) = (&table.columns[index], table.column(index));
    if column.names_rows {
        return Some("holds row names");
    }
    if column.name.eq_ignore_ascii_case("id") {
        return Some("is an id");
    }
    if table.rows() < ROWS_TO_JUDGE || table.image.is_some() {
        return None;
    }
    match &column.levels {
        Some(levels) => {
            let filled = cells.iter().filter(|cell| !cell.is_nan()).count();
            (filled >= ROWS_TO_JUDGE && levels.len() == filled)
                .then_some("is different in every row")
        }
        None => {
            let counts = cells
                .iter()
                .enumerate()
                .all(|(row, &cell)| cell == cells[0] + row as f32);
            (counts && (cells[0] == 0.0 || cells[0] == 1.0)).then_some("counts the rows")
        }
    }
}

/// What a user should know about a feature that is kept.
pub fn feature_warnings(table: &Table, index: usize, has_group: bool) -> Vec<String> {
    const GROUP_WORDS: [&str; 8] = [
        "patient",
        "subject",
        "donor",
        "batch",
        "participant",
        "plate",
        "animal",
        "individual",
    ];
    let column = &table.columns[index];
    let name = &column.name;
    let mut warnings = Vec::new();
    let name_words = words(name);
    let is_group_word = |word: &String| GROUP_WORDS.contains(&word.as_str());
    let named_like_a_group = match &name_words[..] {
        [only] => is_group_word(only),
        [first, last] if is_group_word(first) => {
            ["no", "nr", "number", "code", "name", "id"].contains(&last.as_str())
        }
        _ => is_named_like_an_id(name),
    };
    let levels = column.levels.as_deref().unwrap_or_default();
    let many_small_levels = levels.len() > 20 && levels.len() * 10 >= table.rows();
    if !has_group && (named_like_a_group || many_small_levels) {
        warnings.push(format!(
            "`{name}` looks like a patient or batch id. If its rows belong together, set \
             `evaluation.group: {name}`, or the scores will be too good"
        ));
    }
    if levels.len() > MOST_LEVELS {
        warnings.push(format!(
            "`{name}` has {} different values; only the {MOST_LEVELS} most common get an input each",
            count(levels.len())
        ));
    }
    if levels.len() > 5 && levels.iter().all(|level| is_number_with_unit(level)) {
        warnings.push(format!(
            "`{name}` is read as text, because cells such as `{}` are not plain numbers; remove \
             the unit to use it as a number",
            text::excerpt(&levels[0])
        ));
    }
    warnings.extend(case_warning(name, levels));
    warnings
}

fn is_number_with_unit(cell: &str) -> bool {
    let bare = cell
        .trim_start_matches(['$', '€', '£', '¥'])
        .trim_end_matches(|c: char| !c.is_ascii_digit());
    bare.len() < cell.len() && bare.trim().replace(',', "").parse::<f64>().is_ok()
}

pub fn case_warning(name: &str, levels: &[String]) -> Option<String> {
    let mut first_spelling = HashMap::new();
    levels.iter().find_map(|level| {
        let twin = first_spelling.insert(level.to_lowercase(), level)?;
        Some(format!(
            "`{name}` has values that differ only by letter case, such as `{twin}` and `{level}`. \
             They are kept apart; `ignore_case: true` merges them"
        ))
    })
}
