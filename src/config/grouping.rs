//! Which rows stay together: what `evaluation` asks for, and what the data shows besides.

use super::evaluation::{Duplicates, EvaluationSpec};
use crate::data::related::{self, Copies, Related, Relation, Sequence, Subjects};
use crate::data::split::{Scheme, Splitter};
use crate::data::{Dataset, Groups, Targets};
use crate::error::{Result, fail};
use crate::notice::{Code, Notice};
use crate::text;
use crate::words::{Message, counted, message};

/// Blocks are at least this many, and a held-out share has enough of them for a verdict.
const MIN_BLOCKS: usize = 10;
const TESTED_BLOCKS: f64 = 5.0;
/// Fewer of the test rows than this share cannot move a score by much.
const CROSSING_SHARE: f64 = 0.02;

#[derive(Debug, Default)]
pub struct Grouping {
    /// The rows that stay on one side, and that count as one piece of evidence.
    pub groups: Option<Groups>,
    /// The part of that which `group` and `duplicates` ask for. Only this takes rows out of training
    /// when the test rows are fixed.
    pub written: Option<Groups>,
    pub related: Vec<Related>,
    pub notices: Vec<Notice>,
}

struct Builder<'a> {
    spec: &'a EvaluationSpec,
    data: &'a Dataset,
    /// Whether each row is tested, if that is fixed.
    is_tested: Option<Vec<bool>>,
    grouping: Grouping,
}

impl Grouping {
    pub fn new(spec: &EvaluationSpec, data: &Dataset) -> Self {
        let is_tested = match (&spec.test_rows, &spec.test) {
            (Some(numbers), _) => {
                let mut is_tested = vec![false; data.rows()];
                // A mistake in the list is reported when the scheme is made.
                let rows = super::scheme::fixed_rows(numbers, data)
                    .unwrap_or_default()
                    .into_iter();
                rows.for_each(|row| is_tested[row] = true);
                Some(is_tested)
            }
            (_, Some(_)) => Some((0..data.rows()).map(|row| row >= data.own_rows).collect()),
            _ => None,
        };
        let mut builder = Builder {
            spec,
            data,
            is_tested,
            grouping: Self::default(),
        };
        builder.add_written();
        let found = &data.related;
        (found.subjects.iter()).for_each(|subjects| builder.add_subjects(subjects));
        (found.copies.iter()).for_each(|copies| builder.add_copies(copies));
        builder.add_blocks(found.order.as_ref());
        for (groups, notice) in &found.doubts {
            if builder.crosses(groups).unwrap_or(spec.blocks != Some(true)) {
                builder.grouping.notices.push(notice.clone());
            }
        }
        if spec.duplicates != Some(Duplicates::Together) {
            builder.grouping.notices.extend(found.tested_copies.clone());
        }
        builder.grouping
    }

    pub fn check(&self, data: &Dataset) -> Result<()> {
        let is_one = |groups: Option<&Groups>| groups.is_some_and(|groups| groups.count < 2);
        if is_one(Groups::named(data).as_ref()) {
            fail!("group" => "one-group");
        }
        if is_one(self.written.as_ref()) {
            fail!("duplicates" => "all-copies");
        }
        Ok(())
    }

    /// Why rows are kept together that no key asked for.
    pub fn explanation(&self) -> Option<Message> {
        let notice = self.notices.iter().find(|notice| notice.explains_split())?;
        Some(notice.message.clone())
    }

    pub fn splitter<'a>(&'a self, targets: &'a Targets, scheme: &Scheme) -> Splitter<'a> {
        let groups = match scheme {
            Scheme::Fixed(_) => self.written.as_ref(),
            _ => self.groups.as_ref(),
        };
        Splitter { targets, groups }
    }
}

