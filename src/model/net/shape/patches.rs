//! Patches as the rows of a matrix (im2col), which turns a convolution into a product. They are
//! built a strip at a time, so that they are used while they are still in the cache.

use std::ops::Range;

use super::{Convolution, Pooling};
use crate::model::kernel::Matrix;

/// A strip's patches and answers come to at most about this many floats, which is a part of the
/// second-level cache.
const STRIP_FLOATS: usize = 1 << 16;
/// These are enough to repay fetching the filters, and with small patches they stay in the
/// first-level cache.
const STRIP_POSITIONS: usize = 128;
/// A mean is taken a row at a time, so its strips need not hold whole windows, and can be shorter.
const MEAN_STRIP_POSITIONS: usize = 48;

impl Convolution {
    /// The most positions in a strip, which is the height that its matrices need.
    pub fn strip_length(&self) -> usize {
        let convolved = self.convolved();
        if self.pooling != Pooling::Max {
            let strips = (self.positions() / MEAN_STRIP_POSITIONS).max(1);
            return convolved.height.div_ceil(strips) * convolved.width;
        }
        let band = convolved.width * self.pool;
        let wanted = (STRIP_FLOATS / (self.patch().values() + self.filters)).min(STRIP_POSITIONS);
        match self.positions() {
            all if all <= wanted => all,
            all => ((wanted / band).max(1) * band).min(all),
        }
    }

    /// All positions, in strips of whole rows. Under max pooling, each holds whole windows.
    pub fn strips(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (all, length) = (self.positions(), self.strip_length());
        let firsts = (0..all).step_by(length);
        firsts.map(move |first| first..all.min(first + length))
    }

    /// Writes the patch at each of `positions` into the leading rows and columns of `patches`.
    /// Further columns, such as one of ones, are left alone.
    pub fn fill_patches(&self, input: &[f32], positions: Range<usize>, patches: &mut Matrix) {
        let (width, stride) = (self.convolved().width, patches.stride());
        let (margin, channels) = (self.margin(), self.input.channels);
        let inside = |side: usize| margin..(side + margin + 1).saturating_sub(self.size);
        let (inner_rows, inner_columns) = (inside(self.input.height), inside(self.input.width));
        let (mut position, mut rest) = (positions.start, patches.top_mut(positions.len()));
        while position < positions.end {
            let (row, column, mut count) = (position / width, position % width, 1);
            if inner_rows.contains(&row) && inner_columns.contains(&column) {
                count = (inner_columns.end - column).min(positions.end - position);
                let corner = ((row - margin) * self.input.width + column - margin) * channels;
                self.copy_neighbours(&input[corner..], &mut rest[..count * stride], stride);
            } else {
                self.copy_patch(input, position, rest);
            }
            (position, rest) = (position + count, &mut rest[count * stride..]);
        }
    }

    /// Copies patches that lie side by side within the input, from the first one's corner on.
    fn copy_neighbours(&self, input: &[f32], patches: &mut [f32], stride: usize) {
        let line = self.input.width * self.input.channels;
        // A short copy of known length is a few instructions, and any other is a call.
        match (self.size, self.input.channels) {
            (3, 1) => copy_runs([3, 1], input, line, patches, stride),
            (3, 3) => copy_runs([3, 3], input, line, patches, stride),
            (5, 1) => copy_runs([5, 1], input, line, patches, stride),
            (5, 3) => copy_runs([5, 3], input, line, patches, stride),
            (6, 3) => copy_runs([6, 3], input, line, patches, stride),
            (size, channels) => copy_runs([size, channels], input, line, patches, stride),
        }
    }

    /// Writes the patch at one position into the start of `patch`, with zeros outside the input.
    pub fn copy_patch(&self, input: &[f32], position: usize, patch: &mut [f32]) {
        patch[..self.patch().values()].fill(0.0);
        for (in_patch, in_input) in self.runs(position) {
            let values = &input[in_input..][..in_patch.len()];
            patch[in_patch].copy_from_slice(values);
        }
    }

    /// Each row of the patch at a position, as far as it lies inside the input: its values in the
    /// patch, and where they start in the input.
    #[inline(always)]
    pub fn runs(&self, position: usize) -> impl Iterator<Item = (Range<usize>, usize)> + use<> {
        let (size, margin, input) = (self.size, self.margin(), self.input);
        let width = self.convolved().width;
        let (row, column) = (position / width, position % width);
        let covered =
            |at: usize, side: usize| margin.saturating_sub(at)..size.min(side + margin - at);
        let columns = covered(column, input.width);
        covered(row, input.height).map(move |i| {
            let first = (i * size + columns.start) * input.channels;
            let pixel = (row + i - margin) * input.width + column + columns.start - margin;
            (
                first..first + columns.len() * input.channels,
                pixel * input.channels,
            )
        })
    }
}

/// `line` is the number of values in a row of the input.
#[inline(always)]
fn copy_runs(
    [size, channels]: [usize; 2],
    input: &[f32],
    line: usize,
    patches: &mut [f32],
    stride: usize,
) {
    let run = size * channels;
    for (column, patch) in patches.chunks_exact_mut(stride).enumerate() {
        let (patch, source) = (&mut patch[..size * run], &input[column * channels..]);
        for i in 0..size {
            patch[i * run..][..run].copy_from_slice(&source[i * line..][..run]);
        }
    }
}
