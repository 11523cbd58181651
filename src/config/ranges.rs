//! A `tune` that has ranges: the settings at each point of the unit cube.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::file::ModelEntry;
use super::typed;
use crate::error::{Result, fail};
use crate::model::Method;

const TRIALS: usize = 60;
/// A range that spans this factor is searched by its logarithm, unless it says otherwise.
const WIDE: f64 = 100.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Range {
    from: f64,
    to: f64,
    #[serde(default)]
    log: Option<bool>,
}

#[derive(Debug)]
enum Axis {
    List(Vec<Value>),
    Range {
        ends: [f64; 2],
        is_log: bool,
        is_whole: bool,
    },
}

#[derive(Debug)]
pub struct Space {
    entry: ModelEntry,
    /// The swept values, which all candidates share.
    fixed: Vec<(String, Value)>,
    axes: Vec<(String, Axis)>,
    pub trials: usize,
    /// The middle, and the two ends of all ranges. They stand for the candidates in checks and estimates.
    pub examples: Vec<Method>,
}

impl Axis {
    fn at(&self, share: f64) -> Value {
        match *self {
            Self::List(ref values) => {
                values[((share * values.len() as f64) as usize).min(values.len() - 1)].clone()
            }
            Self::Range {
                ends: [from, to],
                is_log,
                is_whole,
            } => {
                let value = if is_log {
                    from * (to / from).powf(share)
                } else {
                    from + (to - from) * share
                };
                // Four digits, so that the value that is shown is the one that was tried.
                let short = format!("{value:.3e}")
                    .parse()
                    .unwrap_or(value)
                    .clamp(from, to);
                if is_whole {
                    json!(value.round() as i64)
                } else {
                    json!(short)
                }
            }
        }
    }
}

impl Space {
    /// Errors blame a key of `tune`.
    pub fn new(entry: &ModelEntry, fixed: &[(&str, &Value)]) -> Result<Self> {
        let axis = |key: &String, written: &Value| {
            if let Some(values) = written.as_array().filter(|values| !values.is_empty()) {
                return Ok(Axis::List(values.clone()));
            }
            let Range { from, to, log } = typed::read(written, &[key])?;
            if from >= to {
                fail!(key => "range-needs-ends");
            }
            if log == Some(true) && from <= 0.0 {
                fail!(key => "range-log-needs-positive");
            }
            Ok(Axis::Range {
                ends: [from, to],
                is_log: log.unwrap_or(from > 0.0 && to / from >= WIDE),
                is_whole: entry
                    .read(&[fixed, &[(key, &json!(from.floor() + 0.5))]].concat())
                    .is_err(),
            })
        };
        let axes = entry
            .tune
            .iter()
            .map(|(key, written)| Ok((key.clone(), axis(key, written)?)));
        let mut space = Self {
            axes: axes
                .collect::<Result<_>>()
                .map_err(|error: crate::Error| error.under("tune"))?,
            entry: entry.clone(),
            fixed: fixed
                .iter()
                .map(|&(key, value)| (key.to_string(), value.clone()))
                .collect(),
            trials: entry.trials.unwrap_or(TRIALS),
            examples: Vec::new(),
        };
        let example = |share| Ok(space.candidate(&vec![share; space.dimensions()])?.1);
        space.examples = [0.5, 0.0, 1.0]
            .into_iter()
            .map(example)
            .collect::<Result<_>>()?;
        Ok(space)
    }

    pub fn dimensions(&self) -> usize {
        self.axes.len()
    }

    /// The values of the tuned keys, and the method that has them.
    pub fn candidate(&self, point: &[f64]) -> Result<(Map<String, Value>, Method)> {
        let values = Map::from_iter(
            self.axes
                .iter()
                .zip(point)
                .map(|((key, axis), &share)| (key.clone(), axis.at(share))),
        );
        let fixed = self.fixed.iter().map(|(key, value)| (key, value));
        let choice = Vec::from_iter(
            fixed
                .chain(&values)
                .map(|(key, value)| (key.as_str(), value)),
        );
        let (method, _) = self.entry.read(&choice)?;
        Ok((values, method))
    }
}
