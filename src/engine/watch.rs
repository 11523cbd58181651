//! Measuring a model while it learns, cheaply and without touching what it learns.

use super::job::{Job, Scored};
use super::training::Training;
use super::{POINTS, Point};
use crate::data::profile::Moments;
use crate::data::{Samples, Targets};
use crate::model::LayerNorms;
use crate::random::spread;
use crate::score::{Metric, loss};

const PROBE_ROWS: usize = 16;
const TRACKED_ROWS: usize = 256;
/// A point is cheap while its rows times the model's work for a row stay below this.
const CHEAP_WORK: usize = 2_000_000;
/// In a hurry, a curve scores about one row for every so many that are learned.
const LEARNED_PER_SCORED: usize = 12;

/// The fixed samples on which a curve is scored.
pub struct CurveSamples {
    train: Scored,
    test: Scored,
    metric: Metric,
    positive: Option<usize>,
    /// In a hurry, one point in so many is measured.
    stride: usize,
    skipped: u8,
    /// The learner's revision at the last point.
    measured: Option<u64>,
    /// For test rows too few for an R² of their own, the variance of the training targets.
    borrowed_variance: Option<f64>,
}

/// A metric that needs the rare classes gets them in proportion, and at least one row of each.
fn sample(targets: &Targets, mut rows: Vec<usize>, size: usize, metric: Metric) -> Vec<usize> {
    if !metric.weighs_classes() {
        return spread(rows.len(), size).map(|i| rows[i]).collect();
    }
    rows.sort_by_key(|&row| targets.class(row));
    let classes = rows.chunk_by(|&a, &b| targets.class(a) == targets.class(b));
    let share = |own: &[usize]| (own.len() * size).div_ceil(rows.len());
    classes
        .flat_map(|own| spread(own.len(), share(own)).map(|i| own[i]))
        .collect()
}

impl CurveSamples {
    /// Their size follows the length of training, so that scoring stays a small share of it.
    pub fn new(job: Job, training: &Training, test_rows: &[usize]) -> Self {
        let rows_planned = training.rows_planned();
        let (targets, known) = (&job.experiment.data.targets, &training.data.truth);
        let metric = job.experiment.ranking.on_curves(targets.task());
        let least = if metric.weighs_classes() { 512 } else { 128 };
        let size = (rows_planned / (POINTS * 16)).clamp(least, 1_024);
        let train = sample(known, Vec::from_iter(0..known.len()), size / 2, metric);
        // A stream scores the rows as they come.
        let test_rows = if training.stream.is_some() {
            &[]
        } else {
            test_rows
        };
        let test = sample(targets, test_rows.to_vec(), size, metric);
        let scored = train.len() + test.len();
        let outline = (training.method).outline(&job.model.problem, training.data.samples.rows());
        let stride = match scored.saturating_mul(outline.cost.work_per_row) {
            ..CHEAP_WORK => 1,
            _ => (POINTS * scored * LEARNED_PER_SCORED).div_ceil(rows_planned.max(1)),
        };
        let test = job.encode(&training.encoder, &test);
        let borrowed_variance = match (&test.truth, &training.data.truth) {
            (Targets::Values(tested), Targets::Values(known)) if !Metric::R2.suits(tested) => {
                Some(Moments::of(known.iter().copied()).sd().powi(2))
                    .filter(|&variance| variance > 0.0)
            }
            _ => None,
        };
        Self {
            metric,
            positive: job.experiment.scoring.positive,
            borrowed_variance,
            stride,
            skipped: 0,
            measured: None,
            train: Scored {
                samples: training.data.samples.select(&train),
                truth: training.data.truth.select(&train),
            },
            test,
        }
    }

    /// Whether a hurried fit passes over this point. Curves bend most at their start, so the
    /// powers of two are always measured.
    pub fn skips(&mut self, point: usize) -> bool {
        let skips = !point.is_power_of_two() && !point.is_multiple_of(self.stride);
        self.skipped += u8::from(skips);
        skips
    }

