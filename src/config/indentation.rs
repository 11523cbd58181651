//! Finding a line whose only fault is its indentation. YAML takes such a line for a key of the wrong
//! section, or stops at a later one.

use super::outline::{Outline, indentation};
use super::{reference, yaml};
use crate::error::Error;
use crate::words::message;

/// Each try reads the text again, so a very long one is not searched.
const MAX_BYTES: usize = 20_000;
const MAX_SPACES: usize = 16;

/// The text with `spaces` before one line. With `with_block`, the lines under it move too.
fn shifted(lines: &[&str], number: usize, spaces: usize, with_block: bool) -> String {
    let leading = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let now = leading(lines[number]);
    let is_under = |line: &&&str| with_block && leading(line) > now;
    let moved = number..=number + lines[number + 1..].iter().take_while(is_under).count();
    let shift = |(i, line): (usize, &&str)| match moved.contains(&i) {
        true => format!("{}{}\n", " ".repeat(spaces), &line[now..]),
        false => format!("{line}\n"),
    };
    lines.iter().enumerate().map(shift).collect()
}

/// The first key of a line, if the line starts with one.
fn key_at(outline: Outline, number: usize) -> Option<Vec<String>> {
    let (path, _) = outline.keys.into_iter().find(|(_, own)| *own == number)?;
    Some(path)
}

fn is_misplaced(path: &[String]) -> bool {
    let around = &path[..path.len() - 1];
    let takes_any_key = |key: &String| {
        [
            "rules",
            "set",
            "solution",
            "sweep",
            "tune",
            "description",
            "text",
            "hint",
        ]
        .contains(&&**key)
    };
    reference::setting(path).is_none() && !around.iter().any(takes_any_key)
}

/// `blamed` is the line at which the parser stopped, from 1, if it did.
pub fn mistake(text: &str, blamed: Option<usize>) -> Option<Error> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let lines = Vec::from_iter(text.lines());
    let mut keys = Outline::of(text).keys;
    keys.dedup_by_key(|(_, number)| *number);
    let starts_line = |(path, number): &&(Vec<String>, usize)| {
        lines[*number][indentation(lines[*number])..].starts_with(&path[path.len() - 1])
    };
    let keys = Vec::from_iter(keys.iter().filter(starts_line));
    let misplaced = keys.iter().find(|(path, _)| is_misplaced(path));
    let near_parser = keys
        .iter()
        .rev()
        .filter(|(_, number)| Some(*number) < blamed);
    misplaced
        .into_iter()
        .chain(near_parser.take(2))
        .find_map(|&&(_, number)| {
            let line = lines[number];
            let now = line.len() - line.trim_start_matches(' ').len();
            let mut others = Vec::from_iter((0..=MAX_SPACES).filter(|&spaces| spaces != now));
            others.sort_by_key(|spaces| (spaces % 2, spaces.abs_diff(now)));
            let mut tries = others
                .into_iter()
                .flat_map(|own| [(own, false), (own, true)]);
            tries.find_map(|(spaces, with_block)| {
                let mended = shifted(&lines, number, spaces, with_block);
                let path = key_at(Outline::of(&mended), number)?;
                reference::setting(&path).and(yaml::parse(&mended).ok())?;
                let sentence = match &path[..] {
                    [.., section, key] => message!("wrong-indentation", key, section, spaces, now),
                    _ => message!("wrong-indentation-at-top", key = path[0]),
                };
                Some(Error::new(sentence).at(number + 1, now + 1))
            })
        })
}

#[cfg(test)]
mod tests {
    use crate::config::Draft;

    #[test]
    fn any_key_that_is_indented_wrongly_is_blamed_for_that_at_its_line() {
        let text = "data:\n  source: iris\n  scale: none\nevaluation:\n  folds: 3\nmodels:\n  - name: a\n    mlp:\n      hidden: [2]\n      epochs: 1\n";
        for (number, spaces) in [
            (3, 0),
            (3, 1),
            (3, 4),
            (4, 2),
            (5, 0),
            (8, 2),
            (8, 6),
            (9, 4),
            (10, 4),
            (10, 8),
        ] {
            let mut lines = Vec::from_iter(text.lines().map(String::from));
            lines[number - 1] = " ".repeat(spaces) + lines[number - 1].trim_start();
            let error = Draft::from_text(&lines.join("\n"), "lab")
                .validate()
                .err()
                .unwrap();
            assert!(error.to_string().contains("indent"), "{number}: {error}");
            assert_eq!(error.place, Some((number, spaces + 1)), "{error}");
        }
    }

    #[test]
    fn a_misspelt_key_is_not() {
        let draft = Draft::from_text("data:\n  source: iris\n  scal: none\nmodels: [knn]", "lab");
        assert!(
            draft
                .validate()
                .err()
                .unwrap()
                .to_string()
                .contains("`scale`")
        );
    }
}
