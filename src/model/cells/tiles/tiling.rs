//! One grid of `tiles`: where its walls stand, and which of its cells are occupied.

use ndarray::{Array2, Axis};
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::{MAX_AXES_PER_GRID, NONE};
use crate::data::Samples;
use crate::error::{Result, fail};
use crate::model::cells::TilesSettings;
use crate::model::kernel::math::ROUNDER;
use crate::model::{Problem, Tensors, kernel};
use crate::random::Generator;

/// The rows on which a grid's fineness is judged.
const JUDGED_ROWS: usize = 512;

/// Evenly spaced walls across one axis.
#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    scale: f32,
    offset: f32,
    /// A cell's key is the sum of its coordinates times these random odd numbers.
    salt: u32,
}

#[derive(Clone)]
pub struct Tiling {
    cuts: Vec<Cut>,
    /// An open-addressing table of key and neuron, at most half full.
    slots: Vec<(u32, u32)>,
    cells: usize,
}

impl Cut {
    /// `positions` is axes × rows.
    fn add_to(self, positions: &Array2<f32>, keys: &mut [u32]) {
        let along = positions.row(self.axis).to_slice().expect("whole rows");
        kernel::vectorized(
            #[inline(always)]
            || {
                for (key, position) in keys.iter_mut().zip(along) {
                    *key = key.wrapping_add(
                        (position * self.scale + self.offset + ROUNDER)
                            .to_bits()
                            .wrapping_mul(self.salt),
                    );
                }
            },
        );
    }
}

impl Tiling {
    fn new(cuts: Vec<Cut>) -> Self {
        Self {
            cuts,
            slots: vec![(0, NONE); 16],
            cells: 0,
        }
    }

    pub fn keys(&self, positions: &Array2<f32>, keys: &mut [u32]) {
        keys.fill(0);
        self.cuts.iter().for_each(|cut| cut.add_to(positions, keys));
    }

