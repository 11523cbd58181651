//! Changing values in an experiment's text, keeping its comments and its layout.
//!
//! serde_yaml says where a value starts but not where it ends. So each possible end is tried, and
//! the first edit that reads back as wanted is kept.

use serde_json::Value;

use super::file::spell_out_models;
use super::locate::locate;
use super::overrides;
use super::yaml::{self, flow};
use crate::error::{Result, fail};

/// No value that people write has more possible ends than this.
const MAX_ENDS: usize = 400;

/// The names that `data.KEY` holds.
pub fn data_names(text: &str, key: &str) -> Vec<String> {
    match yaml::parse(text)
        .ok()
        .and_then(|value| value.get("data")?.get(key).cloned())
    {
        Some(Value::Array(names)) => names.iter().map(yaml::inline).collect(),
        Some(Value::Null) | None => Vec::new(),
        Some(name) => vec![yaml::inline(&name)],
    }
}

/// `value` is YAML on one line.
pub fn set_data_key(text: &str, key: &str, value: &str) -> Result<String> {
    assign(text, &format!("data.{key}={value}"))
}

/// Writes into the text what `--set` would lay over it.
pub fn assign(text: &str, assignment: &str) -> Result<String> {
    change(text, |root| overrides::apply(root, assignment).map(drop))
}

/// The text without the lines of the key at `path`, in which lists are passed through.
pub(super) fn without_key(text: &str, path: &[&str]) -> String {
    let keys = super::outline::Outline::of(text).keys;
    let (mut kept, mut within) = (String::new(), None);
    for (number, line) in text.lines().enumerate() {
        let indent = super::outline::indentation(line);
        within.take_if(|own| indent <= *own);
        if keys.iter().any(|(own, at)| *at == number && own == path) {
            within = Some(indent);
        }
        if within.is_none() {
            kept += &format!("{line}\n");
        }
    }
    kept
}

pub(super) fn change(text: &str, edit: impl FnOnce(&mut Value) -> Result<()>) -> Result<String> {
    let (mut text, mut now) = (text.to_string(), read(text)?);
    let mut wanted = now.clone();
    edit(&mut wanted)?;
    spell_out_models(&mut wanted);
    while let Some(path) = first_difference(&now, &wanted) {
        let value = yaml::value_at(&wanted, &path).unwrap_or(&Value::Null);
        let is_new = yaml::value_at(&now, &path).is_none();
        let sibling = path
            .split_last()
            .filter(|_| is_new)
            .and_then(|(_, parent)| {
                let last = yaml::value_at(&now, parent)?
                    .as_object()?
                    .keys()
                    .next_back()?;
                Some([parent, std::slice::from_ref(last)].concat())
            });
        *place_at(&mut now, &path) = value.clone();
        let entry = format!(
            "{}: {}",
            yaml::quote(path.last().map_or("", |key| key)),
            flow(value)
        );
        let added = sibling
            .iter()
            .flat_map(|sibling| insertions(&text, sibling, &entry));
        let depths = (1..=path.len() - usize::from(is_new)).rev();
        let replaced = depths.flat_map(|depth| replacements(&text, &path[..depth], &now));
        let reads_right = |edited: &String| read(edited).is_ok_and(|found| found == now);
        let Some(edited) = added.chain(replaced).find(reads_right) else {
            fail!(
                "cannot-edit-layout",
                key = path.join("."),
                value = flow(value)
            );
        };
        text = edited;
    }
    Ok(text)
}

fn read(text: &str) -> Result<Value> {
    let mut value = yaml::parse(text)?;
    spell_out_models(&mut value);
    Ok(value)
}

/// The path of the first value that must be added or replaced.
fn first_difference(now: &Value, wanted: &Value) -> Option<Vec<String>> {
    let inside = |step: String, now: Option<&Value>, wanted| {
        let rest = now.map_or(Some(Vec::new()), |now| first_difference(now, wanted))?;
        Some([vec![step], rest].concat())
    };
    match (now, wanted) {
        _ if now == wanted => None,
        (Value::Object(now), Value::Object(wanted))
            if now.keys().all(|key| wanted.contains_key(key)) =>
        {
            (wanted.iter()).find_map(|(key, wanted)| inside(key.clone(), now.get(key), wanted))
        }
        (Value::Array(now), Value::Array(wanted)) if now.len() == wanted.len() => {
            (0..now.len()).find_map(|i| inside(i.to_string(), now.get(i), &wanted[i]))
        }
        _ => Some(Vec::new()),
    }
}

fn place_at<'a>(root: &'a mut Value, path: &[String]) -> &'a mut Value {
    path.iter()
        .fold(root, |place, step| match step.parse::<usize>() {
            Ok(index) if place.is_array() => &mut place[index],
            _ => &mut place[step],
        })
}

