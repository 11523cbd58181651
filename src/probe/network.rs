//! A model as a diagram: its units, what each responds to, and the weights between them.

use ndarray::{Array2, ArrayView1, ArrayView2};

use super::names::Names;
use super::plane::Plane;
use super::tile::Tile;
use super::units::{self, TopPatches};
use crate::data::{Dataset, ImageShape};
use crate::error::Result;
use crate::model::{Neuron, Part, PartKind, Source, Trained};
use crate::words::message;

const MAX_UNITS: usize = 256;
/// A layer of no more units than this keeps their order; a wider one puts the most influential first.
const MAX_IN_ORDER: usize = 8;
/// A unit's map has this many pixels a side, or fewer if they would take more than the budget.
const SIDE: usize = 36;
const BUDGET: usize = 500_000_000;

/// From inputs to outputs. Empty for a model that has no units.
#[derive(Default)]
pub struct Diagram(pub Vec<Layer>);

pub struct Layer {
    pub role: Role,
    pub units: Vec<Unit>,
    pub total: usize,
    /// From each of `units` to each of the next layer's.
    pub links: Option<Array2<f32>>,
    /// How each link has changed since an earlier diagram.
    pub changes: Option<Array2<f32>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Inputs,
    /// The outputs of the part at this position.
    Hidden(usize),
    Cells,
    Outputs,
}

pub struct Unit {
    pub index: usize,
    pub name: String,
    /// Its activity over the plane; on images, its filter or its best patch.
    pub tile: Option<Tile>,
    pub formula: String,
    pub neuron: Option<Neuron>,
}

/// The model, with its inputs at each pixel of the plane.
struct Subject<'a> {
    trained: &'a Trained,
    parts: Vec<Part<'a>>,
    names: Names,
    x: Array2<f32>,
    shape: ImageShape,
}

impl Diagram {
    /// Notes how the links differ from those of the same model a moment ago. A new unit's were 0.
    pub fn compare_with(&mut self, earlier: &Self) {
        let places = |now: &Layer, before: &Layer| {
            let place = |unit: &Unit| before.units.iter().position(|own| own.index == unit.index);
            Vec::from_iter(now.units.iter().map(place))
        };
        for i in 1..self.0.len().min(earlier.0.len()) {
            let [from, to] = [i - 1, i].map(|layer| places(&self.0[layer], &earlier.0[layer]));
            let before = |(row, column): (usize, usize)| {
                Some(earlier.0[i - 1].links.as_ref()?[[from[row]?, to[column]?]])
            };
            let layer = &mut self.0[i - 1];
            layer.changes = layer.links.as_ref().map(|links| {
                Array2::from_shape_fn(links.dim(), |place| {
                    links[place] - before(place).unwrap_or(0.0)
                })
            });
        }
    }

    /// On images, a deeper unit's best patch is looked for among `rows`.
    pub fn of(
        data: &Dataset,
        rows: &[usize],
        plane: &Plane,
        trained: &Trained,
        stop: &dyn Fn() -> bool,
    ) -> Result<Self> {
        let work = trained.learner.cost().work_per_row + 30 * data.table.columns.len();
        let side = (BUDGET / work).isqrt().clamp(4, SIDE);
        let middle = |step: usize| (step as f32 + 0.5) / side as f32;
        let points: Vec<_> = (0..side * side)
            .map(|i| [middle(i % side), 1.0 - middle(i / side)])
            .collect();
        let subject = Subject {
            x: trained
                .encoder
                .bind(&data.table)?
                .encode(plane.rows_at(&points).iter()),
            shape: ImageShape {
                height: side,
                width: side,
                channels: 1,
            },
            parts: trained.learner.inside().parts(),
            names: Names::of(trained),
            trained,
        };
        let mut layers = match subject.parts.first().map(|part| part.kind) {
            Some(PartKind::Cells(_)) => vec![subject.cells()],
            Some(PartKind::Dense(Source::Inputs) | PartKind::Filters(..)) => {
                match units::input_shape(data, trained) {
                    Some(_) => subject.layers_on_images(data, rows, stop),
                    None => subject.layers_on_plane(),
                }
            }
            _ => return Ok(Self::default()),
        };
        layers.push(subject.outputs());
        for i in 1..layers.len() {
            layers[i - 1].links = subject.links(&layers[i - 1], &layers[i]);
        }
        Ok(Self(layers))
    }
}

