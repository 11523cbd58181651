//! The reader's place in a lesson, and what entering a step does.

use std::path::Path;

use serde_json::{Map, Value};

use super::loading::Load;
use super::{Question, RunState, State};
use crate::config::lesson::{Lesson, Step, View, assignments};
use crate::config::{Homework, builtin, edit};
use crate::report::goal::Standing;
use crate::tui::tab::Tab;
use crate::words::message;

#[derive(Default)]
pub struct Place {
    pub step: usize,
    /// Going back does not undo what later steps have set.
    furthest: usize,
    pub shows_hint: bool,
    /// A lesson that is about to open, and the step at which it should.
    pub resumes: Option<(String, usize)>,
    /// The lesson as it was opened, against which its locks are judged.
    original: Option<Homework>,
    /// A locked setting that the experiment on screen has changed.
    pub broken_lock: Option<String>,
}

fn tab_of(view: View) -> Tab {
    match view {
        View::Overview => Tab::Overview,
        View::Maps => Tab::Maps,
        View::Weights => Tab::Weights,
        View::Errors => Tab::Errors,
        View::Data => Tab::Data,
        View::Experiment => Tab::Experiment,
        View::Runs => Tab::Runs,
        View::Play => Tab::Play,
    }
}

impl State {
    /// The lesson, and the position of its current step.
    pub fn place_in_lesson(&self) -> Option<(&Lesson, usize)> {
        let lesson = self.session.experiment.as_ref().ok()?.lesson.as_ref()?;
        let position = self.lesson.step.min(lesson.steps.len() - 1);
        (self.session.state != RunState::Reopened).then_some((lesson, position))
    }

    /// The lesson's position in the course, if it is part of that.
    pub fn place_in_course(&self) -> Option<usize> {
        self.place_in_lesson()?;
        (builtin::course().iter()).position(|name| *name == self.document.saved.label)
    }

    pub fn step(&self) -> Option<&Step> {
        self.place_in_lesson()
            .map(|(lesson, position)| &lesson.steps[position])
    }

    /// How the run stands toward the step's goal. No goal is met while a lock is broken.
    pub fn standing(&self) -> Option<Standing> {
        let experiment = self
            .session
            .experiment
            .as_ref()
            .ok()
            .filter(|_| self.pending_load.is_none())?;
        let standing = self
            .step()?
            .goal
            .as_ref()?
            .standing(&self.session.run, experiment)?;
        Some(Standing {
            is_met: standing.is_met && self.lesson.broken_lock.is_none(),
            ..standing
        })
    }

    fn broken_lock(&self, draft: &crate::config::Draft) -> Option<String> {
        let original = self.lesson.original.as_ref()?;
        let locks =
            (self.lesson.step..=self.lesson.furthest).map(|step| original.broken_lock(step, draft));
        locks.collect::<Option<Vec<_>>>()?.pop()
    }

    pub fn check_locks(&mut self) {
        self.lesson.broken_lock = self.broken_lock(&self.document.draft());
    }

    /// Refuses a text that changes what the lesson's own `lock` names.
    pub fn respect_locks(&self, text: String) -> crate::Result<String> {
        let Some(original) = &self.lesson.original else {
            return Ok(text);
        };
        match original.changed_lock(
            &self.document.draft(),
            &self.document.draft_of(text.clone()),
        ) {
            Some(key) => crate::error::fail!("setting-is-locked", key),
            None => Ok(text),
        }
    }

    /// Goes where a newly opened experiment starts.
    pub fn begin_experiment(&mut self) {
        self.show(self.home());
        if let Some(view) =
            (self.session.experiment.as_ref().ok()).and_then(|experiment| experiment.view)
        {
            self.show(tab_of(view));
        }
        self.refresh_controls(true);
        self.controls.selected = (self.controls.all.iter())
            .position(|control| control.model.is_some())
            .unwrap_or(0);
        (self.lesson.furthest, self.lesson.broken_lock) = (0, None);
        self.lesson.original = Homework::of(&self.document.saved).ok().flatten();
        let resumed = self
            .lesson
            .resumes
            .take()
            .filter(|(name, _)| *name == self.document.saved.label);
        let steps = self
            .place_in_lesson()
            .map_or(0, |(lesson, _)| lesson.steps.len());
        (0..=resumed.map_or(0, |(_, step)| step.min(steps.saturating_sub(1))))
            .for_each(|step| self.enter_step(step));
    }

    fn enter_step(&mut self, position: usize) {
        (self.lesson.step, self.lesson.shows_hint) = (position, false);
        self.lesson.furthest = self.lesson.furthest.max(position);
        let (Some(step), Ok(experiment)) = (self.step().cloned(), self.session.experiment.clone())
        else {
            return;
        };
        step.view
            .into_iter()
            .for_each(|view| self.show(tab_of(view)));
        let named = |name: &str| {
            experiment
                .models
                .iter()
                .position(|model| model.entry_name == name)
        };
        self.session.selected = step
            .model
            .as_deref()
            .and_then(named)
            .unwrap_or(self.session.selected);
        self.starts_paused = step.pause;
        if self.apply(&step.set) || step.pause || self.session.playback.paused {
            self.start_trial();
        }
    }

    /// Returns whether the text changed.
    fn apply(&mut self, settings: &Map<String, Value>) -> bool {
        let before = self.document.text();
        let changed = assignments(settings)
            .try_for_each(|setting| self.document.change(|text| edit::assign(text, &setting)));
        changed.unwrap_or_else(|error| self.complain(error));
        let has_changed = self.document.text() != before;
        self.document.has_lesson_changes |= has_changed;
        has_changed
    }

    pub fn move_through_lesson(&mut self, by: isize) {
        let Some((lesson, position)) = self.place_in_lesson() else {
            return self.say(message!("not-a-lesson"));
        };
        match (position.checked_add_signed(by), &lesson.next) {
            (None, _) => {
                if let Some(earlier) = self.place_in_course().and_then(|own| own.checked_sub(1)) {
                    self.open(builtin::course()[earlier].to_string())
                }
            }
            (Some(next), _) if next < lesson.steps.len() => self.enter_step(next),
            (_, None) => self.say(message!("last-lesson")),
            (_, Some(next)) if builtin::find(next).is_some() => self.open(next.to_string()),
            (_, Some(next)) => {
                let folder = self.document.saved.path.as_deref().and_then(Path::parent);
                self.open(
                    folder
                        .unwrap_or(Path::new(""))
                        .join(&**next)
                        .display()
                        .to_string(),
                )
            }
        }
    }

    pub fn open(&mut self, name: String) {
        match self.document.has_unsaved_work() {
            true => self.ask(Question::OpenUnsaved(name)),
            false => self.load(Load::Open(name)),
        }
    }

    /// Shows the hint, and when asked again applies the solution.
    pub fn help_with_step(&mut self) {
        let Some(step) = self.step().cloned() else {
            return self.say(message!("not-a-lesson"));
        };
        if step.hint.is_some() && !self.lesson.shows_hint {
            self.lesson.shows_hint = true;
        } else if step.solution.is_empty() {
            self.say(message!("no-more-hints"));
        } else if self.apply(&step.solution) {
            self.start_trial();
        }
    }
}
