//! How two runs or two studies differ. A fit is reused only where they do not.

use std::collections::{HashMap, HashSet};

use crate::config;
use crate::report::Header;
use crate::report::study::StudyHeader;
use crate::words::{Message, message};

/// Why the fits of `saved` are not those of `wanted`, if they are not.
pub fn of_runs(saved: &Header, wanted: &Header) -> Option<Message> {
    if saved.seed != wanted.seed {
        return Some(message!("seed-differs"));
    }
    let settings = of_settings(&saved.experiment, &wanted.experiment);
    settings.or_else(|| match () {
        _ if !saved.has_data_of(wanted) && saved.version != wanted.version => {
            Some(message!("data-or-reading-differs", version = saved.version))
        }
        _ if !saved.has_data_of(wanted) => Some(message!("data-differs")),
        _ if (saved.models.iter().zip(&wanted.models))
            .any(|(a, b)| a.answers_hash != b.answers_hash) =>
        {
            Some(message!("outside-answers-differ"))
        }
        _ if !saved.has_splits_of(wanted) => Some(message!("splits-differ")),
        _ => None,
    })
}

/// In what their data sets share. Each one's own run is compared by [`of_runs`].
pub fn of_studies(saved: &StudyHeader, wanted: &StudyHeader) -> Option<Message> {
    match () {
        _ if saved.seed != wanted.seed => Some(message!("seed-differs")),
        _ if saved.datasets != wanted.datasets => Some(message!("data-sets-differ")),
        _ => of_settings(&saved.experiment, &wanted.experiment),
    }
}

fn of_settings(saved: &str, wanted: &str) -> Option<Message> {
    if saved == wanted {
        return None;
    }
    let [saved, wanted] = [saved, wanted].map(config::settings);
    (saved != wanted).then(|| match of_keys(&wanted, &saved).first() {
        Some(example) => message!("settings-differ-in", example),
        None => message!("settings-differ"),
    })
}

/// All the settings in which `other` departs from `base`.
pub fn listed(base: &Header, other: &Header) -> Vec<Message> {
    let mut found = of_keys(&base.experiment, &other.experiment);
    if found.is_empty() && base.data_hash != other.data_hash {
        found.push(message!("differs-data-file"));
    }
    found
}

fn of_keys(base: &str, other: &str) -> Vec<Message> {
    let [base_keys, other_keys] = [base, other].map(config::flatten);
    let [base_models, other_models] = [&base_keys, &other_keys].map(|keys| {
        let names = keys.iter().filter(|(key, _)| key.ends_with(".name"));
        HashSet::<&str>::from_iter(names.map(|(_, name)| name.as_str()))
    });
    let has_model = |models: &HashSet<&str>, key: &str| {
        (key.match_indices('.')).any(|(end, _)| models.contains(&key[..end]))
    };
    let [in_base, in_other] = [&base_keys, &other_keys]
        .map(|keys| HashMap::<_, _>::from_iter(keys.iter().rev().map(|(key, value)| (key, value))));
    let mut found = Vec::new();
    for (key, value) in other_keys.iter().filter(|(key, _)| key != "description") {
        match in_base.get(key) {
            Some(&own) if own == value => {}
            Some(own) => found.push(message!("differs-in-value", key, value, own)),
            None if key.ends_with(".name") => found.push(message!("differs-has", value)),
            None if has_model(&other_models, key) && !has_model(&base_models, key) => {}
            None => found.push(Message::verbatim(format!("{key}: {value}"))),
        }
    }
    for (key, value) in base_keys
        .iter()
        .filter(|(key, _)| key != "description" && !in_other.contains_key(key))
    {
        if key.ends_with(".name") {
            found.push(message!("differs-lacks", value));
        } else if !has_model(&base_models, key) || has_model(&other_models, key) {
            found.push(message!("differs-no-key", key));
        }
    }
    found
}
