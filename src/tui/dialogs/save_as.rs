//! Naming the file for an experiment that has none.

use ratatui::layout::Rect;

use super::{NewName, field, path_of, window};
use crate::error::Result;
use crate::system::files;
use crate::tui::canvas::{Canvas, rows};
use crate::tui::state::{Effect, State};
use crate::tui::theme;
use crate::words::message;

pub struct SaveAs {
    pub name: NewName,
    then_edit: bool,
}

impl SaveAs {
    pub fn new(state: &State, then_edit: bool) -> Self {
        Self {
            name: NewName::new(state.document.saved.stem(), ".yaml"),
            then_edit,
        }
    }

    pub fn accept(&self, state: &mut State) -> Result<()> {
        let mut path = path_of(&self.name.text, state)?;
        if !files::has_extension(&path, &["yaml", "yml"]) {
            path.as_mut_os_string().push(".yaml");
        }
        state.edits_after_saving = self.then_edit;
        state.effects.push(Effect::Save {
            path,
            text: state.document.text(),
            replaces: None,
        });
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = window(
            canvas,
            area,
            theme::title(message!("save-as-title"), ""),
            [60, 2],
        );
        let reason = if self.then_edit {
            message!("save-as-for-editor")
        } else {
            message!("save-as-no-file")
        };
        canvas.line(inside, 0, theme::muted(reason));
        field(canvas, rows(inside, 1, 1), &self.name.text, true);
    }
}
