//! What is tuned for x86-64. All of the crate's `unsafe` is in this module.

mod dense;
#[cfg(target_os = "linux")]
pub mod pages;
mod sparse;

use std::arch::x86_64::*;

use self::dense::{avx2, avx512};
use super::Product;

/// Proof that the processor has an instruction set: only [`Tuned::available`] makes one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tuned(Instructions);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Instructions {
    Avx2,
    Avx512,
}

impl Tuned {
    pub fn available() -> impl Iterator<Item = Self> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1");
        let avx512 = avx2 && is_x86_feature_detected!("avx512f");
        [(avx2, Instructions::Avx2), (avx512, Instructions::Avx512)]
            .into_iter()
            .filter(|(has, _)| *has)
            .map(|(_, set)| Self(set))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Avx2 => "avx2",
            Instructions::Avx512 => "avx512",
        }
    }

    pub fn lanes(self) -> usize {
        match self.0 {
            Instructions::Avx2 => avx2::LANES,
            Instructions::Avx512 => avx512::LANES,
        }
    }

    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the instructions exist.
        unsafe {
            match self.0 {
                Instructions::Avx2 => avx2::run(work),
                Instructions::Avx512 => avx512::run(work),
            }
        }
    }

    #[inline(always)]
    pub fn transpose(self, block: [&[f32; 8]; 8]) -> [[f32; 8]; 8] {
        // SAFETY: `self` proves that AVX exists, and the rest is arithmetic on registers.
        unsafe {
            let mut rows: [__m256; 8] = bytemuck::cast(block.map(|row| *row));
            for half in [0, 4] {
                let [a, b, c, d] = [0, 1, 2, 3].map(|i| rows[half + i]);
                let (low_ab, low_cd) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
                let (high_ab, high_cd) = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
                rows[half] = _mm256_shuffle_ps::<0x44>(low_ab, low_cd);
                rows[half + 1] = _mm256_shuffle_ps::<0xee>(low_ab, low_cd);
                rows[half + 2] = _mm256_shuffle_ps::<0x44>(high_ab, high_cd);
                rows[half + 3] = _mm256_shuffle_ps::<0xee>(high_ab, high_cd);
            }
            for i in 0..4 {
                let (upper, lower) = (rows[i], rows[i + 4]);
                rows[i] = _mm256_permute2f128_ps::<0x20>(upper, lower);
                rows[i + 4] = _mm256_permute2f128_ps::<0x31>(upper, lower);
            }
            bytemuck::cast(rows)
        }
    }

    pub(super) fn multiply(self, product: Product, c: &mut [f32]) {
        let Product {
            a,
            b,
            b_stride,
            c_stride,
            rows,
            depth,
            columns,
            ..
        } = product;
        assert!(rows > 0 && depth > 0 && columns.is_multiple_of(self.lanes()));
        assert!((rows - 1) * a.down + (depth - 1) * a.across < a.values.len());
        assert!(
            (depth - 1) * b_stride + columns <= b.len()
                && (rows - 1) * c_stride + columns <= c.len()
        );
        // SAFETY: `self` proves that the instructions exist, and the assertions bound every access.
        unsafe {
            match self.0 {
                Instructions::Avx2 => {
                    let done = sparse::multiply(&product, c.as_mut_ptr());
                    if done < columns {
                        avx2::multiply(&product, c.as_mut_ptr(), done);
                    }
                }
                Instructions::Avx512 => avx512::multiply(&product, c.as_mut_ptr(), 0),
            }
        }
    }
}
