//! A saved model's answers for a new file.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::text_formats::{self, Csv};
use crate::data::{self, Bound, Coding, Column, DataSpec, Encoder, Feature, Name, Table, format};
use crate::error::{Error, Result, fail};
use crate::model::Trained;
use crate::score::{Answer, Predictions};
use crate::text;

pub struct Predicted<'a> {
    classes: &'a [String],
    table: Table,
    id_columns: Vec<usize>,
    pub predictions: Predictions,
    /// The rows to print, in order.
    rows: Vec<usize>,
    pub warnings: Vec<String>,
}

/// `reading` names the file, and settles whatever it leaves ambiguous.
pub fn predict(trained: &Trained, mut reading: DataSpec) -> Result<Predicted<'_>> {
    let encoder = &trained.encoder;
    let text_features = || {
        encoder
            .features
            .iter()
            .filter(|feature| matches!(feature.coding, Coding::Text { .. }))
    };
    reading
        .categorical
        .extend(text_features().map(|feature| Name(feature.name.clone())));
    reading
        .missing
        .extend(encoder.missing.iter().cloned().map(Name));
    reading.shape = encoder.image.map(|image| [image.height, image.width]);
    let mut table = format::load_like(&reading, encoder.image, Path::new(""), 0)?;
    format::pad_sparse(
        &mut table,
        encoder.features.iter().map(|feature| feature.name.as_str()),
    );
    let index = table.index();
    let coded: Vec<(usize, &Coding)> = text_features()
        .filter_map(|feature| Some((index.get(&feature.name)?, &feature.coding)))
        .collect();
    let target = index.get(&encoder.target);
    for (column, coding) in coded {
        table.make_text(column, false);
        if let (true, Coding::Text { levels }) = (reading.ignore_case, coding) {
            respell(&mut table.columns[column], levels);
        }
    }

    let bound = encoder.bind(&table).map_err(|error| {
        // A model that learned from numbers cannot take codes instead.
        Error::new(error.to_string().replace(format::CODES_ADVICE, "")).within(&*reading.source)
    })?;
    let predictions = trained.predict(&table, table.cells.view())?;
    if let Some(position) = predictions
        .outputs
        .iter()
        .position(|output| !output.is_finite())
    {
        fail!(
            "the model has no finite answer for row {}; its values may be far out of range",
            position / predictions.outputs.ncols() + 1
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

    let mut warnings = table.warnings.clone();
    warnings.extend(strange_values(encoder, &bound, &table));
    let missing: usize = (0..table.rows())
        .map(|row| {
            bound
                .columns
                .iter()
                .filter(|&&i| table.row(row)[i].is_nan())
                .count()
        })
        .sum();
    let uncovered = predictions
        .answers
        .iter()
        .filter(|&&answer| answer != Answer::Covered)
        .count();
    warnings.extend(
        (missing > 0).then(|| format!("filled in {}", text::plural(missing, "missing cell"))),
    );
    warnings.extend(
        (uncovered > 0).then(|| format!("{} met no occupied cell", text::plural(uncovered, "row"))),
    );
    Ok(Predicted {
        classes: &encoder.classes,
        rows: (0..table.rows()).collect(),
        table,
        id_columns,
        predictions,
        warnings,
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

fn strange_values(encoder: &Encoder, bound: &Bound, table: &Table) -> Vec<String> {
    let (mut warnings, mut far_off) = (Vec::new(), Vec::new());
    for (position, Feature { name, coding }) in encoder.features.iter().enumerate() {
        match coding {
            Coding::Number { .. } => {
                far_off.extend(bound.is_far_off(table, position).then_some(name))
            }
            Coding::Text { levels } => {
                let unseen = bound.unseen(table, position);
                warnings.extend(unseen.first().map(|&row| {
                    format!(
                        "`{name}` has an unseen category in {}, such as `{}`, which the model treats as missing; it knows {}",
                        text::plural(unseen.len(), "row"),
                        text::excerpt(&table.show(row, bound.columns[position])),
                        text::list(levels)
                    )
                }));
            }
        }
    }
    warnings.extend((!far_off.is_empty()).then(|| {
        format!(
            "most values of {} are far from those in training; check the units",
            text::list(far_off)
        )
    }));
    warnings
}

impl Predicted<'_> {
    /// Keeps the rows that met no cell, then those whose best class is least likely.
    pub fn keep_least_certain(&mut self, count: usize) -> Result<()> {
        if self.classes.is_empty() {
            fail!(
                "--uncertain ranks rows by their class probabilities, and a regression model has none"
            );
        }
        let certainty = |row: usize| {
            (
                self.predictions.answers[row] == Answer::Covered,
                self.predictions.confidence(row).to_bits(),
            )
        };
        self.rows.sort_by_key(|&row| certainty(row));
        self.rows.truncate(count);
        Ok(())
    }

    fn headings(&self) -> Vec<String> {
        let ids = self.id_columns.iter().map(|&i| {
            text_formats::id_heading(&self.table.columns[i].name, &["row", "prediction"])
        });
        let probabilities = self.classes.iter().map(|class| format!("p_{class}"));
        ["row".to_string()]
            .into_iter()
            .chain(ids)
            .chain(["prediction".to_string()])
            .chain(probabilities)
            .collect()
    }

    fn values(&self, row: usize) -> impl Iterator<Item = Value> {
        // Through its shortest text, or an f32 would print with the digits of an f64.
        let number = |value: f32| json!(value.to_string().parse::<f64>().ok());
        let outputs = self.predictions.outputs.row(row);
        let prediction = match self.classes {
            [] => number(outputs[0]),
            classes => json!(self.predictions.class(row).map(|class| &classes[class])),
        };
        let ids = self
            .id_columns
            .iter()
            .map(move |&i| json!(self.table.show(row, i)));
        [json!(row + 1)]
            .into_iter()
            .chain(ids)
            .chain([prediction])
            .chain((0..self.classes.len()).map(move |class| number(outputs[class])))
    }

    pub fn to_csv(&self) -> String {
        let mut csv = Csv::new(self.headings());
        let cell = |value: Value| match value {
            Value::String(text) => text,
            Value::Null => String::new(),
            number => number.to_string(),
        };
        self.rows
            .iter()
            .for_each(|&row| csv.row(self.values(row).map(cell)));
        csv.finish()
    }

    /// A list of objects with the CSV's columns as keys.
    pub fn to_json(&self) -> String {
        let headings = self.headings();
        text_formats::json(
            &self
                .rows
                .iter()
                .map(|&row| headings.iter().cloned().zip(self.values(row)).collect())
                .collect::<Vec<Map<_, _>>>(),
        )
    }
}
