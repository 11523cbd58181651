//! The rules by which a hidden layer learns without labels. With `u = W·x`, each is
//! `Δw_k = α · Σ (g_k·x − d_k·w_k)` over a batch, for its own gate `g` and decay `d`.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};

use super::Rule;
use crate::model::kernel::{self, math};
use crate::score::NEGLIGIBLE_EXPONENT;

/// The weight of the newest batch in BCM's running mean of `u²`. The threshold must move faster
/// than the weights do, or both oscillate.
pub const THRESHOLD_RATE: f32 = 0.5;
/// Unless a rate is given, `hebb`'s weights grow to about e to this power.
const HEBB_GROWTH: f32 = 24.0;
/// Under `soft`, units settle at a length of 1, but one that loses far more often than it wins would
/// grow without bound. None may pass this length.
const MAX_SOFT_LENGTH: f32 = 2.0;

impl Rule {
    /// Whitening would remove the very components that the other rules find.
    pub fn whitens(self) -> bool {
        !matches!(self, Self::Hebb | Self::Oja | Self::Sanger)
    }

    pub fn default_rate(self, updates: usize) -> f32 {
        match self {
            // The rate averages half of its peak.
            Self::Hebb => (2.0 * HEBB_GROWTH / updates as f32).min(1.0),
            Self::Bcm | Self::Oja => 0.1,
            // Faint components are found slowly.
            Self::Sanger => 1.0,
            _ => 0.5,
        }
    }

    /// Whether units learn by how they rank against each other.
    pub fn competes(self) -> bool {
        matches!(self, Self::Bcm | Self::Competitive | Self::Soft)
    }

    /// How many of a batch's patches act on each of so many units, whose inputs have so many axes.
    pub fn patches_per_unit(self, batch: usize, units: usize, axes: usize) -> f32 {
        match self {
            _ if self.competes() => batch as f32 / units as f32,
            // A unit subtracts what all earlier ones explain, and more units than axes explain each
            // patch several times over.
            Self::Sanger => batch as f32 * (units as f32 / axes as f32).max(1.0),
            _ => batch as f32,
        }
    }

    pub fn formula(self) -> &'static str {
        match self {
            Self::Hebb => "Δw = u·x",
            Self::Oja => "Δw = u·(x − u·w)",
            Self::Sanger => "Δw = u·(x − Σ u·w)",
            Self::Bcm => "Δw = u·(u − θ)·x",
            Self::Competitive => "Δw = winner·u·x",
            Self::Soft => "Δw = ±softmax(u)·(x − u·w)",
            _ => "Δw = 0",
        }
    }
}

/// A rule, with what it remembers between batches.
pub struct Plasticity {
    rule: Rule,
    /// The factor on `u` in `soft`'s softmax.
    sharpness: f32,
    /// BCM's θ for each unit.
    thresholds: Array1<f32>,
    /// How many units won a patch of the last batch, under a rule in which they compete.
    pub winners: usize,
}

impl Plasticity {
    pub fn new(rule: Rule, sharpness: f32, units: usize) -> Self {
        Self {
            rule,
            sharpness,
            thresholds: Array1::ones(units),
            winners: 0,
        }
    }

    /// Learns from the rows of `x`. `weights` has one row per unit.
    pub fn update(&mut self, weights: &mut Array2<f32>, x: ArrayView2<f32>, mut rate: f32) {
        let u = x.dot(&weights.t());
        let mut has_won = vec![false; weights.nrows()];
        let decayed = |gates: &Array2<f32>| {
            let decays = (gates * &u).sum_axis(Axis(0)).insert_axis(Axis(1));
            gates.t().dot(&x) - &*weights * &decays
        };
        let change = match self.rule {
            Rule::Hebb => Some(u.t().dot(&x)),
            Rule::Oja => Some(decayed(&u)),
            Rule::Soft => Some(decayed(&soft_gates(&u, self.sharpness, &mut has_won))),
            Rule::Sanger => {
                let mut overlaps = u.t().dot(&u);
                for (k, mut row) in overlaps.rows_mut().into_iter().enumerate() {
                    row.slice_mut(ndarray::s![k + 1..]).fill(0.0);
                }
                Some(u.t().dot(&x) - overlaps.dot(weights))
            }
            Rule::Bcm => Some(
                bcm_gates(&u, &mut self.thresholds, &mut has_won)
                    .t()
                    .dot(&x),
            ),
            Rule::Competitive => {
                compete(weights, x, u.view(), rate, &mut has_won);
                None
            }
            _ => None,
        };
        if matches!(self.rule, Rule::Oja | Rule::Sanger) {
            // One far outlier would make the decay overshoot.
            let strongest = u.rows().into_iter().map(|u| match self.rule {
                Rule::Sanger => u.dot(&u),
                _ => u.fold(0.0, |most: f32, u| most.max(u * u)),
            });
            rate = rate.min(strongest.fold(0.0, f32::max).recip());
        }
        if let Some(change) = change {
            weights.scaled_add(rate, &change);
        }
        if self.rule == Rule::Soft {
            for mut unit in weights.rows_mut() {
                let excess = unit.dot(&unit).sqrt() / MAX_SOFT_LENGTH;
                if excess > 1.0 {
                    unit /= excess;
                }
            }
        }
        self.winners = has_won.iter().filter(|&&has_won| has_won).count();
    }
}

