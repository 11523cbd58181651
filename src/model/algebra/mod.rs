//! Large symmetric systems on the matrix kernels: summed, factored and solved a piece at a time.
//! No result depends on the number of threads.

mod cholesky;
mod eigen;
mod symmetric;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use ndarray::{Array2, ArrayView2, s};

pub use self::cholesky::Cholesky;
pub use self::eigen::{eigenvalues, eigenvectors};
pub use self::symmetric::Symmetric;
use super::kernel::{self, Left, Matrix};

/// The columns of one panel: whole register tiles, and few enough that three square blocks stay in
/// the second-level cache.
const PANEL: usize = 192;

/// Calls `each` on every item and its position. If `work` multiply-adds in all are enough to be
/// worth it, free threads take some of the items. They start from the last, which in a triangle is
/// the longest, so that all threads finish together.
pub fn in_parallel<T: Send>(items: &mut [T], work: usize, each: impl Fn(usize, &mut T) + Sync) {
    fn on_threads(threads: usize, task: &(dyn Fn() + Sync)) {
        match threads {
            ..=1 => task(),
            _ => _ = kernel::both(task, || on_threads(threads - 1, task)),
        }
    }
    let threads = kernel::parts(work).min(items.len());
    let queue = Mutex::new(items.iter_mut().enumerate());
    let next = || queue.lock().expect("no holder panics").next_back();
    on_threads(threads, &|| {
        while let Some((position, item)) = next() {
            each(position, item);
        }
    });
}

pub fn to_matrix(values: ArrayView2<f32>) -> Matrix {
    let mut matrix = Matrix::zeros(values.nrows(), values.ncols());
    matrix.view_mut().assign(&values);
    matrix
}

/// `a · b`. A row of the result is the same whatever other rows `a` has.
pub fn product(a: ArrayView2<f32>, b: &Matrix) -> Array2<f32> {
    let (a, mut c) = (
        a.as_standard_layout(),
        Array2::zeros((a.nrows(), b.stride())),
    );
    if !a.is_empty() {
        let left = Left {
            values: a.as_slice().expect("a standard layout"),
            down: a.ncols(),
            across: 1,
        };
        let parts = kernel::parts(a.len() * b.columns());
        let values = c.as_slice_mut().expect("a standard layout");
        kernel::multiply(left, b, a.ncols(), b.columns(), values, b.stride(), parts);
    }
    c.slice(s![.., ..b.columns()]).to_owned()
}
