//! What each thread does: take some fits, and move them toward the pacer's goal in turn.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::control::Pacer;
use super::fit::Fit;
use super::job::{Halt, Job};
use super::needs::{self, MemoryNeeds};
use super::{Control, Detail, Event, FitId, FitRecord, POINTS, Pace, Plan, Status, catch_panic};
use crate::config::Experiment;
use crate::memory;
use crate::model::PhaseKind;
use crate::system::progress::Progress;

/// A fit that runs alone still reports its progress this often.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
const SNAPSHOT_INTERVAL: Duration = Duration::from_millis(60);
/// Copying a model for the screen may take one part in this many of its training time.
const SNAPSHOT_SHARE: u32 = 40;

/// A copy is made only while there is memory for this many, since the screen keeps earlier ones.
const SNAPSHOT_ROOM: usize = 3;

/// Bounds how many fits run at once, over all the pools that share it.
pub struct Seats {
    free: Mutex<usize>,
    freed: Condvar,
}

struct Seat<'a>(&'a Seats);

impl Seats {
    pub fn new(count: usize) -> Arc<Self> {
        Arc::new(Self {
            free: Mutex::new(count.max(1)),
            freed: Condvar::new(),
        })
    }

    /// Waits for one, for as long as it `is_wanted`.
    fn take(&self, is_wanted: impl Fn() -> bool) -> Option<Seat<'_>> {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        while *free == 0 {
            if !is_wanted() {
                return None;
            }
            let woken = self.freed.wait_timeout(free, REPORT_INTERVAL);
            free = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        *free -= 1;
        Some(Seat(self))
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_all();
    }
}

struct Shared {
    seats: Arc<Seats>,
    experiment: Arc<Experiment>,
    detail: Detail,
    control: Arc<Control>,
    emit: Box<dyn Fn(Event) + Send + Sync>,
    /// The fits of a cohort advance together on one thread.
    cohorts: Mutex<VecDeque<Vec<FitId>>>,
    workers_left: AtomicUsize,
}

struct Running<'a> {
    fit: Fit<'a>,
    needs: MemoryNeeds,
    /// Its model could outgrow the memory, and so is measured after every slice.
    is_cramped: bool,
    points_sent: usize,
    next_snapshot: Instant,
    revision_shown: Option<u64>,
}

impl Running<'_> {
    /// A model that is not copied now is trained again if someone asks for it.
    fn has_room_for_snapshot(&self) -> bool {
        memory::check(SNAPSHOT_ROOM * self.fit.model_bytes() + self.needs.scoring).is_ok()
    }
}

/// Threads with no cohort left stay in the pool, where they help with large products and searches.
pub fn spawn_all(
    pool: &rayon_core::ThreadPool,
    experiment: Arc<Experiment>,
    mut plan: Plan,
    together: bool,
    seats: Arc<Seats>,
    control: Arc<Control>,
    emit: Box<dyn Fn(Event) + Send + Sync>,
) {
    let workers = pool.current_num_threads().min(plan.fits.len()).max(1);
    let cohorts = if together {
        plan.fits.sort();
        (0..workers)
            .map(|worker| {
                plan.fits
                    .iter()
                    .skip(worker)
                    .step_by(workers)
                    .copied()
                    .collect()
            })
            .collect()
    } else {
        plan.fits.iter().map(|&id| vec![id]).collect()
    };
    let shared = Arc::new(Shared {
        seats,
        experiment,
        detail: plan.detail,
        control,
        emit,
        cohorts: Mutex::new(cohorts),
        workers_left: workers.into(),
    });
    // Sent to its own thread, a worker cannot be picked up in the middle of another's step.
    pool.spawn_broadcast(move |thread| {
        if thread.index() < workers {
            shared.work(if together { 1.0 / POINTS as f64 } else { 1.0 });
        }
    });
}

