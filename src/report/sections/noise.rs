//! The scores under each level of `test_noise`.

use super::{CSV_NAMES, Section, number};
use crate::report::Run;
use crate::report::csv::Csv;
use crate::report::details::{Detail, detail, row, shown, sound_models};
use crate::report::plot::{Axis, Line, Lines, Picture};
use crate::words::message;

pub struct Noise;

impl Section for Noise {
    fn tables(&self, run: &Run) -> Vec<Detail> {
        Vec::from_iter(table(run, &sound_models(run)))
    }

    fn csv(&self, run: &Run) -> Option<(&'static str, String)> {
        run.header.noise.first()?;
        let mut csv = Csv::new(["model", "level", "metric", "mean", "sd"]);
        for model in run.models() {
            for own in run.noise(model) {
                let cells = [
                    own.level.to_string(),
                    run.ranking().key(),
                    number(own.score.mean),
                    number(own.score.sd),
                ];
                csv.row(row(run.name(model), cells));
            }
        }
        Some((CSV_NAMES[1], csv.finish()))
    }

    fn pictures(&self, run: &Run, models: &[usize]) -> Vec<Picture> {
        let picture = |&loudest: &f64| {
            Picture::Lines(Lines {
                name: "noise",
                title: message!("noise-chart", metric = run.ranking().label()),
                about: message!("noise-unit"),
                x: (message!("noise-axis"), Axis::Numbers(loudest)),
                y: (run.ranking().label(), Some(run.ranking())),
                lines: models
                    .iter()
                    .map(|&model| Line::new(model, run.noise_curve(model)))
                    .collect(),
            })
        };
        Vec::from_iter(
            run.header
                .noise
                .last()
                .filter(|&&level| level > 0.0)
                .map(picture),
        )
    }
}

fn table(run: &Run, models: &[usize]) -> Option<Detail> {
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
