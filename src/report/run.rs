//! A run: what was asked, and the fits that have ended. All reports derive from this.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::config::{Experiment, Search, SweepPoint};
use crate::data::related::Related;
use crate::data::split::Scheme;
use crate::data::{self, Task};
use crate::engine::{FitId, FitRecord, Status};
use crate::error::fail;
use crate::model::Learning;
use crate::notice::Notice;
use crate::score::Metric;
use crate::words::{Message, message, names};

/// The version of the JSON report.
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Header {
    /// That of the hebblab that began the run.
    pub version: String,
    /// Seconds since 1970.
    pub started: i64,
    pub name: String,
    pub description: String,
    pub seed: u64,
    pub data: data::Summary,
    pub data_hash: String,
    /// Of the rows on each side of the first split, if that was recorded.
    pub split_hash: Option<String>,
    /// The resolved experiment, as YAML.
    pub experiment: String,
    /// Assignments, as for `--set`, of the defaults that changed after the run began.
    pub old_defaults: Vec<String>,
    /// In English, and as a value.
    scheme: String,
    scheme_name: Message,
    pub splits: usize,
    /// Every split tests on the same rows.
    pub same_test_rows: bool,
    pub metrics: Vec<Metric>,
    /// The experiment did not choose them.
    #[serde(default)]
    pub has_usual_metrics: bool,
    pub models: Vec<ModelInfo>,
    notices: Vec<Notice>,
    ranking: Metric,
    /// Of two classes.
    pub positive: Option<usize>,
    pub specificity: Option<f64>,
    /// Under `order: by_class`.
    pub classes_per_stage: Option<usize>,
    pub noise: Vec<f64>,
    pub importance: bool,
    pub related: Vec<Related>,
    /// Under `order: file`, and whether each row was then tested before it was learned.
    #[serde(default)]
    pub is_stream: bool,
    #[serde(default)]
    pub tests_then_trains: bool,
    /// The run was saved in format 1, and keeps the tests that gave its verdict.
    pub format_1_verdicts: bool,
}

impl Header {
    /// The experiment's name, translated if it is a built-in one.
    pub fn title(&self) -> String {
        crate::config::translated(&self.name)
    }

    /// What a reader needs to reproduce the run.
    pub fn provenance(&self) -> Message {
        message!("provenance", version = self.version, hash = self.data_hash)
    }

    pub fn scheme(&self) -> Message {
        self.scheme_name.as_saved(&self.scheme)
    }

    /// About the data and the experiment.
    pub fn notices(&self) -> Vec<Notice> {
        self.notices.clone()
    }

    /// The same cells, with the same columns as features and target.
    pub fn has_data_of(&self, other: &Self) -> bool {
        let (own, others) = (&self.data, &other.data);
        self.data_hash == other.data_hash
            && (&own.features, &own.target, own.task)
                == (&others.features, &others.target, others.task)
    }

