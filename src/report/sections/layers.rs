//! What `layers: true` measures of each hidden layer, and how alike the layers of all models are.

use serde::Serialize;

use super::{CSV_NAMES, Section, number};
use crate::engine::FitId;
use crate::engine::measure::layers::LayerRecord;
use crate::report::csv::Csv;
use crate::report::details::{Detail, detail, row, sound_models, with_spread};
use crate::report::plot::{Axis, Line, Lines, Matrix, Picture, Spread};
use crate::report::table::headings;
use crate::report::{Run, Summary};
use crate::text;
use crate::words::message;

/// The pairs grow with the square of the layers.
const MAX_COMPARED: usize = 40;
const MAX_TABLED: usize = 12;

pub struct Layers;

#[derive(Debug, Clone, Serialize)]
pub struct LayerReport {
    probe: Summary,
    sparsity: f64,
    effective_rank: f64,
    gradient_angle: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Similarity {
    a: String,
    a_layer: usize,
    b: String,
    b_layer: usize,
    cka: f32,
}

/// A model, and one of its layers counted from 1.
type Place = (usize, usize);

impl Run {
    fn of_layer(
        &self,
        model: usize,
        layer: usize,
        value: impl Fn(&LayerRecord) -> Option<f64>,
    ) -> Summary {
        Summary::of(
            self.finished(model)
                .filter_map(|fit| value(fit.layers.get(layer)?)),
        )
    }

    fn depth(&self, model: usize) -> usize {
        self.finished(model)
            .map(|fit| fit.layers.len())
            .max()
            .unwrap_or(0)
    }

    pub fn layers(&self, model: usize) -> Vec<LayerReport> {
        let report = |layer| LayerReport {
            probe: self.of_layer(model, layer, |own| own.probe),
            sparsity: self
                .of_layer(model, layer, |own| Some(own.sparsity))
                .mean
                .unwrap_or(0.0),
            effective_rank: self
                .of_layer(model, layer, |own| Some(own.effective_rank))
                .mean
                .unwrap_or(0.0),
            gradient_angle: self
                .of_layer(model, layer, |own| {
                    Summary::of(own.angles.iter().map(|&own| own.into())).mean
                })
                .mean,
        };
        (0..self.depth(model)).map(report).collect()
    }

    /// The linear CKA of every pair of these models' layers, on the first split's test rows.
    fn cka(&self, models: &[usize], most: usize) -> (Vec<Place>, Vec<Vec<f32>>) {
        let of_model = |&model: &usize| {
            let layers = self
                .fits
                .get(&FitId { model, split: 0 })
                .into_iter()
                .flat_map(|fit| &fit.layers);
            (layers.zip(1..)).filter_map(move |(own, layer)| {
                Some(((model, layer), own.gram.as_ref()?.direction()?))
            })
        };
        let (places, grams): (Vec<Place>, Vec<_>) =
            models.iter().flat_map(of_model).take(most).unzip();
        let product = |a: &ndarray::Array1<f32>, b: &ndarray::Array1<f32>| {
            if a.len() == b.len() {
                a.dot(b).clamp(0.0, 1.0)
            } else {
                0.0
            }
        };
        (
            places,
            grams
                .iter()
                .map(|a| grams.iter().map(|b| product(a, b)).collect())
                .collect(),
        )
    }

