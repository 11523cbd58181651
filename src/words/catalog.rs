//! The one place where a message becomes words.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::language::{LANGUAGES, Language};
use super::{Field, Message};

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Anyone,
    /// Gets a message's `.cli` wording, if it has one.
    CommandLine,
}

type Bundle = FluentBundle<FluentResource>;

fn bundle() -> &'static Bundle {
    static BUNDLES: [OnceLock<Bundle>; LANGUAGES.len()] = [const { OnceLock::new() }; _];
    let language = Language::current();
    BUNDLES[language.index()].get_or_init(|| load(language))
}

fn load(language: Language) -> Bundle {
    let tag = language.tag().parse().expect("a language tag");
    let mut bundle = FluentBundle::new_concurrent(vec![tag]);
    // Terminals would show the marks that isolate right-to-left text.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::Number(number) if number.options.use_grouping => {
            Some(crate::text::count(number.value as usize))
        }
        _ => None,
    }));
    bundle.add_builtins().expect("they are added once");
    for file in language.files() {
        let resource = FluentResource::try_new(file.to_string()).expect("the file is valid");
        bundle.add_resource(resource).expect("no id is repeated");
    }
    bundle
}

/// A message without words shows its id and fields. A test makes sure that there is none.
pub fn words(message: &Message, audience: Audience) -> String {
    word(message, audience).unwrap_or_else(|| format!("{message:?}"))
}

pub fn word(message: &Message, audience: Audience) -> Option<String> {
    let entry = bundle().get_message(&message.0.id)?;
    let special = (entry.get_attribute("cli")).filter(|_| audience == Audience::CommandLine);
    let pattern = special.map(|special| special.value()).or(entry.value())?;
    let mut arguments = FluentArgs::new();
    for (name, field) in &message.0.fields {
        let value = match field {
            Field::Text(text) => FluentValue::from(text),
            Field::Count(count) => (*count).into(),
            Field::Message(inner) => word(inner, audience)?.into(),
            Field::Joined(parts, between) => {
                let parts = parts.iter().map(|part| word(part, audience));
                parts.collect::<Option<Vec<_>>>()?.join(between).into()
            }
        };
        arguments.set(&**name, value);
    }
    let mut faults = Vec::new();
    let text = bundle().format_pattern(pattern, Some(&arguments), &mut faults);
    faults.is_empty().then(|| text.into_owned())
}

/// The current language's words for something that is written in English elsewhere, such as a
/// lesson's step or a flag's help. With no `attribute`, the entry's own value.
pub fn translation(id: &str, attribute: Option<&str>) -> Option<String> {
    let entry = bundle().get_message(id)?;
    let pattern = match attribute {
        Some(attribute) => entry.get_attribute(attribute)?.value(),
        None => entry.value()?,
    };
    Some(
        bundle()
            .format_pattern(pattern, None, &mut Vec::new())
            .into_owned(),
    )
}
