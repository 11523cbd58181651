//! One model's answers over a [`Plane`], with the data on top.

use ndarray::Array2;

use super::plane::{Axis, Plane};
use crate::data::Dataset;
use crate::data::split::Split;
use crate::error::Result;
use crate::model::{CellBox, Trained};
use crate::random::spread;
use crate::score::{Answer, Predictions};

/// About how many multiplications one map may take; a large model's map is coarser.
const BUDGET: usize = 3_000_000_000;
const MAX_MARKS: usize = 400;
const MAX_PROJECTED_CELLS: usize = 50_000;

pub struct Map {
    pub width: usize,
    pub height: usize,
    /// Each pixel's answer, row by row from the top.
    pub answers: Predictions,
    /// For a single grid, each pixel's cell: its bounds along the axes, and its weights.
    pub cells: Vec<CellBox>,
    /// The occupied cells are shown as shadows, since a slice would miss nearly all of them.
    pub is_projection: bool,
    pub ignores: [bool; 2],
    pub marks: Vec<Mark>,
}

pub struct Mark {
    /// From 0 to 1 along each axis.
    pub at: [f32; 2],
    pub truth: f32,
    pub answer: Option<f32>,
    pub is_test: bool,
}

impl Map {
    pub fn draw(
        data: &Dataset,
        split: &Split,
        plane: &Plane,
        trained: &Trained,
        [width, height]: [usize; 2],
    ) -> Result<Self> {
        // The answers are held coarse, fine, and in passing.
        crate::memory::check_for::<f32>(3 * width * height * data.targets.outputs())?;
        let encoder = &trained.encoder;
        let inputs = plane.axes.each_ref().map(|axis| {
            let found = encoder
                .numeric_inputs()
                .find(|(name, ..)| *name == axis.name && matches!(axis.axis, Axis::Feature(_)));
            found.map(|(_, input, unscale)| (input, unscale))
        });
        let ignores =
            [0, 1].map(|i| matches!(plane.axes[i].axis, Axis::Feature(_)) && inputs[i].is_none());
        let is_grid = trained.learner.inside().grid().is_some();
        let is_projection = is_grid && encoder.width() > inputs.iter().flatten().count();
        let marks = marks(data, split, plane, trained)?;
        let mut map = Self {
            width,
            height,
            answers: Predictions::empty(data.targets.outputs()),
            cells: Vec::new(),
            is_projection,
            ignores,
            marks,
        };
        if is_projection {
            map.project(data, plane, trained);
            return Ok(map);
        }

        let cost = trained.learner.cost().work_per_row + 30 * data.table.columns.len();
        let block = ((width * height * cost) as f64 / BUDGET as f64)
            .sqrt()
            .ceil()
            .max(1.0) as usize;
        let across = width.div_ceil(block);
        let centre = |i: usize| {
            [
                ((i % across) as f32 + 0.5) * block as f32 / width as f32,
                1.0 - ((i / across) as f32 + 0.5) * block as f32 / height as f32,
            ]
        };
        let points: Vec<[f32; 2]> = (0..across * height.div_ceil(block)).map(centre).collect();
        let (mut coarse, mut cells) = (Predictions::empty(data.targets.outputs()), Vec::new());
        for points in points.chunks((8_000_000 / data.table.columns.len()).max(1)) {
            let rows = plane.rows_at(points);
            coarse.extend(trained.predict(&data.table, rows.iter())?);
            if is_grid {
                let x = encoder.bind(&data.table)?.encode(rows.iter());
                cells.extend(
                    x.rows()
                        .into_iter()
                        .filter_map(|x| trained.learner.inside().cells()?.cell_at(x.to_slice()?)),
                );
            }
        }
        let sources: Vec<usize> = (0..width * height)
            .map(|i| i / width / block * across + i % width / block)
            .collect();
        map.answers = coarse.select(&sources);
        let in_own_units = |cell: &CellBox| {
            let bounds = inputs
                .iter()
                .flatten()
                .map(|(input, unscale)| cell.bounds[*input].map(unscale))
                .collect();
            CellBox {
                bounds,
                weights: cell.weights.clone(),
                rows: cell.rows,
            }
        };
        map.cells = sources
            .iter()
            .filter_map(|&i| cells.get(i))
            .map(in_own_units)
            .collect();
        Ok(map)
    }

