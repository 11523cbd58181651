//! What a user should know about the data or the results, though nothing failed.

use serde::{Deserialize, Serialize};

use crate::words::Message;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Saved", from = "Saved")]
pub struct Notice {
    pub code: Code,
    pub column: Option<String>,
    pub message: Message,
    /// It may overturn the verdict, so it is shown wherever the verdict is.
    pub undermines_verdict: bool,
}

/// The kinds of notice, as JSON names them. `docs/comparing.md` lists them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "`missing_code` is a fixed name")]
pub enum Code {
    DuplicateRows,
    RelatedRows,
    MissingCode,
    SingleColumnLeak,
    PossibleGroup,
    PossibleId,
    Imbalance,
    SmallClass,
    OrderIgnored,
    ScalingLeak,
    EncodingGuessed,
    /// Lines or files that were passed over.
    Skipped,
    DroppedRows,
    ColumnLeftOut,
    /// A column that may not be read as it was meant.
    ColumnType,
    Spelling,
    Layout,
    UnusedKey,
    /// A filter that is larger than its input.
    LargeFilter,
    /// A formula that is worked out weight by weight.
    SlowRule,
    /// Rows with an empty target, which only layers that need no labels learn from.
    UnlabelledRows,
    PooledMetric,
    NoBetterThanGuessing,
    BaselineBelowChance,
    LowCoverage,
    SpecificityMissed,
    OptimisticSweep,
    Unfinished,
    /// New rows that differ from those that a model learned from.
    UnfamiliarData,
    /// Also a warning of a run that was saved without its code.
    #[serde(other)]
    Other,
}

impl Notice {
    pub fn new(code: Code, message: Message) -> Self {
        Self {
            code,
            column: None,
            message,
            undermines_verdict: false,
        }
    }

    pub fn about(self, column: &str) -> Self {
        Self {
            column: Some(column.to_string()),
            ..self
        }
    }

    pub fn undermining(self) -> Self {
        Self {
            undermines_verdict: true,
            ..self
        }
    }

    /// Whether it says that related rows were found, and what was done about them.
    pub fn explains_split(&self) -> bool {
        [Code::RelatedRows, Code::DuplicateRows].contains(&self.code) && !self.undermines_verdict
    }

    /// The fields that `run` and `inspect` print.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "code": self.code,
            "message": self.message.to_string(),
            "column": self.column,
            "undermines_verdict": self.undermines_verdict,
        })
    }
}

/// The text is kept too, for a version that words the message otherwise.
#[derive(Serialize, Deserialize)]
struct Saved {
    code: Code,
    column: Option<String>,
    message: String,
    undermines_verdict: bool,
    wording: Message,
}

impl From<Notice> for Saved {
    fn from(notice: Notice) -> Self {
        Self {
            code: notice.code,
            column: notice.column,
            message: notice.message.in_english(),
            undermines_verdict: notice.undermines_verdict,
            wording: notice.message,
        }
    }
}

impl From<Saved> for Notice {
    fn from(saved: Saved) -> Self {
        Self {
            code: saved.code,
            column: saved.column,
            message: saved.wording.as_saved(&saved.message),
            undermines_verdict: saved.undermines_verdict,
        }
    }
}
