//! The state that all views share, and the changes to it that any of them may ask for.

mod controls;
mod course;
pub mod derived;
mod document;

mod focus;
mod lesson;
pub mod loading;
mod question;
mod session;
mod sketch;
mod study;
mod update;

use std::path::PathBuf;

use ratatui::layout::Rect;

pub use self::controls::ControlBar;
pub use self::document::Document;

use self::loading::Load;
pub use self::question::{Prompt, Question};
pub use self::session::{RunState, Session};
pub use self::sketch::Sketch;
pub use self::study::{StudyNews, StudySession};
pub use self::update::{Effect, News, StudyStart, Update};
use crate::engine::{Pace, catch_panic};
use crate::error::{Error, Result};
use crate::probe::plane::Axis;
use crate::report::Run;
use crate::store::course::CourseRecord;
use crate::store::history::Kind;
use crate::system::progress::Progress;
use crate::tui::tab::Tab;
use crate::words::Message;

/// What the runtime found out about the world before the first frame.
pub struct Environment {
    /// The folder of saved runs.
    pub store: Result<PathBuf>,
    /// Where files are opened and saved. Empty for the working folder.
    pub folder: PathBuf,
    pub has_editor: bool,
    pub course: CourseRecord,
}

/// An earlier run whose curves lie under the current ones.
pub struct Ghost {
    pub run: Run,
    /// Set if the user chose it, in which case reruns leave it in place.
    pub chosen_from: Option<PathBuf>,
}

pub struct State {
    pub environment: Environment,
    pub session: Session,
    /// The study of which the session is one data set.
    pub study: Option<StudySession>,
    pub document: Document,
    pub ghost: Option<Ghost>,
    pub tab: Tab,
    pub pane: usize,
    pub is_maximised: bool,
    /// A dialog that is about to open.
    pub prompt: Option<Prompt>,
    /// Shown until the next key.
    pub status: Option<Result<Message>>,
    /// The data row that the Weights view follows.
    pub followed_row: usize,
    pub controls: ControlBar,
    pub lesson: lesson::Place,
    pub course: CourseRecord,
    /// What a dialog has asked for, to be done once it has closed.
    pub next_actions: Vec<crate::tui::keys::Action>,
    /// The file for a picture of the next frame.
    pub picture: Option<PathBuf>,
    pub sketch: Sketch,
    /// The axes that the user chose for maps.
    pub axes: Option<[Axis; 2]>,
    /// The next run waits before its first row.
    pub starts_paused: bool,
    /// The pace that the user chose for this experiment.
    pub pace: Option<Pace>,
    /// What is being loaded, and how many loads came before it.
    pub pending_load: Option<Load>,
    pub loads: u64,
    /// How the history will keep the run that `pending_load` starts.
    pub next_kind: Kind,
    pub jobs_begun: u64,
    pub jobs_done: u64,
    pub export: Option<Progress>,
    /// That of `pending_load`.
    pub reading: Progress,
    /// The external editor opens once the save under way has ended.
    pub edits_after_saving: bool,
    pub effects: Vec<Effect>,
}

impl State {
    pub fn new(environment: Environment, session: Session, document: Document) -> Self {
        Self {
            course: environment.course.clone(),
            next_actions: Vec::new(),
            picture: None,
            environment,
            session,
            document,
            study: None,
            ghost: None,
            tab: Tab::Overview,
            pane: 0,
            is_maximised: false,
            prompt: None,
            export: None,
            reading: Progress::default(),
            status: None,
            followed_row: 0,
            controls: ControlBar::default(),
            lesson: Default::default(),
            sketch: Sketch::default(),
            axes: None,
            starts_paused: false,
            pace: None,
            pending_load: None,
            loads: 0,
            next_kind: Kind::Run,
            jobs_begun: 0,
            jobs_done: 0,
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
        self.controls.is_open = false;
    }

    pub fn say(&mut self, sentence: Message) {
        self.status = Some(Ok(sentence));
    }

    pub fn complain(&mut self, error: Error) {
        self.status = Some(Err(error));
    }

    pub fn ask(&mut self, question: Question) {
        self.prompt = Some(Prompt::Question(question));
    }

    pub fn load(&mut self, pending_load: Load) {
        std::mem::take(&mut self.reading).cancel();
        self.loads += 1;
        self.next_kind = Kind::Run;
        self.pending_load = Some(pending_load);
    }

    /// Runs the experiment as the editor has it.
    pub fn rerun(&mut self) {
        self.load(Load::Rerun(self.document.draft()));
    }

    /// Reruns after a change by a control or a lesson.
    pub fn start_trial(&mut self) {
        self.rerun();
        self.next_kind = Kind::Trial;
    }

    pub fn steer(&mut self) {
        let of_study = self.study.as_ref().map(|study| study.playback);
        self.effects
            .push(Effect::Steer(of_study.unwrap_or(self.session.playback)));
    }

    /// Does some writing or deleting in the background. Its outcome becomes the status.
    pub fn start_job(&mut self, work: impl FnOnce() -> Result<Message> + Send + 'static) {
        self.jobs_begun += 1;
        self.effects.push(Effect::Work(Box::new(move || {
            Update::JobDone(catch_panic(work).flatten())
        })));
    }

    pub fn save(&mut self) {
        self.document.is_typing = false;
        match self.document.saved.path.clone() {
            None => self.prompt = Some(Prompt::SaveAs { then_edit: false }),
            Some(_) if self.document.has_lesson_changes && self.document.is_unsaved() => {
                self.ask(Question::SaveLesson)
            }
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
            _ if !self.environment.has_editor => self.show(Tab::Experiment),
            Some(path) => self.effects.push(Effect::Edit(path)),
            None => self.prompt = Some(Prompt::SaveAs { then_edit: true }),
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
