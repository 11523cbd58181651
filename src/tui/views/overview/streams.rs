//! Charts of a stream's stages.

use ratatui::layout::Rect;
use ratatui::style::Modifier;

use crate::random::spread_to_end;
use crate::report::plot::Spread;
use crate::report::{Run, details, table};
use crate::score::Metric;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, columns, cut_left, height, rows, width};
use crate::tui::state::Session;
use crate::tui::theme::{self, PICTURE, WHITE};
use crate::tui::widgets::chart::{self, Chart, Scale, Series, Stroke};
use crate::words::message;

const MAX_LINES: usize = 8;
const CELL_WIDTH: [usize; 2] = [3, 12];
const NUMBER_WIDTH: usize = 3;

/// A line for each model, with the selected one on top.
fn lines(session: &Session, points: fn(&Run, usize) -> Vec<Spread>) -> Vec<Series> {
    let (run, selected) = (&session.run, session.selected);
    let others = spread_to_end(session.model_count(), MAX_LINES).filter(|&model| model != selected);
    let line = |model| {
        let stroke = if model == selected {
            Stroke::WithSpread
        } else {
            Stroke::Solid
        };
        Series {
            label: text::letter(model),
            ..Series::new(points(run, model), theme::model(model), stroke)
        }
    };
    (others
        .chain([selected])
        .filter(|&model| run.failure(model).is_none()))
    .map(line)
    .collect()
}

/// The selected model's accuracy after each stage, on each stage so far.
pub fn table(canvas: &mut Canvas, area: Rect, session: &Session) {
    let model = session.selected;
    let mut title = theme::title(message!("stages-title"), message!("stages-key"));
    title
        .spans
        .insert(0, theme::model(model).bold(text::letter(model) + " "));
    let inside = canvas.pane(area, 1, title);
    let Some(stages) = session.run.stages(model) else {
        return canvas.explain(inside, &message!("no-fit-yet").to_string());
    };
    let (count, (numbers, cells)) = (stages.classes.len(), cut_left(inside, NUMBER_WIDTH));
    let (across, down) = (
        spread_to_end(count, width(cells) / CELL_WIDTH[0]),
        spread_to_end(count, height(cells).saturating_sub(1)),
    );
    let wide = (width(cells) / across.len().max(1)).min(CELL_WIDTH[1]);
    let tall = match height(cells).saturating_sub(1) / count {
        3.. => 3,
        fewer => fewer.max(1),
    };
    let labels = Vec::from_iter((0..count).map(|stage| stages.label(stage).replace(", ", ",")));
    for (column, on) in across.clone().enumerate() {
        let label = shorten::among(&labels, on, wide.saturating_sub(1));
        canvas.line_centred(columns(cells, column * wide, wide), 0, theme::muted(label));
    }
    for (row, after) in down.clone().enumerate() {
        canvas.line(
            numbers,
            1 + row * tall + (tall - 1) / 2,
            theme::muted((after + 1).to_string()),
        );
        for (column, on) in across.clone().enumerate().filter(|&(_, on)| on <= after) {
            let Some(score) = stages.accuracy[after][on] else {
                continue;
            };
            let place = rows(columns(cells, column * wide, wide), 1 + row * tall, tall);
            let hue = PICTURE.toward(theme::GOOD, 0.85 * score as f32);
            canvas.buffer.set_style(place, WHITE.style().bg(hue.into()));
            canvas.line_centred(place, (tall - 1) / 2, table::whole_percent(score));
            if on == after {
                canvas.buffer.set_style(place, Modifier::BOLD);
            }
        }
    }
    let mean = details::with_spread(Metric::Accuracy, &stages.forgetting);
    let is_cut = across.len().min(down.len()) < count;
    let more = if is_cut {
        format!(" · {}", message!("stages-some"))
    } else {
        String::new()
    };
    canvas.caption(
        area,
        vec![theme::plain(message!("forgets", mean)), theme::muted(more)],
    );
}

pub fn so_far(canvas: &mut Canvas, area: Rect, session: &Session) {
    let inside = canvas.pane(
        area,
        2,
        theme::title(message!("stages-so-far"), message!("next-chart")),
    );
    let series = lines(session, Run::accuracy_so_far);
    let last = series
        .iter()
        .flat_map(|own| &own.points)
        .map(|point| point.x as usize)
        .max();
    Chart {
        series,
        x_ticks: chart::counting_ticks(last.unwrap_or(2).max(2)),
        scale: Scale::Score,
        marks: Vec::new(),
    }
    .draw(canvas, inside);
}
