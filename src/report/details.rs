//! The small tables that follow the results: needs, thresholds, stages, noise and importance.

use super::csv::Csv;
use super::table::figure;
use super::{Run, Summary, learning};
use crate::score::Metric;
use crate::text;
use crate::words::{Message, message};

/// JSON and CSV hold every model, stage and feature; a page holds this many.
const MAX_MODELS: usize = 6;
const MAX_STAGES: usize = 10;
const MAX_CLASSES: usize = 20;
const TOP_FEATURES: usize = 10;
const TOP_OF_CLASS: usize = 3;

pub struct Detail {
    pub title: String,
    /// The headings first. Columns from `first_right` on hold numbers.
    pub rows: Vec<Vec<String>>,
    pub first_right: usize,
}

fn detail(
    title: Message,
    first_right: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> Option<Detail> {
    let rows: Vec<Vec<String>> = rows.collect();
    (rows.len() > 1).then(|| Detail {
        title: title.to_string(),
        rows,
        first_right,
    })
}

fn row(first: impl ToString, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(first.to_string()).chain(rest).collect()
}

fn shown(metric: Metric, value: Option<f64>) -> String {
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
    let sound = Vec::from_iter(run.models().filter(|&model| run.failure(model).is_none()));
    let mut best = run.ranked_models();
    best.retain(|&model| !run.header.models[model].is_baseline);
    best.truncate(MAX_MODELS);
    best.sort_unstable();
    let needs = learning::table(run.learners()).into_iter();
    let mut details = Vec::from_iter(detail(message!("needs-title"), 1, needs));
    details.extend(thresholds(run, &sound));
    details.extend(forgetting(run, &sound));
    details.extend(best.iter().filter_map(|&model| stage_table(run, model)));
    details.extend(noise(run, &sound));
    if run.header.importance {
        details.extend(importance(run, &best));
    }
    details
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

fn forgetting(run: &Run, models: &[usize]) -> Option<Detail> {
    let line = |&model: &usize| {
        let stages = run.stages(model)?;
        let first = |row: &[Option<f64>]| shown(Metric::Accuracy, row[0]);
        let cells = [
            first(stages.accuracy.first()?),
            first(stages.accuracy.last()?),
            with_spread(Metric::Accuracy, &stages.forgetting),
        ];
        Some(row(run.name(model), cells))
    };
    let headings = [
        message!("heading-first-stage-then"),
        message!("heading-first-stage-last"),
        message!("forgetting"),
    ];
    let headings = row(message!("heading-model"), headings.map(String::from));
    detail(
        message!("forgetting-title"),
        1,
        [headings].into_iter().chain(models.iter().filter_map(line)),
    )
}

fn stage_table(run: &Run, model: usize) -> Option<Detail> {
    let stages = run
        .stages(model)
        .filter(|own| own.classes.len() <= MAX_STAGES)?;
    let label = |stage| text::truncate(&stages.label(stage), 16);
    let headings = row(
        message!("heading-after-stage"),
        (0..stages.classes.len()).map(label),
    );
    let line = |(i, scores): (usize, &Vec<Option<f64>>)| {
        let cell =
            |(j, score): (usize, &Option<f64>)| shown(Metric::Accuracy, score.filter(|_| j <= i));
        row(i + 1, scores.iter().enumerate().map(cell))
    };
    let rows = [headings]
        .into_iter()
        .chain(stages.accuracy.iter().enumerate().map(line));
    detail(
        message!("stage-table-title", name = run.name(model)),
        1,
        rows,
    )
}

fn noise(run: &Run, models: &[usize]) -> Option<Detail> {
    let (levels, metric) = (&run.header.noise, run.ranking());
    levels.first()?;
    let added = levels.iter().filter(|&&level| level > 0.0);
    let headings = row(
        message!("heading-model"),
        [&0.0].into_iter().chain(added).map(f64::to_string),
    );
    let line = |&model: &usize| {
        let noisy = run.noise(model).into_iter().filter(|own| own.level > 0.0);
        let scores = [run.test(model, metric).mean]
            .into_iter()
            .chain(noisy.map(|own| own.score.mean));
        row(run.name(model), scores.map(|score| shown(metric, score)))
    };
    let title = message!("noise-title", metric = metric.label());
    detail(
        title,
        1,
        [headings].into_iter().chain(models.iter().map(line)),
    )
}

/// The features that matter most to any of the models, and the leader's for each class.
fn importance(run: &Run, models: &[usize]) -> Vec<Detail> {
    let all = Vec::from_iter(models.iter().map(|&model| run.importance(model)));
    let mut top: Vec<&str> = Vec::new();
    for feature in
        (0..TOP_FEATURES).flat_map(|rank| all.iter().filter_map(move |own| own.overall.get(rank)))
    {
        if !top.contains(&&*feature.feature) && top.len() < TOP_FEATURES {
            top.push(&feature.feature);
        }
    }
    let means = |name: &str| {
        let found = all
            .iter()
            .map(|own| own.overall.iter().find(|own| own.feature == name));
        Vec::from_iter(found.map(|own| own.map(|own| own.mean)))
    };
    let total = |name: &str| means(name).into_iter().flatten().sum::<f64>();
    top.sort_by(|a, b| total(b).total_cmp(&total(a)));
    let headings = row(
        message!("heading-feature"),
        models.iter().map(|&model| run.name(model).to_string()),
    );
    let line = |name: &&str| {
        row(
            name,
            means(name)
                .into_iter()
                .map(|mean| mean.map(small_figure).unwrap_or_default()),
        )
    };
    let title = message!("importance-title", metric = run.ranking().label());
    let overall = detail(title, 1, [headings].into_iter().chain(top.iter().map(line)));

    let leader = (run.ranked_models().into_iter())
        .find_map(|model| models.iter().position(|&own| own == model));
    let by_class = leader.and_then(|leader| {
        let names = run.header.data.class_names().into_iter().take(MAX_CLASSES);
        let lines = names.zip(&all[leader].by_class).map(|(class, features)| {
            let named = (features
                .iter()
                .take(TOP_OF_CLASS)
                .filter(|own| own.mean > 0.0))
            .map(|own| format!("{} ({})", own.label(), small_figure(own.mean)));
            row(class, [Vec::from_iter(named).join(", ")])
        });
        let headings = row(
            message!("heading-class"),
            [message!("heading-features").to_string()],
        );
        let title = message!("importance-by-class-title", name = run.name(models[leader]));
        detail(title, 2, [headings].into_iter().chain(lines))
    });
    overall.into_iter().chain(by_class).collect()
}

/// The files that hold these in full, each with its name, if the run has anything for it.
pub fn csv_files(run: &Run) -> Vec<(&'static str, String)> {
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let mut stages = Csv::new(["model", "after_stage", "on_stage", "classes", "accuracy"]);
    let mut noise = Csv::new(["model", "level", "metric", "mean", "sd"]);
    let mut importance = Csv::new(["model", "class", "feature", "mean", "sd", "in_class"]);
    for model in run.models() {
        let name = run.name(model);
        for own in run.stages(model).iter() {
            for (i, scores) in own.accuracy.iter().enumerate() {
                for (j, &score) in scores.iter().enumerate() {
                    let place = [
                        (i + 1).to_string(),
                        (j + 1).to_string(),
                        own.classes[j].join(", "),
                    ];
                    stages.row(row(name, place.into_iter().chain([number(score)])));
                }
            }
        }
        for own in run.noise(model) {
            let cells = [
                own.level.to_string(),
                run.ranking().key(),
                number(own.score.mean),
                number(own.score.sd),
            ];
            noise.row(row(name, cells));
        }
        let own = run.importance(model);
        let classes = run.header.data.class_names().into_iter().zip(&own.by_class);
        for (class, features) in [("", &own.overall)].into_iter().chain(classes) {
            for own in features {
                importance.row([
                    name,
                    class,
                    &own.feature,
                    &own.mean.to_string(),
                    &own.sd.to_string(),
                    own.in_class.unwrap_or_default(),
                ]);
            }
        }
    }
    let files = [
        (run.has_stages(), CSV_NAMES[0], stages),
        (!run.header.noise.is_empty(), CSV_NAMES[1], noise),
        (run.header.importance, CSV_NAMES[2], importance),
    ];
    (files.into_iter().filter(|(is_due, ..)| *is_due))
        .map(|(_, name, csv)| (name, csv.finish()))
        .collect()
}

pub const CSV_NAMES: [&str; 3] = ["stages.csv", "noise.csv", "importance.csv"];
