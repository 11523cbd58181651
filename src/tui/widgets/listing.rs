//! A table that scrolls a page at a time. Its headings sit in the frame's top border, and only
//! the rows on screen are ever made.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;

use crate::tui::canvas::{Canvas, columns, cut_left, height, rows, width};
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::words::message;

const MIN_GAP: usize = 2;
const MAX_GAP: usize = 5;
/// The first column gives way down to this before others are dropped.
const NARROWEST_NAME: usize = 18;

pub struct Listing<'a> {
    /// The first is the pane's own title, which the frame has drawn already.
    pub headings: &'a [&'a str],
    /// The columns that are set to the right.
    pub numeric: Range<usize>,
    pub count: usize,
    pub selected: usize,
    pub shows_selection: bool,
    pub click: fn(usize) -> Action,
}

/// The items on the page of `size` that holds `selected`. The last page is filled from the one before.
pub fn page(selected: usize, size: usize, count: usize) -> Range<usize> {
    let first = (selected / size.max(1) * size).min(count.saturating_sub(size));
    first..(first + size).min(count)
}

impl Listing<'_> {
    /// `area` starts on the first row inside a frame. A row with too few cells spreads its last.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        cells_of: impl Fn(usize) -> Vec<Line<'static>>,
    ) {
        self.draw_named(canvas, area, cells_of, |_, _| None);
    }

    /// Like [`Self::draw`], but `short_name` may remake an item's first cell for the room that it has.
    pub fn draw_named(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        cells_of: impl Fn(usize) -> Vec<Line<'static>>,
        short_name: impl Fn(usize, usize) -> Option<Line<'static>>,
    ) {
        if area.is_empty() {
            return;
        }
        let shown = page(self.selected, height(area), self.count);
        let table: Vec<Vec<Line>> = shown.clone().map(cells_of).collect();
        let (marker, body) = cut_left(area, 2);
        let places = self.places(body, &table);
        for (i, place) in places
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(i, _)| !self.headings[*i].is_empty())
        {
            let (border, heading) = (
                Rect {
                    x: place.x - 1,
                    y: area.y - 1,
                    width: place.width + 2,
                    height: 1,
                },
                theme::muted(format!(" {} ", self.headings[i])),
            );
            if self.numeric.contains(&i) {
                canvas.line_at_right(border, 0, heading)
            } else {
                canvas.line(border, 0, heading)
            };
        }
        for (row, (item, mut cells)) in shown.zip(table).enumerate() {
            if let Some(name) = short_name(item, width(places[0])) {
                cells[0] = name;
            }
            canvas.on_click(rows(area, row, 1), (self.click)(item));
            let is_selected = item == self.selected && self.shows_selection;
            if is_selected {
                canvas.glyph(marker, [0, row], '▸', theme::ACCENT);
            }
            let spreads = (cells.len() < self.headings.len()).then(|| cells.len() - 1);
            for (i, (cell, &place)) in cells.into_iter().zip(&places).enumerate() {
                let cell = if is_selected {
                    cell.patch_style(Modifier::BOLD)
                } else {
                    cell
                };
                match self.numeric.contains(&i) {
                    _ if spreads == Some(i) => canvas.line(
                        Rect {
                            width: body.right() - place.x,
                            ..place
                        },
                        row,
                        cell,
                    ),
                    true => canvas.line_at_right(place, row, cell),
                    false => canvas.line(place, row, cell),
                };
            }
        }
    }

    /// Such as "1 to 7 of 11", if some rows are out of sight.
    pub fn extent(&self, area: Rect) -> String {
        match page(self.selected, height(area), self.count) {
            shown if shown.len() == self.count => String::new(),
            shown => message!(
                "gallery-page",
                first = shown.start + 1,
                last = shown.end,
                units = self.count
            )
            .to_string(),
        }
    }

    /// Columns that do not fit are left out from the right; a last column of text is cut instead.
    fn places(&self, body: Rect, table: &[Vec<Line>]) -> Vec<Rect> {
        let widest = |i: usize| {
            let cells = table
                .iter()
                .filter(|cells| cells.len() == self.headings.len() || i + 1 < cells.len());
            cells
                .map(|cells| cells[i].width())
                .fold(Line::raw(self.headings[i]).width(), usize::max)
        };
        let mut widths: Vec<usize> = (0..self.headings.len()).map(widest).collect();
        let gaps = (widths.len() - 1).max(1);
        let wanted = widths.iter().sum::<usize>() + MIN_GAP * gaps;
        widths[0] = widths[0]
            .saturating_sub(wanted.saturating_sub(width(body)))
            .max(widths[0].min(NARROWEST_NAME.max(width(body) / 3)));
        let gap = (MIN_GAP + width(body).saturating_sub(wanted) / gaps).min(MAX_GAP);
        let mut start = 0;
        let place = |(i, &own): (usize, &usize)| {
            let place = columns(body, start, own);
            start += own + gap;
            (width(place) == own
                || (!self.numeric.contains(&i)
                    && width(place) >= Line::raw(self.headings[i]).width().max(1))
                || i == 0)
                .then_some(place)
        };
        widths.iter().enumerate().map_while(place).collect()
    }
}
