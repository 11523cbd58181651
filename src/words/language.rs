//! The languages, and which of them is being spoken.

use std::cell::Cell;
use std::sync::OnceLock;

macro_rules! files {
    ($tag:literal) => {
        files!($tag: "commands", "common", "data", "decisions", "experiment", "explorer",
            "figures", "forest", "formulas", "glossary", "homework", "inside", "keys", "models", "network", "notices",
            "play", "reading", "related", "report", "resources", "single-cell", "spiking", "store", "streams", "studies", "terms",
            "views")
    };
    ($tag:literal: $($name:literal),+) => {
        &[$(include_str!(concat!("../../locales/", $tag, "/", $name, ".ftl"))),+]
    };
}

/// Each tag with its messages, and its translations of what English has in other places: the
/// built-in experiments, the command line's help and the meanings of settings.
pub const LANGUAGES: [(&str, &[&str], &[&str]); 2] = [
    ("en", files!("en"), &[]),
    (
        "es",
        files!("es"),
        files!("es": "course", "help", "settings"),
    ),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Language(usize);

/// For the screen, and for files.
static CHOSEN: OnceLock<[Language; 2]> = OnceLock::new();

thread_local! {
    static SPOKEN: Cell<Option<Language>> = const { Cell::new(None) };
}

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    pub fn tagged(tag: &str) -> Option<Self> {
        Self::all().find(|language| language.tag() == tag)
    }

    /// Settles the languages of this process. Until then both are English.
    pub fn choose(shown: Self, saved: Self) {
        _ = CHOSEN.set([shown, saved]);
    }

    pub fn current() -> Self {
        let chosen = CHOSEN.get().map(|[shown, _]| *shown);
        SPOKEN.get().or(chosen).unwrap_or(Self::ENGLISH)
    }

    /// The language of exported reports and figures.
    pub fn of_files() -> Self {
        CHOSEN.get().map_or(Self::ENGLISH, |[_, saved]| *saved)
    }

    /// Does `work` with this thread's messages worded in this language.
    pub fn speak<T>(self, work: impl FnOnce() -> T) -> T {
        let before = SPOKEN.replace(Some(self));
        let result = work();
        SPOKEN.set(before);
        result
    }

    pub fn tag(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    pub(super) fn index(self) -> usize {
        self.0
    }

    pub(super) fn files(self) -> impl Iterator<Item = &'static str> {
        let (_, messages, translations) = LANGUAGES[self.0];
        messages.iter().chain(translations).copied()
    }
}
