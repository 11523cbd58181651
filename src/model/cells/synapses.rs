//! The weights from a representation's neurons to the outputs.

use ndarray::{ArrayView1, ArrayView2, CowArray, Ix2, s};

use super::rule::{Constants, Plasticity, Rule};
use crate::data::Targets;
use crate::error::Result;
use crate::model::{Health, Tensors};

/// Oja's lazy decay is applied for real before stored weights can overflow.
const SMALLEST_SCALE: f64 = 1e-20;

/// A neuron's weights and then its count of visits share a run of quads, so that one row's update
/// touches one cache line per neuron, in whole vectors.
#[derive(Clone)]
pub struct Synapses {
    stored: Vec<[f32; 4]>,
    quads: usize,
    pub plasticity: Plasticity,
    /// Empty if all classes count alike.
    class_weights: Vec<f32>,
    signal: Vec<[f32; 4]>,
    squared_error: f64,
    errors: usize,
}

impl Synapses {
    pub fn new(constants: Constants, outputs: usize) -> Self {
        let quads = outputs / 4 + 1;
        let plasticity = Plasticity::new(constants, outputs);
        Self {
            stored: Vec::new(),
            quads,
            plasticity,
            class_weights: Vec::new(),
            signal: vec![[0.0; 4]; quads],
            squared_error: 0.0,
            errors: 0,
        }
    }

    /// Under Hebb's rule a row only adds to its own class's weights, so one factor on those does it.
    pub fn weigh_classes(&mut self, weights: &[f32]) {
        self.class_weights = weights.to_vec();
        if self.rule() == Rule::Hebb {
            for (output, &weight) in self.plasticity.outputs.iter_mut().zip(weights) {
                output.scale = weight.into();
            }
        }
    }

    pub fn is_weighted(&self) -> bool {
        !self.class_weights.is_empty()
    }

    pub fn rule(&self) -> Rule {
        self.plasticity.constants.rule
    }

    pub fn outputs(&self) -> usize {
        self.plasticity.outputs.len()
    }

    pub fn neurons(&self) -> usize {
        self.stored.len() / self.quads
    }

    pub fn bytes_per_neuron(&self) -> usize {
        16 * self.quads
    }

    pub fn add_neuron(&mut self) -> u32 {
        let room = self.stored.capacity();
        self.stored.resize(self.stored.len() + self.quads, [0.0; 4]);
        if self.stored.capacity() > room {
            crate::memory::prefer_huge_pages(&self.stored);
        }
        self.neurons() as u32 - 1
    }

    /// A neuron's stored weights, and its visits.
    #[inline]
    pub fn of(&self, neuron: u32) -> (&[f32], f32) {
        let values = self.quads_of(neuron).as_flattened();
        (&values[..self.outputs()], values[values.len() - 1])
    }

    /// The same in whole vectors, with other numbers after the weights.
    #[inline]
    pub fn quads_of(&self, neuron: u32) -> &[[f32; 4]] {
        &self.stored[neuron as usize * self.quads..][..self.quads]
    }

    /// Sets a neuron's weights to 0. `None` if there is no such neuron.
    pub fn silence(&mut self, neuron: usize) -> Option<()> {
        let outputs = self.outputs();
        let quads = self
            .stored
            .get_mut(neuron * self.quads..(neuron + 1) * self.quads)?;
        quads.as_flattened_mut()[..outputs].fill(0.0);
        Some(())
    }

    /// Counts a row's arrival at a neuron, and returns the count.
    #[inline]
    pub fn visit(&mut self, neuron: u32) -> f32 {
        let visits = &mut self.stored[(neuron as usize + 1) * self.quads - 1][3];
        *visits += 1.0;
        *visits
    }

    /// Learns one row. Each active neuron comes with its activity, which feeds the outputs, and
    /// the share of the change that it takes.
    #[inline]
    pub fn learn(
        &mut self,
        active: impl Iterator<Item = (u32, f32, f32)> + Clone,
        targets: &Targets,
        row: usize,
    ) {
        let output = targets.class(row);
        let wanted = targets.wanted(row, output);
        self.plasticity.observe(output, wanted);
        let Constants { rule, rate, .. } = self.plasticity.constants;
        if rule == Rule::Hebb {
            // Only the clamped output's weights change, so the others are not even read.
            let stored = self.stored.as_flattened_mut();
            active.for_each(|(neuron, _, share)| {
                stored[neuron as usize * 4 * self.quads + output] += rate * wanted * share
            });
        } else {
            self.learn_by_signal(active, output, wanted);
        }
    }

    /// Learns so many rows of one class at one neuron, by Hebb's rule at a rate of 1.
    pub fn count(&mut self, neuron: u32, class: usize, rows: u32) {
        let values = self.stored[neuron as usize * self.quads..][..self.quads].as_flattened_mut();
        values[class] += rows as f32;
        values[values.len() - 1] += rows as f32;
        self.plasticity.rows += f64::from(rows);
        self.plasticity.outputs[class].total += f64::from(rows);
    }

