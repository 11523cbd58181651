//! The schema is complete in every language, and the manual's tables are made from it.

use std::fmt::Write;

use super::*;
use crate::words::Language;

const START: &str = "<!-- The tables below are made from the schema. -->\n";

/// Each table's heading, and the paths whose keys it lists. Several paths share their keys.
const TABLES: [(&str, &[&str]); 19] = [
    ("The top of the file", &[""]),
    ("`data`", &["data"]),
    ("`evaluation`", &["evaluation"]),
    ("`evaluation.test`", &["evaluation.test"]),
    ("An entry of `models`", &["models"]),
    (
        "`mlp`, `cnn` and `hebbnet`",
        &["models.mlp", "models.cnn", "models.hebbnet"],
    ),
    ("An entry of `layers`", &["models.mlp.layers"]),
    ("An entry of `rules`", &["rules.NAME"]),
    ("An entry of `traces`", &["rules.NAME.traces.NAME"]),
    ("`spiking`", &["models.spiking"]),
    (
        "`mcells`, `hebb` and `lookup`",
        &["models.mcells", "models.hebb", "models.lookup"],
    ),
    ("`tiles`", &["models.tiles"]),
    ("`forest`", &["models.forest"]),
    ("`linear`", &["models.linear"]),
    ("`knn`", &["models.knn"]),
    ("`evolve`", &["models.evolve"]),
    ("`lesson`", &["lesson"]),
    ("An entry of `steps`", &["lesson.steps"]),
    ("A step's `goal`", &["lesson.steps.goal"]),
];

fn steps(path: &str) -> Vec<String> {
    path.split_terminator('.').map(String::from).collect()
}

fn tables() -> String {
    let mut text = String::new();
    for (heading, paths) in TABLES {
        write!(
            text,
            "\n## {heading}\n\n| Key | Default | Meaning |\n|---|---|---|\n"
        )
        .unwrap();
        for own in settings(&steps(paths[0])) {
            let default = |path: &&str| {
                let same = setting(&steps(
                    format!("{path}.{}", own.key).trim_start_matches('.'),
                ))?;
                Some(
                    same.default()
                        .map_or("auto".into(), |own| format!("`{own}`")),
                )
            };
            let mut defaults = Vec::from_iter(paths.iter().filter_map(default));
            if defaults.iter().all(|default| *default == defaults[0]) {
                defaults.truncate(1);
                defaults.retain(|default| default != "auto");
            }
            let mut choices = own.choices();
            choices.retain(|choice| choice != "true" && choice != "false");
            let choices = match choices.is_empty() {
                true => String::new(),
                false => format!(" One of `{}`.", choices.join("`, `")),
            };
            let (key, defaults, meaning) = (own.key, defaults.join(", "), own.meaning());
            writeln!(text, "| `{key}` | {defaults} | {meaning}{choices} |").unwrap();
        }
    }
    text
}

/// With `RENEW=1` it rewrites them.
#[test]
fn the_manuals_tables_are_those_of_the_schema() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md");
    let page = std::fs::read_to_string(path).unwrap();
    let wanted = format!("{}{START}{}", page.split(START).next().unwrap(), tables());
    if std::env::var_os("RENEW").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(page == wanted, "run this test again with RENEW=1");
}

fn all_under(path: Vec<String>) -> Vec<Setting> {
    let with_inner = |own: Setting| {
        let inner = all_under([path.clone(), vec![own.key.to_string()]].concat());
        inner.into_iter().chain([own])
    };
    settings(&path).into_iter().flat_map(with_inner).collect()
}

#[test]
fn every_key_has_a_meaning_in_every_language() {
    let starts = ["", "rules.NAME", "rules.NAME.traces.NAME"];
    let all = Vec::from_iter(starts.into_iter().map(steps).flat_map(all_under));
    let lacking = |is_lacking: &dyn Fn(&Setting) -> bool| {
        let keys = all.iter().filter(|own| is_lacking(own));
        std::collections::BTreeSet::from_iter(keys.map(|own| own.key))
    };
    assert_eq!(lacking(&|own| own.meaning().is_empty()), [].into());
    for language in Language::all().skip(1) {
        let untranslated = language.speak(|| lacking(&|own| own.translation().is_none()));
        assert_eq!(untranslated, [].into());
    }
}
