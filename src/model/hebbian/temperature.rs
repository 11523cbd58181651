//! Turning Hebbian outputs, whose scale is arbitrary, into usable probabilities.

use ndarray::Array2;

use crate::data::Targets;
use crate::score::softmax;

/// The factor on `outputs` with the least loss. Class targets are smoothed by one row's worth, or
/// rows that are all right would ask for an infinite factor.
pub fn fit_gain(outputs: &Array2<f32>, targets: &Targets) -> f32 {
    let rows = || outputs.rows().into_iter().enumerate();
    let Some(classes) = targets.classes() else {
        let sum = |term: &dyn Fn(usize, f64) -> f64| {
            rows()
                .map(|(row, output)| term(row, output[0].into()))
                .sum::<f64>()
        };
        return (sum(&|row, output| output * f64::from(targets.value(row)))
            / sum(&|_, output| output * output).max(1e-30))
        .max(0.0) as f32;
    };
    let size = outputs
        .abs()
        .mean()
        .filter(|size| size.is_normal())
        .unwrap_or(1.0);
    let (mut low, mut high) = (1e-3f32, 1e4f32);
    let smoothing = 1.0 / (outputs.nrows() + 1) as f32;
    let mut probabilities = vec![0.0; classes];
    // The loss is convex in the gain, so bisect on the sign of its slope.
    for _ in 0..14 {
        let middle = (low * high).sqrt();
        let slopes = rows().map(|(row, outputs)| {
            probabilities
                .iter_mut()
                .zip(outputs)
                .for_each(|(scaled, output)| *scaled = output / size * middle);
            softmax(&mut probabilities);
            let expected: f32 = probabilities
                .iter()
                .zip(outputs)
                .map(|(p, output)| (p - smoothing / classes as f32) * output)
                .sum();
            expected - (1.0 - smoothing) * outputs[targets.class(row)]
        });
        if slopes.sum::<f32>() >= 0.0 {
            high = middle
        } else {
            low = middle
        }
    }
    ((low * high).sqrt() / size).min(f32::MAX)
}

/// Scales one row of outputs and, if they are classes, makes them probabilities.
pub fn apply(outputs: &mut [f32], gain: f32) {
    if let [value] = outputs {
        *value *= gain;
        return;
    }
    let largest = outputs.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    for output in outputs.iter_mut().filter(|output| output.is_finite()) {
        // A gap too small to survive the softmax is widened, so that no answer changes.
        *output = if *output < largest {
            ((*output - largest) * gain).min(-1e-6)
        } else {
            0.0
        };
    }
    softmax(outputs);
}
