//! Weighted means over windows of a map. They are taken a row of positions at a time, so that the
//! unpooled maps need never be stored.

use crate::data::ImageShape;
use crate::model::kernel;
use crate::model::net::shape::{Convolution, Pooling};

/// Channels are pooled this many at a time, in registers.
pub const RUN: usize = 16;
/// Several sums at once hide the delay of each addition.
const WIDE_RUN: usize = 4 * RUN;

/// The positions along one side that one place of the output pools.
#[derive(Clone)]
struct Window {
    first: usize,
    weights: Vec<f32>,
}

/// One row of positions.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Each position's channels, with room for a whole [`RUN`] at the end.
    pub values: &'a [f32],
    pub stride: usize,
    /// Lower values count as this. A floor of 0 applies ReLU on the way.
    pub floor: f32,
}

#[derive(Clone)]
pub struct Pooler {
    down: Vec<Window>,
    across: Vec<Window>,
    channels: usize,
}

impl Window {
    fn averaging(first: usize, mut weights: Vec<f32>) -> Self {
        let sum: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= sum);
        Self { first, weights }
    }

    /// `count` triangles, evenly spaced, that overlap by half.
    fn smooth(side: usize, count: usize) -> Vec<Self> {
        let spacing = side as f32 / count as f32;
        let window = |place: usize| {
            let middle = (place as f32 + 0.5) * spacing - 0.5;
            let weight = |at: usize| 1.0 - (at as f32 - middle).abs() / spacing;
            let mut inside = (0..side).filter(|&at| weight(at) > 1e-4).peekable();
            let first = *inside.peek().expect("a position is near every middle");
            Self::averaging(first, inside.map(weight).collect())
        };
        (0..count).map(window).collect()
    }

    fn abutting(side: usize, length: usize) -> Vec<Self> {
        let window = |first: usize| Self::averaging(first, vec![1.0; length.min(side - first)]);
        (0..side).step_by(length).map(window).collect()
    }
}

impl Pooler {
    /// `None` under max pooling.
    pub fn of(layer: &Convolution) -> Option<Self> {
        let windows = |side: usize| match layer.pooling {
            Pooling::Max => None,
            Pooling::Mean => Some(Window::abutting(side, layer.pool)),
            Pooling::Smooth => Some(Window::smooth(side, side.div_ceil(layer.pool))),
        };
        Some(Self {
            down: windows(layer.convolved().height)?,
            across: windows(layer.convolved().width)?,
            channels: layer.filters,
        })
    }

    /// Smooth means over at most `regions` × `regions` regions.
    pub fn over_regions(maps: ImageShape, regions: usize) -> Self {
        Self {
            down: Window::smooth(maps.height, regions.min(maps.height)),
            across: Window::smooth(maps.width, regions.min(maps.width)),
            channels: maps.channels,
        }
    }

    pub fn outputs(&self) -> usize {
        self.down.len() * self.across.len() * self.channels
    }

    /// Where the rows of the output that a row of positions feeds start, each with its weight.
    /// No position lies in more than two windows along a side.
    fn reached(&self, row: usize) -> [Option<(usize, f32)>; 2] {
        let width = self.across.len() * self.channels;
        let mut reached = self.down.iter().enumerate().filter_map(|(place, window)| {
            let weight = window.weights.get(row.checked_sub(window.first)?)?;
            Some((place * width, *weight))
        });
        [reached.next(), reached.next()]
    }

    /// Adds one row of positions to `pooled`, which starts as zeros.
    pub fn add_row(&self, row: usize, line: Line, pooled: &mut [f32]) {
        let reached = self.reached(row);
        kernel::vectorized(
            #[inline(always)]
            || {
                for (place, window) in self.across.iter().enumerate() {
                    let mut channel = 0;
                    while channel < self.channels {
                        let pooled = &mut pooled[place * self.channels + channel..];
                        let left = self.channels - channel;
                        if left >= WIDE_RUN {
                            merge(&along::<WIDE_RUN>(window, line, channel), reached, pooled);
                            channel += WIDE_RUN;
                        } else {
                            let run = along::<RUN>(window, line, channel);
                            merge(&run[..left.min(RUN)], reached, pooled);
                            channel += RUN;
                        }
                    }
                }
            },
        );
    }

    /// The transpose of [`Self::add_row`]: gives each position of a row its share of `signals`.
    pub fn spread_row(&self, row: usize, signals: &[f32], line: &mut [f32], stride: usize) {
        line.fill(0.0);
        kernel::vectorized(
            #[inline(always)]
            || {
                for (start, down) in self.reached(row).into_iter().flatten() {
                    let places = signals[start..].chunks_exact(self.channels);
                    for (window, signals) in self.across.iter().zip(places) {
                        for (at, across) in (window.first..).zip(&window.weights) {
                            for (sum, signal) in line[at * stride..].iter_mut().zip(signals) {
                                *sum += down * across * signal;
                            }
                        }
                    }
                }
            },
        );
    }
}

/// Adds a run to the places that start so far into `pooled`, each with its weight.
#[inline(always)]
fn merge(run: &[f32], places: [Option<(usize, f32)>; 2], pooled: &mut [f32]) {
    for place in places {
        let Some((start, weight)) = place else {
            break;
        };
        let pooled = &mut pooled[start..start + run.len()];
        for i in 0..run.len() {
            pooled[i] += weight * run[i];
        }
    }
}

/// `N` channels, from `channel` on, of one window of one row.
#[inline(always)]
fn along<const N: usize>(window: &Window, line: Line, channel: usize) -> [f32; N] {
    let mut run = [0.0; N];
    for (at, weight) in (window.first..).zip(&window.weights) {
        let values: &[f32; N] = line.values[at * line.stride + channel..]
            .first_chunk()
            .expect("a whole run");
        for i in 0..N {
            // Unlike `f32::max`, this is one instruction, and it lets NaN through.
            run[i] += weight
                * if line.floor > values[i] {
                    line.floor
                } else {
                    values[i]
                };
        }
    }
    run
}
