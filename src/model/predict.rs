//! A saved model's answers for a new file.

use std::path::Path;

use super::marking::{self, Marks};
use crate::data::{self, Bound, Coding, Column, DataSpec, Encoder, Feature, Name, Table, format};
use crate::error::{Result, fail};
use crate::model::Trained;
use crate::notice::{Code, Notice};
use crate::score::{Answer, Predictions};
use crate::text;
use crate::words::{Message, counted, message, names};

pub struct Predicted<'a> {
    pub classes: &'a [String],
    pub trained: &'a Trained,
    /// If the file has labels.
    pub marks: Option<Marks>,
    pub table: Table,
    pub id_columns: Vec<usize>,
    pub predictions: Predictions,
    /// The rows to print, in order.
    pub rows: Vec<usize>,
    pub notices: Vec<Notice>,
}

/// `reading` names the file, and settles whatever it leaves ambiguous.
pub fn predict(trained: &Trained, reading: DataSpec, fill_missing: bool) -> Result<Predicted<'_>> {
    let encoder = &trained.encoder;
    let source = reading.source.clone();
    let mut table = read_like_training(encoder, reading)?;
    (encoder.prepare(&mut table, fill_missing))
        .and_then(|()| answer(trained, table))
        .map_err(|error| error.within(&*source))
}

/// Reads the file with the types that its columns had in training.
fn read_like_training(encoder: &Encoder, mut reading: DataSpec) -> Result<Table> {
    let text_features = || {
        encoder
            .features
            .iter()
            .filter(|feature| matches!(feature.coding, Coding::Text { .. }))
    };
    reading
        .categorical
        .extend(text_features().map(|feature| Name(feature.name.clone())));
    if !encoder.classes.is_empty() {
        reading.categorical.push(Name(encoder.target.clone()));
    }
    reading
        .missing
        .extend(encoder.missing.iter().cloned().map(Name));
    (reading.not_missing).extend(encoder.not_missing.iter().cloned().map(Name));
    reading.rows_by_position = true;
    reading.literal = encoder.cleaning.is_none();
    reading.layer = encoder.layer_for(&reading);
    reading.shape = encoder.image.map(|image| [image.height, image.width]);
    reading.training_array.clone_from(&encoder.reading.array);
    let file = format::NewFile {
        training: &encoder.reading,
        features: (encoder.features.iter().map(|feature| &*feature.name)).collect(),
        others: vec![&encoder.target],
        folder: Path::new(""),
        seed: 0,
    };
    let mut table = file.load(&reading)?;
    let index = table.index();
    let coded: Vec<(usize, &Coding)> = text_features()
        .filter_map(|feature| Some((index.get(&feature.name)?, &feature.coding)))
        .collect();

    for (column, coding) in coded {
        table.make_text(column, false);
        if let (true, Coding::Text { levels }) = (reading.ignore_case, coding) {
            respell(&mut table.columns[column], levels);
        }
    }

    Ok(table)
}

fn answer(trained: &Trained, table: Table) -> Result<Predicted<'_>> {
    let encoder = &trained.encoder;
    let (bound, target) = (encoder.bind(&table)?, table.index().get(&encoder.target));
    let rows: Vec<usize> = (0..table.rows()).collect();
    let predictions = trained.predict(&table, table.select(&rows))?;
    if let Some(position) = predictions
        .outputs
        .iter()
        .position(|output| !output.is_finite())
    {
        fail!(
            "no-finite-answer",
            row = position / predictions.outputs.ncols() + 1
        );
    }
    let used: std::collections::HashSet<usize> =
        bound.columns.iter().copied().chain(target).collect();
    let is_id = |&i: &usize| {
        !used.contains(&i)
            && (data::is_id(&table, i).is_some()
                || data::is_named_like_an_id(&table.columns[i].name)
                || encoder.ids.contains(&table.columns[i].name))
    };
    let id_columns = (0..table.columns.len()).filter(is_id).collect();

    let mut warnings = strange_values(encoder, &bound, &table);
    let missing = table.count_missing(&bound.columns);
    let uncovered = predictions
        .answers
        .iter()
        .filter(|&&answer| answer != Answer::Covered)
        .count();
    warnings.extend((missing > 0).then(|| {
        message!(
            "cells-filled-in",
            missing_cells = counted("missing-cells", missing)
        )
    }));
    warnings.extend(
        (uncovered > 0).then(|| message!("rows-met-no-cell", rows = counted("rows", uncovered))),
    );
    let marks = marking::mark(trained, &table, &predictions);
    warnings.extend(
        marks
            .iter()
            .flat_map(|marks| &marks.unknown)
            .map(|(rows, label)| {
                message!(
                    "labels-unknown",
                    rows = counted("rows", *rows),
                    label = text::excerpt(label)
                )
            }),
    );
    let unfamiliar = warnings
        .into_iter()
        .map(|message| Notice::new(Code::UnfamiliarData, message));
    Ok(Predicted {
        classes: &encoder.classes,
        trained,
        marks,
        notices: table.notices.iter().cloned().chain(unfamiliar).collect(),
        rows,
        table,
        id_columns,
        predictions,
    })
}

