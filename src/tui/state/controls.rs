//! The controls of the data and of the two models on screen, and what turning one does.

use super::{RunState, State};
use crate::config::{Control, Draft};
use crate::tui::keys::{self, Action};
use crate::tui::tab::Tab;

#[derive(Default)]
pub struct ControlBar {
    pub all: Vec<Control>,
    pub selected: usize,
    /// Outside the Play view, which always shows it.
    pub is_open: bool,
    /// The text, the run and the models that `all` was made for.
    made_for: Option<(Draft, u64, Vec<usize>)>,
}

impl ControlBar {
    /// The positions of the data's controls, and of each model's.
    pub fn lines(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let lines = self.all.chunk_by(|a, b| a.model == b.model);
        lines.scan(0, |start, line| {
            Some(std::mem::replace(start, *start + line.len())..*start)
        })
    }
}

impl State {
    pub fn shown_controls(&self) -> Option<&ControlBar> {
        (self.controls.is_open || self.tab == Tab::Play).then_some(&self.controls)
    }

    pub fn controls_have_keys(&self) -> bool {
        match self.tab {
            Tab::Play => self.pane == 0,
            _ => self.controls.is_open,
        }
    }

    /// They follow the text, so that a second turn need not wait for the first one's run.
    pub fn refresh_controls(&mut self, even_if_hidden: bool) {
        if !even_if_hidden && self.shown_controls().is_none() {
            return;
        }
        let mut models = self.session.side_by_side();
        models.sort_unstable();
        let wanted = (self.document.draft(), self.session.number, models);
        if self.controls.made_for.as_ref() != Some(&wanted) {
            let experiment = (self.session.experiment.as_ref().ok())
                .filter(|_| self.session.state != RunState::Reopened);
            let bar = &mut self.controls;
            bar.all = experiment.map_or(Vec::new(), |experiment| {
                Control::all(&wanted.0, experiment, &wanted.2)
            });
            bar.selected = keys::step(bar.selected, 0, bar.all.len());
            bar.made_for = Some(wanted);
        }
    }

    pub fn pick_control(&mut self, control: usize) {
        if control < self.controls.all.len() {
            (self.controls.selected, self.controls.is_open) = (control, true);
            if self.tab == Tab::Play {
                self.pane = 0;
            }
        }
    }

    /// Returns whether the action was the controls' to handle.
    pub fn act_on_controls(&mut self, action: Action) -> bool {
        let has_keys = self.controls_have_keys();
        self.refresh_controls(false);
        let bar = &mut self.controls;
        match action {
            Action::PickControl(control) => self.pick_control(control),
            Action::Turn(control, is_up) => self.turn(control, is_up),
            Action::Move(0, by) if has_keys => self.turn(self.controls.selected, by < 0),
            Action::Move(by, _) if has_keys => {
                bar.selected = keys::cycle(bar.selected, by, bar.all.len())
            }
            Action::Back | Action::Enter if has_keys && self.tab != Tab::Play => {
                bar.is_open = false
            }
            _ => return false,
        }
        true
    }

    fn turn(&mut self, position: usize, is_up: bool) {
        self.pick_control(position);
        let Some(control) = self.controls.all.get(position) else {
            return;
        };
        let allowed = control
            .turn(&self.document.text(), is_up)
            .and_then(|text| self.respect_locks(text));
        match allowed.and_then(|_| self.document.change(|text| control.turn(text, is_up))) {
            Ok(()) => self.start_trial(),
            Err(error) => self.complain(error),
        }
    }
}
