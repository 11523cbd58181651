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
    "spikes",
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
    "lesson-one-pass",
    "lesson-forgetting",
    "lesson-few-labels",
    "lesson-activations",
    "lesson-learning-rate",
    "lesson-overfitting",
    "lesson-init",
    "lesson-vanishing",
    "lesson-oja",
    "lesson-found-rule",
    "lesson-bcm",
    "lesson-bars",
    "lesson-hopfield",
    "lesson-rules",
    "lesson-features",
    "lesson-drift",
    "lesson-feedback",
    "lesson-timing",
    "lesson-spiking-digits",
    "lesson-grid-size",
    "lesson-dimensions",
    "lesson-lookup",
    "lesson-grey-levels",
    "lesson-shrinking-cells",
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

pub struct Track {
    /// The id of its title.
    pub title: &'static str,
    pub lessons: &'static [&'static str],
}

pub const TRACKS: &[Track] = &[
    Track {
        title: "track-first-steps",
        lessons: &[
            "lesson-neuron",
            "lesson-hebb",
            "lesson-xor",
            "lesson-one-pass",
            "lesson-forgetting",
            "lesson-few-labels",
        ],
    },
    Track {
        title: "track-gradient",
        lessons: &[
            "lesson-activations",
            "lesson-learning-rate",
            "lesson-overfitting",
            "lesson-init",
            "lesson-vanishing",
        ],
    },
    Track {
        title: "track-hebb",
        lessons: &[
            "lesson-oja",
            "lesson-found-rule",
            "lesson-bcm",
            "lesson-bars",
            "lesson-hopfield",
            "lesson-rules",
            "lesson-features",
            "lesson-drift",
        ],
    },
    Track {
        title: "track-brains",
        lessons: &["lesson-feedback", "lesson-timing", "lesson-spiking-digits"],
    },
    Track {
        title: "track-paper",
        lessons: &[
            "lesson-grid-size",
            "lesson-dimensions",
            "lesson-lookup",
            "lesson-grey-levels",
            "lesson-shrinking-cells",
        ],
    },
];

/// The lessons, in their order.
pub fn course() -> Vec<&'static str> {
    TRACKS
        .iter()
        .flat_map(|track| track.lessons)
        .copied()
        .collect()
}

#[cfg(test)]
#[test]
fn every_lesson_is_in_a_track_and_leads_to_the_next() {
    let names = EXPERIMENTS.iter().map(|own| own.name);
    assert_eq!(
        Vec::from_iter(names.filter(|name| name.starts_with(LESSON))),
        course()
    );
    for pair in course().windows(2) {
        let lesson = super::Lesson::within(find(pair[0]).unwrap().text).unwrap();
        assert_eq!(lesson.next.as_deref(), Some(pair[1]));
    }
}
