//! Choosing a chart's ticks, and labelling its x axis.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Chart, Scale, Series};
use crate::report::plot::round_ticks;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, cut_left, width};
use crate::tui::theme;
use crate::tui::widgets::dots::Dots;

/// R² has no lower bound, and an untrained model's would hide what matters.
const LOWEST_SCORE: f64 = -0.5;
const TICK_WIDTH: [usize; 2] = [6, 14];

pub fn ticks(low: f64, high: f64, label: impl Fn(f64) -> String) -> Vec<(f64, String)> {
    round_ticks(low, high, 4)
        .into_iter()
        .map(|tick| (tick, label(tick)))
        .collect()
}

/// From 1 to `last`.
pub fn counting_ticks(last: usize) -> Vec<(f64, String)> {
    match last {
        ..=12 => (1..=last)
            .map(|number| (number as f64, number.to_string()))
            .collect(),
        _ => ticks(0.0, last as f64, text::tick),
    }
}

impl Chart {
    pub(super) fn y_ticks(&self, room: usize) -> Vec<(f64, String)> {
        let is_any_in_range = self
            .series
            .iter()
            .any(|series| series.first_in_range < series.points.len());
        let skipped = |series: &Series| {
            if is_any_in_range {
                series.first_in_range
            } else {
                0
            }
        };
        let points = self
            .series
            .iter()
            .flat_map(|series| series.points.iter().skip(skipped(series)));
        let heights = points
            .map(|point| self.height_of(point.mean))
            .filter(|height| height.is_finite());
        let Some([low, high]) = heights
            .map(|height| [height; 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        else {
            return Vec::new();
        };
        // Of the roundings that fit, the one that gives the data most rows, with a bonus for each tick.
        let merit = |ticks: &Vec<(f64, String)>| {
            let span = ends(ticks).map_or(1.0, |[first, last]| last - first);
            let is_crowded = ticks.len() > room.max(2);
            if is_crowded {
                0.0
            } else {
                evenly_divided(room, ticks.len()) as f64 / span * (4 + ticks.len().min(5)) as f64
            }
        };
        (1..=room.saturating_sub(1).clamp(1, 6))
            .map(|steps| self.ticks_in(low, high, steps))
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
            .unwrap_or_default()
    }

    fn ticks_in(&self, low: f64, high: f64, steps: usize) -> Vec<(f64, String)> {
        let ticks = match self.scale {
            Scale::Free => round_ticks(low, high, steps),
            Scale::FromZero => round_ticks(0.0, high, steps),
            Scale::Score => round_ticks(low.clamp(LOWEST_SCORE, 0.9), 1.0, steps),
            Scale::Share => round_ticks(0.0, 1.0, steps),
            Scale::Log => {
                let (first, last) = (low.floor() as i32, high.ceil() as i32);
                let stride = ((last - first).max(1) as usize).div_ceil(steps);
                let powers = (first..last.max(first + 1) + stride as i32).step_by(stride);
                return powers
                    .map(|power| (power.into(), text::tick(10f64.powi(power))))
                    .collect();
            }
        };
        ticks
            .into_iter()
            .map(|tick| (tick, text::tick(tick)))
            .collect()
    }

    /// Labels every tick, or every second or third one, so that those shown are evenly spaced.
    pub(super) fn label_x_axis(&self, canvas: &mut Canvas, dots: &Dots, field: Rect) {
        // The first and last labels may overhang the field.
        const OVERHANG: u16 = 4;
        let border = Rect::new(
            field.x.saturating_sub(OVERHANG),
            field.bottom(),
            field.width + OVERHANG + 1,
            1,
        );
        let names: Vec<&str> = self.x_ticks.iter().map(|(_, name)| name.as_str()).collect();
        let placed = |(every, room): (usize, usize)| {
            let mut free_from = 0;
            let place = |i: usize| {
                let label = format!(" {} ", shorten::among(&names, i, room));
                let middle = usize::from(OVERHANG)
                    + dots.place(self.x_ticks[i].0, 0.0)[0].round() as usize / 2;
                let start = middle
                    .saturating_sub(label.width() / 2)
                    .min(width(border).saturating_sub(label.width()));
                // Neighbours may share the space between them.
                let is_free = start >= std::mem::replace(&mut free_from, start + label.width() - 1);
                is_free.then_some((start, label))
            };
            (0..names.len())
                .step_by(every)
                .map(place)
                .collect::<Option<Vec<_>>>()
        };
        let is_number =
            |name: &&str| name.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let narrowest = TICK_WIDTH[usize::from(names.iter().any(is_number))];
        let mut choices = (1..=names.len()).flat_map(|every| {
            (narrowest..=TICK_WIDTH[1])
                .rev()
                .map(move |room| (every, room))
        });
        for (start, label) in choices.find_map(placed).into_iter().flatten() {
            canvas.line(cut_left(border, start).1, 0, theme::muted(label));
        }
    }
}

/// The most of `cells` over which this many ticks fall a whole number of cells apart.
pub(super) fn evenly_divided(cells: usize, ticks: usize) -> usize {
    match ticks.saturating_sub(1) {
        steps if steps == 0 || steps >= cells => cells,
        steps => (cells - 1) / steps * steps + 1,
    }
}

pub(super) fn ends(ticks: &[(f64, String)]) -> Option<[f64; 2]> {
    Some([ticks.first()?.0, ticks.last()?.0])
}
