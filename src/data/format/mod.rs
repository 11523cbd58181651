//! Reading data: one file per format, chosen by a file's content rather than its name.

mod archive;
mod arff;
mod array;
mod binary;
mod cells;
mod contained;
mod counts;
mod delimited;
mod foreign;
mod genes;
mod hdf5;
mod header;
mod idx;
mod images;
mod labels;
mod layout;
mod libsvm;
mod lines;
mod marks;
mod matrix_market;
mod misfits;
mod new_file;
mod new_images;
mod npy;
mod npz;
mod npz_parts;
mod number;
mod parquet;
mod picture;
mod preamble;
mod quotes;
mod records;
mod separator;
mod sparse;
mod tenx;
mod test_file;
mod tiffs;
mod totals;
mod transposed;
mod typed;
mod xlsx;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub use contained::is_decoding;
pub use hdf5::has_layers;
pub use images::{check_class_folders, is_image, pixel_columns};
pub use new_file::NewFile;
pub use npz_parts::has_test_arrays;
pub use number::parse as parse_number;
pub use test_file::load_test;

use super::{DataSpec, ImageShape, Table, builtin, generate};
use crate::error::{Error, Result, fail};
use crate::notice::{Code, Notice};
use crate::system::files;
use crate::words::{message, near_miss};
use crate::{limits, text};

/// The endings by which the file picker knows a data file.
pub const EXTENSIONS: &[&str] = &[
    "csv", "tsv", "tab", "txt", "data", "dat", "gz", "xlsx", "arff", "libsvm", "svm", "npy", "idx",
    "npz", "parquet", "h5ad", "h5", "mtx",
];

/// Whether `source` means something built in rather than a path.
pub fn is_builtin(source: &str) -> bool {
    builtin::find(source).is_some() || generate::find(source).is_some()
}

/// Whether `folder` has data of the user's under this built-in name. A folder of results is none.
pub fn hides_builtin(name: &str, folder: &Path) -> bool {
    let path = folder.join(name);
    is_builtin(name)
        && (path.is_file()
            || tenx::recognises(&path)
            || tenx::filtered_matrix(&path).is_some()
            || !parquet::parts::find(&path).is_empty()
            || images::has_class_folders(&path))
}

/// Where a path in an experiment leads: from the experiment's folder, or with `~/` from home.
pub fn locate(name: &str, folder: &Path) -> PathBuf {
    let from_home = name
        .strip_prefix("~/")
        .and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| folder.join(name))
}

/// Reads `spec.source`, with its labels. Errors blame a key of `spec`.
pub fn load(spec: &DataSpec, folder: &Path, seed: u64) -> Result<Table> {
    load_like(spec, None, folder, seed)
}

/// Like [`load`], with a folder's images converted to `like`.
fn load_like(spec: &DataSpec, like: Option<ImageShape>, folder: &Path, seed: u64) -> Result<Table> {
    if spec.shape.is_some_and(|shape| shape.contains(&0)) {
        fail!("shape" => "shape-zero");
    }
    let cells = number::CellReader::new(spec, false);
    if let Some(word) = spec.missing.iter().find(|word| cells.keeps(word.trim())) {
        fail!("not_missing" => "missing-and-not", word = text::excerpt(word));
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
        fail!(key => "generator-key", key, source = &*spec.source);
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
        labels::add(&mut table, labels, spec, folder).map_err(blame("labels"))?;
    } else if spec.rows_by_position {
        table.keep_rows(&Vec::from_iter(0..filled_rows(&table).max(1)));
    }
    Ok(table)
}

/// The number of rows without the empty ones at the end, with which spreadsheets pad a table.
fn filled_rows(table: &Table) -> usize {
    let is_filled = |&row: &usize| table.row(row).iter().any(|cell| !cell.is_nan());
    (0..table.rows())
        .rfind(is_filled)
        .map_or(0, |last| last + 1)
}

