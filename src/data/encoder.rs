//! Imputation, one-hot encoding and scaling: fitted on training rows, then applied to any table.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};

use super::logarithms::Logarithms;
use super::profile::Moments;
use super::scaling::{Scaler, usable};
use super::{
    Cleaning, Dataset, ImageShape, Inputs, Normalization, Reading, Samples, Scale, ScaleOn,
    Scaling, Stages, Table, Targets, new_rows, selection,
};
use crate::error::{Result, fail};
use crate::words::message;
use crate::{limits, text};

/// A text column gets one input for each of at most this many values.
pub const MAX_LEVELS: usize = 50;

/// Under `scale: auto`, a new value this many standard deviations away is taken for a mistake. No
/// training value can be so far, and one such cell would outweigh a regression's every other error.
const OUTLIER_LIMIT: f32 = 1e4;

/// What to fit.
#[derive(Debug, Clone)]
pub struct Encoding {
    pub features: Vec<usize>,
    pub scale: Scale,
    pub scale_on: ScaleOn,
    pub log1p: bool,
    pub ignore_case: bool,
    pub missing: Vec<String>,
    pub not_missing: Vec<String>,
    pub most_variable: Option<usize>,
    pub most_telling: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Encoder {
    pub features: Vec<Feature>,
    pub log1p: bool,
    /// A scaled value beyond this counts as missing.
    pub outlier_limit: Option<f32>,
    pub ignore_case: bool,
    /// The words that meant a missing cell in training, and the columns that named its rows.
    pub missing: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_missing: Vec<String>,
    pub ids: Vec<String>,
    pub image: Option<ImageShape>,
    pub target: String,
    /// The model was trained under `target: none`.
    #[serde(default)]
    pub is_unlabelled: bool,
    /// Empty for regression.
    pub classes: Vec<String>,
    /// A regression is learned as `(target - target_shift) / target_scale`.
    pub target_shift: f32,
    pub target_scale: f32,
    /// How the training file was read. [`Self::prepare`] does the same to another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub normalization: Option<Arc<Normalization>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    pub reading: Arc<Reading>,
    pub cleaning: Option<Arc<Cleaning>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Feature {
    pub name: String,
    #[serde(flatten)]
    pub coding: Coding,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Coding {
    Number(Scaling),
    /// One input per level; any other value, or none, leaves all of them 0.
    Text {
        levels: Vec<String>,
    },
}

/// An encoder matched to the columns of one table.
pub struct Bound<'a> {
    encoder: &'a Encoder,
    /// Each feature's column in the table.
    pub columns: Vec<usize>,
    /// For a text feature, the input that each of the table's levels turns on.
    inputs_by_level: Vec<Vec<Option<usize>>>,
    /// For each feature, how many of the table's values are far from those in training, and how
    /// many are past the outlier limit.
    far_values: OnceLock<Vec<[usize; 2]>>,
}

impl Dataset {
    /// A model's inputs are dense, however few of them a sparse table stores.
    pub fn check_inputs(&self, inputs: usize) -> Result<()> {
        if !self.table.is_sparse() {
            return Ok(());
        }
        let (rows, cells) = (self.rows(), self.rows().saturating_mul(inputs));
        (limits::CELLS.check(cells)).map_err(|excess| {
            (excess.within(message!("dense-inputs", rows, inputs)))
                .with_remedy(message!("choose-fewer-features"))
        })
    }
}

impl Coding {
    pub fn width(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::Text { levels } => levels.len(),
        }
    }
}

impl Encoder {
    /// Under `scale_on: first_stage`, only the names of categories come from later `stages`: an
    /// input that is never on tells a model nothing, and without it they could never be learned.
    /// The features of the `hidden` rows count too, and their targets do not.
    pub fn fit(
        data: &Dataset,
        encoding: &Encoding,
        [rows, hidden]: [&[usize]; 2],
        stages: Option<Stages>,
        inputs: Inputs,
    ) -> Self {
        let first_stage = (stages.filter(|_| encoding.scale_on == ScaleOn::FirstStage))
            .map(|stages| stages.first(&data.targets, rows));
        let seen = [rows, hidden].concat();
        let met = first_stage.as_deref().unwrap_or(&seen);
        let mut columns = encoding.features.clone();
        if let Some(keep) = encoding.most_variable {
            let logarithms = Logarithms::new(encoding.log1p);
            columns = selection::most_variable(data, &columns, met, keep, |x| logarithms.of(x));
        }
        if let Some(keep) = encoding.most_telling {
            columns = selection::most_telling(
                data,
                &columns,
                first_stage.as_deref().unwrap_or(rows),
                keep,
            );
        }
        let image = data.table.image.filter(|_| columns == data.features);
        let all = (encoding.scale_on == ScaleOn::All).then(|| Vec::from_iter(0..data.rows()));
        let scaler = Scaler {
            data,
            columns: &columns,
            rows: all.as_deref().unwrap_or(met),
            log1p: encoding.log1p,
            are_pixels: image.is_some(),
            inputs,
            may_clip: first_stage.is_none(),
        };
        let limits_outliers = encoding.scale == Scale::Auto
            && scaler.may_clip
            && inputs != Inputs::Ordered
            && image.is_none();
        let feature = |(&i, scaling): (&usize, Scaling)| Feature {
            name: data.name(i).to_string(),
            coding: match &data.table.columns[i].levels {
                Some(levels) => Coding::Text {
                    levels: common_levels(data, i, levels, &seen),
                },
                None => Coding::Number(scaling),
            },
        };
        let features = columns.iter().zip(scaler.fit(encoding.scale)).map(feature);
        let target = match &data.targets {
            Targets::Values(values) => Moments::of(rows.iter().map(|&row| values[row])),
            _ => Moments::default(),
        };
        Self {
            features: features.collect(),
            log1p: encoding.log1p,
            outlier_limit: limits_outliers.then_some(OUTLIER_LIMIT),
            ignore_case: encoding.ignore_case,
            missing: encoding.missing.clone(),
            not_missing: encoding.not_missing.clone(),
            ids: data.ids.iter().map(|&i| data.name(i).to_string()).collect(),
            image,
            target: data.target_name().to_string(),
            is_unlabelled: data.task() == super::Task::None,
            classes: data.classes().to_vec(),
            target_shift: target.mean() as f32,
            target_scale: usable(target.sd() as f32),
            normalization: data.table.normalization.clone(),
            layer: data.table.layer.clone(),
            reading: data.reading.clone(),
            cleaning: data.table.cleaning.clone(),
        }
    }

