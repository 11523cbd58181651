//! Layers that learn without labels: how their inputs are prepared, and how they are trained.

mod budget;
mod training;
mod weights;
pub mod whitening;

pub use self::budget::Budget;
pub use self::training::LayerTraining;
pub use self::weights::HebbianWeights;
use super::settings::LayerSettings;
use super::shape::Shape;

const COMPONENTS: usize = 128;
/// By default, the components of very long inputs hold no more values than this.
const MAX_BASIS_VALUES: usize = 1 << 22;
/// The shares of all variance that whitening adds to each component's. Only in patches of pixels do
/// faint components tell as much as strong ones.
const PIXEL_FLOOR: f32 = 0.002;
const MAP_FLOOR: f32 = 0.01;
const DENSE_FLOOR: f32 = 0.1;
const FILTER_THRESHOLD: f32 = 0.25;
/// Unless one is given, dense units have thresholds spread evenly over this range, in standard
/// deviations. With one for all, a table of few columns would get few distinct features.
const DENSE_THRESHOLDS: [f32; 2] = [-1.5, 2.0];

#[derive(Clone, Copy)]
pub struct HebbianPlan {
    pub has_contrast: bool,
    /// The share of all variance that whitening adds to each component's; `None` is no whitening.
    pub whitening_floor: Option<f32>,
    /// How many components whitening keeps.
    pub components: usize,
    /// The length of the rules' `x`.
    pub axes: usize,
    pub threshold: Option<f32>,
    pub epochs: Option<usize>,
    /// The Hebbian weights stay with the model, since no optimiser takes the layer over.
    pub is_kept: bool,
    /// Whitening is cheaper as a product of its own than folded into the weights.
    pub projects: bool,
}

impl HebbianPlan {
    pub fn new(
        keys: &LayerSettings,
        shape: Shape,
        index: usize,
        normalises_pixels: bool,
        is_kept: bool,
    ) -> Self {
        let (fan_in, units, whitens) = (shape.fan_in(), shape.units(), keys.whiten == Some(true));
        let floor = match (shape.has_filters(), index) {
            (true, 0) => PIXEL_FLOOR,
            (true, _) => MAP_FLOOR,
            (false, _) => DENSE_FLOOR,
        };
        let usual = (MAX_BASIS_VALUES / fan_in).clamp(1, COMPONENTS);
        let components = keys.components.unwrap_or(usual).min(fan_in);
        let axes = if whitens { components } else { fan_in };
        let threshold = keys.threshold.map(|threshold| threshold as f32);
        Self {
            has_contrast: normalises_pixels && shape.has_filters() && index == 0,
            whitening_floor: whitens.then_some(floor),
            components,
            axes,
            threshold: threshold.or(shape.has_filters().then_some(FILTER_THRESHOLD)),
            epochs: keys.epochs,
            is_kept,
            projects: is_kept && (fan_in + units) * axes < fan_in * units,
        }
    }

    pub fn threshold_of(&self, unit: usize) -> f32 {
        // Multiples of the golden ratio fill a range evenly, however many are taken.
        const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
        let [low, high] = DENSE_THRESHOLDS;
        let spread = low + (high - low) * (unit as f64 * GOLDEN_RATIO).fract() as f32;
        self.threshold.unwrap_or(spread)
    }

    /// The weights and gains, and the mean, scales and basis of the whitening.
    pub fn parameters(&self, shape: Shape) -> usize {
        let basis = self
            .whitening_floor
            .map_or(0, |_| self.axes * shape.fan_in());
        shape.units() * (self.axes + 1) + shape.fan_in() + self.axes + basis
    }
}
