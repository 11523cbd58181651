//! The small tables that follow the results: needs, thresholds, and those of each section.

use super::table::figure;
use super::{Run, Summary, learning};
use crate::score::Metric;
use crate::text;
use crate::words::{Message, message};

/// JSON and CSV hold every model, stage and feature; a page holds this many.
const MAX_MODELS: usize = 6;

pub struct Detail {
    pub title: String,
    /// The headings first. Columns from `first_right` on hold numbers.
    pub rows: Vec<Vec<String>>,
    pub first_right: usize,
    /// The last column holds formulas.
    pub has_formulas: bool,
}

pub fn detail(
    title: Message,
    first_right: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> Option<Detail> {
    let rows: Vec<Vec<String>> = rows.collect();
    (rows.len() > 1).then(|| Detail {
        title: title.to_string(),
        rows,
        first_right,
        has_formulas: false,
    })
}

pub fn row(first: impl ToString, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(first.to_string()).chain(rest).collect()
}

pub fn shown(metric: Metric, value: Option<f64>) -> String {
    value.map(|value| figure(metric, value)).unwrap_or_default()
}

pub fn with_spread(metric: Metric, summary: &Summary) -> String {
    match summary.sd {
        Some(sd) => format!("{} ± {}", shown(metric, summary.mean), figure(metric, sd)),
        None => shown(metric, summary.mean),
    }
}

/// Three decimals would show most of a long list as 0.
pub fn small_figure(value: f64) -> String {
    match value.abs() {
        ..0.000_05 => "0".to_string(),
        ..0.01 => format!("{value:.4}"),
        _ => figure(Metric::Accuracy, value),
    }
}

pub fn of(run: &Run) -> Vec<Detail> {
    let needs = learning::table(run.learners()).into_iter();
    let mut details = Vec::from_iter(detail(message!("needs-title"), 1, needs));
    details.extend(thresholds(run, &sound_models(run)));
    details.extend(
        super::sections::ALL
            .iter()
            .flat_map(|section| section.tables(run)),
    );
    details
}

/// Those that did not diverge or fail.
pub fn sound_models(run: &Run) -> Vec<usize> {
    Vec::from_iter(run.models().filter(|&model| run.failure(model).is_none()))
}

/// As many of the best as a page has room for, in the experiment's order.
pub fn best_models(run: &Run) -> Vec<usize> {
    let mut best = run.ranked_models();
    best.retain(|&model| !run.header.models[model].is_baseline);
    best.truncate(MAX_MODELS);
    best.sort_unstable();
    best
}

fn thresholds(run: &Run, models: &[usize]) -> Option<Detail> {
    let class = text::excerpt(run.header.specificity.and(run.positive_name())?);
    let line = |&model: &usize| {
        let Summary { mean, sd, .. } = run.thresholds(model);
        Some(row(
            run.name(model),
            [text::brief(mean?), sd.map(text::brief).unwrap_or_default()],
        ))
    };
    let headings = row(
        message!("heading-model"),
        [message!("heading-mean"), message!("heading-sd")].map(String::from),
    );
    detail(
        message!("thresholds-title", class),
        1,
        [headings].into_iter().chain(models.iter().filter_map(line)),
    )
}
