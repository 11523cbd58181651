//! Matrix Market's text: a banner, the sizes, and then `row column value` or every value in turn.

use super::{array, records, sparse};
use crate::data::storage::{Entries, Matrix};
use crate::data::{DataSpec, Table};
use crate::error::{Result, fail};
use crate::system::progress;
use crate::words::message;
use crate::{limits, text};

const BANNER: &str = "%%MatrixMarket";

struct Banner {
    is_coordinate: bool,
    has_values: bool,
    /// Only one triangle is listed, and the other is that times this factor.
    mirror: Option<f32>,
}

pub fn recognises(text: &str) -> bool {
    (text.get(..BANNER.len())).is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

pub fn read(text: &str, spec: &DataSpec) -> Result<Table> {
    let matrix = parse(text, spec.transpose)?;
    Ok(sparse::to_numbered_table(matrix, spec)?.noting(message!("read-as-matrix-market")))
}

/// With `transpose`, the file's columns become the rows.
pub fn parse(text: &str, transpose: bool) -> Result<Matrix> {
    let mut lines = records::lines(text);
    let banner = Banner::parse(lines.next().unwrap_or_default().1)?;
    let mut lines =
        lines.filter(|(_, line)| !matches!(line.trim_ascii().bytes().next(), None | Some(b'%')));
    let (line, sizes) = lines.next().unwrap_or((2, ""));
    let sizes: Result<Vec<usize>, _> = sizes.split_ascii_whitespace().map(str::parse).collect();
    let (shape, promised) = match (sizes.as_deref(), banner.is_coordinate) {
        (Ok(&[rows, columns, count]), true) => ([rows, columns], count),
        (Ok(&[rows, columns]), false) => {
            let (shape, upright) = ([rows, columns], DataSpec::default());
            array::size(&sparse::oriented(shape, transpose), &upright)?;
            (shape, banner.places(shape).map(|places| places.len()).sum())
        }
        _ => fail!("matrix-market-sizes", line),
    };
    let [rows, columns] = sparse::oriented(shape, transpose);
    limits::check_sparse(rows, columns, promised.min(text.len() / 2))?;

    let mut places = (0..)
        .zip(banner.places(shape))
        .flat_map(|(j, rows)| rows.map(move |i| [i, j]));
    let (mut entries, mut found) = (Entries::default(), 0);
    for (line, content) in lines {
        let Some((place, value)) = banner.entry(content, &mut places) else {
            fail!("matrix-market-entry", line, text = text::excerpt(content));
        };
        if place[0] >= shape[0] || place[1] >= shape[1] {
            fail!(
                "matrix-market-outside",
                line,
                rows = shape[0],
                columns = shape[1]
            );
        }
        let [row, column] = sparse::oriented(place, transpose);
        entries.push(row, column, value)?;
        if let Some(factor) = banner.mirror.filter(|_| row != column) {
            entries.push(column, row, factor * value)?;
        }
        found += 1;
        progress::tick(found, promised)?;
    }
    if found != promised {
        fail!("matrix-market-count", promised, found);
    }
    Matrix::from_entries([rows, columns], entries)
}

impl Banner {
    fn parse(line: &str) -> Result<Self> {
        let lower = line.to_ascii_lowercase();
        match lower.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [
                "%%matrixmarket",
                "matrix",
                layout @ ("coordinate" | "array"),
                field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
                symmetry @ ("general" | "symmetric" | "skew-symmetric"),
            ] => Ok(Self {
                is_coordinate: layout == "coordinate",
                has_values: field != "pattern",
                mirror: match symmetry {
                    "general" => None,
                    "symmetric" => Some(1.0),
                    _ => Some(-1.0),
                },
            }),
            _ => fail!("matrix-market-banner"),
        }
    }

    /// For each column of an array, the rows that it lists.
    fn places(&self, [rows, columns]: [usize; 2]) -> impl Iterator<Item = std::ops::Range<usize>> {
        (0..columns).map(move |column| match self.mirror {
            None => 0..rows,
            Some(factor) => column + usize::from(factor < 0.0)..rows,
        })
    }

    /// A line's row and column, from 0, and its value.
    fn entry(
        &self,
        line: &str,
        places: &mut impl Iterator<Item = [usize; 2]>,
    ) -> Option<([usize; 2], f32)> {
        let mut words = line.split_ascii_whitespace();
        let mut index = || Some(words.next()?.parse::<usize>().ok()?.wrapping_sub(1));
        let place = match self.is_coordinate {
            true => [index()?, index()?],
            false => places.next().unwrap_or([usize::MAX; 2]),
        };
        let value = match self.has_values {
            true => fast_float2::parse(words.next()?).ok()?,
            false => 1.0,
        };
        words.next().is_none().then_some((place, value))
    }
}