impl Builder<'_> {
    fn joined_with(&self, groups: &Groups) -> Groups {
        match &self.grouping.groups {
            Some(earlier) => earlier.joined_with(groups),
            None => groups.clone(),
        }
    }

    fn keep(&mut self, groups: Groups, kind: Relation, column: Option<usize>, sets: usize) {
        let column = column.map(|column| self.data.name(column).to_string());
        self.grouping.related.push(Related { kind, column, sets });
        self.grouping.groups = Some(groups);
    }

    fn notice(&self, code: Code, message: Message, column: Option<usize>) -> Notice {
        Notice {
            column: column.map(|column| self.data.name(column).to_string()),
            ..Notice::new(code, message)
        }
    }

    /// Says what was found, what is done about it, and how to turn that off.
    fn explain(&mut self, code: Code, found: Message, column: Option<usize>) {
        let message = match self.is_tested {
            Some(_) => message!("related-in-validation", found),
            None => message!("related-in-splits", found),
        };
        (self.grouping.notices).push(self.notice(code, message, column));
    }

    fn caution(&mut self, code: Code, message: Message, column: Option<usize>) {
        (self.grouping.notices).push(self.notice(code, message, column).undermining());
    }

    /// With fixed test rows, whether many of them share a group with a row that is trained on.
    fn crosses(&self, groups: &Groups) -> Option<bool> {
        let is_tested = self.is_tested.as_ref()?;
        let side = |tested| (0..is_tested.len()).filter(move |&row| is_tested[row] == tested);
        let trained = groups.sizes(side(false));
        let shared = side(true).filter(|&row| trained[groups.of_row[row] as usize] > 0);
        Some(shared.count() as f64 > CROSSING_SHARE * side(true).count() as f64)
    }

    fn add_written(&mut self) {
        if let Some(named) = Groups::named(self.data) {
            let sets = named.count;
            self.keep(named, Relation::Group, self.data.group, sets);
        }
        if self.spec.duplicates == Some(Duplicates::Together) {
            let mut copies = Groups::of_copies(self.data);
            if let Some(found) = &self.data.related.copies {
                copies = copies.joined_with(&found.groups);
            }
            if copies.count < self.data.rows() {
                let joined = self.joined_with(&copies);
                self.keep(joined, Relation::Copies, None, copies.count);
            }
        }
        self.grouping.written = self.grouping.groups.clone();
    }

    fn add_subjects(&mut self, subjects: &Subjects) {
        let (groups, column) = (&subjects.groups, Some(subjects.column));
        // They hold the groups of `evaluation.group` whole, and so replace them.
        (self.grouping.related).retain(|related| related.kind != Relation::Group);
        self.keep(
            self.joined_with(groups),
            Relation::Group,
            column,
            groups.count,
        );
        if self.crosses(groups) == Some(true) {
            self.caution(Code::PossibleGroup, subjects.crossing(self.data), column);
        }
        let name = text::excerpt(self.data.name(subjects.column));
        let groups = counted("groups", groups.count);
        let found = match &subjects.stem {
            Some(stem) => message!("found-stems", name, stem = text::excerpt(stem), groups),
            None => message!("found-groups", name, groups),
        };
        self.explain(Code::RelatedRows, found, column);
    }

    fn add_copies(&mut self, copies: &Copies) {
        if self.spec.duplicates == Some(Duplicates::Together) {
            return;
        }
        let (data, groups) = (self.data, &copies.groups);
        let count = data.own_rows - groups.count_among(0..data.own_rows);
        let rows = counted("rows", data.own_rows);
        let found = match copies.are_near {
            true => message!("found-near-copies", count, rows),
            false => message!("found-copies", count, rows),
        };
        let joined = self.joined_with(groups);
        let is_kept = self.spec.duplicates.is_none()
            && data.group.is_none()
            && (data.related.subjects.is_none() || related::leaves_enough(data, &joined));
        // A test file's copies have a notice of their own.
        if self.spec.test.is_none() && self.crosses(groups).unwrap_or(!is_kept) {
            let message = message!("copies-cross-split", found);
            self.caution(Code::DuplicateRows, message, None);
        } else if is_kept {
            self.explain(Code::DuplicateRows, found, None);
        }
        if is_kept {
            self.keep(joined, Relation::Copies, None, groups.count);
        }
    }

    fn add_blocks(&mut self, order: Option<&Sequence>) {
        let (data, time) = (self.data, order.and_then(|order| order.time));
        if self.spec.blocks != Some(true) {
            let Some(order) = order else { return };
            let found = match time {
                Some(column) => message!("found-time", name = text::excerpt(data.name(column))),
                None => message!("found-order"),
            };
            let is_free = self.spec.blocks.is_none() && data.group.is_none();
            let is_crossed = self.has_scattered_tests(order).unwrap_or(!is_free);
            match order.measure {
                Some(column) if self.spec.blocks.is_none() && self.is_tested.is_none() => {
                    let message = message!("related-or-sorted", name = data.name(column));
                    return self.caution(Code::PossibleGroup, message, Some(column));
                }
                Some(_) => return,
                None if is_crossed => {
                    let message = message!("order-crosses-split", found);
                    return self.caution(Code::PossibleGroup, message, time);
                }
                None if is_free => self.explain(Code::RelatedRows, found, time),
                None => return,
            }
        }
        let in_file = Vec::from_iter(0..data.own_rows);
        let blocks = self.blocks(order.map_or(&in_file, |order| &order.rows));
        let sets = blocks.count;
        self.keep(blocks, Relation::Order, time, sets);
    }

    /// With fixed test rows, whether they come in more runs than there would be blocks.
    fn has_scattered_tests(&self, order: &Sequence) -> Option<bool> {
        let is_tested = self.is_tested.as_ref()?;
        let runs = (order.rows.windows(2)).filter(|pair| is_tested[pair[1]] && !is_tested[pair[0]]);
        Some(runs.count() > MIN_BLOCKS.max(self.data.targets.outputs()))
    }

    /// Fixed test rows have blocks of their own.
    fn blocks(&self, order: &[usize]) -> Groups {
        let (data, folds) = (self.data, self.spec.folds());
        let count = match self.spec.test_fraction {
            Some(fraction) => MIN_BLOCKS.max((TESTED_BLOCKS / fraction).ceil() as usize),
            None => MIN_BLOCKS.next_multiple_of(folds.min(data.rows())),
        };
        let count = count.min(data.rows());
        let all = order.iter().copied().chain(data.own_rows..data.rows());
        let (tested, others): (Vec<usize>, Vec<usize>) =
            all.partition(|&row| self.is_tested.as_ref().is_some_and(|own| own[row]));
        let mut of_row = vec![0; data.rows()];
        for (rows, first) in [(others, 0), (tested, count as u32)] {
            let blocks =
                related::blocks(&data.targets, &rows, self.grouping.groups.as_ref(), count);
            (rows.iter().zip(blocks)).for_each(|(&row, block)| of_row[row] = first + block);
        }
        Groups::of_blocks(of_row)
    }
}
