//! The sizes past which input is refused, before the memory is taken. `docs/data.md` lists them.

use crate::error::{Result, fail};
use crate::text::count;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    unit: &'static str,
}

const fn limit(most: usize, unit: &'static str) -> Limit {
    Limit { most, unit }
}

pub const EXPERIMENT_BYTES: Limit = limit(1 << 20, "bytes in an experiment file");
pub const EXPERIMENT_DEPTH: Limit = limit(32, "levels of nesting");
pub const EXPERIMENT_VALUES: Limit = limit(300_000, "values in an experiment file");
pub const MODELS: Limit = limit(10_000, "models or candidates in an experiment");
pub const FITS: Limit = limit(1_000_000, "fits in an experiment");
pub const FILE_BYTES: Limit = limit(2 << 30, "bytes in a file, once decompressed");
pub const LINE_BYTES: Limit = limit(64 << 20, "bytes in a line");
pub const ROWS: Limit = limit(16_000_000, "rows");
pub const COLUMNS: Limit = limit(1_000_000, "columns");
pub const CELLS: Limit = limit(1_000_000_000, "cells (rows × columns)");
pub const CLASSES: Limit = limit(1_000, "classes");
pub const IMAGE_PIXELS: Limit = limit(100_000_000, "pixels in an image");
pub const PARAMETERS: Limit = limit(500_000_000, "parameters in a model");

impl Limit {
    pub fn check(self, found: usize) -> Result<()> {
        if found > self.most {
            fail!(
                "this is past the limit of {} {}",
                count(self.most),
                self.unit
            );
        }
        Ok(())
    }
}

pub fn check_table(rows: usize, columns: usize) -> Result<()> {
    ROWS.check(rows)?;
    COLUMNS.check(columns)?;
    CELLS.check(rows.saturating_mul(columns))
}
