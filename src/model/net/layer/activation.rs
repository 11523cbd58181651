//! Activation functions, each with its slope.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use ndarray::{Array2, ArrayView2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::kernel::math;
use crate::model::{Activity, Idle, Maps};
use crate::words::Message;

/// The slope of `leaky_relu` below 0.
const LEAK: f32 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Activation {
    Sigmoid,
    Tanh,
    Relu,
    LeakyRelu,
    Gelu,
    Identity,
    /// Limits a value to the range from 0 to 1.
    Clip,
    /// 1 above 0, and else 0. Only for layers that learn without labels.
    Step,
    /// -1 below 0, and else 1. Only for layers that learn without labels.
    Sign,
}

impl Activation {
    /// Replaces each `z` by its activation, and writes the slope there.
    #[inline(always)]
    pub fn apply(self, values: &mut [f32], slopes: &mut [f32]) {
        #[inline(always)]
        fn each(values: &mut [f32], slopes: &mut [f32], function: impl Fn(f32) -> (f32, f32)) {
            for (value, slope) in values.iter_mut().zip(slopes) {
                (*value, *slope) = function(*value);
            }
        }
        match self {
            Self::Sigmoid => each(
                values,
                slopes,
                #[inline(always)]
                |z| {
                    let value = 1.0 / (1.0 + math::exp(-z));
                    (value, value * (1.0 - value))
                },
            ),
            Self::Tanh => each(
                values,
                slopes,
                #[inline(always)]
                |z| {
                    let value = math::tanh(z);
                    (value, 1.0 - value * value)
                },
            ),
            // Written so that NaN passes through, to be noticed in the loss.
            Self::Relu => each(values, slopes, |z| {
                let kept = u32::from(z <= 0.0).wrapping_sub(1);
                (
                    f32::from_bits(z.to_bits() & kept),
                    f32::from_bits(1f32.to_bits() & kept),
                )
            }),
            Self::LeakyRelu => each(values, slopes, |z| {
                if z <= 0.0 { (LEAK * z, LEAK) } else { (z, 1.0) }
            }),
            #[expect(
                clippy::redundant_closure,
                reason = "only a closure can be forced inline"
            )]
            Self::Gelu => each(
                values,
                slopes,
                #[inline(always)]
                |z| gelu(z),
            ),
            Self::Identity => slopes.fill(1.0),
            Self::Step => each(values, slopes, |z| (f32::from(z > 0.0), 0.0)),
            Self::Sign => each(values, slopes, |z| (if z < 0.0 { -1.0 } else { 1.0 }, 0.0)),
            Self::Clip => each(values, slopes, |z| {
                (z.clamp(0.0, 1.0), f32::from((z > 0.0) & (z < 1.0)))
            }),
        }
    }

    pub fn of(self, sum: f32) -> f32 {
        let mut value = [sum];
        self.apply(&mut value, &mut [0.0]);
        value[0]
    }

    /// A larger input never gives a smaller value.
    pub fn is_monotonic(self) -> bool {
        self != Self::Gelu
    }

    pub fn is_rectifier(self) -> bool {
        matches!(self, Self::Relu | Self::LeakyRelu | Self::Gelu | Self::Clip)
    }

    pub fn name(self) -> String {
        serde_json::json!(self)
            .as_str()
            .unwrap_or_default()
            .to_string()
    }

    /// With `maps`, a unit is a filter at all of its places.
    pub fn activity(self, name: Message, values: Array2<f32>, maps: Option<Maps>) -> Activity {
        let units = maps.map_or(values.ncols(), |maps| maps.shape.channels);
        let by_unit = values.to_shape((values.len() / units, units));
        Activity {
            name,
            idle: self.idle(by_unit.expect("whole places").view()),
            values,
            maps,
        }
    }

    /// Dead units are never positive; saturated ones sit at a bound for nine rows in ten.
    pub fn idle(self, values: ArrayView2<f32>) -> Option<(Idle, f64)> {
        let (word, needed, is_flat): (_, _, fn(f32) -> bool) = match self {
            Self::Identity | Self::Sign => return None,
            Self::Sigmoid => (Idle::Saturated, 0.9, |value| (value - 0.5).abs() > 0.49),
            Self::Tanh => (Idle::Saturated, 0.9, |value| value.abs() > 0.98),
            _ => (Idle::Dead, 1.0, |value| value <= 0.0),
        };
        let flat_rows = values
            .columns()
            .into_iter()
            .map(|unit| unit.iter().filter(|&&value| is_flat(value)).count());
        let idle = flat_rows
            .filter(|&rows| rows as f64 >= needed * values.nrows() as f64)
            .count();
        Some((word, idle as f64 / values.ncols() as f64))
    }
}

/// z·Φ(z) and its slope, with erf by Abramowitz and Stegun's formula 7.1.26.
#[inline(always)]
fn gelu(z: f32) -> (f32, f32) {
    const SERIES: [f32; 5] = [
        1.061_405_4,
        -1.453_152,
        1.421_413_8,
        -0.284_496_72,
        0.254_829_6,
    ];
    // The far tails are cut to 0, since they would lead to denormal numbers.
    let bell = math::exp(-0.5 * z * z) * if z.abs() > 7.0 { 0.0 } else { 1.0 };
    let t = 1.0 / (1.0 + 0.327_591_1 * FRAC_1_SQRT_2 * z.abs());
    let tail = 0.5 * t * math::polynomial(t, SERIES) * bell;
    let below = if z < 0.0 { tail } else { 1.0 - tail };
    (z * below, below + z * bell * TAU.sqrt().recip())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_is_the_erf_form() {
        for z in (-1000..=1000).map(|i| i as f32 / 100.0) {
            let wanted = 0.5 * z * (1.0 + libm::erff(z * FRAC_1_SQRT_2));
            assert!((gelu(z).0 - wanted).abs() < 1e-6, "at {z}");
        }
    }
}
