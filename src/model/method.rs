//! The list of methods.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Problem;
use super::baseline::{KnnSettings, LinearSettings, MajoritySettings};
use super::cells::{HebbSettings, LookupSettings, McellsSettings, TilesSettings};
use super::forest::ForestSettings;
use super::formula::OwnRules;
use super::net::NetSettings;
use super::settings::Settings;
use super::spiking::SpikingSettings;

macro_rules! methods {
    ($($(#[$doc:meta])* $variant:ident($(#[$reader:meta])* $settings:ty) = $key:literal,)+) => {
        #[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
        pub enum Method {
            $($(#[$doc])* #[serde(rename = $key)] $variant($(#[$reader])* $settings),)+
        }

        impl Method {
            pub const KEYS: &[&str] = &[$($key),+];

            pub fn key(&self) -> &'static str {
                match self { $(Self::$variant(_) => $key,)+ }
            }
        }

        impl std::ops::Deref for Method {
            type Target = dyn Settings;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$variant(settings) => settings,)+ }
            }
        }
    };
}

methods! {
    /// A multilayer perceptron, trained by gradient descent unless `rule` says otherwise.
    Mlp(#[serde(deserialize_with = "NetSettings::read_mlp")] NetSettings) = "mlp",
    /// A convolutional network, trained by gradient descent unless `rule` says otherwise.
    Cnn(#[serde(deserialize_with = "NetSettings::read_cnn")] NetSettings) = "cnn",
    /// A Hebbian network on the features themselves.
    Hebb(HebbSettings) = "hebb",
    /// A Hebbian network with one neuron per distinct input.
    Lookup(LookupSettings) = "lookup",
    /// A Hebbian network with one neuron per cell of one grid.
    Mcells(McellsSettings) = "mcells",
    /// A Hebbian network on many small, shifted grids.
    Tiles(TilesSettings) = "tiles",
    /// A deep Hebbian network, whose hidden layers find their own features without labels.
    Hebbnet(#[serde(deserialize_with = "NetSettings::read_hebbnet")] NetSettings) = "hebbnet",
    /// A layer of spiking neurons that learns from the timing of spikes.
    Spiking(SpikingSettings) = "spiking",
    /// A random forest of decision trees.
    Forest(ForestSettings) = "forest",
    /// Logistic regression, or ridge regression.
    Linear(LinearSettings) = "linear",
    /// The k nearest neighbours.
    Knn(KnnSettings) = "knn",
    /// The most common class, or the mean.
    Majority(MajoritySettings) = "majority",
}

impl Method {
    /// Its keys as the file would have them.
    pub fn keys(&self) -> Map<String, Value> {
        let Value::Object(mut keys) = json!(self)[self.key()].take() else {
            return Map::new();
        };
        let own = keys.shift_remove(OwnRules::KEY).unwrap_or_default();
        let rules = self.formulas();
        let constants = || rules.iter().flat_map(|(_, rule)| &rule.spec.constants);
        // One value for a constant that two rules have would change one of them.
        let is_agreed = |(name, value): &(&String, &f64)| {
            constants().all(|own| own.0 != *name || own.1 == *value)
        };
        keys.extend(
            constants()
                .filter(is_agreed)
                .map(|(name, value)| (name.clone(), json!(value))),
        );
        keys.extend(own["constants"].as_object().cloned().unwrap_or_default());
        keys
    }

    /// For each line of its rules: the rule, what the line gives, and its formula.
    pub fn formula_lines(&self) -> Vec<[String; 3]> {
        let rules = self.formulas().into_iter();
        Vec::from_iter(rules.flat_map(|(name, rule)| {
            (rule.lines().into_iter()).map(move |[key, text]| [name.clone(), key, text])
        }))
    }

    /// Every key that has an effect, with its value, whether it was written or not.
    pub fn in_force(&self, problem: &Problem, rows: usize) -> Map<String, Value> {
        let (mut keys, unused) = (self.keys(), self.unused_keys(problem));
        if let Value::Object(decided) = self.decided(problem, rows) {
            keys.extend(decided);
        }
        keys.retain(|key, value| {
            !value.is_null() && unused.iter().all(|unused| unused.key != *key)
        });
        keys
    }
}
