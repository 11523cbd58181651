//! A formula as text that parses back to it, and as LaTeX.

use std::fmt;

use super::expr::{Expr, Function, NEGATION};
use super::parse::parse;

/// Tighter than any operator.
const ATOM: u8 = 9;
const GREEK: [&str; 10] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "eta", "theta", "lambda", "mu", "tau",
];

fn operator(function: Function) -> Option<(&'static str, u8)> {
    let found = Function::OPERATORS
        .into_iter()
        .find(|own| own.1 == function);
    found.map(|(sign, _, tightness)| (sign, tightness))
}

fn name_of(function: Function) -> &'static str {
    let found = Function::NAMED.into_iter().find(|own| own.1 == function);
    found.map_or("", |(name, ..)| name)
}

impl Expr {
    fn tightness(&self) -> u8 {
        match self {
            Self::Call(Function::Negate, _) => NEGATION,
            Self::Number(number) if number.is_sign_negative() => NEGATION,
            Self::Call(function, _) => operator(*function).map_or(ATOM, |(_, tightness)| tightness),
            _ => ATOM,
        }
    }

    /// With `shown` in place of each part for which it has a text.
    pub fn written(&self, shown: &dyn Fn(&Self) -> Option<String>) -> String {
        self.set(false, shown)
    }

    fn set(&self, is_latex: bool, shown: &dyn Fn(&Self) -> Option<String>) -> String {
        if let Some(text) = shown(self) {
            return text;
        }
        let within = |part: &Self, tightness: u8| match part.set(is_latex, shown) {
            text if part.tightness() < tightness || (tightness > 2 && text.starts_with('-')) => {
                format!("({text})")
            }
            text => text,
        };
        let (function, arguments) = match self {
            Self::Number(number) => return number.to_string(),
            Self::Name(name) if is_latex => return latex_name(name),
            Self::Name(name) => return name.clone(),
            Self::Call(function, arguments) => (*function, &arguments[..]),
        };
        let name = match is_latex {
            true => format!("\\mathrm{{{}}}", name_of(function)),
            false => name_of(function).to_string(),
        };
        match (function, arguments, operator(function)) {
            (Function::Negate, [only], _) => format!("-{}", within(only, NEGATION)),
            (Function::Winner | Function::Rank, [only], _) if *only == Self::name("u") => name,
            (Function::Power, [base, power], _) if is_latex => {
                format!("{{{}}}^{{{}}}", within(base, ATOM), within(power, 0))
            }
            (Function::Power, [base, power], _) => {
                format!("{}^{}", within(base, ATOM), within(power, ATOM))
            }
            (Function::Add, [left, right], _) => {
                let [left, right] = [0, 1].map(|i| match [left, right][i] {
                    own if own.tightness() > 1 + i as u8 => own.set(is_latex, shown),
                    own => within(own, ATOM),
                });
                match right.strip_prefix('-') {
                    Some(rest) => format!("{left} - {rest}"),
                    None => format!("{left} + {right}"),
                }
            }
            (_, [left, right], Some((sign, tightness))) => {
                let sign = match sign {
                    "*" if is_latex => "\\cdot",
                    "<=" if is_latex => "\\le",
                    ">=" if is_latex => "\\ge",
                    "==" if is_latex => "=",
                    "!=" if is_latex => "\\ne",
                    sign => sign,
                };
                // A minus sign that opens a product needs no brackets.
                let left = match left.tightness() >= tightness.max(2) {
                    true => left.set(is_latex, shown),
                    false => within(left, ATOM),
                };
                format!("{left} {sign} {}", within(right, tightness + 1))
            }
            _ => {
                let each = arguments.iter().map(|own| within(own, 0));
                format!("{name}({})", Vec::from_iter(each).join(", "))
            }
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(&|_| None))
    }
}

fn latex_name(name: &str) -> String {
    match name {
        _ if GREEK.contains(&name) => format!("\\{name}"),
        _ if name.len() == 1 && name != "_" => name.to_string(),
        _ => format!("\\mathit{{{}}}", name.replace('_', "\\_")),
    }
}

/// LaTeX for math mode. `None` unless `text` is a formula in ASCII, so nothing else gets through.
pub fn latex(text: &str) -> Option<String> {
    let expr = parse(text, &|_| None).ok().filter(|_| text.is_ascii())?;
    Some(expr.set(true, &|_| None))
}
