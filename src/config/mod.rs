//! From YAML to a validated [`Experiment`]. The only user of serde_yaml.

pub mod builtin;
mod create;
mod draft;
pub mod edit;
mod evaluation;
mod experiment;
mod file;
mod models;
mod overrides;
mod schema;
mod typed;
mod yaml;

pub use create::create_file;
pub use draft::Draft;
pub use experiment::Experiment;
pub use models::{ModelPlan, SweepPoint};
pub use schema::{SCHEMA_FILE, schema};
pub use yaml::{description, flatten, quote};
