//! What many fights add up to. It is all whole numbers, so the order of adding does not matter.

use std::hash::{Hash, Hasher};

use fablehowl_rules::{Id, IdMap};
use rustc_hash::FxHashMap;

use super::{Examples, bout::Ending};

/// Totals by key, in no order.
#[derive(Clone, Debug)]
pub(super) struct Counts<K>(pub FxHashMap<K, i64>);

impl<K> Default for Counts<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Copy + Eq + Hash> Counts<K> {
    #[inline]
    pub fn add(&mut self, key: K, amount: i64) {
        match self.0.get_mut(&key) {
            Some(total) => *total += amount,
            None => self.begin(key, amount),
        }
    }

    #[cold]
    fn begin(&mut self, key: K, amount: i64) {
        self.0.insert(key, amount);
    }

    fn absorb(&mut self, more: &Self) {
        more.0.iter().for_each(|(key, amount)| self.add(*key, *amount));
    }
}

/// Where damage came from.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Blame {
    pub by: Option<Id>,
    pub with: Option<Id>,
}

impl Blame {
    #[inline]
    fn number(self) -> u64 {
        let [by, with] = [self.by, self.with].map(|id| u64::from(id.map_or(0, Id::number)));
        with << u32::BITS | by
    }
}

impl PartialEq for Blame {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.number() == other.number()
    }
}

impl Hash for Blame {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.number());
    }
}

/// Stands for the action when it was done by something that `by` summoned. No entry's id has a space in it.
pub(super) const THEIR_SUMMONS: &str = "their summons";

/// Something of a hero's that a fight uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Supply {
    Resource(Id),
    Item(Id),
}

/// Enough for a mean and its interval.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub sum: i128,
    pub squares: i128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.sum += i128::from(value);
        self.squares += i128::from(value) * i128::from(value);
    }

    fn absorb(&mut self, more: Self) {
        self.sum += more.sum;
        self.squares += more.squares;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct HeroTally {
    pub falls: u64,
    pub deaths: u64,
    pub health_lost: Moments,
    pub spent: Counts<Supply>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub fights: u64,
    pub turns: u64,
    pub victories: u64,
    pub wipes: u64,
    pub stopped: u64,
    /// Fights in which any hero fell.
    pub costly: u64,
    /// Fights by their length in rounds.
    pub rounds: Vec<u64>,
    pub health_lost: Moments,
    pub heroes: Vec<HeroTally>,
    pub uses: IdMap<i64>,
    pub damage: Counts<Blame>,
    pub examples: Examples,
}

impl Tally {
    pub fn new(heroes: usize) -> Self {
        Self { heroes: vec![HeroTally::default(); heroes], ..Self::default() }
    }

    pub fn count(&mut self, fight: u64, ending: Ending, rounds: usize) {
        self.fights += 1;
        self.make_room(rounds + 1);
        self.rounds[rounds] += 1;
        let (count, example) = match ending {
            Ending::Victory => (&mut self.victories, &mut self.examples.victory),
            Ending::Wipe => (&mut self.wipes, &mut self.examples.wipe),
            Ending::Stopped => (&mut self.stopped, &mut self.examples.stopped),
            Ending::Escape => return,
        };
        *count += 1;
        *example = earlier(*example, Some(fight));
    }

    #[inline]
    pub fn count_uses(&mut self, action: Id, times: i64) {
        match self.uses.get_mut(action) {
            Some(total) => *total += times,
            None => _ = self.uses.insert(action, times),
        }
    }

    fn make_room(&mut self, lengths: usize) {
        self.rounds.resize(self.rounds.len().max(lengths), 0);
    }

    pub fn absorb(&mut self, more: &Self) {
        self.fights += more.fights;
        self.turns += more.turns;
        self.victories += more.victories;
        self.wipes += more.wipes;
        self.stopped += more.stopped;
        self.costly += more.costly;
        self.make_room(more.rounds.len());
        self.rounds.iter_mut().zip(&more.rounds).for_each(|(own, more)| *own += more);
        self.health_lost.absorb(more.health_lost);
        for (own, more) in self.heroes.iter_mut().zip(&more.heroes) {
            own.falls += more.falls;
            own.deaths += more.deaths;
            own.health_lost.absorb(more.health_lost);
            own.spent.absorb(&more.spent);
        }
        more.uses.iter().for_each(|(action, times)| self.count_uses(action, *times));
        self.damage.absorb(&more.damage);
        self.examples = Examples {
            victory: earlier(self.examples.victory, more.examples.victory),
            wipe: earlier(self.examples.wipe, more.examples.wipe),
            stopped: earlier(self.examples.stopped, more.examples.stopped),
        };
    }
}

fn earlier(one: Option<u64>, other: Option<u64>) -> Option<u64> {
    one.into_iter().chain(other).min()
}
