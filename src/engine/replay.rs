//! Rehearsal: a store of rows from earlier stages, learned again among the new ones.

use crate::data::Targets;

/// Follows each row of every later stage with a stored one, so that half of a batch is rehearsal.
/// The store holds at most `size` rows, shared evenly among the classes so far, and a row that has
/// left it never returns.
pub fn mix_in(stages: &mut [Vec<usize>], targets: &Targets, size: usize) {
    // Each row with its place in the order of its class.
    let (mut store, mut met) = (Vec::<(usize, usize)>::new(), vec![0; targets.outputs()]);
    for stage in stages.iter_mut().filter(|_| size > 0) {
        let new = std::mem::take(stage);
        let mut stored = store.iter().map(|&(_, row)| row).cycle();
        *stage = (new
            .iter()
            .flat_map(|&row| [Some(row), stored.next()])
            .flatten())
        .collect();
        for row in new {
            met[targets.class(row)] += 1;
            store.push((met[targets.class(row)], row));
        }
        store.sort_by_key(|&(place, _)| place);
        store.truncate(size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_store_is_small_even_and_never_regains_a_row() {
        let labels = Vec::from_iter((0..24).map(|row| row / 6));
        let mut stages =
            Vec::from_iter((0..4).map(|stage| Vec::from_iter(6 * stage..6 * stage + 6)));
        mix_in(&mut stages, &Targets::Classes { labels, count: 4 }, 3);
        assert_eq!(stages[0], [0, 1, 2, 3, 4, 5]);
        assert_eq!(stages[1], [6, 0, 7, 1, 8, 2, 9, 0, 10, 1, 11, 2]);
        assert_eq!(stages[2], [12, 0, 13, 6, 14, 1, 15, 0, 16, 6, 17, 1]);
        assert_eq!(stages[3], [18, 0, 19, 6, 20, 12, 21, 0, 22, 6, 23, 12]);
    }
}
