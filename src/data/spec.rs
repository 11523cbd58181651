//! The `data` section of an experiment.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::de::{Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::data::lists::one_or_many;

/// Where the rows come from and how they are read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DataSpec {
    /// A built-in data set, a generator, or a path relative to this file.
    pub source: Name,
    /// The labels' own file: one for each row, alone or after the row's name.
    pub labels: Option<Name>,
    /// The column to predict: a name, a number from 1, or `none` for data with no labels. Default: the last.
    pub target: Option<Name>,
    /// Default: classification for text or at most 20 whole numbers, else regression.
    pub task: Option<Task>,
    /// Columns to leave out.
    #[serde(deserialize_with = "one_or_many")]
    pub ignore: Vec<Name>,
    /// The columns to keep. Default: all but the target and ids.
    #[serde(deserialize_with = "one_or_many")]
    pub features: Vec<Name>,
    /// Default: auto, which is standard for tables and minmax for images, but copes with outliers and pale images.
    pub scale: Option<Scale>,
    /// Default: train, or first_stage in a stream. `all` leaks test rows, to reproduce papers.
    pub scale_on: Option<ScaleOn>,
    /// The order in which training rows arrive.
    pub order: Order,
    /// With `order: by_class`, how many classes arrive together. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes_per_stage: Option<usize>,
    /// A text file's encoding, such as windows-1252. Default: Unicode, or else a guess.
    pub encoding: Option<String>,
    /// The character between cells, or `tab`, or `space` for aligned text.
    pub delimiter: Option<String>,
    /// Whether the first row holds column names, or the line that does, from 1.
    #[serde(deserialize_with = "header")]
    pub header: Option<Header>,
    /// Lines of the file to leave out, from 1, such as [2, 3] or [1-20].
    #[serde(deserialize_with = "lines", skip_serializing_if = "Option::is_none")]
    pub skip_rows: Option<Vec<Name>>,
    /// The decimal mark: "." or ",".
    pub decimal: Option<char>,
    /// A workbook's sheet: a name or a number from 1.
    pub sheet: Option<Name>,
    /// The file has one sample per column.
    pub transpose: bool,
    /// More words that mean a missing cell.
    #[serde(deserialize_with = "one_or_many")]
    pub missing: Vec<Name>,
    /// Words and codes that usually mean a missing cell, such as NA or -999, to keep as values.
    #[serde(
        deserialize_with = "one_or_many",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub not_missing: Vec<Name>,
    /// Take rows and cells as they are written: clean no codes, totals, units or spellings.
    pub literal: bool,
    /// Columns of numbers that are codes.
    #[serde(deserialize_with = "one_or_many")]
    pub categorical: Vec<Name>,
    /// Merge labels that differ only by letter case.
    pub ignore_case: bool,
    /// [height, width]: the features are pixels, or images are resized to this.
    pub shape: Option<[usize; 2]>,
    /// An .h5ad file's layer, such as `counts`. Default: X.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<Name>,
    /// Scale each row to this sum, before `log1p`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normalize: Option<f32>,
    /// Take log(1 + x) of every numeric feature, for counts.
    pub log1p: bool,
    /// Keep the N features that vary most in the training rows.
    pub most_variable: Option<usize>,
    /// Generators only: the number of rows.
    pub rows: Option<usize>,
    /// Generators only: the standard deviation of the noise.
    pub noise: Option<f32>,
    /// Generators only: extra features that hold nothing but noise.
    pub noise_features: Option<usize>,
    /// Not a key: something else is matched to these rows by their position.
    #[serde(skip)]
    pub rows_by_position: bool,
    /// Not a key: the training file's encoding, for a file that is not Unicode.
    #[serde(skip)]
    pub usual_encoding: Option<String>,
    /// Not a key: the training rows' array, whose counterpart for testing is wanted.
    #[serde(skip)]
    pub training_array: Option<String>,
    /// Not a key: `source` was written as a built-in name, and means the user's data of that name.
    #[serde(skip)]
    pub hides_builtin: bool,
}

impl DataSpec {
    /// By default, a stream scales on nothing that it has not met.
    pub fn scale_on(&self) -> ScaleOn {
        self.scale_on.unwrap_or(match self.order {
            Order::ByClass => ScaleOn::FirstStage,
            Order::Shuffled | Order::File => ScaleOn::Train,
        })
    }

    /// A row of empty cells has no target, so it only matters where it holds a place.
    pub fn keeps_empty_rows(&self) -> bool {
        self.rows_by_position || self.labels.is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Header {
    Present(bool),
    Line(NonZeroUsize),
}

/// The reader of experiments knows this wrapper's name, and so can say what `header` takes.
fn header<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Header>, D::Error> {
    #[derive(Deserialize)]
    struct TruthOrLine(Header);
    Ok(Option::deserialize(deserializer)?.map(|TruthOrLine(header)| header))
}

fn lines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Name>>, D::Error> {
    one_or_many(deserializer).map(Some)
}

/// A separate file of test rows, read like the training file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestFile {
    /// The file of test rows.
    pub source: Name,
    /// The file of their labels, if it is a separate one.
    pub labels: Option<Name>,
    /// Default: Unicode, or else that of `data`.
    pub encoding: Option<String>,
    /// Default: that of `data`, unless the file shows the other.
    pub decimal: Option<char>,
    /// Default: that of `data`, or the test arrays of an .npz file.
    pub layer: Option<Name>,
    /// Default: that of `data`.
    #[serde(
        default,
        deserialize_with = "header",
        skip_serializing_if = "Option::is_none"
    )]
    pub header: Option<Header>,
    /// Default: that of `data`.
    #[serde(
        default,
        deserialize_with = "lines",
        skip_serializing_if = "Option::is_none"
    )]
    pub skip_rows: Option<Vec<Name>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Classification,
    Regression,
    /// There are no labels, as under `target: none`.
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    Auto,
    /// Standard for tables and minmax for images, whatever their values.
    Plain,
    Standard,
    Minmax,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScaleOn {
    Train,
    FirstStage,
    All,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    #[default]
    Shuffled,
    ByClass,
    /// Each row arrives once, in the order of the file.
    File,
}

/// Pixels run by row, then column, then channel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageShape {
    pub height: usize,
    pub width: usize,
    pub channels: usize,
}

impl ImageShape {
    pub fn values(self) -> usize {
        self.height
            .saturating_mul(self.width)
            .saturating_mul(self.channels)
    }
}

// Text that YAML may have typed as something else: a column called `1` or `true` is a name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(inline, extend("type" = ["string", "number", "boolean"]))]
pub struct Name(pub String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => Ok(Self(text)),
            scalar @ (Value::Number(_) | Value::Bool(_)) => Ok(Self(scalar.to_string())),
            _ => Err(D::Error::invalid_type(Unexpected::Seq, &"a name")),
        }
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
