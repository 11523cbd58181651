//! A lesson's current step, as it stands above every view.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{Canvas, cut_left, height, width, wrapped};
use super::keys::Action;
use super::state::State;
use super::theme;
use crate::config::{Goal, translated};
use crate::words::{Message, joined, message};

fn goal_sentence(state: &State, goal: &Goal) -> (String, Style) {
    let (run, standing) = (&state.session.run, state.standing());
    let (sign, colour) = match standing {
        Some(standing) if standing.is_met => ('✓', theme::GOOD),
        _ => ('○', theme::WARNING),
    };
    let now = match state.lesson.broken_lock.clone() {
        Some(key) => Some(message!("goal-lock-broken", key)),
        None => standing.map(|standing| goal.now(run, standing)),
    };
    (
        format!(
            "{sign} {}",
            joined([goal.sentence(run)].into_iter().chain(now), " · ")
        ),
        colour.style(),
    )
}

/// The keys that move on from here.
fn keys(state: &State) -> Vec<(Line<'static>, Action)> {
    let Some((lesson, position)) = state.place_in_lesson() else {
        return Vec::new();
    };
    let step = &lesson.steps[position];
    let standing = state.standing();
    let help = match step.hint.is_some() && !state.lesson.shows_hint {
        _ if standing.is_some_and(|standing| standing.is_met) => None,
        true => Some(message!("lesson-key-hint")),
        false => (!step.solution.is_empty()).then(|| message!("lesson-key-solve")),
    };
    let next = match position + 1 < lesson.steps.len() {
        true => Some(message!("lesson-key-next")),
        false => lesson
            .next
            .as_ref()
            .map(|_| message!("lesson-key-next-lesson")),
    };
    let key = |(key, word, action): (&str, Option<Message>, Action)| {
        Some((
            Line::from(vec![
                theme::ACCENT.bold(format!("  {key}")),
                theme::muted(format!(" {}", word?)),
            ]),
            action,
        ))
    };
    [("H", help, Action::Hint), (">", next, Action::NextStep(1))]
        .into_iter()
        .filter_map(key)
        .collect()
}

/// The last line leaves room for the keys.
pub fn lines(state: &State, room: usize) -> Vec<Line<'static>> {
    let Some((lesson, position)) = state.place_in_lesson() else {
        return Vec::new();
    };
    let (step, count) = (
        &lesson.steps[position],
        format!("{}/{}", position + 1, lesson.steps.len()),
    );
    let mut lines: Vec<Line> = wrapped(
        &format!("{count} {}", translated(&step.text)),
        Style::new(),
        room,
    )
    .collect();
    let rest = lines[0].to_string().strip_prefix(&count).map(String::from);
    if let Some(rest) = rest {
        lines[0] = Line::from(vec![theme::ACCENT.bold(count), theme::plain(rest)]);
    }
    let hint = step.hint.as_ref().filter(|_| state.lesson.shows_hint);
    let hint = hint.map(|hint| (translated(hint), theme::ACCENT.style()));
    let goal = step.goal.as_ref().map(|goal| goal_sentence(state, goal));
    lines.extend(
        hint.into_iter()
            .chain(goal)
            .flat_map(|(sentence, style)| wrapped(&sentence, style, room)),
    );
    let keys: usize = keys(state).iter().map(|(line, _)| line.width()).sum();
    if lines.last().is_some_and(|last| last.width() + keys > room) {
        lines.push(Line::default());
    }
    lines
}

pub fn draw(canvas: &mut Canvas, area: Rect, state: &State) {
    canvas.lines(area, lines(state, width(area)));
    let mut rest = area;
    for (line, action) in keys(state).into_iter().rev() {
        let taken = canvas.line_at_right(rest, height(area).saturating_sub(1), line);
        canvas.on_click(taken, action);
        rest = cut_left(rest, width(rest) - width(taken)).0;
    }
}
