//! A file of test rows, read with the types that its columns have in the training file.

use std::collections::HashMap;
use std::path::Path;

use super::NewFile;
use super::lines::Lines;
use crate::data::{Column, DataSpec, Dataset, Name, Table, TestFile};
use crate::error::Result;
use crate::notice::{Code, Notice};
use crate::words::message;

/// The notices name the file.
pub fn load_test(
    spec: DataSpec,
    test: &TestFile,
    data: &Dataset,
    folder: &Path,
    seed: u64,
) -> Result<Table> {
    let others = || [data.target].into_iter().chain(data.group);
    let columns =
        || (data.features.iter().copied().chain(others())).map(|i| &data.table.columns[i]);
    let text = columns().filter(|column| column.levels.is_some());
    let mut categorical = spec.categorical.clone();
    categorical.extend(text.map(|column| Name(column.name.clone())));
    let array = data.reading.array.clone();
    // The keys that find the table come from `data.reading`, which tries them and may let them go.
    let spec = DataSpec {
        source: test.source.clone(),
        labels: test.labels.clone(),
        encoding: test.encoding.clone(),
        decimal: test.decimal,
        header: test.header,
        skip_rows: test.skip_rows.clone().or(spec.skip_rows),
        layer: test
            .layer
            .clone()
            .or(spec.layer.filter(|_| array.is_none())),
        training_array: Some(array.unwrap_or_default()),
        delimiter: None,
        sheet: None,
        transpose: false,
        categorical,
        ..spec
    };
    let file = NewFile {
        training: &data.reading,
        features: data.features.iter().map(|&i| data.name(i)).collect(),
        others: others().map(|i| data.name(i)).collect(),
        folder,
        seed,
    };
    let mut table = file.load(&spec)?;

    let index = table.index();
    let pairs = columns().filter_map(|column| Some((index.get(&column.name)?, column)));
    for (own, like) in pairs.collect::<Vec<_>>() {
        retype(&mut table, own, like);
    }
    let inherited = Lines::of(&spec)?
        .note()
        .filter(|_| test.skip_rows.is_none());
    let inherited = inherited.map(|note| note.with_remedy(message!("test-has-own-skip-rows")));
    let notices = &mut table.notices;
    notices.extend(inherited.map(|message| Notice::new(Code::Skipped, message)));
    notices.retain(|notice| {
        matches!(
            notice.code,
            Code::Skipped | Code::EncodingGuessed | Code::UnfamiliarData
        )
    });
    for Notice { message, .. } in notices {
        *message = message!("within", place = &*test.source, problem = *message);
    }
    Ok(table)
}

fn value(level: &str) -> Option<f64> {
    level.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Formats that store numbers have no spelling, so `1` must find the class `01` or `+1` by value.
fn retype(table: &mut Table, column: usize, like: &Column) {
    let Some(known) = &like.levels else {
        let levels = table.columns[column].levels.as_ref();
        let values = levels.and_then(|levels| levels.iter().map(|l| value(l)).collect());
        if let Some::<Vec<f64>>(values) = values {
            table.change_column(column, |code| match code.is_nan() {
                true => code,
                false => values[code as usize] as f32,
            });
            table.columns[column].levels = None;
        }
        return;
    };
    // Ids of more digits than this can differ and yet have one value.
    let key = |level: &str| Some(value(level).filter(|v| v.abs() < 1e15)?.to_bits());
    let mut by_value = HashMap::new();
    for level in known {
        if let Some(key) = key(level) {
            let spelling = by_value.entry(key);
            spelling
                .and_modify(|only| *only = None)
                .or_insert(Some(level));
        }
    }
    table.make_text(column, false);
    for level in table.columns[column].levels.iter_mut().flatten() {
        if let Some(Some(spelling)) = key(level).and_then(|key| by_value.get(&key)) {
            level.clone_from(spelling);
        }
    }
}
