//! The one error type: a message for a person, with the place that it is about.

use std::fmt;
use std::path::Path;

use crate::text;
use crate::words::{Filling, Message, ToField, message};

/// A mistake in an experiment, a data file or a saved file. Its text names the place, the cause
/// and, where there is one, the remedy.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    pub(crate) message: Message,
    /// The path of the experiment key at fault, which `config` turns into a line.
    pub(crate) key: Vec<String>,
    /// The line and column in the experiment file, from 1.
    pub(crate) place: Option<(usize, usize)>,
    /// The key's text, and the position of the character at fault in it.
    pub(crate) character: Option<Box<(String, usize)>>,
}

/// The result of anything that can meet an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: Message) -> Self {
        Self {
            message,
            key: Vec::new(),
            place: None,
            character: None,
        }
    }

    /// A library's or the system's own words.
    pub(crate) fn from_cause(cause: impl fmt::Display) -> Self {
        Self::new(Message::verbatim(cause))
    }

    pub(crate) fn reading(path: &Path, cause: impl fmt::Display) -> Self {
        Self::from_cause(cause).within(message!("cannot-read", path))
    }

    pub(crate) fn writing(path: &Path, cause: impl fmt::Display) -> Self {
        Self::from_cause(cause).within(message!("cannot-write", path))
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

    pub(crate) fn at_character(self, text: &str, position: usize) -> Self {
        Self {
            character: Some(Box::new((text.to_string(), position))),
            ..self
        }
    }

    pub(crate) fn without_place(self) -> Self {
        Self {
            place: None,
            ..self
        }
    }

    pub(crate) fn within(mut self, place: impl ToField) -> Self {
        self.message = message!("within", place, problem = self.message);
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: impl Into<Option<Message>>) -> Self {
        self.message = self.message.with_remedy(remedy);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::printable(&self.message.to_string()))
    }
}

impl std::error::Error for Error {}

impl ToField for Error {
    fn to_field(&self) -> Filling<'_> {
        self.message.to_field()
    }
}

/// Returns early with an [`Error`] made as by `message!`; `key => ...` also blames an experiment key.
macro_rules! fail {
    ($key:expr => $($message:tt)+) => {
        return Err($crate::error::Error::new($crate::words::message!($($message)+)).under($key))
    };
    ($($message:tt)+) => {
        return Err($crate::error::Error::new($crate::words::message!($($message)+)))
    };
}
pub(crate) use fail;
