//! Finds rows that are not independent: copies, the rows of one subject, and neighbours in time.
//!
//! Each suspicion says which rows are related, and `evidence.rs` asks the data whether they are. Rows
//! that are already known to belong together are barred from the later tests, so each finding adds
//! something. Nothing here depends on the seed or the processor, since the shards of a run must agree.

mod equal;
mod evidence;
mod identifiers;
mod keys;
mod near;
mod order;
mod sample;
mod space;
mod stems;
mod time;

use serde::{Deserialize, Serialize};

pub use self::keys::TestNames;
pub use self::order::blocks;
use self::space::Axes;
use super::{DataSpec, Dataset, Groups, LeftOut, Origin};
use crate::error::Result;
use crate::notice::{Code, Notice};
use crate::words::{counted, message};

/// In fewer rows, a coincidence is likely.
const MIN_ROWS: usize = 20;

/// An entry of a report's `related`: one way in which rows are kept together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Related {
    pub kind: Relation,
    pub column: Option<String>,
    pub sets: usize,
}

/// From the widest to the narrowest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Order,
    Group,
    Copies,
}

/// What the data shows, beyond the groups of `evaluation.group`.
#[derive(Debug, Default)]
pub struct Findings {
    pub subjects: Option<Subjects>,
    pub copies: Option<Copies>,
    pub order: Option<Sequence>,
    /// Groups that the splits cannot or need not follow, each with what to say if they cross one.
    pub doubts: Vec<(Groups, Notice)>,
    /// Rows of a test file that are copies of training rows.
    pub tested_copies: Option<Notice>,
}

/// Rows that share a value of a column, or a part of their names.
#[derive(Debug)]
pub struct Subjects {
    pub column: usize,
    /// An example of the shared part.
    pub stem: Option<String>,
    pub groups: Groups,
}

#[derive(Debug)]
pub struct Copies {
    pub groups: Groups,
    /// Some of them differ a little.
    pub are_near: bool,
}

/// An order in which neighbours resemble each other.
#[derive(Debug)]
pub struct Sequence {
    pub rows: Vec<usize>,
    /// The column of dates or times that gives it.
    pub time: Option<usize>,
    /// A feature by which the file is sorted, which may explain the resemblance as well.
    pub measure: Option<usize>,
}

/// The state of the search. It judges by the rows of `data.source` alone, so that a test file
/// cannot change a model.
struct Search<'a> {
    data: &'a Dataset,
    axes: Axes,
    /// The most rows that one test compares.
    sample_size: usize,
    /// The rows that are known to belong together so far.
    together: Option<Groups>,
    /// The columns that turned out to name subjects.
    identifiers: Vec<usize>,
    found: Findings,
}

/// Whether groups that were joined by their copies can still be split. They cannot if most of them
/// share a row with another.
pub fn leaves_enough(data: &Dataset, joined: &Groups) -> bool {
    evidence::can_split(data, joined, evidence::FEW_GROUPS)
}

impl Dataset {
    /// Fills in `related`, and takes the columns that name subjects out of the features.
    pub(super) fn find_related(&mut self, spec: &DataSpec) -> Result<()> {
        if self.table.origin == Origin::Generator || self.own_rows < MIN_ROWS {
            return Ok(());
        }
        let mut search = Search::new(self, spec.log1p);
        search.run()?;
        let (found, identifiers) = (search.found, search.identifiers);
        self.related = found;
        // Columns that a user listed are features, whatever they hold.
        for column in identifiers.into_iter().filter(|_| spec.features.is_empty()) {
            if self.features.contains(&column) && self.features.len() > 1 {
                self.features.retain(|&feature| feature != column);
                self.left_out.push((column, LeftOut::Subject));
                self.ids.push(column);
            }
        }
        self.left_out.sort_by_key(|&(column, _)| column);
        self.ids.sort_unstable();
        Ok(())
    }
}

impl<'a> Search<'a> {
    fn new(data: &'a Dataset, are_counts: bool) -> Self {
        let sample_size = sample::size(data);
        let rows = sample::runs(data.own_rows, sample_size);
        Self {
            data,
            axes: Axes::new(data, &rows, are_counts),
            sample_size,
            together: Groups::named(data),
            identifiers: Vec::new(),
            found: Findings::default(),
        }
    }

    fn run(&mut self) -> Result<()> {
        let data = self.data;
        let equal = Groups::of_copies(data);
        let are_copied = equal::are_copies(data, &equal);
        self.found.tested_copies = self.tested_copies(&equal);
        let unsettled = self.find_subjects(are_copied.then_some(&equal));
        if are_copied {
            self.add_copies(&equal, false);
        }
        if let Some(near) = self.near_copies(&equal)? {
            self.add_copies(&near, true);
        }
        if self.found.subjects.is_none() {
            self.judge_features(unsettled);
        }
        if self.found.subjects.is_none() {
            self.found.order = self.find_order();
        }
        // Blocks keep together whatever a date or the like would.
        if (self.found.order.as_ref()).is_some_and(|order| order.measure.is_none()) {
            self.found.doubts.clear();
        }
        Ok(())
    }

    fn joined_with(&self, groups: &Groups) -> Groups {
        match &self.together {
            Some(together) => together.joined_with(groups),
            None => groups.clone(),
        }
    }

    fn add_copies(&mut self, groups: &Groups, are_near: bool) {
        let joined = self.joined_with(groups);
        if (self.together.as_ref()).is_some_and(|known| known.count == joined.count) {
            return;
        }
        if leaves_enough(self.data, &joined) {
            self.together = Some(joined);
        }
        let groups = match self.found.copies.take() {
            Some(earlier) => earlier.groups.joined_with(groups),
            None => groups.clone(),
        };
        self.found.copies = Some(Copies { groups, are_near });
    }

    fn tested_copies(&self, equal: &Groups) -> Option<Notice> {
        let test_rows = self.data.rows() - self.data.own_rows;
        if test_rows == 0 {
            return None;
        }
        let message = match equal::among_test_rows(self.data, equal) {
            Some(copies) => message!(
                "test-rows-repeated",
                copies,
                test_rows = counted("test-rows", test_rows)
            ),
            None if self.tests_near_copies(equal) => message!("test-rows-nearly-repeated"),
            None => return None,
        };
        Some(Notice::new(Code::DuplicateRows, message).undermining())
    }
}
