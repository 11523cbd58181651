//! What is tuned for x86-64. All of the crate's `unsafe` is in this module.

mod dense;
#[cfg(target_os = "linux")]
pub mod pages;
mod sparse;
mod transpose;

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

    pub fn transpose(
        self,
        source: &[f32],
        target: &mut [f32],
        [rows, columns]: [usize; 2],
        strides: (usize, usize),
    ) -> [usize; 2] {
        let whole = [
            rows - rows % transpose::BLOCK[0],
            columns - columns % transpose::BLOCK[1],
        ];
        assert!(columns <= strides.0 && rows * strides.0 <= source.len());
        assert!(rows <= strides.1 && columns * strides.1 <= target.len());
        // SAFETY: `self` proves that AVX exists, and the assertions bound every access.
        unsafe { transpose::blocks(source.as_ptr(), target.as_mut_ptr(), whole, strides) };
        whole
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
