//! Figures from a sample, each with its 95% confidence interval.

use serde::Serialize;
use utoipa::ToSchema;

use super::tally::Moments;

const Z: f64 = 1.959_964;

/// From 0 to 1, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Chance {
    /// The fights in which it happened.
    pub count: u64,
    pub chance: f64,
    pub low: f64,
    pub high: f64,
}

impl Chance {
    /// Wilson's interval, which stays honest near 0 and 1.
    pub(super) fn of(count: u64, fights: u64) -> Self {
        if fights == 0 {
            return Self { count, chance: 0.0, low: 0.0, high: 1.0 };
        }
        let (n, chance) = (fights as f64, count as f64 / fights as f64);
        let centre = (chance + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach = Z / (1.0 + Z * Z / n) * (chance * (1.0 - chance) / n + Z * Z / (4.0 * n * n)).sqrt();
        Self { count, chance, low: (centre - reach).clamp(0.0, chance), high: (centre + reach).clamp(chance, 1.0) }
    }
}

/// An average over the fights, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Mean {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Mean {
    pub(super) fn of(Moments { sum, squares }: Moments, fights: u64) -> Self {
        let n = fights.max(1) as f64;
        let mean = sum as f64 / n;
        let variance = (squares as f64 - n * mean * mean).max(0.0) / (n - 1.0).max(1.0);
        let reach = Z * (variance / n).sqrt();
        Self { mean, low: mean - reach, high: mean + reach }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
    #[test]
    fn intervals_are_wilsons() {
        for (count, fights, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)] {
            let chance = Chance::of(count, fights);
            assert!((chance.low - low).abs() < 1e-4 && (chance.high - high).abs() < 1e-4, "{chance:?}");
        }
    }
}
