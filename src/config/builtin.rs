//! The experiments inside the binary.

pub struct BuiltinExperiment {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! experiments {
    ($($name:literal),+ $(,)?) => {
        &[$(BuiltinExperiment { name: $name, text: include_str!(concat!("../../configs/", $name, ".yaml")) }),+]
    };
}

pub const DEFAULT: &str = "iris";
/// The names of the course's lessons start with this.
pub const LESSON: &str = "lesson-";

pub const EXPERIMENTS: &[BuiltinExperiment] = experiments![
    "iris",
    "playground",
    "ladder",
    "clothes",
    "paper",
    "paper-evolution",
    "hebbian-family",
    "tuning",
    "learning-curve",
    "study",
    "lesson-neuron",
    "lesson-hebb",
    "lesson-xor",
    "lesson-activations",
    "lesson-learning-rate",
    "lesson-overfitting",
    "lesson-init",
    "lesson-vanishing",
    "lesson-grid-size",
    "lesson-dimensions",
    "lesson-lookup",
    "lesson-grey-levels",
    "lesson-shrinking-cells",
    "lesson-one-pass",
    "lesson-forgetting",
    "lesson-rules",
    "lesson-features",
    "cell-types",
    "tumour-triage",
    "tumour-images",
    "drug-response",
];

pub fn find(name: &str) -> Option<&'static BuiltinExperiment> {
    EXPERIMENTS
        .iter()
        .find(|experiment| experiment.name == name)
}

/// The lessons, in their order.
pub fn course() -> Vec<&'static str> {
    let names = EXPERIMENTS.iter().map(|experiment| experiment.name);
    names.filter(|name| name.starts_with(LESSON)).collect()
}
