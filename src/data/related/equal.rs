//! Rows that repeat more than chance explains.
//!
//! Where rows coincide by chance, as in a few discrete columns, many more nearly coincide. A copied
//! row has its twins and no such neighbours.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::data::{Dataset, Groups};
use crate::random::spread;

/// Changing one category changes two columns if they are one-hot.
const MAX_DIFFERENCES: usize = 2;
/// A row that chance would give fewer twins than this is isolated.
const ISOLATED: f64 = 0.2;
/// Isolated rows must repeat this many times as often as chance would have it, and so many at least.
const BEYOND_CHANCE: f64 = 2.0;
const MIN_REPEATED: f64 = 5.0;
/// Fewer copies than this share of the rows cannot move a score by much.
const MIN_SHARE: f64 = 0.02;
/// In one class, this share can, however rare the class. So many classes are judged on their own.
const MIN_SHARE_OF_CLASS: f64 = 0.1;
const CLASSES_JUDGED: usize = 3;
const ROWS_JUDGED: usize = 200;
const ROWS_COMPARED: usize = 4_000;

/// Equal rows: the first of them, and how many of the others a split could test.
#[derive(Clone, Copy)]
struct Twins {
    first: usize,
    copies: usize,
}

/// Whether the equal rows of `data.source` are copies, among all rows or within one class.
pub fn are_copies(data: &Dataset, equal: &Groups) -> bool {
    if equal.count == data.rows() {
        return false;
    }
    // Copies within one group never meet across a split.
    let is_apart = |first: usize, row: usize| {
        (data.group).is_none_or(|i| data.table.cell(row, i) != data.table.cell(first, i))
    };
    let all = twins(equal, data.own_rows, is_apart);
    if are_beyond_chance(data, &all, &all, MIN_SHARE * data.own_rows as f64) {
        return true;
    }
    let class_of = |twins: &Twins| data.targets.class(twins.first);
    let sizes = data.targets.class_sizes(0..data.own_rows);
    let mut copies = vec![0; sizes.len()];
    (all.iter()).for_each(|twins| copies[class_of(twins)] += twins.copies);
    let least = |class: usize| MIN_SHARE_OF_CLASS * sizes[class] as f64;
    let mut classes = Vec::from_iter((0..sizes.len()).filter(|&i| copies[i] as f64 > least(i)));
    classes.retain(|&class| sizes[class] < data.own_rows);
    classes.sort_by_key(|&class| sizes[class]);
    classes.into_iter().take(CLASSES_JUDGED).any(|class| {
        let own = Vec::from_iter(all.iter().copied().filter(|own| class_of(own) == class));
        are_beyond_chance(data, &all, &own, least(class))
    })
}

/// How many rows of a test file are training rows too, if that is more than chance explains.
pub fn among_test_rows(data: &Dataset, equal: &Groups) -> Option<usize> {
    let is_apart = |first: usize, row: usize| first < data.own_rows && row >= data.own_rows;
    let all = twins(equal, data.rows(), is_apart);
    let least = MIN_SHARE * (data.rows() - data.own_rows) as f64;
    are_beyond_chance(data, &all, &all, least).then(|| all.iter().map(|own| own.copies).sum())
}

/// One for each distinct row below `rows`.
fn twins(equal: &Groups, rows: usize, is_apart: impl Fn(usize, usize) -> bool) -> Vec<Twins> {
    let mut all = Vec::<Twins>::new();
    for (row, &set) in equal.of_row[..rows].iter().enumerate() {
        match all.get_mut(set as usize) {
            Some(twins) => twins.copies += usize::from(is_apart(twins.first, row)),
            None => all.push(Twins {
                first: row,
                copies: 0,
            }),
        }
    }
    all
}

/// Whether `judged`, a part of `all`, has `least_copies` that chance does not explain.
fn are_beyond_chance(data: &Dataset, all: &[Twins], judged: &[Twins], least_copies: f64) -> bool {
    let repeated = Vec::from_iter(judged.iter().copied().filter(|twins| twins.copies > 0));
    let copies: usize = repeated.iter().map(|twins| twins.copies).sum();
    if (copies as f64) < least_copies {
        return false;
    }
    let chance = Chance::new(data, all);
    let [isolated, isolated_copies] =
        chance.sum_over_isolated(&repeated, |twins, _| [1.0, twins.copies as f64]);
    let [expected] = chance.sum_over_isolated(judged, |_, expected| [expected]);
    isolated >= MIN_REPEATED + BEYOND_CHANCE * expected && isolated_copies >= least_copies
}

/// How many twins a row would have by chance, judged from the distinct rows near it.
struct Chance<'a> {
    data: &'a Dataset,
    is_feature: Vec<bool>,
    compared: Vec<usize>,
    /// How many distinct rows each of `compared` stands for.
    stands_for: f64,
    /// For each column met so far, the odds that two rows agree in it.
    odds: RefCell<FxHashMap<usize, f64>>,
}

impl<'a> Chance<'a> {
    fn new(data: &'a Dataset, distinct: &[Twins]) -> Self {
        let compared: Vec<usize> = spread(distinct.len(), ROWS_COMPARED)
            .map(|i| distinct[i].first)
            .collect();
        Self {
            data,
            is_feature: data.table.marked(&data.features),
            stands_for: distinct.len() as f64 / compared.len() as f64,
            compared,
            odds: RefCell::default(),
        }
    }

    fn odds(&self, column: usize) -> f64 {
        *self.odds.borrow_mut().entry(column).or_insert_with(|| {
            let mut shares = FxHashMap::<u32, f64>::default();
            for &row in &self.compared {
                let value = self.data.table.cell(row, column).to_bits();
                *shares.entry(value).or_default() += 1.0 / self.compared.len() as f64;
            }
            let agreement: f64 = shares.values().map(|share| share * share).sum();
            agreement / (1.0 - agreement).max(agreement)
        })
    }

    /// Each near row could as well have been a twin, at the odds of agreeing where it differs.
    fn expected_twins(&self, row: usize) -> f64 {
        let (mut differing, mut expected) = (Vec::new(), 0.0);
        for &other in &self.compared {
            differing.clear();
            self.data.table.visit_differences([row, other], |column| {
                differing.extend(self.is_feature[column].then_some(column));
                differing.len() <= MAX_DIFFERENCES
            });
            if (1..=MAX_DIFFERENCES).contains(&differing.len()) {
                expected += differing
                    .iter()
                    .map(|&column| self.odds(column))
                    .product::<f64>();
            }
        }
        expected * self.stands_for
    }

    /// Estimates, from a sample of `rows`, the sums of `terms` over those that are isolated.
    fn sum_over_isolated<const N: usize>(
        &self,
        rows: &[Twins],
        terms: impl Fn(Twins, f64) -> [f64; N],
    ) -> [f64; N] {
        let (sample, mut sums) = (spread(rows.len(), ROWS_JUDGED), [0.0; N]);
        let stands_for = rows.len() as f64 / sample.len() as f64;
        for twins in sample.map(|i| rows[i]) {
            let expected = self.expected_twins(twins.first);
            if expected < ISOLATED {
                (sums.iter_mut().zip(terms(twins, expected)))
                    .for_each(|(sum, term)| *sum += term * stands_for);
            }
        }
        sums
    }
}
