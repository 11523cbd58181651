//! Growing a forest's trees in short slices. Each tree has its own seed, so neither the slices nor
//! the threads change it.

use std::collections::VecDeque;

use rand::SeedableRng;

use super::grower::{Grower, Rules};
use super::ranks::Ranks;
use crate::data::Samples;
use crate::model::kernel;
use crate::random::{self, Generator};

/// The values that a tree looks at in one slice: a few hundredths of a second.
const SLICE: usize = 1 << 21;
pub const MAX_AT_ONCE: usize = 8;
/// Looking at one value takes as long as about this many of the kernels' multiply-adds.
pub const WORK_PER_VALUE: usize = 250;

pub struct Training {
    pub rules: Rules,
    pub class_weights: Vec<f32>,
    pub values_per_slice: usize,
    seed: u64,
    /// The numbers of the trees that have not been started.
    waiting: std::ops::Range<usize>,
    ranks: Ranks,
    growing: VecDeque<Grower>,
}

impl Training {
    pub fn new(rules: Rules, trees: usize, seed: u64) -> Self {
        Self {
            rules,
            class_weights: Vec::new(),
            values_per_slice: SLICE,
            seed,
            waiting: 0..trees,
            ranks: Ranks::default(),
            growing: VecDeque::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.waiting.is_empty() && self.growing.is_empty()
    }

    /// Does one slice of work, and returns the next tree if it is whole.
    pub fn advance(&mut self, data: &Samples) -> Option<Grower> {
        if self.ranks.inputs() < data.x.ncols() {
            self.ranks.extend(data.x.view(), self.values_per_slice / 2);
            return None;
        }
        if self.growing.is_empty() {
            // A small tree is over before another thread could wake.
            let threads = kernel::parts(data.rows() * self.rules.max_features * 100);
            for number in self.waiting.by_ref().take(threads.min(MAX_AT_ONCE)) {
                let random = Generator::seed_from_u64(random::derive(self.seed, "tree", number));
                let grower = Grower::new(self.rules, data, &self.class_weights, random);
                self.growing.push_back(grower);
            }
        }
        if !self.growing.front()?.is_done() {
            share(self.growing.make_contiguous(), &|grower| {
                grower.advance(data, &self.ranks, self.values_per_slice)
            });
        }
        match self.growing.front()?.is_done() {
            true => self.growing.pop_front(),
            false => None,
        }
    }
}

fn share(growers: &mut [Grower], work: &(impl Fn(&mut Grower) + Sync)) {
    match growers.split_at_mut(growers.len() / 2) {
        ([], alone) => alone.iter_mut().for_each(work),
        (first, second) => _ = kernel::both(|| share(first, work), || share(second, work)),
    }
}
