//! Columns whose standard deviation says nothing about most of their values, and what draws them in.

use serde::{Deserialize, Serialize};

use super::profile::Moments;

/// A column needs help if its standard deviation is this many times its robust one.
const INFLATED: f64 = 10.0;
/// An outlier is more than this many robust standard deviations from the median.
const FENCE: f32 = 5.0;
/// Outliers are clipped if at most one value in this many is one.
const RARE: usize = 20;
/// The median absolute deviation of a normal distribution, in standard deviations.
const MAD_PER_SD: f32 = 0.6745;
/// Values span orders of magnitude if a fifth of them are this many times smaller than the median.
const MAGNITUDE: f32 = 5.0;

/// A change to a column's values before they are standardised.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Squash {
    /// The lowest and the highest value.
    Clip([f32; 2]),
    /// `asinh((x - centre) / unit)`, which is a logarithm far from the centre and a line near it.
    Asinh { centre: f32, unit: f32 },
}

impl Squash {
    /// `sample` holds some of the column's values, and `sd` is that of all.
    pub fn fit(mut sample: Vec<f32>, sd: f64, may_clip: bool) -> Option<Self> {
        sample.sort_unstable_by(f32::total_cmp);
        // Each value counts once, or a column that is mostly 0 would have no spread.
        let mut distinct = sample.clone();
        distinct.dedup();
        let centre = *distinct.get(distinct.len().checked_sub(1)? / 2)?;
        let mut deviations = Vec::from_iter(distinct.iter().map(|x| (x - centre).abs()));
        let middle = deviations.select_nth_unstable_by(distinct.len() / 2, f32::total_cmp);
        let unit = *middle.1 / MAD_PER_SD;
        let is_outlier = |x: f32| (x - centre).abs() > FENCE * unit;
        if !unit.is_normal()
            || sd <= INFLATED * f64::from(unit)
            || is_outlier(sample[sample.len() / 2])
        {
            return None;
        }
        let mut sizes = Vec::from_iter(distinct.iter().map(|x| x.abs()).filter(|&x| x > 0.0));
        sizes.sort_unstable_by(f32::total_cmp);
        let outliers = sample.iter().filter(|&&x| is_outlier(x)).count();
        Some(if may_clip && outliers <= (sample.len() / RARE).max(1) {
            Self::Clip([centre - FENCE * unit, centre + FENCE * unit])
        } else if MAGNITUDE * sizes[sizes.len() / 5] < sizes[sizes.len() / 2] {
            Self::Asinh {
                centre: 0.0,
                unit: sizes[sizes.len() / 50],
            }
        } else {
            Self::Asinh { centre, unit }
        })
    }

    /// A missing value stays missing.
    pub fn apply(self, value: f32) -> f32 {
        match self {
            Self::Clip([low, _]) if value < low => low,
            Self::Clip([_, high]) if value > high => high,
            Self::Clip(_) => value,
            Self::Asinh { centre, unit } => {
                ((f64::from(value) - f64::from(centre)) / f64::from(unit)).asinh() as f32
            }
        }
    }

    pub fn invert(self, value: f32) -> f32 {
        match self {
            Self::Clip(_) => value,
            Self::Asinh { centre, unit } => {
                (f64::from(value).sinh() * f64::from(unit)) as f32 + centre
            }
        }
    }
}

/// Pearson's, over the pairs whose first value is present.
pub fn squared_correlation(pairs: impl Iterator<Item = (f32, f32)> + Clone) -> f64 {
    let present = pairs.filter(|(x, _)| !x.is_nan());
    let xs = Moments::of(present.clone().map(|(x, _)| x));
    let ys = Moments::of(present.clone().map(|(_, y)| y));
    let products = present.map(|(x, y)| (f64::from(x) - xs.mean()) * (f64::from(y) - ys.mean()));
    let spread = (xs.count as f64 * xs.sd() * ys.sd()).max(f64::MIN_POSITIVE);
    (products.sum::<f64>() / spread).powi(2)
}
