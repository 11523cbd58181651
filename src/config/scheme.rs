//! The way of splitting that `evaluation` asks for, checked against the data.

use super::evaluation::EvaluationSpec;
use super::grouping::Grouping;
use crate::data::split::{Scheme, Splitter};
use crate::data::{Dataset, Groups, Name};
use crate::error::{Error, Result, fail};
use crate::notice::{Code, Notice};
use crate::words::{counted, message, names};

impl EvaluationSpec {
    pub fn scheme(
        &self,
        data: &Dataset,
        grouping: &Grouping,
        notices: &mut Vec<Notice>,
    ) -> Result<Scheme> {
        let groups = grouping.groups.as_ref();
        let units = groups.map_or(data.rows(), |groups| groups.count);
        let scheme = match (self.test_fraction, &self.test_rows, &self.test) {
            _ if self.test_then_train => return Ok(Scheme::TestThenTrain),
            (Some(fraction), ..) => Scheme::Fraction(fraction),
            (_, Some(numbers), _) => {
                Scheme::Fixed(fixed_rows(numbers, data).map_err(|error| error.under("test_rows"))?)
            }
            (.., Some(_)) if data.own_rows == data.rows() => {
                fail!("test" => "test-file-empty")
            }
            (.., Some(_)) => Scheme::Fixed((data.own_rows..data.rows()).collect()),
            _ => match self.folds() {
                folds if folds > units && groups.is_some() => {
                    let error = Error::new(message!("more-folds-than-groups", folds, units));
                    return Err(error.with_remedy(grouping.explanation()).under("folds"));
                }
                folds if folds > units => fail!("folds" => "more-folds-than-rows", folds, units),
                folds => Scheme::Folds(folds),
            },
        };
        if let Scheme::Fixed(test) = &scheme {
            notices.extend(check_fixed(test, data, grouping.written.as_ref())?);
        }
        notices.extend(small_classes(data, scheme.splits_per_repeat().max(2)));
        Ok(scheme)
    }
}

/// A named group on both sides is the user's mistake, but copies are simply left out of training.
fn check_fixed(test: &[usize], data: &Dataset, groups: Option<&Groups>) -> Result<Option<Notice>> {
    let (targets, scheme) = (&data.targets, Scheme::Fixed(test.to_vec()));
    let train_rows =
        |groups: Option<&Groups>| Splitter { targets, groups }.split(&scheme, 0, 0).train;
    let all = train_rows(None);
    if let Some(column) = data.group {
        let apart = train_rows(Groups::named(data).as_ref());
        if let Some(&row) = all.iter().find(|row| apart.binary_search(row).is_err()) {
            fail!("group" => "group-on-both-sides", shared = data.table.show(row, column));
        }
    }
    match train_rows(groups).len() {
        0 => fail!("duplicates" => "nothing-left-to-train"),
        kept => Ok((kept < all.len()).then(|| {
            let message = message!("copies-left-out", rows = counted("rows", all.len() - kept));
            Notice::new(Code::DuplicateRows, message)
        })),
    }
}

/// The rows that `test_rows` lists. A range passes over rows that were dropped, and may have no end.
pub fn fixed_rows(listed: &[Name], data: &Dataset) -> Result<Vec<usize>> {
    let (mut rows, last) = (
        std::collections::BTreeSet::new(),
        data.row_numbers[data.rows() - 1],
    );
    for (position, item) in listed.iter().enumerate() {
        let end = |text: &str| text.trim().parse::<usize>().ok();
        let ends = match item.split_once('-') {
            Some((from, "")) => end(from).map(|from| (from, last.max(from))),
            Some((from, to)) => end(from).zip(end(to)),
            None => end(item).zip(end(item)),
        };
        let Some((from, to)) = ends.filter(|(from, to)| from <= to) else {
            fail!(position => "not-a-row-or-range", item = crate::text::excerpt(item));
        };
        if from == 0 || to > last || (from == to && data.row_numbered(from).is_none()) {
            fail!(position => "no-such-row", number = if from == 0 { from } else { to }, last);
        }
        for (number, row) in
            (from..=to).filter_map(|number| Some((number, data.row_numbered(number)?)))
        {
            if !rows.insert(row) {
                fail!(position => "row-listed-twice", number);
            }
        }
    }
    if rows.is_empty() || rows.len() == data.rows() {
        fail!("test-rows-all-or-none");
    }
    Ok(rows.into_iter().collect())
}

fn small_classes(data: &Dataset, needed: usize) -> Option<Notice> {
    let sizes = data.targets.class_sizes(0..data.rows());
    let small: Vec<&String> = data
        .classes()
        .iter()
        .zip(sizes)
        .filter(|(_, size)| *size < needed)
        .map(|(name, _)| name)
        .collect();
    (!small.is_empty()).then(|| {
        Notice::new(
            Code::SmallClass,
            message!("small-classes", needed, names = names(small)),
        )
    })
}
