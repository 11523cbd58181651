//! `tiles`: many coarse, shifted grids over a few axes each.

mod axes;
mod edges;
mod evidence;
mod fitted_axes;
mod tiling;

use ndarray::{Array2, ArrayView2, Axis};

use self::axes::Axes;
pub use self::axes::AxesKind;
use self::evidence::Evidence;
use self::tiling::Tiling;
use super::rule::Rule;
use super::{OwnShare, ReadOut, Representation, Synapses, TilesSettings, answer_each};
use crate::data::Samples;
use crate::error::Result;
use crate::model::{Activity, Problem, Tensors};
use crate::random::{self, Generator};
use crate::score::{Answer, Predictions};
use crate::words::message;

pub const MAX_AXES_PER_GRID: usize = 64;
pub const BYTES_PER_SLOT: usize = 32;
/// Once the cells would take more than this, a full grid stores no new ones.
const MAX_BYTES: usize = 1 << 30;
const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub struct Tiles {
    axes: Axes,
    /// Empty until the axes are fitted.
    grids: Vec<Tiling>,
    unlaid: Option<Box<Unlaid>>,
    /// The rows of the whole training, over which `three_factor`'s rate falls to 0.
    planned_rows: f64,
}

/// What the grids will be drawn from.
#[derive(Clone)]
struct Unlaid {
    settings: TilesSettings,
    random: Generator,
    /// Each axis's chance of being drawn, and some training rows along the axes.
    chances: Vec<f32>,
    sample: Array2<f32>,
}

/// Finding a row's cell in one grid takes about as long as this many multiply-adds.
const WORK_PER_GRID: usize = 1_000;

pub fn work_per_row(grids: usize, outputs: usize) -> usize {
    grids * (WORK_PER_GRID + outputs)
}

/// The most cells in one grid.
pub fn room(grids: usize, bytes_per_neuron: usize) -> usize {
    (MAX_BYTES / grids / (bytes_per_neuron + BYTES_PER_SLOT)).max(1)
}

impl Tiles {
    pub fn new(settings: &TilesSettings, seed: u64) -> Self {
        Self {
            axes: Axes::none(),
            grids: Vec::new(),
            unlaid: Some(Box::new(Unlaid {
                settings: settings.clone(),
                random: random::stream(seed, "tiles"),
                chances: Vec::new(),
                sample: Array2::zeros((0, 0)),
            })),
            planned_rows: 1.0,
        }
    }

    pub fn load(
        settings: &TilesSettings,
        problem: &Problem,
        neurons: usize,
        tensors: &Tensors,
    ) -> Result<Self> {
        let axes = Axes::load(settings.axes, problem, tensors)?;
        Ok(Self {
            grids: tiling::load(axes.count(), neurons, tensors)?,
            axes,
            unlaid: None,
            planned_rows: 1.0,
        })
    }

    /// Cells are looked up for this many rows together, grid by grid, so that each grid's table
    /// is fetched once per block.
    fn block(&self) -> usize {
        ((1 << 19) / self.grids.len()).clamp(1, 512)
    }

    /// Calls `each` with every row's number and its occupied cells, one or `NONE` per grid.
    fn visit_rows(&self, x: ArrayView2<f32>, mut each: impl FnMut(usize, &[u32])) {
        if self.grids.is_empty() {
            return;
        }
        let all: Vec<usize> = (0..x.nrows()).collect();
        for rows in all.chunks(self.block()) {
            let positions = self.axes.project(x, rows);
            let (mut neurons, mut keys) = (
                vec![NONE; rows.len() * self.grids.len()],
                vec![0; rows.len()],
            );
            for (number, grid) in self.grids.iter().enumerate() {
                grid.keys(&positions, &mut keys);
                neurons
                    .chunks_exact_mut(self.grids.len())
                    .zip(&keys)
                    .for_each(|(row, &key)| row[number] = grid.find(key));
            }
            rows.iter()
                .zip(neurons.chunks_exact(self.grids.len()))
                .for_each(|(&row, neurons)| each(row, neurons));
        }
    }
}

fn occupied(neurons: &[u32]) -> impl Iterator<Item = u32> + Clone {
    neurons.iter().copied().filter(|&neuron| neuron != NONE)
}

impl Representation for Tiles {
    const PREPARATIONS: usize = 2;
    const OMITS_CLASS_SHARES: bool = true;

    /// First the axes, then the grids along them.
    fn prepare(&mut self, step: usize, data: &Samples, rows: &[usize]) {
        let Some(mut unlaid) = self.unlaid.take() else {
            return;
        };
        let Unlaid {
            settings,
            random,
            chances,
            sample,
        } = &mut *unlaid;
        if step == 0 {
            (self.axes, *chances, *sample) = Axes::fit(settings.axes, data, rows, random);
            self.unlaid = Some(unlaid);
        } else {
            self.grids = tiling::lay_out(settings, data, sample, chances, random);
            self.planned_rows = (data.rows() * settings.epochs) as f64;
        }
    }

