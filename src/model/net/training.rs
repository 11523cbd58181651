//! What only learning needs, and what it does in each phase.

use ndarray::{Array2, Axis};

use super::Model;
use super::hebbian::LayerTraining;
use super::input::Augmentation;
use super::plan::Plan;
use super::schedule::{self, Task};
use super::supervised::SupervisedTraining;
use crate::data::{Encoder, Samples};
use crate::model::readout::{self, Online, ReadOutTraining};
use crate::model::{Explanation, Health, Reasons};
use crate::random;
use crate::words::message;

/// In a stream, Hebbian layers that keep learning take this many rows at a time.
const STREAM_BATCH: usize = 32;

pub struct Training {
    tasks: Vec<Task>,
    /// Absent before the first phase and after the last.
    task: Option<Task>,
    seed: u64,
    hebbian: Option<LayerTraining>,
    pub supervised: Option<SupervisedTraining>,
    read_out: Option<ReadOutTraining>,
    /// The shifts of the copies that a read-out sees.
    shifts: Augmentation,
    stream: Option<Stream>,
    /// Empty if all classes count alike.
    pub class_weights: Vec<f32>,
    /// A provisional read-out may use the rows that a phase has been given, and no others.
    is_known: Vec<bool>,
    is_preview_fresh: bool,
}

/// What goes on learning after a stream's first rows.
struct Stream {
    layers: Vec<LayerTraining>,
    /// The rows that those layers have still to see.
    waiting: Array2<f32>,
    read_out: Option<Online>,
}

impl Training {
    pub fn new(plan: &Plan, seed: u64) -> Self {
        Self {
            tasks: schedule::tasks(plan)
                .into_iter()
                .map(|(task, _)| task)
                .collect(),
            task: None,
            seed,
            hebbian: None,
            supervised: None,
            read_out: None,
            shifts: Augmentation {
                mirrors: false,
                shift: plan.shift,
                random: random::stream(seed, "shifts"),
            },
            stream: plan.is_stream.then(|| Stream {
                layers: Vec::new(),
                waiting: Array2::zeros((0, plan.inputs)),
                read_out: None,
            }),
            class_weights: Vec::new(),
            is_known: vec![false; plan.rows],
            is_preview_fresh: true,
        }
    }

    /// While a read-out gathers sums, which are no answer until they are solved.
    pub fn fork(&self) -> Option<Self> {
        Some(Self {
            read_out: Some(self.read_out.as_ref()?.fork()?),
            tasks: self.tasks.clone(),
            hebbian: None,
            supervised: None,
            shifts: self.shifts.clone(),
            stream: None,
            class_weights: self.class_weights.clone(),
            is_known: self.is_known.clone(),
            ..*self
        })
    }

    pub fn begin(&mut self, model: &mut Model, phase: usize) {
        let (plan, task) = (model.network.plan.clone(), self.tasks[phase]);
        self.task = Some(task);
        if !matches!(task, Task::LearnFeatures(_))
            && let Some(mut finished) = self.hebbian.take()
        {
            self.is_preview_fresh &= !finished.catch_up(&mut model.network);
            finished.hand_over(&mut model.network);
            if let Some(stream) = self
                .stream
                .as_mut()
                .filter(|_| plan.keep_learning && finished.goes_on())
            {
                stream.layers.push(finished);
            }
        }
        match (task, plan.descent, &plan.read_out) {
            (Task::Measure(index), ..) => {
                self.hebbian = Some(LayerTraining::new(&plan, index, self.seed))
            }
            (Task::LearnLabels, Some(descent), _) => {
                self.supervised = Some(SupervisedTraining::new(&model.network, descent, self.seed));
                model.read_out.set_linear(None);
            }
            (Task::Prepare | Task::Read, _, Some(read_out)) if self.read_out.is_none() => {
                self.supervised = None;
                self.read_out = Some(ReadOutTraining::new(
                    read_out,
                    plan.rows,
                    &self.class_weights,
                ));
            }
            _ => {}
        }
    }

    fn meet(&mut self, rows: &[usize]) {
        // Rows without labels come after the others.
        for &row in rows {
            if let Some(is_known) = self.is_known.get_mut(row) {
                self.is_preview_fresh &= std::mem::replace(is_known, true);
            }
        }
    }

    pub fn learn(&mut self, model: &mut Model, data: &Samples, rows: &[usize]) {
        if let (Some(Task::Follow), Some(stream)) = (self.task, &mut self.stream) {
            let (plan, features) = (model.network.plan.clone(), model.features(data, rows));
            let read_out = plan.read_out.as_ref().expect("the task is its own");
            let online = stream
                .read_out
                .get_or_insert_with(|| Online::new(read_out, features.view()));
            online.learn(&mut model.read_out, features.view(), &data.y.select(rows));
            model.read_depth = model.network.depth;
            return;
        }
        if let Some(supervised) = &mut self.supervised {
            return supervised.learn(model, data, rows, &self.class_weights);
        }
        self.meet(rows);
        if let Some(layer) = &mut self.hebbian {
            layer.learn(&mut model.network, data.x.view(), rows);
        } else if let Some(training) = &mut self.read_out {
            for rows in rows.chunks(schedule::batch_rows(&model.network.plan, &training.plan)) {
                let mut x = data.x.select(Axis(0), rows);
                if let Some(shape) = data.image.filter(|_| training.plan.sees_copies()) {
                    x = self.shifts.moved(shape, x.view());
                }
                let features = model.network.features(x.view(), model.network.depth);
                training.learn(&mut model.read_out, features, rows, data);
            }
            if model.read_out.has_learned_cells() {
                model.read_depth = model.network.depth;
            }
        }
    }

