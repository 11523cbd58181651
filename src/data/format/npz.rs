//! A zip archive of `.npy` arrays: one sparse matrix from SciPy, or NumPy's arrays by name.

use std::io::{Cursor, Read};

use ndarray_npy::npy::header::Header;
use zip::ZipArchive;

use super::archive::{self, damaged};
use super::binary::{Binary, Decoded};
use super::npz_parts::{self, TRAIN, part};
use super::sparse::{self, Compressed};
use super::{labels, npy};
use crate::data::storage::{Entries, Matrix, room_for};
use crate::data::{DataSpec, Name, Table, columns};
use crate::error::{Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::system::progress;
use crate::words::{message, names, suggest};

const MAGIC: &[u8] = b"\x93NUMPY";
/// Enough for any header that is accepted.
const HEADER_BYTES: u64 = 16_384;

struct Arrays<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub fn recognises(bytes: &[u8]) -> bool {
    // The first member's name follows its header of 30 bytes, which holds its length.
    let name = match bytes.get(26..28) {
        Some(&[low, high]) => bytes.get(30..30 + usize::from(u16::from_le_bytes([low, high]))),
        _ => None,
    };
    bytes.starts_with(b"PK\x03\x04") && name.is_some_and(|name| name.ends_with(b".npy"))
}

pub fn read(bytes: &[u8], spec: &DataSpec) -> Result<Table> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    (0..zip.len()).try_fold(0, |size, i| {
        archive::measure(zip.by_index(i).map_err(damaged)?, size)
    })?;
    let names: Vec<String> = (zip.file_names().flatten())
        .filter_map(|name| name.strip_suffix(".npy").map(String::from))
        .collect();
    let mut arrays = Arrays(zip);
    let has = |wanted: &&str| names.iter().any(|name| name == wanted);
    if ["format", "shape", "data"].iter().all(has) {
        let table = sparse::to_numbered_table(arrays.sparse_matrix(spec.transpose)?, spec)?;
        return Ok(table.noting(message!("read-as-scipy")));
    }
    arrays.table(&names, spec)
}

fn is_named_like_labels(name: &str) -> bool {
    const WORDS: [&str; 5] = ["y", "label", "labels", "target", "targets"];
    (columns::words(name).iter()).any(|word| WORDS.contains(&word.as_str()))
}

