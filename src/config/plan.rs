//! A model of the experiment, bound to the data that it will see.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::{Map, Value};

use super::file::ModelEntry;
use super::models::{Search, SweepPoint, Variant};
use super::outside::Outside;
use crate::data::{Dataset, Encoding, LeftOut, MAX_LEVELS, Named, Order, Task};
use crate::error::{Error, Result, fail};
use crate::model::{Learning, Method, Problem, Reads};
use crate::words::message;

/// One row of the results table.
#[derive(Debug, Clone)]
pub struct ModelPlan {
    pub name: String,
    /// The position and name of its entry in `models`, which a sweep's models share.
    pub entry: usize,
    pub entry_name: String,
    /// The method's key as the file has it.
    pub key: &'static str,
    /// With a search, the first settings that it tries.
    pub method: Method,
    pub search: Option<Search>,
    pub encoding: Arc<Encoding>,
    /// An upper bound, since a fit may not meet every category.
    pub problem: Problem,
    pub balances_classes: bool,
    pub calibrate: bool,
    /// The rows that it learns from, or with `hides_labels` the rows whose labels it sees.
    pub train_rows: Option<usize>,
    pub hides_labels: bool,
    pub sweep: Option<SweepPoint>,
    /// For `predictions`, whose `method` only stands in.
    pub outside: Option<Arc<Outside>>,
}

/// What all entries of `models` have in common.
pub struct Shared<'a> {
    pub data: &'a Dataset,
    pub encoding: &'a Encoding,
    pub order: Order,
    /// The training rows of a split.
    pub train_rows: usize,
    /// Those of `train_rows`, or with `hides_labels` those of `labelled_rows`.
    pub sizes: &'a [usize],
    pub hides_labels: bool,
}

impl ModelPlan {
    /// All the settings that a fit may end with, as far as they are known beforehand.
    pub fn methods(&self) -> Vec<&Method> {
        match &self.search {
            None | Some(Search::Evolve(_)) => vec![&self.method],
            Some(search) => search.methods(),
        }
    }

    pub fn is_outside(&self) -> bool {
        self.key == super::keys::PREDICTIONS
    }

    /// Whether rows without labels can teach it anything.
    pub fn reads_unlabelled_rows(&self) -> bool {
        let phases = self
            .methods()
            .into_iter()
            .flat_map(|method| method.schedule(&self.problem, 1));
        phases
            .into_iter()
            .any(|phase| phase.reads == Reads::AllRows)
    }

    /// Every key that has an effect, with its value. What a search chooses is left out.
    pub fn settings_in_force(&self, rows: usize) -> Map<String, Value> {
        let rows = self.train_rows.unwrap_or(rows);
        let mut each = self
            .methods()
            .into_iter()
            .map(|method| method.in_force(&self.problem, rows));
        let mut shared = each.next().unwrap_or_default();
        each.for_each(|own| shared.retain(|key, value| own.get(key) == Some(value)));
        if matches!(self.search, Some(Search::Evolve(_))) {
            shared.shift_remove("layers");
        }
        shared
    }

    /// The most that any of its settings owes to errors and labels.
    pub fn learning(&self, rows: usize) -> Learning {
        let rows = self.train_rows.unwrap_or(rows);
        let selection = Learning {
            labels_shape_features: self.encoding.most_telling.is_some(),
            ..Learning::NOTHING
        };
        let each = self
            .methods()
            .into_iter()
            .map(|method| method.learning(&self.problem, rows));
        each.reduce(Learning::max)
            .expect("there is a method")
            .max(selection)
    }
}

