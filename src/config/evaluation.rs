//! The `evaluation` section, checked against the data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::data::split::{self, Scheme};
use crate::data::{Dataset, Name, TestFile, one_or_many};
use crate::error::{Result, fail};
use crate::score::Metric;
use crate::{limits, text};

pub const SCHEME_KEYS: [&str; 4] = ["folds", "test_fraction", "test_rows", "test"];

/// How rows are split. Default: 5 stratified folds.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EvaluationSpec {
    pub folds: Option<usize>,
    /// Test on this share of the rows, instead of folds.
    pub test_fraction: Option<f64>,
    /// Test on these data rows, counted from 1.
    pub test_rows: Option<Vec<usize>>,
    /// Test on a separate file.
    pub test: Option<TestFile>,
    /// New splits and seeds; with fixed test rows, new seeds.
    pub repeats: usize,
    /// A column whose equal values stay on one side, such as a patient id.
    pub group: Option<Name>,
    /// The share of training rows held back for `patience`, `tune` and `evolve`.
    pub validation_fraction: f64,
    /// A learning curve: each model at each of these training sizes.
    #[serde(deserialize_with = "one_or_many")]
    pub train_rows: Vec<usize>,
    /// The columns of the results table.
    #[serde(deserialize_with = "one_or_many")]
    pub metrics: Vec<Metric>,
}

impl Default for EvaluationSpec {
    fn default() -> Self {
        Self {
            folds: None,
            test_fraction: None,
            test_rows: None,
            test: None,
            repeats: 1,
            group: None,
            validation_fraction: 0.2,
            train_rows: Vec::new(),
            metrics: Vec::new(),
        }
    }
}

impl EvaluationSpec {
    pub fn scheme(&self, data: &Dataset, warnings: &mut Vec<String>) -> Result<Scheme> {
        let given = [
            self.folds.is_some(),
            self.test_fraction.is_some(),
            self.test_rows.is_some(),
            self.test.is_some(),
        ];
        if let [first, second, ..] = SCHEME_KEYS
            .iter()
            .zip(given)
            .filter(|(_, given)| *given)
            .map(|(key, _)| key)
            .collect::<Vec<_>>()[..]
        {
            fail!(second => "`{first}` and `{second}` are two ways to split; keep one");
        }
        if self.repeats == 0 {
            fail!("repeats" => "`repeats` must be at least 1");
        }
        limits::FITS
            .check(self.repeats)
            .map_err(|error| error.under("repeats"))?;
        for (key, fraction) in [
            ("test_fraction", self.test_fraction),
            ("validation_fraction", Some(self.validation_fraction)),
        ] {
            if fraction.is_some_and(|fraction| fraction <= 0.0 || fraction >= 1.0) {
                fail!(key => "`{key}` must be above 0 and below 1");
            }
        }
        let (units, unit) =
            split::group_count(data).map_or((data.rows(), "row"), |groups| (groups, "group"));
        if units < 2 {
            fail!("group" => "all rows are in one group, so none can be set aside");
        }
        let scheme = match (self.test_fraction, &self.test_rows, &self.test) {
            (Some(fraction), ..) => Scheme::Fraction(fraction),
            (_, Some(numbers), _) => {
                Scheme::Fixed(fixed_rows(numbers, data).map_err(|error| error.under("test_rows"))?)
            }
            (.., Some(_)) if data.own_rows == data.rows() => {
                fail!("test" => "the test file has no row with a target")
            }
            (.., Some(_)) => Scheme::Fixed((data.own_rows..data.rows()).collect()),
            _ => match self.folds.unwrap_or(5) {
                0 | 1 => {
                    fail!("folds" => "`folds` must be at least 2; for one split, use `test_fraction`")
                }
                folds if folds > units => {
                    fail!("folds" => "{folds} folds need as many {unit}s, but there are {units}; lower `evaluation.folds`")
                }
                folds => Scheme::Folds(folds),
            },
        };
        if let (Scheme::Fixed(_), Some(column)) = (&scheme, data.group) {
            let split = scheme.split(data, 0, 0);
            let groups = |rows: &[usize]| -> std::collections::BTreeSet<String> {
                rows.iter()
                    .map(|&row| data.table.show(row, column))
                    .collect()
            };
            if let Some(shared) = groups(&split.train)
                .intersection(&groups(&split.test))
                .find(|group| !group.is_empty())
            {
                fail!("group" => "the group `{shared}` has both training and test rows");
            }
        }
        warnings.extend(small_classes(data, scheme.splits_per_repeat().max(2)));
        Ok(scheme)
    }

    /// The table's columns. Verdicts and warnings speak of the main metric, so it is always one.
    pub fn columns(&self, data: &Dataset) -> Result<Vec<Metric>> {
        let known = Metric::all(data.task());
        if let Some(wrong) = self.metrics.iter().find(|metric| !known.contains(metric)) {
            fail!("metrics" => "`{}` does not apply to this task; choose from {}", wrong.key(), text::list(known.iter().map(|m| m.key())));
        }
        let mut columns = match (&self.metrics[..], data.targets.classes()) {
            ([], Some(_)) => vec![Metric::Accuracy, Metric::Coverage, Metric::LogLoss],
            ([], None) => known.to_vec(),
            (chosen, _) => chosen.to_vec(),
        };
        if !columns.contains(&Metric::main(data.task())) {
            columns.insert(0, Metric::main(data.task()));
        }
        Ok(columns)
    }
}

fn fixed_rows(numbers: &[usize], data: &Dataset) -> Result<Vec<usize>> {
    let mut rows = std::collections::BTreeSet::new();
    for (position, number) in numbers.iter().enumerate() {
        let Ok(row) = data.row_numbers.binary_search(number) else {
            fail!(position => "there is no data row {number} with a target; rows run from 1 to {}", data.row_numbers[data.rows() - 1]);
        };
        if !rows.insert(row) {
            fail!(position => "row {number} is listed twice");
        }
    }
    if rows.is_empty() || rows.len() == data.rows() {
        fail!("`test_rows` must list some of the rows, and leave some to train on");
    }
    Ok(rows.into_iter().collect())
}

fn small_classes(data: &Dataset, needed: usize) -> Option<String> {
    let sizes = data.targets.class_sizes(0..data.rows());
    let small: Vec<&String> = data
        .classes()
        .iter()
        .zip(sizes)
        .filter(|(_, size)| *size < needed)
        .map(|(name, _)| name)
        .collect();
    (!small.is_empty()).then(|| {
        format!(
            "too few rows (under {needed}) to appear in every split: class {}. These rows are used, but their scores are unsteady",
            text::list(small)
        )
    })
}
