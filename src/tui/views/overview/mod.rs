//! The first screen: charts, the results table and a thumbnail of the weights.

mod curves;
mod importance;
mod pictures;
mod results;
mod searches;
mod sparks;
mod streams;

use ratatui::layout::{Margin, Rect};

pub(super) use self::curves::Curves;
use self::importance::Features;
use self::results::Results;
use self::sparks::Sparks;
use super::View;
use crate::config::SweepPoint;
use crate::report::curves::Measure;
use crate::report::plot::Picture;
use crate::report::sections;
use crate::report::sweeps::{self, Sweep};
use crate::tui::canvas::{Canvas, cut_bottom, cut_top, halves, height, width, wrapped};
use crate::tui::keys::{self, Action};
use crate::tui::state::{Session, State};
use crate::tui::theme;
use crate::words::message;

const SHORTEST_CHART: usize = 8;
const SHORTEST_SPARKS: usize = 4;

#[derive(Default)]
pub struct Overview {
    curves: Curves,
    results: Results,
    sparks: Sparks,
    features: Features,
    subjects: Vec<Subject>,
    subject: usize,
    /// By a key or a lesson, and so not to be changed when another appears.
    is_chosen: bool,
    /// How many tenths of the fits had ended when the subjects were listed.
    ended: usize,
    has_sparks: bool,
    shows_needs: bool,
    /// The name of the experiment whose first chart has been chosen.
    opened: Option<String>,
}

/// What the charts show.
enum Subject {
    Evolution,
    Sweep(Sweep),
    Stages,
    Importance,
    /// One or two, side by side.
    Pictures(Vec<Picture>),
    Curves,
}

impl Subject {
    /// The one that says most about this run comes first.
    fn all(session: &Session) -> Vec<Self> {
        let (run, evolution) = (
            &session.run,
            searches::evolving(session).next().map(|_| Self::Evolution),
        );
        let models = crate::store::export::shown_models(run);
        let mut pictures = sections::pictures(run, &models).into_iter();
        let pairs = std::iter::from_fn(|| {
            Some(Self::Pictures(
                [pictures.next()?]
                    .into_iter()
                    .chain(pictures.next())
                    .collect(),
            ))
        });
        evolution
            .into_iter()
            .chain(run.has_stages().then_some(Self::Stages))
            .chain(sweeps::of(run).into_iter().map(Self::Sweep))
            .chain(run.header.importance.then_some(Self::Importance))
            .chain(pairs)
            .chain([Self::Curves])
            .collect()
    }
}

impl Overview {
    /// Until a fit has ended, the curves are all that there is to see.
    fn shown(&self, session: &Session) -> &Subject {
        let has_content = |subject: &&Subject| {
            matches!(subject, Subject::Evolution) || !session.run.fits.is_empty()
        };
        self.subjects
            .get(self.subject)
            .filter(has_content)
            .unwrap_or(&Subject::Curves)
    }

    /// The description's place, then the results, two charts and two panes of weights.
    fn layout(&self, state: &State, area: Rect) -> (Rect, [Rect; 5]) {
        let description = &crate::config::translated(&state.session.run.header.description);
        let lines = if state.is_maximised
            || state.step().is_some()
            || state.shows_doors()
            || description.is_empty()
        {
            0
        } else {
            crate::text::wrap(description, width(area).saturating_sub(2)).len()
        };
        let (intro, rest) = cut_top(area, lines.min(2));
        let chart = SHORTEST_CHART.max(height(area) / 3);
        let results = self
            .results
            .wanted_height(state, rest)
            .min(height(rest).saturating_sub(chart).max(7));
        let spare = height(rest).saturating_sub(results + chart);
        let (upper, sparks) = cut_bottom(
            rest,
            // Under a lesson's step, the charts that it speaks of need the room more.
            if spare < SHORTEST_SPARKS * (1 + usize::from(state.step().is_some())) {
                0
            } else {
                spare.min(5 + height(area) / 32)
            },
        );
        let (charts, results) = cut_bottom(upper, results);
        let (charts, sparks) = (halves(charts), halves(sparks));
        (
            intro,
            state.arrange(area, [results, charts.0, charts.1, sparks.0, sparks.1]),
        )
    }
}

impl View for Overview {
    fn panes(&self) -> usize {
        if self.has_sparks { 5 } else { 3 }
    }

