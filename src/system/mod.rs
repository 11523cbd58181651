//! The program's dealings with its surroundings: files, signals, and showing that it is busy.

pub mod files;
pub mod progress;
pub mod signals;
