//! Hebb's rule at a rate of 1 only counts. With few axes, a long run of rows is counted in a dense
//! table of the cells around the origin, where scaled features mostly fall, with no hashing.

use crate::model::kernel::{self, math::ROUNDER};

const BLOCK: usize = 256;
/// The table has at most 2 to this power cells, so that it stays in a near cache.
const BITS: usize = 12;
const MAX_CLASSES: usize = 32;
/// Fewer rows do not repay clearing the table.
const MIN_ROWS: usize = 1_024;

/// Rows of one class in one cell.
pub struct Batch {
    pub first_row: usize,
    pub rows: u32,
}

pub struct DenseCounter<'a> {
    pub x: &'a [f32],
    pub labels: &'a [u32],
    pub classes: usize,
}

impl DenseCounter<'_> {
    /// The batches in the order of their first rows, or `None` if a table would not pay.
    /// `coordinate` gives a whole number.
    pub fn of(&self, rows: &[usize], coordinate: impl Fn(f32) -> f32 + Copy) -> Option<Vec<Batch>> {
        match self.x.len() / self.labels.len() {
            _ if rows.len() < MIN_ROWS || self.classes > MAX_CLASSES => None,
            1 => Some(self.along::<1>(rows, coordinate)),
            2 => Some(self.along::<2>(rows, coordinate)),
            3 => Some(self.along::<3>(rows, coordinate)),
            _ => None,
        }
    }

    fn along<const AXES: usize>(
        &self,
        rows: &[usize],
        coordinate: impl Fn(f32) -> f32 + Copy,
    ) -> Vec<Batch> {
        let points = self.x.as_chunks::<AXES>().0;
        // The last count stands for every cell outside. It stays 0, so each such row is a batch.
        let outside = self.classes << (BITS / AXES * AXES);
        let (mut counts, mut firsts) = (vec![0u32; outside + 1], Vec::new());
        let (mut places, mut gathered) = ([0; BLOCK], ([[0.0; AXES]; BLOCK], [0; BLOCK]));
        for rows in rows.chunks(BLOCK) {
            kernel::vectorized(
                #[inline(always)]
                || {
                    // The rows of a first epoch lie in order.
                    let run = rows[0]..rows[0] + rows.len();
                    let (points, labels) = if rows
                        .iter()
                        .zip(run.clone())
                        .fold(true, |all, (&row, next)| all & (row == next))
                    {
                        (&points[run.clone()], &self.labels[run])
                    } else {
                        for (i, &row) in rows.iter().enumerate() {
                            (gathered.0[i], gathered.1[i]) = (points[row], self.labels[row]);
                        }
                        (&gathered.0[..], &gathered.1[..])
                    };
                    // Copies, which the compiler can keep in registers.
                    let (coordinate, classes, outside) =
                        (coordinate, self.classes as u32, outside as u32);
                    for ((place, point), &label) in places.iter_mut().zip(points).zip(labels) {
                        let (cell, is_inside) = cell_of(point, coordinate);
                        *place = if is_inside {
                            cell.wrapping_mul(classes).wrapping_add(label)
                        } else {
                            outside
                        };
                    }
                },
            );
            for (&place, row) in places.iter().zip(rows) {
                let count = &mut counts[place as usize];
                if *count == 0 {
                    firsts.push((*row, place as usize));
                    *count = u32::from(place as usize != outside);
                } else {
                    *count += 1;
                }
            }
        }
        let batch = |(first_row, place): (usize, usize)| Batch {
            first_row,
            rows: counts[place].max(1),
        };
        firsts.into_iter().map(batch).collect()
    }
}

/// A point's cell, and whether the table holds it.
#[inline(always)]
fn cell_of<const AXES: usize>(point: &[f32; AXES], coordinate: impl Fn(f32) -> f32) -> (u32, bool) {
    let reach = (1 << (BITS / AXES - 1)) as f32;
    let (mut cell, mut is_inside) = (0.0, true);
    for &x in point {
        let at = coordinate(x);
        cell = cell * (2.0 * reach) + (at + reach);
        is_inside &= at.abs() < reach;
    }
    (
        (cell + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()),
        is_inside,
    )
}
