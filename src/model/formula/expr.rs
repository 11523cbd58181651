//! A formula as a tree.

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(f32),
    Name(String),
    Call(Function, Vec<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Negate,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Min,
    Max,
    Abs,
    Sign,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tanh,
    Sigmoid,
    Relu,
    Softmax,
    Winner,
    Rank,
    Sum,
    Mean,
    Cumsum,
}

/// How tightly a minus sign binds, on the scale of [`Function::OPERATORS`].
pub const NEGATION: u8 = 4;

impl Function {
    /// Each with how tightly it binds. A sign comes before any other that it starts with.
    pub const OPERATORS: [(&str, Self, u8); 12] = [
        ("<=", Self::LessOrEqual, 1),
        (">=", Self::GreaterOrEqual, 1),
        ("==", Self::Equal, 1),
        ("!=", Self::NotEqual, 1),
        ("<", Self::Less, 1),
        (">", Self::Greater, 1),
        ("+", Self::Add, 2),
        ("-", Self::Subtract, 2),
        ("^", Self::Power, 5),
        ("**", Self::Power, 5),
        ("*", Self::Multiply, 3),
        ("/", Self::Divide, 3),
    ];

    /// Each with the number of its arguments.
    pub const NAMED: [(&str, Self, usize); 18] = [
        ("min", Self::Min, 2),
        ("max", Self::Max, 2),
        ("abs", Self::Abs, 1),
        ("sign", Self::Sign, 1),
        ("sqrt", Self::Sqrt, 1),
        ("exp", Self::Exp, 1),
        ("log", Self::Log, 1),
        ("sin", Self::Sin, 1),
        ("cos", Self::Cos, 1),
        ("tanh", Self::Tanh, 1),
        ("sigmoid", Self::Sigmoid, 1),
        ("relu", Self::Relu, 1),
        ("softmax", Self::Softmax, 1),
        ("winner", Self::Winner, 1),
        ("rank", Self::Rank, 1),
        ("sum", Self::Sum, 1),
        ("mean", Self::Mean, 1),
        ("cumsum", Self::Cumsum, 1),
    ];

    /// It sets the units of a layer against each other.
    pub fn ranks_units(self) -> bool {
        matches!(self, Self::Softmax | Self::Winner | Self::Rank)
    }

    /// Its value for one unit depends on all units of the layer.
    pub fn spans_layer(self) -> bool {
        self.ranks_units() || matches!(self, Self::Sum | Self::Mean | Self::Cumsum)
    }
}

impl Expr {
    pub const ONE: Self = Self::Number(1.0);

    pub fn name(name: &str) -> Self {
        Self::Name(name.to_string())
    }

    /// The call, with numbers worked out and factors of 0 and 1 taken away.
    pub fn simplified(function: Function, mut arguments: Vec<Self>) -> Self {
        use Function::{Add, Divide, Multiply, Subtract};
        let is_number = |own: &Self| matches!(own, Self::Number(_));
        if !function.spans_layer() && arguments.iter().all(is_number) {
            return Self::Number(super::Values::default().number(&Self::Call(function, arguments)));
        }
        match (function, &arguments[..]) {
            (Multiply, [Self::Number(0.0), _] | [_, Self::Number(0.0)]) => Self::Number(0.0),
            (Multiply, [Self::Number(1.0), _]) | (Add, [Self::Number(0.0), _]) => {
                arguments.remove(1)
            }
            (Multiply | Divide, [_, Self::Number(1.0)])
            | (Add | Subtract, [_, Self::Number(0.0)]) => arguments.remove(0),
            _ => Self::Call(function, arguments),
        }
    }

    /// With a number in place of each name that `value_of` knows.
    pub fn substituted(&self, value_of: &dyn Fn(&str) -> Option<f32>) -> Self {
        match self {
            Self::Name(name) => value_of(name).map_or_else(|| self.clone(), Self::Number),
            Self::Number(_) => self.clone(),
            Self::Call(function, arguments) => {
                let arguments = arguments.iter().map(|own| own.substituted(value_of));
                Self::simplified(*function, arguments.collect())
            }
        }
    }

    /// Whether it, or any part of it, is `wanted`.
    pub fn any(&self, wanted: &dyn Fn(&Self) -> bool) -> bool {
        wanted(self)
            || matches!(self, Self::Call(_, arguments) if arguments.iter().any(|own| own.any(wanted)))
    }

    pub fn uses(&self, name: &str) -> bool {
        self.any(&|own| matches!(own, Self::Name(own) if own == name))
    }

    pub fn calls(&self, wanted: impl Fn(Function) -> bool) -> bool {
        self.any(&|own| matches!(own, Self::Call(function, _) if wanted(*function)))
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Call(_, arguments) => 1 + arguments.iter().map(Self::depth).max().unwrap_or(0),
            _ => 1,
        }
    }
}
