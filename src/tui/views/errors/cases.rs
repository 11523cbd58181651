//! Lists of single test answers.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::data::Task;
use crate::report::Run;
use crate::text;
use crate::tui::canvas::{Canvas, width};
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::tui::views::shared::answer;
use crate::tui::widgets::listing::Listing;

/// An export holds them all.
const MOST_LISTED: usize = 1_000;
/// The columns that the marker, the row, the figure and the gaps take.
const BESIDE_NAMES: usize = 19;

#[derive(Clone, Copy)]
pub struct Case {
    /// Among the data rows, from 1.
    pub row: usize,
    pub split: usize,
    pub truth: f32,
    pub answer: Option<f32>,
    /// The answer's probability, or for regression its error.
    figure: f32,
}

pub struct Cases {
    pub shown: Vec<Case>,
    pub total: usize,
}

pub fn all(run: &Run, model: usize) -> impl Iterator<Item = Case> {
    run.finished(model).flat_map(|fit| {
        let tested = &fit.tested;
        (tested
            .rows
            .iter()
            .zip(&tested.truth)
            .zip(&tested.answers)
            .enumerate())
        .map(|(i, ((&row, &truth), &answer))| {
            let figure = answer.map_or(0.0, |answer| {
                tested.confidence.get(i).copied().unwrap_or(answer - truth)
            });
            Case {
                row: row as usize,
                split: fit.id.split,
                truth,
                answer,
                figure,
            }
        })
    })
}

impl Cases {
    fn lowest(cases: impl Iterator<Item = Case>, key: impl Fn(&Case) -> f32) -> Self {
        let mut shown: Vec<Case> = cases.collect();
        let total = shown.len();
        shown.sort_by(|a, b| key(a).total_cmp(&key(b)).then(a.row.cmp(&b.row)));
        shown.truncate(MOST_LISTED);
        shown.shrink_to_fit();
        Self { shown, total }
    }

    /// The rows of one `cell` of the confusion matrix, or else all mistakes.
    pub fn wrong(run: &Run, model: usize, cell: Option<[usize; 2]>) -> Self {
        let none = run.header.data.class_names().len();
        let belongs = |case: &Case| match cell {
            Some(cell) => {
                cell == [
                    case.truth as usize,
                    case.answer.map_or(none, |class| class as usize),
                ]
            }
            None => case.answer != Some(case.truth),
        };
        Self::lowest(all(run, model).filter(belongs), |case| -case.figure.abs())
    }

    pub fn least_certain(run: &Run, model: usize) -> Self {
        Self::lowest(
            all(run, model).filter(|_| run.task() == Task::Classification),
            |case| case.figure,
        )
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        run: &Run,
        title: &str,
        selected: usize,
        has_focus: bool,
    ) {
        if self.shown.is_empty() {
            return canvas.explain(area, "no such rows");
        }
        let is_regression = run.task() == Task::Regression;
        let headings = [
            title,
            "actual",
            "answer",
            if is_regression { "error" } else { "sure" },
            "split",
        ];
        let listing = Listing {
            headings: &headings,
            numeric: if is_regression { 1..5 } else { 3..5 },
            count: self.shown.len(),
            selected,
            shows_selection: has_focus,
            click: Action::Pick,
        };
        let short = |value| {
            let full = answer(run, value);
            Span::styled(
                text::truncate(
                    &full.content,
                    (width(area).saturating_sub(BESIDE_NAMES) / 2).max(6),
                ),
                full.style,
            )
        };
        listing.draw(canvas, area, |i| {
            let case = &self.shown[i];
            let figure = match case.answer {
                None => String::new(),
                Some(_) if is_regression => text::brief(case.figure.into()),
                Some(_) => text::percent(case.figure.into()),
            };
            let cells = [
                theme::plain(format!("#{}", case.row)),
                short(Some(case.truth)),
                short(case.answer),
                theme::plain(figure),
                theme::muted((case.split + 1).to_string()),
            ];
            cells.map(Line::from).to_vec()
        });
    }
}
