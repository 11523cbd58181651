//! Register tiles: up to six rows of A against a strip of B.

use std::arch::x86_64::*;

use super::Product;

/// The part of a product that one call of a tile computes.
struct Place {
    row: usize,
    column: usize,
    from: usize,
    to: usize,
}

/// Asks for memory a few cache lines at a time between tiles, so that it arrives during the
/// arithmetic.
struct Fetcher<'a> {
    regions: &'a [&'a [f32]],
    done: usize,
    floats_per_tile: usize,
}

impl<'a> Fetcher<'a> {
    const LINE: usize = 16;

    fn new(regions: &'a [&'a [f32]], tiles: usize) -> Self {
        let longest = regions.iter().map(|region| region.len()).max();
        Self {
            regions,
            done: 0,
            floats_per_tile: longest.map_or(0, |floats| {
                floats.div_ceil(tiles).next_multiple_of(Self::LINE)
            }),
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        for region in self.regions {
            for at in
                (self.done..region.len().min(self.done + self.floats_per_tile)).step_by(Self::LINE)
            {
                // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
                unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(&region[at]).cast()) };
            }
        }
        self.done += self.floats_per_tile;
    }
}

/// A B with more floats than this is too large for the near caches.
const STREAMED: usize = 1 << 20;
const STREAMED_SLAB: usize = 32;
const SLAB: usize = 96;

/// B is used this many rows at a time, so that one strip of it stays in the first-level cache.
/// A streamed B is taken in thin slabs, each fetched while the one before is used.
fn slab(product: &Product) -> usize {
    if product.b.len() > STREAMED {
        STREAMED_SLAB
    } else {
        product.depth.div_ceil(product.depth.div_ceil(SLAB))
    }
}

macro_rules! kernels {
    ($name:ident, $features:literal, $lanes:literal, [$($vectors:literal),+], $zero:ident, $splat:ident, $load:ident, $store:ident, $fma:ident) => {
        pub mod $name {
            use super::*;

            pub const LANES: usize = $lanes;

            #[target_feature(enable = $features)]
            pub fn run<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            /// Each element sums its terms in order, so it is the same whichever tile computes it.
            /// Columns before `first_column` are left alone.
            #[target_feature(enable = $features)]
            pub unsafe fn multiply(product: &Product, c: *mut f32, first_column: usize) {
                let slab = slab(product);
                let tiles = product.rows.div_ceil(6) * product.columns.div_ceil([$($vectors),+][0] * LANES);
                for from in (0..product.depth).step_by(slab) {
                    let mut place = Place { row: 0, column: first_column, from, to: product.depth.min(from + slab) };
                    let next_slab = product.b.chunks(slab * product.b_stride).nth(from / slab + 1);
                    let mut fetcher = match &next_slab {
                        None => Fetcher::new(product.wanted_next, tiles),
                        Some(next) if product.b.len() > STREAMED => Fetcher::new(std::slice::from_ref(next), tiles),
                        Some(_) => Fetcher::new(&[], tiles),
                    };
                    $(while place.column + $vectors * LANES <= product.columns {
                        // SAFETY: the strip lies within the product's columns.
                        unsafe { strip::<$vectors>(product, c, &mut place, &mut fetcher) };
                        place.column += $vectors * LANES;
                    })+
                }
            }

            #[target_feature(enable = $features)]
            unsafe fn strip<const VECTORS: usize>(product: &Product, c: *mut f32, place: &mut Place, fetcher: &mut Fetcher) {
                place.row = 0;
                while place.row < product.rows {
                    fetcher.advance();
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
