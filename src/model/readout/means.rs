//! The read-out `hebb`: a row belongs to the class whose mean is nearest. For regression, the
//! weights are the features' covariances with the target.

use ndarray::{Array1, Axis};

use super::{Kept, Linear, Sums};
use crate::data::Targets;
use crate::model::cells::temperature;

/// The gain is fitted on the kept rows, each scored as if it had not been learned.
pub fn class_means(sums: &Sums, kept: Kept, targets: &Targets) -> Linear {
    let (scaling, shares, count) = (sums.scaling(), sums.mean_targets(), sums.count() as f32);
    let (rows, probes) = kept.into_sorted(sums.width());
    let (probes, targets) = (scaling.apply(probes), targets.select(&rows));
    let (products, squares) = (
        sums.scaled_products(&scaling),
        probes.pow2().sum_axis(Axis(1)),
    );
    if let Targets::Values(values) = &targets {
        let (weights, centred) = (products / count, Array1::from(values.clone()) - shares[0]);
        let scores = probes.dot(&weights) - (&centred * &squares / count).insert_axis(Axis(1));
        let slope = temperature::fit_gain(&scores, &[], &Targets::Values(centred.to_vec()));
        return Linear::new(&scaling, (weights * slope).view(), shares.view(), 1.0);
    }
    let sizes = (&shares * count).round();
    let means = products / sizes.mapv(|size| size.max(1.0));
    // −½‖r − m‖², less the ½‖r‖² that all classes have in common.
    let mut biases = means.pow2().sum_axis(Axis(0)) * -0.5;
    let mut scores = probes.dot(&means) + &biases;
    for (row, mut scores) in scores.rows_mut().into_iter().enumerate() {
        let (own, size) = (&mut scores[targets.class(row)], sizes[targets.class(row)]);
        // Without the row, its class's mean is n / (n − 1) times as far away.
        let half_square = 0.5 * squares[row] - *own;
        *own -= half_square * ((size / (size - 1.0).max(1.0)).powi(2) - 1.0);
    }
    // A class that was never seen must never win.
    let lowest = scores.fold(0.0, |lowest: f32, &score| lowest.min(score)) - sums.width() as f32;
    for class in (0..sizes.len()).filter(|&class| sizes[class] == 0.0) {
        biases[class] = lowest;
        scores.column_mut(class).fill(lowest);
    }
    let gain = temperature::fit_gain(&scores, &[], &targets);
    Linear::new(&scaling, means.view(), biases.view(), gain)
}
