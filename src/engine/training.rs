//! The loop around one learner: its phases, early stopping and the clock.

use std::sync::Arc;
use std::time::Instant;

use ndarray::ArrayView2;
use rand::seq::SliceRandom;

use super::cursor::Cursor;
use super::decide;
use super::job::{Halt, Job, Scored, Stop};
use super::stage_table::StageTable;
use super::step::{self, StepRecord};
use crate::data::{Encoder, ScaleOn, Stages};
use crate::model::{
    Decision, Feed, Health, Learner, Method, Phase, PhaseKind, Problem, Reads, Trained,
    predict_rows,
};
use crate::random::{self, Generator};
use crate::score::{Predictions, loss};
use crate::words::{Message, message};

/// Shares of training that differ by less than this are the same.
const ROUNDING: f64 = 1e-9;

struct EarlyStop {
    validation: Scored,
    /// Under `class_weight`, the loss that is watched is the one that is being lowered.
    class_weights: Option<Vec<f32>>,
    patience: usize,
    best: Option<(f64, Box<dyn Learner>)>,
    epochs_since: usize,
}

pub struct Training {
    pub method: Method,
    pub encoder: Arc<Encoder>,
    pub learner: Box<dyn Learner>,
    pub decision: Decision,
    pub data: Scored,
    pub stage_table: Option<StageTable>,
    /// Where each row of `data` is in the data set.
    rows: Vec<usize>,
    /// The next batch of rows is to be told.
    pub records_step: bool,
    pub last_step: Option<StepRecord>,
    /// Their shares add up to 1.
    phases: Vec<Phase>,
    /// The position of the phase that `cursor` is in.
    current: usize,
    cursor: Cursor,
    stages: Stages,
    random: Generator,
    early_stop: Option<EarlyStop>,
    pub rows_seen: u64,
    /// The passes so far over the labelled rows, and those of the phases that are over.
    pub passes: usize,
    earlier_passes: usize,
    /// Grows whenever the learner may have changed.
    pub slices: u64,
    pub seconds: f64,
}

impl Training {
    pub fn start(job: Job, method: &Method, rows: &[usize]) -> Result<Self, Halt> {
        let held_back = method.patience().map(|_| job.hold_back(rows)).transpose()?;
        let mut rows = held_back
            .as_ref()
            .map_or(rows, |split| &split.train)
            .to_vec();
        let encoder = Arc::new(job.fit_encoder(&rows));
        // Rows are encoded in the order of their first epoch, which then reads memory straight through.
        let mut random = random::stream(job.seed, "order");
        rows.shuffle(&mut random);
        let data = job.encode(&encoder, &rows);
        let class_weights =
            (job.model.balances_classes).then(|| decide::balanced_weights(&data.truth));
        let early_stop = method
            .patience()
            .zip(held_back)
            .map(|(patience, split)| EarlyStop {
                validation: job.encode(&encoder, &split.test),
                class_weights: class_weights.clone(),
                patience,
                best: None,
                epochs_since: 0,
            });
        let problem = Problem::of(&data.samples);
        let stages = job.experiment.stages.unwrap_or(Stages::ONE);
        // A schedule of rates must know of the rehearsed rows, one for each row after the first stage.
        let rehearsed = match method.replay() {
            0 => 0,
            _ => rows.len() - stages.first(&job.experiment.data.targets, &rows).len(),
        };
        let mut phases = method.schedule(&problem, rows.len() + rehearsed);
        let whole: f64 = phases.iter().map(|phase| phase.share).sum();
        phases.iter_mut().for_each(|phase| phase.share /= whole);
        // Axes and the walls along them are a kind of scaling.
        for phase in phases
            .iter_mut()
            .filter(|phase| phase.kind == PhaseKind::Axes)
        {
            phase.first_stage_only = job.model.encoding.scale_on == ScaleOn::FirstStage;
        }
        let cursor = Cursor::new(phases[0], &data.samples, stages, method.replay());

        let began = Instant::now();
        let mut learner = (method.build(&problem, rows.len() + rehearsed, job.seed))
            .map_err(|error| Halt::Failed(error.message))?;
        if let Some(weights) = &class_weights {
            learner.weigh_classes(weights);
        }
        learner.begin_phase(0);
        Ok(Self {
            seconds: began.elapsed().as_secs_f64(),
            method: method.clone(),
            encoder,
            learner,
            data,
            rows,
            records_step: false,
            last_step: None,
            phases,
            current: 0,
            cursor,
            stages,
            stage_table: None,
            decision: Decision {
                positive: job.experiment.scoring.positive,
                ..Decision::default()
            },
            random,
            early_stop,
            rows_seen: 0,
            passes: 0,
            earlier_passes: 0,
            slices: 0,
        })
    }

