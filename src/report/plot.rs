//! What charts on the screen and in figures have in common.

use super::Summary;
use crate::score::Metric;
use crate::words::Message;

/// Each has a contrast of at least 3.8 with black and 2.3 with white. They were searched for the
/// largest least distance in Oklab, which is 0.17, and 0.07 for a reader with deuteranopia.
const CLASS_COLOURS: [[u8; 3]; 10] = [
    [136, 112, 240],
    [208, 160, 16],
    [0, 184, 240],
    [192, 40, 144],
    [0, 192, 104],
    [240, 72, 40],
    [248, 128, 208],
    [0, 112, 160],
    [144, 112, 88],
    [0, 128, 0],
];

/// Red, green and blue.
pub fn class_colour(class: usize) -> [u8; 3] {
    CLASS_COLOURS[class % CLASS_COLOURS.len()]
}

/// A point of a chart with its spread: one standard deviation each way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spread {
    pub x: f64,
    pub mean: f64,
    pub sd: f64,
}

impl Spread {
    pub fn of(x: f64, summary: &Summary) -> Option<Self> {
        Some(Self {
            x,
            mean: summary.mean?,
            sd: summary.sd.unwrap_or(0.0),
        })
    }
}

/// A picture as data, which the screen and a figure each draw in their own way.
pub enum Picture {
    Lines(Lines),
    Matrix(Matrix),
}

pub struct Lines {
    /// Of its figure's file.
    pub name: &'static str,
    pub title: Message,
    pub about: Message,
    pub x: (Message, Axis),
    /// With no metric, the values start at 0.
    pub y: (Message, Option<Metric>),
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy)]
pub enum Axis {
    /// From 0 to this.
    Numbers(f64),
    /// From 1 to this.
    Counts(usize),
    /// From the start of training to its end.
    Progress,
}

pub struct Line {
    pub model: usize,
    /// Counted from 1, if the model has a line for each.
    pub layer: Option<usize>,
    pub points: Vec<Spread>,
}

impl Line {
    pub fn new(model: usize, points: Vec<Spread>) -> Self {
        Self {
            model,
            layer: None,
            points,
        }
    }
}

/// A value from 0 to 1 for each pair of layers.
pub struct Matrix {
    pub name: &'static str,
    pub title: Message,
    pub about: Message,
    /// Each is a model, and one of its layers counted from 1.
    pub layers: Vec<(usize, usize)>,
    pub cells: Vec<Vec<f32>>,
}

/// Round numbers that span `low` to `high` in about `steps` steps.
pub fn round_ticks(low: f64, high: f64, steps: usize) -> Vec<f64> {
    let span = if high > low {
        high - low
    } else {
        low.abs().max(1.0)
    };
    let rough = span / steps.max(1) as f64;
    let unit = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 2.5, 5.0, 10.0]
        .into_iter()
        .map(|factor| factor * unit)
        .find(|&step| step >= rough * 0.999)
        .unwrap_or(rough);
    let first = (low / step + 1e-6).floor();
    let last = (high / step - 1e-6).ceil().max(first + 1.0);
    (0..=((last - first) as usize).min(50))
        .map(|i| (first + i as f64) * step + 0.0)
        .collect()
}
