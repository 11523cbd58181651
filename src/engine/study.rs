//! Runs a study's data sets one after another, each loaded only when a thread is about to be free.

use std::collections::BTreeMap;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::worker::Seats;
use super::{Control, Detail, Event, FitId, Plan, catch_panic};
use crate::config::{Experiment, Study};
use crate::error::{Error, Result};
use crate::memory;
use crate::system::progress::Progress;

/// How soon a pause or a cancel reaches the fits.
const POLL: Duration = Duration::from_millis(20);

pub enum StudyEvent<'a> {
    /// The receiver may shorten the list of fits, which are about to start.
    Loaded(&'a Experiment, &'a mut Vec<FitId>),
    Unreadable(Error),
    Fit(Event),
}

pub struct StudyPlan {
    pub threads: usize,
    pub detail: Detail,
    /// Only its pause and its cancel count: a study runs at full speed.
    pub control: Arc<Control>,
    /// Its data is not read again.
    pub earlier: Option<Arc<Experiment>>,
}

impl StudyPlan {
    pub fn new(threads: usize, detail: Detail) -> Self {
        Self {
            threads,
            detail,
            control: Arc::new(Control::new(super::Pace::FULL, 0)),
            earlier: None,
        }
    }
}

/// A data set whose fits are under way. Its workers hold the data, and drop it as they end.
struct Underway {
    control: Arc<Control>,
    fits_left: usize,
}

impl Drop for Underway {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// Passes the study's pause and cancel on to its fits.
fn relay(study: &Control, underway: &BTreeMap<usize, Underway>) -> super::Playback {
    let wanted = study.playback();
    let change = (wanted.paused, wanted.cancelled);
    for own in underway.values() {
        let now = own.control.playback();
        if (now.paused, now.cancelled) != change {
            (own.control).turn(|own| (own.paused, own.cancelled) = change);
        }
    }
    wanted
}

/// Runs `read` here, while another thread asks `is_cancelled` whether to end it.
fn cancellable<T>(
    is_cancelled: impl Fn() -> bool + Send,
    read: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let progress = &Progress::current();
    std::thread::scope(|scope| {
        let (_reading, ended) = mpsc::channel::<()>();
        let watch = move || {
            while ended.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                if is_cancelled() {
                    progress.cancel();
                }
            }
        };
        (std::thread::Builder::new().spawn_scoped(scope, watch)).map_err(Error::from_cause)?;
        catch_panic(|| progress.track(read)).flatten()
    })
}

/// Hands each event to `receive` on this thread, with the position of its data set. An error from
/// `receive` cancels the rest.
pub fn run_study(
    study: &Study,
    mut plan: StudyPlan,
    mut receive: impl FnMut(usize, StudyEvent) -> Result<()>,
) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let mut underway = BTreeMap::<usize, Underway>::new();
    let mut waiting = 0..study.names().len();
    let mut must_be_alone = false;
    let seats = Seats::new(plan.threads);
    while !underway.is_empty() || !(waiting.is_empty() || plan.control.playback().cancelled) {
        let wanted = relay(&plan.control, &underway);
        // The next data set takes the threads that the last fits of the others leave idle.
        let fits_left: usize = underway.values().map(|own| own.fits_left).sum();
        must_be_alone &= !underway.is_empty();
        let has_room =
            fits_left < plan.threads && !must_be_alone && !wanted.paused && !wanted.cancelled;
        if let Some(index) = has_room.then(|| waiting.next()).flatten() {
            let earlier = (plan.earlier).take_if(|own| study.find(&own.name) == Ok(index));
            let read = cancellable(
                || relay(&plan.control, &underway).cancelled,
                || memory::beside_claims(|| study.bind(index, earlier.as_deref())),
            );
            let experiment = match read {
                _ if plan.control.playback().cancelled => continue,
                Ok(experiment) => Arc::new(experiment),
                // It may only have lacked the memory that the others hold.
                Err(_) if !underway.is_empty() => {
                    (waiting.start, must_be_alone) = (index, true);
                    continue;
                }
                Err(error) => {
                    receive(index, StudyEvent::Unreadable(error))?;
                    continue;
                }
            };
            let mut own = Plan::whole(&experiment, plan.threads, plan.detail);
            receive(index, StudyEvent::Loaded(&experiment, &mut own.fits))?;
            let (fits_left, sender) = (own.fits.len(), sender.clone());
            let control = super::start_in(seats.clone(), experiment, own, move |event| {
                drop(sender.send((index, event)))
            })?;
            underway.insert(index, Underway { control, fits_left });
        }
        let first = events.recv_timeout(if has_room && !waiting.is_empty() {
            Duration::ZERO
        } else {
            POLL
        });
        for (index, event) in first.into_iter().chain(events.try_iter().take(1_000)) {
            match (&event, underway.get_mut(&index)) {
                (Event::Finished(_), Some(own)) => own.fits_left -= 1,
                (Event::Done, _) => drop(underway.remove(&index)),
                _ => {}
            }
            receive(index, StudyEvent::Fit(event))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Draft;
    use crate::system::progress;

    /// What a study of three data sets, of two fits each, tells about which of them.
    fn story(threads: usize, cancel_at: Option<usize>) -> Vec<(usize, &'static str)> {
        let text = "datasets: [iris, wine, moons]\nevaluation: {folds: 2}\nmodels: [majority]";
        let study = Study::of(&Draft::from_text(text, "")).unwrap().unwrap();
        let plan = StudyPlan::new(threads, Detail::Scores);
        let (control, mut events) = (plan.control.clone(), Vec::new());
        let outcome = run_study(&study, plan, |index, event| {
            match event {
                StudyEvent::Loaded(..) => events.push((index, "loaded")),
                StudyEvent::Fit(Event::Finished(_)) => events.push((index, "fit")),
                _ => {}
            }
            if cancel_at == Some(index) {
                control.cancel();
            }
            Ok(())
        });
        outcome.map(|()| events).unwrap()
    }

    #[test]
    fn a_data_set_is_loaded_only_once_a_thread_is_free_for_it() {
        let in_turn = (0..3).flat_map(|index| ["loaded", "fit", "fit"].map(|what| (index, what)));
        assert_eq!(story(1, None), Vec::from_iter(in_turn));
        let events = story(2, None);
        for (end, _) in (events.iter().enumerate()).filter(|(_, event)| event.1 == "loaded") {
            let count = |what| events[..end].iter().filter(|event| event.1 == what).count();
            assert!(2 * count("loaded") - count("fit") < 2, "{events:?}");
        }
        assert_eq!(events.len(), 9);
    }

    #[test]
    fn a_cancelled_study_loads_no_more() {
        let events = story(1, Some(1));
        assert!(events.contains(&(1, "loaded")) && !events.contains(&(2, "loaded")));
    }

    #[test]
    fn a_cancel_reaches_a_read_that_is_under_way() {
        let endless = || -> Result<()> {
            loop {
                progress::tick(0, 1)?;
                std::thread::yield_now();
            }
        };
        let error = cancellable(|| true, endless).unwrap_err();
        assert_eq!(error.message, crate::words::message!("work-cancelled"));
        assert_eq!(cancellable(|| false, || Ok(7)), Ok(7));
    }
}
