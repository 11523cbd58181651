//! An experiment that is valid as far as can be told without its data.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::ExperimentFile;
use super::grouping::Grouping;
use super::keys::PREDICTIONS;
use super::models::Variant;
use super::outside::OutsideSpec;
use super::plan::Shared;
use super::{Experiment, ModelPlan, labels, resolved, stream, typed, unused};
use crate::data::split::Scheme;
use crate::data::{Dataset, Encoding, Name, Scale, ScaleOn, Source, TestFile, format};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::message;

#[derive(Debug, Clone)]
pub struct Checked {
    /// With each model's name and defaults filled in.
    file: ExperimentFile,
    /// For each entry of `models`.
    variants: Vec<Vec<Variant>>,
    /// Where its paths start.
    folder: PathBuf,
    /// It is bound only to train a model on every row, so nothing is tested.
    is_for_training: bool,
}

impl Checked {
    pub fn new(mut file: ExperimentFile, default_name: &str, folder: &Path) -> Result<Self> {
        let counts = [
            ("most_variable", file.data.most_variable),
            ("classes_per_stage", file.data.classes_per_stage),
        ];
        if let Some((key, _)) = counts.iter().find(|(_, count)| *count == Some(0)) {
            return Err(Error::new(message!("at-least-one", key))
                .under(key)
                .under("data"));
        }
        (file.evaluation.check()).map_err(|error| error.under("evaluation"))?;
        stream::check_keys(&file)?;
        file.name
            .get_or_insert_with(|| Name(default_name.to_string()));
        Ok(Self {
            variants: variants(&mut file).map_err(|error| error.under("models"))?,
            file,
            folder: folder.to_path_buf(),
            is_for_training: false,
        })
    }

    /// Leaves out any test file, which must not shape a saved model in any way.
    pub fn for_training(mut self) -> Self {
        (self.file.evaluation.test, self.is_for_training) = (None, true);
        self
    }

    /// An `.npz` file is tested on its own test arrays, unless `evaluation` says how to split it.
    fn find_test_arrays(&mut self) {
        let (spec, evaluation) = (&self.file.data, &mut self.file.evaluation);
        let is_open = evaluation.folds.is_none()
            && evaluation.test_fraction.is_none()
            && evaluation.test_rows.is_none()
            && evaluation.test.is_none()
            && !evaluation.test_then_train
            && evaluation.group.is_none();
        if is_open && !self.is_for_training && format::has_test_arrays(spec, &self.folder) {
            evaluation.test = Some(TestFile {
                source: spec.source.clone(),
                ..TestFile::default()
            });
        }
    }

    /// Loads the data, unless `earlier` has the same, and checks the rest against it.
    pub fn bind(mut self, earlier: Option<&Experiment>) -> Result<Experiment> {
        let mut experiment = self.bind_data(earlier)?;
        for model in (0..experiment.models.len()).filter(|_| !self.is_for_training) {
            let position = experiment.models[model].entry;
            if let Some(keys) = self.file.models[position].method.get(PREDICTIONS) {
                let outside =
                    typed::read::<OutsideSpec>(keys, &[])?.load(&experiment, &self.folder);
                let blamed = |error: Error| {
                    error
                        .under("source")
                        .under(PREDICTIONS)
                        .under(position)
                        .under("models")
                };
                experiment.models[model].outside = Some(Arc::new(outside.map_err(blamed)?));
            }
        }
        Ok(experiment)
    }

