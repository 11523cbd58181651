//! Matrix products: tuned tiles where the processor has them, ndarray everywhere else.

pub mod math;
mod matrix;
mod sharing;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code)]
mod tuned;

use std::sync::LazyLock;

pub use matrix::Matrix;
use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};
pub use sharing::{both, with_helper_for};

/// A part smaller than this many multiplications is not worth handing to another thread.
const WORK_PER_PART: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kernel {
    Portable,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Tuned(tuned::Tuned),
}

/// The fastest kernel, unless the environment names another that this processor has.
static KERNEL: LazyLock<Kernel> = LazyLock::new(|| {
    let (all, wanted) = (Kernel::available(), std::env::var("HEBBLAB_KERNEL"));
    let named = all
        .iter()
        .find(|kernel| wanted.as_deref() == Ok(kernel.name()));
    *named.unwrap_or(&all[all.len() - 1])
});

/// The left factor, which may be transposed: element (i, j) is `values[i * down + j * across]`.
#[derive(Clone, Copy)]
pub struct Left<'a> {
    pub values: &'a [f32],
    pub down: usize,
    pub across: usize,
}

/// How a product is to be made.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mode {
    /// It is added to what C holds.
    pub adds: bool,
    /// A may be mostly zeros. This changes the speed, and never the result.
    #[cfg_attr(
        not(any(target_arch = "x86_64", target_arch = "aarch64")),
        allow(dead_code)
    )]
    pub is_sparse: bool,
}

/// C (`rows` × `columns`) = A (`rows` × `depth`) · B. `columns` is a multiple of [`lanes`].
#[derive(Clone, Copy)]
struct Product<'a> {
    a: Left<'a>,
    b: &'a [f32],
    b_stride: usize,
    c_stride: usize,
    rows: usize,
    depth: usize,
    columns: usize,
    mode: Mode,
    /// Memory that the caller needs next, to be fetched while the product is computed.
    #[cfg_attr(
        not(any(target_arch = "x86_64", target_arch = "aarch64")),
        allow(dead_code)
    )]
    wanted_next: &'a [&'a [f32]],
}

impl Left<'_> {
    pub fn skip_rows(self, rows: usize) -> Self {
        Self {
            values: &self.values[rows * self.down..],
            ..self
        }
    }
}

impl Kernel {
    /// From slowest to fastest.
    fn available() -> Vec<Self> {
        let others = None.into_iter();
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let others = others.chain(tuned::Tuned::available().map(Self::Tuned));
        [Self::Portable].into_iter().chain(others).collect()
    }

    fn name(self) -> &'static str {
        match self {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Self::Tuned(tuned) => tuned.name(),
            Self::Portable => "portable",
        }
    }

    fn multiply(self, product: Product, c: &mut [f32]) {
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
        match self {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Self::Tuned(tuned) => tuned.multiply(product, c),
            Self::Portable => {
                let a = ArrayView2::from_shape((rows, depth).strides((a.down, a.across)), a.values)
                    .expect("A fits");
                let b = ArrayView2::from_shape((depth, columns).strides((b_stride, 1)), b)
                    .expect("B fits");
                let mut c = ArrayViewMut2::from_shape((rows, columns).strides((c_stride, 1)), c)
                    .expect("C fits");
                let kept = f32::from(product.mode.adds);
                ndarray::linalg::general_mat_mul(1.0, &a, &b, kept, &mut c);
            }
        }
    }
}

/// The kernel in use, as `HEBBLAB_KERNEL` names it.
pub fn name() -> &'static str {
    KERNEL.name()
}

/// The floats in one vector. Rows of a [`Matrix`] are padded to this, so no tile needs a mask.
pub fn lanes() -> usize {
    match *KERNEL {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        Kernel::Tuned(tuned) => tuned.lanes(),
        Kernel::Portable => 4,
    }
}

/// Runs `work` compiled for the widest vectors at hand. Only code inlined into it benefits.
#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    match *KERNEL {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        Kernel::Tuned(tuned) => tuned.run(work),
        Kernel::Portable => work(),
    }
}

