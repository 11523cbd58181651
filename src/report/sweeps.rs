//! Score against a swept value, or against the number of training rows.

use std::collections::HashMap;

use super::Run;
use crate::report::plot::Spread;
use crate::score::Metric;

pub struct Sweep {
    pub key: String,
    /// Each value once, in the file's order. A point's `x` is its position here.
    pub values: Vec<String>,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    /// The model at each value.
    pub models: Vec<(usize, usize)>,
}

impl Sweep {
    /// Whether the values are numbers that only rise or only fall, so that a line may join them.
    /// A single layer's width, such as `[16]`, is a number too.
    pub fn is_ordered(&self) -> bool {
        let number = |value: &String| value.trim_matches(['[', ']']).parse::<f64>().ok();
        let numbers: Option<Vec<f64>> = self.values.iter().map(number).collect();
        numbers.is_some_and(|numbers| numbers.is_sorted() || numbers.iter().rev().is_sorted())
    }
}

impl Series {
    pub fn points(&self, run: &Run, metric: Metric) -> Vec<Spread> {
        let point = |&(position, model): &(usize, usize)| {
            let summary = run.test(model, metric);
            Some(Spread {
                x: position as f64,
                mean: summary.mean.filter(|_| run.failure(model).is_none())?,
                sd: summary.sd.unwrap_or(0.0),
            })
        };
        self.models.iter().filter_map(point).collect()
    }
}

/// One picture for each swept key.
pub fn of(run: &Run) -> Vec<Sweep> {
    let mut sweeps: Vec<Sweep> = Vec::new();
    let (mut keys, mut positions, mut lines) = (HashMap::new(), HashMap::new(), HashMap::new());
    for (model, info) in run.header.models.iter().enumerate() {
        let Some(point) = &info.sweep else { continue };
        let sweep = *keys.entry(&point.key).or_insert_with(|| {
            sweeps.push(Sweep {
                key: point.key.clone(),
                values: Vec::new(),
                series: Vec::new(),
            });
            sweeps.len() - 1
        });
        let Sweep { values, series, .. } = &mut sweeps[sweep];
        let position = *positions.entry((sweep, &point.value)).or_insert_with(|| {
            values.push(point.value.clone());
            values.len() - 1
        });
        let line = *lines.entry((sweep, &point.series)).or_insert_with(|| {
            series.push(Series {
                name: point.series.clone(),
                models: Vec::new(),
            });
            series.len() - 1
        });
        series[line].models.push((position, model));
    }
    sweeps
}
