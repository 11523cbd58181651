//! The read-out `decorrelated`, which is ridge regression on scaled features `R`:
//! `W = (RᵀR + λI)⁻¹ RᵀT`. With fewer rows than features it takes the dual form,
//! `W = Rᵀ (RRᵀ + λI)⁻¹ T`, which gives the same weights from a smaller system. Class weights multiply
//! each row of `R` and `T` by the root of its weight.

use ndarray::{Array1, Array2, ArrayView2, Axis, concatenate, s};

use super::linear::Scaling;
use super::sums::{PROBE_ROWS, probe_positions, wanted};
use super::{Kept, Linear, Sums};
use crate::data::Targets;
use crate::model::algebra::{Cholesky, Symmetric};
use crate::model::cells::temperature;

/// Below this many times the system's trace over the root of its size, a ridge would be lost in the
/// rounding of the system's elements.
const MIN_RIDGE: f64 = 2e-6;
/// Keeps a row that decides its own answer from being divided by 0.
const MIN_SLACK: f32 = 1e-7;

/// What is gathered in the one pass over the rows.
#[derive(Clone)]
pub struct Correlations {
    sums: Sums,
    /// Every row in the dual form; otherwise a few.
    kept: Kept,
    gram: Option<Gram>,
}

/// `Σ (r − origin)·(r − origin)ᵀ`. An origin near the mean spares `f32` a difference of large sums.
#[derive(Clone)]
struct Gram {
    products: Symmetric,
    origin: Option<Array1<f32>>,
    block: Array2<f32>,
    /// The root of each waiting row's weight.
    roots: Vec<f32>,
    waiting: usize,
}

impl Gram {
    fn add(&mut self, features: ArrayView2<f32>, weights: impl Iterator<Item = f32>) {
        for (row, weight) in features.rows().into_iter().zip(weights) {
            self.roots.push(weight.sqrt());
            self.block.row_mut(self.waiting).assign(&row);
            self.waiting += 1;
            if self.waiting == self.block.nrows() {
                self.flush();
            }
        }
    }

    fn flush(&mut self) {
        let mut block = self
            .block
            .slice_mut(s![..std::mem::take(&mut self.waiting), ..]);
        self.origin = self.origin.take().or_else(|| block.mean_axis(Axis(0)));
        if let Some(origin) = &self.origin {
            block -= origin;
            for (mut row, root) in block.rows_mut().into_iter().zip(self.roots.drain(..)) {
                row *= root;
            }
            self.products.add_outer_products(block.view());
        }
    }

    /// `RᵀR`.
    fn into_scaled(mut self, scaling: &Scaling, weight: f32) -> Symmetric {
        self.flush();
        let offsets = self
            .origin
            .map_or(scaling.means.clone(), |origin| origin - &scaling.means);
        let (offsets, factors) = ((offsets * weight.sqrt()).to_vec(), scaling.factors.to_vec());
        (self.products)
            .change(|i, j, sum| (sum - offsets[i] * offsets[j]) * factors[i] * factors[j]);
        self.products
    }
}

impl Correlations {
    pub fn new(sums: Sums, rows: usize) -> Self {
        let width = sums.width();
        let gram = (rows >= width).then(|| Gram {
            products: Symmetric::zeros(width),
            origin: None,
            block: Array2::zeros((Symmetric::block_rows(width), width)),
            roots: Vec::new(),
            waiting: 0,
        });
        let kept = gram
            .as_ref()
            .map_or(Kept::all(), |_| Kept::probes(rows, width));
        Self { sums, kept, gram }
    }

    pub fn add(&mut self, features: ArrayView2<f32>, rows: &[usize], targets: &Targets) {
        self.sums.add(features, rows, targets);
        self.kept.offer(features, rows);
        if let Some(gram) = &mut self.gram {
            let weight = |&row: &usize| self.sums.class_weights[targets.class(row)];
            gram.add(features, rows.iter().map(weight));
        }
    }

    /// `λ` is a ridge times the number of features. Of several, the one that does best on rows
    /// left out one at a time is used.
    pub fn into_solver(self, ridges: &[f64], targets: &Targets) -> Solver {
        let (sums, scaling) = (&self.sums, self.sums.scaling());
        let (count, width, shares) = (sums.rows.max(1), sums.width(), sums.mean_targets());
        let (rows, kept) = self.kept.into_sorted(width);
        let (kept, targets) = (scaling.apply(kept), targets.select(&rows));
        let (centred, probes) = (wanted(&targets) - &shares, probe_positions(rows.len()));
        let weight = sums.count() as f32;
        let weights = Array2::from_shape_fn((rows.len(), 1), |(row, _)| {
            sums.class_weights[targets.class(row)]
        });
        let (system, sides, dual) = match self.gram {
            Some(gram) => {
                let sides = [
                    sums.scaled_products(&scaling),
                    kept.select(Axis(0), &probes).reversed_axes(),
                ];
                (gram.into_scaled(&scaling, weight), sides, None)
            }
            None => {
                let units = Array2::from_shape_fn((count, probes.len()), |(i, j)| {
                    f32::from(probes[j] == i)
                });
                let roots = weights.sqrt();
                let (sides, kept) = ([centred * &roots, units], kept * &roots);
                (Symmetric::zeros(count), sides, Some(kept))
            }
        };
        let least = MIN_RIDGE * count as f64 / (system.size() as f64).sqrt();
        Solver {
            ridges: ridges
                .iter()
                .map(|ridge| ridge.max(least) * width as f64)
                .collect(),
            system: Some(system),
            sides: concatenate![Axis(1), sides[0], sides[1]],
            dual,
            features_summed: 0,
            factoring: None,
            probe_targets: targets.select(&probes),
            probe_weights: weights.select(Axis(0), &probes).remove_axis(Axis(1)),
            roots: weights.iter().map(|weight| weight.sqrt()).collect(),
            weight,
            best: None,
            rows: count,
            scaling,
            shares,
        }
    }
}