    /// The pixel at a point given from 0 to 1 along each axis.
    pub fn pixel(&self, [x, y]: [f32; 2]) -> [usize; 2] {
        [
            ((x * self.width as f32) as usize).min(self.width - 1),
            (((1.0 - y) * self.height as f32) as usize).min(self.height - 1),
        ]
    }

    /// Adds up, for every pixel, the occupied cells that lie over it.
    fn project(&mut self, data: &Dataset, plane: &Plane, trained: &Trained) {
        let (encoder, outputs, index) =
            (&trained.encoder, data.targets.outputs(), data.table.index());
        let numeric: Vec<_> = encoder
            .numeric_inputs()
            .filter_map(|(name, input, unscale)| Some((index.get(name)?, input, unscale)))
            .collect();
        self.cells = (0..self.width * self.height)
            .map(|_| CellBox {
                bounds: Vec::new(),
                weights: vec![0.0; outputs],
                rows: 0.0,
            })
            .collect();
        let mut row = plane.centre().to_vec();
        for cell in trained
            .learner
            .inside()
            .grid()
            .into_iter()
            .flatten()
            .take(MAX_PROJECTED_CELLS.min(20_000_000 / encoder.width()))
        {
            numeric.iter().for_each(|(column, input, unscale)| {
                row[*column] = unscale((cell.bounds[*input][0] + cell.bounds[*input][1]) / 2.0)
            });
            let middle = plane.locate(&row);
            let extent = |i: usize| match (
                plane.axes[i].axis,
                numeric
                    .iter()
                    .find(|(column, ..)| plane.axes[i].axis == Axis::Feature(*column)),
            ) {
                (_, Some((_, input, unscale))) => {
                    cell.bounds[*input].map(|bound| plane.axes[i].share(unscale(bound)))
                }
                (Axis::Component(_), _) => [middle[i] - 0.01, middle[i] + 0.01],
                _ => [0.0, 1.0],
            };
            let ([left, right], [bottom, top]) = (extent(0), extent(1));
            let (from, to) = (
                self.pixel([left + 1e-3, top - 1e-3]),
                self.pixel([right - 1e-3, bottom + 1e-3]),
            );
            for pixel in (from[1]..=to[1].max(from[1]))
                .flat_map(|y| (from[0]..=to[0].max(from[0])).map(move |x| (x, y)))
            {
                let sum = &mut self.cells[pixel.1 * self.width + pixel.0];
                sum.weights
                    .iter_mut()
                    .zip(&cell.weights)
                    .for_each(|(sum, weight)| *sum += weight);
                sum.rows += cell.rows;
            }
        }
        let output = |(pixel, j): (usize, usize)| {
            let CellBox { weights, rows, .. } = &self.cells[pixel];
            match outputs {
                1 => weights[0] / rows.max(1.0) * encoder.target_scale + encoder.target_shift,
                _ => {
                    (weights[j].max(0.0) + 1e-9)
                        / weights
                            .iter()
                            .map(|weight| weight.max(0.0) + 1e-9)
                            .sum::<f32>()
                }
            }
        };
        let answers = self
            .cells
            .iter()
            .map(|cell| {
                if cell.rows > 0.0 {
                    Answer::Covered
                } else {
                    Answer::Abstained
                }
            })
            .collect();
        self.answers = Predictions {
            outputs: Array2::from_shape_fn((self.cells.len(), outputs), output),
            answers,
            decided: Vec::new(),
        };
    }
}

/// Rows are answered with all of their features, so a mistake may sit on the right colour.
fn marks(data: &Dataset, split: &Split, plane: &Plane, trained: &Trained) -> Result<Vec<Mark>> {
    let most = MAX_MARKS
        .min(BUDGET / 4 / trained.learner.cost().work_per_row.max(1))
        .max(16);
    let sample = |rows: &[usize]| {
        spread(rows.len(), most / 2)
            .map(|i| rows[i])
            .collect::<Vec<_>>()
    };
    let (train, test) = (sample(&split.train), sample(&split.test));
    let rows = [&train[..], &test].concat();
    let answers = trained.predict(&data.table, data.table.select(&rows))?;
    let mark = |(i, &row): (usize, &usize)| Mark {
        at: plane.locate(&data.table.row(row)),
        truth: data.targets.value(row),
        answer: answers.answer(i),
        is_test: i >= train.len(),
    };
    Ok(rows.iter().enumerate().map(mark).collect())
}
