//! The features that the selected model relies on, overall and for each class.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::report::details::small_figure;
use crate::report::importance::{Importance, Importances};
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, cut_left, cut_top, height, rows, width};
use crate::tui::keys;
use crate::tui::state::derived::{Derived, Stop};
use crate::tui::state::{Session, State};
use crate::tui::theme::{self, Rgb};
use crate::tui::views::shared::class_name;
use crate::tui::widgets::bars::meter;
use crate::words::message;

const FIGURE_WIDTH: usize = 8;
const MAX_NAMED: usize = 12;
/// With room for fewer, a class gets one line of names.
const MIN_BARS: usize = 2;

#[derive(Default)]
pub struct Features {
    found: Derived<usize, (usize, Importances)>,
    /// The first line shown of the features, and of the classes.
    first: [usize; 2],
}

fn widest(names: impl Iterator<Item = impl AsRef<str>>, room: usize) -> usize {
    names
        .map(|name| name.as_ref().width())
        .max()
        .unwrap_or(0)
        .min(room)
}

impl Features {
    pub fn prepare(&mut self, state: &mut State) {
        let (session, model) = (&state.session, state.session.selected);
        self.found
            .refresh(model, session.results_version(), &mut state.effects, || {
                let run = session.run.clone();
                move |_: Stop| Ok((model, run.importance(model)))
            });
    }

    pub fn scroll(&mut self, list: usize, by: isize) {
        if let Some((_, found)) = self.found.value() {
            let count = [found.overall.len(), found.by_class.len()][list];
            self.first[list] = keys::step(self.first[list], by, count);
        }
    }

    pub fn draw_overall(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let about = message!("importance-axis", metric = session.run.ranking().label());
        let (model, all) = self
            .found
            .value()
            .map_or((session.selected, &[][..]), |(model, found)| {
                (*model, &found.overall)
            });
        let mut title = theme::title(message!("importance-pane"), about);
        title
            .spans
            .insert(0, theme::model(model).bold(text::letter(model) + " "));
        let inside = canvas.pane(area, 1, title);
        let Some(top) = all.first().map(|own| own.mean) else {
            return canvas.explain(inside, &message!("importance-none-yet").to_string());
        };
        let first = self.first[0].min(all.len().saturating_sub(height(inside)));
        let shown = &all[first..all.len().min(first + height(inside))];
        let room = widest(shown.iter().map(Importance::label), width(inside) * 2 / 5);
        bars(canvas, inside, shown, (room, top), theme::model(model));
        extent(canvas, area, first, shown.len(), all.len());
    }

    pub fn draw_by_class(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let inside = canvas.pane(
            area,
            2,
            theme::title(message!("importance-class-pane"), message!("next-chart")),
        );
        let all = self
            .found
            .value()
            .map_or(&[][..], |(_, found)| &found.by_class);
        let each = (height(inside) / all.len().max(1)).min(1 + MAX_NAMED);
        if each > MIN_BARS {
            let shown = || {
                all.iter()
                    .flat_map(|features| features.iter().take(each - 1))
            };
            let room = widest(shown().map(Importance::label), width(inside) * 2 / 5);
            let top = shown().map(|own| own.mean).fold(0.0, f64::max);
            for (class, features) in all.iter().enumerate() {
                let (name, place) = cut_top(rows(inside, class * each, each), 1);
                canvas.line(
                    name,
                    0,
                    theme::class(class).bold(class_name(&session.run, class)),
                );
                bars(
                    canvas,
                    cut_left(place, 2).1,
                    features,
                    (room, top),
                    theme::class(class),
                );
            }
            return;
        }
        let first = self.first[1].min(all.len().saturating_sub(height(inside)));
        let (classes, names) = (
            first..all.len().min(first + height(inside)),
            session.run.header.data.class_names(),
        );
        let room = widest(
            classes.clone().map(|class| class_name(&session.run, class)),
            width(inside) * 2 / 5,
        );
        let (labels, rest) = cut_left(inside, room + 2);
        for (row, class) in classes
            .clone()
            .enumerate()
            .filter(|&(_, class)| class < names.len())
        {
            let named = all[class]
                .iter()
                .take(MAX_NAMED)
                .filter(|own| own.mean > 0.0);
            let named = Vec::from_iter(named.map(Importance::label));
            canvas.line(
                labels,
                row,
                theme::class(class).paint(shorten::among(&names, class, room)),
            );
            canvas.line(rest, row, named.join(", "));
        }
        extent(canvas, area, first, classes.len(), all.len());
    }
}

/// Names get `room` columns, and `top` fills a bar.
fn bars(
    canvas: &mut Canvas,
    area: Rect,
    features: &[Importance],
    (room, top): (usize, f64),
    colour: Rgb,
) {
    let names = Vec::from_iter(features.iter().take(height(area)).map(Importance::label));
    let (labels, rest) = cut_left(area, room + 1);
    for (row, own) in features.iter().take(height(area)).enumerate() {
        let share = if top > 0.0 { own.mean / top } else { 0.0 };
        let mut line = Line::from_iter(meter(
            share,
            width(rest).saturating_sub(FIGURE_WIDTH),
            colour,
        ));
        line.push_span(theme::plain(format!(
            "{:>FIGURE_WIDTH$}",
            small_figure(own.mean)
        )));
        canvas.line(labels, row, shorten::among(&names, row, room));
        canvas.line(rest, row, line);
    }
}

fn extent(canvas: &mut Canvas, area: Rect, first: usize, shown: usize, units: usize) {
    if shown < units {
        let page = message!(
            "gallery-page",
            first = first + 1,
            last = first + shown,
            units
        );
        canvas.caption(area, theme::muted(format!("{page} · Tab ↑↓")));
    }
}
