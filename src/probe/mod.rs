//! Asking a trained model questions, to see what it has learned. Nothing here trains.

pub mod features;
pub mod map;
pub mod names;
pub mod network;
pub mod plane;
pub mod tile;
pub mod trees;
pub mod units;
