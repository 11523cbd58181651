//! The report of a run, in the shape of its JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::comparison::NoVerdict;
use super::importance::{Importance, Importances};
use super::sections::layers::{LayerReport, Similarity};
use super::streams::{NoiseReport, StageReport};
use super::verdict::{Comparison, Verdicts};
use super::{Run, notices};
use crate::data;
use crate::engine::{FitRecord, Generation, Status};
use crate::notice::Notice;
use crate::score::{Metric, Scores, paired};
use crate::words::{Language, message};

/// One figure over the fits of a model.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// `None` if no fit finished.
    pub mean: Option<f64>,
    /// The sample standard deviation; `None` for fewer than two fits, or if their answers are pooled.
    pub sd: Option<f64>,
    /// One value per finished fit, in split order.
    pub values: Vec<f64>,
}

impl Summary {
    pub(crate) fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        Self {
            mean: (!values.is_empty()).then(|| paired::mean(&values)),
            sd: paired::sd(&values),
            values,
        }
    }
}

impl Run {
    pub fn test(&self, model: usize, metric: Metric) -> Summary {
        match self.pooled(model, metric) {
            Some(score) => Summary {
                mean: Some(score),
                sd: None,
                values: vec![score; self.finished(model).count()],
            },
            None => self.summarise(model, metric, |fit| &fit.test),
        }
    }

    /// The models that have a score and no failure, best first.
    pub fn ranked_models(&self) -> Vec<usize> {
        let scored = |model| Some((model, self.test(model, self.ranking()).mean?));
        let sound = self.models().filter(|&model| self.failure(model).is_none());
        let mut ranking: Vec<(usize, f64)> = sound.filter_map(scored).collect();
        let merit = |score| self.ranking().merit(score);
        ranking.sort_by(|a, b| merit(b.1).total_cmp(&merit(a.1)));
        ranking.into_iter().map(|(model, _)| model).collect()
    }

    pub fn train(&self, model: usize, metric: Metric) -> Summary {
        self.summarise(model, metric, |fit| &fit.train)
    }

    fn summarise(&self, model: usize, metric: Metric, side: fn(&FitRecord) -> &Scores) -> Summary {
        Summary::of(
            self.finished(model)
                .filter_map(|fit| side(fit).get(&metric).copied()),
        )
    }

    pub fn seconds(&self, model: usize) -> Summary {
        Summary::of(self.finished(model).map(|fit| fit.seconds))
    }

    pub fn parameters(&self, model: usize) -> usize {
        self.finished(model)
            .map(|fit| fit.parameters)
            .max()
            .unwrap_or(0)
    }
}

/// The results of a run.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    format: u32,
    version: String,
    name: String,
    seed: u64,
    data: DataReport,
    related: Vec<data::related::Related>,
    metric: Metric,
    positive: Option<String>,
    warnings: Vec<String>,
    #[serde(serialize_with = "as_printed")]
    pub(crate) notices: Vec<Notice>,
    models: Vec<ModelReport>,
    comparisons: Vec<Comparison>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    similarity: Vec<Similarity>,
    /// In a stream, the score of always repeating the last label.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_label: Option<f64>,
    /// With the notices that undermine it.
    pub(crate) verdict: Vec<String>,
    no_verdict: Option<NoVerdict>,
    #[serde(skip)]
    pub(crate) run: Run,
    /// That of its sentences, which are worded when it is made.
    #[serde(skip)]
    language: Language,
}

#[derive(Debug, Clone, Serialize)]
struct DataReport {
    #[serde(flatten)]
    summary: data::Summary,
    hash: String,
}

#[derive(Debug, Clone, Serialize)]
struct ModelReport {
    name: String,
    method: String,
    status: Status,
    message: Option<String>,
    learning: Option<crate::model::Learning>,
    settings: serde_json::Map<String, serde_json::Value>,
    parameters: usize,
    fit_seconds: Summary,
    train: BTreeMap<Metric, Summary>,
    test: BTreeMap<Metric, Summary>,
    /// Rows are true classes; the last column counts abstentions.
    #[serde(skip_serializing_if = "Option::is_none")]
    confusion: Option<Vec<Vec<usize>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chosen: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    generations: Vec<Vec<Generation>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threshold: Option<Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<StageReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    noise: Vec<NoiseReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    importance: Vec<Importance>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    importance_by_class: BTreeMap<String, Vec<Importance>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layers: Vec<LayerReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spikes_per_row: Option<BTreeMap<&'static str, f64>>,
    /// For each line of its rules: the rule, what the line gives, and its formula.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    formulas: Vec<[String; 3]>,
    /// The same for each fit of a search.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    found_formulas: Vec<Vec<[String; 3]>>,
}

