use std::sync::Arc;

use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{Clock, Creature, Fight, Game, Grid, Spoils, Who, realm::Realm};

/// Scores that were rolled for a hero who is not yet made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RolledScores {
    /// `None` is the GM.
    pub seat: Option<Id>,
    /// Highest first.
    pub scores: Vec<i32>,
}

/// Everything that undo restores. Only [`World::evolve`] changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct World<G: Game> {
    pub clock: Clock,
    /// The party's shared gold.
    pub purse: i32,
    pub creatures: Vec<Creature<G>>,
    pub fight: Option<Fight<G>>,
    pub spoils: Option<Spoils>,
    pub realm: Arc<Realm>,
    pub grid: Grid,
    pub rolled: Vec<RolledScores>,
    /// The hashes of its packs in the order they load, once they are no longer those it began with.
    pub packs: Option<Arc<[String]>>,
}

impl<G: Game> World<G> {
    #[inline]
    pub fn find(&self, id: Id) -> Option<Who> {
        self.creatures.iter().position(|creature| creature.id == id).map(Who::at)
    }

    #[inline]
    pub fn creature_mut(&mut self, id: Id) -> Option<&mut Creature<G>> {
        self.creatures.iter_mut().find(|creature| creature.id == id)
    }

    #[inline]
    pub fn everyone(&self) -> impl DoubleEndedIterator<Item = Who> + use<G> {
        (0..self.creatures.len()).map(Who::at)
    }

    /// The creature whose turn it is.
    #[inline]
    pub fn acting(&self) -> Option<Who> {
        self.find(self.fight.as_ref()?.acting()?)
    }

    #[inline]
    pub fn is_fighting(&self, who: Who) -> bool {
        self.fight.as_ref().is_some_and(|fight| fight.order.contains(&self[who].id))
    }

    pub fn scores_of(&self, seat: Option<Id>) -> Option<&[i32]> {
        self.rolled.iter().find(|rolled| rolled.seat == seat).map(|rolled| &rolled.scores[..])
    }

    /// The creature whose player runs this one: its leader, or else itself.
    pub fn principal(&self, who: Who) -> &Creature<G> {
        let leader = self[who].leader.and_then(|leader| self.find(leader));
        // A companion may have summoned something, and no chain is longer than that.
        let head = leader.and_then(|leader| self[leader].leader).and_then(|head| self.find(head));
        &self[head.or(leader).unwrap_or(who)]
    }

    /// The seat that is asked this creature's questions. `None` is the GM.
    pub fn seat_of(&self, who: Who) -> Option<Id> {
        let principal = self.principal(who);
        principal.stand_in.or(principal.player).filter(|_| principal.presence == crate::Presence::Present)
    }

    pub fn is_run_by(&self, who: Who, seat: Id) -> bool {
        let principal = self.principal(who);
        [principal.player, principal.stand_in].contains(&Some(seat))
    }
}

impl<G: Game> std::ops::Index<Who> for World<G> {
    type Output = Creature<G>;

    #[inline]
    fn index(&self, who: Who) -> &Creature<G> {
        who.among(&self.creatures)
    }
}
