//! A network as tensors. Layer `i`, counted from 0, has those whose names start with `layers.i`.

use std::sync::Arc;

use ndarray::{aview1, s};

use super::hebbian::HebbianWeights;
use super::layer::{Contrast, Layer};
use super::network::Network;
use super::plan::{LayerPlan, Plan};
use super::{Model, Net};
use crate::error::{Result, fail};
use crate::model::Tensors;
use crate::model::algebra::to_matrix;
use crate::model::readout::ReadOut;

/// How many layers can answer, how many a linear read-out reads (or −1 if there is none), and
/// whether a read-out of cells has learned. A model may be saved before its training is over.
const PROGRESS: &str = "progress";
const LABEL_CODES: &str = "label_codes";

fn has_progress(plan: &Plan) -> bool {
    plan.read_out.is_some() || plan.layers.iter().any(|own| own.hebbian.is_some())
}

impl Model {
    pub(super) fn save(&self) -> Tensors {
        let (network, mut tensors) = (&self.network, self.read_out.save());
        if has_progress(&network.plan) {
            let read = if self.read_out.has_linear() {
                self.read_depth as i32
            } else {
                -1
            };
            let progress = [
                network.depth as i32,
                read,
                self.read_out.has_learned_cells().into(),
            ];
            tensors.put(PROGRESS, aview1(&progress));
        }
        if let Some(standardizer) = network
            .standardizer
            .as_ref()
            .filter(|_| network.plan.standardizes)
        {
            standardizer.save(&mut tensors);
        }
        if let Some(codes) = &network.label_codes {
            tensors.put(LABEL_CODES, codes.view());
        }
        for (index, layer) in network.layers.iter().enumerate() {
            let name = format!("layers.{index}");
            if let Some(Some(hebbian)) = network.hebbian.get(index) {
                hebbian.save(&name, &mut tensors);
                continue;
            }
            tensors.put(format!("{name}.weight"), layer.without_biases());
            tensors.put(
                format!("{name}.bias"),
                layer.weights.view().row(layer.shape.fan_in()),
            );
            if let Some(contrast) = &layer.contrast {
                contrast.save(&name, &mut tensors);
            }
        }
        tensors
    }
}

fn load_layer(name: &str, plan: &LayerPlan, tensors: &Tensors) -> Result<Layer> {
    let (inputs, units) = (plan.shape.fan_in(), plan.shape.units());
    let weights = tensors.matrix(&format!("{name}.weight"), inputs, units)?;
    let biases = tensors.vector(&format!("{name}.bias"), units)?;
    let mut layer = Layer::zeros(plan);
    layer
        .weights
        .view_mut()
        .slice_mut(s![..inputs, ..])
        .assign(&weights);
    layer.weights.row_mut(inputs).copy_from_slice(&biases);
    let has_contrast = plan.hebbian.is_some_and(|own| own.has_contrast);
    layer.contrast = has_contrast
        .then(|| Contrast::load(name, tensors))
        .transpose()?;
    Ok(layer)
}

impl Net {
    pub(super) fn load(plan: Arc<Plan>, tensors: &Tensors) -> Result<Self> {
        let hidden = plan.layers.len();
        let progress = match has_progress(&plan) {
            true => tensors.vector::<i32>(PROGRESS, 3)?,
            false => vec![hidden as i32, -1, 0],
        };
        let [depth, read] = [0, 1].map(|i| usize::try_from(progress[i]).ok());
        let has_cells = progress[2] != 0;
        let mut network = Network::blank(plan.clone());
        for (index, own) in plan.all_layers().enumerate() {
            let (name, is_measured) = (format!("layers.{index}"), Some(index) < depth);
            let is_hebbian = tensors.0.contains_key(&format!("{name}.gain"));
            if own.hebbian.is_some_and(|own| own.is_kept || is_hebbian) {
                let weights = HebbianWeights::load(&name, own, is_measured, tensors)?;
                if let Some(layer) = weights.compile(own) {
                    network.set_layer(index, layer);
                }
                network.hebbian[index] = Some(Arc::new(weights));
            } else {
                network.set_layer(index, load_layer(&name, own, tensors)?);
            }
        }
        if depth != Some(network.depth)
            || read > depth
            || (has_cells && (network.depth < hidden || plan.read_out.is_none()))
        {
            fail!("tensor-missing", name = PROGRESS);
        }
        if let Some(standardizer) = network.standardizer.as_mut().filter(|_| plan.standardizes) {
            standardizer.load(tensors)?;
        }
        if plan.rule.draw_label_codes.is_some() {
            let width = plan.width(plan.supervised_layers().start + 1);
            let codes = tensors.matrix(LABEL_CODES, plan.outputs(), width)?;
            network.label_codes = Some(Arc::new(to_matrix(codes.view())));
        }
        let linear = read.map(|depth| plan.groups(depth).iter().sum());
        let model = Model {
            read_out: ReadOut::load(
                linear,
                &plan.provisional_read_out(hidden),
                has_cells,
                tensors,
            )?,
            read_depth: read.filter(|_| !has_cells).unwrap_or(hidden),
            network,
            angles: Vec::new(),
        };
        Ok(model.into_learner())
    }
}
