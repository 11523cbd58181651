//! Cells that do not mean what they say, such as -999 or `12 kg`. The training file decides how
//! they are read, and a test file or a file to predict is then read in the same way.

pub mod missing_codes;
pub mod quantities;
pub mod spelling;

use serde::{Deserialize, Serialize};

use self::missing_codes::MissingCode;
use self::quantities::Quantity;
use super::{DataSpec, Dataset, Table, columns};
use crate::notice::Notice;

/// A column with no more values than this serves as well as categories.
const FEW_VALUES: usize = 5;
/// A target with no more values than this holds classes, such as doses.
const FEW_CLASSES: usize = 20;

/// What was decided from the training file. Under `data.literal` there is none.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Cleaning {
    pub quantities: Vec<Quantity>,
    pub missing_codes: Vec<MissingCode>,
}

impl Cleaning {
    /// Does to another file's table what was done to the training file's. Columns are matched by name.
    pub fn apply(&self, table: &mut Table) {
        for quantity in &self.quantities {
            quantity.apply(table);
        }
        for code in &self.missing_codes {
            code.blank(table);
        }
    }
}

/// Makes numbers of the features and the target that are quantities written as text.
pub fn read_quantities(
    table: &mut Table,
    (features, target): (&[usize], usize),
    spec: &DataSpec,
    notices: &mut Vec<Notice>,
) -> Vec<Quantity> {
    let mut used = Vec::from_iter(features.iter().copied().chain([target]));
    used.retain(|&i| {
        let (column, few) = (&table.columns[i], [FEW_VALUES, FEW_CLASSES]);
        let levels = column.levels.as_ref().map_or(0, Vec::len);
        let holds_classes = i == target && spec.task == Some(super::Task::Classification);
        levels > few[usize::from(i == target)]
            && !column.names_rows
            && !columns::is_named_like_an_id(&column.name)
            && !holds_classes
    });
    if !used.is_empty() && !spec.categorical.is_empty() {
        let index = table.index();
        let listed = Vec::from_iter(spec.categorical.iter().flat_map(|n| index.position(n)));
        used.retain(|i| !listed.contains(i));
    }
    let read = |i: usize| Quantity::read(table, i, i == target);
    let (quantities, said): (_, Vec<Notice>) = used.into_iter().filter_map(read).unzip();
    notices.extend(said);
    quantities
}

impl Dataset {
    /// Ids keep their spelling.
    pub(super) fn merge_spellings(&mut self) {
        for i in self.features.iter().copied().chain([self.target]) {
            let column = &self.table.columns[i];
            if column.levels.is_some() && !columns::is_named_like_an_id(&column.name) {
                let notice = spelling::merge(&mut self.table, i, self.own_rows);
                self.notices.extend(notice);
            }
        }
    }
}
