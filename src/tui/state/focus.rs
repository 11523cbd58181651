//! The trained models of the focus split, within a memory budget. Any other is trained again when
//! a view asks for it, which gives the same model.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Effect;
use super::derived::{Derived, Stop, Version};
use crate::config::Experiment;
use crate::engine::{self, FitId, FitRecord};
use crate::error::Result;
use crate::model::Trained;

/// The models on screen stay even if they alone are larger.
const MAX_BYTES: usize = 1 << 30;

pub struct Held {
    trained: Arc<Trained>,
    bytes: usize,
    is_final: bool,
}

impl Held {
    pub fn new(trained: Arc<Trained>, is_final: bool) -> Self {
        Self {
            bytes: trained.learner.cost().bytes,
            trained,
            is_final,
        }
    }
}

#[derive(Default)]
pub struct FocusModels {
    /// Each with the count of arrivals when it came.
    held: BTreeMap<usize, (Result<Held>, u64)>,
    arrivals: u64,
    on_screen: Vec<usize>,
    refit: Derived<FitId, Held>,
}

impl FocusModels {
    pub fn keep(&mut self, model: usize, held: Result<Held>) {
        self.arrivals += 1;
        self.held.insert(model, (held, self.arrivals));
        let mut room = MAX_BYTES;
        self.held.retain(|model, (held, _)| {
            let bytes = held.as_ref().map_or(0, |held| held.bytes);
            let stays = bytes <= room || self.on_screen.contains(model);
            room = room.saturating_sub(if stays { bytes } else { 0 });
            stays
        });
    }

    pub fn clear(&mut self) {
        self.held.clear();
    }

    pub fn get(&self, model: usize) -> Option<Result<Arc<Trained>>> {
        let (held, _) = self.held.get(&model)?;
        Some(
            held.as_ref()
                .map(|held| held.trained.clone())
                .map_err(Clone::clone),
        )
    }

    /// Notes what is on screen, and trains again the first of `finished` that is not held.
    /// Returns a count that grows whenever one of the models changes.
    pub fn want(
        &mut self,
        models: &[usize],
        finished: &[Arc<FitRecord>],
        experiment: &Arc<Experiment>,
        effects: &mut Vec<Effect>,
    ) -> u64 {
        self.on_screen = models.to_vec();
        for record in finished {
            let id = record.id;
            if self
                .held
                .get(&id.model)
                .is_some_and(|(held, _)| held.as_ref().map_or(true, |held| held.is_final))
            {
                continue;
            }
            self.refit.refresh(id, Version::default(), effects, || {
                let (experiment, record) = (experiment.clone(), record.clone());
                move |stop: Stop| {
                    Ok(Held::new(
                        Arc::new(engine::refit(&experiment, &record, &|_| stop())?),
                        true,
                    ))
                }
            });
            let Some(held) = self.refit.take() else { break };
            self.keep(id.model, held);
        }
        models
            .iter()
            .filter_map(|model| self.held.get(model))
            .map(|(_, arrival)| *arrival)
            .max()
            .unwrap_or(0)
    }
}
