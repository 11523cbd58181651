//! One image file, resized.

use std::path::Path;

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::error::{Error, Result};
use crate::limits;
use crate::words::message;

/// JPEG leaves grey pixels with channels that differ by up to this many of the file's levels.
const COLOUR_NOISE: f32 = 2.5;

/// Floats from 0 to 1 can overshoot a little, but not as far as this.
const BRIGHTEST_FRACTION: f32 = 8.0;

pub struct Picture {
    pixels: Pixels,
    /// If the file holds floats, the largest in size.
    largest_float: Option<f32>,
}

/// White is 255, whatever the file's depth. A file of floats can go past black and white.
enum Pixels {
    Grey(Vec<f32>),
    Colour { pixels: Vec<[f32; 3]>, noise: f32 },
}

impl Picture {
    pub fn open(path: &Path, height: usize, width: usize) -> Result<Self> {
        let mut picture = decode(path)?;
        let noise = match picture.color().bytes_per_pixel() / picture.color().channel_count() {
            1 => COLOUR_NOISE,
            _ => COLOUR_NOISE * f32::from(u8::MAX) / f32::from(u16::MAX),
        };
        let range = squeeze_floats(&mut picture);
        let (low, high) = range.unwrap_or((0.0, 1.0));
        let resized = on_white(picture)
            .resize_exact(width as u32, height as u32, FilterType::Triangle)
            .into_rgb32f();
        let level = |value: f32| {
            let level = (low + value * (high - low)) * 255.0;
            if level.is_finite() { level } else { 0.0 }
        };
        Ok(Self {
            largest_float: range.map(|(low, high)| high.max(-low)),
            ..Self::of_levels(resized.pixels().map(|pixel| pixel.0.map(level)), noise)
        })
    }

    /// Channels that differ by no more than `noise` are no colour.
    pub fn of_levels(pixels: impl Iterator<Item = [f32; 3]> + Clone, noise: f32) -> Self {
        let is_grey = pixels.clone().all(|[r, g, b]| r == g && g == b);
        Self {
            pixels: match is_grey {
                true => Pixels::Grey(pixels.map(|[grey, ..]| grey).collect()),
                false => Pixels::Colour {
                    pixels: pixels.collect(),
                    noise,
                },
            },
            largest_float: None,
        }
    }

    /// A float's 1 is white, unless some picture goes far past it. Then all floats are levels as
    /// they stand, so that a dark picture keeps the scale of the others.
    pub fn settle_floats(pictures: &mut [Self]) {
        if !(pictures.iter()).any(|own| own.largest_float > Some(BRIGHTEST_FRACTION)) {
            return;
        }
        for picture in pictures
            .iter_mut()
            .filter(|own| own.largest_float.is_some())
        {
            let levels = match &mut picture.pixels {
                Pixels::Grey(pixels) => &mut pixels[..],
                Pixels::Colour { pixels, .. } => pixels.as_flattened_mut(),
            };
            levels.iter_mut().for_each(|level| *level /= 255.0);
        }
    }

    pub fn has_colour(&self) -> bool {
        let tint = |[r, g, b]: &[f32; 3]| (r - g).abs().max((g - b).abs());
        matches!(&self.pixels, Pixels::Colour { pixels, noise } if pixels.iter().any(|p| tint(p) > *noise))
    }

    pub fn append_to(self, cells: &mut Vec<f32>, channels: usize) {
        match (self.pixels, channels) {
            (Pixels::Grey(pixels), 1) => cells.extend(pixels),
            (Pixels::Grey(pixels), _) => cells.extend(pixels.iter().flat_map(|&grey| [grey; 3])),
            (Pixels::Colour { pixels, .. }, 1) => {
                cells.extend(
                    pixels
                        .iter()
                        .map(|[r, g, b]| 0.299 * r + 0.587 * g + 0.114 * b),
                );
            }
            (Pixels::Colour { pixels, .. }, _) => cells.extend(pixels.as_flattened()),
        }
    }
}

