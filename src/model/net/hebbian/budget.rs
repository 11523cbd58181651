//! How much a Hebbian layer samples and learns, and in what portions.

use super::whitening;
use crate::model::Feed;
use crate::model::net::plan::Plan;

/// A layer's inputs are measured on this many patches, or on fewer if they are long.
const SAMPLE_PATCHES: usize = 8_192;
const MIN_SAMPLE_PATCHES: usize = 256;
const SAMPLE_VALUES: usize = 1 << 23;
/// Those patches come from at most this many images.
const SAMPLE_IMAGES: usize = 512;
/// The multiply-adds of one step, and the values that one may hold.
const WORK_PER_STEP: usize = 1 << 32;
const VALUES_AT_ONCE: usize = 1 << 20;
const CACHED_VALUES: usize = 1 << 26;
/// Unless `epochs` is given, a layer learns from about this many batches.
const UPDATES: usize = 1_000;
const LITERAL_UPDATES: usize = 5_000;
const BATCH_PATCHES: usize = 256;
const MAX_BATCH_ROWS: usize = 32;

/// It follows from the sizes alone.
#[derive(Clone, Copy)]
pub struct Budget {
    pub sample_rows: usize,
    pub sample_patches_per_row: usize,
    pub sample_rows_per_step: usize,
    pub batch_rows: usize,
    pub patches_per_row: usize,
    pub epochs: usize,
    pub max_rows: usize,
    /// For so many rows, what the layers below give is kept from one epoch to the next.
    pub cached_rows: usize,
}

impl Budget {
    pub fn new(plan: &Plan, index: usize) -> Self {
        let layer = plan.layers[index].shape;
        let (positions, rows) = (layer.positions(), plan.all_rows.max(1));
        let patches = (SAMPLE_VALUES / layer.fan_in()).clamp(MIN_SAMPLE_PATCHES, SAMPLE_PATCHES);
        let sample_rows = rows.min(patches.min(SAMPLE_IMAGES).max(patches / positions));
        // Neighbouring patches are alike, so only a large image gives many.
        let patches_per_row = (positions / 16).clamp(32, BATCH_PATCHES).min(positions);
        let (batch_rows, updates) =
            match plan.layers[index].hebbian.is_some_and(|own| own.is_literal) {
                true => (1, LITERAL_UPDATES),
                false => (
                    (BATCH_PATCHES / patches_per_row).min(MAX_BATCH_ROWS),
                    UPDATES,
                ),
            };
        let (epochs, max_rows) = match plan.layers[index].hebbian.and_then(|own| own.epochs) {
            Some(epochs) => (epochs, rows),
            None => (
                updates.div_ceil(rows.div_ceil(batch_rows)),
                rows.min(updates * batch_rows),
            ),
        };
        Self {
            sample_rows,
            sample_patches_per_row: (patches / sample_rows).min(positions),
            sample_rows_per_step: (WORK_PER_STEP / plan.work(index).max(1))
                .max(1)
                .min(rows_at_once(plan, index) * 8),
            batch_rows,
            patches_per_row,
            epochs,
            max_rows,
            cached_rows: match index > 0 && epochs > 1 {
                true => max_rows.min(CACHED_VALUES / plan.width(index)),
                false => 0,
            },
        }
    }

    pub fn sampling_steps(&self) -> usize {
        self.sample_rows.div_ceil(self.sample_rows_per_step)
    }

    pub fn measuring_steps(&self) -> usize {
        self.sampling_steps() + whitening::ITERATIONS + 1
    }

    pub fn feed(&self) -> Feed {
        Feed::Rows {
            epochs: self.epochs,
            batch: Some(self.batch_rows),
            most: Some(self.max_rows),
        }
    }

    /// The batches that so many rows give.
    pub fn updates(&self, rows: usize) -> usize {
        (self.epochs * rows.min(self.max_rows).div_ceil(self.batch_rows)).max(1)
    }

    /// The multiply-adds of measuring and training the layer, and the most bytes that they take.
    pub fn cost(&self, plan: &Plan, index: usize) -> (f64, usize) {
        let (own, shape) = (&plan.layers[index], plan.layers[index].shape);
        let hebbian = own.hebbian.expect("only such a layer has a budget");
        let (sample, axes) = (
            self.sample_rows * self.sample_patches_per_row * shape.fan_in(),
            hebbian.axes as f64,
        );
        let components = hebbian.whitening_floor.map_or(1.0, |_| axes);
        let mut work = sample as f64 * components * (2 * whitening::ITERATIONS + 1) as f64;
        if hebbian.learns {
            let presented = self.epochs as f64 * self.max_rows as f64;
            let uncached = presented - (self.epochs - 1) as f64 * self.cached_rows as f64;
            let each_patch = components * shape.fan_in() as f64 + 2.0 * axes * shape.units() as f64;
            work += presented * self.patches_per_row as f64 * each_patch
                + uncached * plan.work(index) as f64;
        }
        (
            work,
            (3 * sample + self.cached_rows * plan.width(index)) * size_of::<f32>(),
        )
    }
}

/// How many rows' inputs to the layer may be held at once.
pub fn rows_at_once(plan: &Plan, index: usize) -> usize {
    (VALUES_AT_ONCE / plan.width(index).max(plan.width(0))).max(1)
}