impl Shared {
    fn work(&self, stride: f64) {
        let seat = self.seats.take(|| {
            !self.control.playback().cancelled
                && self.cohorts.lock().is_ok_and(|left| !left.is_empty())
        });
        let mut pacer = Pacer::new(&self.control, self.experiment.train_rows);
        let next_cohort = || {
            self.cohorts
                .lock()
                .ok()?
                .pop_front()
                .filter(|_| !self.control.playback().cancelled)
        };
        if let Some(_seat) = seat {
            while let Some(cohort) = next_cohort() {
                self.run_cohort(&cohort, &mut pacer, stride);
            }
        }
        if self.workers_left.fetch_sub(1, Ordering::AcqRel) == 1 {
            (self.emit)(Event::Done);
        }
    }

    fn run_cohort(&self, ids: &[FitId], pacer: &mut Pacer, stride: f64) {
        let experiment = &*self.experiment;
        let needs_of = |id: &FitId| MemoryNeeds::of(experiment, &experiment.models[id.model]);
        let needs: Vec<MemoryNeeds> = ids.iter().map(needs_of).collect();
        let claim = match needs::claim(&needs, &|| self.control.playback().cancelled) {
            Ok(claim) => claim,
            Err(halt) => {
                return (ids.iter()).for_each(|&id| self.abandon(FitRecord::new(id), halt.clone()));
            }
        };
        let mut fits: Vec<Running> = (ids.iter().zip(needs))
            .take_while(|_| !self.control.playback().cancelled)
            .filter_map(|(&id, needs)| self.begin(id, needs, claim.is_short))
            .collect();
        let (mut goal, mut is_one_batch) = (0.0, false);
        loop {
            let since = Instant::now();
            let was_paused = self.control.playback().paused;
            let stop = || {
                let playback = self.control.playback();
                playback.cancelled
                    || claim.is_short
                    || (playback.paused && !was_paused)
                    || (stride == 1.0 && !was_paused && since.elapsed() > REPORT_INTERVAL)
            };
            let mut reached = goal;
            fits = fits
                .into_iter()
                .filter_map(|mut running| {
                    let is_recorded = self.control.playback().focus == running.fit.record.id.split;
                    let goal = if is_one_batch {
                        running.fit.aim_at_next_batch(is_recorded)
                    } else {
                        goal
                    };
                    self.advance(running, goal, &stop, &mut reached)
                })
                .collect();
            match (!fits.is_empty()).then(|| pacer.next(reached, since, stride)) {
                Some(Some(next)) => (goal, is_one_batch) = (next, pacer.is_one_batch),
                _ => return,
            }
        }
    }

