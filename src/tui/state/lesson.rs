//! The reader's place in a lesson, and what entering a step does.

use std::path::Path;

use serde_json::{Map, Value};

use super::loading::Load;
use super::{Question, RunState, State};
use crate::config::lesson::{Lesson, Step, View, assignments};
use crate::config::{builtin, edit};
use crate::tui::tab::Tab;
use crate::words::message;

#[derive(Default)]
pub struct Place {
    pub step: usize,
    pub shows_hint: bool,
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
        self.enter_step(0);
    }

    fn enter_step(&mut self, position: usize) {
        self.lesson = Place {
            step: position,
            shows_hint: false,
        };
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
                    self.open_lesson(builtin::course()[earlier].to_string())
                }
            }
            (Some(next), _) if next < lesson.steps.len() => self.enter_step(next),
            (_, None) => self.say(message!("last-lesson")),
            (_, Some(next)) if builtin::find(next).is_some() => self.open_lesson(next.to_string()),
            (_, Some(next)) => {
                let folder = self.document.saved.path.as_deref().and_then(Path::parent);
                self.open_lesson(
                    folder
                        .unwrap_or(Path::new(""))
                        .join(&**next)
                        .display()
                        .to_string(),
                )
            }
        }
    }

    pub fn open_lesson(&mut self, name: String) {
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
