//! The `evaluation` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::keys::SCHEME_KEYS;
use crate::data::lists::one_or_many;
use crate::data::{Name, TestFile};
use crate::error::{Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::score::Metric;

/// How rows are split. Default: 5 stratified folds.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EvaluationSpec {
    /// Divide the rows into this many parts, and test on each in turn. Default: 5.
    pub folds: Option<usize>,
    /// Test on this share of the rows, instead of folds.
    pub test_fraction: Option<f64>,
    /// Test on these data rows, counted from 1, such as [3, 7, 120-150].
    pub test_rows: Option<Vec<Name>>,
    /// Test on a separate file.
    pub test: Option<TestFile>,
    /// Under `order: file`, answer each row before it is learned, instead of folds.
    pub test_then_train: bool,
    /// New splits and seeds; with fixed test rows, new seeds.
    pub repeats: usize,
    /// A column whose equal values stay on one side, such as a patient id.
    pub group: Option<Name>,
    /// `together` keeps the copies of a row on one side, and `anywhere` does not. Default: as `related` finds.
    pub duplicates: Option<Duplicates>,
    /// Folds are runs of neighbouring rows. Default: as `related` finds.
    pub blocks: Option<bool>,
    /// `auto` finds related rows, such as a patient's, and keeps them on one side. `none` splits at random.
    pub related: Relatedness,
    /// The share of training rows held back for `patience`, `tune`, `evolve`, `calibrate` and `specificity`.
    pub validation_fraction: f64,
    /// A learning curve: each model at each of these training sizes.
    #[serde(deserialize_with = "one_or_many")]
    pub train_rows: Vec<usize>,
    /// As `train_rows`, but the other training rows stay, without their labels.
    #[serde(deserialize_with = "one_or_many")]
    pub labelled_rows: Vec<usize>,
    /// The columns of the results table.
    #[serde(deserialize_with = "one_or_many")]
    pub metrics: Vec<Metric>,
    /// Ranks the models, and drives verdicts, `tune` and `evolve`. Default: accuracy, or r2.
    pub metric: Option<Metric>,
    /// Of two classes, the one to detect. Default: the rarer.
    pub positive: Option<Name>,
    /// Each fit sets its threshold for this specificity, on training rows that it holds back.
    pub specificity: Option<f64>,
    /// Find which features matter, by shuffling each among the test rows.
    pub importance: bool,
    /// Measure each hidden layer: a linear probe, sparsity, effective rank and the angle to the gradient.
    pub layers: bool,
    /// Also score each trained model under Gaussian noise of these many standard deviations.
    #[serde(deserialize_with = "one_or_many")]
    pub test_noise: Vec<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Duplicates {
    Anywhere,
    Together,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relatedness {
    Auto,
    None,
}

impl Default for EvaluationSpec {
    fn default() -> Self {
        Self {
            folds: None,
            test_fraction: None,
            test_rows: None,
            test: None,
            test_then_train: false,
            labelled_rows: Vec::new(),
            layers: false,
            repeats: 1,
            group: None,
            duplicates: None,
            blocks: None,
            related: Relatedness::Auto,
            validation_fraction: 0.2,
            train_rows: Vec::new(),
            metrics: Vec::new(),
            metric: None,
            positive: None,
            specificity: None,
            importance: false,
            test_noise: Vec::new(),
        }
    }
}

impl EvaluationSpec {
    /// What can be checked without the data.
    pub fn check(&self) -> Result<()> {
        let given = [
            self.folds.is_some(),
            self.test_fraction.is_some(),
            self.test_rows.is_some(),
            self.test.is_some(),
            self.test_then_train,
        ];
        if let [first, second, ..] = SCHEME_KEYS
            .iter()
            .zip(given)
            .filter(|(_, given)| *given)
            .map(|(key, _)| key)
            .collect::<Vec<_>>()[..]
        {
            fail!(second => "two-ways-to-split", first, second);
        }
        if !self.train_rows.is_empty() && !self.labelled_rows.is_empty() {
            fail!("labelled_rows" => "two-kinds-of-size");
        }
        if self.repeats == 0 {
            fail!("repeats" => "at-least-one", key = "repeats");
        }
        limits::FITS
            .check(self.repeats)
            .map_err(|error| error.under("repeats"))?;
        for (key, fraction) in [
            ("test_fraction", self.test_fraction),
            ("specificity", self.specificity),
            ("validation_fraction", Some(self.validation_fraction)),
        ] {
            if fraction.is_some_and(|fraction| fraction <= 0.0 || fraction >= 1.0) {
                fail!(key => "not-a-fraction", key);
            }
        }
        if matches!(self.folds, Some(0 | 1)) {
            fail!("folds" => "too-few-folds");
        }
        self.check_scoring()
    }

    /// `train_rows` is how many a split has.
    pub fn check_sizes(&self, train_rows: usize) -> Result<()> {
        match (self.sizes().iter()).find(|size| !(1..=train_rows).contains(size)) {
            Some(size) if self.labelled_rows.is_empty() => {
                fail!("train_rows" => "too-many-train-rows", train_rows, size)
            }
            Some(size) => fail!("labelled_rows" => "too-many-labelled-rows", train_rows, size),
            None => Ok(()),
        }
    }

    /// Those of `train_rows` or of `labelled_rows`.
    pub fn sizes(&self) -> &[usize] {
        if self.labelled_rows.is_empty() {
            &self.train_rows
        } else {
            &self.labelled_rows
        }
    }

    /// Whether these settings answer a notice about the data.
    pub fn settles(&self, notice: &Notice) -> bool {
        let is_like_accuracy =
            |metric| [Metric::Accuracy, Metric::LenientAccuracy].contains(&metric);
        notice.code == Code::Imbalance && !self.metric.is_none_or(is_like_accuracy)
    }

    pub fn folds(&self) -> usize {
        self.folds.unwrap_or(5)
    }
}
