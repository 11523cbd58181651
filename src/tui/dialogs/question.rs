//! Asking before something is lost.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::window;
use crate::tui::canvas::{Canvas, width, wrapped};
use crate::tui::state::{Question, State};
use crate::tui::theme;
use crate::words::message;

impl Question {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let label = &state.document.saved.label;
        let sentence = match self {
            Self::QuitUnsaved => {
                message!("ask-quit-unsaved", label)
            }
            Self::QuitExporting => message!("ask-quit-exporting"),
            Self::Overwrite => message!("ask-overwrite", label),
            Self::SaveLesson => message!("ask-save-lesson", label),
            Self::OpenUnsaved(name) => {
                message!("ask-open-unsaved", label, name)
            }
            Self::Delete(_, name) => message!("ask-delete", name),
        };
        let room = width(area).saturating_sub(4).min(60);
        let answers = Line::from(vec![
            theme::ACCENT.bold("y"),
            theme::muted(format!(" {}  ", message!("ask-yes"))),
            theme::ACCENT.bold("n"),
            theme::muted(format!(" {}", message!("ask-no"))),
        ]);
        let lines: Vec<Line> = wrapped(&sentence.to_string(), Default::default(), room)
            .chain([Line::default(), answers])
            .collect();
        let inside = window(
            canvas,
            area,
            theme::title(message!("ask-title"), ""),
            [room, lines.len()],
        );
        canvas.lines(inside, lines);
    }
}
