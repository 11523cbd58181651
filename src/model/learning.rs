//! What a model needs in order to learn: errors, labels, and steps that no single synapse could take.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Learning {
    pub error_signal: ErrorSignal,
    /// Labels decide something before the last layer.
    pub labels_shape_features: bool,
    /// The most passes over the labelled rows.
    pub passes: usize,
    /// It has no weights, and what labels shape is its trees.
    #[serde(default)]
    pub grows_trees: bool,
    /// Absent if the run that it comes from did not work them out.
    #[serde(default)]
    pub needs: Option<Needs>,
}

/// The weights whose change depends on the model's mistakes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorSignal {
    None,
    Readout,
    AllLayers,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    /// A unit learns by weights that belong to other units.
    WeightTransport,
    /// An error travels from the output back to hidden layers, apart from their activity.
    BackwardPass,
    /// A difference between an answer and the truth changes or chooses something that is fitted.
    Error,
    /// Labels shape what comes before the last layer.
    Labels,
    /// Activities go back and forth for many steps before anything is learned.
    Settling,
    /// Units are ranked against each other.
    Competition,
    /// Correlations are removed by statistics of many rows.
    Whitening,
    /// One system of equations is solved over all features.
    Solve,
    /// One weight serves many places of an image.
    WeightSharing,
    /// Training rows, or their features, are kept.
    StoredRows,
}

impl Need {
    pub const ALL: [Self; 10] = [
        Self::WeightTransport,
        Self::BackwardPass,
        Self::Error,
        Self::Labels,
        Self::Settling,
        Self::Competition,
        Self::Whitening,
        Self::Solve,
        Self::WeightSharing,
        Self::StoredRows,
    ];
}

/// A set, which is written as a list in the order of [`Need::ALL`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Need>", into = "Vec<Need>")]
pub struct Needs(u16);

impl Needs {
    pub const NONE: Self = Self(0);

    pub fn of(needs: &[Need]) -> Self {
        needs
            .iter()
            .fold(Self::NONE, |all, &need| all.with(need, true))
    }

    /// Adds the need if `applies`.
    pub fn with(self, need: Need, applies: bool) -> Self {
        Self(self.0 | u16::from(applies) << need as u16)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, need: Need) -> bool {
        self.with(need, true) == self
    }
}

impl From<Vec<Need>> for Needs {
    fn from(needs: Vec<Need>) -> Self {
        Self::of(&needs)
    }
}

impl From<Needs> for Vec<Need> {
    fn from(needs: Needs) -> Self {
        Need::ALL
            .into_iter()
            .filter(|&need| needs.has(need))
            .collect()
    }
}

impl Learning {
    pub const NOTHING: Self = Self {
        error_signal: ErrorSignal::None,
        labels_shape_features: false,
        passes: 0,
        grows_trees: false,
        needs: Some(Needs::NONE),
    };

    /// Each row is seen once, and no mistake changes anything.
    pub const ONE_PASS: Self = Self {
        passes: 1,
        ..Self::NOTHING
    };

    /// Adds these needs, and those that the other fields imply.
    pub fn needing(self, needs: Needs) -> Self {
        let needs = (self.needs.unwrap_or_default().and(needs))
            .with(Need::Error, self.error_signal != ErrorSignal::None)
            .with(Need::Labels, self.labels_shape_features);
        Self {
            needs: Some(needs),
            ..self
        }
    }

    /// `None` if that is not known.
    pub fn has(self, need: Need) -> Option<bool> {
        match self.needs {
            Some(needs) => Some(needs.has(need)),
            None => self
                .needing(Needs::NONE)
                .has(need)
                .filter(|&has| has || need == Need::Labels),
        }
    }

    /// The most that either needs.
    pub fn max(self, other: Self) -> Self {
        Self {
            error_signal: self.error_signal.max(other.error_signal),
            labels_shape_features: self.labels_shape_features || other.labels_shape_features,
            passes: self.passes.max(other.passes),
            ..self
        }
        .needing(other.needs.unwrap_or_default())
    }
}
