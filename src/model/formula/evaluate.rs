//! A formula's value for whole arrays at once. An array with one row or one column stands for as
//! many as the others have.

use ndarray::{Array2, ArrayView2, Axis, CowArray, Ix2};

use super::expr::{Expr, Function};
use crate::model::kernel::{self, math};
use crate::score::NEGLIGIBLE_EXPONENT;

pub type Array<'a> = CowArray<'a, f32, Ix2>;

/// What the names stand for.
#[derive(Default)]
pub struct Values<'a> {
    /// Names, and any parts of a formula that are already worked out.
    known: Vec<(Expr, Array<'a>)>,
    /// The units of the layer, and whether they run down the arrays and not across.
    units: usize,
    runs_down: bool,
}

fn scalar(number: f32) -> Array2<f32> {
    Array2::from_elem((1, 1), number)
}

impl<'a> Values<'a> {
    pub fn with_units_along(axis: Axis, units: usize) -> Self {
        Self {
            known: Vec::new(),
            units,
            runs_down: axis == Axis(0),
        }
    }

    pub fn set(&mut self, name: &str, values: ArrayView2<'a, f32>) {
        match values.is_standard_layout() {
            true => self.known.push((Expr::name(name), values.into())),
            false => self.remember(Expr::name(name), values.as_standard_layout().into_owned()),
        }
    }

    pub fn set_number(&mut self, name: &str, number: f32) {
        self.remember(Expr::name(name), scalar(number));
    }

    pub fn remember(&mut self, expr: Expr, values: Array2<f32>) {
        self.known.push((expr, values.into()));
    }

    /// The values that were last remembered for `expr`.
    pub fn take(&mut self, expr: &Expr) -> Option<Array2<f32>> {
        let position = self.known.iter().rposition(|(own, _)| own == expr)?;
        Some(self.known.remove(position).1.into_owned())
    }

    /// Of a formula that gives one number.
    pub fn number(&self, expr: &Expr) -> f32 {
        self.of(expr)[[0, 0]]
    }

    pub fn of(&self, expr: &Expr) -> Array<'_> {
        if let Some((_, values)) = self.known.iter().find(|(own, _)| own == expr) {
            return values.view().into();
        }
        Array::from(match expr {
            Expr::Number(number) => scalar(*number),
            Expr::Name(name) => unreachable!("the parser let `{name}` through"),
            Expr::Call(function, arguments) => match &arguments[..] {
                [left, right] => binary(*function, self.of(left), self.of(right)),
                _ if function.spans_layer() => self.across_units(*function, self.of(&arguments[0])),
                _ => unary(*function, self.of(&arguments[0]).into_owned()),
            },
        })
    }

    fn across_units(&self, function: Function, values: Array) -> Array2<f32> {
        let values = if self.runs_down {
            values.reversed_axes()
        } else {
            values
        };
        let shape = [values.nrows(), self.units];
        let mut lanes = widened(values, shape);
        for lane in whole(&mut lanes).chunks_exact_mut(self.units) {
            across(function, lane);
        }
        match self.runs_down {
            true => widened(lanes.reversed_axes().into(), [shape[1], shape[0]]),
            false => lanes,
        }
    }
}

fn whole(values: &mut Array2<f32>) -> &mut [f32] {
    values.as_slice_mut().expect("a standard layout")
}

/// In the standard layout, with its single row or column repeated to fill `shape`.
pub fn widened(values: Array, shape: [usize; 2]) -> Array2<f32> {
    if values.shape() == shape && values.is_standard_layout() {
        return values.into_owned();
    }
    let mut wide = Array2::zeros(shape);
    wide.assign(&values);
    wide
}

#[inline(always)]
fn each(mut values: Array2<f32>, function: impl Fn(f32) -> f32) -> Array2<f32> {
    let all = whole(&mut values);
    kernel::vectorized(
        #[inline(always)]
        || all.iter_mut().for_each(|value| *value = function(*value)),
    );
    values
}

fn unary(function: Function, values: Array2<f32>) -> Array2<f32> {
    match function {
        Function::Negate => each(values, |value| -value),
        Function::Abs => each(values, f32::abs),
        Function::Sign => each(values, |value| {
            f32::from(value > 0.0) - f32::from(value < 0.0)
        }),
        Function::Sqrt => each(values, f32::sqrt),
        Function::Exp => each(values, math::exp),
        Function::Log => values.mapv_into(f32::ln),
        Function::Sin => values.mapv_into(f32::sin),
        Function::Cos => values.mapv_into(f32::cos),
        Function::Tanh => each(values, math::tanh),
        Function::Sigmoid => each(
            values,
            #[inline(always)]
            |value| 1.0 / (1.0 + math::exp(-value)),
        ),
        Function::Relu => each(values, |value| if value < 0.0 { 0.0 } else { value }),
        _ => unreachable!("{function:?} does not take one value"),
    }
}

