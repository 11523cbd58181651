//! Run one network under different learning rules, and compare them fairly.
//!
//! This is the library behind the `hebblab` command. Load an [`Experiment`], run it for a
//! [`Report`], or train a [`Model`] and predict with it:
//!
//! ```
//! use hebblab::{Experiment, Model};
//!
//! let yaml = "
//! data: {source: iris}
//! models:
//!   - tiles: {rule: hebb}
//!   - majority:
//! ";
//! let report = Experiment::from_yaml(yaml)?.run()?;
//! let accuracy = report.test_score("tiles", "accuracy").unwrap();
//! assert!(accuracy.mean > Some(0.9));
//!
//! let model: Model = Experiment::from_yaml(yaml)?.train("tiles")?;
//! let predictions = model.predict("datasets/iris.csv")?;
//! assert_eq!(predictions[0].class.as_deref(), Some("setosa"));
//! # Ok::<(), hebblab::Error>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod api;
mod cli;
mod config;
mod data;
mod engine;
mod error;
mod limits;
mod memory;
mod model;
mod notice;
mod probe;
mod random;
mod report;
mod score;
mod store;
mod system;
mod text;
mod tui;
mod words;

pub use api::{Model, Prediction};
#[doc(hidden)]
pub use cli::main;
pub use config::{Experiment, Study};
pub use error::{Error, Result};
#[doc(hidden)]
pub use memory::Allocator;
pub use report::{Report, Summary, study::StudyReport};
