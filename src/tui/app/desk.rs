//! The state that all views share, and the changes to it that any of them may ask for.

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::document::Document;
use super::loading::Wish;
use super::session::Session;
use super::{Effect, Message};
use crate::engine::{Pace, catch_panic};
use crate::error::{Error, Result};
use crate::report::Run;
use crate::tui::dialogs::{Dialog, Question, SaveAs};
use crate::tui::views::Tab;

/// What the runtime found out about the world before the first frame.
pub struct Surroundings {
    /// The folder of saved runs.
    pub store: Result<PathBuf>,
    /// Where files are opened and saved. Empty for the working folder.
    pub folder: PathBuf,
    pub has_editor: bool,
}

/// An earlier run whose curves lie under the current ones.
pub struct Ghost {
    pub run: Run,
    /// Set if the user chose it, in which case reruns leave it in place.
    pub chosen_from: Option<PathBuf>,
}

pub struct Desk {
    pub surroundings: Surroundings,
    pub session: Session,
    pub document: Document,
    pub ghost: Option<Ghost>,
    pub tab: Tab,
    pub pane: usize,
    pub is_maximised: bool,
    pub dialog: Option<Dialog>,
    /// Shown until the next key.
    pub notice: Option<Result<String>>,
    /// The data row that the Weights view follows.
    pub followed_row: usize,
    /// The pace that the user chose for this experiment.
    pub pace: Option<Pace>,
    /// What is being loaded, and how many wishes came before it.
    pub wish: Option<Wish>,
    pub wishes: u64,
    pub chores_begun: u64,
    pub chores_done: u64,
    /// The external editor opens once the save under way has ended.
    pub edits_after_saving: bool,
    pub effects: Vec<Effect>,
}

impl Desk {
    pub fn new(surroundings: Surroundings, session: Session, document: Document) -> Self {
        Self {
            surroundings,
            session,
            document,
            ghost: None,
            tab: Tab::Overview,
            pane: 0,
            is_maximised: false,
            dialog: None,
            notice: None,
            followed_row: 0,
            pace: None,
            wish: None,
            wishes: 0,
            chores_begun: 0,
            chores_done: 0,
            edits_after_saving: false,
            effects: Vec::new(),
        }
    }

    pub fn show(&mut self, tab: Tab) {
        (
            self.tab,
            self.pane,
            self.is_maximised,
            self.document.is_typing,
        ) = (tab, 0, false, false);
    }

    pub fn say(&mut self, sentence: impl Into<String>) {
        self.notice = Some(Ok(sentence.into()));
    }

    pub fn complain(&mut self, error: Error) {
        self.notice = Some(Err(error));
    }

    pub fn ask(&mut self, question: Question) {
        self.dialog = Some(Dialog::Question(question));
    }

    pub fn load(&mut self, wish: Wish) {
        self.wishes += 1;
        self.wish = Some(wish);
    }

    /// Runs the experiment as the editor has it.
    pub fn rerun(&mut self) {
        self.load(Wish::Rerun(self.document.draft()));
    }

    pub fn steer(&mut self) {
        self.effects.push(Effect::Steer(self.session.dials));
    }

    /// Does some writing or deleting in the background. Its outcome becomes a notice.
    pub fn chore(&mut self, work: impl FnOnce() -> Result<String> + Send + 'static) {
        self.chores_begun += 1;
        self.effects.push(Effect::Work(Box::new(move || {
            Message::ChoreDone(catch_panic(work).flatten())
        })));
    }

    pub fn save(&mut self) {
        match self.document.saved.path.clone() {
            None => self.dialog = Some(Dialog::SaveAs(SaveAs::new(self, false))),
            Some(_) if self.document.has_conflict => self.ask(Question::Overwrite),
            Some(path) => self.effects.push(Effect::Save {
                path,
                text: self.document.text(),
                replaces: Some(self.document.saved.text.clone()),
            }),
        }
    }

    pub fn edit(&mut self) {
        match self.document.saved.path.clone() {
            _ if !self.surroundings.has_editor => self.show(Tab::Experiment),
            Some(path) => self.effects.push(Effect::Edit(path)),
            None => self.dialog = Some(Dialog::SaveAs(SaveAs::new(self, true))),
        }
    }

    /// The panes where they are, or the focused one over all of `area` if it is maximised.
    pub fn arrange<const N: usize>(&self, area: Rect, panes: [Rect; N]) -> [Rect; N] {
        match self.is_maximised {
            true => std::array::from_fn(|pane| if pane == self.pane { area } else { Rect::ZERO }),
            false => panes,
        }
    }
}
