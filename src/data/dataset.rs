//! A table whose columns have roles: target, features, groups, and those left out.

use std::collections::HashSet;
use std::path::Path;

use ndarray::Axis;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{DataSpec, ImageShape, Name, Table, Targets, Task, TestFile, columns, format};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::text::{self, plural};

/// A numeric target with at most this many whole values is taken for class labels.
const MOST_NUMERIC_CLASSES: usize = 20;

#[derive(Debug)]
pub struct Dataset {
    pub table: Table,
    pub features: Vec<usize>,
    pub target: usize,
    pub targets: Targets,
    pub group: Option<usize>,
    /// The columns that are not used, each with its reason.
    pub left_out: Vec<(usize, String)>,
    /// The names of the columns that only name rows.
    pub ids: Vec<String>,
    /// Each row's number among the data rows, from 1, counting those that were dropped.
    pub row_numbers: Vec<usize>,
    /// The rows of `data.source`; those of a separate test file follow them.
    pub own_rows: usize,
    pub warnings: Vec<String>,
}

/// The `data` object of the JSON report.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub rows: usize,
    pub features: Vec<String>,
    pub target: String,
    pub task: Task,
    pub classes: Option<serde_json::Map<String, serde_json::Value>>,
    pub missing: usize,
    pub ignored: Vec<String>,
}

impl Summary {
    pub fn class_names(&self) -> Vec<&str> {
        self.classes
            .iter()
            .flat_map(|classes| classes.keys())
            .map(String::as_str)
            .collect()
    }

    /// Such as "150 rows · 4 features · 3 classes".
    pub fn headline(&self) -> String {
        let target = self
            .classes
            .as_ref()
            .map_or("regression".to_string(), |c| plural(c.len(), "class"));
        format!(
            "{} · {} · {target}",
            plural(self.rows, "row"),
            plural(self.features.len(), "feature")
        )
    }
}

impl Dataset {
    /// Errors blame a key below `data` or `evaluation`.
    pub fn load(
        spec: &DataSpec,
        group: Option<&Name>,
        test: Option<&TestFile>,
        folder: &Path,
        seed: u64,
    ) -> Result<Self> {
        let in_data = |error: Error| error.under("data");
        let mut reading = spec.clone();
        reading.categorical.extend(group.cloned());
        let table = format::load(&reading, folder, seed).map_err(in_data)?;
        let group = group
            .map(|name| table.index().find(name, "column"))
            .transpose();
        let group = group.map_err(|error| error.under("group").under("evaluation"))?;
        let mut data = Self::assign_roles(table, spec, group).map_err(in_data)?;
        if let Some(test) = test {
            data.append(reading, test, folder, seed)
                .map_err(|mut error| {
                    error.key = vec!["evaluation".into(), "test".into()];
                    error
                })?;
        }
        data.drop_rows_without_target().map_err(in_data)?;
        data.read_targets(spec).map_err(in_data)?;
        data.tidy_features(spec).map_err(in_data)?;
        Ok(data)
    }

