//! Asking before something is lost.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::window;
use crate::report::history;
use crate::tui::app::loading::Wish;
use crate::tui::app::{Desk, Effect};
use crate::tui::canvas::{Canvas, width, wrapped};
use crate::tui::theme;

pub enum Question {
    QuitUnsaved,
    QuitExporting,
    Overwrite,
    OpenUnsaved(String),
    /// A run's folder, and what to call it.
    Delete(PathBuf, String),
}

impl Question {
    pub fn accept(&self, desk: &mut Desk) {
        match self {
            Self::QuitUnsaved => {
                desk.document.discard_edits();
                desk.effects.push(Effect::Quit);
            }
            Self::QuitExporting => desk.effects.push(Effect::Quit),
            Self::Overwrite => {
                desk.document.has_conflict = false;
                desk.save();
            }
            Self::OpenUnsaved(name) => desk.load(Wish::Open(name.clone())),
            Self::Delete(folder, name) => {
                let (folder, done) = (folder.clone(), format!("Deleted {name}"));
                desk.chore(move || history::delete(&folder).map(|()| done));
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, desk: &Desk) {
        let label = &desk.document.saved.label;
        let sentence = match self {
            Self::QuitUnsaved => {
                format!("Your changes to {label} are not saved. Quit and lose them?")
            }
            Self::QuitExporting => "An export is still being written. Quit without it?".to_string(),
            Self::Overwrite => format!(
                "{label} changed on disk while you were editing. Replace it with your text?"
            ),
            Self::OpenUnsaved(name) => {
                format!("Your changes to {label} are not saved. Open {name} and lose them?")
            }
            Self::Delete(_, name) => format!("Delete {name}?"),
        };
        let room = width(area).saturating_sub(4).min(60);
        let answers = Line::from(vec![
            theme::ACCENT.bold("y"),
            theme::muted(" yes  "),
            theme::ACCENT.bold("n"),
            theme::muted(" no"),
        ]);
        let lines: Vec<Line> = wrapped(&sentence, Default::default(), room)
            .chain([Line::default(), answers])
            .collect();
        let inside = window(
            canvas,
            area,
            theme::title("Are you sure?", ""),
            [room, lines.len()],
        );
        canvas.lines(inside, lines);
    }
}
