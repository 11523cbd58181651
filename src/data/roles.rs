//! Which column is the target, which are features, and which are left out.

use std::collections::HashSet;

use super::{DataSpec, Dataset, Name, Table, Targets, columns, generate};
use crate::error::{Result, fail};
use crate::text;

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
                    .find(name, "column")
                    .map_err(|e| e.under(i).under(key))
            };
            names.iter().enumerate().map(find).collect()
        };
        let ignored = find_all("ignore", &spec.ignore)?;
        let chosen = find_all("features", &spec.features)?;
        find_all("categorical", &spec.categorical)?;
        let last_used =
            (0..table.columns.len()).rfind(|i| !ignored.contains(i) && Some(*i) != group);
        let target = match (&spec.target, last_used) {
            (Some(name), _) => index
                .find(name, "column")
                .map_err(|error| error.under("target"))?,
            (None, Some(last)) => last,
            (None, None) => fail!("ignore" => "every column is ignored"),
        };
        let target_name = text::excerpt(&table.columns[target].name);
        if ignored.contains(&target) || chosen.contains(&target) || group == Some(target) {
            fail!("target" => "`{target_name}` is the target, so it cannot also be ignored, a feature or the group");
        }

        let (mut features, mut left_out) = (Vec::new(), Vec::new());
        for i in (0..table.columns.len()).filter(|&i| i != target) {
            if group == Some(i) {
                left_out.push((i, "names the groups".to_string()));
            } else if ignored.contains(&i) || !(chosen.is_empty() || chosen.contains(&i)) {
                left_out.push((i, "is ignored".to_string()));
            } else {
                features.push(i);
            }
        }
        let mut warnings = table.warnings.clone();
        // Columns that a user listed or a generator drew are features, whatever they look like.
        if chosen.is_empty() && generate::find(&spec.source).is_none() {
            left_out.extend(take_ids(&table, &mut features, &mut warnings));
            left_out.sort();
        }
        if features.is_empty() {
            let reasons = left_out.iter().take(3).map(|(i, reason)| {
                format!("; `{}` {reason}", text::excerpt(&table.columns[*i].name))
            });
            fail!("source" => "no feature column is left beside the target `{target_name}`{}; check `delimiter`, `ignore` and `features`", reasons.collect::<String>());
        }
        let stray_in = |&i: &usize| table.columns[i].stray.clone();
        if let Some(stray) = features.iter().chain([&target]).find_map(stray_in) {
            return Err(stray.within(&*spec.source).under("source"));
        }
        warnings.extend(columns::summary_row_warning(&table));
        if spec.target.is_none() && !spec.transpose {
            warnings.extend(columns::sideways_warning(&table, target));
        }
        let ids = left_out
            .iter()
            .map(|&(i, _)| i)
            .filter(|&i| group == Some(i) || columns::is_id(&table, i).is_some())
            .collect();
        Ok(Self {
            own_rows: table.rows(),
            table,
            features,
            target,
            targets: Targets::Values(Vec::new()),
            group,
            left_out,
            ids,
            row_numbers: Vec::new(),
            warnings,
        })
    }
}

/// Moves the ids out of `features`, and returns each with its reason.
fn take_ids(
    table: &Table,
    features: &mut Vec<usize>,
    warnings: &mut Vec<String>,
) -> Vec<(usize, String)> {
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
            warnings.push(format!(
                "`{}` {reason}, so it is left out; list it under `features` to keep it",
                column.name
            ));
            warnings.extend(columns::unit_warning(column));
        }
        ids.push((i, reason.to_string()));
        false
    });
    ids
}
