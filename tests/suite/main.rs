//! hebblab as its users meet it. One binary holds these tests, since each would link the whole crate.

mod cell_formats;
mod cnn;
mod columns;
#[cfg(unix)]
mod commands;
mod common;
mod comparisons;
mod compatibility;
mod damaged_input;
mod decisions;
mod experiment_file;
#[cfg(unix)]
mod explorer;
mod exports;
mod false_study_winners;
mod false_winners;
mod few_labels;
mod forest;
mod formulas;
mod hebbnet;
mod homework;
mod honesty;
mod importance;
mod inside;
mod kernels;
mod keys;
mod leaks;
mod learning;
mod lessons;
#[cfg(target_os = "linux")]
mod memory;
mod models;
mod new_files;
mod notices;
mod outside;
mod paper;
#[cfg(unix)]
mod playground;
mod reading;
#[cfg(unix)]
mod refused;
mod related;
mod resuming;
mod rules;
mod saves;
mod scaling;
mod search;
mod shards;
mod spanish;
mod sparse;
mod spiking;
mod streams;
mod studies;
mod test_then_train;
mod textbook;
mod verdicts;
#[cfg(unix)]
mod waiting;
#[cfg(unix)]
mod way_in;
