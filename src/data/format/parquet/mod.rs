//! Apache Parquet: a table stored column by column, with declared types.

mod pages;
pub mod parts;
mod values;

use bytes::Bytes;
use parquet::basic::Type as PhysicalType;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

use self::parts::Part;
use super::archive::damaged;
use super::contained::contained;
use super::typed::{self, ColumnReader, Value};
use crate::data::{Column, DataSpec, Table};
use crate::error::{Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::system::files;
use crate::words::{counted, message, names};

/// How pandas names an index that had no name.
const UNNAMED_INDEX: &str = "__index_level_";

/// A whole file, or one of a folder's parts.
struct File<'a> {
    bytes: Bytes,
    metadata: ParquetMetaData,
    partitions: &'a [(String, String)],
}

impl<'a> File<'a> {
    fn new(bytes: Vec<u8>, partitions: &'a [(String, String)]) -> Result<Self> {
        let bytes = Bytes::from(bytes);
        let parse = || (ParquetMetaDataReader::new().parse_and_finish(&bytes)).map_err(damaged);
        Ok(Self {
            metadata: contained(parse)?,
            bytes,
            partitions,
        })
    }

    /// What the parts of one table have in common.
    fn outline(&self) -> impl Iterator<Item = (String, Option<PhysicalType>)> {
        let stored = self
            .metadata
            .file_metadata()
            .schema_descr()
            .columns()
            .iter();
        (stored.map(|column| (column.path().string(), Some(column.physical_type()))))
            .chain(self.partitions.iter().map(|(name, _)| (name.clone(), None)))
    }

    fn rows(&self) -> usize {
        total(self.metadata.row_groups().iter().map(|own| own.num_rows()))
    }

    fn read_column(&self, i: usize, reader: &mut ColumnReader) -> Result<()> {
        let groups = self.metadata.row_groups().iter();
        (groups.filter(|group| group.num_rows() > 0)).try_for_each(|group| {
            values::read(
                &self.bytes,
                group.column(i),
                group.num_rows() as usize,
                reader,
            )
        })
    }
}

fn total(sizes: impl Iterator<Item = i64>) -> usize {
    sizes.fold(0, |sum, size| sum.saturating_add(size as usize))
}

pub fn read(bytes: Vec<u8>, spec: &DataSpec) -> Result<Table> {
    let file = File::new(bytes, &[])?;
    contained(|| table(&[file], spec))
}

/// There is at least one part.
pub fn read_parts(parts: &[Part], spec: &DataSpec) -> Result<Table> {
    let (mut opened, mut size) = (Vec::<File>::new(), 0);
    for Part { path, partitions } in parts {
        let (bytes, name) = (files::read(path, limits::FILE_BYTES)?, files::name_of(path));
        size += bytes.len();
        limits::FILE_BYTES.check(size)?;
        let file = File::new(bytes, partitions).map_err(|error| error.within(&name))?;
        if (opened.first()).is_some_and(|first| first.outline().ne(file.outline())) {
            fail!(
                "parquet-parts-differ",
                name,
                first = files::name_of(&parts[0].path)
            );
        }
        opened.push(file);
    }
    let mut table = contained(|| table(&opened, spec))?;
    for (position, (name, _)) in parts[0].partitions.iter().enumerate() {
        if table.columns.iter().all(|column| column.name != *name) {
            let (column, cells) = partition_column(&opened, position, spec);
            limits::check_table(table.rows(), table.columns.len() + 1)?;
            table.push_column(column, cells.as_slice().into());
        }
    }
    Ok(table.noting(message!(
        "parquet-parts",
        files = counted("files", parts.len())
    )))
}

/// It holds numbers if every folder's value is a whole one, as in Arrow and Spark.
fn partition_column(files: &[File], position: usize, spec: &DataSpec) -> (Column, Vec<f32>) {
    let texts = || {
        files
            .iter()
            .map(|file| file.partitions[position].1.as_str())
    };
    let are_whole = texts().all(|text| text.is_empty() || text.parse::<i64>().is_ok());
    let name = files[0].partitions[position].0.clone();
    let mut reader = ColumnReader::new(typed::columns(vec![name], 1, spec).remove(0), spec);
    for (file, text) in files.iter().zip(texts()) {
        let whole = text.parse().ok().filter(|_| are_whole);
        let value = whole.map_or(Value::Text(text), Value::Whole);
        (0..file.rows()).for_each(|_| reader.push(value));
    }
    reader.finish()
}

fn table(files: &[File], spec: &DataSpec) -> Result<Table> {
    let metadata = &files[0].metadata;
    let schema = metadata.file_metadata().schema_descr();
    let name = |i: usize| schema.column(i).path().string();
    let (mut plain, lists): (Vec<usize>, Vec<usize>) =
        (0..schema.num_columns()).partition(|&i| schema.column(i).max_rep_level() == 0);
    let index = pandas_index(metadata);
    // pandas writes its index last, where it would be taken for the target.
    plain.sort_by_cached_key(|&i| !index.contains(&name(i)));

    let rows = files.iter().map(File::rows).fold(0, usize::saturating_add);
    limits::check_table(rows, plain.len())?;
    let groups = files.iter().flat_map(|file| file.metadata.row_groups());
    let chunks = groups.flat_map(|group| plain.iter().map(|&i| group.column(i)));
    limits::FILE_BYTES.check(total(chunks.map(|chunk| chunk.uncompressed_size())))?;

    let heading = |&i: &usize| match name(i) {
        name if name.starts_with(UNNAMED_INDEX) => "index".to_string(),
        name => name,
    };
    let columns = typed::columns(plain.iter().map(heading).collect(), plain.len(), spec);
    let mut table = Table::default();
    for (position, (&i, mut column)) in plain.iter().zip(columns.iter().cloned()).enumerate() {
        column.names_rows = index.contains(&name(i));
        if name(i).starts_with(UNNAMED_INDEX) {
            column.levels = Some(Vec::new());
        }
        crate::system::progress::tick(position, plain.len())?;
        let mut reader = ColumnReader::new(column, spec);
        for file in files {
            (file.read_column(i, &mut reader)).map_err(|error| error.within(name(i)))?;
        }
        // Only a whole column shows that the number of rows is true, and worth its memory.
        if position == 0 {
            crate::memory::check_for::<f32>(rows * columns.len())?;
            table = Table::new(columns.clone(), vec![0.0; rows * columns.len()]);
        }
        let (column, cells) = reader.finish();
        table.columns[position] = column;
        table.fill_column(position, cells);
    }
    let mut skipped = Vec::from_iter(lists.iter().map(|&i| schema.get_column_root(i).name()));
    skipped.dedup();
    if plain.is_empty() && !skipped.is_empty() {
        fail!("parquet-only-lists");
    }
    if !skipped.is_empty() {
        let message = message!("parquet-lists-skipped", names = names(skipped));
        table.notices.push(Notice::new(Code::Skipped, message));
    }
    Ok(table.noting(message!("read-as-parquet")))
}

/// The columns that were a data frame's index. One that only counted rows is not stored.
fn pandas_index(metadata: &ParquetMetaData) -> Vec<String> {
    let pairs = metadata.file_metadata().key_value_metadata();
    let about = (pairs.into_iter().flatten()).find(|pair| pair.key == "pandas");
    let about: serde_json::Value = about
        .and_then(|pair| serde_json::from_str(pair.value.as_ref()?).ok())
        .unwrap_or_default();
    (about["index_columns"].as_array().into_iter().flatten())
        .filter_map(|name| name.as_str().map(String::from))
        .collect()
}
