//! Elementary functions with no branches or calls, so that loops over them vectorise.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Adding 1.5 × 2²³ rounds a number, and leaves the whole number in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// The coefficients run from the highest power down.
#[inline(always)]
pub fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    coefficients[1..]
        .iter()
        .fold(coefficients[0], |sum, coefficient| sum * x + coefficient)
}

/// `(a, b)` such that eˣ = a + a·b and b is small. `x` is clamped to ±40, and NaN passes through.
#[inline(always)]
fn exp_parts(x: f32) -> (f32, f32) {
    // ln 2 in two parts, of which the first multiplies exactly.
    const LN_2_PARTS: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let x = x.clamp(-40.0, 40.0);
    let rounded = x * LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    let rest = x - twos * LN_2_PARTS[0] - twos * LN_2_PARTS[1];
    let series = [5040.0, 720.0, 120.0, 24.0, 6.0, 2.0, 1.0].map(f32::recip);
    (
        f32::from_bits(rounded.to_bits().wrapping_add(127) << 23),
        rest * polynomial(rest, series),
    )
}

#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let (power, rest) = exp_parts(x);
    power + power * rest
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    let (power, rest) = exp_parts(2.0 * x);
    let less_one = (power - 1.0) + power * rest;
    less_one / (less_one + 2.0)
}

/// For normal, positive `x`.
#[inline(always)]
pub fn ln(x: f32) -> f32 {
    let twos = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let near_one = f32::from_bits(x.to_bits().wrapping_sub((twos << 23) as u32));
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    twos as f32 * LN_2 + ratio * polynomial(ratio * ratio, [2.0 / 7.0, 0.4, 2.0 / 3.0, 2.0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_function_is_right_to_a_few_roundings() {
        let assert_near = |found: f32, wanted: f64| {
            let error = (f64::from(found) - wanted).abs();
            assert!(error <= 5e-7 * wanted.abs(), "{found} against {wanted}");
        };
        for x in (-4000..=4000).flat_map(|i| [i as f32 / 100.0, i as f32 * 1e-9]) {
            assert_near(exp(x), f64::from(x).exp());
            assert_near(tanh(x), f64::from(x).tanh());
            assert_near(ln(x.exp()), f64::from(x.exp()).ln());
        }
    }

    #[test]
    fn extremes_saturate_and_nan_passes_through() {
        assert_eq!([f32::NEG_INFINITY, f32::MAX].map(tanh), [-1.0, 1.0]);
        assert!(exp(f32::NAN).is_nan() && tanh(f32::NAN).is_nan());
    }
}
