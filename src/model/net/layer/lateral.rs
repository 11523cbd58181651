//! Weights among the units of one layer, under which their activities settle.

use ndarray::Array2;

use super::Activation;
use crate::model::kernel;

const MAX_SWEEPS: usize = 20;
/// Activities have settled once none changes by more than this in a sweep.
const TOLERANCE: f32 = 1e-3;

#[derive(Clone)]
pub struct Lateral {
    /// A row for each unit, with its weights to the others.
    outgoing: Array2<f32>,
    /// The layer's inputs set where the activities start, and then let go.
    lets_go: bool,
}

impl Lateral {
    /// `incoming` has a row for each unit, with its weights from the others.
    pub fn new(incoming: &Array2<f32>, lets_go: bool) -> Self {
        Self {
            outgoing: incoming.t().as_standard_layout().into_owned(),
            lets_go,
        }
    }

    /// Adds to each unit's sum what the others give it once they have settled. Units answer one at a
    /// time, which cannot oscillate if the weights are symmetric.
    pub fn settle(&self, sums: &mut [f32], activation: Activation) {
        let units = self.outgoing.nrows();
        let sums = &mut sums[..units];
        let (mut activities, mut order) = (vec![0.0; units], Vec::from_iter(0..units));
        if activation == Activation::Step {
            // A binary unit that answers first silences its rivals, so the most excited must be first.
            order.sort_by(|&a, &b| sums[b].total_cmp(&sums[a]));
        }
        if self.lets_go {
            activities = Vec::from_iter(sums.iter().map(|&sum| activation.of(sum)));
            sums.fill(0.0);
            (0..units).for_each(|unit| self.pass_on(unit, activities[unit], sums));
        }
        for _ in 0..MAX_SWEEPS {
            let mut largest = 0f32;
            for &unit in &order {
                let change = activation.of(sums[unit]) - activities[unit];
                activities[unit] += change;
                self.pass_on(unit, change, sums);
                largest = largest.max(change.abs());
            }
            if largest <= TOLERANCE {
                break;
            }
        }
    }

    fn pass_on(&self, unit: usize, activity: f32, sums: &mut [f32]) {
        if activity != 0.0 {
            let weights = self.outgoing.row(unit).to_slice().expect("whole rows");
            kernel::combine(sums, weights, |sum, weight| sum + activity * weight);
        }
    }
}
