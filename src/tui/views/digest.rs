//! A model's weights, boiled down to what fits on a screen.

use ndarray::{Array2, Axis};

use crate::model::{LayerNorms, Part, PartKind, Source, Trained};
use crate::random::spread;
use crate::words::{Message, joined, message};

/// A layer is sampled down to this many of its inputs or cells, and of its outputs.
const MAX_SHOWN: [usize; 2] = [400, 128];
const MAX_BINS: usize = 41;

/// What the rows of a layer's weights are.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Inputs,
    Units,
    Cells,
    StoredRows,
}

pub struct LayerDigest {
    pub name: String,
    pub kind: Kind,
    pub shape: [usize; 2],
    pub parameters: usize,
    pub history: Vec<LayerNorms>,
    /// Inputs × outputs, sampled evenly. Cells are sorted, as `cell_order` says.
    pub sample: Array2<f32>,
    /// The size of the largest weight in the sample.
    pub largest: f32,
    /// From `-largest` to `largest`.
    pub histogram: Vec<f32>,
    /// The rows that each sampled cell has met.
    pub occupancy: Vec<f32>,
    pub cell_order: Option<Message>,
    /// The layer's rows and columns that the sample holds.
    pub picked: [Vec<usize>; 2],
}

impl LayerDigest {
    pub fn all(trained: &Trained) -> Vec<Self> {
        let layers = trained.learner.inside().parts().into_iter().enumerate();
        layers
            .map(|(i, layer)| {
                Self::of(
                    trained,
                    layer,
                    trained.history.get(i).cloned().unwrap_or_default(),
                )
            })
            .collect()
    }

    fn of(trained: &Trained, layer: Part, history: Vec<LayerNorms>) -> Self {
        let shape = [layer.weights.nrows(), layer.weights.ncols()];
        let [mut rows, columns] =
            [0, 1].map(|axis| spread(shape[axis], MAX_SHOWN[axis]).collect::<Vec<_>>());
        let (kind, occupancy) = match layer.kind {
            PartKind::Dense(Source::Inputs) => (Kind::Inputs, None),
            PartKind::Dense(Source::Units) | PartKind::Filters(..) => (Kind::Units, None),
            PartKind::Cells(occupancy) => (Kind::Cells, Some(occupancy)),
            PartKind::StoredRows => (Kind::StoredRows, None),
        };
        let cell_order = (kind == Kind::Cells).then(|| sort_cells(trained, &layer, &mut rows));
        let sample = layer
            .weights
            .select(Axis(0), &rows)
            .select(Axis(1), &columns)
            .mapv(|weight| if weight.is_finite() { weight } else { 0.0 });
        let largest = sample.fold(0.0, |largest: f32, weight| largest.max(weight.abs()));
        // An odd count keeps zero in the middle of a bin.
        let bins = (2 * sample.len().isqrt() + 1).min(MAX_BINS);
        let mut histogram = vec![0.0; bins];
        for weight in &sample {
            let place = (weight / largest.max(f32::MIN_POSITIVE)).midpoint(1.0);
            histogram[((place * bins as f32) as usize).min(bins - 1)] += 1.0;
        }
        let occupancy = occupancy
            .iter()
            .flat_map(|counts| rows.iter().map(move |&row| counts[row]))
            .collect();
        Self {
            name: layer.name.to_string(),
            kind,
            shape,
            parameters: layer.parameters,
            history,
            sample,
            largest,
            histogram,
            occupancy,
            cell_order,
            picked: [rows, columns],
        }
    }

    /// `cells`, followed by the order that they are in, if they are sorted.
    pub fn in_order(&self, cells: Message) -> Message {
        joined([cells].into_iter().chain(self.cell_order.clone()), " ")
    }

    pub fn trend(&self, vital: impl Fn(&LayerNorms) -> Option<f32>) -> Vec<f32> {
        self.history.iter().filter_map(vital).collect()
    }
}

/// Cells are stored in the order in which rows first met them, which shows nothing.
fn sort_cells(trained: &Trained, layer: &Part, rows: &mut [usize]) -> Message {
    if let Some(cells) = trained
        .learner
        .inside()
        .grid()
        .filter(|_| layer.weights.nrows() <= MAX_SHOWN[0])
    {
        let corners: Vec<Vec<f32>> = cells
            .map(|cell| cell.bounds.iter().map(|bounds| bounds[0]).collect())
            .collect();
        rows.sort_by(|&a, &b| {
            corners[a]
                .partial_cmp(&corners[b])
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        return message!("cells-by-position");
    }
    let strongest = |row: usize| {
        layer
            .weights
            .row(row)
            .iter()
            .copied()
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default()
    };
    rows.sort_by(|&a, &b| {
        let (a, b) = (strongest(a), strongest(b));
        a.0.cmp(&b.0).then(b.1.total_cmp(&a.1))
    });
    if layer.weights.ncols() > 1 {
        message!("cells-by-class")
    } else {
        message!("cells-by-weight")
    }
}
