//! The change of a layer's weights that a formula gives, summed over a batch.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis, s};

use super::evaluate::{Values, widened};
use super::expand::{self, Across, AxesOf, Term};
use super::expr::{Expr, Function};
use crate::model::kernel;

/// With fewer of its values than one in so many other than 0, a unit's part is applied value by value.
const SPARSE: usize = 8;

/// The arrays that a formula's names stand for.
pub struct Batch<'a> {
    pub rows: usize,
    /// Rows × units, or one row for all.
    pub of_units: Vec<(&'a str, ArrayView2<'a, f32>)>,
    /// Rows × inputs, or one row for all.
    pub of_inputs: Vec<(&'a str, ArrayView2<'a, f32>)>,
    pub numbers: Vec<(&'a str, f32)>,
    /// Units × inputs.
    pub weights: (&'a str, ArrayView2<'a, f32>),
}

#[derive(Debug, Clone)]
pub struct Update {
    pub formula: Expr,
    /// `None` if the formula does not separate, and must be worked out weight by weight.
    terms: Option<Vec<Term>>,
}

/// It borrows nothing, so that it can be added to the weights that it was worked out from.
pub struct Change {
    /// Rows × units and rows × inputs.
    products: Vec<[Array2<f32>; 2]>,
    rest: Option<Array2<f32>>,
    /// The most that one row's terms take from a weight, as a multiple of that weight.
    pub strongest_decay: f32,
}

impl<'a> Batch<'a> {
    fn values(&self, unit_axis: Axis) -> Values<'a> {
        let mut values = Values::with_units_along(unit_axis, self.weights.1.nrows());
        (self.numbers.iter()).for_each(|&(name, number)| values.set_number(name, number));
        values
    }

    /// The same values, for other weights.
    pub fn with_weights<'b>(&self, name: &'b str, weights: ArrayView2<'b, f32>) -> Batch<'b>
    where
        'a: 'b,
    {
        let shorter = |all: &[(&'a str, ArrayView2<'a, f32>)]| {
            Vec::from_iter(all.iter().map(|&(name, own)| (name, own.reborrow())))
        };
        Batch {
            rows: self.rows,
            of_units: shorter(&self.of_units),
            of_inputs: shorter(&self.of_inputs),
            numbers: self.numbers.clone(),
            weights: (name, weights),
        }
    }

    /// For a formula that varies with the units or with the inputs, but not with both.
    pub fn by_row(&self) -> Values<'a> {
        let mut values = self.values(Axis(1));
        (self.of_units.iter().chain(&self.of_inputs))
            .for_each(|&(name, own)| values.set(name, own));
        values
    }

    /// Units × inputs, for one row.
    pub fn by_weight(&self, row: usize) -> Values<'a> {
        let mut values = self.values(Axis(0));
        let line =
            |all: ArrayView2<'a, f32>| all.index_axis_move(Axis(0), row.min(all.nrows() - 1));
        for &(name, own) in &self.of_units {
            values.set(name, line(own).insert_axis(Axis(1)));
        }
        for &(name, own) in &self.of_inputs {
            values.set(name, line(own).insert_axis(Axis(0)));
        }
        values.set(self.weights.0, self.weights.1);
        values
    }
}

impl Update {
    pub fn new(formula: Expr, axes_of: AxesOf) -> Self {
        Self {
            terms: expand::terms(&formula, axes_of),
            formula,
        }
    }

    pub fn separates(&self) -> bool {
        self.terms.is_some()
    }

    pub fn change(&self, batch: &Batch) -> Change {
        let mut change = Change {
            products: Vec::new(),
            rest: None,
            strongest_decay: 0.0,
        };
        let (units, inputs) = batch.weights.1.dim();
        let Some(terms) = &self.terms else {
            let mut sum = Array2::zeros((units, inputs));
            (0..batch.rows).for_each(|row| sum += &batch.by_weight(row).of(&self.formula));
            change.rest = Some(sum);
            return change;
        };
        // Terms tend to share their unit's part, or to build on an earlier one's.
        let mut by_row = batch.by_row();
        for term in terms {
            let part = widened(by_row.of(&term.unit), [batch.rows, units]);
            by_row.remember(term.unit.clone(), part);
        }
        for term in terms.iter().rev() {
            let part = by_row.take(&term.unit).expect("it was remembered");
            change.add_term(term, part, &by_row, batch);
        }
        change
    }
}

