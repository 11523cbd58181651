//! Rows that are far nearer to each other than to any others, such as those of a class that was
//! oversampled with a little noise, or a picture and its flipped copy.

use super::Search;
use super::evidence::{self, MANY_GROUPS, Neighbours, Probe};
use super::sample;
use super::space::Axes;
use crate::data::Groups;
use crate::error::Result;
use crate::random;
use crate::system::progress;

/// A copy is within this share of the distance to the tenth neighbour. Once copies are known to
/// exist, the wider share catches those that had more noise.
const NEAR: f32 = 0.25;
const JOINED: f32 = 0.45;
const TENTH: usize = 9;
const MAX_COPIES: usize = 100;
const MIN_EXCESS: f64 = 0.2;
/// Copies in a class with a smaller share could go unseen among all rows, so the rarest few of those
/// that have enough rows are probed on their own.
const RARE_SHARE: f64 = 0.35;
const RARE_CLASSES: usize = 3;
const MIN_CLASS_ROWS: usize = 10;
const MIN_SETS_PER_CLASS: usize = 5;
/// Up to this many rows, all pairs are compared. More are cut into small regions, several times over.
const ALL_PAIRS: usize = 4_000;
const REGION: usize = 256;
const ROUNDS: usize = 4;

type Wanted<'a> = &'a dyn Fn(usize) -> bool;

/// The squared distance within which points are copies, if any is.
fn radius(distances: &[f32], share: f32) -> Option<f32> {
    let (share, least) = (share * share, evidence::smallest(distances));
    let crowd = (distances.iter()).filter(|&&distance| distance * share <= least);
    if crowd.count() > MAX_COPIES {
        return None;
    }
    let mut nearest = Vec::from_iter(distances.iter().map(|distance| distance.to_bits()));
    if nearest.len() > MAX_COPIES {
        nearest.select_nth_unstable(MAX_COPIES);
        nearest.truncate(MAX_COPIES + 1);
    }
    nearest.sort_unstable();
    let nearest: &[f32] = bytemuck::cast_slice(&nearest);
    let nearest = &nearest[..nearest.partition_point(|distance| distance.is_finite())];
    // With ten copies or more, the tenth neighbour is one too, and the distance doubles after them.
    let past_copies = (TENTH + 1..nearest.len()).find(|&i| nearest[i] > 4.0 * nearest[i - 1]);
    let radius = share * nearest.get(past_copies.unwrap_or(TENTH))?;
    (least < radius).then_some(radius)
}

fn examine(probe: usize, distances: &mut [f32]) -> Option<Probe> {
    let nearest = evidence::nearest(distances, probe)?;
    let mut unrelated = nearest;
    if let Some(radius) = radius(distances, NEAR) {
        let copies = distances.iter_mut().filter(|distance| **distance < radius);
        copies.for_each(|distance| *distance = f32::INFINITY);
        unrelated = evidence::nearest(distances, probe)?;
    }
    Some(Probe {
        nearest,
        unrelated,
        chance: 0.0,
    })
}

/// The first of each set of equal rows, below `count`.
fn distinct_rows(equal: &Groups, count: usize) -> Vec<usize> {
    let mut next = 0;
    let is_first = |&row: &usize| {
        let is_first = equal.of_row[row] == next;
        next += u32::from(is_first);
        is_first
    };
    (0..count).filter(is_first).collect()
}

