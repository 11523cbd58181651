//! Charts of sweeps and of evolution.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::config;
use crate::engine::Generation;
use crate::report::plot::Spread;
use crate::report::sweeps::Sweep;
use crate::report::table;
use crate::score::Metric;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::Canvas;
use crate::tui::state::Session;
use crate::tui::theme;
use crate::tui::views::shared::focus_split;
use crate::tui::widgets::chart::{self, Chart, Scale, Series, Stroke};
use crate::words::message;

const MAX_SERIES: usize = 8;

/// A lone series is drawn with the scores that explain it; several, with the main score only.
pub fn sweep(canvas: &mut Canvas, area: Rect, session: &Session, sweep: &Sweep) {
    let run = &session.run;
    let main = run.ranking();
    let mut lines: Vec<(String, Vec<Spread>)> = sweep
        .series
        .iter()
        .take(MAX_SERIES)
        .map(|series| (series.name.clone(), series.points(run, main)))
        .collect();
    if let [series] = &sweep.series[..] {
        lines[0].0 = main.label().to_string();
        let companions = [Metric::LenientAccuracy, Metric::Coverage]
            .into_iter()
            .filter(|metric| {
                run.header.metrics.contains(metric) && *metric != main && !main.is_error()
            });
        lines.extend(
            companions
                .map(|metric| (metric, series.points(run, metric)))
                .filter(|(metric, points)| {
                    *metric != Metric::Coverage || points.iter().any(|point| point.mean < 1.0)
                })
                .map(|(metric, points)| (metric.label().to_string(), points)),
        );
    }
    let labels: Vec<String> = lines.iter().map(|(name, _)| name.clone()).collect();
    let series = lines
        .into_iter()
        .enumerate()
        .rev()
        .map(|(i, (_, points))| Series {
            label: shorten::among(&labels, i, 9),
            ..Series::new(
                points,
                theme::class(i),
                if !sweep.is_ordered() {
                    Stroke::Categories
                } else if i == 0 {
                    Stroke::WithSpread
                } else {
                    Stroke::Solid
                },
            )
        });
    let x_ticks = (sweep.values.iter().enumerate())
        .map(|(position, value)| (position as f64, value.clone()))
        .collect();
    let inside = canvas.pane(
        area,
        1,
        theme::title(
            message!("sweep-title", metric = main.label(), key = sweep.key),
            message!("sweep-about"),
        ),
    );
    Chart {
        series: series.collect(),
        x_ticks,
        scale: Scale::of(main),
        marks: Vec::new(),
    }
    .draw(canvas, inside);
}

pub fn evolving(session: &Session) -> impl Iterator<Item = usize> {
    session
        .run
        .models()
        .filter(|&model| session.run.header.models[model].has_generations)
}

pub fn fitness(canvas: &mut Canvas, area: Rect, session: &Session) {
    let inside = canvas.pane(
        area,
        1,
        theme::title(message!("evolve-fitness"), message!("evolve-by-generation")),
    );
    by_generation(session, Scale::of(session.run.ranking()), |generation| {
        generation
            .leaders
            .first()
            .map_or(f64::NAN, |leader| leader.1)
    })
    .draw(canvas, inside);
}

pub fn population(canvas: &mut Canvas, area: Rect, session: &Session) {
    let inside = canvas.pane(
        area,
        2,
        theme::title(
            if is_of_ranges(session) {
                message!("search-trials")
            } else {
                message!("evolve-population")
            },
            focus_split(session),
        ),
    );
    by_generation(session, Scale::FromZero, |generation| {
        generation.population as f64
    })
    .draw(canvas, inside);
}

/// Its leaders are the values of keys, where those of `evolve` are lists of layers.
fn is_of_ranges(session: &Session) -> bool {
    let mut leaders = evolving(session)
        .flat_map(|model| session.generations(model))
        .flat_map(|own| &own.leaders);
    leaders.any(|(settings, _)| settings.is_object())
}

fn by_generation(session: &Session, scale: Scale, value: fn(&Generation) -> f64) -> Chart {
    let line = |model: usize| {
        let points = session
            .generations(model)
            .iter()
            .zip(1..)
            .map(|(generation, number)| Spread {
                x: number.into(),
                mean: value(generation),
                sd: 0.0,
            });
        Series {
            label: text::letter(model),
            ..Series::new(points.collect(), theme::model(model), Stroke::Solid)
        }
    };
    let series: Vec<Series> = evolving(session).take(MAX_SERIES).map(line).collect();
    let last = series
        .iter()
        .map(|series| series.points.len())
        .fold(2, usize::max);
    Chart {
        series,
        x_ticks: chart::counting_ticks(last),
        scale,
        marks: Vec::new(),
    }
}

pub fn leaders(canvas: &mut Canvas, area: Rect, session: &Session) {
    let Some(model) = evolving(session).min_by_key(|&model| model != session.selected) else {
        return;
    };
    let inside = canvas.pane(
        area,
        3,
        theme::title(
            message!("evolve-leaders"),
            message!("evolve-validation", model = text::letter(model)),
        ),
    );
    let Some(generation) = session.generations(model).last() else {
        return canvas.explain(inside, &message!("evolve-waiting").to_string());
    };
    let line = |(settings, score): &(serde_json::Value, f64)| {
        let keys = Vec::from_iter(
            settings
                .as_object()
                .into_iter()
                .flatten()
                .map(|(key, value)| (key.as_str(), value)),
        );
        let shown = if keys.is_empty() {
            config::inline(settings)
        } else {
            config::settings_label("", &keys)
        };
        Line::from(vec![
            theme::plain(table::figure(session.run.ranking(), *score)),
            theme::model(model).paint(format!("  {shown}")),
        ])
    };
    canvas.lines(inside, generation.leaders.iter().map(line));
}
