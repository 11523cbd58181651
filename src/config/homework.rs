//! A lesson as homework: what its reader may not change, a copy without solutions, and the experiment
//! on which each goal is judged.

use serde_json::{Map, Value};

use super::keys::{PREDICTIONS, method_keys};
use super::lesson::{Goal, Lesson, assignments};
use super::{Draft, Experiment, edit, overrides, yaml};
use crate::data::generate;
use crate::error::{Result, fail};
use crate::words::suggest;

/// A goal that is met on other data or another split shows nothing, so these are always locked.
const ALWAYS_LOCKED: [&str; 4] = ["data", "datasets", "evaluation", "seed"];

pub struct Homework {
    draft: Draft,
    root: Value,
    pub lesson: Lesson,
}

fn apply(root: &mut Value, settings: &Map<String, Value>) -> Result<()> {
    assignments(settings).try_for_each(|own| overrides::apply(root, &own).map(drop))
}

/// The path of a key as `--set` takes it, whether or not the file gives it a value.
fn path_of(root: &Value, key: &str) -> Result<Vec<String>> {
    overrides::apply(&mut root.clone(), &format!("{key}=null"))
}

fn value_of(root: &Value, key: &str) -> Value {
    let value = path_of(root, key).ok();
    (value.and_then(|path| yaml::value_at(root, &path)).cloned()).unwrap_or_default()
}

/// Writes out a generator's defaults, so that a control that was turned and turned back changes nothing.
fn fill_generator_defaults(root: &mut Value) {
    if let Some(recipe) = root["data"]["source"].as_str().and_then(generate::find) {
        let noise = recipe.noise.to_string().parse::<f64>().ok();
        let data = &mut root["data"];
        data["noise"] = data["noise"].as_f64().or(noise).into();
        data["rows"] = data["rows"].as_u64().unwrap_or(recipe.rows as u64).into();
    }
}

fn method_of(entry: &Value) -> Option<&'static str> {
    method_keys().find(|&key| entry.get(key).is_some())
}

fn entry_named<'a>(root: &'a Value, name: &str) -> Result<&'a Value> {
    let entries = root["models"].as_array().map_or(&[][..], Vec::as_slice);
    let name_of = |entry: &Value| match &entry["name"] {
        Value::Null => method_of(entry).unwrap_or_default().to_string(),
        name => yaml::inline(name),
    };
    match entries.iter().find(|entry| name_of(entry) == name) {
        Some(entry) => Ok(entry),
        None => fail!(
            "no-such-model",
            wanted = name,
            hint = suggest(name, entries.iter().map(name_of))
        ),
    }
}

impl Homework {
    /// `None` if the experiment has no lesson.
    pub fn of(draft: &Draft) -> Result<Option<Self>> {
        let root = draft.with_value(|root, _| Ok(root))?;
        let lesson = draft.with_file(|file, _| Ok(file.lesson))?;
        Ok(lesson.map(|lesson| Self {
            draft: draft.clone(),
            root,
            lesson,
        }))
    }

    pub fn required(draft: &Draft) -> Result<Self> {
        match Self::of(draft)? {
            Some(homework) => Ok(homework),
            None => fail!("has-no-lesson", label = draft.label),
        }
    }

    /// Each goal, after the position of its step.
    pub fn goals(&self) -> impl Iterator<Item = (usize, &Goal)> {
        let steps = self.lesson.steps.iter().enumerate();
        steps.filter_map(|(i, step)| Some((i, step.goal.as_ref()?)))
    }

    /// The experiment as the steps up to this one leave it.
    fn at_step(&self, step: usize, with_solutions: bool) -> Result<Value> {
        let mut root = self.root.clone();
        for own in self.lesson.steps.iter().take(step + 1) {
            apply(&mut root, &own.set)?;
            if with_solutions {
                apply(&mut root, &own.solution)?;
            }
        }
        Ok(root)
    }

