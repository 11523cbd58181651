//! One model on one set of training rows, and the ways in which it can end without a result.

use ndarray::Array2;
use rustc_hash::FxHashSet;

use crate::config::{Experiment, ModelPlan};
use crate::data::related::Relation;
use crate::data::split::{self, Split};
use crate::data::{Encoder, Samples, Targets};
use crate::random;
use crate::words::{Message, message};

/// Says whether to set the work aside.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why a fit ended without a model.
#[derive(Debug, Clone)]
pub enum Halt {
    Cancelled,
    Diverged(Message),
    Failed(Message),
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub experiment: &'a Experiment,
    pub model: &'a ModelPlan,
    pub seed: u64,
    /// `None` if it trains on all rows.
    pub split: Option<usize>,
}

/// Encoded rows, and their targets in the target's own units.
pub struct Scored {
    pub samples: Samples,
    pub truth: Targets,
}

impl<'a> Job<'a> {
    /// A fit's seed follows from the experiment's seed and the split alone.
    pub fn new(experiment: &'a Experiment, id: super::FitId) -> Self {
        Self {
            experiment,
            model: &experiment.models[id.model],
            seed: random::derive(experiment.seed, "fit", id.split),
            split: Some(id.split),
        }
    }

    /// Splits training rows into those to learn from and those to validate on.
    pub fn hold_back(&self, rows: &[usize]) -> Result<Split, Halt> {
        self.hold_back_for("validation", rows)
    }

    pub fn hold_back_for(&self, purpose: &str, rows: &[usize]) -> Result<Split, Halt> {
        let experiment = self.experiment;
        let split = experiment.splitter().hold_out(
            rows,
            experiment.validation_fraction,
            &mut random::stream(self.seed, purpose),
        );
        match split.train.is_empty() || split.test.is_empty() {
            true => Err(Halt::Failed(message!("too-few-to-hold-back"))),
            false => Ok(split),
        }
    }

    pub fn rows(&self) -> Split {
        match self.split {
            Some(split) => self.experiment.split(split),
            None => Split {
                train: (0..self.experiment.data.own_rows).collect(),
                test: Vec::new(),
            },
        }
    }

    /// Those of the training rows whose labels the model sees, and the others.
    pub fn by_size(&self, rows: Vec<usize>) -> [Vec<usize>; 2] {
        let Some(size) = self.model.train_rows.filter(|&size| size < rows.len()) else {
            return [rows, Vec::new()];
        };
        let parts = split::take_stratified(
            &self.experiment.data.targets,
            &rows,
            size,
            &mut random::stream(self.seed, "size"),
        );
        [parts.test, parts.train]
    }

    /// The training rows whose labels `labelled_rows` hides.
    pub fn hidden_rows(&self) -> Vec<usize> {
        let [_, hidden] = if self.model.hides_labels {
            self.by_size(self.rows().train)
        } else {
            Default::default()
        };
        hidden
    }

    /// The inputs of the `hidden` rows, and of the file's rows that have no target. A row of a group
    /// that is tested is left out.
    pub fn unlabelled_inputs(&self, encoder: &Encoder, hidden: &[usize]) -> Array2<f32> {
        let data = &self.experiment.data;
        let mut inputs = encoder
            .bind(&data.table)
            .expect("it was fitted on this table")
            .encode(data.table.select(hidden));
        let Some((table, Ok(bound))) = data
            .unlabelled
            .as_ref()
            .map(|table| (table, encoder.bind(table)))
        else {
            return inputs;
        };
        let (mut rows, test) = (Vec::from_iter(0..table.rows()), self.rows().test);
        let groups = (self.experiment.grouping.related.iter())
            .filter(|related| related.kind == Relation::Group);
        for column in groups.filter_map(|related| table.index().get(related.column.as_ref()?)) {
            let tested = FxHashSet::from_iter(test.iter().map(|&row| data.table.show(row, column)));
            rows.retain(|&row| !tested.contains(&table.show(row, column)));
        }
        inputs
            .append(ndarray::Axis(0), bound.encode(table.select(&rows)).view())
            .expect("equal widths");
        inputs
    }

    pub fn fit_encoder(&self, rows: [&[usize]; 2]) -> Encoder {
        let (data, encoding) = (&self.experiment.data, &self.model.encoding);
        let inputs = self.model.method.inputs();
        Encoder::fit(data, encoding, rows, self.experiment.stages, inputs)
    }

    pub fn encode(&self, encoder: &Encoder, rows: &[usize]) -> Scored {
        let samples = encoder.samples(&self.experiment.data, rows);
        Scored {
            truth: match encoder.is_unlabelled {
                true => samples.y.clone(),
                false => self.experiment.data.targets.select(rows),
            },
            samples,
        }
    }
}
