//! Learning rules as formulas: parsed, checked, and turned into matrix products. A formula is only
//! data. It has a limited size, and can neither loop nor reach a file.

pub mod builtin;
mod evaluate;
mod expand;
mod expr;
mod own_rules;
mod parse;
mod print;
mod rule;
mod spec;
#[cfg(test)]
mod tests;
mod update;

pub use self::evaluate::Values;
pub use self::expr::{Expr, Function};
pub use self::own_rules::{OwnRules, RuleName};
pub use self::print::latex;
pub use self::rule::{Formulas, Side, vocabulary};
pub use self::spec::RuleSpec;
pub use self::update::{Batch, Update};
