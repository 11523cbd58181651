//! The loop around one learner: epochs, the order of rows, early stopping and the clock.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;

use crate::config::{Experiment, ModelPlan};
use crate::data::split::{self, Split};
use crate::data::{Encoder, Order, Samples, Targets};
use crate::model::{Health, Learner, Method, Schedule, Trained, predict_rows};
use crate::random::{self, Generator};
use crate::score::{Predictions, curve_scores};

/// Slices grow until they take about this long, which bounds the wait for a pause or a cancel.
const SLICE: Duration = Duration::from_millis(25);
const CALIBRATION_ROWS: usize = 1_000;

pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why a fit ended without a model.
#[derive(Debug)]
pub enum Halt {
    Cancelled,
    Diverged(String),
    Failed(String),
}

/// One model on one set of training rows.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub experiment: &'a Experiment,
    pub model: &'a ModelPlan,
    pub seed: u64,
}

/// Encoded rows, and their targets in the target's own units.
pub struct Scored {
    pub samples: Samples,
    pub truth: Targets,
}

struct EarlyStop {
    validation: Scored,
    best: Option<(f64, Box<dyn Learner>)>,
    epochs_since: usize,
}

pub struct Training {
    pub method: Method,
    pub encoder: Arc<Encoder>,
    pub learner: Box<dyn Learner>,
    pub data: Scored,
    schedule: Schedule,
    /// The rows still to learn, last stage first. Each stage gets all its epochs.
    stages: Vec<Vec<usize>>,
    epoch: usize,
    position: usize,
    batches_per_slice: usize,
    random: Generator,
    early_stop: Option<EarlyStop>,
    pub rows_seen: u64,
    pub rows_planned: u64,
    pub seconds: f64,
}

impl Job<'_> {
    /// Splits training rows into those to learn from and those to validate on.
    pub fn hold_back(&self, rows: &[usize]) -> Result<Split, Halt> {
        let experiment = self.experiment;
        let split = split::hold_out(
            &experiment.data,
            rows,
            experiment.validation_fraction,
            &mut random::stream(self.seed, "validation"),
        );
        match split.train.is_empty() || split.test.is_empty() {
            true => Err(Halt::Failed(
                "there are too few training rows or groups to hold some back for validation"
                    .to_string(),
            )),
            false => Ok(split),
        }
    }

    pub fn encode(&self, encoder: &Encoder, rows: &[usize]) -> Scored {
        Scored {
            samples: encoder.samples(&self.experiment.data, rows),
            truth: self.experiment.data.targets.select(rows),
        }
    }
}

impl Training {
    pub fn start(job: Job, method: &Method, rows: &[usize]) -> Result<Self, Halt> {
        let schedule = method.schedule();
        let (mut rows, validation_rows) = match schedule.patience {
            Some(_) => job
                .hold_back(rows)
                .map(|split| (split.train, Some(split.test)))?,
            None => (rows.to_vec(), None),
        };
        let encoder = Arc::new(Encoder::fit(
            &job.experiment.data,
            &job.model.encoding,
            &rows,
        ));
        // Rows are encoded in the order of their first epoch, which then reads memory straight through.
        let mut random = random::stream(job.seed, "order");
        rows.shuffle(&mut random);
        let data = job.encode(&encoder, &rows);
        let by_class = job.experiment.order == Order::ByClass && schedule.batch.is_some();
        let mut stages = vec![Vec::new(); data.truth.outputs()];
        (0..rows.len())
            .for_each(|row| stages[if by_class { data.truth.class(row) } else { 0 }].push(row));
        stages.retain(|stage| !stage.is_empty());
        stages.reverse();
        let early_stop = validation_rows.map(|rows| EarlyStop {
            validation: job.encode(&encoder, &rows),
            best: None,
            epochs_since: 0,
        });

        let began = Instant::now();
        let learner = method.build(&data.samples, job.seed);
        Ok(Self {
            seconds: began.elapsed().as_secs_f64(),
            method: method.clone(),
            rows_planned: (rows.len() * schedule.epochs) as u64,
            encoder,
            learner,
            data,
            schedule,
            stages,
            epoch: 0,
            position: 0,
            batches_per_slice: 1,
            random,
            early_stop,
            rows_seen: 0,
        })
    }

    pub fn is_over(&self) -> bool {
        self.stages.is_empty()
    }

