//! The JSON files of saved runs and studies.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::migrate::FORMAT;
use crate::error::{Error, Result, fail};
use crate::system::files;
use crate::words::{Message, message};
use crate::{limits, memory};

/// The memory that a byte of JSON can take as a [`Value`].
const BYTES_AS_VALUE: usize = 16;

/// The record's fields, after the `format` that they are in.
pub fn to_json(record: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u64,
        #[serde(flatten)]
        record: T,
    }
    let format = FORMAT;
    serde_json::to_vec(&Versioned { format, record }).expect("records have string keys")
}

pub fn damaged(path: &Path, cause: Message) -> Error {
    Error::new(message!("file-damaged", path, cause))
}

/// `migrate` is applied to a record of an earlier format.
pub fn read<T: DeserializeOwned>(path: &Path, migrate: fn(&mut Value)) -> Result<T> {
    let bytes = files::read(path, limits::FILE_BYTES)?;
    let invalid = |cause: serde_json::Error| damaged(path, Message::verbatim(cause));
    if bytes.starts_with(format!("{{\"format\":{FORMAT},").as_bytes()) {
        return serde_json::from_slice(&bytes).map_err(invalid);
    }
    memory::check(BYTES_AS_VALUE * bytes.len()).map_err(|error| error.within(path))?;
    let mut record = Value::Object(serde_json::from_slice(&bytes).map_err(invalid)?);
    match record["format"].as_u64() {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => fail!(
            "run-format-too-new",
            path,
            format = format.to_string(),
            newest = FORMAT.to_string()
        ),
        _ => migrate(&mut record),
    }
    serde_json::from_value(record).map_err(invalid)
}

/// Another shard may get there first, and its header is then checked like any other.
pub fn create_header(path: &Path, header: &impl Serialize) -> Result<()> {
    files::create(path, &to_json(header))
        .or_else(|error| if path.exists() { Ok(()) } else { Err(error) })
}

/// What a crash leaves of a file: nothing, a beginning, or zeros where the rest should be.
pub fn is_cut_short(path: &Path) -> bool {
    files::read(path, limits::FILE_BYTES).is_ok_and(|bytes| {
        let written = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        serde_json::from_slice::<serde::de::IgnoredAny>(written).is_err_and(|fault| fault.is_eof())
    })
}
