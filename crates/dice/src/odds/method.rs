//! Choosing how to work out the odds of a pool. The cost estimate and the work both follow this one choice.

use std::ops::Range;

use super::weights::Weights;
use super::{bursts, hands, one_die, ranked, sums};
use crate::pool::{Condition, Modifier, Pool};

pub enum Method<'a> {
    /// Nothing is kept or dropped, so no die affects another.
    Independent,
    /// The highest `kept` of plain dice are added up.
    FairHighest { kept: usize },
    /// The lowest `kept` of plain dice are added up.
    FairLowest { kept: usize },
    /// Dice go through `before` one by one and are sorted. Those in the `kept` places then each meet `after`.
    Ranked { before: &'a [Modifier], kept: Range<usize>, after: &'a [Modifier] },
    /// Plain dice explode, and then meet only the selections and clamps in `after`.
    Bursts { when: Condition, after: &'a [Modifier] },
    /// Fresh dice come between selections, or changed dice explode before one, so every hand is followed through.
    Hands,
}

impl Method<'_> {
    pub fn of(pool: &Pool, count: usize) -> Method<'_> {
        let Some(first) = pool.modifiers.iter().position(|modifier| modifier.selection().is_some()) else {
            return Method::Independent;
        };
        let (before, after) = pool.modifiers.split_at(first);
        let mut since_fresh_dice = after.iter().skip_while(|modifier| !modifier.adds_dice());
        if since_fresh_dice.any(|late| late.selection().is_some()) {
            return Method::Hands;
        }
        if before.iter().any(|early| early.explosion().is_some()) {
            return match &pool.modifiers[..] {
                [Modifier::Explode(when), after @ ..]
                    if bursts::splits_in_two(pool.die, *when) && !after.iter().any(|late| late.adds_dice()) =>
                {
                    Method::Bursts { when: *when, after }
                }
                _ => Method::Hands,
            };
        }
        let kept = kept(after, count);
        let plain = pool.success.is_none() && pool.modifiers.iter().all(|modifier| modifier.selection().is_some());
        match plain && !kept.is_empty() {
            true if kept.end == count => Method::FairHighest { kept: kept.len() },
            true if kept.start == 0 => Method::FairLowest { kept: kept.len() },
            _ => Method::Ranked { before, kept, after },
        }
    }
}

/// The places that stay among `count` sorted dice. A clamp never changes their order, so the selections on either
/// side of one narrow the same ranking.
pub fn kept(modifiers: &[Modifier], count: usize) -> Range<usize> {
    modifiers.iter().filter_map(|modifier| modifier.selection()).fold(0..count, |kept, selection| {
        let within = selection.kept(kept.len());
        kept.start + within.start..kept.start + within.end
    })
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
            let score = |value| one_die::total(pool, Weights::certain(value), after);
            let faces = one_die::value(pool.die, fair(), before).into_iter();
            ranked::places(count, faces.map(|(value, weight)| (score(value), weight)).collect(), kept)
        }
        Method::Bursts { when, after } => bursts::weights(pool, count, when, after),
        Method::Hands => hands::weights(pool, count),
    }
}
