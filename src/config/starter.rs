//! The experiment that a data file stands for.

use std::path::Path;

use super::{Experiment, SCHEMA_FILE, yaml};
use crate::data::split::Scheme;
use crate::data::{DataSpec, Name};
use crate::notice::{Code, Notice};
use crate::score::Metric;
use crate::system::files;
use crate::text;
use crate::words::message;

#[derive(Debug, Clone, PartialEq)]
pub struct Starter {
    pub source: String,
    /// `(key, YAML value)` pairs for the `data` section.
    pub data_keys: Vec<(String, String)>,
}

/// What the data, once read, asks of the experiment.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Needs {
    pub copies_together: bool,
    pub ranks_by_auc: bool,
    pub convolution: bool,
    pub has_test_arrays: bool,
    pub repeats: bool,
}

/// Whether the folds may be run three times over, judging by the size of the data alone.
fn is_quick_to_repeat(experiment: &Experiment) -> bool {
    const MAX_ROWS: usize = 2_000;
    const MAX_VALUES: usize = 50_000;
    let (rows, problem) = (experiment.data.rows(), experiment.models[0].problem);
    matches!(experiment.scheme, Scheme::Folds(..=5))
        && problem.image.is_none()
        && rows <= MAX_ROWS
        && rows * (problem.inputs + problem.outputs()) <= MAX_VALUES
}

impl Needs {
    pub fn of(experiment: &Experiment) -> Self {
        let data = &experiment.data;
        let is_due = |code| data.notices.iter().any(|notice| notice.code == code);
        Self {
            // Without a group, they are kept together unasked.
            copies_together: data.group.is_some() && data.related.copies.is_some(),
            ranks_by_auc: is_due(Code::Imbalance),
            convolution: data.table.image.is_some(),
            has_test_arrays: data.table.dialect.has_test_arrays,
            repeats: is_quick_to_repeat(experiment),
        }
    }

    /// Says what was set unasked, unless a flag has set it back.
    pub fn notices(self, fitted: &Experiment) -> Vec<Notice> {
        let is_met = (fitted.notices.iter())
            .all(|notice| !(notice.code == Code::DuplicateRows && notice.undermines_verdict));
        let together = Notice::new(Code::DuplicateRows, message!("copies-kept-together"));
        let by_auc = (fitted.data.commonest_class())
            .filter(|_| self.ranks_by_auc && fitted.ranking == Metric::RocAuc)
            .map(|(name, share)| {
                let (name, share) = (text::excerpt(name), text::percent(share));
                Notice::new(Code::Imbalance, message!("ranked-by-auc", name, share))
                    .about(fitted.data.target_name())
            });
        by_auc
            .into_iter()
            .chain((self.copies_together && is_met).then_some(together))
            .collect()
    }
}

const MODELS: &str = "  - name: MLP
    mlp: {hidden: [64], epochs: 100}
  - tiles: {rule: hebb}
  - name: m-cells
    most_telling: 2      # one grid can fill only a few dimensions
    mcells: {s: 2, empty: nearest}
  - linear:
  - majority:            # what guessing achieves
  - forest:              # the usual baseline on tables
";

impl Starter {
    fn has_no_target(&self) -> bool {
        let target = self.data_keys.iter().find(|(key, _)| key == "target");
        let spec = DataSpec {
            source: Name(self.source.clone()),
            target: target.map(|(_, name)| Name(name.clone())),
            ..DataSpec::default()
        };
        spec.asks_for_no_target()
    }

    pub fn text(&self, needs: Needs) -> String {
        let given: String = (self.data_keys.iter())
            .map(|(key, value)| format!("  {key}: {value}\n"))
            .collect();
        let hints = [
            ("target", "COLUMN       # default: the last column"),
            ("ignore", "[COLUMN]     # columns to leave out"),
        ];
        let unused =
            (hints.iter()).filter(|(key, _)| self.data_keys.iter().all(|(given, _)| given != key));
        let hints: String = unused
            .map(|(key, hint)| format!("  # {key}: {hint}\n"))
            .collect();
        let name = yaml::quote(&files::name_of(Path::new(&self.source)));
        let source = yaml::quote(&self.source);
        let duplicates = match needs.copies_together {
            true => {
                "  duplicates: together   # rows repeat, and their copies must not be on both sides\n"
            }
            false => "",
        };
        let folds = match needs.has_test_arrays {
            true => "# folds: 5             # default: the file's own test arrays",
            false => "folds: 5",
        };
        let metric = match needs.ranks_by_auc {
            true => {
                "  metric: roc_auc        # one class is so common that accuracy would mislead\n"
            }
            false => "",
        };
        let repeats = match needs.repeats {
            true => "repeats: 3             #",
            false => "# repeats: 3           #",
        };
        let image_models = match needs.convolution {
            true => "  - hebbnet:             # filters learned without labels\n  - cnn:\n",
            false => "",
        };
        let models = match self.has_no_target() {
            true => "  - hebbnet: {layers: [{units: 16}]}
    sweep: {rule: [competitive, sanger, none]}   # `none` is the untrained control
"
            .to_string(),
            false => format!("{MODELS}{image_models}"),
        };
        format!(
            "# yaml-language-server: $schema={SCHEMA_FILE}
name: {name}

data:
  source: {source}
{given}{hints}
evaluation:
  {folds}
{duplicates}{metric}  {repeats} more splits give a firmer verdict
  # group: COLUMN        # keeps each patient or batch on one side

models:
{models}"
        )
    }
}
