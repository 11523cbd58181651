//! The `models` list, expanded over sweeps and training sizes.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::file::{MODEL_KEYS, ModelEntry};
use super::{overrides, typed, yaml};
use crate::data::{Dataset, Encoding, MOST_LEVELS, Name};
use crate::error::{Error, Result, fail};
use crate::model::{Method, Problem};
use crate::{limits, text};

/// One row of the results table.
#[derive(Debug, Clone)]
pub struct ModelPlan {
    pub name: String,
    pub method: Method,
    pub encoding: std::sync::Arc<Encoding>,
    /// An upper bound, since a fit may not meet every category.
    pub problem: Problem,
    /// What `tune` chooses among, each with its label.
    pub candidates: Vec<(String, Method)>,
    pub train_rows: Option<usize>,
    pub sweep: Option<SweepPoint>,
}

/// A model's place in a picture of score against a swept value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SweepPoint {
    /// The models that differ only in `key` share this name.
    pub series: String,
    pub key: String,
    pub value: String,
}

impl SweepPoint {
    pub const TRAIN_ROWS: &str = "train_rows";
}

type Choice<'a> = Vec<(&'a str, &'a Value)>;

/// Every combination, with the last key changing fastest.
fn combinations(lists: &Map<String, Value>) -> Result<Vec<Choice<'_>>> {
    let mut all = vec![Vec::new()];
    for (key, values) in lists {
        let Some(values) = values.as_array().filter(|values| !values.is_empty()) else {
            fail!(key => "`{key}` needs a list of values to try, such as [1, 2, 5]");
        };
        limits::MODELS
            .check(all.len() * values.len())
            .map_err(|error| error.under(key))?;
        all = all
            .iter()
            .flat_map(|choice: &Choice| {
                values
                    .iter()
                    .map(move |value| [&choice[..], &[(key.as_str(), value)]].concat())
            })
            .collect();
    }
    Ok(all)
}

fn label(name: &str, choice: &[(&str, &Value)]) -> String {
    let settings = choice
        .iter()
        .map(|(key, value)| format!(" {key}={}", yaml::inline(value)));
    format!("{name}{}", settings.collect::<String>())
        .trim_start()
        .to_string()
}