impl Change {
    fn add_term(&mut self, term: &Term, part: Array2<f32>, by_row: &Values, batch: &Batch) {
        let (units, inputs) = batch.weights.1.dim();
        let by_weight = batch.by_weight(0);
        // `by_row` may hold a plain number widened to the units, which would not fit the inputs.
        let input = || widened(batch.by_row().of(&term.input), [batch.rows, inputs]);
        let mut sum = match &term.across {
            Some(across) => self.across(across, &part, by_row, batch),
            None if term.input == Expr::ONE => {
                if term.weight == Expr::name(batch.weights.0) {
                    self.strongest_decay = self.strongest_decay.max(-smallest(&part));
                }
                let sums = part.sum_axis(Axis(0)).insert_axis(Axis(1));
                widened(sums.into(), [units, inputs])
            }
            None if term.weight == Expr::ONE => return self.products.push([part, input()]),
            None => part.t().dot(&input()),
        };
        if term.weight != Expr::ONE {
            sum *= &by_weight.of(&term.weight);
        }
        match &mut self.rest {
            Some(rest) => *rest += &sum,
            None => self.rest = Some(sum),
        }
    }

    /// `Σ a_k · Σ_j b_j · g_ji` over the rows is `(AᵀB)·G`, with the other units `j` chosen by a mask.
    fn across(
        &mut self,
        across: &Across,
        part: &Array2<f32>,
        by_row: &Values,
        batch: &Batch,
    ) -> Array2<f32> {
        let (units, inputs) = batch.weights.1.dim();
        let others = widened(by_row.of(&across.unit), [batch.rows, units]);
        let share = if across.function == Function::Mean {
            (units as f32).recip()
        } else {
            1.0
        };
        for (own, others) in part.rows().into_iter().zip(others.rows()) {
            self.strongest_decay = self.strongest_decay.max(-share * own.dot(&others));
        }
        let mut overlaps = part.t().dot(&others) * share;
        if across.function == Function::Cumsum {
            for (unit, mut row) in overlaps.rows_mut().into_iter().enumerate() {
                row.slice_mut(s![unit + 1..]).fill(0.0);
            }
        }
        overlaps.dot(&widened(
            batch.by_weight(0).of(&across.weight),
            [units, inputs],
        ))
    }

    /// Returns which units' weights may have changed.
    pub fn add_to(&self, weights: &mut Array2<f32>, rate: f32) -> Vec<bool> {
        let mut is_changed = vec![self.rest.is_some(); weights.nrows()];
        if let Some(rest) = &self.rest {
            weights.scaled_add(rate, rest);
        }
        for [of_units, of_inputs] in &self.products {
            let values = of_units.as_slice().expect("a standard layout");
            let most = if of_units.nrows() == 1 {
                usize::MAX
            } else {
                values.len() / SPARSE
            };
            let Some(places) = nonzero(values, most) else {
                general_mat_mul(rate, &of_units.t(), of_inputs, 1.0, weights);
                is_changed.fill(true);
                continue;
            };
            for place in places {
                let (row, unit) = (place / weights.nrows(), place % weights.nrows());
                (weights.row_mut(unit)).scaled_add(rate * values[place], &of_inputs.row(row));
                is_changed[unit] = true;
            }
        }
        is_changed
    }
}

/// The positions of the values other than 0, unless there are more than `most`.
fn nonzero(values: &[f32], most: usize) -> Option<Vec<usize>> {
    const BLOCK: usize = 32;
    let mut places = Vec::new();
    kernel::vectorized(
        #[inline(always)]
        || {
            for (number, block) in values.chunks(BLOCK).enumerate() {
                // Shifting drops the sign, since a 0 may have one.
                if block
                    .iter()
                    .fold(0, |bits, value| bits | value.to_bits() << 1)
                    != 0
                {
                    let found = (0..block.len()).filter(|&i| block[i] != 0.0);
                    places.extend(found.map(|i| number * BLOCK + i));
                }
                if places.len() > most {
                    return;
                }
            }
        },
    );
    (places.len() <= most).then_some(places)
}

/// Of the values and 0.
fn smallest(values: &Array2<f32>) -> f32 {
    let values = values.as_slice().expect("a standard layout");
    // Among negative floats, the smallest has the largest bits.
    let bits = kernel::vectorized(
        #[inline(always)]
        || {
            values
                .iter()
                .fold(0, |most, value| value.to_bits().max(most))
        },
    );
    f32::from_bits(bits).min(0.0)
}
