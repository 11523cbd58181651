//! For data with no labels: weights as arrows among the points, as pictures, or at work as a memory.

use ratatui::layout::Rect;

use crate::probe::features::{Arrows, Features};
use crate::probe::tile::Tile;
use crate::tui::canvas::{Canvas, height, width};
use crate::tui::theme;
use crate::tui::widgets::dots::{Dots, Pen};
use crate::tui::widgets::mosaic::Mosaic;
use crate::words::{Message, joined, message};

/// What the picture shows, for the line under the panes.
pub fn legend(features: &Features) -> Message {
    match features {
        Features::Arrows(Arrows { trace, .. }) => {
            let line = trace
                .as_ref()
                .map(|(name, _)| message!("play-trace-line", name));
            joined([message!("play-arrows")].into_iter().chain(line), " ")
        }
        Features::Fields(_) => message!("play-fields"),
        Features::Recall(..) => message!("play-row-and-activity"),
    }
}

/// `inside` is the inside of `frame`.
pub fn draw(canvas: &mut Canvas, [frame, inside]: [Rect; 2], features: &Features, model: usize) {
    match features {
        _ if inside.is_empty() => {}
        Features::Arrows(own) => {
            arrows(canvas, inside, own, model);
            let figure = |value: f32| {
                if value.abs() < 1e3 {
                    format!("{value:.2}")
                } else {
                    crate::text::brief(value.into())
                }
            };
            let responses = Vec::from_iter(own.responses.iter().map(|&own| figure(own))).join(", ");
            let first = match responses.is_empty() {
                true => message!(
                    "play-arrow-length",
                    length = figure(own.weights[0][0].hypot(own.weights[0][1]))
                ),
                false => message!("play-responses", responses),
            };
            let trace = own
                .trace
                .as_ref()
                .map(|(name, value)| Message::verbatim(format!("{name} {}", figure(*value))));
            canvas.caption(
                frame,
                theme::plain(joined([first].into_iter().chain(trace), " · ")),
            );
        }
        Features::Fields(tiles) => mosaic(canvas, inside, tiles, 1),
        Features::Recall(tiles, share) => {
            mosaic(canvas, inside, tiles, 2);
            canvas.caption(
                frame,
                theme::plain(message!(
                    "play-bits-recalled",
                    share = format!("{:.1}%", 100.0 * share)
                )),
            );
        }
    }
}

/// A line holds whole runs of so many pictures.
fn mosaic(canvas: &mut Canvas, area: Rect, tiles: &[Tile], together: usize) {
    let Some(first) = tiles.first() else { return };
    let mut mosaic = Mosaic::new(
        area,
        [first.shape.width, first.shape.height],
        tiles.len(),
        together,
    );
    mosaic.across = (mosaic.across - mosaic.across % together).max(1);
    mosaic
        .shown(0)
        .for_each(|position| mosaic.draw(canvas, position, &tiles[position], false));
}

fn arrows(canvas: &mut Canvas, area: Rect, own: &Arrows, model: usize) {
    // Braille dots are about square, so equal steps along both axes keep angles true.
    let dots = [2.0 * width(area) as f64, 4.0 * height(area) as f64];
    let least = if own.responses.is_empty() {
        1.2
    } else {
        2.4f64
    };
    let reach = own
        .points
        .iter()
        .flatten()
        .fold(least, |most, &own| most.max(0.8 * f64::from(own.abs())));
    let halves = dots.map(|side| reach * side / dots[0].min(dots[1]));
    let mut sheet = Dots::new(area, halves.map(|half| [-half, half]));
    let mut join = |ends: [[f32; 2]; 2], colour, is_behind, is_dotted| {
        let [from, to] = ends.map(|[x, y]| sheet.place(x.into(), y.into()));
        sheet.join(
            from,
            to,
            Pen {
                colour,
                is_behind,
                is_dotted,
            },
        );
    };
    own.points
        .iter()
        .for_each(|&point| join([point; 2], theme::MUTED, true, false));
    for &[x, y] in own.weights.iter().filter(|[x, y]| x.hypot(*y).is_normal()) {
        // One that has outgrown the pane keeps its direction.
        let (length, barb) = (x.hypot(y), 0.1 * reach as f32);
        let (along, shown) = ([x / length, y / length], length.min(4.0 * reach as f32));
        let tip = along.map(|own| own * shown);
        join([[0.0; 2], tip], theme::model(model), false, false);
        for side in [-0.5, 0.5] {
            let back = [
                tip[0] - barb * (along[0] - side * along[1]),
                tip[1] - barb * (along[1] + side * along[0]),
            ];
            join([tip, back], theme::model(model), false, false);
        }
    }
    if let (Some((_, level)), [x, y]) = (&own.trace, own.weights[0]) {
        let (length, far) = (x.hypot(y).max(1e-6), 3.0 * reach as f32);
        let end = |side: f32| {
            [
                (x * level / length - side * far * y) / length,
                (y * level / length + side * far * x) / length,
            ]
        };
        join([end(-1.0), end(1.0)], theme::WARNING, true, true);
    }
    sheet.show(canvas);
    for &[x, y] in own.points.iter().take(own.responses.len()) {
        let [column, row] = sheet
            .place(x.into(), y.into())
            .map(|dot| dot.round() as usize);
        canvas.glyph(area, [column / 2, row / 4], '●', theme::ACCENT);
    }
}
