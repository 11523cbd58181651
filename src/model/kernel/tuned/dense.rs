//! Register tiles: up to six rows of A against a strip of B.

use super::Product;

/// The part of a product that one call of a tile computes.
pub struct Place {
    pub row: usize,
    pub column: usize,
    pub from: usize,
    pub to: usize,
}

/// Memory that tiles ask for, one cache line with each step of their sums. Asked for in bursts
/// between tiles, it would stall them instead of arriving during the arithmetic.
pub struct Fetcher<'a> {
    current: &'a [f32],
    later: &'a [&'a [f32]],
}

pub const FLOATS_PER_LINE: usize = 16;

impl<'a> Fetcher<'a> {
    pub fn new(regions: &'a [&'a [f32]]) -> Self {
        Self {
            current: &[],
            later: regions,
        }
    }

    /// Where a tile of this many steps starts fetching, if anything is left.
    #[inline(always)]
    pub fn next(&mut self, steps: usize) -> Option<*const f32> {
        while self.current.is_empty() {
            self.current = self.later.split_off_first()?;
        }
        let start = self.current.as_ptr();
        self.current = self
            .current
            .get(steps * FLOATS_PER_LINE..)
            .unwrap_or_default();
        Some(start)
    }
}

/// A B with more floats than this is too large for the near caches.
pub const STREAMED: usize = 1 << 20;
const STREAMED_SLAB: usize = 32;
const SLAB: usize = 96;

/// B is used this many rows at a time, so that one strip of it stays in the first-level cache.
/// A streamed B is taken in thin slabs, each fetched while the one before is used.
pub(super) fn slab(product: &Product) -> usize {
    if product.b.len() > STREAMED {
        STREAMED_SLAB
    } else {
        product.depth.div_ceil(product.depth.div_ceil(SLAB))
    }
}

/// Makes a module of tiles from one instruction set's five operations and its `prefetch`.
macro_rules! kernels {
    ($name:ident, $features:literal, $lanes:literal, [$($vectors:literal),+], $zero:ident, $splat:ident, $load:ident, $store:ident, $fma:ident) => {
        pub mod $name {
            use super::*;
            use crate::model::kernel::Product;
            use crate::model::kernel::tuned::dense::{FLOATS_PER_LINE, Fetcher, Place, STREAMED, slab};

            pub const LANES: usize = $lanes;

            #[target_feature(enable = $features)]
            pub fn run<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            /// Each element sums its terms in order, so it is the same whichever tile computes it.
            /// Columns before `first_column` are left alone.
            ///
            /// # Safety
            /// A, B and C must hold every element that `product` describes.
            #[target_feature(enable = $features)]
            pub(in crate::model::kernel) unsafe fn multiply(product: &Product, c: *mut f32, first_column: usize) {
                let slab = slab(product);
                for from in (0..product.depth).step_by(slab) {
                    let mut place = Place { row: 0, column: first_column, from, to: product.depth.min(from + slab) };
                    let next_slab = product.b.chunks(slab * product.b_stride).nth(from / slab + 1);
                    let mut fetcher = match &next_slab {
                        None => Fetcher::new(product.wanted_next),
                        Some(next) if product.b.len() > STREAMED => Fetcher::new(std::slice::from_ref(next)),
                        Some(_) => Fetcher::new(&[]),
                    };
                    $(while place.column + $vectors * LANES <= product.columns {
                        // SAFETY: the strip lies within the product's columns.
                        unsafe { strip::<$vectors>(product, c, &mut place, &mut fetcher) };
                        place.column += $vectors * LANES;
                    })+
                }
            }

            /// # Safety
            /// As for [`multiply`], and `VECTORS` from `place.column` on must lie within the columns.
            #[target_feature(enable = $features)]
            unsafe fn strip<const VECTORS: usize>(product: &Product, c: *mut f32, place: &mut Place, fetcher: &mut Fetcher) {
                place.row = 0;
                while place.row < product.rows {
                    // SAFETY: the place lies within the product.
                    place.row += unsafe {
                        match fetcher.next(place.to - place.from) {
                            Some(wanted) => tallest::<VECTORS, true>(product, c, place, wanted),
                            None => tallest::<VECTORS, false>(product, c, place, std::ptr::null()),
                        }
                    };
                }
            }

            /// # Safety
            /// As for [`strip`], and `place.row` must be one of the rows.
            #[inline]
            #[target_feature(enable = $features)]
            unsafe fn tallest<const VECTORS: usize, const FETCHES: bool>(product: &Product, c: *mut f32, place: &Place, wanted: *const f32) -> usize {
                // SAFETY: no tile is taller than the rows that are left.
                unsafe {
                    match product.rows - place.row {
                        1 => tile::<1, VECTORS, FETCHES>(product, c, place, wanted),
                        2 => tile::<2, VECTORS, FETCHES>(product, c, place, wanted),
                        3 => tile::<3, VECTORS, FETCHES>(product, c, place, wanted),
                        4 | 7 | 8 => tile::<4, VECTORS, FETCHES>(product, c, place, wanted),
                        5 => tile::<5, VECTORS, FETCHES>(product, c, place, wanted),
                        _ => tile::<6, VECTORS, FETCHES>(product, c, place, wanted),
                    }
                }
            }

            /// Inlined, the tiles would compete for registers and spill.
            ///
            /// # Safety
            /// As for [`strip`], and `ROWS` from `place.row` on must lie within the rows.
            #[inline(never)]
            #[target_feature(enable = $features)]
            unsafe fn tile<const ROWS: usize, const VECTORS: usize, const FETCHES: bool>(product: &Product, c: *mut f32, place: &Place, mut wanted: *const f32) -> usize {
                let Product { a, b, b_stride, c_stride, .. } = *product;
                // SAFETY: the caller keeps the tile within the product.
                unsafe {
                    let c = c.add(place.row * c_stride + place.column);
                    let mut sums = [[$zero(); VECTORS]; ROWS];
                    if place.from > 0 || product.mode.adds {
                        for (i, row) in sums.iter_mut().enumerate() {
                            for (j, sum) in row.iter_mut().enumerate() {
                                *sum = $load(c.add(i * c_stride + j * LANES));
                            }
                        }
                    }
                    let mut left = a.values.as_ptr().add(place.row * a.down + place.from * a.across);
                    let mut right = b.as_ptr().add(place.from * b_stride + place.column);
                    for _ in place.from..place.to {
                        if FETCHES {
                            // A prefetch never faults, so it may run past the region's end.
                            prefetch(wanted);
                            wanted = wanted.wrapping_add(FLOATS_PER_LINE);
                        }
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

pub(super) use kernels;
