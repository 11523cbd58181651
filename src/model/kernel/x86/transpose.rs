//! Transposing in registers.

use std::arch::x86_64::*;

/// The rows and columns of the source that one step takes.
pub const BLOCK: [usize; 2] = [8, 4];

/// # Safety
/// `size` must be whole blocks, and lie within the source and, transposed, within the target.
#[target_feature(enable = "avx")]
pub unsafe fn blocks(
    source: *const f32,
    target: *mut f32,
    size: [usize; 2],
    strides: (usize, usize),
) {
    // Sixteen columns at a time use up each cache line of the source while it is near.
    for strip in (0..size[1]).step_by(16) {
        for row in (0..size[0]).step_by(BLOCK[0]) {
            for column in (strip..size[1].min(strip + 16)).step_by(BLOCK[1]) {
                // SAFETY: the block lies within `size`.
                unsafe {
                    let (from, to) = (
                        source.add(row * strides.0 + column),
                        target.add(column * strides.1 + row),
                    );
                    // Loading rows i and i + 4 as the halves of one vector spares a round of shuffles.
                    let pair = |i: usize| {
                        _mm256_loadu2_m128(from.add((i + 4) * strides.0), from.add(i * strides.0))
                    };
                    let (a, b, c, d) = (pair(0), pair(1), pair(2), pair(3));
                    let low = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
                    let high = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
                    _mm256_storeu_ps(to, _mm256_shuffle_ps::<0x44>(low.0, low.1));
                    _mm256_storeu_ps(to.add(strides.1), _mm256_shuffle_ps::<0xee>(low.0, low.1));
                    _mm256_storeu_ps(
                        to.add(2 * strides.1),
                        _mm256_shuffle_ps::<0x44>(high.0, high.1),
                    );
                    _mm256_storeu_ps(
                        to.add(3 * strides.1),
                        _mm256_shuffle_ps::<0xee>(high.0, high.1),
                    );
                }
            }
        }
    }
}
