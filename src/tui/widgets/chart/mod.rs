//! Line charts with labelled axes.

mod axes;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

pub use self::axes::{counting_ticks, ticks};
use self::axes::{ends, evenly_divided};
use super::dots::{Dots, Pen};
use crate::report::plot::Spread;
use crate::score::Metric;
use crate::tui::canvas::{Canvas, columns, cut_bottom, cut_left, height, rows, width};
use crate::tui::theme::{self, Rgb};
use crate::words::message;

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Solid,
    /// Solid, with whiskers of one standard deviation.
    WithSpread,
    Dotted,
    /// Solid, but behind all other lines.
    Ghost,
    /// Points that are not joined.
    Scatter,
    /// Points with whiskers, for values that have no order.
    Categories,
    /// This glyph at each point, on top of all lines.
    Marker(char),
}

pub struct Series {
    pub points: Vec<Spread>,
    pub colour: Rgb,
    pub stroke: Stroke,
    /// Written at the line's tip.
    pub label: String,
    /// Points before this one run off the chart, so that the rest are not flattened.
    pub first_in_range: usize,
}

impl Series {
    pub fn new(points: Vec<Spread>, colour: Rgb, stroke: Stroke) -> Self {
        Self {
            points,
            colour,
            stroke,
            label: String::new(),
            first_in_range: 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Free,
    FromZero,
    /// Up to 1, as accuracy and R² are.
    Score,
    /// From 0 to 1, whatever the values.
    Share,
    Log,
}

impl Scale {
    pub fn of(metric: Metric) -> Self {
        if metric.is_error() {
            Self::FromZero
        } else {
            Self::Score
        }
    }
}

pub struct Chart {
    /// Later ones lie on top.
    pub series: Vec<Series>,
    /// In ascending order. The first and the last are the ends of the axis.
    pub x_ticks: Vec<(f64, String)>,
    pub scale: Scale,
    /// Named places along the x axis, in ascending order.
    pub marks: Vec<(f64, String)>,
}

/// Losses below this are drawn at it on a log scale.
const LOG_FLOOR: f64 = 1e-6;
const MAX_WHISKERS: usize = 10;

impl Chart {
    /// `area` is the inside of a frame, in whose bottom border the x axis is labelled.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let y_ticks = self.y_ticks(height(area));
        let (Some(x_range), Some(y_range), false) =
            (ends(&self.x_ticks), ends(&y_ticks), area.is_empty())
        else {
            return canvas.explain(area, &message!("chart-empty").to_string());
        };
        let gutter = y_ticks
            .iter()
            .map(|(_, label)| label.width())
            .max()
            .unwrap_or(0)
            .max(3);
        let (labels, rest) = cut_left(area, gutter);
        let (axis, field) = cut_left(rest, 1);
        let tip = self
            .series
            .iter()
            .map(|series| series.label.width())
            .max()
            .unwrap_or(0);
        let mut dots = Dots::new(
            cut_bottom(
                columns(
                    field,
                    0,
                    evenly_divided(width(field).saturating_sub(tip), self.x_ticks.len()),
                ),
                evenly_divided(height(field), y_ticks.len()),
            )
            .1,
            [x_range, y_range],
        );
        if dots.area.is_empty() {
            return;
        }

        (0..height(area)).for_each(|row| canvas.glyph(axis, [0, row], '│', theme::FRAME));
        for (tick, label) in &y_ticks {
            let row = height(area) - height(dots.area)
                + dots.place(x_range[0], *tick)[1].round() as usize / 4;
            canvas.clear(rows(labels, row, 1));
            canvas.line_at_right(labels, row, theme::muted(label));
            canvas.glyph(axis, [0, row], '┤', theme::FRAME);
        }
        self.label_x_axis(canvas, &dots, field);
        self.series
            .iter()
            .filter(|series| !matches!(series.stroke, Stroke::Marker(_)))
            .for_each(|series| self.trace(&mut dots, series));
        self.draw_marks(canvas, &dots);
        dots.show(canvas);
        for series in &self.series {
            let Stroke::Marker(glyph) = series.stroke else {
                continue;
            };
            for point in &series.points {
                let [x, y] = dots
                    .place(point.x, point.mean)
                    .map(|dot| dot.round() as usize);
                canvas.glyph(dots.area, [x / 2, y / 4], glyph, series.colour);
            }
        }
        self.label_tips(canvas, &dots, field);
    }

    /// Each name runs along the bottom from its place, and lines are drawn over it.
    fn draw_marks(&self, canvas: &mut Canvas, dots: &Dots) {
        let row = match self.scale {
            Scale::Score => height(dots.area) - 1,
            _ => 0,
        };
        for (x, name) in &self.marks {
            let rest = cut_left(rows(dots.area, row, 1), dots.place(*x, 0.0)[0] as usize / 2).1;
            canvas.clear(rest);
            canvas.line(rest, 0, theme::muted(format!("╰ {name}")));
        }
    }

    fn height_of(&self, value: f64) -> f64 {
        if self.scale == Scale::Log {
            value.max(LOG_FLOOR).log10()
        } else {
            value
        }
    }

    fn trace(&self, dots: &mut Dots, series: &Series) {
        let points = || {
            series
                .points
                .iter()
                .filter(|point| point.x.is_finite() && point.mean.is_finite())
        };
        let place = |dots: &Dots, x, y| dots.place(x, self.height_of(y));
        let pen = Pen {
            colour: series.colour,
            is_dotted: series.stroke == Stroke::Dotted,
            is_behind: matches!(series.stroke, Stroke::Dotted | Stroke::Ghost),
        };
        if matches!(series.stroke, Stroke::WithSpread | Stroke::Categories) {
            let whisker = Pen {
                colour: series.colour.faded(),
                is_behind: true,
                ..pen
            };
            for point in points()
                .step_by(self.whisker_stride(series))
                .filter(|point| point.sd > 0.0)
            {
                let [from, to] =
                    [-point.sd, point.sd].map(|offset| place(dots, point.x, point.mean + offset));
                dots.join(from, to, whisker);
            }
        }
        let mut last = None;
        for point in points() {
            let here = place(dots, point.x, point.mean);
            let from = last
                .replace(here)
                .filter(|_| !matches!(series.stroke, Stroke::Scatter | Stroke::Categories))
                .unwrap_or(here);
            dots.join(from, here, pen);
            if series.stroke == Stroke::Categories {
                dots.join([here[0] - 2.0, here[1]], [here[0] + 2.0, here[1]], pen);
            }
        }
    }

    /// Whiskers stay where they are while a curve grows, so the stride follows the whole axis.
    fn whisker_stride(&self, series: &Series) -> usize {
        let (Some([low, high]), [first, second, ..]) = (ends(&self.x_ticks), &series.points[..])
        else {
            return 1;
        };
        (((high - low) / (second.x - first.x) / MAX_WHISKERS as f64).ceil() as usize)
            .clamp(1, series.points.len())
    }

    /// Labels that would collide move down, and then up from the bottom edge, so they keep the order of their lines.
    fn label_tips(&self, canvas: &mut Canvas, dots: &Dots, field: Rect) {
        let mut tips: Vec<(&Series, [f64; 2])> =
            (self.series.iter().filter(|series| !series.label.is_empty()))
                .filter_map(|series| {
                    series
                        .points
                        .last()
                        .map(|tip| (series, dots.place(tip.x, self.height_of(tip.mean))))
                })
                .collect();
        tips.sort_by(|a, b| a.1[1].total_cmp(&b.1[1]));
        let top = height(field) - height(dots.area);
        let column = |x: f64| (x.round() as usize / 2 + 1).min(width(dots.area));
        let mut rows = Vec::from_iter(
            tips.iter()
                .map(|(_, [_, y])| (top + y.round() as usize / 4) as isize),
        );
        let meet = |i: usize, j: usize| {
            column(tips[i].1[0]).abs_diff(column(tips[j].1[0])) < tips[i].0.label.width()
        };
        for (i, j) in (0..tips.len())
            .flat_map(|j| (0..j).map(move |i| (i, j)))
            .filter(|&(i, j)| meet(i, j))
        {
            rows[j] = rows[j].max(rows[i] + 1);
        }
        for i in (0..tips.len()).rev() {
            let below = (i + 1..tips.len()).filter(|&j| meet(i, j)).map(|j| rows[j]);
            rows[i] = rows[i].min(below.min().unwrap_or(height(field) as isize) - 1);
            if let Ok(row) = usize::try_from(rows[i]) {
                let (series, [x, _]) = tips[i];
                canvas.line(
                    cut_left(field, column(x)).1,
                    row,
                    series.colour.bold(&series.label),
                );
            }
        }
    }
}
