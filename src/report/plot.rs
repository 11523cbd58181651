//! What charts on the screen and in figures have in common.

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
