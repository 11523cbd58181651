//! A study on disk: `study.json`, and in `datasets/` an ordinary saved run for each data set.

use std::path::{Path, PathBuf};

use super::records::{self, damaged, read, to_json};
use super::writer::Writer;
use super::{differences, export, migrate, resume, saved_run};
use crate::config::Experiment;
use crate::error::{Result, fail};
use crate::notice::{Code, Notice};
use crate::report::study::{Part, StudyHeader, StudyReport, StudyRun, formats};
use crate::report::{Run, figures};
use crate::system::files;
use crate::words::{Language, message};

pub const HEADER_FILE: &str = "study.json";
const UNREADABLE_FILE: &str = "unreadable.json";
const DATASETS: &str = "datasets";
const EXPORTS: [&str; 6] = [
    "report.json",
    "report.md",
    "report.csv",
    "report.tex",
    "comparisons.csv",
    export::EXPERIMENT_FILE,
];

pub fn is_study(folder: &Path) -> bool {
    folder.join(HEADER_FILE).is_file()
}

/// The number keeps apart names that differ only in what a folder's name cannot hold.
pub fn folder_of(folder: &Path, header: &StudyHeader, index: usize) -> PathBuf {
    let plain = |own: char| {
        if own.is_ascii_alphanumeric() || own == '_' {
            own
        } else {
            '-'
        }
    };
    let name: String = header.datasets[index]
        .chars()
        .take(40)
        .map(crate::text::unaccented)
        .map(plain)
        .collect();
    folder.join(DATASETS).join(format!("{}-{name}", index + 1))
}

pub fn read_header(folder: &Path) -> Result<StudyHeader> {
    let path = folder.join(HEADER_FILE);
    if !path.exists() {
        fail!("not-a-saved-run", folder, header_file = HEADER_FILE);
    }
    read(&path, migrate::study)
}

/// Records an entry that has been mended since the folder was claimed.
pub fn update_header(folder: &Path, header: &StudyHeader) -> Result<()> {
    match read_header(folder) {
        Ok(saved) if saved.experiment == header.experiment => Ok(()),
        _ => files::replace(&folder.join(HEADER_FILE), &to_json(header)),
    }
}

fn has_lost_header(folder: &Path) -> bool {
    records::is_cut_short(&folder.join(HEADER_FILE))
}

/// The data sets' own runs say whose the folder is, so the header waits for [`claim_part`].
fn claim_without_header(folder: &Path, header: &StudyHeader) -> Result<()> {
    let own = Vec::from_iter((0..header.datasets.len()).map(|i| folder_of(folder, header, i)));
    let saved = files::entries(&folder.join(DATASETS)).unwrap_or_default();
    if saved
        .iter()
        .any(|part| part.is_dir() && !own.contains(part))
    {
        fail!(
            "folder-other-experiment",
            folder,
            difference = message!("data-sets-differ")
        );
    }
    Ok(())
}

/// Makes `folder` this study's. If it holds one with the same shared settings, `check_entries`
/// decides whether that is this one.
pub fn claim(
    folder: &Path,
    header: &StudyHeader,
    check_entries: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let mut others = EXPORTS.iter().chain(&["figures", saved_run::HEADER_FILE]);
    let is_lost = has_lost_header(folder);
    // Another shard writes the header before anything else.
    if let Some(name) = others
        .find(|name| folder.join(name).exists())
        .filter(|_| !is_study(folder) || (is_lost && !folder.join(DATASETS).exists()))
    {
        fail!("folder-not-a-study", folder, name);
    }
    if is_lost {
        return claim_without_header(folder, header).and_then(|()| check_entries());
    }
    files::create_folder(folder)?;
    records::create_header(&folder.join(HEADER_FILE), header)?;
    match differences::of_studies(&read_header(folder)?, header) {
        Some(difference) => fail!("folder-other-experiment", folder, difference),
        None => check_entries(),
    }
}

/// Records what became of reading a data set. Its run gains the fits that are already saved,
/// which are checked against the `experiment` that is to go on with them.
pub fn claim_part(
    root: &Path,
    study: &mut StudyRun,
    index: usize,
    experiment: Option<&Experiment>,
) -> Result<()> {
    let folder = folder_of(root, &study.header, index);
    let note = folder.join(UNREADABLE_FILE);
    match &mut study.parts[index] {
        Part::Waiting => Ok(()),
        Part::Unreadable(cause) => {
            files::create_folder(&folder)?;
            files::replace(&note, &to_json(&Notice::new(Code::Skipped, cause.clone())))
        }
        Part::Run(run) => {
            saved_run::claim(&folder, run, |run| {
                experiment.map_or(Ok(()), |own| resume::check_test_rows(&folder, run, own))
            })?;
            // A note that stays does no harm, since a run counts before it.
            drop(std::fs::remove_file(note));
            if has_lost_header(root) {
                files::replace(&root.join(HEADER_FILE), &to_json(&*study.header))?;
            }
            Ok(())
        }
    }
}

