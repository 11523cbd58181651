//! The way in: one sentence and three choices above the first screen, until one of them has been used.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{Canvas, cut_left, height, width, wrapped};
use super::keys::Action;
use super::state::State;
use super::theme;
use crate::words::message;

fn doors() -> [(Line<'static>, Action); 3] {
    let doors = [
        ("L", message!("door-learn"), Action::Course),
        ("P", message!("door-play"), Action::Playground),
        ("D", message!("door-data"), Action::OwnData),
    ];
    doors.map(|(key, name, action)| {
        let words = [
            theme::muted("[ "),
            theme::ACCENT.bold(key),
            theme::bold(format!(" {name}")),
            theme::muted(" ]"),
        ];
        (Line::from_iter(words), action)
    })
}

/// The last line is left for the doors.
pub fn lines(state: &State, room: usize) -> Vec<Line<'static>> {
    if !state.shows_doors() {
        return Vec::new();
    }
    let sentence = message!("doors-sentence").to_string();
    wrapped(&sentence, Style::new(), room)
        .chain([Line::default()])
        .collect()
}

pub fn draw(canvas: &mut Canvas, area: Rect, state: &State) {
    if !state.shows_doors() {
        return;
    }
    canvas.lines(area, lines(state, width(area)));
    let (mut rest, row) = (area, height(area).saturating_sub(1));
    for (line, action) in doors() {
        let taken = canvas.line(rest, row, line);
        canvas.on_click(taken, action);
        rest = cut_left(rest, width(taken) + 1).1;
    }
    let hint = theme::muted(message!("doors-hint"));
    if hint.width() < width(rest) {
        canvas.line(cut_left(rest, 1).1, row, hint);
    }
}
