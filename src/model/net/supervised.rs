//! Training the layers that labels reach: a rule finds their signals, and the optimiser follows them.

use ndarray::{Array2, s};

use super::input::Augmentation;
use super::loss::Labels;
use super::network::Network;
use super::optimizer::{Moments, Stepper};
use super::pass::{Dropout, Pass};
use super::plan::Descent;
use super::rules::{Rule, Signals};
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
        Self {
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
        network: &mut Network,
        data: &Samples,
        rows: &[usize],
        class_weights: &[f32],
    ) {
        let batch_size = self.descent.batch_size;
        kernel::with_helper_for(
            self.largest_work.saturating_mul(batch_size.min(rows.len())),
            || {
                for rows in rows.chunks(batch_size) {
                    self.find_signals(
                        network,
                        data,
                        Labels {
                            targets: &data.y,
                            rows,
                            class_weights,
                        },
                    );
                    self.descend(network);
                }
            },
        );
    }

    pub fn find_signals(&mut self, network: &Network, data: &Samples, labels: Labels) {
        let inputs = labels.rows.iter().map(|&row| data.row(row));
        self.pass.feed(network, inputs, || self.augmentation.draw());
        self.pass
            .forward(network, 0..network.plan.supervised_layers().start);
        let loss = self.rule.find(network, &mut self.pass, labels);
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
            let (rate, direction) = (*rate * factor, self.pass.direction(network, *index));
            (self.stepper).update(
                &mut network.layer_mut(*index).weights,
                moments,
                direction,
                rate,
            );
            self.rule.follow_decay(*index, self.stepper.kept(rate));
        }
    }

    pub fn end_epoch(&mut self) -> Health {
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
        for &(index, ..) in &self.layers {
            directions[index] = Some(
                self.pass
                    .whole_direction(network, index)
                    .slice_move(s![..-1, ..]),
            );
        }
        Explanation {
            summary: self.rule.explain(network, &self.pass, encoder),
            reasons: Reasons::Products {
                directions,
                is_gradient: network.plan.rule.is_gradient,
            },
        }
    }
}
