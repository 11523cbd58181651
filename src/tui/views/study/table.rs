//! The table of data sets by models. Its headings sit in the frame, and its summary stays in sight.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::report::study::Part;
use crate::report::study::standings::{Score, Standings};
use crate::report::table::figure;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, columns, cut_bottom, cut_left, height, rows, width};
use crate::tui::keys::Action;
use crate::tui::state::{Session, StudySession};
use crate::tui::theme;
use crate::tui::views::shared::{model_title, model_title_within};
use crate::tui::widgets::bars;
use crate::tui::widgets::listing::page;
use crate::words::message;

/// The columns that a model takes: at the least, with room for the spread, and at the most.
const NARROWEST: usize = 11;
const WITH_SPREAD: usize = 18;
const WIDEST: usize = 42;
const METRIC: usize = 11;
const FACTS: usize = 42;

pub fn footer_height(standings: &Standings) -> usize {
    1 + standings.averaged().len().max(1)
}

struct Table<'a> {
    study: &'a StudySession,
    session: &'a Session,
    standings: &'a Standings,
    /// The models in sight, and the columns that each takes.
    models: Range<usize>,
    each: usize,
    /// The widths of the name, the facts and the metric.
    labels: [usize; 3],
}

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    study: &StudySession,
    session: &Session,
    standings: Option<&Standings>,
) {
    let title = message!("study-title").to_string();
    let inside = canvas.pane(area, 0, theme::title(&title, ""));
    let Some(standings) = standings.filter(|_| !inside.is_empty()) else {
        return;
    };
    let (names, count) = (&study.run.header.datasets, session.model_count());
    let means = (standings.averaged().into_iter())
        .map(|metric| message!("mean-of", metric = metric.label()));
    let least = (means.chain([message!("heading-mean-rank")]))
        .map(|label| label.to_string().width())
        .fold(title.width(), usize::max);
    let name = (names
        .iter()
        .map(|name| name.width())
        .fold(least, usize::max)
        + 4)
    .min(width(inside) / 3);
    let spare = |each: usize| width(inside).saturating_sub(name + count * each);
    let metric =
        if standings.metrics().len() > 1 && (width(inside) >= 100 || spare(NARROWEST) >= METRIC) {
            METRIC
        } else {
            0
        };
    let facts = if spare(WITH_SPREAD) >= metric + FACTS {
        FACTS
    } else {
        0
    };
    let room = width(inside).saturating_sub(name + facts + metric);
    let longest = session
        .run
        .models()
        .map(|model| model_title(session, model).width() + 3)
        .max();
    let wanted = if count * NARROWEST <= room {
        NARROWEST
    } else {
        longest.unwrap_or(0).clamp(NARROWEST, WITH_SPREAD - 1)
    };
    let models = page(session.selected, (room / wanted).max(1), count);
    let table = Table {
        each: (room / models.len()).min(WIDEST),
        labels: [name, facts, metric],
        study,
        session,
        standings,
        models,
    };
    table.headings(
        canvas,
        Rect {
            y: area.y,
            height: 1,
            ..inside
        },
    );
    let footer = footer_height(standings);
    let (body, footer) = cut_bottom(
        inside,
        if height(inside) > footer + 1 {
            footer
        } else {
            1
        }
        .min(height(inside) - 1),
    );
    let shown = page(study.selected, height(body), names.len());
    for (line, index) in shown.clone().enumerate() {
        table.row(canvas, rows(body, line, 1), index);
    }
    table.footer(canvas, footer);
    canvas.caption(area, theme::muted(table.caption(shown)));
}

