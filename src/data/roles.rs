//! Which column is the target, which are features, and which are left out.

use std::collections::HashSet;

use super::{DataSpec, Dataset, Name, Named, Origin, Table, Targets, annotations, columns};
use crate::error::{Error, Result, fail};
use crate::notice::{Code, Notice};
use crate::sorting::Arrange;
use crate::text;
use crate::words::{Message, message};

/// Why a column is neither the target nor a feature.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LeftOut {
    Group,
    Ignored,
    Annotation,
    RowNames,
    NamedId,
    AllDifferent,
    Counter,
}

impl LeftOut {
    pub fn reason(self) -> Message {
        match self {
            Self::Group => message!("names-the-groups"),
            Self::Ignored => message!("is-ignored"),
            Self::Annotation => message!("is-an-annotation"),
            Self::RowNames => message!("holds-row-names"),
            Self::NamedId => message!("is-an-id"),
            Self::AllDifferent => message!("differs-in-every-row"),
            Self::Counter => message!("counts-rows"),
        }
    }
}

impl Dataset {
    /// The targets and row numbers are still to be read.
    pub(super) fn assign_roles(
        table: Table,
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
        let last_used = annotations::default_target(&table, spec, is_candidate, &mut notices)?
            .or((0..table.columns.len()).rfind(|&i| is_free(i)));
        let target = match (&spec.target, last_used) {
            (Some(name), _) => index
                .find(name, Named::Column)
                .map_err(|error| error.under("target"))?,
            (None, Some(last)) => last,
            (None, None) => fail!("ignore" => "all-ignored"),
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
        // Columns that a user listed or a generator drew are features, whatever they look like.
        if chosen.is_empty() && table.origin != Origin::Generator {
            left_out.extend(take_ids(&table, &mut features, &mut notices));
            left_out.arrange_by_key(|&(column, _)| column);
        }
        if features.is_empty() {
            let reasons = left_out.iter().take(3).map(|(i, reason)| {
                message!(
                    "column-and-reason",
                    name = text::excerpt(&table.columns[*i].name),
                    reason = reason.reason()
                )
            });
            let problem = message!("no-feature-left", target = target_name);
            let parts = reasons.chain([message!("check-what-is-left-out")]);
            return Err(Error::new(parts.fold(problem, Message::with_remedy)).under("source"));
        }
        let stray_in = |&i: &usize| table.columns[i].stray.clone();
        if let Some(stray) = features.iter().chain([&target]).find_map(stray_in) {
            return Err(stray
                .error_in_training()
                .within(&*spec.source)
                .under("source"));
        }
        notices.extend(columns::summary_row_notice(&table));
        if spec.target.is_none() && !spec.transpose {
            notices.extend(columns::sideways_notice(&table, target));
        }
        let ids = left_out
            .iter()
            .map(|&(i, _)| i)
            .filter(|&i| group == Some(i) || columns::is_id(&table, i).is_some())
            .collect();
        Ok(Self {
            own_rows: table.rows(),
            reading: Default::default(),
            table,
            features,
            target,
            targets: Targets::Values(Vec::new()),
            group,
            left_out,
            ids,
            row_numbers: Vec::new(),
            notices,
        })
    }
}

/// Moves the ids out of `features`, and returns each with its reason.
fn take_ids(
    table: &Table,
    features: &mut Vec<usize>,
    notices: &mut Vec<Notice>,
) -> Vec<(usize, LeftOut)> {
    // A dose or a day can rise by 1 too. With nothing else to learn from, it is the measurement.
    let only_ids = features.iter().all(|&i| columns::is_id(table, i).is_some());
    let mut ids = Vec::new();
    features.retain(|&i| {
        let column = &table.columns[i];
        let is_measurement = only_ids && column.levels.is_none();
        let Some(reason) = columns::is_id(table, i).filter(|_| !is_measurement) else {
            return true;
        };
        if table.image.is_none() {
            let message = message!(
                "column-left-out",
                name = column.name,
                reason = reason.reason()
            );
            notices.push(Notice::new(Code::ColumnLeftOut, message).about(&column.name));
            notices.extend(columns::unit_notice(column));
        }
        ids.push((i, reason));
        false
    });
    ids
}
