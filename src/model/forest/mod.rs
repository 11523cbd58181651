//! `forest`: Breiman's random forest, whose answer is the mean of its trees' answers.

mod cut;
mod grower;
mod ranks;
mod saving;
mod settings;
#[cfg(test)]
mod tests;
mod training;
mod tree;

use std::sync::Arc;

use ndarray::{Array2, ArrayView2};

pub use self::settings::ForestSettings;
use self::training::Training;
pub use self::tree::{Question, Tree};
use super::{Activity, Cost, Inside, Learner, Problem, Tensors};
use crate::data::Samples;
use crate::score::Predictions;
use crate::words::message;

/// One question takes as long as about this many of the kernels' multiply-adds.
const WORK_PER_QUESTION: usize = 80;

pub struct Forest {
    /// Snapshots share them.
    pub trees: Vec<Arc<Tree>>,
    /// For each input, the sum over the trees of its share of the impurity that the tree removed.
    pub gains: Vec<f64>,
    classes: Option<usize>,
    /// Absent from a snapshot, a loaded model and a whole forest.
    training: Option<Training>,
    is_midway: bool,
}

/// Its parameters are the branches' thresholds and the leaves' votes.
fn cost(trees: usize, nodes: usize, votes: usize) -> Cost {
    let depth = (nodes / trees.max(1) + 1).ilog2() as usize;
    Cost {
        parameters: (nodes - trees) / 2 + votes,
        bytes: nodes * size_of::<tree::Node>() + votes * size_of::<(u32, f32)>(),
        work_per_row: trees * depth * WORK_PER_QUESTION,
    }
}

impl Forest {
    fn empty(problem: &Problem) -> Self {
        Self {
            trees: Vec::new(),
            gains: vec![0.0; problem.inputs],
            classes: problem.classes,
            training: None,
            is_midway: false,
        }
    }

    /// A forest of this one tree.
    pub fn only(&self, number: usize) -> Box<dyn Learner> {
        Box::new(self.with_trees(vec![self.trees[number].clone()]))
    }

    fn with_trees(&self, trees: Vec<Arc<Tree>>) -> Self {
        Self {
            trees,
            gains: self.gains.clone(),
            classes: self.classes,
            training: None,
            is_midway: false,
        }
    }

    /// Calls `each` with every tree, row, and vote of that row's leaf.
    fn poll(&self, x: ArrayView2<f32>, mut each: impl FnMut(usize, usize, (u32, f32))) {
        let (values, mut leaves) = (x.to_slice().expect("whole rows"), Vec::new());
        for (number, tree) in self.trees.iter().enumerate() {
            tree.find_leaves(values, x.ncols(), &mut leaves);
            for (row, &leaf) in leaves.iter().enumerate() {
                (tree.votes(leaf as usize).iter()).for_each(|&vote| each(number, row, vote));
            }
        }
    }

    /// What each tree gives to the class that the forest answers, or its own value.
    pub fn activity(&self, x: ArrayView2<f32>) -> Vec<Activity> {
        if self.trees.is_empty() {
            return Vec::new();
        }
        let (answers, mut values) = (
            self.predict(x),
            Array2::zeros((x.nrows(), self.trees.len())),
        );
        let answers = Vec::from_iter((0..x.nrows()).map(|row| answers.class(row)));
        self.poll(x, |tree, row, (output, value)| {
            if answers[row] == Some(output as usize) {
                values[[row, tree]] = value;
            }
        });
        vec![Activity {
            name: match self.classes {
                Some(_) => message!("trees-that-agree"),
                None => message!("trees-values"),
            },
            values,
            maps: None,
            idle: None,
        }]
    }
}

impl Learner for Forest {
    fn weigh_classes(&mut self, weights: &[f32]) {
        if let Some(training) = &mut self.training {
            training.class_weights = weights.to_vec();
        }
    }

    fn learn(&mut self, data: &Samples, _all_rows: &[usize]) {
        let Some(training) = &mut self.training else {
            return;
        };
        let grown = training.advance(data);
        self.is_midway = grown.is_none();
        self.training.take_if(|training| training.is_over());
        if let Some(mut grown) = grown {
            let whole = grown.gains.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            (self.gains.iter_mut().zip(grown.gains)).for_each(|(sum, gain)| *sum += gain / whole);
            grown.tree.nodes.shrink_to_fit();
            grown.tree.votes.shrink_to_fit();
            self.trees.push(Arc::new(grown.tree));
        }
    }

    fn is_midway(&self) -> bool {
        self.is_midway
    }

    fn predict(&self, x: ArrayView2<f32>) -> Predictions {
        let shape = (x.nrows(), self.classes.unwrap_or(1));
        if self.trees.is_empty() {
            let guess = self.classes.map_or(0.0, |classes| (classes as f32).recip());
            return Predictions::covered(Array2::from_elem(shape, guess));
        }
        let mut sums = Array2::<f64>::zeros(shape);
        self.poll(x, |_, row, (output, value)| {
            sums[[row, output as usize]] += f64::from(value)
        });
        Predictions::covered(sums.mapv(|sum| (sum / self.trees.len() as f64) as f32))
    }

    fn cost(&self) -> Cost {
        let total = |size: fn(&Tree) -> usize| self.trees.iter().map(|tree| size(tree)).sum();
        let (nodes, votes) = (
            total(|tree| tree.nodes.len()),
            total(|tree| tree.votes.len()),
        );
        cost(self.trees.len(), nodes, votes)
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Trees(self)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.with_trees(self.trees.clone()))
    }

    fn save(&self) -> Tensors {
        saving::save(self)
    }
}
