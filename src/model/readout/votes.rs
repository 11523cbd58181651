//! The read-out `votes`: each neuron gives its spikes to the classes, in proportion to its mean
//! response to each. For regression, it votes for the mean target of the rows that it fired for.

use ndarray::{Array1, Array2, Axis};

use super::linear::Scaling;
use super::{Kept, Linear, Sums};
use crate::data::Targets;
use crate::model::cells::temperature;

/// `totals` is outputs × neurons: the sums of response × target. `sizes` is each class's rows.
pub fn shares(totals: &Array2<f64>, sizes: &Array1<f64>) -> Array2<f32> {
    let means = &totals.t() / &sizes.mapv(|size| size.max(1e-9));
    let all = means.sum_axis(Axis(1)).mapv(|sum| sum.max(1e-30));
    (means / all.insert_axis(Axis(1))).mapv(|share| share as f32)
}

/// The features are each neuron's share of a row's spikes.
pub fn votes(sums: &Sums, kept: Kept, targets: &Targets) -> Linear {
    let (plain, (totals, responses)) = (Scaling::none(sums.width()), sums.totals());
    let means = sums.mean_targets();
    if targets.classes().is_none() {
        let mean = f64::from(means[0]);
        let wanted = (&totals.row(0) - responses * mean) / responses.mapv(|sum| sum.max(1e-30));
        return Linear::new(
            &plain,
            wanted
                .mapv(|value| value as f32)
                .insert_axis(Axis(1))
                .view(),
            means.view(),
            1.0,
        );
    }
    let weights = shares(totals, &means.mapv(f64::from));
    let (rows, probes) = kept.into_sorted(sums.width());
    let gain = temperature::fit_gain(&probes.dot(&weights), &[], &targets.select(&rows));
    // A row with no spikes goes to the commonest class.
    Linear::new(&plain, weights.view(), (means * 1e-4).view(), gain)
}
