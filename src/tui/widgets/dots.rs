//! A drawing surface of braille dots.

use ratatui::layout::Rect;

use crate::tui::canvas::{Canvas, height, width};
use crate::tui::theme::Rgb;

/// Two by four dots in each cell. A cell has one colour, so lines that share cells take turns.
pub struct Dots {
    pub area: Rect,
    ranges: [[f64; 2]; 2],
    cells: Vec<Vec<(Pen, u8)>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pen {
    pub colour: Rgb,
    pub is_dotted: bool,
    /// It shows only in cells that no other line needs.
    pub is_behind: bool,
}

impl Dots {
    pub fn new(area: Rect, ranges: [[f64; 2]; 2]) -> Self {
        Self {
            area,
            ranges,
            cells: vec![Vec::new(); width(area) * height(area)],
        }
    }

    fn size(&self) -> [usize; 2] {
        [2 * width(self.area), 4 * height(self.area)]
    }

    /// In dots from the top left. Far-off points are pulled in, to bound the work of a line.
    pub fn place(&self, x: f64, y: f64) -> [f64; 2] {
        let share = |value: f64, [low, high]: [f64; 2]| {
            if high > low {
                ((value - low) / (high - low)).clamp(-8.0, 9.0)
            } else {
                0.5
            }
        };
        let [across, down] = self.size().map(|dots| (dots - 1) as f64);
        [
            share(x, self.ranges[0]) * across,
            (1.0 - share(y, self.ranges[1])) * down,
        ]
    }

    pub fn join(&mut self, from: [f64; 2], to: [f64; 2], pen: Pen) {
        const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        let steps = (to[0] - from[0])
            .abs()
            .max((to[1] - from[1]).abs())
            .ceil()
            .max(1.0);
        let is_steep = (to[1] - from[1]).abs() > (to[0] - from[0]).abs();
        for step in 0..=steps as usize {
            let at = [0, 1].map(|i| (from[i] + (to[i] - from[i]) * step as f64 / steps).round());
            let is_inside = (0..2).all(|i| (0.0..self.size()[i] as f64).contains(&at[i]));
            let [x, y] = at.map(|dot| dot as usize);
            let is_gap = pen.is_dotted && (if is_steep { y } else { x }) % 3 > 0;
            if is_inside && !is_gap {
                let cell = &mut self.cells[y / 4 * width(self.area) + x / 2];
                match cell.iter_mut().find(|(own, _)| *own == pen) {
                    Some((_, bits)) => *bits |= BITS[y % 4][x % 2],
                    None => cell.push((pen, BITS[y % 4][x % 2])),
                }
            }
        }
    }

    pub fn show(&self, canvas: &mut Canvas) {
        for (i, cell) in self.cells.iter().enumerate() {
            let [column, row] = [i % width(self.area), i / width(self.area)];
            let in_front = cell.iter().filter(|(pen, _)| !pen.is_behind);
            let turn = (column / 2 + row) % in_front.clone().count().max(1);
            if let Some(&(shown, _)) = in_front.rev().nth(turn).or(cell.last()) {
                // A line keeps its own whiskers.
                let is_own = |pen: &Pen| {
                    *pen == shown || (!pen.is_dotted && pen.colour == shown.colour.faded())
                };
                let bits = cell
                    .iter()
                    .filter(|(pen, _)| is_own(pen))
                    .fold(0, |all, (_, bits)| all | bits);
                let glyph = char::from_u32(0x2800 + u32::from(bits)).unwrap_or(' ');
                canvas.glyph(self.area, [column, row], glyph, shown.colour);
            }
        }
    }
}