    fn act(&mut self, state: &mut State, action: Action) -> bool {
        match action {
            Action::Move(_, by)
                if matches!(
                    (self.shown(&state.session), state.pane),
                    (Subject::Importance, 1 | 2)
                ) =>
            {
                self.features.scroll(state.pane - 1, by)
            }
            Action::Move(_, by) => {
                state.session.selected =
                    keys::step(state.session.selected, by, state.session.model_count())
            }
            Action::Needs => self.shows_needs = !self.shows_needs,
            Action::Enter => state.show(super::Tab::Weights),
            Action::LogScale => {
                self.subject = self.subjects.len().saturating_sub(1);
                return self.curves.act(state, action);
            }
            Action::NextChart if self.subjects.len() < 2 => state.say(message!("only-one-chart")),
            Action::NextChart => {
                (self.subject, self.is_chosen) =
                    (keys::cycle(self.subject, 1, self.subjects.len()), true)
            }
            _ => return self.curves.act(state, action),
        }
        true
    }

    fn prepare(&mut self, state: &mut State, area: Rect) {
        // Pictures appear as fits end, so the list is made again for each tenth of them.
        let run = &state.session.run;
        let ended = (10 * run.fits.len()).div_ceil(run.planned()) + usize::from(run.is_whole());
        if std::mem::replace(&mut self.ended, ended) != ended || self.subjects.is_empty() {
            let stays_on_curves =
                self.is_chosen && matches!(self.subjects.get(self.subject), Some(Subject::Curves));
            self.subjects = Subject::all(&state.session);
            let (header, curves) = (&state.session.run.header, self.subjects.len() - 1);
            if self.opened.replace(header.name.clone()).as_ref() != Some(&header.name) {
                let is_lesson = (crate::config::flatten(&header.experiment).iter())
                    .any(|(key, _)| key.starts_with("lesson."));
                let is_about_curves = !matches!(
                    &self.subjects[0],
                    Subject::Evolution | Subject::Stages
                ) && !matches!(&self.subjects[0], Subject::Sweep(sweep) if sweep.key == SweepPoint::LABELLED_ROWS);
                self.is_chosen = is_lesson && is_about_curves;
                self.subject = if self.is_chosen { curves } else { 0 };
            }
            self.subject = if stays_on_curves {
                curves
            } else {
                self.subject.min(curves)
            };
        }
        self.results.prepare(state);
        if matches!(self.shown(&state.session), Subject::Importance) {
            self.features.prepare(state);
        }
        let (_, [.., left, right]) = self.layout(state, area);
        self.has_sparks = state.is_maximised || !left.is_empty();
        if !left.is_empty() || !right.is_empty() {
            self.sparks.prepare(state);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let (intro, [results, left, right, first_sparks, second_sparks]) = self.layout(state, area);
        let (intro, session) = (intro.inner(Margin::new(1, 0)), &state.session);
        canvas.lines(
            intro,
            wrapped(
                &crate::config::translated(&session.run.header.description),
                theme::MUTED.style(),
                width(intro),
            ),
        );
        self.results
            .draw(canvas, results, state, [self.has_sparks, self.shows_needs]);
        let subject = self.shown(session);
        match subject {
            Subject::Evolution => {
                searches::fitness(canvas, left, session);
                searches::population(canvas, right, session);
                searches::leaders(canvas, first_sparks, session);
                return self.sparks.draw(canvas, second_sparks, session, [4, 0]);
            }
            Subject::Sweep(sweep) => searches::sweep(canvas, left, session, sweep),
            Subject::Stages => streams::table(canvas, left, session),
            Subject::Importance => self.features.draw_overall(canvas, left, session),
            Subject::Pictures(own) => pictures::draw(canvas, (left, 1), session, &own[0]),
            Subject::Curves => self.curves.draw(canvas, left, state, Measure::Loss, false),
        }
        match subject {
            Subject::Pictures(own) if own.len() > 1 => {
                pictures::draw(canvas, (right, 2), session, &own[1])
            }
            Subject::Stages => streams::so_far(canvas, right, session),
            Subject::Importance if session.run.header.data.classes.is_some() => {
                self.features.draw_by_class(canvas, right, session)
            }
            _ => self.curves.draw(
                canvas,
                right,
                state,
                Measure::Score,
                !matches!(subject, Subject::Curves),
            ),
        }
        self.sparks.draw(canvas, first_sparks, session, [3, 0]);
        self.sparks.draw(canvas, second_sparks, session, [4, 1]);
    }

    fn forget(&mut self, is_new_data: bool) {
        (self.results, self.sparks, self.features, self.subjects) = Default::default();
        if is_new_data {
            self.opened = None;
        }
    }
}
