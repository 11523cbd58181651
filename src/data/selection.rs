//! Choosing features by looking at training rows.

use super::profile::Moments;
use super::{Dataset, MAX_LEVELS, Targets};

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

/// The `keep` features that each share most of their variation with the target: for a number, the
/// correlation ratio against classes or the squared correlation against a number.
pub fn most_telling(data: &Dataset, features: &[usize], rows: &[usize], keep: usize) -> Vec<usize> {
    let moments = Moments::of_columns(&data.table, features, rows.iter().copied(), |cell| cell);
    let scales: Vec<(f64, f64)> = moments
        .iter()
        .map(|m| (m.mean(), m.sd().max(1e-30)))
        .collect();
    let target = Moments::of(rows.iter().map(|&row| data.targets.value(row)));
    let (target_mean, target_sd) = (target.mean(), target.sd().max(1e-30));
    // What a row adds to its class's sums: 1, or its standardised target.
    let weighted: Vec<(usize, f64)> = (rows.iter())
        .map(|&row| match &data.targets {
            Targets::Classes { .. } => (row, 1.0),
            Targets::Values(values) | Targets::Distances(values) => {
                (row, (f64::from(values[row]) - target_mean) / target_sd)
            }
        })
        .collect();
    let sums = match data.table.affords_zeros(data.rows()) {
        true => sums_of_all_cells(data, features, &scales, rows, &weighted),
        false => sums_of_stored_cells(data, features, &scales, &weighted),
    };
    let sizes = data.targets.class_sizes(rows.iter().copied());
    let score = |(position, &i): (usize, &usize)| match &data.table.columns[i].levels {
        Some(levels) => share_of_text(data, i, levels.len(), &weighted, &sizes),
        None => {
            let explained = (sums.iter().zip(&sizes))
                .map(|(sum, &size)| sum[position].powi(2) / size.max(1) as f64);
            explained.sum::<f64>() / rows.len() as f64
        }
    };
    best(
        features,
        features.iter().enumerate().map(score).collect(),
        keep,
    )
}

/// For each class and feature, the weighted sum of the standardised cells that are present.
fn sums_of_all_cells(
    data: &Dataset,
    features: &[usize],
    scales: &[(f64, f64)],
    rows: &[usize],
    weighted: &[(usize, f64)],
) -> Vec<Vec<f64>> {
    let mut sums = vec![vec![0.0; features.len()]; data.targets.outputs()];
    for (cells, &(row, weight)) in data.table.select(rows).zip(weighted) {
        let (cells, own) = (&*cells, sums[data.targets.class(row)].iter_mut());
        for ((sum, &i), (mean, sd)) in own.zip(features).zip(scales) {
            if !cells[i].is_nan() {
                *sum += weight * (f64::from(cells[i]) - mean) / sd;
            }
        }
    }
    sums
}

/// The same sums, from those of the stored cells and the weight of the rows where a feature is 0.
fn sums_of_stored_cells(
    data: &Dataset,
    features: &[usize],
    scales: &[(f64, f64)],
    weighted: &[(usize, f64)],
) -> Vec<Vec<f64>> {
    let mut positions = vec![None; data.table.columns.len()];
    (features.iter().enumerate()).for_each(|(position, &i)| positions[i] = Some(position));
    let mut classes = vec![Vec::new(); data.targets.outputs()];
    (weighted.iter()).for_each(|&own| classes[data.targets.class(own.0)].push(own));
    let sums = |rows: &Vec<(usize, f64)>| {
        let all: f64 = rows.iter().map(|(_, weight)| weight).sum();
        // The sum about the mean, and the weight of the stored cells.
        let mut stored = vec![(0.0, 0.0); features.len()];
        for &(row, weight) in rows {
            data.table.visit_row(row, |column, cell| {
                let Some(at) = positions[column] else { return };
                stored[at].1 += weight;
                if !cell.is_nan() {
                    stored[at].0 += weight * (f64::from(cell) - scales[at].0);
                }
            });
        }
        (stored.iter().zip(scales))
            .map(|((sum, weight), (mean, sd))| (sum - (all - weight) * mean) / sd)
            .collect()
    };
    classes.iter().map(sums).collect()
}

/// As [`most_telling`] scores a text column: Cramér's V squared against classes, the correlation ratio against a
/// number. What so many values would explain by chance is taken off. Values and classes count only
/// if these rows have them, and a column with more values than get an input comes last.
fn share_of_text(
    data: &Dataset,
    column: usize,
    levels: usize,
    weighted: &[(usize, f64)],
    class_sizes: &[usize],
) -> f64 {
    let outputs = data.targets.outputs();
    // A missing cell is one more value.
    let mut groups = vec![(0.0, vec![0.0; outputs]); levels + 1];
    for &(row, weight) in weighted {
        let cell = data.table.cell(row, column);
        let (size, sums) = &mut groups[if cell.is_nan() { levels } else { cell as usize }];
        *size += 1.0;
        sums[data.targets.class(row)] += weight;
    }
    if groups[..levels]
        .iter()
        .filter(|(size, _)| *size > 0.0)
        .count()
        > MAX_LEVELS
    {
        return -1.0;
    }
    groups.retain(|(size, _)| *size > 0.0);

    let terms = groups.iter().flat_map(|(size, sums)| {
        (sums.iter().zip(class_sizes))
            .map(move |(sum, &all)| sum * sum / (size * all.max(1) as f64))
    });
    let (total, free_values) = (terms.sum::<f64>(), groups.len() as f64 - 1.0);
    let (explained, free_outputs) = match data.targets {
        Targets::Classes { .. } => (
            total - 1.0,
            class_sizes.iter().filter(|&&size| size > 0).count() as f64 - 1.0,
        ),
        _ => (total, 1.0),
    };
    let by_chance = free_values * free_outputs / weighted.len() as f64;
    (explained - by_chance) / free_values.min(free_outputs).max(1.0)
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
    pub fn most_telling(&self, features: &[usize], keep: usize) -> Vec<usize> {
        most_telling(
            self,
            features,
            &crate::random::spread(self.rows(), 5_000).collect::<Vec<_>>(),
            keep,
        )
    }
}
