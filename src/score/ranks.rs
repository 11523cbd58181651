//! Rank tests, for comparing models over many data sets.

use statrs::distribution::{ChiSquared, ContinuousCDF};

/// SciPy's bounds for an exact signed-rank test: with no ties or zeros, and with them.
const MAX_EXACT: usize = 50;
const MAX_EXACT_WITH_TIES: usize = 13;

/// Ranks from 1 for the smallest value. Equal values share the mean of their ranks.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let shared = below as f64 + (tied.len() + 1) as f64 / 2.0;
        tied.iter().for_each(|&i| ranks[i] = shared);
        below += tied.len();
    }
    ranks
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct Friedman {
    pub statistic: f64,
    pub p: f64,
}

/// Friedman's chi-squared test, corrected for ties, on each data set's ranks of three or more models.
pub fn friedman(rows: &[&[f64]]) -> Option<Friedman> {
    let models = rows.first().map(|row| row.len()).filter(|&all| all >= 3)?;
    let (middle, freedom) = ((models + 1) as f64 / 2.0, (models - 1) as f64);
    let column = |model| rows.iter().map(move |row| row[model] - middle);
    let between: f64 = (0..models).map(|i| column(i).sum::<f64>().powi(2)).sum();
    // Ties shrink this sum of squares, which is the usual correction.
    let total: f64 = (0..models).flat_map(column).map(|own| own * own).sum();
    let statistic = if total > 0.0 {
        freedom * between / total
    } else {
        0.0
    };
    let p = ChiSquared::new(freedom).ok()?.sf(statistic);
    Some(Friedman { statistic, p })
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SignedRanks {
    /// The ranks of the positive differences, less those of the negative ones.
    pub lead: f64,
    /// Two-sided.
    pub p: f64,
}

/// Wilcoxon's signed-rank test, with zeros left out. A difference may be infinite.
pub fn wilcoxon(differences: &[f64]) -> SignedRanks {
    let kept: Vec<f64> = (differences.iter().copied())
        .filter(|&own| own != 0.0)
        .collect();
    let ranks = ranks(&Vec::from_iter(kept.iter().map(|own| own.abs())));
    let lead: f64 = kept
        .iter()
        .zip(&ranks)
        .map(|(own, rank)| own.signum() * rank)
        .sum();
    let variance: f64 = ranks.iter().map(|rank| rank * rank).sum();
    // A tie or a zero leaves the squares short of those of 1 to n.
    let is_plain = variance
        == (1..=differences.len())
            .map(|rank| (rank * rank) as f64)
            .sum::<f64>();
    let p = match differences.len() {
        _ if kept.is_empty() => 1.0,
        ..=MAX_EXACT_WITH_TIES => exact_p(&ranks, lead),
        ..=MAX_EXACT if is_plain => exact_p(&ranks, lead),
        _ => libm::erfc(lead.abs() / (2.0 * variance).sqrt()),
    };
    SignedRanks { lead, p }
}

/// The share of all ways to sign the ranks that give at least this lead, to either side.
fn exact_p(ranks: &[f64], lead: f64) -> f64 {
    // Twice the smaller side's sum, and twice each rank, are whole numbers.
    let most = (ranks.iter().sum::<f64>() - lead.abs()) as usize;
    let mut ways = vec![0.0; most + 1];
    ways[0] = 1.0;
    for doubled in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        (doubled..=most)
            .rev()
            .for_each(|sum| ways[sum] += ways[sum - doubled]);
    }
    (ways.iter().sum::<f64>() * 0.5f64.powi(ranks.len() as i32 - 1)).min(1.0)
}

/// The fewest data sets on which winning every one passes Holm's adjustment for this many pairs.
pub fn least_data_sets(pairs: usize, level: f64) -> usize {
    (2.0 * pairs as f64 / level).log2().floor() as usize + 1
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Deserialize)]
    struct Case {
        scores: Vec<Vec<f64>>,
        ranks: Vec<Vec<f64>>,
        friedman: [f64; 2],
        /// Of the first model against each other one.
        wilcoxon: Vec<f64>,
    }

    #[test]
    fn ranks_and_both_tests_match_scipy_with_ties_and_zeros() {
        let cases: Vec<Case> =
            serde_json::from_str(include_str!("../../tests/fixtures/ranks.json")).unwrap();
        let is_close = |found: f64, wanted: f64| (found - wanted).abs() <= 1e-9 * wanted;
        assert!(cases.len() >= 12);
        for case in cases {
            let found: Vec<Vec<f64>> = case.scores.iter().map(|row| ranks(row)).collect();
            assert_eq!(found, case.ranks);
            let test = friedman(&Vec::from_iter(found.iter().map(Vec::as_slice))).unwrap();
            assert!(
                is_close(test.statistic, case.friedman[0]) && is_close(test.p, case.friedman[1])
            );
            for (wanted, other) in case.wilcoxon.into_iter().zip(1..) {
                let differences = Vec::from_iter(case.scores.iter().map(|row| row[0] - row[other]));
                let p = wilcoxon(&differences).p;
                assert!(is_close(p, wanted), "{p} for {wanted}: {differences:?}");
            }
        }
    }

    #[test]
    fn nothing_but_ties_is_no_evidence() {
        assert_eq!(wilcoxon(&[0.0; 20]).p, 1.0);
        assert_eq!(friedman(&[&[2.0; 3], &[2.0; 3]]).unwrap().p, 1.0);
        assert_eq!(friedman(&[&[1.0, 2.0]]), None);
    }

    #[test]
    fn the_least_number_of_data_sets_is_the_first_that_can_pass() {
        for pairs in [1, 3, 6, 10, 15, 45] {
            let least = least_data_sets(pairs, 0.05);
            let best = |count| pairs as f64 * wilcoxon(&vec![1.0; count]).p;
            assert!(best(least) < 0.05 && best(least - 1) >= 0.05, "{pairs}");
        }
    }
}
