//! Every format, and every way of saving a table, gives what the clean file gives.

mod cells;
mod dialects;
mod formats;
mod images;
mod labels;
mod layouts;
mod obvious;
mod tables;

use std::io::Write;

use crate::common::{Lab, fixture};
use serde_json::Value;

const CLEAN: &str = include_str!("../../fixtures/plants/clean.csv");

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    CLEAN.lines().map(|line| line.split(',').collect())
}

/// The clean file with each line rewritten from its number, from 0, and its cells.
fn rewritten(line: impl Fn(usize, Vec<&str>) -> String) -> String {
    let lines = rows().enumerate().map(|(i, cells)| line(i, cells) + "\n");
    lines.collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// What a file was read as. The linear model's log loss depends on every cell.
#[derive(Debug, PartialEq)]
struct Reading {
    features: Value,
    classes: Value,
    missing: Value,
    log_loss: Value,
}

#[track_caller]
fn read_in(lab: &Lab, content: impl AsRef<[u8]>, keys: &str) -> Reading {
    let experiment = format!("data: {{source: table, {keys}}}\nmodels: [linear]");
    lab.write("table", content).write("read.yaml", experiment);
    let report = lab.json("run read.yaml");
    Reading {
        features: report["data"]["features"].clone(),
        classes: report["data"]["classes"].clone(),
        missing: report["data"]["missing"].clone(),
        log_loss: report["models"][0]["test"]["log_loss"]["values"].clone(),
    }
}

#[track_caller]
fn read(content: impl AsRef<[u8]>, keys: &str) -> Reading {
    read_in(&Lab::new(), content, keys)
}

#[track_caller]
fn refused(content: impl AsRef<[u8]>, words: &[&str]) {
    Lab::new()
        .write("table", content)
        .refuses("inspect table", words);
}

fn inspection(sample: &str) -> String {
    format!("inspect '{}'", fixture("reading").join(sample).display())
}

/// What `inspect` says of a file or folder in `fixtures/reading`.
#[track_caller]
fn inspect(sample: &str, flags: &str) -> Value {
    Lab::new().json(&format!("{} {flags}", inspection(sample)))
}

#[track_caller]
fn sample_refused(sample: &str, words: &[&str]) {
    Lab::new().refuses(&inspection(sample), words);
}

fn lab_of(samples: &[&str]) -> Lab {
    let lab = Lab::new();
    for name in samples {
        lab.write(name, std::fs::read(fixture("reading").join(name)).unwrap());
    }
    lab
}

/// A column's range or values, as `inspect` gives them.
fn values(data: &Value, column: usize) -> String {
    data["columns"][column]["values"].as_str().unwrap().into()
}

fn read_as(data: &Value, words: &str) -> bool {
    data["read_as"].to_string().contains(words)
}
