//! How the numbers of a column become a model's inputs, as fitted on training rows.

use serde::{Deserialize, Serialize};

use super::logarithms::Logarithms;
use super::outliers::{self, Squash};
use super::profile::Moments;
use super::{Dataset, PixelRange, Scale};
use crate::random::spread;

/// Outliers are looked for in about this many rows.
const SAMPLED_ROWS: usize = 200;
/// Subtracting a mean this many times a value's size leaves that value only four digits.
const DIGITS_LOST: f32 = 1e3;
/// Images are pale or flat if their mean image is this many times the differences between them.
const FLAT: f64 = 2.5;
/// With this share of black pixels, zeros are worth keeping: the matrix kernels skip them.
const SPARSE: f64 = 0.25;
/// The standard deviation of centred pixels, about that of ordinary images from 0 to 1.
const PIXEL_SD: f64 = 0.3;
/// A pixel further than this many times the usual range from that range is clipped.
const PIXEL_FENCE: f32 = 3.0;

/// What a method needs of its inputs, which `scale: auto` follows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Inputs {
    /// Values near 0 with similar spreads, for weighted sums and distances.
    Centred,
    /// The same, but pixels must stay at or above 0.
    Brightness,
    /// Only the order of each input's values counts, so none may be merged.
    Ordered,
}

/// `(x - shift) / scale`, after any `squash`, with `fill` for a missing x.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Scaling {
    pub fill: f32,
    pub shift: f32,
    pub scale: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub squash: Option<Squash>,
}

impl Scaling {
    fn new(moments: &Moments, shift: f32, scale: f32) -> Self {
        Self {
            fill: moments.mean() as f32,
            shift,
            scale: usable(scale),
            squash: None,
        }
    }

    fn standard(moments: &Moments) -> Self {
        Self::new(moments, moments.mean() as f32, moments.sd() as f32)
    }

    fn minmax(moments: &Moments, range: &Moments) -> Self {
        match range.count {
            0 => Self::new(moments, 0.0, 1.0),
            _ => Self::new(moments, range.low, range.high - range.low),
        }
    }

    #[inline]
    pub fn apply(&self, value: f32) -> f32 {
        let value = match self.squash {
            _ if value.is_nan() => self.fill,
            Some(squash) => squash.apply(value),
            None => value,
        };
        (value - self.shift) / self.scale
    }

    pub fn invert(&self, input: f32) -> f32 {
        let value = input * self.scale + self.shift;
        self.squash.map_or(value, |squash| squash.invert(value))
    }

    /// How far a value is from the training mean, in units of `scale`. It is 0 without scaling.
    pub fn distance(&self, value: f32) -> f32 {
        match self.squash {
            _ if (self.shift, self.scale) == (0.0, 1.0) => 0.0,
            Some(squash @ Squash::Asinh { .. }) => {
                (squash.apply(value) - self.fill).abs() / self.scale
            }
            _ => (value - self.fill).abs() / self.scale,
        }
    }
}

/// A constant column keeps its own scale rather than being divided by 0.
pub fn usable(scale: f32) -> f32 {
    if scale.is_normal() { scale } else { 1.0 }
}

/// The cells that scaling is fitted on.
pub struct Scaler<'a> {
    pub data: &'a Dataset,
    pub columns: &'a [usize],
    pub rows: &'a [usize],
    pub log1p: bool,
    pub are_pixels: bool,
    pub inputs: Inputs,
    /// False for a stream's first stage, whose outliers may be ordinary values of later classes.
    pub may_clip: bool,
}

