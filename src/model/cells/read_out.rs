//! `tiles` as another network's read-out: Hebb's rule on raw axes of that network's features.

use ndarray::{Array2, ArrayView2};

use super::tiles::{AxesKind, Tiles};
use super::{Hebbian, Representation, TilesSettings};
use crate::data::{Samples, Targets};
use crate::error::Result;
use crate::model::settings::Settings;
use crate::model::{Cost, Layers, Learner, Outline, Part, Problem, Tensors};
use crate::score::Predictions;

#[derive(Clone)]
pub struct CellReadOut(Hebbian<Tiles>);

fn settings(problem: &Problem, rows: usize) -> TilesSettings {
    /// Learned features are as many as pixels, for which `tiles` takes this many grids.
    const MAX_GRIDS: usize = 512;
    let usual = TilesSettings::default();
    TilesSettings {
        axes: AxesKind::Raw,
        grids: Some(usual.grid_count(problem, rows).min(MAX_GRIDS)),
        ..usual
    }
}

fn samples(x: Array2<f32>, y: Targets) -> Samples {
    Samples { x, y, image: None }
}

impl CellReadOut {
    pub fn outline(problem: &Problem, rows: usize) -> Outline {
        settings(problem, rows).outline(problem, rows)
    }

    pub fn new(problem: &Problem, rows: usize, seed: u64) -> Self {
        Self(settings(problem, rows).untrained(problem, 0, seed))
    }

    pub fn load(problem: &Problem, tensors: &Tensors) -> Result<Self> {
        settings(problem, 0).loaded(problem, tensors).map(Self)
    }

    pub fn weigh_classes(&mut self, weights: &[f32]) {
        self.0.weigh_classes(weights);
    }

    /// Draws the grids to suit a sample of rows. It must come before [`Self::learn`].
    pub fn lay_out(&mut self, features: Array2<f32>, targets: Targets) {
        let sample = samples(features, targets);
        let rows = Vec::from_iter(0..sample.rows());
        (0..Tiles::PREPARATIONS)
            .for_each(|step| self.0.representation.prepare(step, &sample, &rows));
    }

    pub fn learn(&mut self, features: Array2<f32>, targets: Targets) {
        let rows: Vec<usize> = (0..targets.len()).collect();
        self.0.learn(&samples(features, targets), &rows);
    }

    pub fn has_learned(&self) -> bool {
        self.0.synapses.neurons() > 0
    }

    /// On at most `most_rows` of these rows, each of which was learned once.
    pub fn fit_temperature(&mut self, features: Array2<f32>, targets: Targets, most_rows: usize) {
        self.0.times = vec![1; targets.len()];
        (self.0).fit_temperature(&samples(features, targets), most_rows);
        self.0.times.clear();
    }

    pub fn predict(&self, features: ArrayView2<f32>) -> Predictions {
        self.0.predict(features)
    }

    pub fn cost(&self) -> Cost {
        self.0.cost()
    }

    pub fn part(&self) -> Part<'_> {
        self.0.parts().remove(0)
    }

    pub fn save(&self) -> Tensors {
        self.0.save()
    }
}
