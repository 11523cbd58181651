//! Why the weights changed as they did in the batch that was learned last.

use ndarray::Array2;

use crate::text;
use crate::words::{Message, message};

pub struct Explanation {
    /// What happened, in the rule's own terms.
    pub summary: Message,
    pub reasons: Reasons,
}

/// The number behind each weight's change.
pub enum Reasons {
    None,
    /// For each part that learned: inputs × signals, summed over the batch.
    Products {
        directions: Vec<Option<Array2<f32>>>,
        is_gradient: bool,
    },
    /// A change is the rate times the activity at either end. These neurons had this activity.
    Firing {
        rate: f32,
        neurons: Vec<(usize, f32)>,
    },
}

impl Reasons {
    /// For one weight: the number, and how to say it.
    pub fn of(&self, part: usize, from: usize, to: usize) -> Option<(f32, Message)> {
        let number = |value: f32| text::tick(value.into());
        match self {
            Self::None => None,
            Self::Products {
                directions,
                is_gradient,
            } => {
                let value = *directions.get(part)?.as_ref()?.get((from, to))?;
                Some(match is_gradient {
                    true => (value, message!("step-gradient", gradient = number(value))),
                    false => (value, message!("step-product", product = number(value))),
                })
            }
            Self::Firing { rate, neurons } => {
                let &(_, activity) = neurons.iter().find(|(neuron, _)| *neuron == from)?;
                let product = format!("Δw = {} × 1 × {}", number(*rate), number(activity));
                Some((activity, Message::verbatim(product)))
            }
        }
    }
}