impl Subject<'_> {
    fn map(&self, values: ArrayView1<f32>) -> Option<Tile> {
        Some(Tile::signed(self.shape, values.iter().copied()))
    }

    /// The weights that leave a layer. Those from one filter at all its places are added up.
    fn outgoing(&self, role: Role, total: usize) -> Option<Array2<f32>> {
        let (feeds, has_places) = match role {
            Role::Hidden(part) => (
                part + 1,
                matches!(self.parts[part].kind, PartKind::Filters(..)),
            ),
            _ => (0, false),
        };
        let part = self.parts.get(feeds)?;
        let (rows, is_cells) = (
            part.weights.nrows(),
            matches!(part.kind, PartKind::Cells(_)),
        );
        let fits = rows == total || (has_places && rows.is_multiple_of(total));
        (fits && is_cells == (role == Role::Cells)).then(|| {
            let mut sums = Array2::zeros((total, part.weights.ncols()));
            for (row, weights) in part.weights.rows().into_iter().enumerate() {
                sums.row_mut(row % total).scaled_add(1.0, &weights);
            }
            sums
        })
    }

    /// A unit's influence is the size of its outgoing weights, times its `spread` over the plane.
    fn layer(
        &self,
        role: Role,
        total: usize,
        spread: impl Fn(usize) -> f32,
        unit: impl Fn(usize) -> Unit,
    ) -> Layer {
        let mut order: Vec<usize> = (0..total).collect();
        if let Some(outgoing) = self.outgoing(role, total).filter(|_| total > MAX_IN_ORDER) {
            let influence: Vec<f32> = (0..total)
                .map(|i| outgoing.row(i).pow2().sum().sqrt() * spread(i))
                .collect();
            order.sort_by(|&a, &b| influence[b].total_cmp(&influence[a]));
        }
        Layer {
            role,
            units: order.into_iter().take(MAX_UNITS).map(unit).collect(),
            total,
            links: None,
            changes: None,
        }
    }

    fn links(&self, from: &Layer, to: &Layer) -> Option<Array2<f32>> {
        let all = self
            .outgoing(from.role, from.total)
            .filter(|all| all.ncols() == to.total)?;
        let weight = |(i, j): (usize, usize)| all[[from.units[i].index, to.units[j].index]];
        Some(Array2::from_shape_fn(
            (from.units.len(), to.units.len()),
            weight,
        ))
    }

    fn layers_on_plane(&self) -> Vec<Layer> {
        let of = |role: Role, values: ArrayView2<f32>| {
            let unit = |index| match role {
                Role::Hidden(part) => self.unit(part, index, self.map(values.column(index))),
                _ => {
                    let name = self.names.source(0, index);
                    let formula = message!("unit-is-input", name).to_string();
                    // An input that is held still would be scaled up to a bright square.
                    let column = values.column(index);
                    let is_held = column.iter().all(|&value| value == column[0]);
                    let shown = &column * f32::from(!is_held);
                    Unit {
                        index,
                        name,
                        tile: self.map(shown.view()),
                        formula,
                        neuron: None,
                    }
                }
            };
            self.layer(
                role,
                values.ncols(),
                |index| values.column(index).std(0.0),
                unit,
            )
        };
        let hidden = self
            .trained
            .learner
            .inside()
            .activity(self.x.view())
            .into_iter()
            .take(self.parts.len() - 1);
        let hidden = hidden
            .enumerate()
            .map(|(part, stage)| of(Role::Hidden(part), stage.values.view()));
        [of(Role::Inputs, self.x.view())]
            .into_iter()
            .chain(hidden)
            .collect()
    }

    fn layers_on_images(
        &self,
        data: &Dataset,
        rows: &[usize],
        stop: &dyn Fn() -> bool,
    ) -> Vec<Layer> {
        const SEARCHED: usize = 128;
        let layer = |part: usize| {
            let total = self.parts[part].weights.ncols();
            let filters = (part == 0)
                .then(|| units::filters(data, self.trained, total))
                .flatten();
            let rows = &rows[..rows.len().min(SEARCHED)];
            let top = filters
                .is_none()
                .then(|| TopPatches::find(data, rows, self.trained, part, stop))
                .flatten();
            let tile = |index: usize| match &filters {
                Some(filters) => filters.get(index).cloned(),
                None => top.as_ref()?.of(data, index).next(),
            };
            self.layer(
                Role::Hidden(part),
                total,
                |_| 1.0,
                |index| self.unit(part, index, tile(index)),
            )
        };
        (0..self.parts.len() - 1).map(layer).collect()
    }

    fn cells(&self) -> Layer {
        let (weights, reached) = (
            &self.parts[0].weights,
            (self.trained.learner.inside().cells())
                .map_or(Vec::new(), |cells| cells.reached(self.x.view())),
        );
        let mut pixels = std::collections::HashMap::<usize, Vec<usize>>::new();
        for (pixel, cells) in reached.iter().enumerate() {
            cells
                .iter()
                .for_each(|&cell| pixels.entry(cell).or_default().push(pixel));
        }
        let unit = |index: usize| {
            let mut values = ndarray::Array1::zeros(self.x.nrows());
            pixels
                .get(&index)
                .into_iter()
                .flatten()
                .for_each(|&pixel| values[pixel] = 1.0);
            let (name, formula) = (
                self.names.source(0, index),
                self.names.cell(index, weights.row(index)),
            );
            Unit {
                index,
                name,
                tile: self.map(values.view()),
                formula,
                neuron: None,
            }
        };
        self.layer(Role::Cells, weights.nrows(), |_| 1.0, unit)
    }

    fn outputs(&self) -> Layer {
        let outputs = self.trained.learner.predict(self.x.view()).outputs;
        let even = if outputs.ncols() > 1 {
            1.0 / outputs.ncols() as f32
        } else {
            0.0
        };
        let unit = |index| {
            self.unit(
                self.parts.len() - 1,
                index,
                self.map((&outputs.column(index) - even).view()),
            )
        };
        let units = (0..outputs.ncols().min(MAX_UNITS)).map(unit).collect();
        Layer {
            role: Role::Outputs,
            units,
            total: outputs.ncols(),
            links: None,
            changes: None,
        }
    }

    fn unit(&self, part: usize, index: usize, tile: Option<Tile>) -> Unit {
        let neuron =
            (self.trained.learner.inside().layers()).and_then(|layers| layers.neuron(part, index));
        let formula = self.names.formula(&self.parts[..=part], index, neuron);
        Unit {
            index,
            name: self.names.target(part, index),
            tile,
            formula,
            neuron,
        }
    }
}
