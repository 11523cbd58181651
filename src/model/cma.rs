//! CMA-ES (Hansen and Ostermeier, 2001), with the usual constants, over the unit cube. The engine
//! supplies the fitness.

use ndarray::{Array1, Array2, Axis};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::algebra::eigenvectors;
use crate::random::{self, Generator};

pub struct Strategy {
    mean: Array1<f64>,
    step: f64,
    covariance: Array2<f64>,
    /// The evolution paths of the step size and of the covariance.
    paths: [Array1<f64>; 2],
    /// Of the better half of a generation, best first.
    weights: Array1<f64>,
    pub population: usize,
    /// The last generation, each as it was drawn and as the covariance shaped it.
    drawn: Vec<[Array1<f64>; 2]>,
    random: Generator,
}

impl Strategy {
    pub fn new(dimensions: usize, seed: u64) -> Self {
        let population = 4 + (3.0 * (dimensions as f64).ln()) as usize;
        let weight = |rank: usize| ((population as f64 + 1.0) / 2.0 / (rank + 1) as f64).ln();
        let weights = Array1::from_shape_fn(population / 2, weight);
        Self {
            mean: Array1::from_elem(dimensions, 0.5),
            step: 0.3,
            covariance: Array2::eye(dimensions),
            paths: [(); 2].map(|()| Array1::zeros(dimensions)),
            weights: &weights / weights.sum(),
            population,
            drawn: Vec::new(),
            random: random::stream(seed, "ranges"),
        }
    }

    /// A new generation. A point outside the cube is reflected back into it.
    pub fn ask(&mut self) -> Vec<Vec<f64>> {
        let (values, vectors) = eigenvectors(self.covariance.clone());
        let root = (&vectors * &values.mapv(|value| value.max(0.0).sqrt())).dot(&vectors.t());
        let draw = |_| {
            let plain =
                Array1::from_shape_simple_fn(values.len(), || self.random.sample(StandardNormal));
            let shaped = root.dot(&plain);
            [plain, shaped]
        };
        self.drawn = (0..self.population).map(draw).collect();
        let reflected = |at: &f64| 1.0 - (at.rem_euclid(2.0) - 1.0).abs();
        let point = |[_, shaped]: &[Array1<f64>; 2]| {
            (&self.mean + shaped * self.step)
                .iter()
                .map(reflected)
                .collect()
        };
        self.drawn.iter().map(point).collect()
    }

    /// `ranking` holds the positions of the whole last generation, best first.
    pub fn tell(&mut self, ranking: &[usize]) {
        let (n, parents) = (self.mean.len() as f64, self.weights.pow2().sum().recip());
        let chosen = || {
            self.weights
                .iter()
                .zip(ranking.iter().map(|&i| &self.drawn[i]))
        };
        let moves = [0, 1].map(|kind| {
            chosen().fold(Array1::zeros(self.mean.len()), |sum, (&weight, own)| {
                sum + &own[kind] * weight
            })
        });
        let rates = [
            (parents + 2.0) / (n + parents + 5.0),
            (4.0 + parents / n) / (n + 4.0 + 2.0 * parents / n),
        ];
        for ((path, moved), rate) in self.paths.iter_mut().zip(&moves).zip(rates) {
            *path = &*path * (1.0 - rate) + moved * (rate * (2.0 - rate) * parents).sqrt();
        }
        let of_path = 2.0 / ((n + 1.3).powi(2) + parents);
        let of_parents = (2.0 * (parents - 2.0 + 1.0 / parents) / ((n + 2.0).powi(2) + parents))
            .min(1.0 - of_path);
        let outer = |own: &Array1<f64>| &own.view().insert_axis(Axis(1)) * own;
        let kept =
            &self.covariance * (1.0 - of_path - of_parents) + outer(&self.paths[1]) * of_path;
        self.covariance = chosen().fold(kept, |sum, (weight, own)| {
            sum + outer(&own[1]) * (weight * of_parents)
        });
        self.mean.scaled_add(self.step, &moves[1]);
        let usual_length = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let damping = 1.0 + rates[0] + 2.0 * (((parents - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let length = self.paths[0].pow2().sum().sqrt();
        self.step =
            (self.step * (rates[0] / damping * (length / usual_length - 1.0)).exp()).min(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its axes differ a hundredfold and lie askew, so a search that learns no covariance is lost.
    #[test]
    fn it_finds_the_bottom_of_a_narrow_valley() {
        let cost = |x: &[f64]| {
            (x[0] + x[1] - 1.0).powi(2) * 1e4
                + (x[0] - x[1] - 0.6).powi(2)
                + (x[2] - 0.9).powi(2) * 100.0
        };
        for seed in 0..5 {
            let (mut strategy, mut best) = (Strategy::new(3, seed), f64::MAX);
            for _ in 0..150 {
                let costs = Vec::from_iter(strategy.ask().iter().map(|point| cost(point)));
                let mut ranking = Vec::from_iter(0..costs.len());
                ranking.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
                best = best.min(costs[ranking[0]]);
                strategy.tell(&ranking);
            }
            assert!(best < 1e-6, "{seed}: {best}");
        }
    }
}
