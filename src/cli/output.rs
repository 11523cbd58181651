//! Writing to stdout and stderr without panicking when either is gone.

use std::io::{ErrorKind, Write};

use super::Outcome;
use crate::error::{Error, Result};
use crate::report::{Report, text_formats};
use crate::text;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Markdown,
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn note(line: &str) {
    drop(writeln!(std::io::stderr(), "{}", text::printable(line)));
}

pub fn warn(warnings: &[String]) {
    warnings
        .iter()
        .for_each(|warning| note(&format!("warning: {warning}")));
}

/// The first `already_warned` warnings were shown before the run.
pub fn print_report(report: &Report, format: Format, already_warned: usize) -> Result<Outcome> {
    print(&match format {
        Format::Table => report.to_string(),
        Format::Json => report.to_json(),
        Format::Csv => text_formats::summary_csv(&report.run),
        Format::Markdown => text_formats::markdown(report),
    })?;
    warn(&report.warnings[already_warned..]);
    if matches!(format, Format::Json | Format::Csv) {
        let run = &report.run;
        let failed = run.models().filter(|&model| run.mishap(model).is_some());
        warn(
            &failed
                .filter_map(|model| {
                    Some(format!(
                        "{} {}",
                        run.name(model),
                        crate::report::table::note(run, model)?
                    ))
                })
                .collect::<Vec<_>>(),
        );
    }
    Ok(if report.has_failure() {
        Outcome::ModelFailed
    } else {
        Outcome::Success
    })
}