    fn assign_roles(table: Table, spec: &DataSpec, group: Option<usize>) -> Result<Self> {
        let index = table.index();
        let find_all = |key: &str, names: &[Name]| -> Result<HashSet<usize>> {
            let find = |(i, name): (usize, &Name)| {
                index
                    .find(name, "column")
                    .map_err(|e| e.under(i).under(key))
            };
            names.iter().enumerate().map(find).collect()
        };
        let (ignored, chosen) = (
            find_all("ignore", &spec.ignore)?,
            find_all("features", &spec.features)?,
        );
        find_all("categorical", &spec.categorical)?;
        let last_used =
            (0..table.columns.len()).rfind(|i| !ignored.contains(i) && Some(*i) != group);
        let target = match (&spec.target, last_used) {
            (Some(name), _) => index
                .find(name, "column")
                .map_err(|error| error.under("target"))?,
            (None, Some(last)) => last,
            (None, None) => fail!("ignore" => "every column is ignored"),
        };
        if ignored.contains(&target) || chosen.contains(&target) || group == Some(target) {
            let name = &table.columns[target].name;
            fail!("target" => "`{name}` is the target, so it cannot also be ignored, a feature or the group");
        }

        let (mut features, mut left_out, mut warnings) =
            (Vec::new(), Vec::new(), table.warnings.clone());
        for (i, column) in table
            .columns
            .iter()
            .enumerate()
            .filter(|(i, _)| *i != target)
        {
            if ignored.contains(&i) || !(chosen.is_empty() || chosen.contains(&i)) {
                left_out.push((i, "is ignored".to_string()));
            } else if group == Some(i) {
                left_out.push((i, "names the groups".to_string()));
            } else if let Some(reason) = columns::is_id(&table, i).filter(|_| chosen.is_empty()) {
                if table.image.is_none() {
                    warnings.push(format!(
                        "`{}` {reason}, so it is left out; list it under `features` to keep it",
                        column.name
                    ));
                }
                left_out.push((i, reason.to_string()));
            } else {
                features.push(i);
            }
        }
        if features.is_empty() {
            fail!("source" => "no feature column is left beside the target `{}`; check `delimiter`, `ignore` and `features`", text::excerpt(&table.columns[target].name));
        }
        if let Some(stray) = features
            .iter()
            .chain([&target])
            .find_map(|&i| table.columns[i].stray.clone())
        {
            return Err(stray.within(&*spec.source).under("source"));
        }
        let named_rows = left_out
            .iter()
            .filter(|(i, _)| columns::is_id(&table, *i).is_some());
        let ids = named_rows
            .map(|(i, _)| table.columns[*i].name.clone())
            .collect();
        let (own_rows, targets) = (table.rows(), Targets::Values(Vec::new()));
        Ok(Self {
            table,
            features,
            target,
            targets,
            group,
            left_out,
            ids,
            row_numbers: Vec::new(),
            own_rows,
            warnings,
        })
    }

    fn append(
        &mut self,
        mut spec: DataSpec,
        test: &TestFile,
        folder: &Path,
        seed: u64,
    ) -> Result<()> {
        (spec.source, spec.labels) = (test.source.clone(), test.labels.clone());
        let mut other = format::load_like(&spec, self.table.image, folder, seed.wrapping_add(1))?;
        let needed: Vec<usize> = self
            .features
            .iter()
            .copied()
            .chain([self.target])
            .chain(self.group)
            .collect();
        format::pad_sparse(
            &mut other,
            needed.iter().map(|&i| self.table.columns[i].name.as_str()),
        );
        self.table
            .append(other, &needed)
            .map_err(|error| error.within(&*test.source))
    }

    fn drop_rows_without_target(&mut self) -> Result<()> {
        let kept: Vec<usize> = (0..self.rows())
            .filter(|&row| !self.table.cells[[row, self.target]].is_nan())
            .collect();
        let dropped = self.rows() - kept.len();
        self.own_rows = kept.partition_point(|&row| row < self.own_rows);
        if self.own_rows < 2 {
            fail!("source" => "fewer than 2 rows have a value for the target `{}`", self.target_name());
        }
        if dropped > 0 {
            self.warnings.push(format!(
                "dropped {} with no `{}`",
                plural(dropped, "row"),
                self.target_name()
            ));
            self.table.cells = self.table.cells.select(Axis(0), &kept);
        }
        self.row_numbers = kept.iter().map(|row| row + 1).collect();
        Ok(())
    }

    fn read_targets(&mut self, spec: &DataSpec) -> Result<()> {
        let name = self.target_name().to_string();
        let (levels, cells) = (
            &self.table.columns[self.target].levels,
            self.table.column(self.target),
        );
        let mut distinct = HashSet::new();
        let has_few_whole_values = || {
            cells.iter().all(|cell| {
                distinct.insert(cell.to_bits());
                cell.fract() == 0.0 && distinct.len() <= MOST_NUMERIC_CLASSES
            })
        };
        let looks_like_classes = levels.is_some() || { has_few_whole_values }();
        if spec
            .task
            .map_or(!looks_like_classes, |task| task == Task::Regression)
        {
            let numbers: Option<Result<Vec<f32>, _>> = levels
                .as_ref()
                .map(|l| l.iter().map(|l| l.parse()).collect());
            self.targets = Targets::Values(match numbers {
                None => cells.to_vec(),
                Some(Ok(numbers)) => cells.iter().map(|&code| numbers[code as usize]).collect(),
                Some(Err(_)) => fail!("task" => "regression needs numbers, but `{name}` is text"),
            });
            if spec.order == super::Order::ByClass {
                fail!("order" => "`by_class` needs classes, but `{name}` is a number to predict");
            }
            return Ok(());
        }

        self.table.make_text(self.target, spec.ignore_case);
        let count = self.classes().len();
        let remedy = "choose another column with `target` (or --target)";
        if count < 2 {
            fail!("target" => "`{name}` has only one value, so there is nothing to learn; {remedy}");
        }
        if count == self.rows() && count >= 10 {
            fail!("target" => "`{name}` is different in every row, so it cannot hold classes; {remedy}, or set `transpose` if samples are columns");
        }
        limits::CLASSES
            .check(count)
            .map_err(|error| error.within(format!("`{name}`")).under("target"))?;
        self.warnings
            .extend(columns::case_warning(&name, self.classes()));
        let labels = self
            .table
            .column(self.target)
            .iter()
            .map(|&code| code as u32)
            .collect();
        self.targets = Targets::Classes { labels, count };
        Ok(())
    }

