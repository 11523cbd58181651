//! What one fit leaves behind. Saved runs hold these as JSON, without the parts that are empty.

use serde::{Deserialize, Serialize};

use super::measure::importance::FeatureImportance;
use super::measure::layers::LayerRecord;
use super::stage_table::StageScores;
use crate::data::Targets;
use crate::model::PhaseKind;
use crate::score::{Answer, Predictions, Scores};
use crate::words::{Message, message};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FitId {
    pub model: usize,
    pub split: usize,
}

impl FitId {
    /// In split order, so that models can be compared early.
    pub fn all(models: usize, splits: usize) -> impl Iterator<Item = Self> {
        (0..splits).flat_map(move |split| (0..models).map(move |model| Self { model, split }))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Finished,
    Diverged,
    Failed,
    Cancelled,
}

impl Status {
    pub fn label(self) -> Message {
        match self {
            Self::Finished => message!("status-finished"),
            Self::Diverged => message!("status-diverged"),
            Self::Failed => message!("status-failed"),
            Self::Cancelled => message!("status-cancelled"),
        }
    }

    /// As JSON and CSV have it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Diverged => "diverged",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }
}

/// One point of a curve, scored on fixed samples. Each pair is train, then test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub rows: u64,
    pub seconds: f32,
    pub loss: [f32; 2],
    /// By the metric that [`Metric::on_curves`](crate::score::Metric::on_curves) names.
    pub score: [f32; 2],
    /// How many points before this one were not measured, to save time.
    #[serde(default)]
    pub skipped: u8,
    #[serde(default, skip_serializing_if = "PhaseKind::is_default")]
    pub phase: PhaseKind,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    pub population: usize,
    /// The fittest so far with their validation scores, best first: lists of hidden layers, or the
    /// values of tuned keys.
    pub leaders: Vec<(serde_json::Value, f64)>,
}

/// The answers on test rows, one entry per row in each list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    /// Data rows, from 1.
    pub rows: Vec<u32>,
    /// A class's index, or a value.
    pub truth: Vec<f32>,
    /// `None` is an abstention.
    pub answers: Vec<Option<f32>>,
    /// The largest probability; empty for regression.
    pub confidence: Vec<f32>,
    /// Every class's, row by row. Empty for regression, in a run saved without them, and past [`MAX_PROBABILITIES`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub probabilities: Vec<f32>,
    /// The group that each row had to stay with; empty if there were none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<u32>,
}

/// More would make a fit's file larger than the data.
const MAX_PROBABILITIES: usize = 1 << 22;

impl Tested {
    pub fn new(rows: Vec<u32>, truth: &Targets, predictions: &Predictions) -> Self {
        let (all, is_class) = (0..rows.len(), truth.classes().is_some());
        let keeps_all = is_class && predictions.outputs.len() <= MAX_PROBABILITIES;
        Self {
            truth: all.clone().map(|row| truth.value(row)).collect(),
            answers: all.clone().map(|row| predictions.answer(row)).collect(),
            confidence: all
                .filter(|_| is_class)
                .map(|row| predictions.confidence(row))
                .collect(),
            probabilities: predictions
                .outputs
                .iter()
                .copied()
                .take_while(|_| keeps_all)
                .collect(),
            groups: Vec::new(),
            rows,
        }
    }

    /// The answers of several fits as one batch, unless a fit lacks its probabilities.
    pub fn together<'a>(
        all: impl Iterator<Item = &'a Self> + Clone,
        classes: Option<usize>,
    ) -> Option<(Predictions, Targets)> {
        let (truth, given) = (
            all.clone().flat_map(|own| &own.truth),
            all.clone().flat_map(|own| &own.answers),
        );
        let (outputs, truth): (Vec<f32>, _) = match classes {
            Some(count) => {
                let labels = truth.map(|&label| label as u32).collect();
                (
                    all.flat_map(|own| &own.probabilities).copied().collect(),
                    Targets::Classes { labels, count },
                )
            }
            None => (
                given.clone().flatten().copied().collect(),
                Targets::Values(truth.copied().collect()),
            ),
        };
        let outputs =
            ndarray::Array2::from_shape_vec((truth.len(), truth.outputs()), outputs).ok()?;
        let answers = given
            .clone()
            .map(|given| given.map_or(Answer::Abstained, |_| Answer::Covered))
            .collect();
        // Each fit had its own threshold, if any.
        let decided = given.map(|given| given.unwrap_or(0.0) as u32).collect();
        Some((
            Predictions {
                outputs,
                answers,
                decided,
            },
            truth,
        ))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FitRecord {
    #[serde(flatten)]
    pub id: FitId,
    pub status: Status,
    /// That of the hebblab that ran it.
    pub version: String,
    /// Why it diverged or failed, in English and as a value.
    message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cause: Option<Message>,
    /// What `tune` or `evolve` picked.
    pub chosen: Option<String>,
    pub seconds: f64,
    pub parameters: usize,
    pub train_rows: usize,
    /// Over the labelled rows, before training stopped.
    #[serde(default)]
    pub passes: Option<usize>,
    pub train: Scores,
    pub test: Scores,
    /// The main metric of always answering the training rows' most common class, or their mean.
    pub baseline: f64,
    pub curve: Vec<Point>,
    pub generations: Vec<Generation>,
    pub tested: Tested,
    /// What `evaluation.specificity` led to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f32>,
    /// The test scores after each stage of a stream.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StageScores>,
    /// The ranking metric at each level of `test_noise`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub noise: Vec<Option<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub importance: Vec<FeatureImportance>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<LayerRecord>,
    /// For a test row, the mean number of the inputs' spikes and of the neurons'.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spikes: Option<[f64; 2]>,
    /// The rules that a search ended with: each line's rule, what it gives, and its formula.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub formulas: Vec<[String; 3]>,
}

impl FitRecord {
    pub fn fail(&mut self, status: Status, cause: Message) {
        (self.status, self.message, self.cause) = (status, Some(cause.in_english()), Some(cause));
    }

    /// Why it diverged or failed.
    pub fn cause(&self) -> Option<Message> {
        Some(self.cause.as_ref()?.as_saved(self.message.as_ref()?))
    }

    pub fn new(id: FitId) -> Self {
        Self {
            id,
            status: Status::Finished,
            version: env!("CARGO_PKG_VERSION").to_string(),
            message: None,
            cause: None,
            chosen: None,
            seconds: 0.0,
            parameters: 0,
            train_rows: 0,
            passes: None,
            train: Scores::new(),
            test: Scores::new(),
            baseline: 0.0,
            curve: Vec::new(),
            generations: Vec::new(),
            tested: Tested::default(),
            threshold: None,
            stages: Vec::new(),
            noise: Vec::new(),
            importance: Vec::new(),
            layers: Vec::new(),
            spikes: None,
            formulas: Vec::new(),
        }
    }
}
