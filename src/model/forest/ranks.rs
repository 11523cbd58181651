//! Each input's values as their ranks, column by column. Trees only compare values, and small whole
//! numbers sort without comparisons.

use ndarray::ArrayView2;

/// An input with more distinct values shares each rank among neighbouring ones.
const MAX_RANKS: usize = 1 << 16;
/// The inputs that share a cache line, and so are best read together.
const MAX_AT_ONCE: usize = 16;

#[derive(Default)]
pub struct Ranks {
    rows: usize,
    ranks: Vec<u16>,
    /// For each input ranked so far, whether equal ranks mean equal values.
    is_exact: Vec<bool>,
}

/// A whole number that sorts as the value does. Adding 0 turns -0 into 0.
fn sortable(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 0 {
        bits | 1 << 31
    } else {
        !bits
    }
}

impl Ranks {
    pub fn inputs(&self) -> usize {
        self.is_exact.len()
    }

    pub fn of(&self, input: usize) -> &[u16] {
        &self.ranks[input * self.rows..][..self.rows]
    }

    pub fn is_exact(&self, input: usize) -> bool {
        self.is_exact[input]
    }

    /// Ranks the next inputs: about so many `values`, and at least one input's.
    pub fn extend(&mut self, x: ArrayView2<f32>, values: usize) {
        self.rows = x.nrows();
        if self.ranks.is_empty() {
            self.ranks.reserve_exact(x.len());
            crate::memory::prefer_huge_pages(&self.ranks);
        }
        let count = (values / self.rows).max(1);
        let end = x.ncols().min(self.inputs() + count);
        let (mut block, mut keys) = (Vec::new(), Vec::new());
        while self.inputs() < end {
            let inputs = self.inputs()..end.min(self.inputs() + MAX_AT_ONCE);
            block.clear();
            for row in x.to_slice().expect("whole rows").chunks_exact(x.ncols()) {
                block.extend_from_slice(&row[inputs.clone()]);
            }
            for first in 0..inputs.len() {
                let column = block[first..].iter().step_by(inputs.len()).zip(0..);
                keys.clear();
                keys.extend(column.map(|(&value, row)| u64::from(sortable(value)) << 32 | row));
                self.push(&mut keys);
            }
        }
    }

    /// Each key is a value above its row.
    fn push(&mut self, keys: &mut [u64]) {
        keys.sort_unstable_by_key(|key| key >> 32);
        let runs = || keys.chunk_by(|a, b| a >> 32 == b >> 32);
        let (distinct, start) = (runs().count(), self.ranks.len());
        self.ranks.resize(start + self.rows, 0);
        for (position, run) in runs().enumerate() {
            let rank = position * MAX_RANKS / distinct.max(MAX_RANKS);
            for &key in run {
                self.ranks[start + key as u32 as usize] = rank as u16;
            }
        }
        self.is_exact.push(distinct <= MAX_RANKS);
    }
}
