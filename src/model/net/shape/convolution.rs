//! The sizes of a convolutional layer: filters slide one step at a time, then windows are pooled.

use std::ops::Range;

use super::{Padding, Pooling};
use crate::data::ImageShape;
use crate::model::{Maps, ReceptiveField};

/// A position is one place of the filters. Positions are numbered by row, then column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Convolution {
    pub input: ImageShape,
    pub(super) input_field: ReceptiveField,
    pub filters: usize,
    pub size: usize,
    pub padding: Padding,
    /// The side of a pooling window. Windows do not overlap, and a partial last one is kept.
    pub pool: usize,
    pub pooling: Pooling,
}

impl Convolution {
    /// What one filter sees at one position.
    pub fn patch(&self) -> ImageShape {
        ImageShape {
            height: self.size,
            width: self.size,
            channels: self.input.channels,
        }
    }

    /// The zeros above the input and to its left. An even filter has one more on the other sides.
    pub fn margin(&self) -> usize {
        match self.padding {
            Padding::Valid => 0,
            Padding::Same => (self.size - 1) / 2,
        }
    }

    /// The filters' answers, before pooling.
    pub fn convolved(&self) -> ImageShape {
        let lost = match self.padding {
            Padding::Valid => self.size - 1,
            Padding::Same => 0,
        };
        ImageShape {
            height: self.input.height - lost,
            width: self.input.width - lost,
            channels: self.filters,
        }
    }

    pub fn positions(&self) -> usize {
        let convolved = self.convolved();
        convolved.height.saturating_mul(convolved.width)
    }

    /// What the layer passes on, after pooling.
    pub fn output(&self) -> ImageShape {
        let convolved = self.convolved();
        ImageShape {
            height: convolved.height.div_ceil(self.pool),
            width: convolved.width.div_ceil(self.pool),
            channels: self.filters,
        }
    }

    /// The rows and columns of positions that are pooled into this place of the output.
    pub fn window(&self, row: usize, column: usize) -> [Range<usize>; 2] {
        let convolved = self.convolved();
        [(row, convolved.height), (column, convolved.width)]
            .map(|(at, side)| at * self.pool..side.min((at + 1) * self.pool))
    }

    pub fn maps(&self) -> Maps {
        let before = self.input_field;
        let steps = (self.size - 1).saturating_add(self.pool - 1);
        let overhang = self.margin().saturating_mul(before.stride);
        Maps {
            shape: self.output(),
            field: ReceptiveField {
                start: before.start.saturating_sub_unsigned(overhang),
                stride: before.stride.saturating_mul(self.pool),
                size: (steps.saturating_mul(before.stride)).saturating_add(before.size),
            },
        }
    }
}
