//! A place within one phase: which rows or which step comes next.

use std::time::Duration;

use rand::seq::SliceRandom;

use super::replay;
use crate::data::{Samples, Stages};
use crate::model::{Feed, Health, Learner, Phase};
use crate::random::Generator;

/// Slices grow until they take about this long, which bounds the wait for a pause or a cancel.
pub const SLICE: Duration = Duration::from_millis(25);

pub struct Cursor {
    pub phase: Phase,
    /// The rows still to learn, after their stage's number, last stage first. Each gets all its epochs.
    stages: Vec<(usize, Vec<usize>)>,
    pub epoch: usize,
    position: usize,
    batches_per_slice: usize,
    /// Rows or steps.
    pub done: u64,
    pub planned: u64,
    /// The most epochs that a stage has had.
    pub passes: usize,
}

impl Cursor {
    /// The rows of `data` are in random order already.
    pub fn new(phase: Phase, data: &Samples, arrival: Stages, replay: usize) -> Self {
        let (is_staged, most) = match phase.feed {
            Feed::Rows { batch, most, .. } => (batch.is_some(), most),
            Feed::Steps(_) => (false, None),
        };
        let mut seen = Vec::from_iter(0..data.rows());
        if phase.first_stage_only {
            seen = arrival.first(&data.y, &seen);
        }
        let mut stages = vec![Vec::new(); arrival.count(&data.y)];
        for row in seen.into_iter().take(most.unwrap_or(usize::MAX)) {
            stages[if is_staged {
                arrival.of(&data.y, row)
            } else {
                0
            }]
            .push(row);
        }
        replay::mix_in(&mut stages, &data.y, replay);
        let mut stages = Vec::from_iter(stages.into_iter().enumerate().rev());
        stages.retain(|(_, rows)| !rows.is_empty());
        let planned = match phase.feed {
            Feed::Rows { epochs, .. } => {
                epochs * stages.iter().map(|(_, rows)| rows.len()).sum::<usize>()
            }
            Feed::Steps(steps) => steps,
        };
        stages.retain(|_| planned > 0);
        Self {
            phase,
            stages,
            epoch: 0,
            position: 0,
            batches_per_slice: 1,
            done: 0,
            passes: 0,
            planned: planned as u64,
        }
    }

    /// For a stream, which keeps its own place. This only counts its rows.
    pub fn counting(rows: usize) -> Self {
        Self {
            phase: Phase::epochs(1, Some(1)),
            stages: vec![(0, Vec::new())],
            epoch: 0,
            position: 0,
            batches_per_slice: 1,
            done: 0,
            passes: 0,
            planned: rows as u64,
        }
    }

    pub fn stage(&self) -> Option<usize> {
        self.stages.last().map(|&(stage, _)| stage)
    }

    pub fn is_over(&self) -> bool {
        self.stages.is_empty()
    }

    /// Does one slice of the work toward `goal` rows or steps. At the end of an epoch or a step,
    /// it returns the learner's health, and [`Self::end_round`] is due.
    pub fn slice(
        &mut self,
        learner: &mut dyn Learner,
        data: &Samples,
        goal: u64,
        random: &mut Generator,
    ) -> Option<Health> {
        let (_, rows) = self.stages.last_mut()?;
        let Feed::Rows { batch, .. } = self.phase.feed else {
            self.done += 1;
            return Some(learner.step(self.epoch, data, rows));
        };
        let began = std::time::Instant::now();
        if self.position == 0 && self.epoch > 0 && batch.is_some() {
            rows.shuffle(random);
        }
        let batch = batch.unwrap_or(rows.len());
        let batches =
            ((goal - self.done).div_ceil(batch as u64) as usize).min(self.batches_per_slice);
        let slice = &rows[self.position..rows.len().min(self.position + batches * batch)];
        learner.learn(data, slice);
        if learner.is_midway() {
            return None;
        }
        self.position += slice.len();
        self.done += slice.len() as u64;
        let took = began.elapsed();
        if batches == self.batches_per_slice && took < SLICE {
            let growth = if took < SLICE / 16 { 16 } else { 2 };
            self.batches_per_slice = (batches * growth).min(1 << 24);
        }
        (self.position == rows.len()).then(|| learner.end_epoch())
    }

    /// The rows that the last slice learned, until its round is ended.
    pub fn last_rows(&self, count: usize) -> &[usize] {
        (self.stages.last()).map_or(&[], |(_, rows)| &rows[self.position - count..self.position])
    }

    /// Moves past an epoch or a step, and past the stage too if it `ends_early` or was the last.
    pub fn end_round(&mut self, ends_early: bool) {
        let (Feed::Rows { epochs: rounds, .. } | Feed::Steps(rounds)) = self.phase.feed;
        (self.epoch, self.position) = (self.epoch + 1, 0);
        self.passes = self.passes.max(self.epoch);
        if ends_early || self.epoch == rounds {
            self.stages.pop();
            self.epoch = 0;
        }
    }
}