impl ModelEntry {
    fn method_key(&self) -> Result<&str> {
        if let Some(key) = self
            .method
            .keys()
            .find(|key| !Method::KEYS.contains(&key.as_str()))
        {
            let hint = if self.method.len() > 1 {
                " (a method's settings go inside it)"
            } else {
                ""
            };
            fail!(key => "{}{hint}", typed::unknown_key(key, Method::KEYS.iter().chain(&MODEL_KEYS)));
        }
        match &self.method.keys().collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => fail!(
                "this model needs a method: one of {}",
                text::list(Method::KEYS)
            ),
            [first, second, ..] => {
                fail!(second => "a model has one method, and this one is `{first}`; start another with `- `")
            }
        }
    }

    /// The method with `choice` put in. A fault in a chosen value is blamed on its list.
    fn method_with(&self, choice: &[(&str, &Value)], problem: &Problem) -> Result<Method> {
        let method_key = self.method_key()?;
        let mut value = Value::Object(self.method.clone());
        for (key, chosen) in choice {
            overrides::set(
                &mut value[method_key],
                &key.split('.').collect::<Vec<_>>(),
                (*chosen).clone(),
            )?;
        }
        let method = typed::read::<Method>(&value).and_then(|method| match method.check(problem) {
            Ok(()) => Ok(method),
            Err(error) => Err(error.under(method_key)),
        });
        method.map_err(|mut error| {
            let blamed = error.key.get(1..).unwrap_or_default().join(".");
            if let Some((key, _)) = choice.iter().find(|(key, _)| {
                !blamed.is_empty() && (blamed == *key || key.starts_with(&format!("{blamed}.")))
            }) {
                error.key = vec![
                    if self.sweep.contains_key(*key) {
                        "sweep"
                    } else {
                        "tune"
                    }
                    .to_string(),
                    key.to_string(),
                ];
            }
            error
        })
    }

    fn encoding(&self, data: &Dataset, shared: &Encoding) -> Result<Encoding> {
        if self.most_telling == Some(0) {
            fail!("most_telling" => "`most_telling` must be at least 1");
        }
        let mut encoding = Encoding {
            most_telling: self.most_telling,
            ..shared.clone()
        };
        if self.features.is_empty() {
            return Ok(encoding);
        }
        let index = data.table.index();
        let left_out: HashMap<usize, &String> = data
            .left_out
            .iter()
            .map(|(i, reason)| (*i, reason))
            .collect();
        let mut listed = HashSet::new();
        encoding.features.clear();
        for (position, name) in self.features.iter().enumerate() {
            let blame = |error: Error| error.under(position).under("features");
            let column = index.find(name, "column").map_err(blame)?;
            let objection = match left_out.get(&column) {
                Some(reason) => format!("{reason}, so it is not among the data's features"),
                None if column == data.target => "is the target".to_string(),
                None if !listed.insert(column) => "is listed twice".to_string(),
                None => {
                    encoding.features.push(column);
                    continue;
                }
            };
            return Err(blame(Error::new(format!(
                "`{}` {objection}",
                data.name(column)
            ))));
        }
        Ok(encoding)
    }

    /// Also fills in this entry's name and defaults, for the resolved experiment.
    pub fn expand(
        &mut self,
        data: &Dataset,
        shared: &Encoding,
        sizes: &[usize],
    ) -> Result<Vec<ModelPlan>> {
        let method_key = self.method_key()?.to_string();
        let name = self
            .name
            .as_deref()
            .map_or(method_key.clone(), str::to_string);
        let encoding = std::sync::Arc::new(self.encoding(data, shared)?);
        let problem = largest_problem(data, &encoding);
        if let Some(key) = self
            .tune
            .keys()
            .find(|key| self.sweep.contains_key(*key) || method_key == "evolve")
        {
            return Err(Error::new(format!(
                "`{key}` cannot be tuned, since `sweep` or `evolve` already searches here"
            ))
            .under(key)
            .under("tune"));
        }
        let swept = combinations(&self.sweep).map_err(|error| error.under("sweep"))?;
        let tuned = combinations(&self.tune).map_err(|error| error.under("tune"))?;
        limits::MODELS
            .check(swept.len() * tuned.len().max(sizes.len()))
            .map_err(|error| error.under("sweep"))?;

        let mut plans = Vec::new();
        for choice in &swept {
            let candidate = |extra: &Choice| {
                Ok((
                    label("", extra),
                    self.method_with(&[&choice[..], extra].concat(), &problem)?,
                ))
            };
            let mut candidates = tuned.iter().map(candidate).collect::<Result<Vec<_>>>()?;
            let method = candidates[0].1.clone();
            candidates.retain(|_| !self.tune.is_empty());
            let sweep = choice
                .split_last()
                .map(|((key, value), others)| SweepPoint {
                    series: label(&name, others),
                    key: key.to_string(),
                    value: yaml::inline(value),
                });
            let plan = ModelPlan {
                name: label(&name, choice),
                method,
                encoding: encoding.clone(),
                problem,
                candidates,
                train_rows: None,
                sweep,
            };
            plans.extend(sizes.iter().map(|&rows| ModelPlan {
                name: format!("{} rows={rows}", plan.name),
                train_rows: Some(rows),
                sweep: Some(SweepPoint {
                    series: plan.name.clone(),
                    key: SweepPoint::TRAIN_ROWS.to_string(),
                    value: rows.to_string(),
                }),
                ..plan.clone()
            }));
            plans.extend(sizes.is_empty().then_some(plan));
        }
        if let Ok(Value::Object(with_defaults)) =
            typed::read::<Method>(&Value::Object(self.method.clone()))
                .map(|method| serde_json::json!(method))
        {
            self.method = with_defaults;
        }
        self.name = Some(Name(name));
        Ok(plans)
    }
}

fn largest_problem(data: &Dataset, encoding: &Encoding) -> Problem {
    let levels = encoding
        .features
        .iter()
        .filter_map(|&i| data.table.columns[i].levels.as_ref());
    let mut widths: Vec<usize> = levels
        .map(|levels| levels.len().clamp(1, MOST_LEVELS))
        .collect();
    let numeric =
        (encoding.features.len() - widths.len()).min(encoding.most_variable.unwrap_or(usize::MAX));
    widths.sort_unstable_by(|a, b| b.cmp(a));
    widths.extend(std::iter::repeat_n(1, numeric));
    widths.truncate(encoding.most_telling.unwrap_or(usize::MAX));
    let image = data
        .table
        .image
        .filter(|_| encoding.features == data.features && widths.len() == data.features.len());
    Problem {
        inputs: widths.iter().sum(),
        classes: data.targets.classes(),
        image,
    }
}
