//! The public API. All of it must keep working in later releases, so it stays small.

use std::path::Path;
use std::sync::Arc;

use crate::config::{Draft, Experiment, Study};
use crate::data::{DataSpec, Name};
use crate::engine::study::{StudyEvent, StudyPlan, run_study};
use crate::engine::{self, Detail, Event};
use crate::error::{Result, fail};
use crate::model::Trained;
use crate::model::predict;
use crate::report::study::{Part, StudyReport, StudyRun};
use crate::report::{Report, Run};
use crate::store::model_file;

impl Experiment {
    /// Loads an experiment file, a built-in experiment, or a data file with the default models.
    pub fn load(path_or_name: &str) -> Result<Self> {
        Draft::open(path_or_name, &[])?.validate()
    }

    /// Reads an experiment from text. Its paths are relative to the working folder.
    pub fn from_yaml(yaml: &str) -> Result<Self> {
        Draft::from_text(yaml, "experiment").validate()
    }

    /// Runs every fit, on all cores. A model that diverges is reported, not an error.
    pub fn run(self) -> Result<Report> {
        Run::of_all_fits(&Arc::new(self)).map(Report::new)
    }

    /// Fits the model of that name on all rows.
    pub fn train(&self, name: &str) -> Result<Model> {
        let model = self.find_model(Some(name))?;
        let trained = engine::thread_pool(engine::default_threads())?
            .install(|| engine::train_on_all_rows(self, model, &|_| false))?;
        Ok(Model(trained))
    }
}

impl Study {
    /// Loads a file or a built-in experiment that has `datasets`. No data is read yet.
    pub fn load(path_or_name: &str) -> Result<Self> {
        Self::required(&Draft::open(path_or_name, &[])?)
    }

    /// Reads a study from text. Its paths are relative to the working folder.
    ///
    /// ```
    /// let yaml = "{datasets: [iris, wine], models: [linear, majority]}";
    /// let report = hebblab::Study::from_yaml(yaml)?.run()?;
    /// assert_eq!(report.mean_rank("linear"), Some(1.0));
    /// # Ok::<(), hebblab::Error>(())
    /// ```
    pub fn from_yaml(yaml: &str) -> Result<Self> {
        Self::required(&Draft::from_text(yaml, "study"))
    }

    fn required(draft: &Draft) -> Result<Self> {
        match Self::of(draft)? {
            Some(study) => Ok(study),
            None => fail!("not-a-study", label = draft.label),
        }
    }

    /// Loads one data set, as the experiment that it is alone.
    pub fn experiment(&self, name: &str) -> Result<Experiment> {
        self.bind(self.find(name)?, None)
    }

    /// Runs every fit, on all cores. An unreadable data set is reported, unless all are.
    pub fn run(&self) -> Result<StudyReport> {
        let (mut run, mut first_error) = (StudyRun::new(self), None);
        let plan = StudyPlan::new(engine::default_threads(), Detail::Scores);
        run_study(self, plan, |index, event| {
            match event {
                StudyEvent::Loaded(experiment, _) => {
                    run.parts[index] = Part::Run(Run::new(experiment))
                }
                StudyEvent::Unreadable(error) => {
                    run.parts[index] = Part::Unreadable(error.message.clone());
                    first_error.get_or_insert(error);
                }
                StudyEvent::Fit(Event::Finished(fit)) => run.add(index, fit),
                StudyEvent::Fit(_) => {}
            }
            Ok(())
        })?;
        match first_error.filter(|_| run.runs().next().is_none()) {
            Some(error) => Err(error),
            None => Ok(StudyReport::new(run)),
        }
    }
}

/// A trained model, with the encoding of its inputs and its class names.
pub struct Model(Trained);

/// A model's answer for one row.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The likeliest class, or that which the model's threshold chose; `None` for regression, or if the model abstains.
    pub class: Option<String>,
    /// One probability for each of [`Model::classes`], or the predicted value.
    pub outputs: Vec<f32>,
}

impl Model {
    /// Opens a file written by [`Model::save`] or `hebblab train`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        model_file::load(path.as_ref()).map(Self)
    }

    /// Writes the model as one safetensors file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        model_file::save(&self.0, path.as_ref())
    }

    /// The class names in natural order; empty for regression.
    pub fn classes(&self) -> &[String] {
        &self.0.encoder.classes
    }

    /// Answers each row of a data file or folder of images, matching columns by name.
    pub fn predict(&self, data: impl AsRef<Path>) -> Result<Vec<Prediction>> {
        let reading = DataSpec {
            source: Name(data.as_ref().to_string_lossy().into_owned()),
            ..DataSpec::default()
        };
        let answers = predict::predict(&self.0, reading, false)?.predictions;
        let prediction = |row| Prediction {
            class: answers
                .class(row)
                .and_then(|class| self.classes().get(class).cloned()),
            outputs: answers.outputs.row(row).to_vec(),
        };
        Ok((0..answers.rows()).map(prediction).collect())
    }
}
