//! Which rows train and which test. Splits are made on demand, from the seed and their number.

use rand::seq::SliceRandom;

use super::{Groups, Targets};
use crate::random::{self, Generator};

/// A group past this share of the test side is large enough to decide a score alone.
const LARGE_GROUP: f64 = 0.25;

#[derive(Debug, Clone, PartialEq)]
pub enum Scheme {
    Folds(usize),
    Fraction(f64),
    /// The test rows, in ascending order.
    Fixed(Vec<usize>),
    /// Every row is tested, and then learned.
    TestThenTrain,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Split {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

/// What a split must respect: the classes stay in proportion, and the groups whole.
#[derive(Clone, Copy)]
pub struct Splitter<'a> {
    pub targets: &'a Targets,
    pub groups: Option<&'a Groups>,
}

impl Scheme {
    pub fn splits_per_repeat(&self) -> usize {
        if let Self::Folds(folds) = self {
            *folds
        } else {
            1
        }
    }
}

impl Splitter<'_> {
    pub fn split(self, scheme: &Scheme, seed: u64, index: usize) -> Split {
        let repeat = index / scheme.splits_per_repeat();
        let mut random = random::stream(random::derive(seed, "repeat", repeat), "split");
        let rows: Vec<usize> = (0..self.targets.len()).collect();
        match scheme {
            Scheme::Folds(folds) => {
                let assigned = self.assign_folds(&rows, *folds, repeat, &mut random);
                partition(&rows, |position| assigned[position] == index % folds)
            }
            Scheme::Fraction(fraction) => self.draw(&rows, *fraction, repeat, &mut random),
            Scheme::Fixed(test) => self.around(&rows, test),
            Scheme::TestThenTrain => Split {
                train: rows.clone(),
                test: rows,
            },
        }
    }

    /// Sets a share of `rows` aside. With two rows or groups or more, neither side is empty.
    pub fn hold_out(self, rows: &[usize], fraction: f64, random: &mut Generator) -> Split {
        self.draw(rows, fraction, 0, random)
    }

    fn draw(self, rows: &[usize], fraction: f64, repeat: usize, random: &mut Generator) -> Split {
        if let Some(blocks) = self.blocks() {
            return last_blocks(blocks, rows, fraction, repeat);
        }
        let Some(mut groups) = self.shuffled_groups(rows, random) else {
            let wanted = (rows.len() as f64 * fraction).round() as usize;
            return take_stratified(
                self.targets,
                rows,
                wanted.max(1).min(rows.len() - 1),
                random,
            );
        };
        // Placing the largest first meets the fraction best, but puts large groups on the same side
        // every time, and a repeat that tests them again says nothing new.
        let is_large =
            |group: &Vec<usize>| group.len() as f64 > LARGE_GROUP * fraction * rows.len() as f64;
        if !(repeat > 0 && groups.iter().any(is_large)) {
            largest_first(&mut groups);
        }
        let assigned = self.share_groups(rows, groups, &[1.0 - fraction, fraction]);
        partition(rows, |position| assigned[position] == 1)
    }

    /// Test rows cannot move, so a training row that belongs with one of them is left out.
    fn around(self, rows: &[usize], test: &[usize]) -> Split {
        let mut split = partition(rows, |row| test.binary_search(&row).is_ok());
        if let Some(groups) = self.groups {
            let mut is_tested = vec![false; groups.count];
            (test.iter()).for_each(|&row| is_tested[groups.of_row[row] as usize] = true);
            (split.train).retain(|&row| !is_tested[groups.of_row[row] as usize]);
        }
        split
    }

    fn blocks(&self) -> Option<&Groups> {
        self.groups.filter(|groups| groups.are_blocks)
    }

    fn shuffled_groups(self, rows: &[usize], random: &mut Generator) -> Option<Vec<Vec<usize>>> {
        let mut groups = self.groups?.members(rows.iter().copied());
        groups.shuffle(random);
        Some(groups)
    }

