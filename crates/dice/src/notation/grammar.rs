//! The shape of an expression: terms, the arithmetic between them, and the label.
//!
//! ```text
//! roll       = comparison [label]
//! comparison = sum [("<" | "<=" | "=" | ">=" | ">") sum]
//! sum        = product {("+" | "-") product}
//! product    = signed {("*" | "/") signed}
//! signed     = {"+" | "-"} term
//! term       = (number | bracket | [number | bracket] die) {modifier | "[" tag "]"}
//! bracket    = ["ceil" | "floor"] "(" comparison ")"
//! ```

use winnow::Parser;
use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{alt, not, opt, peek, preceded, terminated};
use winnow::token::{one_of, take_till};

use super::token::{self, DIVIDED_BY, MINUS, TIMES, eat, excerpt, spaces};
use super::word::{self, Says, Word};
use super::{Read, fault};
use crate::expression::Operator;
use crate::{Die, limits};

pub enum Written<'a> {
    Term(Term<'a>),
    Negative(Box<Written<'a>>),
    Operation(Box<Written<'a>>, Operator, Box<Written<'a>>),
}

pub struct Term<'a> {
    pub at: &'a str,
    /// The whole term, or the number of dice if there is a `die`.
    pub amount: Amount<'a>,
    pub die: Option<Die>,
    pub words: Vec<Word<'a>>,
    pub tag: Option<&'a str>,
}

pub enum Amount<'a> {
    Number(i32),
    Bracket(Box<Written<'a>>),
}

impl<'a> Written<'a> {
    fn first_dice(&mut self) -> Option<&mut Term<'a>> {
        match self {
            Written::Term(term @ Term { die: Some(_), .. }) => Some(term),
            Written::Term(Term { amount: Amount::Number(_), .. }) => None,
            Written::Term(Term { amount: Amount::Bracket(inner), .. }) | Written::Negative(inner) => inner.first_dice(),
            Written::Operation(left, _, right) => left.first_dice().or_else(|| right.first_dice()),
        }
    }

    fn then(self, operator: Operator, right: Written<'a>) -> Written<'a> {
        Written::Operation(Box::new(self), operator, Box::new(right))
    }
}

/// The whole text, as an expression and its label.
pub fn roll(text: &str) -> Read<'_, (Written<'_>, Option<&str>)> {
    if text.trim().is_empty() {
        return fault(text, "There are no dice to roll. Try 2d6+3.");
    }
    let mut reader = Reader { input: text, depth: 0, terms: 0, strays: Vec::new() };
    let written = reader.comparison()?;
    if let Some(stray) = reader.strays.first() {
        return fault(stray.at, format!("There are no dice for \"{}\" to change.", excerpt(stray.at)));
    }
    let rest = reader.input.trim_start();
    if rest.starts_with(')') {
        return fault(rest, "This bracket was never opened.");
    }
    if rest.starts_with("!=") {
        return fault(rest, "Totals are compared with <, <=, =, >= or >.");
    }
    let label = rest.strip_prefix('#').unwrap_or(rest).trim();
    Ok((written, Some(label).filter(|label| !label.is_empty())))
}

struct Reader<'a> {
    input: &'a str,
    depth: usize,
    terms: usize,
    /// Modifiers that followed a plain number, as in `d20+5 adv`, and have yet to find their dice.
    strays: Vec<Word<'a>>,
}

impl<'a> Reader<'a> {
    fn comparison(&mut self) -> Read<'a, Written<'a>> {
        let earlier = self.strays.len();
        let mut written = self.sum()?;
        if let Some(comparison) = eat(&mut self.input, preceded(spaces, token::comparison)) {
            written = written.then(Operator::Compare(comparison), self.sum()?);
            if eat(&mut self.input.trim_start(), token::comparison).is_some() {
                return fault(self.input.trim_start(), "Compare two totals at a time, or use brackets.");
            }
        }
        Ok(self.adopt_strays(written, earlier))
    }

    fn sum(&mut self) -> Read<'a, Written<'a>> {
        let earlier = self.strays.len();
        let mut written = self.product()?;
        let sign = || alt(('+'.value(Operator::Add), one_of(MINUS).value(Operator::Subtract)));
        while let Some(operator) = eat(&mut self.input, preceded(spaces, sign())) {
            written = written.then(operator, self.product()?);
        }
        Ok(self.adopt_strays(written, earlier))
    }