impl ModelEntry {
    /// A plan for each variant at each of the training sizes, if there are any.
    pub fn plans(
        &self,
        position: usize,
        variants: &[Variant],
        shared: &Shared,
    ) -> Result<Vec<ModelPlan>> {
        let Shared {
            data,
            sizes,
            hides_labels,
            ..
        } = *shared;
        let encoding = Arc::new(self.encoding(data, shared.encoding)?);
        let problem = Problem {
            has_target: data.task() != Task::None,
            unlabelled_rows: data.unlabelled_rows() * usize::from(shared.order == Order::Shuffled),
            is_stream: shared.order == Order::File,
            ..largest_problem(data, &encoding)
        };
        if self.most_telling.is_some() && !problem.has_target {
            fail!("most_telling" => "key-needs-labels", key = "most_telling");
        }
        // Answers from elsewhere were made once, from however many rows.
        let sizes = if self.method_key()? == super::keys::PREDICTIONS {
            &[]
        } else {
            sizes
        };
        let (key, word) = match hides_labels {
            true => (SweepPoint::LABELLED_ROWS, "labels"),
            false => (SweepPoint::TRAIN_ROWS, "rows"),
        };
        let given = [
            ("class_weight", self.class_weight.is_some()),
            ("calibrate", self.calibrate),
        ];
        if let Some((key, _)) = given
            .iter()
            .find(|(_, given)| *given && problem.classes.is_none())
        {
            fail!(key => "needs-classes", key);
        }
        data.check_inputs(problem.inputs)?;
        let mut plans = Vec::new();
        for variant in variants {
            self.check(variant, &problem)?;
            let plan = ModelPlan {
                name: variant.name.clone(),
                entry: position,
                entry_name: self.name.as_deref().unwrap_or_default().to_string(),
                key: self.method_key()?,
                method: variant.method.clone(),
                search: variant.search.clone(),
                encoding: encoding.clone(),
                balances_classes: self.class_weight.is_some(),
                calibrate: self.calibrate,
                problem,
                train_rows: None,
                hides_labels: false,
                outside: None,
                sweep: variant.sweep.clone(),
            };
            plans.extend(sizes.iter().map(|&rows| ModelPlan {
                name: format!("{} {word}={rows}", plan.name),
                train_rows: Some(rows),
                hides_labels,
                problem: Problem {
                    unlabelled_rows: problem.unlabelled_rows
                        + usize::from(hides_labels) * (shared.train_rows - rows),
                    ..problem
                },
                sweep: Some(SweepPoint {
                    series: plan.name.clone(),
                    key: key.to_string(),
                    value: rows.to_string(),
                    is_alone: sizes.len() == 1,
                }),
                ..plan.clone()
            }));
            plans.extend(sizes.is_empty().then_some(plan));
        }
        Ok(plans)
    }

    fn encoding(&self, data: &Dataset, shared: &Encoding) -> Result<Encoding> {
        let mut encoding = Encoding {
            most_telling: self.most_telling,
            ..shared.clone()
        };
        if self.features.is_empty() {
            return Ok(encoding);
        }
        let index = data.table.index();
        let left_out: HashMap<usize, LeftOut> = data.left_out.iter().copied().collect();
        let mut listed = HashSet::new();
        encoding.features.clear();
        for (position, name) in self.features.iter().enumerate() {
            let blame = |error: Error| error.under(position).under("features");
            let column = index.find(name, Named::Column).map_err(blame)?;
            let name = data.name(column);
            let objection = match left_out.get(&column) {
                Some(why) => message!("feature-left-out", name, reason = why.reason()),
                None if column == data.target => message!("feature-is-target", name),
                None if !listed.insert(column) => message!("feature-listed-twice", name),
                None => {
                    encoding.features.push(column);
                    continue;
                }
            };
            return Err(blame(Error::new(objection)));
        }
        Ok(encoding)
    }
}

fn largest_problem(data: &Dataset, encoding: &Encoding) -> Problem {
    let levels = encoding
        .features
        .iter()
        .filter_map(|&i| data.table.columns[i].levels.as_ref());
    let mut widths: Vec<usize> = levels
        .map(|levels| levels.len().clamp(1, MAX_LEVELS))
        .collect();
    let numeric =
        (encoding.features.len() - widths.len()).min(encoding.most_variable.unwrap_or(usize::MAX));
    widths.sort_by(|a, b| b.cmp(a));
    widths.extend(std::iter::repeat_n(1, numeric));
    widths.truncate(encoding.most_telling.unwrap_or(usize::MAX));
    let image = data
        .table
        .image
        .filter(|_| encoding.features == data.features && widths.len() == data.features.len());
    Problem::new(widths.iter().sum(), data.targets.classes(), image)
}