    fn work_per_row(&self, synapses: &Synapses) -> usize {
        work_per_row(self.grids.len(), synapses.outputs())
    }

    fn learn(&mut self, synapses: &mut Synapses, data: &Samples, rows: &[usize]) {
        let grids = self.grids.len();
        let room = room(grids, synapses.bytes_per_neuron());
        let mut active = Vec::with_capacity(grids);
        for rows in rows.chunks(self.block()) {
            let positions = self.axes.project(data.x.view(), rows);
            let (mut neurons, mut keys) = (vec![NONE; rows.len() * grids], vec![0; rows.len()]);
            for (number, grid) in self.grids.iter_mut().enumerate() {
                grid.keys(&positions, &mut keys);
                for (row, &key) in neurons.chunks_exact_mut(grids).zip(&keys) {
                    row[number] = grid.find_or_add(key, room, || synapses.add_neuron());
                }
            }
            for (&row, neurons) in rows.iter().zip(neurons.chunks_exact(grids)) {
                active.clear();
                active.extend(occupied(neurons).map(|neuron| (neuron, synapses.visit(neuron))));
                if synapses.rule() == Rule::ThreeFactor {
                    // The error is shared among the row's cells, and the less visited take more.
                    active
                        .iter_mut()
                        .for_each(|(_, visits)| *visits = 1.0 / visits.sqrt());
                    let left = (1.0 - synapses.plasticity.rows / self.planned_rows).max(0.0) as f32;
                    let share = left / active.iter().map(|(_, pull)| pull).sum::<f32>().max(1e-9);
                    synapses.learn(
                        active
                            .iter()
                            .map(|&(neuron, pull)| (neuron, 1.0, pull * share)),
                        &data.y,
                        row,
                    );
                } else {
                    synapses.learn(
                        active.iter().map(|&(neuron, _)| (neuron, 1.0, 1.0)),
                        &data.y,
                        row,
                    );
                }
            }
        }
    }

    fn outputs(
        &self,
        synapses: &Synapses,
        x: ArrayView2<f32>,
        own: Option<&[OwnShare]>,
    ) -> Predictions {
        let mut predictions = answer_each(x.nrows(), synapses, |_, _| Answer::Fallback);
        let mut evidence = Evidence::new(synapses);
        self.visit_rows(x, |row, neurons| {
            let outputs = predictions
                .outputs
                .row_mut(row)
                .into_slice()
                .expect("whole rows");
            match synapses.rule() {
                Rule::ThreeFactor => {
                    synapses.sum(occupied(neurons).map(|neuron| (neuron, 1.0)), outputs)
                }
                _ => evidence.weigh(occupied(neurons), own.map(|own| own[row]), outputs),
            }
            if occupied(neurons).next().is_some() {
                predictions.answers[row] = Answer::Covered;
            }
        });
        predictions
    }

    fn read_out(&self, synapses: &Synapses) -> ReadOut {
        if synapses.rule() == Rule::ThreeFactor {
            ReadOut::Plain
        } else {
            ReadOut::Tempered
        }
    }

    fn activity(&self, synapses: &Synapses, x: ArrayView2<f32>) -> Vec<Activity> {
        let mut visits = Array2::zeros((x.nrows(), self.grids.len()));
        self.visit_rows(x, |row, neurons| {
            let counts = neurons.iter().map(|&neuron| {
                if neuron == NONE {
                    0.0
                } else {
                    synapses.of(neuron).1
                }
            });
            visits
                .row_mut(row)
                .iter_mut()
                .zip(counts)
                .for_each(|(value, count)| *value = count);
        });
        let positions = self
            .axes
            .project(x, &(0..x.len_of(Axis(0))).collect::<Vec<_>>())
            .reversed_axes();
        let stage = |name, values| Activity {
            name,
            maps: None,
            values,
            idle: None,
        };
        vec![
            stage(message!("tiles-axes"), positions),
            stage(message!("cell-visits"), visits),
        ]
    }

    fn reached(&self, x: ArrayView2<f32>) -> Vec<Vec<usize>> {
        let mut all = Vec::new();
        self.visit_rows(x, |_, neurons| {
            all.push(occupied(neurons).map(|neuron| neuron as usize).collect())
        });
        all
    }

    fn save(&self, tensors: &mut Tensors) {
        self.axes.save(tensors);
        tiling::save(&self.grids, tensors);
    }
}
