//! Heat maps and images, at two pixels to a cell.

use ratatui::layout::Rect;

use crate::data::ImageShape;
use crate::tui::canvas::{Canvas, columns, height, rows, width};
use crate::tui::theme::{self, Rgb};

/// Larger images are thinned to this many pixels a side.
const LONGEST_SIDE: usize = 96;

#[derive(Clone, Copy)]
pub enum Pixel {
    /// From -1 to 1.
    Signed(f32),
    /// Red, green and blue from 0 to 1.
    Light([f32; 3]),
}

impl Pixel {
    fn colour(self) -> Rgb {
        match self {
            Self::Signed(value) => theme::signed(value),
            Self::Light(parts) => {
                let [red, green, blue] = parts.map(|part| (part * 255.0) as u8);
                Rgb(red, green, blue)
            }
        }
    }

    pub fn glyph(self) -> char {
        let pick = |glyphs: &[char], share: f32| {
            glyphs[((share * glyphs.len() as f32) as usize).min(glyphs.len() - 1)]
        };
        match self {
            Self::Signed(value) => pick(
                &['=', '=', '-', '-', ' ', '+', '+', '#', '#'],
                value.midpoint(1.0),
            ),
            Self::Light(parts) => pick(&[' ', '░', '▒', '▓', '█'], parts.iter().sum::<f32>() / 3.0),
        }
    }
}

pub struct Picture {
    size: [usize; 2],
    pixels: Vec<Pixel>,
}

impl Picture {
    pub fn new(size: [usize; 2], pixel: impl Fn(usize, usize) -> Pixel) -> Self {
        Self {
            size,
            pixels: (0..size[0] * size[1])
                .map(|i| pixel(i % size[0], i / size[0]))
                .collect(),
        }
    }

    /// `pixel` is given the position of a pixel's first channel among the image's values.
    fn sampled(shape: ImageShape, pixel: impl Fn(usize) -> Pixel) -> Self {
        let stride = shape.width.max(shape.height).div_ceil(LONGEST_SIDE);
        Self::new(
            [shape.width, shape.height].map(|side| side.div_ceil(stride)),
            |x, y| pixel((y * shape.width + x) * stride * shape.channels),
        )
    }

    /// An image, stretched from its darkest value to its brightest.
    pub fn of_image(shape: ImageShape, value: impl Fn(usize) -> f32) -> Self {
        let (low, high) = (0..shape.values())
            .map(&value)
            .fold((f32::MAX, f32::MIN), |(low, high), value| {
                (low.min(value), high.max(value))
            });
        Self::sampled(shape, |first| {
            Pixel::Light(
                [0, 1, 2]
                    .map(|channel| (value(first + channel % shape.channels) - low) / (high - low)),
            )
        })
    }

    /// One weight per value of an image, with the channels averaged, scaled by the largest.
    pub fn of_weights(shape: ImageShape, weight: impl Fn(usize) -> f32) -> Self {
        let largest = (0..shape.values())
            .map(|i| weight(i).abs())
            .fold(f32::MIN_POSITIVE, f32::max);
        Self::sampled(shape, |first| {
            Pixel::Signed(
                (first..first + shape.channels).map(&weight).sum::<f32>()
                    / shape.channels as f32
                    / largest,
            )
        })
    }

    /// The rows that it takes with none of its pixels lost.
    pub fn natural_height(&self) -> usize {
        self.size[1].div_ceil(2)
    }

    /// The columns that it takes at a height of `rows`, with square pixels.
    pub fn width_at(&self, rows: usize) -> usize {
        (2 * rows * self.size[0]).div_ceil(self.size[1].max(1))
    }

    /// Draws as large as fits, with square pixels.
    pub fn fit(&self, canvas: &mut Canvas, area: Rect) {
        let tall = (1..=height(area))
            .rfind(|&tall| self.width_at(tall) <= width(area))
            .unwrap_or(1);
        self.stretch(canvas, columns(rows(area, 0, tall), 0, self.width_at(tall)));
    }

    pub fn stretch(&self, canvas: &mut Canvas, area: Rect) {
        let at = |x: usize, y: usize| {
            self.pixels.get(
                y * self.size[1] / (2 * height(area)) * self.size[0]
                    + x * self.size[0] / width(area),
            )
        };
        let has_colour = canvas.look.has_colour();
        for (row, column) in
            (0..height(area)).flat_map(|row| (0..width(area)).map(move |column| (row, column)))
        {
            match (
                at(column, 2 * row),
                at(column, 2 * row + 1),
                canvas.cell(area, column, row),
            ) {
                (Some(upper), Some(lower), Some(cell)) if has_colour => {
                    _ = cell
                        .set_char('▀')
                        .set_fg(upper.colour().into())
                        .set_bg(lower.colour().into())
                }
                (Some(upper), _, Some(cell)) => _ = cell.set_char(upper.glyph()),
                _ => {}
            }
        }
    }
}
