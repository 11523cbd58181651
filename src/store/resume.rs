//! Going on with a saved run or study, which keeps the meaning that it had.

use std::path::Path;
use std::sync::Arc;

use super::{differences, saved_run, saved_study};
use crate::config::{Draft, Experiment, Study, entries};
use crate::engine::Status;
use crate::error::{Error, Result, fail};
use crate::report::Run;
use crate::report::study::StudyRun;
use crate::words::{Message, joined, message};

/// Gives `draft` the defaults with which the run in `folder` began, and says which those are.
pub fn keep_old_defaults(folder: &Path, draft: &mut Draft) -> Option<Message> {
    let of_run = saved_run::read_header(folder).map(|run| (run.version, run.old_defaults));
    let of_study = |_| saved_study::read_header(folder).map(|s| (s.version, s.old_defaults));
    let (version, defaults) = of_run.or_else(of_study).ok()?;
    let applied = draft.assume(&defaults);
    let keys = joined(applied.iter().map(Message::verbatim), ", ");
    (!applied.is_empty()).then(|| message!("old-defaults-kept", folder, version, keys))
}

/// Claims `folder` for `run`, which gains the fits that are saved there.
pub fn run(folder: &Path, run: &mut Run, experiment: &Experiment) -> Result<()> {
    saved_run::claim(folder, run, |run| check_test_rows(folder, run, experiment))
}

/// A fit is reused only if it was tested on the rows that its split tests today.
pub fn check_test_rows(folder: &Path, run: &Run, experiment: &Experiment) -> Result<()> {
    let finished = (run.fits.values()).filter(|fit| fit.status == Status::Finished);
    let mut by_split = vec![Vec::new(); run.header.splits];
    finished.for_each(|fit| by_split[fit.id.split].push(&fit.tested.rows));
    for (split, fits) in by_split.iter().enumerate().filter(|own| !own.1.is_empty()) {
        let test = experiment.split(split).test;
        let numbers = || (test.iter()).map(|&row| experiment.data.row_numbers[row] as u32);
        if !fits.iter().all(|rows| rows.iter().copied().eq(numbers())) {
            let difference = message!("splits-differ");
            fail!("folder-other-experiment", folder, difference);
        }
    }
    Ok(())
}

/// Claims `folder` for `run`. An entry may have been mended, but one that has results must still
/// give them, or the folder is refused before anything is written.
pub fn study(folder: &Path, run: &mut StudyRun, study: &Study) -> Result<()> {
    let earlier = saved_study::read_header(folder).ok();
    saved_study::claim(folder, &run.header, || {
        let before = (earlier.as_ref()).map_or(Vec::new(), |saved| entries(&saved.experiment));
        let now = entries(&run.header.experiment);
        let mut changed = (0..run.parts.len()).filter(|&index| before.get(index) != now.get(index));
        changed.try_for_each(|index| check_entry(folder, run, study, index))
    })?;
    if let Some(earlier) = earlier {
        let header = Arc::make_mut(&mut run.header);
        (header.version, header.old_defaults) = (earlier.version, earlier.old_defaults);
        saved_study::update_header(folder, header)?;
    }
    Ok(())
}

/// The finished run in `folder` of a data set that could not be read. It stands if the file is
/// lost, as it does for `report`, but not if the file now holds something else.
pub fn without_data(
    folder: Option<&Path>,
    study: &Study,
    index: usize,
    error: &Error,
) -> Result<Option<Run>> {
    let load = |folder| Some((folder, saved_run::load(folder).ok().filter(Run::is_whole)?));
    let Some((folder, saved)) = folder.and_then(load) else {
        return Ok(None);
    };
    if !study.has_lost_file(index) && !crate::memory::is_shortage(error) {
        let difference = message!(
            "entry-differs",
            name = saved.header.name,
            cause = error.message
        );
        fail!("folder-other-experiment", folder, difference);
    }
    Ok(Some(saved))
}

fn check_entry(folder: &Path, run: &StudyRun, study: &Study, index: usize) -> Result<()> {
    let Ok(saved) = saved_run::read_header(&saved_study::folder_of(folder, &run.header, index))
    else {
        return Ok(());
    };
    let name = run.name(index);
    let cause = match study.bind(index, None) {
        Ok(experiment) => differences::of_runs(&saved, &Run::new(&experiment).header),
        Err(error) => Some(error.message),
    };
    if let Some(cause) = cause {
        let difference = message!("entry-differs", name, cause);
        fail!("folder-other-experiment", folder, difference);
    }
    Ok(())
}
