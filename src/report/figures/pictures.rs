//! The pictures that the sections of a report describe.

use super::lines::{self, PAIR_SIZE};
use super::svg::{self, Panel, Svg};
use crate::report::Run;
use crate::report::plot::{Axis, Lines, Matrix, Picture};
use crate::words::{joined, message};

/// The name of its file, and the figure.
pub fn picture(run: &Run, picture: &Picture) -> (&'static str, String) {
    match picture {
        Picture::Lines(own) => (own.name, chart(run, own)),
        Picture::Matrix(own) => (own.name, matrix(run, own)),
    }
}

fn name(run: &Run, model: usize, layer: Option<usize>) -> String {
    let name = run.name(model);
    layer.map_or(name.to_string(), |layer| {
        message!("model-and-layer", name, layer).into()
    })
}

fn chart(run: &Run, own: &Lines) -> String {
    let (x, ticks) = match own.x.1 {
        Axis::Numbers(last) => ([-0.03 * last, 1.03 * last], svg::ticks([0.0, last])),
        Axis::Counts(last) => ([0.5, last as f64 + 0.5], lines::counting_ticks(last)),
        Axis::Progress => ([-0.03, 1.03], lines::progress_axis().1),
    };
    let (mut page, points) = (
        Svg::default(),
        Vec::from_iter(own.lines.iter().map(|line| line.points.clone())),
    );
    let panel = Panel {
        x,
        ..Panel::new((64.0, 30.0), (440.0, PAIR_SIZE.1))
    };
    let panel = lines::chart(
        &mut page,
        panel,
        &points,
        own.y.1.map_or([0.0, f64::MAX], lines::bounds),
    );
    page.title(&panel, &own.title.to_string());
    page.axes(&panel, [&own.x.0.to_string(), &own.y.0.to_string()], &ticks);
    let (width, names) = (
        panel.width + 90.0,
        Vec::from_iter(
            own.lines
                .iter()
                .map(|line| name(run, line.model, line.layer)),
        ),
    );
    let bottom = lines::legend(&mut page, 332.0, width, &names);
    let caption = message!(
        "figure-lines-caption",
        spread = lines::spread_caption(run, points.len())
    );
    page.finish(width, bottom, &svg::caption(run, caption))
}

fn matrix(run: &Run, own: &Matrix) -> String {
    const LEFT: f64 = 220.0;
    const TOP: f64 = 30.0;
    const CELL: f64 = 30.0;
    let (mut page, side) = (Svg::default(), CELL * own.layers.len() as f64);
    page.text(
        (8.0, 18.0),
        "start",
        r#"font-weight="bold""#,
        &own.title.to_string(),
    );
    for (i, (&(model, layer), cells)) in own.layers.iter().zip(&own.cells).enumerate() {
        let (top, label) = (
            TOP + CELL * i as f64,
            svg::fitted(&name(run, model, Some(layer)), LEFT - 50.0),
        );
        page.text(
            (LEFT - 6.0, top + 19.0),
            "end",
            "",
            &format!("{label} ({})", i + 1),
        );
        page.text(
            (LEFT + CELL * (i as f64 + 0.5), TOP + side + 16.0),
            "middle",
            "",
            &format!("({})", i + 1),
        );
        for (j, &value) in cells.iter().enumerate() {
            let left = LEFT + CELL * j as f64;
            page.rect(
                (left, top),
                (CELL, CELL),
                &format!(r#"fill="{}""#, svg::ramp(value)),
            );
            let style = format!(
                r#"font-size="10" fill="{}""#,
                if value < 0.6 { "white" } else { "#111" }
            );
            page.text(
                (left + CELL / 2.0, top + 19.0),
                "middle",
                &style,
                &format!("{value:.2}"),
            );
        }
    }
    let caption = joined([own.about.clone(), message!("figure-first-split")], " ");
    page.finish(
        (LEFT + side + 20.0).max(480.0),
        TOP + side + 30.0,
        &svg::caption(run, caption),
    )
}
