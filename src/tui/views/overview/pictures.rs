//! The pictures that the sections of a report describe.

use ratatui::layout::Rect;

use crate::report::plot::{Axis, Line, Lines, Matrix, Picture};
use crate::report::table;
use crate::text;
use crate::tui::canvas::{Canvas, columns, cut_left, height, rows, width};
use crate::tui::state::Session;
use crate::tui::theme::{self, PICTURE, WHITE};
use crate::tui::widgets::chart::{self, Chart, Scale, Series, Stroke};

const LABEL_WIDTH: usize = 4;

pub fn draw(
    canvas: &mut Canvas,
    (area, pane): (Rect, usize),
    session: &Session,
    picture: &Picture,
) {
    let (Picture::Lines(Lines { title, about, .. }) | Picture::Matrix(Matrix { title, about, .. })) =
        picture;
    let inside = canvas.pane(area, pane, theme::title(title.clone(), about.clone()));
    match picture {
        Picture::Lines(own) => lines(own, session.selected).draw(canvas, inside),
        Picture::Matrix(own) => matrix(canvas, inside, own),
    }
}

/// Such as `A2`, for a model's second layer.
fn label(model: usize, layer: Option<usize>) -> String {
    text::letter(model) + &layer.map(|layer| layer.to_string()).unwrap_or_default()
}

fn lines(own: &Lines, selected: usize) -> Chart {
    let series = |line: &Line| {
        let stroke = match line.points.len() {
            1 => Stroke::Categories,
            _ if line.model == selected => Stroke::WithSpread,
            _ => Stroke::Solid,
        };
        Series {
            label: label(line.model, line.layer),
            ..Series::new(line.points.clone(), theme::model(line.model), stroke)
        }
    };
    let mut lines = Vec::from_iter(&own.lines);
    lines.sort_by_key(|line| line.model == selected);
    Chart {
        series: lines.into_iter().map(series).collect(),
        x_ticks: match own.x.1 {
            Axis::Numbers(last) => chart::ticks(0.0, last, text::tick),
            Axis::Counts(last) => chart::counting_ticks(last.max(2)),
            Axis::Progress => chart::ticks(0.0, 1.0, text::percent),
        },
        scale: own.y.1.map_or(Scale::FromZero, Scale::of),
        marks: Vec::new(),
    }
}

/// As many layers as fit, in percent.
fn matrix(canvas: &mut Canvas, area: Rect, own: &Matrix) {
    let (labels, cells) = cut_left(area, LABEL_WIDTH);
    let count = own
        .layers
        .len()
        .min(height(area).saturating_sub(1))
        .min(width(cells) / LABEL_WIDTH);
    for (i, &(model, layer)) in own.layers.iter().enumerate().take(count) {
        let name = theme::model(model).bold(label(model, Some(layer)));
        canvas.line(labels, i + 1, name.clone());
        canvas.line_centred(columns(cells, i * LABEL_WIDTH, LABEL_WIDTH), 0, name);
        for (j, &value) in own.cells[i].iter().enumerate().take(count) {
            let place = rows(columns(cells, j * LABEL_WIDTH, LABEL_WIDTH), i + 1, 1);
            (canvas.buffer).set_style(
                place,
                WHITE
                    .style()
                    .bg(PICTURE.toward(theme::GOOD, 0.85 * value).into()),
            );
            canvas.line_centred(
                place,
                0,
                table::whole_percent(if i == j { 1.0 } else { value.into() }),
            );
        }
    }
}
