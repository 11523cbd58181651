//! Local contrast normalisation: a patch of pixels loses its mean and is divided by its spread, so
//! that a pale edge counts like a strong one. A little of its brightness is then put back.

use std::ops::Range;

use ndarray::{Array2, ArrayView2, Axis, aview1};

use crate::error::Result;
use crate::model::kernel::Matrix;
use crate::model::net::shape::Convolution;
use crate::model::{Tensors, kernel};

/// This share of the usual variance within a patch is added to each patch's, or noise in a flat one
/// would be blown up.
const VARIANCE_FLOOR: f32 = 0.05;
/// The spread of the brightness that is put back, beside a spread of 1 within a patch.
const BRIGHTNESS: f32 = 0.3;
/// Either kind of variance counts as at least this share of the other.
const MIN_SHARE: f32 = 1e-3;

/// Every constant follows the pixels' own scale, so their units do not matter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contrast {
    /// The mean pixel, which is taken off before anything else, padding included.
    pub level: f32,
    pub floor: f32,
    pub brightness: f32,
}

/// For each position, what turns its patch into `(patch + shift) · scale`.
#[derive(Default)]
pub struct Adjustments {
    shifts: Vec<f32>,
    scales: Vec<f32>,
    /// The image less its level.
    pub centred: Vec<f32>,
    planes: [Vec<f32>; 2],
    spare: Vec<f32>,
}

impl Adjustments {
    /// Normalises the patches of these positions, which were cut from `centred`.
    pub fn apply(&self, positions: Range<usize>, patches: &mut Matrix) {
        let terms = self.shifts[positions.clone()]
            .iter()
            .zip(&self.scales[positions.clone()]);
        kernel::vectorized(
            #[inline(always)]
            || {
                for (patch, (shift, scale)) in patches.rows_mut(positions.len()).zip(terms) {
                    // Rows are padded to whole vectors, and fixed blocks need no loop for the rest.
                    let (blocks, rest) = patch.as_chunks_mut::<8>();
                    for block in blocks {
                        *block = block.map(|value| (value + shift) * scale);
                    }
                    rest.iter_mut()
                        .for_each(|value| *value = (*value + shift) * scale);
                }
            },
        );
    }
}

impl Contrast {
    pub const PARAMETERS: usize = 3;

    pub fn save(&self, name: &str, tensors: &mut Tensors) {
        let values = [self.level, self.floor, self.brightness];
        tensors.put(format!("{name}.contrast"), aview1(&values));
    }

    pub fn load(name: &str, tensors: &Tensors) -> Result<Self> {
        let values = tensors.vector(&format!("{name}.contrast"), Self::PARAMETERS)?;
        Ok(Self {
            level: values[0],
            floor: values[1],
            brightness: values[2],
        })
    }

    /// `patches` have already lost `level`.
    pub fn fit(level: f32, patches: ArrayView2<f32>) -> Self {
        let within = patches.var_axis(Axis(1), 0.0).mean().unwrap_or(0.0);
        let between = patches
            .mean_axis(Axis(1))
            .map_or(0.0, |means| means.var(0.0));
        let usable = |variance: f32| if variance.is_normal() { variance } else { 1.0 };
        Self {
            level,
            floor: usable(VARIANCE_FLOOR * (within + MIN_SHARE * between)),
            brightness: BRIGHTNESS / usable(between + MIN_SHARE * within).sqrt(),
        }
    }

    /// The shift and spread of a patch with this mean and mean square.
    #[inline(always)]
    fn adjustment(&self, mean: f32, mean_square: f32) -> (f32, f32) {
        let spread = ((mean_square - mean * mean).max(0.0) + self.floor).sqrt();
        (mean * (self.brightness * spread - 1.0), spread)
    }

    /// `patches` have already lost the level.
    pub fn normalise(&self, patches: &mut Array2<f32>) {
        for mut patch in patches.rows_mut() {
            let length = patch.len() as f32;
            let (shift, spread) = self.adjustment(patch.sum() / length, patch.dot(&patch) / length);
            patch.mapv_inplace(|value| (value + shift) / spread);
        }
    }

    /// The same for every patch of an image at once, from sliding sums.
    pub fn adjust(&self, layer: &Convolution, image: &[f32], into: &mut Adjustments) {
        let (convolved, margin, channels) =
            (layer.convolved(), layer.margin(), layer.input.channels);
        let [height, width] = [convolved.height, convolved.width].map(|side| side + layer.size - 1);
        let share = (layer.patch().values() as f32).recip();
        kernel::vectorized(
            #[inline(always)]
            || {
                into.centred.clear();
                into.centred
                    .extend(image.iter().map(|value| value - self.level));
                let [sums, squares] = &mut into.planes;
                for plane in [&mut *sums, &mut *squares] {
                    plane.clear();
                    plane.resize(height * width, 0.0);
                }
                let lines = into.centred.chunks_exact(layer.input.width * channels);
                for (row, line) in lines.enumerate() {
                    let start = (row + margin) * width + margin;
                    let places = sums[start..].iter_mut().zip(&mut squares[start..]);
                    for ((sum, square), pixel) in places.zip(line.chunks_exact(channels)) {
                        for value in pixel {
                            *sum += share * value;
                            *square += share * value * value;
                        }
                    }
                }
                for plane in [&mut *sums, &mut *squares] {
                    slide(plane, layer.size, width, &mut into.spare);
                    slide(&into.spare, layer.size, 1, plane);
                }
                into.shifts.resize(layer.positions(), 0.0);
                into.scales.resize(layer.positions(), 0.0);
                let shifts = into.shifts.chunks_exact_mut(convolved.width);
                let lines = shifts.zip(into.scales.chunks_exact_mut(convolved.width));
                for (row, (shifts, scales)) in lines.enumerate() {
                    let moments = sums[row * width..].iter().zip(&squares[row * width..]);
                    for ((shift, scale), (&mean, &square)) in
                        shifts.iter_mut().zip(scales).zip(moments)
                    {
                        let (own_shift, spread) = self.adjustment(mean, square);
                        (*shift, *scale) = (own_shift, spread.recip());
                    }
                }
            },
        );
    }
}

/// The sums of `count` values that lie `step` apart, wherever there are so many.
#[inline(always)]
fn slide(values: &[f32], count: usize, step: usize, sums: &mut Vec<f32>) {
    sums.clear();
    sums.extend_from_slice(&values[..values.len() - (count - 1) * step]);
    for i in 1..count {
        (sums.iter_mut().zip(&values[i * step..])).for_each(|(sum, value)| *sum += value);
    }
}
