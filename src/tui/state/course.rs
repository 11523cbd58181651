//! The way into the course, and what it remembers of its reader.

use super::{Effect, RunState, State};
use crate::config::builtin;
use crate::tui::tab::Tab;

impl State {
    pub fn shows_doors(&self) -> bool {
        let is_first_screen =
            self.document.saved.label == builtin::DEFAULT && self.tab == Tab::Overview;
        is_first_screen
            && !self.course.has_used_a_door
            && !self.is_maximised
            && self.step().is_none()
            && self.session.state != RunState::Reopened
    }

    pub fn use_door(&mut self) {
        if !std::mem::replace(&mut self.course.has_used_a_door, true) {
            self.effects.push(Effect::Remember(self.course.clone()));
        }
    }

    /// Opens a lesson of the course at the step where the reader stopped.
    pub fn resume_lesson(&mut self, name: &str) {
        let record = self.course.lessons.get(name);
        self.lesson.resumes = record.map(|own| (name.to_string(), own.step));
        self.open(name.to_string());
    }

    /// The lesson that was open last, or else the first.
    pub fn resume_course(&mut self) {
        let course = builtin::course();
        let last = course
            .iter()
            .find(|name| self.course.last.as_deref() == Some(name));
        self.resume_lesson(last.unwrap_or(&course[0]));
    }

    /// Notes the current step, and its goal if that is met.
    pub fn keep_place(&mut self) {
        let (Some(_), Some((lesson, step))) = (self.place_in_course(), self.place_in_lesson())
        else {
            return;
        };
        let (mut course, name) = (self.course.clone(), &self.document.saved.label);
        let record = course.lessons.entry(name.clone()).or_default();
        (record.step, record.is_read) = (step, record.is_read || step + 1 == lesson.steps.len());
        if self.standing().is_some_and(|standing| standing.is_met) {
            record.goals.insert(step);
        }
        course.last = Some(name.clone());
        if course != self.course {
            self.effects.push(Effect::Remember(course.clone()));
            self.course = course;
        }
    }
}
