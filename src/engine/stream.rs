//! Under `order: file`: each row is answered, and then learned once. Nothing of a later row is used.

use std::sync::Arc;
use std::time::Instant;

use ndarray::{Array2, Axis, s};

use super::Point;
use super::cursor::SLICE;
use super::job::{Halt, Job};
use crate::data::{Dataset, Encoder, RunningScaler, Samples};
use crate::model::{Feed, Health, Learner, Method, PhaseKind, Problem, Reads, Streaming};
use crate::score::{Metric, Predictions, loss};

/// A model that must first measure its inputs is started anew after this many rows, on all of them.
/// Before the first of these, the commonest answer so far stands in for it.
const SAMPLES: [usize; 4] = [4, 16, 64, 256];
const CHUNK_ROWS: usize = 256;
/// The running score is over the latest rows: this share of the stream, within these bounds.
const WINDOW_SHARE: usize = 25;
const WINDOWS: [usize; 2] = [50, 5_000];
/// The score so far is taken on at most this many rows, spread evenly.
const SAMPLED_ROWS: usize = 20_000;
/// The verdict takes runs of rows for its evidence, since neighbours are not independent.
const BLOCKS: usize = 20;

pub struct Stream {
    data: Arc<Dataset>,
    /// Positions in the data set, in ascending order.
    pub rows: Vec<usize>,
    pub scaler: RunningScaler,
    /// The unscaled inputs of the chunk that holds the next row.
    chunk: Array2<f32>,
    problem: Problem,
    seed: u64,
    needs_sample: bool,
    /// One for each row so far, given before it was learned.
    pub answers: Predictions,
    /// The last row, as it was learned.
    pub last_row: Option<Samples>,
}

/// The block of each of so many rows.
pub fn blocks(rows: usize) -> Vec<u32> {
    (0..rows)
        .map(|row| (row * BLOCKS.min(rows) / rows) as u32)
        .collect()
}

impl Stream {
    /// Also returns the learner that answers the first row.
    pub fn start(
        job: Job,
        method: &Method,
        encoder: Encoder,
        mut rows: Vec<usize>,
    ) -> Result<(Self, Box<dyn Learner>), Halt> {
        rows.sort_unstable();
        let problem = Problem {
            is_stream: true,
            ..Problem::encoded_by(&encoder)
        };
        let stream = Self {
            data: job.experiment.data.clone(),
            rows,
            scaler: RunningScaler::new(encoder, &job.model.encoding),
            chunk: Array2::zeros((0, 0)),
            problem,
            seed: job.seed,
            needs_sample: method.streaming(&problem) == Streaming::AfterSample,
            answers: Predictions::empty(problem.outputs()),
            last_row: None,
        };
        let stand_in = Method::Majority(Default::default());
        let mut learner = stream.build(
            if stream.needs_sample {
                &stand_in
            } else {
                method
            },
            1,
        )?;
        learner.begin_phase(0);
        Ok((stream, learner))
    }

    fn build(&self, method: &Method, rows: usize) -> Result<Box<dyn Learner>, Halt> {
        (method.build(&self.problem, rows, self.seed)).map_err(|error| Halt::Failed(error.message))
    }

    /// These rows of the data set, scaled as the stream now stands.
    fn samples(&self, unscaled: Array2<f32>, rows: &[usize]) -> Samples {
        Samples {
            x: self.scaler.scaled(unscaled),
            y: self.scaler.scaled_targets(self.data.targets.select(rows)),
            image: self.problem.image,
        }
    }

