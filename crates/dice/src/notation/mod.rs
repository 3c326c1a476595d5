//! Reading notation: [`grammar`] finds what was written, and [`meaning`] turns that into a checked expression.

mod grammar;
mod meaning;
mod token;
mod word;

use std::str::FromStr;

use crate::{Expression, limits};

/// Why text is not dice notation, and where.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{message} (at character {})", .position + 1)]
pub struct ParseError {
    /// In the user's words.
    pub message: String,
    /// How many characters come before the fault.
    pub position: usize,
}

/// A [`ParseError`] that marks its place by the text from there on.
struct Fault<'a> {
    at: &'a str,
    message: String,
}

type Read<'a, T> = Result<T, Fault<'a>>;

fn fault<T>(at: &str, message: impl Into<String>) -> Read<'_, T> {
    Err(Fault { at, message: message.into() })
}

impl Expression {
    pub fn parse(text: &str) -> Result<Expression, ParseError> {
        read(text).map_err(|Fault { at, message }| ParseError {
            message,
            position: text[..text.len() - at.len()].chars().count(),
        })
    }
}

impl FromStr for Expression {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Expression, ParseError> {
        Expression::parse(text)
    }
}

fn read(text: &str) -> Read<'_, Expression> {
    if let Some((past, _)) = text.char_indices().nth(limits::LENGTH) {
        return fault(&text[past..], format!("A roll can be at most {} characters long.", limits::LENGTH));
    }
    let (written, label) = grammar::roll(text)?;
    Ok(Expression { root: meaning::of(written)?, label: label.map(str::to_owned) })
}
