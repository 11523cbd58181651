//! The sizes of a network's layers, fitted to a problem.

mod convolution;
mod patches;
mod stack;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::convolution::Convolution;
pub use self::stack::Stack;
use crate::model::{Cost, Maps, Part, PartKind, Source};
use crate::words::{Message, message};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Padding {
    /// A filter stays inside its input, so the maps shrink.
    #[default]
    Valid,
    /// Zeros surround the input, so the maps keep its size.
    Same,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pooling {
    Max,
    Mean,
    /// A mean whose weights fall from a window's middle to the middles of its neighbours.
    Smooth,
}

/// A checked layer, fitted to what feeds it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Convolution(Convolution),
    Dense { inputs: usize, units: usize },
}

impl Shape {
    /// The inputs that one unit or filter sees.
    pub fn fan_in(&self) -> usize {
        match self {
            Self::Convolution(convolution) => convolution.patch().values(),
            Self::Dense { inputs, .. } => *inputs,
        }
    }

    /// Its units or filters.
    pub fn units(&self) -> usize {
        match self {
            Self::Convolution(convolution) => convolution.filters,
            Self::Dense { units, .. } => *units,
        }
    }

    /// How often each weight is used for one row.
    pub fn positions(&self) -> usize {
        match self {
            Self::Convolution(convolution) => convolution.positions(),
            Self::Dense { .. } => 1,
        }
    }

    /// The values that it passes on for one row.
    pub fn outputs(&self) -> usize {
        self.maps().map_or(self.units(), |maps| maps.shape.values())
    }

    pub fn has_filters(&self) -> bool {
        matches!(self, Self::Convolution(_))
    }

    pub fn maps(&self) -> Option<Maps> {
        match self {
            Self::Convolution(convolution) => Some(convolution.maps()),
            Self::Dense { .. } => None,
        }
    }

    /// With one bias for each unit or filter.
    pub fn cost(&self) -> Cost {
        let parameters = self.fan_in().saturating_add(1).saturating_mul(self.units());
        Cost {
            work_per_row: parameters.saturating_mul(self.positions()),
            ..Cost::dense(parameters)
        }
    }

    /// How to draw its weights, given its place in the stack.
    pub fn part_kind<'a>(&self, index: usize) -> PartKind<'a> {
        let source = match index {
            0 => Source::Inputs,
            _ => Source::Units,
        };
        match self {
            Self::Convolution(convolution) => PartKind::Filters(source, convolution.patch()),
            Self::Dense { .. } => PartKind::Dense(source),
        }
    }

    /// Such as "32 filters 3×3" or "2304→128".
    pub fn name(&self) -> Message {
        match *self {
            Self::Convolution(Convolution { filters, size, .. }) => {
                message!("layer-of-filters", filters, size)
            }
            Self::Dense { inputs, units } => Part::dense_name(inputs, units),
        }
    }
}
