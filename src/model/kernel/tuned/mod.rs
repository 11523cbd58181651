//! Kernels in vector instructions. The tiles are written once, and each processor supplies a few
//! operations. All of the crate's `unsafe` is in this module.

#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
mod arch;
mod dense;
mod sparse;

use self::arch::{BLOCK, Instructions};
use super::Product;

/// Proof that the processor has an instruction set: only [`Tuned::available`] makes one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tuned(Instructions);

impl Tuned {
    pub fn available() -> impl Iterator<Item = Self> {
        Instructions::available().map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn lanes(self) -> usize {
        self.0.lanes()
    }

    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { self.0.run(work) }
    }

    pub fn transpose(
        self,
        source: &[f32],
        target: &mut [f32],
        [rows, columns]: [usize; 2],
        strides: (usize, usize),
    ) -> [usize; 2] {
        let whole = [rows - rows % BLOCK[0], columns - columns % BLOCK[1]];
        assert!(holds(source, [rows, columns], [strides.0, 1]));
        assert!(holds(target, [columns, rows], [strides.1, 1]));
        // SAFETY: `self` proves that the instructions exist, and the assertions bound every access.
        unsafe { arch::transpose_blocks(source.as_ptr(), target.as_mut_ptr(), whole, strides) };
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
        assert!(holds(a.values, [rows, depth], [a.down, a.across]));
        assert!(holds(b, [depth, columns], [b_stride, 1]));
        assert!(holds(c, [rows, columns], [c_stride, 1]));
        let (c, sparse_columns) = (c.as_mut_ptr(), sparse::columns(self.0, &product));
        // SAFETY: `self` proves that the instructions exist, and the assertions bound every access.
        unsafe {
            if sparse_columns > 0 {
                sparse::multiply(self.0, &product, c, sparse_columns);
            }
            if sparse_columns < columns {
                self.0.multiply(&product, c, sparse_columns);
            }
        }
    }
}

/// Whether `values` holds every element of a matrix with this size and these strides.
fn holds(values: &[f32], [rows, columns]: [usize; 2], [down, across]: [usize; 2]) -> bool {
    let last = || {
        let last_row = (rows - 1).checked_mul(down)?;
        last_row.checked_add((columns - 1).checked_mul(across)?)
    };
    rows == 0 || columns == 0 || last().is_some_and(|last| last < values.len())
}

#[cfg(test)]
mod tests {
    use super::holds;

    #[test]
    fn a_size_that_wraps_is_out_of_bounds() {
        let (values, half) = ([0.0; 12], usize::MAX / 2 + 1);
        assert!(holds(&values, [3, 4], [4, 1]) && holds(&values, [4, 3], [1, 4]));
        assert!(holds(&[], [0, 4], [4, 1]));
        assert!(!holds(&values[1..], [3, 4], [4, 1]));
        // With wrapping arithmetic, each of these would end at element 0 or 3.
        assert!(!holds(&values, [3, 4], [half, 1]));
        assert!(!holds(&values, [4, 3], [1, half]));
        assert!(!holds(&values, [2, 2], [half, half]));
    }
}