impl Search<'_> {
    /// Sets of near copies, with the rows that equal them.
    pub(super) fn near_copies(&self, equal: &Groups) -> Result<Option<Groups>> {
        let (data, axes) = (self.data, self.copy_axes());
        let (rows, together) = (distinct_rows(equal, data.own_rows), self.together.as_ref());
        let everywhere = self.neighbours(&axes, &rows, together, &|_| true);
        let mut classes = Vec::new();
        if !self.has_near_copies(&everywhere, together, &|_| true) {
            classes = self.rare_classes(&rows);
            classes.retain(|&class| {
                let is_wanted = |row| data.targets.class(row) == class;
                let neighbours = match everywhere.space.rows.len() == rows.len() {
                    true => Neighbours::new(data, everywhere.space.clone(), together),
                    false => self.neighbours(&axes, &rows, together, &is_wanted),
                };
                self.has_near_copies(&neighbours.probing(&is_wanted), together, &is_wanted)
            });
            if classes.is_empty() {
                return Ok(None);
            }
        }
        let is_wanted = |row| classes.is_empty() || classes.contains(&data.targets.class(row));
        let pairs = self.pairs(&axes, &rows, &is_wanted)?;
        let mut is_linked = vec![false; equal.count];
        (pairs.iter().flatten()).for_each(|&row| is_linked[equal.of_row[row] as usize] = true);
        // Rows that are equal by chance stay apart, unless they have near copies too.
        let set_of = |row: usize| equal.of_row[row] as usize;
        let twins = (0..data.own_rows).filter(|&row| is_linked[set_of(row)]);
        let twins = twins.map(|row| [row, rows[set_of(row)]]);
        let groups = Groups::of_pairs(data.rows(), pairs.iter().copied().chain(twins));
        // A few tight clusters are the shape of the classes, not copies.
        let wanted = Vec::from_iter(rows.into_iter().filter(|&row| is_wanted(row)));
        let are_many = evidence::can_split(data, &groups, MANY_GROUPS)
            && evidence::groups_per_class(&data.targets, &groups, &wanted) >= MIN_SETS_PER_CLASS;
        Ok(are_many.then_some(groups))
    }

    /// Whether the rows of a test file have near copies among the training rows.
    pub(super) fn tests_near_copies(&self, equal: &Groups) -> bool {
        let (data, own_rows) = (self.data, self.data.own_rows);
        let tested_as_one = Groups::by_key((0..data.rows()).map(|row| row.min(own_rows) as u64));
        let (rows, barred) = (distinct_rows(equal, data.rows()), Some(&tested_as_one));
        let is_tested = |row| row >= own_rows;
        let neighbours = self.neighbours(&self.copy_axes(), &rows, barred, &|_| true);
        self.has_near_copies(&neighbours.probing(&is_tested), barred, &is_tested)
    }

    fn copy_axes(&self) -> Axes {
        match self.data.picture_shape() {
            Some(shape) => self.axes.folded(&self.data.features, shape),
            None => self.axes.clone(),
        }
    }

    fn neighbours(
        &self,
        axes: &Axes,
        rows: &[usize],
        barred: Option<&Groups>,
        is_wanted: Wanted,
    ) -> Neighbours<'_> {
        let region = sample::region(self.data, rows.to_vec(), self.sample_size, is_wanted);
        Neighbours::new(self.data, axes.space(self.data, region), barred)
    }

    /// In few dimensions, or with few values in each, many rows are that near by themselves. Shuffled
    /// columns show how many.
    fn has_near_copies(&self, real: &Neighbours, barred: Option<&Groups>, wanted: Wanted) -> bool {
        real.test(MIN_EXCESS, &examine).is_some_and(|share| {
            let space = real.space.shuffled(self.data);
            let shuffled = Neighbours::new(self.data, space, barred).probing(wanted);
            let mut distances = Vec::new();
            let chance = evidence::mean(shuffled.probes().iter().map(|&probe| {
                shuffled.distances(probe, &mut distances);
                f64::from(radius(&distances, NEAR).is_some())
            }));
            evidence::excess(share, chance) >= MIN_EXCESS && share - chance >= MIN_EXCESS
        })
    }

    fn rare_classes(&self, rows: &[usize]) -> Vec<usize> {
        let sizes = self.data.targets.class_sizes(rows.iter().copied());
        let rare = MIN_CLASS_ROWS..(RARE_SHARE * rows.len() as f64) as usize;
        let mut classes = Vec::from_iter((0..sizes.len()).filter(|&i| rare.contains(&sizes[i])));
        classes.sort_by_key(|&class| sizes[class]);
        classes.truncate(RARE_CLASSES);
        classes
    }

    /// Each wanted row with each of its near copies.
    fn pairs(&self, axes: &Axes, rows: &[usize], is_wanted: Wanted) -> Result<Vec<[usize; 2]>> {
        let (size, rounds) = match rows.len() <= ALL_PAIRS {
            true => (ALL_PAIRS, 1),
            false => (REGION, ROUNDS),
        };
        let (mut regions, mut random) = (vec![rows.to_vec(); rounds], random::stream(0, "regions"));
        let (mut pairs, mut distances, mut done) = (Vec::new(), Vec::new(), 0);
        while let Some(region) = regions.pop() {
            if region.len() > size {
                regions.extend(sample::halve(self.data, region, &mut random));
                continue;
            }
            done += region.len();
            progress::tick(done, rounds * rows.len())?;
            let space = axes.space(self.data, region);
            for (point, &row) in space.rows.iter().enumerate() {
                if !is_wanted(row) {
                    continue;
                }
                space.distances(point, &mut distances);
                distances[point] = f32::INFINITY;
                let radius = radius(&distances, JOINED).unwrap_or(0.0);
                let copies = (space.rows.iter().zip(&distances)).filter(|(_, to)| **to < radius);
                crate::memory::reserve(&mut pairs, MAX_COPIES)?;
                pairs.extend(copies.map(|(&copy, _)| [row, copy]));
            }
        }
        Ok(pairs)
    }
}
