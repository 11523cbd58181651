//! One confusion matrix, with recall beside it and precision under it.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;

use crate::report::Run;
use crate::score::Confusion;
use crate::text;
use crate::tui::canvas::{Canvas, columns, cut_left, height, rows, width};
use crate::tui::keys::Action;
use crate::tui::theme::{self, PICTURE, WHITE};
use crate::tui::widgets::listing::page;

const NAME_WIDTH: [usize; 2] = [10, 16];
const RECALL_WIDTH: usize = 7;
const WIDEST_CELL: usize = 12;
/// In narrower cells than this, long names give way to numbers.
const NARROWEST_NAMED: usize = 5;
/// The frame, the headings and the precisions.
const OTHER_ROWS: usize = 4;

fn narrowest_cell(run: &Run) -> usize {
    let largest = run
        .header
        .data
        .classes
        .iter()
        .flatten()
        .filter_map(|(_, size)| size.as_u64())
        .max();
    (largest.unwrap_or(0).to_string().len() + 1).max(4)
}

pub fn wanted_width(run: &Run) -> usize {
    5 + NAME_WIDTH[0]
        + (run.header.data.class_names().len() + 1) * narrowest_cell(run)
        + RECALL_WIDTH
}

/// A few classes get taller cells where there is room.
pub fn wanted_height(classes: usize, room: usize) -> usize {
    OTHER_ROWS
        + classes
            * if OTHER_ROWS + 3 * classes <= room / 2 {
                3
            } else {
                1
            }
}

pub fn draw(
    canvas: &mut Canvas,
    frame: Rect,
    run: &Run,
    confusion: &Confusion,
    cursor: [usize; 2],
    shows_cursor: bool,
) {
    let (area, names) = (
        frame.inner(Margin::new(2, 1)),
        run.header.data.class_names(),
    );
    let longest = names
        .iter()
        .map(|name| Line::raw(*name).width())
        .max()
        .unwrap_or(0);
    let spare = (width(frame)).saturating_sub(wanted_width(run));
    let (labels, rest) = cut_left(
        area,
        (longest + 3).clamp(NAME_WIDTH[0], NAME_WIDTH[1].min(NAME_WIDTH[0] + spare / 3)),
    );
    let room = width(rest).saturating_sub(RECALL_WIDTH + 1);
    let digits = confusion
        .0
        .iter()
        .flatten()
        .max()
        .map_or(1, |count| count.to_string().len());
    let wide = (room / (names.len() + 1)).clamp(narrowest_cell(run).max(digits + 1), WIDEST_CELL);
    let tall = if height(area) >= 3 * names.len() + 2 {
        3
    } else {
        1
    };
    let is_numbered = longest >= wide && wide < NARROWEST_NAMED;
    let actuals = page(cursor[0], height(area).saturating_sub(2), names.len());
    let answers = page(cursor[1], room / wide, names.len() + 1);
    let percent = |share: Option<f64>| {
        theme::plain(share.map_or("-".to_string(), |share| {
            // 100 is kept for a perfect class.
            format!(
                "{:.0}",
                (share * 100.0).min(if share < 1.0 { 99.0 } else { 100.0 })
            )
        }))
    };
    let (recalls, last_row) = (
        columns(rest, answers.len() * wide + 1, RECALL_WIDTH),
        1 + actuals.len() * tall,
    );

    canvas.line_at_right(recalls, 0, theme::muted("recall"));
    canvas.line(labels, last_row, theme::muted("precision"));
    for (row, actual) in actuals.clone().enumerate() {
        let number = if is_numbered {
            format!("{} ", actual + 1)
        } else {
            String::new()
        };
        let middle = 1 + row * tall + tall / 2;
        canvas.line(
            labels,
            middle,
            theme::class(actual).paint(format!("{number}{}", names[actual])),
        );
        canvas.line_at_right(recalls, middle, percent(confusion.recall(actual)));
    }
    for (column, answered) in answers.clone().enumerate() {
        let strip = columns(rest, column * wide, wide);
        match names.get(answered) {
            None => canvas.line_centred(
                columns(rest, column * wide, wide + 1),
                0,
                theme::muted(" none"),
            ),
            Some(name) => {
                let heading = if is_numbered {
                    (answered + 1).to_string()
                } else {
                    text::truncate(name, wide - 1)
                };
                canvas.line_centred(strip, 0, theme::class(answered).paint(heading));
                canvas.line_centred(strip, last_row, percent(confusion.precision(answered)));
            }
        }
        for (row, actual) in actuals.clone().enumerate() {
            let (count, place) = (
                confusion.0[actual][answered],
                rows(strip, 1 + row * tall, tall),
            );
            let hue = if answered == actual {
                theme::GOOD
            } else if answered == names.len() {
                theme::WARNING
            } else {
                theme::BAD
            };
            let share = if count == 0 {
                0.0
            } else {
                0.25 + 0.6 * (count as f32 / confusion.actual(actual) as f32).sqrt()
            };
            let style = (if count == 0 { theme::FRAME } else { WHITE })
                .style()
                .bg(PICTURE.toward(hue, share).into());
            let is_here = shows_cursor && cursor == [actual, answered];
            let words = if count == 0 {
                "·".to_string()
            } else {
                count.to_string()
            };
            canvas.buffer.set_style(place, style);
            canvas.line_centred(place, tall / 2, words);
            if is_here {
                canvas.buffer.set_style(
                    rows(place, tall / 2, 1),
                    WHITE
                        .style()
                        .add_modifier(Modifier::REVERSED | Modifier::BOLD),
                );
            }
            canvas.on_click(place, Action::Pick(actual * (names.len() + 1) + answered));
        }
    }
    let is_whole = actuals.len() == names.len() && answers.len() == names.len() + 1;
    canvas.caption(
        frame,
        theme::muted(format!(
            "actual ↓  answer →  edges in %{}",
            if is_whole { "" } else { " · arrows scroll" }
        )),
    );
}
