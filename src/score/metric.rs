//! The metrics' names, and what each needs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::data::Task;
use crate::words::{Message, message};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Accuracy,
    Coverage,
    LenientAccuracy,
    BalancedAccuracy,
    MacroF1,
    LogLoss,
    RocAuc,
    R2,
    Rmse,
    Mae,
    Sensitivity,
    Specificity,
    AveragePrecision,
    Brier,
    ExplainedVariance,
}

/// A metric that is undefined for the rows at hand is absent.
pub type Scores = BTreeMap<Metric, f64>;

impl Metric {
    /// Every metric of a task. The first is the usual one for ranking models.
    pub fn all(task: Task) -> &'static [Self] {
        use Metric::*;
        match task {
            Task::Classification => &[
                Accuracy,
                Coverage,
                LenientAccuracy,
                BalancedAccuracy,
                MacroF1,
                LogLoss,
                RocAuc,
                Sensitivity,
                Specificity,
                AveragePrecision,
                Brier,
            ],
            Task::Regression => &[R2, Rmse, Mae, Coverage],
            Task::None => &[ExplainedVariance],
        }
    }

    pub fn usual(task: Task) -> Self {
        Self::all(task)[0]
    }

    /// A score turned so that more is better. Doing it twice gives the score back.
    pub fn merit(self, score: f64) -> f64 {
        if self.is_error() { 0.0 - score } else { score }
    }

    /// Lower is better.
    pub fn is_error(self) -> bool {
        matches!(self, Self::LogLoss | Self::Brier | Self::Rmse | Self::Mae)
    }

    pub fn needs_probabilities(self) -> bool {
        use Metric::*;
        matches!(
            self,
            LenientAccuracy | LogLoss | RocAuc | AveragePrecision | Brier
        )
    }

    /// It sets classes against each other, so a rare one decides how much the rows can tell.
    pub fn weighs_classes(self) -> bool {
        use Metric::*;
        matches!(
            self,
            BalancedAccuracy | MacroF1 | RocAuc | Sensitivity | Specificity | AveragePrecision
        )
    }

    /// What learning curves show when this ranks the models. An error has the loss's curve, and a
    /// threshold is not set until training ends.
    pub fn on_curves(self, task: Task) -> Self {
        match self {
            Self::BalancedAccuracy | Self::MacroF1 | Self::RocAuc | Self::AveragePrecision => self,
            _ => Self::usual(task),
        }
    }

    /// Whether these test rows are enough for the metric. A mean over rows needs only one, but the
    /// others compare rows with each other.
    pub fn suits(self, truth: &[f32]) -> bool {
        const MIN_ROWS: usize = 5;
        match self {
            Self::Rmse => truth.len() >= MIN_ROWS,
            _ if self == Self::R2 || self.weighs_classes() => {
                truth.len() >= MIN_ROWS && truth.iter().any(|&value| value != truth[0])
            }
            _ => true,
        }
    }

    /// The name in YAML and JSON.
    pub fn key(self) -> String {
        serde_json::json!(self)
            .as_str()
            .unwrap_or_default()
            .to_string()
    }

    pub fn label(self) -> Message {
        match self {
            Self::Accuracy => message!("accuracy"),
            Self::Coverage => message!("coverage"),
            Self::LenientAccuracy => message!("lenient"),
            Self::BalancedAccuracy => message!("balanced"),
            Self::MacroF1 => message!("macro-f1"),
            Self::LogLoss => message!("log-loss"),
            Self::RocAuc => message!("roc-auc"),
            Self::Sensitivity => message!("sensitivity"),
            Self::Specificity => message!("specificity"),
            Self::AveragePrecision => message!("average-precision"),
            Self::ExplainedVariance => message!("explained-variance"),
            Self::Brier => Message::verbatim("Brier"),
            Self::R2 => Message::verbatim("R²"),
            Self::Rmse => Message::verbatim("RMSE"),
            Self::Mae => Message::verbatim("MAE"),
        }
    }
}
