//! A forest in the data's own words and units: the top of a tree, a row's way down it, and the
//! features that its questions use.

use std::ops::Range;

use super::tile::Tile;
use super::units;
use crate::data::{Coding, Dataset, Encoder, Samples, Targets};
use crate::model::{Question, Trained, Tree};
use crate::random::spread;
use crate::text;

/// The training rows that are sent down a tree.
const MAX_ROWS: usize = 2_000;
const MAX_NODES: usize = 101;
const DEEPEST: usize = 6;

/// The top of one tree.
pub struct Sketch {
    /// Counted from 0.
    pub number: usize,
    pub trees: usize,
    pub leaves: usize,
    pub depth: usize,
    /// The root, then pairs of sides, those of the fullest nodes first. So any odd number of them
    /// from the start is a tree.
    pub nodes: Vec<Node>,
}

pub struct Node {
    /// Its number in the whole tree.
    pub index: usize,
    /// What the rows that come here meet; empty for the root.
    pub condition: Condition,
    /// Where its sides are among the sketch's nodes.
    pub sides: Option<[usize; 2]>,
    /// Its part of the training rows, from 0 to 1. Its sides divide it.
    pub span: Range<f32>,
    /// Those rows' share of each class, or their mean target from the lowest at 0 to the highest at 1.
    pub mix: Vec<f32>,
    /// A leaf's class or value.
    pub answer: Option<f32>,
}

/// Such as `mass` and `≤ 4200`, or `island` and `= Dream`.
#[derive(Default)]
pub struct Condition {
    pub feature: String,
    pub test: String,
}

/// One row's way down one tree.
pub struct Path {
    pub nodes: Vec<usize>,
    pub conditions: Vec<Condition>,
    pub answer: Option<f32>,
}

/// Each feature's share of the impurity that the forest's questions removed.
pub struct Gains {
    /// Largest first, without those that are never used.
    pub ranked: Vec<(String, f32)>,
    /// The same as a picture, if the inputs are pixels.
    pub tile: Option<Tile>,
}

/// One for each side.
fn conditions(encoder: &Encoder, question: Question) -> [Condition; 2] {
    let both = |feature: &str, signs: [char; 2], value: &str| {
        signs.map(|sign| Condition {
            feature: feature.to_string(),
            test: format!("{sign} {value}"),
        })
    };
    let mut numeric = encoder.numeric_inputs();
    if let Some((name, _, unscale)) = numeric.find(|own| own.1 == question.input) {
        let threshold = match f64::from(unscale(question.threshold)) {
            // Three digits would turn 2007.5 into 2008, which lies on the other side.
            large if (10.0..1e6).contains(&large.abs()) => {
                ((large * 100.0).round() / 100.0).to_string()
            }
            other => text::tick(other),
        };
        return both(name, ['≤', '>'], &threshold);
    }
    let mut level = question.input;
    for feature in &encoder.features {
        match &feature.coding {
            Coding::Text { levels } if level < levels.len() => {
                return both(&feature.name, ['≠', '='], &levels[level]);
            }
            coding => level -= coding.width(),
        }
    }
    Default::default()
}

fn answer(encoder: &Encoder, tree: &Tree, node: usize) -> Option<f32> {
    let votes = tree.votes(node).iter();
    let &(class, value) = votes.max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)))?;
    Some(match encoder.classes.is_empty() {
        true => value * encoder.target_scale + encoder.target_shift,
        false => class as f32,
    })
}

fn mix(sample: &Samples, rows: &[usize]) -> Vec<f32> {
    let count = rows.len().max(1) as f32;
    let Targets::Values(values) = &sample.y else {
        let sizes = sample.y.class_sizes(rows.iter().copied());
        return sizes.into_iter().map(|size| size as f32 / count).collect();
    };
    let [low, high] = [f32::min, f32::max].map(|pick| values.iter().copied().fold(values[0], pick));
    let above_low: f32 = rows.iter().map(|&row| values[row] - low).sum();
    vec![above_low / count / (high - low).max(f32::MIN_POSITIVE)]
}

