//! What the user is asked before something is lost.

use std::path::PathBuf;

use super::loading::Load;
use super::{Effect, State};
use crate::store::history;
use crate::words::message;

/// A dialog that any view may ask for.
pub enum Prompt {
    Question(Question),
    SaveAs {
        then_edit: bool,
    },
    /// The search for a map's axis: 0 across, 1 up.
    Axis(usize),
    Drawing,
    Formula,
}

pub enum Question {
    QuitUnsaved,
    QuitExporting,
    Overwrite,
    SaveLesson,
    OpenUnsaved(String),
    /// A run's folder, and what to call it.
    Delete(PathBuf, String),
}

impl Question {
    pub fn accept(&self, state: &mut State) {
        match self {
            Self::QuitUnsaved => {
                state.document.discard_edits();
                state.effects.push(Effect::Quit);
            }
            Self::QuitExporting => state.effects.push(Effect::Quit),
            Self::Overwrite => {
                state.document.has_conflict = false;
                state.save();
            }
            Self::SaveLesson => {
                state.document.has_lesson_changes = false;
                state.save();
            }
            Self::OpenUnsaved(name) => state.load(Load::Open(name.clone())),
            Self::Delete(folder, name) => {
                let (folder, done) = (folder.clone(), message!("run-deleted", name));
                state.start_job(move || history::delete(&folder).map(|()| done));
            }
        }
    }
}
