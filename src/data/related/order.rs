//! Rows that resemble their neighbours in the file or in time, and the blocks that keep them together.

use rustc_hash::FxHashSet;

use super::evidence::Neighbours;
use super::{Search, Sequence, sample, time};
use crate::data::{Dataset, Groups, Targets};

const BLOCKS: usize = 10;
const MIN_EXCESS: f64 = 0.2;
/// A column is sorted if its steps one way outnumber the others by this share of all.
const SORTED: f64 = 0.9;
/// The most columns of times that are tried, and the most sorted columns that are regressed out.
const MAX_TIMES: usize = 2;
const MAX_SORTED: usize = 20;

/// Cuts `rows` into at most `count` runs within each class, so that each block has every class's
/// share. It gives the block of each of `rows`. A group goes where its first row does.
pub fn blocks(
    targets: &Targets,
    rows: &[usize],
    groups: Option<&Groups>,
    count: usize,
) -> Vec<u32> {
    let group = |row: usize| groups.map_or(row, |groups| groups.of_row[row] as usize);
    let mut sizes = vec![0u32; groups.map_or(targets.len(), |groups| groups.count)];
    let (mut firsts, mut totals) = (Vec::new(), vec![0; targets.outputs()]);
    for &row in rows {
        firsts.extend((sizes[group(row)] == 0).then_some(row));
        sizes[group(row)] += 1;
    }
    (firsts.iter()).for_each(|&row| totals[targets.class(row)] += sizes[group(row)] as usize);
    let (mut passed, mut block_of) = (vec![0; totals.len()], vec![0; sizes.len()]);
    for row in firsts {
        let (class, size) = (targets.class(row), sizes[group(row)] as usize);
        block_of[group(row)] = ((2 * passed[class] + size) * count / (2 * totals[class])) as u32;
        passed[class] += size;
    }
    rows.iter().map(|&row| block_of[group(row)]).collect()
}

/// Whether, within each class, nearly all changes from one of `rows` to the next go one way. Text
/// is sorted if each value comes in one run.
fn is_sorted(data: &Dataset, column: usize, rows: &[usize]) -> bool {
    const ENOUGH_STEPS: f64 = 40.0;
    let is_text = data.table.columns[column].levels.is_some();
    let (mut last, mut seen) = (vec![f32::NAN; data.targets.outputs()], FxHashSet::default());
    let (mut net, mut steps) = (0.0, 0.0);
    for &row in rows {
        let (class, cell) = (data.targets.class(row), data.table.cell(row, column));
        if cell.is_nan() || cell == last[class] {
            continue;
        }
        let before = std::mem::replace(&mut last[class], cell);
        let rises = match is_text {
            true => seen.insert((class, cell.to_bits())),
            false => cell > before,
        };
        if !before.is_nan() {
            (net, steps) = (net + if rises { 1.0 } else { -1.0 }, steps + 1.0);
        }
        if steps >= ENOUGH_STEPS && f64::abs(net) < steps / 2.0 {
            return false;
        }
    }
    steps > 0.0 && if is_text { net } else { f64::abs(net) } >= SORTED * steps
}

/// Whether the column is a measurement with many values, and not a clock or a counter.
fn is_measure(data: &Dataset, column: usize, rows: &[usize]) -> bool {
    let cells = Vec::from_iter(rows.iter().map(|&row| data.table.cell(row, column)));
    let step = cells[1] - cells[0];
    let even_steps = cells.windows(2).filter(|pair| pair[1] - pair[0] == step);
    let counts = step != 0.0 && step.fract() == 0.0 && 2 * even_steps.count() > cells.len();
    data.table.columns[column].levels.is_none()
        && !(counts || time::is_time(data, column))
        && !time::is_named_like_a_period(data.name(column))
        && FxHashSet::from_iter(cells.iter().map(|cell| cell.to_bits())).len() >= BLOCKS
}

impl Search<'_> {
    /// Tries the file's own order, and then that of each column of times.
    pub(super) fn find_order(&self) -> Option<Sequence> {
        let data = self.data;
        let sampled = sample::runs(data.own_rows, self.sample_size);
        let left_out = data.left_out.iter().map(|&(column, _)| column);
        let times = (left_out.chain(self.plain_features()))
            .filter(|&column| data.table.is_whole(column) && time::is_time(data, column));
        let (sorted, unsorted): (Vec<usize>, Vec<usize>) = times.take(MAX_TIMES).partition(|&i| {
            let mut moments = time::moments(data, i, &sampled);
            moments.retain(|moment| !moment.is_nan());
            moments.is_sorted() || moments.iter().rev().is_sorted()
        });
        let in_file = || Vec::from_iter(0..data.own_rows);
        let in_time = |column: usize| {
            let moments = time::moments(data, column, &in_file());
            let mut rows = Vec::from_iter(moments.into_iter().zip(0..));
            rows.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            self.test_order(rows.into_iter().map(|(_, row)| row).collect(), Some(column))
        };
        (self.test_order(in_file(), sorted.first().copied()))
            .or_else(|| unsorted.into_iter().find_map(in_time))
    }

    /// The features that rows could be sorted by, which pixels and the genes of a wide table are not.
    fn plain_features(&self) -> impl Iterator<Item = usize> {
        const MAX_WIDTH: usize = 1_000;
        let data = self.data;
        let is_narrow = data.features.len() <= MAX_WIDTH && data.picture_shape().is_none();
        (data.features.iter().copied())
            .filter(move |&column| is_narrow || data.table.columns[column].levels.is_some())
    }

    fn test_order(&self, rows: Vec<usize>, time: Option<usize>) -> Option<Sequence> {
        let data = self.data;
        let positions = sample::runs(rows.len(), self.sample_size);
        let sampled = Vec::from_iter(positions.into_iter().map(|position| rows[position]));
        let is_regression = data.targets.classes().is_none();
        if is_regression && time.is_none() && is_sorted(data, data.target, &sampled) {
            return None;
        }
        let sorted = (self.plain_features()).filter(|&column| is_sorted(data, column, &sampled));
        let mut sorted = Vec::from_iter(sorted.take(MAX_SORTED));
        let mut space = self.axes.without(&sorted).space(data, sampled.clone());
        // The mean of each date is the very resemblance that is sought.
        sorted.retain(|&i| !(data.table.columns[i].levels.is_some() && time::is_time(data, i)));
        if !sorted.is_empty() {
            space.regress_out(data, &sorted);
        }
        let mut of_row = vec![0; data.rows()];
        (sampled
            .iter()
            .zip(blocks(&data.targets, &sampled, None, BLOCKS)))
        .for_each(|(&row, block)| of_row[row] = block);
        let neighbours = Neighbours::new(data, space, self.together.as_ref());
        (neighbours.are_related(&Groups::of_blocks(of_row), MIN_EXCESS)).then(|| Sequence {
            measure: (sorted.into_iter())
                .find(|&i| time.is_none() && is_measure(data, i, &sampled)),
            rows,
            time,
        })
    }
}
