//! The `rules` section, and how a model's settings get the rules that they name.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::keys::{EVOLVE, MODEL_KEYS};
use super::{edit, typed};
use crate::error::{Error, Result, fail};
use crate::model::Method;
use crate::model::formula::{Formulas, OwnRules, RuleSpec, builtin};
use crate::words::message;

pub const RULES: &str = "rules";
/// A key of the networks that sets the constant of its name.
const SHARPNESS: &str = "sharpness";

#[derive(Debug, Clone, Default)]
pub struct Rules(BTreeMap<String, Formulas>);

/// The keys of a method that takes rules.
fn keys_of(method: &str) -> Option<Map<String, Value>> {
    let bare: Method = serde_json::from_value(json!({method: {}})).ok()?;
    matches!(
        bare,
        Method::Mlp(_) | Method::Cnn(_) | Method::Hebbnet(_) | Method::Spiking(_)
    )
    .then(|| {
        let mut keys = json!(bare)[method].take();
        std::mem::take(keys.as_object_mut().expect("settings have keys"))
    })
}

fn read_one(name: &str, written: &Value) -> Result<Formulas> {
    let in_rule = |error: Error| error.under(name).under(RULES);
    if builtin::names().any(|own| own == name) {
        return Err(in_rule(Error::new(message!("rule-name-taken", name))));
    }
    if written
        .as_object()
        .is_some_and(|keys| keys.keys().any(|key| key.contains(')')))
    {
        return Err(in_rule(Error::new(message!("formula-needs-quotes"))));
    }
    let is_short = written.is_string() || written.is_number();
    let spec: RuleSpec = typed::read(
        &if is_short {
            json!({"dw": written})
        } else {
            written.clone()
        },
        &[RULES, name],
    )?;
    let keys = keys_of(if spec.on_pre.is_some() || spec.on_post.is_some() {
        "spiking"
    } else {
        "mlp"
    })
    .unwrap_or_default();
    let is_key = |name: &&String| {
        *name != SHARPNESS && (keys.contains_key(*name) || MODEL_KEYS.contains(&name.as_str()))
    };
    if let Some(name) = spec.constants.keys().find(is_key) {
        return Err(in_rule(
            Error::new(message!("constant-is-a-key", name))
                .under(name)
                .under("constants"),
        ));
    }
    Formulas::try_from(spec).map_err(|mut error| {
        error.key.retain(|_| !is_short);
        in_rule(error)
    })
}

/// The names that a method's settings give as rules, its layers included.
fn named_in(settings: &Value) -> Vec<&str> {
    let layers = settings["layers"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|layer| &layer["rule"]);
    ([&settings["rule"], &settings["pretrain"]]
        .into_iter()
        .chain(layers))
    .filter_map(Value::as_str)
    .collect()
}

impl Rules {
    pub fn read(written: &Map<String, Value>) -> Result<Self> {
        let each = written
            .iter()
            .map(|(name, rule)| Ok((name.clone(), read_one(name, rule)?)));
        each.collect::<Result<_>>().map(Self)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// Gives a method's written settings the rules that they name, and gathers the keys that are
    /// constants of any rule.
    pub fn supply(&self, method: &str, settings: &mut Value) -> Result<()> {
        if method == EVOLVE {
            return settings
                .get_mut("mlp")
                .map_or(Ok(()), |mlp| self.supply("mlp", mlp));
        }
        if settings.get(OwnRules::KEY).is_some() {
            fail!(OwnRules::KEY => "key-belongs-under", key = OwnRules::KEY, section = RULES);
        }
        let is_spiking = method == "spiking";
        if !is_spiking && !["mlp", "cnn", "hebbnet"].contains(&method) {
            return Ok(());
        }
        let names = named_in(settings);
        // For a name that means nothing, all rules are needed to suggest one.
        let is_known =
            |name: &&str| self.0.contains_key(*name) || builtin::names().any(|own| own == *name);
        let is_needed = |name: &str| names.contains(&name) || !names.iter().all(is_known);
        let rules = BTreeMap::from_iter(self.0.iter().filter(|(name, _)| is_needed(name)));
        let mut own = json!({"rules": rules, "constants": {}});
        let all = self.0.values().chain(builtin::all().map(|(_, rule)| rule));
        let constants = all
            .filter(|rule| rule.is_spiking() == is_spiking)
            .flat_map(|rule| rule.spec.constants.keys());
        let Value::Object(keys) = settings else {
            return Ok(());
        };
        for name in constants.filter(|name| is_spiking || *name != SHARPNESS) {
            if let Some(value) = keys.shift_remove(name).filter(|value| !value.is_null()) {
                typed::read::<f64>(&value, &[method, name])?;
                own["constants"][name] = value;
            }
        }
        keys.insert(OwnRules::KEY.to_string(), own);
        Ok(())
    }
}

/// The text with some formulas of a model's rule changed, each after its key. A built-in rule is copied first, under a
/// name of its own, and the entry at `position` then uses the copy.
pub fn with_formulas(
    text: &str,
    (position, method): (usize, &str),
    rule: &str,
    formulas: &[(&str, String)],
) -> Result<String> {
    fn rename(value: &mut Value, is_rule: bool, [old, new]: [&str; 2]) -> usize {
        match value {
            Value::String(name) if is_rule && name == old => {
                usize::from(std::mem::replace(name, new.to_string()) == old)
            }
            Value::Array(items) => items
                .iter_mut()
                .map(|item| rename(item, is_rule, [old, new]))
                .sum(),
            Value::Object(keys) => {
                let each = keys.iter_mut().map(|(key, own)| {
                    rename(own, key.ends_with("rule") || key == "pretrain", [old, new])
                });
                each.sum()
            }
            _ => 0,
        }
    }
    edit::change(text, |root| {
        let mut name = rule.to_string();
        if !root[RULES].is_object() {
            root[RULES] = json!({});
        }
        if let Some(original) = builtin::find(rule) {
            while builtin::find(&name).is_some() || root[RULES].get(&name).is_some() {
                name.insert_str(0, "my_");
            }
            root[RULES][&name] = super::yaml::parse(&json!(original).to_string())?;
            let Some(entry) = root["models"].get_mut(position) else {
                fail!("set-no-models");
            };
            if rename(entry, false, [rule, &name]) == 0 {
                super::overrides::set(entry, &[method, "rule"], json!(name))?;
            }
        }
        for (key, formula) in formulas {
            match &mut root[RULES][&name] {
                Value::Object(keys) => _ = keys.insert(key.to_string(), json!(formula)),
                short => *short = json!(formula),
            }
        }
        Ok(())
    })
}
