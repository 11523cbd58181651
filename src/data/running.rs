//! Scaling for a stream, which follows the rows so far and knows nothing of later ones.

use ndarray::{Array2, ArrayView1};

use super::profile::Moments;
use super::{Coding, Dataset, Encoder, Encoding, Scale, Scaling, Targets};

pub struct RunningScaler {
    /// It codes the categories, whose names are known beforehand, and leaves numbers as they are.
    plain: Encoder,
    scale: Scale,
    /// For each input that is a number, its position and its values so far.
    numbers: Vec<(usize, Moments)>,
    /// Of all numbers together, since the pixels of an image share one scale.
    pixels: Moments,
    target: Moments,
}

const AS_IT_IS: Scaling = Scaling {
    fill: f32::NAN,
    shift: 0.0,
    scale: 1.0,
    squash: None,
};

impl RunningScaler {
    pub fn new(mut plain: Encoder, encoding: &Encoding) -> Self {
        for feature in &mut plain.features {
            if let Coding::Number(scaling) = &mut feature.coding {
                *scaling = AS_IT_IS;
            }
        }
        plain.outlier_limit = None;
        Self {
            numbers: plain
                .numeric_inputs()
                .map(|(_, input, _)| (input, Moments::default()))
                .collect(),
            scale: encoding.scale,
            pixels: Moments::default(),
            target: Moments::default(),
            plain,
        }
    }

    /// The inputs of these rows before scaling, with NaN for a missing number.
    pub fn unscaled(&self, data: &Dataset, rows: &[usize]) -> Array2<f32> {
        let bound = self
            .plain
            .bind(&data.table)
            .expect("the encoder was made for this table");
        bound.encode(data.table.select(rows))
    }

    pub fn meet(&mut self, unscaled: ArrayView1<f32>, target: f32) {
        for (input, moments) in &mut self.numbers {
            moments.add(unscaled[*input]);
            if self.plain.image.is_some() {
                self.pixels.add(unscaled[*input]);
            }
        }
        self.target.add(target);
    }

    /// An input that has not varied yet is 0.
    fn scaling(&self, own: &Moments) -> Scaling {
        let range = if self.plain.image.is_some() {
            &self.pixels
        } else {
            own
        };
        let (shift, scale) = match self.scale {
            Scale::None => (0.0, 1.0),
            _ if own.count == 0 => (0.0, 0.0),
            Scale::Auto if self.plain.image.is_some() => (range.low, range.high - range.low),
            Scale::Minmax => (range.low, range.high - range.low),
            _ => (own.mean() as f32, own.sd() as f32),
        };
        Scaling {
            fill: own.mean() as f32,
            shift,
            scale: if scale.is_normal() { scale } else { f32::MAX },
            squash: None,
        }
    }

    pub fn scaled(&self, mut unscaled: Array2<f32>) -> Array2<f32> {
        for (input, moments) in &self.numbers {
            let scaling = self.scaling(moments);
            (0..unscaled.nrows())
                .for_each(|row| unscaled[[row, *input]] = scaling.apply(unscaled[[row, *input]]));
        }
        unscaled
    }

    /// What a regression's target loses, and is then divided by.
    pub fn target_scaling(&self) -> [f32; 2] {
        [
            self.target.mean() as f32,
            super::scaling::usable(self.target.sd() as f32),
        ]
    }

    pub fn scaled_targets(&self, mut targets: Targets) -> Targets {
        if let (Targets::Values(values), [shift, scale]) = (&mut targets, self.target_scaling()) {
            values
                .iter_mut()
                .for_each(|value| *value = (*value - shift) / scale);
        }
        targets
    }

    /// One that scales every row as this does now.
    pub fn encoder(&self) -> Encoder {
        let (mut encoder, mut numbers) = (self.plain.clone(), self.numbers.iter());
        for feature in &mut encoder.features {
            if let Coding::Number(scaling) = &mut feature.coding {
                *scaling = self.scaling(&numbers.next().expect("each has its moments").1);
            }
        }
        if encoder.classes.is_empty() {
            [encoder.target_shift, encoder.target_scale] = self.target_scaling();
        }
        encoder
    }
}
