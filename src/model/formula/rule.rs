//! A rule whose formulas have been parsed, and whose names are each in their place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::expand::{INPUT, ROW, UNIT, axes};
use super::parse::{is_name, parse};
use super::spec::TraceSpec;
use super::{Expr, Function, RuleSpec, Update, Values};
use crate::data::Name;
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::model::{Need, Needs};
use crate::text::excerpt;
use crate::words::{Message, message, names, suggest};

/// Each name that formulas have, what it varies with, and the keys whose formulas may use it.
const VARIABLES: [(&str, u8, &[&str]); 13] = [
    ("x", ROW | INPUT, &["dw", "of"]),
    ("w", UNIT | INPUT, &["dw", "on_pre", "on_post"]),
    ("u", ROW | UNIT, &["dw", "lateral", "threshold", "of"]),
    ("y", ROW | UNIT, &["dw", "lateral", "threshold", "of"]),
    ("e", ROW | UNIT, &["dw", "of"]),
    ("y_other", ROW | INPUT, &["lateral"]),
    ("m", UNIT | INPUT, &["lateral"]),
    (
        "units",
        0,
        &["dw", "lateral", "threshold", "of", "learning_rate"],
    ),
    (
        "inputs",
        0,
        &["dw", "lateral", "threshold", "of", "learning_rate"],
    ),
    ("t", 0, &["dw", "lateral", "threshold", "of"]),
    ("updates", 0, &["learning_rate"]),
    ("pre_spike", ROW | INPUT, &["of"]),
    ("post_spike", ROW | UNIT, &["of"]),
];

/// The variables and the functions, for an editor to complete.
pub fn vocabulary() -> impl Iterator<Item = &'static str> {
    let functions = Function::NAMED.into_iter().map(|(name, ..)| name);
    VARIABLES
        .into_iter()
        .map(|(name, ..)| name)
        .chain(functions)
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "RuleSpec", into = "RuleSpec")]
pub struct Formulas {
    pub spec: RuleSpec,
    pub traces: Vec<Trace>,
    /// By their keys, with the constants put in.
    formulas: BTreeMap<&'static str, Expr>,
}

#[derive(Debug, Clone)]
pub struct Trace {
    pub name: String,
    pub side: Side,
    pub of: Expr,
    pub tau: f32,
    pub start: f32,
}

/// Which end of a weight a trace belongs to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Unit,
    Input,
}

impl From<Formulas> for RuleSpec {
    fn from(rule: Formulas) -> Self {
        rule.spec
    }
}

impl TryFrom<RuleSpec> for Formulas {
    type Error = Error;

    /// Errors blame one of the rule's keys.
    fn try_from(spec: RuleSpec) -> Result<Self> {
        let mut rule = Self {
            spec: spec.clone(),
            traces: Vec::new(),
            formulas: BTreeMap::new(),
        };
        rule.check_names()?;
        rule.check_keys()?;
        let trace = |(name, own): (&String, _)| {
            rule.trace(name, own)
                .map_err(|error| error.under(name).under("traces"))
        };
        rule.traces = spec.traces.iter().map(trace).collect::<Result<_>>()?;
        let rate = spec
            .learning_rate
            .iter()
            .map(|text| ("learning_rate", text));
        for (key, text) in spec.written().chain(rate) {
            rule.formulas.insert(key, rule.read(key, text)?);
        }
        rule.check_use_of_errors().map(|()| rule)
    }
}

impl RuleSpec {
    /// The formulas that change something, each after its key.
    pub fn written(&self) -> impl Iterator<Item = (&'static str, &Name)> {
        let keys = ["dw", "lateral", "threshold", "on_pre", "on_post"].into_iter();
        let texts = [
            &self.dw,
            &self.lateral,
            &self.threshold,
            &self.on_pre,
            &self.on_post,
        ];
        keys.zip(texts)
            .filter_map(|(key, text)| Some((key, text.as_ref()?)))
    }
}

impl Formulas {
    fn check_names(&self) -> Result<()> {
        let RuleSpec {
            constants, traces, ..
        } = &self.spec;
        limits::RULE_NAMES.check(constants.len() + traces.len())?;
        let all = (constants.keys().map(|name| ("constants", name)))
            .chain(traces.keys().map(|name| ("traces", name)));
        for (section, name) in all {
            let is_taken = vocabulary().any(|own| own == name)
                || (section == "traces" && constants.contains_key(name));
            let problem = match () {
                _ if !is_name(name) => message!("formula-not-a-name", name = excerpt(name)),
                _ if is_taken => message!("formula-name-taken", name),
                _ => continue,
            };
            return Err(Error::new(problem).under(name).under(section));
        }
        Ok(())
    }

