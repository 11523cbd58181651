//! What the app hears, and what it asks the runtime to do.

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::focus::Held;
use super::sketch::{Sketch, SketchFile};
use super::study::StudyNews;
use crate::config::{Experiment, Study};
use crate::engine::{Event, FitId, Pace, Playback};
use crate::error::{Error, Result};
use crate::report::Run;
use crate::report::study::StudyRun;
use crate::store::history::Kind;
use crate::tui::keys::Action;
use crate::words::Message;

pub enum Update {
    Key(KeyEvent),
    Paste(String),
    Act(Action),
    /// A frame of this size is about to be drawn: collect and ask for what it shows.
    Frame(Rect),
    /// Work in the background has ended, and the next frame will collect it.
    Wake,
    /// The engine began at this pace.
    Started(Pace),
    /// News of the run with this number.
    Run(u64, News),
    /// The experiment file, as it now is on disk.
    FileChanged(Result<String>),
    /// The experiment was written to this file.
    Saved(Result<(PathBuf, String)>),
    /// The drawn points were written to this file.
    Drawn(Result<SketchFile>),
    /// The experiment's data is this drawing.
    SketchRead(Sketch),
    /// How an export or a deletion ended.
    JobDone(Result<Message>),
    Trouble(Error),
}

pub enum News {
    Event(Event),
    Model(FitId, Held),
    /// The folder in which the run's fits are being saved.
    Stored(PathBuf),
    Study(StudyNews),
}

impl From<Event> for News {
    /// Runs on the worker, since sizing a large model takes time.
    fn from(event: Event) -> Self {
        match event {
            Event::Snapshot(id, trained, is_final) => Self::Model(id, Held::new(trained, is_final)),
            event => Self::Event(event),
        }
    }
}

pub struct StudyStart {
    pub number: u64,
    pub study: Arc<Study>,
    pub run: StudyRun,
    pub kind: Kind,
    /// The data set that has been read already.
    pub earlier: Option<Arc<Experiment>>,
}

pub enum Effect {
    /// Run this on another thread.
    Work(Box<dyn FnOnce() -> Update + Send>),
    /// Cancel the current run and start this one.
    Start {
        number: u64,
        experiment: Arc<Experiment>,
        run: Run,
        kind: Kind,
        pace: Option<Pace>,
        focus: usize,
        paused: bool,
    },
    /// Likewise, for a study.
    StartStudy(StudyStart),
    Steer(Playback),
    Watch(Option<PathBuf>),
    /// Write the experiment, if the file still holds `replaces` or is not there.
    Save {
        path: PathBuf,
        text: String,
        replaces: Option<String>,
    },
    Edit(PathBuf),
    Remember(crate::store::course::CourseRecord),
    Repaint,
    Suspend,
    Quit,
}
