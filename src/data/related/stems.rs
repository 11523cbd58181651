//! The parts of a row's name that it may share with its relatives: `309` in `309_1`, `patient_01` in
//! `patient_01/img_1.png`, or `img7` in `img7_flip.png`.

use std::ops::Range;

use rustc_hash::FxHashSet;

const MAX_WORDS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stem {
    Folder,
    /// So many words from the start.
    Start(usize),
    AllButLastWord,
    /// `S01` in `S01T03`.
    ToFirstNumber,
    /// One word, counted from 0.
    Word(usize),
    LastWord,
}

/// The words of a name, leaving out a file's ending.
fn words(name: &str) -> impl Iterator<Item = Range<usize>> {
    let is_ending = |ending: &str| {
        (3..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let bare = (name.rsplit_once('.').filter(|(_, end)| is_ending(end))).map_or(name, |(b, _)| b);
    let words = bare.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr().addr() - name.as_ptr().addr();
        start..start + word.len()
    })
}

fn before_first_number(name: &str) -> &str {
    &name[..name.find(|c: char| c.is_ascii_digit()).unwrap_or(0)]
}

impl Stem {
    /// The stems that some of `names` share, and no two that group them alike.
    pub fn candidates(names: &[&str], min_groups: usize) -> Vec<Self> {
        let lengths = names.iter().map(|name| words(name).count());
        let length = lengths.max().unwrap_or(0).min(MAX_WORDS);
        // Without a common beginning, the first number may be a random part of a hash.
        let start = names.first().map_or("", |name| before_first_number(name));
        let begin_alike =
            !start.is_empty() && names.iter().all(|name| before_first_number(name) == start);
        let mut stems = vec![Self::Folder];
        stems.extend((1..=length).map(Self::Start));
        stems.push(Self::AllButLastWord);
        stems.extend(begin_alike.then_some(Self::ToFirstNumber));
        stems.extend((1..length).map(Self::Word).chain([Self::LastWord]));
        let mut seen = FxHashSet::default();
        stems.retain(|stem| {
            let groups = crate::data::Groups::by_text(names.iter().map(|name| stem.of(name)));
            (min_groups..names.len()).contains(&groups.count) && seen.insert(groups.of_row)
        });
        stems
    }

    /// A name that lacks such a part is its own stem.
    pub fn of(self, name: &str) -> &str {
        let up_to = |word: Option<Range<usize>>| word.map(|word| 0..word.end);
        let part = match self {
            Self::Folder => name.rfind(['/', '\\']).map(|end| 0..end),
            Self::Start(count) => up_to(words(name).take(count).last()),
            Self::AllButLastWord => up_to(words(name).nth(words(name).count().saturating_sub(2))),
            Self::ToFirstNumber => {
                let rest = &name[before_first_number(name).len()..];
                Some(0..name.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len())
            }
            Self::Word(index) => words(name).nth(index),
            Self::LastWord => words(name).last(),
        };
        part.map_or(name, |part| &name[part])
    }

    /// Whether it begins where the name does, and so takes in the folders above it.
    pub fn is_prefix(self) -> bool {
        !matches!(self, Self::Word(_) | Self::LastWord)
    }
}
