//! The sums in `#expr` and `#ifexpr`.

use std::f64::consts::{E, PI};

use crate::limits::DEEPEST_EXPANSION;

type Outcome<T = f64> = Result<T, String>;

const SIGNS: [&str; 14] = ["<=", ">=", "<>", "!=", "+", "-", "*", "/", "^", "(", ")", "=", "<", ">"];
/// How tightly a sign before a number binds, and a function.
const SIGN: u8 = 10;
const FUNCTION: u8 = 9;

fn binding(operator: &str) -> Option<u8> {
    Some(match operator {
        "e" => SIGN,
        "^" => 8,
        "*" | "/" | "div" | "mod" | "fmod" => 7,
        "+" | "-" => 6,
        "round" => 5,
        "=" | "<" | ">" | "<=" | ">=" | "<>" | "!=" => 4,
        "and" => 3,
        "or" => 2,
        _ => return None,
    })
}

fn function(word: &str) -> Option<fn(f64) -> f64> {
    Some(match word {
        "not" => |it| f64::from(it == 0.0),
        "abs" => f64::abs,
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "trunc" => f64::trunc,
        "sqrt" => f64::sqrt,
        "exp" => f64::exp,
        "ln" => f64::ln,
        "sin" => f64::sin,
        "cos" => f64::cos,
        "tan" => f64::tan,
        "asin" => f64::asin,
        "acos" => f64::acos,
        "atan" => f64::atan,
        _ => return None,
    })
}

fn apply(operator: &str, a: f64, b: f64) -> Outcome {
    Ok(match operator {
        "/" | "div" | "fmod" if b == 0.0 => return Err("Division by zero.".to_owned()),
        "mod" if b.trunc() == 0.0 => return Err("Division by zero.".to_owned()),
        "e" => a * 10_f64.powf(b),
        "^" => a.powf(b),
        "*" => a * b,
        "/" | "div" => a / b,
        "mod" => a.trunc() % b.trunc(),
        "fmod" => a % b,
        "+" => a + b,
        "-" => a - b,
        "round" => (a * 10_f64.powf(b.trunc())).round() / 10_f64.powf(b.trunc()),
        "=" => f64::from(a == b),
        "<" => f64::from(a < b),
        ">" => f64::from(a > b),
        "<=" => f64::from(a <= b),
        ">=" => f64::from(a >= b),
        "and" => f64::from(a != 0.0 && b != 0.0),
        "or" => f64::from(a != 0.0 || b != 0.0),
        _ => f64::from(a != b),
    })
}

fn is_numeric(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}

fn fault<T>(words: String) -> Outcome<T> {
    Err(format!("Expression error: {words}."))
}

struct Sum<'t> {
    rest: &'t str,
    depth: usize,
}

impl<'t> Sum<'t> {
    /// Empty at the end.
    fn peek(&mut self) -> Outcome<&'t str> {
        self.rest = self.rest.trim_start();
        let run =
            |belongs: fn(char) -> bool| &self.rest[..self.rest.find(|it| !belongs(it)).unwrap_or(self.rest.len())];
        match self.rest.chars().next() {
            None => Ok(""),
            Some(first) if is_numeric(first) => Ok(run(is_numeric)),
            Some(first) if first.is_ascii_alphabetic() => match run(|it| it.is_ascii_alphabetic()) {
                word if word == "pi" || binding(word).is_some() || function(word).is_some() => Ok(word),
                word => fault(format!("Unrecognized word \"{word}\"")),
            },
            Some(first) => match SIGNS.into_iter().find(|sign| self.rest.starts_with(sign)) {
                Some(sign) => Ok(sign),
                None => fault(format!("Unrecognized punctuation character \"{first}\"")),
            },
        }
    }

    fn take(&mut self) -> Outcome<&'t str> {
        let token = self.peek()?;
        self.rest = &self.rest[token.len()..];
        Ok(token)
    }

    fn operand(&mut self, after: &str) -> Outcome {
        match self.take()? {
            "" | ")" => fault(format!("Missing operand for {after}")),
            "pi" => Ok(PI),
            "e" => Ok(E),
            "+" => self.tighter_than(SIGN, "+"),
            "-" => Ok(-self.tighter_than(SIGN, "-")?),
            "(" => match (self.tighter_than(0, "(")?, self.take()?) {
                (value, ")") => Ok(value),
                _ => fault("Unclosed bracket".to_owned()),
            },
            number if number.starts_with(is_numeric) => Ok(number.parse().unwrap_or(0.0)),
            word => match function(word) {
                Some(function) => Ok(function(self.tighter_than(FUNCTION, word)?)),
                None => fault(format!("Unexpected {word} operator")),
            },
        }
    }

    fn tighter_than(&mut self, floor: u8, after: &str) -> Outcome {
        self.depth += 1;
        if self.depth > DEEPEST_EXPANSION {
            return fault("Stack exhausted".to_owned());
        }
        let mut value = self.operand(after)?;
        while let Some(tightness) = binding(self.peek()?).filter(|it| *it > floor) {
            let operator = self.take()?;
            value = apply(operator, value, self.tighter_than(tightness, operator)?)?;
        }
        self.depth -= 1;
        Ok(value)
    }
}

/// `None` for no sum at all.
pub fn evaluate(text: &str) -> Outcome<Option<f64>> {
    let text = crate::escape::decode(text).replace('−', "-").to_lowercase();
    let mut sum = Sum { rest: &text, depth: 0 };
    if sum.peek()?.is_empty() {
        return Ok(None);
    }
    match (sum.tighter_than(0, "")?, sum.peek()?) {
        (value, "") => Ok(Some(value)),
        (_, ")") => fault("Unexpected closing bracket".to_owned()),
        _ => fault("Unexpected number".to_owned()),
    }
}

/// To 14 figures, as PHP writes numbers.
pub fn written(value: f64) -> String {
    let scientific = format!("{value:.13e}");
    match scientific.split_once('e').and_then(|(figures, power)| Some((figures, power.parse::<i32>().ok()?))) {
        None => scientific.to_uppercase(),
        Some((_, -4..14)) => scientific.parse().unwrap_or(value).to_string(),
        Some((figures, power)) => format!("{:?}E{power:+}", figures.parse().unwrap_or(value)),
    }
}
