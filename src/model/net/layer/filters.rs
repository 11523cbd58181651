//! The three products of a convolutional layer. A strip of patches is cut, multiplied and pooled
//! while it is in the cache, and threads share the images of a batch.

use std::ops::Range;

use ndarray::{ArrayView2, s};

use super::contrast::Adjustments;
use super::max_pooling::{self, add};
use super::{Activation, Layer, Line, RUN, Use, set_ones};
use crate::model::kernel::{self, Matrix, Mode};
use crate::model::net::shape::Convolution;

/// A batch is cut into at most this many groups, by its size alone, and their correlations are
/// summed in order. So the result is the same however many threads share the groups.
const MAX_GROUPS: usize = 8;
/// Fewer images would not repay the cost of their own sum.
const MIN_GROUP: usize = 8;
/// From this many values in a patch, a correlation is quicker to sum with a row for each filter,
/// which lets the kernel skip signals that are 0.
const WIDE_PATCH: usize = 64;

#[derive(Clone, Copy)]
pub struct Filters<'a> {
    pub geometry: &'a Convolution,
    pub layer: &'a Layer,
}

pub struct FilterBuffers {
    /// One for each image.
    traces: Vec<Trace>,
    /// One for each thread.
    strips: Vec<Strip>,
    group_size: usize,
    group_sums: Vec<Matrix>,
    correlation: Matrix,
}

/// What the forward product of one image leaves for the other two.
struct Trace {
    /// Under max pooling, the position that won each window.
    winners: Vec<u32>,
    /// For each position and filter, the slope of an activation that comes before the pooling.
    slopes: Option<Matrix>,
}

struct Strip {
    /// Each patch, then a 1 for the biases. On the way back, each patch's signals.
    patches: Matrix,
    projected: Matrix,
    /// Each filter's answer, or its signal.
    answers: Matrix,
    /// Takes the slopes that no trace keeps.
    spare: Matrix,
    adjustments: Adjustments,
}