fn source(name: &str, spec: &DataSpec, like: Option<ImageShape>, folder: &Path) -> Result<Table> {
    let path = locate(name, folder);
    let table = if let Some(set) = builtin::find(name) {
        parse(set.bytes.into(), spec).map(|mut table| {
            set.mark_pixels(&mut table);
            table
        })
    } else if tenx::recognises(&path) {
        tenx::read(&path, spec).and_then(|table| checked((table, &[]), spec))
    } else if hdf5::recognises(&path) {
        hdf5::read(&path, spec).and_then(|read| checked(read, spec))
    } else if let Some(inner) = tenx::filtered_matrix(&path) {
        let mut table = source(
            &Path::new(name).join(&inner).to_string_lossy(),
            spec,
            like,
            folder,
        )?;
        let message = message!("filtered-matrix-read", path = inner);
        table.notices.push(Notice::new(Code::Layout, message));
        return Ok(table);
    } else if let parts @ [_, ..] = &parquet::parts::find(&path)[..] {
        parquet::read_parts(parts, spec).and_then(|table| checked((table, &[]), spec))
    } else if path.is_dir() || images::is_image(&path) {
        images::read(&path, spec, like)
    } else if path.exists() {
        parse(files::read(&path, limits::FILE_BYTES)?.into(), spec)
    } else {
        return Err(not_found(&path, []));
    };
    table.map_err(|error| error.within(name))
}

/// For a path that leads nowhere. `others` are names that could have been meant beside built-in data.
pub fn not_found<'a>(path: &Path, others: impl IntoIterator<Item = &'a str>) -> Error {
    let neighbours = files::entries(files::folder_of(path)).unwrap_or_default();
    let choices = (others.into_iter().map(String::from))
        .chain(builtin::names().map(String::from))
        .chain(neighbours.iter().map(|path| files::name_of(path)));
    let hint = near_miss(&files::name_of(path), choices).unwrap_or(message!("see-list"));
    Error::new(message!("no-such-file", path, hint))
}

fn parse(bytes: Cow<[u8]>, spec: &DataSpec) -> Result<Table> {
    let bytes = match *bytes {
        [0x1f, 0x8b, ..] => {
            let plain = archive::gunzip(&bytes)?;
            drop(bytes);
            Cow::Owned(plain)
        }
        _ => bytes,
    };
    archive::refuse_others(&bytes)?;
    foreign::refuse(&bytes)?;
    let read: (Table, &[&str]) = match *bytes {
        _ if npz::recognises(&bytes) => (npz::read(&bytes, spec)?, &["layer", "transpose"]),
        [b'P', b'K', 3, 4, ..] => (
            xlsx::read(&bytes, spec)?,
            &["sheet", "header", "skip_rows", "decimal", "transpose"],
        ),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => (npy::read(&bytes, spec)?, &["transpose"]),
        [0, 0, 0x08..=0x0e, 1..=4, ..] => (idx::read(&bytes, spec)?, &["transpose"]),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            fail!("old-excel")
        }
        // A header's length in eight bytes, and then JSON.
        [_, _, _, _, 0, 0, 0, 0, b'{', b'"', ..] => fail!("model-is-not-data"),
        [b'P', b'A', b'R', b'1', 0x15, ..] => (parquet::read(bytes.into_owned(), spec)?, &[]),
        [0x89, b'H', b'D', b'F', ..] => hdf5::parse(bytes.into_owned(), spec)?,
        _ => parse_encoded(&bytes, spec)?,
    };
    checked(read, spec)
}

/// A reader gives its table, and the keys that it obeys.
fn checked((mut table, keys): (Table, &[&str]), spec: &DataSpec) -> Result<Table> {
    if table.rows() == 0 || table.columns.is_empty() {
        fail!("no-data-rows");
    }
    table.notices.extend(idle_keys(spec, keys));
    Ok(table)
}

