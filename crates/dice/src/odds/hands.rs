//! Following every hand of dice through the modifiers. This handles any pool, but only a small one in good time.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::one_die;
use super::weights::Weights;
use crate::Die;
use crate::pool::{Modifier, Pool, Selection};

/// Values from low to high.
type Hand = Vec<i32>;

/// Modifiers that work on each die alone, and the selection that follows them.
pub struct Stage<'a> {
    pub each: &'a [Modifier],
    pub selection: Selection,
}

/// The stages, and the modifiers left after the last selection.
pub fn stages(mut modifiers: &[Modifier]) -> (Vec<Stage<'_>>, &[Modifier]) {
    let mut stages = Vec::new();
    while let Some((at, selection)) = modifiers.iter().enumerate().find_map(|(at, one)| Some((at, one.selection()?))) {
        stages.push(Stage { each: &modifiers[..at], selection });
        modifiers = &modifiers[at + 1..];
    }
    (stages, modifiers)
}

pub fn weights(pool: &Pool, count: usize) -> Weights {
    let (stages, last) = stages(&pool.modifiers);
    let mut hands = Weights::certain(Hand::new());
    for (index, stage) in stages.iter().enumerate() {
        if index == 0 {
            let die = stage.one_die(pool.die, Weights::fair(pool.die));
            hands = (0..count).fold(hands, |hands, _| hands.and(&die, |a, b| stage.join(a, b)));
        } else {
            hands = die_by_die(&hands, |showing| stage.one_die(pool.die, showing), |a, b| stage.join(a, b));
        }
        hands = hands.map(|hand| stage.select(hand));
    }
    die_by_die(&hands, |showing| one_die::total(pool, showing, last), |a, b| a + b)
}

impl Stage<'_> {
    /// How many dice are kept, if that is so whatever the size of the hand.
    pub fn most_kept(&self) -> Option<usize> {
        match self.selection {
            Selection::KeepHighest(kept) | Selection::KeepLowest(kept) => Some(kept),
            Selection::DropHighest(_) | Selection::DropLowest(_) => None,
        }
    }

    fn one_die(&self, die: Die, showing: Weights<i32>) -> Weights<Hand> {
        one_die::with_explosions(die, showing, self.each, |value| vec![value], |a, b| self.join(a, b))
    }

    /// A die that is out of the best few stays out, so keeping early gives the same answer from far fewer hands.
    fn join(&self, left: &[i32], right: &[i32]) -> Hand {
        let mut hand = [left, right].concat();
        hand.sort_unstable();
        if self.most_kept().is_some() { self.select(hand) } else { hand }
    }

    fn select(&self, mut hand: Hand) -> Hand {
        let kept = self.selection.kept(hand.len());
        hand.truncate(kept.end);
        hand.drain(..kept.start);
        hand
    }
}

/// Replaces each die of each hand with what it `becomes`.
fn die_by_die<K: Ord + Default>(
    hands: &Weights<Hand>,
    becomes: impl Fn(Weights<i32>) -> Weights<K>,
    join: impl Fn(&K, &K) -> K,
) -> Weights<K> {
    let mut by_value = BTreeMap::new();
    for &value in hands.iter().flat_map(|(hand, _)| hand) {
        by_value.entry(value).or_insert_with(|| becomes(Weights::certain(value)));
    }
    let longest = hands.iter().map(|(hand, _)| hand.len()).max().unwrap_or(0);
    let common = by_value.values().next().map_or(BigUint::ONE, |die| die.total().pow(longest as u32));
    let mut results = Weights::none();
    for (hand, ways) in hands.iter() {
        let branch =
            hand.iter().fold(Weights::certain(K::default()), |so_far, value| so_far.and(&by_value[value], &join));
        results.add_branch(ways, branch, &common);
    }
    results
}
