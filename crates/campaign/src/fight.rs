use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Creature, Game, Stack, Who, World};

/// A fight under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Fight<G: Game> {
    pub round: i32,
    /// A creature that leaves keeps its place here, because the effects it made still count there.
    pub order: Vec<Id>,
    /// The place in the order whose turn it is.
    pub turn: usize,
    /// In a practice fight, everyone as they were before it.
    pub practice: Option<Vec<Creature<G>>>,
    pub state: G::FightState,
}

impl<G: Game> Fight<G> {
    #[inline]
    pub fn acting(&self) -> Option<Id> {
        self.order.get(self.turn).copied()
    }

    /// The place after `place` in `round`, with its round.
    #[inline]
    pub fn after(&self, place: usize, round: i32) -> (usize, i32) {
        if place + 1 < self.order.len() { (place + 1, round) } else { (0, round.saturating_add(1)) }
    }
}

/// How a fight begins. The game turns it into an order.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// Everyone but companions, in the order each side would like.
    pub fighters: Vec<Who>,
    pub opener: Option<Who>,
    pub sneakers: Vec<Who>,
    pub practice: bool,
}

impl Opening {
    /// As a fighter, or as the companion of one.
    pub fn brings_in<G: Game>(&self, world: &World<G>, who: Who) -> bool {
        let leader = world[who].leader.filter(|_| world[who].is_up());
        self.fighters.iter().any(|fighter| *fighter == who || Some(world[*fighter].id) == leader)
    }
}

/// How a fight ended, from the party's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Victory,
    Defeat,
    Escaped,
    FoesEscaped,
    CalledOff,
}

/// What beaten foes are worth, waiting for the GM to confirm or change it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spoils {
    pub experience: i32,
    pub gold: i32,
    pub items: Vec<Stack>,
}

impl Spoils {
    pub fn absorb(&mut self, more: Self) {
        self.experience = self.experience.saturating_add(more.experience);
        self.gold = self.gold.saturating_add(more.gold);
        more.items.into_iter().for_each(|stack| restack(&mut self.items, stack.item, stack.count));
    }
}

/// Adds to or takes from a list of stacks, which never holds an empty one.
pub(crate) fn restack(stacks: &mut Vec<Stack>, item: Id, by: i32) {
    match stacks.iter_mut().find(|stack| stack.item == item) {
        Some(stack) => stack.count = stack.count.saturating_add(by),
        None => stacks.push(Stack { item, count: by }),
    }
    stacks.retain(|stack| stack.count > 0);
}
