//! Which features matter, over all the fits of a model.

use std::collections::HashMap;

use serde::Serialize;

use super::Run;
use crate::engine::FitRecord;
use crate::words::message;

#[derive(Debug, Clone, Serialize)]
pub struct Importance {
    pub feature: String,
    pub mean: f64,
    /// Over the shuffles of all fits; for one class, over the fits.
    pub sd: f64,
    /// Whether the class's rows have more of a numeric feature than the others: `high` or `low`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_class: Option<&'static str>,
}

impl Importance {
    /// A class may be known by a feature's absence, which must not pass for a marker.
    pub fn label(&self) -> String {
        match self.in_class {
            Some("high") => message!("feature-high", name = self.feature).into(),
            Some(_) => message!("feature-low", name = self.feature).into(),
            None => self.feature.clone(),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Importances {
    /// Largest first, as are the lists of the classes.
    pub overall: Vec<Importance>,
    pub by_class: Vec<Vec<Importance>>,
}

/// Sums over fits of a value and of its square, and of how far a class's rows lie above the others.
#[derive(Clone, Copy, Default)]
struct Sums([f64; 2], f32);

impl Sums {
    /// All of one fit's `values` together count once.
    fn add(&mut self, values: &[f32]) {
        for value in values.iter().map(|&value| f64::from(value)) {
            self.0[0] += value / values.len() as f64;
            self.0[1] += value * value / values.len() as f64;
        }
    }

    fn over(self, fits: usize, feature: &str) -> Importance {
        let [mean, square] = self.0.map(|sum| sum / fits.max(1) as f64 + 0.0);
        Importance {
            feature: feature.to_string(),
            mean,
            sd: (square - mean * mean).max(0.0).sqrt(),
            in_class: (self.1 != 0.0).then_some(if self.1 > 0.0 { "high" } else { "low" }),
        }
    }
}

impl Run {
    /// A feature that a fit did not select counts as 0 there, since that model does without it.
    pub fn importance(&self, model: usize) -> Importances {
        let fits: Vec<&FitRecord> = (self
            .finished(model)
            .filter(|fit| !fit.importance.is_empty()))
        .collect();
        let classes = (fits
            .iter()
            .map(|fit| fit.importance[0].by_class.len())
            .max())
        .unwrap_or(0);
        let (mut places, mut features) = (HashMap::new(), Vec::<(&str, Sums, Vec<Sums>)>::new());
        for importance in fits.iter().flat_map(|fit| &fit.importance) {
            let place = *places.entry(&importance.feature).or_insert_with(|| {
                features.push((
                    &importance.feature,
                    Sums::default(),
                    vec![Sums::default(); classes],
                ));
                features.len() - 1
            });
            let (_, overall, by_class) = &mut features[place];
            overall.add(&importance.losses);
            (by_class.iter_mut().zip(&importance.by_class))
                .for_each(|(sums, fall)| sums.add(fall.as_slice()));
            (by_class.iter_mut().zip(&importance.excess))
                .for_each(|(sums, excess)| sums.1 += excess);
        }
        // Features that stand in for each other often change no answer, but still the probabilities.
        let in_classes = |sums: &[Sums]| sums.iter().map(|own| own.0[0]).sum::<f64>();
        features.sort_by(|a, b| in_classes(&b.2).total_cmp(&in_classes(&a.2)));
        let ranked = |mut list: Vec<Importance>| {
            list.sort_by(|a, b| b.mean.total_cmp(&a.mean));
            list
        };
        let of_class = |class: usize| {
            let has_class =
                |fit: &&&FitRecord| matches!(fit.importance[0].by_class.get(class), Some(Some(_)));
            let tested = fits.iter().filter(has_class).count();
            let known = features.iter().filter(|_| tested > 0);
            ranked(
                known
                    .map(|(name, _, sums)| sums[class].over(tested, name))
                    .collect(),
            )
        };
        Importances {
            overall: ranked(Vec::from_iter(
                features
                    .iter()
                    .map(|(name, sums, _)| sums.over(fits.len(), name)),
            )),
            by_class: (0..classes).map(of_class).collect(),
        }
    }
}
