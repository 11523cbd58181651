//! Reading data: one file per format, chosen by a file's content rather than its name.

mod arff;
mod cells;
mod delimited;
mod idx;
mod images;
mod layout;
mod libsvm;
mod npy;
mod number;
mod records;
mod xlsx;

use std::io::Read;
use std::path::Path;

pub use images::pixel_columns;
pub use libsvm::pad_sparse;

use super::{Column, DataSpec, ImageShape, Table, builtin, generate};
use crate::error::{Error, Result, fail};
use crate::{files, limits, text};

/// The endings by which the file picker knows a data file.
pub const EXTENSIONS: &[&str] = &[
    "csv", "tsv", "tab", "txt", "data", "dat", "gz", "xlsx", "arff", "libsvm", "svm", "npy", "idx",
];

/// Whether `source` means something built in rather than a path.
pub fn is_builtin(source: &str) -> bool {
    builtin::find(source).is_some() || generate::find(source).is_some()
}

/// Reads `spec.source`, with its labels. Errors blame a key of `spec`.
pub fn load(spec: &DataSpec, folder: &Path, seed: u64) -> Result<Table> {
    load_like(spec, None, folder, seed)
}

/// Like [`load`], with a folder's images converted to `like`.
pub fn load_like(
    spec: &DataSpec,
    like: Option<ImageShape>,
    folder: &Path,
    seed: u64,
) -> Result<Table> {
    if spec.shape.is_some_and(|shape| shape.contains(&0)) {
        fail!("shape" => "`shape` needs a height and a width of at least 1");
    }
    if let Some(recipe) = generate::find(&spec.source) {
        return recipe.table(spec, seed);
    }
    let generator_keys = [
        ("rows", spec.rows.is_some()),
        ("noise", spec.noise.is_some()),
        ("noise_features", spec.noise_features.is_some()),
    ];
    if let Some((key, _)) = generator_keys.iter().find(|(_, given)| *given) {
        fail!(key => "`{key}` is for generators, and `{}` is not one", &*spec.source);
    }
    let blame = |key| {
        move |error: Error| {
            if error.key.is_empty() {
                error.under(key)
            } else {
                error
            }
        }
    };
    let mut table = source(&spec.source, spec, like, folder).map_err(blame("source"))?;
    if let Some(labels) = &spec.labels {
        add_labels(&mut table, labels, folder).map_err(blame("labels"))?;
    }
    Ok(table)
}

fn source(name: &str, spec: &DataSpec, like: Option<ImageShape>, folder: &Path) -> Result<Table> {
    let path = folder.join(name);
    let table = if let Some(set) = builtin::find(name) {
        parse(set.bytes, spec)
    } else if path.is_dir() || images::is_image(&path) {
        images::read(&path, spec.shape, like)
    } else if path.exists() {
        parse(&files::read(&path, limits::FILE_BYTES)?, spec)
    } else {
        let neighbours = files::entries(files::folder_of(&path)).unwrap_or_default();
        let choices = builtin::names()
            .map(String::from)
            .chain(neighbours.iter().map(|path| files::name_of(path)));
        let hint = text::near_miss(&files::name_of(&path), choices)
            .unwrap_or("see `hebblab list`".to_string());
        fail!(
            "there is no file `{}`, and nothing built in has that name; {hint}",
            path.display()
        );
    };
    table.map_err(|error| error.within(name))
}

pub fn parse(bytes: &[u8], spec: &DataSpec) -> Result<Table> {
    match bytes {
        [0x1f, 0x8b, ..] => parse_plain(&gunzip(bytes)?, spec),
        _ => parse_plain(bytes, spec),
    }
}

