//! What happens to an image before the first layer: standardising, mirroring and shifting.

use ndarray::{Array2, ArrayView2, aview1};
use rand::RngExt;

use crate::data::{ImageShape, Samples};
use crate::error::Result;
use crate::model::{Tensors, kernel};
use crate::random::{self, Generator};

/// The channels are measured on a sample of images with about this many values.
const SAMPLED_VALUES: usize = 1 << 22;
/// A channel whose spread is less than this share of its mean holds only rounding errors.
const MIN_SPREAD: f64 = 1e-6;

/// Gives each channel a mean of 0 and a standard deviation of 1.
#[derive(Clone)]
pub struct Standardizer {
    shape: ImageShape,
    /// Both are repeated for each pixel of a line, so that a line is one vector loop.
    means: Vec<f32>,
    scales: Vec<f32>,
    /// What is left of the mean image after that, to be taken away too. Empty if it is not.
    mean_image: Vec<f32>,
}

/// How one image is shown.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    pub is_mirrored: bool,
    pub down: isize,
    pub right: isize,
}

/// Draws a new pose each time that an image is learned.
#[derive(Clone)]
pub struct Augmentation {
    pub mirrors: bool,
    pub shift: usize,
    pub random: Generator,
}

impl Augmentation {
    /// Each image in a new pose.
    pub fn moved(&mut self, shape: ImageShape, images: ArrayView2<f32>) -> Array2<f32> {
        let (plain, mut moved) = (Standardizer::unfitted(shape), Array2::zeros(images.dim()));
        for (image, target) in images.rows().into_iter().zip(moved.rows_mut()) {
            let image = image.to_slice().expect("whole rows");
            plain.show(image, self.draw(), target.into_slice().expect("whole rows"));
        }
        moved
    }

    pub fn draw(&mut self) -> Pose {
        let most = self.shift as i64;
        let [down, right] = [(); 2].map(|()| self.random.random_range(-most..=most) as isize);
        Pose {
            is_mirrored: self.mirrors && self.random.random(),
            down,
            right,
        }
    }
}

impl Standardizer {
    fn new(shape: ImageShape, means: &[f32], scales: &[f32]) -> Self {
        Self {
            shape,
            means: means.repeat(shape.width),
            scales: scales.repeat(shape.width),
            mean_image: Vec::new(),
        }
    }

    /// One that changes nothing.
    pub fn unfitted(shape: ImageShape) -> Self {
        Self::new(
            shape,
            &vec![0.0; shape.channels],
            &vec![1.0; shape.channels],
        )
    }

    /// One that also takes the mean image away, once it is fitted.
    pub fn centring(mut self, applies: bool) -> Self {
        self.mean_image = vec![0.0; if applies { self.shape.values() } else { 0 }];
        self
    }

    pub fn fit(&mut self, data: &Samples, rows: &[usize]) {
        let channels = self.shape.channels;
        let sample = random::spread(rows.len(), SAMPLED_VALUES.div_ceil(self.shape.values()));
        let count = (sample.len() * self.shape.height * self.shape.width) as f64;
        let measure = |channel: usize| {
            let images = sample.clone().map(|i| data.row(rows[i]));
            let values = images.flat_map(|image| image[channel..].iter().step_by(channels));
            let values = values.map(|&value| f64::from(value));
            let mean = values.clone().sum::<f64>() / count;
            let sd = (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt();
            let varies = sd > MIN_SPREAD * mean.abs() && (sd as f32).is_normal();
            (mean as f32, if varies { sd.recip() as f32 } else { 1.0 })
        };
        let (means, scales): (Vec<_>, Vec<_>) = (0..channels).map(measure).unzip();
        let (fitted, mut shown) = (
            Self::new(self.shape, &means, &scales),
            vec![0.0; self.shape.values()],
        );
        self.mean_image.fill(0.0);
        let count = if self.mean_image.is_empty() {
            0
        } else {
            sample.len()
        };
        for i in sample.clone().take(count) {
            fitted.show(data.row(rows[i]), Pose::default(), &mut shown);
            let share = (sample.len() as f32).recip();
            kernel::combine(&mut self.mean_image, &shown, |mean, value| {
                mean + share * value
            });
        }
        (self.means, self.scales) = (fitted.means, fitted.scales);
    }

    /// Where a shift uncovers pixels, the nearest edge is repeated.
    pub fn show(&self, image: &[f32], pose: Pose, target: &mut [f32]) {
        let ImageShape {
            height,
            width,
            channels,
        } = self.shape;
        let source =
            |at: usize, shift: isize, side: usize| at.saturating_add_signed(-shift).min(side - 1);
        let length = width * channels;
        for (row, line) in target.chunks_exact_mut(length).enumerate() {
            let original = &image[source(row, pose.down, height) * length..][..length];
            if pose.right == 0 && !pose.is_mirrored {
                line.copy_from_slice(original);
                continue;
            }
            for channel in 0..channels {
                for column in 0..width {
                    let from = source(column, pose.right, width);
                    let from = if pose.is_mirrored {
                        width - 1 - from
                    } else {
                        from
                    };
                    line[column * channels + channel] = original[from * channels + channel];
                }
            }
        }
        kernel::vectorized(
            #[inline(always)]
            || {
                for line in target.chunks_exact_mut(length) {
                    for ((value, mean), scale) in line.iter_mut().zip(&self.means).zip(&self.scales)
                    {
                        *value = (*value - mean) * scale;
                    }
                }
                (target.iter_mut().zip(&self.mean_image)).for_each(|(value, mean)| *value -= mean);
            },
        );
    }

    pub fn save(&self, tensors: &mut Tensors) {
        tensors.put("input.mean", aview1(&self.means[..self.shape.channels]));
        tensors.put("input.scale", aview1(&self.scales[..self.shape.channels]));
        if !self.mean_image.is_empty() {
            tensors.put("input.mean_image", aview1(&self.mean_image));
        }
    }

    pub fn load(&mut self, tensors: &Tensors) -> Result<()> {
        let channels = self.shape.channels;
        let (means, scales) = (
            tensors.vector("input.mean", channels)?,
            tensors.vector("input.scale", channels)?,
        );
        let mean_image = match self.mean_image.len() {
            0 => Vec::new(),
            count => tensors.vector("input.mean_image", count)?,
        };
        *self = Self {
            mean_image,
            ..Self::new(self.shape, &means, &scales)
        };
        Ok(())
    }
}
