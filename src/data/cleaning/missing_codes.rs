//! Numbers such as -999, which an instrument or a survey writes where it has no value.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::data::{DataSpec, Dataset, Origin, Table};
use crate::notice::{Code, Notice};
use crate::words::{message, names};

/// A round number such as -100 may be a level of a design, unless the other values are this varied.
const VARIED: usize = 10;
/// This many cells of one odd value are no coincidence.
const SEVERAL: usize = 3;
/// Among more columns than this, some column's largest count is 999 by chance.
const WIDE: usize = 100;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MissingCode {
    value: f32,
    /// The columns in which it means a missing cell, whether or not it has occurred there.
    columns: Vec<String>,
}

/// A value that looks like a code, and the columns that hold it.
pub struct Suspect {
    value: f32,
    pub columns: Vec<usize>,
    /// Otherwise it could as well be a measurement, such as an upper limit.
    is_certain: bool,
}

impl MissingCode {
    pub fn blank(&self, table: &mut Table) {
        let index = table.index();
        let found = self.columns.iter().filter_map(|name| index.get(name));
        let numeric = Vec::from_iter(found.filter(|&i| table.columns[i].levels.is_none()));
        let mut holds_it = vec![false; table.columns.len()];
        for row in 0..table.rows() {
            table.visit_row(row, |i, cell| holds_it[i] |= cell == self.value);
        }
        for i in numeric.into_iter().filter(|&i| holds_it[i]) {
            table.change_column(i, |cell| if cell == self.value { f32::NAN } else { cell });
        }
    }
}

impl Suspect {
    /// For a code that is still among the numbers.
    pub fn warning(&self, data: &Dataset) -> Notice {
        let names = names(self.columns.iter().map(|&column| data.name(column)));
        let message = message!("missing-code", value = self.value.to_string(), names);
        Notice::new(Code::MissingCode, message)
            .about(data.name(self.columns[0]))
            .undermining()
    }
}

/// Makes missing cells of the codes that are certain. Returns them, and the suspects that are left.
pub fn blank(data: &mut Dataset, spec: &DataSpec) -> (Vec<MissingCode>, Vec<Suspect>) {
    let ranges = ranges(data, spec);
    let (certain, left): (Vec<Suspect>, _) = (suspects(data, spec, &ranges).into_iter())
        .partition(|suspect| suspect.is_certain && !spec.literal);
    let mut codes = Vec::new();
    for Suspect { value, columns, .. } in certain {
        let name = |&i: &usize| data.name(i).to_string();
        let held = Vec::from_iter(columns.iter().map(name));
        let message = message!(
            "code-read-as-missing",
            value = value.to_string(),
            names = names(&held)
        );
        // New rows may have their gaps in other columns.
        let is_clear = |range: &Range| !range.holds(value) && range.is_far_from(value, 2.0);
        let others = (ranges.iter())
            .filter(|(_, range)| is_conspicuous(value) && is_clear(range))
            .map(|(i, _)| name(i));
        let code = MissingCode {
            value,
            columns: held.iter().cloned().chain(others).collect(),
        };
        code.blank(&mut data.table);
        (data.notices).push(Notice::new(Code::MissingCode, message).about(&held[0]));
        codes.push(code);
    }
    (codes, left)
}

/// The suspects among all rows, those of a test file too.
pub fn find(data: &Dataset, spec: &DataSpec) -> Vec<Suspect> {
    suspects(data, spec, &ranges(data, spec))
}

#[derive(Clone, Copy)]
struct Range {
    low: f32,
    high: f32,
}

impl Range {
    const EMPTY: Self = Self {
        low: f32::MAX,
        high: f32::MIN,
    };

    #[inline]
    fn add(&mut self, cell: f32) {
        // NaN fails both comparisons.
        self.low = if cell < self.low { cell } else { self.low };
        self.high = if cell > self.high { cell } else { self.high };
    }

    fn holds(self, value: f32) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The value is more than this many widths of the range away, or is the only negative one.
    fn is_far_from(self, value: f32, widths: f32) -> bool {
        let gap = (self.low - value).max(value - self.high);
        gap > widths * (self.high - self.low) || (value < 0.0 && self.low >= 0.0)
    }
}