    fn learn_by_signal(
        &mut self,
        active: impl Iterator<Item = (u32, f32, f32)> + Clone,
        output: usize,
        wanted: f32,
    ) {
        let (outputs, quads, rate) = (self.outputs(), self.quads, self.plasticity.constants.rate);
        if self.plasticity.outputs[output].scale < SMALLEST_SCALE {
            let scale = std::mem::replace(&mut self.plasticity.outputs[output].scale, 1.0) as f32;
            self.stored
                .as_flattened_mut()
                .iter_mut()
                .skip(output)
                .step_by(4 * quads)
                .for_each(|weight| *weight *= scale);
        }
        if self.rule() == Rule::ThreeFactor {
            for (quad, sum) in self.signal.iter_mut().enumerate() {
                *sum = sum_quad(
                    &self.stored,
                    quads,
                    quad,
                    active
                        .clone()
                        .map(|(neuron, activity, _)| (neuron, activity)),
                );
            }
        }
        let (signal, padding) = self.signal.as_flattened_mut().split_at_mut(outputs);
        padding.fill(0.0);
        self.plasticity.signal(output, wanted, signal);
        if self.plasticity.constants.rule == Rule::ThreeFactor {
            self.squared_error += f64::from(signal[output]).powi(2);
            self.errors += 1;
        }
        let rate = (self.class_weights.get(output)).map_or(rate, |weight| rate * weight);
        for (neuron, _, share) in active {
            let step = rate * share;
            for (weights, signal) in self.stored[neuron as usize * quads..][..quads]
                .iter_mut()
                .zip(&self.signal)
            {
                *weights = std::array::from_fn(|lane| weights[lane] + step * signal[lane]);
            }
        }
    }

    pub fn end_epoch(&mut self) -> Health {
        Health::judge(
            std::mem::take(&mut self.squared_error)
                / std::mem::take(&mut self.errors).max(1) as f64,
            1.0,
        )
    }

    /// The outputs for neurons with the given activities.
    pub fn sum(&self, active: impl Iterator<Item = (u32, f32)> + Clone, outputs: &mut [f32]) {
        for (quad, (outputs, own)) in outputs
            .chunks_mut(4)
            .zip(self.plasticity.outputs.chunks(4))
            .enumerate()
        {
            let sums = sum_quad(&self.stored, self.quads, quad, active.clone());
            outputs
                .iter_mut()
                .zip(sums)
                .zip(own)
                .for_each(|((output, sum), own)| *output = sum * own.scale as f32);
        }
    }

    /// What it answers without evidence: [`Self::row_shares`], with each class at its weight.
    pub fn prior(&self, outputs: &mut [f32]) {
        self.row_shares(outputs);
        if self.is_weighted() {
            let own = self.plasticity.outputs.iter().zip(&self.class_weights);
            for (output, (own, weight)) in outputs.iter_mut().zip(own) {
                *output = own.total as f32 * weight;
            }
            smooth(outputs);
        }
    }

    /// The class shares so far, or the mean.
    pub fn row_shares(&self, outputs: &mut [f32]) {
        let Plasticity {
            outputs: own, rows, ..
        } = &self.plasticity;
        let spare = if own.len() > 1 { 1.0 } else { 0.0 };
        for (output, own) in outputs.iter_mut().zip(own) {
            *output =
                ((own.total + spare / self.outputs() as f64) / (rows + spare).max(1.0)) as f32;
        }
    }

    fn matrix(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.neurons(), 4 * self.quads), self.stored.as_flattened())
            .expect("whole neurons")
    }

    pub fn weights(&self) -> CowArray<'_, f32, Ix2> {
        let stored = self.matrix().slice_move(s![.., ..self.outputs()]);
        match self.plasticity.outputs.iter().all(|own| own.scale == 1.0) {
            false => (&stored
                * &self
                    .plasticity
                    .outputs
                    .iter()
                    .map(|own| own.scale as f32)
                    .collect::<ndarray::Array1<_>>())
                .into(),
            true => stored.into(),
        }
    }

    pub fn occupancy(&self) -> ArrayView1<'_, f32> {
        self.matrix().slice_move(s![.., -1])
    }

    pub fn save(&self, tensors: &mut Tensors) {
        tensors.put("weights", self.matrix().slice(s![.., ..self.outputs()]));
        tensors.put("visits", self.occupancy());
        tensors.put_class_weights(&self.class_weights);
        tensors.put("outputs", self.plasticity.to_matrix().view());
    }

    pub fn load(constants: Constants, outputs: usize, tensors: &Tensors) -> Result<Self> {
        let weights = tensors.matrix::<f32>("weights", None, outputs)?;
        let mut synapses = Self::new(constants, outputs);
        synapses.class_weights = tensors.class_weights(outputs)?;
        synapses.plasticity =
            Plasticity::from_matrix(constants, &tensors.matrix("outputs", outputs, 5)?);
        for (weights, visits) in weights
            .rows()
            .into_iter()
            .zip(tensors.vector("visits", weights.nrows())?)
        {
            let start = synapses.add_neuron() as usize * synapses.quads;
            let values = synapses.stored[start..].as_flattened_mut();
            values
                .iter_mut()
                .zip(weights)
                .for_each(|(value, &weight)| *value = weight);
            values[values.len() - 1] = visits;
        }
        Ok(synapses)
    }
}

/// Turns the classes' counts into shares, with one more row spread evenly over them.
pub fn smooth(counts: &mut [f32]) {
    let (spare, all) = (1.0 / counts.len() as f32, counts.iter().sum::<f32>() + 1.0);
    (counts.iter_mut()).for_each(|count| *count = (*count + spare) / all);
}

#[inline]
fn sum_quad(
    stored: &[[f32; 4]],
    quads: usize,
    quad: usize,
    active: impl Iterator<Item = (u32, f32)>,
) -> [f32; 4] {
    active.fold([0.0; 4], |sum, (neuron, activity)| {
        let weights = stored[neuron as usize * quads + quad];
        std::array::from_fn(|lane| sum[lane] + activity * weights[lane])
    })
}
