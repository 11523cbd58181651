//! The keys of `spiking`. The defaults are those of Diehl and Cook (2015), where the data allows.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::plan::Plan;
use super::{Spiking, training};
use crate::error::{Result, fail};
use crate::model::formula::{Formulas, OwnRules, RuleName};
use crate::model::readout::ReadOutKind;
use crate::model::settings::{
    Settings, Streaming, UnusedKey, check_count, check_epochs, check_positive,
};
use crate::model::{Learner, Learning, Need, Needs, Outline, Phase, Problem, Tensors};
use crate::words::message;

const MAX_NEURONS: usize = 16_384;
const MAX_STEPS: usize = 100_000;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpikingSettings {
    /// Default: twice the root of the number of rows, from 20 to 400.
    pub neurons: Option<usize>,
    /// How the weights learn: a built-in rule, or one of `rules`. `none` is the control.
    pub rule: RuleName<true>,
    /// The passes over the rows. Default: what shows about 150 rows for each neuron, and at least 1.
    pub epochs: Option<usize>,
    /// How the spike counts become an answer.
    pub readout: ReadOutKind,
    /// For a table, the inputs that code each feature. Default: 8, or fewer for a wide table.
    pub inputs_per_feature: Option<usize>,
    /// The rate of an input at its strongest, in hertz. Default: 63.75, unless the inputs are very few or very many.
    pub max_rate: Option<f64>,
    /// How long each row is shown, in milliseconds.
    pub duration: f64,
    /// The step of the simulation, in milliseconds.
    pub dt: f64,
    /// A row that causes fewer spikes is shown again at a higher rate, up to 9 more times.
    pub min_spikes: usize,
    /// The time constant of a neuron's voltage, in milliseconds.
    pub tau_membrane: f64,
    /// The time constant of excitation, in milliseconds.
    pub tau_excitation: f64,
    /// The time constant of inhibition, in milliseconds.
    pub tau_inhibition: f64,
    /// The voltage at rest and after a spike, in millivolts.
    pub v_rest: f64,
    /// The threshold of a neuron that has never fired, in millivolts.
    pub v_threshold: f64,
    /// The voltage that inhibition pulls towards, in millivolts.
    pub v_inhibition: f64,
    /// How long the voltage stays at rest after a spike, in milliseconds.
    pub refractory: f64,
    /// The shortest time between two spikes of one neuron, in milliseconds.
    pub min_interval: f64,
    /// What a spike adds to the inhibition of every other neuron, in units of the leak's conductance.
    pub inhibition: f64,
    /// What a spike adds to its neuron's threshold during training, in millivolts.
    pub threshold_rise: f64,
    /// The time constant with which that wears off, in milliseconds.
    pub tau_threshold: f64,
    /// After each row, a neuron's weights are scaled to this mean.
    pub mean_weight: f64,
    /// In a stream, the neurons go on learning after its first stage or its first rows.
    pub keep_learning: bool,
    /// Under `order: file`, the read-out's memory fades over about this many rows.
    pub memory: Option<usize>,
    #[serde(skip_serializing_if = "OwnRules::is_empty")]
    #[schemars(skip)]
    pub own_rules: OwnRules,
}

impl Default for SpikingSettings {
    fn default() -> Self {
        Self {
            neurons: None,
            rule: "stdp".into(),
            epochs: None,
            readout: ReadOutKind::Votes,
            inputs_per_feature: None,
            max_rate: None,
            duration: 350.0,
            dt: 0.5,
            min_spikes: 5,
            tau_membrane: 100.0,
            tau_excitation: 1.0,
            tau_inhibition: 2.0,
            v_rest: -65.0,
            v_threshold: -52.0,
            v_inhibition: -100.0,
            refractory: 5.0,
            min_interval: 50.0,
            inhibition: 17.0,
            threshold_rise: 0.05,
            tau_threshold: 1e7,
            mean_weight: 0.1,
            keep_learning: false,
            memory: None,
            own_rules: OwnRules::default(),
        }
    }
}

