//! One model on one split, from its rows to its record.

use super::disturbance::Trial;
use super::job::{Halt, Job, Scored, Stop};
use super::stage_table::{self, MAX_STAGES, StageScores, StageTable};
use super::training::Training;
use super::watch::{CurveSamples, History};
use super::{FitId, FitRecord, Generation, Tested, decide, search};
use crate::config::Experiment;
use crate::data::split::{self, Split};
use crate::data::{Stages, Targets, profile::Moments};
use crate::model::{PhaseKind, Trained};
use crate::random;
use crate::score::{Predictions, accuracy_or_r2, scores};

/// A curve has a point at the start and after each of this many equal shares of training.
pub const POINTS: usize = 50;

pub struct Fit<'a> {
    job: Job<'a>,
    test_rows: Vec<usize>,
    /// The rows that it learns from, and those held back for calibration and the threshold.
    own_rows: Split,
    training: Training,
    curve_samples: Option<CurveSamples>,
    history: Option<History>,
    /// How many of the curve's points have been passed.
    points: usize,
    /// Costly curves get fewer points.
    pub is_hurried: bool,
    pub record: FitRecord,
}

impl<'a> Fit<'a> {
    pub fn start(
        experiment: &'a Experiment,
        id: FitId,
        stop: Stop,
        report: &dyn Fn(&Generation),
    ) -> Result<Self, Halt> {
        Self::on_split(
            Job::new(experiment, id),
            id,
            experiment.split(id.split),
            stop,
            report,
        )
    }

    pub fn on_split(
        job: Job<'a>,
        id: FitId,
        mut rows: Split,
        stop: Stop,
        report: &dyn Fn(&Generation),
    ) -> Result<Self, Halt> {
        if let Some(size) = job.model.train_rows.filter(|&size| size < rows.train.len()) {
            rows.train = split::take_stratified(
                &job.experiment.data.targets,
                &rows.train,
                size,
                &mut random::stream(job.seed, "size"),
            )
            .test;
        }
        let mut record = FitRecord::new(id);
        record.train_rows = rows.train.len();
        let own_rows = decide::hold_back(job, rows.train)?;
        let choice = search::choose(job, &own_rows.train, stop, report)?;
        let mut training = Training::start(job, &choice.method, &own_rows.train)?;
        training.seconds += choice.seconds;
        (record.chosen, record.generations) = (choice.label, choice.generations);
        Ok(Self {
            job,
            test_rows: rows.test,
            own_rows,
            training,
            curve_samples: None,
            history: None,
            points: 0,
            is_hurried: false,
            record,
        })
    }

    pub fn keep_curve(&mut self) {
        self.curve_samples = Some(CurveSamples::new(self.job, &self.training, &self.test_rows));
    }

    fn tabled_stages(&self) -> Option<Stages> {
        let count = |stages: &Stages| stages.count(&self.job.experiment.data.targets);
        (self.job.experiment.stages).filter(|stages| (2..=MAX_STAGES).contains(&count(stages)))
    }

    pub fn keep_stage_table(&mut self) {
        let stages = self
            .tabled_stages()
            .filter(|_| self.training.staged_phase().is_some());
        let test = || self.job.encode(&self.training.encoder, &self.test_rows);
        self.training.stage_table = stages.map(|stages| StageTable::new(stages, test()));
    }

    pub fn keep_history(&mut self) {
        self.history
            .get_or_insert_with(|| History::new(&self.training));
    }

    /// From 0 to 1. A fit that ended early is as far as its curve has been drawn.
    pub fn progress(&self) -> f64 {
        let drawn = self.points.saturating_sub(1) as f64 / POINTS as f64;
        drawn.max(self.training.progress())
    }

    pub fn phase(&self) -> PhaseKind {
        self.training.phase()
    }

    /// Learns up to the share `goal` of training, and returns false if `stop` came first.
    pub fn advance(&mut self, goal: f64, stop: Stop) -> Result<bool, Halt> {
        while (self.curve_samples.is_some() || self.history.is_some())
            && self.points as f64 <= goal * POINTS as f64 + 1e-9
        {
            if !self
                .training
                .advance(self.points as f64 / POINTS as f64, stop)?
            {
                return Ok(false);
            }
            // The last point waits for the concluded model.
            if self.points < POINTS {
                self.observe(false);
            }
            self.points += 1;
            if self.points <= POINTS && self.points > 1 && stop() {
                return Ok(false);
            }
        }
        self.training.advance(goal, stop)
    }

    fn observe(&mut self, is_final: bool) {
        if let Some(history) = &mut self.history {
            history.record(&self.training);
        }
        let Some(samples) = &mut self.curve_samples else {
            return;
        };
        if self.is_hurried && !is_final && samples.skips(self.points) {
            return;
        }
        let point = samples.measure(&mut self.training, self.record.curve.last(), is_final);
        // Whether a fit diverged is decided without curves, so it ends alike with or without them.
        match point {
            Some(point) => self.record.curve.push(point),
            None => self.curve_samples = None,
        }
    }

    /// Call it once, when training is over.
    pub fn conclude(&mut self, stop: Stop) -> Result<(), Halt> {
        self.training.conclude();
        self.record.passes = Some(self.training.passes);
        self.observe(true);
        decide::settle(self.job, &mut self.training, &self.own_rows.test, stop)?;
        self.record.threshold = self.training.decision.threshold;
        Ok(())
    }