impl Arrays<'_> {
    fn bytes(&mut self, name: &str, most: u64) -> Result<Vec<u8>> {
        let member = self.0.by_name(&format!("{name}.npy")).map_err(damaged)?;
        let size = member.size().min(most);
        let mut bytes = room_for(size.try_into().unwrap_or(usize::MAX))?;
        progress::tick(0, 0)?;
        member.take(size).read_to_end(&mut bytes).map_err(damaged)?;
        if !bytes.starts_with(MAGIC) {
            fail!("npy-header");
        }
        npy::check_header(&bytes).map(|()| bytes)
    }

    fn shape(&mut self, name: &str) -> Result<Vec<usize>> {
        let bytes = self.bytes(name, HEADER_BYTES)?;
        Ok(Header::from_reader(&mut &bytes[..]).map_err(damaged)?.shape)
    }

    fn array(&mut self, name: &str, spec: &DataSpec) -> Result<Table> {
        let table = self
            .bytes(name, u64::MAX)
            .and_then(|bytes| npy::read(&bytes, spec));
        table.map_err(|error| error.within(name))
    }

    /// The array of rows, with each array of one value per row as an annotation.
    fn table(&mut self, all: &[String], spec: &DataSpec) -> Result<Table> {
        let shapes = Vec::from_iter(all.iter().map(|name| self.shape(name).unwrap_or_default()));
        let is_wide = |&i: &usize| shapes[i].iter().skip(1).any(|&size| size > 1);
        let mut choices = Vec::from_iter((0..all.len()).filter(is_wide));
        let holds_labels = |&i: &usize| !spec.literal && is_named_like_labels(&all[i]);
        if !choices.iter().all(holds_labels) {
            choices.retain(|i| !holds_labels(i));
        }
        if choices.is_empty() {
            choices.extend((0..all.len()).take(1));
        }
        let listed = || choices.iter().map(|&i| all[i].as_str());
        let is_training = |&&i: &&usize| part(&all[i]).as_deref() == Some(TRAIN);
        let training = Vec::from_iter(choices.iter().filter(is_training));
        let for_testing = (spec.training_array.as_ref())
            .and_then(|training| npz_parts::test_array(&Vec::from_iter(listed()), training));
        let chosen = match (
            spec.layer.as_deref().or(for_testing),
            &choices[..],
            &training[..],
        ) {
            (Some(name), ..) => match all.iter().position(|own| own == name) {
                Some(chosen) => chosen,
                None => {
                    fail!("layer" => "no-such-layer", name, hint = suggest(name, listed()))
                }
            },
            (None, &[only], _) | (None, _, &[&only]) => only,
            _ => fail!("npz-several", names = names(listed())),
        };
        let mut table = self.array(&all[chosen], spec)?;
        table.dialect.array = Some(all[chosen].clone());
        table.dialect.has_test_arrays = npz_parts::are_paired(all);
        let mut skipped = Vec::new();
        for (i, name) in all.iter().enumerate().filter(|&(i, _)| i != chosen) {
            let is_target = spec.labels.is_none()
                && (spec.target.as_ref()).map_or(holds_labels(&i), |own| own.0 == *name);
            let is_of_rows = shapes[i].first() == Some(&table.rows());
            match is_of_rows && (is_target || !is_wide(&i)) && part(name) == part(&all[chosen]) {
                true => {
                    let values =
                        (self.annotation(name, is_target, spec)).map_err(|e| e.within(name))?;
                    table.push_column(values.columns[0].clone(), values.column(0).view());
                }
                false => skipped.push(name),
            }
        }
        if !skipped.is_empty() {
            let message = message!("npz-skipped", name = all[chosen], names = names(skipped));
            table.notices.push(Notice::new(Code::Skipped, message));
        }
        Ok(table)
    }

    /// A table of one column, from one value for each row, or from one-hot rows.
    fn annotation(&mut self, name: &str, is_target: bool, spec: &DataSpec) -> Result<Table> {
        let upright = DataSpec {
            transpose: false,
            categorical: Vec::new(),
            ..spec.clone()
        };
        let bytes = self.bytes(name, u64::MAX)?;
        let mut values = npy::read(&bytes, &upright)?;
        if values.columns.len() > 1 {
            let Some(classes) = labels::from_one_hot(&values).filter(|c| c.len() == values.rows())
            else {
                return Err(labels::several_labels(
                    labels::row_with_several(&values).unwrap_or(0),
                ));
            };
            values = Table::numbered(1, classes.to_vec());
        } else if let Some(exact) = npy::large_values(&bytes, &values, 0, false) {
            let is_among = |list: &[Name]| list.iter().any(|own| own.eq_ignore_ascii_case(name));
            let are_ids = || {
                let whole = exact.iter().map(|value| value.whole());
                columns::is_named_like_an_id(name) || columns::are_large_ids(name, whole)
            };
            if is_among(&spec.categorical) || (!is_target && !spec.literal && are_ids()) {
                npy::keep_digits(&mut values, 0, &exact, spec);
            }
        }
        (values.columns[0].name, values.columns[0].is_annotation) = (name.to_string(), true);
        Ok(values)
    }

    /// An array's type, and the bytes of its values.
    fn raw(&mut self, name: &str) -> Result<(String, Vec<u8>)> {
        let mut bytes = self.bytes(name, u64::MAX).map_err(|e| e.within(name))?;
        let mut body = &bytes[..];
        let header = Header::from_reader(&mut body).map_err(damaged)?;
        bytes.drain(..bytes.len() - body.len());
        let kind = header.type_descriptor.as_string().cloned();
        Ok((kind.unwrap_or_default(), bytes))
    }

    fn numbers<T: Decoded>(&mut self, name: &str) -> Result<Vec<T>> {
        let (kind, bytes) = self.raw(name)?;
        match Binary::of_numpy(&kind) {
            Some(binary) => {
                let mut numbers = room_for(bytes.len() / binary.size())?;
                binary.decode(&bytes, &mut numbers);
                Ok(numbers)
            }
            None => fail!("npy-type", kind),
        }
    }

    fn sparse_matrix(&mut self, transpose: bool) -> Result<Matrix> {
        let mut layout = self.raw("format")?.1;
        layout.retain(u8::is_ascii_alphabetic);
        let [rows, columns] = self.numbers::<u32>("shape")?[..] else {
            fail!("npz-layout");
        };
        let shape = [rows as usize, columns as usize];
        match &layout[..] {
            b"csr" | b"csc" => Compressed {
                shape,
                is_by_column: layout == b"csc",
                starts: self.numbers("indptr")?,
                indices: self.numbers("indices")?,
                values: self.numbers("data")?,
            }
            .into_matrix(transpose),
            b"coo" => {
                let (shape, values) = (sparse::oriented(shape, transpose), self.numbers("data")?);
                limits::check_sparse(shape[0], shape[1], values.len())?;
                let [rows, columns] =
                    sparse::oriented([self.numbers("row")?, self.numbers("col")?], transpose);
                Matrix::from_entries(
                    shape,
                    Entries {
                        rows,
                        columns,
                        values,
                    },
                )
            }
            _ => fail!("npz-layout"),
        }
    }
}