    pub fn learn_row(&mut self, model: &mut Model, row: &Samples) {
        if let Some(supervised) = self
            .supervised
            .as_mut()
            .filter(|_| self.task == Some(Task::Follow))
        {
            supervised.learn(model, row, &[0], &[]);
        }
        self.learn(model, row, &[0]);
        if let Some(stream) = self
            .stream
            .as_mut()
            .filter(|stream| !stream.layers.is_empty())
        {
            stream.waiting.push_row(row.x.row(0)).expect("equal widths");
            if stream.waiting.nrows() == STREAM_BATCH {
                let x = std::mem::replace(&mut stream.waiting, Array2::zeros((0, row.x.ncols())));
                (stream.layers.iter_mut())
                    .for_each(|layer| layer.learn_on(&mut model.network, x.view()));
            }
        }
    }

    pub fn end_epoch(&mut self, model: &Model) -> Health {
        match (&mut self.supervised, &self.hebbian) {
            (Some(supervised), _) => supervised.end_epoch(),
            (_, Some(layer)) => layer.health(&model.network),
            _ => Health::Learning,
        }
    }

    pub fn step(
        &mut self,
        model: &mut Model,
        step: usize,
        data: &Samples,
        rows: &[usize],
    ) -> Health {
        if step == 0 {
            self.meet(rows);
        }
        match (self.task, &mut self.hebbian, &mut self.read_out) {
            (Some(Task::Standardize), ..) => {
                let standardizer = model.network.standardizer.as_mut();
                standardizer.expect("the plan standardises").fit(data, rows);
            }
            (Some(Task::Measure(_)), Some(layer), _) => {
                let depth = model.network.depth;
                layer.measure(step, &mut model.network, data.x.view(), rows);
                self.is_preview_fresh &= depth == model.network.depth;
            }
            (Some(Task::Prepare), _, Some(training)) => prepare(training, model, step, data, rows),
            (Some(Task::Solve), _, Some(training)) => {
                let health = training.solve(&mut model.read_out, &data.y);
                if health == Health::Converged {
                    (model.read_depth, self.task) = (model.network.depth, None);
                }
                return health;
            }
            _ => return Health::Converged,
        }
        Health::Learning
    }

    /// An output layer and a read-out that learns row by row answer as they stand. Until then, a
    /// provisional read-out is fitted on a few rows, with the layers that exist so far.
    pub fn preview(&mut self, model: &mut Model, data: &Samples) {
        if let Some(layer) = &mut self.hebbian {
            self.is_preview_fresh &= !layer.catch_up(&mut model.network);
        }
        let (plan, depth) = (model.network.plan.clone(), model.network.depth);
        if (self.read_out.as_ref())
            .is_some_and(|training| training.preview(&mut model.read_out, &data.y))
        {
            model.read_depth = depth;
            return;
        }
        let has_output = plan.descent.is_some()
            && !matches!(self.task, Some(Task::Measure(_) | Task::LearnFeatures(_)));
        if has_output || matches!(self.task, None | Some(Task::Follow)) || self.is_preview_fresh {
            return;
        }
        let read_out = plan.provisional_read_out(depth);
        let whole_work = super::cost::outline(&plan).training_work;
        let affordable = plan
            .read_out
            .as_ref()
            .unwrap_or(&read_out)
            .provisional_rows(plan.feature_work(), whole_work);
        let known = Vec::from_iter((0..plan.rows).filter(|&row| self.is_known[row]));
        let sample = data.select(&Vec::from_iter(
            random::spread(known.len(), affordable).map(|i| known[i]),
        ));
        if known.is_empty() {
            return;
        }
        let features = model.network.features(sample.x.view(), depth);
        model.read_out.set_linear(readout::provisional(
            &read_out,
            &self.class_weights,
            features,
            &sample,
        ));
        (model.read_depth, self.is_preview_fresh) = (depth, true);
    }

    pub fn explain(&mut self, model: &Model, encoder: &Encoder) -> Option<Explanation> {
        if let Some(supervised) = &mut self.supervised {
            return Some(supervised.explain(&model.network, encoder));
        }
        let summary = match &self.hebbian {
            Some(layer) => layer.explain(),
            None => message!("step-read-out"),
        };
        Some(Explanation {
            summary,
            reasons: Reasons::None,
        })
    }
}

/// One step of gathering the features on which a read-out is prepared, and at last of preparing it.
fn prepare(
    training: &mut ReadOutTraining,
    model: &mut Model,
    step: usize,
    data: &Samples,
    rows: &[usize],
) {
    let plan = model.network.plan.clone();
    let chosen = random::spread(rows.len(), training.plan.preparing_rows(plan.rows));
    let chosen = Vec::from_iter(chosen.map(|i| rows[i]));
    if let Some(rows) = chosen
        .chunks(schedule::batch_rows(&plan, &training.plan))
        .nth(step)
    {
        training
            .sample
            .append(Axis(0), model.features(data, rows).view())
            .expect("equal widths");
    }
    if step + 1 == schedule::preparing_steps(&plan, &training.plan) {
        training.prepare(&mut model.read_out, &chosen, &data.y);
    }
}
