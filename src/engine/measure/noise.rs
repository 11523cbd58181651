//! Scoring a trained model on test rows with noise added.

use ndarray::{Array2, Axis, s};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Trial, inputs_of};
use crate::data::Coding;
use crate::data::profile::Moments;
use crate::engine::FitRecord;
use crate::engine::job::Halt;
use crate::model::rows_at_once;
use crate::random;
use crate::score::Predictions;

pub fn measure(trial: &Trial, record: &mut FitRecord) -> Result<(), Halt> {
    trial.under_noise().map(|scores| record.noise = scores)
}

impl Trial<'_> {
    /// Each input's standard deviation in training. Pixels share one, and categories get no noise.
    fn spreads(&self) -> Vec<f32> {
        let (encoder, x) = (&self.training.encoder, &self.training.data.samples.x);
        if encoder.image.is_some() {
            return vec![Moments::of(x.iter().copied()).sd() as f32; x.ncols()];
        }
        let mut spreads = x.std_axis(Axis(0), 0.0);
        for (feature, inputs) in encoder.features.iter().zip(inputs_of(encoder)) {
            if matches!(feature.coding, Coding::Text { .. }) {
                spreads.slice_mut(s![inputs]).fill(0.0);
            }
        }
        spreads.to_vec()
    }

    /// The ranking metric at each level. One draw of noise serves all levels.
    fn under_noise(&self) -> Result<Vec<Option<f64>>, Halt> {
        let (levels, x) = (&self.job.experiment.scoring.noise, &self.test.samples.x);
        if levels.is_empty() {
            return Ok(Vec::new());
        }
        let (spreads, mut random) = (self.spreads(), random::stream(self.job.seed, "noise"));
        let mut answers = vec![Predictions::empty(self.test.truth.outputs()); levels.len()];
        for rows in x.axis_chunks_iter(Axis(0), rows_at_once(x.ncols())) {
            let noise = Array2::from_shape_fn(rows.dim(), |(_, input)| {
                spreads[input] * random.sample::<f32, _>(StandardNormal)
            });
            for (answers, &level) in answers.iter_mut().zip(levels) {
                let noisy = &rows + &noise * level as f32;
                answers.extend(self.training.answer(noisy.view(), self.stop)?);
            }
        }
        Ok(Vec::from_iter(
            answers.iter().map(|own| self.score(own, &self.test.truth)),
        ))
    }
}
