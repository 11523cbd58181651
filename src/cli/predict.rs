//! `hebblab predict`.

use std::path::PathBuf;

use ndarray_npy::WriteNpyExt;

use super::output;
use crate::config::Draft;
use crate::error::{Error, Result, fail};
use crate::memory;
use crate::model::predict;
use crate::store::model_file;
use crate::system::{files, progress};
use crate::words::message;

#[derive(clap::Args)]
pub struct Options {
    /// A file saved by `hebblab train`
    model: PathBuf,
    /// A data file, an image, or a folder of images; columns are matched by name
    data: String,
    /// How to print the predictions
    #[arg(long, value_parser = ["csv", "json"], default_value = "csv")]
    format: String,
    /// Print only the N rows that most need a human look, least certain first
    #[arg(long, value_name = "N")]
    uncertain: Option<usize>,
    /// Print every score against the file's labels, in place of the predictions
    #[arg(long, conflicts_with = "uncertain")]
    scores: bool,
    /// Treat absent columns as missing cells, and count them
    #[arg(long)]
    fill_missing: bool,
    /// Write the activities of this hidden layer, counted from 1, as a NumPy array
    #[arg(long, value_name = "N", requires = "out", conflicts_with_all = ["uncertain", "scores"])]
    layer: Option<usize>,
    /// The .npy file for --layer
    #[arg(long, value_name = "FILE", requires = "layer")]
    out: Option<PathBuf>,
    /// Settle how the file is read, as in data.sheet=2 or data.transpose=true; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub fn answer(options: Options) -> Result<String> {
    let trained = model_file::load(&options.model)?;
    let reading = Draft {
        overrides: options.set,
        ..Draft::for_data(&options.data, &[])
    }
    .data_spec()?;
    let stage = progress::stage(message!("stage-predicting", name = options.data));
    let mut predicted = predict::predict(&trained, reading, options.fill_missing)?;
    drop(stage);
    options
        .uncertain
        .into_iter()
        .try_for_each(|count| predicted.keep_least_certain(count))?;
    output::warn(&predicted.notices);
    if let Some((layer, out)) = options.layer.zip(options.out) {
        let data = crate::data::format::locate(&options.data, "".as_ref());
        if out.exists()
            && (out.canonicalize().ok() == data.canonicalize().ok()
                || !files::has_extension(&out, &["npy"]))
        {
            fail!("name-taken", path = out);
        }
        let mut bytes = Vec::new();
        (predicted.activities(layer)?.write_npy(&mut bytes))
            .map_err(|cause| Error::writing(&out, cause))?;
        return files::replace(&out, &bytes).map(|()| String::new());
    }
    if options.scores {
        let lacking = || {
            Error::new(message!(
                "no-labels-to-score",
                target = trained.encoder.target
            ))
        };
        return predicted
            .scores(options.format == "json")
            .ok_or_else(lacking);
    }
    let remarks = [predicted.threshold_sentence(), predicted.scores_sentence()];
    remarks.into_iter().flatten().for_each(output::note);
    let _stage = progress::stage(message!("stage-writing-answers"));
    // A probability takes a dozen characters, or a JSON value and its class's name.
    let each = if options.format == "json" { 160 } else { 24 };
    memory::check(predicted.rows.len() * (predicted.classes.len() + 2) * each)?;
    Ok(if options.format == "json" {
        predicted.to_json()
    } else {
        predicted.to_csv()
    })
}
