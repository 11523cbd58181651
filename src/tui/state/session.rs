//! The run on screen: its finished fits, the ones under way, and which of them the user looks at.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::derived::Version;
use super::focus::FocusModels;
use super::{Effect, News};
use crate::config::Experiment;
use crate::engine::{Event, FitId, Generation, Pace, Playback, Point, Status};
use crate::error::{Error, Result};
use crate::model::{PhaseKind, Trained};
use crate::report::Run;
use crate::tui::keys;
use crate::words::message;

#[derive(Clone, Copy, PartialEq)]
pub enum RunState {
    Running,
    Ended,
    /// Read back from disk.
    Reopened,
}

#[derive(Default)]
struct Underway {
    share: f64,
    phase: PhaseKind,
    curve: Vec<Point>,
    generations: Vec<Generation>,
}

pub struct Session {
    pub number: u64,
    pub run: Run,
    /// A reopened run has none if its data has gone or changed.
    pub experiment: Result<Arc<Experiment>>,
    pub folder: Option<PathBuf>,
    pub state: RunState,
    pub playback: Playback,
    pub selected: usize,
    /// At most two, the older first.
    pub marked: Vec<usize>,
    /// What the last single step did to each model of the focus split.
    pub last_step: BTreeMap<usize, Arc<crate::engine::StepRecord>>,
    underway: BTreeMap<FitId, Underway>,
    models: FocusModels,
}

impl Session {
    pub fn new(
        number: u64,
        run: Run,
        experiment: Result<Arc<Experiment>>,
        state: RunState,
    ) -> Self {
        let playback = Playback {
            pace: Pace::FULL,
            paused: false,
            cancelled: state != RunState::Running,
            focus: 0,
            steps: 0,
            by_batch: false,
        };
        Self {
            number,
            run,
            experiment,
            folder: None,
            state,
            playback,
            selected: 0,
            marked: Vec::new(),
            last_step: BTreeMap::new(),
            underway: BTreeMap::new(),
            models: FocusModels::default(),
        }
    }

    /// Keeps the user's place across a rerun, as far as the new run has one.
    pub fn carry_on_from(&mut self, earlier: &Self) {
        self.selected = earlier.selected.min(self.model_count() - 1);
        self.marked = earlier
            .marked
            .iter()
            .copied()
            .filter(|&model| model < self.model_count())
            .collect();
        self.playback.focus = earlier.playback.focus.min(self.run.header.splits - 1);
    }

    pub fn hear(&mut self, news: News) {
        match news {
            News::Stored(folder) => self.folder = Some(folder),
            News::Model(id, held) if id.split == self.playback.focus => {
                self.models.keep(id.model, Ok(held))
            }
            News::Event(Event::Progress(id, share, phase, points)) => {
                let fit = self.underway.entry(id).or_default();
                (fit.share, fit.phase) = (share, phase);
                fit.curve.extend(points);
            }
            News::Event(Event::Generation(id, generation)) => self
                .underway
                .entry(id)
                .or_default()
                .generations
                .push(generation),
            News::Event(Event::Finished(fit)) => {
                self.underway.remove(&fit.id);
                self.run.add(fit);
            }
            News::Event(Event::Step(id, last_step)) if id.split == self.playback.focus => {
                drop(self.last_step.insert(id.model, Arc::new(last_step)))
            }
            News::Event(Event::Done) => self.state = RunState::Ended,
            News::Study(_)
            | News::Model(..)
            | News::Event(Event::Snapshot(..) | Event::Step(..)) => {}
        }
    }

    pub fn is_running(&self) -> bool {
        self.state == RunState::Running && !self.playback.cancelled
    }

    pub fn model_count(&self) -> usize {
        self.run.models().len()
    }

    pub fn select_next(&mut self, by: isize) {
        self.selected = keys::cycle(self.selected, by, self.model_count());
    }

    pub fn toggle_mark(&mut self) {
        match self.marked.iter().position(|&model| model == self.selected) {
            Some(position) => drop(self.marked.remove(position)),
            None => {
                self.marked = self
                    .marked
                    .last()
                    .copied()
                    .into_iter()
                    .chain([self.selected])
                    .collect()
            }
        }
    }

    pub fn marked_pair(&self) -> Option<[usize; 2]> {
        self.marked.as_slice().try_into().ok()
    }

