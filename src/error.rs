//! The one error type: a sentence for a person, with the place that it is about.

use std::fmt;
use std::path::Path;

use crate::text;

/// A mistake in an experiment, a data file or a saved file. Its text names the place, the cause
/// and, where there is one, the remedy.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    message: String,
    /// The path of the experiment key at fault, which `config` turns into a line.
    pub(crate) key: Vec<String>,
    /// The line and column in the experiment file, from 1.
    pub(crate) place: Option<(usize, usize)>,
}

/// The result of anything that can meet an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            key: Vec::new(),
            place: None,
        }
    }

    pub(crate) fn file(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }

    /// Blames `key`; callers add the enclosing keys as the error travels outward.
    pub(crate) fn under(mut self, key: impl ToString) -> Self {
        self.key.insert(0, key.to_string());
        self
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self {
            place: Some((line, column)),
            ..self
        }
    }

    pub(crate) fn without_place(self) -> Self {
        Self {
            place: None,
            ..self
        }
    }

    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::printable(&self.message))
    }
}

impl std::error::Error for Error {}

/// Returns early with a formatted [`Error`]; `key => "..."` also blames an experiment key.
macro_rules! fail {
    ($key:expr => $($format:tt)+) => {
        return Err($crate::error::Error::new(format!($($format)+)).under($key))
    };
    ($($format:tt)+) => { return Err($crate::error::Error::new(format!($($format)+))) };
}
pub(crate) use fail;