/// The first of the most excited units.
fn winner(u: ArrayView1<f32>) -> usize {
    let u = u.as_standard_layout();
    let u = u.as_slice().expect("a standard layout");
    kernel::vectorized(
        #[inline(always)]
        || {
            // Unlike those of floats, the largest of whole numbers can be sought in vectors.
            let ranked = |(unit, value): (usize, &f32)| {
                let bits = value.to_bits() as i32;
                i64::from(bits ^ (bits >> 31 & i32::MAX)) << 32 | i64::from(!(unit as u32))
            };
            !(u.iter().enumerate().map(ranked).fold(i64::MIN, i64::max) as u32) as usize
        },
    )
}

fn compete(
    weights: &mut Array2<f32>,
    x: ArrayView2<f32>,
    u: ArrayView2<f32>,
    rate: f32,
    has_won: &mut [bool],
) {
    for (x, u) in x.rows().into_iter().zip(u.rows()) {
        let winner = winner(u);
        weights.row_mut(winner).scaled_add(rate * u[winner], &x);
        has_won[winner] = true;
    }
    let rows = weights.rows_mut().into_iter().zip(has_won);
    rows.filter(|(_, has_won)| **has_won)
        .for_each(|(row, _)| set_length_to_one(row));
}

pub fn set_length_to_one(mut weights: ndarray::ArrayViewMut1<f32>) {
    let length = weights.dot(&weights).sqrt();
    weights *= length.max(f32::MIN_POSITIVE).recip();
}

/// `softmax(sharpness · u)`, negated for all but the winner.
fn soft_gates(u: &Array2<f32>, sharpness: f32, has_won: &mut [bool]) -> Array2<f32> {
    let mut gates = u.as_standard_layout().into_owned();
    for mut row in gates.rows_mut() {
        let winner = winner(row.view());
        let (most, values) = (row[winner], row.as_slice_mut().expect("whole rows"));
        kernel::vectorized(
            #[inline(always)]
            || {
                for value in values {
                    *value = math::exp((sharpness * (*value - most)).max(NEGLIGIBLE_EXPONENT));
                }
            },
        );
        row *= -row.sum().recip();
        row[winner] *= -1.0;
        has_won[winner] = true;
    }
    gates
}

/// Moves each threshold θ, and gives `u · (u − θ)`. The unit that a patch excites most, for its own
/// spread, gets all of that and the others a share, or all would come to prefer the same rarity.
fn bcm_gates(u: &Array2<f32>, thresholds: &mut Array1<f32>, has_won: &mut [bool]) -> Array2<f32> {
    let squares = u.pow2().mean_axis(Axis(0)).expect("a batch has rows");
    *thresholds += &((squares - &*thresholds) * THRESHOLD_RATE);
    let (units, excitement) = (u.ncols() as f32, u / &thresholds.sqrt());
    // The gate grows as u², so a unit with a high threshold must take smaller steps.
    let mut gates = (u - &*thresholds) * u / thresholds.mapv(|theta| theta.max(1.0) * units);
    for (mut gates, excitement) in gates.rows_mut().into_iter().zip(excitement.rows()) {
        let winner = winner(excitement);
        gates[winner] *= units;
        has_won[winner] = true;
    }
    gates
}
