//! A product that skips the zeros of A: dark pixels, one-hot columns, silent ReLU units and the
//! losers of max pooling. The other terms are summed in the dense tiles' order, so the result is
//! the same.

use super::{Instructions, Product};
use crate::model::kernel::Left;

/// The floats that one comparison marks.
const LANES: usize = 8;
/// One row of C needs about this many sums in flight to keep the multipliers busy.
pub const VECTORS: usize = 8;
/// The terms that one mask covers. That much of a strip of B stays in the first-level cache.
const SLAB: usize = u64::BITS as usize;
const BLOCK_ROWS: usize = 128;
/// With fewer terms than this, the work around each row outweighs the saving.
const MIN_DEPTH: usize = 24;
const SAMPLES: usize = 32;
/// Of the samples, for whole strips of AVX2.
const MIN_ZEROS: usize = 10;
/// Of the samples, for narrower strips, and for instructions whose dense tiles are harder to beat.
const MOSTLY_ZEROS: usize = 20;

/// Some rows of a product, for one slab of its terms and one strip of its columns.
pub struct Strip<'a> {
    pub a: Left<'a>,
    /// For each row, the terms that are not 0.
    pub masks: &'a [u64],
    pub b: *const f32,
    pub b_stride: usize,
    pub c: *mut f32,
    pub c_stride: usize,
    pub adds: bool,
}

/// How many of C's leading columns are quicker to fill this way.
pub(super) fn columns(instructions: Instructions, product: &Product) -> usize {
    let whole_strips = product.columns - product.columns % (VECTORS * LANES);
    let is_worth_a_look = product.mode.is_sparse || instructions.gains_from_few_zeros();
    if !is_worth_a_look || whole_strips == 0 || product.depth < MIN_DEPTH {
        return 0;
    }
    match sampled_zeros(product) {
        MOSTLY_ZEROS.. if product.mode.is_sparse => product.columns,
        MIN_ZEROS.. if instructions.gains_from_few_zeros() => whole_strips,
        _ => 0,
    }
}

/// Fills C's leading `columns`.
///
/// # Safety
/// The processor must have `instructions`. A, B and C must hold every element that `product`
/// describes, and `columns` must be whole vectors within its columns.
pub(super) unsafe fn multiply(
    instructions: Instructions,
    product: &Product,
    c: *mut f32,
    columns: usize,
) {
    let Product {
        a,
        b,
        b_stride,
        c_stride,
        rows,
        depth,
        ..
    } = *product;
    let lanes = instructions.lanes();
    let slab = depth.div_ceil(depth.div_ceil(SLAB)).next_multiple_of(LANES);
    let mut masks = [0; BLOCK_ROWS];
    for first_row in (0..rows).step_by(BLOCK_ROWS) {
        let masks = &mut masks[..BLOCK_ROWS.min(rows - first_row)];
        for from in (0..depth).step_by(slab) {
            let a = Left {
                values: &a.skip_rows(first_row).values[from * a.across..],
                ..a
            };
            // SAFETY: the caller vouches for the instructions.
            unsafe { instructions.mark_terms(a, slab.min(depth - from), masks) };
            let mut column = 0;
            while column < columns {
                // Strips are made equally wide, since a narrow one waits on its own sums.
                let left = (columns - column) / lanes;
                let vectors = left.div_ceil(left.div_ceil(VECTORS));
                // SAFETY: the block and the strip lie within the product.
                unsafe {
                    let strip = Strip {
                        a,
                        masks,
                        b: b.as_ptr().add(from * b_stride + column),
                        b_stride,
                        c: c.add(first_row * c_stride + column),
                        c_stride,
                        adds: from > 0 || product.mode.adds,
                    };
                    instructions.sparse_strips()[vectors - 1](&strip);
                }
                column += vectors * lanes;
            }
        }
    }
}

/// The zeros in a sample that is spread over rows and terms.
fn sampled_zeros(&Product { a, rows, depth, .. }: &Product) -> usize {
    let at =
        |i: usize| (i * 13 % SAMPLES * rows / SAMPLES) * a.down + (i * depth / SAMPLES) * a.across;
    (0..SAMPLES).filter(|&i| a.values[at(i)] == 0.0).count()
}

