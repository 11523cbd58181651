//! What reports say about a data set.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{Dataset, Task};
use crate::words::{Message, counted, joined, message};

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
    /// Further rows, whose target is empty.
    #[serde(default)]
    pub unlabelled_rows: usize,
}

impl Summary {
    pub fn class_names(&self) -> Vec<&str> {
        self.classes
            .iter()
            .flat_map(|classes| classes.keys())
            .map(String::as_str)
            .collect()
    }

    /// Such as "150 rows", "4 features" and "3 classes".
    pub fn facts(&self) -> [Message; 3] {
        let target = match &self.classes {
            Some(classes) => counted("classes", classes.len()),
            None if self.task == Task::None => message!("no-labels"),
            None => message!("regression"),
        };
        [
            counted("rows", self.rows),
            counted("features", self.features.len()),
            target,
        ]
    }

    pub fn headline(&self) -> Message {
        joined(self.facts(), " · ")
    }
}

impl Dataset {
    pub fn summary(&self) -> Summary {
        let sizes = self.targets.class_sizes(0..self.rows());
        Summary {
            rows: self.rows(),
            unlabelled_rows: self.unlabelled_rows(),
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
            missing: self.table.count_missing(&self.features),
            ignored: self
                .left_out
                .iter()
                .map(|(i, _)| self.name(*i).to_string())
                .collect(),
        }
    }

    /// Identifies the cells as read. Unless they are a large sparse table, it does not matter which
    /// file or format held them.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        for column in &self.table.columns {
            hasher.update(
                serde_json::json!([column.name, column.levels])
                    .to_string()
                    .as_bytes(),
            );
        }
        if self.table.affords_zeros(self.rows()) {
            let rows = Vec::from_iter(0..self.rows());
            (self.table.select(&rows)).for_each(|row| hasher.update(bytemuck::cast_slice(&row)));
        } else {
            let mut stored = Vec::new();
            for row in 0..self.rows() {
                stored.clear();
                self.table.visit_row(row, |column, cell| {
                    if cell != 0.0 {
                        stored.push([column as u32, cell.to_bits()]);
                    }
                });
                hasher.update(&(stored.len() as u64).to_le_bytes());
                hasher.update(bytemuck::cast_slice(&stored));
            }
        }
        if let Some(table) = &self.unlabelled {
            (0..table.rows()).for_each(|row| hasher.update(bytemuck::cast_slice(&table.row(row))));
        }
        format!("{:032x}", hasher.digest128())
    }
}
