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
    /// After the order of turns has changed, or the list of creatures.
    pub fn muster<G: Game>(&mut self, world: &World<G>) {
        self.places.clear();
        self.fighting.clear();
        self.fighting.resize(world.creatures.len(), false);
        if let Some(fight) = &world.fight {
            self.places.extend(fight.order.iter().map(|id| world.find(*id)));
            self.places.iter().flatten().for_each(|who| self.fighting[who.0] = true);
        }
        self.count_heads(world);
    }

    /// After someone has fallen, risen, gone away or changed sides.
    pub fn count_heads<G: Game>(&mut self, world: &World<G>) {
        self.standing.iter_mut().for_each(Vec::clear);
        self.fallen.iter_mut().for_each(Vec::clear);
        for (place, (creature, is_fighting)) in world.creatures.iter().zip(&self.fighting).enumerate() {
            match creature.life {
                _ if creature.presence != Presence::Present || (world.fight.is_some() && !is_fighting) => {}
                Life::Standing => self.standing[creature.side as usize].push(Who(place)),
                Life::Fallen => self.fallen[creature.side as usize].push(Who(place)),
                Life::Dead => {}
            }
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