    pub fn has_splits_of(&self, other: &Self) -> bool {
        let hashes = self.split_hash.as_ref().zip(other.split_hash.as_ref());
        self.splits == other.splits && hashes.is_none_or(|(own, others)| own == others)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ModelInfo {
    pub name: String,
    pub method: String,
    pub uses_delta_rule: bool,
    pub is_baseline: bool,
    pub has_cell_size: bool,
    pub learning: Option<Learning>,
    /// Every key that had an effect, with its value. Empty if the run did not record them.
    #[serde(default)]
    pub settings: serde_json::Map<String, serde_json::Value>,
    pub sweep: Option<SweepPoint>,
    /// For each line of its rules: the rule, what the line gives, and its formula. A search has them in its fits.
    #[serde(default)]
    pub formulas: Vec<[String; 3]>,
    /// Each fit searches for its settings, a generation at a time.
    #[serde(default)]
    pub has_generations: bool,
    /// Of the answers, if they were made elsewhere.
    #[serde(default)]
    pub answers_hash: Option<String>,
}

impl ModelInfo {
    pub fn caveat(&self) -> Option<Message> {
        self.uses_delta_rule.then(|| message!("uses-error-signal"))
    }
}

/// Equal cells may still be cut in another place, as when rows move from one file to the test file.
fn split_hash(experiment: &Experiment) -> String {
    let (split, mut hash) = (experiment.split(0), xxhash_rust::xxh3::Xxh3::new());
    for side in [split.train, split.test] {
        let numbers = side.iter().map(|&row| experiment.data.row_numbers[row]);
        for number in numbers.chain([0]) {
            hash.update(&(number as u32).to_le_bytes());
        }
    }
    format!("{:016x}", hash.digest())
}

/// Share `index` of `count`, both counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

#[derive(Debug, Clone)]
pub struct Run {
    pub header: Arc<Header>,
    pub fits: BTreeMap<FitId, Arc<FitRecord>>,
    pub shard: Option<Shard>,
    /// Where a lesson's reader was when the run was exported.
    pub step: Option<usize>,
}

impl Shard {
    /// Dealt model by model, so that every shard gets some of the slow ones.
    pub fn of(id: FitId, splits: usize, count: usize) -> Self {
        Self {
            index: (id.model * splits + id.split) % count + 1,
            count,
        }
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl std::str::FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some(Self {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        });
        numbers
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| message!("shard-form").to_string())
    }
}

impl Run {
    /// Trains every fit, on all cores.
    pub fn of_all_fits(experiment: &Arc<Experiment>) -> crate::Result<Self> {
        use crate::engine::{self, Detail, Event, Plan};
        let mut run = Self::new(experiment);
        let plan = Plan::whole(experiment, engine::default_threads(), Detail::Scores);
        engine::run(experiment.clone(), plan, |event| {
            if let Event::Finished(fit) = event {
                run.add(fit);
            }
            Ok(())
        })?;
        Ok(run)
    }

    pub fn new(experiment: &Experiment) -> Self {
        let models = experiment.models.iter().map(|model| ModelInfo {
            name: model.name.clone(),
            method: model.key.to_string(),
            uses_delta_rule: (model.methods().iter()).any(|method| method.uses_delta_rule()),
            is_baseline: model.method.is_baseline() && !model.is_outside(),
            has_cell_size: model.method.has_cell_size(),
            learning: (!model.is_outside()).then(|| model.learning(experiment.train_rows)),
            formulas: if model.search.is_none() {
                model.method.formula_lines()
            } else {
                Vec::new()
            },
            has_generations: matches!(model.search, Some(Search::Evolve(_) | Search::Ranges(_))),
            answers_hash: model.outside.as_ref().map(|own| own.hash.clone()),
            settings: model.settings_in_force(experiment.train_rows),
            sweep: model.sweep.clone(),
        });
        let header = Header {
            version: env!("CARGO_PKG_VERSION").to_string(),
            started: jiff::Timestamp::now().as_second(),
            name: experiment.name.clone(),
            description: experiment.description.clone(),
            seed: experiment.seed,
            data: experiment.data.summary(),
            data_hash: experiment.data.hash(),
            split_hash: Some(split_hash(experiment)),
            old_defaults: Vec::new(),
            experiment: experiment.resolved.clone(),
            scheme: experiment.scheme_name().in_english(),
            scheme_name: experiment.scheme_name(),
            splits: experiment.splits(),
            same_test_rows: matches!(experiment.scheme, Scheme::Fixed(_) | Scheme::TestThenTrain)
                || experiment.splits() == 1,
            metrics: experiment.metrics.clone(),
            has_usual_metrics: experiment.scoring.has_usual_metrics,
            models: models.collect(),
            notices: experiment.notices.clone(),
            ranking: experiment.ranking,
            positive: experiment.scoring.positive,
            specificity: experiment.scoring.specificity,
            classes_per_stage: experiment.stages.map(|stages| stages.classes_each),
            noise: experiment.scoring.noise.clone(),
            importance: experiment.scoring.importance,
            related: experiment.grouping.related.clone(),
            is_stream: experiment.models[0].problem.is_stream,
            tests_then_trains: experiment.scheme == Scheme::TestThenTrain,
            format_1_verdicts: false,
        };
        Self {
            header: Arc::new(header),
            fits: BTreeMap::new(),
            shard: None,
            step: None,
        }
    }

