//! Training the layers that labels reach: a rule finds their signals, and the optimiser follows them.

use ndarray::{Array2, s};

use super::input::Augmentation;
use super::loss::Labels;
use super::network::Network;
use super::optimizer::{Direction, Moments, Stepper};
use super::pass::{Dropout, Pass};
use super::plan::Descent;
use super::rules::of_errors::ErrorFormula;
use super::rules::{Rule, Signals};
use super::{Model, angles};
use crate::data::{Encoder, Samples};
use crate::model::{Explanation, Health, Reasons, kernel};
use crate::random;
use crate::words::message;

pub struct SupervisedTraining {
    descent: Descent,
    pub pass: Pass,
    pub rule: Box<dyn Signals>,
    stepper: Stepper,
    /// Each layer that learns, with its rate.
    layers: Vec<(usize, f32, Moments)>,
    /// For each layer, the formula that takes the place of inputs × signals.
    formulas: Vec<Option<ErrorFormula>>,
    angles_measured: usize,
    augmentation: Augmentation,
    /// The multiply-adds of the largest product for one row.
    largest_work: usize,
    rows_seen: f64,
    /// The largest loss with which an epoch of new rows began. A stream's later stage may start far
    /// worse than the first, with nothing wrong.
    initial_loss: f64,
    is_met: Vec<bool>,
    epoch_loss: f64,
    epoch_rows: usize,
}

impl SupervisedTraining {
    pub fn new(network: &Network, mut descent: Descent, seed: u64) -> Self {
        let plan = &network.plan;
        descent.batch_size = descent.batch_size.min(plan.rows);
        let largest_work = plan.all_layers().map(|own| own.work()).max().unwrap_or(0);
        let threads = kernel::parts(largest_work.saturating_mul(descent.batch_size));
        let mut pass = Pass::with_signals(network, descent.batch_size, threads);
        pass.dropout = (descent.dropout > 0.0).then(|| Dropout {
            share: descent.dropout as f32,
            random: random::stream(seed, "dropout"),
        });
        let supervised = plan
            .all_layers()
            .enumerate()
            .skip(plan.supervised_layers().start);
        let layers = supervised
            .filter(|(_, own)| own.rule != Rule::None)
            .map(|(index, own)| {
                let moments = Moments::new(
                    descent.optimizer,
                    &network.layers[index].weights,
                    descent.batch_size,
                );
                (
                    index,
                    own.learning_rate.unwrap_or(descent.learning_rate as f32),
                    moments,
                )
            });
        let formula = |index: usize| {
            let rule = plan.formulas.get(index)?.of_errors.clone()?;
            ErrorFormula::new(rule, &network.layers[index])
        };
        Self {
            formulas: (0..network.layers.len()).map(formula).collect(),
            angles_measured: 0,
            descent,
            rule: (plan.rule.start)(network, &mut pass, seed),
            pass,
            stepper: Stepper::new(descent.optimizer, descent.weight_decay as f32),
            layers: layers.collect(),
            augmentation: Augmentation {
                mirrors: plan.mirror,
                shift: plan.shift,
                random: random::stream(seed, "poses"),
            },
            largest_work,
            rows_seen: 0.0,
            initial_loss: 0.0,
            is_met: vec![false; plan.rows],
            epoch_loss: 0.0,
            epoch_rows: 0,
        }
    }

    pub fn learn(
        &mut self,
        model: &mut Model,
        data: &Samples,
        rows: &[usize],
        class_weights: &[f32],
    ) {
        let batch_size = self.descent.batch_size;
        kernel::with_helper_for(
            self.largest_work.saturating_mul(batch_size.min(rows.len())),
            || {
                for rows in rows.chunks(batch_size) {
                    let labels = Labels {
                        targets: &data.y,
                        rows,
                        class_weights,
                    };
                    let dropout = self.pass.dropout.clone();
                    self.find_signals(&model.network, data, labels);
                    if !model.angles.is_empty() {
                        self.measure_angles(model, dropout, labels);
                    }
                    self.descend(&mut model.network);
                }
            },
        );
    }

