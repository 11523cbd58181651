//! How many spikes a spiking model takes to answer a row.

use super::Trial;
use crate::engine::FitRecord;
use crate::engine::job::Halt;
use crate::random::spread;

const ROWS: usize = 100;

pub fn measure(trial: &Trial, record: &mut FitRecord) -> Result<(), Halt> {
    if let Some(neurons) = trial.training.learner.inside().neurons() {
        let (test, mut sums) = (&trial.test.samples, [0.0; 2]);
        for row in spread(test.rows(), ROWS) {
            let spikes = neurons.record(test.row(row), Some(0)).spikes;
            (0..2).for_each(|side| sums[side] += spikes[side].len() as f64);
        }
        record.spikes = Some(sums.map(|sum| sum / test.rows().min(ROWS) as f64));
    }
    Ok(())
}
