//! The learning curves, averaged over the splits.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::data::Task;
use crate::engine::Point;
use crate::model::PhaseKind;
use crate::random::spread_to_end;
use crate::report::Run;
use crate::report::curves::{self, Along, Measure, Side};
use crate::report::plot::Spread;
use crate::text;
use crate::tui::canvas::{Canvas, width};
use crate::tui::keys::Action;
use crate::tui::state::State;
use crate::tui::theme;
use crate::tui::widgets::chart::{self, Chart, Scale, Series, Stroke};
use crate::words::{counted, message};

/// More lines than this cannot be told apart, so an even sample of the models is drawn.
const MAX_LINES: usize = 8;
/// Smoothing averages each point with this many on either side.
const SMOOTHING: usize = 2;
/// The first points, of an untrained model, are far from where the models differ.
const UNTRAINED_POINTS: usize = 3;

#[derive(Default)]
pub struct Curves {
    is_log: bool,
    along: Along,
    is_smooth: bool,
    hides_ghost: bool,
}

impl Curves {
    pub fn act(&mut self, state: &mut State, action: Action) -> bool {
        match action {
            Action::LogScale => self.is_log = !self.is_log,
            Action::Smooth => self.is_smooth = !self.is_smooth,
            Action::Ghosts if state.ghost.is_none() => state.say(message!("no-earlier-run")),
            Action::Ghosts => self.hides_ghost = !self.hides_ghost,
            Action::NextXAxis => {
                self.along = match self.along {
                    Along::Progress => Along::Epochs(1.0),
                    Along::Epochs(_) => Along::Rows,
                    Along::Rows => Along::Seconds,
                    Along::Seconds => Along::Progress,
                }
            }
            _ => return false,
        }
        true
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        state: &State,
        measure: Measure,
        hides_loss: bool,
    ) {
        if !area.is_empty() {
            let title = self.title(state, measure, hides_loss, width(area));
            let inside = canvas.pane(area, 1 + measure as usize, title);
            self.chart(state, measure).draw(canvas, inside);
        }
    }

    /// For another view, in a frame that takes no keys.
    pub fn draw_plain(canvas: &mut Canvas, area: Rect, state: &State, measure: Measure) {
        if !area.is_empty() {
            let curves = Self::default();
            let inside = canvas.frame(
                area,
                curves.title(state, measure, false, width(area)),
                false,
            );
            curves
                .chart(state, measure)
                .draw(canvas, inside.inner(ratatui::layout::Margin::new(1, 0)));
        }
    }

    fn chart(&self, state: &State, measure: Measure) -> Chart {
        let series = self.series(state, measure);
        let scale = match measure {
            Measure::Loss if self.is_log => Scale::Log,
            Measure::Loss => Scale::FromZero,
            Measure::Score => Scale::Score,
        };
        let end = series
            .iter()
            .filter_map(|series| series.points.last())
            .fold(0.0, |end: f64, point| end.max(point.x));
        let x_ticks = match self.along {
            Along::Progress => chart::ticks(0.0, 1.0, text::percent),
            Along::Epochs(_) => chart::ticks(0.0, end.max(1.0), |epochs| match epochs {
                0.0 => message!("curves-no-epochs").to_string(),
                _ => text::tick(epochs),
            }),
            Along::Rows => chart::ticks(0.0, end.max(4.0), |rows| {
                if rows > 0.0 {
                    text::count(rows as usize)
                } else {
                    counted("rows", 0).to_string()
                }
            }),
            Along::Seconds => chart::ticks(0.0, end, |seconds| {
                if seconds > 0.0 {
                    text::duration(seconds)
                } else {
                    "0".to_string()
                }
            }),
        };

        Chart {
            series,
            x_ticks,
            scale,
            marks: self.phase_marks(state),
        }
    }

    /// Where each phase of the selected model begins, if it has several.
    fn phase_marks(&self, state: &State) -> Vec<(f64, String)> {
        let (curves, _) = state.session.curves(state.session.selected);
        let Some(&curve) = curves.first() else {
            return Vec::new();
        };
        let along = self.along.for_epoch(epoch_rows(
            state,
            &state.session.run,
            state.session.selected,
        ));
        let places = curves::mean(&[curve], false, Measure::Score, Side::Test, along);
        let (mut marks, mut position, mut last) = (Vec::new(), 0, None);
        for pair in curve.windows(2) {
            let name = match pair[1].phase {
                PhaseKind::Whitening(layer) | PhaseKind::Features(layer) => {
                    Some(message!("mark-layer", layer = layer + 1))
                }
                PhaseKind::ReadOut => Some(message!("mark-read-out")),
                _ => last.clone(),
            };
            if name != last {
                marks.extend(
                    name.as_ref()
                        .map(|name| (places[position].x, name.to_string())),
                );
            }
            (position, last) = (position + usize::from(pair[1].skipped) + 1, name);
        }
        marks
    }

