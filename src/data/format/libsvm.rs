//! LIBSVM's sparse text: `label index:value …`, where an omitted value is 0.

use super::{number, records};
use crate::data::{Column, Table};
use crate::error::{Result, fail};
use crate::{limits, text};

const NOTE: &str = "LIBSVM, where an omitted value is 0";

fn rows(text: &str) -> impl Iterator<Item = (usize, &str, impl Iterator<Item = &str>)> {
    records::lines(text).filter_map(|(number, line)| {
        let mut words = line.split('#').next()?.split_whitespace();
        Some((
            number,
            words.next()?,
            words.filter(|word| !word.starts_with("qid:")),
        ))
    })
}

fn pair(word: &str) -> Option<(usize, f32)> {
    let (index, value) = word.split_once(':')?;
    Some((index.parse().ok()?, number::parse(value, false)?))
}

pub fn recognises(text: &str) -> bool {
    let mut firsts = rows(text)
        .take(20)
        .filter_map(|(_, label, mut words)| Some((label, words.next()?)));
    firsts
        .next()
        .is_some_and(|(label, word)| number::parse(label, false).is_some() && pair(word).is_some())
}

pub fn read(text: &str) -> Result<Table> {
    let (mut labels, mut values) = (Vec::new(), Vec::new());
    let (mut first, mut last, mut signed) = (1, 0, false);
    for (line, label, words) in rows(text) {
        for word in words {
            let Some((index, value)) = pair(word) else {
                fail!(
                    "line {line}: `{}` is not `index:value`",
                    text::excerpt(word)
                );
            };
            (first, last) = (first.min(index), last.max(index));
            limits::check_table(labels.len() + 1, last)
                .map_err(|error| error.within(format!("line {line}")))?;
            values.push((labels.len(), index, value));
        }
        signed |= label.starts_with('+');
        let Some(label) = number::parse(label, false) else {
            fail!(
                "line {line}: the label `{}` is not a number",
                text::excerpt(label)
            );
        };
        labels.push(label);
    }
    let width = last + 1 - first;
    limits::check_table(labels.len(), width)?;
    let mut cells = vec![0.0; labels.len() * (width + 1)];
    values
        .into_iter()
        .for_each(|(row, index, value)| cells[row * (width + 1) + index - first] = value);
    labels
        .iter()
        .enumerate()
        .for_each(|(row, &label)| cells[row * (width + 1) + width] = label);
    let columns = (first..=last)
        .map(Column::numeric)
        .chain([Column::numeric("label")]);
    let mut table = Table::new(columns.collect(), cells);
    if signed && labels.iter().all(|label| label.abs() == 1.0) {
        table
            .cells
            .column_mut(width)
            .mapv_inplace(|label| f32::from(label > 0.0));
        table.columns[width].levels = Some(vec!["-1".to_string(), "+1".to_string()]);
    }
    table.notes.push(NOTE.to_string());
    Ok(table)
}

/// A LIBSVM file never mentions a feature that is 0 throughout; this adds those among `names`.
pub fn pad_sparse<'a>(table: &mut Table, names: impl Iterator<Item = &'a str>) {
    if !table.notes.iter().any(|note| note == NOTE) {
        return;
    }
    let index = table.index();
    let absent: Vec<Column> = names
        .filter(|name| name.parse::<usize>().is_ok() && index.get(name).is_none())
        .map(Column::numeric)
        .collect();
    let zeros = ndarray::Array2::zeros((table.rows(), absent.len()));
    table.cells = ndarray::concatenate![ndarray::Axis(1), table.cells, zeros]
        .as_standard_layout()
        .into_owned();
    table.columns.extend(absent);
}