    pub fn width(&self) -> usize {
        self.features
            .iter()
            .map(|feature| feature.coding.width())
            .sum()
    }

    pub fn input_names(&self) -> Vec<String> {
        let names = |Feature { name, coding }: &Feature| match coding {
            Coding::Number(_) => vec![name.clone()],
            Coding::Text { levels } => levels
                .iter()
                .map(|level| format!("{name}={level}"))
                .collect(),
        };
        self.features.iter().flat_map(names).collect()
    }

    /// Each numeric feature's name, its input, and a function from that input to its own units.
    pub fn numeric_inputs(
        &self,
    ) -> impl Iterator<Item = (&str, usize, impl Fn(f32) -> f32 + use<>)> {
        let (mut next, log1p) = (0, self.log1p);
        self.features.iter().filter_map(move |feature| {
            next += feature.coding.width();
            let Coding::Number(scaling) = feature.coding else {
                return None;
            };
            let unscale = move |input: f32| {
                if log1p {
                    scaling.invert(input).exp_m1()
                } else {
                    scaling.invert(input)
                }
            };
            Some((feature.name.as_str(), next - 1, unscale))
        })
    }

    /// Matches features to columns by name. Text features must be text columns.
    pub fn bind(&self, table: &Table) -> Result<Bound<'_>> {
        let index = table.index();
        let (mut columns, mut missing) = (Vec::new(), Vec::new());
        for feature in &self.features {
            match index.get(&feature.name) {
                Some(column) => columns.push(column),
                None => missing.push(&feature.name),
            }
        }
        if !missing.is_empty() {
            return Err(new_rows::lacks(table, &missing));
        }
        let key = |level: &String| text::label_key(level, self.ignore_case);
        let mut inputs_by_level = Vec::new();
        for (feature, &i) in self.features.iter().zip(&columns) {
            let column = &table.columns[i];
            if let Some(stray) = &column.stray {
                return Err(stray.error());
            }
            inputs_by_level.push(match (&feature.coding, &column.levels) {
                (Coding::Number(_), None) => Vec::new(),
                (Coding::Text { levels }, Some(found)) => {
                    let known: HashMap<String, usize> = levels.iter().map(key).zip(0..).collect();
                    found
                        .iter()
                        .map(|level| known.get(&key(level)).copied())
                        .collect()
                }
                _ => fail!("other-kind-of-value", name = column.name),
            });
        }
        Ok(Bound {
            encoder: self,
            columns,
            inputs_by_level,
            far_values: OnceLock::new(),
        })
    }

