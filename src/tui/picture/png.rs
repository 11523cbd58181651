//! A picture as PNG, in a font that is part of the program.

use image::{ImageFormat, RgbImage};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::{BACKGROUND, Picture, Shape};
use crate::tui::look::stand_in;
use crate::tui::theme::Rgb;

/// Lays `colour` over the pixels of a rectangle, by the share that `cover` gives for each centre.
fn paint(
    image: &mut RgbImage,
    [left, top, width, height]: [f32; 4],
    colour: Rgb,
    cover: impl Fn(f32, f32) -> f32,
) {
    let span = |from: f32, size: f32| from.round() as u32..(from + size).round() as u32;
    for (x, y) in span(top, height).flat_map(|y| span(left, width).map(move |x| (x, y))) {
        if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
            let [red, green, blue] = pixel.0;
            let Rgb(red, green, blue) =
                Rgb(red, green, blue).toward(colour, cover(x as f32 + 0.5, y as f32 + 0.5));
            pixel.0 = [red, green, blue];
        }
    }
}

pub fn encode(picture: &Picture) -> Vec<u8> {
    let ([width, height], Rgb(red, green, blue)) = (picture.size, BACKGROUND);
    let mut image = RgbImage::from_pixel(width as u32, height as u32, [red, green, blue].into());
    for (shape, colour) in &picture.shapes {
        match *shape {
            Shape::Block(area) => paint(&mut image, area, *colour, |_, _| 1.0),
            Shape::Dot([across, down, radius]) => {
                let area = [
                    across - radius - 1.0,
                    down - radius - 1.0,
                    2.0 * radius + 2.0,
                    2.0 * radius + 2.0,
                ];
                paint(&mut image, area, *colour, |x, y| {
                    radius + 0.5 - (x - across).hypot(y - down)
                })
            }
            Shape::Glyph([left, top], ref text, is_bold) => {
                let weight = if is_bold {
                    FontWeight::Bold
                } else {
                    FontWeight::Regular
                };
                let raster = |symbol| get_raster(symbol, weight, RasterHeight::Size24);
                let symbol = text.chars().next().unwrap_or(' ');
                if let Some(glyph) = raster(symbol).or_else(|| raster(stand_in(symbol))) {
                    let area = [left, top, glyph.width() as f32, glyph.height() as f32];
                    paint(&mut image, area, *colour, |x, y| {
                        f32::from(
                            glyph
                                .pixel((x - left) as usize, (y - top) as usize)
                                .unwrap_or(0),
                        ) / 255.0
                    })
                }
            }
        }
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, ImageFormat::Png)
        .expect("memory takes every write");
    bytes.into_inner()
}
