//! Read-outs that are fitted to features which no longer change. They know nothing of where the
//! features come from.

mod delta;
mod linear;
mod means;
mod online;
mod plan;
mod reconstruction;
mod ridge;
mod sums;
mod training;
mod votes;

use std::sync::Arc;

use ndarray::{Array2, ArrayView2};

use self::linear::Linear;
pub use self::online::Online;
pub use self::plan::{ReadOutKind, ReadOutPlan};
use self::sums::{Kept, Sums};
pub use self::training::{ReadOutTraining, linear_probe, provisional};
use super::cells::CellReadOut;
use super::{Cost, Part, PartKind, Source, Tensors};
use crate::error::Result;
use crate::score::Predictions;

/// What answers. Until it has learned, that is nothing, or a provisional linear read-out.
#[derive(Clone)]
pub struct ReadOut {
    linear: Option<Arc<Linear>>,
    /// For `readout: tiles`.
    cells: Option<CellReadOut>,
    /// It recovers the row itself, and answers with the distance by which it misses.
    reconstructs: bool,
}

impl ReadOut {
    pub fn new(plan: Option<&ReadOutPlan>, rows: usize, seed: u64) -> Self {
        let of_cells = plan.filter(|plan| plan.kind == ReadOutKind::Tiles);
        Self {
            linear: None,
            reconstructs: plan.is_some_and(|plan| plan.reconstructed.is_some()),
            cells: of_cells.map(|plan| CellReadOut::new(&plan.problem(), rows, seed)),
        }
    }

    /// `linear` is the features of a linear read-out, if one was saved.
    pub fn load(
        linear: Option<usize>,
        plan: &ReadOutPlan,
        has_cells: bool,
        tensors: &Tensors,
    ) -> Result<Self> {
        let linear = linear.map(|features| Linear::load(features, plan.outputs(), tensors));
        Ok(Self {
            linear: linear.transpose()?.map(Arc::new),
            reconstructs: plan.reconstructed.is_some(),
            cells: has_cells
                .then(|| CellReadOut::load(&plan.problem(), tensors))
                .transpose()?,
        })
    }

    pub fn save(&self) -> Tensors {
        let mut tensors = self
            .learned_cells()
            .map(CellReadOut::save)
            .unwrap_or_default();
        if let Some(linear) = &self.linear {
            linear.save(&mut tensors);
        }
        tensors
    }

    pub fn weigh_classes(&mut self, weights: &[f32]) {
        if let Some(cells) = &mut self.cells {
            cells.weigh_classes(weights);
        }
    }

    pub fn set_linear(&mut self, linear: Option<Linear>) {
        self.linear = linear.map(Arc::new);
    }

    fn learned_cells(&self) -> Option<&CellReadOut> {
        self.cells.as_ref().filter(|cells| cells.has_learned())
    }

    pub fn has_learned_cells(&self) -> bool {
        self.learned_cells().is_some()
    }

    pub fn has_linear(&self) -> bool {
        self.linear.is_some()
    }

    pub fn can_answer(&self) -> bool {
        self.has_linear() || self.has_learned_cells()
    }

    /// `features` are those of `x`.
    pub fn predict(&self, features: ArrayView2<f32>, x: ArrayView2<f32>) -> Predictions {
        match (self.learned_cells(), &self.linear) {
            (Some(cells), _) => cells.predict(features),
            (None, Some(linear)) if self.reconstructs => {
                Predictions::covered(reconstruction::lengths(linear.sums(features) - x))
            }
            (None, linear) => {
                Predictions::covered(linear.as_ref().expect("it can answer").answer(features))
            }
        }
    }

    pub fn cost(&self, plan: &ReadOutPlan) -> Cost {
        (self.cells.as_ref()).map_or_else(|| plan.linear_cost(), CellReadOut::cost)
    }

    /// Its shape never changes, so a read-out on only some of the features shows as zeros.
    pub fn part(&self, plan: &ReadOutPlan, source: Source, reads_all: bool) -> Part<'_> {
        if let Some(cells) = &self.cells {
            return cells.part();
        }
        let shape = (plan.features(), plan.outputs());
        Part {
            name: Part::dense_name(shape.0, shape.1),
            kind: PartKind::Dense(source),
            parameters: plan.linear_cost().parameters,
            weights: match self.linear.as_ref().filter(|_| reads_all) {
                Some(linear) => linear.weights.view().into(),
                None => Array2::zeros(shape).into(),
            },
        }
    }
}
