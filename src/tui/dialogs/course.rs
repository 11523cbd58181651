//! The course's tracks and lessons, with what the reader has done.

use std::sync::LazyLock;

use ratatui::layout::Rect;

use super::window;
use crate::config::builtin::{self, TRACKS};
use crate::config::{self, translated};
use crate::tui::canvas::{Canvas, height, rows};
use crate::tui::keys::Action;
use crate::tui::state::State;
use crate::tui::theme;
use crate::words::{Message, message};

/// Each lesson's title and the number of its goals, in the course's order.
static LESSONS: LazyLock<Vec<(String, usize)>> = LazyLock::new(|| {
    let about = |name| {
        let root = config::parse_yaml(builtin::find(name)?.text).ok()?;
        let steps = root["lesson"]["steps"].as_array()?.iter();
        let goals = steps.filter(|step| step.get("goal").is_some()).count();
        Some((root["name"].as_str()?.to_string(), goals))
    };
    builtin::course().into_iter().filter_map(about).collect()
});

/// `selected` is a position in the course.
pub fn draw(canvas: &mut Canvas, area: Rect, state: &State, selected: usize) {
    let title = theme::title(message!("course-title"), message!("course-about"));
    let inside = window(canvas, area, title, [64, TRACKS.len() + LESSONS.len()]);
    let (mut lines, mut places) = (Vec::new(), 0..);
    for track in TRACKS {
        lines.push((None, vec![theme::bold(Message::named(track.title))]));
        for (name, place) in track.lessons.iter().zip(&mut places) {
            let (title, goals) = &LESSONS[place];
            let record = state.course.lessons.get(*name).cloned();
            let met = record.as_ref().map_or(0, |own| own.goals.len()).min(*goals);
            let sign = match record {
                Some(own) if own.is_read && met == *goals => theme::GOOD.bold("✓"),
                Some(_) => theme::WARNING.paint("○"),
                None => theme::plain(" "),
            };
            let title = format!(" {:>2} {}", place + 1, translated(title));
            let (marker, title) = match place == selected {
                true => ("▸ ", theme::ACCENT.bold(title)),
                false => ("  ", theme::plain(title)),
            };
            let mut line = vec![theme::ACCENT.bold(marker), sign, title];
            if *goals > 0 {
                line.push(theme::muted(format!(
                    " · {}",
                    message!("course-goals", met, goals = *goals)
                )));
            }
            lines.push((Some(place), line));
        }
    }
    let at = lines.iter().position(|(place, _)| *place == Some(selected));
    let first = (at.unwrap_or(0).saturating_sub(height(inside) / 2))
        .min(lines.len().saturating_sub(height(inside)));
    for (row, (place, line)) in lines.into_iter().skip(first).enumerate() {
        canvas.line(inside, row, line);
        match place {
            Some(place) if place == selected => {
                canvas.on_click(rows(inside, row, 1), Action::Enter)
            }
            Some(place) => canvas.on_click(rows(inside, row, 1), Action::Pick(place)),
            None => {}
        }
    }
}
