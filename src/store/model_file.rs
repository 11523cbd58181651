//! A trained model as one safetensors file. Its metadata holds the method and the encoding.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use safetensors::SafeTensors;
use safetensors::tensor::TensorView;

use super::migrate::{self, FORMAT};
use crate::data::Encoder;
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::model::{Decision, Method, Problem, Tensors, Trained};
use crate::system::files;
use crate::words::message;

const FORMAT_KEY: &str = "hebblab_format";
/// The metadata that the checksum covers.
const CHECKED: [&str; 3] = ["decision", "encoder", "method"];
/// The most that safetensors allows.
const LONGEST_HEADER: u64 = 100_000_000;

type Metadata = BTreeMap<String, String>;

/// Refuses a place where a model cannot go, or would replace a file that is not a model.
pub fn check_destination(path: &Path) -> Result<()> {
    files::check_writable(path)?;
    let mut start = Vec::new();
    if let Ok(file) = std::fs::File::open(path) {
        file.take(LONGEST_HEADER)
            .read_to_end(&mut start)
            .map_err(|cause| Error::reading(path, cause))?;
    }
    // Looking for the key, not loading, lets a damaged model be replaced too.
    let key = format!("\"{FORMAT_KEY}\":");
    if !start.is_empty()
        && !start
            .windows(key.len())
            .any(|bytes| bytes == key.as_bytes())
    {
        fail!("not-a-model-left-alone", path);
    }
    Ok(())
}

/// A changed weight is still a number, so only a checksum can tell that it changed.
fn checksum(metadata: &Metadata, tensors: &Tensors) -> String {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    for (_, text) in metadata
        .iter()
        .filter(|(key, _)| CHECKED.contains(&key.as_str()))
    {
        hash.update(text.as_bytes());
    }
    for (name, (_, shape, bytes)) in &tensors.0 {
        hash.update(format!("{name}{shape:?}").as_bytes());
        hash.update(bytes);
    }
    format!("{:016x}", hash.digest())
}

/// The library writes the metadata in a random order, which would make equal models differ as files.
fn sort_header(file: &mut [u8]) {
    let (length, rest) = file.split_first_chunk_mut().expect("it has a header");
    let header = &mut rest[..u64::from_le_bytes(*length) as usize];
    let mut keys: serde_json::Value = serde_json::from_slice(header).expect("it is JSON");
    keys["__metadata__"].sort_all_objects();
    serde_json::to_writer(header, &keys).expect("the same keys take the same room");
}

pub fn save(trained: &Trained, path: &Path) -> Result<()> {
    check_destination(path)?;
    let _stage = crate::system::progress::stage(message!("stage-writing", path));
    // As tensors, and as the file.
    crate::memory::check(2 * trained.learner.cost().bytes)
        .map_err(|error| Error::writing(path, error))?;
    let tensors = trained.learner.save();
    let method = serde_json::json!(trained.method).to_string();
    let encoder = serde_json::to_string(&*trained.encoder).expect("an encoder has string keys");
    let decision = serde_json::json!(trained.decision).to_string();
    let metadata = [
        (FORMAT_KEY, FORMAT.to_string()),
        ("hebblab_version", env!("CARGO_PKG_VERSION").to_string()),
        ("decision", decision),
        ("method", method),
        ("encoder", encoder),
    ];
    let mut metadata = Metadata::from(metadata.map(|(key, value)| (key.to_string(), value)));
    metadata.insert("checksum".into(), checksum(&metadata, &tensors));
    let views = tensors.0.iter().map(|(name, (kind, shape, bytes))| {
        (
            name,
            TensorView::new(*kind, shape.clone(), bytes).expect("sizes agree"),
        )
    });
    let mut bytes = safetensors::serialize(views, Some(metadata.into_iter().collect()))
        .map_err(|cause| Error::writing(path, cause))?;
    sort_header(&mut bytes);
    files::replace(path, &bytes)
}

pub fn load(path: &Path) -> Result<Trained> {
    let _stage = crate::system::progress::stage(message!("stage-reading", name = path));
    parse(&files::read(path, limits::FILE_BYTES)?).map_err(|error| error.within(path))
}

fn parse(bytes: &[u8]) -> Result<Trained> {
    let unreadable = |cause: safetensors::SafeTensorError| {
        Error::new(message!("model-unreadable", cause = cause.to_string()))
    };
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let metadata = Metadata::from_iter(header.metadata().clone().unwrap_or_default());
    let format = match metadata
        .get(FORMAT_KEY)
        .and_then(|format| format.parse::<u64>().ok())
    {
        None => fail!("foreign-safetensors"),
        Some(format) if format > FORMAT => {
            fail!(
                "model-format-too-new",
                format = format.to_string(),
                newest = FORMAT.to_string()
            )
        }
        Some(format) => format,
    };
    // As tensors, and as the model.
    crate::memory::check(2 * bytes.len())?;
    let file = SafeTensors::deserialize(bytes).map_err(unreadable)?;
    let tensors = file.iter().map(|(name, view)| {
        (
            name.to_string(),
            (view.dtype(), view.shape().to_vec(), view.data().to_vec()),
        )
    });
    rebuild(format, metadata, Tensors(tensors.collect()))
        .map_err(|error| error.within(message!("model-damaged")))
}

fn rebuild(format: u64, mut metadata: Metadata, mut tensors: Tensors) -> Result<Trained> {
    if format < FORMAT {
        migrate::model(&mut metadata, &mut tensors)?;
    } else if (metadata.get("checksum")).is_some_and(|own| *own != checksum(&metadata, &tensors)) {
        fail!("model-checksum");
    }
    let field = |key: &str| metadata.get(key).map_or("", String::as_str);
    let invalid = |cause: serde_json::Error| Error::from_cause(cause);
    let decision: Decision = serde_json::from_str(field("decision")).map_err(invalid)?;
    let method: Method = serde_json::from_str(field("method")).map_err(invalid)?;
    let encoder: Encoder = serde_json::from_str(field("encoder")).map_err(invalid)?;
    let problem = Problem::encoded_by(&encoder);
    let image_fits = problem
        .image
        .is_none_or(|image| image.values() == problem.inputs && [1, 3].contains(&image.channels));
    if problem.inputs == 0
        || problem.classes == Some(1)
        || !image_fits
        || !decision.suits(encoder.classes.len())
    {
        fail!("model-impossible");
    }
    method.check(&problem)?;
    Ok(Trained {
        learner: method.load(&problem, &tensors)?,
        method,
        encoder: Arc::new(encoder),
        decision,
        history: Vec::new(),
    })
}
