//! The weights that a Hebbian rule changes, and how they are compiled into a layer.

use ndarray::{Array1, Array2, ArrayView2, Axis};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::Traces;
use super::plasticity::set_length_to_one;
use super::whitening::Whitening;
use crate::error::Result;
use crate::model::Tensors;
use crate::model::algebra::to_matrix;
use crate::model::formula::Formulas;
use crate::model::net::layer::{Contrast, Lateral, Layer};
use crate::model::net::plan::LayerPlan;
use crate::random::Generator;

/// A unit's answers count as spreading at least this much for each unit of its length, or one that
/// the training rows never excite would swamp the others on a row that does.
const MIN_SPREAD: f32 = 0.05;

#[derive(Clone)]
pub struct HebbianWeights {
    /// One row per unit, along the axes of the whitening once there is one.
    pub weights: Array2<f32>,
    /// Absent until the layer's inputs have been measured.
    pub inputs: Option<Inputs>,
    /// The factor that gives each unit's answers a spread of 1.
    gains: Array1<f32>,
    /// For a layer that keeps its scale.
    pub thresholds: Option<Array1<f32>>,
    /// One row per unit, with its weights from the others.
    pub lateral: Option<Array2<f32>>,
    /// They are not saved, since no answer depends on them.
    pub traces: Traces,
}

/// What turns a patch into the `x` of the rules.
#[derive(Clone)]
pub struct Inputs {
    /// Only for patches of pixels.
    pub contrast: Option<Contrast>,
    pub whitening: Whitening,
}

impl Inputs {
    /// The value that was taken off each input when its patch was cut.
    pub fn level(&self) -> f32 {
        self.contrast.map_or(0.0, |contrast| contrast.level)
    }

    pub fn apply(&self, mut patches: Array2<f32>) -> Array2<f32> {
        if let Some(contrast) = &self.contrast {
            contrast.normalise(&mut patches);
        }
        self.whitening.apply(patches)
    }
}

impl HebbianWeights {
    /// Random directions of length 1. Textbooks start from positive weights, and so does `literal`.
    pub fn drawn(plan: &LayerPlan, random: &mut Generator) -> Self {
        let shape = (plan.shape.units(), plan.shape.fan_in());
        let mut weights = Array2::from_shape_simple_fn(shape, || random.sample(StandardNormal));
        weights.rows_mut().into_iter().for_each(set_length_to_one);
        let own = plan.hebbian.expect("only such a layer has these weights");
        Self {
            weights: match () {
                _ if own.is_clamped => Array2::eye(shape.0),
                _ if own.is_literal => weights.abs(),
                _ => weights,
            },
            thresholds: (own.keeps_scale).then(|| Array1::from_elem(shape.0, own.threshold_of(0))),
            lateral: own.has_lateral.then(|| Array2::zeros((shape.0, shape.0))),
            traces: Traces::default(),
            inputs: None,
            gains: Array1::ones(shape.0),
        }
    }

    /// Keeps of each drawn filter what lies along the whitening's axes.
    pub fn adopt(&mut self, inputs: Inputs, rule: Option<&Formulas>) {
        if let Some(basis) = &inputs.whitening.basis {
            self.weights = self
                .weights
                .dot(&basis.t())
                .as_standard_layout()
                .into_owned();
            self.weights
                .rows_mut()
                .into_iter()
                .for_each(set_length_to_one);
        }
        if let Some(rule) = rule {
            rule.spec.bounds.apply(&mut self.weights);
            self.traces = Traces::new(rule, self.weights.nrows(), self.weights.ncols());
        }
        self.inputs = Some(inputs);
    }

    /// Sets the gains from a sample of `x`.
    pub fn level_gains(&mut self, x: ArrayView2<f32>) {
        if self.thresholds.is_some() {
            return;
        }
        let squares = x.dot(&self.weights.t()).pow2().mean_axis(Axis(0));
        let least = self.weights.pow2().sum_axis(Axis(1)) * MIN_SPREAD.powi(2);
        self.gains = squares.expect("a sample has rows");
        self.gains.zip_mut_with(&least, |square, &least| {
            *square = square.max(least).max(1e-30).sqrt().recip();
        });
    }