/// The range of each used column of numbers. Pixels, counts and generated data have no codes.
fn ranges(data: &Dataset, spec: &DataSpec) -> Vec<(usize, Range)> {
    let table = &data.table;
    let mut numeric = match table.image.is_some() || spec.shape.is_some() {
        true => vec![data.target],
        false => Vec::from_iter(data.features.iter().copied().chain([data.target])),
    };
    numeric.retain(|&i| table.columns[i].levels.is_none());
    if !spec.categorical.is_empty() {
        let index = table.index();
        let listed = FxHashSet::from_iter(spec.categorical.iter().flat_map(|n| index.position(n)));
        numeric.retain(|i| !listed.contains(i));
    }
    let are_counts = table.is_sparse() || table.origin == Origin::Cells;
    if table.origin == Origin::Generator || (are_counts && table.first_negative(&numeric).is_none())
    {
        return Vec::new();
    }
    let mut all = vec![Range::EMPTY; table.columns.len()];
    for row in 0..table.rows() {
        match (&numeric[..], table.is_sparse()) {
            (&[only], _) => all[only].add(table.cell(row, only)),
            (_, true) => table.visit_row(row, |i, cell| all[i].add(cell)),
            _ => (all.iter_mut().zip(&*table.row(row))).for_each(|(range, &cell)| range.add(cell)),
        }
    }
    numeric.into_iter().map(|i| (i, all[i])).collect()
}

fn suspects(data: &Dataset, spec: &DataSpec, ranges: &[(usize, Range)]) -> Vec<Suspect> {
    let kept =
        Vec::from_iter((spec.not_missing.iter()).flat_map(|word| word.trim().parse::<f32>()));
    let ends_in_code = |range: &Range| [range.low, range.high].into_iter().any(may_be_a_code);
    let columns = Vec::from_iter(
        (ranges.iter().filter(|(_, range)| ends_in_code(range)))
            .map(|&(i, _)| (i, Values::of(data, i, &kept))),
    );
    let is_wide = ranges.len() > WIDE;
    // A code that is certain in one column needs less evidence in the others.
    let mut known = Vec::from_iter(
        (columns.iter().flat_map(|(_, own)| own.codes(is_wide, &[])))
            .filter_map(|(value, is_certain)| is_certain.then_some(value)),
    );
    known.sort_by(f32::total_cmp);
    known.dedup();
    let mut suspects: Vec<Suspect> = Vec::new();
    for (column, values) in &columns {
        for (value, is_certain) in values.codes(is_wide, &known) {
            let is_same = |own: &&mut Suspect| (own.value, own.is_certain) == (value, is_certain);
            match suspects.iter_mut().find(is_same) {
                Some(suspect) => suspect.columns.push(*column),
                None => suspects.push(Suspect {
                    value,
                    columns: vec![*column],
                    is_certain,
                }),
            }
        }
    }
    suspects
}

/// One column's numbers, divided into those that are spelled like codes and the ordinary ones.
struct Values {
    /// Each with its number of cells, from the nearest to 0 to the furthest.
    odd: Vec<(f32, usize)>,
    ordinary: Range,
    /// Enough of the ordinary values to tell whether they are varied.
    distinct: Vec<f32>,
    is_target: bool,
}

impl Values {
    fn of(data: &Dataset, column: usize, kept: &[f32]) -> Self {
        let mut values = Self {
            odd: Vec::new(),
            ordinary: Range::EMPTY,
            distinct: Vec::new(),
            is_target: column == data.target,
        };
        for &cell in data.table.column(column).iter().filter(|c| !c.is_nan()) {
            if !may_be_a_code(cell) || kept.contains(&cell) {
                values.ordinary.add(cell);
                if values.distinct.len() < 2 * VARIED && !values.distinct.contains(&cell) {
                    values.distinct.push(cell);
                }
            } else if let Some((_, times)) = values.odd.iter_mut().find(|(own, _)| *own == cell) {
                *times += 1;
            } else {
                values.odd.push((cell, 1));
            }
        }
        values.odd.sort_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
        values
    }