impl SpikingSettings {
    fn check_ranges(&self) -> Result<()> {
        check_count("neurons", self.neurons.unwrap_or(1), MAX_NEURONS)?;
        check_count(
            "inputs_per_feature",
            self.inputs_per_feature.unwrap_or(1),
            100,
        )?;
        check_count("memory", self.memory.unwrap_or(1), usize::MAX >> 1)?;
        check_epochs(self.epochs.unwrap_or(1))?;
        for (key, value) in [
            ("max_rate", self.max_rate.unwrap_or(1.0)),
            ("duration", self.duration),
            ("dt", self.dt),
            ("tau_membrane", self.tau_membrane),
            ("tau_excitation", self.tau_excitation),
            ("tau_inhibition", self.tau_inhibition),
            ("tau_threshold", self.tau_threshold),
            ("mean_weight", self.mean_weight),
        ] {
            check_positive(key, value)?;
        }
        for (key, value) in [
            ("refractory", self.refractory),
            ("min_interval", self.min_interval),
            ("inhibition", self.inhibition),
            ("threshold_rise", self.threshold_rise),
        ] {
            if !(0.0..=1e6).contains(&value) {
                fail!(key => "spikes-key-negative", key);
            }
        }
        if !(1.0..=MAX_STEPS as f64).contains(&(self.duration / self.dt)) {
            fail!("duration" => "spikes-steps", most = MAX_STEPS);
        }
        if ![-1e3, self.v_inhibition, self.v_rest, self.v_threshold, 0.0].is_sorted() {
            fail!("v_threshold" => "spikes-voltages");
        }
        Ok(())
    }
}

impl Settings for SpikingSettings {
    fn check(&self, problem: &Problem) -> Result<()> {
        self.own_rules.check("rule", &self.rule)?;
        self.check_ranges()?;
        if self.readout == ReadOutKind::Gradient {
            fail!("readout" => "spikes-no-output-layer");
        }
        let plan = Plan::new(self, problem, usize::MAX >> 16);
        crate::limits::PARAMETERS.check(plan.outline().cost.parameters)?;
        plan.read_out.check()
    }

    fn unused_keys(&self, problem: &Problem) -> Vec<UnusedKey> {
        let rules = Vec::from_iter(self.formulas().into_iter().map(|(_, rule)| rule));
        let for_tables = problem
            .image
            .map(|_| UnusedKey::new("inputs_per_feature", message!("unused-only-tables")));
        self.own_rules.unused(&rules).chain(for_tables).collect()
    }

    fn formulas(&self) -> Vec<(String, Formulas)> {
        let rule = self.own_rules.in_force(&self.rule.0).ok().flatten();
        Vec::from_iter(rule.map(|rule| (self.rule.0.clone(), rule)))
    }

    fn learns_without_labels(&self) -> bool {
        true
    }

    fn streaming(&self, _: &Problem) -> Streaming {
        Streaming::AfterSample
    }

    fn stream_keys(&self) -> Vec<&'static str> {
        let keys = self.keep_learning.then_some("keep_learning").into_iter();
        keys.chain(self.memory.map(|_| "memory")).collect()
    }

    fn decided(&self, problem: &Problem, rows: usize) -> Value {
        let plan = Plan::new(self, problem, rows);
        json!({"neurons": plan.neurons, "epochs": plan.epochs, "inputs_per_feature": plan.inputs_per_feature})
    }

    fn hidden_units(&self, problem: &Problem) -> usize {
        Plan::new(self, problem, 0).neurons
    }

    fn uses_delta_rule(&self) -> bool {
        self.readout == ReadOutKind::ThreeFactor
    }

    fn schedule(&self, problem: &Problem, rows: usize) -> Vec<Phase> {
        let tasks = training::tasks(&Plan::new(self, problem, rows));
        tasks.into_iter().map(|(_, phase)| phase).collect()
    }

    /// Votes count every class alike already, and class means cannot be weighted.
    fn can_weigh_classes(&self) -> bool {
        !matches!(self.readout, ReadOutKind::Votes | ReadOutKind::Hebb)
    }

    fn outline(&self, problem: &Problem, rows: usize) -> Outline {
        Plan::new(self, problem, rows).outline()
    }

    fn learning(&self, problem: &Problem, rows: usize) -> Learning {
        let needs = Needs::NONE.with(Need::Competition, self.inhibition > 0.0);
        Plan::new(self, problem, rows)
            .read_out
            .learning(rows)
            .needing(needs)
    }

    fn build(&self, problem: &Problem, rows: usize, seed: u64) -> Result<Box<dyn Learner>> {
        Ok(Box::new(Spiking::new(
            Arc::new(Plan::new(self, problem, rows)),
            seed,
        )))
    }

    fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
        let neurons = tensors
            .vector::<f64>("neurons.threshold", self.neurons)?
            .len();
        check_count("neurons", neurons, MAX_NEURONS)?;
        let settings = Self {
            neurons: Some(neurons),
            ..self.clone()
        };
        Ok(Box::new(Spiking::load(
            Arc::new(Plan::new(&settings, problem, 0)),
            tensors,
        )?))
    }
}
