//! What each hidden layer holds: how well a linear map reads the target from it, how many of its
//! units are silent, and how many directions it uses.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use half::f16;
use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use super::Trial;
use crate::data::Targets;
use crate::engine::FitRecord;
use crate::engine::job::Halt;
use crate::model::{Inside, eigenvalues, linear_probe};
use crate::random::spread;

/// The most test rows that are measured, and the most training rows that fit a probe.
pub const TEST_ROWS: usize = 500;
const PROBE_ROWS: usize = 1_000;
/// A probe of a very wide layer gets fewer rows, so that their activities are no more than this.
const MAX_VALUES: usize = 1 << 26;
/// An eigenvalue below this share of the largest is only the rounding of `f32`.
const NEGLIGIBLE: f64 = 1e-7;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LayerRecord {
    pub probe: Option<f64>,
    pub sparsity: f64,
    pub effective_rank: f64,
    /// In degrees, at points spread over training.
    pub angles: Vec<f32>,
    /// Only on the first split, where models are compared with each other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gram: Option<Gram>,
}

/// The products of the centred activities of each pair of rows, as the lower triangle in 16-bit
/// floats and Base64. They are scaled to at most 1, and the diagonal by a further √½, so that a
/// plain product of two triangles is half that of the whole matrices.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Gram(String);

impl Gram {
    fn new(products: &Array2<f32>) -> Self {
        let largest = products
            .diag()
            .fold(f32::MIN_POSITIVE, |most, &own| most.max(own));
        let weighted = |((i, j), product): ((usize, usize), &f32)| {
            let weight = if i == j {
                std::f32::consts::FRAC_1_SQRT_2
            } else {
                1.0
            };
            (j <= i).then(|| f16::from_f32(product / largest * weight).to_le_bytes())
        };
        Self(BASE64_STANDARD.encode(Vec::from_iter(
            products.indexed_iter().filter_map(weighted).flatten(),
        )))
    }

    /// With a length of 1, so that the product of two is their linear CKA. `None` for a layer that
    /// answers all rows alike.
    pub fn direction(&self) -> Option<ndarray::Array1<f32>> {
        let bytes = BASE64_STANDARD.decode(&self.0).ok()?;
        let values = ndarray::Array1::from_iter(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&own| f16::from_le_bytes(own).to_f32()),
        );
        let length = values.dot(&values).sqrt();
        length.is_normal().then(|| values / length)
    }
}

/// The exponential of the entropy of the singular values (Roy and Vetterli, 2007), from the matrix's
/// product with its transpose.
fn effective_rank(products: &Array2<f32>) -> f64 {
    let squares = eigenvalues(products.mapv(f64::from));
    let least = NEGLIGIBLE * squares.iter().fold(0.0, |most: f64, &own| most.max(own));
    let values = Vec::from_iter(
        squares
            .into_iter()
            .filter(|&own| own > least)
            .map(f64::sqrt),
    );
    let sum: f64 = values.iter().sum();
    let entropy: f64 = values.iter().map(|own| -own / sum * (own / sum).ln()).sum();
    if values.is_empty() {
        0.0
    } else {
        entropy.exp()
    }
}

pub(super) fn measure(trial: &Trial, record: &mut FitRecord) -> Result<(), Halt> {
    let inside = trial.training.learner.inside();
    let has_layers = matches!(inside, Inside::Layers(_) | Inside::Neurons(_));
    let Some(layers) = inside
        .layers()
        .filter(|_| has_layers && trial.job.experiment.scoring.layers)
    else {
        return Ok(());
    };
    let (known, tested) = (
        &trial.training.data.samples,
        Vec::from_iter(spread(trial.test.samples.rows(), TEST_ROWS)),
    );
    let stages = layers.activity(trial.test.samples.x.select(Axis(0), &tested).view());
    let width = stages
        .iter()
        .map(|own| own.values.ncols())
        .sum::<usize>()
        .max(1);
    let known = known.select(&Vec::from_iter(spread(
        known.rows(),
        PROBE_ROWS.min(MAX_VALUES / width).max(2),
    )));
    let (mut angles, truth) = (
        layers.gradient_angles().into_iter(),
        trial.test.truth.select(&tested),
    );
    for (stage, learned) in stages.iter().zip(layers.activity(known.x.view())) {
        if (trial.stop)() {
            return Err(Halt::Cancelled);
        }
        let values = stage.values.as_standard_layout();
        let centred = &values - &values.mean_axis(Axis(0)).expect("there are test rows");
        let (is_first, is_wide) = (record.id.split == 0, centred.ncols() > centred.nrows());
        let of_rows = (is_first || is_wide).then(|| centred.dot(&centred.t()));
        record.layers.push(LayerRecord {
            probe: probe(trial, (learned.values, &known), (values.view(), &truth)),
            sparsity: values.iter().filter(|&&own| own == 0.0).count() as f64 / values.len() as f64,
            effective_rank: match of_rows.as_ref().filter(|_| is_wide) {
                Some(products) => effective_rank(products),
                None => effective_rank(&centred.t().dot(&centred)),
            },
            angles: angles.next().unwrap_or_default(),
            gram: of_rows
                .filter(|_| is_first)
                .map(|products| Gram::new(&products)),
        });
    }
    Ok(())
}

fn probe(
    trial: &Trial,
    (learned, known): (Array2<f32>, &crate::data::Samples),
    (tested, truth): (ArrayView2<f32>, &Targets),
) -> Option<f64> {
    let (encoder, experiment) = (&trial.training.encoder, trial.job.experiment);
    if encoder.is_unlabelled {
        return None;
    }
    let mut answers = linear_probe(learned.as_standard_layout().into_owned(), known, tested)?;
    if encoder.classes.is_empty() {
        (answers.outputs).mapv_inplace(|value| value * encoder.target_scale + encoder.target_shift);
    }
    (experiment.ranking.on_curves(truth.task())).of(&answers, truth, experiment.scoring.positive)
}