    /// A new learner that has followed its schedule on the first rows, seeing each label once.
    fn start_anew(&self, method: &Method, count: usize) -> Result<Box<dyn Learner>, Halt> {
        let (rows, all) = (&self.rows[..count], Vec::from_iter(0..count));
        let (sample, mut learner) = (
            self.samples(self.scaler.unscaled(&self.data, rows), rows),
            self.build(method, count)?,
        );
        for (position, phase) in method.schedule(&self.problem, count).iter().enumerate() {
            learner.begin_phase(position);
            let rounds = match phase.feed {
                Feed::Rows { .. } if phase.reads == Reads::LabelledRows => 1,
                Feed::Rows { epochs: rounds, .. } | Feed::Steps(rounds) => rounds,
            };
            for round in 0..rounds {
                let health = match phase.feed {
                    Feed::Steps(_) => learner.step(round, &sample, &all),
                    Feed::Rows { .. } => {
                        learner.learn(&sample, &all);
                        learner.end_epoch()
                    }
                };
                match health {
                    Health::Learning => {}
                    Health::Converged => break,
                    Health::Diverged(cause) => return Err(Halt::Diverged(cause)),
                    Health::Failed(cause) => return Err(Halt::Failed(cause)),
                }
            }
        }
        Ok(learner)
    }

    /// Goes on towards `goal` rows for a short while, and says whether all answers were numbers.
    pub fn slice(
        &mut self,
        learner: &mut Box<dyn Learner>,
        method: &Method,
        goal: usize,
    ) -> Result<bool, Halt> {
        let began = Instant::now();
        for position in self.answers.rows()..goal {
            if position.is_multiple_of(CHUNK_ROWS) {
                self.chunk = (self.scaler).unscaled(
                    &self.data,
                    &self.rows[position..self.rows.len().min(position + CHUNK_ROWS)],
                );
            }
            let (row, unscaled) = (
                self.rows[position],
                self.chunk
                    .slice(s![position % CHUNK_ROWS, ..])
                    .insert_axis(Axis(0)),
            );
            let mut answer = learner.predict(self.scaler.scaled(unscaled.to_owned()).view());
            if let (None, [shift, scale]) = (self.problem.classes, self.scaler.target_scaling()) {
                answer.outputs.mapv_inplace(|value| value * scale + shift);
            }
            if !answer.outputs.iter().all(|output| output.is_finite()) {
                return Ok(false);
            }
            self.answers.extend(answer);
            self.scaler
                .meet(unscaled.row(0), self.data.targets.value(row));
            let (samples, count) = (self.samples(unscaled.to_owned(), &[row]), position + 1);
            match self.needs_sample
                && (SAMPLES.contains(&count) || (count == self.rows.len() && count < SAMPLES[0]))
            {
                true => *learner = self.start_anew(method, count)?,
                false => learner.learn_row(&samples),
            }
            self.last_row = Some(samples);
            if count.is_multiple_of(16) && began.elapsed() > SLICE {
                break;
            }
        }
        Ok(true)
    }

    /// The scores on all rows so far, and then on the latest.
    pub fn point(&self, metric: Metric, positive: Option<usize>) -> Point {
        let (count, window) = (
            self.answers.rows(),
            (self.rows.len() / WINDOW_SHARE).clamp(WINDOWS[0], WINDOWS[1]),
        );
        let measured = [
            crate::random::spread(count, SAMPLED_ROWS).collect(),
            Vec::from_iter(count.saturating_sub(window)..count),
        ]
        .map(|positions| {
            let truth = self
                .data
                .targets
                .select(&Vec::from_iter(positions.iter().map(|&i| self.rows[i])));
            let answers = self.answers.select(&positions);
            let chance = self.problem.classes.map_or([0.0; 2], |classes| {
                [(classes as f64).ln(), 1.0 / classes as f64]
            });
            let found = [
                Some(loss(&answers, &truth, None)).filter(|own| own.is_finite()),
                metric.of(&answers, &truth, positive),
            ];
            [0, 1].map(|i| found[i].unwrap_or(chance[i]) as f32)
        });
        Point {
            rows: count as u64,
            seconds: 0.0,
            loss: measured.map(|own| own[0]),
            score: measured.map(|own| own[1]),
            skipped: 0,
            phase: PhaseKind::Weights,
        }
    }
}