    /// The next point, which is `last` again if nothing was learned since. `None` if the model
    /// has blown up, or the rows lack the classes that the metric needs.
    pub fn measure(
        &mut self,
        training: &mut Training,
        last: Option<&Point>,
        is_final: bool,
    ) -> Option<Point> {
        let skipped = std::mem::take(&mut self.skipped);
        if let Some(stream) = &training.stream {
            let (point, seconds) = (
                stream.point(self.metric, self.positive),
                training.seconds as f32,
            );
            return Some(Point {
                seconds,
                skipped,
                ..point
            });
        }
        let is_unchanged = self.measured.replace(training.slices) == Some(training.slices);
        if let Some(&last) = last.filter(|_| is_unchanged && !is_final) {
            return Some(Point { skipped, ..last });
        }
        if !training.is_over() {
            training.learner.preview(&training.data.samples);
        }
        let measure = |rows: &Scored| {
            let answers = training.predict(rows, &|| false).ok()?;
            let score = self.metric.of(&answers, &rows.truth, self.positive)?;
            Some((loss(&answers, &rows.truth, None), score))
        };
        let (train, mut test) = (measure(&self.train)?, measure(&self.test)?);
        if let Some(variance) = self.borrowed_variance {
            test.1 = 1.0 - test.0 / variance;
        }
        let (loss, score) = (
            [train.0 as f32, test.0 as f32],
            [train.1 as f32, test.1 as f32],
        );
        let point = Point {
            rows: training.rows_seen,
            seconds: training.seconds as f32,
            loss,
            score,
            skipped,
            phase: training.phase(),
        };
        loss.iter()
            .chain(&score)
            .all(|value| value.is_finite())
            .then_some(point)
    }
}

/// How each layer's weights change over training.
#[derive(Clone)]
pub struct History {
    /// The learner's revision at the last record.
    recorded: u64,
    pub layers: Vec<Vec<LayerNorms>>,
    probe: Samples,
    /// Some rows of each layer's weights as they last were, and how many rows each stands for.
    tracked: Vec<(Vec<usize>, ndarray::Array2<f32>, f32)>,
}

impl History {
    pub fn new(training: &Training) -> Self {
        let rows: Vec<usize> = spread(training.data.samples.rows(), PROBE_ROWS).collect();
        Self {
            recorded: 0,
            layers: Vec::new(),
            probe: training.data.samples.select(&rows),
            tracked: Vec::new(),
        }
    }

    pub fn catch_up(&mut self, training: &Training) {
        if self.recorded != training.slices {
            self.record(training);
        }
    }

    /// A tall layer is measured on a sample of its rows.
    pub fn record(&mut self, training: &Training) {
        self.recorded = training.slices;
        let Some(inside) = training.learner.inside().layers() else {
            return;
        };
        let (layers, gradients) = (inside.parts(), inside.gradient_norms(&self.probe));
        self.layers.resize(layers.len(), Vec::new());
        self.tracked.resize(layers.len(), Default::default());
        for (i, layer) in layers.iter().enumerate() {
            let pick = |rows: &[usize]| layer.weights.select(ndarray::Axis(0), rows);
            let norm = |weights: ndarray::Array2<f32>, stands_for: f32| {
                (weights.pow2().sum() * stands_for).sqrt()
            };
            let (rows, before, stood_for) = &self.tracked[i];
            // A stream may have started its model anew, in another shape.
            let is_comparable = before.ncols() == layer.weights.ncols()
                && rows
                    .last()
                    .is_some_and(|&last| last < layer.weights.nrows());
            let update = if !is_comparable {
                0.0
            } else {
                norm(pick(rows) - before, *stood_for)
            };
            let rows: Vec<usize> = spread(layer.weights.nrows(), TRACKED_ROWS).collect();
            let (now, stands_for) = (
                pick(&rows),
                layer.weights.nrows() as f32 / rows.len().max(1) as f32,
            );
            self.layers[i].push(LayerNorms {
                norm: norm(now.clone(), stands_for),
                gradient: gradients.get(i).copied().flatten(),
                update,
            });
            self.tracked[i] = (rows, now, stands_for);
        }
    }
}
