//! A dense table of the cells around the origin, where scaled features mostly fall. It finds
//! neurons a block of rows at a time, with no hashing.

use crate::model::kernel::{self, math::ROUNDER};

pub const BLOCK: usize = 256;
pub const UNKNOWN: u32 = u32::MAX;
/// The table has at most 2 to this power cells, so that it stays in a near cache.
const BITS: usize = 14;
const MOST_AXES: usize = 4;

#[derive(Clone)]
pub struct Window {
    axes: usize,
    /// Half of the cells along one axis.
    reach: f32,
    /// The last entry stands for every cell outside, and stays unknown.
    neurons: Vec<u32>,
}

impl Window {
    /// With many axes the table would be too narrow to hold many rows.
    pub fn new(axes: usize) -> Option<Self> {
        (1..=MOST_AXES).contains(&axes).then(|| {
            let side = 1usize << (BITS / axes);
            Self {
                axes,
                reach: (side / 2) as f32,
                neurons: vec![UNKNOWN; side.pow(axes as u32) + 1],
            }
        })
    }

    /// Each row's place in the table. `coordinate` gives a whole number.
    #[inline(always)]
    pub fn places(
        &self,
        x: &[f32],
        rows: &[usize],
        coordinate: impl Fn(f32) -> f32,
    ) -> [u32; BLOCK] {
        match self.axes {
            1 => self.places_along::<1>(x, rows, coordinate),
            2 => self.places_along::<2>(x, rows, coordinate),
            3 => self.places_along::<3>(x, rows, coordinate),
            _ => self.places_along::<MOST_AXES>(x, rows, coordinate),
        }
    }

    fn places_along<const AXES: usize>(
        &self,
        x: &[f32],
        rows: &[usize],
        coordinate: impl Fn(f32) -> f32,
    ) -> [u32; BLOCK] {
        let (x, mut points) = (x.as_chunks::<AXES>().0, [[0.0; AXES]; BLOCK]);
        for (point, &row) in points.iter_mut().zip(rows) {
            *point = x[row];
        }
        let (reach, outside, mut places) = (self.reach, self.neurons.len() as u32 - 1, [0; BLOCK]);
        kernel::vectorized(
            #[inline(always)]
            || {
                for (place, point) in places.iter_mut().zip(&points) {
                    let (mut index, mut is_inside) = (0.0, true);
                    for &x in point {
                        let at = coordinate(x);
                        index = index * (2.0 * reach) + (at + reach);
                        is_inside &= at.abs() < reach;
                    }
                    let index = (index + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
                    *place = if is_inside { index } else { outside };
                }
            },
        );
        places
    }

    #[inline]
    pub fn neuron(&self, place: u32) -> u32 {
        self.neurons[place as usize]
    }

    pub fn remember(&mut self, place: u32, neuron: u32) {
        if (place as usize) < self.neurons.len() - 1 {
            self.neurons[place as usize] = neuron;
        }
    }
}
