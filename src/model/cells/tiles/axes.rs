//! The directions along which grids are cut: base features, then projections of them.

use ndarray::{Array2, ArrayView2, aview1, s};
use rand::seq::index;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::edges::Edges;
use super::fitted_axes::{self, Labels};
use crate::data::{Samples, Targets};
use crate::error::{Result, fail};
use crate::model::{Problem, Tensors};
use crate::random::Generator;

/// These bound the cost of fitting axes, whatever the size of the data.
const MAX_FITTED_FEATURES: usize = 256;
const MAX_RAW_FEATURES: usize = 2_048;
const TABLE_ROWS: usize = 2_000;
const IMAGE_ROWS: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AxesKind {
    Auto,
    Raw,
    Edges,
}

#[derive(Clone)]
enum Base {
    Columns(Vec<usize>),
    Edges(Edges),
}

#[derive(Clone)]
pub struct Axes {
    base: Base,
    /// Projections × base features.
    directions: Array2<f32>,
}

impl Base {
    fn edges(kind: AxesKind, problem: &Problem) -> Option<Self> {
        problem
            .image
            .filter(|_| kind != AxesKind::Raw)
            .map(|shape| Self::Edges(Edges::new(shape)))
    }

    fn width(&self) -> usize {
        match self {
            Self::Columns(columns) => columns.len(),
            Self::Edges(edges) => edges.width(),
        }
    }

    fn of(&self, x: ArrayView2<f32>, rows: &[usize]) -> Array2<f32> {
        match self {
            Self::Columns(columns) => {
                Array2::from_shape_fn((rows.len(), columns.len()), |(i, j)| {
                    x[[rows[i], columns[j]]]
                })
            }
            Self::Edges(edges) => edges.of(x, rows),
        }
    }
}

impl Axes {
    pub fn none() -> Self {
        Self {
            base: Base::Columns(Vec::new()),
            directions: Array2::zeros((0, 0)),
        }
    }

    /// Also returns each axis's chance of being drawn, and some training rows along the axes.
    pub fn fit(
        kind: AxesKind,
        data: &Samples,
        rows: &[usize],
        random: &mut Generator,
    ) -> (Self, Vec<f32>, Array2<f32>) {
        let edges = Base::edges(kind, &Problem::of(data));
        let most_rows = if edges.is_some() && kind == AxesKind::Auto {
            IMAGE_ROWS
        } else {
            TABLE_ROWS
        };
        let drawn = index::sample(random, rows.len(), rows.len().min(most_rows));
        let rows = Vec::from_iter(drawn.into_iter().map(|i| rows[i]));
        let labels = labels(&data.y.select(&rows));
        let base = edges
            .unwrap_or_else(|| Base::Columns(choose_columns(kind, data, &rows, &labels, random)));
        let features = base.of(data.x.view(), &rows);
        let (directions, chances) = match (kind, &base) {
            (AxesKind::Auto, Base::Edges(_)) => fitted_axes::for_images(&features, &labels, random),
            (AxesKind::Auto, Base::Columns(_)) => fitted_axes::for_tables(&features, &labels),
            _ => (Array2::zeros((0, base.width())), vec![1.0; base.width()]),
        };
        let axes = Self {
            base,
            directions: directions.mapv(|value| if value.is_finite() { value } else { 0.0 }),
        };
        let sample = axes.extend(features.slice(s![..rows.len().min(TABLE_ROWS), ..]));
        (axes, chances, sample)
    }

    pub fn count(&self) -> usize {
        self.base.width() + self.directions.nrows()
    }

    /// Axes × rows.
    pub fn project(&self, x: ArrayView2<f32>, rows: &[usize]) -> Array2<f32> {
        self.extend(self.base.of(x, rows).view())
    }

    fn extend(&self, features: ArrayView2<f32>) -> Array2<f32> {
        let mut positions = Array2::zeros((self.count(), features.nrows()));
        let (mut own, mut projected) = positions
            .view_mut()
            .split_at(ndarray::Axis(0), features.ncols());
        // In strips, so that the rows being read stay in the cache.
        for start in (0..features.nrows()).step_by(16) {
            let end = features.nrows().min(start + 16);
            own.slice_mut(s![.., start..end])
                .assign(&features.slice(s![start..end, ..]).t());
        }
        ndarray::linalg::general_mat_mul(1.0, &self.directions, &own, 0.0, &mut projected);
        positions
    }

    pub fn save(&self, tensors: &mut Tensors) {
        if let Base::Columns(columns) = &self.base {
            tensors.put(
                "columns",
                aview1(
                    &columns
                        .iter()
                        .map(|&column| column as i32)
                        .collect::<Vec<_>>(),
                ),
            );
        }
        tensors.put("directions", self.directions.view());
    }

    pub fn load(kind: AxesKind, problem: &Problem, tensors: &Tensors) -> Result<Self> {
        let base = match Base::edges(kind, problem) {
            Some(edges) => edges,
            None => Base::Columns(
                tensors
                    .vector::<i32>("columns", None)?
                    .into_iter()
                    .map(|column| column as usize)
                    .collect(),
            ),
        };
        if matches!(&base, Base::Columns(columns) if columns.is_empty() || columns.iter().any(|&column| column >= problem.inputs))
        {
            fail!("axis-unknown-input");
        }
        Ok(Self {
            directions: tensors.matrix("directions", None, base.width())?,
            base,
        })
    }
}

/// For regression, the target's quartiles stand in for classes.
fn labels(targets: &Targets) -> Labels {
    match targets {
        Targets::Classes { labels, count } => Labels {
            of: labels.iter().map(|&label| label as usize).collect(),
            classes: *count,
        },
        Targets::Values(values) | Targets::Distances(values) => {
            let mut sorted = values.clone();
            sorted.sort_by(f32::total_cmp);
            let quartile =
                |value: &f32| 4 * sorted.partition_point(|other| other < value) / sorted.len();
            Labels {
                of: values.iter().map(quartile).collect(),
                classes: 4,
            }
        }
    }
}

fn choose_columns(
    kind: AxesKind,
    data: &Samples,
    rows: &[usize],
    labels: &Labels,
    random: &mut Generator,
) -> Vec<usize> {
    let width = data.x.ncols();
    let mut columns: Vec<usize> = (0..width).collect();
    if kind == AxesKind::Auto && width > MAX_FITTED_FEATURES {
        let scores: Vec<f32> = (0..width)
            .map(|j| labels.separation(rows.iter().map(|&i| data.x[[i, j]])))
            .collect();
        columns.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        columns.truncate(MAX_FITTED_FEATURES);
    } else if width > MAX_RAW_FEATURES {
        columns = index::sample(random, width, MAX_RAW_FEATURES).into_vec();
    }
    columns
}
