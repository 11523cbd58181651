//! What one fit takes of memory and of time, worked out before it starts.

use super::job::{Halt, Job};
use super::measure::importance;
use crate::config::{Experiment, ModelPlan};
use crate::error::{Error, Result};
use crate::memory::{self, Claim};
use crate::model::Method;
use crate::words::message;

/// A row's place in the splits and in the order of learning, its target and its answer.
const BYTES_PER_ROW: usize = 64;
/// An input's name and scaling in the encoder, and the statistics that those come from.
const BYTES_PER_INPUT: usize = 256;
/// Scoring that takes fewer multiply-adds is over before a bar could show it.
const BRIEF_SCORING: f64 = 1e9;

#[derive(Debug, Clone, Copy, Default)]
pub struct MemoryNeeds {
    /// The encoded rows, and the model as it trains.
    training: usize,
    /// The most that a model may add, if it stores only the cells that rows reach.
    growth: usize,
    /// Every output for every row of the larger side, and the counts of their confusions.
    pub scoring: usize,
    /// A copy of the model, unless it grows.
    copy: usize,
    /// The rows that scoring answers, and about what share of the fit's time that takes.
    pub scored_rows: usize,
    pub scoring_share: f64,
}

impl MemoryNeeds {
    /// With a search, those of the largest settings that are known beforehand.
    pub fn of(experiment: &Experiment, model: &ModelPlan) -> Self {
        Self::learning_from(experiment.train_rows, experiment, model)
    }

    pub fn learning_from(rows: usize, experiment: &Experiment, model: &ModelPlan) -> Self {
        let each = |method| Self::of_method(rows, experiment, model, method);
        let all = model.methods().into_iter().map(each);
        all.max_by_key(Self::most).unwrap_or_default()
    }

    fn of_method(rows: usize, experiment: &Experiment, model: &ModelPlan, method: &Method) -> Self {
        let test_rows = experiment.data.rows().saturating_sub(rows);
        let train_rows = model.train_rows.map_or(rows, |size| size.min(rows));
        let (outline, outputs) = (
            method.outline(&model.problem, train_rows),
            model.problem.outputs(),
        );
        let scored_rows = train_rows + test_rows;
        let unlabelled = match model.problem.unlabelled_rows > 0 && model.reads_unlabelled_rows() {
            true => 2 * model.problem.unlabelled_rows + train_rows,
            false => 0,
        };
        // A stream encodes a few rows at a time.
        let held = if model.problem.is_stream {
            test_rows
        } else {
            scored_rows + unlabelled
        };
        let encoded = BYTES_PER_ROW * (scored_rows - held.min(scored_rows))
            + held * (size_of::<f32>() * model.problem.inputs + BYTES_PER_ROW)
            + BYTES_PER_INPUT * model.problem.inputs;
        let (fixed, growth) = match outline.grows {
            // A forest's buffers are all there before its first tree.
            true if matches!(method, Method::Forest(_)) => (
                outline.training_bytes.saturating_sub(outline.cost.bytes),
                outline.cost.bytes,
            ),
            true => (0, outline.training_bytes),
            false => (outline.training_bytes, 0),
        };
        let (asked, row_of_outputs) = (&experiment.scoring, size_of::<f32>() * outputs);
        // Those under noise are held all at once, and grow by doubling.
        let answers_held = train_rows.max(test_rows * (1 + 2 * asked.noise.len()));
        let shuffled = usize::from(asked.importance) * test_rows.min(importance::MAX_ROWS);
        // A model that is cut at its first layer is copied twice, and its sums are narrower than its rows.
        let copy = if outline.grows { 0 } else { outline.cost.bytes };
        let shuffled_bytes = shuffled
            * (2 * size_of::<f32>() * model.problem.inputs + 2 * row_of_outputs)
            + copy.saturating_mul(2 * usize::from(asked.importance));
        // A stream's stages are tested on a second model, with test rows of their own.
        let (for_stages, growth) = match experiment.stages {
            Some(_) => (fixed.saturating_add(encoded), growth.saturating_mul(2)),
            None => (0, growth),
        };
        let scored_rows = scored_rows
            + test_rows * asked.noise.len()
            + importance::shuffles(shuffled)
                * shuffled
                * model.encoding.features.len().min(model.problem.inputs);
        let scoring_work = scored_rows as f64 * outline.cost.work_per_row as f64;
        Self {
            training: encoded.saturating_add(fixed).saturating_add(for_stages),
            growth,
            scoring: answers_held * row_of_outputs + shuffled_bytes + 8 * outputs * outputs,
            copy,
            scored_rows,
            scoring_share: match scoring_work < BRIEF_SCORING {
                true => 0.0,
                false => scoring_work / (scoring_work + outline.training_work),
            },
        }
    }

    /// For a fit that ends in a copy of its model.
    pub fn with_copy(self) -> Self {
        Self {
            training: self.training.saturating_add(self.copy),
            ..self
        }
    }

    pub fn least(&self) -> usize {
        self.training.saturating_add(self.scoring)
    }

    pub fn most(&self) -> usize {
        self.least().saturating_add(self.growth)
    }
}

/// Waits until fits that run together have their memory.
pub fn claim(all: &[MemoryNeeds], stop: &dyn Fn() -> bool) -> Result<Claim, Halt> {
    let sum =
        |bytes: fn(&MemoryNeeds) -> usize| all.iter().map(bytes).fold(0, usize::saturating_add);
    let claim = Claim::wait([sum(MemoryNeeds::least), sum(MemoryNeeds::most)], stop);
    claim.map_err(too_large)?.ok_or(Halt::Cancelled)
}

/// For memory that no claim vouches for, or that others may have taken since.
pub fn check(bytes: usize) -> Result<(), Halt> {
    memory::check(bytes).map_err(too_large)
}

fn too_large(shortage: Error) -> Halt {
    Halt::Failed(shortage.message.with_remedy(message!("shrink-the-model")))
}

impl Job<'_> {
    fn needs(&self, method: &Method) -> MemoryNeeds {
        let rows = self.experiment.train_rows;
        MemoryNeeds::of_method(rows, self.experiment, self.model, method)
    }

    /// `evolve` breeds candidates larger than the fit's claim allowed for.
    pub fn check_memory(&self, method: &Method) -> Result<(), Halt> {
        check(self.needs(method).least())
    }

    /// `rayon_core::join` for a search, but one after the other if there is no memory for
    /// `second`, which trains `methods`.
    pub fn join<T: Send>(
        &self,
        methods: &[Method],
        first: impl FnOnce() -> T + Send,
        second: impl FnOnce() -> T + Send,
    ) -> (T, T) {
        let largest = methods.iter().map(|method| self.needs(method).most()).max();
        match Claim::if_free(largest.unwrap_or(0)) {
            Some(_claim) => rayon_core::join(first, second),
            None => (first(), second()),
        }
    }
}