    fn direction(&mut self, network: &Network, index: usize) -> Array2<f32> {
        match &self.formulas[index] {
            Some(formula) => formula.direction.view().to_owned(),
            None => self.pass.whole_direction(network, index),
        }
    }

    fn measure_angles(&mut self, model: &mut Model, dropout: Option<Dropout>, labels: Labels) {
        let (network, planned) = (
            &model.network,
            (model.network.plan.rows * self.descent.epochs) as f64,
        );
        let due = self.angles_measured as f64 / angles::POINTS as f64 * planned;
        if self.angles_measured == angles::POINTS || self.rows_seen < due {
            return;
        }
        self.angles_measured += 1;
        let Some(mut truth) = angles::true_gradients(network, &self.pass, dropout, labels) else {
            return;
        };
        for index in Vec::from_iter(
            self.layers
                .iter()
                .map(|own| own.0)
                .filter(|&index| index < model.angles.len()),
        ) {
            let [own, wanted] = [
                self.direction(network, index),
                truth.whole_direction(network, index),
            ];
            model.angles[index].extend(angles::between(own.view(), wanted.view()));
        }
    }

    pub fn find_signals(&mut self, network: &Network, data: &Samples, labels: Labels) {
        let inputs = labels.rows.iter().map(|&row| data.row(row));
        self.pass.feed(network, inputs, || self.augmentation.draw());
        self.pass
            .forward(network, 0..network.plan.supervised_layers().start);
        let loss = self.rule.find(network, &mut self.pass, labels);
        for (index, formula) in self.formulas.iter_mut().enumerate() {
            formula
                .iter_mut()
                .for_each(|formula| formula.find(network, &mut self.pass, index));
        }
        let mut has_new_rows = false;
        for &row in labels.rows {
            has_new_rows |= !std::mem::replace(&mut self.is_met[row], true);
        }
        if has_new_rows && self.epoch_rows == 0 {
            self.initial_loss = self.initial_loss.max(loss / labels.rows.len() as f64);
        }
        self.epoch_loss += loss;
        self.epoch_rows += labels.rows.len();
    }

    /// Changes the weights, at the rate that is due in the middle of the batch.
    fn descend(&mut self, network: &mut Network) {
        let (rows, planned) = (
            self.pass.rows as f64,
            network.plan.rows as f64 * self.descent.epochs as f64,
        );
        let factor = self
            .descent
            .schedule
            .factor((self.rows_seen + rows / 2.0) / planned) as f32;
        self.rows_seen += rows;
        self.stepper.begin_step();
        for (index, rate, moments) in &mut self.layers {
            let (rate, formula) = (*rate * factor, self.formulas[*index].as_ref());
            let direction = match formula {
                Some(formula) => Direction::Whole(&formula.direction),
                None => self.pass.direction(network, *index),
            };
            let weights = &mut network.layer_mut(*index).weights;
            self.stepper.update(weights, moments, direction, rate);
            formula.inspect(|formula| formula.keep_within_bounds(weights));
            self.rule.follow_decay(*index, self.stepper.kept(rate));
        }
    }

    pub fn end_epoch(&mut self) -> Health {
        if self.epoch_rows == 0 {
            return Health::Learning;
        }
        let loss =
            std::mem::take(&mut self.epoch_loss) / std::mem::take(&mut self.epoch_rows) as f64;
        match Health::judge(loss, self.initial_loss) {
            Health::Learning if !self.stepper.all_finite => {
                Health::Diverged(message!("weight-not-a-number"))
            }
            health => health,
        }
    }

    pub fn explain(&mut self, network: &Network, encoder: &Encoder) -> Explanation {
        let mut directions: Vec<Option<Array2<f32>>> = vec![None; network.layers.len()];
        for index in Vec::from_iter(self.layers.iter().map(|own| own.0)) {
            directions[index] = Some(self.direction(network, index).slice_move(s![..-1, ..]));
        }
        Explanation {
            summary: self.rule.explain(network, &self.pass, encoder),
            reasons: Reasons::Products {
                directions,
                is_gradient: network.plan.rule.is_gradient
                    && self.formulas.iter().all(Option::is_none),
            },
        }
    }
}
