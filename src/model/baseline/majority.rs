//! The class shares, or the mean, whatever the input.

use std::collections::VecDeque;

use ndarray::{Array2, ArrayView2, aview1};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::data::Samples;
use crate::error::Result;
use crate::model::settings::{Settings, Streaming, check_count};
use crate::model::{
    Cost, Inside, Layers, Learner, Learning, Outline, Part, PartKind, Phase, Problem, Source,
    Tensors,
};
use crate::score::Predictions;
use crate::words::message;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MajoritySettings {
    /// Under `order: file`, count only this many of the latest rows. 1 repeats the last label.
    #[serde(default)]
    pub memory: Option<usize>,
}

#[derive(Clone)]
struct Majority {
    sums: Vec<f64>,
    rows: f64,
    memory: Option<usize>,
    /// With a memory, what each of the latest rows added to which sum.
    latest: VecDeque<(usize, f64)>,
}

impl Settings for MajoritySettings {
    fn check(&self, _: &Problem) -> Result<()> {
        check_count("memory", self.memory.unwrap_or(1), crate::limits::ROWS.most)
    }

    fn streaming(&self, _: &Problem) -> Streaming {
        Streaming::FromFirstRow
    }

    fn stream_keys(&self) -> Vec<&'static str> {
        Vec::from_iter(self.memory.map(|_| "memory"))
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
            memory: self.memory,
            latest: VecDeque::new(),
        }))
    }

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
        Ok(Box::new(Majority {
            sums: tensors.vector("means", problem.outputs())?,
            rows: 1.0,
            memory: None,
            latest: VecDeque::new(),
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

    fn learn_row(&mut self, row: &Samples) {
        self.learn(row, &[0]);
        let (Some(memory), output) = (self.memory, row.y.class(0)) else {
            return;
        };
        self.latest
            .push_back((output, row.y.wanted(0, output).into()));
        if self.latest.len() > memory {
            let (output, added) = self.latest.pop_front().expect("it is not empty");
            (self.sums[output], self.rows) = (self.sums[output] - added, self.rows - 1.0);
        }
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
