//! Hebbian cell networks: a fixed representation, times a local rule.

mod counting;
mod direct;
mod grid;
mod nearest;
mod read_out;
mod rule;
mod settings;
mod synapses;

pub mod temperature;
#[cfg(test)]
mod tests;
mod tiles;

use ndarray::{Array2, ArrayView2, Axis, aview1};

pub use self::read_out::CellReadOut;
pub use self::settings::{HebbSettings, LookupSettings, McellsSettings, TilesSettings};
use self::synapses::Synapses;
use super::{
    Activity, CellBox, Cells, Cost, Explanation, Health, Inside, Layers, Learner, Part, PartKind,
    Reasons, Source, Tensors,
};
use crate::data::{Encoder, Samples};
use crate::random;
use crate::score::{Answer, Predictions};
use crate::words::{counted, message};

/// The training rows on which a temperature is fitted: in the end, and for a thumbnail on the way.
const TEMPERATURE_ROWS: usize = 1_000;
const PREVIEW_ROWS: usize = 64;

/// Which neurons a row excites, and how their weights are read.
trait Representation: Clone + Send + Sync + 'static {
    /// Otherwise its neurons are the inputs themselves.
    const HAS_CELLS: bool = true;
    /// The steps that it needs before any weight can learn.
    const PREPARATIONS: usize = 0;

    /// Its outputs are evidence relative to each class's share.
    const OMITS_CLASS_SHARES: bool = false;

    /// It may read the values of `rows` alone.
    fn prepare(&mut self, _step: usize, _data: &Samples, _rows: &[usize]) {}

    /// The multiply-adds that answer one row, or their equal in time.
    fn work_per_row(&self, synapses: &Synapses) -> usize;

    /// Shows each row's neurons to the synapses, in order, adding neurons as rows reach them.
    fn learn(&mut self, synapses: &mut Synapses, data: &Samples, rows: &[usize]);

    /// Each row's outputs. `own` says, for training rows, what each added to its own cells.
    fn outputs(
        &self,
        synapses: &Synapses,
        x: ArrayView2<f32>,
        own: Option<&[OwnShare]>,
    ) -> Predictions;

    fn read_out(&self, synapses: &Synapses) -> ReadOut;

    fn activity(&self, _synapses: &Synapses, _x: ArrayView2<f32>) -> Vec<Activity> {
        Vec::new()
    }

    /// Each row's occupied cells.
    fn reached(&self, _x: ArrayView2<f32>) -> Vec<Vec<usize>> {
        Vec::new()
    }

    fn cells<'a>(
        &'a self,
        _synapses: &'a Synapses,
    ) -> Option<Box<dyn Iterator<Item = CellBox> + 'a>> {
        None
    }

    fn cell_at(&self, _synapses: &Synapses, _x: &[f32]) -> Option<CellBox> {
        None
    }

    fn save(&self, tensors: &mut Tensors);
}

/// How outputs become probabilities, or a value.
#[derive(Clone, Copy, PartialEq)]
enum ReadOut {
    /// They already are.
    Ready,
    /// By a softmax, with no temperature.
    Plain,
    /// Scaled first, by a gain fitted on training rows.
    Tempered,
}

/// What a training row added to each of its own cells.
#[derive(Clone, Copy)]
struct OwnShare {
    output: usize,
    wanted: f32,
    times: f32,
}

#[derive(Clone)]
struct Hebbian<R> {
    representation: R,
    synapses: Synapses,
    /// One over the temperature; for regression, a slope.
    gain: f32,
    /// Added to the classes' outputs; usually empty.
    bias: Vec<f32>,
    /// How often each training row has been learned, kept only for a tempered read-out.
    times: Vec<u32>,
    is_preparing: bool,
}

