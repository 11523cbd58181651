//! The test that every suspicion meets. It finds the nearest neighbours of some rows, the probes.
//!
//! - The excess is how much more often than by chance that neighbour is a relative, from 0 to 1.
//! - The drop is the skill that a nearest-neighbour guess loses when relatives are barred, where 0
//!   is the skill of a random row and 1 is perfect.

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::space::Space;
use crate::data::{Dataset, Groups, Targets};
use crate::random;

const MAX_PROBES: usize = 1_000;
/// If so many probes show under half the excess that is needed, the others are spared.
const FIRST_PROBES: usize = 128;
const MIN_DROP: f64 = 0.08;
const STANDARD_ERRORS: f64 = 3.0;

/// The groups that splitting needs, and the fewer that will do if their meaning is plain.
pub const MANY_GROUPS: usize = 10;
pub const FEW_GROUPS: usize = 5;

pub struct Neighbours<'a> {
    data: &'a Dataset,
    pub space: Space,
    /// Points of one set are never each other's neighbours.
    sets: Vec<u32>,
    probes: Vec<usize>,
}

/// What one probe shows.
pub struct Probe {
    pub nearest: usize,
    /// The nearest point that is no relative.
    pub unrelated: usize,
    /// How likely it was that the nearest would be a relative.
    pub chance: f64,
}

impl<'a> Neighbours<'a> {
    pub fn new(data: &'a Dataset, space: Space, together: Option<&Groups>) -> Self {
        let set = |&row: &usize| together.map_or(row as u32, |groups| groups.of_row[row]);
        let mut probes = Vec::from_iter(0..space.rows.len());
        probes.shuffle(&mut random::stream(0, "probes"));
        Self {
            sets: space.rows.iter().map(set).collect(),
            data,
            space,
            probes,
        }
    }

    pub fn probing(mut self, is_wanted: &dyn Fn(usize) -> bool) -> Self {
        (self.probes).retain(|&probe| is_wanted(self.space.rows[probe]));
        self
    }

    pub fn probes(&self) -> &[usize] {
        &self.probes[..self.probes.len().min(MAX_PROBES)]
    }

    /// Squared, and infinite for the points that are barred.
    pub fn distances(&self, from: usize, distances: &mut Vec<f32>) {
        self.space.distances(from, distances);
        bar(distances, &self.sets, from);
    }

    /// The first probes' rows, each with the row of its nearest neighbour.
    pub fn first_pairs(&self) -> Vec<[usize; 2]> {
        let mut distances = Vec::new();
        let pair = |&probe: &usize| {
            self.distances(probe, &mut distances);
            Some([probe, nearest(&distances, probe)?].map(|point| self.space.rows[point]))
        };
        let first = self.probes.iter().take(FIRST_PROBES);
        first.filter_map(pair).collect()
    }

    /// Whether the rows of a group are related. Chance is what a shuffle within classes would give.
    pub fn are_related(&self, groups: &Groups, min_excess: f64) -> bool {
        let rows = || self.space.rows.iter();
        let classes = Vec::from_iter(rows().map(|&row| self.data.targets.class(row) as u32));
        let groups = Vec::from_iter(rows().map(|&row| groups.of_row[row]));
        let examine = |probe: usize, distances: &mut [f32]| {
            let found = nearest(distances, probe)?;
            let (class, group) = (classes[found], groups[probe]);
            let (mut peers, mut relatives) = (0u32, 0u32);
            for ((distance, &own_class), &own_group) in distances.iter().zip(&classes).zip(&groups)
            {
                let is_peer = distance.is_finite() & (own_class == class);
                peers = peers.wrapping_add(u32::from(is_peer));
                relatives = relatives.wrapping_add(u32::from(is_peer & (own_group == group)));
            }
            let unrelated = match groups[found] == group {
                true => nearest(bar(distances, &groups, probe), probe)?,
                false => found,
            };
            Some(Probe {
                nearest: found,
                unrelated,
                chance: f64::from(relatives) / f64::from(peers),
            })
        };
        self.test(min_excess, &examine).is_some()
    }

    /// If the suspicion holds, the share of probes whose nearest neighbour is a relative.
    pub fn test(
        &self,
        min_excess: f64,
        examine: &dyn Fn(usize, &mut [f32]) -> Option<Probe>,
    ) -> Option<f64> {
        let (mut distances, mut seen) = (Vec::new(), Vec::new());
        for (done, &probe) in self.probes().iter().enumerate() {
            if done == FIRST_PROBES && excess_of(&seen) < min_excess / 2.0 {
                return None;
            }
            self.distances(probe, &mut distances);
            seen.extend(examine(probe, &mut distances).map(|found| (probe, found)));
        }
        if excess_of(&seen) < min_excess {
            return None;
        }
        let loss = Loss::new(&self.data.targets, &self.space.rows);
        let blind = mean(seen.iter().map(|&(probe, _)| loss.of_random_row(probe)));
        let drops = seen.iter().map(|(probe, found)| {
            (loss.between(*probe, found.unrelated) - loss.between(*probe, found.nearest)) / blind
        });
        let drop = mean(drops.clone());
        let error = (mean(drops.map(|own| (own - drop).powi(2))) / seen.len() as f64).sqrt();
        (drop >= MIN_DROP && drop >= STANDARD_ERRORS * error).then(|| related_share(&seen))
    }
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

fn related_share(seen: &[(usize, Probe)]) -> f64 {
    mean((seen.iter()).map(|(_, found)| f64::from(found.nearest != found.unrelated)))
}

fn excess_of(seen: &[(usize, Probe)]) -> f64 {
    let chance = mean(seen.iter().map(|(_, found)| found.chance));
    excess(related_share(seen), chance)
}

pub fn excess(share: f64, chance: f64) -> f64 {
    (share - chance) / (1.0 - chance).max(f64::EPSILON)
}

fn bar<'d>(distances: &'d mut [f32], sets: &[u32], from: usize) -> &'d [f32] {
    let own = sets[from];
    for (distance, &set) in distances.iter_mut().zip(sets) {
        *distance = if set == own { f32::INFINITY } else { *distance };
    }
    distances
}