/// Transposes as many leading rows and columns as the kernel has a quick way for, and returns how many.
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(unused_variables)
)]
fn transpose_blocks(
    source: &[f32],
    target: &mut [f32],
    size: [usize; 2],
    strides: (usize, usize),
) -> [usize; 2] {
    match *KERNEL {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        Kernel::Tuned(tuned) => tuned.transpose(source, target, size, strides),
        Kernel::Portable => [0; 2],
    }
}

/// Into how many parts to cut `work` multiplications. Threads that are busy with fits of their own
/// leave the parts to the caller, and the result is the same for any number.
pub fn parts(work: usize) -> usize {
    match work >= 2 * WORK_PER_PART && rayon_core::current_thread_index().is_some() {
        true => rayon_core::current_num_threads().min(work / WORK_PER_PART),
        false => 1,
    }
}

/// Fills the rows of `c` with `a` times the first `depth` rows of `b`, in up to `parts` threads.
pub fn multiply(
    a: Left,
    b: &Matrix,
    depth: usize,
    columns: usize,
    c: &mut [f32],
    c_stride: usize,
    parts: usize,
) {
    let rows = c.len() / c_stride;
    if parts > 1 && rows > 1 {
        let upper_rows = (rows * (parts / 2) / parts).max(1);
        let (upper, lower) = c.split_at_mut(upper_rows * c_stride);
        both(
            || multiply(a, b, depth, columns, upper, c_stride, parts / 2),
            || {
                multiply(
                    a.skip_rows(upper_rows),
                    b,
                    depth,
                    columns,
                    lower,
                    c_stride,
                    parts - parts / 2,
                )
            },
        );
        return;
    }
    multiply_and_fetch(a, b, depth, columns, c, c_stride, &[]);
}

/// Fills the first `rows` of `c` with those of `a` times `b`, on as many threads as are worth it.
pub fn product(a: &Matrix, rows: usize, b: &Matrix, c: &mut Matrix) {
    let (depth, columns, stride) = (b.rows(), b.columns(), c.stride());
    let parts = parts(rows * depth * columns);
    multiply(a.left(), b, depth, columns, c.top_mut(rows), stride, parts);
}

/// Changes each of `values` by the term in the same place, in vectors.
#[inline(always)]
pub fn combine(values: &mut [f32], terms: &[f32], change: impl Fn(f32, f32) -> f32) {
    vectorized(
        #[inline(always)]
        || {
            for (value, &term) in values.iter_mut().zip(terms) {
                *value = change(*value, term);
            }
        },
    );
}

/// Summed in several lanes, since the compiler may not reorder one running sum.
pub fn sum_of_squares(values: &[f32]) -> f32 {
    vectorized(
        #[inline(always)]
        || {
            let (blocks, rest) = values.as_chunks::<16>();
            let mut sums = [0.0; 16];
            for block in blocks {
                (0..16).for_each(|i| sums[i] += block[i] * block[i]);
            }
            sums.iter().sum::<f32>() + rest.iter().map(|value| value * value).sum::<f32>()
        },
    )
}

/// [`multiply`] on one thread, which meanwhile brings `wanted_next` into the cache.
pub fn multiply_and_fetch(
    a: Left,
    b: &Matrix,
    depth: usize,
    columns: usize,
    c: &mut [f32],
    c_stride: usize,
    wanted_next: &[&[f32]],
) {
    let (rows, columns) = (c.len() / c_stride, columns.next_multiple_of(lanes()));
    KERNEL.multiply(
        Product {
            a,
            b: b.top(depth),
            b_stride: b.stride(),
            c_stride,
            rows,
            depth,
            columns,
            mode: Mode::default(),
            wanted_next,
        },
        c,
    );
}

/// Puts `a` times the first `depth` rows of `b` into the first `rows` of `c`, on one thread.
pub fn multiply_into(a: Left, b: &Matrix, depth: usize, c: &mut Matrix, rows: usize, mode: Mode) {
    let product = Product {
        a,
        b: b.top(depth),
        b_stride: b.stride(),
        c_stride: c.stride(),
        rows,
        depth,
        columns: c.columns().min(b.columns()).next_multiple_of(lanes()),
        mode,
        wanted_next: &[],
    };
    KERNEL.multiply(product, c.top_mut(rows));
}
