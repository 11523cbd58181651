//! The TIFF files that the image decoder would read in part, or not at all.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, Rgb32FImage, RgbImage};
use tiff::ColorType;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, SampleFormat, Tag};

use super::archive::damaged;
use super::contained::contained;
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::words::message;

/// Past this many thumbnails, no full page is looked for.
const MAX_THUMBNAILS: usize = 64;
const LUMA_COEFFICIENTS: u16 = 529;
const REFERENCE_BLACK_WHITE: u16 = 532;

type Tiff = Decoder<BufReader<File>>;

fn open(path: &Path) -> Option<Tiff> {
    Decoder::new(BufReader::new(File::open(path).ok()?)).ok()
}

/// The picture, if it is YCbCr or its samples are not plain unsigned ones. Any other file, and one
/// that cannot be opened here, is left to the image decoder.
pub fn decode(path: &Path) -> Result<Option<DynamicImage>> {
    open(path).map_or(Ok(()), check)?;
    let Some(mut tiff) = open(path) else {
        return Ok(None);
    };
    let formats = tiff.find_tag_unsigned_vec::<u16>(Tag::SampleFormat);
    let is_unsigned = (formats.ok().flatten().unwrap_or_default().iter())
        .all(|&format| format == SampleFormat::Uint.to_u16());
    let (channels, is_ycbcr) = match tiff.colortype() {
        Ok(ColorType::YCbCr(8)) if is_unsigned => (3, true),
        Ok(ColorType::Gray(bits @ (8 | 16 | 32 | 64))) if !is_unsigned || bits > 16 => (1, false),
        Ok(ColorType::RGB(bits @ (8 | 16 | 32 | 64))) if !is_unsigned || bits > 16 => (3, false),
        _ => return Ok(None),
    };
    let (width, height) = tiff.dimensions().map_err(damaged)?;
    let turn = tiff.get_tag_unsigned::<u8>(Tag::Orientation).ok();
    let to_rgb = is_ycbcr.then(|| ycbcr_to_rgb(&mut tiff));
    let pixels = contained(|| pixels(tiff, width as usize * height as usize, channels))?;
    let picture = match to_rgb {
        Some(to_rgb) => {
            let samples = pixels.into_iter().flat_map(to_rgb).collect();
            RgbImage::from_vec(width, height, samples).map(DynamicImage::from)
        }
        None => Rgb32FImage::from_vec(width, height, pixels.into_flattened()).map(Into::into),
    };
    let mut picture = picture.expect("there is a colour for each pixel");
    let turn = turn.and_then(Orientation::from_exif);
    picture.apply_orientation(turn.unwrap_or(Orientation::NoTransforms));
    Ok(Some(picture))
}

fn check(mut tiff: Tiff) -> Result<()> {
    let colours = tiff.get_tag_unsigned::<u16>(Tag::PhotometricInterpretation);
    if colours.ok() == Some(PhotometricInterpretation::RGBPalette.to_u16()) {
        fail!("tiff-palette");
    }
    let (width, height) = tiff.dimensions().unwrap_or_default();
    for _ in 0..MAX_THUMBNAILS {
        if !tiff.more_images() || tiff.next_image().is_err() {
            break;
        }
        if (tiff.dimensions()).is_ok_and(|(across, down)| across >= width || down >= height) {
            fail!("tiff-pages");
        }
    }
    Ok(())
}

/// Three samples for each pixel, which are equal if the file has one channel.
fn pixels(tiff: Tiff, count: usize, channels: usize) -> Result<Vec<[f32; 3]>> {
    limits::IMAGE_PIXELS.check(count)?;
    let mut room = Limits::default();
    room.decoding_buffer_size = limits::FILE_BYTES.most;
    room.intermediate_buffer_size = limits::FILE_BYTES.most;
    let mut tiff = tiff.with_limits(room);
    let unread = |cause| Error::from_cause(cause).with_remedy(message!("image-kind-unread"));
    // As stored, as floats, and as pixels before and after they are turned.
    let stored = tiff.image_buffer_layout().map_err(unread)?.complete_len;
    crate::memory::check(stored.saturating_add((4 * channels + 24) * count))?;
    let mut stored = DecodingResult::U8(Vec::new());
    let layout = tiff.read_image_to_buffer(&mut stored).map_err(unread)?;
    macro_rules! floats {
        ($($kind:ident),+) => {
            match stored {
                DecodingResult::F32(samples) => samples,
                DecodingResult::F16(samples) => samples.into_iter().map(f32::from).collect(),
                $(DecodingResult::$kind(samples) => samples.iter().map(|&s| s as f32).collect(),)+
            }
        };
    }
    let samples: Vec<f32> = floats!(U8, U16, U32, U64, I8, I16, I32, I64, F64);
    if samples.len() < count * channels {
        return Err(damaged(format!("{} < {}", samples.len(), count * channels)));
    }
    let at = |pixel: usize, channel: usize| match layout.planes {
        1 => pixel * channels + channel,
        _ => channel * count + pixel,
    };
    let pixel = |pixel| [0, 1, 2].map(|channel| samples[at(pixel, channel % channels)]);
    Ok((0..count).map(pixel).collect())
}

/// As section 21 of the TIFF 6.0 specification has it.
fn ycbcr_to_rgb(tiff: &mut Tiff) -> impl Fn([f32; 3]) -> [u8; 3] + use<> {
    let [red, green, blue] = fractions(tiff, LUMA_COEFFICIENTS).unwrap_or([0.299, 0.587, 0.114]);
    let [black, white, no_cb, full_cb, no_cr, full_cr] =
        fractions(tiff, REFERENCE_BLACK_WHITE).unwrap_or([0.0, 255.0, 128.0, 255.0, 128.0, 255.0]);
    move |[y, cb, cr]| {
        let y = (y - black) * 255.0 / (white - black);
        let b = y + (cb - no_cb) * 127.0 / (full_cb - no_cb) * (2.0 - 2.0 * blue);
        let r = y + (cr - no_cr) * 127.0 / (full_cr - no_cr) * (2.0 - 2.0 * red);
        [r, (y - blue * b - red * r) / green, b].map(|level| level.round() as u8)
    }
}

fn fractions<const N: usize>(tiff: &mut Tiff, tag: u16) -> Option<[f32; N]> {
    let Value::List(values) = tiff.get_tag(Tag::from_u16_exhaustive(tag)).ok()? else {
        return None;
    };
    let fraction = |value| match value {
        Value::Rational(above, below @ 1..) => Some(above as f32 / below as f32),
        _ => None,
    };
    let fractions: Option<Vec<f32>> = values.into_iter().map(fraction).collect();
    fractions?.try_into().ok()
}