impl Scaler<'_> {
    /// One for each column. Those of text columns mean nothing.
    pub fn fit(&self, scale: Scale) -> Vec<Scaling> {
        let moments = self.moments(|cell| cell);
        let each = |fit: &dyn Fn(&Moments) -> Scaling| moments.iter().map(fit).collect();
        match (scale, self.are_pixels) {
            (Scale::None, _) => each(&|own| Scaling::new(own, 0.0, 1.0)),
            (Scale::Standard, _) | (Scale::Plain, false) => each(&Scaling::standard),
            (Scale::Minmax, false) => each(&|own| Scaling::minmax(own, own)),
            (Scale::Auto, true) if self.inputs != Inputs::Ordered => self.of_pixels(moments),
            (Scale::Minmax | Scale::Plain | Scale::Auto, true) => {
                let range = shared_range(&moments);
                each(&|own| Scaling::minmax(own, &range))
            }
            (Scale::Auto, false) if self.log1p => each(&Scaling::standard),
            (Scale::Auto, false) if self.inputs == Inputs::Ordered => self.keeping_order(&moments),
            (Scale::Auto, false) => self.robust(&moments),
        }
    }

    fn moments(&self, change: impl Fn(f32) -> f32) -> Vec<Moments> {
        let (logarithms, rows) = (Logarithms::new(self.log1p), self.rows.iter().copied());
        Moments::of_columns(&self.data.table, self.columns, rows, |cell| {
            change(logarithms.of(cell))
        })
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = f32> + Clone {
        (self.rows.iter()).map(move |&row| self.data.table.cell(row, column))
    }

    fn sampled_rows(&self) -> Vec<usize> {
        Vec::from_iter(spread(self.rows.len(), SAMPLED_ROWS).map(|i| self.rows[i]))
    }

    /// Standard scaling, without the shift wherever it would round small values into one.
    fn keeping_order(&self, moments: &[Moments]) -> Vec<Scaling> {
        let inverses = self.moments(|cell| if cell == 0.0 { 0.0 } else { cell.abs().recip() });
        let fit = |(own, inverse): (&Moments, Moments)| {
            let usual = Scaling::standard(own);
            match usual.shift.abs() * inverse.high > DIGITS_LOST {
                true => Scaling {
                    shift: 0.0,
                    ..usual
                },
                false => usual,
            }
        };
        moments.iter().zip(inverses).map(fit).collect()
    }

    /// Standard scaling, after drawing in the values that would otherwise flatten all the others.
    fn robust(&self, moments: &[Moments]) -> Vec<Scaling> {
        let (table, rows) = (&self.data.table, self.sampled_rows());
        let mut samples = vec![Vec::new(); self.columns.len()];
        for cells in table.select(&rows) {
            let present = samples.iter_mut().zip(self.columns);
            for (sample, &column) in present.filter(|(_, column)| !cells[**column].is_nan()) {
                sample.push(cells[column]);
            }
        }
        let fit = |((&column, own), sample): ((&usize, &Moments), Vec<f32>)| {
            let is_numeric = table.columns[column].levels.is_none();
            let found = is_numeric.then(|| Squash::fit(sample, own.sd(), self.may_clip));
            match found.flatten().filter(|&squash| self.helps(squash, column)) {
                Some(squash) => Scaling {
                    squash: Some(squash),
                    ..Scaling::standard(&Moments::of(self.cells(column).map(|x| squash.apply(x))))
                },
                None => Scaling::standard(own),
            }
        };
        (self.columns.iter().zip(moments).zip(samples).map(fit)).collect()
    }

    /// A regression's target may grow in proportion to a wide column, which must then stay as it is.
    fn helps(&self, squash: Squash, column: usize) -> bool {
        let targets = &self.data.targets;
        let pairs = (self.cells(column)).zip(self.rows.iter().map(|&row| targets.value(row)));
        let squashed = pairs.clone().map(|(x, y)| (squash.apply(x), y));
        targets.classes().is_some()
            || outliers::squared_correlation(pairs)
                <= outliers::squared_correlation(squashed) + 0.05
    }

    /// From 0 to 1, unless the images differ so little that a model would see mostly their mean.
    fn of_pixels(&self, mut moments: Vec<Moments>) -> Vec<Scaling> {
        let whole = shared_range(&moments);
        let usual = PixelRange::of(&self.data.table, self.columns, self.rows);
        let margin = PIXEL_FENCE * (usual.high - usual.low);
        let fence = [usual.low - margin, usual.high + margin];
        let is_outside = |own: &Moments| {
            (self.may_clip && !self.log1p && margin > 0.0)
                && (own.low < fence[0] || own.high > fence[1])
        };
        let clips = Vec::from_iter(
            (moments.iter()).map(|own| is_outside(own).then_some(Squash::Clip(fence))),
        );
        let mut range = whole;
        if is_outside(&whole) {
            let clipped = moments.iter_mut().zip(self.columns).zip(&clips);
            for ((own, &column), _) in clipped.filter(|(_, clip)| clip.is_some()) {
                *own = Moments::of(self.cells(column).map(|x| x.clamp(fence[0], fence[1])));
            }
            range = Moments::of([whole.low.max(fence[0]), usual.high]);
        }
        let mean_square = |value: &dyn Fn(&Moments) -> f64| {
            let present = moments.iter().filter(|own| own.count > 0);
            (present.map(|own| value(own).powi(2)).sum::<f64>() / moments.len() as f64).sqrt()
        };
        let brightness = mean_square(&|own| own.mean() - f64::from(range.low));
        let sd = mean_square(&Moments::sd);
        let centres = self.inputs == Inputs::Centred
            && brightness > FLAT * sd
            && self.share_of_black(whole.low) < SPARSE;
        let fit = |(own, squash): (&Moments, Option<Squash>)| Scaling {
            squash,
            ..match centres {
                true => Scaling::new(own, own.mean() as f32, (sd / PIXEL_SD) as f32),
                false => Scaling::minmax(own, &range),
            }
        };
        moments.iter().zip(clips).map(fit).collect()
    }

    /// The share of pixels that have the `lowest` value of all.
    fn share_of_black(&self, lowest: f32) -> f64 {
        let (rows, logarithms) = (self.sampled_rows(), Logarithms::new(self.log1p));
        let count = |cells: &[f32]| {
            let pixels = self.columns.iter().map(|&i| logarithms.of(cells[i]));
            pixels.filter(|&pixel| pixel == lowest).count()
        };
        let black: usize = self.data.table.select(&rows).map(|row| count(&row)).sum();
        black as f64 / (rows.len() * self.columns.len()) as f64
    }
}

/// Pixels share one range, or a corner that is nearly always dark would be blown up.
fn shared_range(moments: &[Moments]) -> Moments {
    let present = moments.iter().filter(|own| own.count > 0);
    Moments::of(present.flat_map(|own| [own.low, own.high]))
}
