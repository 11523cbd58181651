//! Scores against a swept value.

use super::lines;
use super::svg::{self, Panel, Svg};
use crate::config::SweepPoint;
use crate::report::Run;
use crate::report::plot::Spread;
use crate::report::sweeps::Sweep;
use crate::score::Metric;
use crate::words::message;

const MAX_LINES: usize = 12;
const WIDEST_LABEL: f64 = 150.0;
/// The room along the axis that a turned label needs.
const TURNED_LABEL: f64 = 15.0;

pub fn sweep(run: &Run, sweep: &Sweep) -> String {
    let main = run.ranking();
    let (labels, lines): (Vec<String>, Vec<Vec<Spread>>) =
        named_lines(run, sweep).into_iter().unzip();
    let swept = sweep.series.len().min(MAX_LINES);
    let measure = match lines.len() > swept {
        true => message!("figure-share"),
        false => main.label(),
    };
    let count = sweep.values.len() as f64;
    let panel = Panel {
        x: [-0.5, count - 0.5],
        ..Panel::new((64.0, 30.0), ((TURNED_LABEL * count).max(440.0), 270.0))
    };
    let (mut page, bounds) = (Svg::default(), lines::bounds(main));
    let panel = lines::ruled(&mut page, panel, lines.iter().flatten(), bounds);
    let is_ordered = sweep.is_ordered();
    if is_ordered {
        lines::plot(&mut page, &panel, &lines, bounds);
    }
    for (i, line) in lines.iter().enumerate() {
        // Points that no line joins stand side by side, each with its whisker.
        let shift = if is_ordered {
            0.0
        } else {
            0.5 * ((i as f64 + 0.5) / lines.len() as f64 - 0.5)
        };
        for point in line {
            let at = |sign: f64| {
                panel.at(
                    point.x + shift,
                    (point.mean + sign * point.sd).clamp(bounds[0], bounds[1]),
                )
            };
            if !is_ordered {
                page.line([at(-1.0), at(1.0)], &lines::stroke(i));
            }
            dot(&mut page, at(0.0), i, i < swept);
        }
    }
    let key = match sweep.key == SweepPoint::TRAIN_ROWS {
        true => message!("figure-training-rows").to_string(),
        false => sweep.key.clone(),
    };
    let title = match &sweep.series[..] {
        [only] => message!("figure-sweep-of", name = only.name, key),
        _ => message!("figure-sweep", metric = main.label(), key),
    };
    page.title(&panel, &title.to_string());
    let below = axes(
        &mut page,
        &panel,
        [&key, &measure.to_string()],
        &sweep.values,
    );
    let width = panel.width + 90.0;
    let bottom = page.legend(below + 27.0, width, &labels, |page, i, (x, y)| {
        page.line([(x, y), (x + 23.0, y)], &lines::stroke(i));
        dot(page, (x + 11.5, y), i, i < swept);
    });
    let caption = lines::spread_caption(run, if is_ordered { lines.len() } else { 0 });
    page.finish(width, bottom, &svg::caption(run, caption))
}

/// A lone series comes with the scores that explain it.
fn named_lines(run: &Run, sweep: &Sweep) -> Vec<(String, Vec<Spread>)> {
    let mut lines: Vec<_> = (sweep.series.iter().take(MAX_LINES))
        .map(|series| (series.name.clone(), series.points(run, run.ranking())))
        .collect();
    let companions = [
        (Metric::LenientAccuracy, message!("figure-lenient")),
        (Metric::Coverage, Metric::Coverage.label()),
    ];
    for (metric, name) in companions {
        let points = sweep.series[0].points(run, metric);
        if sweep.series.len() == 1
            && !run.ranking().is_error()
            && run.header.metrics.contains(&metric)
            && points.iter().any(|point| point.mean < 1.0)
        {
            lines[0].0 = run.ranking().label().to_string();
            lines.push((name.to_string(), points));
        }
    }
    lines
}

/// Coverage often equals accuracy, so a companion is a ring around the other's dot.
fn dot(page: &mut Svg, at: (f64, f64), line: usize, is_swept: bool) {
    let colour = svg::colour(line);
    match is_swept {
        true => page.dot(at, 2.8, &format!(r#"fill="{colour}""#)),
        false => page.dot(at, 4.2, &format!(r#"fill="none" stroke="{colour}""#)),
    }
}

/// Labels every value, turned if they would touch, and returns the y of the last text.
fn axes(page: &mut Svg, panel: &Panel, [x_name, y_name]: [&str; 2], values: &[String]) -> f64 {
    let ticks = Vec::from_iter(
        (0..values.len()).map(|i| (i as f64, svg::fitted_among(values, i, WIDEST_LABEL))),
    );
    let widest = ticks
        .iter()
        .map(|(_, label)| svg::width_of(label))
        .fold(0.0, f64::max);
    let bottom = panel.top + panel.height;
    if (widest + 6.0) * values.len() as f64 <= panel.width {
        page.axes(panel, [x_name, y_name], &ticks);
        return bottom + 35.0;
    }
    page.axes(
        panel,
        ["", y_name],
        &Vec::from_iter(ticks.iter().map(|(x, _)| (*x, String::new()))),
    );
    for (x, label) in &ticks {
        page.turned_text(
            (panel.at(*x, 0.0).0 + 4.0, bottom + 12.0),
            -60,
            "end",
            label,
        );
    }
    let below = bottom + 0.87 * widest + 28.0;
    page.text(
        (panel.left + panel.width / 2.0, below),
        "middle",
        "",
        &svg::fitted(x_name, panel.width),
    );
    below
}