/// Gives a text column the spellings that training had, where only their letter case differs.
fn respell(column: &mut Column, known: &[String]) {
    for level in column.levels.iter_mut().flatten() {
        let key = text::label_key(level, true);
        let twin = known.iter().find(|own| text::label_key(own, true) == key);
        if let Some(twin) = twin.filter(|_| !known.contains(level)) {
            level.clone_from(twin);
        }
    }
}

fn strange_values(encoder: &Encoder, bound: &Bound, table: &Table) -> Vec<Message> {
    let (mut warnings, mut far_off, mut outlying) = (Vec::new(), Vec::new(), Vec::new());
    for (position, Feature { name, coding }) in encoder.features.iter().enumerate() {
        match coding {
            Coding::Number(_) => {
                far_off.extend(bound.is_far_off(table, position).then_some(name));
                outlying.extend(bound.has_outliers(table, position).then_some(name));
            }
            Coding::Text { levels } => {
                let unseen = bound.unseen(table, position);
                warnings.extend(unseen.first().map(|&row| {
                    message!(
                        "unseen-category",
                        name,
                        rows = counted("rows", unseen.len()),
                        example = text::excerpt(&table.show(row, bound.columns[position])),
                        names = names(levels)
                    )
                }));
            }
        }
    }
    warnings.extend(
        (!far_off.is_empty()).then(|| message!("far-from-training", names = names(far_off))),
    );
    warnings.extend(
        (!outlying.is_empty()).then(|| message!("outliers-as-missing", names = names(outlying))),
    );
    warnings
}

impl Predicted<'_> {
    /// Those of a hidden layer, counted from 1, with a row for each row of the file.
    pub fn activities(&self, layer: usize) -> Result<ndarray::Array2<f32>> {
        let (inside, encoder) = (self.trained.learner.inside(), &self.trained.encoder);
        let (bound, mut all) = (encoder.bind(&self.table)?, None::<ndarray::Array2<f32>>);
        for (done, rows) in self.rows.chunks(64).enumerate() {
            crate::system::progress::tick(64 * done, self.rows.len())?;
            let stages = inside.activity(bound.encode(self.table.select(rows)).view());
            let count = if inside.cells().is_some() || inside.forest().is_some() {
                0
            } else {
                stages.len()
            };
            let Some(stage) = stages[..count].get(layer.wrapping_sub(1)) else {
                fail!("no-such-hidden-layer", layer, count);
            };
            match &mut all {
                Some(all) => all
                    .append(ndarray::Axis(0), stage.values.view())
                    .expect("equal widths"),
                None => {
                    crate::memory::check_for::<f32>(3 * self.rows.len() * stage.values.ncols())?;
                    all = Some(stage.values.as_standard_layout().into_owned());
                }
            }
        }
        Ok(all.unwrap_or_default())
    }

    /// Keeps the rows that met no cell, then those nearest to another answer.
    pub fn keep_least_certain(&mut self, count: usize) -> Result<()> {
        if self.classes.is_empty() {
            fail!("uncertain-needs-classes");
        }
        let certainty = |row: usize| {
            (
                self.predictions.answers[row] == Answer::Covered,
                self.trained
                    .decision
                    .certainty(&self.predictions, row)
                    .to_bits(),
            )
        };
        self.rows.sort_by_key(|&row| certainty(row));
        self.rows.truncate(count);
        Ok(())
    }
}
