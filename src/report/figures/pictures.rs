//! Figures with one panel per model: confusion matrices, decision maps, predicted against actual.

use super::svg::{self, Panel, Svg};
use crate::data::profile::Moments;
use crate::report::Run;
use crate::report::map::Map;
use crate::report::plane::Plane;
use crate::score::Answer;
use crate::text;

const SIDE: f64 = 240.0;
const MOST_CLASSES: usize = 40;

/// Panels in rows of up to three, each with `margin` to its left and below. Also the page's size.
fn grid(count: usize, (width, height): (f64, f64), margin: (f64, f64)) -> (Vec<Panel>, f64, f64) {
    let across = if count == 4 { 2 } else { count.min(3) };
    let step = (width + margin.0 + 16.0, height + margin.1 + 30.0);
    let panel = |i: usize| Panel {
        left: margin.0 + step.0 * (i % across) as f64,
        top: 30.0 + step.1 * (i / across) as f64,
        width,
        height,
        x: [0.0, 1.0],
        y: [0.0, 1.0],
        y_ticks: None,
    };
    (
        (0..count).map(panel).collect(),
        (step.0 * across as f64 + 8.0).max(460.0),
        step.1 * count.div_ceil(across) as f64 + 12.0,
    )
}

pub fn confusions(run: &Run, models: &[usize]) -> String {
    let all = run.header.data.class_names();
    let names: Vec<String> = all
        .iter()
        .take(MOST_CLASSES)
        .map(|name| svg::fitted(name, 230.0))
        .collect();
    let label = names
        .iter()
        .map(|name| svg::width_of(name))
        .fold(56.0, f64::max);
    let confusions: Vec<_> = models.iter().map(|&model| run.confusion(model)).collect();
    let abstains = confusions
        .iter()
        .any(|confusion| confusion.answered(all.len()) > 0);
    let columns = names.len() + usize::from(abstains);
    let cell = (0.8 * SIDE / columns as f64).max(30.0);
    let (panels, width, bottom) = grid(
        models.len(),
        (cell * columns as f64, cell * names.len() as f64),
        (label + 36.0, label * 0.72 + 40.0),
    );
    let mut page = Svg::default();
    for ((panel, &model), confusion) in panels.iter().zip(models).zip(&confusions) {
        page.title(panel, run.name(model));
        for (truth, name) in names.iter().enumerate() {
            let top = panel.top + cell * truth as f64;
            page.text((panel.left - 6.0, top + cell / 2.0 + 4.0), "end", "", name);
            for (column, answer) in (0..names.len())
                .chain([all.len()])
                .take(columns)
                .enumerate()
            {
                let count = confusion.0[truth][answer];
                let (left, share) = (
                    panel.left + cell * column as f64,
                    count as f64 / confusion.actual(truth).max(1) as f64,
                );
                let fill = svg::colour(if answer == truth { 0 } else { 5 });
                page.rect(
                    (left, top),
                    (cell, cell),
                    &format!(
                        r##"fill="{fill}" fill-opacity="{:.2}" stroke="#ddd""##,
                        share.powf(0.7)
                    ),
                );
                let ink = if share > 0.55 {
                    "white"
                } else if count == 0 {
                    "#aaa"
                } else {
                    "#111"
                };
                page.text(
                    (left + cell / 2.0, top + cell / 2.0 + 4.0),
                    "middle",
                    &format!(r#"font-size="11" fill="{ink}""#),
                    &count.to_string(),
                );
            }
        }
        let below = panel.top + panel.height;
        for (column, name) in names
            .iter()
            .map(String::as_str)
            .chain(["abstained"])
            .take(columns)
            .enumerate()
        {
            page.turned_text(
                (panel.left + cell * (column as f64 + 0.6), below + 12.0),
                -45,
                "end",
                name,
            );
        }
        page.text(
            (panel.left + panel.width / 2.0, below + label * 0.72 + 30.0),
            "middle",
            "",
            "predicted",
        );
        page.turned_text(
            (panel.left - label - 14.0, panel.top + panel.height / 2.0),
            -90,
            "middle",
            "actual",
        );
    }
    let cut = if all.len() > names.len() {
        format!(" The first {MOST_CLASSES} classes are shown.")
    } else {
        String::new()
    };
    page.finish(
        width,
        bottom,
        &svg::caption(
            &run.header.name,
            &format!(
                "Test rows of all splits ({}), shaded by their share of the actual class.{cut}",
                run.header.scheme
            ),
        ),
    )
}

pub fn predicted_against_actual(run: &Run, models: &[usize]) -> String {
    let (panels, width, bottom) = grid(models.len(), (SIDE, SIDE), (64.0, 44.0));
    let pairs = |model| {
        run.finished(model)
            .flat_map(|fit| fit.tested.truth.iter().zip(&fit.tested.answers))
            .filter_map(|(&truth, answer)| Some([truth, (*answer)?]))
    };
    let seen = Moments::of(models.iter().flat_map(|&model| pairs(model).flatten()));
    let margin = 0.04 * f64::from(seen.high - seen.low).max(1e-9);
    let range = [f64::from(seen.low) - margin, f64::from(seen.high) + margin];
    let mut page = Svg::default();
    for (panel, &model) in panels.into_iter().zip(models) {
        let panel = Panel {
            x: range,
            y: range,
            ..panel
        };
        page.line(
            range.map(|end| panel.at(end, end)),
            r##"stroke="#999" stroke-dasharray="4 3""##,
        );
        for [truth, answer] in pairs(model).step_by(pairs(model).count().div_ceil(1_500).max(1)) {
            page.dot(
                panel.at(truth.into(), answer.into()),
                2.0,
                &format!(r#"fill="{}" fill-opacity="0.45""#, svg::colour(0)),
            );
        }
        page.title(&panel, run.name(model));
        page.axes(
            &panel,
            [&format!("actual {}", run.header.data.target), "predicted"],
            &svg::ticks(range),
        );
    }
    page.finish(
        width,
        bottom,
        &svg::caption(
            &run.header.name,
            &format!(
                "Test rows of all splits ({}). A perfect answer lies on the dashed line.",
                run.header.scheme
            ),
        ),
    )
}

pub fn maps(run: &Run, plane: &Plane, maps: &[(usize, Map)]) -> String {
    let (panels, width, bottom) = grid(maps.len(), (SIDE, SIDE), (64.0, 44.0));
    let classes: Vec<String> = run
        .header
        .data
        .class_names()
        .into_iter()
        .take(MOST_CLASSES)
        .map(String::from)
        .collect();
    let values = Moments::of(
        maps.iter()
            .flat_map(|(_, map)| map.marks.iter().map(|mark| mark.truth)),
    );
    let paint = |answer: f32| match classes.len() {
        // In steps, so that neighbouring pixels merge into one rectangle.
        0 => svg::ramp(((answer - values.low) / (values.high - values.low) * 16.0).round() / 16.0),
        _ => svg::colour(answer as usize),
    };
    let [x, y] = plane.axes.each_ref().map(|axis| axis.range.map(f64::from));
    let mut page = Svg::default();
    for (panel, (model, map)) in panels.into_iter().zip(maps) {
        let style = |pixel: usize| {
            let strength = match (map.answers.answers[pixel], classes.len()) {
                (Answer::Abstained, _) => return None,
                (Answer::Fallback, _) => 0.1,
                (_, 0) => 0.7,
                _ => 0.1 + (map.answers.confidence(pixel).powi(2) * 10.0).round() * 0.04,
            };
            Some(format!(
                r#"fill="{}" fill-opacity="{strength:.2}" shape-rendering="crispEdges""#,
                paint(map.answers.answer(pixel)?)
            ))
        };
        let (across, down) = (SIDE / map.width as f64, SIDE / map.height as f64);
        for row in 0..map.height {
            let (styles, mut column): (Vec<_>, _) = (
                (0..map.width)
                    .map(|column| style(row * map.width + column))
                    .collect(),
                0.0,
            );
            for run in styles.chunk_by(|a, b| a == b) {
                if let Some(style) = &run[0] {
                    page.rect(
                        (panel.left + column * across, panel.top + row as f64 * down),
                        (run.len() as f64 * across, down),
                        style,
                    );
                }
                column += run.len() as f64;
            }
        }
        for mark in &map.marks {
            let (at, fill) = (
                panel.at(mark.at[0].into(), mark.at[1].into()),
                paint(mark.truth),
            );
            page.dot(
                at,
                if mark.is_test { 3.0 } else { 2.0 },
                &format!(
                    r#"fill="{fill}" stroke="{}" stroke-width="0.7""#,
                    if mark.is_test { "#111" } else { "white" }
                ),
            );
            if mark.is_test && !classes.is_empty() && mark.answer != Some(mark.truth) {
                page.dot(at, 5.5, r##"fill="none" stroke="#111" stroke-width="1.1""##);
            }
        }
        let names = [0, 1].map(|i| {
            format!(
                "{}{}",
                plane.axes[i].name,
                if map.ignores[i] { " (ignored)" } else { "" }
            )
        });
        page.title(
            &panel,
            &format!(
                "{}{}",
                run.name(*model),
                if map.is_projection {
                    " (cells projected)"
                } else {
                    ""
                }
            ),
        );
        page.axes(
            &Panel { x, y, ..panel },
            [&names[0], &names[1]],
            &svg::ticks(x),
        );
    }
    let keys: Vec<(String, String)> = match classes.len() {
        0 => (0..5u8)
            .map(|step| values.low + (values.high - values.low) * f32::from(step) / 4.0)
            .map(|value| (text::tick(value.into()), paint(value)))
            .collect(),
        _ => classes
            .iter()
            .cloned()
            .zip((0..).map(svg::colour))
            .collect(),
    };
    let (labels, fills): (Vec<_>, Vec<_>) = keys.into_iter().unzip();
    let bottom = page.legend(bottom, width, &labels, |page, i, (x, y)| {
        page.dot((x + 16.0, y), 5.0, &format!(r#"fill="{}""#, fills[i]))
    });
    page.finish(width, bottom, &maps_caption(run, plane, maps))
}

fn maps_caption(run: &Run, plane: &Plane, maps: &[(usize, Map)]) -> String {
    let shows = |answer| {
        maps.iter()
            .any(|(_, map)| map.answers.answers.contains(&answer))
    };
    let colours = match run.header.data.classes {
        Some(_) => "Rings are test mistakes, and stronger colour is more confidence.".to_string(),
        None => format!(
            "Colour is {}: actual in the dots, predicted behind them.",
            run.header.data.target
        ),
    };
    let sentences = [
        Some("First split; outlined dots are test rows."),
        Some(&colours),
        shows(Answer::Abstained).then_some("White is an empty cell."),
        shows(Answer::Fallback)
            .then_some("The palest areas are empty cells that borrow an answer."),
        plane
            .holds_others
            .then_some("Other features are held at their typical values."),
    ];
    svg::caption(
        &run.header.name,
        &sentences
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
    )
}
