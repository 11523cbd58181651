//! Which column is the target, which are features, and which are left out.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Cleaning, DataSpec, Dataset, Name, Named, Origin, Table, Targets};
use super::{annotations, audit, cleaning, columns, counters, target};
use crate::error::{Error, Result, fail};
use crate::notice::{Code, Notice};
use crate::text;
use crate::words::{Message, message};

/// Why a column is neither the target nor a feature.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LeftOut {
    Group,
    Subject,
    Ignored,
    Annotation,
    RowNames,
    NamedId,
    AllDifferent,
    Counter,
    CopyOfTarget,
}

impl LeftOut {
    pub fn reason(self) -> Message {
        match self {
            Self::Group => message!("names-the-groups"),
            Self::Subject => message!("names-related-rows"),
            Self::Ignored => message!("is-ignored"),
            Self::Annotation => message!("is-an-annotation"),
            Self::RowNames => message!("holds-row-names"),
            Self::NamedId => message!("is-an-id"),
            Self::AllDifferent => message!("differs-in-every-row"),
            Self::Counter => message!("counts-rows"),
            Self::CopyOfTarget => message!("copies-the-target"),
        }
    }
}

impl Dataset {
    /// The targets and row numbers are still to be read.
    pub(super) fn assign_roles(
        mut table: Table,
        spec: &DataSpec,
        group: Option<usize>,
    ) -> Result<Self> {
        let index = table.index();
        let find_all = |key: &str, names: &[Name]| -> Result<HashSet<usize>> {
            let find = |(i, name): (usize, &Name)| {
                index
                    .find(name, Named::Column)
                    .map_err(|e| e.under(i).under(key))
            };
            names.iter().enumerate().map(find).collect()
        };
        let ignored = find_all("ignore", &spec.ignore)?;
        let chosen = find_all("features", &spec.features)?;
        find_all("categorical", &spec.categorical)?;
        let is_free = |i: usize| !ignored.contains(&i) && Some(i) != group;
        let mut notices = table.notices.clone();
        let is_candidate = |i| is_free(i) && !chosen.contains(&i);
        let target = match &spec.target {
            Some(name) => annotations::find(&table, &index, name).map_err(|e| e.under("target"))?,
            None => match default_target(&table, spec, is_candidate, &mut notices)? {
                Some(target) => target,
                None => match (0..table.columns.len()).rfind(|&i| is_free(i)) {
                    Some(last) => last,
                    None => fail!("ignore" => "all-ignored"),
                },
            },
        };
        let target_name = text::excerpt(&table.columns[target].name);
        if ignored.contains(&target) || chosen.contains(&target) || group == Some(target) {
            fail!("target" => "target-has-other-role", target_name);
        }

        let (mut features, mut left_out) = (Vec::new(), Vec::new());
        for i in (0..table.columns.len()).filter(|&i| i != target) {
            if group == Some(i) {
                left_out.push((i, LeftOut::Group));
            } else if ignored.contains(&i) || !(chosen.is_empty() || chosen.contains(&i)) {
                left_out.push((i, LeftOut::Ignored));
            } else if table.columns[i].is_annotation && !chosen.contains(&i) {
                left_out.push((i, LeftOut::Annotation));
            } else {
                features.push(i);
            }
        }
        if !spec.literal {
            let used = (&features[..], target);
            table.cleaning = Some(Arc::new(Cleaning {
                quantities: cleaning::read_quantities(&mut table, used, spec, &mut notices),
                missing_codes: Vec::new(),
            }));
        }
        let is_id = |i| {
            let serial = || counters::is_serial_number(&table, i).filter(|_| !spec.literal);
            columns::is_id(&table, i).or_else(serial)
        };
        // Columns that a user listed or a generator drew are features, whatever they look like.
        if chosen.is_empty() && table.origin != Origin::Generator {
            left_out.extend(take_ids(&table, is_id, &mut features, &mut notices));
            left_out.sort_by_key(|&(column, _)| column);
        }
        if features.is_empty() {
            return Err(no_feature_left(&table, &target_name, &left_out).under("source"));
        }
        let stray_in = |&i: &usize| table.columns[i].stray.clone();
        if let Some(stray) = features.iter().chain([&target]).find_map(stray_in) {
            return Err(stray
                .error_in_training()
                .within(&*spec.source)
                .under("source"));
        }
        if spec.target.is_none() && !spec.transpose {
            notices.extend(columns::sideways_notice(&table, target));
        }
        let ids = left_out
            .iter()
            .map(|&(i, _)| i)
            .filter(|&i| group == Some(i) || is_id(i).is_some())
            .collect();
        Ok(Self {
            own_rows: table.rows(),
            unlabelled: None,
            reading: Default::default(),
            table,
            features,
            target,
            targets: Targets::Values(Vec::new()),
            group,
            left_out,
            ids,
            row_numbers: Vec::new(),
            related: Default::default(),
            test_names: Default::default(),
            notices,
        })
    }