pub fn smallest(distances: &[f32]) -> f32 {
    // Numbers that are not negative have the order of their bits, and integers vectorise.
    let bits = distances.iter().map(|distance| distance.to_bits() as i32);
    f32::from_bits(bits.fold(f32::INFINITY.to_bits() as i32, i32::min) as u32)
}

/// A tie is drawn at random, since the first of its points would tell of the file's order.
pub fn nearest(distances: &[f32], probe: usize) -> Option<usize> {
    let least = Some(smallest(distances)).filter(|least| least.is_finite())?;
    let tied = Vec::from_iter((0..distances.len()).filter(|&point| distances[point] == least));
    let drawn = random::derive(0, "tie", probe) % tied.len().max(1) as u64;
    tied.get(drawn as usize).copied()
}

/// What it costs to answer for one row with the target of another: 1 for another class, or the
/// squared difference of their ranks.
struct Loss {
    values: Vec<f64>,
    /// Empty for a regression.
    class_shares: Vec<f64>,
    variance: f64,
}

impl Loss {
    fn new(targets: &Targets, rows: &[usize]) -> Self {
        let mut values = Vec::from_iter(rows.iter().map(|&row| f64::from(targets.value(row))));
        let mut class_shares = Vec::new();
        if targets.classes().is_some() {
            let sizes = targets.class_sizes(rows.iter().copied());
            class_shares.extend(sizes.iter().map(|&size| size as f64 / rows.len() as f64));
        } else {
            let mut sorted = values.clone();
            sorted.sort_by(f64::total_cmp);
            for value in &mut values {
                let below = sorted.partition_point(|other| other < value);
                let up_to = sorted.partition_point(|other| other <= value);
                // From -1 to 1, with a mean of 0.
                *value = (below + up_to) as f64 / rows.len() as f64 - 1.0;
            }
        }
        Self {
            variance: mean(values.iter().map(|value| value * value)),
            values,
            class_shares,
        }
    }

    fn between(&self, a: usize, b: usize) -> f64 {
        match self.class_shares.is_empty() {
            true => (self.values[a] - self.values[b]).powi(2),
            false => f64::from(self.values[a] != self.values[b]),
        }
    }

    fn of_random_row(&self, point: usize) -> f64 {
        match self.class_shares.is_empty() {
            true => self.values[point].powi(2) + self.variance,
            false => 1.0 - self.class_shares[self.values[point] as usize],
        }
    }
}

/// How alike the targets of one group are among `rows`: 1 if they are equal, and 0 if they are as
/// alike as any, or if chance could explain it.
pub fn target_agreement(targets: &Targets, groups: &Groups, rows: &[usize]) -> f64 {
    let loss = Loss::new(targets, rows);
    let (mut last, mut losses) = (vec![None; groups.count], Vec::new());
    for (point, &row) in rows.iter().enumerate() {
        let earlier = last[groups.of_row[row] as usize].replace(point as u32);
        losses.extend(earlier.map(|earlier| loss.between(point, earlier as usize)));
    }
    let blind = mean((0..rows.len()).map(|point| loss.of_random_row(point)));
    // Of one pair of random rows, in units of `blind`. For ranks it is that of two uniform draws.
    let variance = match targets.classes() {
        Some(_) => (1.0 - blind) / blind,
        None => 1.4,
    };
    let agreement = 1.0 - mean(losses.iter().copied()) / blind;
    match agreement >= STANDARD_ERRORS * (variance / losses.len() as f64).sqrt() {
        true => agreement,
        false => 0.0,
    }
}

/// Whether there are `min_groups` groups, none over twice an even share of that many, and whether
/// most classes would keep some training rows when one group is tested.
pub fn can_split(data: &Dataset, groups: &Groups, min_groups: usize) -> bool {
    let (rows, targets) = (data.own_rows, &data.targets);
    let sizes = groups.sizes(0..rows);
    let mut first = vec![None; targets.outputs()];
    let mut is_spread = vec![false; targets.outputs()];
    for (row, &group) in groups.of_row[..rows].iter().enumerate() {
        let class = targets.class(row);
        is_spread[class] |= *first[class].get_or_insert(group) != group;
    }
    let confined = (0..rows).filter(|&row| !is_spread[targets.class(row)]);
    sizes.iter().filter(|&&size| size > 0).count() >= min_groups
        && sizes.iter().all(|size| size * min_groups <= 2 * rows)
        && 5 * confined.count() <= rows
}

/// How many groups a class has on average. With few, the groups may only be kinds within a class.
pub fn groups_per_class(targets: &Targets, groups: &Groups, rows: &[usize]) -> usize {
    let pairs = rows.iter().map(|&r| (targets.class(r), groups.of_row[r]));
    let pairs = FxHashSet::from_iter(pairs);
    let classes = FxHashSet::from_iter(pairs.iter().map(|&(class, _)| class));
    pairs.len() / classes.len().max(1)
}
