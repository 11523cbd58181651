//! What a run amounts to, and its formats: tables, verdicts, notices and figures.

pub mod class_curves;
mod comparison;
pub mod csv;
pub mod curves;
mod design;
pub mod details;
pub mod figures;
pub mod goal;
pub mod grid;
pub mod importance;
pub mod latex;
pub mod learning;
pub mod notices;
pub mod plot;
mod pooling;
pub mod predictions;
mod run;
pub mod sections;
pub mod streams;
pub mod study;
mod summary;
pub mod sweeps;
pub mod table;
pub mod text_formats;
pub mod verdict;

pub use run::{FORMAT, Header, Run, Shard};
pub use summary::{Report, Summary};
