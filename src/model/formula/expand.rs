//! A formula as a sum of terms, each (unit's part) × (input's part) × (weight's part). Summed over
//! a batch, such a term is one matrix product.

use super::expr::{Expr, Function};

/// What a value varies with, as bits.
pub const ROW: u8 = 1;
pub const UNIT: u8 = 2;
pub const INPUT: u8 = 4;

/// Multiplying out can double the terms at each bracket.
const MAX_TERMS: usize = 64;

#[derive(Debug, Clone)]
pub struct Term {
    /// It does not vary with the input.
    pub unit: Expr,
    /// It does not vary with the unit.
    pub input: Expr,
    /// It does not vary with the row.
    pub weight: Expr,
    /// A further factor that adds up other units' weights, as in Sanger's rule.
    pub across: Option<Across>,
}

/// `sum`, `mean` or `cumsum` of `unit × weight`.
#[derive(Debug, Clone)]
pub struct Across {
    pub function: Function,
    pub unit: Expr,
    pub weight: Expr,
}

pub type AxesOf<'a> = &'a dyn Fn(&str) -> u8;

pub fn axes(expr: &Expr, of_name: AxesOf) -> u8 {
    match expr {
        Expr::Number(_) => 0,
        Expr::Name(name) => of_name(name),
        Expr::Call(function, arguments) => {
            let own = if function.spans_layer() { UNIT } else { 0 };
            (arguments.iter()).fold(own, |all, part| all | axes(part, of_name))
        }
    }
}

impl Term {
    const ONE: Self = Self {
        unit: Expr::ONE,
        input: Expr::ONE,
        weight: Expr::ONE,
        across: None,
    };

    fn combined(&self, function: Function, other: &Self) -> Option<Self> {
        let both = |a: &Expr, b: &Expr| Expr::simplified(function, vec![a.clone(), b.clone()]);
        let term = Self {
            unit: both(&self.unit, &other.unit),
            input: both(&self.input, &other.input),
            weight: both(&self.weight, &other.weight),
            across: self.across.clone().or(other.across.clone()),
        };
        let may_bring_sum = self.across.is_none() && function == Function::Multiply;
        let is_one_product = term.across.is_none() || term.input == Expr::ONE;
        ((other.across.is_none() || may_bring_sum) && is_one_product).then_some(term)
    }
}

fn product(left: &[Term], function: Function, right: &[Term]) -> Option<Vec<Term>> {
    let pairs = left
        .iter()
        .flat_map(|a| right.iter().map(move |b| a.combined(function, b)));
    (left.len() * right.len() <= MAX_TERMS).then(|| pairs.collect())?
}

fn negated(terms: &[Term]) -> Option<Vec<Term>> {
    let minus_one = Term {
        unit: Expr::Number(-1.0),
        ..Term::ONE
    };
    product(terms, Function::Multiply, &[minus_one])
}

/// `None` if the formula does not separate.
pub fn terms(expr: &Expr, of_name: AxesOf) -> Option<Vec<Term>> {
    let (own, whole) = (axes(expr, of_name), expr.clone());
    let (function, arguments) = match expr {
        _ if own & INPUT == 0 => {
            return Some(vec![Term {
                unit: whole,
                ..Term::ONE
            }]);
        }
        _ if own & UNIT == 0 => {
            return Some(vec![Term {
                input: whole,
                ..Term::ONE
            }]);
        }
        Expr::Call(function, arguments) if own & ROW != 0 => (*function, arguments),
        _ => {
            return Some(vec![Term {
                weight: whole,
                ..Term::ONE
            }]);
        }
    };
    let parts: Vec<Vec<Term>> =
        (arguments.iter().map(|own| terms(own, of_name))).collect::<Option<_>>()?;
    let all = match (function, &parts[..]) {
        (Function::Add, _) => parts.concat(),
        (Function::Subtract, [left, right]) => [left.clone(), negated(right)?].concat(),
        (Function::Negate, [only]) => negated(only)?,
        (Function::Multiply, [left, right]) => product(left, function, right)?,
        (Function::Divide, [left, right]) if right.len() == 1 => product(left, function, right)?,
        (Function::Power, [base, _]) => match arguments[1] {
            Expr::Number(2.0) => product(base, Function::Multiply, base)?,
            Expr::Number(3.0) => product(
                &product(base, Function::Multiply, base)?,
                Function::Multiply,
                base,
            )?,
            _ => return None,
        },
        (Function::Sum | Function::Mean | Function::Cumsum, [only]) => {
            let summed = |term: &Term| {
                let across = Some(Across {
                    function,
                    unit: term.unit.clone(),
                    weight: term.weight.clone(),
                });
                (term.input == Expr::ONE && term.across.is_none()).then_some(Term {
                    across,
                    ..Term::ONE
                })
            };
            only.iter().map(summed).collect::<Option<_>>()?
        }
        _ => return None,
    };
    // Powers of powers of one term would make its parts grow without bound.
    let is_small = |term: &Term| {
        [&term.unit, &term.input, &term.weight]
            .iter()
            .all(|part| size(part) <= 2_000)
    };
    (all.len() <= MAX_TERMS && all.iter().all(is_small)).then_some(all)
}

fn size(expr: &Expr) -> usize {
    match expr {
        Expr::Call(_, arguments) => 1 + arguments.iter().map(size).sum::<usize>(),
        _ => 1,
    }
}