    #[inline]
    fn slot(&self, key: u32) -> usize {
        let mut slot = ((u64::from(key) * self.slots.len() as u64) >> 32) as usize;
        while self.slots[slot].0 != key && self.slots[slot].1 != NONE {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline]
    pub fn find(&self, key: u32) -> u32 {
        self.slots[self.slot(key)].1
    }

    #[inline]
    pub fn find_or_add(&mut self, key: u32, room: usize, new_neuron: impl FnOnce() -> u32) -> u32 {
        match self.find(key) {
            NONE if self.cells < room => self.add(key, new_neuron()),
            neuron => neuron,
        }
    }

    fn add(&mut self, key: u32, neuron: u32) -> u32 {
        self.cells += 1;
        let mut moved = Vec::new();
        if 2 * self.cells > self.slots.len() {
            let larger = vec![(0, NONE); 2 * self.slots.len()];
            moved = std::mem::replace(&mut self.slots, larger);
        }
        for entry in moved
            .into_iter()
            .filter(|entry| entry.1 != NONE)
            .chain([(key, neuron)])
        {
            let slot = self.slot(entry.0);
            self.slots[slot] = entry;
        }
        neuron
    }
}

/// Draws the grids. `sample` is axes × rows, and `chances` says how often to draw each axis.
pub fn lay_out(
    settings: &TilesSettings,
    data: &Samples,
    sample: &Array2<f32>,
    chances: &[f32],
    random: &mut Generator,
) -> Vec<Tiling> {
    let spreads = sample.std_axis(Axis(1), 0.0);
    let varies = |axis: usize| spreads[axis].is_normal();
    let usable = |(axis, &chance): (usize, &f32)| {
        if varies(axis) && chance.is_normal() {
            chance
        } else {
            1e-12
        }
    };
    let axes = WeightedIndex::new(chances.iter().enumerate().map(usable))
        .expect("every chance is positive");
    // A grid gains axes until two rows share a cell no more often than a goal drawn from this range.
    let (floor, coarsest) = if data.image.is_some() {
        (1e-3, 0.02)
    } else {
        (1e-4, 0.1)
    };
    let finest = (0.5 / data.rows() as f32).clamp(floor, coarsest);
    let (mut keys, mut counts) = (vec![0; sample.ncols().min(JUDGED_ROWS)], vec![0; 1 << 16]);

    let grid = |_| {
        let mut log_uniform = |low: f32, high: f32| low * (high / low).powf(random.random());
        let s = log_uniform(
            settings.s[0] as f32,
            settings.s[settings.s.len() - 1] as f32,
        );
        let goal = log_uniform(finest, coarsest);
        let mut cuts = Vec::new();
        keys.fill(0);
        while cuts.len() < settings.axes_per_grid.unwrap_or(MAX_AXES_PER_GRID) {
            let axis = random.sample(&axes);
            let scale = if varies(axis) { s / spreads[axis] } else { 0.0 };
            // One wall stands between two training rows, so that even a wide cell divides them.
            let [a, b] = [(); 2].map(|()| sample[[axis, random.random_range(0..sample.ncols())]]);
            let offset = 0.5 - scale * (a + (b - a) * random.random::<f32>());
            let cut = Cut {
                axis,
                scale,
                offset,
                salt: random.random::<u32>() | 1,
            };
            cut.add_to(sample, &mut keys);
            cuts.push(cut);
            if settings.axes_per_grid.is_none() && sharing(&keys, &mut counts) <= goal {
                break;
            }
        }
        Tiling::new(cuts)
    };
    (0..settings.grid_count(&Problem::of(data), data.rows()))
        .map(grid)
        .collect()
}

/// The chance that two rows share a cell. `counts` is all zeros, and is left so.
fn sharing(keys: &[u32], counts: &mut [u16]) -> f32 {
    let mut pairs = 0;
    for key in keys {
        let count = &mut counts[(key >> 16) as usize];
        pairs += usize::from(*count);
        *count += 1;
    }
    keys.iter().for_each(|key| counts[(key >> 16) as usize] = 0);
    2.0 * pairs as f32 / (keys.len() * (keys.len() - 1)).max(1) as f32
}

pub fn save(grids: &[Tiling], tensors: &mut Tensors) {
    let (mut cuts, mut walls) = (Vec::new(), Vec::new());
    let mut cells = vec![[0; 2]; grids.iter().map(|grid| grid.cells).sum()];
    for (grid, number) in grids.iter().zip(0..) {
        for cut in &grid.cuts {
            cuts.extend([number, cut.axis as i32, cut.salt as i32]);
            walls.extend([cut.scale, cut.offset]);
        }
        grid.slots
            .iter()
            .filter(|slot| slot.1 != NONE)
            .for_each(|&(key, neuron)| cells[neuron as usize] = [number, key as i32]);
    }
    tensors.put_rows("cuts", &cuts, 3);
    tensors.put_rows("walls", &walls, 2);
    tensors.put_rows("cells", cells.as_flattened(), 2);
}

pub fn load(axes: usize, neurons: usize, tensors: &Tensors) -> Result<Vec<Tiling>> {
    let cuts = tensors.matrix::<i32>("cuts", None, 3)?;
    let walls = tensors.matrix::<f32>("walls", cuts.nrows(), 2)?;
    let mut grids = vec![Tiling::new(Vec::new())];
    for (cut, wall) in cuts.rows().into_iter().zip(walls.rows()) {
        if cut[0] as usize == grids.len() {
            grids.push(Tiling::new(Vec::new()));
        }
        match grids
            .get_mut(cut[0] as usize)
            .filter(|_| (cut[1] as usize) < axes)
        {
            Some(grid) => grid.cuts.push(Cut {
                axis: cut[1] as usize,
                scale: wall[0],
                offset: wall[1],
                salt: cut[2] as u32,
            }),
            None => fail!("cut-unknown"),
        }
    }
    for (cell, neuron) in tensors
        .matrix::<i32>("cells", neurons, 2)?
        .rows()
        .into_iter()
        .zip(0..)
    {
        let Some(grid) = grids.get_mut(cell[0] as usize) else {
            fail!("cell-unknown-grid")
        };
        grid.add(cell[1] as u32, neuron);
    }
    Ok(grids)
}
