//! ROC, precision-recall and reliability curves, with a threshold to move along them.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::report::class_curves::{ClassCurves, Curve};
use crate::report::plot::Spread;
use crate::report::table;
use crate::score::Metric;
use crate::score::ranked::Cut;
use crate::text;
use crate::tui::canvas::{Canvas, columns, cut_bottom, cut_left, cut_top, height, width};
use crate::tui::keys::{self, Action};
use crate::tui::state::derived::{Derived, Stop};
use crate::tui::state::{Session, State};
use crate::tui::theme::{self, Rgb};
use crate::tui::views::shared::class_name;
use crate::tui::widgets::bars::meter;
use crate::tui::widgets::chart::{Chart, Scale, Series, Stroke};
use crate::tui::widgets::listing::page;
use crate::words::message;

pub const PANES: usize = 4;
const MAX_MODELS: usize = 6;
const READOUT_HEIGHT: usize = 6;
const WIDEST_METER: usize = 48;

#[derive(Default)]
pub struct Curves {
    /// If the user has picked one.
    class: Option<usize>,
    /// A model, and the threshold to which the user has moved it.
    moved: Option<(usize, f32)>,
    found: Derived<(std::ops::Range<usize>, usize), Found>,
}

struct Found {
    class: usize,
    models: Vec<(usize, ClassCurves)>,
}

fn series(points: impl IntoIterator<Item = [f64; 2]>, colour: Rgb, stroke: Stroke) -> Series {
    let point = |[x, mean]: [f64; 2]| Spread { x, mean, sd: 0.0 };
    Series::new(points.into_iter().map(point).collect(), colour, stroke)
}

impl Curves {
    fn class(&self, session: &Session) -> usize {
        self.class.unwrap_or_else(|| session.run.watched_class())
    }

    /// The selected model's curves, and the position of the threshold among their cuts.
    fn selected(&self, session: &Session) -> Option<(&ClassCurves, usize)> {
        let models = &self.found.value()?.models;
        let (_, own) = models
            .iter()
            .find(|(model, _)| *model == session.selected)?;
        let moved = self.moved.filter(|(model, _)| *model == session.selected);
        let place = moved.map(|(_, least)| own.cuts.partition_point(|cut| cut.least > least));
        Some((own, place.unwrap_or(own.own).min(own.cuts.len() - 1)))
    }

    pub fn act(&mut self, state: &State, action: Action) -> bool {
        let session = &state.session;
        match action {
            Action::Move(0, by) => {
                let classes = super::class_count(session);
                self.class = Some(keys::cycle(self.class(session), by.signum(), classes));
                self.moved = None;
            }
            Action::Move(by, _) => {
                self.moved = self.selected(session).map(|(own, place)| {
                    (
                        session.selected,
                        own.cuts[keys::step(place, by, own.cuts.len())].least,
                    )
                })
            }
            Action::Enter => self.moved = None,
            _ => return false,
        }
        true
    }

    pub fn prepare(&mut self, state: &mut State) {
        let session = &state.session;
        let (models, class) = (
            page(session.selected, MAX_MODELS, session.model_count()),
            self.class(session),
        );
        self.found.refresh(
            (models.clone(), class),
            session.results_version(),
            &mut state.effects,
            || {
                let run = session.run.clone();
                move |_: Stop| {
                    let of = |model| Some((model, ClassCurves::of(&run, model, class)?));
                    Ok(Found {
                        class,
                        models: models.filter_map(of).collect(),
                    })
                }
            },
        );
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let session = &state.session;
        let (Some(found), Some((own, place))) = (self.found.value(), self.selected(session)) else {
            let why = match session.run.finished(session.selected).next() {
                None => super::why_empty(&session.run, session.selected).to_string(),
                Some(_) if self.found.latest().is_none() => "…".to_string(),
                Some(_) => message!("no-class-curves").to_string(),
            };
            return canvas.explain(area, &why);
        };
        // A chart much taller than it is wide would bend the curves.
        let tallest = (width(area) / 4).max(8) + READOUT_HEIGHT;
        let (charts, readout) =
            cut_bottom(cut_top(area, height(area).min(tallest)).0, READOUT_HEIGHT);
        let third = |i: usize| {
            let [from, to] = [i, i + 1].map(|edge| edge * width(charts) / 3);
            columns(charts, from, to - from)
        };
        let [readout, charts @ ..] = state.arrange(area, [readout, third(0), third(1), third(2)]);
        for (i, (curve, area)) in Curve::ALL.into_iter().zip(charts).enumerate() {
            if area.is_empty() {
                continue;
            }
            let ([name, x, y], room) = (curve.names(), width(area).saturating_sub(4));
            let figure = own.areas.get(i).map(|area| format!(" {area:.3}"));
            let name = format!("{name}{}", figure.unwrap_or_default());
            let titles = [
                theme::title(&name, format!("{y} ↑ {x} →")),
                theme::title(&name, ""),
            ];
            let is_roomy = titles[0].width() <= room;
            let inside = canvas.pane(area, 1 + i, titles[usize::from(!is_roomy)].clone());
            let (key, plot) = cut_top(inside, usize::from(!is_roomy));
            canvas.line(key, 0, theme::muted(format!("↑ {y}")));
            let (plot, key) = if is_roomy {
                (plot, Rect::ZERO)
            } else {
                (plot, cut_bottom(plot, 1).1)
            };
            chart(curve, found, session.selected, own, own.cuts[place]).draw(canvas, plot);
            canvas.line_at_right(key, 0, theme::muted(format!("{x} →")));
        }
        if !readout.is_empty() {
            draw_readout(canvas, readout, session, found.class, own, place);
        }
    }
}

