//! The settings of an experiment as dials, each with the values that lie next to its own. They are
//! made from the methods' schemas, so a new method has them.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};

use super::file::{ExperimentFile, ModelEntry};
use super::rules::Rules;
use super::{Draft, Experiment, edit, overrides, schema, typed, yaml};
use crate::data::{Order, generate};
use crate::error::{Error, Result};
use crate::model::{Method, Problem};
use crate::words::message;

/// What a beginner reaches for first. The other keys follow in their own order.
const FIRST: [&str; 11] = [
    "hidden",
    "layers",
    "s",
    "grids",
    "trees",
    "activation",
    "rule",
    "feedback",
    "learning_rate",
    "epochs",
    "optimizer",
];
const NEW_LAYER: usize = 4;
/// Going down, 0 comes after this where it is allowed.
const SMALLEST_BEFORE_ZERO: f64 = 0.01;
const GENERATED_ROWS: [f64; 2] = [10.0, 100_000.0];

pub struct Control {
    /// The model whose setting it is; `None` for the data's.
    pub model: Option<usize>,
    /// Empty for the later items of a list.
    pub label: String,
    pub value: String,
    pub key: String,
    /// The key's values for a turn down and a turn up, nearest first.
    neighbours: [Vec<Value>; 2],
    owner: Option<Owner>,
}

#[derive(Clone)]
struct Owner {
    entry: usize,
    method: &'static str,
    /// The method's keys as they were written, since a default may follow from the key that is turned.
    written: Value,
    rules: Arc<Rules>,
    problem: Problem,
}

/// A label, a value to show, and the neighbours.
type Dial = (String, String, [Vec<Value>; 2]);

impl Control {
    /// Those of the data and of `models`, as `draft` has them, which may be ahead of `experiment`.
    pub fn all(draft: &Draft, experiment: &Experiment, models: &[usize]) -> Vec<Self> {
        let all = draft.with_file(|file, _| {
            let (mut all, mut seen) = (of_data(&file), Vec::new());
            for &model in models {
                let plan = &experiment.models[model];
                if let Some(entry) = file
                    .models
                    .get(plan.entry)
                    .filter(|_| !seen.contains(&plan.entry))
                {
                    let is_staged = file.data.order == Order::ByClass;
                    all.extend(of_model(entry, model, plan.entry, plan.problem, is_staged)?);
                    seen.push(plan.entry);
                }
            }
            Ok(all)
        });
        all.unwrap_or_default()
    }

    /// The text after one turn, to the nearest value that the method accepts.
    pub fn turn(&self, text: &str, is_up: bool) -> Result<String> {
        let mut refusal = Error::new(message!("control-at-its-end"));
        for value in &self.neighbours[usize::from(is_up)] {
            match self
                .owner
                .as_ref()
                .map_or(Ok(()), |owner| owner.accepts(&self.key, value))
            {
                Ok(()) => return edit::change(text, |root| self.set(root, value.clone())),
                Err(error) => refusal = error,
            }
        }
        Err(refusal)
    }

    fn set(&self, root: &mut Value, value: Value) -> Result<()> {
        let Some(Owner { entry, method, .. }) = &self.owner else {
            return overrides::set(root, &["data", &self.key], value);
        };
        let entry = root["models"]
            .get_mut(entry)
            .ok_or_else(|| Error::new(message!("set-no-models")))?;
        overrides::set(entry, &[*method, self.key.as_str()], value)
    }

    fn new(
        model: Option<usize>,
        key: &str,
        (label, value, neighbours): Dial,
        owner: Option<Owner>,
    ) -> Self {
        let value = match value.as_str() {
            "true" => message!("control-on").to_string(),
            "false" => message!("control-off").to_string(),
            _ => value,
        };
        Self {
            model,
            label: super::reference::label(&label),
            value,
            key: key.to_string(),
            neighbours,
            owner,
        }
    }
}

