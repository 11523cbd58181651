//! `hebblab train`.

use std::path::PathBuf;

use super::arguments::ExperimentFlags;
use super::{Outcome, output};
use crate::error::Result;
use crate::report::model_file;
use crate::{engine, text};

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
    model_file::check_destination(&options.out)?;
    output::warn(&experiment.warnings);
    let pool = engine::thread_pool(options.flags.threads())?;
    match pool
        .install(|| engine::catch_panic(|| engine::train_on_all_rows(&experiment, model)))
        .flatten()
    {
        Ok(trained) => {
            let name = &experiment.models[model].name;
            // From here Ctrl-C only sets a flag: the end is moments away, and dying now would lose
            // the training and leave half a file behind.
            drop(signal_hook::flag::register(
                signal_hook::consts::SIGINT,
                std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
            ));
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