    pub fn phase(&self) -> PhaseKind {
        self.cursor.phase.kind
    }

    /// The position of the phase that learns the labels, if it takes them a stage at a time.
    pub fn staged_phase(&self) -> Option<usize> {
        let has_rows = |phase: &Phase| matches!(phase.feed, Feed::Rows { .. });
        let last = self.phases.iter().rposition(has_rows)?;
        matches!(self.phases[last].feed, Feed::Rows { batch: Some(_), .. }).then_some(last)
    }

    /// The share of training that lies before the current phase.
    fn phase_start(&self) -> f64 {
        self.phases[..self.current]
            .iter()
            .map(|phase| phase.share)
            .sum()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let Cursor {
            phase,
            done,
            planned,
            ..
        } = self.cursor;
        self.phase_start() + phase.share * done as f64 / planned.max(1) as f64
    }

    /// About how many rows all phases together learn from.
    pub fn rows_planned(&self) -> usize {
        let rows = self.data.samples.rows();
        let planned = |phase: &Phase| match phase.feed {
            Feed::Rows { epochs, most, .. } => epochs * rows.min(most.unwrap_or(rows)),
            Feed::Steps(_) => 0,
        };
        self.phases.iter().map(planned).sum()
    }

    /// How many of the current phase's rows or steps lie before the share `goal` of training.
    fn due(&self, goal: f64) -> u64 {
        let (Cursor { phase, planned, .. }, past_start) = (&self.cursor, goal - self.phase_start());
        match past_start + ROUNDING >= phase.share {
            true => *planned,
            false => (past_start / phase.share * *planned as f64 + 1e-6) as u64,
        }
    }

    /// The share of training at which one more row or step is due.
    pub fn next_batch_goal(&self) -> f64 {
        let Cursor {
            phase,
            done,
            planned,
            ..
        } = self.cursor;
        match self.is_over() {
            true => 1.0,
            // Short of 1, which would end the fit before its last batch was shown.
            false => (self.phase_start() + phase.share * (done + 1) as f64 / planned.max(1) as f64)
                .min(1.0 - ROUNDING / 2.0),
        }
    }

    /// Trains up to the share `goal`, or to an early end, and returns false if `stop` came first.
    pub fn advance(&mut self, goal: f64, stop: Stop) -> Result<bool, Halt> {
        let slices_before = self.slices;
        loop {
            if let Some(table) = self.stage_table.as_mut().filter(|table| table.is_busy()) {
                table.slice(&self.data.samples);
                if stop() {
                    return Ok(false);
                }
            } else if self.cursor.is_over() {
                let Some(&next) = self.phases.get(self.current + 1) else {
                    return Ok(true);
                };
                (self.current, self.earlier_passes) = (self.current + 1, self.passes);
                self.cursor =
                    Cursor::new(next, &self.data.samples, self.stages, self.method.replay());
                self.learner.begin_phase(self.current);
            } else if self.cursor.done >= self.due(goal) {
                return Ok(true);
            } else if self.slices > slices_before && stop() {
                return Ok(false);
            } else {
                self.slice(self.due(goal))?;
            }
        }
    }

