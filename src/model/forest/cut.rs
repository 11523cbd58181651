//! The best cut of a node's rows along one input.
//!
//! Gini impurity is the squared error of one-hot labels, so classes and numbers share one criterion.
//! With `S` a side's sum of targets and `W` its weight, the best cut has the largest `Σ ‖S‖² / W`.

/// Below this many rows, comparing is quicker than counting.
const MIN_COUNTED: usize = 40;

/// A row in a tree's sample. Its target is `value` at `output`, and 0 elsewhere.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    pub row: u32,
    pub output: u32,
    pub weight: f32,
    pub value: f32,
}

impl Drawn {
    fn amount(&self) -> f64 {
        f64::from(self.weight) * f64::from(self.value)
    }
}

#[derive(Clone, Copy)]
pub struct Cut {
    pub input: usize,
    /// The highest rank on the low side, and the lowest on the high side.
    pub ranks: [u16; 2],
    score: f64,
}

/// The search within one node, and room to work in.
#[derive(Default)]
pub struct Search {
    pub best: Option<Cut>,
    /// The outputs that the node's rows have, so that no work grows with the number of classes.
    present: Vec<u32>,
    /// For each output, its sum over the node and over the low side.
    sums: Vec<[f64; 2]>,
    weight: f64,
    square: f64,
    /// A rank above a position among the node's rows.
    keys: Vec<u64>,
    spare: Vec<u64>,
    counts: Vec<u32>,
}

impl Search {
    pub fn new(outputs: usize) -> Self {
        Self {
            sums: vec![[0.0; 2]; outputs],
            ..Self::default()
        }
    }

    pub fn enter(&mut self, rows: &[Drawn]) {
        for output in self.present.drain(..) {
            self.sums[output as usize] = [0.0; 2];
        }
        (self.best, self.weight) = (None, 0.0);
        for row in rows {
            let [sum, is_met] = &mut self.sums[row.output as usize];
            if std::mem::replace(is_met, 1.0) == 0.0 {
                self.present.push(row.output);
            }
            *sum += row.amount();
            self.weight += f64::from(row.weight);
        }
        let sums = self.present.iter().map(|&own| self.sums[own as usize][0]);
        self.square = sums.map(|sum| sum * sum).sum();
    }

    /// The node's share of each class that it has, or its mean.
    pub fn means(&self) -> impl Iterator<Item = (u32, f32)> {
        let mean = |output: u32| self.sums[output as usize][0] / self.weight;
        (self.present.iter()).map(move |&output| (output, mean(output) as f32))
    }

    /// The squared error that a cut removes.
    pub fn gain(&self, cut: Cut) -> f64 {
        (cut.score - self.square / self.weight).max(0.0)
    }

    /// Tries every cut that leaves `least` rows on each side. False if the input is constant here.
    pub fn try_input(&mut self, input: usize, ranks: &[u16], rows: &[Drawn], least: usize) -> bool {
        let (mut low, mut high) = (u16::MAX, 0);
        self.keys.clear();
        self.keys.extend(rows.iter().enumerate().map(|(i, row)| {
            let rank = ranks[row.row as usize];
            (low, high) = (low.min(rank), high.max(rank));
            u64::from(rank) << 32 | i as u64
        }));
        if low < high {
            self.sort(low, high);
            self.scan(input, rows, least);
        }
        low < high
    }

    /// A radix sort, in one pass if the ranks span little.
    fn sort(&mut self, low: u16, high: u16) {
        let (rows, span) = (self.keys.len(), usize::from(high - low) + 1);
        let above_low = |key: u64| (key >> 32) as usize - usize::from(low);
        if span <= 3 * rows && rows >= MIN_COUNTED / 4 {
            self.sort_by_digit(span, above_low);
        } else if rows < MIN_COUNTED {
            self.keys.sort_unstable();
        } else {
            let bits = span.ilog2().div_ceil(2);
            self.sort_by_digit(1 << bits, |key| above_low(key) & ((1 << bits) - 1));
            self.sort_by_digit((span >> bits) + 1, |key| above_low(key) >> bits);
        }
    }

    fn sort_by_digit(&mut self, digits: usize, digit: impl Fn(u64) -> usize) {
        self.counts.clear();
        self.counts.resize(digits, 0);
        self.spare.resize(self.keys.len(), 0);
        let (counts, sorted) = (&mut self.counts[..], &mut self.spare[..]);
        self.keys.iter().for_each(|&key| counts[digit(key)] += 1);
        let mut before = 0;
        for count in counts.iter_mut() {
            before += std::mem::replace(count, before);
        }
        for &key in &self.keys {
            let next = &mut counts[digit(key)];
            sorted[*next as usize] = key;
            *next += 1;
        }
        std::mem::swap(&mut self.keys, &mut self.spare);
    }

    /// Moves the rows to the low side one by one, and keeps both sides' `‖S‖²` up to date.
    fn scan(&mut self, input: usize, rows: &[Drawn], least: usize) {
        let (sums, keys) = (&mut self.sums[..], &self.keys[..=rows.len() - least]);
        (self.present.iter()).for_each(|&output| sums[output as usize][1] = 0.0);
        let (mut low_weight, mut low_square, mut high_square) = (0.0, 0.0, self.square);
        let (mut best, mut place) = (self.best.map_or(-1.0, |cut| cut.score), None);
        for (i, pair) in keys.windows(2).enumerate() {
            let row = rows[pair[0] as u32 as usize];
            let ([all, low], amount) = (&mut sums[row.output as usize], row.amount());
            let change = amount * (2.0 * *low + amount);
            low_square += change;
            high_square += change - 2.0 * amount * *all;
            *low += amount;
            low_weight += f64::from(row.weight);
            let high_weight = self.weight - low_weight;
            // Cross-multiplied to spare a division, and joined into one branch that is seldom taken.
            let score = low_square * high_weight + high_square * low_weight;
            let is_cut = (pair[0] >> 32 != pair[1] >> 32) & (i + 1 >= least);
            let bar = std::hint::select_unpredictable(is_cut, best.to_bits(), f64::MAX.to_bits());
            if score > f64::from_bits(bar) * (low_weight * high_weight) && is_cut {
                (best, place) = (score / (low_weight * high_weight), Some(i));
            }
        }
        if let Some(i) = place {
            self.best = Some(Cut {
                input,
                ranks: [i, i + 1].map(|i| (keys[i] >> 32) as u16),
                score: best,
            });
        }
    }
}
