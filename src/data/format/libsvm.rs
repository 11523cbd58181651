//! LIBSVM's sparse text: `label index:value …`, where an omitted value is 0.

use super::{number, records, sparse};
use crate::data::storage::Matrix;
use crate::data::{Column, DataSpec, Origin, Table};
use crate::error::{Result, fail};
use crate::system::progress;
use crate::words::message;
use crate::{limits, memory, text};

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
    let missing = || value.eq_ignore_ascii_case("nan").then_some(f32::NAN);
    Some((
        index.parse().ok()?,
        number::parse(value, false).or_else(missing)?,
    ))
}

/// Such as `0,3`.
fn is_several_labels(word: &str) -> bool {
    word.contains(',') && word.split(',').all(|label| label.parse::<i64>().is_ok())
}

/// Judges by two pairs where it can, since a time of day looks like one.
pub fn recognises(text: &str) -> bool {
    let mut starts = rows(text)
        .take(20)
        .map(|(_, label, words)| (label, words.take(2).collect::<Vec<_>>()));
    let first = starts.find(|(_, words)| !words.is_empty());
    first.is_some_and(|(label, words)| {
        (number::parse(label, false).is_some() || is_several_labels(label))
            && words.iter().all(|word| pair(word).is_some())
    })
}

pub fn read(text: &str, spec: &DataSpec) -> Result<Table> {
    let (mut labels, mut starts) = (Vec::new(), vec![0]);
    let (mut indices, mut values) = (Vec::new(), Vec::new());
    let (mut first, mut last, mut signed) = (1, 0, false);
    for (line, label, words) in rows(text) {
        progress::tick(label.as_ptr().addr() - text.as_ptr().addr(), text.len())?;
        memory::reserve(&mut starts, 1)?;
        for word in words {
            let Some((index, value)) = pair(word) else {
                fail!("libsvm-pair", line, word = text::excerpt(word));
            };
            (first, last) = (first.min(index), last.max(index));
            limits::check_sparse(labels.len() + 1, last, values.len())
                .map_err(|error| error.within(message!("at-line", line)))?;
            memory::reserve(&mut indices, 1)?;
            memory::reserve(&mut values, 1)?;
            indices.push(index as u32);
            values.push(value);
        }
        starts.push(values.len());
        if is_several_labels(label) {
            fail!("libsvm-several-labels", line, label = text::excerpt(label));
        }
        signed |= label.starts_with('+');
        let Some(label) = number::parse(label, false) else {
            fail!("libsvm-label", line, label = text::excerpt(label));
        };
        labels.push(label);
    }
    let width = last + 1 - first;
    limits::check_shape(labels.len(), width)?;
    indices.iter_mut().for_each(|index| *index -= first as u32);
    let shape = [labels.len(), width + 1];
    let matrix = Matrix::from_rows(shape, starts, indices, values, |_, later| later)?;
    let columns = (first..=last)
        .map(Column::numeric)
        .chain([Column::numeric("label")]);
    let mut table = match matrix.saves_memory() {
        true => sparse::to_table(columns.collect(), matrix, spec)?,
        false => sparse::to_dense_table(columns.collect(), matrix.into_cells()?, spec)?,
    };
    sparse::check_values(&mut labels, spec)?;
    table.fill_column(width, labels);
    if signed && table.column(width).iter().all(|label| label.abs() == 1.0) {
        table.change_column(width, |label| f32::from(label > 0.0));
        table.columns[width].levels = Some(vec!["-1".to_string(), "+1".to_string()]);
    }
    table.origin = Origin::Libsvm;
    Ok(table.noting(message!("read-as-libsvm")))
}

/// A LIBSVM file never mentions a feature that is 0 throughout; this adds those among `names`.
pub fn pad_sparse<'a>(table: &mut Table, names: impl Iterator<Item = &'a str>) {
    if table.origin != Origin::Libsvm {
        return;
    }
    let index = table.index();
    let absent: Vec<Column> = names
        .filter(|name| name.parse::<usize>().is_ok() && index.get(name).is_none())
        .map(Column::numeric)
        .collect();
    table.push_zeros(absent);
}
