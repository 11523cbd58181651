//! The instructions of x86-64: AVX2 and AVX-512, whichever the processor has.

use std::arch::x86_64::*;

use super::dense::kernels;
use super::sparse::{self, Strip, VECTORS, strips};
use crate::model::kernel::{Left, Product};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Instructions {
    Avx2,
    Avx512,
}

impl Instructions {
    /// From slowest to fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1");
        let avx512 = avx2 && is_x86_feature_detected!("avx512f");
        let sets = [(avx2, Self::Avx2), (avx512, Self::Avx512)];
        sets.into_iter().filter(|(has, _)| *has).map(|(_, set)| set)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    pub fn lanes(self) -> usize {
        match self {
            Self::Avx2 => avx2::LANES,
            Self::Avx512 => avx512::LANES,
        }
    }

    /// Whether skipping zeros pays even where only a third of the terms are 0.
    pub fn gains_from_few_zeros(self) -> bool {
        self == Self::Avx2
    }

    pub fn sparse_strips(self) -> [unsafe fn(&Strip); VECTORS] {
        match self {
            Self::Avx2 => sparse_avx2::BY_WIDTH,
            Self::Avx512 => sparse_avx512::BY_WIDTH,
        }
    }

    /// # Safety
    /// The processor must have these instructions.
    #[inline(always)]
    pub unsafe fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the caller vouches for the instructions.
        unsafe {
            match self {
                Self::Avx2 => avx2::run(work),
                Self::Avx512 => avx512::run(work),
            }
        }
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
        unsafe {
            match self {
                Self::Avx2 => avx2::multiply(product, c, first_column),
                Self::Avx512 => avx512::multiply(product, c, first_column),
            }
        }
    }

    /// # Safety
    /// As for [`Self::run`].
    #[target_feature(enable = "avx2")]
    pub unsafe fn mark_terms(self, a: Left, depth: usize, masks: &mut [u64]) {
        sparse::mark_terms(a, depth, masks, |values| {
            let terms = _mm256_cmp_ps::<_CMP_NEQ_UQ>(bytemuck::cast(*values), _mm256_setzero_ps());
            _mm256_movemask_ps(terms) as u64
        });
    }
}

#[inline]
#[target_feature(enable = "sse")]
fn prefetch(address: *const f32) {
    // SAFETY: a prefetch changes nothing, and never faults. Only older versions of Rust ask for this.
    #[allow(unused_unsafe)]
    unsafe {
        _mm_prefetch::<_MM_HINT_T1>(address.cast())
    };
}

kernels!(
    avx2,
    "avx2,fma",
    8,
    [2, 1],
    _mm256_setzero_ps,
    _mm256_set1_ps,
    _mm256_loadu_ps,
    _mm256_storeu_ps,
    _mm256_fmadd_ps
);
kernels!(
    avx512,
    "avx512f",
    16,
    [4, 2, 1],
    _mm512_setzero_ps,
    _mm512_set1_ps,
    _mm512_loadu_ps,
    _mm512_storeu_ps,
    _mm512_fmadd_ps
);
strips!(
    sparse_avx2,
    avx2,
    "avx2,fma,bmi1",
    _mm256_setzero_ps,
    _mm256_set1_ps,
    _mm256_loadu_ps,
    _mm256_storeu_ps,
    _mm256_fmadd_ps
);
strips!(
    sparse_avx512,
    avx512,
    "avx512f,bmi1",
    _mm512_setzero_ps,
    _mm512_set1_ps,
    _mm512_loadu_ps,
    _mm512_storeu_ps,
    _mm512_fmadd_ps
);

/// The rows and columns of the source that one step takes.
pub const BLOCK: [usize; 2] = [8, 4];

/// # Safety
/// `size` must be whole blocks, and lie within the source and, transposed, within the target.
#[target_feature(enable = "avx")]
pub unsafe fn transpose_blocks(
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