    pub fn samples(&self, data: &Dataset, rows: &[usize]) -> Samples {
        let mut y = data.targets.select(rows);
        if let Targets::Values(values) = &mut y {
            values
                .iter_mut()
                .for_each(|value| *value = (*value - self.target_shift) / self.target_scale);
        }
        let bound = self
            .bind(&data.table)
            .expect("the encoder was fitted on this table");
        let x = bound.encode(data.table.select(rows));
        if let (Targets::Distances(distances), Some(mean)) = (
            &mut y,
            self.is_unlabelled.then(|| x.mean_axis(Axis(0))).flatten(),
        ) {
            *distances = Vec::from_iter(
                x.rows()
                    .into_iter()
                    .map(|row| (&row - &mean).pow2().sum().sqrt()),
            );
        }
        Samples {
            x,
            y,
            image: self.image,
        }
    }
}

impl Bound<'_> {
    /// `rows` have the columns of the table that was bound.
    pub fn encode(&self, rows: impl ExactSizeIterator<Item = impl AsRef<[f32]>>) -> Array2<f32> {
        // Far past any real value, and small enough that no square overflows.
        const LARGEST: f32 = 1e15;
        let logarithms = Logarithms::new(self.encoder.log1p);
        let limit = self.encoder.outlier_limit.unwrap_or(f32::INFINITY);
        let mut encoded = Array2::zeros((rows.len(), self.encoder.width()));
        for (row, mut inputs) in rows.zip(encoded.rows_mut()) {
            let (cells, mut next) = (row.as_ref(), 0);
            let inputs = inputs.as_slice_mut().expect("whole rows");
            for ((feature, &column), by_level) in self
                .encoder
                .features
                .iter()
                .zip(&self.columns)
                .zip(&self.inputs_by_level)
            {
                let cell = cells[column];
                match &feature.coding {
                    Coding::Number(scaling) => {
                        let input = scaling.apply(logarithms.of(cell));
                        inputs[next] = match input.abs() > limit {
                            true => scaling.apply(f32::NAN),
                            false => input.clamp(-LARGEST, LARGEST),
                        };
                    }
                    Coding::Text { .. } if cell.is_nan() => {}
                    Coding::Text { .. } => {
                        if let Some(level) = by_level[cell as usize] {
                            inputs[next + level] = 1.0;
                        }
                    }
                }
                next += feature.coding.width();
            }
        }
        encoded
    }

    /// The rows whose value of the text feature `position` has no input.
    pub fn unseen(&self, table: &Table, position: usize) -> Vec<usize> {
        let by_level = &self.inputs_by_level[position];
        let cells = table.column(self.columns[position]);
        (0..cells.len())
            .filter(|&row| !cells[row].is_nan() && by_level[cells[row] as usize].is_none())
            .collect()
    }

    /// Whether most of a scaled feature's values are far from those in training, as in other units.
    pub fn is_far_off(&self, table: &Table, position: usize) -> bool {
        let far = self.far_values.get_or_init(|| self.count_far_values(table));
        2 * far[position][0] > table.rows()
    }

    /// Whether some of a feature's values are past the outlier limit.
    pub fn has_outliers(&self, table: &Table, position: usize) -> bool {
        self.far_values.get_or_init(|| self.count_far_values(table))[position][1] > 0
    }

    fn count_far_values(&self, table: &Table) -> Vec<[usize; 2]> {
        const FAR: f32 = 10.0;
        let logarithms = Logarithms::new(self.encoder.log1p);
        let limit = self.encoder.outlier_limit.unwrap_or(f32::INFINITY);
        let mut counts = vec![[0; 2]; self.columns.len()];
        for cells in table.select(&Vec::from_iter(0..table.rows())) {
            let features = self.encoder.features.iter().zip(&self.columns);
            for ((feature, &column), [far, beyond]) in features.zip(&mut counts) {
                if let Coding::Number(scaling) = &feature.coding {
                    let value = logarithms.of(cells[column]);
                    *far += usize::from(scaling.distance(value) > FAR);
                    *beyond += usize::from(scaling.apply(value).abs() > limit);
                }
            }
        }
        counts
    }
}

fn common_levels(data: &Dataset, column: usize, levels: &[String], rows: &[usize]) -> Vec<String> {
    let mut counts = vec![0usize; levels.len()];
    let cells = rows.iter().map(|&row| data.table.cell(row, column));
    cells
        .filter(|cell| !cell.is_nan())
        .for_each(|cell| counts[cell as usize] += 1);
    let mut kept: Vec<usize> = (0..levels.len())
        .filter(|&level| counts[level] > 0)
        .collect();
    kept.sort_by_key(|&level| std::cmp::Reverse(counts[level]));
    kept.truncate(MAX_LEVELS);
    kept.sort_unstable();
    match kept.is_empty() {
        // An input that is never on, so that a model always has at least one.
        true => vec![String::new()],
        false => kept
            .into_iter()
            .map(|level| levels[level].clone())
            .collect(),
    }
}
