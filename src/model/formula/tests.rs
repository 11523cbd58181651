//! Formulas against a plain evaluation, weight by weight, and the parser against any text.

use ndarray::Array2;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::parse::parse;
use super::{Batch, Expr, Formulas, Function, RuleSpec, latex};
use crate::random::{self, Generator};

const SIZES: [usize; 3] = [5, 4, 3];

fn read(spec: serde_json::Value) -> crate::Result<Formulas> {
    serde_json::from_value::<RuleSpec>(spec).unwrap().try_into()
}

struct Arrays {
    x: Array2<f32>,
    u: Array2<f32>,
    y: Array2<f32>,
    w: Array2<f32>,
    of_unit: Array2<f32>,
    of_input: Array2<f32>,
}

impl Arrays {
    /// The value for one row, unit and input, and the size of the terms that it is the sum of.
    fn plain(&self, expr: &Expr, [row, unit, input]: [usize; 3]) -> [f64; 2] {
        let (function, arguments) = match expr {
            Expr::Number(number) => return [f64::from(*number), f64::from(number.abs())],
            Expr::Name(name) => {
                let value = f64::from(match name.as_str() {
                    "x" => self.x[[row, input]],
                    "u" => self.u[[row, unit]],
                    "y" => self.y[[row, unit]],
                    "w" => self.w[[unit, input]],
                    "theta" => self.of_unit[[0, unit]],
                    "usual" => self.of_input[[0, input]],
                    _ => SIZES[1] as f32,
                });
                return [value, value.abs()];
            }
            Expr::Call(function, arguments) => (*function, arguments),
        };
        let at = |argument: usize, unit| self.plain(&arguments[argument], [row, unit, input]);
        let ([a, size], [b, other_size]) = (at(0, unit), at(arguments.len() - 1, unit));
        let layer = || (0..SIZES[1]).map(|other| at(0, other)[0]);
        let ahead = || {
            layer()
                .enumerate()
                .filter(|&(other, value)| value > a || (value == a && other < unit))
                .count()
        };
        let value = match function {
            Function::Add => return [a + b, size + other_size],
            Function::Subtract => return [a - b, size + other_size],
            Function::Multiply => return [a * b, size * other_size],
            Function::Divide => return [a / b, size / b.abs()],
            Function::Power => return [a.powf(b), size.powf(b)],
            Function::Negate => -a,
            Function::Less => f64::from(a < b),
            Function::LessOrEqual => f64::from(a <= b),
            Function::Greater => f64::from(a > b),
            Function::GreaterOrEqual => f64::from(a >= b),
            Function::Equal => f64::from(a == b),
            Function::NotEqual => f64::from(a != b),
            Function::Min => a.min(b),
            Function::Max => a.max(b),
            Function::Abs => a.abs(),
            Function::Sign => f64::from(a > 0.0) - f64::from(a < 0.0),
            Function::Sqrt => a.sqrt(),
            Function::Exp => a.exp(),
            Function::Log => a.ln(),
            Function::Sin => a.sin(),
            Function::Cos => a.cos(),
            Function::Tanh => a.tanh(),
            Function::Sigmoid => 1.0 / (1.0 + (-a).exp()),
            Function::Relu => a.max(0.0),
            Function::Softmax => 1.0 / layer().map(|other| (other - a).exp()).sum::<f64>(),
            Function::Winner => f64::from(ahead() == 0),
            Function::Rank => 1.0 + ahead() as f64,
            Function::Sum => layer().sum(),
            Function::Mean => layer().sum::<f64>() / SIZES[1] as f64,
            Function::Cumsum => layer().take(unit + 1).sum(),
        };
        [value, value.abs().max(size)]
    }
}

/// Steps and poles take only names, since rounding could put a longer formula on their other side.
fn any_formula(random: &mut Generator, depth: usize) -> String {
    let name = |random: &mut Generator| {
        *["x", "w", "u", "y", "theta", "usual"]
            .choose(random)
            .unwrap()
    };
    let (a, b) = (name(random), name(random));
    if depth == 0 {
        let steps = ["<", "<=", ">", ">=", "==", "!="].choose(random).unwrap();
        let leaves = [
            format!("({a} {steps} {b})"),
            format!(
                "{}({a})",
                ["winner", "rank", "sign", "exp"].choose(random).unwrap()
            ),
            format!(
                "{}(1 + {a}^2)",
                ["log", "sqrt", "1 / "].choose(random).unwrap()
            ),
            ["0.5", "units", "winner", "(rank == 2)", "k"]
                .choose(random)
                .unwrap()
                .to_string(),
        ];
        return leaves
            .get(random.random_range(0..10))
            .map_or(a.to_string(), String::clone);
    }
    let [left, right] = [(); 2].map(|()| {
        let depth = random.random_range(0..depth);
        any_formula(random, depth)
    });
    let functions = [
        "abs", "tanh", "sigmoid", "relu", "sin", "cos", "softmax", "sum", "mean", "cumsum", "-",
    ];
    match random.random_range(0..12) {
        0..=3 => format!("{left} * {right}"),
        4 | 5 => format!("({left} - {right})"),
        6 => format!("({left} + {right})"),
        7 => format!("{left} / (2 + abs({a}))"),
        8 => format!("({left}){}", ["^2", " ** 3"].choose(random).unwrap()),
        9 => format!(
            "{}({left}, {right})",
            ["min", "max"].choose(random).unwrap()
        ),
        _ => format!("{}({left})", functions.choose(random).unwrap()),
    }
}

