//! A read-out while it learns.

use ndarray::{Array2, ArrayView2, Axis};

use super::delta::Delta;
use super::means::class_means;
use super::reconstruction::Reconstruction;
use super::ridge::{Correlations, Solver};
use super::votes::votes;
use super::{Kept, Linear, ReadOut, ReadOutKind, ReadOutPlan, Sums};
use crate::data::{Samples, Targets};
use crate::model::{Health, Problem};
use crate::score::Predictions;
use crate::words::message;

pub struct ReadOutTraining {
    pub plan: ReadOutPlan,
    /// The features on which it is prepared.
    pub sample: Array2<f32>,
    rows: usize,
    class_weights: Vec<f32>,
    state: State,
}

enum State {
    Means(Sums, Kept),
    Ridge(Correlations),
    Solving(Box<Solver>),
    Delta(Delta),
    Rows(Box<Reconstruction>),
    /// The cells learn where they answer, so only the rows for their temperature are here.
    Cells(Kept),
    /// Before it is prepared, and after it is solved.
    Idle,
}

fn sums(plan: &ReadOutPlan, class_weights: &[f32]) -> Sums {
    Sums::new(plan.groups.clone(), plan.outputs(), class_weights)
}

impl ReadOutTraining {
    pub fn new(plan: &ReadOutPlan, rows: usize, class_weights: &[f32]) -> Self {
        Self {
            state: match plan.kind {
                _ if plan.reconstructed.is_some() => State::Rows(Box::new(Reconstruction::new(
                    plan.features(),
                    plan.outputs(),
                ))),
                ReadOutKind::Hebb | ReadOutKind::Votes => State::Means(
                    sums(plan, class_weights),
                    Kept::probes(rows, plan.features()),
                ),
                ReadOutKind::Decorrelated => State::Ridge(Correlations::new(
                    sums(plan, class_weights),
                    rows * plan.epochs,
                )),
                _ => State::Idle,
            },
            plan: plan.clone(),
            sample: Array2::zeros((0, plan.features())),
            rows,
            class_weights: class_weights.to_vec(),
        }
    }

    /// A copy, while it gathers sums.
    pub fn fork(&self) -> Option<Self> {
        Some(Self {
            state: match &self.state {
                State::Ridge(correlations) => State::Ridge(correlations.clone()),
                State::Means(sums, kept) => State::Means(sums.clone(), kept.clone()),
                _ => return None,
            },
            plan: self.plan.clone(),
            sample: self.sample.clone(),
            rows: self.rows,
            class_weights: self.class_weights.clone(),
        })
    }

    /// Uses up `sample`, which holds the features of `rows`.
    pub fn prepare(&mut self, read_out: &mut ReadOut, rows: &[usize], targets: &Targets) {
        let (sample, plan) = (std::mem::take(&mut self.sample), &self.plan);
        self.state = match &mut read_out.cells {
            Some(cells) => {
                cells.lay_out(sample, targets.select(rows));
                State::Cells(Kept::probes(self.rows, plan.features()))
            }
            None => {
                let mut sums = sums(plan, &self.class_weights);
                sums.add(sample.view(), rows, targets);
                State::Delta(Delta::new(&sums, plan.outputs(), self.rows * plan.epochs))
            }
        };
    }

    /// `features` are those of `rows`, which are positions in `data`.
    pub fn learn(
        &mut self,
        read_out: &mut ReadOut,
        features: Array2<f32>,
        rows: &[usize],
        data: &Samples,
    ) {
        let targets = &data.y;
        match &mut self.state {
            State::Rows(sums) => sums.add(features.view(), data.x.select(Axis(0), rows).view()),
            State::Means(sums, kept) => {
                sums.add(features.view(), rows, targets);
                kept.offer(features.view(), rows);
            }
            State::Ridge(correlations) => correlations.add(features.view(), rows, targets),
            State::Delta(delta) => delta.learn(features.view(), rows, targets),
            State::Cells(kept) => kept.offer(features.view(), rows),
            State::Solving(_) | State::Idle => {}
        }
        if let Some(cells) = &mut read_out.cells {
            cells.learn(features, targets.select(rows));
            read_out.linear = None;
        }
    }

