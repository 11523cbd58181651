//! The explorer as a whole. [`App::update`] changes its state and returns effects; it does no I/O.

mod actions;
mod refused;
mod study;

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::dialogs::{self, Dialog};
use super::layout;
use super::state::derived::{Derived, Stop, Version};
use super::state::loading::{Load, Loaded, Ready};
use super::state::{
    Document, Effect, Environment, Ghost, News, RunState, Session, State, StudySession, Update,
};
use super::tab::Tab;
use super::views::Views;
use crate::config::Draft;
use crate::engine::Event;
use crate::error::{Error, Result};
use crate::store::differences;
use crate::words::{joined, message};

pub struct App {
    pub state: State,
    pub views: Views,
    pub dialog: Option<Dialog>,
    loading: Derived<u64, Loaded>,
}

impl App {
    /// The first [`update`](Self::update) returns the effects that start the run.
    pub fn new(draft: Draft, ready: Ready, environment: Environment) -> Self {
        let (session, study) = study::running(0, ready);
        let mut app = Self {
            state: State::new(environment, session, Document::new(draft)),
            views: Views::default(),
            dialog: None,
            loading: Derived::default(),
        };
        app.state.study = study;
        app.watch_file();
        app.start();
        app.state.begin_experiment();

        app
    }

    pub fn update(&mut self, message: Update) -> Vec<Effect> {
        let state = &mut self.state;
        match message {
            Update::Key(event) => self.press(event),
            Update::Paste(text) => self.paste(&text),
            Update::Act(action) => self.act(action),
            Update::Frame(area) => self.prepare(area),
            Update::Wake => {}
            Update::Started(pace) => state.session.playback.pace = pace,
            Update::Run(number, News::Study(news)) => {
                if let Some(study) = state.study.as_mut().filter(|study| study.number == number) {
                    study.hear(news, &mut state.session)
                }
            }
            Update::Run(number, news) if number == state.session.number => {
                if let News::Event(Event::Step(id, last_step)) = &news
                    && id.model == state.session.selected
                {
                    state.followed_row = last_step
                        .rows
                        .first()
                        .copied()
                        .unwrap_or(state.followed_row);
                }
                state.session.hear(news)
            }
            Update::Run(..) => {}
            Update::FileChanged(content) => self.follow_file(content),
            Update::Saved(outcome) => self.after_saving(outcome),
            Update::Drawn(outcome) => state.learn_sketch(outcome),
            Update::SketchRead(_) if state.sketch.is_unsaved() => {}
            Update::SketchRead(sketch) => state.sketch = sketch,
            Update::JobDone(outcome) => {
                state.jobs_done += 1;
                state
                    .export
                    .take_if(|_| state.jobs_done == state.jobs_begun);
                state.status = Some(outcome);
            }
            Update::Trouble(error) => state.complain(error),
        }
        for action in std::mem::take(&mut self.state.next_actions) {
            self.act(action);
        }
        if let Some(prompt) = self.state.prompt.take() {
            self.dialog = Dialog::prompted(prompt, &mut self.state);
        }
        std::mem::take(&mut self.state.effects)
    }

    /// Only the view on screen is prepared, so hidden pictures cost nothing.
    fn prepare(&mut self, area: Rect) {
        if let Some(pending_load) = &self.state.pending_load {
            self.loading.refresh(
                self.state.loads,
                Version::default(),
                &mut self.state.effects,
                || {
                    let (load, earlier) =
                        (pending_load.clone(), self.state.session.experiment.clone());
                    let progress = self.state.reading.clone();
                    move |_: Stop| progress.track(|| load.load(earlier.as_deref().ok()))
                },
            );
            if let Some(loaded) = self.loading.take() {
                self.after_loading(loaded);
            }
        }
        self.state.refresh_controls(self.dialog.is_some());
        let ([.., body], room) = (
            layout::parts(&self.state, area),
            layout::dialog_room(&self.state, area),
        );
        if let Some(dialog) = &mut self.dialog {
            dialogs::prepare(dialog, &mut self.state, room);
        }
        self.views
            .get_mut(self.state.tab)
            .prepare(&mut self.state, body);
        self.state.keep_place();
        if let Some(path) = self.state.picture.take() {
            let picture = super::screen::picture(self, area);
            self.state.start_job(move || {
                picture
                    .save(&path)
                    .map(|()| message!("picture-written", path))
            });
        }
    }

