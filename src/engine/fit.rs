//! One model on one split, from its rows to its record.

use super::job::{Halt, Job, Scored, Stop};
use super::measure::Trial;
use super::stage_table::{self, StageTable};
use super::training::Training;
use super::watch::{CurveSamples, History};
use super::{FitId, FitRecord, Generation, Tested, decide, search, stream};
use crate::data::split::{Scheme, Split};
use crate::data::{Targets, profile::Moments};
use crate::model::{PhaseKind, Trained};
use crate::score::{Metric, Predictions, accuracy_or_r2, loss, scores};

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
        job: Job<'a>,
        id: FitId,
        stop: Stop,
        report: &dyn Fn(&Generation),
    ) -> Result<Self, Halt> {
        let mut rows = job.rows();
        [rows.train, _] = job.by_size(rows.train);
        let mut record = FitRecord::new(id);
        record.train_rows = rows.train.len();
        let own_rows = decide::hold_back(job, rows.train)?;
        let choice = search::choose(job, &own_rows.train, stop, report)?;
        let mut training = Training::start(job, &choice.method, &own_rows.train)?;
        training.seconds += choice.seconds;
        if choice.label.is_some() {
            record.formulas = choice.method.formula_lines();
        }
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

    /// Whether it is trained here, and so has a model and curves.
    pub fn is_trained(&self) -> bool {
        self.job.model.outside.is_none()
    }

    pub fn keep_curve(&mut self) {
        self.curve_samples = self
            .is_trained()
            .then(|| CurveSamples::new(self.job, &self.training, &self.test_rows));
    }

    pub fn keep_stage_table(&mut self) {
        let stages = stage_table::tabled(self.job.experiment)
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
        self.training.encode_again(self.job);
        self.record.passes = Some(self.training.passes);
        self.observe(true);
        decide::settle(self.job, &mut self.training, &self.own_rows.test, stop)?;
        self.record.threshold = self.training.decision.threshold;
        Ok(())
    }

    /// Everything that the experiment asks to know of the concluded model.
    pub fn score(&mut self, stop: Stop) -> Result<(), Halt> {
        let tested = self.score_test_rows(stop)?;
        let Some((test, answers)) = &tested else {
            return Ok(());
        };
        if self.training.stream.is_none() {
            let (data, positive) = (&self.training.data, self.job.experiment.scoring.positive);
            self.record.train = scores(&self.training.predict(data, stop)?, &data.truth, positive);
        }
        let trial = Trial {
            job: self.job,
            training: &self.training,
            train_rows: &self.own_rows.train,
            test_rows: &self.test_rows,
            test,
            answers,
            stop,
        };
        trial.measure(&mut self.record)
    }

    /// Returns the rows and their answers, if it is the finished model that answers them.
    pub fn score_test_rows(&mut self, stop: Stop) -> Result<Option<(Scored, Predictions)>, Halt> {
        let (experiment, split) = (self.job.experiment, self.record.id.split);
        let truth = || experiment.data.targets.select(&self.test_rows);
        let is_live = experiment.scheme == Scheme::TestThenTrain;
        if let Some(outside) = &self.job.model.outside {
            self.keep_answers(&outside.answers[split], &truth());
            (self.record.test)
                .retain(|metric, _| outside.has_probabilities || !metric.needs_probabilities());
            return Ok(None);
        }
        self.record.parameters = self.training.learner.cost().parameters;
        if let Some(stream) = self.training.stream.as_mut().filter(|_| is_live) {
            let answers = std::mem::replace(&mut stream.answers, Predictions::empty(0));
            self.keep_answers(&answers, &truth());
            return Ok(None);
        }
        let test = self.job.encode(&self.training.encoder, &self.test_rows);
        let answers = self.training.predict(&test, stop)?;
        self.keep_answers(&answers, &test.truth);
        Ok(Some((test, answers)))
    }

    fn keep_answers(&mut self, answers: &Predictions, truth: &Targets) {
        let (experiment, record) = (self.job.experiment, &mut self.record);
        record.test = scores(answers, truth, experiment.scoring.positive);
        // Earlier points are scored on a sample, but a curve must end at the table's score.
        if let Some(last) = record
            .curve
            .last_mut()
            .filter(|_| self.training.stream.is_none())
        {
            let score = record.test.get(&experiment.ranking.on_curves(truth.task()));
            let is_own = score.filter(|_| {
                Metric::usual(truth.task()).suits(&Vec::from_iter(
                    (0..truth.len()).map(|row| truth.value(row)),
                ))
            });
            if let Some(&score) = is_own {
                (last.score[1], last.loss[1]) = (score as f32, loss(answers, truth, None) as f32);
            }
        }
        record.baseline = baseline(&self.training.data.truth, truth);
        let rows = self
            .test_rows
            .iter()
            .map(|&row| experiment.data.row_numbers[row] as u32);
        record.tested = Tested::new(rows.collect(), truth, answers);
        if experiment.scheme == Scheme::TestThenTrain {
            record.tested.groups = stream::blocks(self.test_rows.len());
        } else if let Some(groups) = &experiment.grouping.groups {
            record.tested.groups = self
                .test_rows
                .iter()
                .map(|&row| groups.of_row[row])
                .collect();
        }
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
        (Targets::Distances(_), _) => return 0.0,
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
