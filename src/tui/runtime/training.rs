//! Starts the engine, and saves each fit on the thread that finished it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::config::Experiment;
use crate::engine::{self, Control, Event, FitRecord, Plan};
use crate::error::Result;
use crate::report::Run;
use crate::store::history::{self, Kind};
use crate::store::saved_run;
use crate::tui::state::{News, Update};
use crate::words::message;

/// A run's place in the store. It gets its folder with its first fit, so that a run replaced at
/// once leaves nothing behind.
struct Autosave {
    store: Result<PathBuf>,
    kind: Kind,
    run: Run,
    folder: OnceLock<Result<PathBuf>>,
    has_complained: AtomicBool,
}

impl Autosave {
    fn keep(&self, fit: &FitRecord, on_first: impl FnOnce(PathBuf)) -> Result<()> {
        let begin = || {
            history::begin(&self.store.clone()?, self.kind, &self.run)
                .inspect(|folder| on_first(folder.clone()))
        };
        saved_run::save_fit(&self.folder.get_or_init(begin).clone()?, fit)
    }
}

pub fn start(
    number: u64,
    experiment: Arc<Experiment>,
    run: Run,
    kind: Kind,
    plan: Plan,
    store: Result<PathBuf>,
    send: impl Fn(Update) + Send + Sync + 'static,
) -> Result<Arc<Control>> {
    let autosave = Autosave {
        store,
        kind,
        run,
        folder: OnceLock::new(),
        has_complained: AtomicBool::new(false),
    };
    engine::start(experiment, plan, move |event| {
        let saved = match (&event, autosave.folder.get()) {
            (Event::Finished(fit), _) => autosave.keep(fit, |folder| {
                send(Update::Run(number, News::Stored(folder)))
            }),
            // The user may have deleted the run meanwhile.
            (Event::Done, Some(Ok(folder))) if folder.exists() => saved_run::sync(folder),
            _ => Ok(()),
        };
        if let Err(error) = saved
            && !autosave.has_complained.swap(true, Ordering::Relaxed)
        {
            send(Update::Trouble(error.within(message!(
                "run-not-saved",
                variable = history::HOME_VARIABLE
            ))));
        }
        if let (Event::Done, Ok(store)) = (&event, &autosave.store) {
            history::prune(store);
        }
        send(Update::Run(number, event.into()));
    })
}
