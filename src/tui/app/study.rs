//! Starting a study, and moving between its data sets.

use std::sync::Arc;

use super::App;
use crate::config::Experiment;
use crate::error::Result;
use crate::report::study::StudyRun;
use crate::tui::state::loading::{Opening, Ready};
use crate::tui::state::{RunState, Session, StudySession, StudyStart};
use crate::tui::tab::Tab;

/// A session that is about to start, and the study that it belongs to.
pub fn running(number: u64, ready: Ready) -> (Session, Option<StudySession>) {
    let session = Session::new(number, ready.run, Ok(ready.experiment), RunState::Running);
    let study = (ready.study).map(|(study, index)| {
        StudySession::new(StudyRun::new(&study), Some(study), index, &session)
    });
    (session, study)
}

impl App {
    /// Takes the study of `ready`, or none, and keeps the user's place as far as it has one.
    pub(super) fn adopt(&mut self, number: u64, ready: Ready) -> Session {
        let ((session, study), state) = (running(number, ready), &mut self.state);
        match (std::mem::replace(&mut state.study, study), &mut state.study) {
            (Some(earlier), Some(study)) if !state.tab.is_of_a_data_set() => {
                study.selected = earlier.selected.min(study.run.parts.len() - 1)
            }
            (None, Some(_)) if state.tab.is_of_a_data_set() => state.show(Tab::Study),
            (_, None) if state.tab == Tab::Study => state.show(Tab::Overview),
            _ => {}
        }
        session
    }

    pub(super) fn start_of_study(&self) -> Option<StudyStart> {
        let own = self.state.study.as_ref()?;
        Some(StudyStart {
            number: own.number,
            study: own.study.clone()?,
            run: own.run.clone(),
            kind: self.state.next_kind,
            earlier: self.state.session.experiment.clone().ok(),
        })
    }

    /// The study runs on, and keeps the results of the data set that was open.
    pub(super) fn open_data_set(&mut self, opening: Opening, experiment: Result<Arc<Experiment>>) {
        let state = &mut self.state;
        let Some(study) = &mut state.study else {
            return;
        };
        if let Some(session) = study.open(opening.index, experiment, &state.session) {
            study.selected = opening.index;
            state.ghost.take_if(|ghost| ghost.chosen_from.is_none());
            state.show(opening.tab);
            self.show_session(session);
        }
    }
}
