//! One unit, enlarged: what it responds to, its bias, and its activation as a curve.

use ratatui::layout::{Margin, Rect};

use crate::model::Neuron;
use crate::probe::network::Unit;
use crate::report::plot::Spread;
use crate::text;
use crate::tui::canvas::{Canvas, cut_bottom, cut_top, height, width};
use crate::tui::theme;
use crate::tui::widgets::chart::{Chart, Scale, Series, Stroke};
use crate::tui::widgets::picture::Picture;
use crate::words::message;

/// The curve runs from minus this to this.
const REACH: f32 = 4.0;
const CURVE_POINTS: usize = 41;
const LOWEST_CURVE: usize = 3;

pub fn draw(canvas: &mut Canvas, frame: Rect, unit: &Unit) {
    let bias = unit
        .neuron
        .map(|neuron| message!("unit-bias", bias = text::tick(neuron.bias.into())).to_string());
    let inside = canvas.frame(
        frame,
        theme::title(&unit.name, bias.unwrap_or_default()),
        false,
    );
    let curve = unit
        .neuron
        .and_then(curve)
        .filter(|_| height(inside) > 2 * LOWEST_CURVE);
    let (picture, below) = cut_bottom(
        inside,
        curve
            .as_ref()
            .map_or(0, |_| (height(inside) / 3).max(LOWEST_CURVE) + 1),
    );
    if let Some(tile) = &unit.tile {
        let spare = width(picture)
            .saturating_sub(2 * height(picture) * tile.shape.width / tile.shape.height);
        Picture::of_tile(tile).stretch(canvas, picture.inner(Margin::new(spare as u16 / 2, 0)));
    }
    if let Some((name, chart)) = curve {
        let (heading, below) = cut_top(below, 1);
        canvas.line_centred(heading, 0, theme::muted(message!("unit-curve", name)));
        chart.draw(canvas, below);
    }
}

fn curve(neuron: Neuron) -> Option<(String, Chart)> {
    let activation = neuron.activation?;
    let sums: [f32; CURVE_POINTS] =
        std::array::from_fn(|i| REACH * (2.0 * i as f32 / (CURVE_POINTS - 1) as f32 - 1.0));
    let mut values = sums;
    activation.apply(&mut values, &mut [0.0; CURVE_POINTS]);
    let points = sums.into_iter().zip(values).map(|(x, mean)| Spread {
        x: x.into(),
        mean: mean.into(),
        sd: 0.0,
    });
    let chart = Chart {
        series: vec![Series::new(points.collect(), theme::ACCENT, Stroke::Solid)],
        x_ticks: [-REACH, 0.0, REACH]
            .map(|tick| (tick.into(), tick.to_string()))
            .to_vec(),
        scale: Scale::Free,
        marks: Vec::new(),
    };
    Some((activation.name(), chart))
}
