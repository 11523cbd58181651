//! The phases of training: the inputs are measured, the neurons learn without labels, and a read-out
//! is fitted to their spikes.

use std::sync::Arc;

use ndarray::Axis;

use super::Model;
use super::coding::Coding;
use super::plan::Plan;
use super::simulation::Simulation;
use crate::data::Samples;
use crate::model::readout::{self, Online, ReadOutTraining};
use crate::model::{Health, Phase, PhaseKind, Reads};
use crate::random::{self, Generator};
use crate::words::{Message, message};

/// The read-out takes this many rows at a time, for threads to share.
const BATCH_ROWS: usize = 64;
/// After this many rows in a row that cause no spike, or spikes in nearly all neurons, training ends.
const HOPELESS_ROWS: usize = 200;
/// So few neurons may all fire with nothing wrong.
const FEW_NEURONS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Measure,
    Learn,
    Prepare,
    Read,
    Solve,
    /// In a stream, a read-out that answers after every row.
    Follow,
}

pub fn tasks(plan: &Plan) -> Vec<(Task, Phase)> {
    let first = |kind, reads| Phase {
        first_stage_only: true,
        reads,
        ..Phase::steps(kind, 1)
    };
    let learning = Phase {
        kind: PhaseKind::Features(0),
        reads: Reads::AllRows,
        share: 4.0,
        first_stage_only: !plan.settings.keep_learning,
        ..Phase::epochs(plan.epochs, Some(1))
    };
    let mut tasks = vec![
        (
            Task::Measure,
            first(PhaseKind::Whitening(0), Reads::AllRows),
        ),
        (Task::Learn, learning),
    ];
    if plan.read_out.is_stream {
        tasks.push((Task::Follow, Phase::epochs(1, None)));
        return tasks;
    }
    tasks.extend(
        plan.read_out
            .preparation()
            .map(|kind| (Task::Prepare, first(kind, Reads::LabelledRows))),
    );
    let reading = Phase {
        kind: PhaseKind::ReadOut,
        ..Phase::epochs(1, Some(BATCH_ROWS))
    };
    let solving = Phase::steps(PhaseKind::Solving, plan.read_out.solving_steps(plan.rows));
    [tasks, vec![(Task::Read, reading), (Task::Solve, solving)]].concat()
}

pub struct Training {
    tasks: Vec<Task>,
    /// Absent before the first phase and after the last.
    task: Option<Task>,
    random: Generator,
    read_out: Option<ReadOutTraining>,
    online: Option<Online>,
    pub class_weights: Vec<f32>,
    /// The labelled rows that a provisional read-out may use.
    known: Vec<usize>,
    is_preview_fresh: bool,
    /// How many rows in a row have left the layer silent, and how many have saturated it.
    streaks: [usize; 2],
    pub last_row: Option<Message>,
}

impl Training {
    pub fn new(plan: &Plan, seed: u64) -> Self {
        Self {
            tasks: tasks(plan).into_iter().map(|(task, _)| task).collect(),
            task: None,
            random: random::stream(seed, "spikes"),
            read_out: None,
            online: None,
            class_weights: Vec::new(),
            known: Vec::new(),
            is_preview_fresh: true,
            streaks: [0; 2],
            last_row: None,
        }
    }

    /// While a read-out gathers sums, which are no answer until they are solved.
    pub fn fork(&self) -> Option<Self> {
        Some(Self {
            read_out: Some(self.read_out.as_ref()?.fork()?),
            tasks: self.tasks.clone(),
            random: self.random.clone(),
            online: None,
            class_weights: self.class_weights.clone(),
            known: Vec::new(),
            last_row: None,
            ..*self
        })
    }

    pub fn begin(&mut self, plan: &Plan, phase: usize) {
        (self.task, self.last_row) = (Some(self.tasks[phase]), None);
        if matches!(self.task, Some(Task::Prepare | Task::Read)) && self.read_out.is_none() {
            self.read_out = Some(ReadOutTraining::new(
                &plan.read_out,
                plan.rows,
                &self.class_weights,
            ));
        }
    }

    pub fn learn(&mut self, model: &mut Model, data: &Samples, rows: &[usize]) {
        if self.task == Some(Task::Learn) {
            return self.teach(model, data, rows);
        }
        let features = |model: &Model, rows| model.features(data.x.select(Axis(0), rows).view());
        let Some(training) = &mut self.read_out else {
            let features = features(model, rows);
            let online = self
                .online
                .get_or_insert_with(|| Online::new(&model.layer.plan.read_out, features.view()));
            return online.learn(&mut model.read_out, features.view(), &data.y.select(rows));
        };
        for rows in rows.chunks(BATCH_ROWS) {
            let features = features(model, rows);
            training.learn(&mut model.read_out, features, rows, data);
        }
    }