impl Owner {
    fn accepts(&self, key: &str, value: &Value) -> Result<()> {
        let mut settings = json!({self.method: self.written});
        settings[self.method][key] = value.clone();
        self.rules.supply(self.method, &mut settings[self.method])?;
        typed::read::<Method>(&settings, &[])?.check(&self.problem)
    }
}

/// Only generated points have settings that can change without changing their columns.
fn of_data(file: &ExperimentFile) -> Vec<Control> {
    let recipes = || {
        generate::RECIPES
            .iter()
            .filter(|recipe| recipe.draws_points())
    };
    let Some(recipe) = recipes().find(|recipe| recipe.name == &*file.data.source) else {
        return Vec::new();
    };
    let sources: Vec<Value> = recipes().map(|recipe| recipe.name.into()).collect();
    let noise = file.data.noise.unwrap_or(recipe.noise);
    let rows = file.data.rows.unwrap_or(recipe.rows);
    let mut sizes = numbers_or_default(rows as f64, recipe.rows as f64, true);
    let number = |noise: f32| noise.to_string().parse().unwrap_or_default();
    let noises = numbers_or_default(number(noise), number(recipe.noise), false);
    let is_sensible = |rows: &Value| {
        rows.as_f64()
            .is_some_and(|rows| (GENERATED_ROWS[0]..=GENERATED_ROWS[1]).contains(&rows))
    };
    sizes.iter_mut().for_each(|sizes| sizes.retain(is_sensible));
    let dials = [
        (
            "source",
            recipe.name.to_string(),
            choices(&sources, &recipe.name.into()),
        ),
        ("noise", noise.to_string(), noises),
        ("rows", rows.to_string(), sizes),
    ];
    (dials.into_iter())
        .map(|(key, value, neighbours)| {
            Control::new(None, key, (key.to_string(), value, neighbours), None)
        })
        .collect()
}

fn of_model(
    entry: &ModelEntry,
    model: usize,
    position: usize,
    problem: Problem,
    is_staged: bool,
) -> Result<Vec<Control>> {
    static SCHEMA: LazyLock<Value> = LazyLock::new(schema::of_methods);
    let (method, None) = entry.read(&[])? else {
        return Ok(Vec::new());
    };
    if entry.method_key()? != method.key() {
        return Ok(Vec::new());
    }
    let (settings, mut schemas) = (
        Value::from(method.keys()),
        SCHEMA[method.key()]["properties"].clone(),
    );
    let constants = Vec::from_iter(
        method
            .formulas()
            .into_iter()
            .flat_map(|(_, rule)| rule.spec.constants.into_keys()),
    );
    constants
        .iter()
        .for_each(|name| schemas[name] = json!({"type": "number"}));
    if let Some(Value::Array(choices)) = schemas.pointer_mut("/rule/anyOf") {
        choices.extend(entry.rules.names().map(|name| json!({"const": name})));
    }
    let mut keys: Vec<_> = schemas.as_object().into_iter().flatten().collect();
    keys.retain(|(key, _)| !entry.sweep.contains_key(*key) && !entry.tune.contains_key(*key));
    let unused = method.unused_keys(&problem);
    keys.retain(|(key, _)| unused.iter().all(|unused| unused.key != **key));
    keys.retain(|(key, _)| match key.as_str() {
        "replay" => is_staged,
        "keep_learning" => is_staged || problem.is_stream,
        "memory" => problem.is_stream,
        "pretrain" => !settings["pretrain"].is_null(),
        key => settings.get(key).is_some(),
    });
    // A rule's constants stand beside it.
    let place = |key: &str| {
        FIRST
            .iter()
            .position(|&first| first == key)
            .unwrap_or(FIRST.len())
    };
    keys.sort_by_key(|(key, _)| {
        if constants.contains(key) {
            (place("rule"), 1)
        } else {
            (place(key), 0)
        }
    });
    let owner = Owner {
        entry: position,
        method: method.key(),
        written: entry.method[method.key()].clone(),
        rules: entry.rules.clone(),
        problem,
    };
    let controls = keys.into_iter().flat_map(|(key, schema)| {
        let dials = dials(key, &settings[key], schema).into_iter();
        dials.map(|dial| Control::new(Some(model), key, dial, Some(owner.clone())))
    });
    Ok(controls.collect())
}

