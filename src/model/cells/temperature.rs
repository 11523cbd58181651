//! Turning Hebbian outputs, whose scale is arbitrary, into usable probabilities.

use ndarray::Array2;

use crate::data::Targets;
use crate::score::{Predictions, softmax, softmax_for_learning};

/// The factor on `outputs` with the least loss. Class targets are smoothed by one row's worth, or
/// rows that are all right would ask for an infinite factor. `bias` is empty, or has a term for each class.
pub fn fit_gain(outputs: &Array2<f32>, bias: &[f32], targets: &Targets) -> f32 {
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
            add(&mut probabilities, bias);
            softmax_for_learning(&mut probabilities);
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

fn add(outputs: &mut [f32], bias: &[f32]) {
    outputs
        .iter_mut()
        .zip(bias)
        .for_each(|(output, bias)| *output += bias);
}

/// The logarithms of the class `shares`, if the read-out needs them added.
///
/// Evidence that is weighed against each class's share treats all classes as equally likely. That
/// serves rare classes well while the inputs say something, but answers almost at random when they do
/// not. So the shares come back if, on training rows left out of their own cells, the answers are
/// worse than the majority's: far worse, or clearly worse with no information in them.
pub fn needed_bias(outputs: &Array2<f32>, shares: &[f32], targets: &Targets) -> Vec<f32> {
    const FAR_WORSE: f64 = 0.1;
    const STANDARD_ERRORS: f64 = 2.0;
    /// In nats over all rows: a gain that fits noise saves less 49 times in 50.
    const MIN_INFORMATION: f64 = 2.0;

    let (rows, answers) = (outputs.nrows(), Predictions::covered(outputs.clone()));
    let right = (0..rows)
        .filter(|&row| answers.class(row) == Some(targets.class(row)))
        .count() as f64
        / rows as f64;
    let majority = f64::from(shares.iter().copied().fold(0.0, f32::max));
    let shortfall =
        majority - right - STANDARD_ERRORS * (right * (1.0 - right) / rows as f64).sqrt();
    if shortfall <= 0.0 {
        return Vec::new();
    }
    let bias: Vec<f32> = shares.iter().map(|share| share.ln()).collect();
    let loss = |gain: f32| -> f64 {
        let surprise = |(row, outputs): (usize, ndarray::ArrayView1<f32>)| {
            let mut probabilities = outputs.to_vec();
            apply(&mut probabilities, gain, &bias);
            -f64::from(probabilities[targets.class(row)].max(f32::MIN_POSITIVE)).ln()
        };
        outputs.rows().into_iter().enumerate().map(surprise).sum()
    };
    let information = loss(0.0) - loss(fit_gain(outputs, &bias, targets));
    if shortfall > FAR_WORSE || information < MIN_INFORMATION {
        bias
    } else {
        Vec::new()
    }
}

/// Scales one row of outputs and, if they are classes, makes them probabilities.
pub fn apply(outputs: &mut [f32], gain: f32, bias: &[f32]) {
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
    add(outputs, bias);
    softmax(outputs);
}