    fn check_keys(&self) -> Result<()> {
        let spec = &self.spec;
        if spec.written().next().is_none() {
            fail!("rule-needs-formula");
        }
        if let Some(key) = self.keys_of_layers().next().filter(|_| self.is_spiking()) {
            fail!(key => "rule-key-not-for-spikes", key);
        }
        for (key, bounds) in [
            ("bounds", spec.bounds),
            ("lateral_bounds", spec.lateral_bounds),
        ] {
            if bounds
                .min
                .zip(bounds.max)
                .is_some_and(|(min, max)| min > max)
            {
                fail!(key => "rule-bounds-crossed");
            }
        }
        crate::model::settings::check_positive("max_length", spec.max_length.unwrap_or(1.0))?;
        if spec.clamped && (spec.lateral.is_none() || spec.dw.is_some()) {
            fail!("clamped" => "rule-clamped-is-lateral");
        }
        Ok(())
    }

    /// The keys that were given, of those that only a layer of a network has use for.
    fn keys_of_layers(&self) -> impl Iterator<Item = &'static str> {
        let spec = &self.spec;
        let keys = [
            ("dw", spec.dw.is_some()),
            ("lateral", spec.lateral.is_some()),
            ("threshold", spec.threshold.is_some()),
            ("normalize", spec.normalize),
            ("max_length", spec.max_length.is_some()),
            ("clamped", spec.clamped),
            ("learning_rate", spec.learning_rate.is_some()),
        ];
        keys.into_iter()
            .filter(|(_, is_given)| *is_given)
            .map(|(key, _)| key)
    }

    fn check_use_of_errors(&self) -> Result<()> {
        match self.keys_of_layers().find(|&key| key != "dw") {
            Some(key) if self.uses_errors() => fail!(key => "rule-key-not-with-errors", key),
            _ => Ok(()),
        }
    }

    /// The names that a formula under `key` may use.
    fn names_for<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let is_of_spikes = |name: &str| name.ends_with("_spike");
        let variables = (VARIABLES.into_iter()).filter(move |(name, _, keys)| {
            keys.contains(&key) && (key != "of" || is_of_spikes(name) == self.is_spiking())
        });
        let traces = self.traces.iter().filter(move |trace| match key {
            "lateral" | "threshold" => trace.side == Side::Unit,
            _ => ["dw", "on_pre", "on_post"].contains(&key),
        });
        (variables.map(|(name, ..)| name))
            .chain(traces.map(|trace| trace.name.as_str()))
            .chain(self.spec.constants.keys().map(String::as_str))
    }

    fn objection(&self, key: &str, name: &str) -> Option<Message> {
        let allowed = Vec::from_iter(self.names_for(key));
        if allowed.contains(&name) {
            return None;
        }
        let is_known = vocabulary().any(|own| own == name) || self.spec.traces.contains_key(name);
        let letters = Vec::from_iter(name.chars().map(String::from));
        let hint = match () {
            _ if is_known => {
                return Some(message!(
                    "formula-out-of-place",
                    name,
                    key,
                    names = names(allowed)
                ));
            }
            _ if letters
                .iter()
                .all(|letter| allowed.contains(&letter.as_str())) =>
            {
                message!(
                    "formula-write-product",
                    product = excerpt(&letters.join(" * "))
                )
            }
            _ => {
                let ranks = ["winner", "rank"]
                    .into_iter()
                    .filter(|_| allowed.contains(&"u"));
                suggest(name, allowed.iter().copied().chain(ranks))
            }
        };
        Some(message!("formula-unknown-name", name = excerpt(name), hint))
    }

    fn read(&self, key: &str, text: &str) -> Result<Expr> {
        let expr =
            parse(text, &|name| self.objection(key, name)).map_err(|error| error.under(key))?;
        Ok(expr.substituted(&|name| Some(*self.spec.constants.get(name)? as f32)))
    }

    fn trace(&self, name: &str, spec: &TraceSpec) -> Result<Trace> {
        let (of, tau) = (
            self.read("of", &spec.of)?,
            Values::default().number(&self.read("tau", &spec.tau)?),
        );
        if !(1.0..=1e12).contains(&tau) {
            fail!("tau" => "trace-tau");
        }
        if self.is_spiking() && !matches!(of, Expr::Name(_)) {
            fail!("of" => "trace-of-spikes");
        }
        let side = match axes(&of, &|name| self.axes_of(name)) & (UNIT | INPUT) {
            INPUT => Side::Input,
            0 | UNIT => Side::Unit,
            _ => fail!("of" => "trace-of-both"),
        };
        Ok(Trace {
            name: name.to_string(),
            side,
            of,
            tau,
            start: spec.start as f32,
        })
    }

    fn axes_of(&self, name: &str) -> u8 {
        match self.traces.iter().find(|trace| trace.name == name) {
            Some(trace) if trace.side == Side::Unit => UNIT,
            Some(_) => INPUT,
            None => (VARIABLES.iter().find(|own| own.0 == name)).map_or(0, |own| own.1),
        }
    }

    /// The same rule with those of these values that it has constants for.
    pub fn with_constants(&self, values: &BTreeMap<String, f64>) -> Result<Self> {
        let mut spec = self.spec.clone();
        for (name, value) in &mut spec.constants {
            *value = *values.get(name).unwrap_or(value);
        }
        if spec == self.spec {
            Ok(self.clone())
        } else {
            spec.try_into()
        }
    }

    pub fn formula(&self, key: &str) -> Option<&Expr> {
        self.formulas.get(key)
    }

    pub fn update(&self, key: &str) -> Option<Update> {
        Some(Update::new(self.formula(key)?.clone(), &|name| {
            self.axes_of(name)
        }))
    }

    /// Each formula after what it gives, with the constants put in.
    pub fn lines(&self) -> Vec<[String; 2]> {
        let changes =
            (self.spec.written()).map(|(key, _)| [key.to_string(), self.formulas[key].to_string()]);
        let trace = |own: &Trace| {
            [
                format!("{} (tau {})", own.name, own.tau),
                own.of.to_string(),
            ]
        };
        changes.chain(self.traces.iter().map(trace)).collect()
    }

    fn any(&self, wanted: impl Fn(&Expr) -> bool) -> bool {
        (self
            .formulas
            .values()
            .chain(self.traces.iter().map(|trace| &trace.of)))
        .any(wanted)
    }

    pub fn uses(&self, name: &str) -> bool {
        self.any(|own| own.uses(name))
    }

    pub fn is_spiking(&self) -> bool {
        self.spec.on_pre.is_some() || self.spec.on_post.is_some()
    }

    /// Judged as it is written, so that a constant of 0 does not change what kind of rule it is.
    pub fn uses_errors(&self) -> bool {
        let texts = (self.spec.dw.iter()).chain(self.spec.traces.values().map(|trace| &trace.of));
        (texts.filter_map(|text| parse(text, &|_| None).ok())).any(|own| own.uses("e"))
    }

    /// Whether units learn by how they rank against each other.
    pub fn competes(&self) -> bool {
        self.any(|own| own.calls(Function::ranks_units))
    }

    /// Whether a unit's change adds up other units' weights.
    pub fn reads_other_weights(&self) -> bool {
        let reads = |own: &Expr| matches!(own, Expr::Call(function, _) if function.spans_layer() && (own.uses("w") || own.uses("m")));
        self.any(|own| own.any(&reads))
    }

    pub fn needs(&self) -> Needs {
        let compares = |own: &Expr| matches!(own, Expr::Call(function, _) if function.spans_layer() && !own.uses("w") && !own.uses("m"));
        Needs::NONE
            .with(
                Need::Competition,
                self.competes() || self.any(|own| own.any(&compares)),
            )
            .with(Need::WeightTransport, self.reads_other_weights())
            .with(Need::Settling, self.spec.lateral.is_some())
    }

    /// Why its weights are likely to have grown without bound, or to have stopped being numbers.
    pub fn likely_fault(&self) -> Option<Message> {
        use Function::{Divide, Log, Sqrt};
        let spec = &self.spec;
        let is_limited =
            spec.normalize || spec.max_length.is_some() || spec.bounds != Default::default();
        let divides = |own: &Expr| matches!(own, Expr::Call(Divide, parts) if !matches!(parts[1], Expr::Number(_)));
        match () {
            _ if self
                .any(|own| own.any(&divides) || own.calls(|own| matches!(own, Log | Sqrt))) =>
            {
                Some(message!("rule-may-be-undefined"))
            }
            _ if !is_limited && spec.dw.is_some() && !self.uses("w") => {
                Some(message!("rule-has-no-decay"))
            }
            _ => (!is_limited).then(|| message!("rule-check-signs")),
        }
    }
}
