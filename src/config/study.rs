//! One experiment over many data sets, checked as far as can be without reading any of them.

use std::path::Path;

use super::checked::Checked;
use super::datasets::{self, Member};
use super::file::ExperimentFile;
use super::keys::DATASETS;
use super::{Draft, Experiment, resolved};
use crate::data::format;
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::words::{Message, counted, joined, message, suggest};

/// A validated study. Each of its data sets is read only when it is needed.
#[derive(Debug)]
pub struct Study {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) seed: u64,
    /// The study as YAML, with an entry for each data set, and absolute paths.
    pub(crate) resolved: String,
    members: Vec<Member>,
    draft: Draft,
}

impl Study {
    /// `None` if the draft is a single experiment.
    pub(crate) fn of(draft: &Draft) -> Result<Option<Self>> {
        draft.with_value(|root, folder| {
            if root.get(DATASETS).is_none_or(|list| list.is_null()) {
                return Ok(None);
            }
            let mut file = ExperimentFile::read(root.clone())?;
            let check = |file| Checked::new(file, "", folder).map(drop);
            let members = datasets::members(&root, folder, check)?;
            let (sizes, mut models) = (file.evaluation.train_rows.len(), 0);
            for entry in &mut file.models {
                models += entry.variants(sizes)?.len() * sizes.max(1);
            }
            let fits = datasets::splits(&members, &root)?.saturating_mul(models);
            (limits::FITS.check(fits))
                .map_err(|error| error.within(message!("study-fits", fits)).under(DATASETS))?;
            let name = (file.name).get_or_insert_with(|| crate::data::Name(draft.stem()));
            let name = name.to_string();
            file.datasets = Some(members.iter().map(Member::entry).collect());
            Ok(Some(Self {
                name,
                description: (file.description.as_deref().unwrap_or_default().trim()).to_string(),
                seed: file.seed,
                resolved: resolved::text_of_study(&file, &root["data"], folder),
                members,
                draft: draft.clone(),
            }))
        })
    }

    /// The names of the data sets, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.members.iter().map(|member| member.name.as_str())
    }

    pub(crate) fn find(&self, wanted: &str) -> Result<usize> {
        match self.names().position(|name| name == wanted) {
            Some(index) => Ok(index),
            None => fail!(
                "no-such-data-set",
                wanted,
                hint = suggest(wanted, self.names())
            ),
        }
    }

    /// Loads one data set, unless `earlier` has the same, as the experiment that it is alone.
    pub(crate) fn bind(&self, index: usize, earlier: Option<&Experiment>) -> Result<Experiment> {
        self.with_file(index, |file, folder| {
            Checked::new(file, "", folder)?.bind(earlier)
        })
    }

    /// Whether a file of this data set is absent or empty.
    pub(crate) fn has_lost_file(&self, index: usize) -> bool {
        let lost = self.with_file(index, |file, folder| {
            let test = file.evaluation.test.iter();
            let mut names = ([&file.data.source].into_iter().chain(&file.data.labels))
                .chain(test.flat_map(|test| [&test.source].into_iter().chain(&test.labels)))
                .filter(|name| !format::is_builtin(name));
            let is_there = |about: std::fs::Metadata| about.is_dir() || about.len() > 0;
            Ok(names.any(|name| !format::locate(name, folder).metadata().is_ok_and(is_there)))
        });
        lost.unwrap_or(false)
    }

    pub(super) fn with_file<T>(
        &self,
        index: usize,
        build: impl FnOnce(ExperimentFile, &Path) -> Result<T>,
    ) -> Result<T> {
        let member = &self.members[index];
        (self.draft).with_value(|root, folder| member.with_file(&root, |file| build(file, folder)))
    }

    /// The data set that `earlier` is, or else the first that can be read. If none can, the error
    /// is the first one's.
    pub(crate) fn bind_any(&self, earlier: Option<&Experiment>) -> Result<(usize, Experiment)> {
        let same = earlier.and_then(|earlier| self.find(&earlier.name).ok());
        let others = (0..self.members.len()).filter(|&index| Some(index) != same);
        let mut first_error: Option<Error> = None;
        for index in same.into_iter().chain(others) {
            match self.bind(index, earlier) {
                Ok(experiment) => return Ok((index, experiment)),
                Err(error) if index == 0 => first_error = Some(error),
                Err(_) => {}
            }
        }
        Err(first_error.expect("a study has a data set"))
    }

    /// Such as "8 data sets × 4 models". It reads one data set, for the models to be checked on.
    pub(crate) fn outline(&self, earlier: Option<&Experiment>) -> Result<Message> {
        let models = counted("models", self.bind_any(earlier)?.1.models.len());
        Ok(joined(
            [counted("data-sets", self.members.len()), models],
            " × ",
        ))
    }

    /// One data set's experiment as text of its own.
    pub(crate) fn draft_of(&self, index: usize) -> Result<Draft> {
        let member = &self.members[index];
        self.draft.with_value(|root, folder| {
            let text = resolved::with_absolute_paths(member.experiment(&root), folder);
            Ok(Draft::from_text(
                &text,
                &format!("{}-{}", self.draft.stem(), member.name),
            ))
        })
    }
}
