//! An AVX2 product that skips the zeros of A: dark pixels, one-hot columns and silent ReLU units.
//! The other terms are summed in the dense tiles' order, so the result is the same.

use std::arch::x86_64::*;

use super::Product;
use crate::model::kernel::Left;

const LANES: usize = 8;
/// One row of C needs this many sums in flight to keep the multipliers busy.
const VECTORS: usize = 8;
const STRIP: usize = VECTORS * LANES;
/// The terms that one mask covers. That much of a strip of B stays in the first-level cache.
const SLAB: usize = u64::BITS as usize;
const BLOCK_ROWS: usize = 128;
/// With fewer terms than this, the work around each row outweighs the saving.
const LEAST_DEPTH: usize = 24;
const SAMPLES: usize = 32;
const LEAST_ZEROS: usize = 10;

/// Fills C's leading columns if that is the quicker way, and returns how many.
///
/// # Safety
/// A, B and C must hold every element that `product` describes.
#[target_feature(enable = "avx2,fma,bmi1")]
pub unsafe fn multiply(product: &Product, c: *mut f32) -> usize {
    let Product {
        a,
        b,
        b_stride,
        c_stride,
        rows,
        depth,
        ..
    } = *product;
    let columns = product.columns - product.columns % STRIP;
    if columns == 0 || depth < LEAST_DEPTH || !has_many_zeros(product) {
        return 0;
    }
    let slab = depth.div_ceil(depth.div_ceil(SLAB)).next_multiple_of(LANES);
    let mut masks = [0; BLOCK_ROWS];
    for first_row in (0..rows).step_by(BLOCK_ROWS) {
        let masks = &mut masks[..BLOCK_ROWS.min(rows - first_row)];
        for from in (0..depth).step_by(slab) {
            let block = Left {
                values: &a.skip_rows(first_row).values[from * a.across..],
                ..a
            };
            mark_terms(block, slab.min(depth - from), masks);
            for column in (0..columns).step_by(STRIP) {
                // SAFETY: the block and the strip lie within the product.
                unsafe {
                    let b = b.as_ptr().add(from * b_stride + column);
                    let c = c.add(first_row * c_stride + column);
                    strip(block, masks, (b, b_stride), (c, c_stride), from > 0);
                }
            }
        }
    }
    columns
}

/// Judged from a sample that is spread over rows and terms.
fn has_many_zeros(&Product { a, rows, depth, .. }: &Product) -> bool {
    let at =
        |i: usize| (i * 13 % SAMPLES * rows / SAMPLES) * a.down + (i * depth / SAMPLES) * a.across;
    (0..SAMPLES).filter(|&i| a.values[at(i)] == 0.0).count() >= LEAST_ZEROS
}

/// Sets bit k of mask i if element (i, k) of `a` is not 0. NaN is not 0.
#[target_feature(enable = "avx2")]
fn mark_terms(a: Left, depth: usize, masks: &mut [u64]) {
    let are_terms = |values: &[f32; LANES]| {
        _mm256_cmp_ps::<_CMP_NEQ_UQ>(bytemuck::cast(*values), _mm256_setzero_ps())
    };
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
                *mask |= (_mm256_movemask_ps(are_terms(values)) as u64) << (i * LANES);
            }
        }
        return;
    } else if a.down == 1 {
        // Eight rows lie side by side, and each lane collects half a mask at a time.
        for masks in masks.as_chunks_mut::<LANES>().0 {
            let half = |from: usize| -> [u32; LANES] {
                let mut bits = _mm256_setzero_si256();
                for k in (from..depth.min(from + SLAB / 2)).rev() {
                    let values = a.values[done + k * a.across..]
                        .first_chunk()
                        .expect("eight rows");
                    bits = _mm256_sub_epi32(
                        _mm256_add_epi32(bits, bits),
                        _mm256_castps_si256(are_terms(values)),
                    );
                }
                bytemuck::cast(bits)
            };
            let (low, high) = (half(0), half(SLAB / 2));
            *masks = std::array::from_fn(|i| u64::from(high[i]) << (SLAB / 2) | u64::from(low[i]));
            done += LANES;
        }
    }
    for (row, mask) in masks.iter_mut().enumerate().skip(done) {
        *mask = one_by_one(row, 0);
    }
}

/// One row of C for each mask. B and C come with their strides.
#[inline(never)]
#[target_feature(enable = "avx2,fma,bmi1")]
unsafe fn strip(
    a: Left,
    masks: &[u64],
    (b, b_stride): (*const f32, usize),
    (c, c_stride): (*mut f32, usize),
    adds: bool,
) {
    for (row, &(mut mask)) in masks.iter().enumerate() {
        // SAFETY: the caller keeps the strip within the product, and the masks within its depth.
        unsafe {
            let (left, c) = (a.values.as_ptr().add(row * a.down), c.add(row * c_stride));
            let mut sums = [_mm256_setzero_ps(); VECTORS];
            if adds {
                for (j, sum) in sums.iter_mut().enumerate() {
                    *sum = _mm256_loadu_ps(c.add(j * LANES));
                }
            }
            while mask != 0 {
                let k = mask.trailing_zeros() as usize;
                mask &= mask - 1;
                let (factor, right) =
                    (_mm256_set1_ps(*left.add(k * a.across)), b.add(k * b_stride));
                for (j, sum) in sums.iter_mut().enumerate() {
                    *sum = _mm256_fmadd_ps(factor, _mm256_loadu_ps(right.add(j * LANES)), *sum);
                }
            }
            for (j, &sum) in sums.iter().enumerate() {
                _mm256_storeu_ps(c.add(j * LANES), sum);
            }
        }
    }
}
