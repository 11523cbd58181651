//! Whether a lesson's steps can be played on its experiment.

use serde_json::{Map, Value};

use super::checked::Checked;
use super::file::{ExperimentFile, spell_out_models};
use super::lesson::{Lesson, Step, assignments};
use super::overrides;
use crate::error::{Error, Result, fail};
use crate::words::suggest;

/// With these many characters, a step and its hint still leave half of an 80 × 24 screen to the view.
const LONGEST_TEXT: usize = 400;
const LONGEST_HINT: usize = 200;

impl Lesson {
    /// Plays the steps on `root`, the whole experiment, without its data.
    pub(super) fn check(&self, root: &Value, file: &ExperimentFile) -> Result<()> {
        if self.steps.is_empty() {
            fail!("steps" => "lesson-needs-steps");
        }
        let name = |entry: &super::file::ModelEntry| {
            Some(
                entry
                    .name
                    .as_deref()
                    .or(entry.method_key().ok())?
                    .to_string(),
            )
        };
        let models: Vec<String> = file.models.iter().filter_map(name).collect();
        self.check_lock(root).map_err(|error| error.under("lock"))?;
        let mut root = root.clone();
        (self.steps.iter().enumerate()).try_for_each(|(i, step)| {
            step.check(&mut root, &models)
                .map_err(|error| error.under(i).under("steps"))
        })
    }
}

impl Step {
    fn check(&self, root: &mut Value, models: &[String]) -> Result<()> {
        if self.text.trim().is_empty() {
            fail!("text" => "step-needs-text");
        }
        let hint = self.hint.as_deref().unwrap_or_default();
        for (key, text, most) in [
            ("text", &*self.text, LONGEST_TEXT),
            ("hint", hint, LONGEST_HINT),
        ] {
            if text.chars().count() > most {
                fail!(key => "step-too-long", key, most);
            }
        }
        let known = |wanted: &str| match models.iter().any(|model| model == wanted) {
            true => Ok(()),
            false => fail!("model" => "no-such-model", wanted, hint = suggest(wanted, models)),
        };
        self.model.as_deref().map_or(Ok(()), known)?;
        if let Some(goal) = &self.goal {
            if goal.model.is_empty() || goal.at_least.is_some() == goal.at_most.is_some() {
                fail!("goal" => "goal-incomplete");
            }
            known(&goal.model).map_err(|error| error.under("goal"))?;
        }
        try_settings(root, &self.set).map_err(|error| error.under("set"))?;
        try_settings(&mut root.clone(), &self.solution).map_err(|error| error.under("solution"))
    }
}

/// A mistake is blamed on the setting, not on the key that it would change.
fn try_settings(root: &mut Value, settings: &Map<String, Value>) -> Result<()> {
    for (key, assignment) in settings.keys().zip(assignments(settings)) {
        let tried = overrides::apply(root, &assignment).and_then(|_| {
            spell_out_models(root);
            Checked::new(ExperimentFile::read(root.clone())?, "", "".as_ref())
        });
        tried.map_err(|error| Error::new(error.message).under(key))?;
    }
    Ok(())
}
