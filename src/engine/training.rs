//! The loop around one learner: its phases, early stopping and the clock.

use std::sync::Arc;
use std::time::Instant;

use ndarray::ArrayView2;
use rand::seq::SliceRandom;

use super::cursor::Cursor;
use super::decide;
use super::early_stop::EarlyStop;
use super::job::{Halt, Job, Scored, Stop};
use super::stage_table::StageTable;
use super::step::{self, StepRecord};
use super::stream::Stream;
use crate::data::{Encoder, Samples, ScaleOn, Stages};
use crate::model::{
    Decision, Feed, Health, Learner, Method, Phase, PhaseKind, Problem, Reads, Trained,
    predict_rows,
};
use crate::random::{self, Generator};
use crate::score::Predictions;
use crate::words::{Message, message};

/// Shares of training that differ by less than this are the same.
const ROUNDING: f64 = 1e-9;

/// A stream keeps this many of its rows encoded, for the measurements that need training rows.
const STREAM_SAMPLE: usize = 256;

pub struct Training {
    pub method: Method,
    pub encoder: Arc<Encoder>,
    pub learner: Box<dyn Learner>,
    pub decision: Decision,
    pub data: Scored,
    /// Those rows, and then the ones without labels, if a phase has use for them.
    all: Option<Samples>,
    pub stream: Option<Stream>,
    pub stage_table: Option<StageTable>,
    /// Where each of those rows is in the data set, as far as it is there.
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

/// The method's phases, with shares that add up to 1.
fn phases(job: Job, method: &Method, problem: &Problem, rows: usize) -> Vec<Phase> {
    let mut phases = method.schedule(problem, rows);
    let whole: f64 = phases.iter().map(|phase| phase.share).sum();
    for phase in &mut phases {
        phase.share /= whole;
        // Axes and the walls along them are a kind of scaling.
        if phase.kind == PhaseKind::Axes {
            phase.first_stage_only = job.model.encoding.scale_on == ScaleOn::FirstStage;
        }
    }
    phases
}

/// The rows that a phase reads.
fn rows_of<'a>(phase: Phase, labelled: &'a Scored, all: &'a Option<Samples>) -> &'a Samples {
    (all.as_ref().filter(|_| phase.reads == Reads::AllRows)).unwrap_or(&labelled.samples)
}

impl Training {
    /// `rows` are those whose labels it may read.
    pub fn start(job: Job, method: &Method, rows: &[usize]) -> Result<Self, Halt> {
        if job.model.problem.is_stream {
            return Self::of_stream(job, method, rows);
        }
        let held_back = method.patience().map(|_| job.hold_back(rows)).transpose()?;
        let mut rows = held_back
            .as_ref()
            .map_or(rows, |split| &split.train)
            .to_vec();
        let mut hidden = job.hidden_rows();
        let encoder = Arc::new(job.fit_encoder([&rows, &hidden]));
        // Rows are encoded in the order of their first epoch, which then reads memory straight through.
        let mut random = random::stream(job.seed, "order");
        rows.shuffle(&mut random);
        hidden.shuffle(&mut random::stream(job.seed, "hidden order"));
        let data = job.encode(&encoder, &rows);
        let all = (job.model.problem.unlabelled_rows > 0 && job.model.reads_unlabelled_rows())
            .then(|| {
                data.samples
                    .followed_by(job.unlabelled_inputs(&encoder, &hidden))
            });
        let class_weights =
            (job.model.balances_classes).then(|| decide::balanced_weights(&data.truth));
        let early_stop = (method.patience().zip(held_back)).map(|(patience, split)| {
            EarlyStop::new(
                job.encode(&encoder, &split.test),
                class_weights.clone(),
                patience,
            )
        });
        let problem = Problem {
            unlabelled_rows: all.as_ref().map_or(0, |all| all.rows() - rows.len()),
            ..Problem::of(&data.samples)
        };
        let stages = job.experiment.stages.unwrap_or(Stages::ONE);
        // A schedule of rates must know of the rehearsed rows, one for each row after the first stage.
        let rehearsed = match method.replay() {
            0 => 0,
            _ => rows.len() - stages.first(&job.experiment.data.targets, &rows).len(),
        };
        let phases = phases(job, method, &problem, rows.len() + rehearsed);
        let cursor = Cursor::new(
            phases[0],
            rows_of(phases[0], &data, &all),
            stages,
            method.replay(),
        );

        let began = Instant::now();
        let mut learner = (method.build(&problem, rows.len() + rehearsed, job.seed))
            .map_err(|error| Halt::Failed(error.message))?;
        if let Some(weights) = &class_weights {
            learner.weigh_classes(weights);
        }
        if job.experiment.scoring.layers {
            learner.measure_angles();
        }
        learner.begin_phase(0);
        Ok(Self {
            seconds: began.elapsed().as_secs_f64(),
            all,
            rows: [rows, hidden].concat(),
            phases,
            stages,
            random,
            early_stop,
            ..Self::new(job, method, (encoder, data), learner, cursor)
        })
    }

