//! From a file to the numbers that a learner sees: read, understand, split, encode.

pub mod builtin;
mod columns;
pub mod components;
mod dataset;
mod encoder;
pub mod format;
pub mod generate;
pub mod leaks;
pub mod profile;
mod roles;
mod samples;
mod selection;
mod spec;
pub mod split;
mod summary;
mod table;

pub use columns::{is_id, is_named_like_an_id};
pub use dataset::Dataset;
pub use encoder::{Bound, Coding, Encoder, Encoding, Feature, MOST_LEVELS};
pub use samples::{Samples, Targets};
pub use spec::{DataSpec, ImageShape, Name, Order, Scale, ScaleOn, Task, TestFile, one_or_many};
pub use summary::Summary;
pub use table::{Column, NameIndex, Table};
