//! Who is in the fight and who still stands, worked out when it changes rather than on every turn.

use crate::{Game, Life, Presence, Side, Who, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    /// The creature at each place in the order, unless it has left.
    pub places: Vec<Option<Who>>,
    /// The one whose turn it is.
    pub acting: Option<Who>,
    /// By creature.
    pub fighting: Vec<bool>,
    /// By side.
    standing: [Vec<Who>; Side::PLACES],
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
        self.pass_the_turn(world);
        self.standing.iter_mut().chain(&mut self.fallen).for_each(Vec::clear);
        world.everyone().for_each(|who| self.list_for(world, who).into_iter().for_each(|list| list.push(who)));
    }

    #[inline(always)]
    pub fn pass_the_turn<G: Game>(&mut self, world: &World<G>) {
        self.acting = world.fight.as_ref().and_then(|fight| *self.places.get(fight.turn)?);
    }

    /// After someone has fallen, risen or gone away.
    pub fn recount<G: Game>(&mut self, world: &World<G>, who: Who) {
        let side = world[who].side as usize;
        // `retain` would mispredict the branch that finds them.
        for list in [&mut self.standing[side], &mut self.fallen[side]] {
            let mut kept = 0;
            for index in 0..list.len() {
                list[kept] = list[index];
                kept += usize::from(list[kept] != who);
            }
            list.truncate(kept);
        }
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
    pub fn against(&self, side: Side) -> &[Who] {
        &self.standing[side.place_of_foes()]
    }

    #[inline]
    pub fn fallen(&self, side: Side) -> &[Who] {
        &self.fallen[side as usize]
    }
}