    /// Does the next piece of the work that follows the last row. It has converged once all is done.
    pub fn solve(&mut self, read_out: &mut ReadOut, targets: &Targets) -> Health {
        let linear = match std::mem::replace(&mut self.state, State::Idle) {
            State::Ridge(correlations) => {
                self.state = State::Solving(Box::new(
                    correlations.into_solver(&self.plan.ridges, targets),
                ));
                return Health::Learning;
            }
            State::Solving(mut solver) => {
                if !solver.step() {
                    self.state = State::Solving(solver);
                    return Health::Learning;
                }
                let Some(linear) = solver.into_best() else {
                    return Health::Diverged(message!("read-out-solve-failed"));
                };
                Some(linear)
            }
            State::Means(sums, kept) => Some(from_means(&self.plan, &sums, kept, targets)),
            State::Rows(sums) => Some(sums.solve()),
            State::Delta(delta) => Some(delta.as_it_stands()),
            State::Cells(kept) => {
                self.fit_cell_temperature(read_out, &kept, targets, usize::MAX);
                None
            }
            State::Idle => return Health::Converged,
        };
        read_out.set_linear(linear);
        Health::Converged
    }

    /// Makes a read-out that learns row by row answer as it stands, and says whether it could.
    pub fn preview(&self, read_out: &mut ReadOut, targets: &Targets) -> bool {
        /// The rows for a temperature that is only for a curve.
        const PREVIEW_ROWS: usize = 64;
        match &self.state {
            State::Delta(delta) if delta.has_learned() => {
                read_out.set_linear(Some(delta.as_it_stands()))
            }
            State::Cells(kept) if read_out.has_learned_cells() => {
                self.fit_cell_temperature(read_out, kept, targets, PREVIEW_ROWS)
            }
            _ => return false,
        }
        true
    }

    fn fit_cell_temperature(
        &self,
        read_out: &mut ReadOut,
        kept: &Kept,
        targets: &Targets,
        max_rows: usize,
    ) {
        let (rows, features) = kept.clone().into_sorted(self.plan.features());
        if let Some(cells) = &mut read_out.cells {
            cells.fit_temperature(features, targets.select(&rows), max_rows);
        }
    }
}

/// A read-out for a few rows, all at once: ridge regression for `decorrelated`, else class means.
pub fn provisional(
    plan: &ReadOutPlan,
    class_weights: &[f32],
    features: Array2<f32>,
    data: &Samples,
) -> Option<Linear> {
    if plan.reconstructed.is_some() {
        let mut sums = Reconstruction::new(plan.features(), plan.outputs());
        sums.add(features.view(), data.x.view());
        return Some(sums.solve());
    }
    let targets = &data.y;
    let (rows, mut sums) = (
        Vec::from_iter(0..features.nrows()),
        sums(plan, class_weights),
    );
    if plan.kind != ReadOutKind::Decorrelated {
        let mut kept = Kept::all();
        sums.add(features.view(), &rows, targets);
        kept.offer(features.view(), &rows);
        return Some(from_means(plan, &sums, kept, targets));
    }
    let mut correlations = Correlations::new(sums, rows.len());
    correlations.add(features.view(), &rows, targets);
    let mut solver = correlations.into_solver(&plan.ridges, targets);
    while !solver.step() {}
    solver.into_best()
}

fn from_means(plan: &ReadOutPlan, sums: &Sums, kept: Kept, targets: &Targets) -> Linear {
    match plan.kind {
        ReadOutKind::Votes => votes(sums, kept, targets),
        _ => class_means(sums, kept, targets),
    }
}

/// The answers for `tested` of a ridge regression from `features` to the targets of `data`.
pub fn linear_probe(
    features: Array2<f32>,
    data: &Samples,
    tested: ArrayView2<f32>,
) -> Option<Predictions> {
    const RIDGE: f64 = 0.03;
    let mut plan = ReadOutPlan::new(
        ReadOutKind::Decorrelated,
        vec![features.ncols()],
        &Problem::of(data),
    );
    plan.ridges = vec![RIDGE];
    Some(Predictions::covered(
        provisional(&plan, &[], features, data)?.answer(tested),
    ))
}