fn chart(curve: Curve, found: &Found, selected: usize, own: &ClassCurves, cut: Cut) -> Chart {
    let colour = theme::model(selected);
    let others = (found.models.iter())
        .filter(|(model, _)| *model != selected && curve != Curve::Reliability);
    let mut lines = vec![series(own.reference(curve), theme::FRAME, Stroke::Dotted)];
    lines.extend(others.map(|(model, other)| {
        series(
            other.points(curve),
            theme::model(*model).faded(),
            Stroke::Ghost,
        )
    }));
    lines.push(series(own.points(curve), colour, Stroke::Solid));
    lines.push(match curve {
        Curve::Reliability => series(own.points(curve), colour, Stroke::Marker('•')),
        _ => series(own.place(curve, cut), theme::WARNING, Stroke::Marker('◆')),
    });
    Chart {
        series: lines,
        x_ticks: [0.0, 0.5, 1.0].map(|tick| (tick, text::tick(tick))).into(),
        scale: Scale::Share,
        marks: Vec::new(),
    }
}

fn draw_readout(
    canvas: &mut Canvas,
    area: Rect,
    session: &Session,
    class: usize,
    own: &ClassCurves,
    place: usize,
) {
    let (cut, all, is_moved) = (own.cuts[place], own.all(), place != own.own);
    let about = if is_moved {
        message!("threshold-moved")
    } else {
        message!("threshold-own")
    };
    let inside = canvas.pane(area, 0, theme::title(message!("threshold-title"), about));
    let rule = match place {
        0 => message!("threshold-never"),
        _ => message!("threshold-rule", least = text::brief(cut.least.into())),
    };
    let name = theme::class(class).bold(text::excerpt(class_name(&session.run, class)));
    canvas.line(
        inside,
        0,
        vec![
            theme::WARNING.paint("◆ "),
            name,
            theme::plain(format!(" {rule}")),
        ],
    );
    let [found, alarms, positives, negatives] = [
        cut.true_positives,
        cut.false_positives,
        all.true_positives,
        all.false_positives,
    ]
    .map(|count| count as usize);
    let (cleared, flagged) = (negatives - alarms, found + alarms);
    let rows = [
        (
            Metric::Sensitivity.label(),
            [found, positives],
            message!("threshold-finds", found, positives),
        ),
        (
            Metric::Specificity.label(),
            [cleared, negatives],
            message!("threshold-clears", cleared, negatives),
        ),
        (
            message!("precision"),
            [found, flagged],
            message!("threshold-flags", found, flagged),
        ),
    ];
    let (labels, rest) = cut_left(inside, 15);
    for (row, (label, [part, whole], words)) in (1..).zip(rows) {
        let share = (whole > 0).then(|| part as f64 / whole as f64);
        let figure = share.map_or("-".to_string(), |share| {
            table::figure(Metric::Accuracy, share)
        });
        let room = (width(rest) / 3).min(WIDEST_METER);
        let mut line = Line::from_iter(meter(
            share.unwrap_or(0.0),
            room,
            theme::model(session.selected),
        ));
        line.extend([theme::bold(format!(" {figure:5}  ")), theme::muted(words)]);
        canvas.line(labels, row, theme::plain(label));
        canvas.line(rest, row, line);
    }
    let keys = if is_moved {
        message!("threshold-keep")
    } else {
        message!("threshold-keys")
    };
    canvas.caption(area, theme::muted(keys));
}