#[inline(always)]
fn pairs(left: Array, right: Array, function: impl Fn(f32, f32) -> f32) -> Array2<f32> {
    let shape = [
        left.nrows().max(right.nrows()),
        left.ncols().max(right.ncols()),
    ];
    let mut result = widened(left, shape);
    let (values, terms) = (
        whole(&mut result),
        right.as_slice().expect("a standard layout"),
    );
    let (width, is_one_run) = (right.ncols(), right.shape() == shape || right.len() == 1);
    let run = if is_one_run { values.len() } else { shape[1] };
    kernel::vectorized(
        #[inline(always)]
        || {
            for (row, values) in values.chunks_exact_mut(run.max(1)).enumerate() {
                let terms = &terms[if width == terms.len() { 0 } else { row * width }..];
                if width == 1 && (terms.len() == 1 || !is_one_run) {
                    values
                        .iter_mut()
                        .for_each(|value| *value = function(*value, terms[0]));
                } else {
                    for (value, &term) in values.iter_mut().zip(terms) {
                        *value = function(*value, term);
                    }
                }
            }
        },
    );
    result
}

fn binary(function: Function, left: Array, right: Array) -> Array2<f32> {
    // The result takes the left operand's place, so that should be the one that is already paid for.
    let commutes = matches!(function, Function::Add | Function::Multiply);
    if commutes && (right.len(), right.is_owned()) > (left.len(), left.is_owned()) {
        return binary(function, right, left);
    }
    match function {
        Function::Add => pairs(left, right, |a, b| a + b),
        Function::Subtract => pairs(left, right, |a, b| a - b),
        Function::Multiply => pairs(left, right, |a, b| a * b),
        Function::Divide => pairs(left, right, |a, b| a / b),
        Function::Power => match right.as_slice() {
            Some([2.0]) => each(left.into_owned(), |a| a * a),
            Some([3.0]) => each(left.into_owned(), |a| a * a * a),
            _ => pairs(left, right, f32::powf),
        },
        Function::Less => pairs(left, right, |a, b| f32::from(a < b)),
        Function::LessOrEqual => pairs(left, right, |a, b| f32::from(a <= b)),
        Function::Greater => pairs(left, right, |a, b| f32::from(a > b)),
        Function::GreaterOrEqual => pairs(left, right, |a, b| f32::from(a >= b)),
        Function::Equal => pairs(left, right, |a, b| f32::from(a == b)),
        Function::NotEqual => pairs(left, right, |a, b| f32::from(a != b)),
        Function::Min => pairs(left, right, f32::min),
        Function::Max => pairs(left, right, f32::max),
        _ => unreachable!("{function:?} does not take two values"),
    }
}

/// The position of the first of the largest values.
fn winner(values: &[f32]) -> usize {
    kernel::vectorized(
        #[inline(always)]
        || {
            // Unlike those of floats, the largest of whole numbers can be sought in vectors.
            let ranked = |(unit, value): (usize, &f32)| {
                let bits = (value + 0.0).to_bits() as i32;
                i64::from(bits ^ (bits >> 31 & i32::MAX)) << 32 | i64::from(!(unit as u32))
            };
            !(values
                .iter()
                .enumerate()
                .map(ranked)
                .fold(i64::MIN, i64::max) as u32) as usize
        },
    )
}

/// Replaces one value for each unit by the function's.
fn across(function: Function, lane: &mut [f32]) {
    let sum = |lane: &[f32]| ndarray::aview1(lane).sum();
    match function {
        Function::Winner => {
            let winner = winner(lane);
            lane.fill(0.0);
            lane[winner] = 1.0;
        }
        Function::Rank => {
            let mut order = Vec::from_iter(lane.iter().map(|value| value + 0.0).zip(0..));
            order.sort_by(|a, b| b.0.total_cmp(&a.0));
            (order.iter().zip(1..))
                .for_each(|(&(_, unit), rank): (&(f32, usize), u32)| lane[unit] = rank as f32);
        }
        Function::Softmax => {
            let largest = lane[winner(lane)];
            kernel::vectorized(
                #[inline(always)]
                || {
                    for value in lane.iter_mut() {
                        *value = math::exp((*value - largest).max(NEGLIGIBLE_EXPONENT));
                    }
                    let factor = sum(lane).recip();
                    lane.iter_mut().for_each(|value| *value *= factor);
                },
            );
        }
        Function::Sum => lane.fill(sum(lane)),
        Function::Mean => lane.fill(sum(lane) / lane.len() as f32),
        _ => (1..lane.len()).for_each(|unit| lane[unit] += lane[unit - 1]),
    }
}