    /// Learns until `goal` rows have been seen or training is over, and returns false if `stop`
    /// came first.
    pub fn advance(&mut self, goal: u64, stop: Stop) -> Result<bool, Halt> {
        while let Some(rows) = self.stages.last_mut().filter(|_| self.rows_seen < goal) {
            let began = Instant::now();
            if self.position == 0 && self.epoch > 0 && self.schedule.batch.is_some() {
                rows.shuffle(&mut self.random);
            }
            let batch = self.schedule.batch.unwrap_or(rows.len());
            let batches = ((goal - self.rows_seen).div_ceil(batch as u64) as usize)
                .min(self.batches_per_slice);
            let slice = &rows[self.position..rows.len().min(self.position + batches * batch)];
            self.learner.learn(&self.data.samples, slice);
            self.position += slice.len();
            self.rows_seen += slice.len() as u64;
            let health = (self.position == rows.len()).then(|| self.learner.end_epoch());
            let took = began.elapsed();
            self.seconds += took.as_secs_f64();
            if batches == self.batches_per_slice && took < SLICE {
                self.batches_per_slice =
                    (batches * if took < SLICE / 16 { 16 } else { 2 }).min(1 << 24);
            }
            if let Some(health) = health {
                self.end_epoch(health)?;
            }
            if self.rows_seen < goal && !self.is_over() && stop() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn end_epoch(&mut self, health: Health) -> Result<(), Halt> {
        if let Health::Diverged(symptom) = health {
            return Err(self.diverged(&symptom));
        }
        (self.epoch, self.position) = (self.epoch + 1, 0);
        if self.is_out_of_patience()
            || health == Health::Converged
            || self.epoch == self.schedule.epochs
        {
            self.stages.pop();
            self.epoch = 0;
        }
        Ok(())
    }

    fn is_out_of_patience(&mut self) -> bool {
        let Some(mut early) = self.early_stop.take() else {
            return false;
        };
        let loss = self.measure(&early.validation).0;
        if early.best.as_ref().is_none_or(|(best, _)| loss < *best) {
            (early.best, early.epochs_since) = (Some((loss, self.learner.snapshot())), 0);
        } else {
            early.epochs_since += 1;
        }
        Some(self.early_stop.insert(early).epochs_since) >= self.schedule.patience
    }

    pub fn diverged(&self, symptom: &str) -> Halt {
        let epoch = (self.epoch + 1)
            .min(self.rows_seen.div_ceil(self.data.samples.rows() as u64) as usize)
            .max(1);
        Halt::Diverged(format!(
            "in epoch {epoch}, {symptom}; try a smaller `learning_rate`, and scaled features"
        ))
    }

    /// Restores the best weights and fits the read-out. Call it once, when training is over.
    pub fn conclude(&mut self) {
        if let Some((_, best)) = self.early_stop.take().and_then(|early| early.best) {
            self.learner = best;
        }
        let began = Instant::now();
        self.learner.calibrate(&self.data.samples, CALIBRATION_ROWS);
        self.seconds += began.elapsed().as_secs_f64();
    }

    pub fn complete(mut self, stop: Stop) -> Result<Self, Halt> {
        if !self.advance(u64::MAX, stop)? {
            return Err(Halt::Cancelled);
        }
        self.conclude();
        Ok(self)
    }

    pub fn predict(&self, rows: &Scored, stop: Stop) -> Result<Predictions, Halt> {
        let predictions = predict_rows(&*self.learner, &self.encoder, rows.samples.x.view(), stop)
            .ok_or(Halt::Cancelled)?;
        match predictions.outputs.iter().all(|output| output.is_finite()) {
            true => Ok(predictions),
            false => Err(self.diverged("its outputs are no longer numbers")),
        }
    }

    /// The loss and the main metric; NaN if the model has blown up.
    pub fn measure(&self, rows: &Scored) -> (f64, f64) {
        self.predict(rows, &|| false)
            .map_or((f64::NAN, f64::NAN), |predictions| {
                curve_scores(&predictions, &rows.truth)
            })
    }

    pub fn snapshot(&self) -> Trained {
        Trained {
            method: self.method.clone(),
            encoder: self.encoder.clone(),
            learner: self.learner.snapshot(),
            history: Vec::new(),
        }
    }
}
