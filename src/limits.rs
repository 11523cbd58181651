//! The sizes past which input is refused, before the memory is taken. `docs/data.md` lists them.

use crate::error::{Result, fail};
use crate::words::{Message, message};

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    unit: fn() -> Message,
}

const fn limit(most: usize, unit: fn() -> Message) -> Limit {
    Limit { most, unit }
}

pub const EXPERIMENT_BYTES: Limit = limit(1 << 20, || message!("limit-experiment-bytes"));
pub const EXPERIMENT_DEPTH: Limit = limit(32, || message!("limit-depth"));
pub const EXPERIMENT_VALUES: Limit = limit(300_000, || message!("limit-values"));
pub const FORMULA_LENGTH: Limit = limit(1_000, || message!("limit-formula-length"));
pub const FORMULA_DEPTH: Limit = limit(64, || message!("limit-formula-depth"));
pub const RULE_NAMES: Limit = limit(64, || message!("limit-rule-names"));
pub const MODELS: Limit = limit(10_000, || message!("limit-models"));
pub const FITS: Limit = limit(1_000_000, || message!("limit-fits"));
pub const FILE_BYTES: Limit = limit(2 << 30, || message!("limit-file-bytes"));
pub const LINE_BYTES: Limit = limit(64 << 20, || message!("limit-line-bytes"));
pub const ROWS: Limit = limit(16_000_000, || message!("limit-rows"));
pub const COLUMNS: Limit = limit(1_000_000, || message!("limit-columns"));
pub const CELLS: Limit = limit(1_000_000_000, || message!("limit-cells"));
/// These take twice the memory of a cell, as each has its column beside it.
pub const STORED_VALUES: Limit = limit(500_000_000, || message!("limit-stored-values"));
pub const CLASSES: Limit = limit(1_000, || message!("limit-classes"));
pub const IMAGE_PIXELS: Limit = limit(100_000_000, || message!("limit-pixels"));
pub const PARAMETERS: Limit = limit(500_000_000, || message!("limit-parameters"));

impl Limit {
    pub fn check(self, found: usize) -> Result<()> {
        if found > self.most {
            fail!("past-limit", most = self.most, unit = (self.unit)());
        }
        Ok(())
    }
}

pub fn check_shape(rows: usize, columns: usize) -> Result<()> {
    ROWS.check(rows)?;
    COLUMNS.check(columns)
}

/// For a table that keeps only its values other than 0.
pub fn check_sparse(rows: usize, columns: usize, stored: usize) -> Result<()> {
    check_shape(rows, columns)?;
    STORED_VALUES.check(stored)
}

/// For a table that keeps every cell.
pub fn check_table(rows: usize, columns: usize) -> Result<()> {
    check_shape(rows, columns)?;
    CELLS.check(rows.saturating_mul(columns))
}