    /// The selected model and the one to compare it with: a marked one, or else the next.
    pub fn side_by_side(&self) -> Vec<usize> {
        let marked = self
            .marked
            .iter()
            .copied()
            .rfind(|&model| model != self.selected);
        let mut models = vec![
            self.selected,
            marked.unwrap_or((self.selected + 1) % self.model_count()),
        ];
        models.dedup();
        models
    }

    pub fn shift_focus(&mut self, by: isize) {
        let focus = keys::cycle(self.playback.focus, by, self.run.header.splits);
        if focus != self.playback.focus {
            self.playback.focus = focus;
            self.models.clear();
            self.last_step.clear();
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.run.fits.len() as f64 + self.underway.values().map(|fit| fit.share).sum::<f64>())
            / self.run.planned() as f64
    }

    fn underway_of(&self, model: usize) -> impl Iterator<Item = &Underway> {
        self.underway
            .range(
                FitId { model, split: 0 }..FitId {
                    model: model + 1,
                    split: 0,
                },
            )
            .map(|(_, fit)| fit)
    }

    /// What the first of the model's running fits is doing.
    pub fn phase(&self, model: usize) -> Option<PhaseKind> {
        let fit = self
            .underway_of(model)
            .next()
            .filter(|_| self.is_running())?;
        Some(fit.phase)
    }

    /// A model's curves, and whether they are still growing. Whole curves come first, so that a
    /// fit that has just begun does not cut the mean short.
    pub fn curves(&self, model: usize) -> (Vec<&[Point]>, bool) {
        let whole: Vec<&[Point]> = self.run.finished(model).map(|fit| &fit.curve[..]).collect();
        let growing: Vec<&[Point]> = self
            .underway_of(model)
            .map(|fit| &fit.curve[..])
            .filter(|curve| !curve.is_empty())
            .collect();
        match (whole.is_empty(), growing.is_empty()) {
            (false, _) => (whole, false),
            (true, false) => (growing, true),
            (true, true) => (
                self.run.fits_of(model).map(|fit| &fit.curve[..]).collect(),
                false,
            ),
        }
    }

    /// A model's search on the focus split, so far.
    pub fn generations(&self, model: usize) -> &[Generation] {
        let id = FitId {
            model,
            split: self.playback.focus,
        };
        let finished = self.run.fits.get(&id).map(|fit| &fit.generations[..]);
        finished
            .or(self.underway.get(&id).map(|fit| &fit.generations[..]))
            .unwrap_or_default()
    }

    /// Changes whenever a fit ends.
    pub fn results_version(&self) -> Version {
        Version {
            count: self.run.fits.len() as u64,
            is_live: self.is_running(),
        }
    }

    /// Asks for the focus split's `models`, and says how far they have come.
    pub fn want(&mut self, models: &[usize], effects: &mut Vec<Effect>) -> Version {
        let ids = models.iter().map(|&model| FitId {
            model,
            split: self.playback.focus,
        });
        let finished: Vec<_> = (ids.filter_map(|id| self.run.fits.get(&id).cloned()))
            .filter(|fit| fit.status == Status::Finished)
            .collect();
        let count = self.experiment.as_ref().map_or(0, |experiment| {
            self.models.want(models, &finished, experiment, effects)
        });
        Version {
            count: count
                + models
                    .iter()
                    .filter(|&&model| self.failure(model).is_some())
                    .count() as u64,
            is_live: self.is_running() && !self.playback.paused,
        }
    }

    fn failure(&self, model: usize) -> Option<Error> {
        let fit = self.run.fits.get(&FitId {
            model,
            split: self.playback.focus,
        })?;
        Some(Error::new(message!(
            "fit-failure",
            status = fit.status.label(),
            cause = fit.cause()?
        )))
    }

    /// The focus split's model as it stands, or why there is none.
    pub fn trained(&self, model: usize) -> Result<Arc<Trained>> {
        if let Some(error) = self
            .experiment
            .as_ref()
            .err()
            .cloned()
            .or(self.failure(model))
        {
            return Err(error);
        }
        self.models.get(model).unwrap_or_else(|| {
            Err(Error::new(
                match self.run.fits.contains_key(&FitId {
                    model,
                    split: self.playback.focus,
                }) {
                    true => message!("training-again"),
                    false if !self.is_running() => message!("run-ended-first"),
                    false if self.playback.paused => message!("step-to-see"),
                    false => message!("waiting-for-fit"),
                },
            ))
        })
    }
}
