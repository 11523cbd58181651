//! An experiment that has been checked against its data.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::file::ExperimentFile;
use super::{ModelPlan, typed, yaml};
use crate::data::split::{Scheme, Split};
use crate::data::{Dataset, Encoding, Name, Order, Scale, ScaleOn, format};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::score::Metric;

/// A validated experiment with its data loaded.
#[derive(Debug)]
pub struct Experiment {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) seed: u64,
    pub(crate) data: Arc<Dataset>,
    pub(crate) order: Order,
    pub(crate) scheme: Scheme,
    pub(crate) repeats: usize,
    pub(crate) validation_fraction: f64,
    pub(crate) metrics: Vec<Metric>,
    pub(crate) models: Vec<ModelPlan>,
    pub(crate) warnings: Vec<String>,
    /// The training rows of the first split.
    pub(crate) train_rows: usize,
    /// The experiment as YAML, with overrides and defaults filled in and paths made absolute.
    pub(crate) resolved: String,
    /// All that decides the scores besides the data itself, wherever its files are.
    pub(crate) settings: String,
    /// All that decided how the data was loaded.
    data_recipe: String,
}

impl Experiment {
    /// `earlier` lends its data if it was loaded the same way, even if the file has changed since.
    pub(super) fn from_file(
        mut file: ExperimentFile,
        default_name: &str,
        folder: &Path,
        earlier: Option<&Self>,
    ) -> Result<Self> {
        let in_evaluation = |error: Error| error.under("evaluation");
        let ExperimentFile {
            data: spec,
            evaluation,
            seed,
            ..
        } = &file;
        if spec.most_variable == Some(0) {
            return Err(Error::new("`most_variable` must be at least 1")
                .under("most_variable")
                .under("data"));
        }
        let data_recipe = format!(
            "{spec:?} {:?} {:?} {seed} {folder:?}",
            evaluation.group, evaluation.test
        );
        let data = match earlier.filter(|earlier| earlier.data_recipe == data_recipe) {
            Some(earlier) => earlier.data.clone(),
            None => Arc::new(Dataset::load(
                spec,
                evaluation.group.as_ref(),
                evaluation.test.as_ref(),
                folder,
                *seed,
            )?),
        };
        let mut warnings = data.warnings.clone();
        if spec.scale_on == ScaleOn::All {
            warnings.push("`scale_on: all` lets test rows leak into the scaling; use it only to reproduce a paper".to_string());
        }
        let scheme = evaluation
            .scheme(&data, &mut warnings)
            .map_err(in_evaluation)?;
        let metrics = evaluation.columns(&data).map_err(in_evaluation)?;
        let train_rows = scheme.split(&data, *seed, 0).train.len();
        if let Some(size) = evaluation
            .train_rows
            .iter()
            .find(|size| !(1..=train_rows).contains(size))
        {
            return Err(in_evaluation(
                Error::new(format!(
                    "a split has {train_rows} training rows, so it cannot train on {size}"
                ))
                .under("train_rows"),
            ));
        }
        let scale = spec.scale.unwrap_or(if data.table.image.is_some() {
            Scale::Minmax
        } else {
            Scale::Standard
        });
        let encoding = Encoding {
            features: data.features.clone(),
            scale,
            scale_on: spec.scale_on,
            log1p: spec.log1p,
            ignore_case: spec.ignore_case,
            missing: spec.missing.iter().map(|word| word.to_string()).collect(),
            most_variable: spec.most_variable,
            most_telling: None,
        };
        let models =
            expand_models(&mut file, &data, &encoding).map_err(|error| error.under("models"))?;
        let splits = scheme.splits_per_repeat() * file.evaluation.repeats;
        limits::FITS
            .check(splits.saturating_mul(models.len()))
            .map_err(in_evaluation)?;

        let name = file
            .name
            .get_or_insert_with(|| Name(default_name.to_string()))
            .to_string();
        (file.data.scale, file.data.task) = (Some(scale), Some(data.task()));
        file.data.target = Some(Name(data.target_name().to_string()));
        if let Scheme::Folds(folds) = scheme {
            file.evaluation.folds = Some(folds);
        }
        let mut portable = ExperimentFile {
            name: None,
            description: None,
            ..file.clone()
        };
        paths(&mut portable).for_each(|path| path.0.clear());
        for path in paths(&mut file).filter(|path| !format::is_builtin(path)) {
            path.0 = std::path::absolute(format::locate(path, folder))
                .map_or(path.to_string(), |path| path.to_string_lossy().into_owned());
        }
        Ok(Self {
            name,
            description: file
                .description
                .as_deref()
                .unwrap_or_default()
                .trim()
                .to_string(),
            seed: file.seed,
            order: file.data.order,
            repeats: file.evaluation.repeats,
            validation_fraction: file.evaluation.validation_fraction,
            resolved: to_text(&file),
            settings: to_text(&portable),
            data,
            scheme,
            metrics,
            models,
            warnings,
            train_rows,
            data_recipe,
        })
    }