impl Filters<'_> {
    fn fan_in(&self) -> usize {
        self.geometry.patch().values()
    }

    fn is_wide(&self) -> bool {
        self.fan_in() >= WIDE_PATCH
    }

    pub fn buffers(&self, purpose: Use) -> FilterBuffers {
        let (geometry, layer) = (self.geometry, self.layer);
        let (depth, filters, length) =
            (self.fan_in() + 1, geometry.filters, geometry.strip_length());
        let padded = filters.next_multiple_of(RUN);
        let only_if = |is_needed: bool, count: usize| if is_needed { count } else { 0 };
        let trace = |_| Trace {
            winners: vec![0; only_if(layer.pooler.is_none(), geometry.output().values())],
            slopes: (purpose.takes_signals && !layer.activates_last())
                .then(|| Matrix::zeros(geometry.positions(), padded)),
        };
        let strip = |_| Strip {
            patches: Matrix::zeros(length, depth),
            projected: Matrix::zeros(
                only_if(layer.projection.is_some(), length),
                layer.weights.rows(),
            ),
            answers: Matrix::zeros(length, padded),
            spare: Matrix::zeros(only_if(!layer.activates_last(), length), padded),
            adjustments: Adjustments::default(),
        };
        let group_sum = |_| match self.is_wide() {
            true => Matrix::zeros(filters, depth),
            false => Matrix::zeros(depth, filters),
        };
        let group_size = purpose.rows.div_ceil(MAX_GROUPS).max(MIN_GROUP);
        let groups = only_if(purpose.takes_signals, purpose.rows.div_ceil(group_size));
        FilterBuffers {
            traces: (0..purpose.rows).map(trace).collect(),
            strips: (0..purpose.threads).map(strip).collect(),
            group_size,
            group_sums: (0..groups).map(group_sum).collect(),
            correlation: Matrix::zeros(only_if(purpose.takes_signals, depth), filters),
        }
    }

    pub fn sum(
        &self,
        inputs: &Matrix,
        rows: usize,
        sums: &mut Matrix,
        buffers: &mut FilterBuffers,
    ) {
        let (traces, outputs) = (&mut buffers.traces[..rows], self.geometry.output().values());
        share(
            traces,
            sums.top_mut(rows),
            0,
            &mut buffers.strips,
            &|row, trace, sums, strip| {
                self.sum_image(inputs.row(row), &mut sums[..outputs], trace, strip);
            },
        );
    }

    fn sum_image(&self, input: &[f32], sums: &mut [f32], trace: &mut Trace, room: &mut Strip) {
        let (geometry, layer) = (self.geometry, self.layer);
        let (weights, width) = (&layer.weights, geometry.convolved().width);
        // The pooler applies ReLU itself, unless the slopes are wanted.
        let pooler_rectifies = layer.activation == Activation::Relu
            && layer.pooler.is_some()
            && trace.slopes.is_none();
        if layer.pooler.is_some() {
            sums.fill(0.0);
        }
        for strip in geometry.strips() {
            self.cut_patches(input, &strip, room);
            let (rows, answers, mut left) = (strip.len(), &mut room.answers, &room.patches);
            if let Some(projection) = &layer.projection {
                let (depth, projected) = (projection.rows(), &mut room.projected);
                kernel::multiply_into(
                    left.left(),
                    projection,
                    depth,
                    projected,
                    rows,
                    Mode::default(),
                );
                set_ones(projected, rows, projection.columns());
                left = projected;
            }
            kernel::multiply_into(
                left.left(),
                weights,
                weights.rows(),
                answers,
                rows,
                Mode::default(),
            );
            layer.settle(answers, rows);
            let stride = answers.stride();
            if !layer.activates_last() && !pooler_rectifies {
                let slopes = match &mut trace.slopes {
                    Some(slopes) => &mut slopes.all_mut()[strip.start * stride..],
                    None => room.spare.all_mut(),
                };
                kernel::vectorized(
                    #[inline(always)]
                    || layer.activation.apply(answers.top_mut(rows), slopes),
                );
            }
            let Some(pooler) = &layer.pooler else {
                kernel::vectorized(
                    #[inline(always)]
                    || {
                        max_pooling::take_maxima(
                            geometry,
                            &strip,
                            answers,
                            sums,
                            &mut trace.winners,
                        )
                    },
                );
                continue;
            };
            let floor = if pooler_rectifies {
                0.0
            } else {
                f32::NEG_INFINITY
            };
            for (row, values) in
                (strip.start / width..).zip(answers.top(rows).chunks(width * stride))
            {
                pooler.add_row(
                    row,
                    Line {
                        values,
                        stride,
                        floor,
                    },
                    sums,
                );
            }
        }
    }

    pub fn send_back(
        &self,
        signals: &Matrix,
        rows: usize,
        feedback: &Matrix,
        below: &mut Matrix,
        buffers: &mut FilterBuffers,
    ) {
        const MODE: Mode = Mode {
            adds: false,
            is_sparse: true,
        };
        let (geometry, traces) = (self.geometry, &mut buffers.traces[..rows]);
        share(
            traces,
            below.top_mut(rows),
            0,
            &mut buffers.strips,
            &|row, trace, below, room| {
                below.fill(0.0);
                for strip in geometry.strips() {
                    self.unpool(signals.row(row), trace, &strip, &mut room.answers);
                    let (left, patches) = (room.answers.left(), &mut room.patches);
                    kernel::multiply_into(
                        left,
                        feedback,
                        geometry.filters,
                        patches,
                        strip.len(),
                        MODE,
                    );
                    self.fold_patches(patches, strip, below);
                }
            },
        );
    }

    pub fn correlate<'a>(
        &self,
        [inputs, signals]: [&Matrix; 2],
        rows: usize,
        buffers: &'a mut FilterBuffers,
    ) -> &'a Matrix {
        let (size, traces) = (buffers.group_size, &buffers.traces);
        let groups = &mut buffers.group_sums[..rows.div_ceil(size)];
        share(
            groups,
            &mut [],
            0,
            &mut buffers.strips,
            &|group, sum, _, room| {
                sum.all_mut().fill(0.0);
                for (row, trace) in traces[..rows]
                    .iter()
                    .enumerate()
                    .skip(group * size)
                    .take(size)
                {
                    self.correlate_image([inputs.row(row), signals.row(row)], trace, sum, room);
                }
            },
        );
        let (sum, others) = groups.split_first_mut().expect("a batch has rows");
        for term in others {
            kernel::combine(sum.all_mut(), term.top(term.rows()), |sum, term| sum + term);
        }
        match self.is_wide() {
            true => sum.transpose_into(&mut buffers.correlation),
            // The sum's padding holds leftovers, which must not reach that of the weights.
            false => buffers.correlation.view_mut().assign(&sum.view()),
        }
        &buffers.correlation
    }

    fn correlate_image(
        &self,
        [input, signals]: [&[f32]; 2],
        trace: &Trace,
        sum: &mut Matrix,
        room: &mut Strip,
    ) {
        let mode = Mode {
            adds: true,
            is_sparse: self.is_wide(),
        };
        for strip in self.geometry.strips() {
            self.unpool(signals, trace, &strip, &mut room.answers);
            self.cut_patches(input, &strip, room);
            let (a, b) = match self.is_wide() {
                true => (&room.answers, &room.patches),
                false => (&room.patches, &room.answers),
            };
            kernel::multiply_into(a.transposed(), b, strip.len(), sum, sum.rows(), mode);
        }
    }

    pub fn visit_patches(
        &self,
        [inputs, signals]: [&Matrix; 2],
        rows: usize,
        buffers: &mut FilterBuffers,
        visit: &mut dyn FnMut(ArrayView2<f32>, ArrayView2<f32>),
    ) {
        let room = &mut buffers.strips[0];
        for (row, trace) in buffers.traces[..rows].iter().enumerate() {
            for strip in self.geometry.strips() {
                self.unpool(signals.row(row), trace, &strip, &mut room.answers);
                self.cut_patches(inputs.row(row), &strip, room);
                visit(
                    room.patches.view().slice(s![..strip.len(), ..]),
                    room.answers
                        .view()
                        .slice(s![..strip.len(), ..self.geometry.filters]),
                );
            }
        }
    }

    /// An image's strips must be cut in order, since its contrast is measured with the first.
    fn cut_patches(&self, input: &[f32], strip: &Range<usize>, room: &mut Strip) {
        let (geometry, adjustments) = (self.geometry, &mut room.adjustments);
        if let Some(contrast) = &self.layer.contrast {
            if strip.start == 0 {
                contrast.adjust(geometry, input, adjustments);
            }
            geometry.fill_patches(&adjustments.centred, strip.clone(), &mut room.patches);
            adjustments.apply(strip.clone(), &mut room.patches);
        } else {
            geometry.fill_patches(input, strip.clone(), &mut room.patches);
        }
        set_ones(&mut room.patches, strip.len(), self.fan_in());
    }

    /// Turns the signals at an image's sums into those at a strip's answers.
    fn unpool(&self, signals: &[f32], trace: &Trace, strip: &Range<usize>, answers: &mut Matrix) {
        let (geometry, stride) = (self.geometry, answers.stride());
        let width = geometry.convolved().width;
        match &self.layer.pooler {
            None => kernel::vectorized(
                #[inline(always)]
                || max_pooling::route_to_winners(geometry, strip, signals, &trace.winners, answers),
            ),
            Some(pooler) => {
                let lines = answers.top_mut(strip.len()).chunks_mut(width * stride);
                for (row, line) in (strip.start / width..).zip(lines) {
                    pooler.spread_row(row, signals, line, stride);
                }
            }
        }
        if let Some(slopes) = &trace.slopes {
            let slopes = &slopes.top(strip.end)[strip.start * stride..];
            kernel::combine(answers.top_mut(strip.len()), slopes, |signal, slope| {
                signal * slope
            });
        }
    }

    /// Adds each patch to the inputs that it covers (col2im).
    fn fold_patches(&self, patches: &Matrix, strip: Range<usize>, sums: &mut [f32]) {
        kernel::vectorized(
            #[inline(always)]
            || {
                for (row, position) in strip.enumerate() {
                    let patch = patches.row(row);
                    for (in_patch, in_input) in self.geometry.runs(position) {
                        add(&mut sums[in_input..], &patch[in_patch]);
                    }
                }
            },
        );
    }
}

type Work<'a, T> = dyn Fn(usize, &mut T, &mut [f32], &mut Strip) + Sync + 'a;

/// Calls `work` on every item, with its number counted from `first` and its equal share of
/// `values`, in as many threads as there are `rooms`.
fn share<T: Send>(
    items: &mut [T],
    values: &mut [f32],
    first: usize,
    rooms: &mut [Strip],
    work: &Work<T>,
) {
    let each = values.len() / items.len();
    if rooms.len() == 1 || items.len() == 1 {
        for (i, item) in items.iter_mut().enumerate() {
            work(
                first + i,
                item,
                &mut values[i * each..][..each],
                &mut rooms[0],
            );
        }
        return;
    }
    let half = (items.len() * (rooms.len() / 2) / rooms.len()).max(1);
    let (items, values) = (items.split_at_mut(half), values.split_at_mut(half * each));
    let rooms = rooms.split_at_mut(rooms.len() / 2);
    kernel::both(
        || share(items.0, values.0, first, rooms.0, work),
        || share(items.1, values.1, first + half, rooms.1, work),
    );
}
