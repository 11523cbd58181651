#![allow(dead_code, unused_imports)]
mod data;
mod error;
mod files;
mod limits;
mod model;
mod random;
mod score;
mod text;
pub use error::{Error, Result};