    fn begin(&self, id: FitId, needs: MemoryNeeds, is_cramped: bool) -> Option<Running<'_>> {
        let report = |generation: &_| (self.emit)(Event::Generation(id, Clone::clone(generation)));
        if self.experiment.models[id.model].search.is_some() {
            (self.emit)(Event::Progress(id, 0.0, PhaseKind::Search, Vec::new()));
        }
        let started = guarded(|| {
            let mut fit = Fit::start(
                Job::new(&self.experiment, id),
                id,
                &|| self.control.hold(),
                &report,
            )?;
            fit.keep_stage_table();
            if self.detail >= Detail::Curves {
                fit.keep_curve();
            }
            Ok(fit)
        });
        let fit = started
            .map_err(|halt| self.abandon(FitRecord::new(id), halt))
            .ok()?;
        Some(Running {
            fit,
            needs,
            is_cramped,
            points_sent: 0,
            next_snapshot: Instant::now(),
            revision_shown: None,
        })
    }

    /// Returns the fit unless it has ended, and lowers `reached` if it fell short of the goal.
    fn advance<'a>(
        &self,
        mut running: Running<'a>,
        goal: f64,
        stop: &(dyn Fn() -> bool + Sync),
        reached: &mut f64,
    ) -> Option<Running<'a>> {
        let id = running.fit.record.id;
        let playback = self.control.playback();
        let in_focus = playback.focus == id.split && running.fit.is_trained();
        running.fit.is_hurried =
            self.detail == Detail::Live && playback.pace == Pace::FULL && !playback.paused;
        let outcome = guarded(|| {
            if in_focus && self.detail >= Detail::Curves {
                running.fit.keep_history();
            }
            if running.is_cramped {
                // A table of cells doubles when it is full.
                needs::check(2 * running.fit.model_bytes())?;
            }
            if !running.fit.advance(goal, stop)? {
                *reached = reached.min(running.fit.progress());
            } else if goal == 1.0 {
                return self.score(&mut running.fit, running.needs).map(|()| true);
            }
            self.report(&mut running, in_focus);
            Ok(false)
        });
        running.fit.record.seconds = running.fit.seconds();
        match outcome {
            Ok(false) => return Some(running),
            Ok(true) => {
                if in_focus && self.detail >= Detail::Curves && running.has_room_for_snapshot() {
                    (self.emit)(Event::Snapshot(id, Arc::new(running.fit.snapshot()), true));
                }
                (self.emit)(Event::Finished(Arc::new(running.fit.record)));
            }
            Err(halt) => self.abandon(running.fit.record, halt),
        }
        None
    }

    fn score(&self, fit: &mut Fit, needs: MemoryNeeds) -> Result<(), Halt> {
        let (id, scored) = (fit.record.id, Progress::default());
        scored.set(0, needs.scored_rows);
        let report = || {
            let left = needs.scoring_share * (1.0 - scored.share().unwrap_or(0.0));
            (self.emit)(Event::Progress(
                id,
                1.0 - left,
                PhaseKind::Scoring,
                Vec::new(),
            ));
        };
        let reported = Mutex::new(Instant::now());
        let stop = || {
            if let Ok(mut reported) = reported.try_lock()
                && reported.elapsed() > REPORT_INTERVAL
            {
                *reported = Instant::now();
                report();
            }
            self.control.playback().cancelled
        };
        report();
        needs::check(needs.scoring)?;
        scored.track(|| {
            fit.conclude(&stop)?;
            fit.score(&stop)
        })
    }

    fn report(&self, running: &mut Running, in_focus: bool) {
        if let Some(last_step) = running.fit.take_step() {
            (self.emit)(Event::Step(running.fit.record.id, last_step));
        }
        let (fit, began) = (&running.fit, Instant::now());
        let points = fit.record.curve[running.points_sent..].to_vec();
        running.points_sent += points.len();
        (self.emit)(Event::Progress(
            fit.record.id,
            fit.progress() * (1.0 - running.needs.scoring_share),
            fit.phase(),
            points,
        ));
        let is_paused = self.control.playback().paused;
        let is_due = began >= running.next_snapshot || is_paused;
        if !in_focus {
            running.revision_shown = None;
        } else if self.detail == Detail::Live
            && is_due
            && running.revision_shown != Some(fit.revision())
            && running.has_room_for_snapshot()
        {
            (self.emit)(Event::Snapshot(
                fit.record.id,
                Arc::new(if is_paused {
                    fit.measured_snapshot()
                } else {
                    fit.snapshot()
                }),
                false,
            ));
            running.next_snapshot = began + SNAPSHOT_INTERVAL.max(began.elapsed() * SNAPSHOT_SHARE);
            running.revision_shown = Some(fit.revision());
        }
    }

    /// A cancelled fit leaves no record, so that a resumed run takes it up again.
    fn abandon(&self, mut record: FitRecord, halt: Halt) {
        match halt {
            Halt::Cancelled => return,
            Halt::Diverged(cause) => record.fail(Status::Diverged, cause),
            Halt::Failed(cause) => record.fail(Status::Failed, cause),
        }
        (self.emit)(Event::Finished(Arc::new(record)));
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    catch_panic(work).unwrap_or_else(|fault| Err(Halt::Failed(fault.message)))
}
