//! Finding the points nearest to a query without measuring every distance.
//!
//! This only rules points out, with a margin for rounding. The caller measures the rest in its own
//! way, so its answers are those of a full search, ties included, whichever way is taken here.

mod kd_tree;
mod products;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ndarray::{ArrayView2, s};

use self::kd_tree::KdTree;

/// Past this many axes, a tree rules out too little to be worth its memory.
const MAX_TREE_AXES: usize = 32;
/// A tree costs about as much as this many queries, and a curve asks fewer before the points change.
const QUERIES_FOR_A_TREE: usize = 400;
/// A tree is given up when, after some queries, it has read over one point in so many.
const TRIAL_QUERIES: usize = 16;
const MIN_SAVING: usize = 4;

/// What is worked out about one set of points, as it is needed. New points need a new one.
#[derive(Default)]
pub struct Neighbours {
    asked: AtomicUsize,
    squares: OnceLock<Vec<f32>>,
    tree: OnceLock<KdTree>,
}

/// More than the relative rounding error of any two `f32` sums of so many squares.
fn margin(axes: usize) -> f32 {
    2.0 * (axes + 8) as f32 * f32::EPSILON
}

/// A squared distance past which a point is surely farther than `reach`.
fn widened(reach: f32, axes: usize) -> f32 {
    reach * (1.0 + margin(axes)) + f32::MIN_POSITIVE
}

impl Neighbours {
    /// Calls `visit` with a query and a point, at most once for each pair and in no fixed order. It
    /// returns the squared distance beyond which that query has no more use for points.
    pub fn search(
        &self,
        points: ArrayView2<f32>,
        queries: ArrayView2<f32>,
        visit: &mut dyn FnMut(usize, usize) -> f32,
    ) {
        let asked = self.asked.fetch_add(queries.nrows(), Relaxed) + queries.nrows();
        let (mut done, mut read) = (0, 0);
        if points.ncols() <= MAX_TREE_AXES && asked >= QUERIES_FOR_A_TREE && !points.is_empty() {
            let tree = self.tree.get_or_init(|| KdTree::new(points));
            while done < queries.nrows()
                && (done < TRIAL_QUERIES || read * MIN_SAVING < done * points.nrows())
            {
                let query = queries.row(done).to_slice().expect("whole rows");
                read += tree.search(query, &mut |point| visit(done, point));
                done += 1;
            }
        }
        if done < queries.nrows() {
            let squares = self.squares.get_or_init(|| products::squares(points));
            let rest = queries.slice(s![done.., ..]);
            products::search(points, squares, rest, &mut |query, point| {
                visit(done + query, point)
            });
        }
    }
}
