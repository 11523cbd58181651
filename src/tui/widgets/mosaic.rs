//! Many small pictures of one size, in a grid that is as large as fits, a page at a time.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::listing::page;
use super::picture::Picture;
use crate::probe::tile::Tile;
use crate::tui::canvas::{Canvas, columns, height, rows, width};
use crate::tui::theme;

const MAX_ZOOM: usize = 4;
/// Pictures are shrunk no further than this many pixels a side to fit more of them.
const SMALLEST_SIDE: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mosaic {
    area: Rect,
    /// The columns and rows of one picture. A column parts it from the next, and holds the cursor.
    size: [usize; 2],
    pub across: usize,
    down: usize,
    count: usize,
}

impl Mosaic {
    /// For `count` pictures of `pixels` (across, down). It shows them all if it can do so without
    /// losing detail, and else shrinks them until a page holds at least `least`.
    pub fn new(area: Rect, pixels: [usize; 2], count: usize, least: usize) -> Self {
        let at = |zoom: usize, shrink: usize| {
            let [wide, tall] = pixels.map(|side| (side * zoom).div_ceil(shrink));
            // An odd height leaves half a row free, which parts the rows well enough.
            let size = [wide, tall / 2 + 1];
            let fitting = [
                width(area) / (size[0] + 1),
                (height(area) + usize::from(tall % 2 == 0)) / size[1],
            ];
            (
                Self {
                    area,
                    size: [wide, tall],
                    across: fitting[0].max(1),
                    down: fitting[1].max(1),
                    count,
                },
                fitting[0] * fitting[1],
            )
        };
        let longest = pixels[0].max(pixels[1]).max(1);
        let whole = (longest..=MAX_ZOOM * longest)
            .rev()
            .map(|side| at(side, longest))
            .find(|&(_, room)| room >= count);
        let is_enough = |shrink: usize, room: usize| {
            room >= least.min(count) || (room > 0 && longest / (shrink + 1) < SMALLEST_SIDE)
        };
        let paged = || {
            (1..=longest)
                .map(|shrink| (shrink, at(1, shrink)))
                .find(|&(shrink, (_, room))| is_enough(shrink, room))
        };
        whole
            .or_else(|| Some(paged()?.1))
            .unwrap_or(at(1, longest))
            .0
    }

    /// The pictures on the page that holds `selected`, in whole rows.
    pub fn shown(&self, selected: usize) -> Range<usize> {
        let lines = page(
            selected / self.across,
            self.down,
            self.count.div_ceil(self.across),
        );
        lines.start * self.across..self.count.min(lines.end * self.across)
    }

    /// The place of the picture at this position of the page, with the cursor's column at its left.
    pub fn place(&self, position: usize) -> Rect {
        let (wide, tall) = (self.size[0] + 1, self.size[1] / 2 + 1);
        let line = rows(
            self.area,
            position / self.across * tall,
            self.size[1].div_ceil(2),
        );
        columns(line, position % self.across * wide, wide)
    }

    pub fn draw(&self, canvas: &mut Canvas, position: usize, tile: &Tile, has_cursor: bool) {
        let place = self.place(position);
        let picture = Picture::of_tile(&tile.shrunk(self.size[0].max(self.size[1])));
        picture.paint(canvas, columns(place, 1, usize::MAX), self.size[1]);
        for row in (0..height(place)).filter(|_| has_cursor) {
            if let Some(cell) = canvas.cell(place, 0, row) {
                cell.set_char('▸')
                    .set_style(theme::ACCENT.style().add_modifier(Modifier::BOLD));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_cover_every_picture_and_stay_inside() {
        for (area, side, count) in [
            ((50, 9), 5, 128),
            ((104, 30), 5, 64),
            ((76, 16), 28, 100),
            ((30, 5), 8, 7),
        ] {
            let area = Rect::new(2, 3, area.0, area.1);
            let mosaic = Mosaic::new(area, [side; 2], count, 8);
            for unit in 0..count {
                let shown = mosaic.shown(unit);
                let place = mosaic.place(unit - shown.start);
                assert!(shown.contains(&unit) && area.union(place) == area);
                assert_eq!(
                    [width(place) - 1, height(place)],
                    [mosaic.size[0], mosaic.size[1].div_ceil(2)]
                );
            }
        }
    }
}