    /// The first locked setting in which `changed` differs from the lesson at this step. A setting that a
    /// solution changes is one that the lesson is about, and is left to the reader.
    pub fn broken_lock(&self, step: usize, changed: &Draft) -> Option<String> {
        let mut original = self.at_step(step, false).ok()?;
        let mut changed = changed.with_value(|root, _| Ok(root)).ok()?;
        fill_generator_defaults(&mut original);
        fill_generator_defaults(&mut changed);
        let solutions = self.lesson.steps.iter().take(step + 1);
        for key in solutions.flat_map(|own| own.solution.keys()) {
            for root in [&mut original, &mut changed] {
                drop(overrides::apply(root, &format!("{key}=null")));
            }
        }
        let mut locked = ALWAYS_LOCKED
            .into_iter()
            .chain(self.lesson.lock.iter().map(|key| &**key));
        let key = locked.find(|key| value_of(&original, key) != value_of(&changed, key))?;
        Some(key.to_string())
    }

    /// The first key of the lesson's own `lock` in which two experiments differ.
    pub fn changed_lock(&self, before: &Draft, after: &Draft) -> Option<String> {
        let [before, after] =
            [before, after].map(|own| own.with_value(|root, _| Ok(root)).unwrap_or_default());
        let key = self
            .lesson
            .lock
            .iter()
            .find(|key| value_of(&before, key) != value_of(&after, key))?;
        Some(key.to_string())
    }

    /// The goal's model alone, since the others cannot change its score.
    fn experiment(&self, mut root: Value, goal: &Goal) -> Result<Experiment> {
        root["models"] = Value::Array(vec![entry_named(&root, &goal.model)?.clone()]);
        root["lesson"] = Value::Null;
        let draft = Draft {
            text: yaml::to_text(&root),
            label: String::new(),
            overrides: Vec::new(),
            ..self.draft.clone()
        };
        draft.validate()
    }

    pub fn solved(&self, step: usize, goal: &Goal) -> Result<Experiment> {
        self.experiment(self.at_step(step, true)?, goal)
    }

    /// The lesson at this step, with a student's rules and model. Nothing else of their file is used.
    pub fn answered(&self, step: usize, goal: &Goal, answer: &Draft) -> Result<Experiment> {
        let (original, answer) = (
            self.at_step(step, false)?,
            answer.with_value(|root, _| Ok(root))?,
        );
        let (asked, given) = (
            entry_named(&original, &goal.model)?,
            entry_named(&answer, &goal.model)?,
        );
        let method = method_of(asked).unwrap_or_default();
        if given.get(method).is_none() || method == PREDICTIONS {
            fail!("method-is-locked", model = goal.model.to_string(), method);
        }
        let mut root = original.clone();
        root["rules"] = answer["rules"].clone();
        let entries = root["models"].as_array_mut().into_iter().flatten();
        entries
            .filter(|own| *own == asked)
            .for_each(|own| *own = given.clone());
        for key in &self.lesson.lock {
            let value = yaml::flow(&value_of(&original, key));
            // As a flag does, this also removes a sweep or a search over the key.
            overrides::apply(&mut root, &format!("{}={value}", &**key))?;
        }
        self.experiment(root, goal)
    }

    /// The lesson's text without its solutions.
    pub fn for_students(&self) -> Result<String> {
        let mut wanted = yaml::parse(&self.draft.text)?;
        let steps = wanted["lesson"]["steps"]
            .as_array_mut()
            .into_iter()
            .flatten();
        (steps.filter_map(Value::as_object_mut))
            .for_each(|step| drop(step.shift_remove("solution")));
        let kept = edit::without_key(&self.draft.text, &["lesson", "steps", "solution"]);
        // Comments are lost only if a solution shares its line with other keys.
        Ok(
            match yaml::parse(&kept).is_ok_and(|found| found == wanted) {
                true => kept,
                false => yaml::to_text(&wanted),
            },
        )
    }
}

impl Lesson {
    pub(super) fn check_lock(&self, root: &Value) -> Result<()> {
        self.lock.iter().try_for_each(|key| {
            let mut tried = root.clone();
            let value = yaml::flow(&value_of(root, key));
            let path = overrides::apply(&mut tried, &format!("{}={value}", &**key))?;
            let keys = Vec::from_iter(
                path.into_iter()
                    .filter(|step| step.parse::<usize>().is_err()),
            );
            if super::reference::setting(&keys).is_none() && value_of(root, key).is_null() {
                fail!("lock-unknown", key = key.to_string());
            }
            Ok(())
        })
    }
}
