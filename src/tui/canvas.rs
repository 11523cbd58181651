//! What views draw on. It clips everything, makes all text printable, and remembers what the
//! mouse can reach.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::keys::Action;
use super::look::Look;
use super::theme::{self, Rgb};
use crate::text;

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: Look,
    pub targets: Targets,
    /// The pane that has the keys.
    pub focus: usize,
    /// Where that pane was drawn.
    pub focused_frame: Option<Rect>,
}

/// The places that answer a click. One with no action reports where in it the click fell.
#[derive(Default)]
pub struct Targets(Vec<(Rect, Option<Action>)>);

impl Targets {
    pub fn at(&self, place: Position) -> impl Iterator<Item = Action> {
        self.0
            .iter()
            .filter(move |(area, _)| area.contains(place))
            .map(move |&(area, action)| {
                action.unwrap_or(Action::Point {
                    at: [place.x - area.x, place.y - area.y],
                    size: [area.width, area.height],
                })
            })
    }
}

/// `count` rows of `area` from row `first`, as far as it has them.
pub fn rows(area: Rect, first: usize, count: usize) -> Rect {
    let first = first.min(area.height.into());
    Rect {
        y: area.y + first as u16,
        height: count.min(usize::from(area.height) - first) as u16,
        ..area
    }
}

/// `count` columns of `area` from column `first`, as far as it has them.
pub fn columns(area: Rect, first: usize, count: usize) -> Rect {
    let first = first.min(area.width.into());
    Rect {
        x: area.x + first as u16,
        width: count.min(usize::from(area.width) - first) as u16,
        ..area
    }
}

/// The first `height` rows, and the rest.
pub fn cut_top(area: Rect, height: usize) -> (Rect, Rect) {
    (rows(area, 0, height), rows(area, height, usize::MAX))
}

/// The rest, and the last `height` rows.
pub fn cut_bottom(area: Rect, height: usize) -> (Rect, Rect) {
    cut_top(area, usize::from(area.height).saturating_sub(height))
}

/// The first `width` columns, and the rest.
pub fn cut_left(area: Rect, width: usize) -> (Rect, Rect) {
    (columns(area, 0, width), columns(area, width, usize::MAX))
}

pub fn halves(area: Rect) -> (Rect, Rect) {
    cut_left(area, usize::from(area.width / 2))
}

pub fn width(area: Rect) -> usize {
    area.width.into()
}

pub fn height(area: Rect) -> usize {
    area.height.into()
}

pub fn wrapped(
    sentence: &str,
    style: Style,
    width: usize,
) -> impl Iterator<Item = Line<'static>> + use<> {
    text::wrap(sentence, width)
        .into_iter()
        .map(move |line| Span::styled(line, style).into())
}

impl Canvas<'_> {
    /// Writes on one row of `area`, ending in `…` if it is too long, and returns the room taken.
    pub fn line<'a>(&mut self, area: Rect, row: usize, line: impl Into<Line<'a>>) -> Rect {
        let (area, line) = (
            rows(area, row, 1).intersection(self.buffer.area),
            line.into(),
        );
        let mut used = 0;
        for span in line.spans.iter().filter(|_| !area.is_empty()) {
            let shown = text::truncate(&span.content, width(area) - used);
            self.buffer.set_stringn(
                area.x + used as u16,
                area.y,
                &shown,
                width(area) - used,
                line.style.patch(span.style),
            );
            used += shown.width();
            if used >= width(area) || shown.width() < span.width() {
                break;
            }
        }
        columns(area, 0, used)
    }

    pub fn line_at_right<'a>(&mut self, area: Rect, row: usize, line: impl Into<Line<'a>>) -> Rect {
        let line = line.into();
        self.line(
            cut_left(area, width(area).saturating_sub(line.width())).1,
            row,
            line,
        )
    }

    pub fn line_centred<'a>(&mut self, area: Rect, row: usize, line: impl Into<Line<'a>>) {
        let line = line.into();
        self.line(
            cut_left(area, width(area).saturating_sub(line.width()).div_ceil(2)).1,
            row,
            line,
        );
    }

    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        for (row, line) in lines.into_iter().take(height(area)).enumerate() {
            self.line(area, row, line);
        }
    }

    /// A sentence in the middle of `area`, in place of what cannot be shown.
    pub fn explain(&mut self, area: Rect, sentence: &str) {
        let lines = text::wrap(sentence, width(area).min(70));
        let top = height(area).saturating_sub(lines.len()) / 2;
        for (row, line) in lines.into_iter().enumerate() {
            self.line_centred(area, top + row, theme::muted(line));
        }
    }

    pub fn cell(&mut self, area: Rect, column: usize, row: usize) -> Option<&mut Cell> {
        let is_inside = column < width(area) && row < height(area);
        is_inside.then(|| {
            self.buffer
                .cell_mut((area.x + column as u16, area.y + row as u16))
        })?
    }

    pub fn glyph(&mut self, area: Rect, [column, row]: [usize; 2], glyph: char, colour: Rgb) {
        if let Some(cell) = self.cell(area, column, row) {
            cell.set_char(glyph).set_fg(colour.into());
        }
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws a titled border, and returns what it encloses.
    pub fn frame(&mut self, area: Rect, title: Line, is_focused: bool) -> Rect {
        if is_focused && !area.is_empty() {
            self.focused_frame = Some(area);
        }
        let colour = if is_focused {
            theme::ACCENT
        } else {
            theme::FRAME
        };
        let border = if is_focused && !self.look.has_colour() && !self.look.ascii {
            BorderType::Thick
        } else {
            BorderType::Rounded
        };
        Block::bordered()
            .border_type(border)
            .border_style(colour.style())
            .render(area, self.buffer);
        self.label_border(rows(area, 0, 1), title);
        area.inner(Margin::new(1, 1))
    }

    /// A frame that Tab and the mouse can reach, with a margin for text.
    pub fn pane(&mut self, area: Rect, number: usize, title: Line) -> Rect {
        self.on_click(area, Action::Focus(number));
        self.frame(area, title, self.focus == number)
            .inner(Margin::new(1, 0))
    }

    /// Writes in the bottom border of the frame around `area`.
    pub fn caption<'a>(&mut self, area: Rect, caption: impl Into<Line<'a>>) {
        self.label_border(cut_bottom(area, 1).1, caption.into());
    }

    fn label_border(&mut self, border: Rect, label: Line) {
        if label.width() > 0 {
            let room = columns(
                border,
                1,
                (label.width() + 2).min(width(border).saturating_sub(2)),
            );
            self.clear(room);
            self.line(room.inner(Margin::new(1, 0)), 0, label);
        }
    }

    pub fn on_click(&mut self, area: Rect, action: Action) {
        self.targets.0.push((area, Some(action)));
    }

    pub fn on_point(&mut self, area: Rect) {
        self.targets.0.push((area, None));
    }
}
