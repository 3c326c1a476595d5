//! Choosing how to work out the odds of a pool. The cost estimate and the work both follow this one choice.

use std::ops::Range;

use super::weights::Weights;
use super::{hands, one_die, ranked, sums};
use crate::pool::{Modifier, Pool};

pub enum Method<'a> {
    /// Nothing is kept or dropped, so no die affects another.
    Independent,
    /// The highest `kept` of plain dice are added up.
    FairHighest { kept: usize },
    /// The lowest `kept` of plain dice are added up.
    FairLowest { kept: usize },
    /// Dice go through `before` one by one and are sorted. Those in the `kept` places then meet the clamps in `after`.
    Ranked { before: &'a [Modifier], kept: Range<usize>, after: &'a [Modifier] },
    /// Explosions mix with keeping, or rerolls follow it, so every hand of dice is followed through.
    Hands,
}

impl Method<'_> {
    pub fn of(pool: &Pool, count: usize) -> Method<'_> {
        let Some(first) = pool.modifiers.iter().position(|modifier| modifier.selection().is_some()) else {
            return Method::Independent;
        };
        let (before, after) = pool.modifiers.split_at(first);
        if before.iter().any(|early| early.explosion().is_some()) || after.iter().any(|late| late.adds_dice()) {
            return Method::Hands;
        }
        // A clamp never changes the order of dice, so the selections on either side of one narrow the same ranking.
        let kept = after.iter().filter_map(|modifier| modifier.selection()).fold(0..count, |kept, selection| {
            let within = selection.kept(kept.len());
            kept.start + within.start..kept.start + within.end
        });
        let plain = pool.success.is_none() && pool.modifiers.iter().all(|modifier| modifier.selection().is_some());
        match plain && !kept.is_empty() {
            true if kept.end == count => Method::FairHighest { kept: kept.len() },
            true if kept.start == 0 => Method::FairLowest { kept: kept.len() },
            _ => Method::Ranked { before, kept, after },
        }
    }
}

/// The odds of the pool's total when `count` dice are rolled.
pub fn weights(pool: &Pool, count: usize) -> Weights {
    let fair = || Weights::fair(pool.die);
    let lowest = |kept: usize| kept as i64 * i64::from(*pool.die.faces().start());
    let highest_of_fair = |kept| ranked::highest_of_fair(count, pool.die.sides() as usize, kept);
    match Method::of(pool, count) {
        Method::Independent => sums::of(count, &one_die::total(pool, fair(), &pool.modifiers)),
        Method::FairHighest { kept } => Weights::from_run(lowest(kept), highest_of_fair(kept)),
        // Turning every die over swaps low for high.
        Method::FairLowest { kept } => {
            Weights::from_run(lowest(kept), highest_of_fair(kept).into_iter().rev().collect())
        }
        Method::Ranked { before, kept, after } => {
            let score = |value| pool.score(after.iter().fold(value, |value, modifier| modifier.clamp(value)));
            let faces = one_die::value(pool.die, fair(), before).into_iter();
            ranked::places(count, faces.map(|(value, weight)| (score(value), weight)).collect(), kept)
        }
        Method::Hands => hands::weights(pool, count),
    }
}