/// Saves a study that is held in memory.
pub fn save(folder: &Path, study: &StudyRun) -> Result<()> {
    claim(folder, &study.header, || {
        let differs = |(index, part): (usize, &Part)| {
            let saved = saved_run::read_header(&folder_of(folder, &study.header, index)).ok()?;
            let cause = match part {
                Part::Run(run) => differences::of_runs(&saved, &run.header)?,
                Part::Unreadable(cause) => cause.clone(),
                Part::Waiting => return None,
            };
            Some(message!("entry-differs", name = study.name(index), cause))
        };
        match study.parts.iter().enumerate().find_map(differs) {
            Some(difference) => fail!("folder-other-experiment", folder, difference),
            None => Ok(()),
        }
    })?;
    let mut copy = study.clone();
    for (index, part) in study.parts.iter().enumerate() {
        match part.run() {
            Some(run) => saved_run::save(&folder_of(folder, &study.header, index), run)?,
            None => claim_part(folder, &mut copy, index, None)?,
        }
    }
    Ok(())
}

/// One study from the folders of its shards, or from a lone one, which may be unfinished.
pub fn merge(folders: &[PathBuf]) -> Result<StudyRun> {
    let mut header = read_header(&folders[0])?;
    for folder in &folders[1..] {
        if let Some(difference) = differences::of_studies(&read_header(folder)?, &header) {
            fail!(
                "shard-other-experiment",
                folder,
                first = folders[0],
                difference
            );
        }
    }
    if let Ok(text) = crate::config::Draft::read(&folders[0].join(export::EXPERIMENT_FILE)) {
        header.experiment =
            crate::config::with_paths_mended(&header.experiment, &text, &folders[0]);
    }
    let mut study = StudyRun::waiting(header);
    for index in 0..study.parts.len() {
        let own = |folder: &PathBuf| folder_of(folder, &study.header, index);
        let holding = |file| {
            Vec::from_iter(
                folders
                    .iter()
                    .map(own)
                    .filter(|own| own.join(file).exists()),
            )
        };
        let (runs, notes) = (holding(saved_run::HEADER_FILE), holding(UNREADABLE_FILE));
        study.parts[index] = match (runs.is_empty(), notes.first()) {
            (false, _) => {
                Part::Run(saved_run::merge(&runs).map_err(|error| error.within(study.name(index)))?)
            }
            (true, Some(own)) => {
                Part::Unreadable(read::<Notice>(&own.join(UNREADABLE_FILE), |_| ())?.message)
            }
            (true, None) if folders.len() > 1 => fail!(
                "shards-short",
                shards = message!("no-shard-reached", name = study.name(index))
            ),
            (true, None) => Part::Waiting,
        };
    }
    let models = study.models();
    let is_stray = |run: &Run| {
        !run.models()
            .map(|model| run.name(model))
            .eq(models.iter().copied())
    };
    if let Some((index, _)) = study.runs().find(|(_, run)| is_stray(run)) {
        return Err(damaged(
            &folder_of(&folders[0], &study.header, index),
            message!("fit-not-of-run"),
        ));
    }
    if models.is_empty() {
        fail!("nothing-to-report");
    }
    Ok(study)
}

/// The study's tables and figure, and each data set's in its own folder. `watch` hears the share
/// that is done, and says whether to leave out the rest.
pub fn export(out: &mut Writer, study: &StudyRun, watch: &dyn Fn(f64) -> bool) -> Result<()> {
    let folder = &out.folder.clone();
    Language::of_files().speak(|| {
        let report = StudyReport::new(study.clone());
        let texts = [
            report.to_json(),
            formats::markdown(&report),
            formats::csv(&report),
            formats::latex(&report),
            formats::pairs_csv(&report),
            crate::config::with_paths_from(&study.header.experiment, folder),
        ];
        for (name, text) in EXPORTS.iter().zip(texts) {
            out.write(name, &text)?;
        }
        update_header(folder, &study.header)?;
        if let Some(svg) = figures::critical_difference(&report) {
            out.write_figure("ranks", &svg)?;
        }
        for (index, own) in &report.reports {
            if watch(*index as f64 / study.parts.len() as f64) {
                fail!("study-export-cancelled", folder);
            }
            // Predictions name their rows by the id columns, which only then need reading again.
            let has_ids = !own.run.header.data.ignored.is_empty();
            let experiment = has_ids.then(|| own.run.experiment().ok()).flatten();
            let data = experiment.as_ref().map(|experiment| &*experiment.data);
            let inner = folder_of(folder, &study.header, *index);
            out.export_inside(&inner, |out| export::write_results(out, own, data))?;
        }
        Ok(())
    })
}
