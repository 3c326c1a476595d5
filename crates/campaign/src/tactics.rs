//! Creatures that play themselves: in the simulator, and for a GM who says "play this turn for me".

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Event, Flow, Game, Play, Stage, Table, Who, tale, view::Tone};

/// How well a creature plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tactics {
    /// Weighs everything it has, and the side gangs up on whoever matters most.
    Sharp,
    /// Uses what it has, with less foresight.
    #[default]
    Ordinary,
    /// Forgets things, spreads its blows and heals late.
    Careless,
    /// Attacks the first enemy standing, and does nothing else.
    AttacksOnly,
}

/// A rule of a creature's that is left to the table, and so has no part in a simulated fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Unmodelled {
    pub name: String,
    pub note: String,
}

/// A creature made stronger or weaker than its entry, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Strength {
    pub health: i32,
    /// How hard it hits.
    pub power: i32,
}

impl Strength {
    pub const LEAST: i32 = 10;
    pub const MOST: i32 = 1000;

    /// So many percent of a number, to the nearest whole one.
    pub fn scale(number: i32, percent: i32) -> i32 {
        number.saturating_mul(percent).saturating_add(50) / 100
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self { health: 100, power: 100 }
    }
}

/// A creature with a number, so that the least is found without a branch. Of equals, the first is least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i64);

impl Ranked {
    pub const NOBODY: Self = Self(i64::MAX);

    #[inline]
    pub fn new(rank: i64, who: Who) -> Self {
        Self(rank << u16::BITS | who.index() as i64)
    }

    /// Behind all that have a lesser `tier`, for a rank that fits in 16 bits.
    #[inline]
    pub fn in_tier(self, tier: i32) -> Self {
        if self == Self::NOBODY { self } else { Self(self.0 + (i64::from(tier) << 48)) }
    }

    #[inline]
    pub fn who(self) -> Option<Who> {
        (self != Self::NOBODY).then(|| Who::at(usize::from(self.0 as u16)))
    }

    #[inline]
    pub fn rank(self) -> i32 {
        (self.0 >> u16::BITS).min(i32::MAX.into()) as i32
    }
}

/// No worth is NaN, and [`f32::min`] takes several steps to allow for one.
#[inline]
pub fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

impl<G: Game> Stage<'_, G> {
    #[inline]
    pub fn health_share(&self, who: Who) -> f32 {
        self.health(who) as f32 / G::most_health(self, who) as f32
    }

    /// A number that is as good as random, and the same whenever the same moment is played again.
    pub fn whim(&self, who: Who) -> usize {
        let round = self.world().fight.as_ref().map_or(0, |fight| fight.round);
        let facts = self.world().creatures.iter().map(|it| it.wounds).chain([round, who.index() as i32]);
        let mixed =
            facts.fold(0_u64, |mix, fact| (mix.rotate_left(23) ^ fact as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        (mixed >> 32) as usize
    }
}

/// One creature's turn in one round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Turn(i32, Who);

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    /// The turn in progress. An action may end it, so a tactic checks this before it goes on.
    #[inline]
    pub fn turn(&self) -> Option<Turn> {
        Some(Turn(self.world().fight.as_ref()?.round, self.stage.acting()?))
    }

    /// Plays what is left of the acting creature's turn, and passes the turn on.
    #[inline]
    pub fn play_turn(&mut self, who: Who, tactics: Tactics) -> Flow<()> {
        let turn = self.turn();
        G::play_turn(self, who, tactics)?;
        if self.turn() != turn {
            return Ok(());
        }
        self.tell(|_| tale![who, " ends their turn."].tone(Tone::Quiet));
        self.end_turn()
    }

    /// Fixes the numbers that make a creature so strong.
    pub fn strengthen(&mut self, who: Who, strength: Strength) -> Flow<()> {
        if [strength.health, strength.power].iter().any(|it| !(Strength::LEAST..=Strength::MOST).contains(it)) {
            return Err(self.refuse(tale![
                "Health and power must be from ",
                Strength::LEAST,
                " to ",
                Strength::MOST,
                " percent."
            ]));
        }
        for (number, to) in G::strengthened(&self.stage, who, strength) {
            self.emit(Event::Overridden { who: self.id(who), number, to: Some(to) });
        }
        Ok(())
    }
}