/// Resizing clips floats to between 0 and 1, so this brings them there. Returns the values that 0
/// and 1 then stand for. A pixel with no value is black, or it would spread over its neighbours.
fn squeeze_floats(picture: &mut DynamicImage) -> Option<(f32, f32)> {
    let (values, channels): (&mut [f32], _) = match picture {
        DynamicImage::ImageRgb32F(values) => (values, 3),
        DynamicImage::ImageRgba32F(values) => (values, 4),
        _ => return None,
    };
    let colours = values.chunks_exact(channels).flat_map(|pixel| &pixel[..3]);
    let (low, high) = (colours.filter(|value| value.is_finite()))
        .fold((0f32, 1f32), |(low, high), &v| (low.min(v), high.max(v)));
    for value in (values.chunks_exact_mut(channels)).flat_map(|pixel| &mut pixel[..3]) {
        *value = (if value.is_finite() { *value } else { 0.0 } - low) / (high - low);
    }
    Some((low, high))
}

/// A drawing on a transparent ground is often black throughout, with its shape in the alpha alone.
fn on_white(picture: DynamicImage) -> DynamicImage {
    if !picture.color().has_alpha() {
        return picture;
    }
    let mut picture = picture.into_rgba16();
    for image::Rgba([colour @ .., alpha]) in picture.pixels_mut() {
        for value in colour {
            let ink = u32::from(u16::MAX - *value) * u32::from(*alpha) / u32::from(u16::MAX);
            *value = u16::MAX - ink as u16;
        }
    }
    picture.into()
}

fn decode(path: &Path) -> Result<DynamicImage> {
    decode_within_limits(path).map_err(|error| error.within(message!("cannot-read-image", path)))
}

fn decode_within_limits(path: &Path) -> Result<DynamicImage> {
    let mut reader = ImageReader::open(path)
        .and_then(ImageReader::with_guessed_format)
        .map_err(Error::from_cause)?;
    if reader.format() == Some(ImageFormat::Tiff)
        && let Some(picture) = super::tiffs::decode(path)?
    {
        return Ok(picture);
    }
    let mut room = image::Limits::default();
    room.max_alloc = Some(limits::FILE_BYTES.most as u64);
    reader.limits(room);
    let mut decoder = reader.into_decoder().map_err(|cause| {
        let is_unsupported = matches!(cause, image::ImageError::Unsupported(_));
        Error::from_cause(cause).with_remedy(is_unsupported.then(|| message!("image-kind-unread")))
    })?;
    let (width, height) = decoder.dimensions();
    limits::IMAGE_PIXELS.check(width as usize * height as usize)?;
    // Decoded, turned upright, and laid on white at 16 bits a channel.
    let on_white =
        8 * usize::from(decoder.color_type().has_alpha()) * width as usize * height as usize;
    crate::memory::check(2 * decoder.total_bytes() as usize + on_white)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(Error::from_cause)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels(name: &str) -> Vec<f32> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/reading/tiffs");
        let (mut pictures, mut cells) = (
            [Picture::open(&folder.join(name), 4, 4).unwrap()],
            Vec::new(),
        );
        Picture::settle_floats(&mut pictures);
        pictures
            .into_iter()
            .for_each(|picture| picture.append_to(&mut cells, 3));
        cells
    }

    /// Pillow wrote the YCbCr file, and tifffile the others.
    #[test]
    fn ycbcr_and_float_tiffs_equal_their_pngs() {
        for (tiff, png, tolerance) in [
            ("ycbcr.tif", "colour.png", 3.1),
            ("float-colour.tif", "colour.png", 0.01),
            ("float-fractions.tif", "grey.png", 0.01),
            ("float-levels.tif", "grey.png", 0.01),
        ] {
            for (found, wanted) in levels(tiff).into_iter().zip(levels(png)) {
                assert!(
                    (found - wanted).abs() < tolerance,
                    "{tiff}: {found}, not {wanted}"
                );
            }
        }
    }
}
