//! Fixed image features: edge strength in eight directions and brightness, pooled over patches.
//! Nothing here is learned.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use ndarray::{Array2, ArrayView2};

use crate::data::ImageShape;
use crate::model::kernel;

const COSINES: [f32; 8] = [
    1.0, DIAGONAL, 0.0, -DIAGONAL, -1.0, -DIAGONAL, 0.0, DIAGONAL,
];
const SINES: [f32; 8] = [
    0.0, DIAGONAL, 1.0, DIAGONAL, 0.0, -DIAGONAL, -1.0, -DIAGONAL,
];
/// A larger image is first averaged down by a whole factor.
const LONGEST_SIDE: usize = 48;
const MAX_PATCHES: usize = 9;

/// Eight directions, then up to three channels, padded to whole vectors.
#[derive(Clone, Copy, Default)]
struct Patch([f32; 8], [f32; 4]);

/// One direction of the image.
#[derive(Clone)]
struct Side {
    shrink: usize,
    patches: usize,
    /// Each shrunken pixel is shared between two patches: the first, its share, and the next one's.
    shares: Vec<(usize, f32, f32)>,
}

#[derive(Clone)]
pub struct Edges {
    shape: ImageShape,
    down: Side,
    across: Side,
}

impl Patch {
    #[inline(always)]
    fn add(&mut self, other: &Self, share: f32) {
        self.0 = std::array::from_fn(|i| self.0[i] + share * other.0[i]);
        self.1 = std::array::from_fn(|i| self.1[i] + share * other.1[i]);
    }
}

impl Side {
    fn new(pixels: usize) -> Self {
        let shrink = pixels.div_ceil(LONGEST_SIDE);
        let length = pixels / shrink;
        let patches = length.div_ceil(2).min(MAX_PATCHES);
        let ratio = patches as f32 / length as f32;
        let positions =
            (0..length).map(|i| ((i as f32 + 0.5) * ratio - 0.5).clamp(0.0, patches as f32 - 1.0));
        Self {
            shrink,
            patches,
            shares: positions
                .map(|at| (at as usize, (1.0 - at.fract()) * ratio, at.fract() * ratio))
                .collect(),
        }
    }
}

impl Edges {
    pub fn new(shape: ImageShape) -> Self {
        Self {
            shape,
            down: Side::new(shape.height),
            across: Side::new(shape.width),
        }
    }

    pub fn width(&self) -> usize {
        self.down.patches * self.across.patches * (8 + self.shape.channels)
    }

    pub fn of(&self, x: ArrayView2<f32>, rows: &[usize]) -> Array2<f32> {
        let (height, width, channels) = (
            self.down.shares.len(),
            self.across.shares.len(),
            self.shape.channels,
        );
        let mut features = Array2::zeros((rows.len(), self.width()));
        // `grey` has a dark border below and to the right.
        let (mut light, mut grey) = (
            vec![[0.0; 4]; height * width],
            vec![0.0; (height + 1) * (width + 1)],
        );
        let mut patches = vec![Patch::default(); (self.down.patches + 1) * self.across.patches];
        for (&row, features) in rows.iter().zip(features.rows_mut()) {
            kernel::vectorized(
                #[inline(always)]
                || {
                    self.shrink(
                        x.row(row).to_slice().expect("whole rows"),
                        &mut light,
                        &mut grey,
                    );
                    self.pool(&light, &grey, &mut patches);
                    for (features, patch) in features
                        .into_slice()
                        .expect("whole rows")
                        .chunks_exact_mut(8 + channels)
                        .zip(&patches)
                    {
                        features[..8].copy_from_slice(&patch.0.map(f32::sqrt));
                        features[8..]
                            .iter_mut()
                            .zip(patch.1)
                            .for_each(|(feature, light)| *feature = light);
                    }
                },
            );
        }
        features
    }

    /// Averages the image down and takes square roots, which lifts faint detail.
    #[inline(always)]
    fn shrink(&self, image: &[f32], light: &mut [[f32; 4]], grey: &mut [f32]) {
        let (width, channels) = (self.across.shares.len(), self.shape.channels);
        let area = (self.down.shrink * self.across.shrink) as f32;
        let bands = image.chunks_exact(self.down.shrink * self.shape.width * channels);
        for ((band, light), grey) in bands
            .zip(light.chunks_exact_mut(width))
            .zip(grey.chunks_exact_mut(width + 1))
        {
            light.fill([0.0; 4]);
            for line in band.chunks_exact(self.shape.width * channels) {
                for offset in 0..self.across.shrink * channels {
                    let values = line[offset..].iter().step_by(self.across.shrink * channels);
                    let channel = offset % channels % 4;
                    light
                        .iter_mut()
                        .zip(values)
                        .for_each(|(light, value)| light[channel] += value);
                }
            }
            for (light, grey) in light.iter_mut().zip(grey) {
                *light = light.map(|sum| (sum.max(0.0) / area).sqrt());
                *grey = (light[0] + light[1] + light[2]) / channels as f32;
            }
        }
    }

    #[inline(always)]
    fn pool(&self, light: &[[f32; 4]], grey: &[f32], patches: &mut [Patch]) {
        let (width, across) = (self.across.shares.len(), self.across.patches);
        patches.fill(Patch::default());
        for (i, &(band, upper, lower)) in self.down.shares.iter().enumerate() {
            let mut line = [Patch::default(); MAX_PATCHES + 1];
            let (above, below) = (&grey[i * (width + 1)..], &grey[(i + 1) * (width + 1)..]);
            for (j, &(patch, left, right)) in self.across.shares.iter().enumerate() {
                // Roberts' cross; strength grows as the root of the contrast.
                let (u, v) = (below[j + 1] - above[j], below[j] - above[j + 1]);
                let size = (u * u + v * v).sqrt();
                let gain = 3.0 / (size + 1e-6).sqrt();
                let strengths = std::array::from_fn(|k| {
                    gain * (u * COSINES[k] + v * SINES[k] - DIAGONAL * size).max(0.0)
                });
                let pixel = Patch(strengths, light[i * width + j]);
                line[patch].add(&pixel, left);
                line[patch + 1].add(&pixel, right);
            }
            for (column, sum) in line[..across].iter().enumerate() {
                patches[band * across + column].add(sum, upper);
                patches[(band + 1) * across + column].add(sum, lower);
            }
        }
    }
}
