//! One confusion matrix, with recall beside it and precision under it.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::report::Run;
use crate::score::Confusion;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, columns, cut_left, height, rows, width};
use crate::tui::keys::Action;
use crate::tui::theme::{self, PICTURE, WHITE};
use crate::tui::widgets::listing::page;
use crate::words::{joined, message};

const NAME_WIDTH: [usize; 2] = [10, 16];
const RECALL_WIDTH: usize = 7;
const WIDEST_CELL: usize = 12;
/// In narrower cells than this, long names give way to numbers.
const NARROWEST_NAMED: usize = 5;
/// The frame, the headings and the precisions.
const OTHER_ROWS: usize = 4;

fn narrowest_cell(run: &Run) -> usize {
    let largest = run
        .header
        .data
        .classes
        .iter()
        .flatten()
        .filter_map(|(_, size)| size.as_u64())
        .max();
    (largest.unwrap_or(0).to_string().len() + 1).max(4)
}

pub fn wanted_width(run: &Run) -> usize {
    5 + NAME_WIDTH[0]
        + (run.header.data.class_names().len() + 1) * narrowest_cell(run)
        + RECALL_WIDTH
}

/// A few classes get taller cells where there is room.
pub fn wanted_height(classes: usize, room: usize) -> usize {
    OTHER_ROWS
        + classes
            * if OTHER_ROWS + 3 * classes <= room / 2 {
                3
            } else {
                1
            }
}

/// Where the parts of a matrix go, and which of its classes fit.
struct Layout<'a> {
    names: Vec<&'a str>,
    labels: Rect,
    cells: Rect,
    /// The columns and rows of one cell.
    wide: usize,
    tall: usize,
    is_numbered: bool,
    actuals: Range<usize>,
    /// One past the last class stands for no answer.
    answers: Range<usize>,
}

pub fn draw(
    canvas: &mut Canvas,
    frame: Rect,
    run: &Run,
    confusion: &Confusion,
    cursor: [usize; 2],
    shows_cursor: bool,
) {
    let layout = Layout::new(frame, run, confusion, cursor);
    layout.draw_edges(canvas, confusion);
    for answered in layout.answers.clone() {
        for actual in layout.actuals.clone() {
            let cell = [actual, answered];
            layout.draw_cell(canvas, confusion, cell, shows_cursor && cursor == cell);
        }
    }
    let classes = layout.names.len();
    let is_whole = layout.actuals.len() == classes && layout.answers.len() == classes + 1;
    let scrolls = (!is_whole).then(|| message!("matrix-scrolls"));
    let key = message!("matrix-key");
    canvas.caption(
        frame,
        theme::muted(joined([key].into_iter().chain(scrolls), " · ")),
    );
}

fn percent(share: Option<f64>) -> Span<'static> {
    theme::plain(share.map_or("-".to_string(), crate::report::table::whole_percent))
}

impl<'a> Layout<'a> {
    fn new(frame: Rect, run: &'a Run, confusion: &Confusion, cursor: [usize; 2]) -> Self {
        let (area, names) = (
            frame.inner(Margin::new(2, 1)),
            run.header.data.class_names(),
        );
        let longest = names
            .iter()
            .map(|name| Line::raw(*name).width())
            .max()
            .unwrap_or(0);
        let spare = (width(frame)).saturating_sub(wanted_width(run));
        let (labels, cells) = cut_left(
            area,
            (longest + 3).clamp(NAME_WIDTH[0], NAME_WIDTH[1].min(NAME_WIDTH[0] + spare / 3)),
        );
        let room = width(cells).saturating_sub(RECALL_WIDTH + 1);
        let digits =
            (confusion.0.iter().flatten().max()).map_or(1, |count| count.to_string().len());
        let wide =
            (room / (names.len() + 1)).clamp(narrowest_cell(run).max(digits + 1), WIDEST_CELL);
        Self {
            labels,
            cells,
            wide,
            tall: if height(area) >= 3 * names.len() + 2 {
                3
            } else {
                1
            },
            is_numbered: longest >= wide && wide < NARROWEST_NAMED,
            actuals: page(cursor[0], height(area).saturating_sub(2), names.len()),
            answers: page(cursor[1], room / wide, names.len() + 1),
            names,
        }
    }

    fn strip(&self, answered: usize, wide: usize) -> Rect {
        columns(
            self.cells,
            (answered - self.answers.start) * self.wide,
            wide,
        )
    }

    /// The classes' names, with their recall and precision.
    fn draw_edges(&self, canvas: &mut Canvas, confusion: &Confusion) {
        let recalls = columns(self.cells, self.answers.len() * self.wide + 1, RECALL_WIDTH);
        let last_row = 1 + self.actuals.len() * self.tall;
        canvas.line_at_right(recalls, 0, theme::muted(message!("matrix-recall")));
        canvas.line(
            self.labels,
            last_row,
            theme::muted(message!("matrix-precision")),
        );
        for (row, actual) in self.actuals.clone().enumerate() {
            let number = if self.is_numbered {
                format!("{} ", actual + 1)
            } else {
                String::new()
            };
            let middle = 1 + row * self.tall + self.tall / 2;
            canvas.line(
                self.labels,
                middle,
                theme::class(actual).paint(format!(
                    "{number}{}",
                    shorten::among(
                        &self.names,
                        actual,
                        width(self.labels).saturating_sub(number.len() + 1)
                    )
                )),
            );
            canvas.line_at_right(recalls, middle, percent(confusion.recall(actual)));
        }
        for answered in self.answers.clone() {
            if answered == self.names.len() {
                let none = theme::muted(format!(" {}", message!("errors-none")));
                return canvas.line_centred(self.strip(answered, self.wide + 1), 0, none);
            }
            let heading = if self.is_numbered {
                (answered + 1).to_string()
            } else {
                shorten::among(&self.names, answered, self.wide - 1)
            };
            let strip = self.strip(answered, self.wide);
            canvas.line_centred(strip, 0, theme::class(answered).paint(heading));
            canvas.line_centred(strip, last_row, percent(confusion.precision(answered)));
        }
    }

    fn draw_cell(
        &self,
        canvas: &mut Canvas,
        confusion: &Confusion,
        [actual, answered]: [usize; 2],
        has_cursor: bool,
    ) {
        let (count, classes) = (confusion.0[actual][answered], self.names.len());
        let place = rows(
            self.strip(answered, self.wide),
            1 + (actual - self.actuals.start) * self.tall,
            self.tall,
        );
        let hue = match answered {
            _ if answered == actual => theme::GOOD,
            _ if answered == classes => theme::WARNING,
            _ => theme::BAD,
        };
        let (words, ink, share) = match count {
            0 => ("·".to_string(), theme::FRAME, 0.0),
            _ => (
                count.to_string(),
                WHITE,
                0.25 + 0.6 * (count as f32 / confusion.actual(actual) as f32).sqrt(),
            ),
        };
        canvas
            .buffer
            .set_style(place, ink.style().bg(PICTURE.toward(hue, share).into()));
        canvas.line_centred(place, self.tall / 2, words);
        if has_cursor {
            let style = WHITE
                .style()
                .add_modifier(Modifier::REVERSED | Modifier::BOLD);
            canvas
                .buffer
                .set_style(rows(place, self.tall / 2, 1), style);
        }
        canvas.on_click(place, Action::Pick(actual * (classes + 1) + answered));
    }
}
