//! How a training file was read, so that a test file or a file to predict is read alike.

use serde::{Deserialize, Serialize};

use super::{DataSpec, Dataset, Header, ImageShape, Name, PixelRange, Positions};

/// What a reader found out about one file.
#[derive(Debug, Clone, Default)]
pub struct Dialect {
    /// Its cells were read from text, as in a CSV file or a workbook.
    pub is_text: bool,
    /// Its encoding, unless that is UTF-8.
    pub encoding: Option<String>,
    pub is_comma_separated: bool,
    /// The decimal mark, if its numbers show one.
    pub decimal: Option<char>,
    /// The line and the text of the first number whose thousands have a point or a comma.
    pub grouped: Option<(usize, String)>,
    /// The number of its columns, if they have no names.
    pub unnamed: Option<usize>,
    /// The array of an `.npz` file that holds the rows.
    pub array: Option<String>,
    /// The `.npz` file holds test rows and their labels too.
    pub has_test_arrays: bool,
    /// It is one image file or a folder of them, whose pixels always run from 0 to 255.
    pub is_pictures: bool,
}

/// A saved model keeps this.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub encoding: Option<String>,
    pub decimal: Option<char>,
    pub groups_digits: bool,
    pub is_comma_separated: bool,
    pub layout: LayoutKeys,
    pub array: Option<String>,
    /// For a file without column names.
    pub positions: Option<Positions>,
    pub image: Option<ImageShape>,
    pub pixels: Option<PixelRange>,
    /// Its values were checked not to be logarithms, so those of a new file must not be.
    pub is_not_logged: bool,
}

/// The keys of `data` that were needed to find the table in the training file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LayoutKeys {
    pub delimiter: Option<String>,
    pub header: Option<Header>,
    pub sheet: Option<Name>,
    pub transpose: bool,
}

impl LayoutKeys {
    /// `spec` with these keys wherever it has none of its own.
    pub fn under(&self, spec: &DataSpec) -> DataSpec {
        DataSpec {
            delimiter: spec.delimiter.clone().or(self.delimiter.clone()),
            header: spec.header.or(self.header),
            sheet: spec.sheet.clone().or(self.sheet.clone()),
            transpose: spec.transpose || self.transpose,
            ..spec.clone()
        }
    }
}

impl Reading {
    /// `data` holds the training file's rows alone, and its features make an `image`, if any.
    pub fn of(data: &Dataset, spec: &DataSpec, image: Option<ImageShape>) -> Self {
        let rows = || Vec::from_iter(0..data.rows());
        let (table, dialect) = (&data.table, &data.table.dialect);
        Self {
            encoding: dialect.encoding.clone().or(spec.encoding.clone()),
            decimal: dialect.decimal.or(spec.decimal),
            groups_digits: dialect.grouped.is_some(),
            is_comma_separated: dialect.is_comma_separated,
            layout: LayoutKeys {
                delimiter: spec.delimiter.clone(),
                header: spec.header,
                sheet: spec.sheet.clone(),
                transpose: spec.transpose,
            },
            array: dialect.array.clone(),
            is_not_logged: spec.log1p || spec.normalize.is_some(),
            positions: Positions::of(data),
            image,
            pixels: image.map(|_| PixelRange::of(table, &data.features, &rows())),
        }
    }
}
