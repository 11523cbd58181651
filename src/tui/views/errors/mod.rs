//! Where the models go wrong, over the test rows of all splits.

mod cases;
mod curves;
mod draw;
mod matrix;

use std::ops::Range;

use ratatui::layout::Rect;

use self::cases::{Case, Cases};
use super::shared::model_strip;
use super::{Tab, View};
use crate::data::Task;
use crate::random::spread;
use crate::report::Run;
use crate::score::{Confusion, Metric};
use crate::tui::canvas::{Canvas, cut_top};
use crate::tui::keys::{self, Action};
use crate::tui::state::derived::{Derived, Stop};
use crate::tui::state::{Session, State};
use crate::words::{Message, counted, message};

const MAX_POINTS: usize = 2_000;

#[derive(Default)]
pub struct Errors {
    /// The actual class, and the answer, which may be one past the last class.
    cursor: [usize; 2],
    /// The cell whose rows the first list holds, in place of all mistakes.
    opened: Option<[usize; 2]>,
    /// The place in each list.
    places: [usize; 2],
    outcomes: Derived<Range<usize>, Vec<(usize, Outcomes)>>,
    cases: Derived<(usize, Option<[usize; 2]>), [Cases; 2]>,
    is_regression: bool,
    curves: curves::Curves,
    /// Whether the curves stand in place of the matrices, once that is known.
    shows_curves: Option<bool>,
}

enum Outcomes {
    Counts(Confusion),
    /// Actual, then predicted.
    Pairs(Vec<[f32; 2]>),
    Nothing,
}

impl Outcomes {
    fn of(run: &Run, model: usize) -> Self {
        if run.finished(model).next().is_none() {
            return Self::Nothing;
        }
        if run.task() == Task::Classification {
            return Self::Counts(run.confusion(model));
        }
        let pairs: Vec<[f32; 2]> = cases::all(run, model)
            .filter_map(|case| Some([case.truth, case.answer?]))
            .collect();
        Self::Pairs(spread(pairs.len(), MAX_POINTS).map(|i| pairs[i]).collect())
    }
}

/// For a model with no finished fit.
fn why_empty(run: &Run, model: usize) -> Message {
    match run.failure(model).zip(run.failure_message(model)) {
        Some((fit, cause)) => message!("no-errors-to-show", status = fit.status.label(), cause),
        None => message!("no-fit-yet"),
    }
}

fn class_count(session: &Session) -> usize {
    session
        .run
        .header
        .data
        .classes
        .as_ref()
        .map_or(0, |classes| classes.len())
}

impl Errors {
    fn list(&self, state: &State) -> Option<(usize, &Cases)> {
        let list = state.pane.checked_sub(1)?;
        Some((list, self.cases.value()?.get(list)?))
    }

    fn follow(&self, state: &mut State) {
        let case = self
            .list(state)
            .and_then(|(list, cases)| cases.shown.get(self.places[list]).copied());
        if let Some((case, row)) =
            case.and_then(|case| Some((case, position(&state.session, &case)?)))
        {
            state.followed_row = row;
            state
                .session
                .shift_focus(case.split as isize - state.session.playback.focus as isize);
            state.steer();
            state.show(Tab::Weights);
        }
    }
}

/// Where a case's row is in the data, if the data is at hand.
fn position(session: &Session, case: &Case) -> Option<usize> {
    session
        .experiment
        .as_ref()
        .ok()?
        .data
        .row_numbered(case.row)
}

impl View for Errors {
    fn panes(&self) -> usize {
        match self.shows_curves {
            _ if self.is_regression => 2,
            Some(true) => curves::PANES,
            _ => 3,
        }
    }

    fn act(&mut self, state: &mut State, action: Action) -> bool {
        match (action, self.shows_curves) {
            (Action::NextChart, _) if self.is_regression => {
                state.say(message!("curves-need-classes"));
                return true;
            }
            (Action::NextChart, shown) => {
                (self.shows_curves, state.pane) = (Some(shown != Some(true)), 0);
                return true;
            }
            (_, Some(true)) => return self.curves.act(state, action),
            _ => {}
        }
        let classes = class_count(&state.session);
        let list = self
            .list(state)
            .map(|(list, cases)| (list, cases.shown.len()));
        match (action, list) {
            (Action::Move(0, by), Some((list, count))) => {
                self.places[list] = keys::step(self.places[list], by, count)
            }
            (Action::Pick(place), Some((list, _))) => self.places[list] = place,
            (Action::Enter, Some(_)) => self.follow(state),
            (Action::Move(by, _), _) if state.pane > 0 || self.is_regression => {
                state.session.select_next(by)
            }
            (Action::Move(right, down), None) => {
                self.cursor = [
                    keys::step(self.cursor[0], down, classes),
                    keys::step(self.cursor[1], right, classes + 1),
                ]
            }
            (Action::Pick(cell), None) => {
                self.cursor = [cell / (classes + 1), cell % (classes + 1)];
                (self.opened, self.places[0]) = (Some(self.cursor), 0);
            }
            (Action::Enter, None) => {
                (self.opened, self.places[0], state.pane) =
                    ((!self.is_regression).then_some(self.cursor), 0, 1)
            }
            (Action::Back, _) if self.opened.is_some() => (self.opened, state.pane) = (None, 0),
            _ => return false,
        }
        true
    }

    fn prepare(&mut self, state: &mut State, area: Rect) {
        let session = &state.session;
        self.is_regression = session.run.task() != Task::Classification;
        let ranks_by_curve = matches!(
            session.run.ranking(),
            Metric::RocAuc | Metric::AveragePrecision
        );
        let shows_curves = self.shows_curves.get_or_insert(ranks_by_curve);
        *shows_curves &= !self.is_regression;
        if *shows_curves {
            return self.curves.prepare(state);
        }
        let (models, model, opened) = (
            self.shown_models(session, area),
            session.selected,
            self.opened,
        );
        self.outcomes.refresh(
            models.clone(),
            session.results_version(),
            &mut state.effects,
            || {
                let run = session.run.clone();
                move |_: Stop| {
                    Ok(models
                        .map(|model| (model, Outcomes::of(&run, model)))
                        .collect())
                }
            },
        );
        self.cases.refresh(
            (model, opened),
            session.results_version(),
            &mut state.effects,
            || {
                let run = session.run.clone();
                move |_: Stop| {
                    Ok([
                        Cases::wrong(&run, model, opened),
                        Cases::least_certain(&run, model),
                    ])
                }
            },
        );
        for (place, cases) in self
            .places
            .iter_mut()
            .zip(self.cases.value().into_iter().flatten())
        {
            *place = keys::step(*place, 0, cases.shown.len());
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let (session, (strip, area)) = (&state.session, cut_top(area, 1));
        let splits = counted("splits", session.run.finished(session.selected).count());
        model_strip(
            canvas,
            strip,
            session,
            &message!("errors-rows-of", splits).to_string(),
        );
        if self.shows_curves == Some(true) {
            return self.curves.draw(canvas, area, state);
        }
        let [outcomes, lists @ ..] = self.layout(state, area);
        self.draw_outcomes(canvas, outcomes, session);
        for (list, area) in lists
            .into_iter()
            .enumerate()
            .filter(|(_, area)| !area.is_empty())
        {
            self.draw_list(canvas, area, session, list);
        }
    }

    fn forget(&mut self, is_new_data: bool) {
        (self.outcomes, self.cases, self.curves) = Default::default();
        if is_new_data {
            *self = Self::default();
        }
    }
}
