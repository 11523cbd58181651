//! The source and the catalog must name the same messages, with the same fields.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::language::LANGUAGES;
use super::{Language, Message, counted, glossary, message};

type Fields = BTreeSet<String>;

fn source(path: &Path) -> String {
    let entries = crate::system::files::entries(path).unwrap();
    let read = |path: &std::path::PathBuf| match path.is_dir() {
        true => source(path),
        false if path.ends_with("words/tests.rs") => String::new(),
        false => std::fs::read_to_string(path).unwrap(),
    };
    let text: String = entries.iter().map(read).collect();
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    code.collect::<Vec<_>>().join("\n")
}

fn identifier(text: &str) -> String {
    let is_part = |c: &char| c.is_alphanumeric() || *c == '_';
    text.trim_start().chars().take_while(is_part).collect()
}

/// The arguments of the call whose opening bracket came just before `text`.
fn arguments(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth, mut in_text) = (Vec::new(), 0, 0, false);
    for (i, character) in text.char_indices() {
        match character {
            '"' if !text[..i].ends_with(['\\', '\'']) || text[..i].ends_with("\"'") => {
                in_text = !in_text
            }
            _ if in_text || text[i + character.len_utf8()..].starts_with('\'') => {}
            '(' | '[' | '{' => depth += 1,
            ',' | ')' if depth == 0 => {
                found.push(text[start..i].trim());
                start = i + 1;
                if character == ')' {
                    break;
                }
            }
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    found.retain(|argument| !argument.is_empty());
    found
}

fn uses() -> Vec<(String, Fields)> {
    let source = source(Path::new("src"));
    let mut found = Vec::new();
    for call in ["message!(", "fail!(", "counted("] {
        for (start, _) in source.match_indices(call) {
            let arguments = arguments(&source[start + call.len()..]);
            let id = arguments[0].rsplit("=>").next().unwrap().trim();
            let Some(id) = id.strip_prefix('"').and_then(|id| id.strip_suffix('"')) else {
                continue;
            };
            let fields = match call {
                "counted(" => ["count".to_string()].into(),
                _ => arguments[1..]
                    .iter()
                    .map(|field| identifier(field))
                    .collect(),
            };
            found.push((id.to_string(), fields));
        }
    }
    found
}

/// The fields of each message, and of each attribute as `id.attribute`.
fn patterns(files: &[&str]) -> BTreeMap<String, Fields> {
    let mut patterns = BTreeMap::<String, Fields>::new();
    let (mut id, mut key) = ("", String::new());
    for line in files.iter().flat_map(|file| file.lines()) {
        let first = line.split_whitespace().next().unwrap_or_default();
        if line.starts_with(|c: char| c.is_ascii_lowercase()) {
            (id, key) = (first, first.to_string());
        } else if first.starts_with('.') {
            key = format!("{id}{first}");
        }
        if !line.starts_with('#') && !line.is_empty() {
            let fields = patterns.entry(key.clone()).or_default();
            fields.extend(line.split("{ $").skip(1).map(identifier));
            fields.extend(line.split("($").skip(1).map(identifier));
        }
    }
    patterns
}

/// The fields of each message, with those of its attributes.
fn entries(files: &[&str]) -> BTreeMap<String, Fields> {
    let mut entries = BTreeMap::<String, Fields>::new();
    for (key, fields) in patterns(files) {
        let id = key.split('.').next().unwrap().to_string();
        entries.entry(id).or_default().extend(fields);
    }
    entries
}

#[test]
fn every_language_has_the_ids_attributes_and_fields_of_english() {
    let english = BTreeSet::from_iter(patterns(LANGUAGES[0].1));
    for (tag, files, _) in &LANGUAGES[1..] {
        let own = BTreeSet::from_iter(patterns(files));
        let (lacks, adds) = (&english - &own, &own - &english);
        assert!(
            lacks.is_empty() && adds.is_empty(),
            "{tag} lacks {lacks:?} and adds {adds:?}"
        );
    }
}

#[test]
fn every_file_parses_and_no_id_is_repeated() {
    for language in Language::all() {
        for file in language.files() {
            if let Err((_, faults)) = fluent_bundle::FluentResource::try_new(file.to_string()) {
                let line = file[faults[0].pos.start..].lines().next();
                panic!("{}: {} at {line:?}", language.tag(), faults[0]);
            }
        }
        assert!(language.speak(|| counted("rows", 1).is_known()));
    }
}

#[test]
fn every_data_set_and_generator_is_described() {
    for name in crate::data::builtin::names() {
        assert!(Message::named(format!("about-{name}")).is_known(), "{name}");
    }
}

#[test]
fn every_term_has_one_sentence_and_accents_do_not_upset_the_order() {
    for language in Language::all() {
        for (term, meaning) in language.speak(glossary) {
            assert!(meaning.ends_with('.') && !meaning.contains(". "), "{term}");
        }
    }
    let spanish = Language::tagged("es").unwrap().speak(glossary);
    let place = |term| spanish.iter().position(|(own, _)| own == term).unwrap();
    assert!(place("celda") < place("época") && place("época") < place("exactitud"));
}

#[test]
fn every_message_has_words_and_all_words_are_used() {
    let (uses, entries) = (uses(), entries(LANGUAGES[0].1));
    let wrong: Vec<_> = (uses.iter())
        .filter(|(id, fields)| entries.get(id) != Some(fields))
        .map(|(id, fields)| format!("{id}: {fields:?} against {:?}", entries.get(id)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    // Tables hold ids as plain text, or make them from a name.
    let source = source(Path::new("src"));
    let is_made = |id: &str| {
        ["about-", "term-", "meaning-"]
            .iter()
            .any(|start| id.starts_with(start))
    };
    let is_unused = |id: &&String| !is_made(id) && !source.contains(&format!("\"{id}\""));
    let unused: Vec<_> = entries.keys().filter(is_unused).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn counts_are_grouped_and_choose_their_plural() {
    let rows = [1, 2, 33_624_835].map(|rows| counted("rows", rows).to_string());
    assert_eq!(rows, ["1 row", "2 rows", "33,624,835 rows"]);
    let place = message!("at-line", line = 12_345_usize);
    assert_eq!(place.to_string(), "line 12345");
}

#[test]
fn a_field_is_only_ever_text() {
    let name = "{ $rows } -> [one] \\u0041";
    assert_eq!(Message::verbatim(name).to_string(), name);
}

#[test]
fn only_the_command_line_hears_of_flags() {
    let remedy = message!("choose-another-target");
    let message = Message::verbatim("x").with_remedy(remedy);
    assert!(message.for_command_line().contains("--target"));
    assert!(!message.to_string().contains("--"));
}

/// Headings that anyone understands.
const PLAIN_HEADINGS: [&str; 26] = [
    "column",
    "role",
    "type",
    "missing",
    "values",
    "note",
    "at the end",
    "formula",
    "of the inputs",
    "data set",
    "data",
    "metric",
    "mean",
    "against",
    "wins",
    "ties",
    "losses",
    "rows",
    "error",
    "train",
    "backward",
    "transport",
    "sharing",
    "solve",
    "lenient",
    "balanced",
];

#[test]
fn the_glossary_has_the_screens_terms_and_no_others() {
    use crate::data::Task;
    let terms = Vec::from_iter(glossary().into_iter().map(|(term, _)| term.to_lowercase()));
    let stem = |term: &str| term.split([' ', '\'']).next().unwrap().to_string();
    let english = LANGUAGES[0].1.concat();
    let headings = english.lines().filter(|line| line.starts_with("heading-"));
    let headings = headings.map(|line| line.split(" = ").nth(1).unwrap().to_string());
    let metrics =
        [Task::Classification, Task::Regression, Task::None].map(crate::score::Metric::all);
    let metrics = metrics
        .into_iter()
        .flatten()
        .map(|metric| metric.label().to_string());
    let is_explained = |label: &String| {
        let words = Vec::from_iter(label.to_lowercase().split(' ').map(String::from));
        PLAIN_HEADINGS.contains(&&**label)
            || terms.iter().any(|term| {
                words.iter().any(|word| {
                    word.strip_prefix(&stem(term))
                        .is_some_and(|rest| ["", "s", "es"].contains(&rest))
                })
            })
    };
    assert_eq!(
        Vec::from_iter(headings.chain(metrics).filter(|own| !is_explained(own))),
        [""; 0]
    );

    let is_elsewhere = |line: &&str| !line.starts_with("term-");
    let lessons = crate::config::builtin::EXPERIMENTS
        .iter()
        .map(|own| own.text);
    let shown = String::from_iter(english.lines().filter(is_elsewhere).chain(lessons))
        .to_lowercase()
        + &crate::config::schema().to_lowercase();
    let unused = terms.iter().filter(|term| {
        !shown.contains(&stem(term)) && !["r²", "mae", "rmse", "k-nn"].contains(&&***term)
    });
    assert_eq!(Vec::from_iter(unused), [""; 0]);
}
