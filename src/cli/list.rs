//! `hebblab list`.

use crate::config::{builtin::EXPERIMENTS, description};
use crate::data::{builtin::DATA_SETS, generate::RECIPES};
use crate::report::table;

pub fn describe() -> String {
    let row = |name: &str, about: &str| vec![format!("  {name}"), about.to_string()];
    let heading = |title: &str| vec![title.to_string(), String::new()];
    let mut rows = vec![heading("Experiments")];
    rows.extend(EXPERIMENTS.iter().map(|experiment| {
        let about = description(experiment.text).unwrap_or_default();
        row(
            experiment.name,
            about.split_inclusive(". ").next().unwrap_or_default(),
        )
    }));
    rows.extend([heading(""), heading("Data sets")]);
    rows.extend(DATA_SETS.iter().map(|set| row(set.name, set.description)));
    rows.extend([heading(""), heading("Generators")]);
    rows.extend(
        RECIPES
            .iter()
            .map(|recipe| row(recipe.name, recipe.description)),
    );
    format!(
        "{}\nOpen one with `hebblab NAME`, or copy it with `hebblab init NAME`.\n",
        table::align(&rows, usize::MAX)
    )
}