impl ModelReport {
    fn of(run: &Run, model: usize) -> Self {
        let (header, metrics) = (&run.header, || Metric::all(run.task()).iter().copied());
        let Importances { overall, by_class } = run.importance(model);
        let classes = header.data.class_names().into_iter().map(String::from);
        Self {
            name: run.name(model).to_string(),
            method: header.models[model].method.clone(),
            status: run.status(model),
            message: run.failure_message(model).map(String::from),
            learning: run.learning(model),
            settings: header.models[model].settings.clone(),
            parameters: run.parameters(model),
            fit_seconds: run.seconds(model),
            train: metrics()
                .map(|metric| (metric, run.train(model, metric)))
                .collect(),
            test: metrics()
                .map(|metric| (metric, run.test(model, metric)))
                .collect(),
            confusion: header.data.classes.as_ref().map(|_| run.confusion(model).0),
            chosen: run
                .finished(model)
                .filter_map(|fit| fit.chosen.clone())
                .collect(),
            generations: run
                .finished(model)
                .map(|fit| fit.generations.clone())
                .filter(|all| !all.is_empty())
                .collect(),
            threshold: header.specificity.map(|_| run.thresholds(model)),
            stages: run.stages(model),
            noise: run.noise(model),
            layers: run.layers(model),
            spikes_per_row: run
                .spikes(model)
                .map(|means| ["inputs", "neurons"].into_iter().zip(means).collect()),
            formulas: header.models[model].formulas.clone(),
            found_formulas: (run.finished(model).map(|fit| fit.formulas.clone()))
                .filter(|lines| !lines.is_empty())
                .collect(),
            importance: overall,
            importance_by_class: classes.zip(by_class).collect(),
        }
    }
}

fn as_printed<S: serde::Serializer>(notices: &[Notice], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(notices.iter().map(Notice::to_json))
}

impl Report {
    pub(crate) fn new(run: Run) -> Self {
        let header = &run.header;
        let verdicts = Verdicts::of(&run);
        let notices = [header.notices(), notices::about_results(&run)].concat();
        let sentences = verdicts.sentences(&|model| run.name(model).to_string());
        let cautions = (notices.iter().filter(|notice| notice.undermines_verdict))
            .map(|notice| message!("caution", notice = notice.message));
        let verdict = sentences
            .into_iter()
            .chain(cautions)
            .map(String::from)
            .collect();
        Self {
            format: super::run::FORMAT,
            name: header.name.clone(),
            seed: header.seed,
            version: header.version.clone(),
            data: DataReport {
                summary: header.data.clone(),
                hash: header.data_hash.clone(),
            },
            related: header.related.clone(),
            metric: run.ranking(),
            positive: run.positive_name().map(String::from),
            warnings: notices
                .iter()
                .map(|notice| notice.message.to_string())
                .collect(),
            notices,
            models: run
                .models()
                .map(|model| ModelReport::of(&run, model))
                .collect(),
            comparisons: verdicts.against_leader(),
            similarity: run.similarities(),
            last_label: run.last_label_score(),
            verdict,
            no_verdict: verdicts.withheld,
            run,
            language: Language::current(),
        }
    }

    /// What it says of related rows that were found and kept together.
    pub(crate) fn related_lines(&self) -> impl Iterator<Item = String> {
        let notices = self.notices.iter().filter(|notice| notice.explains_split());
        notices.map(|notice| notice.message.to_string())
    }

    /// This report in the current language.
    pub(crate) fn reworded(&self) -> Cow<'_, Self> {
        match self.language == Language::current() {
            true => Cow::Borrowed(self),
            false => Cow::Owned(Self::new(self.run.clone())),
        }
    }

    /// A model's test scores under a metric named as in the JSON report, such as `"accuracy"`.
    pub fn test_score(&self, model: &str, metric: &str) -> Option<&Summary> {
        let model = self
            .models
            .iter()
            .find(|candidate| candidate.name == model)?;
        model
            .test
            .iter()
            .find(|(own, _)| own.key() == metric)
            .map(|(_, summary)| summary)
    }

    /// What `hebblab run --format json` prints.
    pub fn to_json(&self) -> String {
        super::text_formats::json(self)
    }

    pub(crate) fn has_failure(&self) -> bool {
        self.models
            .iter()
            .any(|model| matches!(model.status, Status::Diverged | Status::Failed))
    }
}

/// The results table and the verdict, as `hebblab run` prints them.
impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&super::text_formats::plain(self))
    }
}