/// The tree of this number or else the last, with its number and how many there are.
fn tree_of(trained: &Trained, number: usize) -> Option<(&Tree, usize, usize)> {
    let trees = &trained.learner.inside().forest()?.trees;
    let number = number.min(trees.len().checked_sub(1)?);
    Some((&trees[number], number, trees.len()))
}

impl Sketch {
    /// `None` for a model that has no tree.
    pub fn of(data: &Dataset, train: &[usize], trained: &Trained, number: usize) -> Option<Self> {
        let ((tree, number, trees), encoder) = (tree_of(trained, number)?, &*trained.encoder);
        let rows = Vec::from_iter(spread(train.len(), MAX_ROWS).map(|i| train[i]));
        let sample = encoder.samples(data, &rows);
        let node = |index, condition, start: f32, rows: &[usize]| Node {
            index,
            condition,
            sides: None,
            span: start..start + rows.len() as f32 / sample.rows() as f32,
            mix: mix(&sample, rows),
            answer: answer(encoder, tree, index),
        };
        let all = Vec::from_iter(0..sample.rows());
        let mut nodes = vec![node(0, Condition::default(), 0.0, &all)];
        // A place among `nodes`, its depth and its rows.
        let mut closed = vec![(0, 0, all)];
        while let Some(fullest) = (0..closed.len()).max_by_key(|&i| closed[i].2.len()) {
            let (place, depth, rows) = closed.swap_remove(fullest);
            let has_room = depth < DEEPEST && nodes.len() < MAX_NODES;
            let Some(question) = tree.question(nodes[place].index).filter(|_| has_room) else {
                continue;
            };
            nodes[place].sides = Some([nodes.len(), nodes.len() + 1]);
            let mut start = nodes[place].span.start;
            for (side, condition) in conditions(encoder, question).into_iter().enumerate() {
                let mut own = rows.clone();
                own.retain(|&row| question.side(sample.row(row)) == side);
                let added = node(question.sides[side], condition, start, &own);
                start = added.span.end;
                closed.push((nodes.len(), depth + 1, own));
                nodes.push(added);
            }
        }
        Some(Self {
            number,
            trees,
            leaves: tree.leaves(),
            depth: tree.depth(),
            nodes,
        })
    }
}

impl Path {
    pub fn of(data: &Dataset, row: usize, trained: &Trained, number: usize) -> Option<Self> {
        let (tree, encoder) = (tree_of(trained, number)?.0, &*trained.encoder);
        let (sample, mut node) = (encoder.samples(data, &[row]), 0);
        let (mut nodes, mut met) = (vec![0], Vec::new());
        while let Some(question) = tree.question(node) {
            let side = question.side(sample.row(0));
            met.push(std::mem::take(&mut conditions(encoder, question)[side]));
            node = question.sides[side];
            nodes.push(node);
        }
        Some(Self {
            nodes,
            conditions: met,
            answer: answer(encoder, tree, node),
        })
    }
}

impl Gains {
    pub fn of(data: &Dataset, trained: &Trained) -> Option<Self> {
        let gains = &trained.learner.inside().forest()?.gains;
        let (whole, mut rest) = (gains.iter().sum::<f64>(), gains.iter());
        let mut ranked = Vec::new();
        for feature in &trained.encoder.features {
            let own: f64 = rest.by_ref().take(feature.coding.width()).sum();
            ranked.extend((own > 0.0).then(|| (feature.name.clone(), (own / whole) as f32)));
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let shape = units::input_shape(data, trained).filter(|own| own.values() == gains.len());
        let tile = shape.map(|shape| Tile::signed(shape, gains.iter().map(|&gain| gain as f32)));
        Some(Self { ranked, tile })
    }
}
