//! From a formula's text to its tree, by precedence climbing. A mistake is marked at its character.

use super::expr::{Expr, Function, NEGATION};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::excerpt;
use crate::words::{Message, message, suggest};

/// A mistake is quoted with this many characters on each side.
const CONTEXT: usize = 24;
/// Signs as papers and word processors have them.
const LOOK_ALIKES: [(char, char); 5] = [('−', '-'), ('–', '-'), ('·', '*'), ('×', '*'), ('⋅', '*')];

/// Says what is wrong with using a name here, if anything.
pub type Objection<'a> = &'a dyn Fn(&str) -> Option<Message>;

struct Parser<'a> {
    text: &'a str,
    characters: Vec<char>,
    at: usize,
    depth: usize,
    objection: Objection<'a>,
}

pub fn parse(text: &str, objection: Objection) -> Result<Expr> {
    limits::FORMULA_LENGTH.check(text.chars().count())?;
    let plain = |own| {
        LOOK_ALIKES
            .iter()
            .find(|(other, _)| *other == own)
            .map_or(own, |pair| pair.1)
    };
    let mut parser = Parser {
        text,
        characters: text.chars().map(plain).collect(),
        at: 0,
        depth: 0,
        objection,
    };
    let expr = parser.expression(0)?;
    if parser.peek().is_some() {
        return Err(parser.unexpected());
    }
    // A long sum is as deep as it has terms.
    limits::FORMULA_DEPTH.check(expr.depth()).map(|()| expr)
}

fn is_in_name(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

/// Whether a formula could refer to something called this.
pub fn is_name(text: &str) -> bool {
    text.chars().all(is_in_name) && text.starts_with(|first: char| !first.is_ascii_digit())
}

impl Parser<'_> {
    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.characters.get(self.at).copied()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let taken = String::from_iter(
            self.characters[self.at..]
                .iter()
                .take_while(|&&own| belongs(own)),
        );
        self.at += taken.chars().count();
        taken
    }

    fn take(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn mistake(&self, at: usize, problem: Message) -> Error {
        let written = Vec::from_iter(self.text.trim_end().chars());
        let middle = at.min(written.len());
        let (start, end) = (
            middle.saturating_sub(CONTEXT),
            written.len().min(middle + CONTEXT),
        );
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        let [before, after] =
            [start..middle, middle..end].map(|part| String::from_iter(&written[part]));
        let marked = format!(
            "{}{before}▸{after}{}",
            dots(start > 0),
            dots(end < written.len())
        );
        Error::new(message!("formula-mistake", marked, problem)).at_character(self.text, middle)
    }

    /// What stands where an operator or the end should.
    fn unexpected(&mut self) -> Error {
        let problem = match self.peek() {
            Some(')') => message!("formula-unopened"),
            Some('=') => message!("formula-equals"),
            Some(',') => message!("formula-comma"),
            Some(next) if is_in_name(next) || next == '(' || next == '.' => {
                message!("formula-missing-times")
            }
            Some('²' | '³') => message!("formula-superscript"),
            next => message!("formula-character", character = String::from_iter(next)),
        };
        self.mistake(self.at, problem)
    }

    /// Takes operators that bind at least this tightly.
    fn expression(&mut self, tightness: u8) -> Result<Expr> {
        self.depth += 1;
        limits::FORMULA_DEPTH.check(self.depth)?;
        let (mut left, mut has_compared) = (self.operand()?, false);
        while self.peek().is_some() {
            let ahead = String::from_iter(self.characters[self.at..].iter().take(2));
            let found =
                (Function::OPERATORS.into_iter()).find(|(sign, ..)| ahead.starts_with(sign));
            let Some((sign, function, own)) = found.filter(|found| found.2 >= tightness) else {
                break;
            };
            if own == 1 && std::mem::replace(&mut has_compared, true) {
                return Err(self.mistake(self.at, message!("formula-chained-comparison")));
            }
            self.at += sign.len();
            // Powers group from the right.
            let right = self.expression(own + u8::from(function != Function::Power))?;
            left = Expr::Call(function, vec![left, right]);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr> {
        let (next, start) = (self.peek(), self.at);
        match next {
            _ if self.take('-') => Ok(Expr::Call(
                Function::Negate,
                vec![self.expression(NEGATION)?],
            )),
            _ if self.take('+') => self.expression(NEGATION),
            _ if self.take('(') => {
                let inner = self.expression(0)?;
                self.close(start).map(|()| inner)
            }
            Some('0'..='9' | '.') => self.number(),
            Some(first) if is_in_name(first) => self.name_or_call(),
            _ => Err(self.mistake(start, message!("formula-value-missing"))),
        }
    }

    fn close(&mut self, opening: usize) -> Result<()> {
        match self.peek() {
            _ if self.take(')') => Ok(()),
            None => Err(self.mistake(opening, message!("formula-unclosed"))),
            Some(_) => Err(self.unexpected()),
        }
    }

    fn number(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut digits = self.take_while(|own| own.is_ascii_digit() || own == '.');
        if let ['e' | 'E', '0'..='9', ..] | ['e' | 'E', '+' | '-', '0'..='9', ..] =
            self.characters[self.at..]
        {
            digits.extend(&self.characters[self.at..][..2]);
            self.at += 2;
            digits += &self.take_while(|own| own.is_ascii_digit());
        }
        match digits.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(Expr::Number(number)),
            _ => Err(self.mistake(start, message!("formula-number", digits = excerpt(&digits)))),
        }
    }

    fn name_or_call(&mut self) -> Result<Expr> {
        let (start, name) = (self.at, self.take_while(is_in_name));
        let known = Function::NAMED.into_iter().find(|(own, ..)| *own == name);
        let (is_call, opening) = (self.peek() == Some('('), self.at);
        // A function across the layer needs the layer's sums, as `u` does.
        let objection = match known {
            Some((_, function, _)) if !function.spans_layer() => None,
            Some(_) => (self.objection)("u").map(|_| message!("formula-no-layer-here", name)),
            None => (self.objection)(&name),
        };
        let problem = match (known, objection) {
            (None, Some(_)) if is_call => {
                let hint = suggest(&name, Function::NAMED.map(|(name, ..)| name));
                message!("formula-unknown-function", name = excerpt(&name), hint)
            }
            (_, Some(objection)) => objection,
            (None, None) => return Ok(Expr::Name(name)),
            (Some((_, function @ (Function::Winner | Function::Rank), _)), _) if !is_call => {
                return Ok(Expr::Call(function, vec![Expr::name("u")]));
            }
            (Some(_), _) if !is_call => message!("formula-needs-brackets", name),
            (Some((_, function, count)), _) => {
                self.at += 1;
                let mut arguments = vec![self.expression(0)?];
                while self.take(',') {
                    arguments.push(self.expression(0)?);
                }
                self.close(opening)?;
                if arguments.len() == count {
                    return Ok(Expr::Call(function, arguments));
                }
                message!("formula-arguments", name, count)
            }
        };
        Err(self.mistake(start, problem))
    }
}
