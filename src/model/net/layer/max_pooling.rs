//! Max pooling of a strip of answers, and sending signals back to the positions that won.

use std::ops::Range;

use crate::model::kernel::Matrix;
use crate::model::net::shape::Convolution;

/// Runs `body` on blocks that cover `0..count`. Each has a constant `WIDTH`, so that its loops
/// become a few vector instructions.
macro_rules! in_blocks {
    ($count:expr, |$first:ident, $width:ident| $body:block) => {{
        let mut $first = 0;
        in_blocks!(@ 16, $count, $first, $width, $body);
        in_blocks!(@ 4, $count, $first, $width, $body);
        in_blocks!(@ 1, $count, $first, $width, $body);
    }};
    (@ $size:literal, $count:expr, $first:ident, $width:ident, $body:block) => {
        while $count - $first >= $size {
            const $width: usize = $size;
            $body
            $first += $width;
        }
    };
}

#[inline(always)]
fn block<T: Copy, const WIDTH: usize>(values: &[T], first: usize) -> [T; WIDTH] {
    *values[first..].first_chunk().expect("a whole block")
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    in_blocks!(terms.len(), |first, WIDTH| {
        let (old, new) = (
            block::<_, WIDTH>(sums, first),
            block::<_, WIDTH>(terms, first),
        );
        let sum: [f32; WIDTH] = std::array::from_fn(|i| old[i] + new[i]);
        sums[first..][..WIDTH].copy_from_slice(&sum);
    });
}

/// One pooling window of a strip.
struct Window {
    /// Where its filters lie in the layer's output.
    output: Range<usize>,
    /// The strip's row for its first position.
    corner: usize,
    height: usize,
    width: usize,
    /// The positions in a row of the map.
    line: usize,
}

impl Window {
    /// Visits the strip's row for each of its positions, with a number that tells them apart.
    #[inline(always)]
    fn each_row(&self, mut visit: impl FnMut(usize, u32)) {
        for down in 0..self.height {
            for across in 0..self.width {
                let number = (down * self.width + across) as u32;
                visit(self.corner + down * self.line + across, number);
            }
        }
    }
}

#[inline(always)]
fn each_window(layer: &Convolution, strip: &Range<usize>, mut visit: impl FnMut(&Window)) {
    let (line, columns) = (layer.convolved().width, layer.output().width);
    let band = line * layer.pool;
    for row in strip.start / band..strip.end.div_ceil(band) {
        for column in 0..columns {
            let [down, across] = layer.window(row, column);
            let first = (row * columns + column) * layer.filters;
            visit(&Window {
                output: first..first + layer.filters,
                corner: down.start * line + across.start - strip.start,
                height: down.len(),
                width: across.len(),
                line,
            });
        }
    }
}

/// Takes each window's maximum, and notes which position had it. Of equals, the first wins.
#[inline(always)]
pub fn take_maxima(
    layer: &Convolution,
    strip: &Range<usize>,
    answers: &Matrix,
    output: &mut [f32],
    winners: &mut [u32],
) {
    let (stride, answers) = (answers.stride(), answers.top(strip.len()));
    each_window(
        layer,
        strip,
        #[inline(always)]
        |window| {
            let (output, winners) = (
                &mut output[window.output.clone()],
                &mut winners[window.output.clone()],
            );
            in_blocks!(output.len(), |first, WIDTH| {
                let mut best = block::<_, WIDTH>(answers, window.corner * stride + first);
                let mut winner = [0; WIDTH];
                window.each_row(
                    #[inline(always)]
                    |row, number| {
                        let values = block::<_, WIDTH>(answers, row * stride + first);
                        for i in 0..WIDTH {
                            let wins = values[i] > best[i];
                            winner[i] = if wins { number } else { winner[i] };
                            best[i] = if wins { values[i] } else { best[i] };
                        }
                    },
                );
                output[first..][..WIDTH].copy_from_slice(&best);
                winners[first..][..WIDTH].copy_from_slice(&winner);
            });
        },
    );
}

/// Gives each signal to the position that won its window, and 0 to the others.
#[inline(always)]
pub fn route_to_winners(
    layer: &Convolution,
    strip: &Range<usize>,
    signals: &[f32],
    winners: &[u32],
    spread: &mut Matrix,
) {
    let (stride, spread) = (spread.stride(), spread.top_mut(strip.len()));
    each_window(
        layer,
        strip,
        #[inline(always)]
        |window| {
            let (signals, winners) = (
                &signals[window.output.clone()],
                &winners[window.output.clone()],
            );
            in_blocks!(signals.len(), |first, WIDTH| {
                let (signals, winners) = (
                    block::<_, WIDTH>(signals, first),
                    block::<_, WIDTH>(winners, first),
                );
                window.each_row(
                    #[inline(always)]
                    |row, number| {
                        let target = &mut spread[row * stride + first..][..WIDTH];
                        for i in 0..WIDTH {
                            let kept = u32::from(winners[i] == number).wrapping_neg();
                            target[i] = f32::from_bits(signals[i].to_bits() & kept);
                        }
                    },
                );
            });
        },
    );
}
