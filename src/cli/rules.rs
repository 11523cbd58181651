//! `hebblab rules`.

use serde_json::json;

use crate::config::{parse_yaml, to_yaml};
use crate::error::{Result, fail};
use crate::model::formula::builtin;
use crate::report::table;
use crate::text::excerpt;
use crate::words::{message, suggest};

#[derive(clap::Args)]
pub struct Options {
    /// A built-in rule to print as a block of YAML
    #[arg(value_name = "NAME")]
    name: Option<String>,
}

pub fn describe(Options { name }: Options) -> Result<String> {
    let Some(name) = name else {
        let rows = Vec::from_iter(
            builtin::names().map(|name| vec![name.to_string(), builtin::about(name).into()]),
        );
        return Ok(format!(
            "{}\n{}\n",
            table::align(&rows, usize::MAX),
            message!("rules-how-to-copy")
        ));
    };
    let Some(rule) = builtin::find(&name) else {
        if builtin::OTHERS.contains(&name.as_str()) {
            fail!("rule-is-no-formula", name);
        }
        fail!(
            "no-such-rule",
            name = excerpt(&name),
            hint = suggest(&name, builtin::names())
        );
    };
    let method = if rule.is_spiking() {
        "spiking"
    } else {
        "hebbnet"
    };
    // Read as a file is, so that 8 is not printed as 8.0, and a number needs no quotes.
    let mut keys = parse_yaml(&json!(rule).to_string())?;
    for place in ["/learning_rate", "/traces/theta/tau"] {
        keys.pointer_mut(place).into_iter().for_each(|own| {
            *own = parse_yaml(own.as_str().unwrap_or_default()).unwrap_or_default()
        });
    }
    let block = to_yaml(&json!({"rules": {format!("my_{name}"): keys}}));
    Ok(format!(
        "# {}\n# {} {method}: {{rule: my_{name}}}\n{block}",
        builtin::about(&name),
        message!("rules-use-it")
    ))
}
