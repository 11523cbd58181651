//! How much of the screen is left for the view.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::canvas::{cut_bottom, cut_top, width, wrapped};
use super::state::State;
use super::tab::Tab;
use super::theme;
use crate::words::message;

pub const MAX_MESSAGE_LINES: usize = 4;

pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The Experiment view shows a mistake at its line instead.
pub fn problem_lines(state: &State, area: Rect) -> Vec<Line<'static>> {
    let problem = state
        .document
        .problem
        .as_ref()
        .filter(|_| state.tab != Tab::Experiment);
    let sentence = problem.map(|problem| format!("! {}", message!("last-good-run-stays", problem)));
    sentence
        .iter()
        .flat_map(|sentence| wrapped(sentence, theme::BAD.style(), width(padded(area))))
        .take(MAX_MESSAGE_LINES)
        .collect()
}

/// The places of the lesson's step or the doors, of the controls, and of the view.
pub fn parts(state: &State, area: Rect) -> [Rect; 3] {
    let rest = cut_bottom(cut_top(area, 2 + problem_lines(state, area).len()).1, 1).0;
    let room = width(padded(area));
    let lines = super::lesson::lines(state, room).len() + super::doors::lines(state, room).len();
    let (lesson, rest) = cut_top(rest, lines);
    let (controls, body) = cut_top(
        rest,
        state.shown_controls().map_or(0, |bar| bar.lines().count()),
    );
    [padded(lesson), padded(controls), body]
}

/// Dialogs cover all three.
pub fn dialog_room(state: &State, area: Rect) -> Rect {
    let [lesson, _, body] = parts(state, area);
    Rect {
        y: lesson.y,
        height: body.bottom() - lesson.y,
        ..body
    }
}
