//! Runs a study on a thread of its own, and saves each fit as it ends.

use std::path::PathBuf;
use std::sync::Arc;

use crate::config::{Experiment, Study};
use crate::engine::study::{StudyEvent, StudyPlan, run_study};
use crate::engine::{Control, Detail, Event, FitRecord, WORKER_NAME, catch_panic};
use crate::error::{Error, Result};
use crate::report::Run;
use crate::report::study::{Part, StudyRun};
use crate::store::{history, saved_run, saved_study};
use crate::tui::state::{News, StudyNews, StudyStart, Update};
use crate::words::message;

/// A study's place in the store. It gets its folder with its first fit, so that a study replaced
/// at once leaves nothing behind.
struct Autosave {
    store: Result<PathBuf>,
    kind: history::Kind,
    /// Without its fits.
    run: StudyRun,
    folder: Option<PathBuf>,
}

impl Autosave {
    /// The user may delete a study while it runs.
    fn is_deleted(&self) -> bool {
        (self.folder.as_ref()).is_some_and(|folder| !saved_study::is_study(folder))
    }

    fn keep_part(&mut self, index: usize, part: Part) -> Result<()> {
        self.run.parts[index] = part;
        let claim = |folder: &PathBuf| saved_study::claim_part(folder, &mut self.run, index, None);
        self.folder.as_ref().map_or(Ok(()), claim)
    }

    fn keep_fit(
        &mut self,
        index: usize,
        fit: &FitRecord,
        on_first: impl FnOnce(PathBuf),
    ) -> Result<()> {
        let folder = match self.folder.clone() {
            Some(folder) => folder,
            None => {
                let folder = history::new_folder(&self.store.clone()?, self.kind);
                saved_study::save(&folder, &self.run)?;
                on_first(self.folder.insert(folder.clone()).clone());
                folder
            }
        };
        saved_run::save_fit(
            &saved_study::folder_of(&folder, &self.run.header, index),
            fit,
        )
    }
}

pub fn start(
    start: StudyStart,
    threads: usize,
    store: Result<PathBuf>,
    send: impl Fn(Update) + Send + 'static,
) -> Result<Arc<Control>> {
    let StudyStart {
        number,
        study,
        run,
        kind,
        earlier,
    } = start;
    let plan = StudyPlan {
        earlier,
        ..StudyPlan::new(threads, Detail::Curves)
    };
    let (control, mut autosave) = (
        plan.control.clone(),
        Autosave {
            store,
            kind,
            run,
            folder: None,
        },
    );
    let work = move || {
        let tell = |news| send(Update::Run(number, News::Study(news)));
        let complain = |error| send(Update::Trouble(error));
        catch_panic(|| follow(&study, plan, &mut autosave, &tell, &complain))
            .flatten()
            .unwrap_or_else(complain);
        autosave
            .store
            .iter()
            .for_each(|store| history::prune(store));
        tell(StudyNews::Done);
    };
    let thread = std::thread::Builder::new()
        .name(WORKER_NAME.to_string())
        .spawn(work);
    thread.map(|_| control).map_err(Error::from_cause)
}

fn follow(
    study: &Study,
    plan: StudyPlan,
    autosave: &mut Autosave,
    tell: &dyn Fn(StudyNews),
    complain: &dyn Fn(Error),
) -> Result<()> {
    let mut has_complained = false;
    let loaded = |experiment: &Experiment| Part::Run(Run::new(experiment));
    run_study(study, plan, |index, event| {
        let news = match event {
            StudyEvent::Loaded(experiment, _) => StudyNews::Part(index, loaded(experiment)),
            StudyEvent::Unreadable(error) => {
                StudyNews::Part(index, Part::Unreadable(error.message))
            }
            // A view that wants a model has it trained again.
            StudyEvent::Fit(Event::Snapshot(..)) => return Ok(()),
            StudyEvent::Fit(event) => StudyNews::Fit(index, event),
        };
        let kept = match &news {
            _ if autosave.is_deleted() => Ok(()),
            StudyNews::Part(_, part) => autosave.keep_part(index, part.clone()),
            StudyNews::Fit(_, Event::Finished(fit)) => {
                autosave.keep_fit(index, fit, |folder| tell(StudyNews::Stored(folder)))
            }
            StudyNews::Fit(_, Event::Done) => autosave.folder.as_ref().map_or(Ok(()), |folder| {
                saved_run::sync(&saved_study::folder_of(folder, &autosave.run.header, index))
            }),
            _ => Ok(()),
        };
        if let Err(error) = kept
            && !std::mem::replace(&mut has_complained, true)
        {
            complain(error.within(message!("run-not-saved", variable = history::HOME_VARIABLE)));
        }
        tell(news);
        Ok(())
    })
}
