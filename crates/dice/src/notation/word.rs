//! Modifiers as they are written after a term.

use winnow::Parser;
use winnow::ascii::{Caseless, digit1};
use winnow::combinator::alt;
use winnow::token::one_of;

use super::token::{self, eat};
use super::{Read, fault};
use crate::pool::{Condition, Modifier, Selection};
use crate::{Edge, Outlook};

#[derive(Copy, Clone)]
pub struct Word<'a> {
    pub at: &'a str,
    pub says: Says,
}

#[derive(Copy, Clone)]
pub enum Says {
    Modifier(Modifier),
    /// A bare `!`. Which face is highest is known only once ranks are stepped.
    ExplodeOnHighest,
    Success(Condition),
    Edge(Edge),
    Outlook(Outlook),
    Steps(i32),
}

impl<'a> Word<'a> {
    pub fn misplaced<T>(&self) -> Read<'a, T> {
        fault(self.at, format!("\"{}\" belongs straight after dice.", token::excerpt(self.at)))
    }
}

/// Longer names come before the names they start with.
const NAMES: [&str; 22] = [
    "adv", "dis", "opt", "pess", "up", "down", "kh", "kl", "k", "dh", "dl", "d", "min", "mi", "max", "ma", "ro", "rr",
    "r", "cs", "!", "x",
];

/// The modifiers that come next, with no space between them. If they touch dice, a bare `>=7` is one too.
pub fn run<'a>(input: &mut &'a str, touching_dice: bool) -> Read<'a, Vec<Word<'a>>> {
    let mut words = Vec::new();
    loop {
        let at = *input;
        let says = if touching_dice && let Some(comparison) = eat(input, token::comparison) {
            eat(input, token::spaces);
            match token::signed_number(input)? {
                Some(target) if eat(&mut { *input }, (Caseless("d"), digit1)).is_none() => {
                    Says::Success(Condition { comparison, target })
                }
                _ => {
                    let sign = comparison.sign();
                    let advice = format!("To compare totals, put a space before {sign}.");
                    return fault(at, format!("Counting dice needs a number, as in 5d10{sign}7. {advice}"));
                }
            }
        } else if let Some(name) = NAMES.into_iter().find(|&name| eat(input, Caseless(name)).is_some()) {
            named(name, at, input)?
        } else {
            return Ok(words);
        };
        words.push(Word { at, says });
    }
}

/// The next word, if it is made only of modifiers. Any other word is left to start the label.
pub fn spaced_run<'a>(input: &mut &'a str) -> Read<'a, Option<Vec<Word<'a>>>> {
    let at = input.trim_start();
    if eat(&mut { at }, (Caseless("x"), one_of(char::is_whitespace), token::spaces, alt((digit1, "(")))).is_some() {
        return fault(at, "To multiply, write * instead of x.");
    }
    let mut rest = at;
    let words = run(&mut rest, false).ok().filter(|words| !words.is_empty() && token::ends_term(rest));
    if words.is_some() {
        *input = rest;
    }
    Ok(words)
}

fn named<'a>(name: &str, at: &'a str, input: &mut &'a str) -> Read<'a, Says> {
    let needs_number = || fault(at, format!("\"{name}\" needs a number, as in {name}2."));
    let select = |selection: fn(usize) -> Selection, count: Option<i32>| {
        Says::Modifier(Modifier::Select(selection(count.unwrap_or(1) as usize)))
    };
    Ok(match name {
        "adv" => Says::Edge(Edge::Advantage),
        "dis" => Says::Edge(Edge::Disadvantage),
        "opt" => Says::Outlook(Outlook::Optimistic),
        "pess" => Says::Outlook(Outlook::Pessimistic),
        "up" => Says::Steps(token::number(input)?.unwrap_or(1)),
        "down" => Says::Steps(-token::number(input)?.unwrap_or(1)),
        "kh" | "k" => select(Selection::KeepHighest, token::number(input)?),
        "kl" => select(Selection::KeepLowest, token::number(input)?),
        "dh" => select(Selection::DropHighest, token::number(input)?),
        "dl" | "d" => select(Selection::DropLowest, token::number(input)?),
        "min" | "mi" | "max" | "ma" => {
            let Some(bound) = token::signed_number(input)? else { return needs_number() };
            Says::Modifier(if name.starts_with("mi") { Modifier::Min(bound) } else { Modifier::Max(bound) })
        }
        // A minus sign after an explosion subtracts: `d6!-1`.
        "!" | "x" if input.starts_with(token::MINUS) => Says::ExplodeOnHighest,
        "!" | "x" => condition(input)?.map_or(Says::ExplodeOnHighest, |when| Says::Modifier(Modifier::Explode(when))),
        _ => match (name, condition(input)?) {
            (_, None) => return needs_number(),
            ("cs", Some(when)) => Says::Success(when),
            ("ro", Some(when)) => Says::Modifier(Modifier::RerollOnce(when)),
            (_, Some(when)) => Says::Modifier(Modifier::Reroll(when)),
        },
    })
}

fn condition<'a>(input: &mut &'a str) -> Read<'a, Option<Condition>> {
    let at = *input;
    match (eat(input, token::comparison.with_taken()), token::signed_number(input)?) {
        (Some((comparison, _)), Some(target)) => Ok(Some(Condition { comparison, target })),
        (Some((_, sign)), None) => fault(at, format!("A number must come straight after {sign}.")),
        (None, target) => Ok(target.map(Condition::equal_to)),
    }
}
