//! Who is in the fight and who still stands, worked out when it changes rather than on every turn.

use crate::{Game, Life, Presence, Side, Who, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    /// The creature at each place in the order, unless it has left.
    pub places: Vec<Option<Who>>,
    /// By creature.
    pub fighting: Vec<bool>,
    /// By side.
    standing: [Vec<Who>; 3],
    fallen: [Vec<Who>; 3],
}

impl Lineup {
    /// After the order of turns has changed, the list of creatures, or their sides.
    pub fn muster<G: Game>(&mut self, world: &World<G>) {
        self.places.clear();
        self.fighting.clear();
        self.fighting.resize(world.creatures.len(), false);
        if let Some(fight) = &world.fight {
            self.places.extend(fight.order.iter().map(|id| world.find(*id)));
            self.places.iter().flatten().for_each(|who| self.fighting[who.index()] = true);
        }
        self.standing.iter_mut().chain(&mut self.fallen).for_each(Vec::clear);
        world.everyone().for_each(|who| self.list_for(world, who).into_iter().for_each(|list| list.push(who)));
    }

    /// After someone has fallen, risen or gone away.
    pub fn recount<G: Game>(&mut self, world: &World<G>, who: Who) {
        let side = world[who].side as usize;
        self.standing[side].retain(|each| *each != who);
        self.fallen[side].retain(|each| *each != who);
        if let Some(list) = self.list_for(world, who) {
            list.insert(list.partition_point(|each| *each < who), who);
        }
    }

    #[inline]
    fn list_for<G: Game>(&mut self, world: &World<G>, who: Who) -> Option<&mut Vec<Who>> {
        let creature = &world[who];
        match creature.life {
            _ if creature.presence != Presence::Present || (world.fight.is_some() && !self.fighting[who.index()]) => {
                None
            }
            Life::Standing => Some(&mut self.standing[creature.side as usize]),
            Life::Fallen => Some(&mut self.fallen[creature.side as usize]),
            Life::Dead => None,
        }
    }

    #[inline]
    pub fn standing(&self, side: Side) -> &[Who] {
        &self.standing[side as usize]
    }

    #[inline]
    pub fn fallen(&self, side: Side) -> &[Who] {
        &self.fallen[side as usize]
    }
}