/// The byte at which the key or item at `path` starts, and its indentation.
fn start_of(text: &str, path: &[String]) -> Option<(usize, usize)> {
    let (line, column) = locate(text, path)?;
    let above: usize = text
        .split_inclusive('\n')
        .take(line - 1)
        .map(str::len)
        .sum();
    let (within, _) = text[above..].char_indices().nth(column - 1)?;
    Some((above + within, column - 1))
}

/// Where a value that starts at `start` might end, nearest first.
fn ends(text: &str, start: usize) -> impl Iterator<Item = usize> {
    let stops = text[start..].match_indices([',', '}', ']', '#', '\n']);
    let stops = stops.map(move |(at, _)| start + at).chain([text.len()]);
    stops.take(MAX_ENDS)
}

fn splice(text: &str, start: usize, end: usize, new: &str) -> String {
    let end = start + text[start..end].trim_end().len();
    format!("{}{new}{}", &text[..start], &text[end..])
}

/// The text with `entry` after the one at `sibling`: on its own line, or before a closing brace.
fn insertions<'a>(
    text: &'a str,
    sibling: &[String],
    entry: &'a str,
) -> impl Iterator<Item = String> + use<'a> {
    start_of(text, sibling)
        .into_iter()
        .flat_map(move |(start, indent)| {
            ends(text, start).filter_map(move |end| match text[end..].chars().next() {
                Some('}') => {
                    let end = text[..end].trim_end().len();
                    Some(splice(text, end, end, &format!(", {entry}")))
                }
                Some('\n') | None => {
                    Some(splice(text, end, end, &format!("\n{:indent$}{entry}", "")))
                }
                _ => None,
            })
        })
}

/// The text with the value at `path` written anew, as `root` has it.
fn replacements<'a>(
    text: &'a str,
    path: &[String],
    root: &Value,
) -> impl Iterator<Item = String> + use<'a> {
    let is_item = yaml::value_at(root, &path[..path.len() - 1]).is_some_and(Value::is_array);
    let new = flow(yaml::value_at(root, path).unwrap_or(&Value::Null));
    let place = start_of(text, path).and_then(|(start, _)| match is_item {
        true => Some((start, new)),
        false => Some((start + text[start..].find(':')? + 1, format!(" {new}"))),
    });
    (place.into_iter()).flat_map(move |(start, new)| {
        ends(text, start).map(move |end| splice(text, start, end, &new))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_everything_else() {
        let text = "# top\ndata:\n  source: iris  # why\n  ignore:\n    - a\n  scale: none\nmodels: [mlp]\n";
        assert_eq!(
            set_data_key(text, "ignore", "[b]").unwrap(),
            text.replace("- a", "- b")
        );
        assert_eq!(
            set_data_key(text, "ignore", "[a, b]").unwrap(),
            text.replace("ignore:\n    - a", "ignore: [a, b]")
        );
        assert_eq!(
            set_data_key(text, "target", "x").unwrap(),
            text.replace("none\n", "none\n  target: x\n")
        );
        let flow = "data: {source: iris}\nmodels: [mlp] # kept\n";
        assert_eq!(
            set_data_key(flow, "target", "x").unwrap(),
            flow.replace("iris", "iris, target: x")
        );
    }

    #[test]
    fn only_the_value_changes_in_any_layout() {
        let text = "data:\n  source: moons   # é\nmodels:\n  - mlp: {hidden: [4, 2], epochs: 9}  # a\n  - mcells:   # b\n  - knn\n  - name: x\n    tiles:\n      grids: 8 # c\n    sweep: {s: [1, 2]}\n";
        for (assignment, old, new) in [
            ("data.source=xor", "moons", "xor"),
            ("data.noise=0.2", "# é\n", "# é\n  noise: 0.2\n"),
            ("models.mlp.mlp.hidden=[4, 3]", "4, 2", "4, 3"),
            ("models.mlp.mlp.hidden=[]", "[4, 2]", "[]"),
            ("models.mlp.mlp.dropout=0.5", "9}", "9, dropout: 0.5}"),
            ("models.mcells.mcells.s=3", "mcells:", "mcells: {s: 3}"),
            ("models.knn.knn.k=3", "- knn", "- {knn: {k: 3}}"),
            ("models.x.tiles.grids=16", "8 #", "16 #"),
            (
                "models.x.tiles.s=5",
                "# c\n    sweep: {s: [1, 2]}",
                "# c\n      s: 5\n    sweep: {}",
            ),
            (
                "evaluation.folds=3",
                "2]}\n",
                "2]}\nevaluation: {folds: 3}\n",
            ),
        ] {
            assert_eq!(assign(text, assignment).unwrap(), text.replace(old, new));
        }
    }
}
