//! SVG figures for print.

mod lines;
mod pictures;
mod svg;

pub use lines::{curves, sweep};
pub use pictures::{confusions, maps, predicted_against_actual};
