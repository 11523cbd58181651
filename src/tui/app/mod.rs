//! The explorer's state. [`App::update`] changes it and returns effects; it does no I/O.

mod actions;
pub mod derived;
mod desk;
mod document;
mod focus;
pub mod loading;
mod message;
mod session;

use std::path::PathBuf;

use ratatui::layout::Rect;

pub use desk::{Desk, Ghost, Surroundings};
pub use document::Document;
pub use message::{Effect, Message, News};
pub use session::{Phase, Session};

use self::derived::{Derived, Stop, Version};
use self::loading::{Loaded, Ready, Wish};
use super::screen;
use super::views::{Tab, Views};
use crate::config::Draft;
use crate::error::{Error, Result};
use crate::report::history;

pub struct App {
    pub desk: Desk,
    pub views: Views,
    loading: Derived<u64, Loaded>,
}

impl App {
    /// The first [`update`](Self::update) returns the effects that start the run.
    pub fn new(draft: Draft, Ready { experiment, run }: Ready, surroundings: Surroundings) -> Self {
        let session = Session::new(0, run, Ok(experiment), Phase::Running);
        let mut app = Self {
            desk: Desk::new(surroundings, session, Document::new(draft)),
            views: Views::default(),
            loading: Derived::default(),
        };
        app.watch_file();
        app.start();
        app
    }

    pub fn update(&mut self, message: Message) -> Vec<Effect> {
        let desk = &mut self.desk;
        match message {
            Message::Key(event) => self.press(event),
            Message::Paste(text) => self.paste(&text),
            Message::Act(action) => self.act(action),
            Message::Frame(area) => self.prepare(area),
            Message::Wake => {}
            Message::Started(pace) => desk.session.dials.pace = pace,
            Message::Run(number, news) if number == desk.session.number => desk.session.hear(news),
            Message::Run(..) => {}
            Message::FileChanged(content) => self.follow_file(content),
            Message::Saved(outcome) => self.after_saving(outcome),
            Message::ChoreDone(outcome) => {
                desk.chores_done += 1;
                desk.notice = Some(outcome);
            }
            Message::Trouble(error) => desk.complain(error),
        }
        std::mem::take(&mut self.desk.effects)
    }

    /// Only the view on screen is prepared, so hidden pictures cost nothing.
    fn prepare(&mut self, area: Rect) {
        if let Some(wish) = &self.desk.wish {
            self.loading.refresh(
                self.desk.wishes,
                Version::default(),
                &mut self.desk.effects,
                || {
                    let wish = wish.clone();
                    move |_: Stop| wish.load()
                },
            );
            if let Some(loaded) = self.loading.take() {
                self.after_loading(loaded);
            }
        }
        let body = screen::body(&self.desk, area);
        super::dialogs::prepare(&mut self.desk, body);
        self.views
            .get_mut(self.desk.tab)
            .prepare(&mut self.desk, body);
    }

    fn after_loading(&mut self, loaded: Result<Loaded>) {
        let number = self.desk.session.number + 1;
        let desk = &mut self.desk;
        let was_rerun = matches!(desk.wish.take(), Some(Wish::Rerun(_)));
        let running =
            |Ready { experiment, run }| Session::new(number, run, Ok(experiment), Phase::Running);
        match loaded {
            Err(error) if was_rerun => desk.document.problem = Some(error),
            Err(error) => desk.complain(error),
            Ok(Loaded::Rerun(ready)) => self.rerun(running(ready)),
            Ok(Loaded::Opened(draft, ready)) => {
                (desk.document, desk.ghost, desk.pace) = (Document::new(draft), None, None);
                desk.show(if ready.is_ok() {
                    Tab::Overview
                } else {
                    Tab::Experiment
                });
                self.watch_file();
                match ready {
                    Ok(ready) => drop(self.replace_session(running(ready))),
                    Err(error) => self.desk.document.problem = Some(error),
                }
            }
            Ok(Loaded::Overlay(folder, run)) => {
                desk.ghost = Some(Ghost {
                    run,
                    chosen_from: Some(folder),
                });
                desk.say("Its curves now lie dotted under those in the Overview.");
            }
            Ok(Loaded::Reopened(folder, run, experiment)) => {
                let mut session = Session::new(number, run, experiment, Phase::Reopened);
                session.folder = Some(folder);
                desk.ghost.take_if(|ghost| ghost.chosen_from.is_none());
                desk.show(Tab::Overview);
                self.replace_session(session);
            }
        }
    }

    fn rerun(&mut self, mut session: Session) {
        session.carry_on_from(&self.desk.session);
        let earlier = self.replace_session(session).run;
        let desk = &mut self.desk;
        desk.document.problem = None;
        let changes = history::differences(&earlier.header, &desk.session.run.header);
        if !changes.is_empty() {
            desk.say(format!(
                "Changed: {}",
                changes[..changes.len().min(3)].join("; ")
            ));
        }
        let is_chosen = desk
            .ghost
            .as_ref()
            .is_some_and(|ghost| ghost.chosen_from.is_some());
        if is_chosen {
            return;
        }
        if earlier.header.data.target != desk.session.run.header.data.target {
            desk.ghost = None;
        } else if !changes.is_empty() && !earlier.fits.is_empty() {
            desk.ghost = Some(Ghost {
                run: earlier,
                chosen_from: None,
            });
        }
    }

    fn replace_session(&mut self, session: Session) -> Session {
        let earlier = std::mem::replace(&mut self.desk.session, session);
        let [before, now] = [&earlier, &self.desk.session].map(|session| &session.run.header.data);
        let is_new_data = before != now;
        self.views.forget(is_new_data);
        if is_new_data {
            self.desk.followed_row = 0;
        }
        self.start();
        earlier
    }

    /// A reopened run starts nothing, and its dials cancel the run before it.
    fn start(&mut self) {
        let Desk {
            session,
            pace,
            effects,
            ..
        } = &mut self.desk;
        effects.push(match (&session.experiment, session.phase) {
            (Ok(experiment), Phase::Running) => Effect::Start {
                number: session.number,
                experiment: experiment.clone(),
                run: session.run.clone(),
                pace: *pace,
                focus: session.dials.focus,
            },
            _ => Effect::Steer(session.dials),
        });
    }

    fn watch_file(&mut self) {
        self.desk
            .effects
            .push(Effect::Watch(self.desk.document.saved.path.clone()));
    }

    fn follow_file(&mut self, content: Result<String>) {
        let desk = &mut self.desk;
        match content {
            Ok(text) => {
                desk.document.follow_disk(text.clone());
                desk.load(Wish::Rerun(desk.document.draft_of(text)));
            }
            Err(error) => {
                desk.document.problem = Some(Error::new(format!(
                    "{error}. The Experiment view still has its text, and Ctrl-S writes it again"
                )))
            }
        }
    }

    fn after_saving(&mut self, outcome: Result<(PathBuf, String)>) {
        let desk = &mut self.desk;
        let edits = std::mem::take(&mut desk.edits_after_saving);
        match outcome {
            Ok((path, text)) => {
                desk.document.accept_saved(text);
                desk.document.saved.label = path.display().to_string();
                desk.document.saved.path = Some(path);
                desk.say(format!("Saved {}", desk.document.saved.label));
                self.watch_file();
                if edits {
                    self.desk.edit()
                } else {
                    self.desk.rerun()
                }
            }
            Err(error) => desk.complain(error),
        }
    }
}
