//! Rows that sum up the others, such as a spreadsheet's `Total`. A film or a firm can have such a
//! name too, so the numbers must add up, unless the row closes the table.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::data::Table;
use crate::notice::{Code, Notice};
use crate::words::{counted, message, names};

const SUMS: [&str; 12] = [
    "total", "totals", "totales", "totale", "subtotal", "sum", "suma", "summe", "somme", "soma",
    "gesamt", "totaal",
];
const MEANS: [&str; 6] = [
    "mean",
    "average",
    "avg",
    "promedio",
    "moyenne",
    "mittelwert",
];
/// These are ordinary words as well, so they need numbers that fit wherever they stand.
const VAGUE: [&str; 5] = ["all", "overall", "media", "todos", "todas"];
/// These count only below a sum or a mean.
const OTHER_STATISTICS: [&str; 22] = [
    "median", "mediana", "mode", "moda", "min", "minimum", "mínimo", "max", "maximum", "máximo",
    "sd", "std", "stdev", "stddev", "se", "sem", "var", "variance", "varianza", "count", "n", "de",
];
/// Words that leave `Grand total` or `Total general` a bare name of a sum.
const QUALIFIERS: [&str; 6] = ["grand", "gran", "general", "sub", "overall", "dev"];
/// A row's name is in one of the first columns that hold words.
const NAME_COLUMNS: usize = 3;
const COLUMNS_CHECKED: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A sum or a mean, and nothing else.
    Bare,
    Vague,
    /// A sum among other words, as in `North total`, or a last row that dwarfs the others.
    Sum,
    Other,
}

struct Candidate {
    name: String,
    kind: Kind,
    rows: Vec<usize>,
}

/// The rows that sum up others, in order, and the notice that they are skipped.
pub fn find(table: &Table) -> Option<(Vec<usize>, Notice)> {
    let numeric = (0..table.columns.len()).filter(|&i| table.columns[i].levels.is_none());
    let numeric = Vec::from_iter(numeric.take(COLUMNS_CHECKED));
    let mut candidates = named_rows(table);
    candidates.extend(large_last_row(table, &numeric));
    let (others, candidates): (Vec<_>, Vec<_>) =
        (candidates.iter()).partition(|own| own.kind == Kind::Other);
    if candidates.is_empty() || numeric.is_empty() {
        return None;
    }
    let mut listed = Vec::from_iter(candidates.iter().flat_map(|own| own.rows.clone()));
    listed.sort_unstable();
    listed.dedup();
    let is_listed = |row: &usize| {
        listed.binary_search(row).is_ok() || others.iter().any(|own| own.rows == [*row])
    };
    let end = (0..table.rows()).rfind(|row| !is_listed(row) && is_filled(table, *row))? + 1;
    let sums = Sums::of(table, &numeric, &listed, end);

    let mut found = BTreeMap::new();
    for Candidate { name, kind, rows } in candidates {
        let fitting = rows.iter().filter(|&&row| sums.explain(row, *kind)).count();
        let closes_table = *kind == Kind::Bare && rows[0] >= end;
        if closes_table || 4 * fitting >= 3 * rows.len() {
            rows.iter()
                .for_each(|&row| _ = found.entry(row).or_insert(name));
        }
    }
    if found.is_empty() {
        return None;
    }
    let first_below = found
        .range(end..)
        .next()
        .map_or(usize::MAX, |(row, _)| *row);
    for own in others.iter().filter(|own| own.rows[0] > first_below) {
        found.entry(own.rows[0]).or_insert(&own.name);
    }
    let mut spelled = Vec::from_iter(found.values().filter(|name| !name.is_empty()));
    spelled.dedup();
    let rows = counted("rows", found.len());
    let message = match spelled.is_empty() {
        true => message!("last-row-skipped"),
        false => message!("totals-skipped", rows, names = names(spelled)),
    };
    let notice = Notice::new(Code::Skipped, message);
    Some((found.into_keys().collect(), notice))
}

fn is_filled(table: &Table, row: usize) -> bool {
    table.row(row).iter().any(|cell| !cell.is_nan())
}

