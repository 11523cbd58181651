//! Finding a column, a sheet or a model by what a user typed.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::error::{Result, fail};
use crate::text;
use crate::words::{message, names, suggest};

/// What is being looked for.
#[derive(Clone, Copy)]
pub enum Named {
    Column,
    Sheet,
    Model,
}

/// Finds names by exact spelling, then in any letter case.
pub struct NameIndex<'a> {
    exact: FxHashMap<&'a str, usize>,
    /// Built only when an exact spelling misses, which spares wide tables the work.
    folded: OnceCell<FxHashMap<String, Option<usize>>>,
}

/// YAML reads `400.0` as 400, which must still find the column of that name, not the 400th.
fn fold(name: &str) -> String {
    match name.contains('.') && name.parse::<f64>().is_ok() && !name.contains(['e', 'E']) {
        true => name.trim_end_matches('0').trim_end_matches('.').to_string(),
        false => name.to_lowercase(),
    }
}

impl<'a> NameIndex<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut exact =
            FxHashMap::with_capacity_and_hasher(names.size_hint().0, Default::default());
        for (position, name) in names.enumerate() {
            exact.entry(name).or_insert(position);
        }
        Self {
            exact,
            folded: OnceCell::new(),
        }
    }

    fn folded(&self) -> &FxHashMap<String, Option<usize>> {
        self.folded.get_or_init(|| {
            let mut folded = FxHashMap::default();
            for (name, &position) in &self.exact {
                folded
                    .entry(fold(name))
                    .and_modify(|twin| *twin = None)
                    .or_insert(Some(position));
            }
            folded
        })
    }

    pub fn get(&self, name: &str) -> Option<usize> {
        self.exact
            .get(name)
            .copied()
            .or_else(|| *self.folded().get(&fold(name))?)
    }

    /// Also accepts a number from 1.
    pub fn position(&self, name: &str) -> Option<usize> {
        let numbered = || {
            name.parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&i| i < self.exact.len())
        };
        self.get(name).or_else(numbered)
    }

    /// Like [`Self::position`], and explains a miss.
    pub fn find(&self, name: &str, kind: Named) -> Result<usize> {
        if let Some(position) = self.position(name) {
            return Ok(position);
        }
        let mut known: Vec<&str> = self.exact.keys().copied().collect();
        known.sort_by_key(|name| self.exact[name]);
        if self.folded().contains_key(&fold(name)) {
            known.retain(|other| fold(other) == fold(name));
            fail!("name-ambiguous", name, names = names(known));
        }
        if name.contains(',') && name.split(',').all(|part| self.get(part.trim()).is_some()) {
            fail!("several-names", name = text::excerpt(name));
        }
        let (name, hint) = (text::excerpt(name), suggest(name, known));
        Err(crate::Error::new(match kind {
            Named::Column => message!("no-such-column", name, hint),
            Named::Sheet => message!("no-such-sheet", name, hint),
            Named::Model => message!("no-such-model", wanted = name, hint),
        }))
    }
}