    /// Lets the neurons learn.
    pub fn teach(&mut self, model: &mut Model, data: &Samples, rows: &[usize]) {
        let plan = model.layer.plan.clone();
        let (layer, mut simulation) = (Arc::make_mut(&mut model.layer), Simulation::new(&plan));
        for &row in rows {
            if self.health() != Health::Learning {
                return;
            }
            layer.learn(&mut simulation, data.row(row), &mut self.random);
            let spikes = simulation.spikes.len();
            let most = plan.settings.duration
                / plan
                    .settings
                    .min_interval
                    .max(plan.settings.refractory)
                    .max(plan.settings.dt);
            let is_saturated =
                plan.neurons > FEW_NEURONS && spikes as f64 > 0.8 * most * plan.neurons as f64;
            for (streak, goes_on) in self.streaks.iter_mut().zip([spikes == 0, is_saturated]) {
                *streak = if goes_on { *streak + 1 } else { 0 };
            }
        }
        (self.last_row, self.is_preview_fresh) =
            ((rows.len() == 1).then(|| story(&plan, &simulation)), false);
    }

    pub fn health(&self) -> Health {
        match self.streaks.map(|streak| streak >= HOPELESS_ROWS) {
            [true, _] => Health::Failed(message!("spikes-silent")),
            [_, true] => Health::Failed(message!("spikes-saturated")),
            _ => Health::Learning,
        }
    }

    pub fn step(&mut self, model: &mut Model, data: &Samples, rows: &[usize]) -> Health {
        let plan = model.layer.plan.clone();
        match (self.task, &mut self.read_out) {
            (Some(Task::Measure), _) => {
                Arc::make_mut(&mut model.layer).coding = Coding::fit(&plan, data, rows);
                self.known = rows
                    .iter()
                    .copied()
                    .filter(|&row| row < plan.rows)
                    .collect();
            }
            (Some(Task::Prepare), Some(training)) => {
                let chosen = random::spread(rows.len(), plan.read_out.preparing_rows(plan.rows));
                let chosen = Vec::from_iter(chosen.map(|i| rows[i]));
                training.sample = model.features(data.x.select(Axis(0), &chosen).view());
                training.prepare(&mut model.read_out, &chosen, &data.y);
            }
            (Some(Task::Solve), Some(training)) => {
                let health = training.solve(&mut model.read_out, &data.y);
                self.task.take_if(|_| health == Health::Converged);
                return health;
            }
            _ => return Health::Converged,
        }
        Health::Learning
    }

    /// Until the read-out is fitted, a provisional one on a few rows answers.
    pub fn preview(&mut self, model: &mut Model, data: &Samples) {
        let answers_itself =
            (self.read_out.as_ref()).is_some_and(|own| own.preview(&mut model.read_out, &data.y));
        if answers_itself
            || matches!(self.task, None | Some(Task::Follow))
            || self.is_preview_fresh
            || self.known.is_empty()
        {
            return;
        }
        let plan = model.layer.plan.clone();
        let rows = random::spread(self.known.len(), (3 * plan.neurons).clamp(100, 1_000));
        let sample = data.select(&Vec::from_iter(rows.map(|i| self.known[i])));
        let features = model.features(sample.x.view());
        (model.read_out).set_linear(readout::provisional(
            &plan.read_out,
            &self.class_weights,
            features,
            &sample,
        ));
        self.is_preview_fresh = true;
    }
}

/// The first spike of the layer, and the inputs that came just before it.
fn story(plan: &Plan, simulation: &Simulation) -> Message {
    const JUST_BEFORE: f64 = 10.0;
    let Some(&[step, neuron]) = simulation.spikes.first() else {
        return message!("step-no-spike");
    };
    let since = step.saturating_sub((JUST_BEFORE / plan.settings.dt) as usize);
    let mut inputs = simulation.input_spikes[since..=step].concat();
    inputs.sort_unstable();
    inputs.dedup();
    message!(
        "step-spike",
        neuron = neuron + 1,
        time = crate::text::tick(step as f64 * plan.settings.dt),
        inputs = inputs.len(),
        spikes = simulation.spikes.len()
    )
}
