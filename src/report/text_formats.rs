//! A report as plain text, Markdown and JSON. Users' names stay text in each.

use super::{Report, Run, details, table};
use crate::text;
use crate::words::message;

pub fn headline(run: &Run) -> String {
    String::from(message!(
        "report-headline",
        data = run.header.data.headline(),
        target = text::excerpt(&run.header.data.target),
        scheme = run.header.scheme(),
        seed = run.header.seed.to_string()
    ))
}

pub fn remarks(report: &Report) -> Vec<String> {
    let run = &report.run;
    let mut notes: Vec<(Vec<&str>, String)> = Vec::new();
    for (name, note) in run
        .models()
        .filter_map(|model| Some((run.name(model), table::note(run, model)?)))
    {
        match notes.iter_mut().find(|(_, other)| *other == note) {
            Some((names, _)) => names.push(name),
            None => notes.push((vec![name], note)),
        }
    }
    let notes = notes.into_iter().map(|(names, note)| match names[..] {
        [only] => format!("{only} {note}"),
        _ => message!("note-of-each", names = crate::words::names(names), note).into(),
    });
    let last_label = run.last_label_score().map(|score| {
        let metric = crate::score::Metric::usual(run.task());
        message!(
            "last-label-scores",
            metric = metric.label(),
            score = table::figure(metric, score)
        )
        .into()
    });
    let decision = table::decision_note(run).map(String::from);
    report
        .verdict
        .iter()
        .cloned()
        .chain(report.related_lines())
        .chain(last_label)
        .chain(decision)
        .chain(notes)
        .collect()
}

/// Each line made safe, after an empty one.
pub fn paragraph(lines: impl IntoIterator<Item = String>) -> String {
    let text: String = (lines.into_iter())
        .map(|line| text::printable(&line) + "\n")
        .collect();
    if text.is_empty() {
        text
    } else {
        format!("\n{text}")
    }
}

pub fn plain(report: &Report) -> String {
    let run = &report.run;
    let remarks = paragraph(remarks(report));
    let detail =
        |own: details::Detail| paragraph([own.title]) + &table::align(&own.rows, own.first_right);
    let details: String = details::of(run).into_iter().map(detail).collect();
    format!(
        "{}\n{}\n{}\n\n{}{remarks}{details}",
        text::printable(&run.header.title()),
        text::printable(&headline(run)),
        text::printable(&run.header.provenance().to_string()),
        table::align(&table::rows(run), 1)
    )
}

pub fn markdown_text(text: &str) -> String {
    let escape = |c| match c {
        '<' => "&lt;".to_string(),
        '>' => "&gt;".to_string(),
        '&' => "&amp;".to_string(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' => format!("\\{c}"),
        _ => c.to_string(),
    };
    text::printable(text).chars().map(escape).collect()
}

/// A name that opens a line, such as `- b` or `1. baseline`, would otherwise start a list.
pub fn markdown_item(text: &str) -> String {
    let mut text = markdown_text(text.trim_start());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let markers = if digits == 0 { ['-', '+'] } else { ['.', ')'] };
    if text[digits..].starts_with(markers) {
        text.insert(digits, '\\');
    }
    format!("- {text}\n")
}

/// A lesson's steps as paragraphs.
fn markdown_steps(run: &Run) -> String {
    let steps = crate::config::Lesson::within(&run.header.experiment)
        .unwrap_or_default()
        .steps;
    let paragraph = |(i, step): (usize, crate::config::lesson::Step)| {
        let (number, text) = (i + 1, crate::config::translated(&step.text));
        let sentence = match run.step == Some(i) {
            true => message!("lesson-current-step", number, text = text.trim()),
            false => message!("lesson-step", number, text = text.trim()),
        };
        format!(
            "\n{}\n",
            markdown_text(&sentence.to_string().replace('`', ""))
        )
    };
    steps.into_iter().enumerate().map(paragraph).collect()
}

/// The headings come first. Columns from `first_right` on are set to the right.
pub fn markdown_table(rows: &[Vec<String>], first_right: usize) -> String {
    let line = |row: &Vec<String>| {
        format!(
            "| {} |",
            Vec::from_iter(row.iter().map(|cell| markdown_text(cell))).join(" | ")
        )
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    let rules = (0..rows[0].len()).map(|i| if i < first_right { ":--|" } else { "--:|" });
    lines.insert(1, format!("|{}", String::from_iter(rules)));
    lines.join("\n")
}

pub fn markdown(report: &Report) -> String {
    let run = &report.run;
    let detail = |own: details::Detail| {
        format!(
            "\n## {}\n\n{}\n",
            markdown_text(&own.title),
            markdown_table(&own.rows, own.first_right)
        )
    };
    let details: String = details::of(run).into_iter().map(detail).collect();
    let warnings = (report
        .notices
        .iter()
        .filter(|notice| !notice.undermines_verdict && !notice.explains_split()))
    .map(|notice| message!("markdown-warning", notice = notice.message).to_string());
    let remarks: String = remarks(report)
        .into_iter()
        .chain(warnings)
        .chain([run.header.provenance().to_string()])
        .map(|remark| markdown_item(&remark.replace('`', "")))
        .collect();
    format!(
        "# {}\n\n{}\n\n{}\n\n{remarks}{details}{}",
        markdown_text(&run.header.title()),
        markdown_text(&headline(run).to_string()),
        markdown_table(&table::rows(run), 1),
        markdown_steps(run)
    )
}

/// JSON with the controls that it would otherwise let through to a terminal escaped too.
pub fn json(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string_pretty(value).expect("reports have string keys");
    let mut escaped = String::with_capacity(text.len() + 1);
    for character in text.chars().chain(['\n']) {
        if character != '\n' && text::is_command(character) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
