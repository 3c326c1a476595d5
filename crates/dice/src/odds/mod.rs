//! Exact odds, as whole-number weights.

mod arithmetic;
mod bursts;
mod cost;
mod hands;
mod method;
mod one_die;
mod ranked;
mod sums;
mod weights;

use num_bigint::BigUint;

use crate::Expression;
use crate::expression::Undefined;

/// The chance of every total that an expression can come to.
#[derive(Clone, Debug)]
pub struct Odds {
    outcomes: Vec<Outcome>,
    denominator: BigUint,
}

/// A total that comes up `weight` times in [`Odds::denominator`].
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Outcome {
    pub value: i64,
    pub weight: BigUint,
}

/// The chances of a total, from 0 to 1. One too small for an `f64` is 0.
#[derive(Copy, Clone, PartialEq, Debug)]
pub struct Chance {
    pub value: i64,
    pub exactly: f64,
    pub at_least: f64,
    pub at_most: f64,
}

/// Why an expression has no exact odds, in the user's words.
#[derive(Copy, Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum OddsError {
    #[error("This roll has too many possible results for exact odds. Try fewer dice or fewer sides.")]
    TooManyOutcomes,
    #[error("Exact odds for this roll would take too long. Try fewer dice, sides or modifiers.")]
    TooMuchWork,
    #[error("This roll can divide by zero, so it has no odds.")]
    DivisionByZero,
    #[error("This roll can come to a number too large to work with.")]
    Overflow,
    #[error("The number of dice in this roll can be below zero, so it has no odds.")]
    NegativeCount,
}

impl From<Undefined> for OddsError {
    fn from(undefined: Undefined) -> OddsError {
        match undefined {
            Undefined::DivisionByZero => OddsError::DivisionByZero,
            Undefined::Overflow => OddsError::Overflow,
        }
    }
}

impl Expression {
    /// Refuses at once if the odds would be past the [`limits`](crate::limits).
    pub fn check_odds_limits(&self) -> Result<(), OddsError> {
        cost::check(&self.root)
    }

    /// The cost is estimated first, so an expression past the [`limits`](crate::limits) is refused at once.
    /// One near them can take a second or so: keep this off an async runtime's threads.
    pub fn odds(&self) -> Result<Odds, OddsError> {
        self.check_odds_limits()?;
        let weights = arithmetic::weights(&self.root)?;
        let denominator = weights.total();
        let outcomes = weights.into_iter().map(|(value, weight)| Outcome { value, weight }).collect();
        Ok(Odds { outcomes, denominator })
    }
}

impl Odds {
    /// From low to high, each with a weight above zero. There is at least one.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The sum of the weights, which need not be in lowest terms.
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    pub fn mean(&self) -> f64 {
        self.outcomes[0].value as f64 + ratio(&self.moment(1), &self.denominator)
    }

    pub fn standard_deviation(&self) -> f64 {
        let scaled_variance = self.moment(2) * &self.denominator - self.moment(1).pow(2);
        ratio(&scaled_variance, &self.denominator.pow(2)).sqrt()
    }

    /// The chance of `value` or more, from 0 to 1.
    pub fn at_least(&self, value: i64) -> f64 {
        let enough = self.outcomes.iter().filter(|outcome| outcome.value >= value);
        ratio(&enough.map(|outcome| &outcome.weight).sum(), &self.denominator)
    }

    /// One for each outcome, from low to high.
    pub fn chances(&self) -> impl Iterator<Item = Chance> {
        self.outcomes.iter().scan(self.denominator.clone(), |remaining, Outcome { value, weight }| {
            let at_least = ratio(remaining, &self.denominator);
            *remaining -= weight;
            let at_most = ratio(&(&self.denominator - &*remaining), &self.denominator);
            Some(Chance { value: *value, exactly: ratio(weight, &self.denominator), at_least, at_most })
        })
    }

    /// Taken about the lowest total, which keeps every term unsigned.
    fn moment(&self, power: u32) -> BigUint {
        let lowest = self.outcomes[0].value;
        self.outcomes.iter().map(|each| &each.weight * u128::from(each.value.abs_diff(lowest)).pow(power)).sum()
    }
}

/// Divides as whole numbers, to about 64 bits, because either side alone may be far too large for an `f64`.
fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let shift = (whole.bits() + 64).saturating_sub(part.bits());
    let quotient =
        ((part << shift) / whole).iter_u64_digits().rev().fold(0.0, |high, digit| high * 2f64.powi(64) + digit as f64);
    quotient * (-(shift as f64)).exp2()
}