    fn tidy_features(&mut self, spec: &DataSpec) -> Result<()> {
        let index = self.table.index();
        let coded: HashSet<usize> = spec
            .categorical
            .iter()
            .filter_map(|name| index.find(name, "column").ok())
            .collect();
        for &i in self.features.iter().chain(&self.group) {
            if self.table.columns[i].levels.is_some() || coded.contains(&i) || self.group == Some(i)
            {
                self.table.make_text(i, spec.ignore_case);
            }
        }
        let numeric: Vec<usize> = self
            .features
            .iter()
            .copied()
            .filter(|&i| self.table.columns[i].levels.is_none())
            .collect();
        if spec.log1p {
            let negative = |row| {
                numeric
                    .iter()
                    .find(|&&i| self.table.row(row)[i] < 0.0)
                    .map(|&i| (row, i))
            };
            if let Some((row, i)) = (0..self.rows()).find_map(negative) {
                let (name, row) = (&self.table.columns[i].name, self.row_numbers[row]);
                fail!("log1p" => "`log1p` is for counts, but `{name}` is negative in row {row}");
            }
        }
        let features = self.features.len();
        if let Some([height, width]) = spec.shape {
            let shapes = [1, 3].map(|channels| ImageShape {
                height,
                width,
                channels,
            });
            let fitting = shapes
                .into_iter()
                .find(|shape| shape.values() == features && numeric.len() == features);
            if fitting.is_none() {
                fail!("shape" => "{height} × {width} pixels need {} numeric features (three times that for colour), but there are {}", shapes[0].values(), numeric.len());
            }
            self.table.image = fitting;
        }
        self.table.image = self.table.image.filter(|image| image.values() == features);
        if self.table.image.is_none() {
            for &i in &self.features {
                self.warnings.extend(columns::feature_warnings(
                    &self.table,
                    i,
                    self.group.is_some(),
                ));
            }
        }
        Ok(())
    }

    pub fn rows(&self) -> usize {
        self.table.rows()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.table.columns[column].name
    }

    pub fn target_name(&self) -> &str {
        self.name(self.target)
    }

    /// Empty for regression.
    pub fn classes(&self) -> &[String] {
        match (&self.targets, &self.table.columns[self.target].levels) {
            (Targets::Values(values), _) if !values.is_empty() => &[],
            (_, levels) => levels.as_deref().unwrap_or_default(),
        }
    }

    pub fn task(&self) -> Task {
        if self.targets.classes().is_some() {
            Task::Classification
        } else {
            Task::Regression
        }
    }

    pub fn summary(&self) -> Summary {
        let sizes = self.targets.class_sizes(0..self.rows());
        let missing_in = |row| {
            let cells = self.table.row(row);
            self.features.iter().filter(|&&i| cells[i].is_nan()).count()
        };
        Summary {
            rows: self.rows(),
            features: self
                .features
                .iter()
                .map(|&i| self.name(i).to_string())
                .collect(),
            target: self.target_name().to_string(),
            task: self.task(),
            classes: self.targets.classes().map(|_| {
                self.classes()
                    .iter()
                    .cloned()
                    .zip(sizes.into_iter().map(Into::into))
                    .collect()
            }),
            missing: (0..self.rows()).map(missing_in).sum(),
            ignored: self
                .left_out
                .iter()
                .map(|(i, _)| self.name(*i).to_string())
                .collect(),
        }
    }

    /// Identifies the cells as read, whichever file or format held them.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        for column in &self.table.columns {
            hasher.update(
                serde_json::json!([column.name, column.levels])
                    .to_string()
                    .as_bytes(),
            );
        }
        (0..self.rows()).for_each(|row| hasher.update(bytemuck::cast_slice(self.table.row(row))));
        format!("{:032x}", hasher.digest128())
    }
}
