//! `hebblab inspect`.

use super::arguments::ExperimentFlags;
use super::output;
use crate::data::profile;
use crate::error::Result;
use crate::report::{table, text_formats};
use crate::text;

/// Of a wider table, the plain features in the middle are left to the JSON.
const MOST_FEATURES_SHOWN: usize = 60;

#[derive(clap::Args)]
pub struct Options {
    /// A data file, a folder of images, an experiment file, or a name from `hebblab list`
    data: String,
    #[arg(long, value_parser = ["table", "json"], default_value = "table")]
    format: String,
    #[command(flatten)]
    flags: ExperimentFlags,
}

pub fn describe(options: Options) -> Result<String> {
    let data = options.flags.open_data(&options.data)?.load_data()?;
    let (summary, columns) = (data.summary(), profile::columns(&data));
    if options.format == "json" {
        let mut all = serde_json::json!(summary);
        (all["warnings"], all["read_as"]) = (
            serde_json::json!(data.warnings),
            serde_json::json!(data.table.notes),
        );
        all["columns"] = serde_json::json!(columns);
        return Ok(text_formats::json(&all));
    }
    output::warn(&data.warnings);
    let mut rows = vec![
        ["#", "column", "role", "type", "missing", "values", "note"]
            .map(String::from)
            .to_vec(),
    ];
    let shown = columns
        .iter()
        .zip(1..)
        .filter(|(column, number)| *number <= MOST_FEATURES_SHOWN || column.role != "feature");
    rows.extend(shown.take(2 * MOST_FEATURES_SHOWN).map(|(column, number)| {
        let (name, values) = (text::excerpt(&column.name), text::excerpt(&column.values));
        vec![
            number.to_string(),
            name,
            column.role.into(),
            column.kind.into(),
            text::count(column.missing),
            values,
            column.note.clone().unwrap_or_default(),
        ]
    }));
    let mut lines = vec![format!(
        "{} · {}",
        summary.headline(),
        text::plural(summary.missing, "missing cell")
    )];
    lines.extend(
        (!data.table.notes.is_empty()).then(|| format!("read as: {}", data.table.notes.join("; "))),
    );
    lines.push(match &summary.classes {
        Some(classes) => {
            let sizes: Vec<String> = classes
                .iter()
                .map(|(name, size)| format!("{name} ({size})"))
                .collect();
            format!("classification of {}: {}", summary.target, sizes.join(", "))
        }
        None => format!("regression of {}", summary.target),
    });
    let lines: Vec<String> = lines.iter().map(|line| text::printable(line)).collect();
    let hidden = columns.len() + 1 - rows.len();
    let more = if hidden > 0 {
        format!(
            "and {} more; --format json lists all\n",
            text::count(hidden)
        )
    } else {
        String::new()
    };
    Ok(format!(
        "{}\n\n{}{more}",
        lines.join("\n"),
        table::align(&rows, usize::MAX)
    ))
}
