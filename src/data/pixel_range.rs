//! The values that stand for black and white. Programs differ in them, so new images may have to be
//! converted to those of training.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::error::{Result, fail};
use crate::random::spread;
use crate::text;
use crate::words::{Message, message};

/// Ranges whose largest values differ by this factor are not just those of darker images.
const OTHER_RANGE: f32 = 8.0;
/// Fewer images than this may all be dark, or all bright, by chance.
const ENOUGH_IMAGES: usize = 5;
const SAMPLED_IMAGES: usize = 200;
/// The usual blacks and whites.
const UNIT: [f32; 2] = [0.0, 1.0];
const SIGNED: [f32; 2] = [-1.0, 1.0];
const BYTE: [f32; 2] = [0.0, 255.0];
const WORD: [f32; 2] = [0.0, 65_535.0];

/// The pixels of nine images in ten lie between `low` and `high`.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PixelRange {
    pub low: f32,
    pub high: f32,
    /// They come from image files, whose black and white are known.
    is_pictures: bool,
}

/// What new pixels need.
pub enum Conversion {
    None,
    /// They may be in another range, or only much darker or brighter.
    Doubtful(Message),
    /// `pixel * factor + offset`.
    Linear {
        factor: f32,
        offset: f32,
        note: Message,
    },
}

impl PixelRange {
    pub fn of(table: &Table, pixels: &[usize], rows: &[usize]) -> Self {
        let rows = Vec::from_iter(spread(rows.len(), SAMPLED_IMAGES).map(|i| rows[i]));
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for cells in table.select(&rows) {
            let values = || pixels.iter().map(|&i| cells[i]);
            lows.extend(values().reduce(f32::min).filter(|low| !low.is_nan()));
            highs.extend(values().reduce(f32::max).filter(|high| !high.is_nan()));
        }
        lows.sort_by(f32::total_cmp);
        highs.sort_by(|a, b| b.total_cmp(a));
        let tenth = |values: &[f32]| values.get(values.len() / 10).copied().unwrap_or(0.0);
        Self {
            low: tenth(&lows),
            high: tenth(&highs),
            is_pictures: table.dialect.is_pictures,
        }
    }

    fn peak(self) -> f32 {
        self.high.max(-self.low)
    }

    /// The narrowest usual range that holds it, but for the overshoot of resampling or noise.
    fn usual(self) -> Option<[f32; 2]> {
        let holds = |[black, white]: &[f32; 2]| {
            let below = if *white > 1.0 { self.high / 8.0 } else { 0.5 };
            self.low >= black - below && self.high <= 1.5 * white
        };
        match self.is_pictures {
            true => Some(BYTE),
            false => [UNIT, SIGNED, BYTE, WORD].into_iter().find(holds),
        }
    }

    /// What brings the `pixels` of a new table into this range.
    pub fn conversion(self, table: &Table, pixels: &[usize]) -> Result<Conversion> {
        let rows = Vec::from_iter(0..table.rows());
        let (new, is_many) = (Self::of(table, pixels, &rows), rows.len() >= ENOUGH_IMAGES);
        let ratio = new.peak() / self.peak();
        let is_far = ratio.is_normal() && !(OTHER_RANGE.recip()..OTHER_RANGE).contains(&ratio);
        let (from, to) = match (new.usual(), self.usual()) {
            (Some(SIGNED), Some(UNIT)) if new.low < -0.9 && self.low >= 0.0 => (SIGNED, UNIT),
            (Some(UNIT), Some(SIGNED)) if is_many && new.low >= 0.0 && self.low < -0.9 => {
                (UNIT, SIGNED)
            }
            (_, Some(to @ (UNIT | SIGNED))) if new.is_pictures => (BYTE, to),
            (_, Some(BYTE)) if new.is_pictures && (self.is_pictures || ratio < OTHER_RANGE) => {
                return Ok(Conversion::None);
            }
            _ if !is_far => return Ok(Conversion::None),
            (Some(from), Some(to)) => (from, to),
            _ => fail!("pixel-range-unknown", problem = new.beside(self)),
        };
        let is_whole = |&row: &usize| (pixels.iter()).all(|&i| table.cell(row, i).fract() == 0.0);
        let may_be_dark = || !is_many && ratio < 1.0 && rows.iter().all(is_whole);
        if !new.is_pictures && (from[1] == to[1] && is_far || may_be_dark()) {
            let doubt = message!("pixel-range-doubtful", problem = new.beside(self));
            return Ok(Conversion::Doubtful(doubt));
        }
        // Some sets use only a part of their range, such as 12 bits of 16.
        let is_partial = !self.is_pictures && new.high / from[1] * to[1] > 3.0 * self.peak();
        let [black, white] = [to[0], if is_partial { self.high } else { to[1] }];
        let factor = (white - black) / (from[1] - from[0]);
        Ok(Conversion::Linear {
            factor,
            offset: black - from[0] * factor,
            note: message!(
                "pixels-rescaled",
                old = span(from),
                new = span([black, white])
            ),
        })
    }

    fn beside(self, training: Self) -> Message {
        let [new, old] = [self, training].map(|own| span([own.low, own.high]));
        message!("pixel-ranges-differ", new, old)
    }
}

fn span(ends: [f32; 2]) -> Message {
    let [low, high] = ends.map(|value| text::tick(value.into()));
    message!("range", low, high)
}
