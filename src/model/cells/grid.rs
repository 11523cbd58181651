//! `mcells` and `lookup`: one neuron for each occupied cell of a single grid.

use std::sync::{Arc, OnceLock};

use ndarray::{Array2, ArrayView2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counting::{Batch, DenseCounter};
use super::nearest::Nearest;
use super::rule::Rule;
use super::synapses::smooth;
use super::{OwnShare, ReadOut, Representation, Synapses, answer_each};
use crate::data::{Samples, Targets};
use crate::error::Result;
use crate::model::{Activity, CellBox, Tensors};
use crate::score::{Answer, Predictions};
use crate::words::message;

const VACANT: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    #[default]
    Floor,
    TowardZero,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Empty {
    #[default]
    Abstain,
    Majority,
    Nearest,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// Every distinct input is a cell of its own.
    Exact,
    /// Cells have the side 1/s.
    Regular(f32, Rounding),
}

#[derive(Clone)]
pub struct Grid {
    spacing: Spacing,
    empty: Empty,
    axes: usize,
    /// Each neuron's cell, one coordinate per axis.
    cells: Vec<i32>,
    /// An open-addressing table of neurons, never more than a quarter full.
    slots: Vec<u32>,
    /// Made when it is first needed, and dropped when cells may have been added.
    nearest: OnceLock<Arc<Nearest>>,
}

impl Spacing {
    #[inline]
    fn coordinate(self, x: f32) -> i32 {
        match self {
            // Adding 0 turns -0 into 0.
            Self::Exact => (x + 0.0).to_bits() as i32,
            Self::Regular(s, rounding) => {
                let scaled = s * x;
                let truncated = scaled as i32;
                truncated.saturating_sub(i32::from(
                    rounding == Rounding::Floor && truncated as f32 > scaled,
                ))
            }
        }
    }

    fn bounds(self, coordinate: i32) -> [f32; 2] {
        let whole = coordinate as f32;
        match self {
            Self::Exact => [f32::from_bits(coordinate as u32); 2],
            Self::Regular(s, Rounding::TowardZero) if coordinate <= 0 => {
                [(whole - 1.0) / s, (whole + f32::from(coordinate == 0)) / s]
            }
            Self::Regular(s, _) => [whole / s, (whole + 1.0) / s],
        }
    }
}

impl Grid {
    pub fn new(spacing: Spacing, empty: Empty, axes: usize) -> Self {
        Self {
            spacing,
            empty,
            axes,
            cells: Vec::new(),
            slots: vec![VACANT; 256],
            nearest: OnceLock::new(),
        }
    }

    pub fn load(mut self, neurons: usize, tensors: &Tensors) -> Result<Self> {
        self.cells = tensors
            .matrix("cells", neurons, self.axes)?
            .into_iter()
            .collect();
        self.reindex();
        Ok(self)
    }

    fn cell(&self, neuron: u32) -> &[i32] {
        &self.cells[neuron as usize * self.axes..][..self.axes]
    }

    fn cell_of(&self, x: &[f32]) -> Vec<i32> {
        x.iter().map(|&x| self.spacing.coordinate(x)).collect()
    }

    /// Where `cell` is, or where it would go.
    #[inline]
    fn slot(&self, cell: &[i32]) -> usize {
        let hash = cell.iter().fold(0u64, |hash, &at| {
            (hash.rotate_left(26) ^ u64::from(at as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let mut slot = (hash >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != VACANT
            && self
                .cell(self.slots[slot])
                .iter()
                .zip(cell)
                .any(|(a, b)| a != b)
        {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    fn find(&self, cell: &[i32]) -> Option<u32> {
        Some(self.slots[self.slot(cell)]).filter(|&neuron| neuron != VACANT)
    }

    /// `cell` is room to work in.
    fn find_or_add(&mut self, synapses: &mut Synapses, x: &[f32], cell: &mut [i32]) -> u32 {
        for (at, &x) in cell.iter_mut().zip(x) {
            *at = self.spacing.coordinate(x);
        }
        let slot = self.slot(cell);
        if self.slots[slot] != VACANT {
            return self.slots[slot];
        }
        let neuron = synapses.add_neuron();
        self.slots[slot] = neuron;
        self.cells.extend_from_slice(cell);
        if 4 * synapses.neurons() >= self.slots.len() {
            self.reindex();
        }
        neuron
    }

    /// Whole numbers add exactly, so counting gives the weights that row by row would.
    fn count_densely(
        &self,
        synapses: &Synapses,
        data: &Samples,
        rows: &[usize],
    ) -> Option<Vec<Batch>> {
        let (Spacing::Regular(s, rounding), Targets::Classes { labels, count }, Rule::Hebb, 1.0) = (
            self.spacing,
            &data.y,
            synapses.rule(),
            synapses.plasticity.constants.rate,
        ) else {
            return None;
        };
        let counter = DenseCounter {
            x: data.x.as_slice()?,
            labels,
            classes: *count,
        };
        match rounding {
            Rounding::Floor => counter.of(rows, move |x| (s * x).floor()),
            Rounding::TowardZero => counter.of(rows, move |x| (s * x).trunc()),
        }
    }

    fn reindex(&mut self) {
        let neurons = self.cells.len() / self.axes;
        self.slots = vec![VACANT; (4 * neurons + 1).next_power_of_two().max(256)];
        for neuron in 0..neurons as u32 {
            let slot = self.slot(self.cell(neuron));
            self.slots[slot] = neuron;
        }
    }

    /// The pooled outputs of `neurons`.
    fn read(&self, synapses: &Synapses, neurons: &[u32], outputs: &mut [f32]) {
        synapses.sum(neurons.iter().map(|&neuron| (neuron, 1.0)), outputs);
        let visits: f32 = neurons.iter().map(|&neuron| synapses.of(neuron).1).sum();
        let (classes, rate) = (outputs.len(), synapses.plasticity.constants.rate);
        let is_counted = synapses.rule() == Rule::Hebb && self.spacing != Spacing::Exact;
        if is_counted && synapses.is_weighted() {
            outputs.iter_mut().for_each(|output| *output /= rate);
            return smooth(outputs);
        }
        for output in outputs {
            *output = match (synapses.rule(), classes) {
                (Rule::Hebb, 1) => *output / rate / visits,
                _ if is_counted => {
                    ((*output / rate).round() + 1.0 / classes as f32) / (visits + 1.0)
                }
                _ => *output / neurons.len() as f32,
            };
        }
    }

    fn describe(&self, synapses: &Synapses, cell: &[i32], neuron: Option<u32>) -> CellBox {
        let mut weights = vec![0.0; synapses.outputs()];
        synapses.sum(neuron.into_iter().map(|neuron| (neuron, 1.0)), &mut weights);
        let bounds = cell.iter().map(|&at| self.spacing.bounds(at)).collect();
        CellBox {
            bounds,
            weights,
            rows: neuron.map_or(0.0, |neuron| synapses.of(neuron).1),
        }
    }
}

impl Representation for Grid {
    fn work_per_row(&self, synapses: &Synapses) -> usize {
        let searched = if self.empty == Empty::Nearest {
            self.cells.len()
        } else {
            0
        };
        searched + self.axes + synapses.outputs()
    }

    fn learn(&mut self, synapses: &mut Synapses, data: &Samples, rows: &[usize]) {
        self.nearest.take();
        let mut cell = vec![0; self.axes];
        if let Some(batches) = self.count_densely(synapses, data, rows) {
            for Batch { first_row, rows } in batches {
                let neuron = self.find_or_add(synapses, data.row(first_row), &mut cell);
                synapses.count(neuron, data.y.class(first_row), rows);
            }
            return;
        }
        for &row in rows {
            let neuron = self.find_or_add(synapses, data.row(row), &mut cell);
            synapses.visit(neuron);
            synapses.learn(std::iter::once((neuron, 1.0, 1.0)), &data.y, row);
        }
    }

    fn outputs(
        &self,
        synapses: &Synapses,
        x: ArrayView2<f32>,
        _: Option<&[OwnShare]>,
    ) -> Predictions {
        let is_ready = self.read_out(synapses) == ReadOut::Ready;
        let (mut strays, mut their_cells) = (Vec::new(), Vec::new());
        let mut predictions = answer_each(x.nrows(), synapses, |row, outputs| {
            let cell = self.cell_of(x.row(row).to_slice().expect("whole rows"));
            match (self.find(&cell), self.empty) {
                (Some(neuron), _) => {
                    self.read(synapses, &[neuron], outputs);
                    Answer::Covered
                }
                (None, Empty::Abstain) => {
                    if is_ready && outputs.len() > 1 {
                        outputs.fill(1.0 / outputs.len() as f32);
                    }
                    Answer::Abstained
                }
                (None, Empty::Nearest) if !self.cells.is_empty() => {
                    strays.push(row);
                    their_cells.extend(cell);
                    Answer::Fallback
                }
                (None, _) => Answer::Fallback,
            }
        });
        if !strays.is_empty() {
            let nearest =
                (self.nearest).get_or_init(|| Nearest::new(&self.cells, self.axes).into());
            for (row, neurons) in strays
                .into_iter()
                .zip(nearest.find(&self.cells, &their_cells))
            {
                let outputs = predictions.outputs.row_mut(row).into_slice();
                self.read(synapses, &neurons, outputs.expect("whole rows"));
            }
        }
        predictions
    }

    fn read_out(&self, synapses: &Synapses) -> ReadOut {
        let counts = synapses.rule() == Rule::Hebb && self.spacing != Spacing::Exact;
        if counts || synapses.outputs() == 1 {
            ReadOut::Ready
        } else {
            ReadOut::Tempered
        }
    }

    fn activity(&self, synapses: &Synapses, x: ArrayView2<f32>) -> Vec<Activity> {
        let mut values = Array2::zeros((x.nrows(), synapses.outputs()));
        for (x, mut values) in x.rows().into_iter().zip(values.rows_mut()) {
            let cell = self.cell_of(x.to_slice().expect("whole rows"));
            values.assign(&ndarray::aview1(
                &self.describe(synapses, &cell, self.find(&cell)).weights,
            ));
        }
        vec![Activity {
            name: message!("cell-weights"),
            values,
            maps: None,
            idle: None,
        }]
    }

    fn reached(&self, x: ArrayView2<f32>) -> Vec<Vec<usize>> {
        let cell = |x: ndarray::ArrayView1<f32>| self.find(&self.cell_of(x.to_slice()?));
        (x.rows().into_iter())
            .map(|x| Vec::from_iter(cell(x).map(|neuron| neuron as usize)))
            .collect()
    }

    fn cells<'a>(
        &'a self,
        synapses: &'a Synapses,
    ) -> Option<Box<dyn Iterator<Item = CellBox> + 'a>> {
        Some(Box::new(self.cells.chunks_exact(self.axes).zip(0..).map(
            |(cell, neuron)| self.describe(synapses, cell, Some(neuron)),
        )))
    }

    fn cell_at(&self, synapses: &Synapses, x: &[f32]) -> Option<CellBox> {
        let cell = self.cell_of(x);
        Some(self.describe(synapses, &cell, self.find(&cell)))
    }

    fn save(&self, tensors: &mut Tensors) {
        tensors.put_rows("cells", &self.cells, self.axes);
    }
}
