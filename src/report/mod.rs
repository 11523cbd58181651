//! What a run amounts to: tables, verdicts, figures, and files that last.

pub mod curves;
pub mod export;
mod figures;
pub mod history;
pub mod map;
pub mod model_file;
pub mod plane;
pub mod predict;
mod run;
pub mod saved_run;
mod summary;
pub mod sweeps;
pub mod table;
pub mod text_formats;
pub mod verdict;
pub mod warnings;

pub use run::{Header, Run, Shard};
pub use summary::{Report, Summary};