impl Table<'_> {
    fn label(&self, line: Rect, which: usize) -> Rect {
        columns(
            line,
            self.labels[..which].iter().sum(),
            self.labels[which].saturating_sub(1),
        )
    }

    fn cell(&self, line: Rect, model: usize) -> Rect {
        columns(
            line,
            self.labels.iter().sum::<usize>() + (model - self.models.start) * self.each,
            self.each,
        )
    }

    fn headings(&self, canvas: &mut Canvas, border: Rect) {
        for model in self.models.clone() {
            let mut title = model_title_within(self.session, model, self.each.saturating_sub(3));
            if model == self.session.selected {
                title = Line::from_iter(
                    title
                        .spans
                        .into_iter()
                        .map(|span| span.patch_style(Modifier::BOLD | Modifier::UNDERLINED)),
                );
            }
            title.spans.insert(0, theme::plain(" "));
            title.push_span(theme::plain(" "));
            let place = self.cell(border, model);
            let taken =
                canvas.line_at_right(cut_left(place, width(place).saturating_sub(1)).0, 0, title);
            canvas.on_click(taken, Action::Model(model));
        }
    }

    /// Where there is room for spreads, a figure without one keeps its place.
    fn spread(&self, sd: Option<String>) -> String {
        match self.each >= WITH_SPREAD {
            true => format!("{:8}", sd.map(|sd| format!(" ± {sd}")).unwrap_or_default()),
            false => String::new(),
        }
    }

    /// A figure, with a mark beside it if it is the best.
    fn figure(
        &self,
        model: usize,
        words: String,
        sd: Option<String>,
        is_best: bool,
    ) -> Line<'static> {
        let (colour, spread) = (theme::model(model), self.spread(sd));
        Line::from(match is_best {
            true => vec![colour.bold(words), theme::muted(spread), colour.bold(" ●")],
            false => vec![
                theme::plain(words),
                theme::muted(spread),
                theme::plain("  "),
            ],
        })
    }

    fn score(&self, index: usize, model: usize) -> Line<'static> {
        let row = self.standings.rows[index].as_ref();
        let share = self.study.share(index, model);
        match row.map(|row| (row, row.scores[model])) {
            Some((row, Score::Mean(mean, sd))) => {
                let sd = sd.map(|sd| figure(row.metric, sd));
                self.figure(model, figure(row.metric, mean), sd, row.is_best(model))
            }
            Some((_, Score::Failed(status))) => {
                theme::BAD.bold(format!("{}  ", status.label())).into()
            }
            _ if self.study.is_running() && share > 0.0 => {
                let length = if self.each >= WITH_SPREAD { 13 } else { 5 };
                Line::from_iter(
                    bars::meter(share, length, theme::model(model))
                        .into_iter()
                        .chain([theme::plain("  ")]),
                )
            }
            Some((row, Score::Unfinished(Some(mean)))) => {
                theme::muted(format!("({}) ", figure(row.metric, mean))).into()
            }
            _ => theme::FRAME.paint("·  ").into(),
        }
    }

    fn row(&self, canvas: &mut Canvas, line: Rect, index: usize) {
        let (run, is_selected) = (&self.study.run, index == self.study.selected);
        canvas.on_click(line, Action::Pick(index));
        let room = cut_left(self.label(line, 0), 2).1;
        let name = shorten::among(&run.header.datasets, index, width(room));
        let name = match &run.parts[index] {
            _ if is_selected => theme::bold(name),
            Part::Waiting => theme::muted(name),
            _ => theme::plain(name),
        };
        canvas.line(room, 0, name);
        if is_selected {
            canvas.glyph(line, [0, 0], '▸', theme::ACCENT);
        }
        match &run.parts[index] {
            Part::Unreadable(cause) => {
                let words = vec![
                    theme::BAD.bold(message!("data-set-unreadable")),
                    theme::muted(format!(" · {cause}")),
                ];
                canvas.line(cut_left(line, self.labels[0]).1, 0, words);
                return;
            }
            Part::Run(own) => {
                canvas.line(
                    self.label(line, 1),
                    0,
                    theme::muted(own.header.data.headline()),
                );
                canvas.line(self.label(line, 2), 0, theme::muted(own.ranking().label()));
            }
            Part::Waiting => {}
        }
        for model in self.models.clone() {
            canvas.line_at_right(self.cell(line, model), 0, self.score(index, model));
            canvas.on_click(self.cell(line, model), Action::Model(model));
        }
    }

    /// The mean ranks take the last line, and the means any above it.
    fn footer(&self, canvas: &mut Canvas, area: Rect) {
        let (standings, (means, last)) = (self.standings, cut_bottom(area, 1));
        let room = |line| columns(line, 2, self.labels.iter().sum::<usize>().saturating_sub(2));
        for (i, metric) in standings.averaged().into_iter().enumerate() {
            let line = rows(means, i, 1);
            canvas.line(
                room(line),
                0,
                theme::muted(message!("mean-of", metric = metric.label())),
            );
            for model in self.models.clone() {
                let mean = standings
                    .mean_in(metric, model)
                    .map(|mean| figure(metric, mean));
                canvas.line_at_right(
                    self.cell(line, model),
                    0,
                    theme::muted(format!(
                        "{}{}  ",
                        mean.as_deref().unwrap_or("–"),
                        self.spread(None)
                    )),
                );
            }
        }
        canvas.line(
            room(last),
            0,
            theme::ACCENT.bold(message!("heading-mean-rank")),
        );
        for model in self.models.clone().filter(|_| standings.counted > 0) {
            let rank = format!("{:.2}", standings.mean_ranks[model]);
            let rank = self.figure(model, rank, None, standings.is_leader(model));
            canvas.line_at_right(self.cell(last, model), 0, rank.patch_style(Modifier::BOLD));
        }
    }

    fn caption(&self, shown: Range<usize>) -> String {
        let extent = |shown: &Range<usize>, units: usize, keys: &str| {
            let (first, last) = (shown.start + 1, shown.end);
            (shown.len() < units)
                .then(|| format!("{} {keys}", message!("gallery-page", first, last, units)))
        };
        let metric = match self.standings.metrics()[..] {
            [only] => {
                Some(message!("heading-test", metric = Standings::metric_label(only)).to_string())
            }
            _ => None,
        };
        let parts = [
            extent(&shown, self.study.run.parts.len(), "↑↓"),
            extent(&self.models, self.session.model_count(), "←→"),
            metric,
            Some(message!("study-legend").to_string()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" · ")
    }
}
