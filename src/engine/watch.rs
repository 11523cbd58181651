//! Measuring a model while it learns, cheaply and without touching what it learns.

use super::training::{Job, Scored, Training};
use super::{POINTS, Point};
use crate::data::Samples;
use crate::model::Vitals;
use crate::random::spread;

const CALIBRATION_ROWS: usize = 64;
const PROBE_ROWS: usize = 16;
const TRACKED_ROWS: usize = 256;

/// The fixed samples on which a curve is scored.
pub struct CurveSamples {
    train: Scored,
    test: Scored,
}

impl CurveSamples {
    /// Their size follows the length of training, so that scoring stays a small share of it.
    pub fn new(job: Job, training: &Training, test_rows: &[usize]) -> Self {
        let size = (training.rows_planned as usize / (POINTS * 16)).clamp(128, 1_024);
        let train: Vec<usize> = spread(training.data.samples.rows(), size / 2).collect();
        let test: Vec<usize> = spread(test_rows.len(), size)
            .map(|i| test_rows[i])
            .collect();
        Self {
            train: Scored {
                samples: training.data.samples.select(&train),
                truth: training.data.truth.select(&train),
            },
            test: job.encode(&training.encoder, &test),
        }
    }

    /// `None` if the model has blown up.
    pub fn measure(&self, training: &mut Training, is_final: bool) -> Option<Point> {
        if !is_final {
            training
                .learner
                .calibrate(&training.data.samples, CALIBRATION_ROWS);
        }
        let [train, test] = [&self.train, &self.test].map(|rows| training.measure(rows));
        let (loss, score) = (
            [train.0 as f32, test.0 as f32],
            [train.1 as f32, test.1 as f32],
        );
        let point = Point {
            rows: training.rows_seen,
            seconds: training.seconds as f32,
            loss,
            score,
        };
        loss.iter()
            .chain(&score)
            .all(|value| value.is_finite())
            .then_some(point)
    }
}

/// How each layer's weights change over training.
pub struct History {
    pub layers: Vec<Vec<Vitals>>,
    probe: Samples,
    /// Some rows of each layer's weights as they last were, and how many rows each stands for.
    tracked: Vec<(Vec<usize>, ndarray::Array2<f32>, f32)>,
}

impl History {
    pub fn new(training: &Training) -> Self {
        let rows: Vec<usize> = spread(training.data.samples.rows(), PROBE_ROWS).collect();
        Self {
            layers: Vec::new(),
            probe: training.data.samples.select(&rows),
            tracked: Vec::new(),
        }
    }

    /// A tall layer is measured on a sample of its rows.
    pub fn record(&mut self, training: &Training) {
        let (layers, gradients) = (
            training.learner.layers(),
            training.learner.gradient_norms(&self.probe),
        );
        self.layers.resize(layers.len(), Vec::new());
        self.tracked.resize(layers.len(), Default::default());
        for (i, layer) in layers.iter().enumerate() {
            let pick = |rows: &[usize]| layer.weights.select(ndarray::Axis(0), rows);
            let norm = |weights: ndarray::Array2<f32>, stands_for: f32| {
                (weights.pow2().sum() * stands_for).sqrt()
            };
            let (rows, before, stood_for) = &self.tracked[i];
            let update = if rows.is_empty() {
                0.0
            } else {
                norm(pick(rows) - before, *stood_for)
            };
            let rows: Vec<usize> = spread(layer.weights.nrows(), TRACKED_ROWS).collect();
            let (now, stands_for) = (
                pick(&rows),
                layer.weights.nrows() as f32 / rows.len().max(1) as f32,
            );
            self.layers[i].push(Vitals {
                norm: norm(now.clone(), stands_for),
                gradient: gradients.get(i).copied(),
                update,
            });
            self.tracked[i] = (rows, now, stands_for);
        }
    }
}
