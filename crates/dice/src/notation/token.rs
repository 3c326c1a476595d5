//! The smallest pieces of notation.

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result};

use super::{Read, fault};
use crate::limits;
use crate::pool::Comparison;

/// Phones and word processors turn a hyphen into the other two.
pub const MINUS: [char; 3] = ['-', '−', '–'];
pub const TIMES: [char; 2] = ['*', '×'];
pub const DIVIDED_BY: [char; 2] = ['/', '÷'];

/// Reads `token` if it comes next, and otherwise leaves the input alone.
pub fn eat<'a, T>(input: &mut &'a str, token: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
    opt(token).parse_next(input).ok().flatten()
}

pub fn spaces<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    take_while(0.., char::is_whitespace).parse_next(input)
}

pub fn comparison(input: &mut &str) -> Result<Comparison, EmptyError> {
    alt((
        alt((">=", "≥")).value(Comparison::AtLeast),
        alt(("<=", "≤")).value(Comparison::AtMost),
        alt(("==", "=")).value(Comparison::Equal),
        ">".value(Comparison::Above),
        "<".value(Comparison::Below),
    ))
    .parse_next(input)
}

pub fn number<'a>(input: &mut &'a str) -> Read<'a, Option<i32>> {
    let at = *input;
    match eat(input, digit1).map(str::parse) {
        None => Ok(None),
        Some(Ok(number)) if number <= limits::NUMBER => Ok(Some(number)),
        Some(_) => fault(at, format!("A number can be at most {}.", limits::NUMBER)),
    }
}

pub fn signed_number<'a>(input: &mut &'a str) -> Read<'a, Option<i32>> {
    let sign = if eat(input, one_of(MINUS)).is_some() { -1 } else { 1 };
    Ok(number(input)?.map(|number| sign * number))
}

/// Whether a term may stop where `rest` starts.
pub fn ends_term(mut rest: &str) -> bool {
    let parts = |c: char| c.is_whitespace() || "+)[#".contains(c);
    rest.is_empty()
        || eat(&mut rest, one_of((parts, MINUS, TIMES, DIVIDED_BY))).is_some()
        || eat(&mut rest, comparison).is_some()
}

/// The start of `rest`, short enough to quote in a message.
pub fn excerpt(rest: &str) -> &str {
    let end = rest.char_indices().skip(1).find(|&(at, _)| at >= 20 || ends_term(&rest[at..]));
    end.map_or(rest, |(at, _)| &rest[..at])
}
