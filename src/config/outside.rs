//! The method `predictions`: answers that another program made on the experiment's splits.

use std::path::Path;

use ndarray::Array2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Experiment;
use crate::data::{DataSpec, Name, Table, format};
use crate::error::{Result, fail};
use crate::score::Predictions;
use crate::text::{excerpt, label_key};
use crate::words::{counted, message, names, suggest};

const COLUMNS: [&str; 3] = ["split", "row", "prediction"];
/// Probabilities that were rounded for a file may miss a sum of 1 by this much.
const SUM_TOLERANCE: f32 = 0.02;

/// Answers made elsewhere, on the splits that `hebblab splits` wrote.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutsideSpec {
    /// A file with the columns `split`, `row` and `prediction`, and perhaps `p_CLASS` for each class.
    pub source: Name,
}

#[derive(Debug)]
pub struct Outside {
    /// For each split, in the order of its test rows.
    pub answers: Vec<Predictions>,
    pub has_probabilities: bool,
    pub hash: String,
}

impl OutsideSpec {
    pub fn load(&self, experiment: &Experiment, folder: &Path) -> Result<Outside> {
        let classes = experiment.data.classes();
        let spec = DataSpec {
            source: self.source.clone(),
            literal: true,
            not_missing: classes.iter().cloned().map(Name).collect(),
            categorical: Vec::from_iter((!classes.is_empty()).then(|| Name(COLUMNS[2].into()))),
            ..DataSpec::default()
        };
        let table =
            format::load(&spec, folder, 0).map_err(|error| crate::Error::new(error.message))?;
        read(&table, experiment).map_err(|error| error.within(&*self.source))
    }
}

fn read(table: &Table, experiment: &Experiment) -> Result<Outside> {
    let (index, classes) = (table.index(), experiment.data.classes());
    let [Some(split), Some(row), Some(answer)] = COLUMNS.map(|name| index.get(name)) else {
        fail!(
            "outside-columns",
            names = names(COLUMNS.iter().filter(|name| index.get(name).is_none()))
        );
    };
    let wanted = Vec::from_iter(classes.iter().map(|class| format!("p_{class}")));
    let probabilities = Vec::from_iter(wanted.iter().filter_map(|name| index.get(name)));
    let has_some = table
        .columns
        .iter()
        .any(|column| column.name.starts_with("p_"));
    if has_some && probabilities.len() < classes.len() {
        fail!(
            "outside-probabilities",
            names = names(wanted.iter().filter(|name| index.get(name).is_none()))
        );
    }
    if probabilities.is_empty() && experiment.ranking.needs_probabilities() {
        fail!(
            "outside-metric",
            metric = experiment.ranking.key(),
            names = names(&wanted)
        );
    }
    let (mut answers, mut hash) = (Vec::new(), xxhash_rust::xxh3::Xxh3::new());
    for lines in lines_by_split(table, [split, row], experiment)? {
        let mut own = Predictions::covered(Array2::zeros((lines.len(), classes.len().max(1))));
        for (&line, mut outputs) in lines.iter().zip(own.outputs.rows_mut()) {
            let place = || {
                message!(
                    "outside-place",
                    split = table.show(line, split),
                    row = table.show(line, row)
                )
            };
            let value = prediction(&table.show(line, answer), classes)
                .map_err(|error| error.within(place()))?;
            if classes.is_empty() {
                outputs[0] = value;
                continue;
            }
            own.decided.push(value as u32);
            outputs[value as usize] = 1.0;
            (outputs.iter_mut().zip(&probabilities))
                .for_each(|(output, &column)| *output = number(table, line, column));
            if !(outputs.iter().all(|p| *p >= 0.0) && (outputs.sum() - 1.0).abs() <= SUM_TOLERANCE)
            {
                return Err(
                    crate::Error::new(message!("outside-not-probabilities")).within(place())
                );
            }
            outputs /= outputs.sum();
        }
        hash.update(bytemuck::cast_slice(
            own.outputs.as_slice().expect("a standard layout"),
        ));
        hash.update(bytemuck::cast_slice(&own.decided));
        answers.push(own);
    }
    Ok(Outside {
        answers,
        has_probabilities: !probabilities.is_empty(),
        hash: format!("{:016x}", hash.digest()),
    })
}

/// NaN for anything else.
fn number(table: &Table, line: usize, column: usize) -> f32 {
    match table.columns[column].levels {
        Some(_) => table.show(line, column).parse().unwrap_or(f32::NAN),
        None => table.cell(line, column),
    }
}

/// A class's index, or a value. Python writes the class `1` as `1.0`, and `TRUE` as `True`.
fn prediction(written: &str, classes: &[String]) -> Result<f32> {
    let value = |text: &str| text.parse::<f32>().ok().filter(|value| value.is_finite());
    let spelled = |fold_case| {
        classes
            .iter()
            .position(|class| label_key(class, fold_case) == label_key(written, fold_case))
    };
    let equal = || {
        classes
            .iter()
            .position(|class| value(class).is_some() && value(class) == value(written))
    };
    match (
        classes.is_empty(),
        value(written),
        spelled(false).or_else(equal).or_else(|| spelled(true)),
    ) {
        (true, Some(value), _) => Ok(value),
        (true, None, _) => fail!("outside-not-a-number", value = excerpt(written)),
        (false, _, Some(class)) => Ok(class as f32),
        (false, _, None) => fail!(
            "no-such-class",
            name = excerpt(written),
            hint = suggest(written, classes)
        ),
    }
}

/// For each split, the line of the table that answers each of its test rows.
fn lines_by_split(
    table: &Table,
    columns: [usize; 2],
    experiment: &Experiment,
) -> Result<Vec<Vec<usize>>> {
    let data = &experiment.data;
    crate::limits::CELLS.check(experiment.splits().saturating_mul(data.rows()))?;
    let tests = Vec::from_iter((0..experiment.splits()).map(|split| experiment.split(split).test));
    let mut lines = Vec::from_iter(tests.iter().map(|test| vec![None; test.len()]));
    for line in 0..table.rows() {
        let [split, row] = columns.map(|column| {
            Some(number(table, line, column))
                .filter(|own| own.fract() == 0.0)
                .unwrap_or(0.0) as usize
        });
        let test = tests.get(split.wrapping_sub(1)).zip(data.row_numbered(row));
        let place = test.and_then(|(test, row)| test.binary_search(&row).ok());
        if place.is_none_or(|place| lines[split - 1][place].replace(line).is_some()) {
            let [split, row] = columns.map(|column| excerpt(&table.show(line, column)));
            match place {
                Some(_) => fail!("outside-repeated", split, row),
                None => fail!("outside-foreign", split, row),
            }
        }
    }
    let whole = |(split, lines): (usize, &Vec<Option<usize>>)| {
        let absent = Vec::from_iter((0..lines.len()).filter(|&place| lines[place].is_none()));
        if let Some(&first) = absent.first() {
            let row = data.row_numbers[tests[split][first]].to_string();
            fail!(
                "outside-missing",
                split = split + 1,
                rows = counted("rows", absent.len()),
                row
            );
        }
        Ok(lines.iter().flatten().copied().collect())
    };
    lines.iter().enumerate().map(whole).collect()
}
