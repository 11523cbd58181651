//! Learning curves averaged over splits.

use super::Run;
use crate::data::Task;
use crate::engine::{POINTS, Point};
use crate::model::PhaseKind;
use crate::report::plot::Spread;
use crate::score::{Metric, paired};
use crate::words::{Message, message};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Loss,
    Score,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Along {
    #[default]
    Progress,
    /// Of this many rows each.
    Epochs(f64),
    Rows,
    Seconds,
}

impl Along {
    /// The same axis, for a model whose epoch has this many rows.
    pub fn for_epoch(self, rows: f64) -> Self {
        match self {
            Self::Epochs(_) => Self::Epochs(rows),
            other => other,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Train,
    Test,
}

impl Measure {
    pub fn label(self, run: &Run) -> Message {
        match (self, run.task()) {
            (Self::Loss, Task::Classification) => message!("figure-log-loss"),
            (Self::Loss, _) => message!("figure-squared-error"),
            _ if run.curve_metric() == Metric::Accuracy => message!("figure-accuracy"),
            _ => run.curve_metric().label(),
        }
    }
}

/// The rows in one epoch of a model, once a fit has finished. Early stopping holds some training
/// rows back, which shows as fewer rows seen in each pass.
pub fn epoch_rows(run: &Run, model: usize) -> Option<f64> {
    let sizes: Vec<f64> = (run.finished(model))
        .map(|fit| {
            let seen = fit.curve.last().map_or(0, |point| point.rows);
            match fit
                .passes
                .filter(|&passes| passes > 0 && seen > 0 && !has_phases(&fit.curve))
            {
                Some(passes) => (seen as f64 / passes as f64).min(fit.train_rows as f64),
                None => fit.train_rows as f64,
            }
        })
        .collect();
    (!sizes.is_empty()).then(|| paired::mean(&sizes).max(1.0))
}

/// Whether layers learn one after another, so that the rows seen add up over several phases.
pub fn has_phases(curve: &[Point]) -> bool {
    curve.iter().any(|point| {
        matches!(
            point.phase,
            PhaseKind::Whitening(_) | PhaseKind::Features(_)
        )
    })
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
    let place = |point: &Point| {
        let values = if measure == Measure::Loss {
            point.loss
        } else {
            point.score
        };
        [
            match along {
                Along::Rows => point.rows as f64,
                Along::Epochs(rows) => point.rows as f64 / rows,
                _ => point.seconds.into(),
            },
            values[side as usize].into(),
        ]
    };
    let curves: Vec<Vec<[f64; 2]>> = curves.iter().map(|curve| joined(curve, place)).collect();
    let lengths = curves.iter().map(Vec::len);
    let length = if drawing {
        lengths.min()
    } else {
        lengths.max()
    };
    let spread = |i: usize| {
        let (places, values): (Vec<f64>, Vec<f64>) = curves
            .iter()
            .filter_map(|curve| curve.get(i))
            .map(|&[x, y]| (x, y))
            .unzip();
        Spread {
            x: if along == Along::Progress {
                i as f64 / POINTS as f64
            } else {
                paired::mean(&places)
            },
            mean: paired::mean(&values),
            sd: paired::sd(&values).unwrap_or(0.0),
        }
    };
    (0..length.unwrap_or(0)).map(spread).collect()
}

/// A place for every point. Those that were skipped lie on the line between their neighbours.
fn joined(curve: &[Point], place: impl Fn(&Point) -> [f64; 2]) -> Vec<[f64; 2]> {
    let mut places: Vec<[f64; 2]> = Vec::with_capacity(POINTS + 1);
    for point in curve {
        let (to, steps) = (place(point), f64::from(point.skipped) + 1.0);
        let from = places.last().copied().unwrap_or(to);
        places.extend(
            (1..=point.skipped)
                .map(|step| [0, 1].map(|i| from[i] + (to[i] - from[i]) * f64::from(step) / steps)),
        );
        places.push(to);
    }
    places
}
