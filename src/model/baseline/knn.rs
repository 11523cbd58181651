//! The k nearest neighbours, by Euclidean distance, each with one vote or its class's weight.

use std::sync::Arc;

use ndarray::{Array2, ArrayView2, aview1};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::data::Samples;
use crate::error::{Result, fail};
use crate::limits;
use crate::model::neighbours::Neighbours;
use crate::model::settings::{Settings, Streaming, check_count};
use crate::model::{
    Cost, Inside, Layers, Learner, Learning, Need, Needs, Outline, Part, PartKind, Phase, Problem,
    Tensors,
};
use crate::score::Predictions;
use crate::words::{counted, message};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KnnSettings {
    /// The number of neighbours that vote.
    pub k: usize,
    /// Under `order: file`, keep only this many of the latest rows. Default: 1,000.
    pub memory: Option<usize>,
}

/// Keeping every row of a stream would make each answer slower than the last.
const MEMORY: usize = 1_000;

impl Default for KnnSettings {
    fn default() -> Self {
        Self { k: 5, memory: None }
    }
}

#[derive(Clone)]
struct Knn {
    k: usize,
    classes: Option<usize>,
    rows: Array2<f32>,
    /// Each row's class or value.
    targets: Vec<f32>,
    /// Empty if all classes count alike.
    class_weights: Vec<f32>,
    neighbours: Arc<Neighbours>,
    /// In a stream: the most rows that are kept, and how many have come.
    window: Option<[usize; 2]>,
}

impl Settings for KnnSettings {
    fn check(&self, _: &Problem) -> Result<()> {
        check_count("memory", self.memory.unwrap_or(1), limits::ROWS.most)?;
        check_count("k", self.k, limits::ROWS.most)
    }

    fn streaming(&self, _: &Problem) -> Streaming {
        Streaming::FromFirstRow
    }

    fn stream_keys(&self) -> Vec<&'static str> {
        Vec::from_iter(self.memory.map(|_| "memory"))
    }

    fn schedule(&self, _: &Problem, _: usize) -> Vec<Phase> {
        vec![Phase::epochs(1, Some(1))]
    }

    fn learning(&self, _: &Problem, _: usize) -> Learning {
        Learning::ONE_PASS.needing(Needs::of(&[Need::StoredRows]))
    }

    fn can_weigh_classes(&self) -> bool {
        true
    }

    fn outline(&self, problem: &Problem, rows: usize) -> Outline {
        let parameters = rows * problem.inputs;
        Outline {
            shape: message!("shape-knn", k = self.k),
            cost: Cost::dense(parameters),
            training_work: parameters as f64,
            grows: false,
            training_bytes: 4 * parameters,
        }
    }

    fn build(&self, problem: &Problem, _: usize, _: u64) -> Result<Box<dyn Learner>> {
        Ok(Box::new(Knn {
            k: self.k,
            classes: problem.classes,
            rows: Array2::zeros((0, problem.inputs)),
            targets: Vec::new(),
            class_weights: Vec::new(),
            window: problem
                .is_stream
                .then_some([self.memory.unwrap_or(MEMORY), 0]),
            neighbours: Arc::default(),
        }))
    }

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
        let rows = tensors.matrix("rows", None, problem.inputs)?;
        let targets: Vec<f32> = tensors.vector("targets", rows.nrows())?;
        if problem
            .classes
            .is_some_and(|classes| targets.iter().any(|&class| class as usize >= classes))
        {
            fail!("stored-row-class");
        }
        Ok(Box::new(Knn {
            k: self.k,
            classes: problem.classes,
            rows,
            targets,
            window: None,
            class_weights: tensors.class_weights(problem.outputs())?,
            neighbours: Arc::default(),
        }))
    }
}

