//! A run as CSV, and the writer that keeps users' names as text.

use super::{Report, Run};
use crate::data::Dataset;
use crate::score::Metric;
use crate::text;
use crate::words::joined;

/// CSV in which a spreadsheet runs nothing: a cell that would be a formula starts with `'`.
pub struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    pub fn new<S: AsRef<str>>(headings: impl IntoIterator<Item = S>) -> Self {
        let mut csv = Self(csv::Writer::from_writer(Vec::new()));
        csv.row(headings);
        csv
    }

    pub fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        let as_text = |cell: S| {
            let cell = text::printable(cell.as_ref());
            let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
                && !cell.parse().is_ok_and(f64::is_finite);
            if is_formula { format!("'{cell}") } else { cell }
        };
        self.0
            .write_record(cells.into_iter().map(as_text))
            .expect("rows have one length");
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.0.into_inner().expect("memory takes every write"))
            .expect("cells are text")
    }
}

fn optional(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn headings(first: &[&str], run: &Run, patterns: &[&str]) -> Vec<String> {
    let per_metric = Metric::all(run.task()).iter().flat_map(|metric| {
        patterns
            .iter()
            .map(|pattern| pattern.replace('*', &metric.key()))
    });
    first
        .iter()
        .map(|heading| heading.to_string())
        .chain(per_metric)
        .collect()
}

/// One row per model, which ends with whatever undermines the comparison.
pub fn summary(report: &Report) -> String {
    let run = &report.run;
    let undermining = report
        .notices
        .iter()
        .filter(|notice| notice.undermines_verdict);
    let cautions = joined(undermining.map(|notice| notice.message.clone()), ". ").to_string();
    let first = [
        "model",
        "method",
        "status",
        "fits",
        "parameters",
        "fit_seconds",
    ];
    let all = headings(&first, run, &["test_*", "test_*_sd", "train_*"]);
    let mut csv = Csv::new(
        all.into_iter().chain(
            [
                "error_signal",
                "labels_shape_features",
                "passes",
                "cautions",
                "version",
                "data_hash",
                "related",
                "needs",
            ]
            .map(String::from),
        ),
    );
    let related = Vec::from_iter(report.related_lines()).join(". ");
    for (model, info) in run.header.models.iter().enumerate() {
        let counts =
            [run.finished(model).count(), run.parameters(model)].map(|count| count.to_string());
        let scores = Metric::all(run.task()).iter().flat_map(|&metric| {
            let test = run.test(model, metric);
            [test.mean, test.sd, run.train(model, metric).mean]
        });
        let names = [
            info.name.clone(),
            info.method.clone(),
            run.status(model).word().to_string(),
        ];
        csv.row(
            names
                .into_iter()
                .chain(counts)
                .chain(
                    [run.seconds(model).mean]
                        .into_iter()
                        .chain(scores)
                        .map(optional),
                )
                .chain(learning_cells(run, model))
                .chain(
                    [
                        &cautions,
                        &run.header.version,
                        &run.header.data_hash,
                        &related,
                    ]
                    .map(String::clone),
                )
                .chain([needs_cell(run, model)]),
        );
    }
    csv.finish()
}

/// As JSON names them, with a space between.
fn needs_cell(run: &Run, model: usize) -> String {
    let needs = serde_json::json!(run.learning(model).and_then(|learning| learning.needs));
    let names = needs
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|name| name.as_str());
    Vec::from_iter(names).join(" ")
}

fn learning_cells(run: &Run, model: usize) -> [String; 3] {
    run.learning(model)
        .map_or_else(Default::default, |learning| {
            let signal = serde_json::json!(learning.error_signal);
            [
                signal.as_str().unwrap_or_default().to_string(),
                learning.labels_shape_features.to_string(),
                learning.passes.to_string(),
            ]
        })
}

/// One row per fit.
pub fn fits(run: &Run) -> String {
    let mut csv = Csv::new(headings(
        &[
            "model",
            "split",
            "status",
            "chosen",
            "train_rows",
            "parameters",
            "fit_seconds",
        ],
        run,
        &["test_*", "train_*"],
    ));
    let pooled_of = |model| {
        Metric::all(run.task())
            .iter()
            .map(move |&metric| run.pooled(model, metric))
    };
    let pooled: Vec<Vec<_>> = run
        .models()
        .map(|model| pooled_of(model).collect())
        .collect();
    for fit in run.fits.values() {
        let about = [
            run.name(fit.id.model).to_string(),
            (fit.id.split + 1).to_string(),
            fit.status.word().to_string(),
            fit.chosen.clone().unwrap_or_default(),
            fit.train_rows.to_string(),
            fit.parameters.to_string(),
            fit.seconds.to_string(),
        ];
        let scores = Metric::all(run.task())
            .iter()
            .zip(&pooled[fit.id.model])
            .flat_map(|(metric, pooled)| {
                let test = fit.test.get(metric).copied();
                let test = if fit.tested.rows.is_empty() {
                    test
                } else {
                    pooled.or(test)
                };
                [test, fit.train.get(metric).copied()].map(optional)
            });
        csv.row(about.into_iter().chain(scores));
    }
    csv.finish()
}

/// An id column's heading, kept apart from the headings that are `taken`.
pub fn id_heading(name: &str, taken: &[&str]) -> String {
    match taken.contains(&name) {
        true => format!("{name}_id"),
        false => name.to_string(),
    }
}

/// One row per test row of every fit, with its ids if `data` is at hand, and each class's probability.
/// An abstention has no prediction.
pub fn predictions(run: &Run, data: Option<&Dataset>) -> String {
    const HEADINGS: [&str; 6] = ["model", "split", "row", "truth", "prediction", "confidence"];
    let ids = data.map_or(&[][..], |data| &data.ids);
    let classes = run.header.data.class_names();
    let shares = Vec::from_iter(classes.iter().map(|class| format!("p_{class}")));
    let taken = Vec::from_iter(
        HEADINGS
            .into_iter()
            .chain(shares.iter().map(String::as_str)),
    );
    let id_headings = (data.iter()).flat_map(|data| {
        ids.iter()
            .map(|&column| id_heading(data.name(column), &taken))
    });
    let mut csv = Csv::new(
        HEADINGS
            .map(String::from)
            .into_iter()
            .chain(id_headings)
            .chain(shares.clone()),
    );
    for fit in run.fits.values() {
        for (i, row) in fit.tested.rows.iter().enumerate() {
            let place = data.and_then(|data| Some((data, data.row_numbered(*row as usize)?)));
            let names = (ids.iter()).map(|&column| {
                place.map_or(String::new(), |(data, place)| {
                    data.table.show(place, column)
                })
            });
            let answer = [
                run.name(fit.id.model).to_string(),
                (fit.id.split + 1).to_string(),
                row.to_string(),
                run.show_answer(&classes, fit.tested.truth[i]),
                fit.tested.answers[i]
                    .map(|answer| run.show_answer(&classes, answer))
                    .unwrap_or_default(),
                fit.tested
                    .confidence
                    .get(i)
                    .map(f32::to_string)
                    .unwrap_or_default(),
            ];
            let share = |class| fit.tested.probabilities.get(i * classes.len() + class);
            let shares = (0..classes.len())
                .map(|class| share(class).map(f32::to_string).unwrap_or_default());
            csv.row(answer.into_iter().chain(names).chain(shares));
        }
    }
    csv.finish()
}
