//! The keys of `forest`. Their defaults are scikit-learn's, except on very large data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grower::Rules;
use super::training::{MAX_AT_ONCE, Training, WORK_PER_VALUE};
use super::{Forest, cost, saving};
use crate::data::Inputs;
use crate::error::{Result, fail};
use crate::limits;
use crate::model::settings::{Settings, check_count};
use crate::model::{Learner, Learning, Need, Needs, Outline, Phase, Problem, Tensors};
use crate::words::message;

const MAX_TREES: usize = 100_000;
/// Unless `min_leaf` is given, it rises so that the forest cannot have more leaves than this.
const MAX_LEAVES: usize = 50_000_000;
/// A regression tries every input up to this many, and a third of them where that is more.
const ALL_INPUTS: usize = 100;
/// What a growing tree holds for each row.
const BYTES_PER_ROW: usize = 48;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ForestSettings {
    /// The number of trees.
    pub trees: usize,
    /// The most questions on the way to a leaf. Default: no limit.
    pub max_depth: Option<usize>,
    /// The fewest training rows in a leaf. Default: 1, or more past 50 million trees × rows.
    pub min_leaf: Option<usize>,
    /// The inputs that each branch chooses among. Default: the square root of their number; for
    /// regression all, or a third of very many.
    pub max_features: Option<usize>,
    /// Each tree learns from rows drawn with replacement. Otherwise it learns from all.
    pub bootstrap: bool,
}

impl Default for ForestSettings {
    fn default() -> Self {
        Self {
            trees: 100,
            max_depth: None,
            min_leaf: None,
            max_features: None,
            bootstrap: true,
        }
    }
}

impl ForestSettings {
    pub(super) fn rules(&self, problem: &Problem, rows: usize) -> Rules {
        let features = match problem.classes {
            Some(_) => problem.inputs.isqrt(),
            None => (problem.inputs / 3).max(ALL_INPUTS),
        };
        let least_leaf = (self.trees * rows).div_ceil(MAX_LEAVES).max(1);
        Rules {
            max_depth: self.max_depth.unwrap_or(usize::MAX),
            min_leaf: self.min_leaf.unwrap_or(least_leaf),
            max_features: self.max_features.unwrap_or(features).min(problem.inputs),
            bootstrap: self.bootstrap,
        }
    }

    pub(super) fn start(&self, problem: &Problem, rows: usize, seed: u64) -> Forest {
        let training = Training::new(self.rules(problem, rows), self.trees, seed);
        Forest {
            training: Some(training),
            ..Forest::empty(problem)
        }
    }
}

impl Settings for ForestSettings {
    fn check(&self, _: &Problem) -> Result<()> {
        let (rows, columns) = (limits::ROWS.most, limits::COLUMNS.most);
        check_count("trees", self.trees, MAX_TREES)?;
        check_count("max_depth", self.max_depth.unwrap_or(1), rows)?;
        check_count("min_leaf", self.min_leaf.unwrap_or(1), rows)?;
        check_count("max_features", self.max_features.unwrap_or(1), columns)
    }

    /// An epoch is a tree.
    fn schedule(&self, _: &Problem, _: usize) -> Vec<Phase> {
        vec![Phase::epochs(self.trees, None)]
    }

    fn can_weigh_classes(&self) -> bool {
        true
    }

    fn inputs(&self) -> Inputs {
        Inputs::Ordered
    }

    fn learning(&self, _: &Problem, _: usize) -> Learning {
        Learning {
            labels_shape_features: true,
            passes: self.trees,
            grows_trees: true,
            ..Learning::ONE_PASS
        }
        // Each cut is chosen on all the rows that reach it.
        .needing(Needs::of(&[Need::StoredRows]))
    }

    fn outline(&self, problem: &Problem, rows: usize) -> Outline {
        let (rules, trees) = (self.rules(problem, rows), self.trees);
        let leaves = (rows / rules.min_leaf).clamp(1, 1 << rules.max_depth.min(30));
        let votes = (leaves * problem.outputs()).min(rows);
        let cost = cost(trees, trees * (2 * leaves - 1), trees * votes);
        let values = (rows * rules.max_features) as f64 * f64::from(leaves.ilog2() + 1);
        let drawn = if self.bootstrap { 0.632 } else { 1.0 };
        let ranking = 2.0 * (rows * problem.inputs) as f64;
        Outline {
            shape: message!(
                "shape-forest",
                inputs = problem.inputs.to_string(),
                trees,
                outputs = problem.outputs().to_string()
            ),
            cost,
            grows: true,
            training_bytes: cost.bytes
                + rows * (2 * problem.inputs + trees.min(MAX_AT_ONCE) * BYTES_PER_ROW),
            training_work: (ranking + trees as f64 * drawn * values) * WORK_PER_VALUE as f64,
        }
    }

    fn build(&self, problem: &Problem, rows: usize, seed: u64) -> Result<Box<dyn Learner>> {
        let most = limits::PARAMETERS.most;
        if self.outline(problem, rows).cost.parameters > most {
            fail!("forest-too-large", most);
        }
        Ok(Box::new(self.start(problem, rows, seed)))
    }

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
        Ok(Box::new(saving::load(problem, tensors)?))
    }
}