/// Sums in lanes, so that it vectorises. Expanding the square would lose the small distances between
/// large, unscaled values.
fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<32>(), b.as_chunks::<32>());
    let mut total: f32 = a_rest
        .iter()
        .zip(b_rest)
        .map(|(a, b)| (a - b) * (a - b))
        .sum();
    if !a_lanes.is_empty() {
        let mut sums = [0.0; 32];
        for (a, b) in a_lanes.iter().zip(b_lanes) {
            (0..32).for_each(|lane| sums[lane] += (a[lane] - b[lane]) * (a[lane] - b[lane]));
        }
        total += sums.iter().sum::<f32>();
    }
    total
}

impl Knn {
    /// For each query, its nearest rows' distances and numbers. Of rows that tie, the earlier wins.
    fn nearest(&self, x: ArrayView2<f32>) -> Vec<Vec<(f32, usize)>> {
        let mut nearest: Vec<Vec<(f32, usize)>> = vec![Vec::new(); x.nrows()];
        let mut offer = |query: usize, row: usize| {
            let [a, b] =
                [x.row(query), self.rows.row(row)].map(|row| row.to_slice().expect("whole rows"));
            let (nearest, found) = (&mut nearest[query], (squared_distance(a, b), row));
            if nearest.get(self.k - 1).is_none_or(|last| found < *last) {
                nearest.insert(nearest.partition_point(|other| *other < found), found);
                nearest.truncate(self.k);
            }
            nearest.get(self.k - 1).map_or(f32::INFINITY, |last| last.0)
        };
        // An index would be out of date after one answer.
        match self.window.is_some() && x.nrows() == 1 {
            true => (0..self.rows.nrows()).for_each(|row| _ = offer(0, row)),
            false => self.neighbours.search(self.rows.view(), x, &mut offer),
        }
        nearest
    }
}

impl Layers for Knn {
    fn parts(&self) -> Vec<Part<'_>> {
        vec![Part {
            name: counted("rows", self.rows.nrows()),
            kind: PartKind::StoredRows,
            weights: self.rows.view().into(),
            parameters: self.rows.len(),
        }]
    }
}

impl Learner for Knn {
    fn weigh_classes(&mut self, weights: &[f32]) {
        self.class_weights = weights.to_vec();
    }

    fn learn(&mut self, data: &Samples, rows: &[usize]) {
        self.neighbours = Arc::default();
        for &row in rows {
            self.rows.push_row(data.x.row(row)).expect("equal widths");
            self.targets.push(data.y.value(row));
        }
    }

    fn learn_row(&mut self, row: &Samples) {
        let [memory, seen] = self.window.expect("it was built for a stream");
        self.window = Some([memory, seen + 1]);
        if seen < memory {
            return self.learn(row, &[0]);
        }
        self.neighbours = Arc::default();
        self.rows.row_mut(seen % memory).assign(&row.x.row(0));
        self.targets[seen % memory] = row.y.value(0);
    }

    fn predict(&self, x: ArrayView2<f32>) -> Predictions {
        let mut answers = Array2::zeros((x.nrows(), self.classes.unwrap_or(1)));
        for (mut answer, nearest) in answers.rows_mut().into_iter().zip(self.nearest(x)) {
            let mut votes = 0.0;
            for target in nearest.iter().map(|&(_, row)| self.targets[row]) {
                let weight = *self.class_weights.get(target as usize).unwrap_or(&1.0);
                match self.classes {
                    Some(_) => answer[target as usize] += weight,
                    None => answer[0] += target,
                }
                votes += weight;
            }
            match votes {
                0.0 => answer.fill(self.classes.map_or(0.0, |classes| 1.0 / classes as f32)),
                _ => answer /= votes,
            }
        }
        Predictions::covered(answers)
    }

    fn cost(&self) -> Cost {
        Cost::dense(self.rows.len())
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Layers(self)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn save(&self) -> Tensors {
        let mut tensors = Tensors::default();
        tensors.put("rows", self.rows.view());
        tensors.put("targets", aview1(&self.targets));
        tensors.put_class_weights(&self.class_weights);
        tensors
    }
}
