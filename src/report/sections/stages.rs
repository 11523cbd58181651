//! What each model keeps of the earlier stages of `order: by_class`.

use super::{CSV_NAMES, Section, number};
use crate::report::Run;
use crate::report::csv::Csv;
use crate::report::details::{Detail, best_models, detail, row, shown, sound_models, with_spread};
use crate::score::Metric;
use crate::text;
use crate::words::message;

const MAX_STAGES: usize = 10;

pub struct Stages;

impl Section for Stages {
    fn tables(&self, run: &Run) -> Vec<Detail> {
        let each = best_models(run)
            .into_iter()
            .filter_map(|model| stage_table(run, model));
        forgetting(run, &sound_models(run))
            .into_iter()
            .chain(each)
            .collect()
    }

    fn csv(&self, run: &Run) -> Option<(&'static str, String)> {
        let mut csv = Csv::new(["model", "after_stage", "on_stage", "classes", "accuracy"]);
        for (model, own) in run
            .models()
            .filter_map(|model| Some((model, run.stages(model)?)))
        {
            for (i, scores) in own.accuracy.iter().enumerate() {
                for (j, &score) in scores.iter().enumerate() {
                    let cells = [
                        (i + 1).to_string(),
                        (j + 1).to_string(),
                        own.classes[j].join(", "),
                        number(score),
                    ];
                    csv.row(row(run.name(model), cells));
                }
            }
        }
        run.has_stages().then(|| (CSV_NAMES[0], csv.finish()))
    }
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
