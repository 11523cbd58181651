//! A study's run: what was asked, and how far each data set has come.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::config::{Study, translated};
use crate::engine::FitRecord;
use crate::report::{Header, Run, Shard};
use crate::words::{Message, counted, joined};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StudyHeader {
    pub version: String,
    /// Seconds since 1970.
    pub started: i64,
    pub name: String,
    pub description: String,
    pub seed: u64,
    /// The resolved study, as YAML.
    pub experiment: String,
    /// As in the [`Header`] of a run.
    pub old_defaults: Vec<String>,
    pub datasets: Vec<String>,
}

/// One data set's part of a study.
#[derive(Debug, Clone)]
pub enum Part {
    Waiting,
    Unreadable(Message),
    Run(Run),
}

impl Part {
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Run(run) => Some(run),
            _ => None,
        }
    }

    /// Nothing more will come of it.
    pub fn is_over(&self) -> bool {
        matches!(self, Self::Unreadable(_)) || self.run().is_some_and(Run::is_whole)
    }
}

#[derive(Debug, Clone)]
pub struct StudyRun {
    pub header: Arc<StudyHeader>,
    pub parts: Vec<Part>,
    pub shard: Option<Shard>,
}

impl StudyRun {
    pub fn new(study: &Study) -> Self {
        Self::waiting(StudyHeader {
            version: env!("CARGO_PKG_VERSION").to_string(),
            started: jiff::Timestamp::now().as_second(),
            name: study.name.clone(),
            description: study.description.clone(),
            seed: study.seed,
            old_defaults: Vec::new(),
            experiment: study.resolved.clone(),
            datasets: study.names().map(String::from).collect(),
        })
    }

    pub fn waiting(header: StudyHeader) -> Self {
        Self {
            parts: vec![Part::Waiting; header.datasets.len()],
            header: Arc::new(header),
            shard: None,
        }
    }

    pub fn title(&self) -> String {
        translated(&self.header.name)
    }

    pub fn name(&self, index: usize) -> &str {
        &self.header.datasets[index]
    }

    pub fn add(&mut self, index: usize, fit: Arc<FitRecord>) {
        if let Part::Run(run) = &mut self.parts[index] {
            run.add(fit);
        }
    }

    /// The data sets that have been read, with their positions.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &Run)> + Clone {
        (self.parts.iter().enumerate()).filter_map(|(index, part)| Some((index, part.run()?)))
    }

    /// Every data set has the same ones. Empty until one has been read.
    pub fn models(&self) -> Vec<&str> {
        let first = self.runs().next();
        first.map_or(Vec::new(), |(_, run)| {
            run.models().map(|model| run.name(model)).collect()
        })
    }

    pub fn fits(&self) -> usize {
        self.runs().map(|(_, run)| run.fits.len()).sum()
    }

    /// How many data sets are over.
    pub fn ended(&self) -> usize {
        self.parts.iter().filter(|part| part.is_over()).count()
    }

    pub fn is_whole(&self) -> bool {
        self.ended() == self.parts.len()
    }

    /// A data set could not be read, or a model diverged or failed on one.
    pub fn has_failure(&self) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Waiting => false,
            Part::Unreadable(_) => true,
            Part::Run(run) => run.models().any(|model| run.failure(model).is_some()),
        })
    }

    /// Such as "8 data sets", "4 models" and, if all share it, "5 folds".
    pub fn facts(&self) -> Vec<Message> {
        let mut schemes: Vec<Message> = self.runs().map(|(_, run)| run.header.scheme()).collect();
        schemes.dedup();
        let counts = [
            counted("data-sets", self.parts.len()),
            counted("models", self.models().len()),
        ];
        let shared = schemes.pop().filter(|_| schemes.is_empty());
        counts.into_iter().chain(shared).collect()
    }

    pub fn headline(&self) -> Message {
        joined(self.facts(), " · ")
    }

    /// One hash of all the data sets' hashes, in order.
    pub fn data_hash(&self) -> String {
        let all: String = self.runs().map(|(_, run)| &*run.header.data_hash).collect();
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(all.as_bytes()))
    }

    /// A data set's header with the study's name and settings, for listing it among single runs.
    pub fn as_header(&self) -> Option<Header> {
        let (mut header, own) = (Header::clone(&self.runs().next()?.1.header), &self.header);
        (header.name, header.experiment) = (own.name.clone(), own.experiment.clone());
        (header.started, header.data_hash) = (own.started, String::new());
        Some(header)
    }
}