    fn after_loading(&mut self, loaded: Result<Loaded>) {
        let number = self.state.session.number + 1;
        let state = &mut self.state;
        let was_rerun = matches!(state.pending_load.take(), Some(Load::Rerun(_)));
        match loaded {
            Err(error) if was_rerun => state.document.problem = Some(error),
            Err(error) => state.complain(error),
            Ok(Loaded::Rerun(ready)) if state.refusal().is_some() => {
                state.document.problem = None;
                state.show(Tab::Overview);
                let session = self.adopt(number, ready);
                self.replace_session(session);
                self.state.begin_experiment();
            }
            Ok(Loaded::Rerun(ready)) => {
                let session = self.adopt(number, ready);
                self.rerun(session)
            }
            Ok(Loaded::DataSet(opening, experiment)) => self.open_data_set(opening, experiment),
            Ok(Loaded::ReopenedStudy(folder, run, opening, experiment)) => {
                let session = Session::new(number, opening.run, experiment, RunState::Reopened);
                let study = StudySession::new(run, None, opening.index, &session);
                state.study.insert(study).folder = Some(folder);
                state.ghost = None;
                state.show(opening.tab);
                self.replace_session(session);
            }
            Ok(Loaded::Opened(draft, ready)) => {
                (state.document, state.ghost, state.pace) = (Document::new(draft), None, None);
                state.show(if ready.is_ok() {
                    Tab::Overview
                } else {
                    Tab::Experiment
                });
                self.watch_file();
                match ready {
                    Ok(ready) => {
                        self.state.study = None;
                        let session = self.adopt(number, ready);
                        self.replace_session(session);
                        self.state.begin_experiment();
                    }
                    Err(error) => self.state.document.problem = Some(error),
                }
            }
            Ok(Loaded::Overlay(folder, run)) => {
                state.ghost = Some(Ghost {
                    run,
                    chosen_from: Some(folder),
                });
                state.say(message!("curves-overlaid"));
            }
            Ok(Loaded::Reopened(folder, run, experiment)) => {
                let mut session = Session::new(number, run, experiment, RunState::Reopened);
                (session.folder, state.study) = (Some(folder), None);
                state.ghost.take_if(|ghost| ghost.chosen_from.is_none());
                state.show(Tab::Overview);
                self.replace_session(session);
            }
        }
    }

    fn rerun(&mut self, mut session: Session) {
        session.carry_on_from(&self.state.session);
        let earlier = self.replace_session(session).run;
        let state = &mut self.state;
        state.document.problem = None;
        state.check_locks();
        let changes = differences::listed(&earlier.header, &state.session.run.header);
        // The controls show a change themselves, and a lesson's step tells its own.
        if !changes.is_empty() && state.shown_controls().is_none() && state.step().is_none() {
            state.say(message!(
                "settings-changed",
                changes = joined(changes.iter().take(3).cloned(), "; ")
            ));
        }
        let is_chosen = state
            .ghost
            .as_ref()
            .is_some_and(|ghost| ghost.chosen_from.is_some());
        if is_chosen {
            return;
        }
        if earlier.header.data.target != state.session.run.header.data.target {
            state.ghost = None;
        } else if !changes.is_empty() && !earlier.fits.is_empty() {
            state.ghost = Some(Ghost {
                run: earlier,
                chosen_from: None,
            });
        }
    }

    fn replace_session(&mut self, session: Session) -> Session {
        let earlier = self.show_session(session);
        self.start();
        earlier
    }

    fn show_session(&mut self, session: Session) -> Session {
        let earlier = std::mem::replace(&mut self.state.session, session);
        let [before, now] = [&earlier, &self.state.session].map(|session| &session.run.header.data);
        let is_new_data = before != now;
        self.views.forget(is_new_data);
        if is_new_data {
            (self.state.followed_row, self.state.axes) = (0, None);
        }
        earlier
    }

    /// A reopened run starts nothing, and its playback cancel the run before it.
    fn start(&mut self) {
        if let Some(start) = self.start_of_study() {
            return self.state.effects.push(Effect::StartStudy(start));
        }
        if std::mem::take(&mut self.state.starts_paused) {
            self.state.session.playback.paused = true;
        }
        let State {
            session,
            pace,
            effects,
            next_kind,
            ..
        } = &mut self.state;
        effects.push(match (&session.experiment, session.state) {
            (Ok(experiment), RunState::Running) => Effect::Start {
                number: session.number,
                experiment: experiment.clone(),
                run: session.run.clone(),
                kind: *next_kind,
                pace: *pace,
                focus: session.playback.focus,
                paused: session.playback.paused,
            },
            _ => Effect::Steer(session.playback),
        });
    }

    fn watch_file(&mut self) {
        self.state
            .effects
            .push(Effect::Watch(self.state.document.saved.path.clone()));
    }

    fn follow_file(&mut self, content: Result<String>) {
        let state = &mut self.state;
        match content {
            Ok(text) => {
                state.document.follow_disk(text.clone());
                state.load(Load::Rerun(state.document.draft_of(text)));
            }
            Err(error) => state.document.problem = Some(Error::new(message!("file-gone", error))),
        }
    }

    fn after_saving(&mut self, outcome: Result<(PathBuf, String)>) {
        let state = &mut self.state;
        let edits = std::mem::take(&mut state.edits_after_saving);
        match outcome {
            Ok((path, text)) => {
                state.document.accept_saved(text);
                state.document.saved.label = path.display().to_string();
                state.document.saved.path = Some(path);
                state.say(message!("file-saved", label = state.document.saved.label));
                self.watch_file();
                if edits {
                    self.state.edit()
                } else {
                    self.state.rerun()
                }
            }
            Err(error) => state.complain(error),
        }
    }
}
