//! SVG figures for print.

mod class_curves;
mod confusion;
mod curves;
mod importance;
mod lines;
mod maps;
mod pictures;
mod predicted;
mod ranks;
mod streams;
mod svg;
mod sweep;
mod units;
mod weights;

pub use class_curves::class_curves;
pub use confusion::confusions;
pub use curves::curves;
pub use importance::{importance, importance_by_class};
pub use maps::maps;
pub use pictures::picture;
pub use predicted::predicted_against_actual;
pub use ranks::critical_difference;
pub use streams::stages;
pub use svg::escape;
pub use sweep::sweep;
pub use units::{Sheet, sheets};
pub use weights::weights;

/// A figure shows no more classes than this.
const MAX_CLASSES: usize = 40;