    /// The layer as it stands, with the whitening, the gains and the thresholds folded into its
    /// weights. `None` until its inputs have been measured.
    pub fn compile(&self, plan: &LayerPlan) -> Option<Layer> {
        let (
            Inputs {
                contrast,
                whitening,
            },
            hebbian,
        ) = (self.inputs.as_ref()?, plan.hebbian?);
        let filters = &self.weights * &self.gains.view().insert_axis(Axis(1)) * &whitening.scales;
        let (projection, filters, mean) = match &whitening.basis {
            Some(basis) if hebbian.projects => (Some(basis), filters, basis.dot(&whitening.mean)),
            _ => (
                None,
                whitening.to_patch_axes(filters),
                whitening.mean.clone(),
            ),
        };
        let at_mean = filters.dot(&mean).into_iter().enumerate();
        let threshold =
            |unit| (self.thresholds.as_ref()).map_or(hebbian.threshold_of(unit), |all| all[unit]);
        let biases = Array1::from_iter(at_mean.map(|(unit, sum)| -sum - threshold(unit)));
        let mut weights = filters.reversed_axes();
        weights.push_row(biases.view()).expect("equal widths");
        let mut layer = Layer::new(plan, to_matrix(weights.view()));
        (layer.projection, layer.contrast) =
            (projection.map(|basis| to_matrix(basis.t())), *contrast);
        layer.lateral = (self.lateral.as_ref()).map(|own| Lateral::new(own, hebbian.is_clamped));
        Some(layer)
    }

    /// Inputs × units, as a person should see them.
    pub fn picture(&self) -> Array2<f32> {
        let filters = match &self.inputs {
            Some(inputs) => inputs.whitening.to_patch_axes(self.weights.clone()),
            None => self.weights.clone(),
        };
        filters.t().as_standard_layout().into_owned()
    }

    pub fn save(&self, name: &str, tensors: &mut Tensors) {
        tensors.put(format!("{name}.weight"), self.weights.view());
        tensors.put(format!("{name}.gain"), self.gains.view());
        if let Some(thresholds) = &self.thresholds {
            tensors.put(format!("{name}.threshold"), thresholds.view());
        }
        if let Some(lateral) = &self.lateral {
            tensors.put(format!("{name}.lateral"), lateral.view());
        }
        let Some(Inputs {
            contrast,
            whitening,
        }) = &self.inputs
        else {
            return;
        };
        tensors.put(format!("{name}.mean"), whitening.mean.view());
        tensors.put(format!("{name}.scale"), whitening.scales.view());
        if let Some(basis) = &whitening.basis {
            tensors.put(format!("{name}.basis"), basis.view());
        }
        if let Some(contrast) = contrast {
            contrast.save(name, tensors);
        }
    }

    pub fn load(
        name: &str,
        plan: &LayerPlan,
        is_measured: bool,
        tensors: &Tensors,
    ) -> Result<Self> {
        let (fan_in, units) = (plan.shape.fan_in(), plan.shape.units());
        let hebbian = plan.hebbian.expect("only such a layer has these weights");
        let axes = if is_measured { hebbian.axes } else { fan_in };
        let inputs = || -> Result<Inputs> {
            let basis = (hebbian.whitening_floor)
                .map(|_| tensors.matrix(&format!("{name}.basis"), axes, fan_in));
            Ok(Inputs {
                contrast: hebbian
                    .has_contrast
                    .then(|| Contrast::load(name, tensors))
                    .transpose()?,
                whitening: Whitening {
                    mean: tensors.vector(&format!("{name}.mean"), fan_in)?.into(),
                    basis: basis.transpose()?,
                    scales: tensors.vector(&format!("{name}.scale"), axes)?.into(),
                },
            })
        };
        let thresholds =
            (hebbian.keeps_scale).then(|| tensors.vector(&format!("{name}.threshold"), units));
        let lateral =
            (hebbian.has_lateral).then(|| tensors.matrix(&format!("{name}.lateral"), units, units));
        Ok(Self {
            thresholds: thresholds.transpose()?.map(Array1::from),
            lateral: lateral.transpose()?,
            traces: Traces::default(),
            weights: tensors.matrix(&format!("{name}.weight"), units, axes)?,
            gains: tensors.vector(&format!("{name}.gain"), units)?.into(),
            inputs: is_measured.then(inputs).transpose()?,
        })
    }
}
