//! Register tiles for AVX2 and AVX-512. All of the crate's `unsafe` is here.

use std::arch::x86_64::*;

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
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
        let avx512 = avx2 && is_x86_feature_detected!("avx512f");
        [(avx2, Instructions::Avx2), (avx512, Instructions::Avx512)]
            .into_iter()
            .filter(|(has, _)| *has)
            .map(|(_, set)| Self(set))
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

    pub(super) fn multiply(self, product: Product, c: &mut [f32]) {
        let Product {
            a,
            b,
            b_stride,
            c_stride,
            rows,
            depth,
            columns,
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
                Instructions::Avx2 => avx2::multiply(&product, c.as_mut_ptr()),
                Instructions::Avx512 => avx512::multiply(&product, c.as_mut_ptr()),
            }
        }
    }
}

/// The part of a product that one call of a tile computes.
struct Place {
    row: usize,
    column: usize,
    from: usize,
    to: usize,
}

/// B is used this many rows at a time, so that one strip of it stays in the first-level cache.
/// A B too large for any cache is taken in thin slabs, which the processor can fetch ahead.
fn slab(product: &Product) -> usize {
    if product.b.len() > 1 << 21 {
        32
    } else {
        product.depth.div_ceil(product.depth.div_ceil(256))
    }
}

macro_rules! kernels {
    ($name:ident, $features:literal, $lanes:literal, [$($vectors:literal),+], $zero:ident, $splat:ident, $load:ident, $store:ident, $fma:ident) => {
        mod $name {
            use super::*;

            pub const LANES: usize = $lanes;

            #[target_feature(enable = $features)]
            pub fn run<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            /// Each element sums its terms in order, so it is the same whichever tile computes it.
            #[target_feature(enable = $features)]
            pub unsafe fn multiply(product: &Product, c: *mut f32) {
                let slab = slab(product);
                for from in (0..product.depth).step_by(slab) {
                    let mut place = Place { row: 0, column: 0, from, to: product.depth.min(from + slab) };
                    $(while place.column + $vectors * LANES <= product.columns {
                        // SAFETY: the strip lies within the product's columns.
                        unsafe { strip::<$vectors>(product, c, &mut place) };
                        place.column += $vectors * LANES;
                    })+
                }
            }

            #[target_feature(enable = $features)]
            unsafe fn strip<const VECTORS: usize>(product: &Product, c: *mut f32, place: &mut Place) {
                place.row = 0;
                while place.row < product.rows {
                    // SAFETY: no tile is taller than the rows that are left.
                    place.row += unsafe {
                        match product.rows - place.row {
                            1 => tile::<1, VECTORS>(product, c, place),
                            2 => tile::<2, VECTORS>(product, c, place),
                            3 => tile::<3, VECTORS>(product, c, place),
                            4 | 7 | 8 => tile::<4, VECTORS>(product, c, place),
                            5 => tile::<5, VECTORS>(product, c, place),
                            _ => tile::<6, VECTORS>(product, c, place),
                        }
                    };
                }
            }

            /// Inlined, the tiles would compete for registers and spill.
            #[inline(never)]
            #[target_feature(enable = $features)]
            unsafe fn tile<const ROWS: usize, const VECTORS: usize>(product: &Product, c: *mut f32, place: &Place) -> usize {
                let Product { a, b, b_stride, c_stride, .. } = *product;
                // SAFETY: the caller keeps the tile within the product.
                unsafe {
                    let c = c.add(place.row * c_stride + place.column);
                    let mut sums = [[$zero(); VECTORS]; ROWS];
                    if place.from > 0 {
                        for (i, row) in sums.iter_mut().enumerate() {
                            for (j, sum) in row.iter_mut().enumerate() {
                                *sum = $load(c.add(i * c_stride + j * LANES));
                            }
                        }
                    }
                    let mut left = a.values.as_ptr().add(place.row * a.down + place.from * a.across);
                    let mut right = b.as_ptr().add(place.from * b_stride + place.column);
                    for _ in place.from..place.to {
                        let mut vectors = [$zero(); VECTORS];
                        for (j, vector) in vectors.iter_mut().enumerate() {
                            *vector = $load(right.add(j * LANES));
                        }
                        for (i, row) in sums.iter_mut().enumerate() {
                            let factor = $splat(*left.add(i * a.down));
                            for (sum, &vector) in row.iter_mut().zip(&vectors) {
                                *sum = $fma(factor, vector, *sum);
                            }
                        }
                        (left, right) = (left.wrapping_add(a.across), right.wrapping_add(b_stride));
                    }
                    for (i, row) in sums.iter().enumerate() {
                        for (j, &sum) in row.iter().enumerate() {
                            $store(c.add(i * c_stride + j * LANES), sum);
                        }
                    }
                }
                ROWS
            }
        }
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