    fn ghost<'a>(&self, state: &'a State) -> Option<&'a Run> {
        state.ghost.as_ref().map(|ghost| &ghost.run).filter(|run| {
            !self.hides_ghost && run.curve_metric() == state.session.run.curve_metric()
        })
    }

    /// Says what every kind of line means, the most needed first, as far as there is room.
    fn title(
        &self,
        state: &State,
        measure: Measure,
        hides_loss: bool,
        room: usize,
    ) -> Line<'static> {
        let (session, letter) = (&state.session, text::letter(state.session.selected));
        let is_loss = measure == Measure::Loss;
        let (splits, is_stream) = (session.run.header.splits, session.run.header.is_stream);
        let has_phases = |model| {
            session
                .curves(model)
                .0
                .first()
                .is_some_and(|curve| curves::has_phases(curve))
        };
        let facts = [
            (matches!(self.along, Along::Epochs(_)) && session.run.models().any(has_phases))
                .then(|| message!("curves-all-phases")),
            (is_loss && self.is_log).then(|| message!("curves-log")),
            self.is_smooth.then(|| message!("curves-smoothed")),
            self.ghost(state)
                .filter(|_| !is_loss)
                .map(|_| message!("curves-ghost")),
            (session.model_count() > MAX_LINES).then(|| message!("curves-some")),
            is_stream.then(|| message!("curves-so-far", letter)),
            (is_loss && !is_stream).then(|| message!("curves-train", letter)),
            (splits > 1 && !is_loss).then(|| message!("curves-spread", letter)),
            hides_loss.then(|| message!("curves-hidden-loss")),
            (splits > 1).then(|| message!("curves-mean", splits = counted("splits", splits))),
        ];
        let mut title = Line::from(theme::bold(match (measure, session.run.task()) {
            (Measure::Loss, _) if is_stream => message!("curves-recent-loss"),
            _ if is_stream => message!(
                "curves-recent-score",
                metric = session.run.curve_metric().label()
            ),
            (Measure::Loss, Task::Classification) => message!("curves-log-loss"),
            (Measure::Loss, _) => message!("curves-squared-error"),
            _ => message!("curves-score", metric = session.run.curve_metric().label()),
        }));
        for fact in facts
            .into_iter()
            .flatten()
            .map(|fact| theme::muted(format!(" · {fact}")))
        {
            if title.width() + fact.width() + 4 <= room {
                title.push_span(fact);
            }
        }
        title
    }

    fn series(&self, state: &State, measure: Measure) -> Vec<Series> {
        let session = &state.session;
        let mean = |(run, model), curves: &[&[Point]], is_growing, side| {
            let along = self.along.for_epoch(epoch_rows(state, run, model));
            self.smoothed(curves::mean(curves, is_growing, measure, side, along))
        };
        let mut series = Vec::new();
        if let Some(ghost) = self.ghost(state) {
            for model in spread_to_end(ghost.models().len(), MAX_LINES) {
                let curves: Vec<&[Point]> =
                    ghost.finished(model).map(|fit| &fit.curve[..]).collect();
                series.push(Series {
                    first_in_range: UNTRAINED_POINTS,
                    ..Series::new(
                        mean((ghost, model), &curves, false, Side::Test),
                        theme::FRAME,
                        Stroke::Ghost,
                    )
                });
            }
        }
        let others = spread_to_end(session.model_count(), MAX_LINES)
            .filter(|&model| model != session.selected);
        for model in others.chain([session.selected]) {
            let ((curves, is_growing), colour) = (session.curves(model), theme::model(model));
            let is_selected = model == session.selected;
            let first_in_range = match session.run.failure(model).is_some()
                || (measure == Measure::Loss && has_run_away(&curves))
            {
                true => usize::MAX,
                false => UNTRAINED_POINTS,
            };
            if is_selected {
                series.push(Series {
                    first_in_range,
                    ..Series::new(
                        mean((&session.run, model), &curves, is_growing, Side::Train),
                        colour.faded(),
                        Stroke::Dotted,
                    )
                });
            }
            let stroke = if is_selected {
                Stroke::WithSpread
            } else {
                Stroke::Solid
            };
            series.push(Series {
                points: mean((&session.run, model), &curves, is_growing, Side::Test),
                colour,
                stroke,
                label: text::letter(model),
                first_in_range,
            });
        }
        series
    }

    /// The window narrows toward both ends, so that the first and last values stay true.
    fn smoothed(&self, points: Vec<Spread>) -> Vec<Spread> {
        let average = |(i, point): (usize, &Spread)| {
            let reach = if self.is_smooth {
                SMOOTHING.min(i).min(points.len() - 1 - i)
            } else {
                0
            };
            let window = &points[i - reach..=i + reach];
            Spread {
                mean: window.iter().map(|point| point.mean).sum::<f64>() / window.len() as f64,
                ..*point
            }
        };
        points.iter().enumerate().map(average).collect()
    }
}

/// A loss that has grown to several times where it began would flatten all other curves.
fn has_run_away(curves: &[&[Point]]) -> bool {
    let has_grown = |curve: &&[Point]| {
        curve
            .iter()
            .any(|point| curve[0].loss[1] > 0.0 && point.loss[1] > 4.0 * curve[0].loss[1])
    };
    curves.iter().any(has_grown)
}

/// Until a fit has finished, the rows that the experiment plans to train on.
fn epoch_rows(state: &State, run: &Run, model: usize) -> f64 {
    let planned = || {
        let experiment = state.session.experiment.as_ref().ok()?;
        Some(
            experiment
                .models
                .get(model)?
                .train_rows
                .unwrap_or(experiment.train_rows) as f64,
        )
    };
    curves::epoch_rows(run, model)
        .or_else(planned)
        .unwrap_or(f64::INFINITY)
}
