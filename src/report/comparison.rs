//! Which test compares two models, given how their rows were split, and when none can.

pub(super) mod format_1;

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::Run;
use super::design::Design;
use crate::engine::FitRecord;
use crate::score::bootstrap::Units;
use crate::score::jackknife;
use crate::score::paired::{self, Estimate};
use crate::words::{Message, counted, message};

/// With fewer rows or groups, even a model that is better on all of them may be so by chance.
pub const MIN_UNITS: usize = 5;
/// Over folds, the corrected t-test finds about this many times the variance of the test rows alone.
const OVERLAP_OF_FOLDS: f64 = 2.0;

/// Why the data cannot support a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case", tag = "code")]
pub enum NoVerdict {
    ConstantTarget,
    FewRows { tested: usize },
    FewGroups { tested: usize },
    DominantGroup,
    FewOfRareClass { tested: usize },
    TooManyProbabilities,
}

impl NoVerdict {
    pub fn message(self) -> Message {
        let least = MIN_UNITS;
        match self {
            Self::ConstantTarget => message!("no-verdict-constant"),
            Self::FewRows { tested } => {
                message!("no-verdict-few-rows", rows = counted("rows", tested), least)
            }
            Self::FewGroups { tested } => message!(
                "no-verdict-few-groups",
                groups = counted("groups", tested),
                least
            ),
            Self::FewOfRareClass { tested } => message!("no-verdict-rare-class", tested, least),
            Self::TooManyProbabilities => message!("no-verdict-probabilities"),
            Self::DominantGroup => message!("no-verdict-dominant-group"),
        }
    }
}

/// One model's fits on the splits that both models have finished.
pub type Fits<'a> = Vec<&'a FitRecord>;

/// One model's score less another's.
#[derive(Clone, Copy)]
pub struct Lead {
    pub estimate: Estimate,
    pub p_adjusted: f64,
}

/// One model against each of the others.
#[derive(Default)]
pub struct Comparisons {
    /// By rival.
    pub leads: BTreeMap<usize, Lead>,
    pub withheld: Option<NoVerdict>,
}

impl Comparisons {
    pub fn of(run: &Run, leader: usize, models: &[usize]) -> Self {
        let stage = crate::system::progress::stage(message!("stage-comparing"));
        let (mut comparer, mut all) = (Comparer::new(run), Self::default());
        for (done, &rival) in models.iter().filter(|&&model| model != leader).enumerate() {
            stage.watch(done as f64 / models.len() as f64);
            match comparer.compare(leader, rival) {
                Some(Ok(estimate)) => {
                    let lead = Lead {
                        estimate,
                        p_adjusted: estimate.p(),
                    };
                    all.leads.insert(rival, lead);
                }
                Some(Err(reason)) => all.withheld = Some(reason),
                None => {}
            }
        }
        if run.header.format_1_verdicts {
            format_1::adjust(&mut comparer, leader, models, &mut all);
        } else {
            let p_values = Vec::from_iter(all.leads.values().map(|lead| lead.p_adjusted));
            all.set_adjusted(paired::holm_for_leader(&p_values));
        }
        all
    }

    fn set_adjusted(&mut self, p_values: Vec<f64>) {
        (self.leads.values_mut().zip(p_values)).for_each(|(lead, p)| lead.p_adjusted = p);
    }
}

/// Compares pairs of a run's models, and resamples each model only once.
struct Comparer<'a> {
    run: &'a Run,
    fits: Vec<Fits<'a>>,
    /// By the splits compared.
    designs: HashMap<Vec<usize>, Result<Design, NoVerdict>>,
    /// By model and splits, which also decide between the bootstrap and the jackknife.
    resampled: HashMap<(usize, Vec<usize>), Vec<f64>>,
}

impl<'a> Comparer<'a> {
    fn new(run: &'a Run) -> Self {
        Self {
            run,
            fits: run
                .models()
                .map(|model| run.finished(model).collect())
                .collect(),
            designs: HashMap::new(),
            resampled: HashMap::new(),
        }
    }

    /// The score of `a` less that of `b`. `None` until they have enough splits in common.
    fn compare(&mut self, a: usize, b: usize) -> Option<Result<Estimate, NoVerdict>> {
        let (run, theirs) = (self.run, &self.fits[b]);
        let twin = |fit: &FitRecord| {
            let found = theirs.binary_search_by_key(&fit.id.split, |other| other.id.split);
            Some(theirs[found.ok()?]).filter(|twin| twin.tested.rows == fit.tested.rows)
        };
        let (a, b): (Fits, Fits) = self.fits[a]
            .iter()
            .filter_map(|&fit| Some((fit, twin(fit)?)))
            .unzip();
        if a.len() < if run.header.same_test_rows { 1 } else { 2 } {
            return None;
        }
        let splits: Vec<usize> = a.iter().map(|fit| fit.id.split).collect();
        let design = match self
            .designs
            .entry(splits.clone())
            .or_insert_with(|| Design::of(run, &a))
        {
            Ok(design) => design,
            // More splits may yet bring more groups.
            Err(_) if splits.len() < run.header.splits && !run.header.same_test_rows => {
                return None;
            }
            Err(reason) => return Some(Err(*reason)),
        };
        let scores = design
            .scores(run, &a)?
            .into_iter()
            .zip(design.scores(run, &b)?);
        let differences: Vec<f64> = scores.map(|(a, b)| a - b).collect();
        let difference = paired::mean(&differences);
        let resampled = &mut self.resampled;
        let mut resample = |method: fn(&Design, &Run, &Fits) -> Vec<f64>| {
            [&a, &b].map(|fits| {
                let known = resampled.entry((fits[0].id.model, splits.clone()));
                known.or_insert_with(|| method(design, run, fits)).clone()
            })
        };
        let mut bootstrap = || {
            let [a, b] = resample(Design::bootstrap);
            Units::estimate(difference, [&a, &b], design.evidence, design.is_grouped)
        };
        if run.header.format_1_verdicts {
            return format_1::estimate(design, &differences, bootstrap).map(Ok);
        }
        if design.has_one_test_set() {
            return Some(Ok(bootstrap().with_variance_times(design.training_luck())));
        }
        if differences.len() == 1 {
            return Some(Ok(bootstrap().with_variance_times(OVERLAP_OF_FOLDS)));
        }
        let [a, b] = resample(Design::jackknife);
        let by_units = jackknife::estimate(difference, [&a, &b], design.evidence);
        let by_splits = design.corrected_t(&differences)?;
        Some(Ok(by_splits.moderated_by(
            by_units.with_variance_times(design.overlap()),
        )))
    }
}
