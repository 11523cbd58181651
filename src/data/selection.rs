//! Choosing features by looking at training rows.

use super::profile::Moments;
use super::{Dataset, Targets};

/// The `keep` features that vary most, in their own order. Text columns are always kept.
pub fn most_variable(
    data: &Dataset,
    features: &[usize],
    rows: &[usize],
    keep: usize,
    change: impl Fn(f32) -> f32,
) -> Vec<usize> {
    let (text, numeric): (Vec<usize>, Vec<usize>) = features
        .iter()
        .partition(|&&i| data.table.columns[i].levels.is_some());
    let moments = Moments::of_columns(&data.table, &numeric, rows.iter().copied(), change);
    let mut kept = best(&numeric, moments.iter().map(Moments::sd).collect(), keep);
    kept.extend(text);
    kept.sort_unstable();
    kept
}

/// The `keep` features that each explain most of the variation with the target: the correlation
/// ratio against classes, the squared correlation against a number. Numbers come before text.
pub fn most_telling(data: &Dataset, features: &[usize], rows: &[usize], keep: usize) -> Vec<usize> {
    let moments = Moments::of_columns(&data.table, features, rows.iter().copied(), |cell| cell);
    let scales: Vec<(f64, f64)> = moments
        .iter()
        .map(|m| (m.mean(), m.sd().max(1e-30)))
        .collect();
    let target_mean = Moments::of(rows.iter().map(|&row| data.targets.value(row))).mean();
    let mut sums = vec![vec![0.0; features.len()]; data.targets.outputs()];
    for &row in rows {
        let weight = match &data.targets {
            Targets::Classes { .. } => 1.0,
            Targets::Values(values) => f64::from(values[row]) - target_mean,
        };
        let cells = data.table.row(row);
        for ((sum, &i), (mean, sd)) in sums[data.targets.class(row)]
            .iter_mut()
            .zip(features)
            .zip(&scales)
        {
            if !cells[i].is_nan() {
                *sum += weight * (f64::from(cells[i]) - mean) / sd;
            }
        }
    }
    let sizes = data.targets.class_sizes(rows.iter().copied());
    let score = |(position, &i): (usize, &usize)| match data.table.columns[i].levels {
        Some(_) => -1.0,
        None => sums
            .iter()
            .zip(&sizes)
            .map(|(sum, &size)| sum[position].powi(2) / size.max(1) as f64)
            .sum(),
    };
    best(
        features,
        features.iter().enumerate().map(score).collect(),
        keep,
    )
}

fn best(features: &[usize], scores: Vec<f64>, keep: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..features.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order.truncate(keep);
    order.sort_unstable();
    order
        .into_iter()
        .map(|position| features[position])
        .collect()
}

impl Dataset {
    pub fn most_telling(&self, keep: usize) -> Vec<usize> {
        most_telling(
            self,
            &self.features,
            &crate::random::spread(self.rows(), 5_000).collect::<Vec<_>>(),
            keep,
        )
    }
}
