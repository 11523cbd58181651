//! What a network takes of parameters, memory and time.

use super::hebbian::Budget;
use super::layer::Contrast;
use super::plan::{LayerPlan, Plan};
use crate::error::{Result, fail};
use crate::limits;
use crate::model::{Cost, Outline};
use crate::words::message;

const FLOAT: usize = size_of::<f32>();

/// Everything that is fitted for a layer: its weights, and whatever prepares its inputs.
pub fn parameters(plan: &Plan, index: usize, own: &LayerPlan) -> usize {
    let standardizer = plan
        .image
        .filter(|_| plan.standardizes && index == 0)
        .map_or(0, |image| {
            2 * image.channels + usize::from(plan.centres_pixels) * image.values()
        });
    let contrast =
        usize::from(own.hebbian.is_some_and(|own| own.has_contrast)) * Contrast::PARAMETERS;
    let weights = match own.hebbian.filter(|own| own.is_kept) {
        Some(hebbian) => hebbian.parameters(own.shape),
        None => own.shape.cost().parameters,
    };
    weights.saturating_add(standardizer + contrast)
}

/// Without a fitted read-out.
pub fn of_layers(plan: &Plan) -> Cost {
    let layers = || plan.all_layers().enumerate();
    let parameters = layers()
        .map(|(index, own)| self::parameters(plan, index, own))
        .fold(0, usize::saturating_add);
    // A Hebbian layer is held twice: as it learns, and compiled.
    let compiled = layers().filter(|(_, own)| own.hebbian.is_some_and(|own| own.is_kept));
    let compiled: usize = compiled
        .map(|(_, own)| own.work() / own.shape.positions())
        .sum();
    let work_per_row = match &plan.read_out {
        Some(_) => plan.feature_work(),
        None => work(plan, 1, (plan.rule.products)(plan)[0]),
    };
    Cost {
        parameters,
        bytes: parameters.saturating_add(compiled).saturating_mul(FLOAT),
        work_per_row,
    }
}

/// The multiply-adds for one row, if the lowest supervised layer and those above it each do so many
/// products.
fn work(plan: &Plan, lowest: usize, above: usize) -> usize {
    let first = plan.supervised_layers().start;
    let each = |(index, own): (usize, &LayerPlan)| {
        own.work().saturating_mul(match index.cmp(&first) {
            std::cmp::Ordering::Less => 1,
            std::cmp::Ordering::Equal => lowest,
            std::cmp::Ordering::Greater => above,
        })
    };
    plan.all_layers()
        .enumerate()
        .map(each)
        .fold(0, usize::saturating_add)
}

pub fn with_read_out(layers: Cost, read_out: Cost) -> Cost {
    Cost {
        parameters: layers.parameters.saturating_add(read_out.parameters),
        bytes: layers.bytes.saturating_add(read_out.bytes),
        work_per_row: layers.work_per_row.saturating_add(read_out.work_per_row),
    }
}

/// The floats that one batch of the supervised layers holds.
fn batch_values(plan: &Plan) -> usize {
    // Values, slopes and signals, and for a rule whose activities settle, their states.
    let copies = (3 + 2 * usize::from(plan.rule.settling.is_some())) * plan.rule.showings;
    let each = plan.all_layers().map(|own| {
        let unpooled = if own.shape.has_filters() {
            own.shape.positions() * own.shape.units()
        } else {
            0
        };
        (copies * own.shape.outputs()).saturating_add(unpooled)
    });
    let rows = plan
        .descent
        .map_or(0, |descent| descent.batch_size.min(plan.rows));
    each.fold(plan.inputs, usize::saturating_add)
        .saturating_mul(rows)
}

pub fn check_batch(plan: &Plan) -> Result<()> {
    if plan.has_filters() && batch_values(plan) > limits::CELLS.most {
        fail!("batch_size" => "net-batch-too-large", most = limits::CELLS.most);
    }
    Ok(())
}

pub fn outline(plan: &Plan) -> Outline {
    let (mut cost, rows) = (of_layers(plan), plan.rows as f64);
    let (mut training_work, mut bytes, mut grows) = (0.0, 0, false);
    for index in (0..plan.layers.len()).filter(|&index| plan.layers[index].hebbian.is_some()) {
        let (own_work, own_bytes) = Budget::new(plan, index).cost(plan, index);
        (training_work, bytes) = (
            training_work + own_work,
            bytes.max(own_bytes + 2 * cost.bytes),
        );
    }
    if let Some(descent) = &plan.descent {
        let first = plan.supervised_layers().start;
        let floats = plan
            .all_layers()
            .enumerate()
            .skip(first)
            .map(|(index, own)| {
                // Filters have a sum for each group of images, and for all of them.
                let sums = if own.shape.has_filters() { 9 } else { 0 };
                let copies = descent.optimizer.moments()
                    + usize::from(descent.has_patience)
                    + usize::from(index > first)
                    + sums;
                own.shape.cost().parameters.saturating_mul(copies)
            });
        bytes = bytes.max(
            floats
                .fold(batch_values(plan), usize::saturating_add)
                .saturating_mul(FLOAT),
        );
        training_work +=
            work(plan, 2, (plan.rule.products)(plan)[1]) as f64 * rows * descent.epochs as f64;
    }
    let mut shape = plan.stack.shape();
    if let Some(read_out) = &plan.read_out {
        let own = read_out.outline(plan.rows);
        (cost, grows) = (with_read_out(cost, own.cost), own.grows);
        training_work +=
            own.training_work + cost.work_per_row as f64 * rows * read_out.epochs as f64;
        bytes = bytes.max(own.training_bytes + 2 * cost.bytes);
        if read_out.features() != plan.width(plan.layers.len()) {
            shape = message!("net-shape", layers = shape, features = read_out.features());
        }
    }
    Outline {
        shape,
        cost,
        grows,
        training_bytes: bytes.saturating_add(cost.bytes),
        training_work,
    }
}
