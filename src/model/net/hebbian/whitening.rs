//! What a layer does to a patch before its filters see it: centring, scaling and, if asked for,
//! whitening along the leading principal components.

use ndarray::{Array1, Array2, Axis};

use crate::data::components;
use crate::random::Generator;

/// Rounds of subspace iteration. Components of nearly equal variance stay mixed, which does no
/// harm, since they get nearly equal scales.
pub const ITERATIONS: usize = 10;
/// The share of all variance that is added along every direction while iterating, so that the
/// components stay at right angles even where the sample has no variance.
const SHIFT: f32 = 1e-4;

/// `z = scales ∘ (basis · (patch − mean))`, whose elements have a mean variance of 1.
#[derive(Clone)]
pub struct Whitening {
    pub mean: Array1<f32>,
    /// One component per row. Without it, a patch keeps its own axes.
    pub basis: Option<Array2<f32>>,
    pub scales: Array1<f32>,
}

/// A [`Whitening`] in the making.
pub struct Estimate {
    mean: Array1<f32>,
    /// Centred, and divided by `spread`, so that its variances sum to 1.
    sample: Array2<f32>,
    spread: f32,
    components: Array2<f32>,
}

impl Whitening {
    /// One that changes nothing.
    pub fn none(inputs: usize) -> Self {
        Self {
            mean: Array1::zeros(inputs),
            basis: None,
            scales: Array1::ones(inputs),
        }
    }

    pub fn apply(&self, mut patches: Array2<f32>) -> Array2<f32> {
        patches -= &self.mean;
        match &self.basis {
            Some(basis) => patches.dot(&basis.t()) * &self.scales,
            None => patches * &self.scales,
        }
    }

    /// Turns rows back from the components' axes to the patch's, and leaves their scale alone. A
    /// filter then looks as it would under ZCA whitening.
    pub fn to_patch_axes(&self, rows: Array2<f32>) -> Array2<f32> {
        match &self.basis {
            Some(basis) => rows.dot(basis),
            None => rows,
        }
    }
}

impl Estimate {
    pub fn new(mut sample: Array2<f32>, components: usize, random: &mut Generator) -> Self {
        let rows = sample.nrows() as f64;
        let sums = sample.fold_axis(Axis(0), 0.0, |sum, &value| sum + f64::from(value));
        let mean = sums.mapv(|sum| (sum / rows) as f32);
        sample -= &mean;
        let squares = sample.fold(0.0, |sum, &value| sum + f64::from(value).powi(2));
        let spread = Some((squares / rows).sqrt() as f32).filter(|spread| *spread > 1e-30);
        let spread = spread.unwrap_or(1.0);
        sample /= spread;
        Self {
            components: components::drawn(components, sample.ncols(), random),
            mean,
            sample,
            spread,
        }
    }

    pub fn iterate(&mut self) {
        let along = self.components.dot(&self.sample.t());
        let turned = along.dot(&self.sample) / self.sample.nrows() as f32;
        self.components = turned + &self.components * SHIFT;
        components::orthonormalise(&mut self.components);
    }

    /// Also returns the largest variance of `z` along any direction. `floor` is the share of all
    /// variance that is added to each component's, so that faint ones are not raised to the level of
    /// strong ones; `None` leaves the patches unwhitened.
    pub fn finish(self, floor: Option<f32>) -> (Whitening, f32) {
        let along = self.sample.dot(&self.components.t()).pow2();
        let variances = along.mean_axis(Axis(0)).expect("a sample has rows");
        let largest = |values: &Array1<f32>| values.fold(0.0, |most: f32, &value| most.max(value));
        let (basis, gains, strongest) = match floor {
            Some(floor) => {
                let gains = variances.mapv(|variance| (variance + floor).recip());
                let left = &variances * &gains;
                let usual = left.mean().filter(|mean| mean.is_normal()).unwrap_or(1.0);
                (Some(self.components), gains / usual, largest(&left) / usual)
            }
            None => {
                let inputs = self.mean.len();
                let gains = Array1::from_elem(inputs, inputs as f32);
                (None, gains, largest(&variances) * inputs as f32)
            }
        };
        let whitening = Whitening {
            mean: self.mean,
            basis,
            scales: gains.sqrt() / self.spread,
        };
        (whitening, strongest.max(1.0))
    }
}
