//! Fitting a list of layers to a problem, with the errors that it can have.

use super::{Convolution, Padding, Pooling, Shape};
use crate::data::ImageShape;
use crate::error::{Result, fail};
use crate::limits;
use crate::model::net::settings::LayerSettings;
use crate::model::{Problem, ReceptiveField};
use crate::words::Message;

const MAX_LAYERS: usize = 1_000;
/// The most values that one layer may give for one row, before pooling.
const MAX_VALUES: usize = 1 << 26;
const DEFAULT_SIZE: usize = 3;

/// The hidden layers of a network, convolutional ones first. There may be none.
#[derive(Debug, Clone, PartialEq)]
pub struct Stack {
    pub layers: Vec<Shape>,
    problem_inputs: usize,
    problem_outputs: usize,
    image: Option<ImageShape>,
}

impl Stack {
    /// `pooling` is for the layers that name none. Errors name the layer, and blame its key under
    /// `layers`.
    pub fn new(problem: &Problem, list: &[LayerSettings], pooling: Pooling) -> Result<Self> {
        let mut stack = Self {
            layers: Vec::new(),
            problem_inputs: problem.inputs,
            problem_outputs: problem.outputs(),
            image: problem.image,
        };
        for (index, keys) in list.iter().enumerate() {
            if index == MAX_LAYERS {
                fail!("layers" => "too-many-layers", most = MAX_LAYERS);
            }
            stack
                .push(keys, pooling)
                .map_err(|error| error.under(index).under("layers"))?;
        }
        Ok(stack)
    }

    /// The values that the last hidden layer passes on.
    pub fn features(&self) -> usize {
        (self.layers.last()).map_or(self.problem_inputs, Shape::outputs)
    }

    /// The layer from the features to the answers.
    pub fn output(&self) -> Shape {
        Shape::Dense {
            inputs: self.features(),
            units: self.problem_outputs,
        }
    }

    /// Such as "28×28×1 → 13×13×32 → 128 → 10".
    pub fn shape(&self) -> Message {
        let stage = |image: Option<ImageShape>, values: usize| match image {
            Some(image) => format!("{}×{}×{}", image.height, image.width, image.channels),
            None => values.to_string(),
        };
        let hidden = (self.layers.iter())
            .map(|layer| stage(layer.maps().map(|maps| maps.shape), layer.outputs()));
        let stages: Vec<String> = [stage(self.image, self.problem_inputs)]
            .into_iter()
            .chain(hidden)
            .chain([self.problem_outputs.to_string()])
            .collect();
        Message::verbatim(stages.join(" → "))
    }

    fn push(&mut self, keys: &LayerSettings, pooling: Pooling) -> Result<()> {
        let layer = self.layers.len() + 1;
        let counts = [
            ("filters", keys.filters),
            ("size", keys.size),
            ("pool", keys.pool),
            ("units", keys.units),
        ];
        if let Some(&(key, _)) = counts.iter().find(|(_, count)| *count == Some(0)) {
            fail!(key => "layer-count-is-zero", layer, key);
        }
        let (key, next) = match (keys.filters, keys.units) {
            (Some(filters), None) => ("filters", self.next_convolution(filters, keys, pooling)?),
            (None, Some(units)) => ("units", self.next_dense(units, keys)?),
            (Some(_), Some(_)) => fail!("units" => "layer-has-both-kinds", layer),
            (None, None) => fail!("layer-has-no-kind", layer),
        };
        if next.positions().saturating_mul(next.units()) > MAX_VALUES {
            fail!(key => "layer-has-too-many-values", layer, most = MAX_VALUES);
        }
        self.layers.push(next);
        let hidden = self.layers.iter().map(|layer| layer.cost().parameters);
        if hidden.fold(0, usize::saturating_add) > limits::PARAMETERS.most {
            fail!(key => "layer-has-too-many-parameters", layer, most = limits::PARAMETERS.most);
        }
        Ok(())
    }

    fn next_dense(&self, units: usize, keys: &LayerSettings) -> Result<Shape> {
        let given = [
            ("size", keys.size.is_some()),
            ("pool", keys.pool.is_some()),
            ("padding", keys.padding.is_some()),
            ("pooling", keys.pooling.is_some()),
        ];
        if let Some(&(key, _)) = given.iter().find(|(_, is_given)| *is_given) {
            fail!(key => "layer-key-needs-filters", layer = self.layers.len() + 1, key);
        }
        let inputs = self.features();
        Ok(Shape::Dense { inputs, units })
    }

    fn next_convolution(
        &self,
        filters: usize,
        keys: &LayerSettings,
        pooling: Pooling,
    ) -> Result<Shape> {
        const PIXEL: ReceptiveField = ReceptiveField {
            start: 0,
            stride: 1,
            size: 1,
        };
        let layer = self.layers.len() + 1;
        let (input, input_field) = match (self.layers.last().map(Shape::maps), self.image) {
            (Some(Some(maps)), _) => (maps.shape, maps.field),
            (None, Some(image)) => (image, PIXEL),
            (Some(None), _) => fail!("filters" => "layer-filters-after-units", layer),
            (None, None) => fail!("filters" => "layer-filters-need-images", layer),
        };
        let (size, padding) = (
            keys.size.unwrap_or(DEFAULT_SIZE),
            keys.padding.unwrap_or_default(),
        );
        let ImageShape { height, width, .. } = input;
        if padding == Padding::Valid && size > height.min(width) {
            fail!("size" => "layer-filter-too-large", layer, size, height, width);
        }
        // A window that is larger than the map takes all of it.
        let pool = keys.pool.unwrap_or(1).min(height.max(width));
        Ok(Shape::Convolution(Convolution {
            input,
            input_field,
            filters,
            size,
            padding,
            pool,
            // Every kind leaves a window of one position as it is, and the maximum is the quickest.
            pooling: match pool {
                1 => Pooling::Max,
                _ => keys.pooling.unwrap_or(pooling),
            },
        }))
    }
}
