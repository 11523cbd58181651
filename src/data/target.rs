//! The column to predict when the experiment names none.

use super::{Column, DataSpec, Origin, Table, columns};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::message;

/// Names that mean the target wherever the column stands, likeliest first.
const SURE_NAMES: [&str; 6] = [
    "target",
    "label",
    "labels",
    "objetivo",
    "etiqueta",
    "class label",
];
/// These also name a passenger's class or a coordinate.
const LIKELY_NAMES: [&str; 4] = ["class", "classes", "clase", "y"];
/// A last column with one of these in its name is where the target was put on purpose.
const OUTCOME_WORDS: [&str; 20] = [
    "outcome",
    "output",
    "result",
    "response",
    "diagnosis",
    "species",
    "survived",
    "passed",
    "price",
    "score",
    "grade",
    "quality",
    "resultado",
    "respuesta",
    "diagnóstico",
    "diagnostico",
    "especie",
    "precio",
    "nota",
    "salida",
];

/// A column that is named as the target, if that is not the last of `free`, and a notice.
pub fn by_name(table: &Table, free: &[usize]) -> Option<(usize, Notice)> {
    let (&last, others) = free.split_last()?;
    let name = |i: usize| table.columns[i].name.as_str();
    let is_series = others
        .last()
        .is_some_and(|&i| is_numbered_like(name(i), name(last)));
    let is_meant = |word: &String| {
        (SURE_NAMES.iter().chain(&LIKELY_NAMES).chain(&OUTCOME_WORDS)).any(|own| own == word)
    };
    // `Y2` after `Y1`, or `target_2` after `target_1`, is a target still.
    if columns::words(name(last).trim_end_matches(char::is_numeric))
        .iter()
        .any(is_meant)
        && !(is_series && others.len() > 10)
    {
        return None;
    }
    let is_usable = |&i: &usize| {
        let levels = table.columns[i].levels.as_ref().map(Vec::len);
        levels.is_none_or(|count| (2..=limits::CLASSES.most).contains(&count))
            && columns::is_id(table, i).is_none()
            && !is_paired(&table.columns, i)
            && varies(table, i)
    };
    let named = |wanted: &&str| {
        let is_spelled = |name: &str| {
            let letters = name
                .chars()
                .map(|c| if "_-.".contains(c) { ' ' } else { c });
            name.len() == wanted.len() && letters.flat_map(char::to_lowercase).eq(wanted.chars())
        };
        (others.iter().copied().filter(|&i| is_spelled(name(i)))).find(is_usable)
    };
    let is_first =
        |i: usize| (free.iter().take_while(|&&own| own < i)).all(|&own| is_name(table, own));
    let is_convincing = |&i: &usize| is_series || is_first(i) || !holds_classes(table, last);
    let target = (SURE_NAMES.iter().find_map(named))
        .or_else(|| LIKELY_NAMES.iter().filter_map(named).find(is_convincing))?;
    let message = message!("target-by-name", name = name(target), last = name(last));
    Some((
        target,
        Notice::new(Code::Layout, message).about(name(target)),
    ))
}

/// For data that is said to have no labels, the column that looks like one all the same.
pub fn likely_label(table: &Table, spec: &DataSpec) -> Option<usize> {
    let all = Vec::from_iter(0..table.columns.len());
    let last = table.columns.last()?;
    let is_meant = |word: &String| {
        (SURE_NAMES
            .iter()
            .chain(&LIKELY_NAMES[..3])
            .chain(&OUTCOME_WORDS))
        .any(|own| own == word)
    };
    let is_label = last.levels.is_some()
        || spec.labels.is_some()
        || (table.origin != Origin::Generator && super::builtin::find(&spec.source).is_some())
        || columns::words(&last.name).iter().any(is_meant);
    let named = by_name(table, &all).map(|(column, _)| column);
    named
        .filter(|&i| !table.columns[i].name.eq_ignore_ascii_case("y"))
        .or(is_label.then_some(all.len() - 1))
}

fn is_name(table: &Table, column: usize) -> bool {
    columns::is_id(table, column).is_some()
        || columns::is_named_like_an_id(&table.columns[column].name)
}

/// Such as `pixel34` and `pixel35`.
fn is_numbered_like(a: &str, b: &str) -> bool {
    a.contains(char::is_numeric)
        && a.replace(char::is_numeric, "") == b.replace(char::is_numeric, "")
}

/// The `y` of `x, y, z`, or the `target` of a graph's `source, target`.
fn is_paired(columns: &[Column], i: usize) -> bool {
    let is_called = |at: Option<usize>, name: &str| {
        (at.and_then(|at| columns.get(at))).is_some_and(|own| own.name.eq_ignore_ascii_case(name))
    };
    let (before, own, after) = (i.checked_sub(1), Some(i), Some(i + 1));
    let starts_a_pair = is_called(after, "x") && i + 2 < columns.len();
    (is_called(own, "y") && (is_called(before, "x") || is_called(after, "z") || starts_a_pair))
        || (is_called(own, "target") && is_called(before, "source"))
}

fn varies(table: &Table, column: usize) -> bool {
    let cells = table.column(column);
    let mut filled = cells.iter().filter(|cell| !cell.is_nan());
    filled
        .next()
        .is_some_and(|first| filled.any(|cell| cell != first))
}

/// Text or zeros and ones.
fn holds_classes(table: &Table, column: usize) -> bool {
    table.columns[column].levels.is_some()
        || (table.column(column).iter()).all(|cell| cell.is_nan() || [0.0, 1.0].contains(cell))
}

/// Whether the name says that the column is another form of the target, as `species_code` is.
pub fn is_named_after(name: &str, target: &str) -> bool {
    let target = columns::words(target);
    columns::words(name).iter().any(|word| {
        (word.len() > 2 && target.contains(word))
            || SURE_NAMES
                .iter()
                .chain(&LIKELY_NAMES)
                .any(|own| own == word)
    })
}