    /// The values that stand apart and were written on purpose, each with whether that is certain.
    fn codes(&self, is_wide: bool, known: &[f32]) -> Vec<(f32, bool)> {
        // In a list of prices, 999 is one more price.
        let ends_in_nine = |value: &&f32| value.to_string().ends_with('9');
        let are_prices =
            2 * self.distinct.iter().filter(ends_in_nine).count() > self.distinct.len();
        if self.distinct.len() < 2 {
            return Vec::new();
        }
        let is_varied = self.distinct.len() >= VARIED;
        let (mut rest, mut apart) = (self.ordinary, Vec::new());
        for &(value, times) in &self.odd {
            // No measurement hits exactly -999 time after time, however near the others come.
            let is_blatant = value <= -999.0
                && is_all_nines(value)
                && (known.contains(&value) || (is_varied && times >= SEVERAL));
            match !rest.holds(value) && (is_blatant || rest.is_far_from(value, 1.0)) {
                true => apart.push((value, times)),
                false => rest.add(value),
            }
        }
        let is_deliberate = |&(value, times): &(f32, usize)| match is_all_nines(value) {
            _ if value > 0.0 && are_prices => false,
            _ if known.contains(&value) && !is_wide => true,
            // A target with few values holds classes, and 99 may be one of them.
            true if value > 0.0 && value < 999.0 => {
                times >= SEVERAL && (is_varied || !self.is_target)
            }
            true if value > 0.0 => times >= SEVERAL || !is_wide,
            true => times >= SEVERAL || value <= -99.0 || known.contains(&value),
            false => is_round_and_negative(value) && is_varied && times >= 2,
        };
        // Surveys put 98 beside 99, and -8 beside -9.
        let is_code = |value: f32| {
            let mut deliberate = apart.iter().filter(|own| is_deliberate(own));
            deliberate.any(|(own, _)| *own == value || (0.5..=2.0).contains(&(own / value)))
        };
        let is_certain = |value: f32| match is_round_and_negative(value) && !is_companion(value) {
            // A loss of 100 per cent, or of a whole stake, is round too.
            true => value < -100.0 && (!self.is_target || known.contains(&value)),
            // A large value within two widths of the others may be the end of a long tail.
            false => value < 0.0 || rest.is_far_from(value, 2.0),
        };
        (apart.iter().filter(|(value, _)| is_code(*value)))
            .map(|&(value, _)| (value, is_certain(value)))
            .collect()
    }
}

/// A code that would mean the same in any column.
fn is_conspicuous(value: f32) -> bool {
    is_all_nines(value) && (value <= -99.0 || value >= 999.0)
}

/// The digits of a number with at most two decimals and seven digits, the last digit first.
fn digits(value: f32) -> Option<impl Iterator<Item = u32> + Clone> {
    let scaled = |scale: f32| {
        let whole = (value.abs() * scale).round();
        (whole < 1e7 && whole / scale == value.abs()).then_some(whole as u32)
    };
    let whole = [1.0, 10.0, 100.0].into_iter().find_map(scaled)?;
    let prefixes = std::iter::successors(Some(whole), |&rest| (rest >= 10).then_some(rest / 10));
    Some(prefixes.map(|rest| rest % 10))
}

/// -9, 99, -999.9 and so on. An `f32` rounds more than seven nines up to a power of ten.
fn is_all_nines(value: f32) -> bool {
    (value <= -9.0 || value >= 99.0)
        && (digits(value).is_some_and(|mut digits| digits.all(|digit| digit == 9))
            || [-1e8, -1e9, -1e10].contains(&value))
}

/// -200, -1000 and -888, and the lowest number of 16 bits.
fn is_round_and_negative(value: f32) -> bool {
    let is_round = |digits: Vec<u32>| {
        let (first, rest) = digits.split_last().expect("a number has a digit");
        [0, *first]
            .iter()
            .any(|same| rest.iter().all(|d| d == same))
    };
    value <= -100.0
        && value.fract() == 0.0
        && (value == f32::from(i16::MIN) || digits(value).is_some_and(|d| is_round(d.collect())))
}

/// 97, 998, 88, -8 and so on, which are codes only beside one of all nines.
fn is_companion(value: f32) -> bool {
    (value <= -6.0 || value >= 77.0)
        && value.fract() == 0.0
        && digits(value).is_some_and(|mut digits| {
            let last = digits.next().unwrap_or_default();
            last >= 5
                && [9, last]
                    .iter()
                    .any(|&same| digits.clone().all(|d| d == same))
        })
}

fn may_be_a_code(value: f32) -> bool {
    is_all_nines(value) || is_companion(value) || is_round_and_negative(value)
}