    /// All of that but reading the answers that were made elsewhere.
    pub fn bind_data(&mut self, earlier: Option<&Experiment>) -> Result<Experiment> {
        self.find_test_arrays();
        let has_test_file = self.file.evaluation.test.is_some();
        let without_test_file = has_test_file.then(|| Box::new(self.clone().for_training()));
        let in_evaluation = |error: Error| error.under("evaluation");
        let (spec, evaluation, seed) = (&self.file.data, &self.file.evaluation, self.file.seed);
        let source = self.file.source(&self.folder);
        let data = match earlier.filter(|earlier| earlier.source == source) {
            Some(earlier) => earlier.data.clone(),
            None => Arc::new(Source::load(&source)?),
        };
        let mut notices = data.notices.clone();
        notices.retain(|notice| !evaluation.settles(notice));
        if spec.scale_on() == ScaleOn::All {
            notices.push(Notice::new(Code::ScalingLeak, message!("scaling-leaks")));
        }
        let grouping = Grouping::new(evaluation, &data);
        grouping.check(&data).map_err(in_evaluation)?;
        notices.splice(0..0, grouping.notices.iter().cloned());
        let scheme = match self.is_for_training {
            true => Scheme::Fixed(Vec::new()),
            false => (evaluation.scheme(&data, &grouping, &mut notices)).map_err(in_evaluation)?,
        };
        let metrics = evaluation.columns(&data).map_err(in_evaluation)?;
        let scoring = evaluation.scoring(&data).map_err(in_evaluation)?;
        let stages =
            stream::stages(spec, data.targets.outputs()).map_err(|error| error.under("data"))?;
        let splitter = grouping.splitter(&data.targets, &scheme);
        let train_rows = splitter.split(&scheme, seed, 0).train.len();
        evaluation.check_sizes(train_rows).map_err(in_evaluation)?;
        let encoding = self.encoding(&data);
        let shared = Shared {
            data: &data,
            encoding: &encoding,
            order: spec.order,
            train_rows,
            sizes: evaluation.sizes(),
            hides_labels: !evaluation.labelled_rows.is_empty(),
        };
        labels::check(&self.file, &data)?;
        let models = self.plans(&shared).map_err(|error| error.under("models"))?;
        stream::check_models(&models)?;
        labels::note_unlabelled_rows(&data, &models, &mut notices);
        let splits = scheme.splits_per_repeat() * evaluation.repeats;
        limits::FITS
            .check(splits.saturating_mul(models.len()))
            .map_err(in_evaluation)?;

        notices.extend(stream::notices(spec, &models, train_rows));
        notices.extend(unused::notices(evaluation, &models));
        notices.sort_by_key(|notice| !notice.undermines_verdict);

        resolved::fill_in(&mut self.file, &data, encoding.scale, &scheme);
        let file = &self.file;
        let goals = file
            .lesson
            .iter()
            .try_for_each(|lesson| lesson.check_metrics(data.task()));
        goals.map_err(|error| error.under("lesson"))?;
        Ok(Experiment {
            view: file.view,
            lesson: file.lesson.clone(),
            name: file.name.as_deref().unwrap_or_default().to_string(),
            description: file
                .description
                .as_deref()
                .unwrap_or_default()
                .trim()
                .to_string(),
            seed,
            stages,
            scoring,
            repeats: file.evaluation.repeats,
            validation_fraction: file.evaluation.validation_fraction,
            resolved: resolved::text(file, &self.folder),
            ranking: file.evaluation.ranking(data.task()),
            data,
            scheme,
            grouping,
            metrics,
            models,
            notices,
            train_rows,
            source,
            without_test_file,
        })
    }

    fn encoding(&self, data: &Dataset) -> Encoding {
        let spec = &self.file.data;
        Encoding {
            features: data.features.clone(),
            scale: match spec.scale.unwrap_or(Scale::Auto) {
                Scale::Plain if data.table.image.is_some() => Scale::Minmax,
                Scale::Plain => Scale::Standard,
                scale => scale,
            },
            scale_on: spec.scale_on(),
            log1p: spec.log1p,
            ignore_case: spec.ignore_case,
            missing: spec.missing.iter().map(|word| word.to_string()).collect(),
            not_missing: spec
                .not_missing
                .iter()
                .map(|word| word.to_string())
                .collect(),
            most_variable: spec.most_variable,
            most_telling: None,
        }
    }

    fn plans(&self, shared: &Shared) -> Result<Vec<ModelPlan>> {
        let (mut plans, mut names) = (Vec::new(), HashSet::new());
        for (position, (entry, variants)) in self.file.models.iter().zip(&self.variants).enumerate()
        {
            let own = entry.plans(position, variants, shared);
            for plan in own.map_err(|error| error.under(position))? {
                if !names.insert(plan.name.clone()) {
                    fail!(position => "two-models-one-name", name = plan.name);
                }
                plans.push(plan);
            }
        }
        Ok(plans)
    }
}

fn variants(file: &mut ExperimentFile) -> Result<Vec<Vec<Variant>>> {
    let (sizes, mut models) = (file.evaluation.sizes().len(), 0);
    let expand = |(position, entry): (usize, &mut super::file::ModelEntry)| {
        let variants = entry.variants(sizes).and_then(|variants| {
            models += variants.len() * sizes.max(1);
            limits::MODELS.check(models).map(|()| variants)
        });
        variants.map_err(|error| error.under(position))
    };
    file.models.iter_mut().enumerate().map(expand).collect()
}
