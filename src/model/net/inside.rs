//! A network as the views see it.

use ndarray::{Array2, ArrayView2};

use super::input::Pose;
use super::loss::Labels;
use super::pass::Pass;
use super::plan::LayerPlan;
use super::rules::BACKPROP;
use super::{Model, cost};
use crate::data::Samples;
use crate::model::{Activity, Layers, Learner, Neuron, Part, PartKind, Source};
use crate::words::{Message, message};

impl Model {
    /// The weights from the last hidden layer to the answers.
    fn last_part(&self) -> Part<'_> {
        let (plan, index) = (&self.network.plan, self.network.plan.layers.len());
        let source = if index == 0 {
            Source::Inputs
        } else {
            Source::Units
        };
        match (&plan.read_out, &plan.output) {
            (Some(read_out), _) => self
                .read_out
                .part(read_out, source, self.read_depth == index),
            (None, Some(output)) => self.part(index, output),
            // A class's score is the mean squared activity that its label causes.
            (None, None) => {
                let width = plan.width(index);
                Part {
                    name: message!("part-goodness"),
                    kind: PartKind::Dense(source),
                    weights: Array2::from_elem((width, plan.outputs()), (width as f32).recip())
                        .into(),
                    parameters: 0,
                }
            }
        }
    }

    fn part(&self, index: usize, own: &LayerPlan) -> Part<'_> {
        Part {
            name: own.shape.name(),
            kind: own.shape.part_kind(index),
            weights: match self.network.hebbian.get(index) {
                Some(Some(hebbian)) => hebbian.picture().into(),
                _ => self.network.layers[index].without_biases().into(),
            },
            parameters: cost::parameters(&self.network.plan, index, own),
        }
    }

    /// The true gradient of the network's loss, whatever its rule follows. `None` unless the network
    /// answers by a forward pass to an output layer.
    pub(super) fn backpropagate(&self, probe: &Samples) -> Option<(Pass, f64)> {
        let (network, plan) = (&self.network, &self.network.plan);
        if plan.output.is_none() || plan.rule.answer.is_some() || network.depth < plan.layers.len()
        {
            return None;
        }
        let (mut pass, rows) = (
            Pass::with_signals(network, probe.rows(), 1),
            Vec::from_iter(0..probe.rows()),
        );
        let mut rule = (BACKPROP.start)(network, &mut pass, 0);
        network.feed(&mut pass, probe.x.view(), Pose::default());
        pass.forward(network, 0..plan.supervised_layers().start);
        let loss = rule.find(
            network,
            &mut pass,
            Labels {
                targets: &probe.y,
                rows: &rows,
                class_weights: &[],
            },
        );
        Some((pass, loss))
    }
}

impl Layers for Model {
    fn parts(&self) -> Vec<Part<'_>> {
        let hidden = self.network.plan.layers.iter().enumerate();
        hidden
            .map(|(index, own)| self.part(index, own))
            .chain([self.last_part()])
            .collect()
    }

    /// A layer whose inputs have not been measured yet is silent.
    fn activity(&self, x: ArrayView2<f32>) -> Vec<Activity> {
        let (network, plan) = (&self.network, &self.network.plan);
        let x = x.as_standard_layout();
        let pass = if plan.rule.answer.is_some() && network.depth == plan.layers.len() {
            let mut pass = network.answering_pass(x.nrows());
            network.answer(
                &mut pass,
                x.view(),
                Array2::zeros((x.nrows(), plan.outputs())).view_mut(),
            );
            pass
        } else {
            let mut pass = Pass::forward_only(network, network.depth, x.nrows(), 1);
            network.feed(&mut pass, x.view(), Pose::default());
            pass.forward(network, 0..network.depth);
            pass
        };
        let stage = |(index, own): (usize, &LayerPlan)| {
            let name = match own.hebbian {
                Some(_) => own.shape.name(),
                None => Message::verbatim(own.activation.name()),
            };
            match index < network.depth {
                true => own.activation.activity(
                    name,
                    pass.values(index + 1).to_owned(),
                    own.shape.maps(),
                ),
                false => Activity {
                    name,
                    values: Array2::zeros((x.nrows(), own.shape.outputs())),
                    maps: own.shape.maps(),
                    idle: None,
                },
            }
        };
        plan.layers.iter().enumerate().map(stage).collect()
    }

    fn gradient_norms(&self, probe: &Samples) -> Vec<Option<f32>> {
        let Some((mut pass, _)) = self.backpropagate(probe) else {
            return Vec::new();
        };
        let plan = &self.network.plan;
        // A fitted read-out is drawn in the output layer's place.
        let drawn = plan.layers.len() + usize::from(plan.read_out.is_none());
        let norm = |index| {
            plan.supervised_layers()
                .contains(&index)
                .then(|| pass.direction_norm(&self.network, index))
        };
        (0..drawn).map(norm).collect()
    }

    fn gradient_angles(&self) -> Vec<Vec<f32>> {
        self.angles.clone()
    }

    fn unit_trace(&self) -> Option<(&str, Vec<f32>)> {
        let rule = self.network.plan.formulas.first()?.hebbian.as_ref()?;
        let mut traces = rule
            .traces
            .iter()
            .zip(&self.network.hebbian[0].as_ref()?.traces.0);
        let (trace, values) =
            traces.find(|(trace, _)| trace.side == crate::model::formula::Side::Unit)?;
        Some((&trace.name, values.iter().copied().collect()))
    }

    /// A Hebbian layer's picture leaves out its whitening, so its bias would mislead.
    fn neuron(&self, part: usize, unit: usize) -> Option<Neuron> {
        let (plan, layer) = (&self.network.plan, self.network.layers.get(part)?);
        let is_hidden = part < plan.layers.len();
        if (is_hidden && self.network.hebbian[part].is_some())
            || (!is_hidden && plan.read_out.is_some())
        {
            return None;
        }
        Some(Neuron {
            bias: *layer.weights.view().get((layer.shape.fan_in(), unit))?,
            activation: is_hidden.then_some(layer.activation),
        })
    }

    fn silenced(&self, units: &[[usize; 2]]) -> Option<Box<dyn Learner>> {
        let (mut copy, plan) = (self.clone(), &self.network.plan);
        for &[part, unit] in units {
            match part.checked_sub(1) {
                None if unit < plan.inputs => copy.network.silenced_inputs.push(unit),
                Some(index) if unit < plan.layers.get(index)?.shape.units() => {
                    copy.network.layer_mut(index).silenced.push(unit)
                }
                _ => return None,
            }
        }
        Some(Box::new(copy.into_learner()))
    }
}
