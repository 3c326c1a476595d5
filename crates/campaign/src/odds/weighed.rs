//! Results with whole-number weights.

use crate::{Handful, Keep};

/// Results, each of which comes up so many times in [`Weighed::whole`]. The same result may be listed more than once.
#[derive(Clone, Debug)]
pub struct Weighed<R> {
    pub(super) results: Vec<(R, u128)>,
    pub(super) whole: u128,
}

impl<R> Weighed<R> {
    /// Puts results that each come up `ways` times in `of` over one denominator, unless that is too large.
    pub(super) fn of_fractions(fractions: Vec<(R, u128, u128)>) -> Option<Self> {
        let whole = fractions.iter().try_fold(1, |whole, &(_, _, of)| least_common_multiple(whole, of))?;
        let results = fractions.into_iter().map(|(result, ways, of)| (result, ways * (whole / of)));
        Some(Self { results: results.collect(), whole })
    }

    pub(super) fn map<T>(self, change: impl Fn(R) -> T) -> Weighed<T> {
        let results = self.results.into_iter().map(|(result, ways)| (change(result), ways));
        Weighed { results: results.collect(), whole: self.whole }
    }

    pub fn whole(&self) -> u128 {
        self.whole
    }

    pub fn results(&self) -> impl Iterator<Item = &R> {
        self.results.iter().map(|(result, _)| result)
    }

    pub fn ways(&self, counts: impl Fn(&R) -> bool) -> u128 {
        self.results.iter().filter(|(result, _)| counts(result)).map(|(_, ways)| ways).sum()
    }

    /// From 0 to 1.
    pub fn chance(&self, counts: impl Fn(&R) -> bool) -> f64 {
        self.ways(counts) as f64 / self.whole as f64
    }

    pub fn mean(&self, value: impl Fn(&R) -> i32) -> f64 {
        let sum: f64 = self.results.iter().map(|(result, ways)| f64::from(value(result)) * *ways as f64).sum();
        sum / self.whole as f64
    }
}

impl Weighed<i32> {
    /// Each total once, unless the dice can fall in too many ways to count.
    pub(super) fn of_dice(dice: Handful) -> Option<Self> {
        let whole = u128::from(dice.sides).checked_pow(dice.count)?;
        // No die is worth less than 0, so a total is its own place in the list.
        let worths: Vec<usize> = (1..=dice.sides.cast_signed()).map(|face| dice.worth(face).max(0) as usize).collect();
        let mut ways_by_total = vec![1];
        for die in 0..dice.count {
            let mut next = vec![0; ways_by_total.len() + worths.iter().max()?];
            for (total, ways) in ways_by_total.into_iter().enumerate().filter(|(_, ways)| *ways > 0) {
                for &worth in &worths {
                    next[match dice.keep {
                        Keep::Highest => total.max(worth),
                        Keep::Lowest if die > 0 => total.min(worth),
                        Keep::Lowest | Keep::All => total + worth,
                    }] += ways;
                }
            }
            ways_by_total = next;
        }
        Some(Self { results: (0..).zip(ways_by_total).filter(|(_, ways)| *ways > 0).collect(), whole })
    }
}

fn least_common_multiple(a: u128, b: u128) -> Option<u128> {
    if a == b {
        return Some(a);
    }
    let (mut divisor, mut rest) = (b, a % b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    a.checked_mul(b / divisor)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_handful_weighs_as_its_faces_count() {
        for (count, sides, keep, between) in [
            (0, 6, Keep::All, (1, 6)),
            (4, 6, Keep::All, (1, 6)),
            (3, 8, Keep::All, (5, 8)),
            (2, 20, Keep::Highest, (1, 10)),
            (3, 4, Keep::Lowest, (1, 4)),
        ] {
            let (dice, mut counted) = (Handful { count, sides, keep, between }, BTreeMap::new());
            for throw in 0..sides.pow(count) {
                let faces = (0..count).map(|die| (throw / sides.pow(die) % sides + 1) as i32);
                *counted.entry(dice.total(faces)).or_insert(0) += 1;
            }
            let weighed = Weighed::of_dice(dice).unwrap();
            assert_eq!((weighed.results, weighed.whole), (counted.into_iter().collect(), sides.pow(count).into()));
        }
    }
}