/// Sets bit k of mask i if element (i, k) of `a` is not 0. NaN is not 0. `terms` does the same for
/// eight values.
#[inline(always)]
pub fn mark_terms(a: Left, depth: usize, masks: &mut [u64], terms: impl Fn(&[f32; LANES]) -> u64) {
    let one_by_one = |row: usize, from: usize| {
        (from..depth).fold(0, |mask, k| {
            mask | u64::from(a.values[row * a.down + k * a.across] != 0.0) << k
        })
    };
    let mut done = 0;
    if a.across == 1 {
        for (row, mask) in masks.iter_mut().enumerate() {
            *mask = one_by_one(row, depth - depth % LANES);
            for (i, values) in a.values[row * a.down..][..depth]
                .as_chunks()
                .0
                .iter()
                .enumerate()
            {
                *mask |= terms(values) << (i * LANES);
            }
        }
        return;
    } else if a.down == 1 {
        // Eight rows lie side by side, and each lane collects half a mask at a time.
        for masks in masks.as_chunks_mut::<LANES>().0 {
            let mut halves = [[0u32; LANES]; 2];
            for (bits, from) in halves.iter_mut().zip([0, SLAB / 2]) {
                for k in (from..depth.min(from + SLAB / 2)).rev() {
                    let values: &[f32; LANES] = a.values[done + k * a.across..]
                        .first_chunk()
                        .expect("eight rows");
                    for i in 0..LANES {
                        bits[i] = bits[i] << 1 | u32::from(values[i] != 0.0);
                    }
                }
            }
            for i in 0..LANES {
                masks[i] = u64::from(halves[1][i]) << (SLAB / 2) | u64::from(halves[0][i]);
            }
            done += LANES;
        }
    }
    for (row, mask) in masks.iter_mut().enumerate().skip(done) {
        *mask = one_by_one(row, 0);
    }
}

/// Makes a module of strips, beside the module of dense tiles for the same instructions.
macro_rules! strips {
    ($name:ident, $dense:ident, $features:literal, $zero:ident, $splat:ident, $load:ident, $store:ident, $fma:ident) => {
        mod $name {
            use super::$dense::LANES;
            use super::*;
            use crate::model::kernel::tuned::sparse::{Strip, VECTORS};

            pub const BY_WIDTH: [unsafe fn(&Strip); VECTORS] = [
                fill::<1>, fill::<2>, fill::<3>, fill::<4>, fill::<5>, fill::<6>, fill::<7>,
                fill::<8>,
            ];

            /// # Safety
            /// C must hold a row of `WIDTH` vectors for each mask, and B one for each bit that is
            /// set. A must hold the element of each such bit.
            #[target_feature(enable = $features)]
            unsafe fn fill<const WIDTH: usize>(strip: &Strip) {
                let Strip {
                    a,
                    masks,
                    b,
                    b_stride,
                    c,
                    c_stride,
                    adds,
                } = *strip;
                for (row, &(mut mask)) in masks.iter().enumerate() {
                    // SAFETY: every access is to an element that the caller vouches for.
                    unsafe {
                        let (left, c) =
                            (a.values.as_ptr().add(row * a.down), c.add(row * c_stride));
                        let mut sums = [$zero(); WIDTH];
                        if adds {
                            for (j, sum) in sums.iter_mut().enumerate() {
                                *sum = $load(c.add(j * LANES));
                            }
                        }
                        while mask != 0 {
                            let k = mask.trailing_zeros() as usize;
                            mask &= mask - 1;
                            let (factor, right) =
                                ($splat(*left.add(k * a.across)), b.add(k * b_stride));
                            for (j, sum) in sums.iter_mut().enumerate() {
                                *sum = $fma(factor, $load(right.add(j * LANES)), *sum);
                            }
                        }
                        for (j, &sum) in sums.iter().enumerate() {
                            $store(c.add(j * LANES), sum);
                        }
                    }
                }
            }
        }
    };
}

pub(super) use strips;
