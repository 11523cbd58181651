//! `hebblab init`.

use std::path::Path;

use super::flags::ColumnFlags;
use crate::config::{self, Draft, builtin, edit};
use crate::error::Result;
use crate::system::files;
use crate::text;
use crate::words::message;

#[derive(clap::Args)]
pub struct Options {
    /// A data file to write an experiment for, a built-in experiment to copy, or a new file's name
    #[arg(value_name = "DATA or NAME")]
    from: Option<String>,
    #[command(flatten)]
    columns: ColumnFlags,
    /// A column, such as a patient id, whose equal values stay on one side of each split
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// Copy a lesson without its solutions
    #[arg(long, requires = "from", conflicts_with_all = ["group", "target", "ignore", "task"])]
    student: bool,
}

pub fn write(
    Options {
        from,
        columns,
        group,
        student,
    }: Options,
) -> Result<String> {
    let (from, keys) = (
        from.unwrap_or("experiment".to_string()),
        columns.data_keys(),
    );
    if student {
        return write_for_students(&Draft::open(&from, &[])?);
    }
    let given = Path::new(&from);
    let is_yaml = files::has_extension(given, &["yaml", "yml"]);
    let is_new_name = is_yaml
        || (given.extension().is_none()
            && from == files::name_of(given)
            && Draft::open(&from, &[]).is_err());
    let mut draft = match is_new_name {
        true => Draft {
            label: from.clone(),
            ..Draft::for_data(builtin::DEFAULT, &keys)
        },
        false => Draft::open(&from, &keys)?,
    };
    if builtin::find(&from).is_some() {
        draft.text = keys.iter().try_fold(draft.text, |text, (key, value)| {
            edit::set_data_key(&text, key, value)
        })?;
    }
    if draft.starter.is_some() {
        // A file that cannot be read yet still gets an experiment, in which to say how.
        drop(draft.bind(None));
    }
    if let Some(group) = group {
        let assignment = format!("evaluation.group={}", serde_json::json!(group));
        draft.text = edit::assign(&draft.text, &assignment)?;
    }
    let path = if is_yaml {
        given.to_path_buf()
    } else {
        format!("{}.yaml", draft.stem()).into()
    };
    create(&path, &draft.text)
}

/// The copy of a file stands beside it, so that its paths still lead to the data.
fn write_for_students(draft: &Draft) -> Result<String> {
    let path = match &draft.path {
        Some(original) => original.with_file_name(format!("{}-student.yaml", draft.stem())),
        None => format!("{}.yaml", draft.stem()).into(),
    };
    create(&path, &config::Homework::required(draft)?.for_students()?)
}

fn create(path: &Path, text: &str) -> Result<String> {
    config::create_file(path, text)?;
    let path = text::printable(&path.to_string_lossy());
    let argument = shell_words::quote(&path).into_owned();
    Ok(format!("{}\n", message!("init-wrote", path, argument)))
}
