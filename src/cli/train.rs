//! `hebblab train`.

use std::path::PathBuf;

use super::arguments::ExperimentFlags;
use super::{Outcome, output};
use crate::error::{Result, fail};
use crate::report::model_file;
use crate::{engine, files, text};

#[derive(clap::Args)]
pub struct Options {
    /// An experiment file, a data file, or a name from `hebblab list`
    experiment: String,
    /// The model's name in the results table; needed if there are several
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Where to save it, as safetensors
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    flags: ExperimentFlags,
}

pub fn execute(options: Options) -> Result<Outcome> {
    let experiment = options.flags.open(&options.experiment)?.validate()?;
    let model = experiment.find_model(options.model.as_deref())?;
    let folder = files::folder_of(&options.out);
    if !folder.is_dir() {
        fail!(
            "there is no folder {} to save the model in",
            folder.display()
        );
    }
    output::warn(&experiment.warnings);
    let pool = engine::thread_pool(options.flags.threads())?;
    match pool
        .install(|| engine::catch_panic(|| engine::train_on_all_rows(&experiment, model)))
        .flatten()
    {
        Ok(trained) => {
            let name = &experiment.models[model].name;
            model_file::save(&trained, &options.out)?;
            let (parameters, rows) = (
                text::plural(trained.learner.parameters(), "parameter"),
                text::plural(experiment.data.own_rows, "row"),
            );
            output::note(&format!(
                "saved {name} ({parameters}, trained on {rows}) as {}",
                options.out.display()
            ));
            Ok(Outcome::Success)
        }
        Err(failure) => {
            output::note(&format!("error: {failure}"));
            Ok(Outcome::ModelFailed)
        }
    }
}