impl<R: Representation> Hebbian<R> {
    fn start(representation: R, synapses: Synapses, rows: usize) -> Self {
        let times = vec![
            0;
            if representation.read_out(&synapses) == ReadOut::Tempered {
                rows
            } else {
                0
            }
        ];
        Self {
            representation,
            synapses,
            gain: 1.0,
            bias: Vec::new(),
            times,
            is_preparing: false,
        }
    }

    fn restore(representation: R, synapses: Synapses, tensors: &Tensors) -> crate::Result<Self> {
        let bias = tensors
            .0
            .contains_key("bias")
            .then(|| tensors.vector("bias", synapses.outputs()));
        Ok(Self {
            representation,
            synapses,
            gain: tensors.vector("gain", 1)?[0],
            bias: bias.transpose()?.unwrap_or_default(),
            times: Vec::new(),
            is_preparing: false,
        })
    }

    fn without_training(&self) -> Self {
        Self {
            representation: self.representation.clone(),
            synapses: self.synapses.clone(),
            gain: self.gain,
            bias: self.bias.clone(),
            times: Vec::new(),
            is_preparing: false,
        }
    }

    /// Fits the gain on at most `most_rows` of the rows already learned.
    fn fit_temperature(&mut self, data: &Samples, most_rows: usize) {
        let learned: Vec<usize> = (0..self.times.len())
            .filter(|&row| self.times[row] > 0)
            .collect();
        let rows: Vec<usize> = random::spread(learned.len(), most_rows)
            .map(|i| learned[i])
            .collect();
        if rows.is_empty() {
            return;
        }
        let own = rows.iter().map(|&row| {
            let output = data.y.class(row);
            OwnShare {
                output,
                wanted: data.y.wanted(row, output),
                times: self.times[row] as f32,
            }
        });
        let x = data.x.select(Axis(0), &rows);
        let outputs = self
            .representation
            .outputs(&self.synapses, x.view(), Some(&own.collect::<Vec<_>>()))
            .outputs;
        let targets = data.y.select(&rows);
        if R::OMITS_CLASS_SHARES && targets.classes().is_some() {
            let mut shares = vec![0.0; targets.outputs()];
            self.synapses.prior(&mut shares);
            self.bias = match self.synapses.is_weighted() {
                true => shares.iter().map(|share| share.ln()).collect(),
                false => temperature::needed_bias(&outputs, &shares, &targets),
            };
        }
        self.gain = temperature::fit_gain(&outputs, &self.bias, &targets);
    }
}

impl<R: Representation> Learner for Hebbian<R> {
    fn weigh_classes(&mut self, weights: &[f32]) {
        self.synapses.weigh_classes(weights);
    }

    fn begin_phase(&mut self, phase: usize) {
        self.is_preparing = phase == 0;
    }

    fn step(&mut self, step: usize, data: &Samples, rows: &[usize]) -> Health {
        match self.is_preparing {
            true => self.representation.prepare(step, data, rows),
            false => self.fit_temperature(data, TEMPERATURE_ROWS),
        }
        Health::Learning
    }

    fn learn(&mut self, data: &Samples, rows: &[usize]) {
        self.representation.learn(&mut self.synapses, data, rows);
        if !self.times.is_empty() {
            rows.iter().for_each(|&row| self.times[row] += 1);
        }
    }

    fn learn_row(&mut self, row: &Samples) {
        self.representation.learn(&mut self.synapses, row, &[0]);
    }

    fn end_epoch(&mut self) -> Health {
        self.synapses.end_epoch()
    }

    fn preview(&mut self, data: &Samples) {
        self.fit_temperature(data, PREVIEW_ROWS);
    }

    fn predict(&self, x: ArrayView2<f32>) -> Predictions {
        let mut predictions = self.representation.outputs(&self.synapses, x, None);
        let read_out = self.representation.read_out(&self.synapses);
        for (row, answer) in predictions
            .outputs
            .rows_mut()
            .into_iter()
            .zip(&predictions.answers)
        {
            let row = row.into_slice().expect("whole rows");
            if *answer == Answer::Fallback && row.iter().all(|&output| output == 0.0) {
                self.synapses.prior(row);
            } else if read_out != ReadOut::Ready {
                temperature::apply(row, self.gain, &self.bias);
            }
        }
        predictions
    }