fn kind_of(name: &str) -> Option<Kind> {
    let words = || (name.split(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty());
    let is_among = |list: &[&str], word: &str| list.iter().any(|w| w.eq_ignore_ascii_case(word));
    let mut plain = words().filter(|word| !is_among(&QUALIFIERS, word));
    match (plain.next().or(words().next())?, plain.next()) {
        (word, None) if is_among(&SUMS, word) || is_among(&MEANS, word) => Some(Kind::Bare),
        (word, None) if is_among(&VAGUE, word) => Some(Kind::Vague),
        (word, None) => is_among(&OTHER_STATISTICS, word).then_some(Kind::Other),
        _ => (words().any(|word| is_among(&SUMS, word))).then_some(Kind::Sum),
    }
}

fn named_rows(table: &Table) -> Vec<Candidate> {
    let worded = (table.columns.iter().enumerate())
        .filter(|(_, column)| column.levels.is_some() || column.stray.is_some());
    let mut candidates = Vec::new();
    for (i, column) in worded.take(NAME_COLUMNS) {
        let candidate = |name: &String| {
            Some(Candidate {
                kind: kind_of(name)?,
                name: name.clone(),
                rows: Vec::new(),
            })
        };
        // Among numbers, a word has left a gap.
        let mut by_cell: BTreeMap<u32, Candidate> = match (&column.levels, &column.stray) {
            (Some(levels), _) => (levels.iter().enumerate())
                .filter_map(|(code, level)| Some(((code as f32).to_bits(), candidate(level)?)))
                .collect(),
            (None, stray) => (stray.iter())
                .filter_map(|stray| Some((f32::NAN.to_bits(), candidate(&stray.word)?)))
                .collect(),
        };
        if by_cell.is_empty() {
            continue;
        }
        for (row, cell) in table.column(i).iter().enumerate() {
            if let Some(own) = by_cell.get_mut(&cell.to_bits()) {
                own.rows.extend(is_filled(table, row).then_some(row));
            }
        }
        // The last column usually holds classes, and `average` may be one.
        let is_class =
            |own: &Candidate| i > 0 && i + 1 == table.columns.len() && own.kind != Kind::Sum;
        candidates.extend(by_cell.into_values().filter(|own| {
            let most = if own.kind == Kind::Other {
                1
            } else {
                table.rows() / 2
            };
            (1..=most).contains(&own.rows.len()) && !is_class(own)
        }));
    }
    candidates
}

/// A last row of sums may have no name, or one in any language.
fn large_last_row(table: &Table, numeric: &[usize]) -> Option<Candidate> {
    let last = (0..table.rows()).rfind(|&row| is_filled(table, row))?;
    let is_large = |&&i: &&usize| {
        let half = table.cell(last, i).abs() / 2.0;
        half > 0.0 && !(0..last).any(|row| table.cell(row, i).abs() >= half)
    };
    (last > 2 && numeric.iter().filter(is_large).count() >= 2).then(|| Candidate {
        name: match table.columns[0].levels {
            Some(_) => table.show(last, 0),
            None => String::new(),
        },
        kind: Kind::Sum,
        rows: vec![last],
    })
}

/// The numbers of the ordinary rows, in the blocks between the candidates.
struct Sums<'a> {
    table: &'a Table,
    numeric: &'a [usize],
    listed: &'a [usize],
    /// Before each candidate, and at the end: each column's sum and count so far.
    running: Vec<Vec<(f64, usize)>>,
}

impl<'a> Sums<'a> {
    /// From the row `end` on, no row is ordinary.
    fn of(table: &'a Table, numeric: &'a [usize], listed: &'a [usize], end: usize) -> Self {
        let mut so_far = vec![(0.0, 0); numeric.len()];
        let (mut running, mut next) = (vec![so_far.clone()], 0);
        for stop in listed.iter().copied().chain([end]) {
            for row in next..stop.min(end) {
                for ((sum, count), &i) in so_far.iter_mut().zip(numeric) {
                    let cell = table.cell(row, i);
                    if !cell.is_nan() {
                        (*sum, *count) = (*sum + f64::from(cell), *count + 1);
                    }
                }
            }
            running.push(so_far.clone());
            next = stop + 1;
        }
        Self {
            table,
            numeric,
            listed,
            running,
        }
    }

    /// Whether the row sums up all rows, the block above it or the block below it.
    fn explain(&self, row: usize, kind: Kind) -> bool {
        let place = self.listed.partition_point(|&own| own < row);
        let all = 0..self.running.len() - 1;
        let blocks = [all, place..place + 1, place + 1..place + 2];
        blocks.into_iter().any(|block| self.fits(row, kind, block))
    }

    fn fits(&self, row: usize, kind: Kind, block: Range<usize>) -> bool {
        let ends = self.running[block.start]
            .iter()
            .zip(&self.running[block.end]);
        let (mut filled, mut fitting, mut most_rows) = (0, 0, 0);
        for (&i, (before, after)) in self.numeric.iter().zip(ends) {
            let (cell, sum, count) = (
                self.table.cell(row, i),
                after.0 - before.0,
                after.1 - before.1,
            );
            // A 0 is the sum of too many things to be evidence.
            if cell.abs() > 0.0 {
                let is_mean = kind != Kind::Sum && rounds_to(sum / count as f64, cell);
                filled += 1;
                fitting += usize::from(count > 0 && (rounds_to(sum, cell) || is_mean));
                most_rows = most_rows.max(count);
            }
        }
        let needs_all = most_rows < 2 || kind == Kind::Vague;
        fitting > 0 && fitting * if needs_all { 1 } else { 2 } >= filled
    }
}

/// To as many decimals as `shown` has, with some slack for the rounding of the terms.
fn rounds_to(exact: f64, shown: f32) -> bool {
    let spelled = shown.to_string();
    let decimals = spelled
        .split_once('.')
        .map_or(0, |(_, digits)| digits.len());
    let slack = 0.5 * 0.1f64.powi(decimals as i32) + 1e-3 * exact.abs();
    (exact - f64::from(shown)).abs() <= slack
}
