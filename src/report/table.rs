//! The results table as text, for the terminal, the explorer and Markdown alike.

use unicode_width::UnicodeWidthStr;

use super::{Run, Summary};
use crate::score::Metric;
use crate::text;
use crate::words::{Message, counted, joined, message};

const MAX_CHOICES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    /// `true` adds the spread over the splits.
    Test(Metric, bool),
    Train,
    Parameters,
    Seconds,
}

pub fn columns(run: &Run) -> Vec<Column> {
    let main = run.ranking();
    let mut columns: Vec<Column> = run
        .header
        .metrics
        .iter()
        .map(|&metric| Column::Test(metric, metric == main))
        .collect();
    let is_accuracy = |column: &Column| matches!(column, Column::Test(metric, _) if [main, Metric::LenientAccuracy].contains(metric));
    if let Some(position) = columns.iter().rposition(is_accuracy) {
        // Coverage explains the gap between strict and lenient accuracy, so nothing comes between them.
        let after = if run.header.metrics.contains(&Metric::LenientAccuracy) {
            columns.len()
        } else {
            position + 1
        };
        columns.insert(after, Column::Train);
    }
    // A stream learns each row once, and so has no score on rows that it has learned.
    columns.retain(|column| *column != Column::Train || !run.header.is_stream);
    // Coverage says nothing while every model answers every row, unless it was asked for.
    let is_whole = |model| {
        run.test(model, Metric::Coverage)
            .mean
            .is_none_or(|share| share == 1.0)
    };
    if run.header.has_usual_metrics && main != Metric::Coverage && run.models().all(is_whole) {
        columns.retain(|column| !matches!(column, Column::Test(Metric::Coverage, _)));
    }
    columns.extend([Column::Parameters, Column::Seconds]);
    columns
}

pub fn figure(metric: Metric, value: f64) -> String {
    match metric {
        Metric::Coverage => text::percent(value),
        Metric::Rmse | Metric::Mae => text::brief(value),
        _ if value.abs() >= 100.0 => text::brief(value),
        _ => format!("{:.3}", thousandths(value)),
    }
}

/// Without its sign. 100 is kept for what is perfect.
pub fn whole_percent(share: f64) -> String {
    format!(
        "{:.0}",
        (share * 100.0).min(if share < 1.0 { 99.0 } else { 100.0 })
    )
}

/// Rounded for printing, so that a hair below zero does not show as `-0.000`.
pub fn thousandths(value: f64) -> f64 {
    if value.abs() < 0.0005 { 0.0 } else { value }
}

impl Column {
    pub fn heading(self) -> String {
        String::from(match self {
            Self::Test(metric, true) => message!("heading-test", metric = metric.label()),
            Self::Test(metric, false) => metric.label(),
            Self::Train => message!("heading-train"),
            Self::Parameters => message!("heading-parameters"),
            Self::Seconds => message!("heading-fit"),
        })
    }

    /// Empty until a fit has finished.
    pub fn cell(self, run: &Run, model: usize) -> String {
        let show = |summary: Summary, metric, with_spread: bool| {
            let sd = summary.sd.filter(|_| with_spread);
            super::details::with_spread(metric, &Summary { sd, ..summary })
        };
        match self {
            Self::Test(metric, with_spread) => show(run.test(model, metric), metric, with_spread),
            Self::Train => show(run.train(model, run.ranking()), run.ranking(), false),
            _ if run.header.models[model].answers_hash.is_some() => String::new(),
            Self::Parameters => run
                .finished(model)
                .next()
                .map(|_| text::count(run.parameters(model)))
                .unwrap_or_default(),
            Self::Seconds => run
                .seconds(model)
                .mean
                .map(text::duration)
                .unwrap_or_default(),
        }
    }
}

/// The headings, then a row per model. A model that did not finish shows its status, since the
/// mean of its luckier fits would flatter it.
pub fn rows(run: &Run) -> Vec<Vec<String>> {
    let columns = columns(run);
    let row = |first: &str, cell: &dyn Fn(usize, Column) -> String| {
        [first.to_string()]
            .into_iter()
            .chain(
                columns
                    .iter()
                    .enumerate()
                    .map(|(i, &column)| cell(i, column)),
            )
            .collect()
    };
    let models = run.models().map(|model| match run.failure(model) {
        Some(fit) => row(run.name(model), &|i, _| {
            if i == 0 {
                fit.status.label().to_string()
            } else {
                String::new()
            }
        }),
        None => row(run.name(model), &|_, column| column.cell(run, model)),
    });
    [row(&message!("heading-model").to_string(), &|_, column| {
        column.heading()
    })]
    .into_iter()
    .chain(models)
    .collect()
}

/// What the table alone would not say about a model.
pub fn note(run: &Run, model: usize) -> Option<String> {
    if let (Some(fit), Some(message)) = (run.failure(model), run.failure_message(model)) {
        return Some(format!("{}: {message}.", fit.status.label()));
    }
    let mut choices: Vec<(&str, usize)> = Vec::new();
    for chosen in run.finished(model).filter_map(|fit| fit.chosen.as_deref()) {
        match choices.iter_mut().find(|(label, _)| *label == chosen) {
            Some((_, count)) => *count += 1,
            None => choices.push((chosen, 1)),
        }
    }
    choices.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let shown = (choices.iter().take(MAX_CHOICES))
        .map(|(label, count)| message!("note-choice", label, fits = counted("fits", *count)));
    let shown = joined(shown, ", ");
    let chose = match choices.len() {
        0 => None,
        1..=MAX_CHOICES => Some(message!("note-chose", shown)),
        _ => Some(message!("note-chose-and-others", shown)),
    };
    let note = match (chose, run.header.models[model].caveat()) {
        (Some(chose), Some(caveat)) => message!("note-with-caveat", chose, caveat),
        (chose, caveat) => chose.or(caveat)?,
    };
    Some(format!("{note}."))
}

/// Which class sensitivity speaks of, and how thresholds were set, if the table shows either.
pub fn decision_note(run: &Run) -> Option<Message> {
    let class = text::excerpt(run.positive_name()?);
    let has_positive = |metric: &Metric| {
        matches!(
            metric,
            Metric::Sensitivity | Metric::Specificity | Metric::AveragePrecision
        )
    };
    match run.header.specificity {
        Some(wanted) => Some(message!(
            "note-threshold",
            class,
            wanted = wanted.to_string()
        )),
        None => run
            .header
            .metrics
            .iter()
            .any(has_positive)
            .then(|| message!("note-positive", class)),
    }
}

/// The words of messages that have no fields.
pub fn headings<const N: usize>(ids: [&'static str; N]) -> [String; N] {
    ids.map(|id| Message::named(id).to_string())
}

/// Lines up cells for a terminal. Columns from `first_right` on are set to the right.
pub fn align(rows: &[Vec<String>], first_right: usize) -> String {
    let rows: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| text::printable(cell)).collect())
        .collect();
    let columns = rows.first().map_or(0, Vec::len);
    let widths: Vec<usize> = (0..columns)
        .map(|i| rows.iter().map(|row| row[i].width()).max().unwrap_or(0))
        .collect();
    let roomy_width = widths.iter().sum::<usize>() + 3 * columns.saturating_sub(1);
    let between = if roomy_width > 80 { "  " } else { "   " };
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(i, (cell, width))| {
                let gap = " ".repeat(width - cell.width());
                if i < first_right {
                    format!("{cell}{gap}")
                } else {
                    format!("{gap}{cell}")
                }
            });
        format!("{}\n", cells.collect::<Vec<_>>().join(between).trim_end())
    };
    rows.iter().map(line).collect()
}