    fn cost(&self) -> Cost {
        let neurons = self.synapses.neurons();
        Cost {
            parameters: neurons * self.synapses.outputs(),
            bytes: neurons * self.synapses.bytes_per_neuron(),
            work_per_row: self.representation.work_per_row(&self.synapses),
        }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Cells(self)
    }

    fn explain(&mut self, data: &Samples, batch: &[usize], _: &Encoder) -> Option<Explanation> {
        let x = data.x.select(Axis(0), batch.get(..1)?);
        let neurons: Vec<(usize, f32)> = match R::HAS_CELLS {
            true => (self
                .reached(x.view())
                .pop()?
                .into_iter()
                .map(|cell| (cell, 1.0)))
            .collect(),
            false => x.iter().copied().enumerate().collect(),
        };
        let (rule, rate) = (
            self.synapses.rule(),
            self.synapses.plasticity.constants.rate,
        );
        let is_plain =
            rule == rule::Rule::Hebb && data.y.classes().is_some() && !self.synapses.is_weighted();
        Some(Explanation {
            summary: message!("step-firing", count = neurons.len(), rule = rule.formula()),
            reasons: if is_plain {
                Reasons::Firing { rate, neurons }
            } else {
                Reasons::None
            },
        })
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.without_training())
    }

    fn save(&self) -> Tensors {
        let mut tensors = Tensors::default();
        tensors.put("gain", aview1(&[self.gain]));
        if !self.bias.is_empty() {
            tensors.put("bias", aview1(&self.bias));
        }
        self.synapses.save(&mut tensors);
        self.representation.save(&mut tensors);
        tensors
    }
}

impl<R: Representation> Layers for Hebbian<R> {
    fn parts(&self) -> Vec<Part<'_>> {
        let weights = self.synapses.weights();
        let (name, kind) = match R::HAS_CELLS {
            true => (
                counted("cells", weights.nrows()),
                PartKind::Cells(self.synapses.occupancy()),
            ),
            false => (
                Part::dense_name(weights.nrows(), weights.ncols()),
                PartKind::Dense(Source::Inputs),
            ),
        };
        vec![Part {
            name,
            kind,
            parameters: weights.len(),
            weights,
        }]
    }

    fn activity(&self, x: ArrayView2<f32>) -> Vec<Activity> {
        self.representation.activity(&self.synapses, x)
    }

    fn silenced(&self, rows: &[[usize; 2]]) -> Option<Box<dyn Learner>> {
        let mut copy = self.without_training();
        rows.iter()
            .try_for_each(|&[_, neuron]| copy.synapses.silence(neuron))?;
        Some(Box::new(copy))
    }
}

impl<R: Representation> Cells for Hebbian<R> {
    fn grid(&self) -> Option<Box<dyn Iterator<Item = CellBox> + '_>> {
        self.representation.cells(&self.synapses)
    }

    fn cell_at(&self, x: &[f32]) -> Option<CellBox> {
        self.representation.cell_at(&self.synapses, x)
    }

    fn reached(&self, x: ArrayView2<f32>) -> Vec<Vec<usize>> {
        self.representation.reached(x)
    }
}

/// Collects one row of outputs, starting from zeros, and one answer for each of `rows`.
fn answer_each(
    rows: usize,
    synapses: &Synapses,
    mut answer: impl FnMut(usize, &mut [f32]) -> Answer,
) -> Predictions {
    let mut outputs = Array2::zeros((rows, synapses.outputs()));
    let each = outputs.rows_mut().into_iter().enumerate();
    let answers = each
        .map(|(row, outputs)| answer(row, outputs.into_slice().expect("whole rows")))
        .collect();
    Predictions {
        answers,
        ..Predictions::covered(outputs)
    }
}
