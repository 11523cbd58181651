//! The paper's search over architectures: its settings and its population. The engine supplies
//! the fitness.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::net::NetSettings;
use super::settings::check_count;
use super::{Method, Problem};
use crate::data::lists::one_or_many;
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::random::{self, Generator};
use crate::words::message;

const WIDENING_CHANCE: f64 = 0.7;

/// An MLP whose architecture is found by the paper's evolutionary search.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EvolveSettings {
    /// How many individuals outlive a predation (the paper's μ).
    pub survivors: usize,
    /// The generation of the first predation, counted from 0 (M).
    pub first_predation: usize,
    /// The generations between predations (T).
    pub predation_every: usize,
    /// The units that a child gains (k).
    pub growth: usize,
    /// How many generations the search runs for.
    pub generations: usize,
    /// The first architecture.
    #[serde(deserialize_with = "one_or_many")]
    pub start: Vec<usize>,
    /// How each candidate trains. Default: the paper's settings (Xavier, 25 epochs).
    #[serde(deserialize_with = "NetSettings::read_mlp")]
    pub mlp: NetSettings,
}

impl Default for EvolveSettings {
    fn default() -> Self {
        let mlp = NetSettings::read_mlp(papers_training()).expect("they are keys of `mlp`");
        Self {
            survivors: 9,
            first_predation: 4,
            predation_every: 3,
            growth: 10,
            generations: 15,
            start: vec![10],
            mlp,
        }
    }
}

/// Where the paper's training differs from the defaults of `mlp`.
fn papers_training() -> Value {
    json!({"init": "xavier", "epochs": 25})
}

impl EvolveSettings {
    /// Gives the keys that `mlp` leaves out of these written settings the paper's values.
    pub fn fill_in(written: &mut Value) {
        if let (Some(Value::Object(given)), Value::Object(papers)) =
            (written.get_mut("mlp"), papers_training())
        {
            for (key, value) in papers {
                if given.get(&key).is_none_or(Value::is_null) {
                    given.insert(key, value);
                }
            }
        }
    }

    pub fn candidate(&self, hidden: &[usize]) -> Method {
        let mut settings = self.mlp.clone();
        settings.hidden = Some(hidden.to_vec());
        Method::Mlp(settings)
    }

    fn has_predation(&self, generation: usize) -> bool {
        generation
            .checked_sub(self.first_predation)
            .is_some_and(|since| since.is_multiple_of(self.predation_every))
    }

    /// Errors blame one of the settings' own keys.
    pub fn check(&self, problem: &Problem) -> Result<()> {
        check_count("survivors", self.survivors, limits::MODELS.most)?;
        check_count("predation_every", self.predation_every, 1_000)?;
        check_count("growth", self.growth, 10_000)?;
        check_count("generations", self.generations, 500)?;
        if self.start.is_empty() || self.start.contains(&0) {
            fail!("start" => "start-needs-layer");
        }
        let has_many_activations = self.mlp.activation.iter().any(|list| list.len() != 1);
        if has_many_activations || self.mlp.hidden != Self::default().mlp.hidden {
            fail!("mlp" => "search-sets-layers");
        }
        let mut size = 1;
        for generation in 0..self.generations {
            size = 2 * if self.has_predation(generation) {
                size.min(self.survivors)
            } else {
                size
            };
            limits::MODELS.check(size).map_err(|error| {
                error
                    .within(message!("population-doubles"))
                    .under("generations")
            })?;
        }
        self.candidate(&self.start)
            .check(problem)
            .map_err(|error| error.under("mlp"))?;
        let added = self.growth * self.generations;
        let widest: Vec<usize> = self
            .start
            .iter()
            .map(|width| width + added / 2)
            .chain([added / 2 + 1])
            .collect();
        self.candidate(&widest)
            .check(problem)
            .map_err(|mut error: Error| {
                error.key = vec!["growth".to_string()];
                error
            })
    }
}

pub struct Population<'a> {
    settings: &'a EvolveSettings,
    pub members: Vec<Vec<usize>>,
    /// Every architecture tried so far.
    pub fitness: BTreeMap<Vec<usize>, f64>,
    random: Generator,
}

impl<'a> Population<'a> {
    pub fn new(settings: &'a EvolveSettings, seed: u64) -> Self {
        Self {
            settings,
            members: vec![settings.start.clone()],
            fitness: BTreeMap::new(),
            random: random::stream(seed, "evolve"),
        }
    }

    /// Runs predation and birth, and returns the architectures whose fitness is now needed.
    pub fn breed(&mut self, generation: usize) -> Vec<Vec<usize>> {
        if self.settings.has_predation(generation) && self.members.len() > self.settings.survivors {
            self.members.shuffle(&mut self.random);
            self.members
                .sort_by(|a, b| self.fitness[b].total_cmp(&self.fitness[a]));
            self.members.truncate(self.settings.survivors);
        }
        for parent in 0..self.members.len() {
            let mut child = self.members[parent].clone();
            if self.random.random_bool(WIDENING_CHANCE) {
                let layer = self.random.random_range(0..child.len());
                child[layer] += self.settings.growth;
            } else {
                child.push(self.settings.growth);
            }
            self.members.push(child);
        }
        let mut untried: Vec<_> = self
            .members
            .iter()
            .filter(|member| !self.fitness.contains_key(*member))
            .cloned()
            .collect();
        untried.sort();
        untried.dedup();
        untried
    }

    /// The fittest architectures tried, best first; of equals, the one with fewer units.
    pub fn leaders(&self, count: usize) -> Vec<(Vec<usize>, f64)> {
        let mut all: Vec<_> = self
            .fitness
            .iter()
            .map(|(hidden, &fitness)| (hidden.clone(), fitness))
            .collect();
        all.sort_by(|a, b| {
            b.1.total_cmp(&a.1)
                .then(a.0.iter().sum::<usize>().cmp(&b.0.iter().sum()))
        });
        all.truncate(count);
        all
    }
}
