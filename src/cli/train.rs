//! `hebblab train`.

use std::path::PathBuf;

use super::flags::ExperimentFlags;
use super::progress::StatusLine;
use super::{Outcome, output};
use crate::engine;
use crate::error::Result;
use crate::store::model_file;
use crate::words::{counted, message};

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
    let experiment = options
        .flags
        .open(&options.experiment)?
        .validate_for_training()?;
    let model = experiment.find_model(options.model.as_deref())?;
    model_file::check_destination(&options.out)?;
    output::warn(&experiment.notices);
    let pool = engine::thread_pool(options.flags.threads())?;
    let name = &experiment.models[model].name;
    let watch = StatusLine::watching(message!("training", name));
    let train = || engine::train_on_all_rows(&experiment, model, &watch);
    let outcome = pool.install(|| engine::catch_panic(train)).flatten();
    drop(watch);
    match outcome {
        Ok(trained) => {
            // The end is moments away, and obeying Ctrl-C from here on would lose the training.
            std::mem::forget(crate::system::signals::Postponement::begin());
            model_file::save(&trained, &options.out)?;
            let (parameters, rows) = (
                counted("parameters", trained.learner.cost().parameters),
                counted("rows", experiment.data.own_rows),
            );
            output::note(message!(
                "model-saved",
                name,
                parameters,
                rows,
                path = options.out
            ));
            Ok(Outcome::Success)
        }
        Err(failure) => {
            output::complain(&failure);
            Ok(Outcome::ModelFailed)
        }
    }
}
