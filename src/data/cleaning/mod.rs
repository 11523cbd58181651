//! Cells that do not mean what they say, such as -999. The training file decides how they are
//! read, and a test file or a file to predict is then read in the same way.

pub mod missing_codes;

use serde::{Deserialize, Serialize};

use self::missing_codes::MissingCode;
use super::Table;

/// What was decided from the training file. Under `data.literal` there is none.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Cleaning {
    pub missing_codes: Vec<MissingCode>,
}

impl Cleaning {
    /// Does to another file's table what was done to the training file's. Columns are matched by name.
    pub fn apply(&self, table: &mut Table) {
        for code in &self.missing_codes {
            code.blank(table);
        }
    }
}