    fn adopt_strays(&mut self, mut written: Written<'a>, earlier: usize) -> Written<'a> {
        if let Some(dice) = written.first_dice() {
            dice.words.extend(self.strays.drain(earlier..));
        }
        written
    }

    fn product(&mut self) -> Read<'a, Written<'a>> {
        let mut written = self.signed()?;
        let sign = || alt((one_of(TIMES).value(Operator::Multiply), one_of(DIVIDED_BY).value(Operator::DivideDown)));
        while let Some(operator) = eat(&mut self.input, preceded(spaces, sign())) {
            written = written.then(operator, self.signed()?);
        }
        Ok(written)
    }

    fn signed(&mut self) -> Read<'a, Written<'a>> {
        let mut negative = false;
        while let Some(sign) = eat(&mut self.input, preceded(spaces, one_of(('+', MINUS)))) {
            negative ^= sign != '+';
        }
        let term = Written::Term(self.term()?);
        Ok(if negative { Written::Negative(Box::new(term)) } else { term })
    }

    fn term(&mut self) -> Read<'a, Term<'a>> {
        eat(&mut self.input, spaces);
        let at = self.input;
        self.terms += 1;
        if self.terms > limits::TERMS {
            return fault(at, format!("A roll can have at most {} terms.", limits::TERMS));
        }
        let amount = match token::number(&mut self.input)? {
            Some(number) => Some(Amount::Number(number)),
            None => self.bracket()?,
        };
        let die = self.die()?;
        let amount = match (amount, die) {
            (Some(amount), _) => amount,
            (None, Some(_)) => Amount::Number(1),
            (None, None) if at.is_empty() => return fault(at, "The roll stops where dice or a number should come."),
            (None, None) => return fault(at, format!("Expected dice or a number, but found \"{}\".", excerpt(at))),
        };
        let mut term = Term { at, amount, die, words: Vec::new(), tag: None };
        self.modifiers(&mut term)?;
        Ok(term)
    }

    fn bracket(&mut self) -> Read<'a, Option<Amount<'a>>> {
        let at = self.input;
        let rounding = alt((Caseless("ceil").value(true), Caseless("floor").value(false)));
        let Some(rounds_up) = eat(&mut self.input, terminated(opt(rounding), (spaces, '('))) else { return Ok(None) };
        if self.depth == limits::NESTING {
            return fault(at, format!("Brackets can be at most {} deep.", limits::NESTING));
        }
        self.depth += 1;
        let mut inner = self.comparison()?;
        self.depth -= 1;
        if eat(&mut self.input, (spaces, ')')).is_none() {
            return match self.input.trim_start() {
                "" => fault(at, "This bracket is never closed."),
                rest => fault(rest, format!("Expected a closing bracket, but found \"{}\".", excerpt(rest))),
            };
        }
        if rounds_up == Some(true) {
            match &mut inner {
                Written::Operation(left, operator @ Operator::DivideDown, _)
                    if !matches!(**left, Written::Operation(_, Operator::DivideDown, _)) =>
                {
                    *operator = Operator::DivideUp;
                }
                _ => return fault(at, "ceil rounds up one division, as in ceil((1d6+1)/2)."),
            }
        }
        Ok(Some(Amount::Bracket(Box::new(inner))))
    }

    fn die(&mut self) -> Read<'a, Option<Die>> {
        let at = self.input;
        // After a space, a word that merely starts with "df" is a label.
        let fate = alt((Caseless("df").void(), (spaces, Caseless("df"), not(one_of(char::is_alphabetic))).void()));
        if eat(&mut self.input, fate).is_some() {
            return Ok(Some(Die::Fate));
        }
        if eat(&mut self.input, (spaces, Caseless("d"), spaces, peek(alt((digit1, "%"))))).is_none() {
            return match eat(&mut self.input, (Caseless("d"), not(one_of(char::is_alphabetic)))) {
                Some(_) => fault(at, "A die needs its number of sides, as in d6."),
                None => Ok(None),
            };
        }
        if eat(&mut self.input, '%').is_some() {
            return Ok(Some(Die::Sided(100)));
        }
        let at = self.input;
        match token::number(&mut self.input).ok().flatten().map(i32::cast_unsigned) {
            Some(sides @ 1..=limits::SIDES) => Ok(Some(Die::Sided(sides))),
            _ => fault(at, format!("A die has from 1 to {} sides.", limits::SIDES)),
        }
    }

    fn modifiers(&mut self, term: &mut Term<'a>) -> Read<'a, ()> {
        let mut words = self.touching_modifiers(term.die.is_some(), term.die.is_some())?;
        loop {
            if eat(&mut self.input, (spaces, peek('['))).is_some() {
                self.tag(term)?;
                words.extend(self.touching_modifiers(term.die.is_some(), false)?);
            } else if let Some(more) = word::spaced_run(&mut self.input)? {
                words.extend(more);
            } else {
                break;
            }
        }
        let holds_dice = match &mut term.amount {
            Amount::Bracket(inner) => inner.first_dice().is_some(),
            Amount::Number(_) => false,
        };
        if term.die.is_some() || holds_dice {
            term.words = words;
        } else {
            self.strays.extend(words);
        }
        Ok(())
    }

    fn touching_modifiers(&mut self, on_dice: bool, may_count: bool) -> Read<'a, Vec<Word<'a>>> {
        let start = self.input;
        let words = word::run(&mut self.input, may_count)?;
        if !token::ends_term(self.input) {
            // "dex" starts with a modifier, but it is the whole word that the user got wrong.
            let read = start[..start.len() - self.input.len()].trim_end_matches(char::is_alphabetic);
            let unknown = if self.input.starts_with(char::is_alphabetic) { &start[read.len()..] } else { self.input };
            let advice = match unknown.chars().next() {
                Some('.' | ',') => "Only whole numbers are used.",
                Some('(') => "To multiply, write * before the bracket.",
                _ => "If it is a label, put a space before it.",
            };
            return fault(unknown, format!("\"{}\" is not dice notation. {advice}", excerpt(unknown)));
        }
        match words.iter().find(|word| !on_dice && !matches!(word.says, Says::Edge(_))) {
            Some(word) => word.misplaced(),
            None => Ok(words),
        }
    }

    fn tag(&mut self, term: &mut Term<'a>) -> Read<'a, ()> {
        let at = self.input;
        match eat(&mut self.input, ('[', take_till(0.., ']'), ']')) {
            None => fault(at, "This label is never closed with ]."),
            Some(_) if term.tag.is_some() => fault(at, "A term can have only one label."),
            Some((_, tag, _)) => {
                term.tag = Some(tag.trim());
                Ok(())
            }
        }
    }
}