    fn slice(&mut self, goal: u64) -> Result<(), Halt> {
        let is_rows = matches!(self.cursor.phase.feed, Feed::Rows { .. });
        let before = (self.records_step && is_rows).then(|| step::weights(&*self.learner));
        let (began, done_before) = (Instant::now(), self.cursor.done);
        let health = (self.cursor).slice(
            &mut *self.learner,
            &self.data.samples,
            goal,
            &mut self.random,
        );
        self.seconds += began.elapsed().as_secs_f64();
        self.slices += 1;
        if let Some(before) = before {
            let batch = self
                .cursor
                .last_rows((self.cursor.done - done_before) as usize);
            let explanation = (self.learner).explain(&self.data.samples, batch, &self.encoder);
            let rows = batch.iter().map(|&row| self.rows[row]).collect();
            self.last_step = Some(StepRecord::new(&before, &*self.learner, explanation, rows));
        }
        if is_rows {
            self.rows_seen += self.cursor.done - done_before;
        }
        match health {
            Some(Health::Diverged(symptom)) => return Err(self.diverged(symptom)),
            Some(health) => {
                let reads_labels = is_rows && self.cursor.phase.reads == Reads::LabelledRows;
                let ends_early =
                    (reads_labels && self.is_out_of_patience()) || health == Health::Converged;
                let stage = self.cursor.stage();
                self.cursor.end_round(ends_early);
                if let Some((ended, next)) = stage.zip(self.cursor.stage())
                    && ended != next
                {
                    self.end_stage(ended);
                }
                if reads_labels {
                    self.passes = self.earlier_passes + self.cursor.passes;
                }
            }
            None => {}
        }
        Ok(())
    }

    fn end_stage(&mut self, stage: usize) {
        let is_tested = self.staged_phase() == Some(self.current);
        if let Some(table) = self.stage_table.as_mut().filter(|_| is_tested) {
            let place = (&self.phases[..], self.current);
            table.begin_test(stage, &mut *self.learner, &self.data.samples, place);
        }
    }

    fn is_out_of_patience(&mut self) -> bool {
        let Some(mut early) = self.early_stop.take() else {
            return false;
        };
        let answers = self.predict(&early.validation, &|| false);
        let loss = answers.map_or(f64::NAN, |own| {
            loss(
                &own,
                &early.validation.truth,
                early.class_weights.as_deref(),
            )
        });
        if early.best.as_ref().is_none_or(|(best, _)| loss < *best) {
            (early.best, early.epochs_since) = (Some((loss, self.learner.snapshot())), 0);
        } else {
            early.epochs_since += 1;
        }
        let early = self.early_stop.insert(early);
        early.epochs_since >= early.patience
    }

    fn diverged(&self, symptom: Message) -> Halt {
        let begun = self.rows_seen.div_ceil(self.data.samples.rows() as u64) as usize;
        let epoch = (self.cursor.epoch + 1).min(begun).max(1);
        let remedy = match self.method.has_learning_rate() {
            true => message!("try-smaller-rate"),
            false => message!("try-scaling"),
        };
        Halt::Diverged(message!("diverged-in-epoch", epoch, symptom, remedy))
    }

    /// Restores the best weights. Call it once, when training is over.
    pub fn conclude(&mut self) {
        if let Some((_, best)) = self.early_stop.take().and_then(|early| early.best) {
            self.learner = best;
        }
    }

    pub fn complete(mut self, stop: Stop) -> Result<Self, Halt> {
        if !self.advance(1.0, stop)? {
            return Err(Halt::Cancelled);
        }
        self.conclude();
        Ok(self)
    }

    pub fn is_over(&self) -> bool {
        self.cursor.is_over() && self.current + 1 == self.phases.len()
    }

    pub fn predict(&self, rows: &Scored, stop: Stop) -> Result<Predictions, Halt> {
        self.answer(rows.samples.x.view(), stop)
    }

    pub fn answer(&self, x: ArrayView2<f32>, stop: Stop) -> Result<Predictions, Halt> {
        self.answer_by(&*self.learner, x, stop)
    }

    /// With the outputs of `learner`, which stands in for the model's own.
    pub fn answer_by(
        &self,
        learner: &dyn Learner,
        x: ArrayView2<f32>,
        stop: Stop,
    ) -> Result<Predictions, Halt> {
        let mut predictions =
            predict_rows(learner, &self.encoder, x, stop).ok_or(Halt::Cancelled)?;
        self.decision.apply(&mut predictions);
        match predictions.outputs.iter().all(|output| output.is_finite()) {
            true => Ok(predictions),
            false => Err(self.diverged(message!("outputs-not-numbers"))),
        }
    }

    pub fn snapshot(&self) -> Trained {
        Trained {
            method: self.method.clone(),
            encoder: self.encoder.clone(),
            learner: self.learner.snapshot(),
            decision: self.decision.clone(),
            history: Vec::new(),
        }
    }
}
