//! A spiking layer in time: the spikes for one row, one neuron's voltage, and the rule's window.

use ratatui::layout::Rect;

use crate::config::Experiment;
use crate::model::{Recording, Trained};
use crate::report::plot::Spread;
use crate::text;
use crate::tui::canvas::{Canvas, cut_bottom, cut_left, height, width};
use crate::tui::theme;
use crate::tui::widgets::chart::{Chart, Scale, Series, Stroke};
use crate::tui::widgets::dots::{Dots, Pen};
use crate::words::message;

/// The dots that the inputs' spikes may fill, as a share. More would be one solid block.
const DENSITY: f32 = 0.25;

pub struct Spikes {
    row_number: usize,
    recording: Recording,
    window: Vec<[f32; 2]>,
}

fn line(points: impl Iterator<Item = [f32; 2]>, colour: theme::Rgb, stroke: Stroke) -> Series {
    let spread = |[x, mean]: [f32; 2]| Spread {
        x: x.into(),
        mean: mean.into(),
        sd: 0.0,
    };
    Series::new(points.map(spread).collect(), colour, stroke)
}

impl Spikes {
    pub fn of(
        experiment: &Experiment,
        trained: &Trained,
        row: usize,
        neuron: Option<usize>,
    ) -> Option<Self> {
        let (neurons, data) = (trained.learner.inside().neurons()?, &experiment.data);
        Some(Self {
            row_number: *data.row_numbers.get(row)?,
            recording: neurons.record(trained.encoder.samples(data, &[row]).row(0), neuron),
            window: neurons.window(),
        })
    }

    pub fn draw_window(&self, canvas: &mut Canvas, area: Rect, model: usize) {
        let inside = canvas.pane(
            area,
            2,
            theme::title(message!("window-title"), message!("window-about")),
        );
        if self.window.is_empty() {
            return canvas.explain(inside, &message!("window-none").to_string());
        }
        let side = |is_after: bool| {
            let points = self
                .window
                .iter()
                .copied()
                .filter(move |[delay, _]| (*delay > 0.0) == is_after);
            line(points, theme::model(model), Stroke::Solid)
        };
        Chart {
            series: vec![side(false), side(true)],
            x_ticks: [-50.0, 0.0, 50.0]
                .map(|delay| (delay, text::tick(delay)))
                .into(),
            scale: Scale::Free,
            marks: Vec::new(),
        }
        .draw(canvas, inside);
    }

    pub fn draw_row(&self, canvas: &mut Canvas, area: Rect, model: usize) {
        let (
            Recording {
                duration,
                neuron,
                voltages,
                threshold,
                ..
            },
            colour,
        ) = (&self.recording, theme::model(model));
        let (raster, voltage) = cut_left(area, width(area) * 11 / 20);
        let about = message!("raster-about", row = self.row_number.to_string());
        let inside = canvas.pane(raster, 3, theme::title(message!("raster-title"), about));
        let (inputs, neurons) = cut_bottom(inside, height(inside).div_ceil(3));
        self.draw_raster(canvas, inputs, 0, theme::MUTED);
        self.draw_raster(canvas, neurons, 1, colour);
        canvas.caption(
            raster,
            theme::muted(format!("0 → {} ms", text::tick((*duration).into()))),
        );

        let title = theme::title(
            message!("voltage-title", neuron = neuron + 1),
            message!("voltage-about"),
        );
        let (inside, step) = (
            canvas.pane(voltage, 3, title),
            duration / voltages.len() as f32,
        );
        Chart {
            series: vec![
                line(
                    [0.0, *duration].into_iter().map(|time| [time, *threshold]),
                    theme::MUTED,
                    Stroke::Dotted,
                ),
                line(
                    voltages
                        .iter()
                        .enumerate()
                        .map(|(i, &own)| [i as f32 * step, own]),
                    colour,
                    Stroke::Solid,
                ),
            ],
            x_ticks: [0.0, f64::from(*duration)]
                .map(|time| (time, text::tick(time)))
                .into(),
            scale: Scale::Free,
            marks: Vec::new(),
        }
        .draw(canvas, inside);
    }

    /// Of many inputs, only every so many is drawn.
    fn draw_raster(&self, canvas: &mut Canvas, area: Rect, side: usize, colour: theme::Rgb) {
        if area.is_empty() {
            return;
        }
        let (own, spikes) = (&self.recording, &self.recording.spikes[side]);
        let every = (spikes.len() as f32 / (DENSITY * (8 * width(area) * height(area)) as f32))
            .ceil()
            .max(1.0) as usize;
        let mut dots = Dots::new(
            area,
            [[0.0, own.duration.into()], [0.0, own.sizes[side] as f64]],
        );
        let pen = Pen {
            colour,
            is_dotted: false,
            is_behind: false,
        };
        for &(time, which) in spikes
            .iter()
            .filter(|(_, which)| which.is_multiple_of(every))
        {
            let [x, y] = dots.place(time.into(), (own.sizes[side] - which) as f64);
            dots.join([x, y], [x, y + side as f64], pen);
        }
        dots.show(canvas);
    }
}
