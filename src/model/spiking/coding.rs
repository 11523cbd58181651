//! From a row to the spikes of the inputs. A pixel sets one input's rate. A table's feature has a
//! population of inputs, each of which prefers another value.

use ndarray::aview1;
use rand::RngExt;

use super::plan::Plan;
use crate::data::Samples;
use crate::error::Result;
use crate::model::Tensors;
use crate::model::kernel::math;
use crate::random::{self, Generator};

const SAMPLED_ROWS: usize = 1_000;
/// A pixel of 255 over 4, as published.
const MAX_RATE: f32 = 63.75;
/// The spikes a second of all inputs together, for MNIST. The neurons' constants were made for that,
/// so each spike of other data counts as much more or less as makes up the difference.
const USUAL_TOTAL: f32 = 6_500.0;
/// By default, rates rise or fall to bring that total within this range. Fewer spikes are noisy,
/// and more are slow.
const TOTALS: [f32; 2] = [3_000.0, 15_000.0];
/// The width of an input's tuning curve, as a share of the gap between two preferred values.
const TUNING_WIDTH: f32 = 0.7;
/// Below this share of the highest rate, an input is silent.
const FAINT: f32 = 0.002;

#[derive(Clone)]
pub struct Coding {
    /// The range of each feature.
    lows: Vec<f32>,
    spans: Vec<f32>,
    pub max_rate: f32,
    /// The excitation that a spike brings through a weight of 1.
    pub gain: f32,
}

impl Coding {
    pub fn unfitted(plan: &Plan) -> Self {
        Self {
            lows: vec![0.0; plan.features],
            spans: vec![1.0; plan.features],
            max_rate: plan.settings.max_rate.map_or(MAX_RATE, |rate| rate as f32),
            gain: 1.0,
        }
    }

    pub fn fit(plan: &Plan, data: &Samples, rows: &[usize]) -> Self {
        let sample = data.select(&Vec::from_iter(
            random::spread(rows.len(), SAMPLED_ROWS).map(|i| rows[i]),
        ));
        // One value in a hundred at each end is let fall outside, unless that leaves no range.
        let range = |mut values: Vec<f32>| {
            let (last, cut) = (values.len() - 1, values.len() / 100);
            let mut nth = |place| *values.select_nth_unstable_by(place, f32::total_cmp).1;
            let cut = if nth(cut) < nth(last - cut) { cut } else { 0 };
            (nth(cut), nth(last - cut) - nth(cut))
        };
        let mut coding = Self::unfitted(plan);
        (coding.lows, coding.spans) = match plan.inputs_per_feature {
            Some(_) => sample
                .x
                .columns()
                .into_iter()
                .map(|own| range(own.to_vec()))
                .unzip(),
            None => std::iter::repeat_n(range(sample.x.iter().copied().collect()), plan.features)
                .unzip(),
        };
        let levels = (0..sample.rows()).flat_map(|row| coding.levels(plan, sample.row(row)));
        let total = (levels.map(f64::from).sum::<f64>() as f32 / sample.rows() as f32).max(1e-3);
        if plan.settings.max_rate.is_none() {
            coding.max_rate = MAX_RATE
                .clamp(TOTALS[0] / total, TOTALS[1] / total)
                .min(2.0 * MAX_RATE);
            coding.gain = USUAL_TOTAL / (total * coding.max_rate);
        } else {
            coding.gain = USUAL_TOTAL / (total * MAX_RATE);
        }
        coding
    }

    /// Each input's rate, as a share of the highest. A feature that never varied has none.
    pub fn levels(&self, plan: &Plan, x: &[f32]) -> Vec<f32> {
        let places = x.iter().zip(&self.lows).zip(&self.spans);
        let places = places
            .map(|((x, low), &span)| (span > 0.0).then(|| ((x - low) / span).clamp(0.0, 1.0)));
        let Some(count @ 2..) = plan.inputs_per_feature else {
            return places.map(|place| place.unwrap_or(0.0)).collect();
        };
        // With two inputs, the usual width would make them hardly differ.
        let width = TUNING_WIDTH.min(0.4 * (count - 1) as f32);
        let tuned = |place: Option<f32>| {
            let distance =
                move |input: usize| Some((place? * (count - 1) as f32 - input as f32) / width);
            (0..count)
                .map(move |input| distance(input).map_or(0.0, |own| math::exp(-0.5 * own * own)))
        };
        places.flat_map(tuned).collect()
    }

    /// The value of a feature that these weights of its population stand for.
    pub fn preferred(&self, feature: usize, weights: ndarray::ArrayView1<f32>) -> f32 {
        let moment: f32 = weights
            .iter()
            .enumerate()
            .map(|(i, weight)| i as f32 * weight)
            .sum();
        let place = moment / weights.sum().max(1e-9) / (weights.len() - 1).max(1) as f32;
        self.lows[feature] + place * self.spans[feature]
    }

    pub fn save(&self, tensors: &mut Tensors) {
        tensors.put("input.low", aview1(&self.lows));
        tensors.put("input.span", aview1(&self.spans));
        tensors.put("input.rate_and_gain", aview1(&[self.max_rate, self.gain]));
    }

    pub fn load(plan: &Plan, tensors: &Tensors) -> Result<Self> {
        let both = tensors.vector("input.rate_and_gain", 2)?;
        Ok(Self {
            lows: tensors.vector("input.low", plan.features)?,
            spans: tensors.vector("input.span", plan.features)?,
            max_rate: both[0],
            gain: both[1],
        })
    }
}

/// Fills each step's list with the inputs that spike in it. An input with a level of 1 has this
/// `chance` in each step. Drawing waiting times makes the cost follow the spikes, and not the steps.
pub fn draw_spikes(levels: &[f32], chance: f32, random: &mut Generator, steps: &mut [Vec<u32>]) {
    steps.iter_mut().for_each(Vec::clear);
    for (input, level) in (0..).zip(levels).filter(|(_, level)| **level > FAINT) {
        let scale = (-(level * chance).min(0.999)).ln_1p().recip();
        let mut wait = || (math::ln(1.0 - random.random::<f32>()) * scale) as usize;
        let mut step = wait();
        while let Some(spikes) = steps.get_mut(step) {
            spikes.push(input);
            step = (step + 1).saturating_add(wait());
        }
    }
}
