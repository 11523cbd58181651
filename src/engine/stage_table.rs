//! Testing a model at the end of each stage of a stream, without touching what it learns.

use std::collections::VecDeque;

use ndarray::s;

use super::job::Scored;
use crate::data::{Samples, Stages, Targets};
use crate::model::{Feed, Health, Learner, Phase, rows_at_once};
use crate::score::Predictions;

/// The table grows with the square of this, and its time in proportion.
pub const MAX_STAGES: usize = 100;

/// The accuracy on each stage's classes; `None` for a stage with no test rows.
pub type StageScores = Vec<Option<f32>>;

pub struct StageTable {
    stages: Stages,
    test: Scored,
    /// After each stage that has been tested.
    pub scores: Vec<(usize, StageScores)>,
    running: Option<StageTest>,
}

/// It goes a slice at a time, as training does, so that it can be paused and cancelled.
struct StageTest {
    stage: usize,
    learner: Box<dyn Learner>,
    /// The training rows so far, and each phase and step that the learner has still to take.
    known: Vec<usize>,
    steps: VecDeque<(usize, usize)>,
    answers: Predictions,
}

/// The experiment's stages, unless they are too many for a table.
pub fn tabled(experiment: &crate::config::Experiment) -> Option<Stages> {
    (experiment.stages)
        .filter(|stages| (2..=MAX_STAGES).contains(&stages.count(&experiment.data.targets)))
}

pub fn score(stages: Stages, answers: &Predictions, truth: &Targets) -> StageScores {
    let mut counts = vec![[0usize; 2]; stages.count(truth)];
    for row in 0..truth.len() {
        let [right, all] = &mut counts[stages.of(truth, row)];
        *right += usize::from(answers.class(row) == Some(truth.class(row)));
        *all += 1;
    }
    (counts
        .into_iter()
        .map(|[right, all]| (all > 0).then(|| right as f32 / all as f32)))
    .collect()
}

impl StageTable {
    pub fn new(stages: Stages, test: Scored) -> Self {
        Self {
            stages,
            test,
            scores: Vec::new(),
            running: None,
        }
    }

    /// `learner` has just ended `stage` in the phase at position `current`.
    pub fn begin_test(
        &mut self,
        stage: usize,
        learner: &mut dyn Learner,
        data: &Samples,
        (phases, current): (&[Phase], usize),
    ) {
        let steps_of = |phase: usize| match phases[phase].feed {
            Feed::Steps(steps) => (0..steps).map(move |step| (phase, step)).collect(),
            Feed::Rows { .. } => Vec::new(),
        };
        let (learner, steps) = match learner.fork() {
            Some(fork) => (
                fork,
                (current + 1..phases.len()).flat_map(steps_of).collect(),
            ),
            None => {
                learner.preview(data);
                (learner.snapshot(), VecDeque::new())
            }
        };
        self.running = Some(StageTest {
            stage,
            learner,
            known: (self.stages).up_to(stage, &data.y, &Vec::from_iter(0..data.rows())),
            steps,
            answers: Predictions::empty(data.y.outputs()),
        });
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn slice(&mut self, data: &Samples) {
        let Some(running) = &mut self.running else {
            return;
        };
        if let Some((phase, step)) = running.steps.pop_front() {
            if step == 0 {
                running.learner.begin_phase(phase);
            }
            if running.learner.step(step, data, &running.known) != Health::Learning {
                running.steps.retain(|&(later, _)| later != phase);
            }
            return;
        }
        let (x, done) = (&self.test.samples.x, running.answers.rows());
        let end = x.nrows().min(done + rows_at_once(x.ncols()));
        running
            .answers
            .extend(running.learner.predict(x.slice(s![done..end, ..])));
        if end == x.nrows() {
            (self.scores).push((
                running.stage,
                score(self.stages, &running.answers, &self.test.truth),
            ));
            self.running = None;
        }
    }
}
