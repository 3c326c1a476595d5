//! The arithmetic a pack may write: `2d6 + strength/3 - 1`.

use std::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, de};

use crate::{divide_down, divide_up, seldom};

const MOST_TERMS: usize = 12;
const LARGEST: i32 = 100_000;
const MOST_DICE: i32 = 100;
const MOST_SIDES: i32 = 100;

/// What a term is made from. `N` is the game's list of named values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand<N> {
    Number(i32),
    Dice { count: u32, sides: u32 },
    Named(N),
}

/// One summand: an operand, perhaps multiplied, then perhaps divided, then perhaps subtracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term<N> {
    pub operand: Operand<N>,
    times: i32,
    over: i32,
    rounds_up: bool,
    /// 1, or -1.
    sign: i32,
}

impl<N> Term<N> {
    /// What the term adds when its operand comes to `value`.
    #[inline]
    pub fn worth(&self, value: i32) -> i32 {
        if !seldom(self.over != 1) {
            return value.saturating_mul(self.times * self.sign);
        }
        let divide = if self.rounds_up { divide_up } else { divide_down };
        divide(value.saturating_mul(self.times), self.over).saturating_mul(self.sign)
    }

    /// The term without its sign, around the given words for its operand: `2 × Strength 13/3`.
    pub fn around(&self, operand: impl fmt::Display) -> String {
        let times = if self.times == 1 { String::new() } else { format!("{} × ", self.times) };
        let over = if self.over == 1 { String::new() } else { format!("/{}", self.over) };
        format!("{times}{operand}{over}{}", if self.rounds_up { " rounded up" } else { "" })
    }
}

/// A sum of whole numbers, dice and named values. `/` rounds down and `ceil(a/b)` rounds up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula<N> {
    terms: Box<[Term<N>]>,
    /// The typical sum of the terms that name nothing, and a bit for the place of each that does.
    unnamed: i32,
    named: u16,
    has_dice: bool,
}

impl<N> Default for Formula<N> {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl<N> Formula<N> {
    fn of(terms: Vec<Term<N>>) -> Self {
        let (mut unnamed, mut named) = (0_i32, 0);
        for (place, term) in terms.iter().enumerate() {
            match term.operand {
                Operand::Number(number) => unnamed = unnamed.saturating_add(term.worth(number)),
                Operand::Dice { count, sides } => {
                    unnamed = unnamed.saturating_add(term.worth((count * (sides + 1) / 2) as i32));
                }
                Operand::Named(_) => named |= 1 << place,
            }
        }
        let has_dice = terms.iter().any(|term| matches!(term.operand, Operand::Dice { .. }));
        Self { terms: terms.into(), unnamed, named, has_dice }
    }
}

impl<N: Copy> Formula<N> {
    #[inline]
    pub fn terms(&self) -> &[Term<N>] {
        &self.terms
    }

    pub fn has_dice(&self) -> bool {
        self.has_dice
    }

    /// Its value, if it has neither dice nor names.
    #[inline]
    pub fn as_number(&self) -> Option<i32> {
        (self.named == 0 && !self.has_dice).then_some(self.unnamed)
    }

    /// If its typical value is a number and a multiple of this name, those two numbers.
    pub fn in_terms_of(&self, name: N) -> Option<(i32, i32)>
    where
        N: PartialEq,
    {
        let mut named = self.terms.iter().filter(|term| matches!(term.operand, Operand::Named(_)));
        match (named.next(), named.next()) {
            (None, _) => Some((self.unnamed, 0)),
            (Some(term), None) if term.operand == Operand::Named(name) && term.over == 1 => {
                Some((self.unnamed, term.worth(1)))
            }
            _ => None,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = N> {
        self.terms.iter().filter_map(|term| if let Operand::Named(name) = term.operand { Some(name) } else { None })
    }

    /// The same sum and `extra`, with all that is known of it worked out into one number at its end.
    pub fn folded(&self, value_of: impl Fn(N) -> Option<i32>, extra: i32) -> Self {
        let (mut terms, mut number) = (Vec::new(), extra);
        for term in &self.terms {
            let known = match term.operand {
                Operand::Number(number) => Some(number),
                Operand::Dice { .. } => None,
                Operand::Named(name) => value_of(name),
            };
            match known {
                Some(value) => number = number.saturating_add(term.worth(value)),
                None => terms.push(*term),
            }
        }
        if number != 0 || terms.is_empty() {
            let operand = Operand::Number(number.saturating_abs());
            terms.push(Term { operand, times: 1, over: 1, rounds_up: false, sign: if number < 0 { -1 } else { 1 } });
        }
        Self::of(terms)
    }

    /// Its value with each handful of dice at its mean, rounded down: exact when it has no dice.
    #[inline(always)]
    pub fn typical(&self, value_of: impl Fn(N) -> i32) -> i32 {
        let (mut sum, mut named) = (self.unnamed, self.named);
        while named != 0 {
            if let term @ Term { operand: Operand::Named(name), .. } = &self.terms[named.trailing_zeros() as usize] {
                sum = sum.saturating_add(term.worth(value_of(*name)));
            }
            named &= named - 1;
        }
        sum
    }
}

impl<N: fmt::Display> fmt::Display for Formula<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.terms.is_empty() {
            return out.write_str("0");
        }
        for (place, term) in self.terms.iter().enumerate() {
            out.write_str(match (place, term.sign < 0) {
                (0, false) => "",
                (0, true) => "−",
                (_, false) => " + ",
                (_, true) => " − ",
            })?;
            out.write_str(&match &term.operand {
                Operand::Number(number) => term.around(number),
                Operand::Dice { count, sides } => term.around(format_args!("{count}d{sides}")),
                Operand::Named(name) => term.around(name),
            })?;
        }
        Ok(())
    }
}

impl<N: FromStr<Err: fmt::Display>> FromStr for Formula<N> {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let plain = written.to_lowercase().replace('−', "-").replace('×', "*").replace('-', "+-");
        let mut summands: Vec<&str> = plain.split('+').map(str::trim).collect();
        if summands.len() > 1 && summands[0].is_empty() {
            summands.remove(0);
        }
        if summands.len() > MOST_TERMS {
            return Err(format!("a formula has at most {MOST_TERMS} terms"));
        }
        let terms = summands.into_iter().map(term).collect::<Result<_, _>>();
        terms.map(Self::of).map_err(|cause| format!("in \"{written}\": {cause}"))
    }
}

