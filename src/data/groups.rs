//! Rows that must stay on one side of every split.

use rustc_hash::{FxBuildHasher, FxHashMap};
use xxhash_rust::xxh3::xxh3_64;

use super::Dataset;

#[derive(Debug, Clone, PartialEq)]
pub struct Groups {
    /// Each row's group, below `count`.
    pub of_row: Vec<u32>,
    pub count: usize,
    /// They are runs of neighbouring rows, numbered in their order.
    pub are_blocks: bool,
}

impl Groups {
    /// By `evaluation.group`, whose column is text with no empty cell.
    pub fn named(data: &Dataset) -> Option<Self> {
        let column = data.group?;
        Some(Self {
            of_row: data
                .table
                .column(column)
                .iter()
                .map(|&code| code as u32)
                .collect(),
            count: data.table.columns[column]
                .levels
                .as_ref()
                .map_or(0, Vec::len),
            are_blocks: false,
        })
    }

    /// Rows whose features are all equal, numbered in the order of their first rows.
    pub fn of_copies(data: &Dataset) -> Self {
        if data.table.is_sparse() {
            return Self::of_sparse_copies(data);
        }
        let mut features = Vec::new();
        Self::by_key((0..data.rows()).map(|row| {
            let cells = data.table.row(row);
            features.clear();
            // Adding 0 turns -0 into 0.
            features.extend(data.features.iter().map(|&column| cells[column] + 0.0));
            xxh3_64(bytemuck::cast_slice(&features))
        }))
    }

    /// Few rows agree even in their first values, so only those that do are hashed whole.
    fn of_sparse_copies(data: &Dataset) -> Self {
        const FIRST_VALUES: usize = 32;
        let (is_feature, mut values) = (data.table.marked(&data.features), Vec::new());
        let mut key = |row: usize, most: usize| {
            let stored = data.table.stored(row);
            let filled = stored.filter(|&(column, cell)| cell != 0.0 && is_feature[column]);
            values.clear();
            values.extend(
                filled
                    .take(most)
                    .map(|(i, cell)| [i as u32, cell.to_bits()]),
            );
            xxh3_64(bytemuck::cast_slice(&values))
        };
        let starts = Self::by_key((0..data.rows()).map(|row| key(row, FIRST_VALUES)));
        let mut sizes = vec![0; starts.count];
        (starts.of_row.iter()).for_each(|&group| sizes[group as usize] += 1);
        Self::by_key((starts.of_row.iter().enumerate()).map(|(row, &group)| {
            match sizes[group as usize] {
                1 => u64::from(group),
                _ => key(row, usize::MAX),
            }
        }))
    }

    /// Rows with equal keys, numbered in the order of their first rows.
    pub fn by_key(keys: impl Iterator<Item = u64>) -> Self {
        // With the keys at hand and no need to grow, the map's misses of the cache overlap.
        let keys = Vec::from_iter(keys);
        let mut numbers = FxHashMap::with_capacity_and_hasher(keys.len(), FxBuildHasher);
        let number = |key| {
            let next = numbers.len() as u32;
            *numbers.entry(key).or_insert(next)
        };
        Self {
            of_row: keys.into_iter().map(number).collect(),
            count: numbers.len(),
            are_blocks: false,
        }
    }

    pub fn by_text<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        Self::by_key(texts.map(|text| xxh3_64(text.as_bytes())))
    }

    /// From each row's block. Blocks that have no rows are dropped.
    pub fn of_blocks(mut of_row: Vec<u32>) -> Self {
        let mut numbers = vec![0; of_row.iter().max().map_or(0, |&last| last as usize + 1)];
        (of_row.iter()).for_each(|&block| numbers[block as usize] = 1);
        let mut count = 0;
        for number in &mut numbers {
            (*number, count) = (count, count + *number);
        }
        (of_row.iter_mut()).for_each(|block| *block = numbers[*block as usize]);
        Self {
            of_row,
            count: count as usize,
            are_blocks: true,
        }
    }

    /// The smallest groups of `rows` rows that keep each pair together, by union-find. They are
    /// numbered in the order of their first rows.
    pub fn of_pairs(rows: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Self {
        fn root(parents: &mut [u32], mut row: usize) -> usize {
            while parents[row] as usize != row {
                parents[row] = parents[parents[row] as usize];
                row = parents[row] as usize;
            }
            row
        }
        let mut parents = Vec::from_iter(0..rows as u32);
        for pair in pairs {
            let [a, b] = pair.map(|row| root(&mut parents, row));
            parents[a.max(b)] = a.min(b) as u32;
        }
        // A row's parent comes before it, and so already holds the number of its group.
        let (mut of_row, mut count) = (parents, 0);
        for row in 0..rows {
            let parent = of_row[row] as usize;
            of_row[row] = if parent == row { count } else { of_row[parent] };
            count += u32::from(parent == row);
        }
        Self {
            of_row,
            count: count as usize,
            are_blocks: false,
        }
    }

    /// The smallest groups that keep both these and `others` whole.
    pub fn joined_with(&self, others: &Self) -> Self {
        Self::of_pairs(self.of_row.len(), self.pairs().chain(others.pairs()))
    }

    /// Each row with the first row of its group.
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let mut firsts = vec![None; self.count];
        (self.of_row.iter().enumerate())
            .map(move |(row, &group)| [row, *firsts[group as usize].get_or_insert(row)])
    }

    /// How many of `rows` each group has.
    pub fn sizes(&self, rows: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        (rows.into_iter()).for_each(|row| sizes[self.of_row[row] as usize] += 1);
        sizes
    }

    /// How many groups have any of `rows`.
    pub fn count_among(&self, rows: impl IntoIterator<Item = usize>) -> usize {
        self.sizes(rows).iter().filter(|&&size| size > 0).count()
    }

    /// For each group that has any, the positions of its members in `rows`.
    pub fn members(&self, rows: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.count];
        for (position, row) in rows.into_iter().enumerate() {
            members[self.of_row[row] as usize].push(position);
        }
        members.retain(|group| !group.is_empty());
        members
    }
}
