//! Giving new images the size, the colours and the range of those in training.

use image::imageops::FilterType;
use image::{DynamicImage, Rgb32FImage};

use super::picture::Picture;
use super::pixel_columns;
use crate::data::profile::Moments;
use crate::data::storage::room_for;
use crate::data::{Conversion, ImageShape, Reading, Table};
use crate::error::Result;
use crate::limits;
use crate::notice::{Code, Notice};
use crate::system::progress;
use crate::words::message;

/// `features` are the names that the pixels had in training, or some of them.
pub fn conform(table: &mut Table, training: &Reading, features: &[&str]) -> Result<()> {
    let Some(shape) = training.image else {
        return Ok(());
    };
    if let Some(own) = table.image {
        // A folder's table starts with the files' names.
        let start = usize::from(table.columns[0].names_rows);
        if own != shape {
            resize(table, start, own, shape)?;
        }
        if features.len() == shape.values() && table.index().get(features[0]).is_none() {
            let columns = table.columns[start..].iter_mut().zip(features);
            columns.for_each(|(column, name)| column.name = name.to_string());
        }
    }
    let Some(range) = training.pixels else {
        return Ok(());
    };
    let index = table.index();
    let mut pixels = match table.image {
        Some(_) => Vec::from_iter(
            (0..shape.values()).map(|i| i + usize::from(table.columns[0].names_rows)),
        ),
        None => Vec::from_iter(features.iter().filter_map(|name| index.get(name))),
    };
    pixels.retain(|&i| table.columns[i].levels.is_none());
    let message = match range.conversion(table, &pixels)? {
        Conversion::None => return Ok(()),
        Conversion::Doubtful(doubt) => doubt,
        Conversion::Linear {
            factor,
            offset,
            note,
        } => {
            let marked = table.marked(&pixels);
            (0..table.rows()).for_each(|row| table.scale_row(row, &marked, factor.into()));
            for &column in pixels.iter().filter(|_| offset != 0.0) {
                table.change_column(column, |cell| cell + offset);
            }
            note
        }
    };
    (table.notices).push(Notice::new(Code::UnfamiliarData, message));
    Ok(())
}

/// Stretches each image as an image file would be stretched.
fn resize(table: &mut Table, start: usize, from: ImageShape, to: ImageShape) -> Result<()> {
    let old = start..start + from.values();
    let width = table.columns.len() - from.values() + to.values();
    limits::check_table(table.rows(), width)?;
    let mut cells = room_for(table.rows() * width)?;
    for row in 0..table.rows() {
        progress::tick(row, table.rows())?;
        let own = table.row(row);
        // The library clips values to between 0 and 1.
        let Moments { low, high, .. } = Moments::of(own[old.clone()].iter().copied());
        let span = (high - low).max(f32::MIN_POSITIVE);
        let picture = Rgb32FImage::from_fn(from.width as u32, from.height as u32, |x, y| {
            let first = start + (y as usize * from.width + x as usize) * from.channels;
            [0, 1, 2]
                .map(|i| (own[first + i % from.channels] - low) / span)
                .into()
        });
        let resized = DynamicImage::from(picture)
            .resize_exact(to.width as u32, to.height as u32, FilterType::Triangle)
            .into_rgb32f();
        let pixels = (resized.pixels()).map(|pixel| pixel.0.map(|value| low + value * span));
        let picture = Picture::of_levels(pixels, 0.0);
        cells.extend(&own[..old.start]);
        picture.append_to(&mut cells, to.channels);
        cells.extend(&own[old.end..]);
    }
    table.columns.splice(old, pixel_columns(to));
    table.replace_cells(cells);
    table.image = Some(to);
    let [old, new] =
        [from, to].map(|own| format!("{} × {} × {}", own.height, own.width, own.channels));
    let note = message!("images-resized", old, new);
    table.notices.push(Notice::new(Code::UnfamiliarData, note));
    Ok(())
}
