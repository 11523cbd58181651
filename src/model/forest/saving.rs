//! A forest as tensors. `docs/saved-models.md` describes them.

use std::sync::Arc;

use ndarray::aview1;

use super::Forest;
use super::tree::{Node, Tree};
use crate::error::{Result, fail};
use crate::model::{Problem, Tensors};

pub fn save(forest: &Forest) -> Tensors {
    let (mut tensors, trees) = (Tensors::default(), || forest.trees.iter());
    let nodes = || trees().flat_map(|tree| &tree.nodes);
    let votes = || trees().flat_map(|tree| &tree.votes);
    let sizes = trees().flat_map(|tree| [tree.nodes.len() as i32, tree.votes.len() as i32]);
    tensors.put_rows("sizes", &Vec::from_iter(sizes), 2);
    let mut put_whole = |name, values: Vec<i32>| tensors.put(name, aview1(&values));
    put_whole("nodes.input", nodes().map(|node| node.input).collect());
    put_whole(
        "nodes.first",
        nodes().map(|node| node.first as i32).collect(),
    );
    put_whole("votes.output", votes().map(|vote| vote.0 as i32).collect());
    let mut put = |name, values: Vec<f32>| tensors.put(name, aview1(&values));
    put(
        "nodes.threshold",
        nodes().map(|node| node.threshold).collect(),
    );
    put("votes.value", votes().map(|vote| vote.1).collect());
    tensors.put("gains", aview1(&forest.gains));
    tensors
}

pub fn load(problem: &Problem, tensors: &Tensors) -> Result<Forest> {
    let sizes = tensors.matrix::<i32>("sizes", None, 2)?;
    if sizes.iter().any(|&size| size < 1) {
        fail!("tensor-missing", name = "sizes");
    }
    let sizes = sizes.mapv(|size| size as usize);
    let [nodes, votes] = [0, 1].map(|column| sizes.column(column).sum());
    let mut nodes = (tensors.vector("nodes.input", nodes)?.into_iter())
        .zip(tensors.vector("nodes.threshold", nodes)?)
        .zip(tensors.vector::<i32>("nodes.first", nodes)?)
        .map(|((input, threshold), first)| Node {
            input,
            threshold,
            first: first as u32,
        });
    let mut votes = (tensors.vector::<i32>("votes.output", votes)?.into_iter())
        .map(|output| output as u32)
        .zip(tensors.vector("votes.value", votes)?);
    let mut forest = Forest::empty(problem);
    forest.gains = tensors.vector("gains", problem.inputs)?;
    for (size, number) in sizes.rows().into_iter().zip(1_usize..) {
        let tree = Tree {
            nodes: nodes.by_ref().take(size[0]).collect(),
            votes: votes.by_ref().take(size[1]).collect(),
        };
        if !is_sound(&tree, problem) {
            fail!("tree-damaged", number);
        }
        forest.trees.push(Arc::new(tree));
    }
    Ok(forest)
}

/// Branches only point forward, so every row reaches a leaf.
fn is_sound(tree: &Tree, problem: &Problem) -> bool {
    let node_is_sound = |node: usize| match tree.question(node) {
        Some(question) => {
            question.input < problem.inputs
                && question.threshold.is_finite()
                && question.sides[0] > node
                && question.sides[1] < tree.nodes.len()
        }
        None => tree.nodes[node].votes().end <= tree.votes.len(),
    };
    let vote_is_sound = |&(output, value): &(u32, f32)| match problem.classes {
        Some(classes) => (output as usize) < classes && (0.0..=1.0).contains(&value),
        None => output == 0 && value.is_finite(),
    };
    (0..tree.nodes.len()).all(node_is_sound) && tree.votes.iter().all(vote_is_sound)
}