    /// Everything that the experiment asks to know of the concluded model.
    pub fn score(&mut self, stop: Stop) -> Result<(), Halt> {
        let (data, scoring) = (&self.training.data, &self.job.experiment.scoring);
        self.record.train = scores(
            &self.training.predict(data, stop)?,
            &data.truth,
            scoring.positive,
        );
        let (test, answers) = self.score_test_rows(stop)?;
        if let Some(stages) = self.tabled_stages() {
            self.record.stages = self.earlier_stages(stages, &test, stop)?;
            // Earlier stages had no calibration or threshold, which must not pass for forgetting.
            let decision = std::mem::take(&mut self.training.decision);
            let plain = (decision.changes_answers()).then(|| self.training.predict(&test, stop));
            self.training.decision = decision;
            let last = plain.transpose()?;
            (self.record.stages).push(stage_table::score(
                stages,
                last.as_ref().unwrap_or(&answers),
                &test.truth,
            ));
        }
        let trial = Trial {
            job: self.job,
            training: &self.training,
            test: &test,
            stop,
        };
        self.record.noise = trial.under_noise()?;
        if scoring.importance {
            self.record.importance = trial.importances(&answers)?;
        }
        Ok(())
    }

    /// The scores after each stage but the last. A stage with no training rows changes nothing, and a
    /// method that takes all rows at once is trained afresh on those so far.
    fn earlier_stages(
        &self,
        stages: Stages,
        test: &Scored,
        stop: Stop,
    ) -> Result<Vec<StageScores>, Halt> {
        let (job, count) = (self.job, stages.count(&test.truth));
        let mut table: Vec<StageScores> = Vec::new();
        for stage in 0..count - 1 {
            let known = stages.up_to(stage, &job.experiment.data.targets, &self.own_rows.train);
            let scores = match &self.training.stage_table {
                _ if known.is_empty() => None,
                Some(own) => own
                    .scores
                    .iter()
                    .find(|(own, _)| *own == stage)
                    .map(|(_, scores)| scores.clone()),
                None => {
                    let anew =
                        Training::start(job, &self.training.method, &known)?.complete(stop)?;
                    let answers =
                        anew.predict(&job.encode(&anew.encoder, &self.test_rows), stop)?;
                    Some(stage_table::score(stages, &answers, &test.truth))
                }
            };
            table.push(
                scores
                    .or(table.last().cloned())
                    .unwrap_or(vec![None; count]),
            );
        }
        Ok(table)
    }

    pub fn score_test_rows(&mut self, stop: Stop) -> Result<(Scored, Predictions), Halt> {
        let (training, record) = (&self.training, &mut self.record);
        let test = self.job.encode(&training.encoder, &self.test_rows);
        let predictions = training.predict(&test, stop)?;
        record.test = scores(&predictions, &test.truth, training.decision.positive);
        record.baseline = baseline(&training.data.truth, &test.truth);
        record.parameters = training.learner.cost().parameters;
        let numbers = &self.job.experiment.data.row_numbers;
        let rows = self.test_rows.iter().map(|&row| numbers[row] as u32);
        record.tested = Tested::new(rows.collect(), &test.truth, &predictions);
        if let Some(groups) = &self.job.experiment.grouping.groups {
            record.tested.groups = self
                .test_rows
                .iter()
                .map(|&row| groups.of_row[row])
                .collect();
        }
        Ok((test, predictions))
    }

    /// The memory of the model alone, as it stands.
    pub fn model_bytes(&self) -> usize {
        self.training.learner.cost().bytes
    }

    pub fn seconds(&self) -> f64 {
        self.training.seconds
    }

    /// Grows whenever the model may have changed.
    pub fn revision(&self) -> u64 {
        self.training.slices
    }

    /// The goal that lies one batch ahead. With `is_recorded`, that batch leaves its story.
    pub fn aim_at_next_batch(&mut self, is_recorded: bool) -> f64 {
        self.training.records_step = is_recorded;
        self.training.next_batch_goal()
    }

    pub fn take_step(&mut self) -> Option<super::StepRecord> {
        self.training.records_step = false;
        self.training.last_step.take()
    }

    /// With a history that ends now, and not at the curve's last point.
    pub fn measured_snapshot(&self) -> Trained {
        let mut history = self.history.clone();
        history
            .iter_mut()
            .for_each(|history| history.catch_up(&self.training));
        Trained {
            history: history.map(|history| history.layers).unwrap_or_default(),
            ..self.training.snapshot()
        }
    }

    pub fn snapshot(&self) -> Trained {
        Trained {
            history: self
                .history
                .as_ref()
                .map(|history| history.layers.clone())
                .unwrap_or_default(),
            ..self.training.snapshot()
        }
    }
}

fn baseline(train: &Targets, test: &Targets) -> f64 {
    let (answer, rows) = match (train, test) {
        (Targets::Values(known), Targets::Values(values)) => (
            vec![Moments::of(known.iter().copied()).mean() as f32],
            values.len(),
        ),
        _ => (
            train
                .class_sizes(0..train.len())
                .into_iter()
                .map(|size| size as f32)
                .collect(),
            test.len(),
        ),
    };
    accuracy_or_r2(
        &Predictions::covered(ndarray::Array2::from_shape_fn(
            (rows, answer.len()),
            |(_, output)| answer[output],
        )),
        test,
    )
}
