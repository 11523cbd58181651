//! Files that last: saved runs, exports, the explorer's history and models.

pub mod course;
pub mod differences;
pub mod export;
pub mod history;
mod migrate;
pub mod model_figures;
pub mod model_file;
mod records;
pub mod resume;
pub mod saved_run;
pub mod saved_study;
pub mod writer;