    fn of_stream(job: Job, method: &Method, rows: &[usize]) -> Result<Self, Halt> {
        let (stream, learner) =
            Stream::start(job, method, job.fit_encoder([rows, &[]]), rows.to_vec())?;
        let (encoder, sample) = (
            Arc::new(stream.scaler.encoder()),
            random::spread(rows.len(), STREAM_SAMPLE),
        );
        let sample = Vec::from_iter(sample.map(|i| rows[i]));
        let data = job.encode(&encoder, &sample);
        Ok(Self {
            stream: Some(stream),
            rows: sample,
            ..Self::new(
                job,
                method,
                (encoder, data),
                learner,
                Cursor::counting(rows.len()),
            )
        })
    }

    fn new(
        job: Job,
        method: &Method,
        (encoder, data): (Arc<Encoder>, Scored),
        learner: Box<dyn Learner>,
        cursor: Cursor,
    ) -> Self {
        Self {
            seconds: 0.0,
            method: method.clone(),
            encoder,
            learner,
            data,
            all: None,
            stream: None,
            rows: Vec::new(),
            records_step: false,
            last_step: None,
            phases: vec![cursor.phase],
            current: 0,
            cursor,
            stages: Stages::ONE,
            stage_table: None,
            decision: Decision {
                positive: job.experiment.scoring.positive,
                ..Decision::default()
            },
            random: random::stream(job.seed, "order"),
            early_stop: None,
            rows_seen: 0,
            passes: 0,
            earlier_passes: 0,
            slices: 0,
        }
    }

    /// Brings a stream's sample of rows up to its scaling.
    pub fn encode_again(&mut self, job: Job) {
        if self.stream.is_some() {
            self.data = job.encode(&self.encoder, &self.rows);
        }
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
                self.cursor = Cursor::new(
                    next,
                    rows_of(next, &self.data, &self.all),
                    self.stages,
                    self.method.replay(),
                );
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
        if self.stream.is_some() {
            return self.slice_of_stream(goal);
        }
        let samples = rows_of(self.cursor.phase, &self.data, &self.all);
        let is_rows = matches!(self.cursor.phase.feed, Feed::Rows { .. });
        let before = (self.records_step && is_rows).then(|| step::weights(&*self.learner));
        let (began, done_before) = (Instant::now(), self.cursor.done);
        let health = (self.cursor).slice(&mut *self.learner, samples, goal, &mut self.random);
        self.seconds += began.elapsed().as_secs_f64();
        self.slices += 1;
        if let Some(before) = before {
            let batch = self
                .cursor
                .last_rows((self.cursor.done - done_before) as usize);
            let explanation = (self.learner).explain(samples, batch, &self.encoder);
            let rows = batch
                .iter()
                .filter_map(|&row| self.rows.get(row).copied())
                .collect();
            self.last_step = Some(StepRecord::new(&before, &*self.learner, explanation, rows));
        }
        if is_rows {
            self.rows_seen += self.cursor.done - done_before;
        }
        match health {
            Some(Health::Diverged(symptom)) => return Err(self.diverged(symptom)),
            Some(Health::Failed(cause)) => return Err(Halt::Failed(cause)),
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
        let answers =
            (self.early_stop.as_ref()).map(|early| self.predict(&early.validation, &|| false).ok());
        (self.early_stop.as_mut().zip(answers))
            .is_some_and(|(early, answers)| early.is_due(&*self.learner, answers))
    }

    fn slice_of_stream(&mut self, goal: u64) -> Result<(), Halt> {
        let (began, before) = (
            Instant::now(),
            self.records_step.then(|| step::weights(&*self.learner)),
        );
        let stream = self.stream.as_mut().expect("the caller has checked");
        let is_sound = stream.slice(&mut self.learner, &self.method, goal as usize)?;
        self.seconds += began.elapsed().as_secs_f64();
        (self.encoder, self.rows_seen) = (
            Arc::new(stream.scaler.encoder()),
            stream.answers.rows() as u64,
        );
        (self.cursor.done, self.slices, self.passes) = (self.rows_seen, self.slices + 1, 1);
        if let Some((before, row)) = before.zip(stream.last_row.as_ref()) {
            let (explanation, rows) = (
                self.learner.explain(row, &[0], &self.encoder),
                vec![stream.rows[stream.answers.rows() - 1]],
            );
            self.last_step = Some(StepRecord::new(&before, &*self.learner, explanation, rows));
        }
        if self.cursor.done == self.cursor.planned {
            self.cursor.end_round(true);
        }
        if is_sound {
            Ok(())
        } else {
            Err(self.diverged(message!("outputs-not-numbers")))
        }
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