    /// Loads the run's experiment again, if its data is still as it was.
    pub fn experiment(&self) -> crate::Result<Experiment> {
        let experiment =
            crate::config::Draft::from_text(&self.header.experiment, &self.header.name)
                .validate()?;
        let (then, now) = (&self.header, Self::new(&experiment).header);
        if then.has_data_of(&now)
            && then.has_splits_of(&now)
            && then.models.len() == now.models.len()
        {
            return Ok(experiment);
        }
        match then.version == now.version {
            true => fail!("data-changed"),
            false => fail!("data-or-reading-changed", version = then.version),
        }
    }

    /// The versions that ran its fits, if they are not just the one that began it.
    pub fn mixed_versions(&self) -> Option<Message> {
        let of_fits = self.fits.values().map(|fit| &fit.version);
        let versions = BTreeSet::from_iter(of_fits.chain([&self.header.version]));
        (versions.len() > 1).then(|| message!("mixed-versions", versions = names(versions)))
    }

    pub fn add(&mut self, fit: Arc<FitRecord>) {
        self.fits.insert(fit.id, fit);
    }

    pub fn models(&self) -> std::ops::Range<usize> {
        0..self.header.models.len()
    }

    pub fn name(&self, model: usize) -> &str {
        &self.header.models[model].name
    }

    pub fn task(&self) -> Task {
        self.header.data.task
    }

    /// The metric that ranks the models.
    pub fn ranking(&self) -> Metric {
        self.header.ranking
    }

    pub fn curve_metric(&self) -> Metric {
        self.ranking().on_curves(self.task())
    }

    pub fn fits_of(&self, model: usize) -> impl Iterator<Item = &FitRecord> + Clone {
        self.fits
            .range(
                FitId { model, split: 0 }..FitId {
                    model: model + 1,
                    split: 0,
                },
            )
            .map(|(_, fit)| &**fit)
    }

    pub fn finished(&self, model: usize) -> impl Iterator<Item = &FitRecord> + Clone {
        self.fits_of(model)
            .filter(|fit| fit.status == Status::Finished)
    }

    /// The first fit that diverged or failed.
    pub fn failure(&self, model: usize) -> Option<&FitRecord> {
        self.fits_of(model)
            .find(|fit| fit.status != Status::Finished)
    }

    /// What happened to a model that did not finish, when, and what to try.
    pub fn failure_message(&self, model: usize) -> Option<Message> {
        let cause = self.failure(model)?.cause()?;
        let (count, splits) = (
            self.fits_of(model).count() - self.finished(model).count(),
            self.header.splits,
        );
        Some(match splits {
            1 => cause,
            _ => message!("failure-count", cause, count, splits),
        })
    }

    fn is_due(&self, id: FitId) -> bool {
        !self.fits.contains_key(&id)
            && self
                .shard
                .is_none_or(|shard| Shard::of(id, self.header.splits, shard.count) == shard)
    }

    /// The fits of this run, or of its shard, that have not ended.
    pub fn missing(&self) -> impl Iterator<Item = FitId> {
        FitId::all(self.header.models.len(), self.header.splits).filter(|&id| self.is_due(id))
    }

    pub fn planned(&self) -> usize {
        self.header.models.len() * self.header.splits
    }

    pub fn is_whole(&self) -> bool {
        self.fits.len() == self.planned()
    }

    pub fn status(&self, model: usize) -> Status {
        match self.failure(model) {
            Some(fit) => fit.status,
            None if (0..self.header.splits).any(|split| self.is_due(FitId { model, split })) => {
                Status::Cancelled
            }
            None => Status::Finished,
        }
    }

    /// A class's name, or a value, as text.
    pub fn show_answer(&self, classes: &[&str], answer: f32) -> String {
        match self.task() {
            Task::Classification => classes.get(answer as usize).unwrap_or(&"?").to_string(),
            Task::Regression | Task::None => answer.to_string(),
        }
    }

    /// The test answers of all splits, counted together.
    pub fn confusion(&self, model: usize) -> crate::score::Confusion {
        let pairs = self
            .finished(model)
            .flat_map(|fit| fit.tested.truth.iter().zip(&fit.tested.answers));
        let classes = self.header.data.class_names().len();
        crate::score::Confusion::of(
            classes,
            pairs.map(|(&truth, answer)| (truth as usize, answer.map(|class| class as usize))),
        )
    }
}
