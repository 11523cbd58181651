//! The phases of training: each Hebbian layer in turn, then the supervised layers together, then a
//! fitted read-out. A network has only some of them.

use super::hebbian::Budget;
use super::plan::Plan;
use crate::model::readout::ReadOutPlan;
use crate::model::{Phase, PhaseKind, Reads};

/// The Hebbian layers' share of a curve, beside 1 for the supervised ones. It is more than their
/// share of the time, since they are what there is to watch.
const HEBBIAN_SHARE: f64 = 0.75;
/// A read-out takes rows in batches of about this many multiply-adds, for threads to share.
const WORK_PER_BATCH: usize = 1 << 30;
const MAX_BATCH_ROWS: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Standardize,
    Measure(usize),
    LearnFeatures(usize),
    LearnLabels,
    /// Scales or grids, for a read-out that needs them before its first row.
    Prepare,
    Read,
    Solve,
    /// In a stream, a read-out that answers after every row.
    Follow,
}

pub fn tasks(plan: &Plan) -> Vec<(Task, Phase)> {
    let on_first_stage = |kind, steps, reads| Phase {
        first_stage_only: true,
        reads,
        ..Phase::steps(kind, steps)
    };
    let mut tasks = Vec::new();
    let is_measured = plan.layers.iter().any(|own| own.hebbian.is_some());
    if plan.standardizes {
        tasks.push((
            Task::Standardize,
            on_first_stage(
                PhaseKind::Whitening(0),
                1,
                if is_measured {
                    Reads::AllRows
                } else {
                    Reads::LabelledRows
                },
            ),
        ));
    }
    let hebbian_layers = plan
        .layers
        .iter()
        .filter(|own| own.hebbian.is_some_and(|own| own.learns))
        .count();
    for (index, own) in plan
        .layers
        .iter()
        .enumerate()
        .filter(|(_, own)| own.hebbian.is_some())
    {
        let budget = Budget::new(plan, index);
        let measuring = on_first_stage(
            PhaseKind::Whitening(index),
            budget.measuring_steps(),
            Reads::AllRows,
        );
        tasks.push((Task::Measure(index), measuring));
        if own.hebbian.is_some_and(|own| own.learns) {
            let learning = Phase {
                kind: PhaseKind::Features(index),
                feed: budget.feed(),
                reads: Reads::AllRows,
                share: HEBBIAN_SHARE / hebbian_layers as f64,
                first_stage_only: !plan.keep_learning,
            };
            tasks.push((Task::LearnFeatures(index), learning));
        }
    }
    if let Some(descent) = &plan.descent {
        tasks.push((
            Task::LearnLabels,
            Phase::epochs(descent.epochs, Some(descent.batch_size)),
        ));
    }
    if plan.read_out.is_some() && plan.is_stream {
        tasks.push((Task::Follow, Phase::epochs(1, None)));
    } else if let Some(read_out) = &plan.read_out {
        let steps = preparing_steps(plan, read_out);
        let preparing = read_out
            .preparation()
            .map(|kind| on_first_stage(kind, steps, Reads::LabelledRows));
        tasks.extend(preparing.map(|phase| (Task::Prepare, phase)));
        let reading = Phase {
            kind: PhaseKind::ReadOut,
            share: 1.0 - HEBBIAN_SHARE,
            ..Phase::epochs(read_out.epochs, Some(batch_rows(plan, read_out)))
        };
        tasks.push((Task::Read, reading));
        tasks.push((
            Task::Solve,
            Phase::steps(
                PhaseKind::Solving,
                read_out.solving_steps(plan.rows * read_out.epochs),
            ),
        ));
    }
    tasks
}

/// The rows whose features are worked out at once.
pub fn batch_rows(plan: &Plan, read_out: &ReadOutPlan) -> usize {
    let work = plan.feature_work().saturating_add(read_out.features());
    (WORK_PER_BATCH / work).clamp(2, MAX_BATCH_ROWS)
}

pub fn preparing_steps(plan: &Plan, read_out: &ReadOutPlan) -> usize {
    read_out
        .preparing_rows(plan.rows)
        .div_ceil(batch_rows(plan, read_out))
        + 1
}