    pub fn similarities(&self) -> Vec<Similarity> {
        let (places, cka) = self.cka(&sound_models(self), MAX_COMPARED);
        let pairs = (0..places.len()).flat_map(|a| (a + 1..places.len()).map(move |b| (a, b)));
        let pair = |(a, b): (usize, usize)| Similarity {
            a: self.name(places[a].0).to_string(),
            a_layer: places[a].1,
            b: self.name(places[b].0).to_string(),
            b_layer: places[b].1,
            cka: cka[a][b],
        };
        pairs.map(pair).collect()
    }
}

fn similarity_table(run: &Run) -> Option<Detail> {
    let (places, cka) = run.cka(&sound_models(run), MAX_TABLED);
    let headings = row(
        message!("heading-layer"),
        (1..=places.len()).map(|number| format!("({number})")),
    );
    let line = |(i, &(model, layer)): (usize, &Place)| {
        let cell = |(j, cka): (usize, &f32)| {
            if j < i {
                format!("{cka:.2}")
            } else {
                String::new()
            }
        };
        let name = message!(
            "layer-of-model",
            number = i + 1,
            name = run.name(model),
            layer
        );
        row(name, cka[i].iter().enumerate().map(cell))
    };
    let rows = [headings]
        .into_iter()
        .chain(places.iter().enumerate().map(line));
    let without_last = rows.map(|mut cells| {
        cells.pop();
        cells
    });
    detail(message!("similarity-title"), 1, without_last).filter(|_| places.len() > 1)
}

fn angle_lines(run: &Run, model: usize) -> impl Iterator<Item = Line> {
    let line = move |layer: usize| {
        let count = run
            .finished(model)
            .filter_map(|fit| Some(fit.layers.get(layer)?.angles.len()))
            .max()
            .unwrap_or(0);
        let point = |i: usize| {
            let angles = run.of_layer(model, layer, |own| {
                own.angles.get(i).map(|&angle| angle.into())
            });
            Spread::of(i as f64 / count as f64, &angles)
        };
        Line {
            layer: Some(layer + 1),
            ..Line::new(model, (0..count).filter_map(point).collect())
        }
    };
    (0..run.depth(model)).map(line)
}

impl Section for Layers {
    fn tables(&self, run: &Run) -> Vec<Detail> {
        let metric = run.curve_metric();
        let lines = sound_models(run).into_iter().flat_map(|model| {
            (run.layers(model).into_iter().zip(1..)).map(
                move |(own, layer): (LayerReport, usize)| {
                    let angle = own
                        .gradient_angle
                        .map(|angle| format!("{angle:.0}"))
                        .unwrap_or_default();
                    let cells = [
                        layer.to_string(),
                        with_spread(metric, &own.probe),
                        text::percent(own.sparsity),
                        format!("{:.1}", own.effective_rank),
                        angle,
                    ];
                    row(run.name(model), cells)
                },
            )
        });
        let ids = [
            "heading-model",
            "heading-layer",
            "heading-probe",
            "heading-sparsity",
            "heading-effective-rank",
            "heading-angle",
        ];
        let table = detail(
            message!("layers-title", metric = metric.label()),
            1,
            [headings(ids).to_vec()].into_iter().chain(lines),
        );
        table.into_iter().chain(similarity_table(run)).collect()
    }

    fn csv(&self, run: &Run) -> Option<(&'static str, String)> {
        run.models().find(|&model| run.depth(model) > 0)?;
        let mut csv = Csv::new([
            "model",
            "layer",
            "probe",
            "probe_sd",
            "sparsity",
            "effective_rank",
            "gradient_angle",
        ]);
        for model in run.models() {
            for (own, layer) in run.layers(model).into_iter().zip(1..) {
                let cells = [
                    Some(f64::from(layer)),
                    own.probe.mean,
                    own.probe.sd,
                    Some(own.sparsity),
                    Some(own.effective_rank),
                    own.gradient_angle,
                ];
                csv.row(row(run.name(model), cells.map(number)));
            }
        }
        Some((CSV_NAMES[3], csv.finish()))
    }

    fn pictures(&self, run: &Run, models: &[usize]) -> Vec<Picture> {
        let deepest = models
            .iter()
            .map(|&model| run.depth(model))
            .max()
            .unwrap_or(0);
        let by_layer =
            |name, title: crate::words::Message, metric, value: fn(&LayerRecord) -> Option<f64>| {
                let point = |model, layer| {
                    Spread::of((layer + 1) as f64, &run.of_layer(model, layer, value))
                };
                let line = |&model: &usize| {
                    Line::new(
                        model,
                        (0..deepest)
                            .filter_map(|layer| point(model, layer))
                            .collect(),
                    )
                };
                Lines {
                    name,
                    title: title.clone(),
                    about: message!("by-hidden-layer"),
                    x: (message!("heading-layer"), Axis::Counts(deepest)),
                    y: (title, metric),
                    lines: models.iter().map(line).collect(),
                }
            };
        let metric = run.curve_metric();
        let charts = [
            by_layer(
                "layer-probes",
                message!("probe-chart", metric = metric.label()),
                Some(metric),
                |own| own.probe,
            ),
            Lines {
                name: "layer-angles",
                title: message!("angle-chart"),
                about: message!("angle-unit"),
                x: (message!("figure-progress"), Axis::Progress),
                y: (message!("angle-unit"), None),
                lines: models
                    .iter()
                    .flat_map(|&model| angle_lines(run, model))
                    .collect(),
            },
            by_layer("layer-sparsity", message!("sparsity-chart"), None, |own| {
                Some(own.sparsity)
            }),
            by_layer("layer-ranks", message!("rank-chart"), None, |own| {
                Some(own.effective_rank)
            }),
        ];
        let with_points = charts.into_iter().filter_map(|mut chart| {
            chart.lines.retain(|line| !line.points.is_empty());
            (!chart.lines.is_empty()).then_some(Picture::Lines(chart))
        });
        let (layers, cells) = run.cka(models, MAX_COMPARED);
        let similarity = (layers.len() > 1).then(|| {
            Picture::Matrix(Matrix {
                name: "layer-similarity",
                title: message!("similarity-chart"),
                about: message!("similarity-about"),
                layers,
                cells,
            })
        });
        with_points.chain(similarity).collect()
    }
}
