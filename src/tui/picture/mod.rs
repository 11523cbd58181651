//! A part of the screen as a picture file. Blocks, dots and borders become shapes, so that they look
//! the same whatever fonts the reader has.

mod png;
mod svg;

use std::path::Path;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::theme::Rgb;
use crate::error::{Result, fail};
use crate::system::files;

/// The pixels of one character, across and down.
const CELL: [f32; 2] = [12.0, 24.0];
const BACKGROUND: Rgb = Rgb(24, 25, 33);
const TEXT: Rgb = Rgb(224, 226, 232);

enum Shape {
    /// Left, top, width and height.
    Block([f32; 4]),
    /// The centre and the radius.
    Dot([f32; 3]),
    /// A character at its top left corner, and whether it is bold.
    Glyph([f32; 2], String, bool),
}

pub struct Picture {
    size: [f32; 2],
    shapes: Vec<(Shape, Rgb)>,
}

/// The parts of its cell that a character fills, in eighths.
fn blocks(symbol: char) -> Vec<[f32; 4]> {
    let [left, right, up, down] = [
        [0.0, 3.8, 4.4, 0.4],
        [3.6, 3.8, 4.4, 0.4],
        [3.6, 0.0, 0.8, 4.2],
        [3.6, 3.8, 0.8, 4.2],
    ];
    let after = |first: char| (symbol as u32 - first as u32) as f32;
    match symbol {
        '▀' => vec![[0.0, 0.0, 8.0, 4.0]],
        '▁'..='█' => vec![[0.0, 7.0 - after('▁'), 8.0, 1.0 + after('▁')]],
        '▉'..='▏' => vec![[0.0, 0.0, 7.0 - after('▉'), 8.0]],
        '─' | '━' => vec![left, right],
        '│' | '┃' => vec![up, down],
        '╭' => vec![right, down],
        '╮' => vec![left, down],
        '╰' => vec![right, up],
        '╯' => vec![left, up],
        '┤' => vec![left, up, down],
        '┬' => vec![left, right, down],
        '┴' => vec![left, right, up],
        _ => Vec::new(),
    }
}

/// The round marks of a character: the centre in eighths of its cell, and the radius in pixels.
fn dots(symbol: char) -> Vec<[f32; 3]> {
    /// The column and row of each bit of a braille pattern.
    const BRAILLE: [[u8; 2]; 8] = [
        [0, 0],
        [0, 1],
        [0, 2],
        [1, 0],
        [1, 1],
        [1, 2],
        [0, 3],
        [1, 3],
    ];
    match symbol {
        '⠀'..='⣿' => (0..8)
            .filter(|bit| (symbol as u32) >> bit & 1 == 1)
            .map(|bit| BRAILLE[bit].map(f32::from))
            .map(|[x, y]| [2.0 + 4.0 * x, 1.0 + 2.0 * y, 2.2])
            .collect(),
        '•' => vec![[4.0, 4.0, 2.8]],
        '●' | '◆' => vec![[4.0, 4.0, 5.0]],
        _ => Vec::new(),
    }
}

impl Picture {
    pub fn of(buffer: &Buffer, area: Rect) -> Self {
        let mut picture = Self {
            size: [
                f32::from(area.width) * CELL[0],
                f32::from(area.height) * CELL[1],
            ],
            shapes: Vec::new(),
        };
        for place in area.positions() {
            let corner = [place.x - area.x, place.y - area.y].map(f32::from);
            picture.add(&buffer[place], [corner[0] * CELL[0], corner[1] * CELL[1]]);
        }
        picture
    }

    fn add(&mut self, cell: &Cell, [left, top]: [f32; 2]) {
        let mut colours = [(cell.fg, TEXT), (cell.bg, BACKGROUND)].map(|own| match own {
            (Color::Rgb(red, green, blue), _) => Rgb(red, green, blue),
            (_, usual) => usual,
        });
        if cell.modifier.contains(Modifier::REVERSED) {
            colours.reverse();
        }
        let ([ink, paper], [across, down]) = (colours, CELL.map(|side| side / 8.0));
        if paper != BACKGROUND {
            self.shapes
                .push((Shape::Block([left, top, CELL[0], CELL[1]]), paper));
        }
        let symbol = cell.symbol().chars().next().unwrap_or(' ');
        let blocks = (blocks(symbol).into_iter()).map(|[x, y, wide, tall]| {
            Shape::Block([
                left + x * across,
                top + y * down,
                wide * across,
                tall * down,
            ])
        });
        let dots = (dots(symbol).into_iter())
            .map(|[x, y, radius]| Shape::Dot([left + x * across, top + y * down, radius]));
        let mut shapes = Vec::from_iter(blocks.chain(dots));
        if shapes.is_empty() && !matches!(symbol, ' ' | '⠀') {
            let is_bold = cell.modifier.contains(Modifier::BOLD);
            shapes.push(Shape::Glyph(
                [left, top],
                cell.symbol().to_string(),
                is_bold,
            ));
        }
        self.shapes
            .extend(shapes.into_iter().map(|shape| (shape, ink)));
    }

    pub fn check_name(path: &Path) -> Result<()> {
        if !files::has_extension(path, &["svg", "png"]) {
            fail!("picture-ending");
        }
        Ok(())
    }

    /// The file's ending chooses the format. A file that exists is left alone.
    pub fn save(&self, path: &Path) -> Result<()> {
        if path.exists() {
            fail!("name-taken", path);
        }
        match files::has_extension(path, &["png"]) {
            true => files::create(path, &png::encode(self)),
            false => files::create(path, svg::encode(self).as_bytes()),
        }
    }
}
