//! Every control at once, each behind a letter, so that any is two keys away.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::window;
use crate::tui::canvas::{Canvas, columns, width};
use crate::tui::keys::Action;
use crate::tui::state::State;
use crate::tui::{controls, theme};
use crate::words::message;

/// Without `q`, which quits, and without the first capitals, which name models.
pub const LETTERS: &str = "abcdefghijklmnoprstuvwxyzGHIJKLMNOPRSTUVWXYZ";
const COLUMN: usize = 25;

pub fn draw(canvas: &mut Canvas, area: Rect, state: &State) {
    let bar = &state.controls;
    let across = (width(area).saturating_sub(4) / COLUMN).clamp(1, 4);
    let tall: usize = bar
        .lines()
        .map(|line| 1 + line.len().div_ceil(across))
        .sum();
    let title = theme::title(message!("controls-title"), message!("controls-about"));
    let (inside, mut row) = (window(canvas, area, title, [across * COLUMN, tall]), 0);
    for line in bar.lines() {
        let first = &bar.all[line.start];
        let name = first
            .model
            .map_or(message!("tab-data").to_string(), |model| {
                state.session.run.name(model).to_string()
            });
        canvas.line(
            inside,
            row,
            vec![controls::owner(first), theme::bold(format!(" {name}"))],
        );
        let mut label = "";
        for (i, (position, letter)) in line
            .clone()
            .zip(LETTERS.chars().skip(line.start))
            .enumerate()
        {
            let control = &bar.all[position];
            label = if control.label.is_empty() {
                label
            } else {
                &control.label
            };
            let words = [
                theme::ACCENT.bold(letter),
                theme::muted(format!(" {label} ")),
                theme::plain(&control.value),
            ];
            let place = columns(inside, i % across * COLUMN, COLUMN - 1);
            let taken = canvas.line(place, row + 1 + i / across, Line::from_iter(words));
            canvas.on_click(taken, Action::Pick(position));
        }
        row += 1 + line.len().div_ceil(across);
    }
}