fn parse_encoded(bytes: &[u8], spec: &DataSpec) -> Result<(Table, &'static [&'static str])> {
    let (text, encoding, doubt) = decode(bytes, spec)?;
    let (mut table, keys) = parse_text(&text, spec)?;
    table.dialect.encoding = encoding;
    table.notices.extend(doubt);
    Ok((table, keys))
}

/// The text, its encoding unless the file declares that or is UTF-8, and a notice if its letters may be wrong.
fn decode<'a>(
    bytes: &'a [u8],
    spec: &DataSpec,
) -> Result<(Cow<'a, str>, Option<String>, Option<Notice>)> {
    let known = |label: &String| {
        let unknown = || {
            Error::new(message!("encoding-unknown", label = text::excerpt(label))).under("encoding")
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
    };
    let given = spec.encoding.as_ref().map(known).transpose()?;
    let is_utf8 = given.is_none() && encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len();
    // UTF-16 and ISO-2022-JP can be valid UTF-8, but for their control characters.
    let usual = spec.usual_encoding.as_ref().map(known).transpose()?;
    let given = given.or(usual.filter(|usual| match usual.is_ascii_compatible() {
        true => !is_utf8 && *usual != encoding_rs::UTF_8,
        false => memchr::memchr2(0, 0x1b, bytes).is_some(),
    }));
    if given.is_some() || !is_utf8 {
        // The decoder makes room for the longest text that these bytes could be.
        crate::memory::check(3 * bytes.len())?;
    }
    let (text, used) = text::decode(bytes, given);
    let encoding = used.name();
    // UTF-16 has UTF-8 for its output encoding too.
    let doubt = if given.is_none() && used.output_encoding() != encoding_rs::UTF_8 {
        Some(message!("encoding-guessed", encoding))
    } else {
        let is_mended = matches!(text, Cow::Owned(_)) && text.contains('\u{fffd}');
        is_mended.then(|| message!("encoding-does-not-fit", encoding))
    };
    let notice = doubt.map(|message| Notice::new(Code::EncodingGuessed, message));
    let is_plain = used == encoding_rs::UTF_8 || encoding_rs::Encoding::for_bom(bytes).is_some();
    Ok((text, (!is_plain).then(|| encoding.to_string()), notice))
}

/// Also returns the keys that the format obeys.
fn parse_text(text: &str, spec: &DataSpec) -> Result<(Table, &'static [&'static str])> {
    if text.contains('\0') {
        fail!("nul-bytes");
    }
    if matrix_market::recognises(text) {
        return Ok((matrix_market::read(text, spec)?, &["transpose"]));
    }
    if ["[{", "{\"", "[\n", "{\n"]
        .iter()
        .any(|start| text.starts_with(start))
    {
        fail!("json-unread");
    }
    records::check_line_lengths(text)?;
    Ok(if arff::recognises(text) {
        (arff::read(text, spec)?, &["skip_rows"])
    } else if spec.delimiter.is_none() && libsvm::recognises(text) {
        (libsvm::read(text, spec)?, &[])
    } else {
        let keys = &["delimiter", "header", "skip_rows", "decimal", "transpose"];
        (delimited::read(text, spec)?, keys)
    })
}

/// Only a warning, since a test file or a file to predict may have another format than the source.
fn idle_keys(spec: &DataSpec, obeyed: &[&str]) -> Vec<Notice> {
    let keys = [
        ("delimiter", spec.delimiter.is_some()),
        ("header", spec.header.is_some()),
        ("skip_rows", spec.skip_rows.is_some()),
        ("decimal", spec.decimal.is_some()),
        ("sheet", spec.sheet.is_some()),
        ("layer", spec.layer.is_some()),
        ("transpose", spec.transpose),
    ];
    keys.iter()
        .filter(|(key, given)| *given && !obeyed.contains(key))
        .map(|(key, _)| Notice::new(Code::UnusedKey, message!("key-has-no-effect", key)))
        .collect()
}