    /// Leaves out the features that are the classes in another form, by their name and their cells.
    pub(super) fn leave_out_copies_of_target(&mut self, spec: &DataSpec) {
        if spec.literal || !spec.features.is_empty() {
            return;
        }
        let mut copies = audit::copies_of_target(self, self.own_rows);
        copies.retain(|&i| target::is_named_after(self.name(i), self.target_name()));
        if copies.len() == self.features.len() {
            return;
        }
        self.features.retain(|i| !copies.contains(i));
        for i in copies {
            self.left_out.push((i, LeftOut::CopyOfTarget));
            let notice = left_out_notice(self.name(i), LeftOut::CopyOfTarget);
            self.notices.push(notice);
        }
        self.left_out.sort_by_key(|&(column, _)| column);
    }
}

/// An annotation or a column that its name marks as the target. Otherwise it is the last column.
fn default_target(
    table: &Table,
    spec: &DataSpec,
    is_free: impl Fn(usize) -> bool,
    notices: &mut Vec<Notice>,
) -> Result<Option<usize>> {
    let annotation = annotations::default_target(table, spec, &is_free, notices)?;
    if annotation.is_some() || spec.literal || spec.labels.is_some() {
        return Ok(annotation);
    }
    let free = Vec::from_iter((0..table.columns.len()).filter(|&i| is_free(i)));
    let (target, notice) = target::by_name(table, &free).unzip();
    notices.extend(notice);
    Ok(target)
}

fn no_feature_left(table: &Table, target: &str, left_out: &[(usize, LeftOut)]) -> Error {
    let reasons = left_out.iter().take(3).map(|(i, reason)| {
        let name = text::excerpt(&table.columns[*i].name);
        message!("column-and-reason", name, reason = reason.reason())
    });
    let parts = reasons.chain([message!("check-what-is-left-out")]);
    Error::new(parts.fold(message!("no-feature-left", target), Message::with_remedy))
}

fn left_out_notice(name: &str, reason: LeftOut) -> Notice {
    let message = message!("column-left-out", name, reason = reason.reason());
    Notice::new(Code::ColumnLeftOut, message).about(name)
}

/// Moves the ids out of `features`, and returns each with its reason.
fn take_ids(
    table: &Table,
    is_id: impl Fn(usize) -> Option<LeftOut>,
    features: &mut Vec<usize>,
    notices: &mut Vec<Notice>,
) -> Vec<(usize, LeftOut)> {
    // A dose or a day can rise by 1 too. With nothing else to learn from, it is the measurement.
    let only_ids = features.iter().all(|&i| is_id(i).is_some());
    let mut ids = Vec::new();
    features.retain(|&i| {
        let column = &table.columns[i];
        let is_measurement = only_ids && column.levels.is_none();
        let Some(reason) = is_id(i).filter(|_| !is_measurement) else {
            return true;
        };
        if table.image.is_none() {
            notices.push(left_out_notice(&column.name, reason));
            notices.extend(columns::unit_notice(column));
        }
        ids.push((i, reason));
        false
    });
    ids
}
