//! The losses. Each fills `errors` with the gradient of the batch's mean loss, and returns the sum.

use crate::data::Targets;
use crate::model::kernel::{self, Matrix, math};
use crate::score::NEGLIGIBLE_EXPONENT;

/// The targets of one batch.
#[derive(Clone, Copy)]
pub struct Labels<'a> {
    pub targets: &'a Targets,
    pub rows: &'a [usize],
    /// Empty if all classes count alike.
    pub class_weights: &'a [f32],
}

impl Labels<'_> {
    /// How much this row of the batch counts.
    pub fn weight(&self, position: usize) -> f32 {
        let class = self.targets.class(self.rows[position]);
        self.class_weights.get(class).copied().unwrap_or(1.0)
    }

    /// Cross-entropy for classes, and the squared error for values.
    pub fn loss(&self, outputs: &Matrix, errors: &mut Matrix) -> f64 {
        let loss = match self.targets {
            Targets::Classes { labels, .. } => cross_entropy(outputs, errors, labels, self.rows),
            Targets::Values(values) | Targets::Distances(values) => {
                squared_error(outputs, errors, values, self.rows)
            }
        };
        if !self.class_weights.is_empty() {
            for (position, errors) in errors.rows_mut(self.rows.len()).enumerate() {
                let weight = self.weight(position);
                errors.iter_mut().for_each(|error| *error *= weight);
            }
        }
        loss
    }
}

/// The outputs are logits. Their exponentials are taken in one sweep, which vectorises.
fn cross_entropy(outputs: &Matrix, errors: &mut Matrix, labels: &[u32], rows: &[usize]) -> f64 {
    let (classes, stride, share) = (
        outputs.columns() - 1,
        outputs.stride(),
        1.0 / rows.len() as f32,
    );
    let (exponents, mut total) = (errors.top_mut(rows.len()), 0.0);
    exponents.copy_from_slice(outputs.top(rows.len()));
    for (exponents, &row) in exponents.chunks_exact_mut(stride).zip(rows) {
        let largest =
            exponents[..classes].iter().fold(
                f32::MIN,
                |most, &logit| if logit > most { logit } else { most },
            );
        total += f64::from(largest - exponents[labels[row] as usize]);
        in_quads(exponents, classes, f32::MIN, |exponent| exponent - largest);
    }
    kernel::vectorized(
        #[inline(always)]
        || {
            for exponent in exponents.iter_mut() {
                *exponent = if *exponent < NEGLIGIBLE_EXPONENT {
                    0.0
                } else {
                    math::exp(*exponent)
                };
            }
        },
    );
    for (errors, &row) in exponents.chunks_exact_mut(stride).zip(rows) {
        let (sum, label) = (errors[..classes].iter().sum::<f32>(), labels[row] as usize);
        let (own, factor) = ((errors[label] / sum - 1.0) * share, share / sum);
        total += f64::from(sum.ln());
        in_quads(errors, classes, 0.0, |term| term * factor);
        errors[label] = own;
    }
    total
}

/// Changes the first `count` values of a row, and sets the rest, which pad it, to `padding`.
#[inline(always)]
fn in_quads(row: &mut [f32], count: usize, padding: f32, change: impl Fn(f32) -> f32) {
    for (quad, first) in row
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .zip((0i32..).step_by(4))
    {
        *quad = std::array::from_fn(|i| {
            if first + (i as i32) < count as i32 {
                change(quad[i])
            } else {
                padding
            }
        });
    }
}

fn squared_error(outputs: &Matrix, errors: &mut Matrix, values: &[f32], rows: &[usize]) -> f64 {
    let outputs = outputs.top(rows.len()).iter().step_by(outputs.stride());
    let (share, mut total) = (1.0 / rows.len() as f32, 0.0);
    for ((output, errors), &row) in outputs.zip(errors.rows_mut(rows.len())).zip(rows) {
        let miss = output - values[row];
        errors[0] = 2.0 * miss * share;
        total += f64::from(miss * miss);
    }
    total
}
