//! Runs an experiment's fits on worker threads and reports them as events. It never prints.

mod control;
mod cursor;
mod decide;
mod early_stop;
mod fit;
mod job;
pub mod measure;
mod needs;
mod record;
mod replay;
mod search;
mod single;
mod stage_table;
mod step;
mod stream;
pub mod study;
mod training;
mod watch;
mod worker;

use std::sync::Arc;

pub use control::{Control, Pace, Playback};
pub use fit::POINTS;
pub use needs::MemoryNeeds;
pub use record::{FitId, FitRecord, Generation, Point, Status, Tested};
pub use single::{Watch, refit, train_on_all_rows};
pub use stage_table::MAX_STAGES;

pub use step::{Change, StepRecord};

use crate::config::Experiment;
use crate::error::{Error, Result};
use crate::model::{PhaseKind, Trained};
use crate::words::message;

/// Threads whose names start with this catch their own panics.
pub const WORKER_NAME: &str = "hebblab-worker";

/// Past either bound, fits come from a queue instead of all advancing together.
const MAX_FITS_TOGETHER: usize = 500;
const MAX_BYTES_TOGETHER: usize = 384 << 20;

pub enum Event {
    /// How far a fit is, from 0 to 1, what it is doing, and the points added to its curve.
    Progress(FitId, f64, PhaseKind, Vec<Point>),
    Generation(FitId, Generation),
    /// A model of the focus split as it stands; `true` once it is fully trained.
    Snapshot(FitId, Arc<Trained>, bool),
    /// What a single step did to a model of the focus split.
    Step(FitId, StepRecord),
    Finished(Arc<FitRecord>),
    /// Nothing follows.
    Done,
}

/// How much a run shows of itself. Scores are the same for all three.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    Scores,
    /// Also curves, and the finished models of the focus split.
    Curves,
    /// Also those models as they learn, with small runs advancing together.
    Live,
}

pub struct Plan {
    pub fits: Vec<FitId>,
    pub threads: usize,
    pub detail: Detail,
    /// With none, a small live run is paced to be watched, and any other runs at full speed.
    pub pace: Option<Pace>,
    pub focus: usize,
    /// Wait before the first row.
    pub paused: bool,
}

impl Plan {
    pub fn whole(experiment: &Experiment, threads: usize, detail: Detail) -> Self {
        let fits = FitId::all(experiment.models.len(), experiment.splits()).collect();
        Self {
            fits,
            threads,
            detail,
            pace: None,
            focus: 0,
            paused: false,
        }
    }
}

pub fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn thread_pool(threads: usize) -> Result<rayon_core::ThreadPool> {
    let builder = rayon_core::ThreadPoolBuilder::new()
        .num_threads(crate::memory::threads_within_limit(threads))
        .thread_name(|number| format!("{WORKER_NAME}-{number}"));
    builder.build().map_err(|cause| {
        Error::new(message!(
            "cannot-start-threads",
            threads,
            cause = cause.to_string()
        ))
    })
}

/// Starts the fits and returns at once. `emit` is called on the worker threads.
pub fn start(
    experiment: Arc<Experiment>,
    plan: Plan,
    emit: impl Fn(Event) + Send + Sync + 'static,
) -> Result<Arc<Control>> {
    let seats = worker::Seats::new(plan.threads);
    start_in(seats, experiment, plan, emit)
}

/// As [`start`], but taking turns with the other runs that have these `seats`.
fn start_in(
    seats: Arc<worker::Seats>,
    experiment: Arc<Experiment>,
    plan: Plan,
    emit: impl Fn(Event) + Send + Sync + 'static,
) -> Result<Arc<Control>> {
    let searches = experiment.models.iter().any(|model| model.search.is_some());
    let bytes = plan
        .fits
        .iter()
        .map(|fit| MemoryNeeds::of(&experiment, &experiment.models[fit.model]).most());
    let together = plan.detail == Detail::Live
        && !searches
        && plan.fits.len() <= MAX_FITS_TOGETHER
        && bytes.fold(0, usize::saturating_add)
            <= MAX_BYTES_TOGETHER.min(crate::memory::room() / 2);
    let pace = plan.pace.unwrap_or(if together {
        Pace::WATCHABLE
    } else {
        Pace::FULL
    });
    let control = Arc::new(Control::new(pace, plan.focus));
    control.turn(|playback| playback.paused = plan.paused);
    let pool = thread_pool(plan.threads)?;
    worker::spawn_all(
        &pool,
        experiment,
        plan,
        together,
        seats,
        control.clone(),
        Box::new(emit),
    );
    Ok(control)
}

/// Runs the fits to their end, handing each event to `receive` on this thread. An error from
/// `receive` cancels the rest.
pub fn run(
    experiment: Arc<Experiment>,
    plan: Plan,
    mut receive: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    let (sender, events) = std::sync::mpsc::channel();
    let control = start(experiment, plan, move |event| drop(sender.send(event)))?;
    let outcome = events
        .iter()
        .take_while(|event| !matches!(event, Event::Done))
        .try_for_each(&mut receive);
    control.cancel();
    outcome
}

/// Runs `work`, turning a panic into its message.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Error::new(message!("own-fault", cause = message.unwrap_or_default()))
    })
}
