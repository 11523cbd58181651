//! What a column's name and values suggest that it identifies. These only raise a suspicion, which
//! the rows must then bear out.

use rustc_hash::FxHashSet;

use crate::data::{Column, columns};

/// People and animals that are measured more than once.
const SUBJECTS: &str = "patient subject subj subjid usubjid participant donor individual person \
    volunteer respondent proband speaker writer animal mouse rat monkey pid ptid mrn \
    paciente sujeto participante donante individuo persona hablante ratón rata";
/// Other things that give several rows. Some may as well be predictors.
const UNITS: &str = "batch plate site hospital clinic centre center sample specimen slide lesion \
    session recording trial run family household litter cage user customer student device \
    lote placa centro muestra sesión familia usuario cliente alumno";
const ID_WORDS: &str = "id no nr num number code name key identifier número código nombre";
/// Labels or numbers are taken for codes if there are more than this many.
const FEW_CODES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Named {
    Subject,
    Unit,
    /// Such as `id` or `store_id`.
    Id,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

pub fn named(name: &str) -> Option<Named> {
    let mut words = columns::words(name);
    words.retain(|word| !is_among(ID_WORDS, word) && word != "de");
    let only = match &words[..] {
        [only] => Some(only.as_str()),
        _ => None,
    };
    // `patientid` is `patient id` too.
    let is_in = |list| {
        only.is_some_and(|word| {
            is_among(list, word) || (word.strip_suffix("id")).is_some_and(|w| is_among(list, w))
        })
    };
    match () {
        () if is_in(SUBJECTS) => Some(Named::Subject),
        () if is_in(UNITS) => Some(Named::Unit),
        () => columns::is_named_like_an_id(name).then_some(Named::Id),
    }
}

/// Whether its values are numbers, or labels with a number such as `P017`, and not words.
pub fn is_numbered(column: &Column) -> bool {
    let has_digit = |label: &String| label.bytes().any(|byte| byte.is_ascii_digit());
    column.levels.iter().flatten().all(has_digit)
}

/// Whether a feature's values look handed out and not measured: many numbered labels, the numbers
/// from 1 on, or long numbers of one length that are not rounded.
pub fn holds_codes(column: &Column, cells: impl Iterator<Item = f32>) -> bool {
    const MIN_DIGITS: u32 = 5;
    if let Some(labels) = &column.levels {
        return labels.len() > FEW_CODES && is_numbered(column);
    }
    let values = FxHashSet::from_iter(cells.filter(|cell| !cell.is_nan()).map(|cell| cell as u64));
    let (Some(&low), Some(&high)) = (values.iter().min(), values.iter().max()) else {
        return false;
    };
    let counts_up = low % 100 <= 1 && 10 * values.len() as u64 >= 9 * (high - low);
    let rounded = values.iter().filter(|&&value| value % 10 == 0).count();
    let are_long = low.checked_ilog10().is_some_and(|power| {
        power + 1 >= MIN_DIGITS && power == high.ilog10() && 2 * rounded < values.len()
    });
    values.len() > FEW_CODES && (counts_up || are_long)
}
