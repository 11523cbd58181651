//! Layers that learn without labels: how their inputs are prepared, and how they are trained.

mod budget;
mod plasticity;
mod traces;
mod training;
mod weights;
pub mod whitening;

pub use self::budget::Budget;
#[cfg(test)]
pub use self::plasticity::Plasticity;
pub use self::plasticity::activities;
pub use self::traces::Traces;
pub use self::training::LayerTraining;
pub use self::weights::HebbianWeights;
use super::settings::LayerSettings;
use super::shape::Shape;
use crate::model::formula::Formulas;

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
    /// A rule changes its weights. Otherwise it is a control.
    pub learns: bool,
    /// The rule runs exactly as written: on the inputs as they come, one row at a time, at a
    /// constant rate.
    pub is_literal: bool,
    /// Its units answer as they do while learning, and are not rescaled to a spread of 1.
    pub keeps_scale: bool,
    pub has_lateral: bool,
    pub is_clamped: bool,
}

impl HebbianPlan {
    pub fn new(
        keys: &LayerSettings,
        rule: Option<&Formulas>,
        shape: Shape,
        index: usize,
        normalises_pixels: bool,
        is_kept: bool,
    ) -> Self {
        let spec = rule.map(|rule| rule.spec.clone()).unwrap_or_default();
        let is_literal = keys.literal == Some(true) || spec.clamped;
        let keeps_scale = is_literal || spec.lateral.is_some() || spec.threshold.is_some();
        let (fan_in, units, whitens) = (
            shape.fan_in(),
            shape.units(),
            keys.whiten == Some(true) && !is_literal,
        );
        let floor = match (shape.has_filters(), index) {
            (true, 0) => PIXEL_FLOOR,
            (true, _) => MAP_FLOOR,
            (false, _) => DENSE_FLOOR,
        };
        let usual = (MAX_BASIS_VALUES / fan_in).clamp(1, COMPONENTS);
        let components = keys.components.unwrap_or(usual).min(fan_in);
        let axes = if whitens { components } else { fan_in };
        let threshold = keys.threshold.map(|threshold| threshold as f32);
        let threshold = threshold.or(keeps_scale.then_some(0.0));
        Self {
            learns: rule.is_some(),
            is_literal,
            keeps_scale,
            has_lateral: spec.lateral.is_some(),
            is_clamped: spec.clamped,
            has_contrast: normalises_pixels && !is_literal && shape.has_filters() && index == 0,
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
        let lateral = usize::from(self.has_lateral) * (shape.units() - 1);
        shape.units() * (self.axes + 1 + lateral) + shape.fan_in() + self.axes + basis
    }
}

/// Whitening would remove the very components that a rule without competition finds. The control
/// has no rule, and is whitened as the default rule is.
pub fn whitens(rule: Option<&Formulas>) -> bool {
    rule.is_none_or(Formulas::competes)
}

/// The rate of a layer that is given none, and makes so many updates in all.
pub fn default_rate(rule: &Formulas, plan: &HebbianPlan, shape: Shape, updates: usize) -> f32 {
    let mut values = crate::model::formula::Values::default();
    for (name, number) in [
        ("updates", updates),
        ("units", shape.units()),
        ("inputs", plan.axes),
    ] {
        values.set_number(name, number as f32);
    }
    match rule.formula("learning_rate") {
        _ if plan.is_literal => 0.01,
        Some(formula) => values.number(formula),
        None if rule.competes() => 0.5,
        None => 0.1,
    }
}
