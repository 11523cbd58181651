//! The class shares, or the mean, whatever the input.

use ndarray::{Array2, ArrayView2, aview1};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::data::Samples;
use crate::error::Result;
use crate::model::settings::Settings;
use crate::model::{
    Cost, Inside, Layers, Learner, Learning, Outline, Part, PartKind, Phase, Problem, Source,
    Tensors,
};
use crate::score::Predictions;
use crate::words::message;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MajoritySettings {}

#[derive(Clone)]
struct Majority {
    sums: Vec<f64>,
    rows: f64,
}

impl Settings for MajoritySettings {
    fn check(&self, _: &Problem) -> Result<()> {
        Ok(())
    }

    fn is_baseline(&self) -> bool {
        true
    }

    fn schedule(&self, _: &Problem, _: usize) -> Vec<Phase> {
        vec![Phase::epochs(1, Some(1))]
    }

    fn learning(&self, _: &Problem, _: usize) -> Learning {
        Learning::ONE_PASS
    }

    fn outline(&self, problem: &Problem, _: usize) -> Outline {
        Outline {
            shape: message!("shape-constant"),
            cost: Cost::dense(problem.outputs()),
            training_work: 0.0,
            grows: false,
            training_bytes: 0,
        }
    }

    fn build(&self, problem: &Problem, _: usize, _: u64) -> Result<Box<dyn Learner>> {
        Ok(Box::new(Majority {
            sums: vec![0.0; problem.outputs()],
            rows: 0.0,
        }))
    }

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
        Ok(Box::new(Majority {
            sums: tensors.vector("means", problem.outputs())?,
            rows: 1.0,
        }))
    }
}

impl Majority {
    fn means(&self) -> Vec<f64> {
        if let [sum] = self.sums[..] {
            return vec![sum / self.rows.max(1.0)];
        }
        // A class that has not come yet counts as half a row, or its loss would be all but infinite.
        let counts = (self.sums.iter()).map(|&sum| if sum == 0.0 { 0.5 } else { sum });
        let total: f64 = counts.clone().sum();
        counts.map(|count| count / total).collect()
    }

    fn answers(&self, rows: usize) -> Array2<f32> {
        let means = self.means();
        Array2::from_shape_fn((rows, means.len()), |(_, output)| means[output] as f32)
    }
}

impl Layers for Majority {
    fn parts(&self) -> Vec<Part<'_>> {
        vec![Part {
            name: message!("part-constant"),
            kind: PartKind::Dense(Source::Units),
            weights: self.answers(1).into(),
            parameters: self.sums.len(),
        }]
    }
}

impl Learner for Majority {
    fn learn(&mut self, data: &Samples, rows: &[usize]) {
        for &row in rows {
            let output = data.y.class(row);
            self.sums[output] += f64::from(data.y.wanted(row, output));
        }
        self.rows += rows.len() as f64;
    }

    fn predict(&self, x: ArrayView2<f32>) -> Predictions {
        Predictions::covered(self.answers(x.nrows()))
    }

    fn cost(&self) -> Cost {
        Cost::dense(self.sums.len())
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Layers(self)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn save(&self) -> Tensors {
        let mut tensors = Tensors::default();
        tensors.put("means", aview1(&self.means()));
        tensors
    }
}