fn dials(key: &str, value: &Value, schema: &Value) -> Vec<Dial> {
    let is = |kind: &str| found_under(schema, &["type"]).contains(&kind.into());
    match value {
        Value::Array(layers) if is("object") || is("integer") => layer_dials(key, layers),
        Value::Array(items) => {
            let item = |(i, item)| {
                within_list(key, items, i, dial(key, item, schema)?, |item, new| {
                    *item = new
                })
            };
            items.iter().enumerate().filter_map(item).collect()
        }
        _ if is("array") => Vec::new(),
        _ => Vec::from_iter(dial(key, value, schema)),
    }
}

fn dial(key: &str, value: &Value, schema: &Value) -> Option<Dial> {
    let is = |kind: &str| found_under(schema, &["type"]).contains(&kind.into());
    let mut words = found_under(schema, &["enum", "const"]);
    words.retain(Value::is_string);
    let neighbours = match () {
        _ if !words.is_empty() => choices(&words, value),
        _ if is("boolean") => choices(&[false.into(), true.into()], value),
        _ if is("integer") || is("number") => numbers(value.as_f64(), is("integer")),
        _ => return None,
    };
    let shown = match value {
        Value::Null => message!("control-default").to_string(),
        _ => value
            .as_f64()
            .map_or_else(|| yaml::inline(value), |number| number.to_string()),
    };
    Some((key.to_string(), shown, neighbours))
}

/// The number of layers, then each one's width. A layer is a width, or has `filters` or `units`.
fn layer_dials(key: &str, layers: &[Value]) -> Vec<Dial> {
    fn width(layer: &mut Value) -> &mut Value {
        match ["filters", "units"]
            .into_iter()
            .find(|key| layer.get(key).is_some())
        {
            Some(key) => &mut layer[key],
            None => layer,
        }
    }
    let fewer = layers.split_last().map(|(_, rest)| rest.into());
    let added = layers
        .last()
        .cloned()
        .into_iter()
        .chain([json!(NEW_LAYER), json!({"units": NEW_LAYER})]);
    let more = added.map(|layer| [layers, &[layer]].concat().into());
    let depth = (
        message!("control-depth").to_string(),
        layers.len().to_string(),
        [Vec::from_iter(fewer), more.collect()],
    );
    let widths = layers.iter().enumerate().filter_map(|(i, layer)| {
        let now = width(&mut layer.clone()).as_u64()?;
        let ladder =
            || (1..8).chain((3..20).flat_map(|power| [2 << (power - 1), 3 << (power - 1)]));
        let near = [
            ladder().rfind(|&own| own < now),
            ladder().find(|&own| own > now),
        ];
        let dial = (
            String::new(),
            now.to_string(),
            near.map(|own| Vec::from_iter(own.map(Value::from))),
        );
        within_list(key, layers, i, dial, |layer, new| *width(layer) = new)
    });
    [depth].into_iter().chain(widths).collect()
}

/// Makes an item's dial one of its whole list.
fn within_list(
    key: &str,
    items: &[Value],
    index: usize,
    (_, shown, neighbours): Dial,
    put: fn(&mut Value, Value),
) -> Option<Dial> {
    let whole = |new: Value| {
        let mut items = items.to_vec();
        put(&mut items[index], new);
        match &items[..] {
            [word @ Value::String(_)] => word.clone(),
            _ => items.into(),
        }
    };
    let label = if index == 0 { key } else { "" };
    Some((
        label.to_string(),
        shown,
        neighbours.map(|near| near.into_iter().map(whole).collect()),
    ))
}

