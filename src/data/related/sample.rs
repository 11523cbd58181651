//! Which rows of a large table to compare. An even sample would part each row from its relatives and
//! so hide them, so each kind of relation has its own way of sampling.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::data::{Dataset, Groups};
use crate::random::{self, Generator, spread};

/// A sample holds about this many cells that are not 0, within these numbers of rows.
const CELLS: usize = 1_500_000;
const MIN_SIZE: usize = 1_000;
const MAX_SIZE: usize = 10_000;
/// A sample is made of at least this many runs or groups.
const PARTS: usize = 40;

pub fn size(data: &Dataset) -> usize {
    let rows = spread(data.own_rows, 16);
    let (count, mut filled) = (rows.len(), 0);
    rows.for_each(|row| (data.table).visit_row(row, |_, cell| filled += usize::from(cell != 0.0)));
    (CELLS * count / filled.max(1)).clamp(MIN_SIZE, MAX_SIZE)
}

/// Unbroken runs of positions below `count`, in ascending order.
pub fn runs(count: usize, size: usize) -> Vec<usize> {
    if count <= size {
        return (0..count).collect();
    }
    let run = |start| start..start + size / PARTS;
    spread(count, PARTS).flat_map(run).collect()
}

/// Groups drawn at random from the first `count` rows, whole unless they are large.
pub fn whole_groups(groups: &Groups, count: usize, size: usize) -> Vec<usize> {
    if count <= size {
        return (0..count).collect();
    }
    let sizes = groups.sizes(0..count);
    let mut drawn = Vec::from_iter((0..groups.count).filter(|&group| sizes[group] > 0));
    let largest = size / drawn.len().min(PARTS);
    let (drawn, _) = drawn.partial_shuffle(&mut random::stream(0, "groups"), size);
    let (mut wanted, mut room) = (vec![0; groups.count], size);
    for &group in &*drawn {
        wanted[group] = sizes[group].min(largest).min(room);
        room -= wanted[group];
    }
    // Each group's rows are taken at even steps, since its first rows may all be of one class.
    let mut seen = vec![0; groups.count];
    let is_taken = |&row: &usize| {
        let group = groups.of_row[row] as usize;
        seen[group] += wanted[group];
        let is_due = seen[group] >= sizes[group];
        seen[group] -= if is_due { sizes[group] } else { 0 };
        is_due
    };
    (0..count).filter(is_taken).collect()
}

/// Cuts rows in two at the median of a random feature, which seldom parts near copies. If no feature
/// will do, it cuts them in the middle of the file.
pub fn halve(data: &Dataset, mut rows: Vec<usize>, random: &mut Generator) -> [Vec<usize>; 2] {
    const TRIES: usize = 8;
    const VOTERS: usize = 31;
    for _ in 0..TRIES {
        let column = data.features[random.random_range(0..data.features.len())];
        let cell = |row: usize| data.table.cell(row, column);
        let mut cells = Vec::from_iter(spread(rows.len(), VOTERS).map(|i| cell(rows[i])));
        cells.sort_by(f32::total_cmp);
        let median = cells[cells.len() / 2];
        let above = cells.iter().filter(|&&cell| cell > median).count();
        if 5 * above >= cells.len() {
            let mut halves = [(); 2].map(|()| Vec::with_capacity(rows.len() * 2 / 3));
            (rows.iter()).for_each(|&row| halves[usize::from(cell(row) > median)].push(row));
            return halves;
        }
    }
    let second = rows.split_off(rows.len() / 2);
    [rows, second]
}

/// The rows of one region of the features' space, with as many of the `wanted` ones as fit.
pub fn region(
    data: &Dataset,
    mut rows: Vec<usize>,
    size: usize,
    is_wanted: &dyn Fn(usize) -> bool,
) -> Vec<usize> {
    let mut random = random::stream(0, "region");
    let wanted_in = |rows: &[usize]| rows.iter().filter(|&&row| is_wanted(row)).count();
    let mut wanted = wanted_in(&rows);
    while rows.len() > size && wanted > size / 2 {
        let [first, second] = halve(data, rows, &mut random);
        let in_first = wanted_in(&first);
        (rows, wanted) = match 2 * in_first >= wanted {
            true => (first, in_first),
            false => (second, wanted - in_first),
        };
    }
    let (mut kept, others): (Vec<usize>, Vec<usize>) =
        rows.into_iter().partition(|&row| is_wanted(row));
    kept.extend(spread(others.len(), size - wanted).map(|i| others[i]));
    kept
}
