//! The read-out of the clamped rules: weights are read as counts, and what each cell says for a
//! class is weighed against the class's share.

use super::{OwnShare, Synapses};
use crate::model::kernel::{self, math};

/// How much of the class shares is mixed into each cell's counts.
const PRIOR_ROWS: f32 = 0.1;
/// Counts are gathered about this many at a time, so that their logarithms are taken in vectors.
const GATHERED: usize = 2_048;

pub struct Evidence<'a> {
    synapses: &'a Synapses,
    classes: Vec<Quad>,
    /// For each cell gathered, its weight and one ratio per class.
    cell_weights: Vec<f32>,
    ratios: Vec<[f32; 4]>,
}

/// Four classes. Past the last class, all is 0.
#[derive(Clone, Default)]
struct Quad {
    counts_per_weight: [f32; 4],
    counts_per_visit: [f32; 4],
    /// One over the count that the prior gives.
    rarity: [f32; 4],
    own_count: [f32; 4],
    sum: [f32; 4],
}

impl<'a> Evidence<'a> {
    pub fn new(synapses: &'a Synapses) -> Self {
        let mut shares = vec![0.0; synapses.outputs()];
        synapses.row_shares(&mut shares);
        let mut classes = vec![Quad::default(); shares.len().div_ceil(4)];
        for (class, share) in shares.iter().enumerate() {
            let (quad, lane) = (&mut classes[class / 4], class % 4);
            (quad.counts_per_weight[lane], quad.counts_per_visit[lane]) =
                synapses.plasticity.count_factors(class);
            quad.rarity[lane] = 1.0 / (share * PRIOR_ROWS);
        }
        let cells = GATHERED.div_ceil(4 * classes.len());
        Self {
            synapses,
            cell_weights: vec![0.0; cells],
            ratios: vec![[1.0; 4]; cells * classes.len()],
            classes,
        }
    }

    /// `own` is taken out of every cell first, or a training row would vouch for itself.
    pub fn weigh(
        &mut self,
        neurons: impl Iterator<Item = u32>,
        own: Option<OwnShare>,
        outputs: &mut [f32],
    ) {
        let own = own.unwrap_or(OwnShare {
            output: 0,
            wanted: 0.0,
            times: 0.0,
        });
        for quad in &mut self.classes {
            (quad.own_count, quad.sum) = Default::default();
        }
        self.classes[own.output / 4].own_count[own.output % 4] = own.wanted * own.times;
        if let [value] = outputs {
            *value = self.mean(neurons, own.times);
            return;
        }
        let (quads, mut cells) = (self.classes.len(), 0);
        for neuron in neurons {
            let visits = self.synapses.of(neuron).1;
            self.cell_weights[cells] = cell_weight(visits - own.times);
            let ratios = self.ratios[cells * quads..].iter_mut();
            for ((ratios, weights), quad) in ratios
                .zip(self.synapses.quads_of(neuron))
                .zip(&self.classes)
            {
                let counts = quad.counts(*weights, visits);
                // The ratio to the class's share, less a factor that all classes have in common.
                *ratios = std::array::from_fn(|i| counts[i].max(0.0) * quad.rarity[i] + 1.0);
            }
            cells += 1;
            if cells == self.cell_weights.len() {
                self.add_logarithms(std::mem::take(&mut cells));
            }
        }
        self.add_logarithms(cells);
        for (output, sum) in outputs
            .iter_mut()
            .zip(self.classes.iter().flat_map(|quad| quad.sum))
        {
            *output = sum;
        }
    }

    fn add_logarithms(&mut self, cells: usize) {
        let quads = self.classes.len();
        let ratios = &mut self.ratios[..cells * quads];
        kernel::vectorized(
            #[inline(always)]
            || {
                for ratio in ratios.as_flattened_mut() {
                    *ratio = math::ln(*ratio);
                }
            },
        );
        for (index, quad) in self.classes.iter_mut().enumerate() {
            quad.sum = ratios.chunks_exact(quads).zip(&self.cell_weights).fold(
                quad.sum,
                |sum, (logarithms, cell_weight)| {
                    std::array::from_fn(|i| sum[i] + cell_weight * logarithms[index][i])
                },
            );
        }
    }

    /// For regression: the weighted mean of the cells' means.
    fn mean(&self, neurons: impl Iterator<Item = u32>, own_visits: f32) -> f32 {
        let (mut sum, mut cell_weights) = (0.0, 0.0);
        for neuron in neurons {
            let visits = self.synapses.of(neuron).1;
            let total = self.classes[0].counts(self.synapses.quads_of(neuron)[0], visits)[0];
            let others = visits - own_visits;
            sum += cell_weight(others) * total / others.max(1.0);
            cell_weights += cell_weight(others);
        }
        if cell_weights > 0.0 {
            sum / cell_weights
        } else {
            0.0
        }
    }
}

impl Quad {
    #[inline(always)]
    fn counts(&self, weights: [f32; 4], visits: f32) -> [f32; 4] {
        std::array::from_fn(|i| {
            weights[i] * self.counts_per_weight[i] + visits * self.counts_per_visit[i]
                - self.own_count[i]
        })
    }
}

/// A cell with few rows is the more specific, so it weighs more. One with none weighs nothing.
#[inline(always)]
fn cell_weight(rows: f32) -> f32 {
    rows.clamp(0.0, 1.0) / rows.max(1.0).sqrt()
}
