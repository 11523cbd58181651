//! Sparklines, meters and histograms.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::tui::canvas::{Canvas, height, width};
use crate::tui::theme::{self, Rgb};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Stretches or thins `values` to `count`. Thinning keeps the largest, so that spikes stay.
fn resampled(values: &[f32], count: usize) -> impl Iterator<Item = f32> {
    (0..if values.is_empty() { 0 } else { count }).map(move |i| {
        let first = i * values.len() / count;
        let end = ((i + 1) * values.len() / count).max(first + 1);
        largest(&values[first..end])
    })
}

pub fn largest(values: &[f32]) -> f32 {
    values
        .iter()
        .copied()
        .filter(|value| value.is_finite())
        .fold(0.0, f32::max)
}

/// `top` leaves a gap above it, which keeps stacked sparklines apart.
pub fn sparkline(values: &[f32], top: f32, width: usize) -> String {
    let glyph = |value: f32| EIGHTHS[1 + ((value / top * 5.0).round() as usize).min(5)];
    resampled(values, width).map(glyph).collect()
}

/// A series from its lowest value to its highest. It fills `width` once it has `planned` values.
pub fn growing_sparkline(values: &[f32], planned: usize, width: usize) -> String {
    let reached = (width * values.len()).div_ceil(planned).min(width);
    let low = values.iter().copied().fold(f32::MAX, f32::min);
    let rises: Vec<f32> = values.iter().map(|value| value - low).collect();
    format!("{:width$}", sparkline(&rises, largest(&rises), reached))
}

pub fn meter(share: f64, width: usize, colour: Rgb) -> [Span<'static>; 2] {
    let filled = ((share * width as f64).round() as usize).min(width);
    [
        colour.paint("━".repeat(filled)),
        theme::FRAME.paint("╌".repeat(width - filled)),
    ]
}

/// Fills `area` with bars. `colour` is given a bar's place from 0 to 1.
pub fn histogram(canvas: &mut Canvas, area: Rect, counts: &[f32], colour: impl Fn(f32) -> Rgb) {
    let (top, rows) = (largest(counts), height(area));
    for (column, count) in resampled(counts, width(area)).enumerate() {
        let eighths = (count / top * 8.0 * rows as f32).ceil() as usize;
        let colour = colour((column as f32 + 0.5) / width(area) as f32);
        for level in 0..eighths.div_ceil(8).min(rows) {
            canvas.glyph(
                area,
                [column, rows - 1 - level],
                EIGHTHS[(eighths - 8 * level).min(8)],
                colour,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_spike() {
        let mut values = [0.0; 100];
        values[57] = 1.0;
        assert_eq!(sparkline(&values, 1.0, 4), "▁▁▆▁");
    }

    #[test]
    fn values_that_are_not_numbers_draw_as_zero() {
        assert_eq!(sparkline(&[f32::NAN, f32::INFINITY, 0.0], 0.0, 3), "▁▁▁");
    }
}