fn parse_plain(bytes: &[u8], spec: &DataSpec) -> Result<Table> {
    let table = match bytes {
        [b'P', b'K', 3, 4, ..] => xlsx::read(bytes, spec),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => npy::read(bytes, spec),
        [0, 0, 0x08..=0x0e, 1..=4, ..] => idx::read(bytes, spec),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            fail!("this is an old or encrypted Excel file; save it as .xlsx or CSV")
        }
        _ => match &*text::decode(bytes) {
            text if text.contains('\0') => {
                fail!(
                    "it holds NUL bytes, so it is binary, or UTF-16 with no byte-order mark; save it as UTF-8 CSV"
                )
            }
            text if arff::recognises(text) => arff::read(text, spec),
            text if spec.delimiter.is_none() && libsvm::recognises(text) => libsvm::read(text),
            text => delimited::read(text, spec),
        },
    }?;
    if table.cells.is_empty() {
        fail!("it has no data rows");
    }
    Ok(table)
}

/// Measures the decompressed size without keeping anything, so that a bomb takes no memory.
fn measure(stream: impl Read, so_far: usize) -> Result<usize> {
    let room = (limits::FILE_BYTES.most - so_far) as u64 + 1;
    let size =
        std::io::copy(&mut stream.take(room), &mut std::io::sink()).map_err(damaged_archive)?;
    limits::FILE_BYTES.check(so_far + size as usize)?;
    Ok(so_far + size as usize)
}

fn damaged_archive(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("it is cut short or damaged ({cause})"))
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut plain = Vec::with_capacity(measure(flate2::bufread::MultiGzDecoder::new(bytes), 0)?);
    flate2::bufread::MultiGzDecoder::new(bytes)
        .read_to_end(&mut plain)
        .map_err(damaged_archive)?;
    Ok(plain)
}

fn add_labels(table: &mut Table, name: &str, folder: &Path) -> Result<()> {
    let read = |header| {
        source(
            name,
            &DataSpec {
                header: Some(header),
                ..DataSpec::default()
            },
            None,
            folder,
        )
    };
    let mut labels = read(false)?;
    if labels.rows() == table.rows() + 1 {
        labels = read(true)?;
    }
    if labels.rows() != table.rows() || labels.columns.len() != 1 {
        let (rows, columns) = labels.cells.dim();
        fail!(
            "{name} must hold one label for each of the {} rows, but it is {rows} × {columns}",
            table.rows()
        );
    }
    let column = Column {
        name: "label".to_string(),
        ..labels.columns[0].clone()
    };
    table.push_column(column, labels.column(0));
    Ok(())
}

/// A numeric array as a table: a vector, a matrix, or a stack of grey or colour images.
fn from_array(shape: &[usize], cells: Vec<f32>, spec: &DataSpec) -> Result<Table> {
    if let Some(position) = cells.iter().position(|cell| cell.is_infinite()) {
        fail!("value {} is infinite or too large", position + 1);
    }
    let image = match *shape {
        [_] => return Ok(Table::numbered(1, cells)),
        [rows, width] if spec.transpose => {
            let transposed = (0..cells.len()).map(|i| cells[i % rows * width + i / rows]);
            return Ok(Table::numbered(rows, transposed.collect()));
        }
        [_, width] => return Ok(Table::numbered(width, cells)),
        [_, height, width] => ImageShape {
            height,
            width,
            channels: 1,
        },
        [_, height, width, channels @ (1 | 3)] => ImageShape {
            height,
            width,
            channels,
        },
        _ => fail!("its shape {shape:?} is not rows × features, or images × height × width (× 3)"),
    };
    Ok(Table {
        image: Some(image),
        ..Table::new(pixel_columns(image), cells)
    })
}

/// Checks an array's declared shape, and returns its number of values.
fn array_size(shape: &[usize], spec: &DataSpec) -> Result<usize> {
    let rows = shape.first().copied().unwrap_or(0);
    let width = shape
        .iter()
        .skip(1)
        .fold(1usize, |product, &size| product.saturating_mul(size));
    if spec.transpose {
        limits::check_table(width, rows)?
    } else {
        limits::check_table(rows, width)?
    };
    if rows * width == 0 {
        fail!("it has no data rows");
    }
    Ok(rows * width)
}
