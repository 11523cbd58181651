//! A model that starts with one weighted sum for each unit, cut in two at those sums.
//!
//! A change to one input moves each sum by one product. Answering from the sums therefore takes
//! the same time however many inputs there are.

use ndarray::{Array2, ArrayView2};
use safetensors::Dtype;

use crate::model::{Learner, Method, PartKind, Problem, Source};

/// With fewer inputs for each unit, cutting the model saves little.
const MIN_INPUTS_PER_UNIT: usize = 2;

pub struct FirstLayer {
    /// Inputs × units.
    pub weights: Array2<f32>,
    /// The same model with the identity for those weights, so that it takes the sums as its inputs.
    pub rest: Box<dyn Learner>,
}

impl FirstLayer {
    /// `None` unless the two halves answer `x` as the whole model does.
    pub fn of(
        method: &Method,
        learner: &dyn Learner,
        problem: &Problem,
        x: ArrayView2<f32>,
    ) -> Option<Self> {
        let first = learner.inside().parts().into_iter().next()?;
        let (inputs, units) = first.weights.dim();
        if first.kind != PartKind::Dense(Source::Inputs)
            || inputs != problem.inputs
            || inputs < MIN_INPUTS_PER_UNIT * units
        {
            return None;
        }
        let mut tensors = learner.save();
        let mut saved = tensors.0.iter();
        let (name, (number_type, ..)) =
            saved.find(|(_, (_, shape, _))| *shape == [inputs, units])?;
        match (name.clone(), *number_type) {
            (name, Dtype::F64) => tensors.put(name, Array2::<f64>::eye(units).view()),
            (name, _) => tensors.put(name, Array2::<f32>::eye(units).view()),
        }
        let narrow = Problem {
            inputs: units,
            image: None,
            ..*problem
        };
        let (weights, rest) = (
            first.weights.into_owned(),
            method.load(&narrow, &tensors).ok()?,
        );
        let (whole, halves) = (learner.predict(x), rest.predict(x.dot(&weights).view()));
        let agrees = |(a, b): (&f32, &f32)| (a - b).abs() <= 1e-3 * a.abs().max(1.0);
        (whole.outputs.iter().zip(&halves.outputs).all(agrees)).then_some(Self { weights, rest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Experiment;

    #[test]
    fn networks_and_linear_models_are_cut_and_others_are_left_whole() {
        let yaml = "data: {source: moons, rows: 60, noise_features: 40}\n\
                    models: [mlp: {hidden: [8, 4], epochs: 2}, linear, knn, forest]";
        let experiment = Experiment::from_yaml(yaml).unwrap();
        let x = Array2::from_shape_fn((9, 42), |(row, input)| ((row * input) as f32).sin());
        let units = [0, 1, 2, 3].map(|model| {
            let trained = crate::engine::train_on_all_rows(&experiment, model, &|_| false).unwrap();
            let problem = Problem::encoded_by(&trained.encoder);
            FirstLayer::of(&trained.method, &*trained.learner, &problem, x.view())
                .map(|first| first.weights.ncols())
        });
        assert_eq!(units, [Some(8), Some(2), None, None]);
    }
}
