use fablehowl_dice::{Chance, Expression, OddsError, Outcome};
use serde::Serialize;
use utoipa::ToSchema;

/// One total. Its chances are from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct TotalOdds {
    pub value: i64,
    /// A whole number: it comes up so many times in the denominator.
    pub weight: Option<String>,
    pub chance: f64,
    pub at_least: f64,
    pub at_most: f64,
}

/// The exact odds of some dice notation.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct DiceOdds {
    /// As it was read.
    pub expression: String,
    /// A whole number: the sum of the weights.
    pub denominator: String,
    pub mean: f64,
    pub standard_deviation: f64,
    /// From low to high.
    pub outcomes: Vec<TotalOdds>,
}

impl DiceOdds {
    /// This can take a second or two. The weights can come to many megabytes.
    pub fn of(expression: &Expression, with_weights: bool) -> Result<Self, OddsError> {
        let odds = expression.odds()?;
        let total = |(Outcome { weight, .. }, Chance { value, exactly, at_least, at_most }): (&Outcome, Chance)| {
            TotalOdds { value, weight: with_weights.then(|| weight.to_string()), chance: exactly, at_least, at_most }
        };
        Ok(Self {
            expression: expression.to_string(),
            denominator: odds.denominator().to_string(),
            mean: odds.mean(),
            standard_deviation: odds.standard_deviation(),
            outcomes: odds.outcomes().iter().zip(odds.chances()).map(total).collect(),
        })
    }
}
