//! Learning curves averaged over splits.

use crate::data::Task;
use crate::engine::{POINTS, Point};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Loss,
    Score,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Along {
    #[default]
    Progress,
    Rows,
    Seconds,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Train,
    Test,
}

/// A point of a chart with its spread: one standard deviation each way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spread {
    pub x: f64,
    pub mean: f64,
    pub sd: f64,
}

impl Measure {
    pub fn label(self, task: Task) -> &'static str {
        match (self, task) {
            (Self::Loss, Task::Classification) => "Log loss",
            (Self::Loss, Task::Regression) => "Squared error",
            (Self::Score, Task::Classification) => "Accuracy",
            (Self::Score, Task::Regression) => "R²",
        }
    }
}

/// The mean of the curves. Where `drawing` says that more points are coming, it ends with the
/// shortest of them, so that its tip does not jump about as splits take turns.
pub fn mean(
    curves: &[&[Point]],
    drawing: bool,
    measure: Measure,
    side: Side,
    along: Along,
) -> Vec<Spread> {
    let lengths = curves.iter().map(|curve| curve.len());
    let length = if drawing {
        lengths.min()
    } else {
        lengths.max()
    };
    let spread = |i: usize| {
        let points = || curves.iter().filter_map(|curve| curve.get(i));
        let values: Vec<f64> = points()
            .map(|point| {
                f64::from(
                    if measure == Measure::Loss {
                        point.loss
                    } else {
                        point.score
                    }[side as usize],
                )
            })
            .collect();
        let position = |point: &Point| match along {
            Along::Progress => i as f64 / POINTS as f64,
            Along::Rows => point.rows as f64,
            Along::Seconds => point.seconds.into(),
        };
        let x = points().map(position).sum::<f64>() / values.len() as f64;
        Spread {
            x,
            mean: crate::score::paired::mean(&values),
            sd: crate::score::paired::sd(&values).unwrap_or(0.0),
        }
    };
    (0..length.unwrap_or(0)).map(spread).collect()
}

/// Round numbers that span `low` to `high` in about `steps` steps.
pub fn round_ticks(low: f64, high: f64, steps: usize) -> Vec<f64> {
    let span = if high > low {
        high - low
    } else {
        low.abs().max(1.0)
    };
    let rough = span / steps.max(1) as f64;
    let unit = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 2.5, 5.0, 10.0]
        .into_iter()
        .map(|factor| factor * unit)
        .find(|&step| step >= rough * 0.999)
        .unwrap_or(rough);
    let first = (low / step + 1e-6).floor();
    let last = (high / step - 1e-6).ceil().max(first + 1.0);
    (0..=((last - first) as usize).min(50))
        .map(|i| (first + i as f64) * step + 0.0)
        .collect()
}