#[test]
fn any_formula_gives_the_update_of_a_plain_evaluation() {
    let ([rows, units, inputs], mut random) = (SIZES, random::stream(0, "formulas"));
    let mut separable = 0;
    for _ in 0..3_000 {
        let mut draw =
            |shape| Array2::from_shape_simple_fn(shape, || random.random_range(-1.5..1.5f32));
        let arrays = Arrays {
            x: draw((rows, inputs)),
            u: draw((rows, units)),
            y: draw((rows, units)),
            w: draw((units, inputs)),
            of_unit: draw((1, units)),
            of_input: draw((1, inputs)),
        };
        let text = any_formula(&mut random, 4);
        let traces = json!({"theta": {"of": "u", "tau": 2}, "usual": {"of": "x", "tau": 2}});
        let rule = read(json!({"dw": text, "constants": {"k": -0.25}, "traces": traces})).unwrap();
        let update = rule.update("dw").unwrap();
        separable += usize::from(update.separates());
        let batch = Batch {
            rows,
            of_units: vec![
                ("u", arrays.u.view()),
                ("y", arrays.y.view()),
                ("theta", arrays.of_unit.view()),
            ],
            of_inputs: vec![("x", arrays.x.view()), ("usual", arrays.of_input.view())],
            numbers: vec![("units", units as f32)],
            weights: ("w", arrays.w.view()),
        };
        let mut found = Array2::zeros((units, inputs));
        update.change(&batch).add_to(&mut found, 1.0);
        // As it was written, and as it is printed with its constant put in.
        for text in [text, update.formula.to_string()] {
            let tree = parse(&text, &|_| None)
                .unwrap()
                .substituted(&|name| (name == "k").then_some(-0.25));
            for ((unit, input), &found) in found.indexed_iter() {
                let each = (0..rows).map(|row| arrays.plain(&tree, [row, unit, input]));
                let [wanted, size] =
                    each.fold([0.0, 1.0], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
                assert!(
                    (f64::from(found) - wanted).abs() <= 2e-4 * size,
                    "{text}: {found} for {wanted}"
                );
            }
        }
    }
    assert!((1_000..2_900).contains(&separable), "{separable}");
}

#[test]
fn the_parser_takes_or_refuses_any_text() {
    let pieces = [
        "x", "w", "u", "winner", "max", "cumsum", "(", "(", ")", ")", ",", "+", "-", "*", "**",
        "/", "^", "<", "==", "=", "!", "1", "1e", "e", "-9", ".", " ", "²", "é", "−", "\n",
        "\u{1b}", "1e99", "_",
    ];
    let (mut random, mut taken) = (random::stream(0, "text"), 0);
    for _ in 0..50_000 {
        let length = random.random_range(0..9);
        let text = String::from_iter((0..length).map(|_| *pieces.choose(&mut random).unwrap()));
        if let Ok(tree) = parse(&text, &|_| None) {
            let printed = tree.to_string();
            assert_eq!(
                parse(&printed, &|_| None).unwrap().to_string(),
                printed,
                "{text}"
            );
            taken += 1;
        }
    }
    assert!(taken > 1_000);
}

#[test]
fn operators_bind_as_in_mathematics() {
    for (text, wanted) in [
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2 ** -1", 0.5),
        ("8 / 4 / 2", 1.0),
        ("1 - 2 - 3", -4.0),
        ("1 + 1 > 1", 1.0),
        ("2·3 − 1e-1", 5.9),
    ] {
        assert_eq!(
            parse(text, &|_| None).unwrap().substituted(&|_| None),
            Expr::Number(wanted),
            "{text}"
        );
    }
}

#[test]
fn a_mistake_is_marked_at_its_character_with_a_remedy() {
    for (text, marked, remedy) in [
        ("u (x - w)", "u ▸(x", "`*`"),
        ("2u * x", "2▸u", "`*`"),
        ("ux", "▸ux", "u * x"),
        ("winer * x", "▸winer", "`winner`"),
        ("sofmax(u) * x", "▸sofmax", "`softmax`"),
        ("y_other * x", "▸y_other", "`dw`"),
        ("u * (x - w", "u * ▸(x", "`)`"),
        ("u * x)", "x▸)", "`(`"),
        ("u *", "*▸", "number"),
        ("rank = 2", "▸=", "`==`"),
        ("max(u)", "▸max", "2"),
        ("0 < u < 1", "u ▸<", "*"),
        ("u² * w", "u▸²", "^2"),
    ] {
        let said = read(json!({"dw": text})).unwrap_err().to_string();
        assert!(
            said.contains(marked) && said.contains(remedy),
            "{text}: {said}"
        );
    }
}

#[test]
fn a_formula_past_its_limits_is_refused_and_one_within_them_stays_small() {
    for text in [
        "x + ".repeat(100_000),
        "(".repeat(900),
        "-".repeat(900),
        "x+".repeat(200) + "x",
    ] {
        assert!(
            read(json!({"dw": text}))
                .unwrap_err()
                .to_string()
                .contains("limit")
        );
    }
    for base in ["u * x", "u + x + w"] {
        let text = format!("{}{base}{}", "(".repeat(25), ")^3".repeat(25));
        assert!(
            !read(json!({"dw": text}))
                .unwrap()
                .update("dw")
                .unwrap()
                .separates()
        );
    }
}

#[test]
fn the_built_in_rules_are_matrix_products() {
    for (name, rule) in super::builtin::all().filter(|(_, rule)| !rule.is_spiking()) {
        assert!(rule.update("dw").unwrap().separates(), "{name}");
    }
}

#[test]
fn latex_gets_formulas_and_nothing_else() {
    let wanted = r"{u}^{2} \cdot (\theta - \mathit{y\_other})";
    assert_eq!(latex("u^2 * (theta - y_other)").unwrap(), wanted);
    assert_eq!(latex(r"\input{x}"), None);
}
