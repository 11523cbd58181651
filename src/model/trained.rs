//! A learner together with the encoding of its inputs: all that predicting needs.

use std::sync::Arc;

use ndarray::{ArrayView2, Axis};

use super::{Decision, Learner, Method};
use crate::data::{Encoder, Table};
use crate::error::Result;
use crate::score::Predictions;

/// Rows are encoded and answered this many values at a time, which bounds memory and delay.
const VALUES_AT_ONCE: usize = 1 << 19;

pub struct Trained {
    /// With any searched setting filled in.
    pub method: Method,
    pub encoder: Arc<Encoder>,
    pub learner: Box<dyn Learner>,
    pub decision: Decision,
    /// For each layer, how it changed during training. Not saved.
    pub history: Vec<Vec<LayerNorms>>,
}

#[derive(Debug, Clone, Copy)]
pub struct LayerNorms {
    pub norm: f32,
    pub gradient: Option<f32>,
    /// The norm of the change since the last measurement.
    pub update: f32,
}

impl Trained {
    /// Answers for rows laid out like those of `table`, in the target's own units.
    pub fn predict(
        &self,
        table: &Table,
        mut rows: impl ExactSizeIterator<Item = impl AsRef<[f32]>>,
    ) -> Result<Predictions> {
        let bound = self.encoder.bind(table)?;
        let mut all = Predictions::empty(self.encoder.classes.len().max(1));
        let total = rows.len();
        crate::memory::check_for::<f32>(total * all.outputs.ncols())?;
        drop(all.outputs.reserve(Axis(0), total));
        while rows.len() > 0 {
            crate::system::progress::tick(all.rows(), total)?;
            let x = bound.encode(rows.by_ref().take(rows_at_once(self.encoder.width())));
            all.extend(
                predict_rows(&*self.learner, &self.encoder, x.view(), &|| false)
                    .expect("never stopped"),
            );
        }
        self.decision.apply(&mut all);
        Ok(all)
    }
}

pub fn rows_at_once(inputs: usize) -> usize {
    (VALUES_AT_ONCE / inputs).clamp(32, 512)
}

/// Answers for encoded rows, in the target's own units, unless `stop` says to give up.
pub fn predict_rows(
    learner: &dyn Learner,
    encoder: &Encoder,
    x: ArrayView2<f32>,
    stop: &dyn Fn() -> bool,
) -> Option<Predictions> {
    let mut all = Predictions::empty(encoder.classes.len().max(1));
    drop(all.outputs.reserve(Axis(0), x.nrows()));
    for chunk in x.axis_chunks_iter(Axis(0), rows_at_once(x.ncols())) {
        if stop() {
            return None;
        }
        all.extend(learner.predict(chunk));
        crate::system::progress::add(chunk.nrows());
    }
    if encoder.classes.is_empty() {
        all.outputs
            .mapv_inplace(|value| value * encoder.target_scale + encoder.target_shift);
    }
    Some(all)
}
