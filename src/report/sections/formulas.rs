//! The formulas of the user's own rules, and those that a search found.

use super::Section;
use crate::model::formula::builtin;
use crate::report::Run;
use crate::report::details::{Detail, detail};
use crate::report::table::headings;
use crate::words::message;

/// A search shows what it found on this many splits, and a long sweep on this many lines.
const MAX_SPLITS: usize = 3;
const MAX_LINES: usize = 40;

pub struct Formulas;

impl Section for Formulas {
    fn tables(&self, run: &Run) -> Vec<Detail> {
        let mut rows =
            vec![headings(["heading-model", "heading-rule", "heading-formula"]).to_vec()];
        for (model, info) in run.header.models.iter().enumerate() {
            let found = run
                .finished(model)
                .take(MAX_SPLITS)
                .map(|fit| (Some(fit.id.split + 1), &fit.formulas));
            for (split, lines) in [(None, &info.formulas)].into_iter().chain(found) {
                for [rule, key, formula] in lines
                    .iter()
                    .filter(|[rule, ..]| builtin::find(rule).is_none())
                {
                    let rule = split.map_or(rule.clone(), |split| {
                        format!("{rule}, {}", message!("rule-found", split))
                    });
                    rows.push(vec![info.name.clone(), rule, format!("{key} = {formula}")]);
                }
            }
        }
        let table = detail(
            message!("rules-title"),
            3,
            rows.into_iter().take(1 + MAX_LINES),
        );
        Vec::from_iter(table.map(|table| Detail {
            has_formulas: true,
            ..table
        }))
    }
}
