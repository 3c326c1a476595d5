//! An expression that has been read and checked, and its echo.

use std::fmt;

use crate::Edge;
use crate::pool::{Comparison, Pool};

/// Dice notation known to be well formed and within the [`limits`](crate::limits).
///
/// It displays as it was read, with ranks stepped and opposites cancelled: `2D4 up + 1` shows as `1d10 + 1`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Expression {
    pub(crate) root: Node,
    pub(crate) label: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Node {
    Number(i32),
    Pool(Box<Pool>),
    Bracket(Box<Node>),
    Negative(Box<Node>),
    Operation(Box<Node>, Operator, Box<Node>),
    Twice(Box<Node>, Edge),
    Tagged(Box<Node>, String),
}

#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    DivideDown,
    DivideUp,
    Compare(Comparison),
}

/// Bounds that a value cannot pass, though it need not reach them.
#[derive(Copy, Clone, Debug)]
pub(crate) struct Span {
    pub low: i64,
    pub high: i64,
}

impl Expression {
    /// The words after the dice: `dex save` in `1d20+6 dex save`. A `[tag]` stays with its term in the echo.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}

impl Node {
    pub fn span(&self) -> Span {
        match self {
            Node::Number(number) => Span::only((*number).into()),
            Node::Pool(pool) => pool.span(pool.count.span()),
            Node::Bracket(inner) | Node::Twice(inner, _) | Node::Tagged(inner, _) => inner.span(),
            Node::Negative(inner) => Operator::Subtract.span(Span::only(0), inner.span()),
            Node::Operation(left, operator, right) => operator.span(left.span(), right.span()),
        }
    }

    /// The most dice this can call for, before rerolls and explosions.
    pub fn most_dice(&self) -> i64 {
        match self {
            Node::Number(_) => 0,
            Node::Pool(pool) => pool.count.most_dice().saturating_add(pool.count.span().high.max(0)),
            Node::Bracket(inner) | Node::Negative(inner) | Node::Tagged(inner, _) => inner.most_dice(),
            Node::Twice(inner, _) => inner.most_dice().saturating_mul(2),
            Node::Operation(left, _, right) => left.most_dice().saturating_add(right.most_dice()),
        }
    }
}

/// Arithmetic that has no answer.
#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub(crate) enum Undefined {
    DivisionByZero,
    Overflow,
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Undefined> {
        match self {
            Operator::DivideDown | Operator::DivideUp if right == 0 => return Err(Undefined::DivisionByZero),
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::DivideDown => {
                left.checked_div(right).map(|q| q - i64::from((left % right).signum() == -right.signum()))
            }
            Operator::DivideUp => {
                left.checked_div(right).map(|q| q + i64::from((left % right).signum() == right.signum()))
            }
            Operator::Compare(comparison) => Some(comparison.holds(left, right).into()),
        }
        .ok_or(Undefined::Overflow)
    }

    pub fn span(self, left: Span, right: Span) -> Span {
        match self {
            Operator::Add => Span::around([left.low.saturating_add(right.low), left.high.saturating_add(right.high)]),
            Operator::Subtract => {
                Span::around([left.low.saturating_sub(right.high), left.high.saturating_sub(right.low)])
            }
            Operator::Multiply => left.times(right),
            Operator::DivideDown | Operator::DivideUp if right.low > 0 => {
                Span::around(left.corners(right).map(|(a, b)| self.apply(a, b).unwrap_or(a)))
            }
            Operator::DivideDown | Operator::DivideUp => left.times(Span { low: -1, high: 1 }),
            Operator::Compare(_) => Span { low: 0, high: 1 },
        }
    }
}

impl Span {
    pub fn only(value: i64) -> Span {
        Span { low: value, high: value }
    }

    fn around<const N: usize>(values: [i64; N]) -> Span {
        let grow = |span: Span, value: i64| Span { low: span.low.min(value), high: span.high.max(value) };
        values.into_iter().fold(Span::only(values[0]), grow)
    }

    fn corners(self, other: Span) -> [(i64, i64); 4] {
        [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
    }

    pub fn times(self, other: Span) -> Span {
        Span::around(self.corners(other).map(|(a, b)| a.saturating_mul(b)))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.root)?;
        self.label().map_or(Ok(()), |label| write!(f, " # {label}"))
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Node::Number(number) => write!(f, "{number}"),
            Node::Pool(pool) => write!(f, "{pool}"),
            Node::Bracket(inner) if matches!(**inner, Node::Operation(_, Operator::DivideUp, _)) => {
                write!(f, "ceil({inner})")
            }
            Node::Bracket(inner) => write!(f, "({inner})"),
            Node::Negative(inner) => write!(f, "-{inner}"),
            Node::Twice(inner, Edge::Advantage) => write!(f, "{inner} adv"),
            Node::Twice(inner, Edge::Disadvantage) => write!(f, "{inner} dis"),
            Node::Tagged(inner, tag) => write!(f, "{inner}[{tag}]"),
            Node::Operation(left, operator, right) => {
                let sign = match operator {
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::DivideDown | Operator::DivideUp => "/",
                    Operator::Compare(comparison) => comparison.sign(),
                };
                write!(f, "{left} {sign} {right}")
            }
        }
    }
}