/// The values of these keywords, in a schema and its alternatives and items.
fn found_under(schema: &Value, keywords: &[&str]) -> Vec<Value> {
    let spread = |value: &Value| {
        value
            .as_array()
            .cloned()
            .unwrap_or_else(|| vec![value.clone()])
    };
    let under = |keywords: &[&str]| -> Vec<Value> {
        (keywords.iter().filter_map(|keyword| schema.get(keyword)))
            .flat_map(spread)
            .collect()
    };
    let inner = under(&["anyOf", "oneOf", "allOf", "items"]);
    (under(keywords).into_iter())
        .chain(inner.iter().flat_map(|inner| found_under(inner, keywords)))
        .collect()
}

/// The other choices, going round in each direction.
fn choices(all: &[Value], now: &Value) -> [Vec<Value>; 2] {
    let up: Vec<Value> = match all.iter().position(|own| own == now) {
        Some(place) => [&all[place + 1..], &all[..place]].concat(),
        None => all.to_vec(),
    };
    [up.iter().rev().cloned().collect(), up]
}

/// As [`numbers`], with a stop at `default`, so that a control can be turned back to where it began.
fn numbers_or_default(now: f64, default: f64, is_whole: bool) -> [Vec<Value>; 2] {
    numbers(Some(now), is_whole).map(|near| {
        let passes_it = |next: f64| (default - now) * (next - default) > 0.0;
        match near.first().and_then(Value::as_f64).is_some_and(passes_it) {
            true => Vec::from_iter(yaml::parse(&default.to_string()).ok()),
            false => near,
        }
    })
}

/// The next round numbers: 1, 2, 3 or 5 times a power of ten.
fn numbers(now: Option<f64>, is_whole: bool) -> [Vec<Value>; 2] {
    let powers = if is_whole { 0..9 } else { -8..6 };
    let round = powers.flat_map(|power| [1, 2, 3, 5].map(|digit| format!("{digit}e{power}")));
    let round: Vec<f64> = round.filter_map(|text| text.parse().ok()).collect();
    let near = match now {
        None if is_whole => [vec![1.0], vec![10.0]],
        None => [vec![0.1], vec![1.0]],
        Some(0.0) => [
            Vec::new(),
            vec![if is_whole { 1.0 } else { SMALLEST_BEFORE_ZERO }],
        ],
        Some(now) if now < 0.0 => {
            let [down, up] = numbers(Some(-now), is_whole);
            let negated = |all: Vec<Value>| {
                all.iter()
                    .filter_map(Value::as_f64)
                    .map(|own| 0.0 - own)
                    .collect()
            };
            [negated(up), negated(down)]
        }
        Some(now) => {
            let zero = (now <= if is_whole { 1.0 } else { SMALLEST_BEFORE_ZERO }).then_some(0.0);
            let below = round.iter().copied().rfind(|&own| own < now);
            let above = round.iter().copied().find(|&own| own > now);
            [
                zero.into_iter().chain(below).collect(),
                Vec::from_iter(above),
            ]
        }
    };
    // As the file would be read, which makes 2.0 a whole number.
    let as_read = |number: f64| yaml::parse(&number.to_string()).ok();
    near.map(|near: Vec<f64>| near.into_iter().filter_map(as_read).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_turn_of_every_method_gives_a_valid_and_different_experiment() {
        for method in Method::KEYS {
            let text =
                format!("data: {{source: moons, rows: 40}}  # kept\nmodels:\n  - {method}:\n");
            let draft = Draft::from_text(&text, "lab");
            let controls = Control::all(&draft, &draft.clone().validate().unwrap(), &[0]);
            assert!(controls.len() > 3 || *method == "majority", "{method}");
            for control in controls {
                let turned = [false, true].map(|is_up| control.turn(&text, is_up));
                for edited in turned.into_iter().flatten() {
                    assert!(edited != text && edited.contains("# kept"), "{edited}");
                    Draft::from_text(&edited, "lab").validate().unwrap();
                }
            }
        }
    }
}
