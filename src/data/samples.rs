//! Encoded rows, ready for a learner.

use ndarray::{Array2, Axis};

use super::{ImageShape, Task};

#[derive(Debug, Clone)]
pub struct Samples {
    pub x: Array2<f32>,
    pub y: Targets,
    pub image: Option<ImageShape>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Targets {
    Classes {
        labels: Vec<u32>,
        count: usize,
    },
    Values(Vec<f32>),
    /// For data with no labels: each encoded row's distance from the mean of those encoded with it.
    /// A model answers with the distance that is left once it has recovered what it can.
    Distances(Vec<f32>),
}

impl Samples {
    pub fn rows(&self) -> usize {
        self.x.nrows()
    }

    pub fn row(&self, row: usize) -> &[f32] {
        self.x
            .row(row)
            .to_slice()
            .expect("samples are stored row by row")
    }

    /// These rows, and then others that have no targets. A 0 stands in for each.
    pub fn followed_by(&self, others: Array2<f32>) -> Self {
        let (mut all, rows) = (self.clone(), self.rows() + others.nrows());
        all.x.append(Axis(0), others.view()).expect("equal widths");
        match &mut all.y {
            Targets::Classes { labels, .. } => labels.resize(rows, 0),
            Targets::Values(values) | Targets::Distances(values) => values.resize(rows, 0.0),
        }
        all
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            x: self.x.select(Axis(0), rows),
            y: self.y.select(rows),
            image: self.image,
        }
    }
}

impl Targets {
    pub fn len(&self) -> usize {
        match self {
            Self::Classes { labels, .. } => labels.len(),
            Self::Values(values) | Self::Distances(values) => values.len(),
        }
    }

    pub fn task(&self) -> Task {
        match self {
            Self::Classes { .. } => Task::Classification,
            Self::Values(_) => Task::Regression,
            Self::Distances(_) => Task::None,
        }
    }

    /// One output per class, or one for a number.
    pub fn outputs(&self) -> usize {
        self.classes().unwrap_or(1)
    }

    pub fn classes(&self) -> Option<usize> {
        match self {
            Self::Classes { count, .. } => Some(*count),
            _ => None,
        }
    }

    /// A row's class; all rows of a regression count as one class.
    pub fn class(&self, row: usize) -> usize {
        match self {
            Self::Classes { labels, .. } => labels[row] as usize,
            _ => 0,
        }
    }

    /// A row's value, or the index of its class.
    pub fn value(&self, row: usize) -> f32 {
        match self {
            Self::Classes { labels, .. } => labels[row] as f32,
            Self::Values(values) | Self::Distances(values) => values[row],
        }
    }

    /// What `output` should be for this row: its one-hot label or its value.
    pub fn wanted(&self, row: usize, output: usize) -> f32 {
        match self {
            Self::Classes { labels, .. } => f32::from(labels[row] as usize == output),
            Self::Values(values) | Self::Distances(values) => values[row],
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Classes { labels, count } => Self::Classes {
                labels: rows.iter().map(|&row| labels[row]).collect(),
                count: *count,
            },
            Self::Values(values) => Self::Values(rows.iter().map(|&row| values[row]).collect()),
            Self::Distances(values) => {
                Self::Distances(rows.iter().map(|&row| values[row]).collect())
            }
        }
    }

    pub fn class_sizes(&self, rows: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut sizes = vec![0; self.outputs()];
        rows.into_iter().for_each(|row| sizes[self.class(row)] += 1);
        sizes
    }
}
