//! The tests that runs saved in format 1 were judged by, so that they keep their verdicts.

use super::{Comparer, Comparisons, Design, OVERLAP_OF_FOLDS};
use crate::score::paired::{self, Estimate};

/// Log loss took smaller probabilities for this.
pub const MIN_PROBABILITY: f32 = 1e-15;

/// Over several splits, the rows counted only where they were grouped.
pub fn estimate(
    design: &Design,
    differences: &[f64],
    bootstrap: impl FnOnce() -> Estimate,
) -> Option<Estimate> {
    if design.has_one_test_set() {
        return Some(bootstrap().with_variance_times((2.0 * design.test_per_train_row).max(1.0)));
    }
    if differences.len() == 1 {
        return Some(bootstrap().with_variance_times(OVERLAP_OF_FOLDS));
    }
    let by_splits = design.corrected_t(differences)?;
    Some(match (design.is_grouped, by_splits.is_degenerate()) {
        (true, _) => by_splits.at_least_as_wide_as(bootstrap()),
        (false, true) => bootstrap(),
        (false, false) => by_splits,
    })
}

/// Holm's method ran over every pair of models, whichever were shown.
pub(super) fn adjust(
    comparer: &mut Comparer,
    leader: usize,
    models: &[usize],
    shown: &mut Comparisons,
) {
    let mut p_values = Vec::from_iter(shown.leads.values().map(|lead| lead.estimate.p()));
    let others = Vec::from_iter(models.iter().copied().filter(|&model| model != leader));
    for (i, &a) in others.iter().enumerate() {
        let estimates = others[..i].iter().filter_map(|&b| comparer.compare(a, b));
        p_values.extend(estimates.flatten().map(|estimate| estimate.p()));
    }
    shown.set_adjusted(paired::holm(&p_values));
}
