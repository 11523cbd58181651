//! HDF5 files, as anndata and Cell Ranger lay them out. They are read piece by piece, since their
//! other layers and embeddings may be far larger than what is wanted.

mod arrays;
mod frame;
mod h5ad;
mod lzf;

use std::io::Read;
use std::path::Path;

use hdf5_reader::{FilterRegistry, Hdf5File, OpenOptions};

use self::arrays::{File, unreadable};
use super::contained::contained;
use super::genes::Counts;
use super::sparse::Compressed;
use crate::data::{DataSpec, Table};
use crate::error::{Error, Result, fail};
use crate::system::progress::Progress;
use crate::words::names;
use crate::{limits, memory};

pub const MAGIC: &[u8; 8] = b"\x89HDF\r\n\x1a\n";
/// For names and annotations. A matrix is read in smaller pieces.
const MAX_BYTES_AT_ONCE: usize = 1 << 30;

pub fn recognises(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    // Reading the start of a pipe would take it from the reader that follows.
    path.is_file()
        && std::fs::File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == *MAGIC
}

/// Whether the path is that of an `.h5ad` file.
pub fn has_layers(path: &Path) -> bool {
    let is_h5ad = || Ok(File::new(Hdf5File::open(path))?.has("obs"));
    recognises(path) && contained(is_h5ad).unwrap_or(false)
}

/// Also returns the keys that the layout obeys.
pub fn read(path: &Path, spec: &DataSpec) -> Result<(Table, &'static [&'static str])> {
    contained(|| table(Hdf5File::open_with_options(path, options()), spec))
}

/// For a file that had to be unpacked first.
pub fn parse(bytes: Vec<u8>, spec: &DataSpec) -> Result<(Table, &'static [&'static str])> {
    contained(|| table(Hdf5File::from_vec_with_options(bytes, options()), spec))
}

fn options() -> OpenOptions {
    let mut filters = FilterRegistry::new();
    filters.register(lzf::FILTER, Box::new(|_, bytes, _| lzf::decompress(bytes)));
    // Each chunk is read once, so a cache would only take memory.
    OpenOptions::default()
        .with_filter_registry(filters)
        .with_chunk_cache_bytes(0)
        .with_max_read_bytes(MAX_BYTES_AT_ONCE)
}

fn table(
    opened: hdf5_reader::error::Result<Hdf5File>,
    spec: &DataSpec,
) -> Result<(Table, &'static [&'static str])> {
    let file = File::new(opened)?;
    let (mut groups, arrays) = file.members("/").map_err(unreadable)?;
    if groups.iter().chain(&arrays).any(|name| name == "obs") {
        return Ok((h5ad::read(&file, spec)?, &["layer"]));
    }
    // Cell Ranger 3 calls its group `matrix`; earlier versions have one for each genome.
    groups.retain(|group| file.has(&format!("{group}/barcodes")));
    let group = match (&groups[..], &spec.layer) {
        ([], _) => fail!("hdf5-foreign"),
        ([only], _) => return Ok((counts(&file, only)?.into_table(spec)?, &[])),
        (_, Some(chosen)) if groups.contains(&chosen.0) => &chosen.0,
        _ => fail!("tenx-genomes", names = names(&groups)),
    };
    Ok((counts(&file, group)?.into_table(spec)?, &["layer"]))
}

fn counts(file: &File, group: &str) -> Result<Counts> {
    let at = |name: &str| format!("{group}/{name}");
    let [genes, cells] = file.numbers::<u32>(&at("shape"))?[..] else {
        fail!("sparse-arrays-disagree");
    };
    let (features, kinds) = match file.has(&at("features")) {
        true => (
            file.strings(&at("features/name"))?,
            file.strings(&at("features/feature_type"))?,
        ),
        false => (file.strings(&at("gene_names"))?, Vec::new()),
    };
    let shape = [genes as usize, cells as usize];
    Ok(Counts {
        matrix: compressed(file, group, shape, true)?.into_matrix(true)?,
        barcodes: file.strings(&at("barcodes"))?,
        features,
        kinds,
    })
}

fn compressed(
    file: &File,
    group: &str,
    shape: [usize; 2],
    is_by_column: bool,
) -> Result<Compressed> {
    let at = |name: &str| format!("{group}/{name}");
    let starts = file.numbers(&at("indptr"))?;
    // The two long arrays are unpacked side by side. One shows its progress, and both can be stopped.
    let count = file
        .array(&at("data"))?
        .num_elements()
        .map_err(unreadable)? as usize;
    limits::STORED_VALUES.check(count)?;
    memory::check_for::<(u32, f32)>(count)?;
    let aside = Progress::default();
    std::thread::scope(|scope| {
        let read_values = || aside.track(|| contained(|| file.numbers(&at("data"))));
        let values = std::thread::Builder::new()
            .spawn_scoped(scope, read_values)
            .map_err(Error::from_cause)?;
        Ok(Compressed {
            shape,
            is_by_column,
            starts,
            indices: (file.numbers(&at("indices"))).inspect_err(|_| aside.cancel())?,
            values: values.join().expect("its panics are contained")?,
        })
    })
}
