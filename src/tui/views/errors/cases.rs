//! Lists of single test answers.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::data::{Dataset, Task};
use crate::report::Run;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, height, width};
use crate::tui::keys::Action;
use crate::tui::state::Session;
use crate::tui::theme;
use crate::tui::views::shared::answer;
use crate::tui::widgets::listing::{Listing, page};
use crate::words::message;

/// An export holds them all.
const MAX_LISTED: usize = 1_000;
/// The columns that the marker, the figure and the gaps take.
const BESIDE_NAMES: usize = 14;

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

impl Case {
    /// Its entry in the data's id column, or else its number. A group does not name one row.
    fn id(&self, data: Option<&Dataset>) -> String {
        let named = data.and_then(|data| {
            let column = data
                .ids
                .iter()
                .find(|&&column| Some(column) != data.group)?;
            Some(data.table.show(data.row_numbered(self.row)?, *column))
        });
        named
            .filter(|id| !id.is_empty())
            .unwrap_or_else(|| format!("#{}", self.row))
    }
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
    /// A row that several repeats have tested is listed once, for the split in which it is lowest.
    fn lowest(cases: impl Iterator<Item = Case>, key: impl Fn(&Case) -> f32) -> Self {
        let mut shown: Vec<Case> = cases.collect();
        shown.sort_by(|a, b| key(a).total_cmp(&key(b)).then(a.row.cmp(&b.row)));
        let mut seen = std::collections::HashSet::new();
        shown.retain(|case| seen.insert(case.row));
        let total = shown.len();
        shown.truncate(MAX_LISTED);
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
        session: &Session,
        title: &str,
        selected: usize,
        has_focus: bool,
    ) {
        if self.shown.is_empty() {
            return canvas.explain(area, &message!("errors-no-rows").to_string());
        }
        let run = &session.run;
        let is_regression = run.task() != Task::Classification;
        let figure = if is_regression {
            message!("errors-error")
        } else {
            message!("errors-sure")
        };
        let headings: [String; 5] = [
            title.into(),
            message!("view-actual").into(),
            message!("errors-answer").into(),
            figure.into(),
            message!("errors-split").into(),
        ];
        let headings = headings.each_ref().map(String::as_str);
        let listing = Listing {
            headings: &headings,
            numeric: if is_regression { 1..5 } else { 3..5 },
            count: self.shown.len(),
            selected,
            shows_selection: has_focus,
            click: Action::Pick,
        };
        let data = session
            .experiment
            .as_ref()
            .ok()
            .map(|experiment| &*experiment.data);
        let visible = page(selected, height(area), self.shown.len());
        let ids: Vec<String> = self.shown[visible.clone()]
            .iter()
            .map(|case| case.id(data))
            .collect();
        let id_width = (ids
            .iter()
            .map(|id| Span::raw(id).width())
            .fold(Span::raw(title).width(), usize::max))
        .min(width(area) / 3);
        let (classes, room) = (
            run.header.data.class_names(),
            (width(area).saturating_sub(BESIDE_NAMES + id_width) / 2).max(6),
        );
        let short = |value: Option<f32>| {
            let full = answer(run, value);
            match value.filter(|_| !is_regression) {
                Some(class) => {
                    Span::styled(shorten::among(&classes, class as usize, room), full.style)
                }
                None => Span::styled(text::truncate(&full.content, room), full.style),
            }
        };
        listing.draw(canvas, area, |i| {
            let case = &self.shown[i];
            let figure = match case.answer {
                None => String::new(),
                Some(_) if is_regression => text::brief(case.figure.into()),
                Some(_) => text::percent(case.figure.into()),
            };
            let cells = [
                theme::plain(shorten::among(&ids, i - visible.start, id_width)),
                short(Some(case.truth)),
                short(case.answer),
                theme::plain(figure),
                theme::muted((case.split + 1).to_string()),
            ];
            cells.map(Line::from).to_vec()
        });
    }
}