    fn assign_folds(
        self,
        rows: &[usize],
        folds: usize,
        repeat: usize,
        random: &mut Generator,
    ) -> Vec<usize> {
        if let Some(blocks) = self.blocks() {
            // Each repeat moves the cuts by one block.
            let block = |row: usize| (blocks.of_row[row] as usize + repeat) % blocks.count;
            return (rows.iter().map(|&row| block(row) * folds / blocks.count)).collect();
        }
        if let Some(mut groups) = self.shuffled_groups(rows, random) {
            largest_first(&mut groups);
            return self.share_groups(rows, groups, &vec![1.0; folds]);
        }
        let mut assigned = vec![0; rows.len()];
        for (turn, position) in by_class(self.targets, rows, random).into_iter().enumerate() {
            assigned[position] = turn % folds;
        }
        assigned
    }

    /// Gives each group in turn to the part that most lacks the group's classes.
    fn share_groups(self, rows: &[usize], groups: Vec<Vec<usize>>, shares: &[f64]) -> Vec<usize> {
        let mut held = vec![vec![0.0; self.targets.outputs()]; shares.len()];
        let mut sizes = vec![0usize; shares.len()];
        let mut assigned = vec![0; rows.len()];
        for group in groups {
            let classes = || {
                group
                    .iter()
                    .map(|&position| self.targets.class(rows[position]))
            };
            let fullness = |part: usize| {
                let own_classes =
                    classes().map(|class| held[part][class]).sum::<f64>() / shares[part];
                (
                    sizes[part] > 0,
                    own_classes,
                    sizes[part] as f64 / shares[part],
                )
            };
            let emptiest = (0..shares.len())
                .min_by(|&a, &b| fullness(a).partial_cmp(&fullness(b)).expect("finite"));
            let part = emptiest.expect("there are at least two parts");
            classes().for_each(|class| held[part][class] += 1.0);
            sizes[part] += group.len();
            group.iter().for_each(|&position| assigned[position] = part);
        }
        assigned
    }
}

/// Tests the blocks at the end, and in each repeat those before the last repeat's.
fn last_blocks(blocks: &Groups, rows: &[usize], fraction: f64, repeat: usize) -> Split {
    let members = blocks.members(rows.iter().copied());
    let wanted = (members.len() as f64 * fraction).round() as usize;
    let wanted = wanted.min(members.len() - 1).max(1);
    let backwards = members.iter().rev().cycle();
    let mut is_test = vec![false; rows.len()];
    for block in backwards.skip(repeat * wanted % members.len()).take(wanted) {
        block.iter().for_each(|&position| is_test[position] = true);
    }
    partition(rows, |position| is_test[position])
}

/// Sizes within a factor of two keep their random order, so that repeats differ.
fn largest_first(groups: &mut [Vec<usize>]) {
    groups.sort_by_key(|group| std::cmp::Reverse(group.len().ilog2()));
}

fn partition(rows: &[usize], is_test: impl Fn(usize) -> bool) -> Split {
    let mut split = Split {
        train: Vec::new(),
        test: Vec::new(),
    };
    for (position, &row) in rows.iter().enumerate() {
        if is_test(position) {
            split.test.push(row)
        } else {
            split.train.push(row)
        }
    }
    split
}

/// Positions in `rows`, shuffled within each class, one class after another.
fn by_class(targets: &Targets, rows: &[usize], random: &mut Generator) -> Vec<usize> {
    let mut classes = vec![Vec::new(); targets.outputs()];
    rows.iter()
        .enumerate()
        .for_each(|(position, &row)| classes[targets.class(row)].push(position));
    classes.iter_mut().for_each(|class| class.shuffle(random));
    classes.concat()
}

/// Puts exactly `wanted` rows, with the classes in proportion, on the test side.
pub fn take_stratified(
    targets: &Targets,
    rows: &[usize],
    wanted: usize,
    random: &mut Generator,
) -> Split {
    let order = by_class(targets, rows, random);
    let mut taken = vec![false; rows.len()];
    (0..wanted).for_each(|i| taken[order[(2 * i + 1) * rows.len() / (2 * wanted)]] = true);
    partition(rows, |position| taken[position])
}
