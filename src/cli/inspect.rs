//! `hebblab inspect`.

use super::flags::ExperimentFlags;
use super::output;
use crate::data::profile::{self, ColumnProfile, Role};
use crate::error::Result;
use crate::notice::Notice;
use crate::report::{table, text_formats};
use crate::text;
use crate::words::{Message, counted, joined, message};
use serde_json::json;

/// Of a wider table, the plain features in the middle are left to the JSON.
const MAX_FEATURES_SHOWN: usize = 60;

const HEADINGS: [&str; 6] = [
    "heading-column",
    "heading-role",
    "heading-type",
    "heading-missing",
    "heading-values",
    "heading-note",
];

#[derive(clap::Args)]
pub struct Options {
    /// A data file, a folder of images, an experiment file, or a name from `hebblab list`
    data: String,
    #[arg(long, value_parser = ["table", "json"], default_value = "table")]
    format: String,
    #[command(flatten)]
    flags: ExperimentFlags,
}

fn column_json(column: &ColumnProfile) -> serde_json::Value {
    json!({
    "name": column.name,
    "role": column.role_key(),
    "type": column.type_key(),
    "missing": column.missing,
    "values": column.values.to_string(),
    "note": column.note.as_ref().map(Message::to_string),
    })
}

pub fn describe(options: Options) -> Result<String> {
    let (data, related) = options.flags.open_data(&options.data)?.load_data()?;
    let (summary, columns) = (data.summary(), profile::columns(&data));
    if options.format == "json" {
        let mut all = json!(summary);
        all["warnings"] = data
            .notices
            .iter()
            .map(|notice| notice.message.to_string())
            .collect();
        all["notices"] = data.notices.iter().map(Notice::to_json).collect();
        all["related"] = json!(related);
        all["read_as"] = data.table.notes.iter().map(Message::to_string).collect();
        all["columns"] = columns.iter().map(column_json).collect();
        return Ok(text_formats::json(&all));
    }
    output::warn(&data.notices);
    let mut rows = vec![[&["#".to_string()], &table::headings(HEADINGS)[..]].concat()];
    let shown = columns
        .iter()
        .zip(1..)
        .filter(|(column, number)| *number <= MAX_FEATURES_SHOWN || column.role != Role::Feature);
    rows.extend(shown.take(2 * MAX_FEATURES_SHOWN).map(|(column, number)| {
        let (name, values) = (
            text::excerpt(&column.name),
            text::excerpt(&column.values.to_string()),
        );
        vec![
            number.to_string(),
            name,
            column.role_label().into(),
            column.type_label().into(),
            text::count(column.missing),
            values,
            column.note.clone().map(String::from).unwrap_or_default(),
        ]
    }));
    let mut lines = vec![joined(
        [
            summary.headline(),
            counted("missing-cells", summary.missing),
        ],
        " · ",
    )];
    lines.extend(
        (!data.table.notes.is_empty())
            .then(|| message!("read-as", notes = joined(data.table.notes.clone(), "; "))),
    );
    lines.push(match &summary.classes {
        Some(classes) => {
            let sizes: Vec<String> = classes
                .iter()
                .map(|(name, size)| format!("{name} ({size})"))
                .collect();
            message!(
                "classification-of",
                target = summary.target,
                classes = sizes.join(", ")
            )
        }
        None if summary.task == crate::data::Task::None => message!("no-labels"),
        None => message!("regression-of", target = summary.target),
    });
    let lines: Vec<String> = lines
        .iter()
        .map(|line| text::printable(&line.to_string()))
        .collect();
    let hidden = columns.len() + 1 - rows.len();
    let more = if hidden > 0 {
        format!("{}\n", message!("inspect-more", hidden))
    } else {
        String::new()
    };
    Ok(format!(
        "{}\n\n{}{more}",
        lines.join("\n"),
        table::align(&rows, usize::MAX)
    ))
}
