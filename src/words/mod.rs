//! What hebblab says. Code makes a [`Message`], which is an id and its fields; the words are in
//! `locales/`, and are looked up only when a message is shown.

mod catalog;
mod fields;
mod glossary;
mod language;
mod phrases;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use catalog::translation;
pub use glossary::glossary;
pub use language::Language;
pub use phrases::{counted, joined, names, near_miss, suggest};
use serde::{Deserialize, Serialize};

/// One pointer wide, since every `Result` has room for one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Message(Arc<Parts>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Parts {
    id: Cow<'static, str>,
    fields: Vec<(Cow<'static, str>, Field)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Field {
    Text(String),
    /// Shown with its digits in groups, and able to choose a plural.
    Count(usize),
    Message(Message),
    /// Messages, and what stands between them.
    Joined(Vec<Message>, String),
}

impl Message {
    /// Use [`message!`], whose ids a test checks.
    pub fn new(id: &'static str, fields: &[(&'static str, Filling)]) -> Self {
        let fields = (fields.iter()).map(|&(name, filling)| (name.into(), filling.into()));
        Self(Arc::new(Parts {
            id: id.into(),
            fields: fields.collect(),
        }))
    }

    /// A message with no fields, for tables that can only hold its id.
    pub fn named(id: impl Into<Cow<'static, str>>) -> Self {
        Self(Arc::new(Parts {
            id: id.into(),
            fields: Vec::new(),
        }))
    }

    /// Text that is the same in every language: a name, a formula, or a library's own words.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        message!("verbatim", text = text.to_string())
    }

    /// Adds what to do about it, if anything is known.
    pub fn with_remedy(self, remedy: impl Into<Option<Self>>) -> Self {
        match remedy.into() {
            Some(remedy) => message!("with-remedy", problem = self, remedy),
            None => self,
        }
    }

    /// Whether this version has words for it.
    #[cfg(test)]
    pub fn is_known(&self) -> bool {
        catalog::word(self, catalog::Audience::Anyone).is_some()
    }

    /// A message from a saved run, unless this version would say something else than `english`.
    pub fn as_saved(&self, english: &str) -> Self {
        match self.in_english() == english {
            true => self.clone(),
            false => Self::verbatim(english),
        }
    }

    /// The wording that a saved run keeps, whoever made it.
    pub fn in_english(&self) -> String {
        Language::ENGLISH.speak(|| self.to_string())
    }

    /// The wording for the command line, which may name a flag.
    pub fn for_command_line(&self) -> String {
        catalog::words(self, catalog::Audience::CommandLine)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&catalog::words(self, catalog::Audience::Anyone))
    }
}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.to_string()
    }
}

/// A field, borrowed: the many places that make a message then have nothing to copy or to free.
#[derive(Clone, Copy)]
pub enum Filling<'a> {
    Text(&'a str),
    Path(&'a Path),
    Count(usize),
    Message(&'a Message),
    Joined(&'a [Message], &'a str),
}

impl From<Filling<'_>> for Field {
    fn from(filling: Filling) -> Self {
        match filling {
            Filling::Text(text) => Self::Text(text.to_string()),
            Filling::Path(path) => Self::Text(path.display().to_string()),
            Filling::Count(count) => Self::Count(count),
            Filling::Message(message) => Self::Message(message.clone()),
            Filling::Joined(parts, between) => Self::Joined(parts.to_vec(), between.to_string()),
        }
    }
}

/// What can fill a message's field.
pub trait ToField {
    fn to_field(&self) -> Filling<'_>;
}

impl ToField for str {
    fn to_field(&self) -> Filling<'_> {
        Filling::Text(self)
    }
}

impl ToField for String {
    fn to_field(&self) -> Filling<'_> {
        Filling::Text(self)
    }
}

impl ToField for Path {
    fn to_field(&self) -> Filling<'_> {
        Filling::Path(self)
    }
}

impl ToField for usize {
    fn to_field(&self) -> Filling<'_> {
        Filling::Count(*self)
    }
}

impl ToField for Message {
    fn to_field(&self) -> Filling<'_> {
        Filling::Message(self)
    }
}

impl<T: ToField + ?Sized> ToField for &T {
    fn to_field(&self) -> Filling<'_> {
        (**self).to_field()
    }
}

/// `message!("id", name, rows = table.rows())`: a field with no value takes the variable of its name.
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports, reason = "the caller may have it in scope")]
        use $crate::words::ToField as _;
        $crate::words::Message::new($id, &[$((
            stringify!($name),
            $crate::words::message!(@value $name $($value)?).to_field(),
        )),*])
    }};
}
pub(crate) use message;