fn term<N: FromStr<Err: fmt::Display>>(text: &str) -> Result<Term<N>, String> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest.trim()));
    let ceiling = text.strip_prefix("ceil(").and_then(|rest| rest.strip_suffix(')'));
    let (rounds_up, text) = (ceiling.is_some(), ceiling.unwrap_or(text));
    if text.contains(['(', ')']) {
        return Err("the only brackets a formula takes are those of ceil(a/b)".to_owned());
    }
    let (text, over) = match text.split_once('/') {
        Some((text, over)) => (text, whole(over, 1, LARGEST)?),
        None => (text, 1),
    };
    let (text, times) = match text.split_once('*') {
        Some((times, text)) if times.trim().parse::<i64>().is_ok() => (text, whole(times, 0, LARGEST)?),
        Some((text, times)) => (text, whole(times, 0, LARGEST)?),
        None => (text, 1),
    };
    Ok(Term { operand: operand(text.trim())?, times, over, rounds_up, sign })
}

fn operand<N: FromStr<Err: fmt::Display>>(text: &str) -> Result<Operand<N>, String> {
    let is_digits = |text: &str| text.chars().all(|letter| letter.is_ascii_digit());
    match text.split_once('d') {
        _ if text.is_empty() => Err("something is missing beside a sign".to_owned()),
        Some((count, sides)) if is_digits(count) && !sides.is_empty() && is_digits(sides) => Ok(Operand::Dice {
            count: if count.is_empty() { 1 } else { whole(count, 1, MOST_DICE)? as u32 },
            sides: whole(sides, 2, MOST_SIDES)? as u32,
        }),
        _ if text.starts_with(|letter: char| letter.is_ascii_digit()) => whole(text, 0, LARGEST).map(Operand::Number),
        _ => text.parse().map(Operand::Named).map_err(|cause: N::Err| cause.to_string()),
    }
}

fn whole(text: &str, least: i32, most: i32) -> Result<i32, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("\"{}\" must be a whole number from {least} to {most}", text.trim()))
}

impl<'de, N: FromStr<Err: fmt::Display>> Deserialize<'de> for Formula<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Written<N>(PhantomData<N>);

        impl<N: FromStr<Err: fmt::Display>> de::Visitor<'_> for Written<N> {
            type Value = Formula<N>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a whole number, or a formula in quotes such as \"2d6 + level/2\"")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Formula<N>, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Formula<N>, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Formula<N>, E> {
                text.parse().map_err(E::custom)
            }
        }

        from.deserialize_any(Written(PhantomData))
    }
}

impl<N> schemars::JsonSchema for Formula<N> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Formula".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["integer", "string"], "x-is": "formula", "examples": ["2d6 + level/2"] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Id;

    fn worth(text: &str, named: i32) -> i32 {
        text.parse::<Formula<Id>>().unwrap().typical(|_| named)
    }

    /// P4
    #[test]
    fn division_rounds_toward_minus_infinity_unless_told_otherwise() {
        assert_eq!(worth("wisdom/2", -3), -2);
        assert_eq!(worth("ceil(wisdom/2)", -3), -1);
        assert_eq!(worth("10 - wisdom/2", 3), 9);
    }

    #[test]
    fn it_reads_as_people_write_it() {
        assert_eq!(worth("2D6 + 3*Level/2 − 1", 5), 7 + 7 - 1);
        assert_eq!(worth("-level * 2", 5), -10);
        assert_eq!(worth("+4", 0), 4);
    }

    #[test]
    fn what_is_known_folds_into_one_number() {
        let formula = "3 + 1d4 - level/2 + luck".parse::<Formula<Id>>().unwrap();
        let level = |name: Id| (name.as_str() == "level").then_some(11);
        assert_eq!(formula.folded(level, 1).to_string(), "1d4 + luck − 1");
    }

    #[test]
    fn only_a_whole_multiple_of_the_one_name_is_in_terms_of_it() {
        let read = |text: &str| text.parse::<Formula<Id>>().unwrap().in_terms_of(Id::known("power"));
        assert_eq!(["4", "power", "1 - 3*power + 2"].map(read), [Some((4, 0)), Some((0, 1)), Some((3, -3))]);
        assert_eq!(["power/2", "level", "power + level"].map(read), [None; 3]);
    }

    #[test]
    fn a_slip_is_named() {
        for (text, cause) in
            [("2d6 +", "missing"), ("level/0", "from 1 to"), ("1.5", "whole number"), ("(1+2)*3", "brackets")]
        {
            let error = text.parse::<Formula<Id>>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