pub struct Solver {
    /// The values of `λ` that are left to try, from the last.
    ridges: Vec<f64>,
    system: Option<Symmetric>,
    /// A column for each output, then one for each probe: a row that is left out, in effect.
    sides: Array2<f32>,
    /// `R`, in the dual form.
    dual: Option<Array2<f32>>,
    features_summed: usize,
    factoring: Option<(f64, Cholesky)>,
    probe_targets: Targets,
    probe_weights: Array1<f32>,
    /// The root of each kept row's weight.
    roots: Vec<f32>,
    /// Of all rows together.
    weight: f32,
    /// With its squared error on the probes.
    best: Option<(f32, Linear)>,
    rows: usize,
    scaling: Scaling,
    shares: Array1<f32>,
}

impl Solver {
    /// The calls of [`Self::step`] that it takes.
    pub fn steps(rows: usize, width: usize, ridges: usize) -> usize {
        let summing = if rows < width {
            width.div_ceil(Symmetric::block_rows(rows))
        } else {
            0
        };
        summing + ridges * (Cholesky::steps(rows.min(width)) + 1)
    }

    /// The multiply-adds of summing and solving, and the most bytes that they take.
    pub fn cost(rows: usize, width: usize, ridges: usize) -> (f64, usize) {
        let (size, probes) = (rows.min(width), rows.min(PROBE_ROWS));
        let each = size as f64 / 3.0 + probes as f64;
        let work = (size as f64).powi(2) / 2.0 * (rows.max(width) as f64 + ridges as f64 * each);
        let kept = if rows < width {
            2 * rows
        } else {
            probes + 2 * Symmetric::block_rows(width)
        };
        let values = kept * width + 3 * probes * size;
        (
            work,
            Symmetric::bytes(size) * ridges.min(2) + values * size_of::<f32>(),
        )
    }

    /// Does the next piece of work, and says whether all is done.
    pub fn step(&mut self) -> bool {
        if self.sum_dual_block() {
            return false;
        }
        match self.factoring.take().or_else(|| self.start_factoring()) {
            Some((ridge, cholesky)) if cholesky.is_done() => self.judge(ridge, &cholesky),
            Some((ridge, mut cholesky)) => {
                cholesky.step();
                self.factoring = Some((ridge, cholesky));
            }
            None => {}
        }
        self.ridges.is_empty() && self.factoring.is_none()
    }

    /// `None` if no ridge gave weights that are numbers.
    pub fn into_best(self) -> Option<Linear> {
        self.best.map(|(_, linear)| linear)
    }

    /// Adds some features' share of `RRᵀ`, if any are left.
    fn sum_dual_block(&mut self) -> bool {
        let (Some(kept), Some(system)) = (&self.dual, &mut self.system) else {
            return false;
        };
        let (first, width) = (self.features_summed, kept.ncols());
        if first == width {
            return false;
        }
        self.features_summed = width.min(first + Symmetric::block_rows(self.rows));
        system.add_outer_products(kept.slice(s![.., first..self.features_summed]).t());
        if self.features_summed == width {
            // Centring left the direction of `roots` with an eigenvalue of 0. This makes it
            // `width`, which changes no weight and keeps the system well conditioned.
            let (lift, roots) = (width as f32 / self.weight, &self.roots);
            system.change(|i, j, element| element + lift * roots[i] * roots[j]);
        }
        true
    }

    fn start_factoring(&mut self) -> Option<(f64, Cholesky)> {
        let ridge = self.ridges.pop()?;
        let system = if self.ridges.is_empty() {
            self.system.take()
        } else {
            self.system.clone()
        };
        Some((ridge, Cholesky::new(system?, ridge, self.sides.view())))
    }

    /// Keeps this ridge's read-out if it is the best so far. A row's error when left out is its
    /// error when learned over 1 − its leverage (the PRESS residual), so nothing is refitted.
    fn judge(&mut self, ridge: f64, cholesky: &Cholesky) {
        let (half, count, own) = (cholesky.half_solved(), self.weight, &self.probe_weights);
        let (outputs, probes) = half.view().split_at(Axis(1), self.shares.len());
        let (products, squares) = (probes.t().dot(&outputs), probes.pow2().sum_axis(Axis(0)));
        let wanted = wanted(&self.probe_targets);
        let (errors, slack) = match &self.dual {
            None => (
                &wanted - &self.shares - products,
                1.0 - own * count.recip() - squares * own,
            ),
            Some(kept) => {
                let (ridge, lifted) = (ridge as f32, kept.ncols() as f32 + ridge as f32);
                (
                    products * ridge / own.sqrt().insert_axis(Axis(1)),
                    (squares - own * (count * lifted).recip()) * ridge,
                )
            }
        };
        let errors = errors
            / slack
                .mapv(|slack| slack.max(MIN_SLACK))
                .insert_axis(Axis(1));
        let loss = (errors.pow2() * own.view().insert_axis(Axis(1))).sum();
        if !loss.is_finite() || self.best.as_ref().is_some_and(|(best, _)| *best <= loss) {
            return;
        }
        let solution = cholesky.finish(outputs);
        let weights = self
            .dual
            .as_ref()
            .map_or(solution.clone(), |kept| kept.t().dot(&solution));
        let gain = match self.probe_targets.classes() {
            Some(_) => temperature::fit_gain(&(wanted - errors), &[], &self.probe_targets),
            None => 1.0,
        };
        self.best = Some((
            loss,
            Linear::new(&self.scaling, weights.view(), self.shares.view(), gain),
        ));
    }
}
