//! The built-in rules that are formulas. What `hebblab rules` prints is what runs.

use std::sync::LazyLock;

use serde_json::json;

use super::Formulas;
use crate::words::Message;

static RULES: LazyLock<Vec<(&str, Formulas)>> = LazyLock::new(|| {
    let rules = [
        (
            "competitive",
            json!({"dw": "winner * u * x", "normalize": true}),
        ),
        (
            "soft",
            // A unit that loses far more often than it wins would grow without bound.
            json!({
                "constants": {"sharpness": 8},
                "dw": "(2 * winner - 1) * softmax(sharpness * u) * (x - u * w)",
                "max_length": 2,
            }),
        ),
        (
            "bcm",
            // The change grows as u², so a unit with a high threshold takes smaller steps. All but
            // the most excited unit get only a share, or all would come to prefer the same rarity.
            json!({
                "traces": {"theta": {"of": "u^2", "tau": "50", "start": 1}},
                "dw": "u * (u - theta) / max(theta, 1) * max(winner(u / sqrt(theta)), 1 / units) * x",
                "learning_rate": "0.1",
            }),
        ),
        // Faint components are found slowly.
        (
            "sanger",
            json!({"dw": "u * (x - cumsum(u * w))", "learning_rate": "1"}),
        ),
        ("oja", json!({"dw": "u * (x - u * w)"})),
        // At this rate the weights grow to about e²⁴, which an `f32` can still square.
        (
            "hebb",
            json!({"dw": "u * x", "learning_rate": "min(1, 48 / updates)"}),
        ),
        (
            "stdp",
            json!({
                "constants": {"post_rate": 0.01, "tau_pre": 20},
                "traces": {"pre": {"of": "pre_spike", "tau": "tau_pre"}},
                "on_post": "post_rate * pre",
            }),
        ),
        (
            "triplet",
            json!({
                "constants": {"pre_rate": 0.0001, "post_rate": 0.01, "tau_pre": 20, "tau_post": 20, "tau_slow": 40},
                "traces": {
                    "pre": {"of": "pre_spike", "tau": "tau_pre"},
                    "post": {"of": "post_spike", "tau": "tau_post"},
                    "slow": {"of": "post_spike", "tau": "tau_slow"},
                },
                "on_pre": "-pre_rate * post",
                "on_post": "post_rate * pre * slow",
            }),
        ),
    ];
    Vec::from(rules.map(|(name, spec)| (name, serde_json::from_value(spec).expect("it is a rule"))))
});

/// The rules that are no formula of one weight, since they need phases or a way for errors to return.
pub const OTHERS: [&str; 5] = [
    "gradient",
    "predictive",
    "equilibrium",
    "forward_forward",
    "none",
];

pub fn all() -> impl Iterator<Item = (&'static str, &'static Formulas)> {
    RULES.iter().map(|(name, rule)| (*name, rule))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    let (with_labels, control) = OTHERS.split_at(4);
    (with_labels.iter().copied())
        .chain(all().map(|(name, _)| name))
        .chain(control.iter().copied())
}

pub fn find(name: &str) -> Option<&'static Formulas> {
    all().find(|(own, _)| *own == name).map(|(_, rule)| rule)
}

pub fn about(name: &str) -> Message {
    Message::named(format!("about-rule-{name}"))
}
