//! An experiment that has been checked against its data.

use std::sync::Arc;

use super::ModelPlan;
use super::checked::Checked;
use super::grouping::Grouping;
use crate::data::related::Relation;
use crate::data::split::{Scheme, Split, Splitter};
use crate::data::{Dataset, NameIndex, Named, Source, Stages};
use crate::error::{Result, fail};
use crate::notice::Notice;
use crate::score::Metric;
use crate::text;
use crate::words::{Message, counted, joined, message, names};

/// A validated experiment with its data loaded.
#[derive(Debug)]
pub struct Experiment {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) view: Option<super::lesson::View>,
    pub(crate) lesson: Option<super::Lesson>,
    pub(crate) seed: u64,
    pub(crate) data: Arc<Dataset>,
    /// Under `order: by_class`.
    pub(crate) stages: Option<Stages>,
    pub(crate) scheme: Scheme,
    pub(crate) grouping: Grouping,
    pub(crate) repeats: usize,
    pub(crate) validation_fraction: f64,
    /// It ranks the models, and drives verdicts and searches.
    pub(crate) ranking: Metric,
    pub(crate) metrics: Vec<Metric>,
    pub(crate) scoring: super::scoring::Scoring,
    pub(crate) models: Vec<ModelPlan>,
    pub(crate) notices: Vec<Notice>,
    /// The training rows of the first split.
    pub(crate) train_rows: usize,
    /// The experiment as YAML, with overrides and defaults filled in and paths made absolute.
    pub(crate) resolved: String,
    pub(super) source: Source,
    pub(super) without_test_file: Option<Box<Checked>>,
}

impl Experiment {
    pub(crate) fn splits(&self) -> usize {
        self.scheme.splits_per_repeat() * self.repeats
    }

    pub(crate) fn split(&self, index: usize) -> Split {
        (self.grouping.splitter(&self.data.targets, &self.scheme)).split(
            &self.scheme,
            self.seed,
            index,
        )
    }

    /// For holding back some of a fit's training rows.
    pub(crate) fn splitter(&self) -> Splitter<'_> {
        Splitter {
            targets: &self.data.targets,
            groups: self.grouping.groups.as_ref(),
        }
    }

    /// Such as "5 folds × 3 by patient".
    pub(crate) fn scheme_name(&self) -> Message {
        let once = match &self.scheme {
            Scheme::Folds(folds) => message!("scheme-folds", folds),
            Scheme::Fraction(fraction) => {
                message!("scheme-held-out", share = text::percent(*fraction))
            }
            Scheme::Fixed(rows) => counted("fixed-test-rows", rows.len()),
            Scheme::TestThenTrain => message!("scheme-test-then-train"),
        };
        let repeats = (self.repeats > 1).then(|| Message::verbatim(self.repeats));
        let scheme = joined([once].into_iter().chain(repeats), " × ");
        let is_fixed = matches!(self.scheme, Scheme::Fixed(_));
        let related = (self.grouping.related.iter())
            .filter(|_| !is_fixed || self.grouping.written.is_some())
            .min_by_key(|related| related.kind);
        let Some(related) = related else {
            return scheme;
        };
        match related.kind {
            Relation::Order => message!("scheme-in-blocks", scheme),
            Relation::Group => {
                let group = text::excerpt(related.column.as_deref().unwrap_or_default());
                message!("scheme-by-group", scheme, group)
            }
            Relation::Copies => message!("scheme-copies-together", scheme),
        }
    }

    /// If it has a test file, the experiment that it would be had that file never been read.
    pub(crate) fn without_test_file(&self) -> Result<Option<Self>> {
        let checked = self.without_test_file.clone();
        checked.map(|checked| checked.bind(None)).transpose()
    }

    /// With no name, the only model.
    pub(crate) fn find_model(&self, name: Option<&str>) -> Result<usize> {
        let known = || self.models.iter().map(|model| model.name.as_str());
        match name {
            Some(name) => NameIndex::new(known()).find(name, Named::Model),
            None if self.models.len() == 1 => Ok(0),
            None => fail!("name-a-model", names = names(known())),
        }
    }
}
