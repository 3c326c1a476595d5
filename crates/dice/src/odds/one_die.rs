//! What clamps, rerolls and explosions make of a single die.
//!
//! Each modifier multiplies the total weight by a factor that does not depend on what the die shows. So a die's
//! values can be split up, followed apart and put together again.

use super::weights::Weights;
use crate::pool::{Modifier, Pool};
use crate::{Die, limits};

/// The value of a die after the clamps and rerolls among `modifiers`.
pub fn value(die: Die, showing: Weights<i32>, modifiers: &[Modifier]) -> Weights<i32> {
    modifiers.iter().fold(showing, |showing, &modifier| {
        let (when, replacement) = match modifier {
            Modifier::RerollOnce(when) => (when, Weights::fair(die)),
            Modifier::Reroll(when) => (when, Weights::fair(die).split(|&face| when.matches(face)).1),
            _ => return showing.map(|value| modifier.clamp(value)),
        };
        let (spent, standing) = showing.split(|&value| when.matches(value));
        standing.times(&replacement.total()).or(replacement.times(&spent.total()))
    })
}

/// What a die and those that it explodes into add to the pool's total.
pub fn total(pool: &Pool, showing: Weights<i32>, modifiers: &[Modifier]) -> Weights {
    with_explosions(pool.die, showing, modifiers, |value| pool.score(value), |a, b| a + b)
}

/// A die and those that it explodes into, each made a result by `alone` and all gathered by `join`.
pub fn with_explosions<K: Ord>(
    die: Die,
    showing: Weights<i32>,
    modifiers: &[Modifier],
    alone: impl Fn(i32) -> K,
    join: impl Fn(&K, &K) -> K,
) -> Weights<K> {
    let explosion = modifiers.iter().enumerate().find_map(|(at, modifier)| Some((at, modifier.explosion()?)));
    let Some((at, when)) = explosion else { return value(die, showing, modifiers).map(alone) };
    let finish = |showing| value(die, showing, &modifiers[at + 1..]).map(&alone);
    let followed_by = |showing: Weights<i32>, rest: Weights<K>| {
        let (bursting, quiet) = showing.split(|&value| when.matches(value));
        finish(bursting).and(&rest, &join).or(finish(quiet).times(&rest.total()))
    };
    // Built from the last die back, since that one alone cannot explode.
    let added =
        (1..limits::EXPLOSIONS).fold(finish(Weights::fair(die)), |rest, _| followed_by(Weights::fair(die), rest));
    followed_by(value(die, showing, &modifiers[..at]), added)
}
