//! A folder from 10x Genomics' Cell Ranger: a matrix of genes by cells, and the names of both.

use std::path::{Path, PathBuf};

use super::genes::Counts;
use super::{archive, matrix_market, records};
use crate::data::{DataSpec, Table};
use crate::error::{Result, fail};
use crate::system::files;
use crate::words::names;
use crate::{limits, text};

const MATRIX: &str = "matrix.mtx";

/// What stands before `matrix.mtx` in a file's name, as in GEO's `GSM123_matrix.mtx.gz`.
fn prefix(path: &Path) -> Option<String> {
    let name = files::name_of(path);
    let plain = name.strip_suffix(".gz").unwrap_or(&name);
    plain.strip_suffix(MATRIX).map(String::from)
}

fn beside(matrix: &Path, endings: &[&str]) -> Option<PathBuf> {
    let prefix = prefix(matrix)?;
    (endings.iter())
        .flat_map(|ending| ["", ".gz"].map(|gz| format!("{prefix}{ending}{gz}")))
        .map(|name| matrix.with_file_name(name))
        .find(|path| path.is_file())
}

fn barcodes(matrix: &Path) -> Option<PathBuf> {
    beside(matrix, &["barcodes.tsv"])
}

fn features(matrix: &Path) -> Option<PathBuf> {
    beside(matrix, &["features.tsv", "genes.tsv"])
}

/// The matrices in a folder, or the path itself if it is one with its names beside it.
fn matrices(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        let has_names = barcodes(path).is_some() && features(path).is_some();
        return Vec::from_iter(has_names.then(|| path.to_path_buf()));
    }
    let mut found = files::entries(path).unwrap_or_default();
    found.retain(|entry| prefix(entry).is_some());
    // A matrix that was unpacked beside its archive.
    found.dedup_by_key(|entry| prefix(entry));
    found
}

pub fn recognises(path: &Path) -> bool {
    !matrices(path).is_empty()
}

/// The way from one of Cell Ranger's output folders to the counts of the barcodes that are cells.
pub fn filtered_matrix(folder: &Path) -> Option<PathBuf> {
    const NAMES: [&str; 5] = [
        "filtered_feature_bc_matrix",
        "filtered_feature_bc_matrix.h5",
        "count/sample_filtered_feature_bc_matrix",
        "count/filtered_feature_bc_matrix",
        "filtered_gene_bc_matrices",
    ];
    let places = (["", "outs"].iter()).flat_map(|above| NAMES.map(|n| Path::new(above).join(n)));
    let mut places = places.chain(folder.ends_with(NAMES[4]).then(PathBuf::new));
    places.find_map(|place| {
        let path = folder.join(&place);
        if recognises(&path) || super::hdf5::recognises(&path) {
            return Some(place);
        }
        // Before version 3, each genome had a folder.
        match &files::entries(&path).ok()?[..] {
            [genome] if recognises(genome) => Some(place.join(genome.file_name()?)),
            _ => None,
        }
    })
}

pub fn read(path: &Path, spec: &DataSpec) -> Result<Table> {
    let found = matrices(path);
    let [matrix] = &found[..] else {
        let names = names(found.iter().map(|path| files::name_of(path)));
        fail!("tenx-several", names);
    };
    let (Some(barcodes), Some(features)) = (barcodes(matrix), features(matrix)) else {
        fail!("tenx-lacks-names", matrix = files::name_of(matrix));
    };
    let barcodes = with_text(&barcodes, |text| Ok(field(text, 0)))?;
    let (features, kinds) = with_text(&features, |text| {
        // Each line has an id, then a symbol, and from Cell Ranger 3 on a kind.
        let named = field(text, 1).into_iter().zip(field(text, 0));
        let names = named.map(|(symbol, id)| if symbol.is_empty() { id } else { symbol });
        Ok((names.collect(), field(text, 2)))
    })?;
    let counts = Counts {
        matrix: with_text(matrix, |text| matrix_market::parse(text, true))?,
        barcodes,
        features,
        kinds,
    };
    counts.into_table(spec)
}

fn with_text<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let mut bytes = files::read(path, limits::FILE_BYTES)?;
    let read = || {
        if bytes.starts_with(&[0x1f, 0x8b]) {
            bytes = archive::gunzip(&bytes)?;
        }
        parse(&text::decode(&bytes, None).0)
    };
    read().map_err(|error| error.within(files::name_of(path)))
}

/// One field of each line, without the quotes that R puts around it.
fn field(text: &str, position: usize) -> Vec<String> {
    (records::lines(text).filter(|(_, line)| !line.trim().is_empty()))
        .map(|(_, line)| line.split('\t').nth(position).unwrap_or_default())
        .map(|field| field.trim().trim_matches('"').to_string())
        .collect()
}
