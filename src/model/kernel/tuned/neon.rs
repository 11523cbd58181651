//! The instructions of aarch64: NEON, which every such processor has.

use std::arch::aarch64::*;

use super::dense::kernels;
use super::sparse::{self, Strip, VECTORS, strips};
use crate::model::kernel::{Left, Product};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Instructions;

impl Instructions {
    pub fn available() -> impl Iterator<Item = Self> {
        std::arch::is_aarch64_feature_detected!("neon")
            .then_some(Self)
            .into_iter()
    }

    pub fn name(self) -> &'static str {
        "neon"
    }

    pub fn lanes(self) -> usize {
        neon::LANES
    }

    /// That has not been measured, so zeros are skipped only where nearly all terms are 0.
    pub fn gains_from_few_zeros(self) -> bool {
        false
    }

    pub fn sparse_strips(self) -> [unsafe fn(&Strip); VECTORS] {
        sparse_neon::BY_WIDTH
    }

    /// # Safety
    /// The processor must have these instructions.
    #[inline(always)]
    pub unsafe fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the caller vouches for the instructions.
        unsafe { neon::run(work) }
    }

    /// # Safety
    /// As for [`Self::run`], and A, B and C must hold every element that `product` describes.
    pub(in crate::model::kernel) unsafe fn multiply(
        self,
        product: &Product,
        c: *mut f32,
        first_column: usize,
    ) {
        // SAFETY: the caller vouches for both.
        unsafe { neon::multiply(product, c, first_column) }
    }

    /// # Safety
    /// As for [`Self::run`].
    #[target_feature(enable = "neon")]
    pub unsafe fn mark_terms(self, a: Left, depth: usize, masks: &mut [u64]) {
        sparse::mark_terms(a, depth, masks, |values| {
            const BITS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
            // SAFETY: both arrays hold eight values.
            let (float32x4x2_t(low, high), uint32x4x2_t(low_bits, high_bits)) =
                unsafe { (vld1q_f32_x2(values.as_ptr()), vld1q_u32_x2(BITS.as_ptr())) };
            let (low, high) = (
                vbicq_u32(low_bits, vceqzq_f32(low)),
                vbicq_u32(high_bits, vceqzq_f32(high)),
            );
            vaddvq_u32(vorrq_u32(low, high)).into()
        });
    }
}

#[inline(always)]
fn prefetch(address: *const f32) {
    // SAFETY: a prefetch changes nothing, and never faults.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags))
    };
}

#[inline]
#[target_feature(enable = "neon")]
fn zero() -> float32x4_t {
    vdupq_n_f32(0.0)
}

#[inline]
#[target_feature(enable = "neon")]
fn multiply_add(a: float32x4_t, b: float32x4_t, sum: float32x4_t) -> float32x4_t {
    vfmaq_f32(sum, a, b)
}

kernels!(
    neon,
    "neon",
    4,
    [4, 2, 1],
    zero,
    vdupq_n_f32,
    vld1q_f32,
    vst1q_f32,
    multiply_add
);
strips!(
    sparse_neon,
    neon,
    "neon",
    zero,
    vdupq_n_f32,
    vld1q_f32,
    vst1q_f32,
    multiply_add
);

/// The rows and columns of the source that one step takes.
pub const BLOCK: [usize; 2] = [4, 4];

/// # Safety
/// `size` must be whole blocks, and lie within the source and, transposed, within the target.
#[target_feature(enable = "neon")]
pub unsafe fn transpose_blocks(
    source: *const f32,
    target: *mut f32,
    size: [usize; 2],
    strides: (usize, usize),
) {
    for row in (0..size[0]).step_by(BLOCK[0]) {
        for column in (0..size[1]).step_by(BLOCK[1]) {
            // SAFETY: the block lies within `size`.
            unsafe {
                let line = |i: usize| vld1q_f32(source.add((row + i) * strides.0 + column));
                let (even, odd) = (vzipq_f32(line(0), line(2)), vzipq_f32(line(1), line(3)));
                let (low, high) = (vzipq_f32(even.0, odd.0), vzipq_f32(even.1, odd.1));
                for (i, vector) in [low.0, low.1, high.0, high.1].into_iter().enumerate() {
                    vst1q_f32(target.add((column + i) * strides.1 + row), vector);
                }
            }
        }
    }
}
