//! Seeded generators. Each use has its own stream, so that one never shifts another.

use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A generator whose sequence `rand` promises not to change.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;

pub fn derive(seed: u64, purpose: &str, index: usize) -> u64 {
    xxh3_64_with_seed(format!("{purpose} {index}").as_bytes(), seed)
}

pub fn stream(seed: u64, purpose: &str) -> Generator {
    Generator::seed_from_u64(derive(seed, purpose, 0))
}

/// At most `most` positions below `count`, evenly spread: a sample that needs no seed.
pub fn spread(count: usize, most: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
    let kept = count.min(most);
    (0..kept).map(move |i| i * count / kept)
}

/// Like [`spread`], but the last position is always among them.
pub fn spread_to_end(count: usize, most: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
    let kept = count.min(most);
    (0..kept).map(move |i| i * (count - 1) / (kept - 1).max(1))
}

#[cfg(test)]
mod tests {
    use super::spread_to_end;

    #[test]
    fn a_spread_keeps_both_ends() {
        let spread = |count, most| Vec::from_iter(spread_to_end(count, most));
        assert_eq!(spread(11, 3), [0, 5, 10]);
        assert_eq!(spread(3, 8), [0, 1, 2]);
        assert_eq!(spread(1, 8), [0]);
        assert!(spread(0, 8).is_empty());
    }
}
