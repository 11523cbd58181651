//! One batch's effect on a learner: the weights that changed most, and why.

use ndarray::Array2;

use crate::model::{Explanation, Learner};
use crate::words::Message;

const MAX_CHANGES: usize = 8;

pub struct StepRecord {
    /// Positions in the data.
    pub rows: Vec<usize>,
    /// The largest first.
    pub changes: Vec<Change>,
    /// What happened, in the rule's own terms.
    pub summary: Option<Message>,
}

#[derive(Debug, Clone)]
pub struct Change {
    pub part: usize,
    pub from: usize,
    pub to: usize,
    pub before: f32,
    pub after: f32,
    /// The number behind the change, such as the weight's gradient, and how to say it.
    pub reason: Option<(f32, Message)>,
}

pub fn weights(learner: &dyn Learner) -> Vec<Array2<f32>> {
    (learner.inside().parts().into_iter())
        .map(|part| part.weights.into_owned())
        .collect()
}

impl Change {
    fn size(&self) -> f32 {
        (self.after - self.before).abs()
    }
}

impl StepRecord {
    /// A cell that the batch has only just reached had weights of 0.
    pub fn new(
        before: &[Array2<f32>],
        learner: &dyn Learner,
        explanation: Option<Explanation>,
        rows: Vec<usize>,
    ) -> Self {
        let mut changes: Vec<Change> = Vec::new();
        for (part, (old, new)) in before.iter().zip(learner.inside().parts()).enumerate() {
            for ((from, to), &after) in new.weights.indexed_iter() {
                let before = old.get((from, to)).copied().unwrap_or(0.0);
                let change = Change {
                    part,
                    from,
                    to,
                    before,
                    after,
                    reason: None,
                };
                let least = changes.get(MAX_CHANGES - 1).map_or(0.0, Change::size);
                if change.size() > least {
                    changes.insert(
                        changes.partition_point(|other| other.size() >= change.size()),
                        change,
                    );
                    changes.truncate(MAX_CHANGES);
                }
            }
        }
        let summary = explanation.map(|Explanation { summary, reasons }| {
            for change in &mut changes {
                change.reason = reasons.of(change.part, change.from, change.to);
            }
            summary
        });
        Self {
            rows,
            changes,
            summary,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};

    use super::*;
    use crate::config::Draft;
    use crate::engine::{self, Detail, Event, Plan};

    /// Each step's story, with the weights of the models that the screen got before and after it.
    fn steps(model: &str, count: usize) -> Vec<(StepRecord, [Vec<Array2<f32>>; 2])> {
        let text = format!(
            "data: {{source: blobs}}\nevaluation: {{test_fraction: 0.5}}\nmodels: [{model}]"
        );
        let experiment = Arc::new(Draft::from_text(&text, "lab").validate().unwrap());
        let plan = Plan {
            paused: true,
            ..Plan::whole(&experiment, 1, Detail::Live)
        };
        let (sender, events) = mpsc::channel();
        let control =
            engine::start(experiment, plan, move |event| drop(sender.send(event))).unwrap();
        let (mut all, mut last_step, mut last) = (Vec::new(), None, Vec::new());
        while all.len() < count {
            match events.recv().unwrap() {
                Event::Step(_, story) => last_step = Some(story),
                Event::Snapshot(_, trained, _) => {
                    let now = weights(&*trained.learner);
                    let before = std::mem::replace(&mut last, now.clone());
                    all.extend(last_step.take().map(|last_step| (last_step, [before, now])));
                    control.turn(|playback| {
                        (playback.by_batch, playback.steps) = (true, playback.steps + 1)
                    });
                }
                _ => {}
            }
        }
        control.cancel();
        all
    }

    /// `factor` times each change's reason must be the change in the learner's weight.
    fn check(model: &str, batch: usize, factor: f32) {
        for (last_step, [before, after]) in steps(model, 30) {
            assert!(last_step.rows.len() <= batch && !last_step.changes.is_empty());
            for change in last_step.changes {
                let weight = |all: &[Array2<f32>]| {
                    all[change.part]
                        .get((change.from, change.to))
                        .copied()
                        .unwrap_or(0.0)
                };
                assert_eq!(
                    [change.before, change.after],
                    [weight(&before), weight(&after)]
                );
                let explained = factor * change.reason.as_ref().unwrap().0;
                assert!(
                    (change.after - change.before - explained).abs() < 1e-5,
                    "{change:?}"
                );
            }
        }
    }

    #[test]
    fn hebbs_rule_is_told_with_the_learners_own_numbers() {
        check("mcells: {learning_rate: 0.5}", 1, 0.5);
        check("hebb: {learning_rate: 2}", 1, 2.0);
    }

    #[test]
    fn backpropagation_is_told_with_the_learners_own_numbers() {
        let settings = "optimizer: sgd, learning_rate: 0.1, batch_size: 16, dropout: 0.2";
        check(
            &format!("mlp: {{hidden: [5, 3], activation: tanh, {settings}}}"),
            16,
            -0.1,
        );
    }
}