    pub(crate) fn splits(&self) -> usize {
        self.scheme.splits_per_repeat() * self.repeats
    }

    pub(crate) fn split(&self, index: usize) -> Split {
        self.scheme.split(&self.data, self.seed, index)
    }

    /// Such as "5 folds × 3 by patient".
    pub(crate) fn scheme_name(&self) -> String {
        let once = match &self.scheme {
            Scheme::Folds(folds) => format!("{folds} folds"),
            Scheme::Fraction(fraction) => format!("{} held out", crate::text::percent(*fraction)),
            Scheme::Fixed(rows) => crate::text::plural(rows.len(), "fixed test row"),
        };
        let repeats = (self.repeats > 1).then(|| format!(" × {}", self.repeats));
        let group = (self.data.group)
            .map(|column| format!(" by {}", crate::text::excerpt(self.data.name(column))));
        [once].into_iter().chain(repeats).chain(group).collect()
    }

    /// With no name, the only model.
    pub(crate) fn find_model(&self, name: Option<&str>) -> Result<usize> {
        let names = || self.models.iter().map(|model| model.name.as_str());
        match name {
            Some(name) => crate::data::NameIndex::new(names()).find(name, "model"),
            None if self.models.len() == 1 => Ok(0),
            None => fail!(
                "name a model with --model: one of {}",
                crate::text::list(names())
            ),
        }
    }

    /// The memory that one fit of a model may take.
    pub(crate) fn fit_bytes(&self, model: &ModelPlan) -> usize {
        4 * self.data.rows() * model.problem.inputs
            + model
                .method
                .outline(&model.problem, self.train_rows)
                .training_bytes
    }
}

fn expand_models(
    file: &mut ExperimentFile,
    data: &Dataset,
    encoding: &Encoding,
) -> Result<Vec<ModelPlan>> {
    let (mut models, mut names) = (Vec::<ModelPlan>::new(), HashSet::new());
    for (position, entry) in file.models.iter_mut().enumerate() {
        for plan in entry
            .expand(data, encoding, &file.evaluation.train_rows)
            .map_err(|error| error.under(position))?
        {
            if !names.insert(plan.name.clone()) {
                fail!(position => "two models are called `{}`; give each its own `name`, and list each value once", plan.name);
            }
            models.push(plan);
        }
        limits::MODELS
            .check(models.len())
            .map_err(|error| error.under(position))?;
    }
    Ok(models)
}

fn paths(file: &mut ExperimentFile) -> impl Iterator<Item = &mut Name> {
    let test = file
        .evaluation
        .test
        .iter_mut()
        .flat_map(|test| [&mut test.source].into_iter().chain(&mut test.labels));
    [&mut file.data.source]
        .into_iter()
        .chain(&mut file.data.labels)
        .chain(test)
}

fn to_text(file: &ExperimentFile) -> String {
    let mut value = serde_json::json!(file);
    typed::drop_nulls(&mut value);
    for section in ["data", "evaluation"] {
        if let Some(keys) = value[section].as_object_mut() {
            keys.retain(|key, value| {
                !(value.as_array().is_some_and(Vec::is_empty)
                    || (*value == false && key != "header"))
            });
        }
    }
    yaml::to_text(&value)
}
