//! The arrays and attributes of an HDF5 file, by their paths.

use hdf5_reader::error::{Error as Hdf5Error, Result as Hdf5Result};
use hdf5_reader::messages::HdfMessage;
use hdf5_reader::messages::layout::DataLayout;
use hdf5_reader::{Attribute, ByteOrder, Dataset, Datatype, Hdf5File};

use crate::data::format::archive::damaged;
use crate::data::format::binary::{Binary, Decoded, Kind};
use crate::data::format::typed;
use crate::data::storage::room_for;
use crate::error::{Error, Result, fail};
use crate::system::progress;
use crate::words::message;
use crate::{limits, memory};

/// Deflate packs no better than this, so an array that claims more than that of its file is damaged.
const BEST_PACKING: u64 = 1_032;
/// A piece of this size is still in the cache when it is decoded.
const PIECE_BYTES: usize = 256 << 10;

pub struct File(Hdf5File);

pub fn unreadable(cause: Hdf5Error) -> Error {
    match cause {
        Hdf5Error::Context { source, .. } => unreadable(*source),
        Hdf5Error::UnsupportedFilter(filter) => Error::new(message!("hdf5-filter", filter)),
        _ => damaged(cause),
    }
}

pub fn binary(datatype: &Datatype) -> Option<Binary> {
    let (kind, size, order) = match *datatype {
        Datatype::FixedPoint {
            size,
            signed: true,
            byte_order,
        } => (Kind::Signed, size, byte_order),
        Datatype::FixedPoint {
            size, byte_order, ..
        } => (Kind::Unsigned, size, byte_order),
        Datatype::FloatingPoint { size, byte_order } => (Kind::Float, size, byte_order),
        // How h5py stores true and false.
        Datatype::Enum { ref base, .. } => return binary(base),
        _ => return None,
    };
    Binary::new(kind, size.into(), order == ByteOrder::BigEndian)
}

/// Checks an array that is read at once, as names and annotations are. Returns its length.
pub fn check_column(array: &Dataset) -> Result<usize> {
    let count = array.num_elements().map_err(unreadable)? as usize;
    limits::ROWS.check(count)?;
    memory::check(2 * array.raw_byte_len().map_err(unreadable)? + count * typed::BYTES_PER_ROW)?;
    Ok(count)
}

impl File {
    pub fn new(opened: Hdf5Result<Hdf5File>) -> Result<Self> {
        opened.map(Self).map_err(unreadable)
    }

    pub fn is_group(&self, path: &str) -> bool {
        self.0.group(path).is_ok()
    }

    pub fn has(&self, path: &str) -> bool {
        self.is_group(path) || self.0.dataset(path).is_ok()
    }

    /// The names of a group's groups, and of its arrays.
    pub fn members(&self, path: &str) -> Hdf5Result<(Vec<String>, Vec<String>)> {
        self.0.group(path)?.member_names()
    }

    /// The first of a group's attributes `names` that it has.
    pub fn attribute(&self, path: &str, names: &[&str]) -> Option<Attribute> {
        let group = self.0.group(path).ok()?;
        names.iter().find_map(|name| group.attribute(name).ok())
    }

    /// An array whose size its file could hold.
    pub fn array(&self, path: &str) -> Result<Dataset> {
        let array = self.0.dataset(path).map_err(unreadable)?;
        let bytes = array.raw_byte_len().map_err(unreadable)? as u64;
        let count = array.num_elements().map_err(unreadable)?;
        if bytes.max(count) / BEST_PACKING > self.0.storage().len() {
            fail!("hdf5-array-damaged", path);
        }
        Ok(array)
    }

    pub fn strings(&self, path: &str) -> Result<Vec<String>> {
        let array = self.array(path)?;
        check_column(&array)?;
        array.read_strings().map_err(unreadable)
    }

    pub fn numbers<T: Decoded>(&self, path: &str) -> Result<Vec<T>> {
        let array = self.array(path)?;
        let (Some(binary), &[count]) = (binary(array.dtype()), array.shape()) else {
            fail!("hdf5-array-damaged", path);
        };
        limits::STORED_VALUES.check(count as usize)?;
        let mut numbers = room_for(count as usize)?;
        self.visit_rows(path, &mut |bytes| {
            binary.decode(bytes, &mut numbers);
            Ok(())
        })?;
        Ok(numbers)
    }

    /// Goes through the bytes of a vector or a matrix in order, some whole rows at a time.
    pub fn visit_rows(&self, path: &str, visit: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let array = self.array(path)?;
        let all = array.raw_byte_len().map_err(unreadable)?;
        let (1.., &[rows] | &[rows, _]) = (all, array.shape()) else {
            return Ok(());
        };
        let row_bytes = all / rows as usize;
        let mut done = 0;
        let visit = &mut |bytes: &[u8]| {
            done += bytes.len();
            progress::tick(done, all).and_then(|()| visit(bytes))
        };
        let header = (self.0.get_or_parse_header(array.address())).map_err(unreadable)?;
        let layout = header.messages.iter().find_map(|message| match message {
            HdfMessage::DataLayout(own) => Some(&own.layout),
            _ => None,
        });
        match layout {
            Some(DataLayout::Chunked { .. }) => visit_chunks(&array, path, row_bytes, visit),
            Some(&DataLayout::Contiguous { address, size }) if size == all as u64 => {
                let step = PIECE_BYTES.next_multiple_of(row_bytes);
                (0..all).step_by(step).try_for_each(|start| {
                    let at = address.saturating_add(start as u64);
                    let piece = self.0.storage().read_range(at, step.min(all - start));
                    visit(&piece.map_err(unreadable)?)
                })
            }
            Some(DataLayout::Compact { data }) if data.len() == all => visit(data),
            _ => fail!("hdf5-array-damaged", path),
        }
    }
}

/// Chunks are tiles, which come row by row and overhang the array's edges. The tiles that lie side
/// by side are joined into a band of whole rows.
fn visit_chunks(
    array: &Dataset,
    path: &str,
    row_bytes: usize,
    visit: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let (rows, size) = (
        array.shape()[0] as usize,
        array.raw_element_size().map_err(unreadable)?,
    );
    // Where the next tile must start: its row, and its byte within that row.
    let (mut top, mut left, mut band) = (0, 0, Vec::new());
    for chunk in array.iter_chunks().map_err(unreadable)? {
        let chunk = chunk.map_err(unreadable)?;
        let across = chunk.offsets().get(1).copied().unwrap_or(0);
        if top == rows || [chunk.offsets()[0], across] != [top as u64, (left / size) as u64] {
            fail!("hdf5-array-damaged", path);
        }
        let height = (chunk.shape()[0] as usize).min(rows - top);
        let tile_bytes = chunk.bytes().len() / chunk.shape()[0] as usize;
        if tile_bytes == row_bytes {
            visit(&chunk.bytes()[..height * row_bytes])?;
            top += height;
            continue;
        }
        let more = (height * row_bytes).saturating_sub(band.len());
        memory::reserve(&mut band, more)?;
        band.resize(height * row_bytes, 0);
        let used = tile_bytes.min(row_bytes - left);
        for (row, tile) in band
            .chunks_mut(row_bytes)
            .zip(chunk.bytes().chunks(tile_bytes))
        {
            row[left..][..used].copy_from_slice(&tile[..used]);
        }
        left += used;
        if left == row_bytes {
            visit(&band)?;
            (top, left) = (top + height, 0);
        }
    }
    if top < rows {
        fail!("hdf5-array-damaged", path);
    }
    Ok(())
}
